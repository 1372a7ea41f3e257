//! The world as a character has it, whatever its down: floors are below, and x runs along them.
//!
//! All of the side view works in these terms, which are the controller's. Only the calls to a world,
//! and what goes in and out of the crate, are as on the screen.

use wallop::{Direction, Figure, Input, Rect, Units, Vec2};

use crate::aabb::Aabb;

/// By where down is on the screen. Along a floor, x keeps the sign that it has there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame(pub(crate) Direction);

impl Frame {
    /// From the screen's terms.
    #[inline]
    pub(crate) fn enter<T: Turnable>(self, it: T) -> T {
        match self.0 {
            Direction::Down => it,
            Direction::Up => it.flipped(),
            Direction::Right => it.transposed(),
            Direction::Left => it.transposed().flipped(),
        }
    }

    /// To the screen's terms.
    #[inline]
    pub(crate) fn leave<T: Turnable>(self, it: T) -> T {
        if self.0 == Direction::Left { it.flipped().transposed() } else { self.enter(it) }
    }

    /// A size on the screen as a width and a height, or the reverse.
    pub(crate) fn size(self, size: Units) -> Units {
        if self.is_sideways() { size.transposed() } else { size }
    }

    /// The sides of the screen toward lower x and higher x.
    pub(crate) fn sides(self) -> [Direction; 2] {
        match self.is_sideways() {
            true => [Direction::Up, Direction::Down],
            false => [Direction::Left, Direction::Right],
        }
    }

    fn is_sideways(self) -> bool {
        matches!(self.0, Direction::Left | Direction::Right)
    }
}

pub(crate) trait Turnable: Copy {
    /// With x and y swapped.
    fn transposed(self) -> Self;

    /// With y negated.
    fn flipped(self) -> Self;
}

impl Turnable for Units {
    fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }

    fn flipped(self) -> Self {
        Self::new(self.x, -self.y)
    }
}

impl Turnable for Vec2 {
    fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }

    fn flipped(self) -> Self {
        Self::new(self.x, 0.0 - self.y)
    }
}

impl Turnable for Input {
    fn transposed(self) -> Self {
        self.x(self.y).y(self.x)
    }

    fn flipped(self) -> Self {
        self.y(0.0 - self.y)
    }
}

impl Turnable for Aabb {
    fn transposed(self) -> Self {
        Self { min: self.min.transposed(), max: self.max.transposed() }
    }

    fn flipped(self) -> Self {
        Self { min: Units::new(self.min.x, -self.max.y), max: Units::new(self.max.x, -self.min.y) }
    }
}

impl Turnable for Figure {
    fn transposed(self) -> Self {
        match self {
            Self::Rect(Rect { x, y, w, h }) => Self::Rect(Rect::new(y, x, h, w)),
            _ => with_points(self, Vec2::transposed),
        }
    }

    fn flipped(self) -> Self {
        match self {
            Self::Rect(Rect { x, y, w, h }) => Self::Rect(Rect::new(x, -(y + h), w, h)),
            _ => with_points(self, Vec2::flipped),
        }
    }
}

fn with_points(figure: Figure, turn: fn(Vec2) -> Vec2) -> Figure {
    match figure {
        Figure::Line(ends) => Figure::Line(ends.map(turn)),
        Figure::Triangle(corners) => Figure::Triangle(corners.map(turn)),
        Figure::Capsule { ends, radius } => Figure::Capsule { ends: ends.map(turn), radius },
        other => other,
    }
}
