//! Other gravity, and round characters.

use fastrand::Rng;
use wallop::{
    Body, Direction, Error, Groups, Input, Platformer, PlatformerSettings, Shape, Vec2, World,
};
use wallop_nav::{Agent, FlightEnd, Follower, Graph, Puzzle, Verdict, landing};

use crate::levels::{Game, HILLS, Level, agent, coin, random_agent, turned, turned_shape};
use crate::seeds;

const TURNS: [Direction; 3] = [Direction::Up, Direction::Left, Direction::Right];

fn with_down(mut agent: Agent, down: Direction) -> Agent {
    agent.size = turned(agent.size, down);
    agent.size = Vec2::new(agent.size.x.abs(), agent.size.y.abs());
    agent.actor.down = down;
    agent
}

/// How many routes to random places there were, each of which it has followed.
fn follow_routes(level: &Level, agent: &Agent, rng: &mut Rng, seed: u64) -> usize {
    let mut game = Game::new(&level.world, agent, level.feet(b'S'));
    assert_eq!(&Agent::of(&game.world, game.actor, &game.controller).unwrap(), agent);
    let mut graph = Graph::new(&level.world, agent).unwrap();
    let places: Vec<Vec2> = graph.places().collect();
    let ends = (0..12).map(|_| places[rng.usize(..places.len())]);
    ends.filter(|&to| {
        let has_route = graph.route(agent.feet(game.bounds()), to).unwrap().is_some();
        if has_route {
            assert!(game.follow(&mut graph, to).is_some(), "seed {seed}, to {to:?}");
            assert_eq!(agent.feet(game.bounds()).to_pixels(), to, "seed {seed}");
        }
        has_route
    })
    .count()
}

#[test]
fn every_route_plays_to_its_end_whichever_way_is_down() {
    let mut routes = 0;
    for seed in seeds(6) {
        let (mut rng, down) = (Rng::with_seed(seed), TURNS[seed as usize % 3]);
        let level = Level::random_turned(&mut rng, down);
        routes += follow_routes(&level, &with_down(random_agent(&mut rng), down), &mut rng, seed);
    }
    assert!(seeds(6).count() == 1 || routes > 30, "{routes}");
}

#[test]
fn every_route_of_a_round_character_plays_to_its_end() {
    let mut routes = 0;
    for seed in seeds(4) {
        let mut rng = Rng::with_seed(seed);
        let (level, like) = (Level::random(&mut rng), random_agent(&mut rng));
        routes += follow_routes(
            &level,
            &Agent::round(6.0, like.controller).actor(like.actor),
            &mut rng,
            seed,
        );
    }
    assert!(seeds(4).count() == 1 || routes > 15, "{routes}");
}

#[test]
fn a_turned_level_is_solved_by_the_same_run_turned() {
    let solve = |down| {
        let level = Level::turned(HILLS, down);
        let agent = with_down(agent(PlatformerSettings::default()), down);
        let puzzle = Puzzle::new(&level.world, &agent, level.feet(b'S'), [level.goal()]).unwrap();
        let solution = puzzle.solve(|_| {});
        let mut game = Game::new(&level.world, &agent, level.feet(b'S'));
        let mut run = solution.inputs.iter().zip(&solution.trail[1..]);
        assert!(run.all(|(&input, &body)| game.tick(input) && game.bounds() == body), "{down:?}");
        assert!(game.is_in(&level.goal()), "{down:?}");
        Vec::from_iter(solution.trail.iter().map(|it| it.center()))
    };
    let upright = solve(Direction::Down);
    for down in TURNS {
        assert_eq!(solve(down), Vec::from_iter(upright.iter().map(|&it| turned(it, down))));
    }
}

#[test]
fn the_same_is_impossible_whichever_way_is_down() {
    let mut ruled_out = 0;
    for seed in seeds(9) {
        let verdicts = |down| {
            let mut rng = Rng::with_seed(seed);
            let level = Level::random_turned(&mut rng, down);
            let agent = with_down(random_agent(&mut rng), down);
            let cells = (0..24).flat_map(|x| (-4..14).map(move |y| (x, y)));
            let pickups = cells.map(|it| turned_shape(&coin(it), down));
            // With no budget it finds nothing, so the bound alone speaks.
            let puzzle = Puzzle::new(&level.world, &agent, level.feet(b'S'), []).unwrap().budget(0);
            puzzle.pickups(pickups).unwrap().solve(|_| {}).pickups
        };
        let upright = verdicts(Direction::Down);
        assert_eq!(verdicts(TURNS[seed as usize % 3]), upright, "seed {seed}");
        ruled_out += upright.iter().filter(|&&it| it == Verdict::Impossible).count();
    }
    assert!(seeds(9).count() == 1 || ruled_out > 300, "{ruled_out}");
}

#[test]
fn a_round_character_meets_a_goal_with_its_circle_and_not_its_box() {
    // In a closed cell of its own size, with a speck in the corner.
    let level = Level::of("###\n#S#\n###");
    let verdict = |agent: Agent| {
        let speck = Shape::rect([16.0, 16.0, 1.0, 1.0]).unwrap();
        let puzzle = Puzzle::new(&level.world, &agent, level.feet(b'S'), [speck]).unwrap();
        puzzle.budget(20_000).solve(|_| {}).verdict
    };
    assert_eq!(verdict(Agent::new([16.0, 16.0], PlatformerSettings::default())), Verdict::Reached);
    assert_eq!(verdict(Agent::round(8.0, PlatformerSettings::default())), Verdict::NotFound);
}

#[test]
fn a_jump_from_the_ceiling_lands_on_it_and_a_graph_for_the_floor_is_refused() {
    let mut world = World::new();
    let ceiling = world.add(Body::solid([0.0, 0.0, 200.0, 16.0])).unwrap();
    let (bat, controller) =
        (world.add(Body::actor([20.0, 16.0, 12.0, 16.0])).unwrap(), Platformer::default());
    let mut graph = Graph::new(&world, &Agent::of(&world, bat, &controller).unwrap()).unwrap();
    world.set_settings(bat, world.settings(bat).unwrap().down(Direction::Up)).unwrap();

    let end = |x| {
        landing(&world, bat, &controller, Input::default().x(x).jump(true), Groups::NONE).unwrap()
    };
    assert!(matches!(end(1.0).end, FlightEnd::Floor(it) if it.body() == Some(ceiling)));
    assert!(end(-1.0).end == FlightEnd::Nowhere && end(-1.0).arc.len() < 120);
    let refusal = Follower::new().input(&mut graph, &world, bat, &controller, [0.0, 0.0]);
    assert!(matches!(refusal, Err(Error::Invalid { argument: "actor", .. })));
}
