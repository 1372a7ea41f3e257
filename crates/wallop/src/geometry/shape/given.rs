//! The ways in which a game may give a shape.

use core::ops::Deref;

use super::Shape;
use super::posed::Posed;
use crate::error::Error;
use crate::geometry::mask::Mask;
use crate::math::{Bounds, Given, ToBounds};

/// A shape as a hit test takes it: a [`Shape`], a [`Posed`] one, a [`Mask`] or [`Bounds`], or a
/// reference to any of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a checked shape",
    note = "pass `&Shape::rect(..)?`, or `shape.at(..)?`"
)]
pub trait AsPosed: sealed::Ready {}

#[diagnostic::do_not_recommend]
impl<T: sealed::Ready> AsPosed for T {}

/// A shape as a [`World`](crate::World) takes it: all that is [`AsPosed`], or any box.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shape",
    note = "pass a `Shape` or a box; a `Result` needs its `?`"
)]
pub trait ToShape: sealed::Unchecked {}

#[diagnostic::do_not_recommend]
impl<T: sealed::Unchecked> ToShape for T {}

mod sealed {
    use super::{Bounds, Deref, Error, Given, Mask, Posed, Shape, ToBounds};

    pub trait Ready {
        /// One that is posed already is not copied.
        fn as_posed(&self) -> impl Deref<Target = Posed<'_>>;

        /// Its corner before any rounding, if that is known.
        #[inline]
        fn given_corner(&self) -> Option<Given> {
            None
        }
    }

    struct Made<'a>(Posed<'a>);

    impl<'a> Deref for Made<'a> {
        type Target = Posed<'a>;
        #[inline]
        fn deref(&self) -> &Posed<'a> {
            &self.0
        }
    }

    impl Ready for Posed<'_> {
        #[inline]
        fn as_posed(&self) -> impl Deref<Target = Posed<'_>> {
            let shortened: &Posed = self;
            shortened
        }
    }

    impl Ready for Shape {
        #[inline]
        fn as_posed(&self) -> impl Deref<Target = Posed<'_>> {
            Made(self.into())
        }
    }

    impl Ready for Mask {
        #[inline]
        fn as_posed(&self) -> impl Deref<Target = Posed<'_>> {
            Made(self.into())
        }
    }

    impl Ready for Bounds {
        #[inline]
        fn as_posed(&self) -> impl Deref<Target = Posed<'_>> {
            Made((*self).into())
        }

        #[inline]
        fn given_corner(&self) -> Option<Given> {
            Some(Given::exactly(self.min))
        }
    }

    impl<T: Ready> Ready for &T {
        #[inline]
        fn as_posed(&self) -> impl Deref<Target = Posed<'_>> {
            T::as_posed(self)
        }

        #[inline]
        fn given_corner(&self) -> Option<Given> {
            T::given_corner(self)
        }
    }

    pub trait Unchecked: Sized {
        fn checked_posed(&self, argument: &'static str) -> Result<Posed<'_>, Error>;

        fn checked_shape(self, argument: &'static str) -> Result<Shape, Error> {
            self.checked_posed(argument).map(Shape::from)
        }

        /// Its corner before any rounding, if that is known.
        #[inline]
        fn given_place(&self) -> Option<Given> {
            None
        }
    }

    /// Each kind with the way in which it becomes a `Shape` that can be kept.
    macro_rules! ready_made {
        ($($kind:ty => $keep:expr),* $(,)?) => {$(
            impl Unchecked for $kind {
                #[inline]
                fn checked_posed(&self, _: &'static str) -> Result<Posed<'_>, Error> {
                    Ok(*self.as_posed())
                }

                fn checked_shape(self, _: &'static str) -> Result<Shape, Error> {
                    Ok($keep(self))
                }
            }
        )*};
    }

    ready_made! {
        Shape => Shape::from,
        &Shape => Shape::clone,
        Posed<'_> => Shape::from,
        &Posed<'_> => |posed: &Posed| Shape::from(*posed),
        Mask => Shape::mask,
        &Mask => |mask: &Mask| Shape::mask(mask.clone()),
    }

    impl<T: ToBounds + Copy> Unchecked for T {
        #[inline]
        fn checked_posed(&self, argument: &'static str) -> Result<Posed<'_>, Error> {
            self.checked_box(argument).map(Posed::from)
        }

        #[inline]
        fn given_place(&self) -> Option<Given> {
            Some(self.given_box()[0])
        }
    }
}
