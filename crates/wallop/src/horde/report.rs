//! What a tick of a horde gives back.

use alloc::vec::Vec;

use super::member::{Disc, widen};
use crate::geometry::Posed;
use crate::math::{Bounds, Units, Vec2};
use crate::shots::Target;

/// Where a horde went in a tick. Keep one, and [`Horde::resolve`](super::Horde::resolve) reuses its
/// memory.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HordeReport {
    /// One for each live member, in the order of the game's list.
    pub moves: Vec<HordeMove>,
    slots: usize,
}

/// Where one member went in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HordeMove {
    /// Its index in the game's list.
    pub member: usize,
    /// Where its centre ends the tick.
    pub at: Vec2,
    /// Whether a wall stopped or deflected it.
    pub blocked: bool,
    /// Whether it is inside a solid that it could not be freed from.
    pub stuck: bool,
    ends: [[i32; 2]; 2],
    radius: i32,
}

impl HordeReport {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// The horde as the targets of [`Shots::resolve`](crate::Shots::resolve), for the same tick.
    /// Each has the index of its member, so a dead slot is `None`.
    pub fn targets(&self) -> impl ExactSizeIterator<Item = Option<Target<'static>>> {
        let mut moves = self.moves.iter().peekable();
        (0..self.slots)
            .map(move |slot| moves.next_if(|it| it.member == slot).map(HordeMove::target))
    }

    /// `places` is room to work in, with one item for each slot.
    pub(super) fn fill(&mut self, discs: &[Disc], places: &mut [u32]) {
        places.fill(u32::MAX);
        (0..).zip(discs).for_each(|(place, disc)| places[disc.member as usize] = place);
        self.slots = places.len();
        self.moves.clear();
        let discs = places.iter().filter_map(|&place| discs.get(place as usize));
        self.moves.extend(discs.map(|disc| HordeMove {
            member: disc.member as usize,
            at: widen(disc.at).to_pixels(),
            blocked: disc.blocked,
            stuck: disc.stuck,
            ends: [disc.start, disc.at],
            radius: disc.radius,
        }));
    }
}

impl HordeMove {
    /// [`at`](Self::at) in exact lattice units.
    #[inline]
    pub fn end(&self) -> Units {
        widen(self.ends[1])
    }

    /// How far it really went.
    #[inline]
    pub fn by(&self) -> Vec2 {
        (self.end() - widen(self.ends[0])).to_pixels()
    }

    /// The member as a target for bullets: its circle at the start of the tick, with its motion.
    #[inline]
    pub fn target(&self) -> Target<'static> {
        let start = widen(self.ends[0]);
        let circle = Posed::rounded_box(Bounds::point(start), self.radius.into());
        Target::new(circle).by(self.end() - start)
    }
}
