//! What collides: the game's own rules, and the conventions that hold where it gives none.

mod chain;
mod collision;
mod conventions;
mod marks;
mod selector;
mod spawn;
mod subject;
mod words;

pub use collision::Collision;
pub(crate) use collision::Form;
pub(crate) use conventions::{Conventions, slope_of};
pub use selector::Selector;
pub(crate) use spawn::find_spawn;
pub(crate) use subject::{Holder, Subject};

use crate::Reason;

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
///     .with(Selector::layer("Rocks"), [Collision::solid()])
///     .with(Selector::class("ice"), [Collision::solid().groups(Groups::SOLID | ICE)])
///     .with(Selector::tile("terrain", 17), [Collision::solid().slope(0.0, 8.0)])
///     .ignore(Selector::layer("Ground"));
/// let level = Loader::new().rules(rules).load("level.tmx")?;
/// # Ok::<(), wallop_import::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rules {
    pub(crate) follow_conventions: bool,
    own: Vec<(Selector, Vec<Collision>)>,
}

impl Default for Rules {
    /// The built-in conventions: tile shapes collide, and so does what is marked with words such
    /// as `collision`, `solid`, `oneway`, `ladder` or `spike`.
    fn default() -> Self {
        Self { follow_conventions: true, own: Vec::new() }
    }
}

impl Rules {
    /// No conventions: nothing collides until a rule says so.
    pub fn none() -> Self {
        Self { follow_conventions: false, own: Vec::new() }
    }

    /// Has what `selector` picks collide in each of these ways, and in no other.
    pub fn with(mut self, selector: Selector, ways: impl IntoIterator<Item = Collision>) -> Self {
        self.own.push((selector, ways.into_iter().collect()));
        self
    }

    /// Has what `selector` picks not collide at all.
    pub fn ignore(self, selector: Selector) -> Self {
        self.with(selector, [])
    }

    /// What the game's own rules say, if any of them selects `subject`.
    pub(crate) fn judge(&self, subject: Subject) -> Option<Verdict> {
        let index = self.own.iter().rposition(|(selector, _)| selector.picks(subject))?;
        Some(Verdict {
            ways: self.own[index].1.clone(),
            reason: Reason::Rule(index),
            guessed: false,
        })
    }
}

/// How something collides, and why. With no ways, it is left out on purpose.
pub(crate) struct Verdict {
    pub(crate) ways: Vec<Collision>,
    pub(crate) reason: Reason,
    pub(crate) guessed: bool,
}
