//! What collides: the game's own rules, and the conventions that hold where it gives none.

mod chain;
mod collision;
mod conventions;
mod correction;
mod facing;
mod file;
mod guess;
mod likelihood;
mod marks;
mod names;
mod selector;
mod spawn;
mod subject;
#[rustfmt::skip]
mod vocabulary;
mod words;

pub(crate) use file::read as read_file;

use wallop::Role;

pub use collision::Collision;
pub(crate) use collision::Form;
pub(crate) use conventions::{Conventions, slope_of};
use correction::Correction;
pub use likelihood::Likelihood;
pub(crate) use likelihood::{Prospect, is_worth_offering};
pub use selector::Selector;
pub(crate) use spawn::find_spawn;
pub(crate) use subject::{Holder, Subject};
pub(crate) use words::Words;

use crate::finding::{Finding, Reason};

/// Says what in a map collides, and how.
///
/// A rule changes only what it selects. Where several select the same thing, the last one counts.
///
/// ```no_run
/// use wallop::Groups;
/// use wallop_import::{Collision, Loader, Rules, Selector};
///
/// const ICE: Groups = Groups::from_bits(1 << 0);
/// let rules = Rules::default()
///     .solid("Rocks")
///     .ignore("Ground")
///     .with(Selector::class("ice"), [Collision::solid().groups(Groups::SOLID | ICE)])
///     .with(Selector::tile("terrain", 17), [Collision::solid().slope(0.0, 8.0)]);
/// let level = Loader::new().rules(rules).load("level.tmx")?;
/// # Ok::<(), wallop_import::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rules {
    pub(crate) follow_conventions: bool,
    own: Vec<(Selector, Vec<Collision>)>,
    corrections: Vec<Correction>,
}

impl Default for Rules {
    /// The built-in conventions: tile shapes collide, and so does what is marked with words such
    /// as `collision`, `solid`, `oneway`, `ladder` or `spike`.
    fn default() -> Self {
        Self { follow_conventions: true, ..Self::none() }
    }
}

impl Rules {
    /// No conventions: nothing collides until a rule says so.
    pub fn none() -> Self {
        Self { follow_conventions: false, own: Vec::new(), corrections: Vec::new() }
    }

    /// Adds a rule: whatever `selector` picks gets these colliders, and no others. With none, it
    /// does not collide.
    pub fn with(mut self, selector: Selector, ways: impl IntoIterator<Item = Collision>) -> Self {
        self.own.push((selector, ways.into_iter().collect()));
        self
    }

    /// A correction: makes the layer, class, true property or object called `name` solid. Write a
    /// property with a value as `name=value`, tiles as `tileset=3,8-12`, and IntGrid values as
    /// `layer=number`.
    ///
    /// The most specific correction wins, so that of a class overrides that of a layer. A
    /// correction of a layer does not change the things on it that have marks of their own, such as
    /// ladders.
    pub fn solid(self, name: impl Into<String>) -> Self {
        self.corrected(name.into(), Some(Collision::solid()))
    }

    /// Like [`solid`](Self::solid), for a one-way platform.
    pub fn plank(self, name: impl Into<String>) -> Self {
        self.corrected(name.into(), Some(Collision::plank()))
    }

    /// Like [`solid`](Self::solid), but turns collision off.
    pub fn ignore(self, name: impl Into<String>) -> Self {
        self.corrected(name.into(), None)
    }

    fn corrected(mut self, name: String, way: Option<Collision>) -> Self {
        self.corrections.push(Correction { name, way, rules_before: self.own.len() });
        self
    }

    /// The corrections and rules that decided none of `findings`. They may be misspelled.
    pub fn unused<'a>(&self, findings: impl IntoIterator<Item = &'a Finding>) -> Vec<Reason> {
        let corrections = self.corrections.iter().map(|it| Reason::Correction(it.name.clone()));
        let mut unused: Vec<_> = corrections.chain((0..self.own.len()).map(Reason::Rule)).collect();
        findings.into_iter().for_each(|finding| unused.retain(|it| *it != finding.reason));
        unused
    }

    pub(crate) fn judge(
        &self,
        subject: Subject,
        conventions: Option<&Conventions>,
    ) -> Option<Verdict> {
        let rule = self.own.iter().rposition(|(selector, _)| selector.picks(subject));
        let picking = self.corrections.iter().rev().filter_map(|it| Some((it, it.depth(subject)?)));
        let later = picking.filter(|(it, _)| rule.is_none_or(|rule| rule < it.rules_before));
        let certain = |ways, reason| Verdict { ways, reason, guessed: false };
        let Some((correction, depth)) = later.min_by_key(|&(_, depth)| depth) else {
            let by_rule = rule.map(|index| certain(self.own[index].1.clone(), Reason::Rule(index)));
            return by_rule.or_else(|| conventions?.judge(subject));
        };
        let is_for_layer = correction.way.is_some() && depth >= subject.own_labels().count();
        let conventional = conventions.filter(|_| is_for_layer).and_then(|it| it.judge(subject));
        conventional.filter(Verdict::is_own_and_special).or_else(|| {
            let ways = correction.way.iter().cloned().collect();
            Some(certain(ways, Reason::Correction(correction.name.clone())))
        })
    }
}

/// How something collides, and why. With no ways, it is left out on purpose.
pub(crate) struct Verdict {
    pub(crate) ways: Vec<Collision>,
    pub(crate) reason: Reason,
    pub(crate) guessed: bool,
}

impl Verdict {
    /// Whether the thing itself is marked as something other than plainly solid.
    fn is_own_and_special(&self) -> bool {
        matches!(self.reason, Reason::Marked(_))
            && self.ways.iter().all(|it| it.role != Role::Solid)
    }
}
