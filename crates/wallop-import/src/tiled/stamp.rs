//! Where Tiled draws a tile.

use std::sync::Arc;

use crate::geometry::{Point, Transform};
use crate::map::{Flips, MapTile, Orientation, PlacedTile};

// The high bits of a global tile id. On hexagons the third and fourth are turns.
const FLIP_HORIZONTAL: u32 = 1 << 31;
const FLIP_VERTICAL: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
const TURNS: [(u32, u8); 2] = [(FLIP_DIAGONAL, 1), (1 << 28, 2)];
pub(super) const FLAGS: u32 = 0xF << 28;

/// What a tileset says about placing its tiles.
#[derive(Clone, Copy, Default)]
pub(super) struct Placing {
    pub(super) offset: Point,
    /// The point by which a tile object is placed, as shares of its size.
    pub(super) alignment: Option<Point>,
    /// Whether tiles in cells are scaled to the map's grid.
    pub(super) fits_grid: bool,
    /// Whether a scaled tile keeps its proportions.
    pub(super) keeps_aspect: bool,
}

/// A tile with its flips, ready to be put somewhere.
#[derive(Clone)]
pub(super) struct Stamp {
    pub(super) tile: Arc<MapTile>,
    pub(super) placing: Placing,
    pub(super) flags: u32,
}

impl Stamp {
    /// Stands the tile on the bottom-left corner of a cell's box.
    pub(super) fn in_cell(self, cell: Point, orientation: Orientation) -> PlacedTile {
        let size = if self.placing.fits_grid { cell } else { self.tile.size };
        let transform = self.in_box(size, orientation).moved([0.0, cell[1] - size[1]]);
        let flips = self.flips(orientation);
        PlacedTile::new(self.tile, transform, flips)
    }

    pub(super) fn flips(&self, orientation: Orientation) -> Flips {
        let (has, is_hexagon) =
            (|flag| self.flags & flag != 0, orientation == Orientation::Hexagonal);
        Flips {
            horizontal: has(FLIP_HORIZONTAL),
            vertical: has(FLIP_VERTICAL),
            diagonal: has(FLIP_DIAGONAL) && !is_hexagon,
            sixths: TURNS.iter().filter(|it| is_hexagon && has(it.0)).map(|it| it.1).sum(),
        }
    }

    /// From the tile's pixels to those of a box of this size that it is drawn in.
    pub(super) fn in_box(&self, [width, height]: Point, orientation: Orientation) -> Transform {
        let (picture, Flips { horizontal, vertical, diagonal, sixths }) =
            (self.tile.size, self.flips(orientation));
        let scale = match [width / picture[0], height / picture[1]] {
            [x, y] if self.placing.keeps_aspect => [if x < y { x } else { y }; 2],
            scale => scale,
        };
        let centered = Transform::IDENTITY.moved(picture.map(|side| -side / 2.0)).scaled(scale);
        let flips = [horizontal, vertical].map(|is_flipped| if is_flipped { -1.0 } else { 1.0 });
        let placed = if diagonal {
            // Its sides are swapped, and it still stands on the bottom-left corner.
            centered.transposed().scaled(flips).moved([height / 2.0, height - width / 2.0])
        } else {
            centered
                .scaled(flips)
                .turned(60.0 * f64::from(sixths))
                .moved([width / 2.0, height / 2.0])
        };
        placed.moved(self.offset(scale))
    }

    /// Where the corner of an object's box lies, seen from the object's position.
    pub(super) fn corner(&self, size: Point, orientation: Orientation) -> Point {
        let usual = if orientation == Orientation::Isometric { [0.5, 1.0] } else { [0.0, 1.0] };
        let alignment = self.placing.alignment.unwrap_or(usual);
        [0, 1].map(|axis| -alignment[axis] * size[axis])
    }

    /// The tileset's offset, for a tile drawn at this scale.
    pub(super) fn offset(&self, scale: Point) -> Point {
        [0, 1].map(|axis| self.placing.offset[axis] * scale[axis])
    }
}
