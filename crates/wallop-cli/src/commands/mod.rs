//! What each command does. A browser has none, so whatever cannot be built for one belongs here.

use std::process::ExitCode;

use clap::CommandFactory;

use crate::arcade::{self, Arcade, ENTRIES};
use crate::args::{Cli, Command, PlayArgs, ReplayArgs, Subject};
use crate::deck::Deck;
use crate::failure::Failure;
use crate::play::{self, MapFile};
use crate::record::{Filmed, Recorder};
use crate::replay::{Screening, Tape, Taped, Taper};
use crate::show::{Flow, Show};
use crate::terminal::{self, say};
use crate::window::{self, Display};
use crate::witness::Witness;
use crate::{check, net, render};

pub(crate) fn run() -> ExitCode {
    let outcome = match Cli::read().command {
        Some(Command::Play(args)) => play(&args),
        Some(Command::Replay(args)) => replay(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Render(args)) => render::run(&args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "wallop", &mut script);
            String::from_utf8_lossy(&script).lines().for_each(say);
            Ok(())
        }
        None => open_arcade(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::AlreadyTold) => ExitCode::FAILURE,
        Err(failure) => {
            terminal::complain(failure);
            ExitCode::FAILURE
        }
    }
}

fn play(args: &PlayArgs) -> Result<(), Failure> {
    let film = args.record.as_deref().map(Recorder::new).transpose()?;
    let taper = match (&args.subject, &args.save_replay) {
        (Subject::Game(entry), Some(path)) => Some(Taper::new(entry, path)?),
        _ => None,
    };
    if let Subject::Map(path) = &args.subject {
        arcade::check_spelling(path)?;
    }
    let mut witness = Witness { film, taper };
    if !args.headless {
        return play_by_hand(args, witness);
    }
    let outcome = match (&args.subject, args.seat()) {
        (Subject::Game(_), Some(seat)) => net::run_script(&seat, args.match_ticks(), &mut witness),
        (Subject::Game(entry), None) => (entry.run_script)(&mut witness),
        (Subject::Map(path), _) => {
            let file = MapFile { path: path.clone(), options: args.map.clone() };
            play::by_bot(&file, args.bot(), &mut witness)
        }
    };
    // A run that went wrong is the one most worth watching.
    outcome.and(witness.save())
}

fn play_by_hand(args: &PlayArgs, Witness { film, taper }: Witness) -> Result<(), Failure> {
    match &args.subject {
        Subject::Game(entry) => {
            let display = Display::find()?;
            let show: Box<dyn Show> = match (args.seat(), taper) {
                (Some(seat), taper) => Box::new(net::Match::new(&seat, taper)?),
                (None, Some(taper)) => Box::new(Taped::new(taper)?),
                (None, None) => Box::new(Deck::new((entry.start)()?)),
            };
            window::run(display, entry.name, filmed(show, film))
        }
        Subject::Map(path) => {
            let show = play::by_hand(MapFile { path: path.clone(), options: args.map.clone() })?;
            window::run(Display::find()?, &terminal::escaped(path.display()), filmed(show, film))
        }
    }
}

fn filmed(show: Box<dyn Show>, film: Option<Recorder>) -> Box<dyn Show> {
    match film {
        Some(film) => Box::new(Filmed { show, film }),
        None => show,
    }
}

fn replay(args: &ReplayArgs) -> Result<(), Failure> {
    let mut film = args.record.as_deref().map(Recorder::new).transpose()?;
    let tape = Tape::verified(&args.file, film.as_mut());
    let saved = film.map_or(Ok(()), |mut film| film.save());
    let tape = tape?;
    saved?;
    if args.headless {
        return Ok(());
    }
    window::run(Display::find()?, tape.game.name, Box::new(Screening::new(tape)?))
}

fn open_arcade() -> Result<(), Failure> {
    let open = || window::run(Display::find()?, "arcade", Box::new(Arcade::new(Flow::Quit)?));
    match open() {
        Err(Failure::NoDisplay(why)) => {
            say(format_args!("No display ({why}), so each game plays its script."));
            ENTRIES.iter().try_for_each(|entry| {
                say("");
                terminal::row("game", entry.name);
                (entry.run_script)(&mut Witness::default())
            })
        }
        outcome => outcome,
    }
}
