use core::fmt;

/// Why a call failed. A call that fails changes nothing.
///
/// `argument` is the name of the parameter or setting at fault, as the documentation spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described above and in each variant")]
pub enum Error {
    /// A number is NaN or infinite.
    NotFinite { argument: &'static str },
    /// A coordinate is, or would end up, past [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    OutOfRange { argument: &'static str },
    /// A size or distance is below zero.
    Negative { argument: &'static str },
    /// An actor, a cell or a polygon has no area.
    NoArea { argument: &'static str },
    /// A chain has fewer than two distinct points.
    NoLength { argument: &'static str },
    /// A setting is not among the values that `expected` describes.
    Invalid { argument: &'static str, expected: &'static str },
    /// The body, layer or fighter has been removed, or the attack has ended.
    StaleHandle { argument: &'static str },
    /// Only an actor can do this, and the body has another role.
    NotAnActor { argument: &'static str },
    /// The tile is not in this layer's palette.
    UnknownTile { argument: &'static str },
    /// There is no clip of that name.
    UnknownClip { argument: &'static str },
    /// The frame of a clip with this index, from 0, lasts no time.
    NoDuration { frame: usize },
    /// A fighter follows an actor that has been removed.
    OrphanedFighter,
    /// A layer's palette already holds 65,535 tiles.
    PaletteFull,
    /// Within [`World::update_all`](crate::World::update_all), the change cannot be planned on another
    /// thread. Pass it on, and the tick is run again in its turn. That call never reports it.
    Postponed,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite { argument } => write!(f, "`{argument}` is NaN or infinite"),
            Self::OutOfRange { argument } => {
                write!(f, "`{argument}` reaches past ±2097152 px")
            }
            Self::Negative { argument } => write!(f, "`{argument}` must not be negative"),
            Self::NoArea { argument } => {
                write!(f, "`{argument}` has no area: it must be at least 1/256 px each way")
            }
            Self::NoLength { argument } => write!(f, "`{argument}` needs two distinct points"),
            Self::Invalid { argument, expected } => write!(f, "`{argument}` must be {expected}"),
            Self::StaleHandle { argument } => {
                write!(f, "`{argument}` is no longer in this world or arena")
            }
            Self::NotAnActor { argument } => {
                write!(f, "`{argument}` is not an actor: add it with `Body::actor`")
            }
            Self::UnknownTile { argument } => {
                write!(f, "`{argument}` is not in this layer's palette: `define` it there first")
            }
            Self::UnknownClip { argument } => {
                write!(f, "`{argument}` names no clip: `Clips::iter` lists those that there are")
            }
            Self::NoDuration { frame } => write!(f, "frame {frame} of the clip lasts no time"),
            Self::OrphanedFighter => {
                f.write_str("a fighter follows a removed actor: remove it from the arena too")
            }
            Self::PaletteFull => f.write_str("a layer's palette holds at most 65,535 tiles"),
            Self::Postponed => f.write_str("the change must wait for its actor's turn"),
        }
    }
}

impl core::error::Error for Error {}

/// Why a call that takes whole lists was refused, and for which item. It changes nothing.
///
/// `?` turns it into its [`error`](Self::error) where a plain [`Error`] is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ItemError {
    /// The parameter that holds the item.
    pub list: ItemList,
    /// The item's place in that list, from 0.
    pub index: usize,
    /// What is wrong with it.
    pub error: Error,
}

/// A parameter that is a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ItemList {
    /// Of [`Shots::resolve`](crate::Shots::resolve).
    Bullets,
    /// Of [`Shots::resolve`](crate::Shots::resolve).
    Targets,
    /// Of [`BroadPhase::pairs`](crate::BroadPhase::pairs).
    Boxes,
    /// Of [`BroadPhase::pairs_between`](crate::BroadPhase::pairs_between).
    First,
    /// Of [`BroadPhase::pairs_between`](crate::BroadPhase::pairs_between).
    Second,
    /// Of [`Horde::resolve`](crate::Horde::resolve).
    Members,
}

impl ItemList {
    fn name(self) -> &'static str {
        match self {
            Self::Bullets => "bullets",
            Self::Targets => "targets",
            Self::Boxes => "boxes",
            Self::First => "first",
            Self::Second => "second",
            Self::Members => "members",
        }
    }
}

impl ItemError {
    /// Batches number their items in 32 bits.
    #[inline]
    pub(crate) fn numbered(list: ItemList, index: usize) -> Result<u32, Self> {
        let error = Error::Invalid { argument: list.name(), expected: "shorter than 2^30 items" };
        if index < 1 << 30 { Ok(index as u32) } else { Err(Self { list, index, error }) }
    }
}

impl From<ItemError> for Error {
    fn from(item: ItemError) -> Self {
        item.error
    }
}

impl fmt::Display for ItemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "in `{}[{}]`, {}", self.list.name(), self.index, self.error)
    }
}

impl core::error::Error for ItemError {}
