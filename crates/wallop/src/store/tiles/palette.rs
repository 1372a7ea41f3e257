use alloc::boxed::Box;
use alloc::vec::Vec;
use core::num::NonZeroU16;

use crate::checksum::{Checksum, fold};
use crate::error::Error;
use crate::geometry::{Shape, ToShape};
use crate::groups::{Groups, Role};
use crate::height::Span;
use crate::math::{Bounds, Direction, ToUnits, Units, distance_to_units};

/// An entry in one layer's palette, from [`TileLayer::define`](crate::TileLayer::define).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub(crate) NonZeroU16);

impl Tile {
    /// Its place in the palette: 0 for the first tile defined, and so on.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }

    /// From 1, and 0 for none.
    #[inline]
    pub(crate) fn number(tile: Option<Self>) -> u16 {
        tile.map_or(0, |tile| tile.0.get())
    }

    pub(crate) fn numbered(number: u16) -> Option<Self> {
        NonZeroU16::new(number).map(Self)
    }
}

/// One part of a tile. It fills the cell unless it is given a shape.
///
/// ```
/// use wallop::{Groups, Part, Rect, TileLayer};
///
/// let mut layer = TileLayer::new([0.0, 0.0], [16.0, 16.0])?;
/// let ramp = layer.define([Part::solid().slope(0.0, 8.0)])?;
/// let slab = layer.define([Part::solid().shape(Rect::new(0.0, 8.0, 16.0, 8.0))])?;
/// let coin = layer.define([Part::trigger().each_cell().tag(10)])?;
/// let rungs = Part::trigger().groups(Groups::TRIGGER | Groups::LADDER);
/// let ladder_top = layer.define([Part::plank(), rungs])?;
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Part {
    outline: TileOutline,
    role: Role,
    groups: Groups,
    height: Span,
    tag: u64,
    each_cell: bool,
    belt: Result<Units, Error>,
    facing: Option<Direction>,
}

#[derive(Clone, Debug)]
enum TileOutline {
    WholeCell,
    Slope { left: f32, right: f32 },
    Given(Result<Shape, Error>),
}

impl Part {
    /// A part that blocks from every side.
    pub fn solid() -> Self {
        Self::new(Role::Solid)
    }

    /// A part whose top is a one-way platform.
    #[doc(alias = "one_way_platform")]
    pub fn plank() -> Self {
        Self::new(Role::Plank)
    }

    /// A part that reports actors.
    ///
    /// Parts of the same groups and tag merge into one zone where their cells share a side: an actor
    /// enters when it overlaps the first of them, and exits when it overlaps none. A part that
    /// overhangs its cell, as a hexagon does, also merges with those that it overlaps or lies along.
    pub fn trigger() -> Self {
        Self::new(Role::Trigger)
    }

    fn new(role: Role) -> Self {
        let (groups, height) = (role.group(), Span::ENDLESS);
        let (outline, belt) = (TileOutline::WholeCell, Ok(Units::ZERO));
        Self { outline, role, groups, height, tag: 0, each_cell: false, belt, facing: None }
    }

    /// Gives it any shape, relative to the cell's top-left corner. It may overhang the cell.
    pub fn shape(self, shape: impl ToShape) -> Self {
        Self { outline: TileOutline::Given(shape.checked_shape("shape")), ..self }
    }

    /// Makes it a slope that is this many pixels high at the cell's left and right edges.
    pub fn slope(self, left: f32, right: f32) -> Self {
        Self { outline: TileOutline::Slope { left, right }, ..self }
    }

    /// Replaces its groups, which start as [`Role::group`].
    pub fn groups(self, groups: Groups) -> Self {
        Self { groups, ..self }
    }

    /// Gives it a range of height above the ground. Two that both have one meet only where the
    /// spans overlap.
    pub fn height(self, height: Span) -> Self {
        Self { height, ..self }
    }

    /// Sets its user data, which comes back in every result that names it.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Makes every cell a trigger of its own, as for coins, instead of merging with its neighbours.
    pub fn each_cell(self) -> Self {
        Self { each_cell: true, ..self }
    }

    /// Sets the side from which a one-way platform blocks, as [`Body::facing`](crate::Body::facing)
    /// does.
    pub fn facing(self, side: Direction) -> Self {
        Self { facing: Some(side), ..self }
    }

    /// Makes it a conveyor belt, as [`Body::conveyor`](crate::Body::conveyor) does.
    #[doc(alias = "belt")]
    pub fn conveyor(self, by: impl ToUnits) -> Self {
        Self { belt: by.checked("conveyor"), ..self }
    }

