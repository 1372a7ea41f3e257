use super::direction::{Direction, Frame};
use super::pixels::{Rect, Vec2};
use super::units::{MAX_UNITS, ToUnits, Units, size_to_units, to_pixels};
use crate::error::Error;

/// The point of a box by which it is placed or read.
///
/// Where a size is an odd number of units, its middle is the unit to the left, or above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Anchor {
    /// The top-left corner.
    #[default]
    Corner,
    /// The middle.
    Center,
    /// The middle of the bottom edge.
    Feet,
}

impl Anchor {
    #[inline]
    fn offset(self, size: Units) -> Units {
        match self {
            Self::Corner => Units::ZERO,
            Self::Center => Units::new(size.x / 2, size.y / 2),
            Self::Feet => Units::new(size.x / 2, size.y),
        }
    }
}

/// An axis-aligned bounding box in fixed point, so it is exact anywhere in the world.
///
/// ```
/// use wallop::{Anchor, Bounds, Rect, Vec2};
///
/// let hero = Bounds::new(Anchor::Feet, [40.0, 160.0], [12.0, 16.0])?;
/// assert_eq!(hero.rect(), Rect::new(34.0, 144.0, 12.0, 16.0));
/// assert_eq!(hero.center(), Vec2::new(40.0, 152.0));
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "AABB", alias = "bounding_box")]
pub struct Bounds {
    pub(crate) min: Units,
    pub(crate) max: Units,
}

impl Bounds {
    /// A box of `size` with its `anchor` at `at`. The two are rounded separately.
    pub fn new(anchor: Anchor, at: impl ToUnits, size: impl ToUnits) -> Result<Self, Error> {
        Self::sized(Units::ZERO, size_to_units(size, "size")?).placed(anchor, at, "at")
    }

    /// The top-left corner.
    #[inline]
    pub fn corner(&self) -> Vec2 {
        self.min.to_pixels()
    }

    /// The middle.
    #[inline]
    pub fn center(&self) -> Vec2 {
        self.units(Anchor::Center).to_pixels()
    }

    /// The middle of the bottom edge.
    #[inline]
    pub fn feet(&self) -> Vec2 {
        self.units(Anchor::Feet).to_pixels()
    }

    /// The x of the left side.
    #[inline]
    pub fn left(&self) -> f32 {
        to_pixels(self.min.x)
    }

    /// The x of the right side.
    #[inline]
    pub fn right(&self) -> f32 {
        to_pixels(self.max.x)
    }

    /// The y of the top.
    #[inline]
    pub fn top(&self) -> f32 {
        to_pixels(self.min.y)
    }

    /// The y of the bottom.
    #[inline]
    pub fn bottom(&self) -> f32 {
        to_pixels(self.max.y)
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.size_units().to_pixels()
    }

