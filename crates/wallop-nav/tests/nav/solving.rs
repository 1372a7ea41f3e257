//! Verdicts on whole levels.

use fastrand::Rng;
use wallop::{Dash, Error, PlatformerSettings, Rect, Shape, WallJump};
use wallop_nav::{Graph, Puzzle, Solution, SolveError, Verdict};

use crate::levels::{Game, Level, agent, coin, coins_met, outermost, random_agent};
use crate::seeds;

fn plain() -> PlatformerSettings {
    PlatformerSettings::default()
}

fn puzzle(level: &Level, controller: PlatformerSettings) -> Result<Puzzle, SolveError> {
    Puzzle::new(&level.world, &agent(controller), level.feet(b'S'), [level.goal()])
}

/// A route must play to the goal in a game of its own.
#[track_caller]
fn solve(text: &str, controller: PlatformerSettings) -> Solution {
    let level = Level::of(text);
    let solution = puzzle(&level, controller.clone()).unwrap().solve(|_| {});
    let mut game = Game::new(&level.world, &agent(controller), level.feet(b'S'));
    assert!(solution.inputs.iter().all(|&input| game.tick(input)));
    assert_eq!(game.is_in(&level.goal()), solution.verdict == Verdict::Reached);
    solution
}

#[test]
fn what_a_random_walk_reaches_is_found_and_every_route_plays_to_its_goal() {
    let (mut reached, mut found) = (0, 0);
    for seed in seeds(5) {
        let mut rng = Rng::with_seed(seed);
        let (level, agent) = (Level::random(&mut rng), random_agent(&mut rng));
        let met = coins_met(&level, &agent, &mut rng, 100_000);
        let (goal, start) = (coin(*met.iter().max().unwrap()), level.feet(b'S'));
        let puzzle = Puzzle::new(&level.world, &agent, start, [goal.clone()]).unwrap();
        let puzzle = puzzle.pickups(met.iter().copied().map(coin)).unwrap();
        let Solution { verdict, inputs, pickups, .. } = puzzle.solve(|_| {});

        let mut game = Game::new(&level.world, &agent, start);
        assert!(inputs.iter().all(|&input| game.tick(input)), "seed {seed}");
        assert_eq!(game.is_in(&goal), verdict == Verdict::Reached, "seed {seed}");
        reached += met.len();
        found += pickups.iter().filter(|&&it| it == Verdict::Reached).count();
    }
    println!("found {found} of {reached}");
    assert!(found * 100 >= reached * 99);
    assert!(seeds(5).count() == 1 || reached > 800, "{reached}");
}

#[test]
fn nothing_that_a_random_walk_reaches_is_called_impossible() {
    let (mut reached, mut ruled_out) = (0, 0);
    for seed in seeds(24) {
        let mut rng = Rng::with_seed(seed);
        let (level, agent) = (Level::random(&mut rng), random_agent(&mut rng));
        let met = outermost(&level, &agent, &mut rng, 30_000);
        // With no budget it finds nothing, so the bound alone speaks.
        let puzzle = Puzzle::new(&level.world, &agent, level.feet(b'S'), []).unwrap().budget(0);
        let top_row = (0..24).map(|x| coin((x, 0)));
        let verdicts = puzzle.pickups(top_row.chain(met)).unwrap().solve(|_| {}).pickups;
        assert!(verdicts[24..].iter().all(|&it| it == Verdict::NotFound), "seed {seed}");
        reached += verdicts.len() - 24;
        ruled_out += verdicts.iter().filter(|&&it| it == Verdict::Impossible).count();
    }
    assert!(seeds(24).count() == 1 || (reached > 5000 && ruled_out > 40), "{reached}, {ruled_out}");
}

