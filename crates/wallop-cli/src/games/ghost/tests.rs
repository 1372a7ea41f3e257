use wallop::{Finger, FingerPhase, Rect, Vec2, overlap};

use super::hit_test::{HitTest, Mistake};
use super::scene::FULL_GLOW;
use super::state::{LEAST_SCREEN_TICKS, LIVES, PAUSE_TICKS, Phase, State, button};
use super::view::{FALSE_ALARM, MISS, SPOT, Session};
use crate::runtime::{ART_SIZE, Color, Game, Input, Pixmap, Pointer, PointerTracker, intent};

const CELLAR: usize = 0;
const FAN_HALL: usize = 1;
const CRYPT: usize = 2;

/// Past the opening curtain, with the ghost at `at`.
fn playing(stage: usize, test: HitTest, at: [f32; 2]) -> State {
    let mut state = State::new().unwrap();
    state.enter(stage).unwrap();
    (state.test, state.scene.at, state.phase_ticks) = (test, at.into(), 60);
    state
}

fn drag(x: f32, y: f32) -> Input {
    let (at, drag) = (ART_SIZE / 2.0, Vec2::new(x, y));
    Input { pointer: Pointer { at, is_held: true, drag, pressed: Some(at) }, ..Input::default() }
}

fn hold(state: &mut State, input: Input, ticks: u32) {
    (0..ticks).for_each(|_| state.tick(input).unwrap());
}

fn picture(state: &State) -> Pixmap {
    let mut pixmap = Pixmap::new(ART_SIZE);
    Session::new(state.clone()).unwrap().draw(&mut pixmap, 1.0, crate::runtime::Overlay::Off);
    pixmap
}

fn pixel(pixmap: &Pixmap, at: Vec2) -> [u8; 4] {
    pixmap.pixels()[at.y as usize * usize::from(pixmap.width()) + at.x as usize]
}

fn is_marked(state: &State, spot: Rect, Color(color): Color) -> bool {
    pixel(&picture(state), Vec2::new(spot.center().x, spot.y - 1.5)) == color
}

#[test]
fn the_mouse_or_a_finger_drags_the_ghost_and_presses_the_buttons() {
    for finger in [Finger::Mouse, Finger::Touch(7)] {
        let (mut state, mut hand) =
            (playing(CELLAR, HitTest::Pixels, [28.0, 140.0]), PointerTracker::default());
        let mut stroke = |state: &mut State, from: Vec2, by: Vec2| {
            for (phase, at) in [(FingerPhase::Started, from), (FingerPhase::Ended, from + by)] {
                hand.touch(finger, phase, at);
                state.tick(Input { pointer: hand.next_pointer(), ..Input::default() }).unwrap();
            }
        };
        stroke(&mut state, Vec2::new(200.0, 100.0), Vec2::new(12.0, -30.0));
        for test in HitTest::ALL {
            stroke(&mut state, button(test).center(), Vec2::new(2.0, 2.0));
            assert_eq!((state.test, state.scene.at), (test, Vec2::new(40.0, 110.0)));
        }
    }
}

#[test]
fn a_finger_just_above_the_picture_presses_a_button_and_one_far_above_it_drags() {
    for (y, test) in [(-20.0, HitTest::Bounds), (-60.0, HitTest::Pixels)] {
        let mut session = Session::new(playing(CELLAR, HitTest::Pixels, [28.0, 140.0])).unwrap();
        let mut input = drag(0.0, 0.0);
        input.pointer.pressed = Some(Vec2::new(button(HitTest::Bounds).center().x, y));
        session.tick(intent(&session, input)).unwrap();
        assert_eq!((session.state.test, session.state.is_grabbed), (test, y < -30.0));
    }
}

#[test]
fn a_key_goes_round_the_tests() {
    let mut state = playing(CELLAR, HitTest::Pixels, [28.0, 140.0]);
    for name in ["bounds", "probes", "outline", "pixels"] {
        hold(&mut state, Input { switch: true, ..Input::default() }, 1);
        assert_eq!(state.test.name(), name);
    }
}

#[test]
fn on_a_zapper_the_ghost_is_black_and_half_transparent_and_the_spot_is_marked() {
    let mut state = playing(CELLAR, HitTest::Pixels, [28.0, 120.0]);
    let empty = picture(&state);
    hold(&mut state, drag(200.0, 0.0), 1);
    let belly = state.scene.at + Vec2::new(-2.0, 2.5);
    let ([r, g, b, _], under) = (pixel(&picture(&state), belly), pixel(&empty, belly));
    assert!([r, g, b].iter().zip(under).all(|(half, whole)| half.abs_diff(whole / 2) <= 1));
    let spot = state.scene.verdicts.spot(HitTest::Pixels).unwrap();
    assert!((78.0..90.0).contains(&spot.x) && is_marked(&state, spot, SPOT), "{spot:?}");

    hold(&mut state, drag(-1.0, 0.0), 20);
    let belly = state.scene.at + Vec2::new(-2.0, 2.5);
    assert_eq!(pixel(&picture(&state), belly), Color::hex(0xf4f6ff).0);
}

