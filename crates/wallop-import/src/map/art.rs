//! What it takes to draw a level as its editor does. None of it bears on collision.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::PathBuf;

use wallop::{Cell, Rect, Vec2};

use super::layer::Layer;
use super::tile::MapTile;
use crate::geometry::{Point, Transform, from_units};

/// An image file that a level shows. [`Loader::read_image`](crate::Loader::read_image) reads it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Image {
    /// Where it should be. It has not been looked for.
    pub path: PathBuf,
    /// The red, green and blue of a colour that stands for transparency.
    pub transparent: Option<[u8; 3]>,
}

/// A part of an image, at a place in the world: a tile, a tile object or an image layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// The image, as an index into [`Level::images`](crate::Level::images).
    pub image: usize,
    /// Where it goes, with all flips, turns and offsets. As in SVG's `matrix(a b c d e f)`, the
    /// point (x, y) from the corner of its [source](Self::source) lands on
    /// (ax + cy + e, bx + dy + f).
    pub transform: [f32; 6],
    /// From 0 to 1. That of its layer comes on top.
    pub opacity: f32,
    region: Region,
}

/// How a layer is shown. What its groups say is included.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// From 0 to 1.
    pub opacity: f32,
    /// The red, green, blue and alpha that its pictures are multiplied by. White changes nothing.
    pub tint: [u8; 4],
    /// How fast it scrolls along each axis: 1 with the world, and 0 not at all.
    pub parallax: Vec2,
    /// Whether an image layer repeats along x, and along y.
    pub repeats: [bool; 2],
}

impl Style {
    pub(crate) const PLAIN: Self = Self {
        opacity: 1.0,
        tint: [u8::MAX; 4],
        parallax: Vec2::new(1.0, 1.0),
        repeats: [false; 2],
    };
}

/// A part of an image, at no place yet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crop {
    pub(crate) image: usize,
    pub(crate) region: Region,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Region {
    Whole,
    Part(Rect),
    /// A tile of a sheet. Tiled counts the columns from the image, whatever the tileset says.
    Tile {
        id: u32,
        size: Vec2,
        margin: f32,
        spacing: f32,
    },
}

impl Crop {
    pub(crate) fn at(self, transform: Transform) -> Picture {
        let Self { image, region } = self;
        Picture { image, transform: transform.to_matrix(), opacity: 1.0, region }
    }
}

impl Picture {
    /// The part of the image that is shown. Maps often misstate the size of an image or leave it
    /// out, so this takes the true one. The part may reach outside an image that has shrunk.
    pub fn source(&self, image_size: impl Into<Vec2>) -> Rect {
        let image = image_size.into();
        match self.region {
            Region::Whole => Rect::new(0.0, 0.0, image.x, image.y),
            Region::Part(rect) => rect,
            Region::Tile { id, size, margin, spacing } => {
                let columns = (((image.x - margin + spacing) / (size.x + spacing)) as u32).max(1);
                let start = |index: u32, side: f32| margin + index as f32 * (side + spacing);
                Rect::new(start(id % columns, size.x), start(id / columns, size.y), size.x, size.y)
            }
        }
    }

    pub(crate) fn moved(mut self, by: Vec2) -> Self {
        self.transform[4] += by.x;
        self.transform[5] += by.y;
        self
    }

    pub(crate) fn faded(self, opacity: f32) -> Self {
        Self { opacity: opacity.clamp(0.0, 1.0), ..self }
    }

    /// The least and the greatest x and y that it covers, if its size is known.
    fn extent(&self) -> Option<[Point; 2]> {
        let Rect { w, h, .. } = (self.region != Region::Whole).then(|| self.source([0.0; 2]))?;
        let [a, b, c, d, e, f] = self.transform;
        let reach = |is_counted: fn(&f32) -> bool| {
            let axes = [(e, [a * w, c * h]), (f, [b * w, d * h])];
            axes.map(|(start, sides)| {
                f64::from(start + sides.into_iter().filter(is_counted).sum::<f32>())
            })
        };
        Some([reach(|side| *side < 0.0), reach(|side| *side > 0.0)])
    }

    fn may_show_in(&self, [low, high]: [Point; 2]) -> bool {
        self.extent()
            .is_none_or(|[min, max]| (0..2).all(|it| min[it] < high[it] && low[it] < max[it]))
    }
}

