//! The window's events, as a screen's input for each tick.

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};
use wallop::{Finger, FingerPhase, Vec2};

use super::keyboard::{Keyboard, is_game_key};
use super::pointers::Pointers;
use crate::runtime::canvas::Device;
use crate::runtime::failure::Failure;
use crate::runtime::screen::{Flow, Screen};

/// Reads events and not states, so that a press shorter than a frame keeps its place and order.
#[derive(Debug, Default)]
pub(super) struct Devices {
    keyboard: Keyboard,
    pub(super) pointers: Pointers,
    /// What the player last played with.
    pub(super) in_use: Device,
    /// Whether the left button is down after the events that are being read. A drag that comes
    /// back into the window is reported as a release, and only this tells it from a real one.
    pub(super) is_mouse_held: bool,
}

impl Devices {
    /// Gives `screen` one tick.
    pub(super) fn drive(&mut self, screen: &mut dyn Screen) -> Result<Flow, Failure> {
        let escapes = self.keyboard.is_tapped(KeyCode::Escape);
        let (input, keys) = self.keyboard.take();
        let input = self.pointers.add_to(input);
        let flow = if escapes { screen.escape() } else { screen.tick(input, keys)? };
        if flow == Flow::NewScreen {
            self.keyboard.spend_confirm();
            self.pointers.release_all();
        }
        Ok(flow)
    }
}

impl EventHandler for Devices {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, is_repeat: bool) {
        // Alt+Tab and Ctrl+R are meant for the desktop and the browser.
        if modifiers.ctrl || modifiers.alt || modifiers.logo {
            return;
        }
        self.keyboard.press(key, is_repeat);
        // The page's buttons send the other keys, also when a finger presses them.
        if is_game_key(key) {
            self.in_use = Device::Keyboard;
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.keyboard.release(key);
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.pointers.finger(Finger::Mouse, FingerPhase::Moved, Vec2::new(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.in_use = Device::Keyboard;
            self.pointers.finger(Finger::Mouse, FingerPhase::Started, Vec2::new(x, y));
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left && !self.is_mouse_held {
            self.pointers.finger(Finger::Mouse, FingerPhase::Ended, Vec2::new(x, y));
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let phase = match phase {
            TouchPhase::Started => FingerPhase::Started,
            TouchPhase::Moved => FingerPhase::Moved,
            TouchPhase::Ended => FingerPhase::Ended,
            TouchPhase::Cancelled => FingerPhase::Cancelled,
        };
        self.in_use = Device::TouchScreen;
        self.pointers.finger(Finger::Touch(id), phase, Vec2::new(x, y));
    }

    /// This is miniquad's name for any loss of focus, after which no release will be reported.
    fn window_minimized_event(&mut self) {
        self.keyboard = Keyboard::default();
        self.pointers.release_all();
    }
}
