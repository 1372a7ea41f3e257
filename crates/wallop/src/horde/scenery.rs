//! Keeps discs out of the world's bodies and tiles.
//!
//! Discs that follow each other in the grid are neighbours, so one search of the world serves a
//! whole run of them. Most runs find nothing.

use alloc::vec::Vec;

use super::member::{Disc, narrow, widen};
use super::piece::Piece;
use super::planes::{Plane, slide};
use crate::geometry::{GO_ON, Hulls, Posed};
use crate::groups::Groups;
use crate::math::{Bounds, SweptAabb, UNITS_PER_PIXEL, Units};
use crate::store::{Filter, Store};

/// The most discs that share a search.
const RUN: usize = 16;

/// The pieces of scenery near some discs.
#[derive(Debug, Default)]
pub(super) struct HordeScenery {
    pub(super) pieces: Vec<Piece>,
    pub(super) corners: Vec<Units>,
    pub(super) planes: Vec<Plane>,
}

/// How a circle lies among the pieces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Immersion {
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

impl HordeScenery {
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
                        == Immersion::Free;
                let (allowed, standing) = if is_plain {
                    (self.allowed(by), Immersion::Free)
                } else {
                    let (end, standing) = self.travel(store, disc, by, rescue);
                    self.gather(store, &area, groups);
                    (end - at, standing)
                };
                (disc.step, disc.stuck) = (narrow(allowed), standing != Immersion::Free);
                disc.blocked |= allowed != by;
            }
        }
    }

    /// Fetches the convex pieces that overlap `area`.
    pub(super) fn gather(&mut self, store: &Store, area: &Bounds, groups: Groups) {
        let Self { pieces, corners, .. } = self;
        pieces.clear();
        corners.clear();
        store.search(area, Filter::new(groups), |found| {
            let (groups, height) = (found.groups, store.height_of(found.key));
            let whole = Piece {
                bounds: found.shape.bounds,
                radius: 0,
                corners: 0..0,
                owner: found.key.movable(),
                groups,
                height,
            };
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
    pub(super) fn find_planes(
        &mut self,
        disc: &Disc,
        at: Units,
        by: Units,
        area: &Bounds,
    ) -> Immersion {
        self.planes.clear();
        let mut standing = Immersion::Free;
        for piece in self.pieces.iter().filter(|piece| piece.bounds.overlaps(area)) {
            if piece.blocks(disc) {
                let Some(plane) = piece.plane(&self.corners, at, disc.radius.into(), by) else {
                    return Immersion::Buried;
                };
                if plane.room < 0 {
                    standing = Immersion::Overlapping;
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
    fn travel(&mut self, store: &Store, disc: &Disc, by: Units, rescue: i64) -> (Units, Immersion) {
        let mut at = widen(disc.at);
        if self.standing(store, disc, at) != Immersion::Free {
            at = self.depenetrate(store, disc, rescue).unwrap_or(at);
        }
        let parts = (by.reach() + stride(disc) - 1) / stride(disc);
        let until = |part: i64| Units::new(by.x * part / parts, by.y * part / parts);
        for part in 0..parts {
            let step = until(part + 1) - until(part);
            let area = within_reach(disc, at, step);
            self.gather(store, &area, disc.blocked_by);
            if self.find_planes(disc, at, step, &area) == Immersion::Buried {
                return (at, Immersion::Buried);
            }
            // One that could not be freed goes no deeper.
            self.planes.iter_mut().for_each(|plane| plane.room = plane.room.max(0));
            at += self.allowed(step);
        }
        (at, self.standing(store, disc, at))
    }

    fn standing(&mut self, store: &Store, disc: &Disc, at: Units) -> Immersion {
        let area = within_reach(disc, at, Units::ZERO);
        self.gather(store, &area, disc.blocked_by);
        self.find_planes(disc, at, Units::ZERO, &area)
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
