//! A horde as a batch: its order, its place, its errors and its memory.

use fastrand::Rng;
use wallop::{
    Body, Error, Horde, HordeMember, HordeReport, HordeSettings, ItemList, Shape, Shot, ShotReport,
    Shots, Struck, Units, Vec2,
};

use crate::walls::{pen, penned};
use crate::{Enemy, Game};

fn play(mut game: Game) -> Vec<Enemy> {
    (0..20).for_each(|_| game.tick(|_, it| Vec2::from_angle(it.radius * 9.0) * 2.0));
    game.enemies
}

#[test]
fn neither_the_order_of_the_list_nor_the_place_in_the_world_matters() {
    let mut random = Rng::with_seed(1);
    let shapes = pen(&mut random);
    let game = penned(&mut random, &shapes, 600);
    let expected = play(game.clone());

    let mut reversed = game.clone();
    reversed.enemies.reverse();
    assert!(play(reversed).iter().rev().eq(&expected));

    let far = Units::new(-400_000_123, 77_777_777);
    let moved = |it: &Enemy| Enemy { at: it.at + far, ..*it };
    let level = shapes.iter().rev().map(|it| Body::solid(Shape::from(it.at(far).unwrap())));
    let elsewhere = play(Game::new(game.enemies.iter().map(moved), level));
    assert!(elsewhere.into_iter().eq(expected.iter().map(moved)));
}

#[cfg(feature = "rayon")]
#[test]
fn the_number_of_threads_does_not_matter() {
    let mut random = Rng::with_seed(2);
    let shapes = pen(&mut random);
    let game = penned(&mut random, &shapes, 1600);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| play(game.clone()))
    };
    assert!(on(1) == on(3));
}

#[test]
fn shots_meet_it_as_it_moves_and_name_the_game_s_own_index() {
    let slots = [None, Some([0.0, 0.0]), None, Some([50.0, -40.0]), None];
    let (mut moves, mut hits) = (HordeReport::new(), ShotReport::new());
    let describe =
        |_, at: &Option<[f32; 2]>| at.map(|at| HordeMember::new(at, 5.0).by([0.0, 80.0]));
    Horde::default().resolve(&slots, describe, None, &mut moves).unwrap();
    assert_eq!(moves.moves.iter().map(|it| it.member).collect::<Vec<_>>(), [1, 3]);
    assert_eq!(moves.targets().len(), 5);

    let mine = [Shot::point([50.0, 5.0])];
    Shots::new().resolve(&mine, |_, &it| Some(it), moves.targets(), None, &mut hits).unwrap();
    assert_eq!((hits.hits[0].struck, hits.hits[0].t), (Struck::Target { target: 3, part: 0 }, 0.5));
}

#[test]
fn bad_input_is_named_and_leaves_the_report_as_it_was() {
    let (mut horde, mut report, good) =
        (Horde::default(), HordeReport::new(), HordeMember::new([0.0, 0.0], 5.0));
    horde.resolve(&[good], |_, &it| Some(it), None, &mut report).unwrap();
    let before = report.clone();
    for (bad, argument) in [
        (HordeMember::new([f32::NAN, 0.0], 5.0), "center"),
        (HordeMember::new([2_097_150.0, 0.0], 5.0), "center"),
        (HordeMember::new([0.0, 0.0], 0.0), "radius"),
        (HordeMember::new([0.0, 0.0], -1.0), "radius"),
        (HordeMember::new([0.0, 0.0], 1025.0), "radius"),
        (good.by([0.0, f32::INFINITY]), "by"),
        (good.by([-1025.0, 0.0]), "by"),
        (good.weight(0.0), "weight"),
        (good.weight(f32::NAN), "weight"),
    ] {
        let error = horde.resolve(&[good, bad], |_, &it| Some(it), None, &mut report).unwrap_err();
        assert_eq!((error.list, error.index), (ItemList::Members, 1));
        assert!(error.to_string().contains(&format!("`{argument}`")), "{error}");
        assert_eq!(report, before);
    }
    let usual = HordeSettings::default();
    for bad in [usual.passes(0), usual.passes(65), usual.max_push(2000.0), usual.rescue(65.0)] {
        assert!(matches!(horde.set_settings(bad), Err(Error::Invalid { .. })));
    }
    assert_eq!(horde.settings(), usual);
}

#[test]
fn the_extremes_of_size_and_weight_mix() {
    let sizes = [(1.0 / 256.0, 0.001), (1024.0, 2e6), (1024.0, 0.001), (1.0 / 256.0, 2e6)];
    let members = [0.0, 0.0, 3.0, -2.09e6]
        .map(|x| sizes.map(|it| HordeMember::new([x, x], it.0).weight(it.1)));
    let (mut world, mut report) = (wallop::World::new(), HordeReport::new());
    let vast = Shape::polygon([[-2e6, -2.09e6], [2.09e6, 2e6], [2.09e6, -2.09e6]]).unwrap();
    world.add(Body::solid(vast)).unwrap();
    let mut horde = Horde::new(HordeSettings::default().passes(64)).unwrap();
    let describe = |_, it: &HordeMember| Some(it.by([1024.0, -1024.0]));
    horde.resolve(members.as_flattened(), describe, &world, &mut report).unwrap();
    assert!(report.moves.iter().all(|it| it.by().length() < 1460.0 && !it.stuck));
}

#[cfg(not(feature = "rayon"))]
#[test]
fn a_steady_tick_allocates_nothing() {
    let mut random = Rng::with_seed(3);
    let shapes = pen(&mut random);
    let mut game = penned(&mut random, &shapes, 100);
    let start = game.enemies.clone();
    game.chase(Vec2::ZERO, 20);
    game.enemies.copy_from_slice(&start);
    assert_eq!(allocation_counter::measure(|| game.chase(Vec2::ZERO, 20)).count_total, 0);
}
