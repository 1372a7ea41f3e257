//! Builder methods and range checks, for structs of settings.

use crate::error::Error;
use crate::math::{MAX_COORDINATE, Vec2};

/// Gives a struct of settings one builder method for each field named.
macro_rules! builders {
    ($settings:ident { $($field:ident: $kind:ty),* $(,)? }) => {
        impl $settings {
            $(
                #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
                pub fn $field(self, $field: $kind) -> Self {
                    Self { $field, ..self }
                }
            )*
        }
    };
}
pub(crate) use builders;

/// Checks that each named value is a number.
#[inline(always)]
pub(crate) fn finite<const N: usize>(values: [(&'static str, f32); N]) -> Result<(), Error> {
    if values.iter().fold(true, |all, (_, value)| all & value.is_finite()) {
        return Ok(());
    }
    let fault = values.into_iter().find(|(_, value)| !value.is_finite());
    fault.map_or(Ok(()), |(argument, _)| Err(Error::NotFinite { argument }))
}

/// Passes on a velocity whose parts are at most [`MAX_COORDINATE`] pixels a second.
#[inline(always)]
pub(crate) fn velocity_in_range(velocity: Vec2, argument: &'static str) -> Result<Vec2, Error> {
    let is_in_range = |part: f32| part.abs() <= MAX_COORDINATE;
    let Vec2 { x, y } = velocity;
    finite([(argument, x), (argument, y)])?;
    if is_in_range(x) && is_in_range(y) {
        Ok(velocity)
    } else {
        Err(Error::OutOfRange { argument })
    }
}

/// Checks that each named setting is a number from zero to [`MAX_COORDINATE`].
pub(crate) fn not_negative<const N: usize>(
    settings: [(&'static str, f32); N],
) -> Result<(), Error> {
    settings.into_iter().try_for_each(|(argument, value)| match value {
        0.0..=MAX_COORDINATE => Ok(()),
        _ if !value.is_finite() => Err(Error::NotFinite { argument }),
        ..0.0 => Err(Error::Negative { argument }),
        _ => Err(Error::Invalid { argument, expected: "at most 2,097,152" }),
    })
}

/// The same for settings that are divided by.
pub(crate) fn positive<const N: usize>(settings: [(&'static str, f32); N]) -> Result<(), Error> {
    not_negative(settings)?;
    match settings.into_iter().find(|&(_, value)| value < 0.001) {
        Some((argument, _)) => Err(Error::Invalid { argument, expected: "at least 0.001" }),
        None => Ok(()),
    }
}

/// The same for shares of a whole.
pub(crate) fn share<const N: usize>(settings: [(&'static str, f32); N]) -> Result<(), Error> {
    not_negative(settings)?;
    match settings.into_iter().find(|&(_, value)| value > 1.0) {
        Some((argument, _)) => Err(Error::Invalid { argument, expected: "from 0 to 1" }),
        None => Ok(()),
    }
}
