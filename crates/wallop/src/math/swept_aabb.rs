use super::bounds::Bounds;
use super::units::Units;

/// What a search looks at: a box that moves in a straight line, or not at all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SweptAabb {
    pub(crate) start: Bounds,
    pub(crate) by: Units,
}

impl SweptAabb {
    #[inline]
    pub(crate) fn still(start: Bounds) -> Self {
        Self { start, by: Units::ZERO }
    }

    /// All that the swept box can touch lies strictly within this.
    #[inline]
    pub(crate) fn area(&self) -> Bounds {
        self.start.swept(self.by).padded(1)
    }
}
