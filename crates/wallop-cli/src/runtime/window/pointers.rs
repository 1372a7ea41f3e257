//! The mouse and fingers, to [`Input`].

use macroquad::input::simulate_mouse_with_touch;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::window::screen_size;
use macroquad::miniquad::{EventHandler, MouseButton, TouchPhase};
use wallop::{Finger, FingerPhase, TouchControls, Vec2};

use super::canvas::letterbox;
use crate::runtime::controls::touch_controls;
use crate::runtime::game::ART_SIZE;
use crate::runtime::input::Input;
use crate::runtime::pointer_tracker::PointerTracker;

/// Reads events and not states, so that a click shorter than a frame keeps its place and order.
#[derive(Debug)]
pub(super) struct Pointers {
    subscriber: usize,
    controls: TouchControls,
    is_mouse_down: bool,
    tracker: PointerTracker,
}

impl Pointers {
    pub(super) fn new() -> Self {
        // Or each touch would arrive a second time as a click, and spend the double jump.
        simulate_mouse_with_touch(false);
        Self {
            subscriber: register_input_subscriber(),
            controls: touch_controls(),
            is_mouse_down: false,
            tracker: PointerTracker::default(),
        }
    }

    /// Call once a frame.
    pub(super) fn poll(&mut self) {
        repeat_all_miniquad_input(self, self.subscriber);
    }

    /// Call once a tick.
    pub(super) fn add_to(&mut self, keys: Input) -> Input {
        let (touch, fingers) = (self.controls.next_input(), self.tracker.fingers());
        Input { touch, fingers, pointer: self.tracker.next_pointer(), ..keys }
    }

    fn finger(&mut self, finger: Finger, phase: FingerPhase, x: f32, y: f32) {
        self.controls.touch(finger, phase, [x, y], screen_size());
        self.tracker.touch(finger, phase, in_picture(x, y));
    }
}

fn in_picture(x: f32, y: f32) -> Vec2 {
    let picture = letterbox(screen_size().into());
    Vec2::new(x - picture.x, y - picture.y) * (ART_SIZE.x / picture.w)
}

impl EventHandler for Pointers {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        if self.is_mouse_down {
            self.finger(Finger::Mouse, FingerPhase::Moved, x, y);
        } else {
            self.tracker.hover(in_picture(x, y));
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.is_mouse_down = true;
            self.finger(Finger::Mouse, FingerPhase::Started, x, y);
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left && std::mem::take(&mut self.is_mouse_down) {
            self.finger(Finger::Mouse, FingerPhase::Ended, x, y);
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let phase = match phase {
            TouchPhase::Started => FingerPhase::Started,
            TouchPhase::Moved => FingerPhase::Moved,
            TouchPhase::Ended => FingerPhase::Ended,
            TouchPhase::Cancelled => FingerPhase::Cancelled,
        };
        self.finger(Finger::Touch(id), phase, x, y);
    }
}
