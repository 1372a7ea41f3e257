//! Which mark counts when a thing, its layer and its groups say different things.

use super::marks::{Clue, Marks};
use super::names::Meaning;
use super::subject::Subject;
use crate::finding::Reason;

/// Among the marks of one label, the first of these counts. `solid` comes before `water` and
/// `item` because a pond seen from above, or an item box, can well be in the way.
const PRECEDENCE: [Meaning; 7] = {
    use Meaning::*;
    [Hazard, Ladder, Plank, Sensor, Solid, Water, Pickup]
};

pub(super) struct Ruling {
    pub(super) meaning: Meaning,
    pub(super) reason: Reason,
    /// Which label of the chain said so. Past the end if none did.
    pub(super) depth: usize,
    pub(super) guessed: bool,
}

impl Ruling {
    pub(super) fn new(meaning: Meaning, reason: Reason) -> Self {
        Self { meaning, reason, depth: usize::MAX, guessed: false }
    }
}

/// The marks that bear on a subject, from its own outward to those of its outermost group.
pub(super) struct Chain<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) own: Vec<Marks>,
    pub(super) layers: Vec<&'a Marks>,
}

impl Chain<'_> {
    pub(super) fn is_cell(&self) -> bool {
        self.subject.holder.object().is_none()
    }

    pub(super) fn is_in_solid_layer(&self) -> bool {
        self.layer_marked().is_some_and(|it| it.meaning == Meaning::Solid)
    }

    pub(super) fn own_clues(&self, meaning: Meaning) -> impl Iterator<Item = &Clue> {
        self.own.iter().flat_map(move |marks| marks.clues(meaning))
    }

    /// The nearest clue from depth `from` outward, unless a label on the way denies it.
    pub(super) fn find(&self, from: usize, meaning: Meaning) -> Option<(usize, &Clue)> {
        let labels = self.own.iter().chain(self.layers.iter().copied()).enumerate().skip(from);
        let mut open = labels.take_while(|(_, marks)| !marks.denies(meaning));
        open.find_map(|(depth, marks)| Some((depth, marks.says(meaning)?)))
    }

    pub(super) fn ruling(&self, meaning: Meaning, depth: usize, clue: &Clue) -> Ruling {
        let reason = if depth < self.own.len() { Reason::Marked } else { Reason::LayerMarked };
        Ruling { depth, ..Ruling::new(meaning, reason(clue.mark.clone())) }
    }

    /// What the nearest mark from depth `from` outward says.
    pub(super) fn marked(&self, from: usize) -> Option<Ruling> {
        let find = |meaning| self.find(from, meaning);
        let nearest = PRECEDENCE.into_iter().filter_map(find).min_by_key(|&(depth, _)| depth)?;
        // `collision` says only that a thing takes part. Its layer may say how.
        let (depth, clue) = match nearest.1.meaning {
            Meaning::Solid => find(Meaning::Hazard).or(find(Meaning::Plank)).unwrap_or(nearest),
            _ => nearest,
        };
        Some(self.ruling(clue.meaning, depth, clue))
    }

    pub(super) fn layer_marked(&self) -> Option<Ruling> {
        self.marked(self.own.len())
    }

    /// The mark, if any, that stops `ruling` from blocking. Triggers never blocked.
    pub(super) fn opt_out(&self, ruling: &Ruling) -> Option<Ruling> {
        let (depth, clue) = self.find(0, Meaning::Passable)?;
        let overrules = match ruling.meaning {
            Meaning::Solid => depth <= ruling.depth || ruling.guessed,
            Meaning::Plank => depth < ruling.depth,
            _ => return None,
        };
        // A tile is marked wherever it is used, so a layer that opts out is the more specific.
        let layer_overrules_tile = self.is_cell()
            && depth >= self.own.len()
            && self.layer_marked().is_none_or(|layer| depth < layer.depth);
        (overrules || layer_overrules_tile).then(|| self.ruling(Meaning::Passable, depth, clue))
    }
}
