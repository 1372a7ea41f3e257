//! The `wallop` program: an arcade of small games, and a way to see how any map collides.
//!
//! A game is a state that takes an [`Input`](input::Input) each tick, and a view that draws it on a
//! [`Canvas`](canvas::Canvas). Only [`window`] knows that there is a window, and
//! [`arcade::ENTRIES`] is the one list of games.
//!
//! There are two ways in, and the linker keeps only what the chosen one reaches.

#![forbid(unsafe_code)]
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, reason = "no commands"))]

mod arcade;
#[cfg(not(target_family = "wasm"))]
mod args;
mod art;
mod brawler;
mod camera;
mod canvas;
#[cfg(not(target_family = "wasm"))]
mod check;
#[cfg(not(target_family = "wasm"))]
mod commands;
mod controls;
mod deck;
mod describe;
mod dice;
mod failure;
mod game;
mod geometry;
mod ghost;
mod hand;
mod input;
#[cfg(not(target_family = "wasm"))]
mod net;
mod output;
mod pad;
mod palette;
mod platformer;
mod play;
mod reading;
mod record;
#[cfg(not(target_family = "wasm"))]
mod render;
mod replay;
mod shapes;
mod shooter;
mod show;
mod stopwatch;
mod terminal;
mod window;
mod witness;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    commands::run()
}

#[cfg(target_family = "wasm")]
fn main() {
    window::run_in_page(|| Ok(Box::new(arcade::Arcade::new(show::Flow::Stay)?)));
}
