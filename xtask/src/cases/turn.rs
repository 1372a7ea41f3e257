//! A quarter or half turn of a whole case, with its gravity. Every result must turn with it.

use anyhow::Result;
use wallop::{Anchor, Bounds, Cell, Direction, Pose, Shape, Units};

/// The turn that takes the screen's down to this direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Turn(pub(super) Direction);

impl Turn {
    pub(super) const NONE: Self = Self(Direction::Down);

    /// Clockwise.
    fn quarters(self) -> usize {
        [Direction::Down, Direction::Left, Direction::Up]
            .iter()
            .position(|&it| it == self.0)
            .unwrap_or(3)
    }

    pub(super) fn back(self) -> Self {
        Self(if matches!(self.0, Direction::Left | Direction::Right) {
            self.0.opposite()
        } else {
            self.0
        })
    }

    pub(super) fn direction(self, direction: Direction) -> Direction {
        (0..self.quarters()).fold(direction, |it, _| it.to_the_right().opposite())
    }

    pub(super) fn vector(self, vector: Units) -> Units {
        (0..self.quarters()).fold(vector, |it, _| Units::new(-it.y, it.x))
    }

    pub(super) fn size(self, size: Units) -> Units {
        let Units { x, y } = self.vector(size);
        Units::new(x.abs(), y.abs())
    }

    /// The top-left corner of a box, once it is turned.
    pub(super) fn corner(self, corner: Units, size: Units) -> Units {
        let [a, b] = [corner, corner + size].map(|it| self.vector(it));
        Units::new(a.x.min(b.x), a.y.min(b.y))
    }

    pub(super) fn bounds(self, bounds: Bounds) -> Result<Bounds> {
        let size = bounds.size_units();
        Ok(Bounds::new(
            Anchor::Corner,
            self.corner(bounds.units(Anchor::Corner), size),
            self.size(size),
        )?)
    }

    pub(super) fn cell(self, Cell { column, row }: Cell) -> Cell {
        let Units { x, y } = self.corner(Units::new(column.into(), row.into()), Units::new(1, 1));
        Cell::new(x as i32, y as i32)
    }

    pub(super) fn shape(self, shape: &Shape) -> Result<Shape> {
        Ok(shape.posed(Pose::new().turn(90.0 * self.quarters() as f32))?.into())
    }
}
