use wallop::{BoxRole, Rect, Vec2};

use super::cast::{Act, Breed, Strike};
use super::scene::{Happening, Scene};
use super::state::{Phase, State};
use super::street::{CRATE_HEIGHT, CRATES, PIT};
use super::view::Session;
use crate::runtime::{Fingertip, Game, Input, NetGame, Pad, Page, intent};

const HERO: usize = 0;
const ROBOT: usize = 1;

/// The hero at (70, 146), and robots at these offsets that stand there until they are told to go.
fn with(breed: Breed, offsets: &[[f32; 2]]) -> Scene {
    let mut scene = Scene::new().unwrap();
    for &offset in offsets {
        scene.add(breed, scene.people[HERO].at + offset.into()).unwrap();
        let robot = scene.people.last_mut().unwrap();
        robot.face(-offset[0], &mut scene.arena).unwrap();
        robot.patience = u32::MAX;
        scene.arena.pause(robot.fighter, u32::MAX).unwrap();
    }
    scene
}

fn hold(scene: &mut Scene, pad: Pad, ticks: u32) {
    (0..ticks).for_each(|_| scene.tick([pad, Pad::NONE]).unwrap());
}

#[track_caller]
fn hold_until(scene: &mut Scene, pad: Pad, is_done: impl Fn(&Scene) -> bool) {
    let mut ticks = 0..400;
    while !is_done(scene) {
        ticks.next().expect("it happens in time");
        hold(scene, pad, 1);
    }
}

fn punch(scene: &mut Scene, who: usize) {
    let person = &mut scene.people[who];
    scene.arena.pause(person.fighter, 0).unwrap();
    person.begin(Act::Punch, &mut scene.arena).unwrap();
}

fn damage(scene: &Scene, who: usize) -> u32 {
    scene.people[who].breed.health() - scene.people[who].health
}

/// From its feet.
fn box_of(scene: &Scene, who: usize, wanted: BoxRole) -> Option<Rect> {
    let (person, mut found) = (&scene.people[who], None);
    let note = |role, _: &_, shape: wallop::Posed| {
        found = found.or((role == wanted).then(|| shape.bounds().rect()))
    };
    scene.arena.shapes(person.fighter, note).unwrap();
    found.map(|it| Rect { x: it.x - person.at.x, y: it.y - person.at.y, ..it })
}

/// The picture of each tick of an act, leaving out hit-stop.
fn pictures(scene: &mut Scene, who: usize, act: Act) -> Vec<u32> {
    let mut seen = Vec::new();
    while let Some(person) = scene.people.get(who).filter(|it| it.act == act) {
        let playhead = scene.arena.playhead(person.fighter).unwrap().unwrap();
        seen.resize(person.act_ticks as usize + 1, playhead.picture);
        hold(scene, Pad::NONE, 1);
    }
    seen
}

#[test]
fn each_fist_has_its_size_starts_at_the_edge_of_the_body_and_swaps_sides() {
    for (who, [y, w]) in [(HERO, [-30.0, 20.0]), (ROBOT, [-35.0, 25.0])] {
        for (facing, x) in [(1.0, 10.0), (-1.0, -10.0 - w)] {
            let mut scene = with(Breed::Robot, &[[100.0, 0.0]]);
            scene.people[who].face(facing, &mut scene.arena).unwrap();
            punch(&mut scene, who);
            hold_until(&mut scene, Pad::NONE, |it| box_of(it, who, BoxRole::Attack).is_some());
            assert_eq!(
                box_of(&scene, who, BoxRole::Hurt),
                Some(Rect::new(-10.0, -40.0, 20.0, 40.0))
            );
            assert_eq!(box_of(&scene, who, BoxRole::Attack), Some(Rect::new(x, y, w, 20.0)));
        }
    }
}

#[test]
fn a_key_or_a_tap_punches() {
    let at = Vec2::new(200.0, 60.0);
    let mut tap = Input::default();
    tap.fingers[0] = Some(Fingertip { from: at, at });
    let keys = [[Pad::PUNCH, Pad::NONE], [Pad::NONE, Pad::PUNCH]];
    for input in keys.map(|pads| Input { pads, ..Input::default() }).into_iter().chain([tap]) {
        let mut state = State { phase: Phase::Walking, ..State::new().unwrap() };
        state.tick(input).unwrap();
        assert_eq!(state.scene.people[HERO].act, Act::Punch);
    }
}

