//! The one window loop. Only this folder and the stopwatch know macroquad.

mod clock;
mod display;
mod keyboard;
mod pointers;
mod screen;

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use macroquad::input::{KeyCode, is_key_pressed, is_quit_requested, prevent_quit};
use macroquad::window::{Conf, next_frame};

use crate::failure::Failure;
use crate::game::{Escape, Game, Look};
use crate::record::Recorder;
use crate::stopwatch::Stopwatch;
use clock::Clock;
pub(crate) use display::{Display, NoDisplay};
use keyboard::Keyboard;
use pointers::Pointers;
use screen::Screen;

/// Plays `game` until the player quits or it fails.
pub(crate) fn run(
    _: Display,
    title: &str,
    game: Box<dyn Game>,
    recorder: &mut Option<Recorder>,
) -> Result<(), Failure> {
    let conf = Conf {
        window_title: format!("Wallop: {title}"),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        // Pixel art gains nothing from smoothed edges, which are slow with no GPU.
        sample_count: if game.look() == Look::Diagram { 4 } else { 1 },
        ..Conf::default()
    };
    // macroquad's future can return nothing. This is `None` until the window has opened.
    let outcome = Rc::new(Cell::new(None));
    let report = Rc::clone(&outcome);
    // Nor can it borrow.
    let lent = Rc::new(RefCell::new(recorder.take()));
    let borrowed = Rc::clone(&lent);
    let film = move |game: &dyn Game| {
        if let Some(recorder) = borrowed.borrow_mut().as_mut() {
            recorder.watch(game);
        }
    };

    // macroquad reports a window that cannot open by a panic, so that one panic is kept quiet.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let play = async move {
        panic::set_hook(usual_hook);
        report.set(Some(Ok(())));
        report.set(Some(frames(game, film).await));
    };
    let ended =
        panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, play)));
    *recorder = lent.take();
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

/// Plays on the canvas of the page that loaded the program, which shows each error that is logged.
#[cfg(target_family = "wasm")]
pub(crate) fn run_in_page(start: fn() -> Result<Box<dyn Game>, Failure>) {
    use macroquad::logging::error;

    let play = async move { Ok::<(), Failure>(frames(start()?, |_| {}).await?) };
    macroquad::Window::from_config(Conf { high_dpi: true, ..Conf::default() }, async {
        // Not sooner: macroquad sets a hook of its own, which leaves out the message.
        panic::set_hook(Box::new(|bug| error!("{}", bug)));
        if let Err(failure) = play.await {
            error!("{}", failure);
        }
    });
}

async fn frames(
    mut game: Box<dyn Game>,
    mut after_tick: impl FnMut(&dyn Game),
) -> Result<(), wallop::Error> {
    let (mut keyboard, mut pointers) = (Keyboard::default(), Pointers::new());
    let (mut clock, mut screen) = (Clock::default(), Screen::new());
    let mut stopwatch = Stopwatch::start();
    // The close button must end this loop too, so that a recording is saved.
    prevent_quit();
    loop {
        if is_quit_requested() || (is_key_pressed(KeyCode::Escape) && game.escape() == Escape::Quit)
        {
            return Ok(());
        }
        keyboard.poll();
        pointers.poll();
        for _ in 0..clock.advance(stopwatch.lap()) {
            game.tick(pointers.add_to(keyboard.take_input()))?;
            after_tick(&*game);
        }
        screen.show(&*game, clock.blend());
        next_frame().await;
    }
}
