//! Each refused call names its argument and changes nothing.

use wallop::Perspective::{Belt, Side};
use wallop::{Clip, ClipFrame, Clips, Error, FrameTime, Kinds};

use crate::*;

#[track_caller]
fn refused<T>(
    ring: &mut Ring,
    naming: &str,
    call: impl FnOnce(&mut Arena, &mut World) -> Result<T, Error>,
) {
    let state = |ring: &Ring| format!("{:?}{:?}", ring.arena.clone(), ring.world.clone());
    let before = state(ring);
    let message = call(&mut ring.arena, &mut ring.world).err().expect("an error").to_string();
    assert!(message.contains(naming), "{message}");
    assert!(before == state(ring), "{message}, and yet something changed");
}

#[test]
fn a_clip_needs_frames_and_a_frame_a_duration() {
    assert!(matches!(Clip::new([]), Err(Error::Invalid { argument: "frames", .. })));
    for none in [FrameTime::Ticks(0), FrameTime::Millis(0), FrameTime::PerSecond(0)] {
        let frames = [FrameTime::Millis(1), none].map(ClipFrame::new);
        assert_eq!(Clip::new(frames), Err(Error::NoDuration { frame: 1 }));
    }
    let broken = ClipFrame::new(FrameTime::Ticks(1)).hurt([0.0, 0.0, -1.0, 1.0]);
    assert!(matches!(Clip::new([broken]), Err(Error::Negative { .. })));
}

#[test]
fn an_unknown_clip_leaves_the_one_that_plays() {
    let punch = Clip::new([ClipFrame::new(FrameTime::Ticks(9)).attack(FIST)]).unwrap();
    let clips = Clips::new().with("punch", punch);
    let (mut ring, [a, b]) = Ring::with(Side, [hero(0.0).clips(&clips), thug(20.0)]);
    ring.arena.play(a, "punch").unwrap();
    refused(&mut ring, "names no clip", |arena, _| arena.play(a, "kick"));
    refused(&mut ring, "names no clip", |arena, _| arena.keep_playing(b, "punch"));
    refused(&mut ring, "names no clip", |arena, _| arena.clip_would_reach(None, a, b, "kick"));
    assert_eq!(clips.with_attacks("kick", [PLAIN]), Err(Error::UnknownClip { argument: "name" }));
}

#[test]
fn a_stale_fighter_is_refused_even_when_another_has_its_slot() {
    let (mut ring, [gone, b]) = Ring::with(Side, [hero(0.0), thug(20.0)]);
    let attack = ring.attack(gone, FIST, PLAIN);
    ring.arena.remove(gone).unwrap();
    ring.arena.add(hero(0.0)).unwrap();
    assert_eq!((ring.arena.contains(gone), ring.resolve()), (false, vec![]));
    type Call = fn(&mut Arena, FighterId) -> Result<(), Error>;
    let calls: [Call; 12] = [
        Arena::remove,
        Arena::end_attacks,
        Arena::mark_teleported,
        Arena::stop_clip,
        |arena, it| arena.fighter(it).map(drop),
        |arena, it| arena.place(it, [0.0, 0.0]),
        |arena, it| arena.face(it, [-1.0, 0.0]),
        |arena, it| arena.set_immune(it, Kinds::ALL),
        |arena, it| arena.attack(it, FIST, PLAIN).map(drop),
        |arena, it| arena.play(it, ""),
        |arena, it| arena.pause(it, 1),
        |arena, it| arena.release(it).map(drop),
    ];
    for call in calls {
        refused(&mut ring, "`fighter` is no longer", |arena, _| call(arena, gone));
    }
    refused(&mut ring, "`held`", |arena, _| arena.hold(b, gone, [0.0, 0.0]));
    refused(&mut ring, "`target`", |arena, _| arena.would_reach(None, b, gone, FIST, PLAIN));
    refused(&mut ring, "`attack`", |arena, _| arena.reshape(attack, FIST));
}