    pub(super) fn fitted(self, cell: Units) -> Result<TilePart, Error> {
        let shape = match self.outline {
            TileOutline::WholeCell => Shape::rect(Bounds::sized(Units::ZERO, cell))?,
            TileOutline::Slope { left, right } => Shape::polygon([
                Units::new(0, cell.y - distance_to_units(left, "left")?),
                Units::new(cell.x, cell.y - distance_to_units(right, "right")?),
                cell,
                Units::new(0, cell.y),
            ])?,
            TileOutline::Given(shape) => shape?,
        };
        let Self { role, groups, height, tag, each_cell, belt, facing, .. } = self;
        role.check_facing(facing.is_some())?;
        Ok(TilePart { shape, role, groups, height, tag, each_cell, belt: belt?, facing })
    }
}

/// A [`Part`] as its layer keeps it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TilePart {
    pub(crate) shape: Shape,
    pub(crate) role: Role,
    pub(crate) groups: Groups,
    pub(crate) height: Span,
    pub(crate) tag: u64,
    pub(crate) each_cell: bool,
    pub(crate) belt: Units,
    pub(crate) facing: Option<Direction>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PaletteEntry {
    parts: Box<[TilePart]>,
    is_block: bool,
    /// Whether its first part is a plank along the top of the cell, at every height, and in [`Groups::PLANK`] alone.
    has_plank: bool,
    /// The groups of all but that part, and whether each of those is an upright box.
    others: Groups,
    are_boxes: bool,
}

/// The groups of some parts that are neither plain blocks nor plain one-way platforms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OtherParts {
    pub(crate) all: Groups,
    /// At least of those that are no upright boxes.
    pub(crate) not_boxes: Groups,
}

impl OtherParts {
    pub(crate) const NONE: Self = Self::boxes(Groups::NONE);

    pub(crate) const fn boxes(all: Groups) -> Self {
        Self { all, not_boxes: Groups::NONE }
    }

    pub(super) fn of(parts: &[TilePart]) -> Self {
        parts.iter().fold(Self::NONE, |others, TilePart { shape, groups, .. }| {
            let not_boxes = if shape.geometry.is_some() { *groups } else { Groups::NONE };
            others.and(Self { all: *groups, not_boxes })
        })
    }

    #[inline(always)]
    pub(crate) fn and(self, other: Self) -> Self {
        Self { all: self.all | other.all, not_boxes: self.not_boxes | other.not_boxes }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Palette {
    pub(crate) entries: Vec<PaletteEntry>,
    pub(crate) checksum: u64,
}

impl Palette {
    pub(super) fn add(&mut self, parts: Box<[TilePart]>, cell: Units) -> Result<Tile, Error> {
        let number = u16::try_from(self.entries.len() + 1).ok();
        let tile = number.and_then(Tile::numbered).ok_or(Error::PaletteFull)?;
        let whole_cell = Shape { bounds: Bounds::sized(Units::ZERO, cell), geometry: None };
        let is_block = matches!(&*parts, [TilePart { shape, role: Role::Solid, groups, height: Span::ENDLESS, .. }]
            if *shape == whole_cell && groups.contains(Groups::SOLID));
        let has_plank = matches!(&*parts, [TilePart { shape, role: Role::Plank, groups: Groups::PLANK, height: Span::ENDLESS, facing: None, .. }, ..]
            if shape.geometry.is_none() && shape.bounds.min == Units::ZERO && shape.bounds.max.x == cell.x);
        let OtherParts { all: others, not_boxes } =
            OtherParts::of(&parts[usize::from(has_plank)..]);
        let are_boxes = not_boxes == Groups::NONE;
        self.checksum = fold([self.checksum, parts.checksum()]);
        self.entries.push(PaletteEntry { parts, is_block, has_plank, others, are_boxes });
        Ok(tile)
    }

    pub(super) fn has(&self, tile: Tile) -> bool {
        tile.index() < self.entries.len()
    }

    /// Whether a tile is nothing but a solid that fills its cell at every height and is in [`Groups::SOLID`].
    #[inline]
    pub(crate) fn is_block(&self, tile: Tile) -> bool {
        self.entries[tile.index()].is_block
    }

    #[inline]
    pub(super) fn plank_and_others(&self, tile: Tile) -> (bool, OtherParts) {
        let entry = &self.entries[tile.index()];
        let not_boxes = if entry.are_boxes { Groups::NONE } else { entry.others };
        (entry.has_plank, OtherParts { all: entry.others, not_boxes })
    }

    #[inline]
    pub(super) fn parts(&self, tile: Tile) -> &[TilePart] {
        &self.entries[tile.index()].parts
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = &[TilePart]> {
        self.entries.iter().map(|entry| &*entry.parts)
    }
}
