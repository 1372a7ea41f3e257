//! The one window loop. Only this folder and the stopwatch know macroquad.

mod canvas;
mod clock;
mod devices;
mod display;
mod keyboard;
mod pointers;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{
    MouseButton, is_mouse_button_down, is_quit_requested, prevent_quit, simulate_mouse_with_touch,
};
use macroquad::miniquad::window::screen_size;
use macroquad::window::{Conf, next_frame};

use canvas::WindowCanvas;
use clock::Clock;
use devices::Devices;
pub(crate) use display::NoDisplay;

use super::failure::Failure;
use super::game::Look;
use super::screen::{Flow, Screen};
use super::stopwatch::Stopwatch;
use super::terminal::complain;

/// Shows `screen` until the player quits or it fails.
pub(crate) fn run(title: &str, mut screen: Box<dyn Screen>) -> Result<(), Failure> {
    let conf = Conf {
        window_title: format!("Wallop: {title}"),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        // Pixel art gains nothing from smoothed edges, which are slow with no GPU.
        sample_count: if screen.look() == Look::Diagram { 4 } else { 1 },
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
        let outcome = frames(&mut *screen).await;
        // On macOS the process may end with its window, so nothing is left until after that.
        let outcome = close(screen, outcome, complain);
        if cfg!(target_os = "macos") && outcome.is_err() {
            std::process::exit(1);
        }
        report.set(Some(outcome));
    };
    let ended =
        panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, play)));
    match (ended, outcome.take()) {
        (Ok(()), outcome) => outcome.unwrap_or(Ok(())),
        (Err(bug), Some(_)) => panic::resume_unwind(bug),
        (Err(refusal), None) => {
            drop(panic::take_hook());
            let text = refusal.downcast_ref::<String>().map(String::as_str);
            let reason = text.or(refusal.downcast_ref().copied()).unwrap_or_default().to_owned();
            Err(Failure::NoDisplay(NoDisplay(reason)))
        }
    }
}

/// Has `screen` save its files, and tells of each failure.
fn close(
    mut screen: Box<dyn Screen>,
    played: Result<(), Failure>,
    mut tell: impl FnMut(Failure),
) -> Result<(), Failure> {
    let mut told = |failure| {
        if !matches!(failure, Failure::AlreadyTold) {
            tell(failure);
        }
        Failure::AlreadyTold
    };
    played.map_err(&mut told).and(screen.finish().map_err(told))
}

/// Plays on the canvas of the page that loaded the program, which shows each error that is logged.
#[cfg(target_family = "wasm")]
pub(crate) fn run_in_page(start: fn() -> Result<Box<dyn Screen>, Failure>) {
    use macroquad::logging::error;

    let play = async move { frames(&mut *start()?).await };
    macroquad::Window::from_config(Conf { high_dpi: true, ..Conf::default() }, async {
        // Not sooner: macroquad sets a hook of its own, which leaves out the message.
        panic::set_hook(Box::new(|bug| error!("{}", bug)));
        if let Err(failure) = play.await {
            error!("{}", failure);
        }
    });
}

async fn frames(screen: &mut dyn Screen) -> Result<(), Failure> {
    // Or each touch would arrive a second time as a click, and spend the double jump.
    simulate_mouse_with_touch(false);
    let (mut devices, subscriber) = (Devices::default(), register_input_subscriber());
    let (mut clock, mut window_canvas) = (Clock::default(), WindowCanvas::new());
    let mut stopwatch = Stopwatch::start();
    // The close button must end this loop too, so that a recording is saved.
    prevent_quit();
    while !is_quit_requested() {
        devices.pointers.fit(screen_size().into());
        devices.is_mouse_held = is_mouse_button_down(MouseButton::Left);
        repeat_all_miniquad_input(&mut devices, subscriber);
        for _ in 0..clock.advance(stopwatch.lap()) {
            if devices.drive(screen)? == Flow::Quit {
                return Ok(());
            }
        }
        window_canvas.draw_screen(screen, clock.blend(), devices.in_use);
        next_frame().await;
    }
    Ok(())
}
