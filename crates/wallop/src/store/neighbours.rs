//! Neighbour lists: for each actor that moves, the scenery in an area round it.
//!
//! An actor stays among the same few bodies and layers for many ticks, so its searches read its list and not the
//! grids. The lists are no part of the state, and debug builds check each answer against the grids.
//!
//! The plane is cut into regions, each with a count of the changes to scenery near it. A list holds for as
//! long as the count of its region stays as it was. A body that has moved is listed wherever it could be
//! without leaving its cell of the grid, so that a moving platform is a change only now and then.

use alloc::vec::Vec;
use core::ops::Range;

use super::Store;
use super::search::{FEW_LAYERS, MOST_NEAR};
use crate::geometry::{Geometry, ShapeView};
use crate::groups::{Groups, Role};
use crate::math::{Bounds, UNITS_PER_PIXEL, Units};
use crate::mover::MoverDef;
use crate::spatial::{BodyGrid, SearchMask};

/// Regions are 256 px square, and share their counts with those that are a multiple of 16 regions away.
const REGION_SHIFT: u32 = 16;
const REGIONS: i64 = 16;

/// No list reaches further than this from its middle, which names its region.
const MOST_REACH: i64 = 128 * UNITS_PER_PIXEL;

/// A list has room for this many moves like the one that it was made for, and a margin round those.
const MOVES_AHEAD: i64 = 12;
const MOST_AHEAD: i64 = 64 * UNITS_PER_PIXEL;
const MARGIN: i64 = 16 * UNITS_PER_PIXEL;

/// Some items, unless there were too many.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct ShortList<T, const N: usize> {
    count: u32,
    items: [T; N],
}

impl<T, const N: usize> ShortList<T, N> {
    fn give_up(&mut self) {
        self.count = N as u32 + 1;
    }

    #[inline(always)]
    fn push(&mut self, item: T) {
        if let Some(place) = self.items.get_mut(self.count as usize) {
            *place = item;
        }
        self.count += 1;
    }

    #[inline(always)]
    fn get(&self) -> Option<&[T]> {
        self.items.get(..self.count as usize)
    }
}

/// A box within a list's area, to the nearest 2 px outward, so that one subtraction tests all four sides.
///
/// Each side has a byte with its top bit clear: left, top, and then right and bottom counted backward.
#[derive(Clone, Copy, Debug)]
struct CoarseBox(u32);

impl CoarseBox {
    const SHIFT: u32 = (2 * MOST_REACH).ilog2() - 7;
    const TOP_BITS: u32 = 0x8080_8080;

    #[inline(always)]
    fn of(Bounds { min, max }: Bounds) -> Self {
        let byte = |side: i64| (side >> Self::SHIFT) as u32;
        Self((byte(min.x) | byte(min.y) << 8 | byte(max.x) << 16 | byte(max.y) << 24) ^ 0x7F7F_0000)
    }

    /// Whether none of the other's sides is past the side of this that faces it.
    #[inline(always)]
    fn touches(self, other: Self) -> bool {
        let facing = !self.0.rotate_left(16) | Self::TOP_BITS;
        (facing - other.0) & Self::TOP_BITS == Self::TOP_BITS
    }
}

/// An occupancy grid over a list's area: a bit for each square of 8 px, and a word for each row.
#[derive(Clone, Copy, Debug)]
struct Occupancy([u32; 32]);

impl Occupancy {
    const SHIFT: u32 = (2 * MOST_REACH / 32).ilog2();
    const NONE: Self = Self([0; _]);

    /// The rows that a box touches, and its bits in each.
    #[inline(always)]
    fn squares(Bounds { min, max }: Bounds) -> (Range<usize>, u32) {
        let line = |side: i64| (side >> Self::SHIFT) as usize % 32;
        (line(min.y)..line(max.y) + 1, u32::MAX << line(min.x) & u32::MAX >> (31 - line(max.x)))
    }