#[test]
fn a_punch_lands_only_under_10_px_apart_in_depth() {
    for (who, victim, strike) in [(HERO, ROBOT, Strike::Jab), (ROBOT, HERO, Strike::Piston)] {
        for (depth, lands) in
            [(0.0, true), (9.99, true), (-9.99, true), (10.0, false), (-10.0, false)]
        {
            let mut scene = with(Breed::Robot, &[[30.0, depth]]);
            punch(&mut scene, who);
            hold(&mut scene, Pad::NONE, 30);
            assert_eq!(damage(&scene, victim), strike.force().damage * u32::from(lands), "{depth}");
        }
    }
}

#[test]
fn a_hit_interrupts_and_plays_3_frames_at_12_a_second_before_idling() {
    for (who, victim) in [(HERO, ROBOT), (ROBOT, HERO)] {
        let mut scene = with(Breed::Robot, &[[28.0, 0.0]]);
        punch(&mut scene, who);
        hold(&mut scene, Pad::NONE, if who == HERO { 0 } else { 14 });
        punch(&mut scene, victim);
        hold_until(&mut scene, Pad::NONE, |it| damage(it, victim) > 0);
        assert_eq!(pictures(&mut scene, victim, Act::Hurt), [[14; 5], [15; 5], [16; 5]].concat());
        assert!(scene.people[victim].act.is_free());
        assert_eq!(damage(&scene, who), 0, "its own punch never came");
    }
}

#[test]
fn a_knockout_is_5_frames_then_10_blinks_in_2_seconds() {
    for (who, victim) in [(HERO, ROBOT), (ROBOT, HERO)] {
        let mut scene = with(Breed::Robot, &[[28.0, 0.0]]);
        scene.people[victim].health = 1;
        punch(&mut scene, who);
        hold_until(&mut scene, Pad::NONE, |it| it.people[victim].health == 0);
        let falling = pictures(&mut scene, victim, Act::Knockout);
        assert_eq!(falling, [17, 18, 19, 20, 21].map(|it| [it; 5]).concat());
        assert_eq!(
            pictures(&mut scene, victim, Act::Blink),
            [[32; 6], [21; 6]].concat().repeat(10)
        );
        assert!(scene.people.get(victim).is_none_or(|it| it.act == Act::Gone));
    }
}

#[test]
fn one_who_is_knocked_out_is_never_hit_again() {
    for (who, victim) in [(HERO, ROBOT), (ROBOT, HERO)] {
        let mut scene = with(Breed::Robot, &[[28.0, 0.0]]);
        scene.hurt(victim, 1000).unwrap();
        for _ in 0..4 {
            punch(&mut scene, who);
            hold(&mut scene, Pad::NONE, 30);
        }
        assert!(matches!(scene.happenings[..], [Happening::Knockout(_)]), "{:?}", scene.happenings);
    }
    let mut scene = with(Breed::Robot, &[[28.0, 0.0], [-28.0, 0.0]]);
    scene.people[HERO].health = 1;
    (1..3).for_each(|robot| punch(&mut scene, robot));
    hold(&mut scene, Pad::NONE, 30);
    assert_eq!(scene.happenings.len(), 2, "one hit and one knockout, from two blows in a tick");
}

#[test]
fn three_punches_that_land_are_a_combo_that_knocks_back() {
    let mut scene = with(Breed::Robot, &[[26.0, 0.0]]);
    for _ in 0..4 {
        hold(&mut scene, Pad::PUNCH, 2);
        hold(&mut scene, Pad::NONE, 4);
    }
    hold(&mut scene, Pad::NONE, 28);
    assert_eq!(damage(&scene, ROBOT), 5 + 6 + 11);
    assert!(scene.people[ROBOT].at.x - scene.people[HERO].at.x > 45.0);
}

#[test]
fn a_guard_covers_the_front_but_not_the_back_nor_a_slam() {
    for (breed, x, act, taken) in [
        (Breed::Robot, 28.0, Act::Punch, 0),
        (Breed::Robot, -28.0, Act::Punch, 8),
        (Breed::Boss, 50.0, Act::Slam, 12),
    ] {
        let mut scene = with(breed, &[[x, 0.0]]);
        punch(&mut scene, ROBOT);
        scene.people[ROBOT].begin(act, &mut scene.arena).unwrap();
        hold_until(&mut scene, Pad::GUARD, |it| !it.happenings.is_empty());
        assert_eq!(damage(&scene, HERO), taken);
    }
}

