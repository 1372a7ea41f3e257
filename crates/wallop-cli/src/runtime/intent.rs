//! From what a player presses to what a game is given.
//!
//! Replays store the input that comes out of this. So the controls can change here, and in
//! [`Game::map_input`], while the games' rules and their old replays stay as they are.

use super::game::{Game, Page};
use super::input::Input;

/// What a player means by `pressed`, with the game as it is now.
pub(crate) fn intent<G: Game + ?Sized>(game: &G, pressed: Input) -> Input {
    let (input, idle) = (game.map_input(pressed), Input::default());
    // Only a new press leaves a title or a result. A key that is still held from play does not.
    match game.page() {
        Page::Play => Input { confirm: false, ..input },
        Page::Title if input.confirm => Input { confirm: true, ..idle },
        Page::Title => Input { jump: false, ..input },
        Page::Result { is_read } => Input {
            confirm: is_read && (input.confirm || input.pointer.pressed.is_some()),
            start_over: input.restart,
            switch: input.switch,
            drop_out: input.drop_out,
            ..idle
        },
    }
}
