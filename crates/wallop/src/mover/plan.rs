//! What the mover gives back. `K` names an obstacle: see [`ObstacleSource::Key`](super::ObstacleSource::Key).

use crate::geometry::{Surface, View};
use crate::math::{Bounds, Direction, Directions, Units, Vec2};

/// A move that has been worked out and not yet made.
pub(crate) struct MovePlan<'a, K> {
    pub(crate) end: MoveEnd<K>,
    /// The actor's corner: where it began, after any depenetration, and wherever it turned or ended.
    pub(crate) path: &'a [Units],
    /// In the order met. It is empty unless they were asked for.
    pub(crate) contacts: &'a [PlannedContact<K>],
}

/// The fields are those of [`Moved`](crate::Moved).
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveEnd<K> {
    pub(crate) bounds: Bounds,
    pub(crate) touching: Touching,
    pub(crate) blocked: Directions,
    /// With its normal, of length 1.
    pub(crate) floor: Option<(K, Vec2)>,
    pub(crate) slant: Option<Vec2>,
    pub(crate) stuck: bool,
    pub(crate) at_ledge: bool,
}

/// The fields are those of [`Contact`](crate::Contact).
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlannedContact<K> {
    pub(crate) key: K,
    pub(crate) side: Direction,
    pub(crate) surface: Option<Surface>,
    pub(crate) normal: Vec2,
    pub(crate) bounds: Bounds,
}

/// What a [`ForcedMotion`](super::ForcedMotion) comes to.
pub(crate) struct ForcedPlan<K> {
    pub(crate) travel: Units,
    pub(crate) nudge_left: i64,
    /// What is most in its way, if it did not go exactly as it was asked.
    pub(crate) obstacle: Option<K>,
}

/// A ground, wall and ceiling check: the sides on which an actor has something within 1/256 px.
///
/// In side view that is a floor below, a ceiling above, or a wall to the left or right, by the
/// actor's own [down](crate::ActorSettings::down). So an actor on a ramp touches only the floor. In
/// top-down view it is any solid, and no kind of surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "grounded", alias = "is_on_floor")]
pub struct Touching {
    pub(crate) sides: Directions,
    pub(crate) view: View,
    pub(crate) down: Direction,
}

impl Default for Touching {
    fn default() -> Self {
        Self::upright(Directions::NONE, View::Side)
    }
}

impl Touching {
    #[inline(always)]
    pub(super) const fn upright(sides: Directions, view: View) -> Self {
        Self { sides, view, down: Direction::Down }
    }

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
                Surface::Floor => self.sides.contains(self.down),
                Surface::Wall => {
                    self.sides.contains(self.down.to_the_right())
                        || self.sides.contains(self.down.to_the_right().opposite())
                }
                Surface::Ceiling => self.sides.contains(self.down.opposite()),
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
