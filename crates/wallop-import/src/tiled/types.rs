//! The classes and enums of a Tiled project.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::map::{Notice, Properties};

/// It is empty for a map that has no project.
#[derive(Debug, Default)]
pub(crate) struct Types {
    pub(super) enums: HashMap<String, Enum>,
    /// A name can be in use for a class of tiles and for another of objects.
    pub(super) classes: HashMap<String, Vec<Class>>,
    /// Those that were read, or looked for.
    pub(crate) files: Vec<PathBuf>,
    pub(super) notices: Vec<Notice>,
}

#[derive(Debug)]
pub(super) struct Enum {
    pub(super) values: Arc<[String]>,
    /// Whether a number has a bit for each value, and is not an index.
    pub(super) are_flags: bool,
}

#[derive(Debug)]
pub(super) struct Class {
    pub(super) uses: Vec<Use>,
    pub(super) defaults: Properties,
    /// The `type` and the `propertyType` of each member, which JSON maps do not repeat.
    pub(super) member_types: HashMap<String, [String; 2]>,
}

/// What a class can be the class of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Use {
    Property,
    Map,
    Layer,
    Object,
    Tile,
    Tileset,
}

impl Use {
    pub(super) const NAMES: [(&str, Self); 6] = [
        ("property", Self::Property),
        ("map", Self::Map),
        ("layer", Self::Layer),
        ("object", Self::Object),
        ("tile", Self::Tile),
        ("tileset", Self::Tileset),
    ];
}

impl Types {
    /// As in Tiled, the first of that name that is for this use.
    pub(super) fn class(&self, (name, wanted): (&str, Use)) -> Option<&Class> {
        self.classes.get(name)?.iter().find(|it| it.uses.contains(&wanted))
    }

    pub(super) fn add_class(&mut self, name: &str, mut class: Class) {
        class.uses.retain(|&it| self.class((name, it)).is_none());
        if !name.is_empty() && !class.uses.is_empty() {
            self.classes.entry(name.into()).or_default().push(class);
        }
    }
}

impl Enum {
    /// The values that a number stands for, if it stands for any that the enum has.
    pub(super) fn named(&self, number: i64) -> Option<Vec<String>> {
        if !self.are_flags {
            return Some(vec![self.values.get(usize::try_from(number).ok()?)?.clone()]);
        }
        // Tiled keeps the flags in 32 bits with a sign.
        let bits =
            u32::try_from(number).ok().or(i32::try_from(number).ok().map(i32::cast_unsigned))?;
        (0..32)
            .filter(|bit| bits >> bit & 1 == 1)
            .map(|bit| self.values.get(bit).cloned())
            .collect()
    }
}