#[test]
fn a_jump_kick_lands() {
    let mut scene = with(Breed::Robot, &[[62.0, 0.0]]);
    hold(&mut scene, Pad::JUMP | Pad::RIGHT, 18);
    hold(&mut scene, Pad::PUNCH, 25);
    assert_eq!(damage(&scene, ROBOT), Strike::Kick.force().damage);
}

#[test]
fn a_robot_is_grabbed_and_thrown_at_its_friends_but_the_boss_is_not() {
    let mut scene = with(Breed::Robot, &[[24.0, 0.0], [90.0, 4.0], [112.0, -4.0]]);
    scene.arena.pause(scene.people[ROBOT].fighter, 0).unwrap();
    hold_until(&mut scene, Pad::RIGHT, |it| it.people[ROBOT].act == Act::Held);
    hold(&mut scene, Pad::NONE, 5);
    hold(&mut scene, Pad::PUNCH, 70);
    assert_eq!([0, 1, 2, 3].map(|who| damage(&scene, who)), [0, 14, 16, 16]);

    let mut scene = with(Breed::Boss, &[[24.0, 0.0]]);
    scene.people[HERO].begin(Act::Grab, &mut scene.arena).unwrap();
    hold(&mut scene, Pad::NONE, 20);
    assert_eq!(scene.people[ROBOT].act, Act::Idle);
}

#[test]
fn a_crate_stops_a_walk_and_can_be_stood_on() {
    let mut scene = with(Breed::Robot, &[]);
    hold_until(&mut scene, Pad::UP, |it| it.people[HERO].at.y <= CRATES[0].center().y);
    hold(&mut scene, Pad::RIGHT, 150);
    assert_eq!(scene.people[HERO].at.x, CRATES[0].x - 8.0);
    hold(&mut scene, Pad::RIGHT | Pad::JUMP, 16);
    hold(&mut scene, Pad::NONE, 40);
    assert_eq!((scene.people[HERO].height, scene.people[HERO].act), (CRATE_HEIGHT, Act::Idle));
}

#[test]
fn the_pit_swallows_a_robot_and_costs_a_hero_health_and_robots_walk_round_it() {
    let mut scene = with(Breed::Robot, &[]);
    scene.scroll_to(PIT.x - 100.0).unwrap();
    scene.drop_in(HERO, PIT.center().x).unwrap();
    scene.add(Breed::Robot, PIT.center()).unwrap();
    hold_until(&mut scene, Pad::UP, |it| damage(it, HERO) > 0);
    assert_eq!((damage(&scene, HERO), scene.robots().len()), (20, 0));

    scene.drop_in(HERO, PIT.x - 40.0).unwrap();
    scene.add(Breed::Runner, PIT.center() + Vec2::new(60.0, 0.0)).unwrap();
    hold(&mut scene, Pad::UP, 100);
    hold_until(&mut scene, Pad::NONE, |it| damage(it, HERO) > 20);
}

#[test]
fn each_player_has_half_the_keys_and_the_game_is_lost_with_the_last_of_them() {
    let mut state = State::new().unwrap();
    state.tick(Input { switch: true, ..Input::default() }).unwrap();
    (0..60).for_each(|_| {
        state.tick(Input { pads: [Pad::UP, Pad::RIGHT], ..Input::default() }).unwrap()
    });
    let [one, two] = [0, 1].map(|player| state.scene.people[player].at);
    assert!(one.x == 70.0 && one.y < 120.0 && two.x > 100.0, "{one:?} {two:?}");
    while state.phase != Phase::Lost {
        assert!(state.ticks < 20_000);
        state.tick(Input::default()).unwrap();
    }
    assert!(state.scene.heroes().iter().all(|it| it.health == 0));
}

#[test]
fn two_who_mash_the_keys_never_break_it() {
    let buttons = [Pad::LEFT, Pad::RIGHT, Pad::UP, Pad::DOWN, Pad::PUNCH, Pad::JUMP, Pad::GUARD];
    let (mut rng, mut session) = (fastrand::Rng::with_seed(6), Session::new().unwrap());
    let (mut noise, mut furthest) = ([None; 2], 0);
    for tick in 0..40_000 {
        if tick % 15 == 0 {
            noise = noise.map(|_| {
                (rng.u8(0..3) == 0).then(|| buttons[rng.usize(0..7)] | buttons[rng.usize(0..7)])
            });
        }
        let pads = [0, 1].map(|it| noise[it].unwrap_or_else(|| super::script::pad(&session, it)));
        session.state.tick(Input { pads, switch: true, ..Input::default() }).unwrap();
        let Scene { people, camera, .. } = &session.state.scene;
        for hero in people[..2].iter().filter(|it| it.health > 0) {
            assert!(
                (0.0..320.0).contains(&(hero.at.x - camera)) && (114.0..174.0).contains(&hero.at.y)
            );
        }
        furthest = furthest.max(session.state.wave);
    }
    assert_eq!(furthest, 3);
}

