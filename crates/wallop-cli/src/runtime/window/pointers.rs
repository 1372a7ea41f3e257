//! The mouse and fingers, to [`Input`].

use wallop::{Finger, FingerPhase, TouchControls, Vec2};

use super::canvas::letterbox;
use crate::runtime::controls::touch_controls;
use crate::runtime::game::ART_SIZE;
use crate::runtime::input::Input;
use crate::runtime::pointer_tracker::PointerTracker;

#[derive(Debug)]
pub(super) struct Pointers {
    /// The size of the window, in the pixels of its events.
    window: Vec2,
    controls: TouchControls,
    tracker: PointerTracker,
}

impl Default for Pointers {
    fn default() -> Self {
        Self { window: ART_SIZE, controls: touch_controls(), tracker: PointerTracker::default() }
    }
}

impl Pointers {
    /// The picture moves under a finger that is down, which must not count as a drag.
    pub(super) fn fit(&mut self, window: Vec2) {
        if std::mem::replace(&mut self.window, window) != window {
            self.release_all();
        }
    }

    pub(super) fn finger(&mut self, finger: Finger, phase: FingerPhase, at: Vec2) {
        let picture = letterbox(self.window);
        let in_picture = (at - Vec2::new(picture.x, picture.y)) * (ART_SIZE.x / picture.w);
        if phase == FingerPhase::Started || self.tracker.is_down(finger) {
            self.controls.touch(finger, phase, at, self.window);
            self.tracker.touch(finger, phase, in_picture);
        } else if finger == Finger::Mouse {
            self.tracker.hover(in_picture);
        }
    }

    /// Whatever is down counts for nothing until it comes down again.
    pub(super) fn release_all(&mut self) {
        self.controls = touch_controls();
        self.tracker.release_all();
    }

    /// Call once a tick.
    pub(super) fn add_to(&mut self, keys: Input) -> Input {
        let (touch, fingers) = (self.controls.next_input(), self.tracker.fingers());
        Input { touch, fingers, pointer: self.tracker.next_pointer(), ..keys }
    }
}