    fn fill(&mut self, bounds: Bounds) {
        let (rows, bits) = Self::squares(bounds);
        self.0[rows].iter_mut().for_each(|row| *row |= bits);
    }

    #[inline(always)]
    fn touches(&self, bounds: Bounds) -> bool {
        let (rows, bits) = Self::squares(bounds);
        self.0[rows].iter().any(|row| row & bits != 0)
    }
}

/// All the scenery in `groups` that may be in `area`. It says nothing of the actor that it was made for.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct NeighbourList {
    area: Bounds,
    changes: u64,
    groups: Groups,
    region: u8,
    layers: ShortList<u32, MOST_NEAR>,
    bodies: ShortList<(CoarseBox, u32), 16>,
    /// Where those bodies are that are no triggers. The ground of a level may be one body.
    obstacles: Occupancy,
}

impl NeighbourList {
    const NONE: Self = Self {
        area: Bounds { min: Units::splat(i64::MAX), max: Units::splat(i64::MIN) },
        changes: 0,
        groups: Groups::NONE,
        region: 0,
        layers: ShortList { count: 0, items: [0; _] },
        bodies: ShortList { count: 0, items: [(CoarseBox(0), 0); _] },
        obstacles: Occupancy::NONE,
    };

    #[inline(always)]
    pub(super) fn layers(&self) -> Option<&[u32]> {
        self.layers.get()
    }

    /// For an `area` that it covers, if it has its bodies.
    #[inline(always)]
    pub(crate) fn may_have_obstacle_in(&self, area: &Bounds) -> bool {
        self.obstacles.touches(area.moved(-self.area.min))
    }

    /// At least those that overlap `area`, which it covers. No actor is among them.
    #[inline(always)]
    pub(super) fn bodies_near(
        &self,
        area: &Bounds,
    ) -> Option<impl Iterator<Item = u32> + Clone + use<'_>> {
        let (all, area) = (self.bodies.get()?, CoarseBox::of(area.moved(-self.area.min)));
        Some(all.iter().filter(move |it| area.touches(it.0)).map(|it| it.1))
    }
}

/// It is empty, and takes no upkeep, until some actor has a list.
#[derive(Debug, Default)]
pub(super) struct NeighbourLists {
    /// By the actor's slot.
    lists: Vec<NeighbourList>,
    /// By region, row by row.
    changes: Vec<u64>,
    /// By the body's slot.
    has_moved: Vec<bool>,
}

fn region_of(column: i64, row: i64) -> u8 {
    (row.rem_euclid(REGIONS) * REGIONS + column.rem_euclid(REGIONS)) as u8
}

impl NeighbourLists {
    /// For scenery that is now within `bounds`, or no longer is.
    pub(super) fn note_change(&mut self, bounds: Bounds) {
        if self.changes.is_empty() {
            return;
        }
        let Bounds { min, max } = BodyGrid::room_in_cell(bounds).padded(MOST_REACH);
        let span =
            |from: i64, to: i64| (from >> REGION_SHIFT..=to >> REGION_SHIFT).take(REGIONS as usize);
        for row in span(min.y, max.y) {
            for column in span(min.x, max.x) {
                self.changes[usize::from(region_of(column, row))] += 1;
            }
        }
    }

    /// For a body that is no actor.
    #[inline(never)]
    pub(super) fn note_move(&mut self, slot: u32, from: Units, to: Bounds) {
        if self.changes.is_empty() || from == to.min {
            return;
        }
        self.has_moved.resize(self.has_moved.len().max(slot as usize + 1), false);
        let had_moved = core::mem::replace(&mut self.has_moved[slot as usize], true);
        if !had_moved || BodyGrid::leaves_cell(from, to.min) {
            self.note_change(to.moved(from - to.min));
            self.note_change(to);
        }
    }

    pub(super) fn forget_all(&mut self) {
        self.changes.iter_mut().for_each(|count| *count += 1);
    }
}

