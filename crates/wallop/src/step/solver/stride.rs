//! One actor's move among the others as they stand: the solver's only way to move anyone.

use super::Solver;
use super::places::Places;
use super::pushers::PushingFace;
use crate::geometry::{ShapeView, View};
use crate::groups::{Groups, Role};
use crate::math::{Bounds, Direction, Fraction, Units};
use crate::mover::{
    ForcedMotion, MoveEnd, Mover, MoverDef, MoverScratch, ObstacleSource, OwnMotion,
};
use crate::step::motions::Motions;
use crate::store::{Candidate, ColliderKey, Filter, Rank, Store};

/// What moves an actor.
#[derive(Clone, Copy, Debug)]
pub(super) enum Drive {
    /// Itself. It is freed from what it starts in, and its move is reported.
    Own {
        motion: OwnMotion,
        passes_actors: bool,
    },
    Pushed(Units),
    /// Its floor, which so need not be under it on the way.
    Carried(Units),
}

impl Drive {
    pub(super) fn by(self) -> Units {
        match self {
            Self::Own { motion, .. } => motion.by,
            Self::Pushed(by) | Self::Carried(by) => by,
        }
    }

    pub(super) fn with(self, by: Units) -> Self {
        match self {
            Self::Own { motion, passes_actors } => {
                Self::Own { motion: OwnMotion { by, ..motion }, passes_actors }
            }
            Self::Pushed(_) => Self::Pushed(by),
            Self::Carried(_) => Self::Carried(by),
        }
    }
}

/// A push that will not be refused. It moves all who are in its way, whatever their groups.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Force {
    /// The pusher, and one that closes in on it. Neither is an obstacle.
    pub(super) passes: [Option<PushingFace>; 2],
    pub(super) breaks_planks: bool,
    /// The actor out of which another is pushed. It is no obstacle to those who overlap it.
    pub(super) leaves: Option<u32>,
}

/// Which actors are obstacles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Among {
    /// Those that its filter takes.
    Blockers,
    /// Those, and whoever it must not rise into.
    All,
    /// All but the load, which is to move as one.
    Strangers,
    /// Strangers, less those whom it can lift.
    Unliftable,
    /// The same, and whom a force must push although they do not block. It lists its contacts.
    InTheWay,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SolverStride {
    pub(super) travel: Units,
    /// What is most in the way of a forced move, if that did not go exactly as it was asked.
    pub(super) obstacle: Option<ColliderKey>,
    pub(super) end: Option<MoveEnd<ColliderKey>>,
    nudge_left: i64,
}

impl SolverStride {
    pub(super) fn is_held_by_actor(&self, store: &Store) -> bool {
        matches!(self.obstacle, Some(ColliderKey::Body(slot)) if store[slot].role == Role::Actor)
    }
}

/// What blocks one member.
#[derive(Clone, Copy)]
pub(super) struct Obstacles<'a> {
    store: &'a Store,
    motions: &'a Motions,
    places: &'a Places,
    slot: u32,
    def: &'a MoverDef,
    filter: Filter,
    t: Fraction,
    force: Option<Force>,
    /// `None` for no actors.
    among: Option<Among>,
    /// Whether a solid that it is inside counts.
    minds_solids_round_it: bool,
}

impl<'a> Obstacles<'a> {
    pub(super) fn mover(&self) -> Mover<'_, Self> {
        Mover { source: self, def: self.def, start: self.places[self.slot].now }
    }

    pub(super) fn with_solids_round_it(self) -> Self {
        Self { minds_solids_round_it: true, ..self }
    }

    fn has_scenery(&self, found: &Candidate) -> bool {
        let (member, force) = (&self.places[self.slot], self.force.unwrap_or_default());
        let is_there = match found.role {
            Role::Plank => !force.breaks_planks,
            _ => {
                self.minds_solids_round_it
                    || !self.store[self.slot].silhouette_at(member.now).overlaps(&found.shape)
            }
        };
        is_there
            && !force.passes.contains(&Some(PushingFace::of(found)))
            && member.goes_with.is_none_or(|it| !self.motions.move_as_one(it, found.key.movable()))
    }

    fn has_actor(&self, other: u32, bounds: &Bounds, among: Among) -> bool {
        let (store, member, known) = (self.store, &self.places[self.slot], self.places.get(other));
        let is_stranger = known.is_none_or(|it| it.in_load.is_none());
        let has_ridden = known.is_some_and(|it| it.has_ridden) && among != Among::Blockers;
        let is_lifted = || {
            lifts(
                store,
                (self.slot, &member.now),
                (other, bounds),
                self.force.is_some() || has_ridden,
            )
        };
        let is_inside = self.places.overlap(store, self.slot, other);
        let blocks = match is_inside {
            true => {
                store.blocks(other, self.slot)
                    && self.force.is_none_or(|it| it.leaves != Some(other))
            }
            false => {
                store.blocks(other, self.slot) || (has_ridden && store.blocks(self.slot, other))
            }
        };
        match among {
            Among::Blockers => blocks,
            Among::All => blocks || is_lifted(),
            Among::Strangers => is_stranger && (blocks || is_lifted()),
            Among::Unliftable => is_stranger && blocks && !is_lifted(),
            Among::InTheWay => {
                let gives_way = || {
                    self.force.is_some()
                        && store.blocks(self.slot, other)
                        && known.is_none_or(|it| it.may_be_pushed())
                        && !is_inside
                };
                // A circle that only leans on this one, further up a slope, is to be pushed along.
                let leans = || {
                    let way =
                        bounds.middle_from(member.now.min) - member.now.middle_from(member.now.min);
                    2 * member.level_part(way).reach() >= (way - member.level_part(way)).reach()
                        && (store[other].is_round() || store[self.slot].is_round())
                };
                (blocks || gives_way()) && (!is_lifted() || leans())
            }
        }
    }
}

