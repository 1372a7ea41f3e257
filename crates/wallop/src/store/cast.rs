//! Ray casts and shape casts in a world.

use alloc::vec::Vec;

use super::Store;
use super::cast_source::{BoxCastSource, Owner, Surroundings};
use super::collider::Collider;
use super::filter::Filter;
use crate::geometry::{GO_ON, Hulls, Posed, Sides};
use crate::groups::Groups;
use crate::math::{Advance, Bounds, Direction, Fraction, Given, SweptAabb, Units, Vec2, greater};
use crate::query::{
    Cast, CastPath, CastSource, Feature, HitReport, MaskNormal, TimeOfImpact, first_toi,
};

/// What a raycast or a shape cast hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "RayHit", alias = "RaycastHit")]
pub struct Hit {
    /// What it met.
    pub collider: Collider,
    /// The time of impact, as a share of the motion: at least 0 and less than 1. For a motion in
    /// pixels, `at + by * t` is never inside the surface, so `t` is slightly early if that sum
    /// would round into it.
    pub t: f32,
    /// Where the two touch then. Where two faces meet, it is one of the points that they share.
    /// A ray that starts again there is not inside.
    pub point: Vec2,
    /// The surface's outward normal, of length 1. It is zero when `inside` is true.
    pub normal: Vec2,
    /// The last position before the hit, in exact units: the tip of a ray, or the centre of a
    /// shape's bounds. It is the start when `inside` is true.
    pub free: Units,
    /// Whether it started inside. Then `t` is 0.
    pub inside: bool,
    /// The bits of the exact time of impact, and how it met.
    moment: (u32, Feature),
}

impl Store {
    /// The first thing on the way between two points, which the game has `given`.
    #[inline(always)]
    pub(crate) fn ray(
        &self,
        [start, end]: [Units; 2],
        given: [Given; 2],
        filter: Filter,
    ) -> Option<Hit> {
        let by = end - start;
        match self.ray_among_blocks(start, by, filter) {
            Some(found) => {
                #[cfg(test)]
                crate::fast_paths::FastPath::GridRay.note();
                Some(self.hit_on_block(found?, [start, by], given, filter))
            }
            None => {
                // Field by field, or the fast path too would make its hit aside and then copy it.
                let Hit { collider, t, point, normal, free, inside, moment } =
                    self.ray_among_pieces([start, by], given, filter)?;
                let Collider { thing, part, role, groups, tag } = collider;
                let collider = Collider { thing, part, role, groups, tag };
                Some(Hit { collider, t, point, normal, free, inside, moment })
            }
        }
    }

    #[inline(never)]
    fn ray_among_pieces(
        &self,
        [start, by]: [Units; 2],
        [from, to]: [Given; 2],
        filter: Filter,
    ) -> Option<Hit> {
        let start = Bounds::point(start);
        let path = CastPath { mover: &start.into(), by, advance: Advance::between(from, to) };
        Some(self.hit(&self.cast(&SweptAabb { start, by }, filter)?, &path, filter))
    }

    /// The first thing that a point, or a box with an area, goes into.
    #[inline(never)]
    pub(crate) fn cast(&self, swept: &SweptAabb, filter: Filter) -> Option<TimeOfImpact<Owner>> {
        let cast_source = BoxCastSource { store: self, start: swept.start, filter };
        let Some(toi) = (Cast { cast_source: &cast_source, by: swept.by }).first() else {
            // A point that stands still in a seam goes into nothing, and yet is inside.
            let is_still = swept.by == Units::ZERO && cast_source.is_point();
            let around = Surroundings::new(self, filter);
            let (_, owner) = is_still.then(|| around.first_overlap(&swept.start.into()))??;
            return Some(TimeOfImpact {
                t: Fraction::ZERO,
                feature: Feature::Inside,
                owner,
                normal: Units::ZERO,
            });
        };
        let is_in_seam = toi.t == Fraction::ZERO
            && !toi.is_inside()
            && cast_source.is_point()
            && Surroundings::new(self, filter).first_overlap(&swept.start.into()).is_some();
        Some(if is_in_seam { TimeOfImpact { feature: Feature::Inside, ..toi } } else { toi })
    }

    /// The first thing on a shape's way, as the API gives it.
    pub(crate) fn sweep(&self, path: &CastPath, filter: Filter) -> Option<Hit> {
        match self.cast_among_whole_tiles(path, None, filter) {
            Some(found) => found.map(|(toi, report)| self.hit_of(&toi, report)),
            None => Some(self.hit(&self.cast_shape(path.mover, path.by, filter)?, path, filter)),
        }
    }

    /// The first thing that any shape goes into.
    pub(crate) fn cast_shape(
        &self,
        mover: &Posed,
        by: Units,
        filter: Filter,
    ) -> Option<TimeOfImpact<Owner>> {
        let size = mover.bounds.size_units();
        if mover.is_box() && (size.x == 0) == (size.y == 0) {
            return self.cast(&SweptAabb { start: mover.bounds, by }, filter);
        }
        Surroundings::new(self, filter).first_toi(mover, by)
    }