impl Store {
    /// Whether a move may have more to look at than a few layers.
    #[inline(always)]
    pub(crate) fn may_have_neighbours(&self) -> bool {
        self.may_have_bodies(self.defs.blockers | self.grid.groups_sensed())
            || self.layers.slot_count() > FEW_LAYERS
    }

    /// The list of the actor in `slot`, if it has all of `groups` that overlaps `area`.
    #[inline(always)]
    pub(crate) fn neighbours(
        &self,
        slot: u32,
        area: &Bounds,
        groups: Groups,
    ) -> Option<&NeighbourList> {
        let NeighbourLists { lists, changes, .. } = &self.neighbours;
        lists.get(slot as usize).filter(|list| {
            list.area.encloses(area)
                && list.groups.contains(groups)
                && changes.get(usize::from(list.region)) == Some(&list.changes)
        })
    }

    /// Sees to it that an actor in `slot` has the list that it needs for a move `by`, if it needs one.
    #[inline(always)]
    pub(crate) fn keep_neighbour_list(&mut self, slot: u32, by: Units) {
        if self.may_have_neighbours()
            && let Some(body) = self.bodies.in_slot(slot)
            && let Some(def) = self.def(body)
            && self.neighbours(slot, &body.bounds().swept(by).padded(1), def.minded()).is_none()
        {
            self.make_neighbour_list(slot, by);
        }
    }

    /// For an actor that is to make moves like `by`.
    #[inline(never)]
    fn make_neighbour_list(&mut self, slot: u32, by: Units) {
        let Some(groups) = self.def(&self[slot]).map(MoverDef::minded) else { return };
        #[cfg(test)]
        crate::fast_paths::note_step();
        let (start, most) = (self[slot].bounds(), Units::splat(MOST_AHEAD));
        let ahead = start.swept((by * MOVES_AHEAD).max(-most).min(most));
        let area @ Bounds { min, max } = ahead.union(start.swept(by)).padded(MARGIN);

        let NeighbourLists { lists, changes, has_moved } = &mut self.neighbours;
        if lists.len() <= slot as usize {
            lists.resize(self.bodies.slot_count() as usize, NeighbourList::NONE);
            changes.resize((REGIONS * REGIONS) as usize, 0);
        }
        let list = &mut lists[slot as usize];
        let [column, row] = [min.x + max.x, min.y + max.y].map(|it| it >> (REGION_SHIFT + 1));
        (list.area, list.groups, list.region) = (area, groups, region_of(column, row));
        list.changes = changes[usize::from(list.region)];
        list.layers.give_up();
        list.bodies.give_up();
        if area.size_units().reach() >= 2 * MOST_REACH {
            return;
        }

        (list.bodies.count, list.obstacles) = (0, Occupancy::NONE);
        self.grid.search_scenery(&area, SearchMask::members(groups), |slot| {
            let body = &self.bodies[slot];
            let has_moved = has_moved.get(slot as usize) == Some(&true);
            let room =
                if has_moved { BodyGrid::room_in_cell(body.bounds()) } else { body.bounds() };
            let Some(room) = room.intersection(area) else { return };
            list.bodies.push((CoarseBox::of(room.moved(-min)), slot));
            let mut fill = |part: Bounds| {
                part.intersection(area).inspect(|it| list.obstacles.fill(it.moved(-min)));
            };
            match body.geometry().map(|it| &*self.shapes[it]) {
                _ if body.role == Role::Trigger => {}
                geometry @ Some(Geometry::Cut { .. }) if !has_moved => {
                    let shape = ShapeView { bounds: body.bounds(), geometry, is_round: false };
                    shape.pieces(&area, |piece| {
                        if !piece.plainly_misses(&area) {
                            fill(piece.bounds);
                        }
                    });
                }
                _ => fill(room),
            }
        });
        if self.layers.slot_count() > FEW_LAYERS {
            list.layers.count = 0;
            self.layer_grid.search(&area, SearchMask::members(groups), |layer| {
                if self.layers[layer].tiles.bounds().is_some_and(|it| it.touches(&area)) {
                    list.layers.push(layer);
                }
            });
        }
    }
}
