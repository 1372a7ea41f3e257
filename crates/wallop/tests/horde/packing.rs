//! How members keep apart.

use wallop::{Body, HordeSettings, Shape, Vec2};

use crate::{Enemy, Game, enemy};

/// A loose spiral of them, round a pillar at the origin that they will press on.
fn siege(count: usize, radius: fn(usize) -> f32) -> Game {
    let place = |index: usize| {
        let at = Vec2::from_angle(2.4 * index as f32) * (6.5 * (index as f32 + 12.0).sqrt());
        Enemy { weight: radius(index) * radius(index), ..enemy(at, radius(index)) }
    };
    Game::new((0..count).map(place), [Body::solid(Shape::circle([0.0, 0.0], 12.0).unwrap())])
}

fn deepest_overlaps(game: &Game) -> Vec<f32> {
    let deepest = |(index, a): (usize, &Enemy)| {
        let others = game.enemies.iter().enumerate().filter(|it| it.0 != index);
        let overlaps =
            others.map(|(_, b)| a.radius + b.radius - (a.at - b.at).to_pixels().length());
        overlaps.chain([0.0]).max_by(f32::total_cmp).unwrap()
    };
    game.enemies.iter().enumerate().map(deepest).collect()
}

fn mean_overlap(game: &Game) -> f32 {
    deepest_overlaps(game).iter().sum::<f32>() / game.enemies.len() as f32
}

#[test]
fn one_alone_goes_exactly_where_it_wants_however_many_passes_there_are() {
    for passes in [1, 3, 64] {
        let settings = HordeSettings::default().passes(passes);
        let mut game = Game::new([enemy([0.0, 0.0], 5.0)], []).with(settings);
        game.walk([1.25, -700.5], 2);
        assert_eq!(game.at(0), Vec2::new(2.5, -1401.0));
        assert_eq!(game.report.moves[0].by(), Vec2::new(1.25, -700.5));
    }
}

#[test]
fn an_overlap_is_shared_by_weight_and_they_end_just_touching() {
    let heavy = Enemy { weight: 3.0, ..enemy([8.0, 0.0], 7.0) };
    let mut game = Game::new([enemy([0.0, 0.0], 5.0), heavy], []);
    game.walk(Vec2::ZERO, 60);
    assert!(game.at(0).distance([-3.0, 0.0]) < 0.03, "{:?}", game.at(0));
    assert!(game.at(1).distance([9.0, 0.0]) < 0.03, "{:?}", game.at(1));
}

#[test]
fn the_overlap_stays_under_a_step_in_a_deep_horde_and_falls_with_more_passes() {
    let overlap = |count, passes| {
        let mut game = siege(count, |_| 5.0).with(HordeSettings::default().passes(passes));
        game.chase(Vec2::ZERO, 300);
        mean_overlap(&game)
    };
    let (small, large, finer) = (overlap(200, 1), overlap(1200, 1), overlap(200, 4));
    assert!(small > 0.2 && large < 1.0, "{small} and {large}");
    assert!(finer < 0.35 * small, "{finer} against {small}");
}

#[test]
fn a_packed_horde_neither_jitters_nor_pops() {
    let mixed = |index: usize| if index % 50 == 9 { 16.0 } else { 3.0 + (index % 4) as f32 };
    for radius in [|_| 5.0, mixed] as [fn(usize) -> f32; 2] {
        let mut game = siege(300, radius);
        game.chase(Vec2::ZERO, 600);
        for _ in 0..60 {
            let before = game.report.clone();
            game.chase(Vec2::ZERO, 1);
            for (before, now) in before.moves.iter().zip(&game.report.moves) {
                assert!(now.by().distance(before.by()) < 0.1, "{before:?} then {now:?}");
            }
        }
        let speeds = game.report.moves.iter().map(|it| it.by().length());
        assert!(speeds.sum::<f32>() / 300.0 < 0.03);
    }
}

#[test]
fn a_heap_on_one_spot_spreads_out_no_faster_than_it_may() {
    let settings = HordeSettings::default().max_push(2.0);
    let mut game = Game::new([enemy([0.0, 0.0], 5.0); 100], []).with(settings);
    for _ in 0..400 {
        game.walk(Vec2::ZERO, 1);
        assert!(game.report.moves.iter().all(|it| it.by().length() < 2.01));
    }
    assert!(deepest_overlaps(&game).iter().all(|&it| it < 0.5));
    assert!(game.enemies.iter().all(|it| it.at.to_pixels().length() < 75.0));
}

#[test]
fn a_heavy_one_wades_through_and_a_light_one_is_held_up() {
    let distance = |weight| {
        let crowd =
            (0..200).map(|it| enemy([(it / 10) as f32 * 10.0, (it % 10) as f32 * 10.0], 5.0));
        let brute = Enemy { weight, ..enemy([-30.0, 43.0], 15.0) };
        let mut game = Game::new([brute].into_iter().chain(crowd), []);
        (0..200).for_each(|_| game.tick(|it, _| Vec2::new(f32::from(it == 0), 0.0)));
        game.at(0).x + 30.0
    };
    assert!(
        distance(200.0) > 160.0 && distance(0.2) < 60.0,
        "{}, {}",
        distance(200.0),
        distance(0.2)
    );
}

#[test]
fn a_horde_drains_through_a_door() {
    let crowd = (0..150)
        .map(|it| enemy([-20.0 - (it / 15) as f32 * 11.0, (it % 15) as f32 * 11.0 - 75.0], 5.0));
    let wall = [[0.0, -512.0, 16.0, 500.0], [0.0, 12.0, 16.0, 500.0]].map(Body::solid);
    let mut game = Game::new(crowd, wall);
    for _ in 0..1500 {
        game.tick(|_, it| match it.at.to_pixels() {
            at if at.x < 0.0 => (Vec2::new(8.0, 0.0) - at).normalized(),
            _ => Vec2::new(1.0, 0.0),
        });
    }
    assert_eq!(game.enemies.iter().filter(|it| it.at.x < 0).count(), 0);
}
