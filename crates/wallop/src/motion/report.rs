//! What a move tells the game.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use super::Scratch;
use crate::{Bounds, Collider, Direction, Directions, Vec2, View};

/// The result of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the actor ended.
    pub bounds: Bounds,
    /// What it touches there. This is a fact of position, so it holds at zero speed.
    pub touching: Touching,
    /// The directions in which a part of this move was cut or dropped.
    pub blocked: Directions,
    /// What it stands on.
    pub floor: Option<Floor>,
    /// Whether it started too deep inside a solid to be rescued, and so stayed where it was.
    pub stuck: bool,
    /// Whether it was [told to stop at ledges](crate::Move::stopping_at_ledges), and did.
    pub at_ledge: bool,
}

/// What an actor stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Floor {
    /// Of several, the first: tile layers before bodies, then by key, then by row and column.
    pub collider: Collider,
    /// Of length 1. Straight up on level ground, on a corner and in a wedge.
    pub normal: Vec2,
}

/// What a surface is to an actor in side view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Surface {
    /// No steeper than the actor's slope limit and met from above, or a corner or wedge under it.
    Floor,
    /// Steeper than the actor's slope limit.
    Wall,
    /// No steeper than the actor's slope limit and met from below.
    Ceiling,
}

/// The sides on which an actor has something one unit away.
///
/// In side view that is a floor below, a ceiling above, or a wall to the left or right, so an
/// actor on a ramp touches only the floor. In top view it is any solid, and no kind of surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Touching {
    pub(super) sides: Directions,
    pub(super) view: View,
}

impl Touching {
    /// The sides, as directions on the screen.
    #[inline]
    pub const fn sides(self) -> Directions {
        self.sides
    }

    /// Whether it touches a surface of this kind.
    #[inline]
    pub const fn surface(self, surface: Surface) -> bool {
        matches!(self.view, View::Side)
            && match surface {
                Surface::Floor => self.sides.down(),
                Surface::Wall => self.sides.left() || self.sides.right(),
                Surface::Ceiling => self.sides.up(),
            }
    }

    /// Whether it stands on a floor.
    #[inline]
    pub const fn floor(self) -> bool {
        self.surface(Surface::Floor)
    }

    /// Whether it touches a wall on either side.
    #[inline]
    pub const fn wall(self) -> bool {
        self.surface(Surface::Wall)
    }

    /// Whether it touches a ceiling.
    #[inline]
    pub const fn ceiling(self) -> bool {
        self.surface(Surface::Ceiling)
    }
}

/// One thing that an actor touches, or met during a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// What it is.
    pub collider: Collider,
    /// On which side of the actor it is.
    pub side: Direction,
    /// What kind of surface it is. `None` in top view.
    pub surface: Option<Surface>,
    /// The surface's outward normal, of length 1.
    pub normal: Vec2,
    /// Where the actor was when it first touched it.
    pub bounds: Bounds,
}

/// A list of [`Contact`]s that a game keeps and reuses, so that listing them allocates nothing.
///
/// It does not borrow the world, so the game can change that while it reads.
///
/// ```
/// use wallop::{Body, Contacts, Rect, Surface, World};
///
/// let mut world = World::new();
/// let block = world.add(Body::solid(Rect::new(0.0, 0.0, 16.0, 16.0)))?;
/// let hero = world.add(Body::actor(Rect::new(2.0, 20.0, 12.0, 16.0)))?;
///
/// let mut contacts = Contacts::new();
/// world.move_with_contacts(hero, [0.0, -9.0], &mut contacts)?;
/// for contact in &contacts {
///     if let (Some(Surface::Ceiling), Some(body)) = (contact.surface, contact.collider.body()) {
///         world.remove(body)?;
///     }
/// }
/// assert!(!world.contains(block));
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Contacts {
    pub(super) list: Vec<Contact>,
    /// Lent to the calls that take `&World`.
    pub(super) scratch: Scratch,
}

impl Contacts {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Deref for Contacts {
    type Target = [Contact];
    fn deref(&self) -> &[Contact] {
        &self.list
    }
}

impl<'a> IntoIterator for &'a Contacts {
    type Item = &'a Contact;
    type IntoIter = core::slice::Iter<'a, Contact>;
    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}

impl fmt::Debug for Contacts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.list.fmt(f)
    }
}
