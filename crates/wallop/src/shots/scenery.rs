//! One shot against the world.

use super::flight::Flight;
use super::lane;
use super::way_out::{WayOut, way_out};
use crate::math::{Fraction, Units};
use crate::query::{Backoff, HitReport, MaskNormal, TimeOfImpact, Trust};
use crate::store::{Collider, Filter, Owner, Store};

/// Where the scenery stops a shot.
#[derive(Clone, Copy, Debug)]
pub(super) struct SceneryHit {
    pub(super) t: Fraction,
    pub(super) owner: Owner,
    pub(super) inside: bool,
    pub(super) report: HitReport,
}

impl Flight {
    fn filter(&self) -> Filter {
        Filter::new(self.stopped_by).height(self.depth)
    }
}

impl Store {
    #[inline(never)]
    pub(super) fn stop_of(&self, flight: &Flight) -> Option<SceneryHit> {
        let (toi, by) = self.toi_of(flight)?;
        let shape = flight.shape();
        let path = flight.path(&shape, by);
        let report = if !flight.has_lane {
            self.surroundings(flight.filter()).report(&path, &toi, MaskNormal::Outline)
        } else if toi.is_inside() {
            path.report_inside(lane::point(flight, &toi))
        } else {
            let is_clear = |shifts: &_| lane::toi_at_end(self, flight, shifts).is_none();
            let (backoff, point) =
                (Backoff::new(&toi, by, Trust::Nowhere, &is_clear), lane::point(flight, &toi));
            path.backed_off(&backoff, point)
        };
        Some(SceneryHit { t: toi.t, owner: toi.owner, inside: toi.is_inside(), report })
    }

    /// What [`stop_of`](Self::stop_of) meets, without the rest.
    #[inline(never)]
    pub(super) fn collider_of(&self, flight: &Flight) -> Option<Collider> {
        Some(self.collider_part(self.toi_of(flight)?.0.owner))
    }

    /// For a shot that starts inside.
    pub(super) fn way_out_for(&self, flight: &Flight) -> WayOut {
        let is_inside = |flight: &Flight| self.cast_flight(flight, Units::ZERO).is_some();
        way_out(flight, is_inside, |flight| Some(self.stop_of(flight)?.report))
    }

    /// The first impact on its way, or else where the game's own sum will put it, and the motion
    /// that leads to that impact.
    fn toi_of(&self, flight: &Flight) -> Option<(TimeOfImpact<Owner>, Units)> {
        let on_the_way = self.cast_flight(flight, flight.by).map(|toi| (toi, flight.by));
        on_the_way.or_else(|| {
            let ends = flight.doubtful_ends()?;
            if flight.has_lane {
                return lane::toi_at_end(self, flight, &ends);
            }
            let (shape, around) = (flight.shape(), self.surroundings(flight.filter()));
            let cast = |by| self.cast_flight(flight, by);
            flight.path(&shape, flight.by).toi_at_end(&ends, &around, cast)
        })
    }

    fn cast_flight(&self, flight: &Flight, by: Units) -> Option<TimeOfImpact<Owner>> {
        if flight.has_lane {
            lane::cast(self, &Flight { by, ..*flight })
        } else {
            self.cast_shape(&flight.shape(), by, flight.filter())
        }
    }
}
