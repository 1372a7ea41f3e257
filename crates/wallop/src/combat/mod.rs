//! Fighters, their attacks and clips, and the blows between them.
//!
//! A tick's blows are found pair by pair ([`hitbox_test`]), all from the same state, and only then
//! settled against each other ([`resolve`]). Attacks that meet attacks are found first ([`clash`]).
//! Shapes that turn or change during the tick ([`swing`])
//! are swept by [`conservative_advancement`]. Push shapes become one-sided limits on pairs
//! ([`push_boxes`]), which are relaxed in rounds ([`separate`]).

mod attack;
mod blow;
mod boxes;
mod clash;
mod clip;
mod compare;
mod conservative_advancement;
mod dry_run;
mod fighter;
mod fighters;
mod follow;
mod hit_memory;
mod hit_stop;
mod hitbox_test;
mod hold;
mod orientation;
mod playhead;
mod push_boxes;
mod resolve;
mod scenery;
mod separate;
mod shootable;
mod swing;
mod travel;

pub use attack::Attack;
pub(crate) use attack::{LiveAttack, Rules};
pub use blow::{Blow, Outcome, Victim};
#[cfg(feature = "serde")]
pub(crate) use boxes::near_fighter;
pub use boxes::{BoxPart, BoxRole, Boxes, Turning};
pub use clip::{Clip, ClipFrame, Clips, FrameTime};
pub(crate) use fighter::StoredFighter;
pub use fighter::{Fighter, FighterState};
#[cfg(feature = "serde")]
pub(crate) use fighters::checked_weight;
pub(crate) use hit_memory::{HitMemory, HitRecord};
pub(crate) use hold::Grip;
pub(crate) use orientation::{Bearing, Orientation};
pub use playhead::Playhead;
pub(crate) use playhead::{Head, Player};
pub use push_boxes::Press;
use resolve::BlowScratch;
use separate::SeparationScratch;
pub(crate) use travel::Spot;

use crate::error::Error;
use crate::handles::Slots;
use crate::store::Odometers;

/// How an [`Arena`] is seen, which says what its axes mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Perspective {
    /// A fighting game or a platformer. Fighters face left or right.
    Side,
    /// A beat 'em up. It is like `Side`, but the world is the street's floor plan. A fighter's y on
    /// that plan is its *lane*, and its own y is 0 on the ground and negative in the air.
    Belt,
    /// A top-down game. Fighters face any direction, and are pushed apart along both axes.
    Top,
}

/// Hitbox and hurtbox collision: all of a game's fighters and their live attacks. Health stays in
/// your game. See [the manual](crate::manual::combat).
///
/// A tick is [`advance`](Self::advance), the game's own moves, [`separate`](Self::separate) and
/// [`resolve`](Self::resolve). A game with no clips or no pushboxes leaves that call out.
///
/// A clone is a complete snapshot, and [`clone_from`](Clone::clone_from) reuses its memory.
///
/// ```
/// use wallop::{Arena, Attack, Fighter, Groups, Outcome, Perspective};
///
/// const HEROES: Groups = Groups::from_bits(1);
/// const THUGS: Groups = Groups::from_bits(2);
/// let body = [-8.0, -40.0, 16.0, 40.0];
///
/// let (mut arena, mut blows) = (Arena::new(Perspective::Belt), Vec::new());
/// let hero = arena.add(Fighter::new(HEROES).hurt(body))?;
/// let thug = arena.add(Fighter::new(THUGS).hurt(body).at([30.0, 0.0]).lane(6.0))?;
///
/// arena.attack(hero, [8.0, -30.0, 20.0, 10.0], Attack::new().tag(12))?;
/// arena.resolve(None, &mut blows)?;
/// assert_eq!((blows[0].fighter(), blows[0].outcome, blows[0].tag), (Some(thug), Outcome::Hit, 12));
///
/// arena.resolve(None, &mut blows)?;
/// assert!(blows.is_empty(), "one attack hits one target once");
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Debug)]
#[doc(alias = "combat")]
pub struct Arena {
    pub(crate) perspective: Perspective,
    pub(crate) ticks_per_second: u32,
    /// How many times blows have been resolved.
    pub(crate) tick: u64,
    /// How many fighters and attacks there have been, for their order.
    pub(crate) added: u64,
    /// How many fighters follow an actor.
    pub(crate) followers: u32,
    /// While this is false, no fighter is paused.
    pub(crate) may_have_pauses: bool,
    /// While this is false, nothing has turned, scaled or changed shape in this tick.
    pub(crate) may_have_turns: bool,
    pub(crate) fighters: Slots<fighter::StoredFighter>,
    pub(crate) attacks: Slots<attack::LiveAttack>,
    pub(crate) memory: HitMemory,
    /// The world's, as they were when blows were last resolved.
    pub(crate) odometers: Option<Odometers>,
    /// Scratch buffers, so that a steady tick allocates nothing. It is no part of the state.
    pub(crate) resolving: BlowScratch,
    pub(crate) separating: SeparationScratch,
}

impl Arena {
    /// An empty arena, at 60 ticks a second.
    pub fn new(perspective: Perspective) -> Self {
        Self {
            perspective,
            ticks_per_second: 60,
            tick: 0,
            added: 0,
            followers: 0,
            may_have_pauses: false,
            odometers: None,
            may_have_turns: false,
            fighters: Slots::default(),
            attacks: Slots::default(),
            memory: HitMemory::default(),
            resolving: BlowScratch::default(),
            separating: SeparationScratch::default(),
        }
    }

    /// Sets how many ticks make a second, for clips that are not timed in ticks. At first it
    /// is 60.
    pub fn set_ticks_per_second(&mut self, ticks_per_second: u32) -> Result<(), Error> {
        if !(1..=1000).contains(&ticks_per_second) {
            let (argument, expected) = ("ticks_per_second", "from 1 to 1,000");
            return Err(Error::Invalid { argument, expected });
        }
        self.ticks_per_second = ticks_per_second;
        Ok(())
    }

    fn next_serial(&mut self) -> u64 {
        self.added += 1;
        self.added
    }
}

impl Clone for Arena {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.perspective);
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            perspective,
            ticks_per_second,
            tick,
            added,
            followers,
            may_have_pauses,
            odometers,
            may_have_turns,
            fighters,
            attacks,
            memory,
            resolving: _,
            separating: _,
        } = source;
        (self.perspective, self.ticks_per_second) = (*perspective, *ticks_per_second);
        (self.tick, self.added, self.followers) = (*tick, *added, *followers);
        self.odometers.clone_from(odometers);
        (self.may_have_pauses, self.may_have_turns) = (*may_have_pauses, *may_have_turns);
        self.fighters.clone_from(fighters);
        self.attacks.clone_from(attacks);
        self.memory.clone_from(memory);
    }
}
