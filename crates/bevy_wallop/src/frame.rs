//! A `Transform` as it acts on the plane, and as Wallop poses a shape.

use std::borrow::Cow;

use bevy_math::{Affine2, Mat2, Quat, Vec2};
use bevy_transform::components::Transform;
use wallop::{Error, Pose, Shape};

/// What a camera that looks along z sees of a transform. So half a turn about y is a mirror.
#[inline(always)]
pub(crate) fn flatten(transform: &Transform) -> Affine2 {
    let Transform { translation, rotation, scale } = *transform;
    let matrix2 = if rotation == Quat::IDENTITY {
        Mat2::from_diagonal(scale.truncate())
    } else {
        let [x, y, z, w] = rotation.to_array();
        let across = Vec2::new(1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w));
        let up = Vec2::new(2.0 * (x * y - z * w), 1.0 - 2.0 * (x * x + z * z));
        Mat2::from_cols(cleaned(across) * scale.x, cleaned(up) * scale.y)
    };
    Affine2 { matrix2, translation: translation.truncate() }
}

/// A quarter turn must come out of a quaternion exact.
fn cleaned(axis: Vec2) -> Vec2 {
    let whole = axis.round();
    if axis.abs_diff_eq(whole, 1e-6) { whole } else { axis }
}

/// The scale and turn of an entity in the world, with Wallop's clockwise degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Attitude {
    /// A turn before the scale. It is 0 unless an ancestor's unequal scale shears the entity.
    lean: f32,
    scale: Vec2,
    pub(crate) turn: f32,
}

impl Attitude {
    pub(crate) const UPRIGHT: Self = Self { lean: 0.0, scale: Vec2::ONE, turn: 0.0 };

    pub(crate) fn of(axes: Mat2) -> Self {
        let [a, b, c, d] = axes.to_cols_array();
        if b == 0.0 && c == 0.0 && (a >= 0.0 || d >= 0.0) {
            return Self { scale: Vec2::new(a, d), ..Self::UPRIGHT };
        }
        let (across, up) = (axes.x_axis.length(), axes.y_axis.length());
        if axes.x_axis.dot(axes.y_axis).abs() <= 1e-4 * across * up {
            // A mirror is always of x, as it is above, so that turning never changes the scale.
            let across = across.copysign(a * d - b * c);
            return Self::rounded(0.0, Vec2::new(across, up), libm::atan2f(-c, d));
        }
        // The singular value decomposition of a 2 × 2 matrix, as a rotation plus a reflection.
        let (rotation, reflection) = (Vec2::new(a + d, b - c) / 2.0, Vec2::new(a - d, b + c) / 2.0);
        let [sum, difference] = [rotation, reflection].map(|it| libm::atan2f(it.y, it.x));
        let scale = rotation.length() + Vec2::new(1.0, -1.0) * reflection.length();
        Self::rounded((sum - difference) / 2.0, scale, (sum + difference) / 2.0)
    }

    /// Takes out the noise of the arithmetic, which would make a polygon of a circle.
    fn rounded(lean: f32, scale: Vec2, turn: f32) -> Self {
        let degrees = |radians: f32| (-radians.to_degrees() * 1024.0).round() / 1024.0;
        let sizes = scale.abs();
        let is_even = (sizes.x - sizes.y).abs() <= 1e-5 * sizes.x;
        let scale = if is_even { Vec2::splat(sizes.x).copysign(scale) } else { scale };
        let scale = (scale * 16_384.0).round() / 16_384.0;
        Self { lean: degrees(lean), scale, turn: degrees(turn) }
    }

    /// Whether they differ by no more than a turn.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.lean == other.lean && self.scale.abs_diff_eq(other.scale, 1.0 / 16_384.0)
    }

    /// Whether it leaves nothing of a shape, as when that grows from scale 0.
    pub(crate) fn is_flat(&self) -> bool {
        self.scale.x == 0.0 || self.scale.y == 0.0
    }

    pub(crate) fn apply<'a>(&self, shape: &'a Shape) -> Result<Cow<'a, Shape>, Error> {
        let poses = [Pose::new().turn(self.lean), Pose::new().scale(self.scale).turn(self.turn)];
        let mut poses = poses.into_iter().filter(|&pose| pose != Pose::new());
        poses
            .try_fold(Cow::Borrowed(shape), |shape, pose| Ok(Cow::Owned(shape.posed(pose)?.into())))
    }
}
