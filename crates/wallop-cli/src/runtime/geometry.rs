//! Small sums on the library's plain `Rect` and `Vec2`.

use wallop::{MAX_COORDINATE, Rect, Vec2};

pub(crate) fn lerp(from: Vec2, to: Vec2, blend: f32) -> Vec2 {
    from + (to - from) * blend
}

/// `vector` after a quarter turn.
pub(crate) fn across(vector: Vec2) -> Vec2 {
    Vec2::new(-vector.y, vector.x)
}

/// `vector`, shortened if it is longer than `length`.
pub(crate) fn at_most(vector: Vec2, length: f32) -> Vec2 {
    if vector.length() > length { vector.normalized() * length } else { vector }
}

/// The part of `rect` that lies within the coordinates. Beyond them a query is refused.
pub(crate) fn within_space(rect: Rect) -> Rect {
    rect.clipped(Rect::centered(Vec2::ZERO, Vec2::ZERO).padded(MAX_COORDINATE))
}

pub(crate) trait RectExt {
    /// Clockwise from the top left.
    fn corners(self) -> [Vec2; 4];
    fn padded(self, margin: f32) -> Rect;
    fn union(self, other: Rect) -> Rect;
    /// The part that is within `limits`, which has no area if there is none.
    fn clipped(self, limits: Rect) -> Rect;
    /// The point of the box that is closest to `point`.
    fn nearest(self, point: Vec2) -> Vec2;
    fn holds(self, point: Vec2) -> bool;
}

impl RectExt for Rect {
    fn corners(self) -> [Vec2; 4] {
        let (right, bottom) = (self.x + self.w, self.y + self.h);
        [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)].map(Vec2::from)
    }

    fn padded(self, margin: f32) -> Rect {
        Rect::new(self.x - margin, self.y - margin, self.w + 2.0 * margin, self.h + 2.0 * margin)
    }

    fn union(self, other: Rect) -> Rect {
        let (x, y) = (libm::fminf(self.x, other.x), libm::fminf(self.y, other.y));
        let right = libm::fmaxf(self.x + self.w, other.x + other.w);
        let bottom = libm::fmaxf(self.y + self.h, other.y + other.h);
        Rect::new(x, y, right - x, bottom - y)
    }

    fn clipped(self, limits: Rect) -> Rect {
        let [from, _, to, _] = self.corners().map(|corner| limits.nearest(corner));
        Rect::new(from.x, from.y, to.x - from.x, to.y - from.y)
    }

    fn nearest(self, point: Vec2) -> Vec2 {
        let within = |at, from, length: f32| libm::fminf(libm::fmaxf(at, from), from + length);
        Vec2::new(within(point.x, self.x, self.w), within(point.y, self.y, self.h))
    }

    fn holds(self, point: Vec2) -> bool {
        self.nearest(point) == point
    }
}
