//! Who met whom, and from which side.

use wallop::{ActorSettings, Anchor, BodyId, Crowd, Direction, Groups, Meeting, World};

use crate::kit::*;

fn sensing() -> ActorSettings {
    ActorSettings::default().senses(Groups::ACTOR)
}

fn blocking() -> ActorSettings {
    ActorSettings::default().blocked_by(Groups::SOLID | Groups::ACTOR)
}

fn tick(world: &mut World, moves: &[(BodyId, [f32; 2])]) -> Vec<Meeting> {
    let (mut crowd, mut meetings) = (Crowd::new(), Vec::new());
    crowd.begin(world);
    moves.iter().for_each(|&(body, by)| _ = world.move_by(body, by).unwrap());
    crowd.meetings(world, &mut meetings);
    meetings
}

/// The sides on which a hero meets an enemy at the origin. Both are 16 by 16.
fn sides(
    settings: [ActorSettings; 2],
    hero_at: [f32; 2],
    by: [[f32; 2]; 2],
    enemy_first: bool,
) -> Vec<Direction> {
    let mut world = World::new();
    let hero = world.add(actor(hero_at, [16.0, 16.0]).settings(settings[0])).unwrap();
    let enemy = world.add(actor([0.0, 0.0], [16.0, 16.0]).settings(settings[1])).unwrap();
    let mut moves = [(hero, by[0]), (enemy, by[1])];
    moves.rotate_left(enemy_first.into());
    tick(&mut world, &moves).iter().filter(|it| it.actor == hero).map(|it| it.side).collect()
}

#[test]
fn a_stomp_is_told_from_a_side_hit_at_any_speed_whoever_moves_first() {
    let plain = ActorSettings::default();
    for settings in [[sensing(), plain], [blocking(), plain], [blocking(), blocking()]] {
        for speed in [2.0, 9.0, 50.0, 3000.0] {
            for (hero_at, by, side) in [
                ([5.0, -17.0], [[0.0, speed], [1.0, 0.0]], Some(Direction::Down)),
                ([-14.0, -17.0], [[speed, speed], [-1.0, 0.0]], Some(Direction::Down)),
                ([5.0, -17.0], [[0.0, -0.5], [0.0, -speed]], Some(Direction::Down)),
                ([-17.0, -2.0], [[speed, 1.0], [-speed, 0.0]], Some(Direction::Right)),
                ([-17.0, -14.0], [[speed, speed], [0.0, 0.0]], Some(Direction::Right)),
                ([17.0, 0.0], [[0.0, 0.0], [speed, 0.0]], Some(Direction::Left)),
                ([3.0, 17.0], [[0.0, -speed], [0.0, 1.0]], Some(Direction::Up)),
                ([-17.0, -17.0], [[speed, 0.0], [-speed, 0.0]], None),
                ([-17.0, 0.0], [[-speed, 0.0], [0.5, 0.0]], None),
            ] {
                for enemy_first in [false, true] {
                    let found = sides(settings, hero_at, by, enemy_first);
                    assert_eq!(
                        found,
                        side.as_slice(),
                        "{hero_at:?} {by:?} {enemy_first} {settings:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_sensed_meeting_is_told_once_and_a_blocking_one_while_they_touch() {
    for (settings, count) in [(sensing(), 1), (blocking(), 8), (ActorSettings::default(), 0)] {
        let mut world = world_of([actor([0.0, 0.0], [16.0, 16.0])]);
        let hero = world.add(actor([-22.0, 0.0], [16.0, 16.0]).settings(settings)).unwrap();
        assert_eq!((0..10).flat_map(|_| tick(&mut world, &[(hero, [2.0, 0.0])])).count(), count);
    }
}

#[test]
fn meetings_come_in_the_order_met_and_leave_out_what_is_ignored_or_off() {
    let mut world = World::new();
    let hero = world.add(actor([0.0, 0.0], [10.0, 10.0]).settings(sensing())).unwrap();
    let [far, ignored, off, near] =
        [85.0, 50.0, 60.0, 35.0].map(|x| world.add(actor([x, 0.0], [10.0, 10.0])).unwrap());
    world.set_ignoring(hero, ignored, true).unwrap();
    world.set_enabled(off, false).unwrap();
    let found = tick(&mut world, &[(hero, [100.0, 0.0])]);
    let found: Vec<_> = found.iter().map(|it| (it.other.body(), it.t)).collect();
    assert_eq!(found, [(Some(near), 0.25), (Some(far), 0.75)]);
}

#[test]
fn one_that_is_restarted_or_removed_during_the_tick_meets_nobody() {
    let (mut world, mut crowd, mut meetings) = (World::new(), Crowd::new(), Vec::new());
    let hero = world.add(actor([0.0, 0.0], [10.0, 10.0]).settings(sensing())).unwrap();
    let [_, doomed] = [30.0, 120.0].map(|x| world.add(actor([x, 0.0], [10.0, 10.0])).unwrap());
    crowd.begin(&world);
    world.teleport(hero, Anchor::Feet, [100.0, 0.0]).unwrap();
    crowd.mark_teleported(&world, hero).unwrap();
    world.move_by(hero, [50.0, 0.0]).unwrap();
    world.remove(doomed).unwrap();
    crowd.settle(&mut world).unwrap();
    crowd.meetings(&world, &mut meetings);
    assert_eq!(meetings, []);
}