/// Whether an actor that rises takes up one that is over it. Of itself it lifts only those who stand on it.
pub(super) fn lifts(
    store: &Store,
    (slot, low): (u32, &Bounds),
    (other, high): (u32, &Bounds),
    is_forced: bool,
) -> bool {
    let gap = || gap_under(store, (slot, low), (other, high));
    match is_forced {
        true => (store.blocks(slot, other) || store.blocks(other, slot)) && gap().is_some(),
        false => store.blocks(slot, other) && gap() == Some(0),
    }
}

/// How far `other` would fall to land on the actor in `slot`, if it is in side view and over that.
#[inline]
pub(super) fn gap_under(
    store: &Store,
    (slot, low): (u32, &Bounds),
    (other, high): (u32, &Bounds),
) -> Option<i64> {
    let down = store.def(&store[other]).filter(|def| def.view == View::Side)?.down;
    store[other]
        .silhouette_at(*high)
        .gap_to(&store[slot].silhouette_at(*low), down)
        .filter(|&gap| gap >= 0)
}

impl ObstacleSource for Obstacles<'_> {
    type Key = ColliderKey;
    type Rank = Rank;

    fn search(&self, area: &Bounds, mut visit: impl FnMut(ColliderKey, Role, ShapeView)) {
        self.motions.search_scenery(self.store, area, self.filter, |found| {
            let found = self.motions.at(found, self.t);
            if self.has_scenery(&found) {
                visit(found.key, found.role, found.shape);
            }
        });
        let Some(among) = self.among else { return };
        self.places.search(self.store, area, |other, bounds| {
            if self.has_actor(other, &bounds, among) {
                visit(
                    ColliderKey::Body(other),
                    Role::Actor,
                    self.store[other].silhouette_at(bounds).view(),
                );
            }
        });
    }

    fn rank(&self, key: ColliderKey) -> Rank {
        self.store.rank(key)
    }

    fn facing(&self, key: ColliderKey) -> Option<Direction> {
        self.store.facing_of(key)
    }

    fn are_one_solid(a: ColliderKey, b: ColliderKey) -> bool {
        a.movable() == b.movable()
    }
}

impl<'a> Solver<'a> {
    /// The definition of a member, and the scenery that blocks it.
    pub(super) fn def_and_filter(&self, slot: u32) -> (&'a MoverDef, Filter) {
        let def = self.store.def(&self.store[slot]).expect("every member is an actor");
        let groups = if self.store[slot].enabled { def.blocked_by } else { Groups::NONE };
        (def, self.store.filter_for(slot, groups))
    }

    /// Calls `ask` with what blocks a member at the moment `t`.
    pub(super) fn with_obstacles<T>(
        &mut self,
        (slot, t): (u32, Fraction),
        among: Option<Among>,
        ask: impl FnOnce(Obstacles, &mut MoverScratch<ColliderKey>) -> T,
    ) -> T {
        let Self { store, motions, force, .. } = *self;
        let (def, filter) = self.def_and_filter(slot);
        let among = among.filter(|_| store.may_have_blocking_actors());
        let places = &*self.places;
        ask(
            Obstacles {
                store,
                motions,
                places,
                slot,
                def,
                filter,
                t,
                force,
                among,
                minds_solids_round_it: false,
            },
            self.mover,
        )
    }

    /// Plans a member's move. Its path and contacts are left with the mover.
    pub(super) fn plan(&mut self, slot: u32, drive: Drive, among: Among) -> SolverStride {
        let (start, nudge_left) = (self.places[slot].now.min, self.places[slot].nudge_left);
        let lists_contacts = among == Among::InTheWay;
        self.with_obstacles(
            (slot, self.substep[1]),
            Some(among),
            |obstacles, scratch| match drive {
                Drive::Own { motion, passes_actors } => {
                    let among = obstacles.among.filter(|_| !passes_actors);
                    let obstacles = Obstacles { among, ..obstacles.with_solids_round_it() };
                    let motion = OwnMotion {
                        lists_contacts: motion.lists_contacts || lists_contacts,
                        ..motion
                    };
                    let end = obstacles.mover().plan(motion, scratch).end;
                    SolverStride {
                        travel: end.bounds.min - start,
                        obstacle: None,
                        end: Some(end),
                        nudge_left,
                    }
                }
                Drive::Pushed(by) | Drive::Carried(by) => {
                    let is_carried = matches!(drive, Drive::Carried(_));
                    let motion = ForcedMotion { by, nudge_left, is_carried, lists_contacts };
                    let plan = obstacles.mover().plan_forced(motion, scratch);
                    SolverStride {
                        travel: plan.travel,
                        obstacle: plan.obstacle,
                        end: None,
                        nudge_left: plan.nudge_left,
                    }
                }
            },
        )
    }

    /// Makes the move that was last planned.
    pub(super) fn take(&mut self, slot: u32, stride: &SolverStride, carrier: Option<ColliderKey>) {
        self.places.follow(self.store, slot, self.mover.path(), carrier);
        self.places[slot].nudge_left = stride.nudge_left;
        if let Some(end) = stride.end {
            self.note_own_stride(end);
        }
    }

    /// Plans a move among all, and makes it.
    pub(super) fn stride(
        &mut self,
        slot: u32,
        drive: Drive,
        carrier: Option<ColliderKey>,
    ) -> SolverStride {
        let stride = self.plan(slot, drive, Among::All);
        self.take(slot, &stride, carrier);
        stride
    }
}
