//! Rays and sweeps in a world.

use alloc::vec::Vec;

use super::course::{BoxCourse, Owner, Surroundings};
use super::{Scene, Source};
use crate::convex::{Convex, Sides};
use crate::grid::Probe;
use crate::math::{Fraction, Offset};
use crate::query::{Cast, Course, Meeting, Strike, first_strike};
use crate::shape::GO_ON;
use crate::tiles::Trace;
use crate::{Bounds, Collider, Filter, Groups, Posed, Units, Vec2};

/// Something that a ray or a sweep met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it met.
    pub collider: Collider,
    /// How much of the way it got: at least 0 and less than 1.
    pub t: f32,
    /// Where the two touch then. Where two faces meet, it is one of the points that they share.
    pub point: Vec2,
    /// The surface's outward normal, of length 1. It is zero when `inside` is true.
    pub normal: Vec2,
    /// Whether it started inside. Then `t` is 0.
    pub inside: bool,
    meeting: Meeting,
}

impl Scene {
    pub(super) fn ray(&self, from: Units, by: Units, filter: &Filter) -> Option<Hit> {
        let probe = Probe { start: Bounds::point(from), by };
        let point = |strike: &Strike<Owner>| (Offset::from(by) * strike.t.to_f64()).beyond(from);
        match self.ray_among_blocks(&probe, filter) {
            // A block's normal has a length of 1 already.
            Some(strike) => strike.map(|it| Hit {
                normal: Offset::from(it.normal).narrowed(),
                ..self.hit_at(&it, point(&it))
            }),
            None => self.cast(&probe, *filter).map(|it| self.hit_at(&it, point(&it))),
        }
    }

    /// The first thing that a point, or a box with an area, goes into.
    #[inline(never)]
    pub(crate) fn cast(&self, probe: &Probe, filter: Filter) -> Option<Strike<Owner>> {
        let course = BoxCourse { scene: self, start: probe.start, filter };
        let Some(strike) = (Cast { course: &course, by: probe.by }).first() else {
            // A point that stands still in a seam goes into nothing, and yet is inside.
            let is_still = probe.by == Units::ZERO && course.is_point();
            let around = Surroundings::new(self, filter);
            let (_, owner) = is_still.then(|| around.first_overlap(&probe.start.into()))??;
            return Some(Strike {
                t: Fraction::ZERO,
                meeting: Meeting::Inside,
                owner,
                normal: Units::ZERO,
            });
        };
        let is_in_seam = strike.t == Fraction::ZERO
            && !strike.is_inside()
            && course.is_point()
            && Surroundings::new(self, filter).first_overlap(&probe.start.into()).is_some();
        Some(if is_in_seam { Strike { meeting: Meeting::Inside, ..strike } } else { strike })
    }

    /// The first thing that any shape goes into.
    pub(crate) fn cast_shape(
        &self,
        mover: &Posed,
        by: Units,
        filter: Filter,
    ) -> Option<Strike<Owner>> {
        let size = mover.bounds.size_units();
        if mover.is_box() && (size.x == 0) == (size.y == 0) {
            return self.cast(&Probe { start: mover.bounds, by }, filter);
        }
        Surroundings::new(self, filter).first_strike(mover, by)
    }

    /// Fills `hits` with where `mover` first goes into each collider.
    pub(super) fn cast_through(
        &self,
        mover: &Posed,
        by: Units,
        filter: Filter,
        hits: &mut Vec<Hit>,
    ) {
        hits.clear();
        let Some(first) = self.cast_shape(mover, by, filter) else { return };
        self.search_along(&Probe { start: mover.bounds, by }, filter, |found| {
            let strike = Surroundings::new(self, filter).only(found).first_strike(mover, by);
            hits.extend(strike.map(|strike| self.hit(&strike, mover, by)));
            GO_ON
        });
        if mover.bounds.min == mover.bounds.max {
            let course = BoxCourse { scene: self, start: mover.bounds, filter };
            seams(&Cast { course: &course, by }, |strike| hits.push(self.hit(&strike, mover, by)));
        }
        let (first, rank) = (self.hit(&first, mover, by), |hit: &Hit| self.rank_of(&hit.collider));
        let moment = |hit: &Hit| (hit.t.to_bits(), hit.meeting);
        hits.retain(|hit| rank(hit) != rank(&first));
        hits.sort_unstable_by_key(|hit| (rank(hit), moment(hit)));
        hits.dedup_by_key(|hit| rank(hit));
        hits.sort_unstable_by_key(|hit| (moment(hit), rank(hit)));
        hits.insert(0, first);
    }

