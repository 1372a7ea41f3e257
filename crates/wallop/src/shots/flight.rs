//! A shot that has been checked and put on the lattice.

use crate::{Bounds, Groups, Kind, Posed, Span, Units};

#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    /// Including the radius.
    pub(super) bounds: Bounds,
    pub(super) radius: i64,
    /// 1 for a capsule that falls to the right, -1 for one that rises, and 0 for what is upright.
    pub(super) slant: i64,
    pub(super) by: Units,
    pub(super) depth: Span,
    pub(super) has_lane: bool,
    /// Only if what it meets has to be remembered.
    pub(super) id: Option<u64>,
    pub(super) hits: Groups,
    pub(super) stopped_by: Groups,
    pub(super) deals: u32,
    pub(super) pierce: u32,
    pub(super) kind: Kind,
    pub(super) grazes: bool,
}

impl Flight {
    #[inline(always)]
    pub(super) fn shape(&self) -> Posed<'static> {
        let core = self.bounds.padded(-self.radius);
        let [top_left, top_right, bottom_right, bottom_left] = core.corners();
        match self.slant {
            0 => Posed::rounded_box(core, self.radius),
            1 => Posed::round([top_left, bottom_right], self.radius),
            _ => Posed::round([bottom_left, top_right], self.radius),
        }
    }

    /// The same for everything within `margin` of it.
    pub(super) fn halo(&self, margin: i64) -> Self {
        Self { bounds: self.bounds.padded(margin), radius: self.radius + margin, ..*self }
    }
}
