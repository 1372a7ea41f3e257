//! One shot against one target.

use core::cmp::Ordering;

use super::flight::Flight;
use super::target::{Parts, TargetForm};
use super::target_table::TargetRef;
use super::upright::UprightShape;
use super::way_out::{WayOut, way_out};
use crate::geometry::{CornerBuffer, GO_ON, Hull, Hulls, Posed, STOP};
use crate::math::{Bounds, SweptAabb, Transform, Units};
use crate::query::{
    CastPath, HitReport, MaskNormal, TimeOfImpact, first_impact, first_overlap, first_toi,
    first_touch,
};

/// Where a shot meets a target. The owner is the target's part.
pub(super) type TargetToi = TimeOfImpact<u32>;

impl TargetRef<'_> {
    #[inline(always)]
    pub(super) fn touch(self, flight: &Flight, inclusive: bool) -> Option<TargetToi> {
        let by = flight.by - self.summary.by;
        let shot = UprightShape::new(flight.bounds, flight.radius);
        if flight.slant == 0
            && let Some(target) = self.summary.upright
            && let Some(touch) = shot.touch(by, target)
        {
            return touch;
        }
        // Field by field: a copy of the whole would wait for the narrow stores that made it.
        let TargetToi { t, feature, owner, normal } = self.sweep(&flight.shape(), by, inclusive)?;
        Some(TargetToi { t, feature, owner, normal })
    }

    #[inline(never)]
    fn sweep(self, shot: &Posed, by: Units, inclusive: bool) -> Option<TargetToi> {
        match &self.form() {
            TargetForm::One(shape) => {
                let sweep = if inclusive { first_touch } else { first_impact };
                Some(sweep(shot, by, shape)?.owned_by(|[_, part]| part))
            }
            TargetForm::Several(several) => several.touch(shot, by, inclusive),
        }
    }

    /// Whether a shot that misses may yet start the next tick in it, or beyond it. One that starts
    /// in a target that moves is met then.
    #[inline(always)]
    pub(super) fn may_catch_at_end(self, flight: &Flight) -> bool {
        (self.summary.by == Units::ZERO) | flight.is_thin()
    }

    /// What such a shot runs into by rounding, and the motion that leads there.
    #[inline(never)]
    pub(super) fn touch_at_end(self, flight: Flight) -> Option<(TargetToi, Units)> {
        let (by, form) = (flight.by - self.summary.by, self.form());
        // Where both move in floats, either may be rounded by a unit.
        let (is_still, rounding) =
            (self.summary.by == Units::ZERO, flight.advance_in_floats().map_or(0, |_| 2));
        let ends =
            if is_still { flight.doubtful_ends()? } else { Bounds::point(by).padded(rounding) };
        let covered =
            Bounds { min: flight.bounds.min + ends.min, max: flight.bounds.max + ends.max };
        covered.touches(&form.bounds()).then_some(())?;
        let (shape, pieces) = (flight.shape(), TargetPieces { form: &form, only_lines: !is_still });
        flight.path(&shape, by).toi_at_end(&ends, &pieces, |by| self.sweep(&shape, by, false))
    }

    /// What to tell of a touch at the end of the relative motion `by`. The point is where it would
    /// be if the target stood still.
    #[inline(always)]
    pub(super) fn report(self, touch: &TargetToi, flight: &Flight, by: Units) -> HitReport {
        let shot = Hull::upright(flight.bounds, flight.radius);
        let moves = self.summary.by != Units::ZERO;
        if moves & (flight.slant == 0)
            && let Some(target) = self.summary.upright
            && let Some(point) = touch.point_between(&shot, by, &target.hull())
        {
            let (t, normal) = (touch.time(), touch.unit_normal());
            return HitReport { t, point, normal, free: flight.center() };
        }
        self.report_on_form(*touch, *flight, by)
    }

    /// It takes copies, so that the fast path can keep its own in registers.
    #[inline(never)]
    fn report_on_form(self, touch: TargetToi, flight: Flight, by: Units) -> HitReport {
        let shot = flight.shape();
        // No place is safe from a target that moves.
        let advance = flight.advance_in_floats().filter(|_| self.summary.by == Units::ZERO);
        let path = CastPath { mover: &shot, by, advance };
        match &self.form() {
            TargetForm::One(shape) => {
                path.report_on(&touch.owned_by(|part| [0, part]), shape, MaskNormal::Outline)
            }
            TargetForm::Several(several) => {
                let met = several.shape(touch.owner).unwrap_or(shot);
                path.report(&touch, (&met, several), MaskNormal::Outline, &|a, b| {
                    touch.point(a, by, b)
                })
            }
        }
    }

    /// For a shot that starts inside.
    #[inline(never)]
    pub(super) fn way_out_for(self, flight: &Flight) -> WayOut {
        if let TargetForm::One(shape) = self.form()
            && let Some(target) = shape.convex(&mut CornerBuffer::default())
            && let Some(shot) = flight.shape().convex(&mut CornerBuffer::default())
            && let Some(way_out) = WayOut::of_piece(flight, &shot, &target)
        {
            return way_out;
        }
        let sweep = |flight: &Flight, by| self.sweep(&flight.shape(), by, false);
        let meet = |it: &Flight| Some(self.report_on_form(sweep(it, it.by)?, *it, it.by));
        way_out(flight, |flight| sweep(flight, Units::ZERO).is_some(), meet)
    }

    #[inline(always)]
    pub(super) fn is_shield(self, part: u32) -> bool {
        matches!(&self.form(), TargetForm::Several(several) if several.is_shield(part))
    }
}

/// The pieces of a target, or only those that have no inside.
struct TargetPieces<'a> {
    form: &'a TargetForm<'a>,
    only_lines: bool,
}

impl Hulls for TargetPieces<'_> {
    type Owner = u32;

    fn hulls(&self, swept: &SweptAabb, visit: &mut dyn FnMut(u32, &Hull) -> f64) {
        let mut visit = |part: u32, hull: &Hull| {
            if self.only_lines && hull.line().is_none() { GO_ON } else { visit(part, hull) }
        };
        match self.form {
            TargetForm::One(shape) => shape.hulls(swept, &mut visit),
            TargetForm::Several(several) => several.hulls(swept, &mut visit),
        }
    }

    fn order(&self, a: u32, b: u32) -> Ordering {
        a.cmp(&b)
    }

    fn extent(&self) -> Option<Bounds> {
        Some(self.form.bounds())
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
    fn touch(&self, shot: &Posed, by: Units, inclusive: bool) -> Option<TargetToi> {
        if inclusive {
            let touch = |(part, shape)| Some(first_touch(shot, by, &shape)?.owned_by(|_| part));
            return self.shapes().filter_map(touch).min_by(|a, b| {
                (a.t, a.feature).cmp(&(b.t, b.feature)).then_with(|| self.order(a.owner, b.owner))
            });
        }
        let overlapped = || {
            let parts = self.shapes().filter(|(_, it)| first_overlap(shot, it, self).is_some());
            parts.map(|(part, _)| (0, part)).min_by(|a, b| self.order(a.1, b.1))
        };
        Some(first_toi(shot, by, self, overlapped)?.owned_by(|(_, part)| part))
    }
}

impl Hulls for Several<'_> {
    type Owner = u32;

    fn hulls(&self, swept: &SweptAabb, visit: &mut dyn FnMut(u32, &Hull) -> f64) {
        let mut limit = GO_ON;
        for (part, shape) in self.shapes() {
            shape.hulls(swept, &mut |_, hull| {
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
