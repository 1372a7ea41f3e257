//! Two shapes and a motion, and all that the library says about them.

use wallop::{Closest, Impact, Intersection, Penetration, Posed};

use crate::dice::Dice;
use crate::runner::{Verdict, for_seeds, without_panic};
use crate::scene::{P, p};
use crate::specimen::Specimen;

/// How many units from either shape the point where they touch may be.
pub(crate) const BLUR: f64 = 3.0;

#[derive(Clone, Debug)]
pub(crate) struct Encounter {
    pub(crate) a: Specimen,
    pub(crate) by: P,
    pub(crate) b: Specimen,
}

impl Encounter {
    /// Places and aims `a`, often so that a corner of it is on one of `b`, or will be.
    pub(crate) fn staged(dice: &mut Dice, a: Specimen, b: Specimen) -> Self {
        let onto = dice.landmark(&b) - dice.landmark(&a);
        let (by, stray) = (dice.motion(), dice.vector(dice.span));
        let (shift, by) = match dice.between(0, 9) {
            0 | 1 => (p(0, 0), by),
            2 | 3 => (onto, by),
            4 => (onto + p(dice.between(-1, 1), dice.between(-1, 1)), by),
            5 => (onto + stray, dice.pick(&[by, by, p(0, 0)])),
            6 => (onto + stray * 2, stray * -4 + dice.vector(dice.span)),
            _ => (onto - by, by * dice.between(1, 3)),
        };
        Self { a: a.moved(shift), by, b }
    }

    pub(crate) fn slack(&self) -> f64 {
        self.a.model.slack + self.b.model.slack
    }

    pub(crate) fn answers(&self) -> Answers {
        Answers::new(self.a.posed(), self.by, self.b.posed())
    }

    /// Adds the scene to what went wrong.
    pub(crate) fn check(&self, property: impl FnOnce() -> Verdict) -> Verdict {
        let Self { a, by, b } = self;
        without_panic(property)
            .map_err(|fault| format!("{fault}\n  a: {a:?}\n  by: {by:?}\n  b: {b:?}"))
    }
}

pub(crate) fn for_encounters(
    seeds: u64,
    situations: &[&str],
    property: impl Fn(&Encounter, &mut Dice) -> Verdict,
) {
    for_seeds(seeds, 10, situations, |dice| {
        dice.zoom_in();
        let (a, b) =
            (if dice.one_in(2) { dice.visitor() } else { dice.specimen() }, dice.specimen());
        let encounter = Encounter::staged(dice, a, b);
        encounter.check(|| property(&encounter, dice))
    });
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Answers {
    pub(crate) overlap: bool,
    pub(crate) touch: bool,
    pub(crate) closest: Option<Closest>,
    pub(crate) contact: Option<Penetration>,
    pub(crate) shared: Option<Intersection>,
    pub(crate) sweep: Option<Impact>,
}

impl Answers {
    pub(crate) fn new(a: Posed, by: P, b: Posed) -> Self {
        Self {
            overlap: wallop::overlap(a, b),
            touch: wallop::overlap_inclusive(a, b),
            closest: wallop::closest(a, b),
            contact: wallop::contact(a, b),
            shared: wallop::intersection(a, b),
            sweep: wallop::sweep(a, by.units(), b).unwrap(),
        }
    }
}

/// Fails unless two things are equal once `view` has picked out what matters of each.
pub(crate) fn alike<T: Copy, U: PartialEq + std::fmt::Debug>(
    what: &str,
    both: [T; 2],
    view: impl Fn(T) -> U,
) -> Verdict {
    let [ours, theirs] = both.map(view);
    ensure!(ours == theirs, "{what}: {ours:?} against {theirs:?}");
    Ok(())
}

/// Whether two measures differ by no more than the last bits of an `f32`.
pub(crate) fn is_close(a: f32, b: f32) -> bool {
    a == b || (a - b).abs() <= 1e-9 + 4e-7 * a.abs().max(b.abs())
}
