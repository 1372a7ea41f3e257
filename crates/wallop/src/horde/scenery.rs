//! Keeps discs out of the world's bodies and tiles.
//!
//! Discs that follow each other in the grid are neighbours, so one search of the world serves a
//! whole run of them. Most runs find nothing.

use alloc::vec::Vec;

use super::member::{Disc, narrow, widen};
use super::piece::Piece;
use super::planes::{Plane, on_lattice, project, slide};
use crate::geometry::{GO_ON, Hulls, Posed};
use crate::groups::Groups;
use crate::math::{Bounds, SweptAabb, UNITS_PER_PIXEL, Units};
use crate::store::{Filter, Store};

/// The most discs that share a search.
const RUN: usize = 16;

/// The pieces of scenery near some discs.
#[derive(Debug, Default)]
pub(super) struct Scenery {
    pieces: Vec<Piece>,
    corners: Vec<Units>,
    planes: Vec<Plane>,
}

/// How a circle lies among the pieces.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Free,
    Overlapping,
    /// Its centre is inside, so no plane says which way is out.
    Buried,
}

/// A step that is longer than this is taken in parts, as a plane stands for its piece only nearby.
fn stride(disc: &Disc) -> i64 {
    i64::from(disc.radius / 2).max(UNITS_PER_PIXEL)
}

/// All that a disc can cover if it goes as far as `by` in any direction.
#[inline]
fn within_reach(disc: &Disc, at: Units, by: Units) -> Bounds {
    let length = by.reach() + by.x.abs().min(by.y.abs()) / 2;
    Bounds::point(at).padded(i64::from(disc.radius) + length + 3)
}

impl Scenery {
    /// Cuts each step back to what the scenery allows.
    pub(super) fn constrain(&mut self, store: &Store, mut discs: &mut [Disc], rescue: i64) {
        while !discs.is_empty() {
            let (length, area, groups) = next_run(discs);
            let (run, rest) = discs.split_at_mut(length);
            discs = rest;
            self.gather(store, &area, groups);
            if self.pieces.is_empty() {
                continue;
            }
            for disc in run {
                let (at, by) = (widen(disc.at), widen(disc.step));
                let is_plain = by.reach() <= stride(disc)
                    && self.find_planes(disc, at, by, &within_reach(disc, at, by))
                        == Standing::Free;
                let (allowed, standing) = if is_plain {
                    (self.allowed(by), Standing::Free)
                } else {
                    let (end, standing) = self.travel(store, disc, by, rescue);
                    self.gather(store, &area, groups);
                    (end - at, standing)
                };
                (disc.step, disc.stuck) = (narrow(allowed), standing != Standing::Free);
                disc.blocked |= allowed != by;
            }
        }
    }

    /// Fetches the convex pieces that overlap `area`.
    fn gather(&mut self, store: &Store, area: &Bounds, groups: Groups) {
        let Self { pieces, corners, .. } = self;
        pieces.clear();
        corners.clear();
        store.search(area, Filter::new(groups), |found| {
            let (groups, height) = (found.groups, store.height_of(found.key));
            let whole =
                Piece { bounds: found.shape.bounds, radius: 0, corners: 0..0, groups, height };
            if found.shape.geometry.is_none() {
                return pieces.push(whole);
            }
            Posed::from(found.shape).hulls(&SweptAabb::still(*area), &mut |_, hull| {
                let first = corners.len();
                corners.extend(hull.corners.iter().map(|&corner| corner + hull.origin));
                let (bounds, radius) = (hull.bounds, hull.radius);
                pieces.push(Piece { bounds, radius, corners: first..corners.len(), ..whole });
                GO_ON
            });
        });
    }

    /// Lists the planes of the pieces that overlap `area` and block `disc`.
    #[inline]
    fn find_planes(&mut self, disc: &Disc, at: Units, by: Units, area: &Bounds) -> Standing {
        self.planes.clear();
        let mut standing = Standing::Free;
        for piece in self.pieces.iter().filter(|piece| piece.bounds.overlaps(area)) {
            if piece.groups.intersects(disc.blocked_by) && piece.height.overlaps(disc.height) {
                let Some(plane) = piece.plane(&self.corners, at, disc.radius.into(), by) else {
                    return Standing::Buried;
                };
                if plane.room < 0 {
                    standing = Standing::Overlapping;
                }
                self.planes.push(plane);
            }
        }
        standing
    }

