//! Bodies and layers, the queries on them, and the queue of events.

mod bodies;
mod cast;
mod collider;
mod compare;
mod course;
mod events;
mod gaits;
mod height;
mod layers;
mod masks;
mod motions;
mod query;
#[cfg(feature = "serde")]
mod saved;
mod scene;
mod sensing;
mod stored;

use alloc::collections::VecDeque;

pub use cast::Hit;
pub use collider::{Collider, Thing};
pub(crate) use course::Owner;
pub use events::{Crush, Event, Overlap};
pub use height::Footing;
pub use layers::LayerId;
pub(crate) use motions::{Motions, Waypoint};
pub(crate) use scene::{Found, Rank, Scene, Source};
pub(crate) use sensing::Watched;
pub(crate) use stored::Order;

use crate::motion;

/// All the bodies and tile layers of a game, and the events that it has not yet read.
///
/// A clone is a complete snapshot, in which every handle stays valid. Tiles and shapes are shared
/// until one side edits them, and [`clone_from`](Clone::clone_from) reuses its memory.
#[derive(Debug, Default)]
pub struct World {
    pub(crate) scene: Scene,
    pub(crate) events: VecDeque<Event>,
    /// Room to work in, so that a steady tick allocates nothing. None of it is part of the state.
    sensing: sensing::Scratch,
    pub(crate) motion: motion::Scratch,
    pub(crate) shifting: motion::ShiftScratch,
    pub(crate) pushing: motion::PushScratch,
}

impl World {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the oldest event that has not been read. Events wait until they are.
    ///
    /// The game may change the world between calls, and what that causes joins the queue.
    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self { scene: self.scene.clone(), events: self.events.clone(), ..Self::default() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.scene.clone_from(&source.scene);
        self.events.clone_from(&source.events);
    }
}
