//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use wallop::View;

const EXAMPLES: &str = "\
Examples:
  wallop                                  Play the built-in level
  wallop play level.tmx                   Run and jump through your own map
  wallop play dungeon.tmx --top           Walk it from above
  wallop play level.tmx --headless        Have a bot test it, with no display
  wallop play level.tmx --headless --ticks 100000 --seed 7

Keys:
  Arrows or WASD move, Space jumps, Down+Space drops through a plank, R respawns, Esc quits.";

/// Play a map and see how it collides. With no command, plays a built-in level.
#[derive(Debug, Parser)]
#[command(name = "wallop", version, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Drop a playable box into a map, or have a bot run through it
    #[command(after_help = EXAMPLES)]
    Play(PlayArgs),
}

#[derive(Debug, Args)]
pub(crate) struct PlayArgs {
    /// A Tiled map
    pub(crate) map: PathBuf,
    /// Play from above, with no gravity
    #[arg(long)]
    top: bool,
    /// Open no window: a bot plays, and the exit code is 1 if it is ever inside a solid or stuck
    #[arg(long)]
    pub(crate) headless: bool,
    #[command(flatten)]
    pub(crate) bot: BotArgs,
}

impl PlayArgs {
    pub(crate) fn view(&self) -> View {
        if self.top { View::Top } else { View::Side }
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct BotArgs {
    /// How long the bot plays, at 60 ticks a second
    #[arg(long, value_name = "N", requires = "headless", default_value_t = Self::DEFAULT.ticks)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) ticks: u64,
    /// The same seed gives the same run
    #[arg(long, value_name = "N", requires = "headless", default_value_t = Self::DEFAULT.seed)]
    pub(crate) seed: u64,
}

impl BotArgs {
    pub(crate) const DEFAULT: Self = Self { ticks: 10_000, seed: 1 };
}
