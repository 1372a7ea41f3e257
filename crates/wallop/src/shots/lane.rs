//! A shot against the street of a belt-scroller, where the world is a floor plan with heights.

use super::flight::Flight;
use super::scenery::Still;
use crate::geometry::{
    Convex, CornerBuffer, GO_ON, Hull, Hulls, MinkowskiDifference, Posed, Sides,
};
use crate::height::footprint;
use crate::math::{Bounds, Fraction, Offset, SweptAabb, Units, Vec2};
use crate::query::{Feature, TimeOfImpact};
use crate::store::{Filter, Owner};

/// The first thing that a shot is over in the plan while it is at its height. The normal is as
/// seen from the side.
pub(super) fn cast(
    &Still { store, admits }: &Still,
    flight: &Flight,
) -> Option<TimeOfImpact<Owner>> {
    let (Bounds { min, max }, [near, far]) = (flight.bounds, flight.depth.units());
    // With no reach it is on the lane's own row, as a point would be, and not in a seam.
    let far = far.max(near + 1);
    let footprint = footprint(flight.bounds, [near, far]);
    let swept = SweptAabb { start: footprint, by: Units::new(flight.by.x, 0) };
    let (mover, mut first) = (Hull::upright(footprint, 0), None::<TimeOfImpact<Owner>>);
    store.search_along(&swept, Filter::new(flight.stopped_by), |found| {
        let [top, bottom] = store.height_of(found.key).drawn_rows();
        let heights =
            Bounds { min: Units::new(-1, top - max.y), max: Units::new(1, bottom - min.y) };
        let level = Convex::of_box(heights).pierced(Units::ZERO, Units::new(0, flight.by.y));
        let is_admitted = |_: &_| admits.is_none_or(|admits| admits(found.key.movable()));
        let Some(level) = level.filter(is_admitted) else { return GO_ON };
        Posed::from(found.shape).hulls(&swept, &mut |part, hull| {
            let over = MinkowskiDifference::new(&mover, hull, &mut CornerBuffer::default())
                .passage(swept.by);
            if let Some((over, Sides::BOTH)) = over
                && over.enter < level.exit
                && level.enter < over.exit
            {
                let (t, normal) = match level.enter > over.enter {
                    true => (level.enter, level.faces[0]),
                    false => (over.enter, Units::new(-swept.by.x.signum(), 0)),
                };
                let feature = if t < Fraction::ZERO { Feature::Inside } else { Feature::Face };
                let (t, owner) = (t.max(Fraction::ZERO), (found.key, part));
                let order = |it: &TimeOfImpact<Owner>| {
                    (it.t, it.feature, store.rank(it.owner.0), it.owner.1)
                };
                first = first
                    .into_iter()
                    .chain([TimeOfImpact { t, feature, owner, normal }])
                    .min_by_key(order);
            }
            GO_ON
        });
        GO_ON
    });
    first
}

/// What a shot runs into, or ends on a chain of, by going to one of the corners of `shifts`.
pub(super) fn toi_at_end(
    scenery: &Still,
    flight: &Flight,
    shifts: &Bounds,
) -> Option<(TimeOfImpact<Owner>, Units)> {
    let cast_from = |shift: Units, by: Units| cast(scenery, &flight.restarted(shift, by));
    shifts.corners().into_iter().find_map(|shift| {
        // A chain is met by a step across it, and yet not by a step that starts on it.
        let step = Units::new(shift.x.signum(), 0);
        let on_chain = || {
            let across = cast_from(shift - step, step * 2).filter(|_| step != Units::ZERO)?;
            cast_from(shift, step).is_none().then_some(TimeOfImpact { t: Fraction::ONE, ..across })
        };
        Some((cast_from(Units::ZERO, shift).or_else(on_chain)?, shift))
    })
}

/// The middle of the side of the shot's bounds that was hit.
pub(super) fn point(flight: &Flight, toi: &TimeOfImpact<Owner>) -> Vec2 {
    let side = if toi.is_inside() { Units::ZERO } else { -toi.normal };
    let size = flight.bounds.size_units();
    let twice = Units::new(size.x * (1 + side.x.signum()), size.y * (1 + side.y.signum()));
    (Offset::from(twice) * 0.5 + Offset::from(flight.by) * toi.t.to_f64()).beyond(flight.bounds.min)
}
