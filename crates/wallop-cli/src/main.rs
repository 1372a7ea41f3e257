//! The `wallop` program: an arcade of small games, and a way to see how any map collides.
//!
//! [`games`] and [`tools`] know the [`runtime`], which knows neither. [`arcade`] is the one list of
//! games, and `commands` joins it all to the command line.
//!
//! There are two ways in, and the linker keeps only what the chosen one reaches.

#![forbid(unsafe_code)]
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, reason = "no commands"))]

mod arcade;
#[cfg(not(target_family = "wasm"))]
mod commands;
mod games;
mod runtime;
mod tools;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    commands::run()
}

#[cfg(target_family = "wasm")]
fn main() {
    runtime::window::run_in_page(|| {
        Ok(Box::new(arcade::Arcade::new(runtime::screen::Flow::Stay)?))
    });
}
