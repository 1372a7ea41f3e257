//! Bounds on what a file may ask for, so that a bad one is refused before it exhausts anything.

use std::collections::HashSet;

use wallop::Cell;

use crate::error::ErrorKind;

pub(crate) struct Limit {
    what: &'static str,
    pub(crate) most: u64,
}

pub(crate) const FILE_BYTES: Limit = Limit { what: "bytes in one file", most: 1 << 27 };
pub(crate) const RULES_BYTES: Limit = Limit { what: "bytes in a rules file", most: 1 << 20 };
pub(crate) const TOTAL_BYTES: Limit = Limit { what: "bytes in referenced files", most: 1 << 27 };
pub(crate) const FILES: Limit = Limit { what: "files for one level", most: 1 << 12 };
/// Elements, attributes, members and items. Cells that are packed or listed do not count.
pub(crate) const VALUES: Limit = Limit { what: "values in one file", most: 3 << 20 };
/// Each level of `NESTING` takes two.
pub(crate) const DOCUMENT_DEPTH: Limit = Limit { what: "levels of XML or JSON", most: 600 };
pub(crate) const NESTING: Limit = Limit { what: "levels of nesting", most: 256 };
pub(crate) const LEVELS: Limit = Limit { what: "levels", most: 1 << 16 };
/// How many files a search for references reads. Links to folders can make paths without end.
pub(crate) const SEARCHED_FILES: u64 = 4 * LEVELS.most;
pub(crate) const LAYERS: Limit = Limit { what: "layers", most: 1 << 14 };
pub(crate) const NAME_BYTES: Limit = Limit { what: "bytes in a name or path", most: 1 << 12 };
/// Eight layers of 4096 by 4096.
const CELLS: Limit = Limit { what: "cells in all layers", most: 1 << 27 };
/// A world spends as much on a patch with one tile as on a full one.
const PATCHES: Limit = Limit { what: "patches of 32 by 32 cells in all layers", most: 1 << 18 };
/// As many as a palette of the core holds.
pub(crate) const DISTINCT_TILES: Limit = Limit { what: "distinct tiles in a layer", most: 65_535 };
const OBJECTS: Limit = Limit { what: "objects", most: 1 << 18 };
pub(crate) const POLYGON_POINTS: Limit = Limit { what: "points in a polygon", most: 1 << 14 };
pub(crate) const POLYLINE_POINTS: Limit = Limit { what: "points in a polyline", most: 1 << 18 };
pub(crate) const TILE_SHAPES: Limit = Limit { what: "shapes on a tile", most: 1 << 12 };
pub(crate) const PROPERTY_VALUES: Limit =
    Limit { what: "values in a set of properties", most: 1 << 16 };
pub(crate) const PATTERNS: Limit = Limit { what: "patterns in a world file", most: 64 };
/// Templates, tiles and layers let a small file repeat a large thing very often.
const DETAILS: Limit =
    Limit { what: "points and properties in all objects and tiles", most: 1 << 22 };
/// The core keeps some 400 bytes for each.
const POINTS: Limit = Limit { what: "points in all polygons and polylines", most: 1 << 20 };
/// Each object is read twice.
pub(crate) const DEFAULTS: Limit =
    Limit { what: "members that classes fill in", most: 2 * DETAILS.most };

// Images and sheets.
pub(crate) const IMAGE_SIDE: Limit = Limit { what: "pixels along a side", most: 1 << 16 };
pub(crate) const IMAGE_PIXELS: Limit = Limit { what: "pixels in an image", most: 1 << 25 };
pub(crate) const SPRITE_BYTES: Limit = Limit { what: "bytes in an Aseprite file", most: 1 << 26 };
pub(crate) const EXPORT_BYTES: Limit = Limit { what: "bytes of exported JSON", most: 1 << 23 };
pub(crate) const CLIP_FILE_BYTES: Limit = Limit { what: "bytes in a clip file", most: 1 << 19 };
pub(crate) const CHUNK_BYTES: Limit =
    Limit { what: "bytes of layers, tags, slices and palettes", most: 1 << 22 };