#[test]
fn bad_numbers_are_refused_by_name() {
    let (mut ring, [a, b]) = Ring::with(Side, [hero(0.0), thug(20.0)]);
    let fighters = [
        ("`at`", hero(f32::NAN)),
        ("`lane`", hero(0.0).lane(1e9)),
        ("`toward`", hero(0.0).facing([f32::INFINITY, 0.0])),
        ("`scale`", hero(0.0).scale(0.0)),
        ("`thickness`", hero(0.0).thickness(-1.0)),
        ("`weight`", hero(0.0).weight(0.0)),
        ("`push`", hero(0.0).push([9000.0, 0.0, 1.0, 1.0])),
        ("NaN", hero(0.0).hurt([0.0, f32::NAN, 1.0, 1.0])),
    ];
    for (naming, fighter) in fighters {
        refused(&mut ring, naming, |arena, _| arena.add(fighter));
    }
    let attacks = [
        ("`reach`", PLAIN.reach(-1.0)),
        ("`rehit`", PLAIN.rehit(0)),
        ("`lasting`", PLAIN.lasting(0)),
    ];
    for (naming, attack) in attacks {
        refused(&mut ring, naming, |arena, _| arena.attack(a, FIST, attack));
    }
    refused(&mut ring, "`speed`", |arena, _| arena.set_speed(a, f32::NAN));
    refused(&mut ring, "`held`", |arena, _| arena.hold(a, a, [0.0, 0.0]));
    refused(&mut ring, "`offset`", |arena, _| arena.hold(a, b, [1e5, 0.0]));
    refused(&mut ring, "`ticks_per_second`", |arena, _| arena.set_ticks_per_second(0));
}

#[test]
fn a_fighter_that_follows_an_actor_needs_it_and_its_world() {
    let mut ring = Ring::new(Belt);
    let [a, b] = [0.0, 8.0].map(|x| ring.embody(hero(0.0), [x, 50.0]));
    let wall = ring.put(Body::solid([100.0, 0.0, 8.0, 8.0]));
    refused(&mut ring, "not an actor", |arena, world| arena.add(hero(0.0).following(world, wall)));
    refused(&mut ring, "move the actor", |arena, _| arena.place(a, [0.0, 0.0]));
    refused(&mut ring, "move the actor", |arena, _| arena.set_lane(a, 0.0));
    refused(&mut ring, "`world`", |arena, _| arena.resolve(None, &mut Vec::new()));
    ring.walk(a, [1.0, 0.0]);
    ring.world.remove(ring.actor(b)).unwrap();
    refused(&mut ring, "removed actor", |arena, world| arena.separate(world, &mut Vec::new()));
    ring.arena.remove(b).unwrap();
    assert_eq!((ring.separate(), ring.xs([a])), (vec![], [1.0]));
}

#[test]
fn the_largest_fighters_fight_in_the_furthest_corner() {
    let (far, vast) = (wallop::MAX_COORDINATE, [-8192.0, -8192.0, 16_384.0, 16_384.0]);
    for perspective in [Side, Belt, Perspective::Top] {
        let shapes = Boxes::from(vast).turning(wallop::Turning::Turns);
        let giant =
            |it: Fighter| it.hurt(&shapes).push(&shapes).scale(64.0).at([far, far]).lane(far);
        let (mut ring, [a, b]) = Ring::with(perspective, [giant(hero(0.0)), giant(thug(0.0))]);
        ring.arena.face(a, [1.0, 1.0]).unwrap();
        ring.put(Body::solid([0.0, 0.0, 8.0, 8.0]));
        let attack = PLAIN.swept().reach(far).scenery(Groups::ALL).stopped_by(Groups::SOLID);
        assert_eq!(ring.strike(a, vast, attack)[0].fighter(), Some(b));
        assert_eq!(ring.separate().len(), 1);
    }
}
