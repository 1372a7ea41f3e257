use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// A point or a vector in pixels. `y` points down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// Pixels to the right.
    pub x: f32,
    /// Pixels down.
    pub y: f32,
}

impl Vec2 {
    /// The origin, or no motion.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The vector `(x, y)`.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The vector of length 1 that lies `radians` clockwise of right, with the same bits on every
    /// platform. The standard library's `sin` and `cos` do not promise that.
    pub fn from_angle(radians: f32) -> Self {
        let (sin, cos) = libm::sincosf(radians);
        Self::new(cos, sin)
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The length, with the same bits on every platform.
    #[inline]
    pub fn length(self) -> f32 {
        libm::hypotf(self.x, self.y)
    }

    /// How far it is to `other`, with the same bits on every platform.
    pub fn distance(self, other: impl Into<Self>) -> f32 {
        (other.into() - self).length()
    }

    /// This vector rotated by 90° clockwise on the screen, so that right becomes down.
    #[must_use]
    #[doc(alias = "perpendicular", alias = "orthogonal")]
    #[inline]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// This vector reflected off a surface with the given unit `normal`.
    #[must_use]
    #[doc(alias = "bounce")]
    #[inline]
    pub fn reflect(self, normal: impl Into<Self>) -> Self {
        let normal = normal.into();
        self - normal * (2.0 * self.dot(normal))
    }

    /// The same direction at length 1. Zero stays zero.
    #[must_use]
    pub fn normalized(self) -> Self {
        if self == Self::ZERO { self } else { self / self.length() }
    }
}

impl From<[f32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<(f32, f32)> for Vec2 {
    #[inline]
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for [f32; 2] {
    #[inline]
    fn from(v: Vec2) -> Self {
        [v.x, v.y]
    }
}

impl From<Vec2> for (f32, f32) {
    #[inline]
    fn from(v: Vec2) -> Self {
        (v.x, v.y)
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Mul<Vec2> for f32 {
    type Output = Vec2;
    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl MulAssign<f32> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, factor: f32) {
        *self = *self * factor;
    }
}

impl DivAssign<f32> for Vec2 {
    #[inline]
    fn div_assign(&mut self, divisor: f32) {
        *self = *self / divisor;
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// An axis-aligned box in pixels, by its top-left corner and its size.
///
/// To give a box by its centre or its feet, or exactly, use [`Bounds`](crate::Bounds).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias = "AABB")]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub w: f32,
    /// The height.
    pub h: f32,
}

impl Rect {
    /// The box with its top-left corner at `(x, y)`.
    #[inline]
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    /// The box of `size` round `center`.
    #[inline]
    pub fn centered(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let (center, size) = (center.into(), size.into());
        Self::new(center.x - size.x / 2.0, center.y - size.y / 2.0, size.x, size.y)
    }

    /// The x of the left side.
    #[inline]
    pub fn left(self) -> f32 {
        self.x
    }

    /// The x of the right side.
    #[inline]
    pub fn right(self) -> f32 {
        self.x + self.w
    }

    /// The y of the top.
    #[inline]
    pub fn top(self) -> f32 {
        self.y
    }

    /// The y of the bottom.
    #[inline]
    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        Vec2::new(self.x + self.w / 2.0, self.y + self.h / 2.0)
    }
}

impl From<Rect> for [f32; 4] {
    #[inline]
    fn from(Rect { x, y, w, h }: Rect) -> Self {
        [x, y, w, h]
    }
}

impl From<[f32; 4]> for Rect {
    #[inline]
    fn from([x, y, w, h]: [f32; 4]) -> Self {
        Self { x, y, w, h }
    }
}
