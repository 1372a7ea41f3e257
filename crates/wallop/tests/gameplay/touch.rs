//! Touch controls.

use wallop::FingerPhase::{self, Cancelled, Ended, Moved, Started};
use wallop::{Finger, Input, Jump, TouchControls};

use crate::kit::*;

const UPPER_LEFT: [f32; 2] = [399.0, 299.0];
const UPPER_RIGHT: [f32; 2] = [400.0, 299.0];
const LOWER_LEFT: [f32; 2] = [399.0, 300.0];
const LOWER_RIGHT: [f32; 2] = [400.0, 300.0];
const THUMB: Finger = Finger::Touch(0);
const OTHER: Finger = Finger::Touch(9);

fn tick(controls: &mut TouchControls, touches: &[(Finger, FingerPhase, [f32; 2])]) -> Input {
    for &(finger, phase, at) in touches {
        controls.touch(finger, phase, at, [800.0, 600.0]);
    }
    controls.next_input()
}

fn quarters() -> [([f32; 2], Input); 4] {
    let leap = jump().jump_pressed(true);
    [
        (UPPER_LEFT, leap.lean(-1.0)),
        (UPPER_RIGHT, leap.lean(1.0)),
        (LOWER_LEFT, idle().x(-1.0)),
        (LOWER_RIGHT, right()),
    ]
}

#[test]
fn each_quarter_works_until_the_finger_or_mouse_ends_or_is_cancelled() {
    let controls = &mut TouchControls::new();
    for (at, input) in quarters() {
        for (finger, end) in [(THUMB, Ended), (THUMB, Cancelled), (Finger::Mouse, Ended)] {
            assert_eq!(tick(controls, &[(finger, Started, at)]), input);
            assert_eq!(tick(controls, &[]), input.jump_pressed(false));
            assert_eq!(tick(controls, &[(finger, Moved, at)]), input.jump_pressed(false));
            assert_eq!(tick(controls, &[(finger, end, at)]), idle());
        }
    }
}

#[test]
fn a_tap_within_one_tick_counts_once() {
    let controls = &mut TouchControls::new();
    for (at, input) in quarters() {
        for tap in [&[(THUMB, Started, at), (THUMB, Ended, at)][..], &[(THUMB, Ended, at)]] {
            assert_eq!([tick(controls, tap), tick(controls, &[])], [input, idle()]);
        }
    }
}

#[test]
fn a_finger_slides_between_quarters() {
    let controls = &mut TouchControls::new();
    _ = tick(controls, &[(THUMB, Started, LOWER_LEFT)]);
    for (at, input) in [
        (LOWER_RIGHT, right()),
        (UPPER_RIGHT, jump().jump_pressed(true).lean(1.0)),
        (UPPER_LEFT, jump().lean(-1.0)),
        (LOWER_LEFT, idle().x(-1.0)),
    ] {
        assert_eq!(tick(controls, &[(THUMB, Moved, at)]), input);
    }
}

#[test]
fn several_fingers_work_at_once_and_the_latest_counts() {
    let controls = &mut TouchControls::new();
    _ = tick(controls, &[(THUMB, Started, LOWER_RIGHT)]);
    assert_eq!(tick(controls, &[(OTHER, Started, LOWER_LEFT)]).x, -1.0);
    let both = right().jump(true).jump_pressed(true).lean(-1.0);
    assert_eq!(tick(controls, &[(OTHER, Moved, UPPER_LEFT)]), both);
    assert_eq!(tick(controls, &[(OTHER, Ended, UPPER_LEFT)]), right());
}

#[test]
fn a_second_finger_makes_a_double_jump_to_its_own_side() {
    let controls = &mut TouchControls::new();
    let mut game = Game::on_ground(usual().air_jumps(1).air_control(0.0));
    for (finger, at, kind, speed) in
        [(THUMB, UPPER_LEFT, Jump::Floor, -120.0), (OTHER, UPPER_RIGHT, Jump::Air, 120.0)]
    {
        assert_eq!(game.tick(tick(controls, &[(finger, Started, at)])).jumped, Some(kind));
        assert_eq!(game.speed(tick(controls, &[])).x, speed);
    }
}

#[test]
fn a_touch_at_no_place_presses_nothing_but_still_ends() {
    let (controls, nowhere) = (&mut TouchControls::new(), [f32::NAN; 2]);
    assert_eq!(tick(controls, &[(THUMB, Started, nowhere)]), idle());
    _ = tick(controls, &[(THUMB, Started, LOWER_LEFT)]);
    assert_eq!(tick(controls, &[(THUMB, Ended, nowhere)]), idle());
}

#[test]
fn a_tap_can_count_as_held() {
    let controls = &mut TouchControls::new().holding_jump_for(3);
    assert!(tick(controls, &[(THUMB, Ended, UPPER_LEFT)]).jump_pressed);
    assert_eq!([(); 3].map(|()| tick(controls, &[])), [jump(), jump(), idle()]);
}
