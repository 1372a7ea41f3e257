//! Keys to [`Input`].

use std::collections::HashSet;

use macroquad::input::{KeyCode, get_keys_pressed, is_key_down};

use crate::runtime::input::Input;
use crate::runtime::pad::Pad;
use crate::runtime::time_controls::TimeKeys;

/// Each button, with its keys on the left and on the right of the keyboard.
const BUTTONS: [(Pad, [&[KeyCode]; 2]); 7] = [
    (Pad::LEFT, [&[KeyCode::A], &[KeyCode::Left]]),
    (Pad::RIGHT, [&[KeyCode::D], &[KeyCode::Right]]),
    (Pad::UP, [&[KeyCode::W], &[KeyCode::Up]]),
    (Pad::DOWN, [&[KeyCode::S], &[KeyCode::Down]]),
    (Pad::PUNCH, [&[KeyCode::F], &[KeyCode::J, KeyCode::Kp1]]),
    (Pad::JUMP, [&[KeyCode::G, KeyCode::Space], &[KeyCode::K, KeyCode::Kp2]]),
    (Pad::GUARD, [&[KeyCode::H], &[KeyCode::L, KeyCode::Kp3]]),
];

#[derive(Debug, Default)]
pub(super) struct Keyboard {
    /// Pressed since the last tick, so that a tap between two ticks still counts.
    tapped: HashSet<KeyCode>,
}

impl Keyboard {
    /// Call once a frame.
    pub(super) fn poll(&mut self) {
        self.tapped.extend(get_keys_pressed());
    }

    /// Call once a tick.
    pub(super) fn take(&mut self) -> (Input, TimeKeys) {
        let held = |key| is_key_down(key) || self.tapped.contains(&key);
        let pad = |side: usize| {
            BUTTONS.iter().fold(Pad::NONE, |pad, (button, keys)| {
                pad | button.when(keys[side].iter().any(|&key| held(key)))
            })
        };
        let input = Input {
            pads: [pad(0), pad(1)],
            left: held(KeyCode::Left) || held(KeyCode::A),
            right: held(KeyCode::Right) || held(KeyCode::D),
            up: held(KeyCode::Up) || held(KeyCode::W),
            down: held(KeyCode::Down) || held(KeyCode::S),
            jump: held(KeyCode::Space),
            restart: self.tapped.contains(&KeyCode::R),
            confirm: self.tapped.contains(&KeyCode::Enter),
            switch: self.tapped.contains(&KeyCode::Tab),
            ..Input::default()
        };
        let keys = TimeKeys {
            rewind: held(KeyCode::Backspace),
            pause: self.tapped.contains(&KeyCode::P),
            step_back: self.tapped.contains(&KeyCode::Comma),
            step_on: self.tapped.contains(&KeyCode::Period),
            overlay: self.tapped.contains(&KeyCode::C),
        };
        self.tapped.clear();
        (input, keys)
    }
}