/// Gives the health of each hero afterwards.
fn press_tab(session: &mut Session) -> Vec<u32> {
    session.tick(intent(session, Input { switch: true, ..Input::default() })).unwrap();
    session.state.scene.heroes().iter().map(|hero| hero.health).collect()
}

#[test]
fn a_second_player_comes_and_goes_but_is_not_cured_by_it() {
    let mut session = Session::new().unwrap();
    assert_eq!(press_tab(&mut session), [100, 100]);
    session.state.scene.hurt(1, 40).unwrap();
    assert_eq!([(); 2].map(|()| press_tab(&mut session)), [vec![100], vec![100, 60]]);
    session.state.scene.hurt(1, 60).unwrap();
    assert_eq!([(); 2].map(|()| press_tab(&mut session)), [[100], [100]]);
    while session.state.wave == 0 {
        assert!(session.state.ticks < 5000);
        let pads = [super::script::pad(&session, 0), Pad::NONE];
        session.tick(Input { pads, ..Input::default() }).unwrap();
    }
    assert_eq!(press_tab(&mut session)[1], 30);
}

#[test]
fn a_second_player_may_leave_a_finished_brawl_but_not_join_one() {
    for phase in [Phase::Won, Phase::Lost] {
        let mut session = Session::new().unwrap();
        press_tab(&mut session);
        session.state.phase = phase;
        assert_eq!([(); 2].map(|()| press_tab(&mut session).len()), [1, 1]);
    }
}

#[test]
fn a_second_player_can_leave_at_any_moment_of_a_fight() {
    let (mut session, mut acts) = (Session::new().unwrap(), Vec::new());
    press_tab(&mut session);
    while session.page() == Page::Play {
        let pads = [0, 1].map(|player| super::script::pad(&session, player));
        session.tick(Input { pads, ..Input::default() }).unwrap();
        let act = session.state.scene.people[1].act;
        if !acts.contains(&act) {
            acts.push(act);
            let mut alone = session.clone();
            assert_eq!(press_tab(&mut alone).len(), 1);
            (0..60).for_each(|_| alone.tick(Input::default()).unwrap());
            assert!(alone.state.scene.robots().iter().all(|it| it.act != Act::Held), "{act:?}");
        }
    }
    assert!(acts.contains(&Act::Hold) && acts.len() > 6, "{acts:?}");
}

#[test]
fn the_touch_areas_reach_the_corners_of_a_screen_of_any_shape() {
    let session = Session::new().unwrap();
    let slide = |from: [f32; 2]| {
        let tip = Fingertip { from: from.into(), at: Vec2::from(from) + Vec2::new(-9.0, 0.0) };
        let input = Input { fingers: [Some(tip), None, None, None, None], ..Input::default() };
        Session::sole_pad(intent(&session, input))
    };
    for [beside, below] in [[0.0, 330.0], [120.0, 0.0]] {
        let [left, right, top, bottom] = [-beside, 320.0 + beside, -below, 180.0 + below];
        let places =
            [[left, bottom], [right, bottom], [right, 120.0], [right, top], [160.0, bottom]];
        assert_eq!(places.map(slide), [Pad::LEFT, Pad::JUMP, Pad::GUARD, Pad::PUNCH, Pad::PUNCH]);
    }
}

#[test]
fn over_the_network_enter_or_retry_plays_again() {
    let idle = Input::default();
    for pressed in [Input { confirm: true, ..idle }, Input { restart: true, ..idle }] {
        let mut session = Session::start().unwrap();
        (session.state.phase, session.state.phase_ticks) = (Phase::Won, 200);
        let pads = [Pad::NONE, Session::sole_pad(intent(&session, pressed))];
        session.tick(Input { pads, ..idle }).unwrap();
        assert_eq!(session.state.phase, Phase::Walking);
    }
}
