//! That the game can be finished, lost and snapshotted.

use std::collections::{BTreeSet, VecDeque};

use wallop::{Body, Finger, FingerPhase, Jump, Rect, Role, Stance, Vec2};

use super::cast::{Cause, Happening, PropKind};
use super::machine::MachineKind;
use super::scene::Scene;
use super::script::Script;
use super::state::{DYING_TICKS, LEAST_ENDING_TICKS, Phase, Score, State};
use super::tuning::{CRATE, TILE};
use super::{SCRIPT_TICKS, level, perform};
use crate::runtime::{ART_SIZE, Input, touch_controls};

const HILLS: usize = 0;
const MINE: usize = 1;
const KEEP: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    Slope,
    Plank,
    Ladder,
    Lift,
    UnderCrusher,
    PushedCrates,
    OnStackedCrate,
    Coin,
    OverSpikes,
    StompedBeetle,
    StompedSlime,
    DoubleJump,
    WallSlide,
    WallJump,
    Checkpoint,
    Goal,
}

const FEATURE_COUNT: usize = Feature::Goal as usize + 1;

fn features(scene: &Scene) -> impl Iterator<Item = Feature> {
    let (feet, stance, floor) = (scene.feet(), scene.legs.state.stance, scene.moved.floor);
    let place_of = |body| scene.world.bounds(body).unwrap().feet();
    let machines = |kind| scene.machines.iter().filter(move |machine| machine.kind == kind);
    let underfoot = floor.and_then(|floor| floor.collider.body());
    let meets = |area: Rect, groups| scene.world.overlaps(area, groups).unwrap();
    let is_stacked = |body| meets(Rect::new(place_of(body).x, place_of(body).y, 1.0, 1.0), CRATE);
    let is_overhead = |at: Vec2| (at.x - feet.x).abs() < TILE && at.y < feet.y;
    let below = Rect::new(feet.x, feet.y, 1.0, 6.0 * TILE);
    let states = [
        (Feature::Slope, floor.is_some_and(|it| it.normal.x != 0.0)),
        (
            Feature::Plank,
            underfoot.is_none() && floor.is_some_and(|it| it.collider.role == Role::Plank),
        ),
        (Feature::Ladder, stance == Stance::Climbing),
        (Feature::WallSlide, stance == Stance::WallSliding),
        (Feature::Lift, machines(MachineKind::Lift).any(|it| underfoot == Some(it.body))),
        (
            Feature::UnderCrusher,
            machines(MachineKind::Crusher).any(|it| is_overhead(place_of(it.body))),
        ),
        (Feature::OnStackedCrate, underfoot.is_some_and(is_stacked)),
        (Feature::OverSpikes, meets(below, wallop::Groups::HAZARD)),
    ];
    let happenings = scene.happenings.iter().filter_map(|happening| match happening {
        Happening::Jump(Jump::Air) => Some(Feature::DoubleJump),
        Happening::Jump(Jump::Wall(_)) => Some(Feature::WallJump),
        Happening::Push => Some(Feature::PushedCrates),
        Happening::Coin(_) => Some(Feature::Coin),
        Happening::Stomp(PropKind::Beetle, _) => Some(Feature::StompedBeetle),
        Happening::Stomp(PropKind::Slime, _) => Some(Feature::StompedSlime),
        Happening::Checkpoint(_) => Some(Feature::Checkpoint),
        Happening::Goal => Some(Feature::Goal),
        _ => None,
    });
    states.into_iter().filter_map(|(feature, holds)| holds.then_some(feature)).chain(happenings)
}

fn level(index: usize) -> State {
    State::at_level(level::built_in().unwrap(), index, Score::default())
}

/// Plays the script to the ending, with its keys passed through `hand`.
#[track_caller]
fn finish(mut hand: impl FnMut(Input) -> Input) -> (State, BTreeSet<Feature>) {
    let (mut state, mut script, mut met) = (level(0), Script::new(), BTreeSet::new());
    while state.phase != Phase::Ending {
        let (name, feet) = (state.level().name, state.scene.feet());
        assert!(state.score.ticks < SCRIPT_TICKS, "lost in {name} at {feet:?}: {:?}", state.score);
        state.tick(hand(script.input(&state))).unwrap();
        met.extend(features(&state.scene));
    }
    (state, met)
}

/// One finger, whose every touch is over within its tick and comes `lag` ticks late.
fn one_finger(lag: usize) -> impl FnMut(Input) -> Input {
    let (mut controls, mut was_jumping) = (touch_controls(), false);
    let mut pending = VecDeque::from(vec![Input::default(); lag]);
    move |keys| {
        let jumps = !std::mem::replace(&mut was_jumping, keys.jump) && keys.jump;
        let half = |is_first| if is_first { 0.25 } else { 0.75 };
        let at = [half(keys.left) * ART_SIZE.x, half(jumps) * ART_SIZE.y];
        if keys.left || keys.right {
            controls.touch(Finger::Mouse, FingerPhase::Started, at, ART_SIZE);
            controls.touch(Finger::Mouse, FingerPhase::Ended, at, ART_SIZE);
        }
        pending.push_back(Input { touch: controls.next_input(), ..Input::default() });
        pending.pop_front().unwrap()
    }
}

