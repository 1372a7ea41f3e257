//! Components as an inspector sees and edits them.

use bevy_ecs::reflect::{AppTypeRegistry, ReflectComponent};
use bevy_reflect::std_traits::ReflectDefault;
use bevy_reflect::{FromReflect, GetPath, PartialReflect};
use bevy_wallop::Fault;
use bevy_wallop::wallop::{Dash, Direction, Error, Stance, Traction};

use crate::*;

#[test]
fn each_component_can_be_made_and_inserted_by_name() {
    let mut game = Game::new();
    let registry = game.0.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let entity = game.spawn([0.0, 0.0], ());
    for name in
        "Body Controller LooseBody Velocity Conveyor LastMove Bullet Target Fighter Overlaps Teleport Gravity HordeMember Chaser"
            .split(' ')
    {
        let kind = registry.get_with_short_type_path(name).expect(name);
        let (value, component) = (
            kind.data::<ReflectDefault>().unwrap().default(),
            kind.data::<ReflectComponent>().unwrap(),
        );
        component.insert(
            &mut game.0.world_mut().entity_mut(entity),
            &*value.to_dynamic(),
            &registry,
        );
        assert!(component.contains(game.0.world().entity(entity)), "{name}");
    }
}

#[test]
fn reflection_loses_nothing_and_its_edits_take_effect() {
    let bullet = Bullet::new(3.0).hits(Groups::from_bits(6));
    assert_eq!(Bullet::from_reflect(&*bullet.to_dynamic()), Some(bullet));
    let body = person().groups(Groups::from_bits(2)).settings(ActorSettings::default().step(3.0));
    assert_eq!(Body::from_reflect(&*body.to_dynamic()), Some(body.clone()));

    let mut game = Game::new();
    let entity = game.spawn([0.0, 0.0], (Body::default(), Velocity::default()));
    game.run(1);
    game.edit::<Body>(entity).apply(&body);
    *game.edit::<Velocity>(entity).path_mut::<f32>(".0.x").unwrap() = 64.0;
    game.run(1);
    assert_eq!(game.bounds(entity), Rect::new(-5.0, 0.0, 7.0, 16.0));
}

fn hero_on_a_floor(controller: Controller) -> (Game, Entity) {
    let mut game = Game::new();
    game.floor();
    let hero = game.spawn([0.0, 0.0], (person(), controller));
    game.edit::<Controller>(hero).steer(Vec2::X);
    game.run(30);
    (game, hero)
}

#[test]
fn a_controller_shows_its_state_and_runs_by_its_edited_settings() {
    let (mut game, hero) = hero_on_a_floor(Controller::default());
    let controller = game.get::<Controller>(hero);
    assert_eq!(controller.path::<Stance>("state.stance"), Ok(&Stance::Grounded));
    assert_eq!(controller.path::<f32>("state.velocity.x"), Ok(&120.0));

    let mut controller = game.edit::<Controller>(hero);
    *controller.path_mut::<f32>("settings.ground.top_speed").unwrap() = 64.0;
    *controller.path_mut("settings.dash").unwrap() = Some(Dash::default());
    *controller.path_mut::<u8>("settings.dash.0.count").unwrap() = 3;
    game.run(30);
    let controller = game.get::<Controller>(hero);
    assert_eq!(controller.velocity().x, 64.0);
    assert_eq!(controller.platformer.settings().dash, Some(Dash::default().count(3)));
}

#[test]
fn an_edit_that_is_invalid_is_one_fault_and_the_last_good_settings_stay() {
    let (mut game, hero) = hero_on_a_floor(Controller::default());
    let coin = game.spawn([-99.0, 500.0], (person(), LooseBody::default()));
    *game.edit::<Controller>(hero).path_mut::<f32>("settings.ground.top_speed").unwrap() = -1.0;
    *game.edit::<LooseBody>(coin).path_mut::<f32>("settings.gravity").unwrap() = f32::NAN;
    let faults = game.collect::<Fault>(5).into_iter().map(|it| (it.entity, it.error));
    let expected = [
        (Some(hero), Error::Negative { argument: "ground.top_speed" }),
        (Some(coin), Error::NotFinite { argument: "gravity" }),
    ];
    assert_eq!(Vec::from_iter(faults), expected);
    assert_eq!(game.get::<Controller>(hero).velocity().x, 120.0);
    assert!(game.at(coin)[1] < 500.0);
}

#[test]
fn an_open_inspector_does_not_undo_the_games_own_settings() {
    let (mut game, hero) = hero_on_a_floor(Controller::default());
    let mut controller = game.edit::<Controller>(hero);
    controller.path_mut::<u8>("settings.air_jumps").unwrap();
    controller.platformer.set_settings(PlatformerSettings::default().air_jumps(2)).unwrap();
    game.run(1);
    assert_eq!(game.get::<Controller>(hero).platformer.settings().air_jumps, 2);
}

#[test]
fn a_controller_that_is_copied_in_mid_jump_is_whole() {
    let icy = PlatformerSettings::default().surface(Groups::SOLID, Traction::default().grip(0.2));
    let (mut game, hero) = hero_on_a_floor(Controller::new(icy).unwrap());
    game.edit::<Controller>(hero).jump(true);
    game.run(3);
    let controller = game.get::<Controller>(hero);
    let copy = Controller::from_reflect(&*controller.to_dynamic()).unwrap();
    assert_eq!((&copy.platformer, copy.report()), (&controller.platformer, controller.report()));
}

#[test]
fn groups_gravity_and_the_settings_of_bodies_are_edited_field_by_field() {
    let mut game = Game::new();
    game.floor();
    let body = person().settings(ActorSettings::default());
    let [ghost, balloon, puck] = [0.0, 50.0, 100.0]
        .map(|x| game.spawn([x, 0.0], (body.clone(), LooseBody::default(), Gravity::default())));
    game.run(2);
    *game.edit::<Body>(ghost).path_mut::<u32>("settings.0.blocked_by.0").unwrap() = 0;
    game.edit::<Gravity>(balloon).0.apply(&*Direction::Up.to_dynamic());
    *game.edit::<LooseBody>(puck).path_mut::<f32>("settings.friction").unwrap() = 0.0;
    *game.edit::<LooseBody>(puck).path_mut::<f32>("velocity.x").unwrap() = 64.0;
    game.run(20);
    assert!(game.at(ghost)[1] < -16.0 && game.at(balloon)[1] > 16.0);
    assert_eq!(game.at(puck), [120.0, 0.0]);
}
