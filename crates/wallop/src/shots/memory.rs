//! What the shots that pierce or graze have met so far.

use alloc::vec::Vec;

use crate::spatial::at_least;

/// How a target is known from tick to tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum TargetName {
    Id(u64),
    Index(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum EncounterKind {
    Hit,
    Grazed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Encounter {
    pub(crate) shot: u64,
    pub(crate) kind: EncounterKind,
    pub(crate) target: TargetName,
}

/// The encounters of one shot, in order.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Past<'a>(&'a [Encounter]);

impl<'a> Past<'a> {
    /// `encounters` are in order.
    pub(super) fn of(shot: u64, encounters: &'a [Encounter]) -> Self {
        let rest = &encounters[encounters.partition_point(|encounter| encounter.shot < shot)..];
        Self(&rest[..rest.iter().take_while(|encounter| encounter.shot == shot).count()])
    }

    #[inline]
    pub(super) fn has(self, kind: EncounterKind, target: TargetName) -> bool {
        self.0
            .binary_search_by_key(&(kind, target), |encounter| (encounter.kind, encounter.target))
            .is_ok()
    }

    #[inline]
    pub(super) fn hits(self) -> u32 {
        self.0.partition_point(|encounter| encounter.kind == EncounterKind::Hit) as u32
    }
}

/// What a tick will change in the encounters. They are left alone until it is known to succeed.
#[derive(Debug, Default)]
pub(super) struct Changes {
    /// A bit for the hash of each shot that has encounters, which spares most shots a search.
    known: Vec<u64>,
    /// At the first encounter of each shot: whether it is in the batch.
    present: Vec<bool>,
    pub(super) added: Vec<Encounter>,
    /// The ids of the shots that were spent.
    pub(super) gone: Vec<u64>,
}

impl Changes {
    pub(super) fn begin(&mut self, encounters: &[Encounter]) {
        self.added.clear();
        self.gone.clear();
        at_least(&mut self.present, encounters.len()).fill(false);
        self.known.clear();
        self.known.resize(encounters.len() + 1, 0);
        for encounter in encounters {
            let (word, bit) = self.place_of(encounter.shot);
            self.known[word] |= bit;
        }
    }

    #[inline(always)]
    fn place_of(&self, shot: u64) -> (usize, u64) {
        let mixed = shot.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        (((mixed * self.known.len() as u64) >> 32) as usize, 1 << (mixed % 64))
    }

    /// Where in `encounters` those of a shot begin, if it has any.
    #[inline(always)]
    pub(super) fn first_encounter(&self, shot: u64, encounters: &[Encounter]) -> Option<u32> {
        let (word, bit) = self.place_of(shot);
        (self.known[word] & bit != 0).then_some(())?;
        let first = encounters.partition_point(|encounter| encounter.shot < shot);
        (encounters.get(first)?.shot == shot).then_some(first as u32)
    }

    /// Keeps the encounters that begin at `first`, whose shot is still flying.
    pub(super) fn keep(&mut self, first: u32) {
        self.present[first as usize] = true;
    }

    pub(super) fn apply(&mut self, encounters: &mut Vec<Encounter>) {
        self.gone.sort_unstable();
        let flies_on = |encounter: &Encounter| self.gone.binary_search(&encounter.shot).is_err();
        let (mut present, mut last) = (self.present.iter(), None);
        encounters.retain(|encounter| {
            if present.next() == Some(&true) && flies_on(encounter) {
                last = Some(encounter.shot);
            }
            last == Some(encounter.shot)
        });
        self.added.retain(flies_on);
        self.added.sort_unstable();
        self.added.dedup();

        // A merge from the back, which needs no other room.
        let mut old = encounters.len();
        encounters.extend_from_slice(&self.added);
        for (before, &encounter) in self.added.iter().enumerate().rev() {
            let place = encounters[..old].partition_point(|other| *other < encounter);
            encounters.copy_within(place..old, place + before + 1);
            (encounters[place + before], old) = (encounter, place);
        }
    }
}
