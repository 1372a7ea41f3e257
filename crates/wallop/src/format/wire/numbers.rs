//! Numbers and text, spelt so that every format keeps them.

use alloc::string::String;
use alloc::sync::Arc;
use core::fmt;
use core::num::NonZeroU16;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Form;

/// How a text format says `None` where leaving the field out would mean its default.
pub(super) const NONE: &str = "none";

/// JavaScript has every whole number up to this one. In text, a larger one is written as a string.
const MOST_EXACT: u64 = (1 << 53) - 1;

macro_rules! as_serde_has_it {
    () => {
        fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.serialize(serializer)
        }

        fn read<'de, D: Deserializer<'de>>(from: D, _: u32) -> Result<Self, D::Error> {
            Self::deserialize(from)
        }
    };
    ($($kind:ty),+) => {
        $(impl Form for $kind { as_serde_has_it!(); })+
    };
}

as_serde_has_it!(bool, u8, u16, i32, usize, NonZeroU16, String, Arc<str>);

macro_rules! marked_by {
    ($mark:expr) => {
        const MARK: Option<Self> = Some($mark);

        fn is_mark(&self) -> bool {
            Some(*self) == Self::MARK
        }
    };
}

impl Form for u32 {
    marked_by!(0xFF7A_110F);
    as_serde_has_it!();
}

impl Form for f32 {
    // About -3.3e38. Not every format keeps the bits of a NaN.
    marked_by!(f32::from_bits(0xFF7A_110F));
    as_serde_has_it!();

    fn read_option<'de, D: Deserializer<'de>>(from: D, _: u32) -> Result<Option<Self>, D::Error> {
        if from.is_human_readable() {
            from.deserialize_any(FloatOrNone)
        } else {
            Option::deserialize(from)
        }
    }
}

struct FloatOrNone;

impl<'de> Visitor<'de> for FloatOrNone {
    type Value = Option<f32>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a number or \"{NONE}\"")
    }

    fn visit_f64<E>(self, number: f64) -> Result<Option<f32>, E> {
        Ok(Some(number as f32))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Option<f32>, E> {
        Ok(Some(number as f32))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Option<f32>, E> {
        Ok(Some(number as f32))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Option<f32>, E> {
        if text == NONE { Ok(None) } else { Err(E::invalid_value(Unexpected::Str(text), &self)) }
    }

    fn visit_none<E>(self) -> Result<Option<f32>, E> {
        Ok(None)
    }

    fn visit_unit<E>(self) -> Result<Option<f32>, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Option<f32>, D::Error> {
        f32::deserialize(from).map(Some)
    }
}

macro_rules! as_a_string_if_large {
    () => {
        fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            if serializer.is_human_readable() && self.abs_diff(0) > MOST_EXACT {
                serializer.collect_str(self)
            } else {
                self.serialize(serializer)
            }
        }

        fn read<'de, D: Deserializer<'de>>(from: D, _: u32) -> Result<Self, D::Error> {
            if !from.is_human_readable() {
                return Self::deserialize(from);
            }
            let number = from.deserialize_any(WholeNumber)?;
            number
                .try_into()
                .map_err(|_| de::Error::custom(format_args!("{number} is out of range")))
        }
    };
}

impl Form for u64 {
    marked_by!(0xFF7A_110F_9D3C_52E7);
    as_a_string_if_large!();
}

impl Form for i64 {
    as_a_string_if_large!();
}

struct WholeNumber;

impl Visitor<'_> for WholeNumber {
    type Value = i128;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, or one in a string")
    }

    fn visit_i64<E>(self, number: i64) -> Result<i128, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<i128, E> {
        Ok(number.into())
    }

    /// Some bridges to JavaScript hand over every number past 32 bits as a float.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<i128, E> {
        let whole = number as i64;
        if whole as f64 == number && whole.unsigned_abs() <= MOST_EXACT {
            Ok(whole.into())
        } else {
            Err(E::invalid_value(Unexpected::Float(number), &self))
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<i128, E> {
        text.parse().map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }
}
