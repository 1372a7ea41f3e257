//! The controllers under each gravity, and planks that face a side.

use wallop::{
    ActorSettings, Body, Crowd, Dash, Direction, Filter, Groups, LedgeGrab, Loose, LooseSettings,
    Platformer, Pose, Rect, Shape, Shift, Stance, Swim, Vec2, View, WallClimb, WallJump, World,
};

use crate::kit::*;

/// Each down, with the turn that gives it.
const TURNS: [(Direction, f32); 4] = [
    (Direction::Down, 0.0),
    (Direction::Left, 90.0),
    (Direction::Up, 180.0),
    (Direction::Right, 270.0),
];

fn turned(Vec2 { x, y }: Vec2, degrees: f32) -> Vec2 {
    [Vec2::new(x, y), Vec2::new(-y, x), Vec2::new(-x, -y), Vec2::new(y, -x)]
        [degrees.rem_euclid(360.0) as usize / 90]
}

/// The middles of a hero and a crate on each tick of a random game, turned back, and the hero's stance.
fn play(seed: u64, (down, degrees): (Direction, f32)) -> Vec<(Vec2, Vec2, Stance)> {
    let shape = |shape: Shape| Shape::from(shape.posed(Pose::new().turn(degrees)).unwrap());
    let rect = |rect: [f32; 4]| shape(Shape::rect(rect).unwrap());
    let room = [
        [-120.0, -150.0],
        [-120.0, 0.0],
        [20.0, 0.0],
        [60.0, -20.0],
        [60.0, -60.0],
        [120.0, -60.0],
        [120.0, -150.0],
        [-120.0, -150.0],
    ];
    let mut world = world_of([
        Body::solid(shape(line(&room))),
        Body::plank(rect([-40.0, -40.0, 40.0, 4.0])).facing(down.opposite()),
        Body::trigger(rect([-28.0, -40.0, 16.0, 40.0])).groups(Groups::LADDER),
        Body::trigger(rect([-120.0, -40.0, 50.0, 40.0])).groups(Groups::WATER),
    ]);
    let lift = world.add(Body::solid(rect([0.0, -80.0, 30.0, 6.0]))).unwrap();
    let settings = ActorSettings::default()
        .down(down)
        .blocked_by(Groups::SOLID | Groups::PLANK | Groups::ACTOR);
    let [hero, chest] = [[-6.0, -16.0, 12.0, 16.0], [-60.0, -30.0, 14.0, 10.0]]
        .map(|it| world.add(Body::actor(rect(it).bounds()).settings(settings)).unwrap());
    let moves = usual()
        .wall_jump(Some(WallJump::default()))
        .dash(Some(Dash::default()))
        .crouch_height(Some(8.0))
        .nudge(0.0);
    let moves = moves
        .ledge_grab(Some(LedgeGrab::default()))
        .wall_climb(Some(WallClimb::default()))
        .swim(Some(Swim::default()));
    let (mut legs, mut loose) = (
        Platformer::new(moves.pushes(Groups::ACTOR)).unwrap(),
        Loose::new(LooseSettings::default().bounce(0.4)).unwrap(),
    );
    // Its first way is to the right of the screen or down it, so it is told which.
    legs.state.faces_left = matches!(down, Direction::Up | Direction::Right);
    let (mut dice, mut input) = (fastrand::Rng::with_seed(seed), idle());
    let tick = |tick: usize| {
        if tick.is_multiple_of(14) {
            let Vec2 { x, y } =
                turned(Vec2::new(dice.i8(-1..=1).into(), dice.i8(-1..=1).into()), degrees);
            input = idle().x(x).y(y).jump(dice.bool()).dash(dice.u8(..8) == 0).grab(dice.bool());
        }
        if tick % 200 == 199 {
            legs.add_impulse(turned(Vec2::new(90.0, -200.0), degrees)).unwrap();
            loose.add_impulse(turned(Vec2::new(80.0, -150.0), degrees)).unwrap();
        }
        world
            .shift([Shift::body(
                lift,
                turned(Vec2::new(if tick % 120 < 60 { -0.5 } else { 0.5 }, 0.0), degrees),
            )])
            .unwrap();
        let moved = [
            legs.update(&mut world, hero, input).unwrap().moved,
            loose.update(&mut world, chest).unwrap().moved,
        ];
        (
            turned(moved[0].bounds.center(), -degrees),
            turned(moved[1].bounds.center(), -degrees),
            legs.state.stance,
        )
    };
    (0..900).map(tick).collect()
}

