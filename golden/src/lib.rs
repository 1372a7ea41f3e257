//! One seeded game that uses every feature of Wallop. Each result that it is given goes into its
//! checksum, so one number shows whether two machines, or two tries, had the very same game.

mod barrage;
mod dice;
mod fight;
mod gallery;
mod harbour;
mod log;
mod rush;
mod siege;
mod town;
mod tumble;

use std::error::Error as AnyError;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wallop::{Checksum, Error, Perspective};

pub use barrage::Barrage;
pub use dice::Dice;
pub use fight::Fight;
pub use harbour::Harbour;
pub use log::{Log, News};
pub use siege::Siege;
pub use town::Town;
pub use tumble::Tumble;

/// What [`run`] gives, everywhere. It changes only if the game here does, or a result is corrected.
pub const HASH: u64 = 0x1e62_8660_15ea_fc5a;

/// Plays a game in each perspective and each of the smaller ones, and saves and loads each on the way. The saved
/// bytes are no part of the hash, so it does not change with the format.
pub fn run() -> Result<u64, Box<dyn AnyError>> {
    let mut hash = 0;
    for seed in 0..3 {
        hash = play(hash, Game::new(seed)?, Game::tick)?;
    }
    hash = play(hash, Harbour::new(0)?, Harbour::tick)?;
    hash = play(hash, Siege::new(0)?, Siege::tick)?;
    hash = play(hash, Tumble::new(0)?, Tumble::tick)?;
    Ok((hash, rush::run(Dice::new(0))?).checksum())
}

fn play<G: Checksum + Serialize + DeserializeOwned>(
    mut hash: u64,
    mut game: G,
    tick: fn(&mut G) -> Result<(), Error>,
) -> Result<u64, Box<dyn AnyError>> {
    for count in 1..=600 {
        tick(&mut game)?;
        hash = (hash, &game).checksum();
        if count % 200 == 0 {
            let bytes = postcard::to_allocvec(&game).map_err(|error| error.to_string())?;
            game = postcard::from_bytes(&bytes).map_err(|error| error.to_string())?;
        }
    }
    Ok(hash)
}

/// All of the game's state.
#[derive(Debug, Serialize, Deserialize)]
pub struct Game {
    /// What moves.
    pub town: Town,
    /// What strikes.
    pub fight: Fight,
    /// What flies.
    pub barrage: Barrage,
    /// All results so far.
    pub log: Log,
    dice: Dice,
}

wallop::snapshot!(Game: town, fight, barrage, log, dice);

impl Game {
    /// Each seed gives another world.
    pub fn new(seed: u64) -> Result<Self, Error> {
        let mut dice = Dice::new(seed);
        let mut town = Town::new(&mut dice)?;
        let perspective = [Perspective::Side, Perspective::Belt, Perspective::Top];
        let fight = Fight::new(perspective[(seed % 3) as usize], &mut town.world, &mut dice)?;
        Ok(Self { town, fight, barrage: Barrage::default(), log: Log::default(), dice })
    }

    /// It ends with events waiting in the world.
    pub fn tick(&mut self) -> Result<(), Error> {
        let Self { town, fight, barrage, log, dice } = self;
        town.tick(dice, log)?;
        fight.tick(&mut town.world, dice, log)?;
        barrage.tick(&town.world, &fight.arena, dice, log)?;
        gallery::tick(&town.world, dice, log)
    }
}
