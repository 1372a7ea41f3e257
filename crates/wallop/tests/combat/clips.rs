//! Clips and their playheads.

use wallop::FrameTime::{Millis, PerSecond, Ticks};
use wallop::Perspective::Side;
use wallop::{Clip, ClipFrame, Clips};

use crate::*;

fn still(ticks: u32) -> ClipFrame {
    ClipFrame::new(Ticks(ticks))
}

fn punch(ticks: u32) -> ClipFrame {
    still(ticks).attack(FIST)
}

fn clip(frames: impl IntoIterator<Item = ClipFrame>) -> Clips {
    Clips::new().with("it", Clip::new(frames).unwrap())
}

fn looped(frames: impl IntoIterator<Item = ClipFrame>) -> Clips {
    Clips::new().with("it", Clip::new(frames).unwrap().looping(true))
}

/// A hero who has just begun the clip, within reach of a thug.
fn playing(clips: &Clips) -> (Ring, [FighterId; 2]) {
    let (mut ring, both) = Ring::with(Side, [hero(0.0).clips(clips), thug(20.0)]);
    ring.arena.play(both[0], "it").unwrap();
    (ring, both)
}

/// For each tick its frame, or `.` once finished, and then a `!` for each blow.
fn film(ring: &mut Ring, fighter: FighterId, ticks: usize) -> String {
    let tick = |_| {
        let head = ring.arena.playhead(fighter).unwrap().unwrap();
        let frame = if head.is_finished { ".".into() } else { head.frame.to_string() };
        let blows = "!".repeat(ring.resolve().len());
        ring.arena.advance();
        frame + &blows
    };
    (0..ticks).map(tick).collect()
}

fn film_of(clips: &Clips, ticks: usize) -> String {
    let (mut ring, [a, _]) = playing(clips);
    film(&mut ring, a, ticks)
}

#[test]
fn frames_last_exactly_as_long_as_they_say_at_any_tick_rate() {
    let hurt = clip([(); 3].map(|()| ClipFrame::new(PerSecond(12))));
    assert_eq!(film_of(&hurt, 17), "000001111122222..");
    let mut ring = Ring::new(Side);
    ring.arena.set_ticks_per_second(24).unwrap();
    let a = ring.arena.add(hero(0.0).clips(&hurt)).unwrap();
    ring.arena.play(a, "it").unwrap();
    assert_eq!(film(&mut ring, a, 7), "001122.");
}

#[test]
fn a_loop_never_drifts() {
    let walk = looped([Millis(70), Millis(55)].map(ClipFrame::new));
    assert_eq!(film_of(&walk, 15_000), "000001110000111".repeat(1000));
}

#[test]
fn a_frame_shorter_than_a_tick_strikes_and_the_clip_then_catches_up() {
    let flash = ClipFrame::new(Millis(1));
    let clips =
        clip([flash.clone(), flash.clone().attack(FIST), flash, ClipFrame::new(Millis(97))]);
    assert_eq!(film_of(&clips, 7), "01!2333.");
}

#[test]
fn a_frame_that_begins_after_the_blows_still_strikes() {
    let (mut ring, [a, _]) = playing(&clip([punch(1), still(1)]));
    ring.arena.advance();
    assert_eq!(film(&mut ring, a, 3), "0!1.");
}

#[test]
fn a_run_of_frames_is_one_swing_and_a_gap_or_a_mark_starts_another() {
    let frames = [still(1), punch(2), punch(1), punch(1).new_swing(true), still(1), punch(1)];
    let clips = clip(frames).with_attacks("it", [PLAIN.tag(1), PLAIN.tag(2)]).unwrap();
    assert_eq!(film_of(&clips, 8), "01!123!45!.");
    let (mut ring, _) = playing(&clips);
    let tick = |_| {
        ring.arena.advance();
        ring.resolve().into_iter().map(|blow| blow.tag)
    };
    assert_eq!((0..8).flat_map(tick).collect::<Vec<_>>(), [1, 2, 2]);
}

