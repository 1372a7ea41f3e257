//! What the shots that pierce or graze have met so far.

use alloc::vec::Vec;

use crate::radix::at_least;
use crate::state::{Checksum, checksum_by_fields, checksum_by_variant};

/// How a target is known from tick to tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Name {
    Id(u64),
    Index(u32),
}

impl Checksum for Name {
    fn checksum(&self) -> u64 {
        match self {
            Self::Id(id) => (0, id).checksum(),
            Self::Index(index) => (1, index).checksum(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Deed {
    Hit,
    Grazed,
}

checksum_by_variant!(Deed);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Note {
    pub(super) shot: u64,
    pub(super) deed: Deed,
    pub(super) target: Name,
}

checksum_by_fields!(Note: shot, deed, target);

/// The notes on one shot, in order.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Past<'a>(&'a [Note]);

impl<'a> Past<'a> {
    /// `notes` are in order.
    pub(super) fn of(shot: u64, notes: &'a [Note]) -> Self {
        let rest = &notes[notes.partition_point(|note| note.shot < shot)..];
        Self(&rest[..rest.iter().take_while(|note| note.shot == shot).count()])
    }

    #[inline]
    pub(super) fn has(self, deed: Deed, target: Name) -> bool {
        self.0.binary_search_by_key(&(deed, target), |note| (note.deed, note.target)).is_ok()
    }

    #[inline]
    pub(super) fn hits(self) -> u32 {
        self.0.partition_point(|note| note.deed == Deed::Hit) as u32
    }
}

/// What a tick will change in the notes. They are left alone until it is known to succeed.
#[derive(Debug, Default)]
pub(super) struct Changes {
    /// A bit for the hash of each shot that has notes, which spares most shots a search.
    known: Vec<u64>,
    /// At the first note on each shot: whether it is in the batch.
    present: Vec<bool>,
    pub(super) added: Vec<Note>,
    /// The ids of the shots that were spent.
    pub(super) gone: Vec<u64>,
}

impl Changes {
    pub(super) fn begin(&mut self, notes: &[Note]) {
        self.added.clear();
        self.gone.clear();
        at_least(&mut self.present, notes.len()).fill(false);
        self.known.clear();
        self.known.resize(notes.len() + 1, 0);
        for note in notes {
            let (word, bit) = self.place_of(note.shot);
            self.known[word] |= bit;
        }
    }

    #[inline(always)]
    fn place_of(&self, shot: u64) -> (usize, u64) {
        let mixed = shot.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        (((mixed * self.known.len() as u64) >> 32) as usize, 1 << (mixed % 64))
    }

    /// Keeps the notes on a shot, which is still flying.
    #[inline(always)]
    pub(super) fn saw(&mut self, shot: u64, notes: &[Note]) {
        let (word, bit) = self.place_of(shot);
        if self.known[word] & bit != 0
            && let first = notes.partition_point(|note| note.shot < shot)
            && notes.get(first).is_some_and(|note| note.shot == shot)
        {
            self.present[first] = true;
        }
    }

    pub(super) fn apply(&mut self, notes: &mut Vec<Note>) {
        self.gone.sort_unstable();
        let flies_on = |note: &Note| self.gone.binary_search(&note.shot).is_err();
        let (mut present, mut last) = (self.present.iter(), None);
        notes.retain(|note| {
            if present.next() == Some(&true) && flies_on(note) {
                last = Some(note.shot);
            }
            last == Some(note.shot)
        });
        self.added.retain(flies_on);
        self.added.sort_unstable();
        self.added.dedup();

        // A merge from the back, which needs no other room.
        let mut old = notes.len();
        notes.extend_from_slice(&self.added);
        for (before, &note) in self.added.iter().enumerate().rev() {
            let place = notes[..old].partition_point(|other| *other < note);
            notes.copy_within(place..old, place + before + 1);
            (notes[place + before], old) = (note, place);
        }
    }
}
