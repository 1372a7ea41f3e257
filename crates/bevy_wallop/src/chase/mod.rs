//! Entities that find their way to a goal.

mod link;
mod steer;
mod walk;

use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use wallop::{Checksum, Groups};
use wallop_nav::{Follower, Status};

pub use link::NavLink;
pub(crate) use steer::steer;
use walk::Walk;

use crate::tracked::Tracked;

/// Takes an entity to a goal, or after one that moves, by the scenery that stands still.
///
/// | Beside | It goes |
/// | --- | --- |
/// | A [`Controller`](crate::Controller) | By that controller's own runs, jumps and climbs. It takes the place of the controller's input. |
/// | Any other actor | By the shortest way for its shape: from above, or flying. |
/// | A [`HordeMember`](crate::HordeMember) | Down a flow field, which all of its size and goal share. |
///
/// The last two add their [`Velocity`](crate::Velocity), as for a knock-back.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Tracked)]
#[must_use]
#[doc(alias = "NavigationAgent", alias = "pathfinding", alias = "follower")]
pub struct Chaser {
    /// Change it at any time.
    #[entities]
    pub goal: Goal,
    /// How fast it goes, unless it has a controller. Default: 60.
    pub speed: f32,
    /// The groups that it keeps out of. Default: hazards.
    pub deadly: Groups,
    #[reflect(ignore)]
    plan: Plan,
}

/// Where a [`Chaser`] is going.
#[derive(Reflect, MapEntities, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// Nowhere: the game steers. So it is while the goal's entity is despawned or disabled.
    #[default]
    None,
    /// An entity that has a [`Body`](crate::Body) or another of Wallop's components. `Tracked` will do.
    Entity(#[entities] Entity),
    /// A point of the world: for the feet of one with a controller, and the middle of any other.
    Point(Vec2),
}

impl From<Entity> for Goal {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}

impl From<Vec2> for Goal {
    fn from(point: Vec2) -> Self {
        Self::Point(point)
    }
}

/// A new one can take over at any time.
#[derive(Clone, Debug, Default)]
struct Plan {
    follower: Follower,
    walk: Option<Walk>,
    status: Status,
    velocity: Vec2,
    link: Option<Entity>,
}

impl Default for Chaser {
    fn default() -> Self {
        Self::new(Goal::None)
    }
}

impl Chaser {
    /// One that goes after an entity, or to a point.
    pub fn new(goal: impl Into<Goal>) -> Self {
        Self { goal: goal.into(), speed: 60.0, deadly: Groups::HAZARD, plan: Plan::default() }
    }

    /// Sets [`speed`](field@Self::speed).
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Sets [`deadly`](field@Self::deadly).
    pub fn deadly(self, deadly: Groups) -> Self {
        Self { deadly, ..self }
    }

    /// What it did in the last tick. With no goal it has [`NoRoute`](Status::NoRoute).
    pub fn status(&self) -> Status {
        self.plan.status
    }

    /// The entity of the [`NavLink`] that it is at or on: the door to open for it.
    pub fn link(&self) -> Option<Entity> {
        self.plan.link
    }

    /// How fast it chose to go in the last tick. With a controller, ask [that](crate::Controller::velocity).
    pub fn velocity(&self) -> Vec2 {
        self.plan.velocity
    }

    /// Those that it names.
    pub(crate) fn entities(&mut self) -> impl Iterator<Item = &mut Entity> {
        let goal = if let Goal::Entity(it) = &mut self.goal { Some(it) } else { None };
        goal.into_iter().chain(&mut self.plan.link)
    }
}

/// Entity ids have no part in it.
impl Checksum for Chaser {
    fn checksum(&self) -> u64 {
        let Plan { follower, walk, status, .. } = &self.plan;
        (self.speed, self.deadly, follower, walk, status).checksum()
    }
}
