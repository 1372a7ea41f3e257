//! What a move tells the game.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use super::solver::SolverScratch;
use crate::geometry::Surface;
use crate::handles::BodyId;
use crate::math::{Bounds, Direction, Directions, Vec2};
use crate::mover::{MoveEnd, PlannedContact, Touching};
use crate::store::{Collider, ColliderKey, Store};

/// The result of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the actor ended.
    pub bounds: Bounds,
    /// The floor, walls and ceiling that it touches there. This depends only on position, so it
    /// holds at zero speed.
    pub touching: Touching,
    /// The directions in which this move was cut short.
    pub blocked: Directions,
    /// What it stands on.
    pub floor: Option<Floor>,
    /// The unit normal of the first slanted wall or ceiling that it ran into, for a bounce. In
    /// top-down view, that of the first slanted surface. For other surfaces, see `blocked` and
    /// `floor`.
    pub slant: Option<Vec2>,
    /// Whether it started too deep inside a solid to be pushed out, and so did not move.
    pub stuck: bool,
    /// Whether it was [told to stop at ledges](crate::Move::stopping_at_ledges), and did.
    pub at_ledge: bool,
    /// Another actor that it still overlaps, although the two block each other, because there is no
    /// room to separate them. Of several, the one with the lowest key.
    pub jammed_in: Option<BodyId>,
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

/// One thing that an actor touches, or met during a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// What it is.
    pub collider: Collider,
    /// On which side of the actor it is.
    pub side: Direction,
    /// What kind of surface it is. `None` in top-down view.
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
#[derive(Default)]
pub struct Contacts {
    pub(super) list: Vec<Contact>,
    /// Lent to the calls that take `&World`.
    pub(super) scratch: SolverScratch,
}

crate::snapshot!(@clone Contacts: list; scratch);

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

impl Moved {
    #[inline(always)]
    pub(super) fn new(store: &Store, end: MoveEnd<ColliderKey>) -> Self {
        let MoveEnd { bounds, touching, blocked, floor, slant, stuck, at_ledge } = end;
        let floor = floor.map(|(key, normal)| Floor { collider: store.collider(key), normal });
        Self { bounds, touching, blocked, floor, slant, stuck, at_ledge, jammed_in: None }
    }
}

/// Replaces `list` with the contacts of a plan.
pub(super) fn list_contacts(
    store: &Store,
    planned: &[PlannedContact<ColliderKey>],
    list: &mut Vec<Contact>,
) {
    list.clear();
    list.extend(planned.iter().map(|&PlannedContact { key, side, surface, normal, bounds }| {
        Contact { collider: store.collider(key), side, surface, normal, bounds }
    }));
}
