//! A hero with random input, whom the game teleports, moves and respawns.

use wallop::{
    ActorSettings, Anchor, Body, Dash, Groups, Input, Jump, Platformer, PlatformerSettings,
    PlatformerState, Stance, Vec2, WallJump,
};

use crate::dice::Dice;
use crate::room::Room;
use crate::runner::{for_seeds, saw};

const SIZE: Vec2 = Vec2::new(6.0, 10.0);

fn random_input(dice: &mut Dice) -> Input {
    let held =
        Input::default().x(dice.pick(&[-1.0, 0.0, 0.4, 1.0])).y(dice.pick(&[-1.0, 0.0, 1.0]));
    held.jump(dice.one_in(3)).dash(dice.one_in(8))
}

#[test]
fn a_hero_stays_in_the_room_and_keeps_its_size_and_settings() {
    let situations =
        ["a respawn while crouched", "a teleport in coyote time", "a landing", "a dash"];
    for_seeds(120, 40, &situations, |dice| {
        let mut room = Room::new(dice, 60_000);
        let own = ActorSettings::default().nudge(dice.pick(&[0.0, 2.0]));
        let body = Body::actor([0.0, 0.0, SIZE.x, SIZE.y]).at(Anchor::Center, room.middle);
        let hero = room.world.add(body.settings(own)).unwrap();
        let settings =
            PlatformerSettings::default().crouch_height(Some(5.0)).dash(Some(Dash::default()));
        let settings = settings.wall_jump(dice.one_in(2).then(WallJump::default));
        let (mut legs, mut input) = (Platformer::new(settings).unwrap(), Input::default());
        for tick in 0..400 {
            if dice.one_in(9) {
                input = random_input(dice);
            }
            let from = room.world.bounds(hero).unwrap().center();
            let to = dice.one_in(40).then(|| room.free_place(dice, false));
            let is_far = to.is_some_and(|to| (to - from).length() > 2.0 * SIZE.x);
            if let Some(to) = to {
                room.world.teleport(hero, Anchor::Center, to).unwrap();
                saw("a teleport in coyote time", is_far && legs.state.stance == Stance::Grounded);
                if dice.one_in(2) {
                    saw("a respawn while crouched", legs.state.is_crouching());
                    legs.state = PlatformerState::default();
                }
                input = input.jump_pressed(true);
            } else if dice.one_in(50) {
                room.world.move_by(hero, dice.velocity(false)).unwrap();
            }
            let report = legs.update(&mut room.world, hero, input).unwrap();
            input = input.jump_pressed(false);

            let (moved, state, wall) = (report.moved, legs.state, room.wall);
            let context = || format!("{wall:?}, tick {tick}: {report:?} {state:?}");
            ensure!(room.holds(moved.bounds.center()) && !moved.stuck, "{}", context());
            ensure!(room.world.overlaps(moved.bounds, Groups::SOLID) == Ok(false), "{}", context());
            ensure!(state.is_crouching() == (moved.bounds.size() != SIZE), "{}", context());
            ensure!(
                !is_far || !matches!(report.jumped, Some(Jump::Coyote | Jump::Wall(_))),
                "{}",
                context()
            );
            // In the air it may brush a floor only as it rises past it.
            let hangs = state.stance == Stance::Airborne && moved.touching.floor();
            ensure!(!hangs || state.velocity.y < 0.0, "{}", context());
            ensure!(room.world.settings(hero) == Ok(own), "{}", context());
            saw("a landing", report.landed.is_some());
            saw("a dash", report.dashed);
        }
        room.world.teleport(hero, Anchor::Center, room.middle).unwrap();
        legs.update(&mut room.world, hero, Input::default()).unwrap();
        ensure!(room.world.bounds(hero).unwrap().size() == SIZE, "it did not stand up");
        Ok(())
    });
}
