//! All that the library has answered, as one number.

use serde::{Deserialize, Serialize};
use wallop::Checksum;

/// A kind of answer.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each is named for what the library calls it")]
pub enum News {
    Move,
    Jump,
    Top,
    Meeting,
    Trigger,
    Crush,
    Carving,
    Blow,
    Guard,
    Scenery,
    Press,
    Hold,
    ShotHit,
    Pierce,
    Graze,
    Pairs,
    Contact,
    Closest,
    Intersection,
    Impact,
    Outline,
    WorldHit,
}

const KINDS: usize = News::WorldHit as usize + 1;

/// A running hash of the answers, and a count of each kind.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Log {
    hash: u64,
    /// By [`News`]. A run that lacks a kind proves nothing about it.
    pub counts: [u32; KINDS],
}

wallop::snapshot!(Log: hash, counts);

impl Log {
    pub(crate) fn note(&mut self, news: News, answer: impl Checksum) {
        self.hash = (self.hash, news as u8, answer).checksum();
        self.counts[news as usize] += 1;
    }

    pub(crate) fn note_all<T: Checksum>(&mut self, news: News, all: impl IntoIterator<Item = T>) {
        all.into_iter().for_each(|answer| self.note(news, answer));
    }
}