pub(crate) const FRAMES: Limit = Limit { what: "frames", most: 1 << 14 };
pub(crate) const TAGS: Limit = Limit { what: "tags or clips", most: 1 << 12 };
pub(crate) const SLICES: Limit = Limit { what: "slices", most: 1 << 12 };
pub(crate) const SHEET_LAYERS: Limit = Limit { what: "layers", most: 1 << 12 };
pub(crate) const CELS: Limit = Limit { what: "cels", most: 1 << 18 };
pub(crate) const BOXES: Limit = Limit { what: "boxes in all frames", most: 1 << 18 };
pub(crate) const BOX_POINTS: Limit = Limit { what: "points in a box", most: 64 };
pub(crate) const BOX_NAME_BYTES: Limit = Limit { what: "bytes in a name", most: 256 };
/// Tags may overlap and repeat.
pub(crate) const CLIP_FRAMES: Limit = Limit { what: "frames in all clips", most: 1 << 18 };
pub(crate) const BOX_PIXELS: Limit = Limit { what: "pixels on layers of boxes", most: 1 << 25 };
pub(crate) const GAPS: Limit = Limit { what: "runs of pixels on layers of boxes", most: 1 << 21 };
pub(crate) const USER_DATA_BYTES: Limit = Limit { what: "bytes of user data", most: 1 << 22 };
/// The boxes of a cel with user data get a copy of their layer's.
pub(crate) const USER_DATA_COPIES: Limit =
    Limit { what: "bytes of user data on all boxes", most: 1 << 25 };
pub(crate) const SHEET_PIXELS: Limit =
    Limit { what: "pixels in all distinct pictures and their cels", most: 1 << 28 };
pub(crate) const FRAME_PIXELS: Limit = Limit { what: "pixels in one frame's cels", most: 1 << 27 };

impl Limit {
    pub(crate) fn check(&self, count: u64) -> Result<(), ErrorKind> {
        if count <= self.most {
            Ok(())
        } else {
            Err(ErrorKind::TooLarge { what: self.what, limit: self.most })
        }
    }

    pub(crate) fn spend(&self, spent: &mut u64, more: u64) -> Result<(), ErrorKind> {
        *spent = spent.saturating_add(more);
        self.check(*spent)
    }
}

/// What one level has asked for so far.
#[derive(Clone, Default)]
pub(crate) struct Budget {
    cells: u64,
    /// By layer, column and row.
    patches: HashSet<(usize, i64, i64)>,
    objects: u64,
    details: u64,
    points: u64,
}

impl Budget {
    /// Pays for a rectangle of cells, before any is unpacked.
    pub(crate) fn cells(
        &mut self,
        layer: usize,
        first: Cell,
        [width, height]: [u32; 2],
    ) -> Result<(), ErrorKind> {
        /// A row has a cost of its own, however short it is.
        const SHORTEST_ROW: u32 = 16;
        CELLS.spend(&mut self.cells, u64::from(width.max(SHORTEST_ROW)) * u64::from(height))?;
        let patches = |first: i32, count: u32| {
            i64::from(first) >> 5..=(i64::from(first) + i64::from(count) - 1) >> 5
        };
        for row in patches(first.row, height).filter(|_| height > 0) {
            for column in patches(first.column, width) {
                self.patches.insert((layer, column, row));
                PATCHES.check(self.patches.len() as u64)?;
            }
        }
        Ok(())
    }

    /// Whether the cells would take so much memory that they should be checked before they are kept.
    pub(crate) fn has_many_cells(&self) -> bool {
        self.cells > CELLS.most / 4
    }

    pub(crate) fn object(&mut self, details: u64) -> Result<(), ErrorKind> {
        OBJECTS.spend(&mut self.objects, 1)?;
        self.details(details)
    }

    pub(crate) fn points(&mut self, points: u64) -> Result<(), ErrorKind> {
        POINTS.spend(&mut self.points, points)
    }

    pub(crate) fn details(&mut self, details: u64) -> Result<(), ErrorKind> {
        DETAILS.spend(&mut self.details, details)
    }
}

/// What these names count for among the details. They are copied and searched for words.
pub(crate) fn details_of_names<'a>(names: impl IntoIterator<Item = &'a str>) -> u64 {
    names.into_iter().map(|name| name.len() as u64 / 16).sum()
}
