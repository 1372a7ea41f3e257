use crate::error::Error;
use crate::math::{Offset, Transform, Units, Vec2, lattice};
use crate::settings::finite;

/// A transform. A shape is scaled and then rotated about its `pivot`, and the pivot is placed `at`
/// a position.
///
/// Corners are rounded to the lattice once, about the pivot. Mirrors and quarter turns are exact.
///
/// ```
/// use wallop::{Pose, Rect, Shape};
///
/// let sword = Shape::rect([0.0, -2.0, 32.0, 4.0])?;
/// let pointing_down = sword.posed(Pose::new().turn(90.0).at([100.0, 100.0]))?;
/// assert_eq!(pointing_down.bounds().rect(), Rect::new(98.0, 100.0, 4.0, 32.0));
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "transform", alias = "isometry")]
pub struct Pose {
    /// The point of the shape that it is scaled and turned about.
    pub pivot: Vec2,
    /// The factor along each of the shape's own axes. A negative one mirrors, and 0 is refused.
    pub scale: Vec2,
    /// The rotation, in degrees clockwise.
    pub turn: f32,
    /// Where the pivot ends up.
    pub at: Vec2,
}

impl Pose {
    /// The pose that changes nothing.
    pub const fn new() -> Self {
        Self { pivot: Vec2::ZERO, scale: Vec2::new(1.0, 1.0), turn: 0.0, at: Vec2::ZERO }
    }

    /// Sets [`pivot`](field@Self::pivot).
    pub fn pivot(self, pivot: impl Into<Vec2>) -> Self {
        Self { pivot: pivot.into(), ..self }
    }

    /// Sets [`scale`](field@Self::scale).
    pub fn scale(self, scale: impl Into<Vec2>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Sets [`turn`](field@Self::turn).
    pub fn turn(self, turn: f32) -> Self {
        Self { turn, ..self }
    }

    /// Sets [`at`](field@Self::at).
    pub fn at(self, at: impl Into<Vec2>) -> Self {
        Self { at: at.into(), ..self }
    }

    /// How far it moves a shape, if that is all that it does.
    #[inline(always)]
    pub(super) fn checked_shift(&self) -> Option<Result<Units, Error>> {
        let shift = || Ok(-lattice(self.pivot, "pivot")? + lattice(self.at, "at")?);
        (self.turn == 0.0 && self.scale == Self::new().scale).then(shift)
    }

    #[inline(always)]
    pub(crate) fn checked(&self) -> Result<Transform, Error> {
        let (pivot, at) = (lattice(self.pivot, "pivot")?, lattice(self.at, "at")?);
        let Vec2 { x, y } = self.scale;
        finite([("scale", x), ("scale", y), ("turn", self.turn)])?;
        if x == 0.0 || y == 0.0 {
            return Err(Error::Invalid {
                argument: "scale",
                expected: "other than 0 on both axes",
            });
        }
        let across = Offset::heading(self.turn.into());
        let axes = [across * x.into(), across.turned() * y.into()];
        Ok(Transform::new(axes, at).relative_to(-pivot))
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::new()
    }
}
