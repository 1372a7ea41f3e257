//! Fighters, their attacks and clips, and the blows between them.
//!
//! A tick's blows are found pair by pair ([`reach`]), all from the same state, and only then
//! settled against each other ([`resolve`]). Push shapes become one-sided limits on pairs
//! ([`press`]), which are relaxed in rounds ([`separate`]).

mod ask;
mod attack;
mod blow;
mod boxes;
mod clip;
mod compare;
mod fighter;
mod follow;
mod hold;
mod memory;
mod near;
mod playhead;
mod press;
mod reach;
mod resolve;
mod roster;
#[cfg(feature = "serde")]
mod saved;
mod scenery;
mod separate;
mod shootable;
mod stance;
mod travel;

pub use attack::{Attack, AttackId};
pub use blow::{Blow, Outcome, Victim};
pub use boxes::{BoxPart, BoxRole, Boxes, Turning};
pub use clip::{Clip, ClipFrame, Clips, FrameTime};
pub use fighter::{Fighter, FighterId, FighterState};
pub use playhead::Playhead;
pub use press::Press;

use crate::Error;
use crate::slots::Slots;
use crate::state::checksum_by_variant;

/// How an [`Arena`] is seen, which says what its axes mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Perspective {
    /// A fighting game or a platformer. Fighters face left or right.
    Side,
    /// A belt-scroller: like `Side`, but the world is the street's floor plan. A fighter's lane is
    /// its y there, and its own y is 0 on the ground and negative in the air.
    Belt,
    /// From above. Fighters face any way, and are pushed apart along both axes.
    Top,
}

checksum_by_variant!(Perspective);

/// All the fighters of a game and their live attacks. Health stays with the game.
///
/// A tick is [`advance`](Self::advance), the game's own moves, [`separate`](Self::separate) and
/// [`resolve`](Self::resolve). A game with no clips or no push shapes leaves that call out.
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
pub struct Arena {
    perspective: Perspective,
    ticks_per_second: u32,
    /// How many times blows have been resolved.
    tick: u64,
    /// How many fighters and attacks there have been, for their order.
    added: u64,
    /// How many fighters follow an actor.
    followers: u32,
    fighters: Slots<fighter::StoredFighter>,
    attacks: Slots<attack::LiveAttack>,
    memory: memory::Memory,
    /// Room to work in, so that a steady tick allocates nothing. It is no part of the state.
    resolving: resolve::Scratch,
    separating: separate::Scratch,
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
            fighters: Slots::default(),
            attacks: Slots::default(),
            memory: memory::Memory::default(),
            resolving: resolve::Scratch::default(),
            separating: separate::Scratch::default(),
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
            fighters,
            attacks,
            memory,
            resolving: _,
            separating: _,
        } = source;
        (self.perspective, self.ticks_per_second) = (*perspective, *ticks_per_second);
        (self.tick, self.added, self.followers) = (*tick, *added, *followers);
        self.fighters.clone_from(fighters);
        self.attacks.clone_from(attacks);
        self.memory.clone_from(memory);
    }
}
