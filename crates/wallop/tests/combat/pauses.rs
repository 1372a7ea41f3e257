//! Hit-stop, and the clocks of attacks.

use wallop::FrameTime::Ticks;
use wallop::Perspective::Side;
use wallop::{Clip, ClipFrame, Clips};

use crate::*;

/// For each tick a `!` for a blow, or else a `-` while the attack is live.
fn film(attack: Attack, hit_stop: u32, calls_advance: bool) -> String {
    let (mut ring, [a, _]) = Ring::with(Side, [hero(0.0), thug(20.0)]);
    let (attack, mut film) = (ring.attack(a, FIST, attack), String::new());
    while ring.arena.is_live(attack) && film.len() < 99 {
        if calls_advance {
            ring.arena.advance();
        }
        let has_hit = !ring.resolve().is_empty();
        if has_hit {
            ring.arena.pause(a, hit_stop).unwrap();
        }
        film.push(if has_hit { '!' } else { '-' });
    }
    film
}

#[test]
fn a_pause_stops_rehit_and_lasting_whether_or_not_the_game_calls_advance() {
    for calls_advance in [false, true] {
        assert_eq!(film(PLAIN.rehit(2).lasting(6), 0, calls_advance), "!-!-!-");
        assert_eq!(film(PLAIN.rehit(2).lasting(6), 3, calls_advance), "!----!----!----");
        assert_eq!(film(PLAIN.lasting(2).passive(), 4, calls_advance), "!-----");
    }
}

#[test]
fn the_pause_of_one_fighter_leaves_the_clocks_of_another_running() {
    let (mut ring, [a, b]) = Ring::with(Side, [hero(0.0), thug(20.0)]);
    ring.attack(a, FIST, PLAIN.rehit(2));
    ring.arena.pause(b, 99).unwrap();
    assert_eq!((0..6).map(|_| ring.resolve().len()).collect::<Vec<_>>(), [1, 0, 1, 0, 1, 0]);
}

#[test]
fn a_flurry_that_is_played_in_a_pause_has_all_its_hits() {
    for (ticks, hits) in [(8, 2), (9, 3)] {
        let flurry = Clip::new([ClipFrame::new(Ticks(ticks)).attack(FIST)]).unwrap();
        let clips = Clips::new().with("it", flurry).with_attacks("it", [PLAIN.rehit(4)]).unwrap();
        for pause in [0, 1, 7] {
            let (mut ring, [a, _]) = Ring::with(Side, [hero(0.0).clips(&clips), thug(20.0)]);
            ring.arena.pause(a, pause).unwrap();
            ring.arena.play(a, "it").unwrap();
            let tick = |_| {
                ring.arena.advance();
                ring.resolve().len()
            };
            assert_eq!((0..30).map(tick).sum::<usize>(), hits, "{ticks} ticks, paused for {pause}");
        }
    }
}