    /// The corner and the size together.
    #[inline]
    pub fn rect(&self) -> Rect {
        let (corner, size) = (self.corner(), self.size());
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    /// Where `anchor` is, exactly.
    #[inline]
    pub fn units(&self, anchor: Anchor) -> Units {
        self.min + anchor.offset(self.size_units())
    }

    /// The width and height, exactly.
    #[inline]
    pub fn size_units(&self) -> Units {
        self.max - self.min
    }

    #[inline]
    pub(crate) fn sized(min: Units, size: Units) -> Self {
        Self { min, max: min + size }
    }

    #[inline]
    pub(crate) fn spanning(a: Units, b: Units) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    #[inline]
    pub(crate) fn point(at: Units) -> Self {
        Self { min: at, max: at }
    }

    /// The smallest box round `points`, if there are any.
    #[inline]
    pub(crate) fn round(points: impl IntoIterator<Item = Units>) -> Option<Self> {
        points.into_iter().map(Self::point).reduce(Self::union)
    }

    /// Clockwise from the top left.
    #[inline]
    pub(crate) fn corners(&self) -> [Units; 4] {
        let Self { min, max } = *self;
        [min, Units::new(max.x, min.y), max, Units::new(min.x, max.y)]
    }

    #[inline(always)]
    pub(crate) fn placed(
        self,
        anchor: Anchor,
        at: impl ToUnits,
        argument: &'static str,
    ) -> Result<Self, Error> {
        self.moved(at.checked(argument)? - self.units(anchor)).within_range(argument)
    }

    #[inline]
    pub(crate) fn moved(self, by: Units) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// All that it covers on its way.
    #[inline]
    pub(crate) fn swept(self, by: Units) -> Self {
        Self { min: self.min + by.min(Units::ZERO), max: self.max + by.max(Units::ZERO) }
    }

    #[inline]
    pub(crate) fn padded(self, margin: i64) -> Self {
        Self { min: self.min - Units::splat(margin), max: self.max + Units::splat(margin) }
    }

    #[inline]
    pub(crate) fn around_path(path: &[Units]) -> Self {
        path.iter().fold(Self::point(path[0]), |all, &at| all.union(Self::point(at)))
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What the two share, borders included.
    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    /// Whether the interiors meet. A box of no size overlaps one that it lies strictly within.
    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (self.min.x < other.max.x)
            & (other.min.x < self.max.x)
            & (self.min.y < other.max.y)
            & (other.min.y < self.max.y)
    }

    /// The middle of the side that is `down`, as [`Anchor::Feet`] is for the usual one.
    pub(crate) fn feet_toward(&self, down: Direction) -> Units {
        let frame = Frame::upright(down);
        frame.leave(frame.enter_box(self).units(Anchor::Feet))
    }

    /// How far its foremost side lies `way`.
    #[inline]
    pub(crate) fn front(&self, way: Direction) -> i64 {
        way.unit().dot(self.min).max(way.unit().dot(self.max))
    }

    /// Whether one is over the other, at any distance.
    #[inline]
    pub(crate) fn overlaps_in_x(&self, other: &Self) -> bool {
        (self.min.x < other.max.x) & (other.min.x < self.max.x)
    }

    /// How far it must go `way` to be wholly past `other`.
    pub(crate) fn way_past(&self, other: &Self, way: Direction) -> i64 {
        way.unit().dot(other.max - self.min).max(way.unit().dot(other.min - self.max))
    }

    /// The way from `origin` to its middle. It is rounded toward `origin`, so that it mirrors.
    pub(crate) fn middle_from(&self, origin: Units) -> Units {
        let twice = self.min + self.max - origin * 2;
        Units::new(twice.x / 2, twice.y / 2)
    }

    /// The room between the two on each axis.
    #[inline]
    pub(crate) fn apart_from(&self, other: &Self) -> Units {
        (self.min - other.max).max(other.min - self.max).max(Units::ZERO)
    }

    /// Whether the two share anything, borders included.
    #[inline]
    pub(crate) fn touches(&self, other: &Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub(crate) fn encloses(&self, other: &Self) -> bool {
        (self.min.x <= other.min.x)
            & (self.min.y <= other.min.y)
            & (other.max.x <= self.max.x)
            & (other.max.y <= self.max.y)
    }

    #[inline]
    pub(crate) fn within_range(self, argument: &'static str) -> Result<Self, Error> {
        self.min.within_range(argument)?;
        self.max.within_range(argument)?;
        Ok(self)
    }

    /// As [`within_range`](Self::within_range), in half the comparisons, for a box that is known not to be inside out.
    #[inline(always)]
    pub(crate) fn lies_in_range(&self) -> bool {
        Self { min: Units::splat(-MAX_UNITS), max: Units::splat(MAX_UNITS) }.encloses(self)
    }

    pub(crate) fn with_area(self, argument: &'static str) -> Result<Self, Error> {
        let size = self.size_units();
        if size.x > 0 && size.y > 0 { Ok(self) } else { Err(Error::NoArea { argument }) }
    }
}

/// A box as the API takes it: [`Rect`] or `[x, y, w, h]` in pixels, or exact [`Bounds`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a box",
    note = "pass a `wallop::Rect` or `[x, y, w, h]`, in floats"
)]
pub trait ToBounds: sealed::Sealed {}

#[diagnostic::do_not_recommend]
impl<T: sealed::Sealed> ToBounds for T {}

mod sealed {
    use super::{Anchor, Bounds, Error, Rect, Units, Vec2, size_to_units};
    use crate::math::given::Given;

    pub trait Sealed {
        /// The corner and the size.
        fn given_box(self) -> [Given; 2];

        fn checked_box(self, argument: &'static str) -> Result<Bounds, Error>;
    }

    impl Sealed for Bounds {
        #[inline(always)]
        fn given_box(self) -> [Given; 2] {
            [Given::exactly(self.min), Given::exactly(self.size_units())]
        }

        #[inline]
        fn checked_box(self, _: &'static str) -> Result<Bounds, Error> {
            Ok(self)
        }
    }

    impl<T: Into<Rect>> Sealed for T {
        #[inline(always)]
        fn given_box(self) -> [Given; 2] {
            let Rect { x, y, w, h } = self.into();
            [Given::Pixels(Vec2::new(x, y)), Given::Pixels(Vec2::new(w, h))]
        }

        #[inline]
        fn checked_box(self, argument: &'static str) -> Result<Bounds, Error> {
            let Rect { x, y, w, h } = self.into();
            let size = size_to_units([w, h], argument)?;
            Bounds::sized(Units::ZERO, size).placed(Anchor::Corner, [x, y], argument)
        }
    }
}