#[test]
fn each_ability_opens_a_level_that_is_impossible_without_it() {
    let wall = "
        ......G
        ....###
        ....###
        ....###
        ....###
        S...###
        #######";
    let shaft = "
        #...G
        #..##
        #..##
        #..##
        #..##
        #..##
        #..##
        #..##
        #S.##
        #####";
    let pit = "
        S...........G
        ##.........##";
    let tunnel = "
        #########
        #..vvv..#
        #########";
    let tunnel = tunnel.replacen("#..v", "#S.v", 1).replacen("v..#", "v.G#", 1);
    let ledge = "
        ......G
        ....###
        ....###
        ....###
        S...###
        #######";
    let lake = "
        S....................G
        ##~~~~~~~~~~~~~~~~~~##
        ##~~~~~~~~~~~~~~~~~~##
        ##XXXXXXXXXXXXXXXXXX##";
    let ladder = wall.replace("....###", "...H###");
    for (text, without, with) in [
        (wall, plain(), plain().air_jumps(1)),
        (wall, plain(), plain().jump_height(81.0)),
        (wall, plain(), plain().dash(Some(Dash::default()))),
        (ledge, plain(), plain().ledge_grab(Some(Default::default()))),
        (wall, plain(), plain().wall_climb(Some(Default::default()))),
        (lake, plain(), plain().swim(Some(Default::default()))),
        (shaft, plain(), plain().wall_jump(Some(WallJump::default()))),
        (pit, plain(), plain().dash(Some(Dash::default()))),
        (&tunnel, plain(), plain().crouch_height(Some(8.0))),
        (&ladder, plain().ladders(wallop::Groups::NONE), plain()),
    ] {
        assert_eq!(solve(text, without).verdict, Verdict::Impossible, "{text}");
        assert_eq!(solve(text, with.clone()).verdict, Verdict::Reached, "{text}");
        let (level, agent) = (Level::of(text), agent(with));
        let (mut game, graph) =
            (Game::new(&level.world, &agent, level.feet(b'S')), Graph::new(&level.world, &agent));
        assert!(game.follow(&mut graph.unwrap(), level.feet(b'G')).is_some(), "{text}");
    }
}

#[test]
fn a_jump_that_is_two_pixels_short_is_impossible_and_one_that_just_does_is_found() {
    let ledge = "
        ...G
        ..##
        ..##
        S.##
        ####";
    assert_eq!(solve(ledge, plain().jump_height(46.0)).verdict, Verdict::Impossible);
    assert_eq!(solve(ledge, plain().jump_height(48.2)).verdict, Verdict::Reached);
}

#[test]
fn hazards_kill_whether_they_block_or_not() {
    for floor in ["#S^^^^^G#\n#########", "#S.....G#\n##XXXXX##"] {
        let text = format!("#########\n{floor}");
        assert_ne!(solve(&text, plain().can_jump(false)).verdict, Verdict::Reached);
        let open = format!("#.......#\n{floor}");
        assert_eq!(solve(&open, plain()).verdict, Verdict::Reached);
    }
}

#[test]
fn a_start_in_the_air_is_steered_to_safety_and_a_goal_in_the_air_is_jumped_to() {
    let text = "
        S......
        .......
        .......
        ......G
        .......
        ..###..";
    assert_eq!(solve(text, plain()).verdict, Verdict::Reached);
}

#[test]
fn a_pit_with_no_way_out_is_a_trap_and_one_with_a_ladder_is_not() {
    let text = "
        #.........#
        #.........#
        #.........#
        #.........#
        #S.......G#
        ##..##T.###
        ##..##H.###
        ##..##H.###
        ##..##H.###
        ##..##H.###
        ###########";
    let traps: Vec<Rect> = solve(text, plain()).traps.iter().map(|it| it.rect()).collect();
    assert_eq!(traps, [Rect::new(32.0, 146.0, 32.0, 14.0)]);
}

#[test]
fn a_search_that_runs_out_of_budget_says_so_and_claims_nothing() {
    let level = Level::of("S.........G\n###########");
    let solution = puzzle(&level, plain()).unwrap().budget(100).solve(|_| {});
    assert_eq!((solution.verdict, solution.is_out_of_budget), (Verdict::NotFound, true));
    assert!(solution.ticks_searched < 2000);
}

#[test]
fn bad_input_is_named() {
    let level = Level::of("S.G^\n####");
    let refusal = |controller, start: [f32; 2], goal: [f32; 4]| {
        Puzzle::new(&level.world, &agent(controller), start, [Shape::rect(goal).unwrap()])
            .unwrap_err()
    };
    let goal = [32.0, 0.0, 8.0, 8.0];
    assert_eq!(refusal(plain(), [8.0, 20.0], goal), SolveError::StartInSolid);
    assert_eq!(refusal(plain(), [56.0, 16.0], goal), SolveError::StartInHazard);
    assert_eq!(refusal(plain(), [8.0, 16.0], [10.0, 18.0, 20.0, 8.0]), SolveError::GoalInSolid);
    let not_finite = Error::NotFinite { argument: "start" };
    assert_eq!(refusal(plain(), [f32::NAN, 0.0], goal), not_finite.into());
    let flaw = refusal(plain().jump_height(-1.0), [8.0, 16.0], goal).to_string();
    assert!(flaw.contains("jump_height"), "{flaw}");
}
