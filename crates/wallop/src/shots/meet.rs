//! One shot against one target, or against the world. Everything here is exact.

use core::cmp::Ordering;

use super::flight::Flight;
use super::lane;
use super::roster::Mark;
use super::target::{Form, Parts};
use super::upright::Upright;
use crate::convex::Hull;
use crate::grid::Probe;
use crate::math::{Fraction, Transform};
use crate::query::{Strike, first_impact, first_overlap, first_strike, first_touch};
use crate::shape::{GO_ON, Hulls, STOP};
use crate::world::{Owner, Scene};
use crate::{Bounds, Filter, Hit, Posed, Units, Vec2};

/// Where a shot meets a target. The owner is the target's part.
pub(super) type Touch = Strike<u32>;

impl Mark<'_> {
    #[inline(always)]
    pub(super) fn touch(self, flight: &Flight, inclusive: bool) -> Option<Touch> {
        let by = flight.by - self.brief.by;
        let shot = Upright::new(flight.bounds, flight.radius);
        let quick =
            self.brief.upright.filter(|_| flight.slant == 0).and_then(|it| shot.touch(by, it));
        quick.unwrap_or_else(|| self.sweep(&flight.shape(), by, inclusive))
    }

    #[inline(never)]
    fn sweep(self, shot: &Posed, by: Units, inclusive: bool) -> Option<Touch> {
        match &self.form() {
            Form::One(shape) => {
                let sweep = if inclusive { first_touch } else { first_impact };
                Some(sweep(shot, by, shape)?.owned_by(|[_, part]| part))
            }
            Form::Several(several) => several.touch(shot, by, inclusive),
        }
    }

    /// Where a touch would be if the target stood still.
    #[inline(always)]
    pub(super) fn point(self, touch: &Touch, flight: &Flight) -> Vec2 {
        let by = flight.by - self.brief.by;
        let shot = Hull::upright(flight.bounds, flight.radius);
        let upright = self.brief.upright.filter(|_| flight.slant == 0);
        let quick = upright.and_then(|it| touch.point_between(&shot, by, &it.hull()));
        quick.unwrap_or_else(|| self.point_on_form(touch, &flight.shape(), by))
    }

    #[inline(never)]
    fn point_on_form(self, touch: &Touch, shot: &Posed, by: Units) -> Vec2 {
        match &self.form() {
            Form::One(shape) => touch.point_on(shot, by, shape, &|[_, part]| part == touch.owner),
            Form::Several(several) => {
                touch.point(shot, by, &several.shape(touch.owner).unwrap_or(*shot))
            }
        }
    }

    #[inline(always)]
    pub(super) fn is_shield(self, part: u32) -> bool {
        matches!(&self.form(), Form::Several(several) if several.is_shield(part))
    }
}

/// Shapes in one pose, with no seams between them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Several<'a> {
    pub(super) parts: &'a dyn Parts,
    pub(super) transform: Transform,
    pub(super) bounds: Bounds,
}

impl<'a> Several<'a> {
    fn shape(&self, part: u32) -> Option<Posed<'a>> {
        self.parts.part(part)?.0.placed(&self.transform).ok()
    }

    fn shapes(&self) -> impl Iterator<Item = (u32, Posed<'a>)> {
        (0..).map_while(|part| Some((part, self.shape(part)?)))
    }

    fn is_shield(&self, part: u32) -> bool {
        self.parts.part(part).is_some_and(|(_, is_shield)| is_shield)
    }

    #[inline(never)]
    fn touch(&self, shot: &Posed, by: Units, inclusive: bool) -> Option<Touch> {
        if inclusive {
            let touch = |(part, shape)| Some(first_touch(shot, by, &shape)?.owned_by(|_| part));
            return self.shapes().filter_map(touch).min_by(|a, b| {
                (a.t, a.meeting).cmp(&(b.t, b.meeting)).then_with(|| self.order(a.owner, b.owner))
            });
        }
        let overlapped = || {
            let parts = self.shapes().filter(|(_, it)| first_overlap(shot, it, self).is_some());
            parts.map(|(part, _)| (0, part)).min_by(|a, b| self.order(a.1, b.1))
        };
        Some(first_strike(shot, by, self, overlapped)?.owned_by(|(_, part)| part))
    }
}

impl Hulls for Several<'_> {
    type Owner = u32;

    fn hulls(&self, probe: &Probe, visit: &mut dyn FnMut(u32, &Hull) -> f64) {
        let mut limit = GO_ON;
        for (part, shape) in self.shapes() {
            shape.hulls(probe, &mut |_, hull| {
                limit = visit(part, hull);
                limit
            });
            if limit == STOP {
                return;
            }
        }
    }

    /// A shield that lies flush with what it covers still guards.
    fn order(&self, a: u32, b: u32) -> Ordering {
        (!self.is_shield(a), a).cmp(&(!self.is_shield(b), b))
    }

    fn extent(&self) -> Option<Bounds> {
        Some(self.bounds)
    }
}

impl Scene {
    /// When a shot meets the terrain.
    #[inline(never)]
    pub(super) fn stop_of(&self, flight: &Flight) -> Option<Fraction> {
        Some(self.strike_of(flight)?.t)
    }

    /// The same in full.
    #[inline(never)]
    pub(super) fn hit_of(&self, flight: &Flight) -> Option<Hit> {
        let strike = self.strike_of(flight)?;
        Some(match flight.has_lane {
            true => self.hit_at(&strike, lane::point(flight, &strike)),
            false => self.hit(&strike, &flight.shape(), flight.by),
        })
    }

    fn strike_of(&self, flight: &Flight) -> Option<Strike<Owner>> {
        if flight.has_lane {
            return lane::cast(self, flight);
        }
        let filter = Filter::new(flight.stopped_by).height(flight.depth);
        self.cast_shape(&flight.shape(), flight.by, filter)
    }
}