/// The order in which the cells of an orthogonal layer are drawn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CellOrder {
    pub(crate) leftward: bool,
    pub(crate) upward: bool,
}

impl Layer {
    /// Its pictures that may show in `area`, from back to front, before any parallax.
    ///
    /// A hidden layer has pictures too, but a hidden object has none. An image layer's is always given.
    pub fn pictures(&self, area: impl Into<Rect>) -> impl Iterator<Item = Picture> {
        self.shown(area.into(), None)
    }

    /// Like [`pictures`](Self::pictures), this many milliseconds into the animations of its tiles.
    pub fn pictures_at(&self, area: impl Into<Rect>, millis: u64) -> impl Iterator<Item = Picture> {
        self.shown(area.into(), Some(millis))
    }

    fn shown(
        &self,
        Rect { x, y, w, h }: Rect,
        millis: Option<u64>,
    ) -> impl Iterator<Item = Picture> {
        let area = [[x, y], [x + w, y + h]].map(|corner| corner.map(f64::from));
        let origin = from_units(self.offset);
        let crop = move |tile: &MapTile| millis.map_or(tile.crop, |millis| tile.crop_at(millis));
        let in_cells = self.cells_to_draw(area).into_iter().filter_map(move |(cell, entry)| {
            let placed = self.cells.placed(entry)?;
            Some(
                crop(&placed.tile)?
                    .at(placed.transform.moved(self.grid.corner(cell)).moved(origin)),
            )
        });
        let loose = self.loose_pictures.iter().enumerate().map(move |(index, &picture)| {
            let now = self.animated.get(&index).and_then(|tile| crop(tile));
            now.map_or(picture, |Crop { image, region }| Picture { image, region, ..picture })
        });
        in_cells.chain(loose).filter(move |it| it.may_show_in(area))
    }

    /// The cells that are near enough to reach into `area`, with their entries, in order.
    fn cells_to_draw(&self, [low, high]: [Point; 2]) -> Vec<(Cell, u16)> {
        let pictures =
            self.cells.palette.iter().filter_map(|it| Some(it.tile.crop?.at(it.transform)));
        let extents = pictures.flat_map(|it| it.extent().unwrap_or([[0.0; 2], self.grid.tile]));
        let Some(reach) = extents.flatten().map(|it| it.abs() as u32).max() else {
            return Vec::new();
        };
        let (reach, origin) = (f64::from(reach) + 1.0, from_units(self.offset));
        let ends = |axis: usize| {
            let line =
                |at: f64| ((at - origin[axis]) / self.grid.step[axis]).clamp(-1e8, 1e8) as i32;
            [line(low[axis] - reach) - 2, line(high[axis] + reach) + 2]
        };
        let corners = ends(0).map(|x| ends(1).map(|y| self.grid.near_world(Cell::new(x, y))));
        let span = |along: fn(&Cell) -> i32| {
            let lines = || corners.as_flattened().iter().map(along);
            lines().min().unwrap_or(0)..=lines().max().unwrap_or(0)
        };
        let mut cells: Vec<_> =
            self.cells.within(span(|it| it.column), span(|it| it.row)).collect();
        match self.cell_order {
            _ if !self.grid.is_orthogonal() => cells.sort_by_key(|it| self.grid.to_world(it.0)),
            CellOrder { leftward: false, upward: false } => {}
            CellOrder { leftward: true, upward: true } => cells.reverse(),
            CellOrder { leftward: true, .. } => cells.sort_by_key(|(it, _)| (it.row, -it.column)),
            CellOrder { upward: true, .. } => cells.sort_by_key(|(it, _)| Reverse(it.row)),
        }
        cells
    }
}

/// The images of a level, each listed once.
#[derive(Default)]
pub(crate) struct Images {
    pub(crate) list: Vec<Image>,
    indices: HashMap<Image, usize>,
}

impl Images {
    pub(crate) fn add(&mut self, path: PathBuf, transparent: Option<[u8; 3]>) -> usize {
        *self.indices.entry(Image { path, transparent }).or_insert_with_key(|image| {
            self.list.push(image.clone());
            self.list.len() - 1
        })
    }
}
