//! The side view: a graph of standing places, built by playing the real controller.
//!
//! ```text
//! follower ─▶ plan ─▶ graph ─▶ route            who presses the keys; the next leg; A*
//!                       │
//!                    builder ─▶ repertoire      places and edges; which stunts to try
//!                       │           │
//!                    places      flights ─▶ probe ─▶ steering
//! ```

mod agent;
mod builder;
mod crossing;
mod flights;
mod follower;
mod frame;
mod graph;
mod landing;
mod link;
mod places;
mod plan;
mod probe;
mod repertoire;
mod route;
#[cfg(feature = "serde")]
mod saved;
mod seeds;
mod steering;
mod stunt;
mod walks;

pub use agent::Agent;
pub(crate) use builder::Builder;
pub(crate) use flights::{End, NodeId, ROOT};
pub use follower::{Follower, Status};
pub use graph::{Graph, Route, Step, StepKind};
pub use landing::{Flight, FlightEnd, landing};
pub use link::{Link, LinkId, Passage};
pub(crate) use places::{COST_PER_TICK, PlaceId, Places, Posture};
pub(crate) use probe::{Outline, Pose, Probe};
pub(crate) use stunt::{Keys, Stunt};
