//! All that a point can see.
//!
//! The nearest point of a thing is tried first. If that is hidden, what can be seen of the thing
//! begins at the direction of some corner, its own or a wall's, or at an edge of the cone. So a ray
//! is cast just to each side of each of those.

use alloc::vec::Vec;

use super::corners::{Fit, corners, pieces};
use super::nearest::Proximity;
use crate::error::Error;
use crate::geometry::Posed;
use crate::groups::Groups;
use crate::math::{
    Bounds, Given, Offset, ToUnits, UNITS_PER_PIXEL, Units, Vec2, distance_to_units, lesser,
    to_pixels,
};
use crate::query::ray;
use crate::settings::{finite, not_negative};
use crate::store::{Candidate, Filter, Store};

/// How many units to the side of a corner a ray passes.
const ASIDE: f64 = 2.0;

/// A field of view or a blast radius, for [`World::visible`](crate::World::visible), which reports
/// any bad input.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sight {
    eye: Given,
    radius: f32,
    cone: Option<(Vec2, f32)>,
    blocked_by: Groups,
}

impl Sight {
    /// Sees from `eye` in every direction, as far as `radius`, but not through solids.
    pub fn new(eye: impl ToUnits, radius: f32) -> Self {
        Self { eye: eye.given(), radius, cone: None, blocked_by: Groups::SOLID }
    }

    /// Limits it to a vision cone of `half_angle` degrees to each side of `facing`, which may have
    /// any length but zero.
    pub fn cone(self, facing: impl Into<Vec2>, half_angle: f32) -> Self {
        Self { cone: Some((facing.into(), half_angle)), ..self }
    }

    /// Sets the groups that it cannot see through. Default: [`Groups::SOLID`].
    pub fn blocked_by(self, blocked_by: Groups) -> Self {
        Self { blocked_by, ..self }
    }
}

/// A [`Sight`], checked and on the lattice.
struct Eye<'a> {
    store: &'a Store,
    at: Units,
    radius: i64,
    /// The facing, and the half angle as a direction. Both have a length of 1.
    cone: Option<[Offset; 2]>,
    walls: Filter,
}

pub(crate) fn list_visible(
    store: &Store,
    sight: Sight,
    filter: Filter,
    found: &mut Vec<Proximity>,
) -> Result<(), Error> {
    let (at, radius) = (sight.eye.checked("eye")?, distance_to_units(sight.radius, "radius")?);
    let cone = sight.cone.map(checked_cone).transpose()?.flatten();
    let walls = Filter { groups: sight.blocked_by, planks_from_above: false, ..filter };
    let eye = Eye { store, at, radius, cone, walls };
    found.clear();
    store
        .search(&Bounds::point(at).padded(radius + 1), filter, |it| found.extend(eye.look_at(&it)));
    found.sort_unstable_by_key(|it| it.order(store));
    Ok(())
}

/// `None` if it goes all round.
fn checked_cone((facing, half_angle): (Vec2, f32)) -> Result<Option<[Offset; 2]>, Error> {
    finite([("facing", facing.x), ("facing", facing.y)])?;
    not_negative([("half_angle", half_angle)])?;
    if facing == Vec2::ZERO {
        return Err(Error::Invalid { argument: "facing", expected: "other than zero" });
    }
    let (y, x) = libm::sincos(half_angle.to_radians().into());
    let facing = Offset { x: facing.x.into(), y: facing.y.into() };
    Ok((half_angle < 180.0).then(|| [unit(facing), Offset { x, y }]))
}

fn unit(way: Offset) -> Offset {
    way * (1.0 / libm::sqrt(way.dot(way)))
}

impl Eye<'_> {
    fn look_at(&self, target: &Candidate) -> Option<Proximity> {
        let (offset, distance, part) = Proximity::offset_to(target, self.at)?;
        if distance > to_pixels(self.radius) {
            return None;
        } else if distance == 0.0 {
            let collider = self.store.collider_part((target.key, part));
            return Some(Proximity { collider, point: self.at.to_pixels(), distance });
        }
        let nearest = Offset { x: offset.x.into(), y: offset.y.into() } * UNITS_PER_PIXEL as f64;
        if let Some(seen) = self.look_along(nearest, target) {
            return Some(seen);
        }
        let mut best = None::<Proximity>;
        let mut look_beside = |way: Offset| {
            for aside in [-ASIDE, ASIDE].into_iter().filter(|_| way != Offset::default()) {
                let seen = self.look_along(way + unit(way).turned() * aside, target);
                best = best.into_iter().chain(seen).min_by_key(|it| it.ties());
            }
        };
        look_beside(nearest);
        if let Some([facing, half]) = self.cone {
            for side in [-half.y, half.y] {
                look_beside((facing * half.x + facing.turned() * side) * self.reach_of(target));
            }
        }
        let whole = Bounds::point(self.at).padded(self.radius);
        let area = target.shape.bounds.union(Bounds::point(self.at)).intersection(whole)?;
        let mut look_round = |found: &Candidate, fit| {
            pieces(found, &area, |_, hull| {
                corners(hull, fit, |it| look_beside((it - self.at).into()))
            });
        };
        look_round(target, Fit::Inside);
        self.store.search(&area.padded(1), self.walls, |wall| look_round(&wall, Fit::Outside));
        best
    }

    /// How long a ray has to be to cross all of `target` that is within the radius.
    fn reach_of(&self, target: &Candidate) -> f64 {
        let Bounds { min, max } = target.shape.bounds.moved(-self.at);
        lesser(max.max(-min).length() + UNITS_PER_PIXEL as f64, self.radius as f64)
    }

    /// Where a ray that way meets `target`, unless it leaves the cone or meets a wall first.
    fn look_along(&self, way: Offset, target: &Candidate) -> Option<Proximity> {
        let way = unit(way);
        if self.cone.is_some_and(|[facing, half]| way.dot(facing) < half.x) {
            return None;
        }
        let end = (self.at + (way * self.reach_of(target)).rounded()).clamped_to_range();
        let shape = Posed::from(target.shape).moved(-self.at);
        let impact = ray(Units::ZERO, end - self.at, shape).ok()??;
        let collider = self.store.collider_part((target.key, impact.parts[1]));
        let distance = impact.point.length();
        let wall = self.store.ray([self.at, end], [self.at, end].map(Given::exactly), self.walls);
        let is_hidden = wall.is_some_and(|wall| {
            wall.collider.thing != collider.thing
                && (wall.free - self.at).length() <= impact.free.length()
        });
        (!is_hidden).then(|| Proximity {
            collider,
            point: self.at.to_pixels() + impact.point,
            distance,
        })
    }
}

impl Proximity {
    /// Orders the points of one thing, whatever the order in which they were seen.
    fn ties(&self) -> [u32; 3] {
        [self.distance, self.point.x, self.point.y].map(f32::to_bits)
    }
}
