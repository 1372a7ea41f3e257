//! Graphs and their followers.

use fastrand::Rng;
use wallop::{Anchor, Body, Cell, Checksum, Error, Groups, Input, PlatformerSettings, Vec2};
use wallop_nav::{Agent, FlightEnd, Follower, Graph, Link, Passage, Status, StepKind, landing};

use crate::levels::{Game, HILLS, Level, agent, random_agent};
use crate::seeds;

fn plain() -> Agent {
    agent(PlatformerSettings::default())
}

fn start(level: &Level, agent: &Agent) -> (Game, Graph) {
    (Game::new(&level.world, agent, level.feet(b'S')), Graph::new(&level.world, agent).unwrap())
}

#[test]
fn every_route_on_a_random_level_plays_to_its_end() {
    let (mut routes, mut stunts) = (0, 0);
    for seed in seeds(12) {
        let mut rng = Rng::with_seed(seed);
        let level = Level::random(&mut rng);
        let (mut game, mut graph) = start(&level, &random_agent(&mut rng));
        let places: Vec<Vec2> = graph.places().collect();
        for _ in 0..20 {
            let to = places[rng.usize(..places.len())];
            let Some(route) = graph.route(game.bounds().feet(), to).unwrap() else { continue };
            assert!(game.follow(&mut graph, to).is_some(), "seed {seed}, to {to:?}");
            assert_eq!(game.bounds().feet(), to, "seed {seed}");
            routes += 1;
            stunts += route.steps.iter().filter(|it| it.kind == StepKind::Stunt).count();
        }
    }
    assert!(seeds(12).count() == 1 || (routes > 100 && stunts > 150), "{routes}, {stunts}");
}

#[test]
fn it_takes_about_as_long_as_its_route_says_and_rests_on_belts_and_ice() {
    let level = Level::of(HILLS);
    let (mut game, mut graph) = start(&level, &plain());
    for to in [level.feet(b'G'), Vec2::new(371.5, 128.0), Vec2::new(311.0, 128.0), level.feet(b'S')]
    {
        let route = graph.route(game.bounds().feet(), to).unwrap().unwrap();
        let seconds = game.follow(&mut graph, to).unwrap() as f32 / 60.0;
        assert_eq!(game.bounds().feet(), to);
        assert!(seconds < 1.3 * route.seconds + 0.6, "{seconds} s for {route:?}");
    }
}

#[test]
fn it_catches_a_target_that_moves_although_it_is_knocked_about() {
    let (level, mut rng) =
        (Level::of(&HILLS.replace("...ii", "###ii").replace('^', ".")), Rng::with_seed(1));
    let (mut game, mut graph) = start(&level, &plain());
    let mut follower = Follower::new();
    for tick in 0..1500 {
        let target =
            Vec2::new(30.0 + (tick % 400) as f32, if tick % 500 < 250 { 48.0 } else { 128.0 });
        if tick % 47 == 0 {
            game.controller.knock_back([rng.f32() * 300.0 - 150.0, -150.0], 0.2).unwrap();
        }
        game.chase(&mut graph, &mut follower, target);
    }
    (0..600).for_each(|_| game.chase(&mut graph, &mut follower, level.feet(b'G')));
    assert_eq!((follower.status(), game.bounds().feet()), (Status::Arrived, level.feet(b'G')));
}

#[test]
fn a_snapshot_goes_on_with_the_same_bits_whoever_else_uses_the_graph() {
    let level = Level::of(HILLS);
    let (mut game, mut graph) = start(&level, &plain());
    let (mut follower, goal, mut past) = (Follower::new(), level.feet(b'G'), Vec::new());
    for _ in 0..300 {
        past.push((game.clone(), follower.clone()));
        game.chase(&mut graph, &mut follower, goal);
    }
    for tick in (0..300).step_by(23) {
        let (mut again, mut other) = past[tick].clone();
        (tick..300).for_each(|_| again.chase(&mut graph, &mut other, goal));
        assert!(again.world == game.world && other == follower, "from tick {tick}");
        assert_eq!(other.checksum(), follower.checksum());
    }
    assert_ne!(past[50].1.checksum(), follower.checksum());
}

