//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};
use wallop::View;

use crate::arcade::{self, ENTRIES, Entry};
use crate::play::BotRun;

const EXAMPLES: &str = "\
Examples:
  wallop                                  Open the arcade
  wallop play platformer                  Play one of its games
  wallop play ghost                       Drag a ghost past zappers, by four hit tests
  wallop play platformer --headless --record run.gif
  wallop play level.tmx                   Run and jump through your own map
  wallop play dungeon.tmx --top           Walk it from above
  wallop play level.tmx --headless        Have a bot test it, with no display
  wallop play level.tmx --headless --ticks 100000 --seed 7

Keys:
  Arrows or WASD move, Space jumps, Down+Space drops through a plank, R respawns, Esc leaves.
  With a mouse or a finger, the lower quarters of the window walk and the upper ones jump.
  In ghost, hold anywhere and drag. Tab or a button switches the hit test.";

/// Play a game, or a map to see how it collides. With no command, opens the arcade.
#[derive(Debug, Parser)]
#[command(name = "wallop", version, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
}

impl Cli {
    /// Exits with 2 if the command line is wrong.
    pub(crate) fn read() -> Self {
        let cli = Self::parse();
        if let Some(Command::Play(args)) = &cli.command
            && let Subject::Game(Entry { name, .. }) = args.subject
            && (args.top || args.ticks.is_some() || args.seed.is_some())
        {
            let why = format!(
                "--top, --ticks and --seed are for maps, and `{name}` is a game. \
                 For a file of that name, write ./{name}"
            );
            Self::command().error(ErrorKind::ArgumentConflict, why).exit();
        }
        cli
    }
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Play a built-in game, or drop a playable box into a map
    #[command(after_help = EXAMPLES)]
    Play(PlayArgs),
}

#[derive(Debug, Args)]
pub(crate) struct PlayArgs {
    #[arg(value_name = "GAME|MAP", help = format!("A game ({}) or a Tiled map", arcade::names()))]
    pub(crate) subject: Subject,
    /// Open no window: a game plays its script and a map is played by a bot. Exits 1 if that fails
    #[arg(long)]
    pub(crate) headless: bool,
    /// Record the run as an animated GIF
    #[arg(long, value_name = "FILE.gif")]
    pub(crate) record: Option<PathBuf>,
    /// Play a map from above, with no gravity
    #[arg(long)]
    top: bool,
    /// How long the bot plays a map, at 60 ticks a second [default: 10000]
    #[arg(long, value_name = "N", requires = "headless")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    ticks: Option<u64>,
    /// The same seed gives the same run of the bot [default: 1]
    #[arg(long, value_name = "N", requires = "headless")]
    seed: Option<u64>,
}

impl PlayArgs {
    pub(crate) fn view(&self) -> View {
        if self.top { View::Top } else { View::Side }
    }

    pub(crate) fn bot(&self) -> BotRun {
        BotRun { ticks: self.ticks.unwrap_or(10_000), seed: self.seed.unwrap_or(1) }
    }
}

/// What to play. A game's name means the game, whatever files there are.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Game(&'static Entry),
    Map(PathBuf),
}

impl From<OsString> for Subject {
    fn from(word: OsString) -> Self {
        let game = ENTRIES.iter().find(|entry| word == entry.name);
        game.map_or_else(|| Self::Map(word.into()), Self::Game)
    }
}
