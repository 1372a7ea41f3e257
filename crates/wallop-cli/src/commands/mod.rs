//! What each command does. A browser has none, so whatever cannot be built for one belongs here.

mod args;

use std::process::ExitCode;

use clap::CommandFactory;

use args::{Cli, Command, PlayArgs, ReplayArgs, Subject};

use crate::arcade;
use crate::arcade::{Arcade, ENTRIES};
use crate::games::Session;
use crate::runtime::{
    Failure, Flow, GifRecorder, GifRecording, Inputs, NetScreen, Recorder, Replay, ReplayPlayback,
    ReplayRecording, ReplayWriter, Screen, TimeControls, net, say, terminal, window,
};
use crate::tools::{check, play, render, solve};

pub(crate) fn run() -> ExitCode {
    let outcome = match Cli::read().command {
        Some(Command::Play(args)) => play(&args),
        Some(Command::Replay(args)) => replay(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Render(args)) => render::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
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
    let inputs = match &args.subject {
        Subject::Map(path) if args.record.is_some() => args.file(path).inputs(),
        _ => Inputs::default(),
    };
    let gif = args.record.as_deref().map(|path| GifRecorder::new(path, &inputs)).transpose()?;
    let replay_writer = match (&args.subject, &args.save_replay) {
        (Subject::Game(entry), Some(path)) => Some(ReplayWriter::new(entry, path)?),
        _ => None,
    };
    if let Subject::Map(path) = &args.subject {
        arcade::check_spelling(path)?;
    }
    let mut recorder = Recorder { gif, replay_writer };
    if !args.headless {
        return play_by_hand(args, recorder, inputs);
    }
    let outcome = match (&args.subject, args.seat()) {
        (Subject::Game(_), Some(seat)) => {
            net::run_script::<Session>(&seat, args.match_ticks(), &mut recorder)
        }
        (Subject::Game(entry), None) => (entry.run_script)(&mut recorder),
        (Subject::Map(path), _) => play::by_bot(&args.file(path), args.bot(), &mut recorder),
    };
    // A run that went wrong is the one most worth watching.
    outcome.and(recorder.save())
}

fn play_by_hand(
    args: &PlayArgs,
    Recorder { gif, replay_writer }: Recorder,
    inputs: Inputs,
) -> Result<(), Failure> {
    match &args.subject {
        Subject::Game(entry) => {
            let screen: Box<dyn Screen> = match (args.seat(), replay_writer) {
                (Some(seat), replay_writer) => {
                    Box::new(NetScreen::<Session>::new(&seat, replay_writer)?)
                }
                (None, Some(replay_writer)) => Box::new(ReplayRecording::new(replay_writer)?),
                (None, None) => Box::new(TimeControls::new((entry.start)()?)),
            };
            window::run(entry.name, with_gif(screen, gif))
        }
        Subject::Map(path) => {
            let screen = play::by_hand(args.file(path), inputs)?;
            window::run(&terminal::escaped(path.display()), with_gif(screen, gif))
        }
    }
}

fn with_gif(screen: Box<dyn Screen>, gif: Option<GifRecorder>) -> Box<dyn Screen> {
    match gif {
        Some(gif) => Box::new(GifRecording { screen, gif }),
        None => screen,
    }
}

fn replay(args: &ReplayArgs) -> Result<(), Failure> {
    let inputs = Inputs::new([&args.file]);
    let mut gif = args.record.as_deref().map(|path| GifRecorder::new(path, &inputs)).transpose()?;
    let replay = Replay::verified(&args.file, ENTRIES, gif.as_mut());
    let saved = gif.map_or(Ok(()), |mut gif| gif.save());
    let replay = replay?;
    saved?;
    if args.headless {
        return Ok(());
    }
    window::run(replay.game.name, Box::new(ReplayPlayback::new(replay)?))
}

fn open_arcade() -> Result<(), Failure> {
    let open = || window::run("arcade", Box::new(Arcade::new(Flow::Quit)?));
    match open() {
        Err(Failure::NoDisplay(why)) => {
            say(format_args!("No display ({why}), so each game plays its script."));
            ENTRIES.iter().try_for_each(|entry| {
                say("");
                terminal::row("game", entry.name);
                (entry.run_script)(&mut Recorder::default())
            })
        }
        outcome => outcome,
    }
}