    /// A shortcut for a ray that meets only whole solid tiles, and those not at a corner. It
    /// declines with `None`. A test holds it to the same bits as [`cast`](Self::cast).
    #[inline(always)]
    fn ray_among_blocks(&self, probe: &Probe, filter: &Filter) -> Option<Option<Strike<Owner>>> {
        if !filter.groups.contains(Groups::SOLID) {
            return None;
        }
        let mut first = None::<Strike<Owner>>;
        for (layer, tiles) in self.layers_with(filter.groups) {
            match tiles.trace(probe.start.min, probe.by, filter.groups) {
                // It may have started in a seam.
                Trace::Block { t, .. } if t == Fraction::ZERO => return None,
                Trace::Block { t, .. } if first.is_some_and(|first| first.t == t) => return None,
                Trace::Block { cell, tile, t, normal } if first.is_none_or(|first| t < first.t) => {
                    let source = Source::Tile { layer, cell, tile, part: 0 };
                    first = Some(Strike { t, meeting: Meeting::Face, owner: (source, 0), normal });
                }
                Trace::Block { .. } | Trace::Clear => {}
                Trace::Unsure => return None,
            }
        }
        let until = first.map_or(Fraction::ONE, |first| first.t);
        (!self.may_have_bodies(filter.groups) || !self.nears_body(probe, *filter, until))
            .then_some(first)
    }

    /// Whether a ray touches the bounds of a body by the moment `until`.
    #[inline(never)]
    fn nears_body(&self, probe: &Probe, filter: Filter, until: Fraction) -> bool {
        let mut any = false;
        self.search_bodies_along(probe, filter, until.to_f64(), |found| {
            let span = Convex::of_box(found.shape.bounds).span(probe.start.min, probe.by);
            any |= span.is_some_and(|span| span.enter <= until);
            if any { 0.0 } else { until.to_f64() }
        });
        any
    }

    /// A strike of `mover` as the API gives it.
    pub(crate) fn hit(&self, strike: &Strike<Owner>, mover: &Posed, by: Units) -> Hit {
        let (source, part) = strike.owner;
        let met = self.shape_of(source).into();
        self.hit_at(strike, strike.point_on(mover, by, &met, &|[_, theirs]| theirs == part))
    }

    #[inline(always)]
    pub(crate) fn hit_at(&self, strike: &Strike<Owner>, point: Vec2) -> Hit {
        Hit {
            collider: self.collider_part(strike.owner),
            t: strike.time(),
            point,
            normal: strike.unit_normal(),
            inside: strike.is_inside(),
            meeting: strike.meeting,
        }
    }
}

impl Surroundings<'_> {
    fn first_strike(&self, mover: &Posed, by: Units) -> Option<Strike<Owner>> {
        let strike = first_strike(mover, by, self, || self.first_overlap(mover))?;
        Some(strike.owned_by(|(_, owner)| owner))
    }
}

/// Visits what a ray only grazes, wherever it grazes something on its other side too.
fn seams(cast: &Cast<BoxCourse>, mut visit: impl FnMut(Strike<Owner>)) {
    cast.course.along(cast.by, |_, span, _| {
        let (t, mut grazed) = (span.enter.max(Fraction::ZERO), Sides::default());
        if !span.pierces {
            cast.touches_at(t, |_, sides, span| {
                grazed = if span.pierces { grazed } else { grazed | sides }
            });
        }
        if grazed == Sides::BOTH {
            let meeting = if span.enter < t { Meeting::Inside } else { Meeting::Corner };
            cast.touches_at(t, |owner, _, _| visit(Strike { t, meeting, owner, normal: -cast.by }));
        }
        GO_ON
    });
}