#[test]
fn with_no_route_it_goes_as_near_as_it_can_and_says_so() {
    let level = Level::of("S.....^^^^^^^^^^..G\n###################");
    let (mut game, mut graph) = start(&level, &plain());
    assert_eq!(graph.route(level.feet(b'S'), level.feet(b'G')), Ok(None));
    let mut follower = Follower::new();
    (0..200).for_each(|_| game.chase(&mut graph, &mut follower, level.feet(b'G')));
    assert_eq!(follower.status(), Status::NoRoute);
    assert!((88.0..=90.0).contains(&game.bounds().feet().x));

    let (mut game, mut graph) = start(&level, &plain().deadly(Groups::NONE));
    assert!(graph.route(game.bounds().feet(), level.feet(b'G')).unwrap().is_some());
    assert!(game.tick(Input::default()));
}

#[test]
fn building_a_little_at_a_time_gives_the_same_graph() {
    let level = Level::of(HILLS);
    let (mut graph, mut frames) = (Graph::unbuilt(&level.world, &plain()).unwrap(), 0);
    while !graph.is_built() {
        let before = graph.ticks_played();
        graph.build(1000);
        assert!(graph.ticks_played() - before < 4000);
        frames += 1;
    }
    assert!(frames > 10 && graph.steps().eq(Graph::new(&level.world, &plain()).unwrap().steps()));
}

#[test]
fn an_edit_rebuilds_only_what_is_near_and_is_obeyed() {
    let rows = ["#".repeat(200), format!("#S{}G#", ".".repeat(196)), "#".repeat(200)];
    let mut level = Level::of(&rows.join("\n"));
    let (mut game, mut graph) = start(&level, &plain());
    let (whole, ends) = (graph.ticks_played(), [b'S', b'G'].map(|it| level.feet(it)));
    let rock = level.world.layer(level.layer).unwrap().tile(Cell::new(0, 0));
    for (tile, has_route) in [(rock, false), (None, true)] {
        level.world.set_tile(level.layer, Cell::new(100, 1), tile).unwrap();
        let before = graph.ticks_played();
        graph.update(&level.world, [1600.0, 16.0, 16.0, 16.0]).unwrap();
        assert!(graph.build(u64::MAX) && graph.ticks_played() - before < whole / 10);
        assert_eq!(graph.route(ends[0], ends[1]).unwrap().is_some(), has_route);
    }
    assert!(game.follow(&mut graph, ends[1]).is_some());
}

#[test]
fn after_random_edits_every_route_still_plays() {
    let mut routes = 0;
    // In the last, it lands by one place of a narrow ledge and would slide to another.
    for seed in seeds(3).chain([17]) {
        let mut rng = Rng::with_seed(seed);
        let (mut level, agent) = (Level::random(&mut rng), random_agent(&mut rng));
        let mut graph = Graph::new(&level.world, &agent).unwrap();
        let rock =
            level.world.layer(level.layer).unwrap().tile(Cell::new(0, level.rows.len() as i32 - 1));
        for _ in 0..15 {
            let cell = Cell::new(rng.i32(2..24), rng.i32(5..14));
            level.world.set_tile(level.layer, cell, rock.filter(|_| rng.bool())).unwrap();
            let changed = level.world.layer(level.layer).unwrap().cell_bounds(cell).unwrap();
            graph.update(&level.world, changed).unwrap();
            graph.build(rng.u64(..20_000));
        }
        graph.build(u64::MAX);
        for to in graph.places().step_by(5).collect::<Vec<_>>() {
            if graph.route(level.feet(b'S'), to).unwrap().is_some() {
                let mut game = Game::new(&level.world, &agent, level.feet(b'S'));
                assert!(game.follow(&mut graph, to).is_some(), "seed {seed}, to {to:?}");
                routes += 1;
            }
        }
    }
    assert!(seeds(3).count() == 1 || routes > 50, "{routes}");
}

