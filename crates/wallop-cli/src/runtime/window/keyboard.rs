//! Keys to [`Input`].

use std::collections::HashSet;

use macroquad::miniquad::KeyCode;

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

const CONFIRM_KEYS: [KeyCode; 3] = [KeyCode::Enter, KeyCode::KpEnter, KeyCode::Space];

/// Whether it plays, as opposed to pausing, retrying and the like.
pub(super) fn is_game_key(key: KeyCode) -> bool {
    CONFIRM_KEYS.contains(&key)
        || BUTTONS.iter().flat_map(|(_, sides)| sides).any(|keys| keys.contains(&key))
}

#[derive(Debug, Default)]
pub(super) struct Keyboard {
    down: HashSet<KeyCode>,
    /// Pressed since the last tick, so that a tap between two ticks still counts.
    tapped: HashSet<KeyCode>,
    /// Still down, but not to be counted until they are pressed again.
    spent: HashSet<KeyCode>,
}

impl Keyboard {
    pub(super) fn press(&mut self, key: KeyCode, is_repeat: bool) {
        if !self.spent.contains(&key) && self.down.insert(key) && !is_repeat {
            self.tapped.insert(key);
        }
    }

    pub(super) fn release(&mut self, key: KeyCode) {
        self.down.remove(&key);
        self.spent.remove(&key);
    }

    /// So that the Space that starts a game does not also jump in it.
    pub(super) fn spend_confirm(&mut self) {
        self.spent.extend(CONFIRM_KEYS.into_iter().filter(|key| self.down.remove(key)));
    }

    pub(super) fn is_tapped(&self, key: KeyCode) -> bool {
        self.tapped.contains(&key)
    }

    /// Call once a tick.
    pub(super) fn take(&mut self) -> (Input, TimeKeys) {
        let held = |key| self.down.contains(&key) || self.is_tapped(key);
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
            restart: self.is_tapped(KeyCode::R),
            confirm: CONFIRM_KEYS.into_iter().any(|key| self.is_tapped(key)),
            switch: self.is_tapped(KeyCode::Tab),
            ..Input::default()
        };
        let keys = TimeKeys {
            rewind: held(KeyCode::Backspace),
            pause: self.is_tapped(KeyCode::P),
            step_back: self.is_tapped(KeyCode::Comma),
            step_on: self.is_tapped(KeyCode::Period),
            overlay: self.is_tapped(KeyCode::C),
        };
        self.tapped.clear();
        (input, keys)
    }
}
