//! What a world tells the game, and the queue in which it waits.

use alloc::collections::VecDeque;

use crate::handles::BodyId;
use crate::store::Collider;

/// Something that happened in a world. Read them with [`World::next_event`](crate::World::next_event).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// An actor began to overlap something that it senses.
    Enter(Overlap),
    /// An actor ceased to overlap it. Either of the two may have been removed.
    Exit(Overlap),
    /// A [shift](crate::World::shift) or a [change of height](crate::World::move_height) squeezed an
    /// actor between two solids.
    Crush(Crush),
    /// Events were dropped, because more than 65,536 plus 8 for each body were left unread. This
    /// event replaces the oldest ones. Until it is read, only the newest 1,024 are kept.
    Lost {
        /// How many were dropped.
        count: u64,
    },
}

/// An actor and the trigger that it entered or left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "sensor_event")]
pub struct Overlap {
    /// The actor that senses, or a trigger that [senses scenery](crate::Body::senses).
    pub actor: BodyId,
    /// The actor's user data.
    pub actor_tag: u64,
    /// What it senses. Tiles that merge are named by the first cell entered, or the last one left.
    pub trigger: Collider,
}

/// An actor that a solid has squeezed against another. The actor is flush with the obstacle, and
/// the pusher has moved on into it. In a row or a stack, each squeezed actor gets one of these,
/// which names the solids at the two ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "squish")]
pub struct Crush {
    /// The actor.
    pub actor: BodyId,
    /// The actor's user data.
    pub actor_tag: u64,
    /// The solid that pushed. Of two that closed in, the one with the lower key.
    pub pusher: Collider,
    /// What it was pushed against.
    pub obstacle: Collider,
}

/// The events that the game has not yet read.
#[derive(Clone, Debug, Default)]
pub(super) struct EventQueue(pub(super) VecDeque<Event>);

impl EventQueue {
    /// Queues the events of one change, in a world with room for this many `bodies`.
    pub(super) fn extend(&mut self, bodies: u32, events: impl IntoIterator<Item = Event>) {
        self.bound(bodies);
        self.0.extend(events);
    }

    /// Holds the unread events to their bound. It comes before more are queued, so that the events
    /// of one change are kept whole.
    #[inline]
    fn bound(&mut self, bodies: u32) {
        const KEPT: usize = 1024;
        if self.0.len() <= KEPT {
            return;
        }
        let lost_before = match self.0[0] {
            Event::Lost { count } => Some(count),
            _ if self.0.len() > 65_536 + 8 * bodies as usize => None,
            _ => return,
        };
        let dropped = self.0.drain(..self.0.len() - KEPT).len() as u64;
        let count = lost_before.map_or(dropped, |before| before.saturating_add(dropped - 1));
        self.0.push_front(Event::Lost { count });
        if lost_before.is_none() {
            self.0.shrink_to(2 * KEPT);
        }
    }
}
