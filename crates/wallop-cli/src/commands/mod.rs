//! What each command does. A browser has none, so whatever cannot be built for one belongs here.

use std::process::ExitCode;

use crate::arcade::{self, Arcade, ENTRIES};
use crate::args::{Cli, Command, PlayArgs, Subject};
use crate::failure::Failure;
use crate::game::Escape;
use crate::play::{self, MapFile};
use crate::record::Recorder;
use crate::terminal::{self, say};
use crate::window::{self, Display};
use crate::{check, render};

pub(crate) fn run() -> ExitCode {
    let outcome = match Cli::read().command {
        Some(Command::Play(args)) => play_and_record(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Render(args)) => render::run(&args),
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

fn play_and_record(args: &PlayArgs) -> Result<(), Failure> {
    let mut recorder = args.record.as_deref().map(Recorder::new).transpose()?;
    let outcome = play(args, &mut recorder);
    // A run that went wrong is the one most worth watching.
    let saved = recorder.map_or(Ok(()), Recorder::save);
    outcome.and(saved)
}

fn play(args: &PlayArgs, recorder: &mut Option<Recorder>) -> Result<(), Failure> {
    match &args.subject {
        Subject::Game(entry) if args.headless => (entry.run_script)(recorder.as_mut()),
        Subject::Game(entry) => {
            window::run(Display::find()?, entry.name, (entry.start)()?, recorder)
        }
        Subject::Map(path) => {
            arcade::check_spelling(path)?;
            let file = MapFile { path: path.clone(), options: args.map.clone() };
            if args.headless {
                return play::by_bot(&file, args.bot(), recorder.as_mut());
            }
            let (game, title) = (play::by_hand(file)?, terminal::escaped(path.display()));
            window::run(Display::find()?, &title, game, recorder)
        }
    }
}

fn open_arcade() -> Result<(), Failure> {
    let open =
        || window::run(Display::find()?, "arcade", Box::new(Arcade::new(Escape::Quit)?), &mut None);
    match open() {
        Err(Failure::NoDisplay(why)) => {
            say(format_args!("No display ({why}), so each game plays its script."));
            ENTRIES.iter().try_for_each(|entry| {
                say("");
                terminal::row("game", entry.name);
                (entry.run_script)(None)
            })
        }
        outcome => outcome,
    }
}
