//! The macros that list a type's fields or variants, for its checksum and its saved form.
//!
//! A list names every field or variant, so one that is forgotten does not compile.
//!
//! ```text
//! record! {
//!     #[defaults(Self::default())]   a field that a file leaves out comes from this value
//!     #[marked(speed)]               it is saved with no version, and may grow: see `wire::record`
//!     #[lenient(true)]               a field that it does not know is passed over
//!     #[checked(saved::check)]       a `fn(Self) -> Result<Self, Error>` that all it reads must pass
//!     Live as "NameInFiles" {
//!         speed: f32,                             the fields of version 1, in their saved order
//!         renamed as "name_in_files": u32,
//!         #[since(2)] down: bool = false,         an older file gets this value, and the checksum
//!                                                 counts the field only while it has another
//!         #[since(2, uncounted)] hint: u8 = 0,    saved, and no part of the checksum
//!         #[derived] scratch = None,              neither saved nor counted
//!     }
//! }
//! ```

/// A struct that is saved field by field, and whose checksum is that of the same fields.
macro_rules! record {
    ($(#$option:tt)* $kind:ident as $name:literal $fields:tt) => {
        checksum!($kind $fields);
        form!($(#$option)* $kind as $name $fields);
    };
}

/// The checksum of a struct. The list is that of `record!`, where types may be left out.
macro_rules! checksum {
    ($kind:ident {
        $($field:ident $(as $name:literal)? $(: $type:ty)?,)+
        $(#[since($since:literal $(, $uncounted:ident)?)]
            $later:ident $(as $later_name:literal)?: $later_type:ty = $default:expr,)*
        $(#[derived] $derived:ident $(= $value:expr)?,)*
    }) => {
        impl $crate::checksum::Checksum for $kind {
            #[inline]
            fn checksum(&self) -> u64 {
                use $crate::checksum::{Checksum, fold};
                let Self { $($field,)+ $($later,)* $($derived: _,)* } = self;
                $(let $field $(: &$type)? = $field;)+
                let sum = fold([$(Checksum::checksum($field)),+]);
                $(
                    let $later: &$later_type = $later;
                    let name = name_in_files!($later $($later_name)?);
                    let sum = join_checksum!($($uncounted)? (sum, name, $later, $default));
                )*
                sum
            }
        }
    };
}

macro_rules! join_checksum {
    (uncounted ($sum:ident, $name:ident, $field:ident, $default:expr)) => {{
        _ = ($name, $field);
        $sum
    }};
    (($sum:ident, $name:ident, $field:ident, $default:expr)) => {
        $crate::checksum::joined($sum, $name, $field, &$default)
    };
}

macro_rules! name_in_files {
    ($live:ident) => {
        stringify!($live)
    };
    ($live:ident $name:literal) => {
        $name
    };
}

/// The saved form of a struct. The list is that of `record!`.
macro_rules! form {
    (
        $(#[defaults($defaults:expr)])?
        $(#[marked($marked:ident $(as $marked_name:literal)?)])?
        $(#[lenient($is_lenient:literal)])?
        $(#[checked($check:path)])?
        $kind:ident $(<$generic:ident>)? as $kind_name:literal {
            $($field:ident $(as $name:literal)?: $type:ty,)+
            $(#[since($since:literal $(, $uncounted:ident)?)]
                $later:ident $(as $later_name:literal)?: $later_type:ty = $default:expr,)*
            $(#[derived] $derived:ident = $value:expr,)*
        }
    ) => {
        #[cfg(feature = "serde")]
        const _: () = {
            use serde::{Deserializer, Serializer};
            use $crate::format::wire::{Form, record};

            const LAYOUT: &record::Layout = &record::Layout {
                name: $kind_name,
                keys: &[
                    $(name_in_files!($field $($name)?),)+
                    $(name_in_files!($later $($later_name)?),)*
                    record::MARK_VERSION,
                    record::MARKED_VALUE,
                ],
                since: &[$($since),*],
                marked: [$(Some(name_in_files!($marked $($marked_name)?)),)? None][0],
                is_lenient: false $(|| $is_lenient)?,
            };
            LAYOUT.check();

            impl$(<$generic: Form>)? Form for $kind$(<$generic>)? {
                fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let Self { $($field,)+ $($later,)* $($derived: _,)* } = self;
                    let defaults = None::<Self>$(.or(Some($defaults)))?;
                    let has_grown = false $(|| *$later != $default)*;
                    let holds_mark = false $(|| Form::is_mark($marked))?;
                    let mut writer = record::Writer::new(serializer, LAYOUT, has_grown, holds_mark)?;
                    $(
                        let default = defaults.as_ref().map(|it| &it.$field);
                        writer.field::<$type>(name_in_files!($field $($name)?), $field, default)?;
                    )+
                    $(writer.marked_value($marked)?;)?
                    $(
                        let name = name_in_files!($later $($later_name)?);
                        writer.later_field::<$later_type>(name, $later, &$default)?;
                    )*
                    writer.end()
                }

                fn read<'de, D: Deserializer<'de>>(from: D, version: u32) -> Result<Self, D::Error> {
                    let value = record::read::<Self, D>(from, LAYOUT, version)?;
                    $(let value = $check(value).map_err($crate::format::wire::damaged::<D::Error>)?;)?
                    Ok(value)
                }
            }

            impl$(<$generic: Form>)? record::Fields for $kind$(<$generic>)? {
                fn read_fields<'de, R: record::Reader<'de>>(mut reader: R) -> Result<Self, R::Error> {
                    $(let mut $field = None::<$type>;)+
                    $(let mut $later = None::<$later_type>;)*
                    while let Some(name) = reader.next_name()? {
                        $(if name == name_in_files!($field $($name)?) {
                            reader.fill(&mut $field)?;
                        })else+
                        $(else if name == name_in_files!($later $($later_name)?) {
                            reader.fill(&mut $later)?;
                        })*
                    }
                    if let Some(defaults) = None::<Self>$(.or(Some($defaults)))? {
                        $($field = $field.or(Some(defaults.$field));)+
                    }
                    Ok(Self {
                        $($field: record::required($field, name_in_files!($field $($name)?))?,)+
                        $($later: $later.unwrap_or($default),)*
                        $($derived: $value,)*
                    })
                }
            }
        };
    };
}

/// Declares a struct that exists only to be saved, for a live type that is saved in another shape.
#[cfg(feature = "serde")]
macro_rules! saved_struct {
    ($(#[$attribute:meta])* $kind:ident $(<$generic:ident>)? as $name:literal {
        $($field:ident: $type:ty,)+
        $(#[since($since:literal)] $later:ident: $later_type:ty = $default:expr,)*
    }) => {
        $(#[$attribute])*
        pub(crate) struct $kind$(<$generic>)? {
            $(pub(crate) $field: $type,)+
            $(pub(crate) $later: $later_type,)*
        }

        form!($kind$(<$generic>)? as $name {
            $($field: $type,)+
            $(#[since($since)] $later: $later_type = $default,)*
        });
    };
}

/// A struct round one value.
macro_rules! newtype {
    ($kind:ident($type:ty) as $name:literal) => {
        impl $crate::checksum::Checksum for $kind {
            #[inline]
            fn checksum(&self) -> u64 {
                let Self(value) = self;
                $crate::checksum::fold([<$type as $crate::checksum::Checksum>::checksum(value)])
            }
        }

        newtype_form!($kind($type) as $name);
    };
}

macro_rules! newtype_form {
    ($kind:ident($type:ty) as $name:literal) => {
        #[cfg(feature = "serde")]
        const _: () = {
            use serde::{Deserializer, Serializer};
            use $crate::format::wire::{Form, Writing, read_newtype};

            impl Form for $kind {
                fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let Self(value) = self;
                    serializer.serialize_newtype_struct($name, &Writing::<$type>(value))
                }

                fn read<'de, D: Deserializer<'de>>(
                    from: D,
                    version: u32,
                ) -> Result<Self, D::Error> {
                    read_newtype(from, $name, version).map(Self)
                }
            }
        };
    };
}

/// An enum with no fields. Its checksum is the place of the variant in the list, so a new one goes
/// last.
macro_rules! plain_enum {
    ($kind:ident as $name:literal { $($variant:ident $(as $variant_name:literal)?),+ $(,)? }) => {
        impl $crate::checksum::Checksum for $kind {
            #[inline]
            fn checksum(&self) -> u64 {
                enum Place { $($variant),+ }
                match self { $(Self::$variant => Place::$variant as u64),+ }
            }
        }

        enum_form!($kind as $name { $($variant $(as $variant_name)?,)+ });
    };
}

/// An enum with fields. A new variant goes last in the list, and a variant never gains a field.
macro_rules! data_enum {
    ($kind:ident as $name:literal $variants:tt) => {
        enum_checksum!($kind $variants);
        enum_form!($kind as $name $variants);
    };
}

macro_rules! enum_checksum {
    ($kind:ident {$(
        $variant:ident $(as $name:literal)?
        $(($($item:ident: $item_type:ty),+))?
        $({ $($field:ident $(as $field_name:literal)?: $type:ty),+ })?,
    )+}) => {
        impl $crate::checksum::Checksum for $kind {
            fn checksum(&self) -> u64 {
                use $crate::checksum::{Checksum, fold};
                enum Place { $($variant),+ }
                match self {$(
                    Self::$variant $(($($item),+))? $({ $($field),+ })? => fold([
                        Place::$variant as u64,
                        $($(<$item_type as Checksum>::checksum($item),)+)?
                        $($(<$type as Checksum>::checksum($field),)+)?
                    ]),
                )+}
            }
        }
    };
}

macro_rules! enum_form {
    ($kind:ident $(<$generic:ident>)? as $kind_name:literal {$(
        $variant:ident $(as $name:literal)?
        $(($($item:ident: $item_type:ty),+))?
        $({ $($field:ident $(as $field_name:literal)?: $type:ty),+ })?,
    )+}) => {
        #[cfg(feature = "serde")]
        const _: () = {
            use serde::de::VariantAccess;
            use serde::{Deserializer, Serializer};
            use $crate::format::wire::{Form, variant};

            #[derive(Clone, Copy)]
            enum Place { $($variant),+ }
            const PLACES: &[Place] = &[$(Place::$variant),+];
            const NAMES: &[&str] = &[$(name_in_files!($variant $($name)?)),+];

            impl$(<$generic: Form>)? Form for $kind$(<$generic>)? {
                fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let writer = |place: Place| {
                        variant::VariantWriter::new(serializer, $kind_name, NAMES, place as usize)
                    };
                    match self {$(
                        Self::$variant $(($($item),+))? $({ $($field),+ })? => write_variant!(
                            writer(Place::$variant);
                            $(($($item),+))?
                            $({ $(name_in_files!($field $($field_name)?) => $field),+ })?
                        ),
                    )+}
                }

                fn read<'de, D: Deserializer<'de>>(from: D, version: u32) -> Result<Self, D::Error> {
                    variant::read(from, $kind_name, NAMES, version)
                }
            }

            impl$(<$generic: Form>)? variant::Variants for $kind$(<$generic>)? {
                fn read_variant<'de, A: VariantAccess<'de>>(
                    place: usize,
                    reader: variant::VariantReader<A>,
                ) -> Result<Self, A::Error> {
                    match PLACES[place] {$(
                        Place::$variant => read_variant!(
                            reader, $variant;
                            $(($($item: $item_type),+))?
                            $({ $(name_in_files!($field $($field_name)?) => $field: $type),+ })?
                        ),
                    )+}
                }
            }
        };
    };
}

#[cfg(feature = "serde")]
macro_rules! write_variant {
    ($writer:expr;) => { $writer.unit() };
    ($writer:expr; ($item:ident)) => { $writer.newtype($item) };
    ($writer:expr; ($($item:ident),+)) => {{
        use serde::ser::SerializeTupleVariant;
        let mut items = $writer.tuple([$(stringify!($item)),+].len())?;
        $(items.serialize_field(&$crate::format::wire::Writing($item))?;)+
        items.end()
    }};
    ($writer:expr; { $($name:expr => $field:ident),+ }) => {{
        use serde::ser::SerializeStructVariant;
        let mut fields = $writer.fields([$($name),+].len())?;
        $(fields.serialize_field($name, &$crate::format::wire::Writing($field))?;)+
        fields.end()
    }};
}

#[cfg(feature = "serde")]
macro_rules! read_variant {
    ($reader:ident, $variant:ident;) => { $reader.unit().map(|()| Self::$variant) };
    ($reader:ident, $variant:ident; ($item:ident: $type:ty)) => {
        $reader.newtype::<$type>().map(Self::$variant)
    };
    ($reader:ident, $variant:ident; ($($item:ident: $type:ty),+)) => {
        $reader.pair::<$($type),+>().map(|($($item,)+)| Self::$variant($($item),+))
    };
    ($reader:ident, $variant:ident; { $($name:expr => $field:ident: $type:ty),+ }) => {{
        use $crate::format::wire::record::{Layout, MARK_VERSION, MARKED_VALUE};
        let layout =
            const { &Layout::fixed(stringify!($variant), &[$($name,)+ MARK_VERSION, MARKED_VALUE]) };
        $reader.fields::<($($type,)+)>(layout).map(|($($field,)+)| Self::$variant { $($field),+ })
    }};
}

/// Implements serde's traits for public types, as their forms with a version and a checksum.
macro_rules! versioned {
    ($($kind:ty),+) => {
        $(serde_by!($kind: $crate::format::wire::envelope::write, $crate::format::wire::envelope::read);)+
    };
}

/// Implements serde's traits for public types, as their forms alone. A struct that is saved so can
/// gain a field only if it is `marked`.
macro_rules! bare {
    ($($kind:ty),+) => {
        $(serde_by!($kind: $crate::format::wire::Form::write, $crate::format::wire::read_bare);)+
    };
}

macro_rules! serde_by {
    ($kind:ty: $write:path, $read:path) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $kind {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $write(self, serializer)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $kind {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $read(deserializer)
            }
        }
    };
}
