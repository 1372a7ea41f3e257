//! Following a target, and mapping the world to a canvas.

use wallop::{Figure, Rect, Vec2};

use super::geometry::{RectExt, lerp};

/// A point that eases after a target, one tick at a time, so it moves alike at any frame rate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    before: Vec2,
    now: Vec2,
}

impl Camera {
    /// The share of the way to the target that is covered in a tick.
    const EASE: f32 = 0.12;

    pub(crate) fn at(target: Vec2) -> Self {
        Self { before: target, now: target }
    }

    /// Holds still while `target` is within the box of size `slack` round the centre.
    pub(crate) fn follow(&mut self, target: Vec2, slack: Vec2) {
        let target = Rect::centered(target, slack).nearest(self.now);
        *self = Self { before: self.now, now: lerp(self.now, target, Self::EASE) };
    }

    pub(crate) fn center(&self, blend: f32) -> Vec2 {
        lerp(self.before, self.now, blend)
    }
}

/// The part of the world that one frame shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens {
    pub(crate) visible: Rect,
    /// Canvas pixels to a world pixel.
    pub(crate) zoom: f32,
}

impl Lens {
    /// Looks at `center`, or as near to it as shows the least beyond `limits`.
    pub(crate) fn new(canvas: Vec2, zoom: f32, center: Vec2, limits: Rect) -> Self {
        let size = canvas / zoom;
        let slack = Vec2::new(libm::fdimf(limits.w, size.x), libm::fdimf(limits.h, size.y));
        let center = Rect::centered(limits.center(), slack).nearest(center);
        // Scrolling by whole canvas pixels keeps thin lines from shimmering.
        let snap = |at: f32| (at * zoom).round() / zoom;
        let Rect { x, y, w, h } = Rect::centered(center, size);
        Self { visible: Rect::new(snap(x), snap(y), w, h), zoom }
    }

    pub(crate) fn point(&self, point: Vec2) -> Vec2 {
        (point - Vec2::new(self.visible.x, self.visible.y)) * self.zoom
    }

    pub(crate) fn figure(&self, figure: Figure) -> Figure {
        let point = |point| self.point(point);
        match figure {
            Figure::Rect(rect) => Figure::Rect(self.rect(rect)),
            Figure::Triangle(corners) => Figure::Triangle(corners.map(point)),
            Figure::Line(ends) => Figure::Line(ends.map(point)),
            Figure::Capsule { ends, radius } => {
                Figure::Capsule { ends: ends.map(point), radius: radius * self.zoom }
            }
            other => other,
        }
    }

    pub(crate) fn rect(&self, rect: Rect) -> Rect {
        let corner = self.point(Vec2::new(rect.x, rect.y));
        Rect::new(corner.x, corner.y, rect.w * self.zoom, rect.h * self.zoom)
    }
}