    /// Fills `hits` with where `mover` first goes into each collider.
    pub(crate) fn cast_through(&self, path: &CastPath, filter: Filter, hits: &mut Vec<Hit>) {
        let CastPath { mover, by, .. } = *path;
        hits.clear();
        let Some(first) = self.cast_shape(mover, by, filter) else { return };
        self.search_along(&SweptAabb { start: mover.bounds, by }, filter, |found| {
            let alone = self.surroundings(filter).only(found);
            let toi = alone.first_toi(mover, by);
            hits.extend(toi.map(|it| self.hit_of(&it, alone.report(path, &it, MaskNormal::Pixel))));
            GO_ON
        });
        if mover.bounds.min == mover.bounds.max {
            let cast_source = BoxCastSource { store: self, start: mover.bounds, filter };
            seams(&Cast { cast_source: &cast_source, by }, |toi| {
                let alone = self.surroundings(Filter::new(Groups::NONE));
                hits.push(self.hit_of(&toi, alone.report(path, &toi, MaskNormal::Pixel)));
            });
        }
        let (first, rank) =
            (self.hit(&first, path, filter), |hit: &Hit| self.rank_of(&hit.collider));
        hits.retain(|hit| rank(hit) != rank(&first));
        hits.sort_unstable_by_key(|hit| (rank(hit), hit.moment));
        hits.dedup_by_key(|hit| rank(hit));
        hits.sort_unstable_by_key(|hit| (hit.moment, rank(hit)));
        hits.insert(0, first);
        // Of two that are all but level, the later may have backed off further.
        for index in 1..hits.len() {
            hits[index].t = greater(hits[index].t, hits[index - 1].t);
        }
    }

    /// The first impact on a path, as the API gives it.
    pub(crate) fn hit(&self, toi: &TimeOfImpact<Owner>, path: &CastPath, filter: Filter) -> Hit {
        self.hit_of(toi, self.surroundings(filter).report(path, toi, MaskNormal::Pixel))
    }

    #[inline(always)]
    pub(super) fn hit_of(
        &self,
        toi: &TimeOfImpact<Owner>,
        HitReport { t, point, normal, free }: HitReport,
    ) -> Hit {
        let (collider, inside) = (self.collider_part(toi.owner), toi.is_inside());
        let moment = (toi.time().to_bits(), toi.feature);
        Hit { collider, t, point, normal, free, inside, moment }
    }

    #[inline]
    pub(crate) fn surroundings(&self, filter: Filter) -> Surroundings<'_> {
        Surroundings::new(self, filter)
    }
}

impl Surroundings<'_> {
    /// What to tell a game of an impact on these.
    pub(crate) fn report(
        &self,
        path: &CastPath,
        toi: &TimeOfImpact<Owner>,
        stairs: MaskNormal,
    ) -> HitReport {
        let (key, part) = toi.owner;
        let (met, named) = (self.store.shape_of(key).into(), |[_, its]: [u32; 2]| its == part);
        let point_on = |a: &Posed, b: &Posed| toi.point_on(a, path.by, b, &named);
        let report = path.report(toi, (&met, self), stairs, &point_on);
        // The outline of a mask may be steeper than the top of its pixel, but a plank's never is.
        let way = || self.store.way_of(key);
        let along = |side: Direction| report.normal.dot(side.into());
        let is_too_steep =
            self.is_one_way(toi.owner) && along(way().to_the_right()).abs() > -along(way());
        if is_too_steep { HitReport { normal: toi.unit_normal(), ..report } } else { report }
    }

    pub(crate) fn first_toi(&self, mover: &Posed, by: Units) -> Option<TimeOfImpact<Owner>> {
        let toi = first_toi(mover, by, self, || self.first_overlap(mover))?;
        Some(toi.owned_by(|(_, owner)| owner))
    }
}

/// Visits what a ray only grazes, wherever it grazes something on its other side too.
fn seams(cast: &Cast<BoxCastSource>, mut visit: impl FnMut(TimeOfImpact<Owner>)) {
    cast.cast_source.along(cast.by, |_, interval, _| {
        let (t, mut grazed) = (interval.enter.max(Fraction::ZERO), Sides::default());
        if !interval.pierces {
            cast.touches_at(t, |_, sides, interval| {
                grazed = if interval.pierces { grazed } else { grazed | sides }
            });
        }
        if grazed == Sides::BOTH {
            let feature = if interval.enter < t { Feature::Inside } else { Feature::Corner };
            cast.touches_at(t, |owner, _, _| {
                visit(TimeOfImpact { t, feature, owner, normal: -cast.by })
            });
        }
        GO_ON
    });
}