    #[inline]
    fn allowed(&mut self, by: Units) -> Units {
        if self.planes.iter().all(|it| it.allows(by)) { by } else { slide(&mut self.planes, by) }
    }

    /// The general case: frees a disc that starts inside, and then moves it in parts.
    #[inline(never)]
    fn travel(&mut self, store: &Store, disc: &Disc, by: Units, rescue: i64) -> (Units, Standing) {
        let mut at = self.depenetrate(store, disc, rescue).unwrap_or(widen(disc.at));
        let parts = (by.reach() + stride(disc) - 1) / stride(disc);
        let until = |part: i64| Units::new(by.x * part / parts, by.y * part / parts);
        for part in 0..parts {
            let step = until(part + 1) - until(part);
            let area = within_reach(disc, at, step);
            self.gather(store, &area, disc.blocked_by);
            if self.find_planes(disc, at, step, &area) == Standing::Buried {
                return (at, Standing::Buried);
            }
            // One that could not be freed goes no deeper.
            self.planes.iter_mut().for_each(|plane| plane.room = plane.room.max(0));
            at += self.allowed(step);
        }
        let area = within_reach(disc, at, Units::ZERO);
        self.gather(store, &area, disc.blocked_by);
        (at, self.find_planes(disc, at, Units::ZERO, &area))
    }

    /// The nearest free place for a disc, if there is one close by.
    fn depenetrate(&mut self, store: &Store, disc: &Disc, rescue: i64) -> Option<Units> {
        let (at, radius) = (widen(disc.at), i64::from(disc.radius));
        self.gather(store, &Bounds::point(at).padded(4 * radius + rescue + 8), disc.blocked_by);
        match self.find_planes(disc, at, Units::ZERO, &within_reach(disc, at, Units::ZERO)) {
            Standing::Free => Some(at),
            Standing::Overlapping => self.clear_of_planes(disc, at),
            Standing::Buried => {
                // Up, left, right or down, a pixel at a time. Each way ends where the centre is out.
                let mut ways = [(0, -1), (-1, 0), (1, 0), (0, 1)].map(Some);
                for depth in (1..=rescue / UNITS_PER_PIXEL).map(|it| it * UNITS_PER_PIXEL) {
                    for way in &mut ways {
                        let Some((x, y)) = *way else { continue };
                        let out = at + Units::new(x, y) * depth;
                        let area = Bounds::point(out).padded(1);
                        if self.find_planes(disc, out, Units::ZERO, &area) != Standing::Buried {
                            *way = None;
                            if let Some(free) = self.clear_of_planes(disc, out) {
                                return Some(free);
                            }
                        }
                    }
                }
                None
            }
        }
    }

    /// The nearest place, within three radii, at which a disc whose centre is out is all out.
    fn clear_of_planes(&mut self, disc: &Disc, at: Units) -> Option<Units> {
        let reach = 3 * i64::from(disc.radius) + 4;
        let area = Bounds::point(at).padded(reach + i64::from(disc.radius));
        self.find_planes(disc, at, Units::ZERO, &area);
        let mut shift = None;
        for _ in 0..2 {
            let nearest = project(&mut self.planes, Units::ZERO);
            if shift.is_none() && nearest.dot(nearest) < ((reach - 2) * (reach - 2)) as f64 {
                shift = on_lattice(&self.planes, nearest);
            }
            self.planes.iter_mut().for_each(|plane| *plane = plane.with_margin());
        }
        Some(at + shift?)
    }
}

/// How many of the first `discs` lie close together, with all that they can cover and be blocked by.
#[inline]
fn next_run(discs: &[Disc]) -> (usize, Bounds, Groups) {
    let cover =
        |disc: &Disc| (within_reach(disc, widen(disc.at), widen(disc.step)), disc.blocked_by);
    let (mut area, mut groups) = cover(&discs[0]);
    let most = area.size_units().x;
    let mut length = 1;
    for (bounds, blocked_by) in discs.iter().take(RUN).skip(1).map(cover) {
        let size = area.union(bounds).size_units();
        if size.x > most * RUN as i64 || size.y > most * 3 {
            break;
        }
        (length, area, groups) = (length + 1, area.union(bounds), groups | blocked_by);
    }
    (length, area, groups)
}
