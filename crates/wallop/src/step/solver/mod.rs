//! The one solver for all that carries and pushes: a shift, a push, and the move of an actor that has
//! riders.
//!
//! It prevents overlap, and never repairs it. Actors move one at a time, each by one call of the
//! mover among the others as they then stand ([`stride`]). So whatever order it tries, no two that
//! block each other come to overlap, and the order only decides who gets how far.
//!
//! ```text
//! shift ──▶ island ──▶ carry ─────────────────┐
//!             │                               ▼
//!             └──────▶ pushers ──▶ row ──▶ travel ──▶ stride ──▶ mover
//!                         │         ▲       ▲  │
//!                       crush      push    move_by    load: who rides whom
//! ```
//!
//! Nothing here changes the world. The places of the actors are kept in an overlay ([`places`]), with a
//! journal, so that an attempt can be taken back. No function calls itself, so a row or a tower may be
//! of any length.

mod carry;
mod crush;
mod flood;
mod island;
mod load;
mod own_move;
mod parting;
mod places;
mod plan;
mod pushers;
mod row;
mod stride;
mod travel;
mod turning;

use alloc::vec::Vec;

pub(super) use own_move::{OwnMove, is_entangled};
use places::Places;
pub(super) use plan::Plan;

use super::motions::Motions;
use crate::math::{Fraction, Units};
use crate::mover::{MoveEnd, MoverScratch, PlannedContact};
use crate::store::{ColliderKey, Store};

/// Buffers that are reused, so that a steady tick allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct SolverScratch {
    pub(super) mover: MoverScratch<ColliderKey>,
    pub(super) plan: Plan,
    lists: Lists,
}

#[derive(Debug, Default)]
struct Lists {
    island: Vec<u32>,
    islands: flood::KnownIslands,
    pushers: Vec<pushers::Pusher>,
    squeezed: Vec<crush::Squeezed>,
    row: Vec<(u32, stride::Drive)>,
    pushed: Vec<u32>,
    load: Vec<load::Borne>,
    lifted: Vec<u32>,
    near: Vec<u32>,
    legs: Vec<Units>,
    /// Of the own move that is being solved.
    contacts: Vec<PlannedContact<ColliderKey>>,
}

/// One change, as it is worked out.
struct Solver<'a> {
    store: &'a Store,
    motions: &'a Motions,
    places: &'a mut Places,
    mover: &'a mut MoverScratch<ColliderKey>,
    lists: &'a mut Lists,
    /// When the substep begins and ends. Actors move among the scenery as it stands at the end.
    substep: [Fraction; 2],
    reach: Reach,
    /// The push that is being made, if any.
    force: Option<stride::Force>,
    /// What has come of the own move that is being solved, so far.
    own_end: Option<MoveEnd<ColliderKey>>,
}

/// Whom a solver may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reach {
    Anyone,
    Island,
    /// An island of one, for whom nobody need be looked for.
    Alone,
}

impl<'a> Solver<'a> {
    fn new(
        store: &'a Store,
        motions: &'a Motions,
        places: &'a mut Places,
        (mover, lists): (&'a mut MoverScratch<ColliderKey>, &'a mut Lists),
    ) -> Self {
        let (substep, reach) = ([Fraction::ZERO, Fraction::ONE], Reach::Anyone);
        Self { store, motions, places, mover, lists, substep, reach, force: None, own_end: None }
    }

    /// Whether the actor in `slot` may be moved. If so, it has a member.
    fn enlist(&mut self, slot: u32) -> bool {
        if self.reach == Reach::Anyone {
            self.places.join(self.store, slot);
        }
        self.places.get(slot).is_some_and(|member| !member.is_done)
    }
}
