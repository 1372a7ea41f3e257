//! The `wallop` program: play a map and see how it collides.
//!
//! A game is a state that takes an [`Input`](game::Input) each tick, and a view that draws it on a
//! [`Canvas`](canvas::Canvas). Only [`window`] knows that there is a window.

#![forbid(unsafe_code)]

mod args;
mod camera;
mod canvas;
mod failure;
mod game;
mod geometry;
mod play;
mod terminal;
mod window;

use std::process::ExitCode;

use clap::Parser;

use args::{BotArgs, Cli, Command, PlayArgs};
use failure::Failure;
use play::Stage;
use window::Display;

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Some(Command::Play(args)) => play_map(&args),
        None => play_tour(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            terminal::complain(failure);
            ExitCode::FAILURE
        }
    }
}

fn play_map(args: &PlayArgs) -> Result<(), Failure> {
    let stage = Stage::load(&args.map, args.view())?;
    if args.headless {
        play::by_bot(&stage, args.bot)
    } else {
        play::in_window(stage, Display::find().map_err(Failure::NoDisplay)?)
    }
}

fn play_tour() -> Result<(), Failure> {
    let display = Display::find().map_err(Failure::NoDisplay);
    match display.and_then(|display| play::in_window(Stage::tour()?, display)) {
        Err(Failure::NoDisplay(why)) => {
            terminal::say(format_args!("No display ({why}), so a bot plays the built-in level."));
            play::by_bot(&Stage::tour()?, BotArgs::DEFAULT)
        }
        outcome => outcome,
    }
}
