//! Vectors, boxes, spans and transforms. The public ones are saved bare, and never gain a field.

use crate::checksum::{Checksum, fold};
use crate::height::Span;
use crate::math::{
    Anchor, Bounds, Direction, Directions, Keeps, Offset, Rect, Transform, Units, Vec2,
};

record!(#[lenient(true)] Vec2 as "Vec2" { x: f32, y: f32, });
record!(#[lenient(true)] Rect as "Rect" { x: f32, y: f32, w: f32, h: f32, });
record!(#[lenient(true)] Units as "Units" { x: i64, y: i64, });
record!(#[checked(saved::check_bounds)] Bounds as "Bounds" { min: Units, max: Units, });
record!(#[checked(saved::check_span)] Span as "Span" { low: i32, high: i32, });
plain_enum!(Anchor as "Anchor" { Corner, Center, Feet });
plain_enum!(Direction as "Direction" { Up, Left, Right, Down });
bare!(Vec2, Rect, Units, Bounds, Span, Anchor, Direction);

impl Checksum for Directions {
    #[inline]
    fn checksum(&self) -> u64 {
        let bits = self.iter().map(|direction| 1_u64 << direction.checksum());
        fold([bits.sum()])
    }
}

plain_enum!(Keeps as "Keeps" { Everything, Axes, Nothing });
checksum! { Offset { x, y, } }
checksum! { Transform { axes, offset, at, keeps, } }

#[cfg(feature = "serde")]
pub(super) mod saved {
    use super::{Bounds, Keeps, Offset, Span, Transform, Units};
    use crate::error::Error;
    use crate::format::wire::ensure;

    impl Units {
        /// Passes on a point that is relative to another, and so may lie past the range of coordinates.
        pub(crate) fn relative(self, argument: &'static str) -> Result<Self, Error> {
            let is_near = [self.x, self.y].iter().all(|part| part.unsigned_abs() <= 1 << 32);
            if is_near { Ok(self) } else { Err(Error::OutOfRange { argument }) }
        }
    }

    pub(super) fn check_bounds(bounds @ Bounds { min, max }: Bounds) -> Result<Bounds, Error> {
        ensure(min.x <= max.x && min.y <= max.y, "max", "at least `min`")?;
        bounds.within_range("bounds")
    }

    pub(super) fn check_span(Span { low, high }: Span) -> Result<Span, Error> {
        Span::from_units(low.into(), high.into())
    }

    impl Span {
        /// `None` if it is endless, which is how a body with no height is kept.
        pub(crate) fn if_bounded(self) -> Option<Self> {
            (self != Self::ENDLESS).then_some(self)
        }
    }

    // The floats are kept as their bits, since some readers of text miss the last one.
    saved_struct! {
        SavedTransform as "SavedTransform" {
            axes: [[u64; 2]; 2],
            offset: [u64; 2],
            at: Units,
            keeps: Keeps,
        }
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
}
