//! The events of the mouse and of any number of fingers, as a [`Pointer`] and [`Fingers`] a tick.

use wallop::{Finger, FingerPhase, Vec2};

use super::input::{Fingers, Fingertip, Pointer};

#[derive(Clone, Debug, Default)]
pub(crate) struct PointerTracker {
    /// Where each finger is. The oldest is first, and leads.
    down: Vec<(Finger, Fingertip)>,
    /// Those that came down in this tick, even if they have lifted since.
    landed: Vec<(Finger, Fingertip)>,
    pointer: Pointer,
}

impl PointerTracker {
    /// The mouse moves with its button up.
    pub(crate) fn hover(&mut self, at: Vec2) {
        if self.down.is_empty() {
            self.pointer.at = at;
        }
    }

    pub(crate) fn touch(&mut self, finger: Finger, phase: FingerPhase, at: Vec2) {
        if phase == FingerPhase::Started {
            self.down.retain(|&(other, _)| other != finger);
            self.down.push((finger, Fingertip { from: at, at }));
            self.landed.extend(self.down.last());
            self.pointer.pressed = Some(at);
        }
        let Some(index) = self.down.iter().position(|&(other, _)| other == finger) else { return };
        let before = std::mem::replace(&mut self.down[index].1.at, at);
        // Where a cancelled finger is said to be means nothing.
        if index == 0 && phase != FingerPhase::Cancelled {
            self.pointer.drag += at - before;
            self.pointer.at = at;
        }
        if matches!(phase, FingerPhase::Ended | FingerPhase::Cancelled) {
            self.down.remove(index);
        }
        self.pointer.at = self.down.first().map_or(self.pointer.at, |(_, tip)| tip.at);
    }

    pub(crate) fn is_down(&self, finger: Finger) -> bool {
        self.down.iter().any(|&(other, _)| other == finger)
    }

    pub(crate) fn release_all(&mut self) {
        self.down.clear();
        self.next_pointer();
    }

    /// Call before [`next_pointer`](Self::next_pointer), which ends the tick.
    pub(crate) fn fingers(&self) -> Fingers {
        let taps = self.landed.iter().filter(|&&(finger, _)| !self.is_down(finger));
        let mut tips = self.down.iter().chain(taps).map(|&(_, tip)| tip);
        std::array::from_fn(|_| tips.next())
    }

    /// Call once a tick.
    pub(crate) fn next_pointer(&mut self) -> Pointer {
        self.landed.clear();
        let rest = Pointer { at: self.pointer.at, ..Pointer::default() };
        Pointer { is_held: !self.down.is_empty(), ..std::mem::replace(&mut self.pointer, rest) }
    }
}

#[cfg(test)]
mod tests {
    use FingerPhase::{Cancelled, Ended, Moved, Started};

    use super::*;

    fn at(x: f32) -> Vec2 {
        Vec2::new(x, 0.0)
    }

    fn tick(tracker: &mut PointerTracker, events: &[(u64, FingerPhase, f32)]) -> Pointer {
        events.iter().for_each(|&(id, phase, x)| tracker.touch(Finger::Touch(id), phase, at(x)));
        tracker.next_pointer()
    }

    #[test]
    fn a_flick_within_one_tick_counts_once() {
        let mut tracker = PointerTracker::default();
        let flick = tick(&mut tracker, &[(0, Started, 10.0), (0, Moved, 14.0), (0, Ended, 15.0)]);
        let rest = Pointer { at: at(15.0), ..Pointer::default() };
        assert_eq!(flick, Pointer { drag: at(5.0), pressed: Some(at(10.0)), ..rest });
        assert_eq!(tracker.next_pointer(), rest);
        tracker.hover(at(40.0));
        assert_eq!(tracker.next_pointer(), Pointer { at: at(40.0), ..rest });
    }

    #[test]
    fn every_finger_is_listed_and_a_tap_lasts_one_tick() {
        let mut tracker = PointerTracker::default();
        tick(&mut tracker, &[(0, Started, 10.0), (0, Moved, 14.0)]);
        tracker.touch(Finger::Touch(1), Started, at(90.0));
        tracker.touch(Finger::Touch(1), Ended, at(90.0));
        let tip = |from, to| Some(Fingertip { from: at(from), at: at(to) });
        assert_eq!(tracker.fingers(), [tip(10.0, 14.0), tip(90.0, 90.0), None, None, None]);
        tracker.next_pointer();
        assert_eq!(tracker.fingers(), [tip(10.0, 14.0), None, None, None, None]);
    }

    #[test]
    fn a_second_finger_presses_but_drags_only_once_the_first_has_gone() {
        let mut tracker = PointerTracker::default();
        tick(&mut tracker, &[(0, Started, 10.0)]);
        let both = tick(&mut tracker, &[(1, Started, 90.0), (1, Moved, 95.0), (0, Moved, 12.0)]);
        let held = Pointer { is_held: true, ..Pointer::default() };
        assert_eq!(both, Pointer { at: at(12.0), drag: at(2.0), pressed: Some(at(90.0)), ..held });
        let second = tick(&mut tracker, &[(0, Cancelled, 0.0), (1, Moved, 98.0)]);
        assert_eq!(second, Pointer { at: at(98.0), drag: at(3.0), ..held });
    }
}