#[test]
fn no_drag_is_fast_enough_to_jump_a_zapper() {
    for test in HitTest::ALL {
        for (y, far) in (80..138).step_by(3).zip([90.0, 300.0, 1e6].into_iter().cycle()) {
            let mut state = playing(CELLAR, test, [30.3, y as f32]);
            hold(&mut state, drag(far, 0.0), 2);
            assert!(state.scene.at.x < 84.0 && state.score.zaps == 1, "{test:?} at {y}");
        }
    }
}

#[test]
fn a_wild_flick_passes_over_no_zapper_on_any_stage() {
    let (mut dice, mut state) = (fastrand::Rng::with_seed(4), State::new().unwrap());
    for round in 0..200 {
        state.enter(round % state.stages.len()).unwrap();
        (state.test, state.scene.ticks) = (HitTest::ALL[round % 4], dice.u32(..1000));
        let from = Vec2::new(10.0 + 300.0 * dice.f32(), 26.0 + 132.0 * dice.f32());
        state.scene.at = from;
        hold(&mut state, drag(600.0 * dice.f32() - 300.0, 300.0 * dice.f32() - 150.0), 1);

        let State { scene, test, .. } = &state;
        // The last half pixel is on the zapper that stopped it.
        for far in 1..(scene.at - from).length() as u32 {
            let ghost = scene.ghost.at(from + (scene.at - from).normalized() * far as f32);
            for zapper in &state.stage().zappers {
                let spot = test.spot(ghost, zapper.placed(scene.ticks as f32)).unwrap();
                assert_eq!(spot, None, "round {round}: {test:?}, {far} px from {from:?}");
            }
        }
    }
}

#[test]
fn pushing_on_through_costs_a_life_and_the_last_one_ends_the_game() {
    let mut state = playing(CELLAR, HitTest::Pixels, [28.0, 120.0]);
    for lives in (0..LIVES).rev() {
        hold(&mut state, drag(100.0, 0.0), FULL_GLOW);
        assert_eq!((state.phase, state.lives), (Phase::Fizzling, lives));
        hold(&mut state, Input::default(), PAUSE_TICKS);
    }
    assert_eq!(state.phase, Phase::Caught);
    hold(&mut state, drag(0.0, 0.0), LEAST_SCREEN_TICKS);
    assert_eq!((state.phase, state.lives), (Phase::Title, LIVES));
}

#[test]
fn a_turning_zapper_comes_round_to_a_ghost_that_keeps_still() {
    let mut state = playing(FAN_HALL, HitTest::Pixels, [100.0, 28.0]);
    hold(&mut state, Input::default(), 30);
    assert_eq!(state.score.zaps, 0);
    hold(&mut state, Input::default(), 100);
    assert!(state.scene.is_zapped);
}

#[test]
fn each_cheaper_test_is_shown_wrong_in_its_own_way() {
    let expected = [
        (HitTest::Bounds, [true, false]),
        (HitTest::Probes, [false, true]),
        (HitTest::Outline, [true, true]),
        (HitTest::Pixels, [false, false]),
    ];
    for (test, expected) in expected {
        let (mut state, mut seen) = (playing(CELLAR, test, [0.0; 2]), [false; 2]);
        let stage = state.stage().clone();
        for (x, y) in (68..100).flat_map(|x| (58..90).map(move |y| (x, y))) {
            state.scene.at = Vec2::new(x as f32, y as f32);
            state.scene.judge(&stage, test).unwrap();
            let (kind, spot, color) = match state.scene.verdicts.mistake(test) {
                Some(Mistake::FalseAlarm(spot)) => (0, spot, FALSE_ALARM),
                Some(Mistake::Miss(spot)) => (1, spot, MISS),
                None => continue,
            };
            assert_eq!(state.scene.is_zapped, kind == 0, "the chosen test rules, right or wrong");
            if !std::mem::replace(&mut seen[kind], true) {
                assert!(is_marked(&state, spot, color), "{test:?} at {x}, {y}");
            }
        }
        assert_eq!(seen, expected, "{test:?}");
    }
}

#[test]
fn a_wall_stops_the_ghost_until_it_has_dug_through() {
    let mut state = playing(CRYPT, HitTest::Pixels, [24.0, 140.0]);
    hold(&mut state, drag(90.0, 0.0), 1);
    assert!(state.scene.at.x < 54.0);
    for _ in 0..400 {
        hold(&mut state, drag(0.0, 0.0), 1);
        let ghost = HitTest::Pixels.shape(state.scene.ghost.at(state.scene.at)).unwrap();
        assert!(!overlap(ghost, &state.scene.walls));
    }
    assert!((state.scene.at.x - 114.0).abs() < 0.1, "{:?}", state.scene.at);
    assert!(!state.scene.walls.get(76, 140) && state.scene.walls.get(76, 110));
}

#[test]
fn every_stage_starts_clear_by_every_test() {
    let mut state = State::new().unwrap();
    for stage in 0..state.stages.len() {
        state.enter(stage).unwrap();
        for _ in 0..400 {
            hold(&mut state, Input::default(), 1);
            assert_eq!(state.scene.verdicts, Default::default(), "{}", state.stage().name);
        }
    }
}
