//! A batch gives the bits of a loop in key order. With the feature `rayon` it is run on several threads.

use fastrand::Rng;
use wallop::{
    ActorSettings, Body, BodyId, Cell, Error, Groups, Input, Part, Platformer, PlatformerSettings,
    Stance, TileLayer, World,
};

const CRATE: Groups = Groups::from_bits(1);
const GEM: Groups = Groups::from_bits(2);

fn on_threads<T: Send>(call: impl FnOnce() -> T + Send) -> T {
    #[cfg(feature = "rayon")]
    return rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(call);
    #[cfg(not(feature = "rayon"))]
    call()
}

/// The actors come with their keys, in the order of adding. Some block each other, and some sense others.
fn scene(random: &mut Rng) -> (World, Vec<(i64, BodyId)>) {
    let (mut world, mut layer) = (World::new(), TileLayer::new([0.0, 0.0], [16.0, 16.0]).unwrap());
    let rungs = Part::trigger().groups(Groups::TRIGGER | Groups::LADDER);
    let parts = [
        Part::solid(),
        Part::solid().slope(0.0, 16.0),
        Part::plank(),
        Part::trigger().each_cell(),
        rungs,
    ];
    let tiles = parts.map(|part| layer.define([part]).ok());
    layer.set_row(Cell::new(-10, 10), &[tiles[0]; 80]).unwrap();
    for _ in 0..150 {
        layer
            .set(Cell::new(random.i32(0..60), random.i32(0..10)), tiles[random.usize(..5)])
            .unwrap();
    }
    world.add_layer(layer);
    let add = |_| {
        let (key, settings) = (random.i64(0..4), ActorSettings::default());
        let body = Body::actor([random.f32() * 960.0, random.f32() * 140.0, 8.0, 12.0]).key(key);
        let body = match random.u32(..10) {
            0 => body.groups(CRATE).settings(settings.blocked_by(Groups::SOLID | CRATE)),
            1 => body.groups(GEM),
            2 => body.settings(settings.senses(Groups::TRIGGER | GEM)),
            _ => body,
        };
        (key, world.add(body).unwrap())
    };
    let actors = (0..600).map(add).collect();
    (world, actors)
}

#[test]
fn many_moves_are_a_loop_in_key_order() {
    let (mut events, mut results) = (0, Vec::new());
    for seed in 0..4 {
        let mut random = Rng::with_seed(seed);
        let (mut world, mut actors) = scene(&mut random);
        world.remove(actors[7].1).unwrap();
        if seed == 0 {
            actors.insert(20, actors[20]);
        }
        let mut looped = world.clone();
        for tick in 0..10 {
            let by = |_: &_| [random.f32() * 16.0 - 8.0, random.f32() * 16.0 - 4.0];
            let mut motions: Vec<_> = actors.iter().map(by).collect();
            motions[3][0] = f32::NAN;
            let mut items: Vec<_> = (0..actors.len()).collect();
            if seed > 1 {
                random.shuffle(&mut items);
            }
            on_threads(|| world.move_all(&items, |&it| (actors[it].1, motions[it]), &mut results));

            let mut turns: Vec<_> = items.iter().zip(&results).collect();
            turns.sort_by_key(|&(&it, _)| (actors[it].0, it));
            for (&it, result) in turns {
                assert_eq!(
                    *result,
                    looped.move_by(actors[it].1, motions[it]),
                    "seed {seed}, item {it}"
                );
            }
            assert_eq!(results.iter().filter(|it| it.is_err()).count(), 2);
            assert_eq!(world.mismatch(&looped), None, "seed {seed}, tick {tick}");
            world.assert_valid();
            events += std::iter::from_fn(|| world.next_event().zip(looped.next_event())).count();
        }
    }
    assert!(events > 2000, "{events}");
}

#[test]
fn many_platformers_are_a_loop_in_key_order() {
    let (mut random, mut reports) = (Rng::with_seed(1), Vec::new());
    let (mut world, actors) = scene(&mut random);
    let settings = PlatformerSettings::default().crouch_height(Some(6.0));
    let legs = |key| settings.clone().pushes(if key == 0 { CRATE } else { Groups::NONE });
    let mut items: Vec<_> = actors
        .iter()
        .map(|&(key, actor)| (actor, Platformer::new(legs(key)).unwrap(), Input::default()))
        .collect();
    let (mut looped, mut copies) = (world.clone(), items.clone());
    let mut turns: Vec<_> = (0..items.len()).collect();
    turns.sort_by_key(|&it| actors[it].0);
    let (mut climbing, mut crouching) = (0, 0);
    for tick in 0..40 {
        for (.., input) in items.iter_mut().skip(tick % 8).step_by(8) {
            let [x, y] = [0; 2].map(|_| f32::from(random.i8(-1..=1)));
            *input = Input::default().x(x).y(y).jump(random.u32(..4) == 0);
        }
        on_threads(|| {
            Platformer::update_all(
                &mut world,
                &mut items,
                |it| (it.0, &mut it.1, it.2),
                &mut reports,
            )
        });
        for &it in &turns {
            let ((actor, legs, input), copy) = (&items[it], &mut copies[it].1);
            assert_eq!(
                reports[it],
                copy.update(&mut looped, *actor, *input),
                "tick {tick}, item {it}"
            );
            assert_eq!(legs, copy, "tick {tick}, item {it}");
            climbing += usize::from(legs.state.stance == Stance::Climbing);
            crouching += usize::from(legs.state.is_crouching());
        }
        assert!(!reports.contains(&Err(Error::Postponed)));
        assert_eq!(world.mismatch(&looped), None, "tick {tick}");
    }
    assert!(climbing > 100 && crouching > 100, "{climbing} climbing, {crouching} crouching");
}

#[cfg(feature = "rayon")]
#[test]
fn shots_on_threads_are_those_on_one() {
    use wallop::{Shot, ShotReport, Shots, Target, Vec2};

    let mut random = Rng::with_seed(1);
    let (world, actors) = scene(&mut random);
    let mut vector = |x: f32, y: f32| Vec2::new(random.f32() * x, random.f32() * y);
    let mut bullets: Vec<_> = (0..13_000)
        .map(|_| [vector(960.0, 160.0), vector(12.0, 12.0) - Vec2::new(6.0, 6.0)])
        .collect();
    let describe = |slot: usize, &[at, by]: &[Vec2; 2]| {
        let shot = Shot::circle(at, 1.0).by(by).id(slot as u64).grazes(slot.is_multiple_of(7));
        Some(shot.pierce(1 + slot as u32 % 3).bounces(slot as u32 % 2))
    };
    let targets = || {
        actors[..60].iter().map(|it| Target::rect(world.bounds(it.1).unwrap()).takes(9).graze(3.0))
    };
    let [mut alone, mut shared] = [0; 2].map(|_| (Shots::new(), ShotReport::new()));
    for _ in 0..3 {
        alone.0.resolve(&bullets, describe, targets(), &world, &mut alone.1).unwrap();
        on_threads(|| shared.0.par_resolve(&bullets, describe, targets(), &world, &mut shared.1))
            .unwrap();
        assert!(alone == shared);
        assert!(!alone.1.grazes.is_empty() && !alone.1.ricochets.is_empty());
        bullets.iter_mut().for_each(|[at, by]| *at += *by);
    }
    [12_000, 5000].into_iter().for_each(|slot| bullets[slot][1].x = f32::NAN);
    let refusal =
        on_threads(|| shared.0.par_resolve(&bullets, describe, targets(), &world, &mut shared.1));
    assert_eq!(refusal.map_err(|it| it.index), Err(5000));
    assert!(alone == shared);
}