#[test]
fn a_swing_takes_each_frames_shapes_and_goes_on_round_a_loop() {
    assert_eq!(film_of(&looped([still(1).attack(BODY), punch(1)]), 5), "01!010");
    assert_eq!(film_of(&looped([punch(1).new_swing(true), punch(1)]), 4), "0!10!1");
}

#[test]
fn a_paused_playhead_stands_still_and_its_attack_stays_live() {
    let (mut ring, [a, _]) = playing(&clip([punch(1), still(1)]));
    ring.arena.pause(a, 3).unwrap();
    assert_eq!(film(&mut ring, a, 3), "0!00");
    ring.arena.add(thug(25.0)).unwrap();
    assert!(ring.arena.playhead(a).unwrap().unwrap().is_paused);
    assert_eq!(film(&mut ring, a, 1), "0!");
    let head = ring.arena.playhead(a).unwrap().unwrap();
    assert!(!head.is_paused && head.is_new_frame && head.frame == 1);
}

#[test]
fn the_end_of_a_clip_another_clip_and_a_rest_each_end_its_attack() {
    let clips = clip([punch(2), punch(2)]).with("other", Clip::new([still(9)]).unwrap());
    let endings: [fn(&mut Ring, FighterId); 4] = [
        |ring, a| _ = film(ring, a, 3),
        |ring, a| ring.arena.play(a, "other").unwrap(),
        |ring, a| ring.arena.stop_clip(a).unwrap(),
        |ring, a| ring.arena.end_attacks(a).unwrap(),
    ];
    for end in endings {
        let (mut ring, [a, _]) = playing(&clips);
        assert_eq!(film(&mut ring, a, 1), "0!");
        end(&mut ring, a);
        ring.arena.add(thug(25.0)).unwrap();
        for _ in 0..4 {
            assert_eq!(ring.resolve(), []);
            ring.arena.advance();
        }
    }
}

#[test]
fn a_frames_shapes_take_the_place_of_the_fighters_own() {
    let crouch = still(1).hurt([-8.0, -16.0, 16.0, 16.0]).push([-8.0, -16.0, 24.0, 16.0]);
    let (mut ring, [a, b]) = playing(&clip([crouch, still(1)]));
    assert_eq!((ring.strike(b, FIST, PLAIN), ring.separate().len()), (vec![], 1));
    ring.arena.advance();
    assert_eq!(victims(ring.strike(b, FIST, PLAIN)), [a]);
}

#[test]
fn speed_scales_time_and_keep_playing_does_not_start_over() {
    let (mut ring, [a, _]) = playing(&clip([still(2), still(2).picture(7)]));
    ring.arena.set_speed(a, 0.5).unwrap();
    assert_eq!(film(&mut ring, a, 5), "00001");
    ring.arena.keep_playing(a, "it").unwrap();
    assert_eq!(ring.arena.playhead(a).unwrap().map(|it| (it.clip, it.picture)), Some(("it", 7)));
}

#[test]
fn a_snapshot_holds_the_playhead_and_its_swing() {
    let (mut ring, [a, _]) = playing(&clip([punch(3), punch(1).new_swing(true)]));
    film(&mut ring, a, 2);
    let saved = ring.arena.clone();
    for _ in 0..2 {
        assert_eq!(film(&mut ring, a, 3), "01!.");
        ring.arena.clone_from(&saved);
    }
}

#[test]
fn asking_about_a_clip_tries_each_swing_by_its_own_rules() {
    let clips = clip([punch(1), still(1), punch(1)]);
    for (second, reaches) in [(PLAIN, false), (PLAIN.reach(20.0), true)] {
        let clips = clips.clone().with_attacks("it", [PLAIN, second]).unwrap();
        let (ring, [a, b]) = Ring::with(Side, [hero(0.0).clips(&clips), thug(20.0).lane(15.0)]);
        assert_eq!(ring.arena.clip_would_reach(None, a, b, "it"), Ok(reaches));
    }
}
