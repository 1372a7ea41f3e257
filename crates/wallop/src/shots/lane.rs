//! A shot against the street of a belt-scroller, where the world is a floor plan with heights.

use super::flight::Flight;
use crate::convex::{Convex, Difference, Hull, Room, Sides};
use crate::grid::Probe;
use crate::math::{Fraction, Offset};
use crate::query::{Meeting, Strike};
use crate::shape::{GO_ON, Hulls};
use crate::world::{Owner, Scene};
use crate::{Bounds, Filter, Posed, Units, Vec2};

/// The first thing that a shot is over in the plan while it is at its height. The normal is as
/// seen from the side.
pub(super) fn cast(scene: &Scene, flight: &Flight) -> Option<Strike<Owner>> {
    let (Bounds { min, max }, [near, far]) = (flight.bounds, flight.depth.units());
    // With no reach it is on the lane's own row, as a point would be, and not in a seam.
    let far = far.max(near + 1);
    let footprint = Bounds { min: Units::new(min.x, near), max: Units::new(max.x, far) };
    let probe = Probe { start: footprint, by: Units::new(flight.by.x, 0) };
    let (mover, mut first) = (Hull::upright(footprint, 0), None::<Strike<Owner>>);
    scene.search_along(&probe, Filter::new(flight.stopped_by), |found| {
        let [low, high] = scene.height_of(found.source).units();
        let heights =
            Bounds { min: Units::new(-1, -high - max.y), max: Units::new(1, -low - min.y) };
        let level = Convex::of_box(heights).pierced(Units::ZERO, Units::new(0, flight.by.y));
        let Some(level) = level else { return GO_ON };
        Posed::from(found.shape).hulls(&probe, &mut |part, hull| {
            let over = Difference::new(&mover, hull, &mut Room::default()).passage(probe.by);
            if let Some((over, Sides::BOTH)) = over
                && over.enter < level.exit
                && level.enter < over.exit
            {
                let (t, normal) = match level.enter > over.enter {
                    true => (level.enter, level.faces[0]),
                    false => (over.enter, Units::new(-probe.by.x.signum(), 0)),
                };
                let meeting = if t < Fraction::ZERO { Meeting::Inside } else { Meeting::Face };
                let (t, owner) = (t.max(Fraction::ZERO), (found.source, part));
                let order =
                    |it: &Strike<Owner>| (it.t, it.meeting, scene.rank(it.owner.0), it.owner.1);
                first = first
                    .into_iter()
                    .chain([Strike { t, meeting, owner, normal }])
                    .min_by_key(order);
            }
            GO_ON
        });
        GO_ON
    });
    first
}

/// The middle of the side of the shot's bounds that was struck.
pub(super) fn point(flight: &Flight, strike: &Strike<Owner>) -> Vec2 {
    let side = if strike.is_inside() { Units::ZERO } else { -strike.normal };
    let size = flight.bounds.size_units();
    let twice = Units::new(size.x * (1 + side.x.signum()), size.y * (1 + side.y.signum()));
    (Offset::from(twice) * 0.5 + Offset::from(flight.by) * strike.t.to_f64())
        .beyond(flight.bounds.min)
}
