//! Neighbour lists: for each actor that moves, the scenery in an area round it.
//!
//! An actor stays among the same few bodies and layers for many ticks, so its searches read its list and not the
//! grids. The lists are no part of the state, and debug builds check each answer against the grids.

mod changes;
mod coarse;

use alloc::vec::Vec;

use changes::{Region, SceneryChanges};
use coarse::{CoarseBox, Occupancy};

use super::Store;
use super::search::{FEW_LAYERS, MOST_NEAR};
use crate::geometry::{Geometry, ShapeView};
use crate::groups::{Groups, Role};
use crate::math::{Bounds, UNITS_PER_PIXEL, Units};
use crate::mover::MoverDef;
use crate::spatial::{BodyGrid, SearchMask};

/// No list that holds anything reaches as far as this from its middle.
const MOST_REACH: i64 = 128 * UNITS_PER_PIXEL;

const MOST_BODIES: usize = 16;

/// A list has room for this many moves like the one that it was made for, and a margin round those.
const MOVES_AHEAD: i64 = 12;
const MOST_AHEAD: i64 = 64 * UNITS_PER_PIXEL;
const MARGIN: i64 = 16 * UNITS_PER_PIXEL;

/// A count for what has not been listed.
const TOO_MANY: u8 = u8::MAX;

/// What a list is of. Most lists are empty, and then a move reads no more than this half of a cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct ListHeader {
    area: [[i32; 2]; 2],
    changes: u64,
    groups: Groups,
    region: Region,
    bodies: u8,
    layers: u8,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
struct ListItems {
    layers: [u32; MOST_NEAR],
    bodies: [(CoarseBox, u32); MOST_BODIES],
    /// Where those bodies are that are no triggers. The ground of a whole level may be one body.
    obstacles: Occupancy,
}

/// By the actor's slot. They are empty until some actor needs one.
#[derive(Debug, Default)]
pub(super) struct NeighbourLists {
    headers: Vec<ListHeader>,
    items: Vec<ListItems>,
    pub(super) changes: SceneryChanges,
}

/// All the scenery in some groups that may be in an area. It says nothing of the actor that it was made for.
#[derive(Clone, Copy)]
pub(crate) struct NeighbourList<'a> {
    header: &'a ListHeader,
    items: &'a ListItems,
}

impl ListHeader {
    #[inline(always)]
    fn area(&self) -> Bounds {
        let widened = |[x, y]: [i32; 2]| Units::new(x.into(), y.into());
        Bounds { min: widened(self.area[0]), max: widened(self.area[1]) }
    }
}

