//! The one window loop. Only this folder knows macroquad.

mod clock;
mod display;
mod keyboard;
mod screen;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::Instant;

use macroquad::input::{KeyCode, is_key_pressed};
use macroquad::window::{Conf, next_frame};

use crate::failure::Failure;
use crate::game::Game;
use clock::Clock;
pub(crate) use display::{Display, NoDisplay};
use keyboard::Keyboard;
use screen::Screen;

/// Plays `game` until the player quits or it fails.
pub(crate) fn run(_: Display, title: String, game: impl Game + 'static) -> Result<(), Failure> {
    let conf = Conf {
        window_title: title,
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        sample_count: 4,
        ..Conf::default()
    };
    // macroquad's future can return nothing. This is `None` until the window has opened.
    let outcome = Rc::new(Cell::new(None));
    let report = Rc::clone(&outcome);

    // macroquad reports a window that cannot open by a panic, so that one panic is kept quiet.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let play = async move {
        panic::set_hook(usual_hook);
        report.set(Some(Ok(())));
        report.set(Some(frames(game).await));
    };
    let ended =
        panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, play)));
    match (ended, outcome.get()) {
        (Ok(()), outcome) => Ok(outcome.unwrap_or(Ok(()))?),
        (Err(bug), Some(_)) => panic::resume_unwind(bug),
        (Err(refusal), None) => {
            drop(panic::take_hook());
            let text = refusal.downcast_ref::<String>().map(String::as_str);
            let reason = text.or(refusal.downcast_ref().copied()).unwrap_or_default().to_owned();
            Err(Failure::NoDisplay(NoDisplay::Unusable { reason }))
        }
    }
}

async fn frames(mut game: impl Game) -> Result<(), wallop::Error> {
    let (mut clock, mut keyboard) = (Clock::default(), Keyboard::default());
    let mut screen = Screen::default();
    let mut last_frame = Instant::now();
    while !is_key_pressed(KeyCode::Escape) {
        let now = Instant::now();
        keyboard.poll();
        for _ in 0..clock.advance(now - last_frame) {
            game.tick(keyboard.take_input())?;
        }
        last_frame = now;
        game.draw(&mut screen, clock.blend());
        next_frame().await;
    }
    Ok(())
}
