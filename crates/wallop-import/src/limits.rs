//! Bounds on what a file may ask for, so that a bad one is refused before it exhausts anything.

use crate::ErrorKind;

pub(crate) struct Limit {
    what: &'static str,
    pub(crate) most: u64,
}

pub(crate) const FILE_BYTES: Limit = Limit { what: "bytes in one file", most: 1 << 28 };
/// Eight layers of 4096 by 4096.
pub(crate) const CELLS: Limit = Limit { what: "cells in all layers", most: 1 << 27 };
/// As many as a palette of the core holds.
pub(crate) const DISTINCT_TILES: Limit = Limit { what: "distinct tiles in a layer", most: 65_535 };
pub(crate) const OBJECTS: Limit = Limit { what: "objects", most: 1 << 19 };
pub(crate) const POLYGON_POINTS: Limit = Limit { what: "points in a polygon", most: 1 << 14 };
/// Templates and tiles let a small file repeat a large thing very often.
pub(crate) const OBJECT_DETAILS: Limit =
    Limit { what: "points and properties in all objects", most: 1 << 22 };
pub(crate) const NESTING: Limit = Limit { what: "levels of nesting", most: 256 };

impl Limit {
    pub(crate) fn check(&self, count: u64) -> Result<(), ErrorKind> {
        if count <= self.most {
            Ok(())
        } else {
            Err(ErrorKind::TooLarge { what: self.what, limit: self.most })
        }
    }
}
