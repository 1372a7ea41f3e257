use wallop::{Rect, Vec2};

use super::bullet::BulletKind;
use super::controls::TITLE_BUTTON;
use super::enemy::{Breed, Enemy};
use super::scene::Scene;
use super::ship::{FIELD, LIVES};
use super::state::{Phase, STRESS_BULLETS, STRESS_BUTTON, State};
use super::view::Session;
use crate::runtime::{Game, Input, Pointer, intent};

/// Enemies that have arrived at these places.
fn facing(breed: Breed, posts: &[[f32; 2]]) -> Scene {
    let mut scene = Scene::new().unwrap();
    for (id, &post) in (1..).zip(posts) {
        scene.enemies.push(Enemy { breed, post: post.into(), age: 3600, life: breed.life(), id });
    }
    scene
}

fn fire(scene: &mut Scene, kind: BulletKind, at: [f32; 2], velocity: [f32; 2]) {
    scene.bullets.fire(kind, at.into(), velocity.into());
}

fn run(scene: &mut Scene, ticks: u32) {
    (0..ticks).for_each(|_| scene.tick(Input::default()).unwrap());
}

fn damage(scene: &Scene) -> Vec<u32> {
    scene.enemies.iter().map(|enemy| enemy.breed.life() - enemy.life).collect()
}

#[test]
fn a_bolt_stops_at_the_first_enemy_and_the_lance_hits_each_once() {
    for (kind, dealt) in [(BulletKind::Bolt, [1, 0]), (BulletKind::Lance, [14, 14])] {
        let mut scene = facing(Breed::Spinner, &[[150.0, 90.0], [200.0, 90.0]]);
        fire(&mut scene, kind, [100.0, 90.0], [12.0, 0.0]);
        run(&mut scene, 30);
        assert_eq!(damage(&scene), dealt);
    }
}

#[test]
fn no_bolt_is_wasted_on_an_enemy_that_died_in_the_same_tick() {
    let mut scene = facing(Breed::Spinner, &[[150.0, 90.0], [200.0, 90.0]]);
    scene.enemies[0].life = 2;
    (0..5).for_each(|_| fire(&mut scene, BulletKind::Bolt, [100.0, 90.0], [200.0, 0.0]));
    run(&mut scene, 1);
    assert_eq!((damage(&scene), scene.score), (vec![3], Breed::Spinner.score()));
}

#[test]
fn only_the_eye_of_the_boss_takes_damage() {
    for (y, dealt) in [(90.0, 1), (70.0, 0), (115.0, 0)] {
        let mut scene = facing(Breed::Boss, &[[200.0, 90.0]]);
        fire(&mut scene, BulletKind::Bolt, [100.0, y], [150.0, 0.0]);
        run(&mut scene, 1);
        assert_eq!((damage(&scene), scene.bullets.len()), (vec![dealt], 0));
    }
}

#[test]
fn cover_stops_bullets_until_they_have_worn_through_it() {
    let mut state = State::new().unwrap();
    state.enter(1).unwrap();
    let (scene, mut stopped) = (&mut state.scene, 0);
    while scene.ship.lives == LIVES && stopped < 100 {
        fire(scene, BulletKind::Orb, [200.0, 90.0], [-180.0, 0.0]);
        run(scene, 1);
        stopped += 1;
    }
    assert!((5..40).contains(&stopped), "{stopped}");
}

#[test]
fn a_near_miss_scores_once_and_a_volley_costs_one_life() {
    let mut scene = Scene::new().unwrap();
    fire(&mut scene, BulletKind::Pellet, [70.0, 97.0], [-1.0, 0.0]);
    run(&mut scene, 60);
    assert_eq!((scene.grazes, scene.score, scene.ship.lives), (1, 20, LIVES));
    (0..9).for_each(|_| fire(&mut scene, BulletKind::Pellet, [70.0, 90.0], [-50.0, 0.0]));
    run(&mut scene, 2);
    assert_eq!(scene.ship.lives, LIVES - 1);
}

#[test]
fn the_stress_key_keeps_100_000_bullets_up_and_they_harm_nothing() {
    let (mut state, stress) = (State::new().unwrap(), Input { switch: true, ..Input::default() });
    state.tick(stress).unwrap();
    for _ in 0..20 {
        state.tick(Input::default()).unwrap();
        assert_eq!((state.scene.bullets.len(), state.scene.ship.lives), (STRESS_BULLETS, LIVES));
    }
    let rock = Vec2::new(110.0, 40.0);
    assert!(state.scene.bullets.iter().all(|it| (it.at - rock).length() > 8.0), "none is in cover");
    state.tick(stress).unwrap();
    assert!(state.scene.bullets.len() < 20);
}

/// A game under the controls of a player.
fn press(session: &mut Session, pressed: Input) {
    session.tick(intent(session, pressed)).unwrap();
}

fn pointing(pointer: Pointer) -> Input {
    Input { pointer, ..Input::default() }
}

#[test]
fn only_the_button_on_the_title_starts_the_stress_test_and_the_corner_stops_it() {
    let tap = |on: Rect| pointing(Pointer { pressed: Some(on.center()), ..Pointer::default() });
    let mut session = Session::new(State::new().unwrap());
    for on in [STRESS_BUTTON, STRESS_BUTTON, TITLE_BUTTON] {
        press(&mut session, tap(on));
        assert_eq!((session.state.phase, session.state.is_stressed), (Phase::Playing, false));
    }
    let mut session = Session::new(State::new().unwrap());
    for (on, is_stressed) in [(TITLE_BUTTON, true), (STRESS_BUTTON, false), (STRESS_BUTTON, false)]
    {
        press(&mut session, tap(on));
        assert_eq!((session.state.phase, session.state.is_stressed), (Phase::Playing, is_stressed));
    }
}

#[test]
fn the_ship_flies_all_of_a_fast_drag_but_owes_nothing_beyond_the_edge() {
    let mut session = Session::new(State::new().unwrap());
    press(&mut session, Input { confirm: true, ..Input::default() });
    session.state.scene.rocks.clone().into_iter().for_each(|rock| {
        session.state.scene.world.carve(rock, FIELD).unwrap();
    });
    for (drags, end) in [
        ([[90.0, 0.0], [60.0, -40.0]], [190.0, 50.0]),
        ([[-900.0, 0.0], [30.0, 0.0]], [35.0, 50.0]),
    ] {
        for drag in drags.into_iter().chain([[0.0; 2]; 18]) {
            press(&mut session, pointing(Pointer { drag: drag.into(), ..Pointer::default() }));
        }
        let at = session.state.scene.ship.at;
        assert!((at - end.into()).length() < 0.1, "{at:?}");
    }
}
