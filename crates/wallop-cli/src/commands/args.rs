//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::arcade;
use crate::arcade::ENTRIES;
use crate::games::brawler;
use crate::runtime::{GameEntry, NetAddress, Seat, escaped, is_same_file};
use crate::tools::{BotRun, CheckArgs, MapOptions, RenderArgs};

const EXAMPLES: &str = "\
Examples:
  wallop                                  Open the arcade
  wallop play platformer                  Play one of its games
  wallop play level.tmx                   Run and jump through your own map
  wallop check level.tmx                  See what collides in it, and what looks wrong
  wallop render level.tmx -o seen.png     Draw that over its art";

const CHECK_EXAMPLES: &str = "\
Examples:
  wallop check level.tmx hero.aseprite
  wallop check level.tmx --solid Rocks --plank bridge --ignore Ground
  wallop check level.tmx --solid terrain=3,8-12 --write-rules rules.toml
  wallop check game.ldtk --level Cave --rules rules.toml
  wallop check maps/*.tmx --strict --step 4
  wallop check level.tmx --json

It exits 0 if every file loads, warnings or not, and 1 if one does not.";

const RENDER_EXAMPLES: &str = "\
Examples:
  wallop render level.tmx -o seen.png
  wallop render game.ldtk --level Cave -o cave.svg
  wallop render level.tmx --area 640,0,320,180 --scale 4 -o close.png
  wallop render hero.aseprite -o boxes.png";

const PLAY_EXAMPLES: &str = "\
Examples:
  wallop play platformer                  Play a game
  wallop play ghost                       Drag a ghost past zappers, by four hit tests
  wallop play platformer --headless --record run.gif
  wallop play shooter --save-replay run.replay
  wallop play brawler --listen 7000       Wait for a second player
  wallop play brawler --join 192.168.1.20:7000
  wallop play level.tmx                   Play your own map. It reloads when you save it
  wallop play game.ldtk --level Cave --solid Rocks
  wallop play dungeon.tmx --top           Walk it from above
  wallop play level.tmx --headless        Have a bot test it, with no display
  wallop play level.tmx --headless --ticks 100000 --seed 7

Keys:
  Arrows or WASD move, Space jumps, Down+Space drops through a plank, R respawns, Esc leaves.
  With a mouse or a finger, the lower quarters of the window walk and the upper ones jump.
  In ghost, hold anywhere and drag. Tab or a button switches the hit test.
  In shooter, Space throws the lance and Tab raises the count to 100,000 bullets.
  In brawler, F or J punches, G or K jumps, H or L guards, and Tab lets a second player in.
  In all, Backspace rewinds, P pauses, comma and full stop step, and C shows what collides.";

const REPLAY_EXAMPLES: &str = "\
Examples:
  wallop replay run.replay                Watch it. Backspace rewinds and P pauses
  wallop replay run.replay --headless --record run.gif

It exits 0 if every checksum matches, and 1 with the tick at which one does not.
A replay from an earlier release plays on past that tick, and exits 0.";

/// Play a game, or see how a map or a sprite collides. With no command, opens the arcade.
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
        if let Some(why) = cli.command.as_ref().and_then(Command::conflict) {
            Self::command().error(ErrorKind::ArgumentConflict, escaped(why)).exit();
        }
        cli
    }
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Play a built-in game, or drop a playable box into a map
    #[command(after_help = PLAY_EXAMPLES)]
    Play(PlayArgs),
    /// Check a saved replay against its checksums, and watch it
    #[command(after_help = REPLAY_EXAMPLES)]
    Replay(ReplayArgs),
    /// Say what collides in maps and sprites and why, and what is probably a mistake
    #[command(after_help = CHECK_EXAMPLES)]
    Check(CheckArgs),
    /// Draw what collides in a map or a sprite over its art
    #[command(after_help = RENDER_EXAMPLES)]
    Render(RenderArgs),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  source <(wallop completions bash)")]
    Completions { shell: Shell },
}

impl Command {
    fn conflict(&self) -> Option<String> {
        match self {
            Self::Play(args) => args.conflict(),
            Self::Replay(_) | Self::Completions { .. } => None,
            Self::Check(CheckArgs { map, sprite, .. })
            | Self::Render(RenderArgs { map, sprite, .. }) => {
                contradiction(sprite.corrections(map).collect())
            }
        }
    }
}

fn contradiction(corrections: Vec<(&str, &String)>) -> Option<String> {
    corrections.iter().find_map(|(flag, name)| {
        let (other, _) = corrections.iter().find(|it| it.0 != *flag && it.1 == *name)?;
        Some(format!("{name:?} is given to both {flag} and {other}"))
    })
}

#[derive(Debug, Args)]
pub(crate) struct PlayArgs {
    #[arg(value_name = "GAME|MAP", help = format!("A game ({}) or a map from Tiled or LDtk", arcade::names()))]
    pub(crate) subject: Subject,
    /// Open no window: a game plays its script and a map is played by a bot. Exits 1 if that fails
    #[arg(long)]
    pub(crate) headless: bool,
    /// Record the run as an animated GIF
    #[arg(long, value_name = "FILE.gif")]
    pub(crate) record: Option<PathBuf>,
    /// Save a game's inputs and checksums, for `wallop replay`
    #[arg(long, value_name = "FILE")]
    pub(crate) save_replay: Option<PathBuf>,
    /// Wait on this UDP port for a second player of the brawler
    #[arg(long, value_name = "[ADDRESS:]PORT", value_parser = NetAddress::to_listen)]
    listen: Option<NetAddress>,
    /// Be the second player of a brawler that listens there
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = NetAddress::to_join, conflicts_with = "listen")]
    join: Option<NetAddress>,
    /// How long a bot plays, at 60 ticks a second [default: 10000 on a map, 3600 over the network]
    #[arg(long, value_name = "N", requires = "headless")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    ticks: Option<u64>,
    /// The same seed gives the same run of the bot [default: 1]
    #[arg(long, value_name = "N", requires = "headless")]
    seed: Option<u64>,
    #[command(flatten)]
    pub(crate) map: MapOptions,
}

#[derive(Debug, Args)]
pub(crate) struct ReplayArgs {
    /// A file from `wallop play GAME --save-replay`
    pub(crate) file: PathBuf,
    /// Open no window: only check it
    #[arg(long)]
    pub(crate) headless: bool,
    /// Record the run as an animated GIF
    #[arg(long, value_name = "FILE.gif")]
    pub(crate) record: Option<PathBuf>,
}

impl PlayArgs {
    fn conflict(&self) -> Option<String> {
        let is_online = self.seat().is_some();
        let is_brawler =
            matches!(self.subject, Subject::Game(entry) if entry.name == brawler::NAME);
        let has_bot_flags = self.seed.is_some() || (self.ticks.is_some() && !is_online);
        let outputs = self.record.as_ref().zip(self.save_replay.as_ref());
        let shared_output = outputs.filter(|(gif, replay)| is_same_file(gif, replay));
        match self.subject {
            _ if is_online && !is_brawler => Some("--listen and --join are for the brawler".into()),
            _ if shared_output.is_some() => shared_output.map(|(path, _)| {
                format!("--record and --save-replay name the same file, {}", path.display())
            }),
            Subject::Game(GameEntry { name, .. }) => (self.map != MapOptions::default() || has_bot_flags).then(|| {
                format!("that flag is for maps, and `{name}` is a game. For a file of that name, write ./{name}")
            }),
            Subject::Map(_) if self.save_replay.is_some() => {
                Some(format!("--save-replay is for the games: {}", arcade::names()))
            }
            Subject::Map(_) => contradiction(self.map.corrections().collect()),
        }
    }

    pub(crate) fn seat(&self) -> Option<Seat> {
        self.listen.clone().map(Seat::Listen).or(self.join.clone().map(Seat::Join))
    }

    pub(crate) fn match_ticks(&self) -> usize {
        self.ticks.map_or(3600, |ticks| ticks.try_into().unwrap_or(usize::MAX))
    }

    pub(crate) fn bot(&self) -> BotRun {
        BotRun { ticks: self.ticks.unwrap_or(10_000), seed: self.seed.unwrap_or(1) }
    }
}

/// What to play. A game's name means the game, whatever files there are.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Game(&'static GameEntry),
    Map(PathBuf),
}

impl From<OsString> for Subject {
    fn from(word: OsString) -> Self {
        let game = ENTRIES.iter().find(|entry| word == entry.name);
        game.map_or_else(|| Self::Map(word.into()), Self::Game)
    }
}