impl<'a> NeighbourList<'a> {
    /// Unless they were too many, or the world has only a few.
    #[inline(always)]
    pub(super) fn layers(self) -> Option<&'a [u32]> {
        self.items.layers.get(..self.header.layers.into())
    }

    /// At least those that overlap an `area` which it covers, unless they were too many. No actor is among them.
    #[inline(always)]
    pub(super) fn bodies_near(
        self,
        area: &Bounds,
    ) -> Option<impl Iterator<Item = u32> + Clone + use<'a>> {
        let all = self.items.bodies.get(..self.header.bodies.into())?;
        let area =
            if all.is_empty() { CoarseBox::default() } else { CoarseBox::of(self.local(area)) };
        Some(all.iter().filter(move |it| area.touches(it.0)).map(|it| it.1))
    }

    /// For an `area` that it covers, if it has its bodies.
    #[inline(always)]
    pub(crate) fn may_have_obstacle_in(self, area: &Bounds) -> bool {
        self.items.obstacles.touches(self.local(area))
    }

    #[inline(always)]
    fn local(self, area: &Bounds) -> Bounds {
        area.moved(-self.header.area().min)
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
    ) -> Option<NeighbourList<'_>> {
        let NeighbourLists { headers, items, changes } = &self.neighbours;
        let (header, items) = (headers.get(slot as usize)?, items.get(slot as usize)?);
        let holds = header.area().encloses(area)
            && header.groups.contains(groups)
            && changes.count(header.region) == Some(header.changes);
        holds.then_some(NeighbourList { header, items })
    }

    /// Sees to it that an actor in `slot` has a list for a move `by`, if it needs one.
    #[inline(always)]
    pub(crate) fn keep_neighbour_list(&mut self, slot: u32, by: Units) {
        if self.may_have_neighbours()
            && let Some(body) = self.bodies.in_slot(slot)
            && let Some(groups) = self.def(body).map(MoverDef::minded)
            && self.neighbours(slot, &body.bounds().swept(by).padded(1), groups).is_none()
        {
            self.make_neighbour_list(slot, by, groups);
        }
    }

    /// For an actor that is to make moves like `by`, which is within range.
    #[inline(never)]
    fn make_neighbour_list(&mut self, slot: u32, by: Units, groups: Groups) {
        #[cfg(test)]
        crate::fast_paths::note_step();
        let (start, most) = (self[slot].bounds(), Units::splat(MOST_AHEAD));
        let ahead = start.swept((by * MOVES_AHEAD).max(-most).min(most));
        let area @ Bounds { min, max } = ahead.union(start.swept(by)).padded(MARGIN);

        let mut lists = core::mem::take(&mut self.neighbours);
        let NeighbourLists { headers, items, changes } = &mut lists;
        if headers.len() <= slot as usize {
            headers.resize(slot as usize + 1, ListHeader::default());
            items.resize(slot as usize + 1, ListItems::default());
        }
        changes.begin(self.bodies.slot_count());
        let (region, items) = (changes.region_of(&area), &mut items[slot as usize]);
        let is_small = area.size_units().reach() < 2 * MOST_REACH;
        let has_many_layers = self.layers.slot_count() > FEW_LAYERS;
        let bodies = is_small.then(|| self.fill_in_bodies(items, &area, groups, changes));
        let layers = (is_small && has_many_layers)
            .then(|| self.list_layers_from_grid(&area, groups, &mut items.layers));
        headers[slot as usize] = ListHeader {
            area: [[min.x as i32, min.y as i32], [max.x as i32, max.y as i32]],
            changes: changes.count(region).unwrap_or_default(),
            groups,
            region,
            bodies: bodies.flatten().unwrap_or(TOO_MANY),
            layers: layers.flatten().map_or(TOO_MANY, |count| count as u8),
        };
        self.neighbours = lists;
    }

    /// Returns how many there are, unless they do not fit.
    fn fill_in_bodies(
        &self,
        items: &mut ListItems,
        area: &Bounds,
        groups: Groups,
        changes: &SceneryChanges,
    ) -> Option<u8> {
        let (mut count, local) = (0, |it: Bounds| Some(it.intersection(*area)?.moved(-area.min)));
        self.grid.search_scenery(area, SearchMask::members(groups), |slot| {
            let (body, has_moved) = (&self[slot], changes.has_moved(slot));
            let room =
                if has_moved { BodyGrid::room_in_cell(body.bounds()) } else { body.bounds() };
            let Some(room) = local(room) else { return };
            if count == 0 {
                items.obstacles = Occupancy::default();
            }
            items.bodies[count % MOST_BODIES] = (CoarseBox::of(room), slot);
            count += 1;
            match self.geometry(body) {
                _ if body.role == Role::Trigger || count > MOST_BODIES => {}
                geometry @ Some(Geometry::Cut { .. }) if !has_moved => {
                    let shape = ShapeView { bounds: body.bounds(), geometry, is_round: false };
                    shape.pieces(area, |piece| {
                        if let Some(room) =
                            local(piece.bounds).filter(|_| !piece.plainly_misses(area))
                        {
                            items.obstacles.fill(room);
                        }
                    });
                }
                _ => items.obstacles.fill(room),
            }
        });
        (count <= MOST_BODIES).then_some(count as u8)
    }
}