#[test]
fn a_game_that_is_turned_with_its_gravity_and_its_input_plays_the_same() {
    let mut stances = Vec::new();
    for seed in 0..12 {
        let upright = play(seed, TURNS[0]);
        for turn in &TURNS[1..] {
            let difference =
                play(seed, *turn).into_iter().zip(&upright).enumerate().find(|(_, (a, b))| a != *b);
            assert_eq!(difference, None, "seed {seed}, {turn:?}");
        }
        stances.extend(upright.iter().map(|it| it.2));
    }
    use Stance::*;
    for stance in [Grounded, Climbing, Dashing, Hanging, WallClimbing, Swimming] {
        assert!(stances.contains(&stance), "{stance:?}");
    }
}

#[test]
fn a_hero_whose_gravity_flips_keeps_its_speed_lands_on_the_ceiling_and_stands_up_there() {
    let mut game = Game::new(
        usual().crouch_height(Some(8.0)),
        [ground(), block(-5000.0, -116.0, 10_000.0, 16.0)],
    );
    game.hold(right(), 30);
    let speed = game.speed(right()).x;
    game.tick(down().x(1.0));
    game.world.set_settings(game.hero, ActorSettings::default().down(Direction::Up)).unwrap();
    assert_eq!(landings(&game.hold(right(), 60)), 1);
    let moved = game.tick(right()).moved;
    assert!(moved.touching.floor() && moved.touching.sides().up() && !moved.touching.ceiling());
    assert_eq!(
        (moved.bounds.corner().y, moved.bounds.size().y, game.speed(right()).x),
        (-100.0, 16.0, speed)
    );
    let lowest =
        game.hold(jump(), 60).iter().map(|it| it.moved.bounds.corner().y).max_by(f32::total_cmp);
    assert_near(lowest.unwrap(), -46.0, 0.1);
}

#[test]
fn an_actor_that_crouched_under_one_gravity_stands_up_to_its_size_under_another() {
    let mut world = World::new();
    let hero = world.add(actor([0.0, 0.0], [12.0, 16.0])).unwrap();
    world.crouch(hero, 8.0).unwrap();
    world.set_settings(hero, ActorSettings::default().down(Direction::Left)).unwrap();
    assert_eq!(world.resize(hero, world.standing_size(hero).unwrap()), Ok(true));
    world.crouch(hero, 4.0).unwrap();
    assert_eq!(world.bounds(hero).unwrap().rect(), Rect::new(-6.0, -12.0, 4.0, 16.0));
}

#[test]
fn a_stomp_is_on_the_side_of_the_actor_s_own_down_even_dead_on_a_corner() {
    for (down, degrees) in TURNS {
        let mut world = world_of([Body::actor(Rect::centered([0.0, 0.0], [8.0, 8.0]))]);
        let settings = ActorSettings::default().down(down).senses(Groups::ACTOR);
        let way = turned(Vec2::new(20.0, 20.0), degrees);
        let hero =
            world.add(Body::actor(Rect::centered(-way, [8.0, 8.0])).settings(settings)).unwrap();
        let (mut crowd, mut meetings) = (Crowd::new(), Vec::new());
        crowd.begin(&world);
        world.move_by(hero, way).unwrap();
        crowd.meetings(&world, &mut meetings);
        assert_eq!(Vec::from_iter(meetings.iter().map(|it| it.side)), [down]);
    }
}

#[test]
fn a_gate_stops_walkers_rays_and_sweeps_from_one_side_in_either_view() {
    for view in [View::Side, View::Top] {
        let mut world =
            world_of([ground(), Body::plank([20.0, -40.0, 4.0, 40.0]).facing(Direction::Left)]);
        let settings = ActorSettings::default().view(view);
        let hero = world.add(actor([50.0, 0.0], [12.0, 16.0]).settings(settings)).unwrap();
        assert!(world.move_by(hero, [-80.0, 0.0]).unwrap().blocked.is_empty());
        let moved = world.move_by(hero, [80.0, 0.0]).unwrap();
        assert_eq!(
            (moved.bounds.feet().x, moved.blocked.right(), moved.touching.wall()),
            (14.0, true, view == View::Side)
        );

        let planks = Filter::new(Groups::NONE).planks_from_above();
        let ball = Shape::circle([0.0, 0.0], 2.0).unwrap();
        for (from, to, hit_at) in [
            ([0.0, -9.0], [40.0, -9.0], Some(20.0)),
            ([40.0, -9.0], [0.0, -9.0], None),
            ([22.0, -60.0], [22.0, -9.0], None),
        ] {
            assert_eq!(world.ray(from, to, planks).unwrap().map(|it| it.point.x), hit_at);
            let by = Vec2::from(to) - Vec2::from(from);
            assert_eq!(
                world.sweep(ball.at(from).unwrap(), by, planks).unwrap().map(|it| it.point.x),
                hit_at
            );
        }
    }
    assert!(World::new().add(ground().facing(Direction::Up)).is_err());
}
