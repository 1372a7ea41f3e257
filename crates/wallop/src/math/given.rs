use super::bounds::Bounds;
use super::pixels::Vec2;
use super::units::{ToUnits, Units, lattice, size_to_units};
use crate::error::Error;

/// A point or vector as a game gave it, neither rounded nor checked yet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u64)] // A copy then reads the two halves as they were written, and does not stall.
pub enum Given {
    Pixels(Vec2),
    /// What does not fit has been clamped, and is still out of range.
    Units([i32; 2]),
}

impl Given {
    #[inline(always)]
    pub(crate) fn exactly(Units { x, y }: Units) -> Self {
        let narrow = |units: i64| units.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Self::Units([narrow(x), narrow(y)])
    }

    /// In pixels, to within half a unit and the precision of `f32`.
    #[inline(always)]
    pub(crate) fn roughly(self) -> [f32; 2] {
        match self {
            Self::Pixels(pixels) => pixels.into(),
            Self::Units([x, y]) => Units::new(x.into(), y.into()).to_pixels().into(),
        }
    }

    /// On the lattice, but perhaps out of range.
    #[inline(always)]
    pub(crate) fn rounded(self, argument: &'static str) -> Result<Units, Error> {
        fn round(point: impl ToUnits, argument: &'static str) -> Result<Units, Error> {
            point.rounded(argument)
        }
        match self {
            Self::Pixels(pixels) => round(pixels, argument),
            Self::Units([x, y]) => Ok(Units::new(x.into(), y.into())),
        }
    }

    #[inline(always)]
    pub(crate) fn checked(self, argument: &'static str) -> Result<Units, Error> {
        match self {
            Self::Pixels(pixels) => lattice(pixels, argument),
            Self::Units([x, y]) => Units::new(x.into(), y.into()).within_range(argument),
        }
    }

    /// The box of `size` that has this as its corner.
    #[inline(always)]
    pub(crate) fn checked_box(self, size: Self) -> Result<Bounds, Error> {
        let size = size_to_units(size.rounded("rect")?, "rect")?;
        Bounds::sized(self.checked("rect")?, size).within_range("rect")
    }
}
