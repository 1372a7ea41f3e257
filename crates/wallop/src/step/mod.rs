//! The only code that changes a world. Each change is planned from a `&Store`, and then
//! [committed](commit), which also queues its events.

mod actor_move;
mod blockers;
mod commit;
#[cfg(feature = "rayon")]
mod drafts;
mod events;
mod height;
mod motions;
mod report;
mod resize;
mod routes;
mod shift;
mod short_move;
mod solver;
mod standings;
mod triggers;
mod turn;

use alloc::vec::Vec;

pub use actor_move::Move;
pub(crate) use actor_move::{list_touching, move_plainly, move_with_contacts, preview_move};
pub(crate) use commit::WorldState;
#[cfg(feature = "rayon")]
pub(crate) use drafts::Drafts;
pub use events::{Crush, Event, Overlap};
use height::HeightPlan;
pub(crate) use height::top_under;
pub use height::{Footing, MovedHeight};
pub use report::{Contact, Contacts, Floor, Moved};
pub(crate) use resize::{crouch_actor, resize_actor};
pub(crate) use shift::Belts;
pub use shift::Shift;
pub(crate) use solver::SolverScratch;
pub(crate) use triggers::Watched;

/// Buffers that are reused, so that a steady tick allocates nothing. None of it is part of the state.
#[derive(Debug, Default)]
pub(crate) struct StepScratch {
    pub(crate) solver: SolverScratch,
    pub(crate) height: HeightPlan,
    /// The places of a batch's items, in the order of their actors.
    pub(crate) turns: Vec<u32>,
    #[cfg(feature = "rayon")]
    pub(crate) drafts: Vec<Drafts>,
}
