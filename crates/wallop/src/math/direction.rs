use core::fmt;

use super::bounds::Bounds;
use super::pixels::Vec2;
use super::units::Units;

/// A direction on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Toward lower `y`.
    Up,
    /// Toward lower `x`.
    Left,
    /// Toward higher `x`.
    Right,
    /// Toward higher `y`.
    Down,
}

impl Direction {
    /// The four directions, in the order in which a rescue tries them.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// The direction that points the other way.
    #[inline]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Down => Self::Up,
        }
    }

    /// The direction that is to the right of an actor whose down is `self`: a quarter turn
    /// anticlockwise.
    #[inline]
    pub const fn to_the_right(self) -> Self {
        match self {
            Self::Down => Self::Right,
            Self::Right => Self::Up,
            Self::Up => Self::Left,
            Self::Left => Self::Down,
        }
    }

    /// Left for a negative `x`, otherwise right.
    #[inline]
    pub(crate) fn horizontal(x: i64) -> Self {
        if x < 0 { Self::Left } else { Self::Right }
    }

    /// Up for a negative `y`, otherwise down.
    #[inline]
    pub(crate) fn vertical(y: i64) -> Self {
        if y < 0 { Self::Up } else { Self::Down }
    }

    /// The one that `vector` points most nearly in. On a tie, left or right.
    #[inline]
    pub(crate) fn nearest(vector: Units) -> Self {
        if vector.x.abs() >= vector.y.abs() {
            Self::horizontal(vector.x)
        } else {
            Self::vertical(vector.y)
        }
    }

    #[inline]
    pub(crate) const fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    #[inline]
    pub(crate) const fn unit(self) -> Units {
        match self {
            Self::Up => Units::new(0, -1),
            Self::Left => Units::new(-1, 0),
            Self::Right => Units::new(1, 0),
            Self::Down => Units::new(0, 1),
        }
    }
}

/// The vector of length 1 that points that way.
impl From<Direction> for Vec2 {
    fn from(direction: Direction) -> Self {
        direction.unit().normalized()
    }
}

/// A set of [`Direction`]s.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Directions(u8);

impl Directions {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Whether `direction` is in the set.
    #[inline]
    pub const fn contains(self, direction: Direction) -> bool {
        self.0 & (1 << direction as u8) != 0
    }

    /// Whether [`Direction::Up`] is in the set.
    #[inline]
    pub const fn up(self) -> bool {
        self.contains(Direction::Up)
    }

    /// Whether [`Direction::Down`] is in the set.
    #[inline]
    pub const fn down(self) -> bool {
        self.contains(Direction::Down)
    }

    /// Whether [`Direction::Left`] is in the set.
    #[inline]
    pub const fn left(self) -> bool {
        self.contains(Direction::Left)
    }

    /// Whether [`Direction::Right`] is in the set.
    #[inline]
    pub const fn right(self) -> bool {
        self.contains(Direction::Right)
    }

    /// Whether the set has no direction.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The directions in the set, in the order of [`Direction::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&direction| self.contains(direction))
    }

    #[inline]
    pub(crate) fn insert_if(&mut self, direction: Direction, condition: bool) {
        self.0 |= u8::from(condition) << direction as u8;
    }
}

impl FromIterator<Direction> for Directions {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        Self(directions.into_iter().fold(0, |bits, direction| bits | 1 << direction as u8))
    }
}

impl fmt::Debug for Directions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The world turned or mirrored so that `ahead` is +x and `below` is +y.
///
/// In the right frame every slide, on a floor, a ceiling or a wall, is a walk to the right over
/// the ground. So it is written once, and mirrored scenes give mirrored results by construction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) ahead: Direction,
    pub(crate) below: Direction,
    signs: Units,
}

impl Frame {
    #[inline]
    pub(crate) const fn new(ahead: Direction, below: Direction) -> Self {
        debug_assert!(ahead.is_horizontal() != below.is_horizontal());
        let (a, b) = (ahead.unit(), below.unit());
        Self { ahead, below, signs: Units::new(a.x + b.x, a.y + b.y) }
    }

    /// The world as an actor with this `down` has it: turned, and never mirrored.
    #[inline]
    pub(crate) fn upright(down: Direction) -> Self {
        Self::new(down.to_the_right(), down)
    }

    /// All eight, those that go along x first.
    pub(crate) const ALL: [Self; 8] = {
        use Direction::{Down, Left, Right, Up};
        [
            Self::new(Right, Down),
            Self::new(Right, Up),
            Self::new(Left, Down),
            Self::new(Left, Up),
            Self::new(Down, Right),
            Self::new(Down, Left),
            Self::new(Up, Right),
            Self::new(Up, Left),
        ]
    };

    /// A frame for when it only matters which way is down.
    #[inline]
    pub(crate) fn onto(below: Direction) -> Self {
        Self::new(if below.is_horizontal() { Direction::Down } else { Direction::Right }, below)
    }

    #[inline]
    pub(crate) fn upside_down(self) -> Self {
        Self::new(self.ahead, self.below.opposite())
    }

    #[inline]
    pub(crate) fn enter(self, world: Units) -> Units {
        let (x, y) = (world.x * self.signs.x, world.y * self.signs.y);
        if self.ahead.is_horizontal() { Units::new(x, y) } else { Units::new(y, x) }
    }

    #[inline]
    pub(crate) fn enter_box(self, world: &Bounds) -> Bounds {
        Bounds::spanning(self.enter(world.min), self.enter(world.max))
    }

    #[inline]
    pub(crate) fn leave_box(self, local: &Bounds) -> Bounds {
        Bounds::spanning(self.leave(local.min), self.leave(local.max))
    }

    #[inline]
    pub(crate) fn enter_side(self, world: Direction) -> Direction {
        Direction::nearest(self.enter(world.unit()))
    }

    #[inline]
    pub(crate) fn leave_side(self, local: Direction) -> Direction {
        Direction::nearest(self.leave(local.unit()))
    }

    /// For a normal. It makes no negative zero.
    #[inline]
    pub(crate) fn leave_normal(self, local: Vec2) -> Vec2 {
        Vec2::from(self.ahead) * local.x + Vec2::from(self.below) * local.y + Vec2::ZERO
    }

    #[inline]
    pub(crate) fn leave(self, local: Units) -> Units {
        let (x, y) =
            if self.ahead.is_horizontal() { (local.x, local.y) } else { (local.y, local.x) };
        Units::new(x * self.signs.x, y * self.signs.y)
    }
}