#[test]
fn it_rides_a_lift_that_the_game_links() {
    const LIFT: Groups = Groups::from_bits(4);
    let mut level = Level::of("S....................G\n###................###");
    let deck = Body::solid([150.0, 16.0, 32.0, 8.0]).groups(Groups::SOLID | LIFT);
    let lift = level.world.add(deck).unwrap();
    let (mut game, mut graph) = start(&level, &plain().moving(LIFT));
    let goal = level.feet(b'G');
    assert_eq!(graph.route(level.feet(b'S'), goal), Ok(None));
    let link = graph.link(Link::new([46.0, 16.0], [306.0, 16.0], Passage::Lift(lift))).unwrap();

    let (mut follower, mut speed, mut wait, mut crossing) = (Follower::new(), 1.0, 0, 0);
    for _ in 0..1200 {
        if wait == 0 {
            game.world.shift([(lift, [speed, 0.0])]).unwrap();
            if [48.0, 272.0].contains(&game.world.bounds(lift).unwrap().corner().x) {
                (speed, wait) = (-speed, 20);
            }
        } else {
            wait -= 1;
        }
        game.chase(&mut graph, &mut follower, goal);
        crossing += usize::from(follower.status() == Status::Crossing(link));
    }
    assert!(game.bounds().feet() == goal && crossing > 200, "{:?}", game.bounds());
    assert!(graph.unlink(link) && !graph.unlink(link));
    assert_eq!(graph.route(level.feet(b'S'), goal), Ok(None));
}

#[test]
fn the_game_opens_a_door_or_works_a_teleporter_when_it_is_told() {
    let level = Level::of("#########\n#S..#..G#\n#########");
    for passage in [Passage::Door, Passage::Custom] {
        let (mut game, mut graph) = start(&level, &plain());
        let link = graph.link(Link::new([48.0, 32.0], [96.0, 32.0], passage)).unwrap();
        let (mut follower, mut waited) = (Follower::new(), 0);
        for _ in 0..300 {
            game.chase(&mut graph, &mut follower, level.feet(b'G'));
            waited += usize::from(follower.status() == Status::Crossing(link));
            match (waited, passage) {
                (30, Passage::Door) => {
                    game.world.set_tile(level.layer, Cell::new(4, 1), None).unwrap()
                }
                (30, _) if game.bounds().feet().x < 64.0 => {
                    game.world.teleport(game.actor, Anchor::Feet, [96.0, 32.0]).unwrap();
                }
                _ => {}
            }
        }
        assert!(waited >= 30 && game.bounds().feet() == level.feet(b'G'), "{passage:?}");
    }
}

#[test]
fn a_landing_is_foreseen_tick_by_tick() {
    let level = Level::of("S....^^.\n########");
    let foresee = |game: &Game, input| {
        landing(&game.world, game.actor, &game.controller, input, Groups::HAZARD).unwrap()
    };
    let mut game = Game::new(&level.world, &plain(), level.feet(b'S'));
    let jump = |x| Input::default().x(x).jump(true);
    assert_eq!(foresee(&game, jump(1.0)).end, FlightEnd::Killed);
    assert_eq!(foresee(&game, jump(-1.0)).end, FlightEnd::Nowhere);
    let flight = foresee(&game, jump(0.5));
    assert!(matches!(flight.end, FlightEnd::Floor(_)) && flight.arc.len() > 30);
    assert!(flight.arc.iter().all(|&it| game.tick(jump(0.5)) && game.bounds() == it));
}

#[test]
fn bad_input_is_refused() {
    let level = Level::of(HILLS);
    let (game, mut graph) = start(&level, &plain());
    let refusal = Graph::new(&level.world, &Agent::new([0.0, 4.0], PlatformerSettings::default()));
    assert_eq!(refusal.unwrap_err(), Error::NoArea { argument: "size" });
    assert_eq!(graph.route([0.0, 0.0], [f32::NAN, 0.0]), Err(Error::NotFinite { argument: "to" }));
    let other = wallop::Platformer::default();
    let input = Follower::new().input(&mut graph, &game.world, game.actor, &other, [0.0, 0.0]);
    assert!(matches!(input, Err(Error::Invalid { argument: "controller", .. })));

    let mut empty = Graph::new(&wallop::World::new(), &plain()).unwrap();
    assert_eq!(empty.route([0.0, 0.0], [9.0, 0.0]), Ok(None));
    let mut follower = Follower::new();
    _ = follower.input(&mut empty, &game.world, game.actor, &game.controller, [0.0, 0.0]).unwrap();
    assert_eq!(follower.status(), Status::NoRoute);
}
