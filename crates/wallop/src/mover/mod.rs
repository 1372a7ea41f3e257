//! The character mover: a kinematic collide-and-slide for an upright box or a circle.
//!
//! It is pure. Obstacles, a definition, a start and a motion go in, and a plan comes out. It knows no
//! world and no body, and changes nothing but its scratch space.
//!
//! ```text
//! ObstacleSource ──search──▶ ObstacleCache ──around(place)──▶ Window
//!                            (follows the actor)              (convex pieces, grown by the actor)
//!                                                               │
//!        collide_and_slide: walk, cast, slide, repeat  ◀────────┘  cast, strip, ground_probe
//!                            │
//!                            ▼
//!                           Plan
//! ```
//!
//! Each piece is turned so that the actor's down is down, and grown by its outline (a Minkowski sum), so the actor is a point: its top-left
//! corner. Sliding is *defined* one unit at a time, by what the merged obstacles look like between
//! two neighbouring columns ([`strip`]), so it cannot depend on speed or on where the seams are. It
//! is *computed* a face at a time, by skipping the columns in which nothing else is near ([`slide`]).

mod cast;
mod collide_and_slide;
mod contacts;
mod corner_correction;
mod definition;
mod deflect;
mod depenetration;
mod fast_boxes;
mod fast_one_floor;
mod ground_probe;
mod mask_stairs;
mod obstacle_cache;
mod plan;
mod resize;
mod slide;
mod step_up_and_down;
mod strip;
mod support;
mod turn_back;
mod walk;
mod window;

use alloc::vec::Vec;

use cast::{Landing, cast};
use collide_and_slide::Slider;
use contacts::{add_touched, most_in_the_way};
pub use definition::ActorSettings;
pub(crate) use definition::MoverDef;
pub(crate) use fast_boxes::{BoxSet, Clamped, Extent, InList, MoveAmongBoxes, OnBoard, Touch};
use fast_one_floor::move_on_one_floor;
pub(crate) use obstacle_cache::ObstacleSource;
use obstacle_cache::{CacheBuffers, ObstacleCache};
pub use plan::Touching;
use plan::{ForcedPlan, MovePlan};
pub(crate) use plan::{MoveEnd, PlannedContact};
use resize::can_resize;
use support::{Support, widest_support};
use turn_back::turn_back;

use crate::math::{Bounds, Units};

/// An actor where it stands, and what may block it.
pub(crate) struct Mover<'a, S> {
    pub(crate) source: &'a S,
    pub(crate) def: &'a MoverDef,
    pub(crate) start: Bounds,
}

/// A move of the actor's own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OwnMotion {
    pub(crate) by: Units,
    /// Whether it drops through the one-way platforms that it starts on.
    pub(crate) drops: bool,
    /// How far past a ledge its front may go, if it is to stop at one.
    pub(crate) overhang: Option<i32>,
    pub(crate) lists_contacts: bool,
}

impl OwnMotion {
    pub(crate) const NONE: Self =
        Self { by: Units::ZERO, drops: false, overhang: None, lists_contacts: false };
}

/// A move that a platform forces on the actor, from a place that is known to be free.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ForcedMotion {
    pub(crate) by: Units,
    /// What earlier moves of the same tick have left of its corner correction.
    pub(crate) nudge_left: i64,
    /// Whether its floor moves with it, and so is not among the obstacles.
    pub(crate) is_carried: bool,
    pub(crate) lists_contacts: bool,
}

/// Buffers that are reused, so that a move allocates nothing. `K` is an [`ObstacleSource::Key`].
#[derive(Clone, Debug)]
pub(crate) struct MoverScratch<K> {
    cache: CacheBuffers<K>,
    path: Vec<Units>,
    contacts: Vec<PlannedContact<K>>,
    supports: Vec<Support<K>>,
}

impl<K> Default for MoverScratch<K> {
    fn default() -> Self {
        let cache = CacheBuffers::default();
        Self { cache, path: Vec::new(), contacts: Vec::new(), supports: Vec::new() }
    }
}

impl<K> MoverScratch<K> {
    /// The actor's corner wherever the last plan turned or ended.
    pub(crate) fn path(&self) -> &[Units] {
        &self.path
    }

    /// Whether the last plan ended near a slanted or curved face, and was for a box. To a circle,
    /// every corner is curved.
    pub(crate) fn has_met_slant(&self) -> bool {
        self.cache.has_slant()
    }

    /// Those of the last plan, if it was to list them.
    pub(crate) fn contacts(&self) -> &[PlannedContact<K>] {
        &self.contacts
    }
}

