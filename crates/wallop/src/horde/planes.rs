//! The step nearest to a wanted one that crosses none of some planes.
//!
//! A convex piece lies wholly behind its plane. So a step that ends in front of every plane passes
//! through nothing on its way, however long it is, and no sweep is needed. Floats propose a step,
//! and integers decide whether it is allowed.

use crate::math::{Offset, Units, greater, lesser};

/// Allows the steps for which `normal · step + room` is not negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Plane {
    /// It points out of the piece, and has any length.
    pub(super) normal: Units,
    /// Below zero just if the circle is across the plane.
    pub(super) room: i64,
}

impl Plane {
    /// For a circle whose centre is `out` from a point of the surface.
    #[inline]
    pub(super) fn new(normal: Units, out: Units, radius: i64) -> Self {
        if normal.x == 0 || normal.y == 0 {
            let normal = Units::new(normal.x.signum(), normal.y.signum());
            return Self { normal, room: normal.dot(out) - radius };
        }
        let clearance = normal.dot(out);
        let at_most = (radius as f64 * normal.length() * (1.0 + 4.0 * f64::EPSILON)) as i64 + 1;
        let is_clear = || {
            let needed = i128::from(radius * radius) * normal.wide_dot(normal);
            clearance > 0 && i128::from(clearance).pow(2) >= needed
        };
        let room = clearance - at_most;
        Self { normal, room: if room < 0 && is_clear() { 0 } else { room } }
    }

    #[inline]
    pub(super) fn allows(&self, step: Units) -> bool {
        self.normal.dot(step) + self.room >= 0
    }

    fn slack(&self, step: Offset) -> f64 {
        Offset::from(self.normal).dot(step) + self.room as f64
    }
}

/// The allowed step nearest to `wanted`, for planes that all allow standing still.
pub(super) fn slide(planes: &mut [Plane], wanted: Units) -> Units {
    let mut step = project(planes, wanted);
    // The tip of a sharp wedge may have no lattice point beside it.
    while step.dot(step) >= 0.25 {
        if let Some(step) = on_lattice(planes, step) {
            return step;
        }
        step = step * 0.5;
    }
    Units::ZERO
}

/// The point nearest to `wanted` that all the planes allow, if they allow any.
///
/// This is Seidel's incremental method. If the best point so far is behind the next plane, the new
/// best lies on that plane's line, within the stretch of it that the earlier planes allow.
pub(super) fn project(planes: &mut [Plane], wanted: Units) -> Offset {
    // Rounding must not depend on the order in which the pieces were found.
    planes.sort_unstable_by_key(|it| (it.normal.x, it.normal.y, it.room));
    let wanted = Offset::from(wanted);
    let mut best = wanted;
    for (index, plane) in planes.iter().enumerate() {
        if plane.slack(best) >= 0.0 {
            continue;
        }
        let normal = Offset::from(plane.normal);
        let foot = wanted - normal * (plane.slack(wanted) / normal.dot(normal));
        let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
        for earlier in &planes[..index] {
            let rate = plane.normal.cross(earlier.normal);
            let crossing = || -earlier.slack(foot) / rate as f64;
            if rate > 0 {
                least = greater(least, crossing());
            } else if rate < 0 {
                most = lesser(most, crossing());
            }
        }
        best = foot + normal.turned() * lesser(greater(0.0, least), most);
    }
    best
}

/// The nearest of the lattice points round `step` that all the planes allow.
pub(super) fn on_lattice(planes: &[Plane], step: Offset) -> Option<Units> {
    let nearest = step.rounded();
    let miss = step - nearest.into();
    let toward = |miss: f64| i64::from(miss > 0.0) - i64::from(miss < 0.0);
    let (x, y) = (Units::new(toward(miss.x), 0), Units::new(0, toward(miss.y)));
    let order = if miss.x.abs() >= miss.y.abs() { [x, y] } else { [y, x] };
    [nearest, nearest + order[0], nearest + order[1], nearest + x + y]
        .into_iter()
        .find(|&step| planes.iter().all(|plane| plane.allows(step)))
}