#[test]
fn the_script_meets_every_feature_and_never_dies() {
    for (state, met) in [finish(|keys| keys), finish(one_finger(0))] {
        assert_eq!((met.len(), state.score.deaths), (FEATURE_COUNT, 0), "{met:?}");
    }
}

#[test]
fn a_finger_that_is_always_late_still_finishes() {
    for lag in 1..=6 {
        finish(one_finger(lag));
    }
}

#[test]
fn clicking_one_spot_at_any_steady_pace_climbs_the_shaft() {
    for pace in 10..=45 {
        let (mut state, mut finger) = (level(KEEP), one_finger(0));
        state.scene.put_hero(Vec2::new(26.0, 23.0) * TILE).unwrap();
        let gets_out = (0..20 * pace).any(|tick| {
            let clicks = tick % pace == 0;
            state.tick(finger(Input { right: clicks, jump: clicks, ..Input::default() })).unwrap();
            state.scene.feet().x > 28.0 * TILE
        });
        assert!(gets_out, "with a click every {pace} ticks: {:?}", state.scene.feet());
    }
}

#[test]
fn a_script_that_is_walled_in_fails() {
    let mut state = level(HILLS);
    state.scene.world.add(Body::solid(Rect::new(80.0, -4000.0, 16.0, 8000.0))).unwrap();
    let complaint = perform(state, &mut Default::default()).unwrap_err().to_string();
    assert!(complaint.contains("did not reach the goal") && complaint.contains("Clover Hills"));
}

/// The first death or stomp that comes of leaving the hero at `feet`.
fn fate(state: &mut State, feet: Vec2) -> Happening {
    state.scene.put_hero(feet).unwrap();
    for _ in 0..600 {
        state.tick(Input::default()).unwrap();
        let is_fate = |it: &&Happening| matches!(it, Happening::Death(_) | Happening::Stomp(..));
        if let Some(&fate) = state.scene.happenings.iter().find(is_fate) {
            return fate;
        }
    }
    panic!("nothing came of it");
}

fn beetle(state: &State) -> Vec2 {
    state.scene.world.bounds(state.scene.props[0].body).unwrap().feet()
}

#[test]
fn spikes_a_foe_and_a_crusher_each_kill() {
    for (index, feet, cause) in [
        (HILLS, Vec2::new(31.0, 11.0) * TILE, Cause::Spikes),
        (HILLS, beetle(&level(HILLS)) - Vec2::new(2.0 * TILE, 0.0), Cause::Foe),
        (MINE, Vec2::new(36.0, 15.0) * TILE, Cause::Crusher),
    ] {
        let mut state = level(index);
        assert_eq!(fate(&mut state, feet), Happening::Death(cause));
        assert_eq!((state.phase, state.score.deaths), (Phase::Dying, 1));
    }
}

#[test]
fn a_stomp_removes_the_foe_and_bounces_the_hero() {
    let mut state = level(HILLS);
    let above = beetle(&state) - Vec2::new(4.0, 2.0 * TILE);
    assert!(matches!(fate(&mut state, above), Happening::Stomp(PropKind::Beetle, _)));
    assert!(state.scene.props.is_empty() && state.scene.legs.state.velocity.y < 0.0);
}

#[test]
fn death_returns_to_the_last_checkpoint() {
    let mut state = level(HILLS);
    let flag = state.scene.flags[0].feet;
    state.scene.put_hero(flag - Vec2::new(0.0, TILE)).unwrap();
    state.tick(Input::default()).unwrap();
    fate(&mut state, Vec2::new(31.0, 11.0) * TILE);
    for _ in 0..DYING_TICKS {
        state.tick(Input::default()).unwrap();
    }
    assert_eq!((state.phase, state.scene.feet()), (Phase::Playing, flag));
}

#[test]
fn a_jump_at_the_ending_starts_again() {
    let (mut state, _) = finish(|keys| keys);
    for _ in 0..LEAST_ENDING_TICKS {
        assert_eq!(state.phase, Phase::Ending);
        state.tick(Input { jump: true, ..Input::default() }).unwrap();
    }
    assert_eq!((state.phase, state.level_index, state.coins()), (Phase::Playing, 0, 0));
}

#[test]
fn a_clone_plays_on_alike() {
    let (mut state, mut script) = (level(MINE), Script::new());
    let mut rewound = state.clone();
    for _ in 0..900 {
        let input = script.input(&state);
        state.tick(input).unwrap();
        rewound = rewound.clone();
        rewound.tick(input).unwrap();
        assert_eq!(rewound.scene.moved, state.scene.moved);
    }
}

#[test]
fn random_play_never_leaves_a_living_hero_stuck_or_out_of_the_map() {
    let mut rng = fastrand::Rng::with_seed(1);
    for index in 0..3 {
        let (mut state, mut input) = (level(index), Input::default());
        for tick in 0..20_000 {
            if rng.u8(..10) == 0 {
                let [left, up, down] = [4, 8, 8].map(|odds| rng.u8(..odds) == 0);
                input = Input { left, right: !left, up, down, jump: rng.bool(), ..input };
            }
            state.tick(input).unwrap();
            let (feet, area) = (state.scene.feet(), state.level().map.bounds().rect());
            let is_sound = !state.scene.moved.stuck && feet.y < area.h && feet.x < area.w;
            assert!(
                is_sound || state.phase == Phase::Dying,
                "level {index}, tick {tick}: {feet:?}"
            );
        }
    }
}