impl<S: ObstacleSource> Mover<'_, S> {
    #[inline(always)]
    pub(crate) fn plan<'s>(
        &self,
        motion: OwnMotion,
        scratch: &'s mut MoverScratch<S::Key>,
    ) -> MovePlan<'s, S::Key> {
        let MoverScratch { cache, path, contacts, .. } = scratch;
        contacts.clear();
        let mut cache = ObstacleCache::new(self, cache);
        let (from, by) = (cache.start.min, self.enter(motion.by));
        let nearby = cache.ahead(from, by);
        let mut end = if !motion.drops
            && motion.overhang.is_none()
            && let Some(end) = move_on_one_floor(&nearby, [from, by], motion.lists_contacts)
        {
            path.clear();
            path.push(from);
            if end.bounds.min != from {
                path.push(end.bounds.min);
            }
            end
        } else {
            let width = cache.start.size_units().x;
            let mut slider =
                Slider::new(cache, by, path, motion.lists_contacts.then_some(&mut *contacts));
            slider.ledge_margin = motion.overhang.map(|it| (width - i64::from(it)).max(1));
            slider.run(motion.drops)
        };
        if let Some(frame) = self.def.frame() {
            end = end.turned_back(frame);
            turn_back(frame, &self.start, path, contacts);
        }
        debug_assert_eq!(path.last(), Some(&end.bounds.min), "the path leads to the end");
        MovePlan { end, path, contacts }
    }

    pub(crate) fn plan_forced(
        &self,
        motion: ForcedMotion,
        scratch: &mut MoverScratch<S::Key>,
    ) -> ForcedPlan<S::Key> {
        let MoverScratch { cache, path, contacts, .. } = scratch;
        contacts.clear();
        let (by, listed) = (self.enter(motion.by), motion.lists_contacts.then_some(&mut *contacts));
        let mut slider = Slider::new(ObstacleCache::new(self, cache), by, path, listed);
        (slider.nudge_left, slider.is_carried) = (motion.nudge_left, motion.is_carried);
        slider.run_from_free_place();
        let Slider { mut cache, at, nudge_left, .. } = slider;
        let is_short = at != cache.start.min + by;
        let obstacle = is_short.then(|| most_in_the_way(&cache.around(at), at, by)).flatten();
        self.def.frame().inspect(|&frame| turn_back(frame, &self.start, path, contacts));
        ForcedPlan {
            travel: path.last().map_or(Units::ZERO, |&end| end - self.start.min),
            nudge_left,
            obstacle,
        }
    }

    /// The end of a move that goes nowhere, and frees it from nothing.
    pub(crate) fn stand(&self, scratch: &mut MoverScratch<S::Key>) -> MoveEnd<S::Key> {
        let cache = ObstacleCache::new(self, &mut scratch.cache);
        let end = Slider::new(cache, Units::ZERO, &mut scratch.path, None).end(false);
        self.def.frame().map_or(end, |frame| end.turned_back(frame))
    }

    /// Whether anything is in the way of a straight move.
    pub(crate) fn would_hit(&self, by: Units, scratch: &mut MoverScratch<S::Key>) -> bool {
        let cache = &mut ObstacleCache::new(self, &mut scratch.cache);
        cast(cache, cache.start.min, self.enter(by), Landing::No).hit.is_some()
    }

    /// The sides on which it touches something, and each thing that it touches.
    pub(crate) fn touching<'s>(
        &self,
        scratch: &'s mut MoverScratch<S::Key>,
    ) -> (Touching, &'s [PlannedContact<S::Key>]) {
        let MoverScratch { cache, contacts, .. } = scratch;
        let mut cache = ObstacleCache::new(self, cache);
        let at = cache.start.min;
        let nearby = cache.around(at);
        let touching = nearby.probe(at).touching();
        contacts.clear();
        touching.sides().iter().for_each(|side| add_touched(&nearby, at, side, contacts));
        let Some(frame) = self.def.frame() else { return (touching, contacts) };
        turn_back(frame, &self.start, &mut [], contacts);
        (touching.turned_back(frame), contacts)
    }

    /// Of the moving floors, the one under most of the actor. Still ground wins a tie, and then the
    /// lower rank. `floor_of` gives one key for all the obstacles that are one floor, and `None` for
    /// what stands still.
    pub(crate) fn carrier(
        &self,
        floor_of: impl Fn(S::Key) -> Option<S::Key>,
        scratch: &mut MoverScratch<S::Key>,
    ) -> Option<S::Key> {
        let mut cache = ObstacleCache::new(self, &mut scratch.cache);
        let at = cache.start.min;
        widest_support(&cache.around(at), at, floor_of, &mut scratch.supports)
    }

    /// Whether the actor has room to become `new`.
    pub(crate) fn fits(&self, new: &Bounds, scratch: &mut MoverScratch<S::Key>) -> bool {
        let new = self.def.frame().map_or(*new, |frame| frame.enter_box(new));
        can_resize(&mut ObstacleCache::new(self, &mut scratch.cache), &new)
    }

    #[inline(always)]
    fn enter(&self, by: Units) -> Units {
        self.def.frame().map_or(by, |frame| frame.enter(by))
    }
}
