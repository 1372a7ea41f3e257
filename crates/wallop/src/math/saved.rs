//! The saved forms of boxes, spans and transforms.

use serde::{Deserialize, Serialize};

use super::{Bounds, Keeps, Offset, Span, Transform, Units};
use crate::Error;
use crate::state::ensure;

#[derive(Deserialize)]
#[serde(rename = "Bounds", deny_unknown_fields)]
pub(super) struct SavedBounds {
    min: Units,
    max: Units,
}

impl Units {
    /// Passes on a point that is relative to another, and so may lie past the range of coordinates.
    pub(crate) fn relative(self, argument: &'static str) -> Result<Self, Error> {
        let is_near = [self.x, self.y].iter().all(|part| part.unsigned_abs() <= 1 << 32);
        if is_near { Ok(self) } else { Err(Error::OutOfRange { argument }) }
    }
}

impl TryFrom<SavedBounds> for Bounds {
    type Error = Error;

    fn try_from(SavedBounds { min, max }: SavedBounds) -> Result<Self, Error> {
        ensure(min.x <= max.x && min.y <= max.y, "max", "at least `min`")?;
        Self { min, max }.within_range("bounds")
    }
}

#[derive(Deserialize)]
#[serde(rename = "Span", deny_unknown_fields)]
pub(super) struct SavedSpan {
    low: i32,
    high: i32,
}

impl TryFrom<SavedSpan> for Span {
    type Error = Error;

    fn try_from(SavedSpan { low, high }: SavedSpan) -> Result<Self, Error> {
        Self::from_units(low.into(), high.into())
    }
}

impl Span {
    /// `None` if it is endless, which is how a body with no height is kept.
    pub(crate) fn if_bounded(self) -> Option<Self> {
        (self != Self::ENDLESS).then_some(self)
    }
}

/// The floats are kept as their bits, since some readers of text miss the last one.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedTransform {
    axes: [[u64; 2]; 2],
    offset: [u64; 2],
    at: Units,
    keeps: Keeps,
}

impl Transform {
    pub(crate) fn save(&self) -> SavedTransform {
        let bits = |Offset { x, y }| [x, y].map(f64::to_bits);
        let Self { axes, offset, at, keeps } = *self;
        SavedTransform { axes: axes.map(bits), offset: bits(offset), at, keeps }
    }

    /// `area` is all that it will be applied to.
    pub(crate) fn load(saved: SavedTransform, area: &Bounds) -> Result<Self, Error> {
        let vector = |[x, y]: [u64; 2]| Offset { x: f64::from_bits(x), y: f64::from_bits(y) };
        let (offset, keeps) = (vector(saved.offset), saved.keeps);
        let plain = Self::new(saved.axes.map(vector), saved.at.relative("at")?);
        let transform = Self { offset, keeps, ..plain };
        let keeps_that = match keeps {
            Keeps::Everything => plain == transform,
            Keeps::Axes => plain.keeps != Keeps::Nothing,
            Keeps::Nothing => plain.keeps == Keeps::Nothing,
        };
        ensure(keeps_that && transform.can_apply(area), "transform", "that of a pose")?;
        Ok(transform)
    }
}
