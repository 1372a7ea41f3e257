//! An actor's outline, a box or a circle, and how it meets other things.
//!
//! An actor meets a piece exactly where its corner meets the piece grown by its outline. For a box that is
//! one convex piece again. For a circle it is a union, in which level and upright faces stay flat boxes:
//!
//! ```text
//!        ╭─┬─────┬─╮
//!        ├─┼─────┼─┤     a flat box on each level or upright face,
//!        │ │     ╱ ╱     a capsule round each slanted one,
//!        ├─┼────╱ ╱      and a disc round each corner that is on neither.
//!        ╰─┴─────╯
//! ```

use super::convex::{Convex, SlantedEdge};
use super::shape::ShapeView;
use crate::math::{Bounds, Direction, Frame, Units};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Silhouette {
    pub(crate) bounds: Bounds,
    /// Whether it is the circle that fills its bounds, which are then a square of an even side.
    pub(crate) is_round: bool,
}

impl Silhouette {
    /// 0 for a box.
    #[inline]
    pub(crate) fn radius(&self) -> i64 {
        if self.is_round { self.bounds.size_units().x / 2 } else { 0 }
    }

    #[inline]
    pub(crate) fn view(self) -> ShapeView<'static> {
        ShapeView { bounds: self.bounds, geometry: None, is_round: self.is_round }
    }

    /// Visits pieces that between them hold every place of its corner at which it overlaps `piece`.
    #[inline]
    pub(crate) fn grow(&self, piece: Convex, mut visit: impl FnMut(Convex)) {
        match self.radius() {
            0 => visit(piece.grown(self.bounds.size_units())),
            radius => piece.padded_pieces(radius, &mut |it| visit(it.moved(Units::splat(-radius)))),
        }
    }

    #[inline]
    pub(crate) fn overlaps_piece(&self, piece: Convex) -> bool {
        let mut any = false;
        self.grow(piece, |grown| any = any || grown.contains(self.bounds.min));
        any
    }

    #[inline]
    pub(crate) fn overlaps(&self, shape: &ShapeView) -> bool {
        shape.any(&self.bounds, |piece| self.overlaps_piece(piece))
    }

    /// The places of its corner at which it overlaps another actor.
    #[inline]
    pub(crate) fn grown(&self, other: &Self) -> Convex<'static> {
        let radius = self.radius() + other.radius();
        Convex { radius, ..Convex::of_box(other.bounds).grown(self.bounds.size_units()) }
    }

    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.grown(other).contains(self.bounds.min)
    }

    /// How far it can go `way` before it overlaps `other`: less than 0 if it does, or is past it. `None` if
    /// it goes by.
    #[inline]
    pub(crate) fn gap_to(&self, other: &Self, way: Direction) -> Option<i64> {
        let (frame, grown) = (Frame::upright(way), self.grown(other));
        let (at, bounds) = (frame.enter(self.bounds.min), frame.enter_box(&grown.bounds));
        (bounds.min.x < at.x && at.x < bounds.max.x).then(|| grown.height(frame, at.x) - at.y)
    }

    /// How far it must go `way` to be out of `other`, which it overlaps.
    pub(crate) fn way_out(&self, other: &Self, way: Direction) -> i64 {
        self.gap_to(other, way.opposite()).map_or(0, |gap| -gap)
    }
}

impl<'a> Convex<'a> {
    #[inline]
    pub(crate) fn moved(self, by: Units) -> Self {
        Self { bounds: self.bounds.moved(by), origin: self.origin + by, ..self }
    }

    /// All within `radius` of a box, a link or a capsule that has not been grown.
    #[inline]
    pub(crate) fn padded(self, radius: i64) -> Self {
        Self { bounds: self.bounds.padded(radius), radius: self.radius + radius, ..self }
    }

    /// Visits pieces whose union is all within `radius` of any piece that has not been grown.
    pub(crate) fn padded_pieces(&self, radius: i64, visit: &mut dyn FnMut(Convex)) {
        if self.radius > 0 {
            return visit(self.padded(radius));
        }
        let corners = self.bounds.corners();
        let uncut = || corners.into_iter().filter(|&corner| self.touches(corner));
        let mut flat = |face: Bounds, across: Units| {
            let bounds =
                Bounds { min: face.min - across * radius, max: face.max + across * radius };
            if bounds.with_area("").is_ok() {
                visit(Convex::of_box(bounds));
            }
        };
        if self.is_box() {
            [Units::new(1, 0), Units::new(0, 1)]
                .into_iter()
                .for_each(|across| flat(self.bounds, across));
        } else {
            for side in Direction::ALL {
                let ends = uncut().chain(self.slants().flat_map(|slant| slant.ends));
                let on_it = ends.filter(|&end| side.unit().dot(end) == self.bounds.front(side));
                Bounds::round(on_it)
                    .into_iter()
                    .for_each(|face| flat(face, side.unit().max(-side.unit())));
            }
            let has_inside = self.has_inside();
            if has_inside {
                visit(*self);
            }
            for &slant in self.local_slants.iter().take(if has_inside { usize::MAX } else { 1 }) {
                let [from, to] = slant.ends;
                let local_slants =
                    &[slant, SlantedEdge { normal: -slant.normal, ends: [to, from] }];
                visit(
                    Convex {
                        bounds: Bounds::spanning(from, to).moved(self.origin),
                        local_slants,
                        ..*self
                    }
                    .padded(radius),
                );
            }
        }
        let is_bare = |&corner: &Units| self.slants().all(|slant| !slant.ends.contains(&corner));
        uncut()
            .filter(is_bare)
            .for_each(|corner| visit(Convex::of_box(Bounds::point(corner)).padded(radius)));
    }
}
