//! Batches that are large enough to be shared out among threads, where the build has those.

use wallop::{
    ActorSettings, Body, Cell, Checksum, Error, Groups, Input, Loose, LooseSettings, Part,
    Platformer, Rect, Shot, ShotReport, Shots, Target, TileLayer, Vec2, World,
};

use crate::Dice;

const AREA: Rect = Rect::new(20.0, 0.0, 1560.0, 260.0);
const CRATE: Groups = Groups::from_bits(1);

fn level(dice: &mut Dice) -> Result<World, Error> {
    let (mut world, mut layer) = (World::new(), TileLayer::new([0.0, 0.0], [16.0, 16.0])?);
    let rungs = Part::trigger().groups(Groups::TRIGGER | Groups::LADDER);
    let mut tiles = Vec::new();
    for part in [
        Part::solid(),
        Part::solid().slope(0.0, 16.0),
        Part::plank(),
        Part::trigger().each_cell(),
        rungs,
    ] {
        tiles.push(Some(layer.define([part])?));
    }
    layer.set_row(Cell::new(0, 18), &[tiles[0]; 100])?;
    for _ in 0..300 {
        layer.set(layer.cell_at(dice.inside(AREA))?, dice.pick(&tiles))?;
    }
    world.add_layer(layer);
    Ok(world)
}

/// A hash of every result.
pub(crate) fn run(mut dice: Dice) -> Result<u64, Error> {
    let (mut world, mut hash) = (level(&mut dice)?, 0);
    let (mut runners, mut coins) = (Vec::new(), Vec::new());
    for index in 0..600 {
        let mut body = |size| Body::actor(Rect::centered(dice.inside(AREA), size)).key(index % 3);
        runners.push((world.add(body([10.0, 14.0]))?, Platformer::default(), Input::default()));
        let solid = ActorSettings::default().blocked_by(Groups::SOLID | CRATE);
        let coin = body([6.0, 6.0]);
        let coin = if index % 10 == 0 { coin.groups(CRATE).settings(solid) } else { coin };
        coins.push((world.add(coin)?, Loose::new(LooseSettings::default().bounce(0.5))?));
    }
    let mut bullets: Vec<[Vec2; 2]> =
        (0..9000).map(|_| [dice.inside(AREA), dice.vector(6.0)]).collect();
    let (mut shots, mut report) = (Shots::new(), ShotReport::new());
    let (mut ran, mut fell, mut blown) = (Vec::new(), Vec::new(), Vec::new());
    for tick in 0..24 {
        for (.., input) in runners.iter_mut().skip(tick % 6).step_by(6) {
            *input = Input::default()
                .x(dice.pick(&[-1.0, 1.0]))
                .y(dice.pick(&[-1.0, 0.0]))
                .jump(dice.one_in(2));
        }
        Platformer::update_all(&mut world, &mut runners, |it| (it.0, &mut it.1, it.2), &mut ran);
        Loose::update_all(&mut world, &mut coins, |it| (it.0, &mut it.1), &mut fell);
        let wind = dice.vector(9.0);
        world.move_all(&coins, |it| (it.0, wind), &mut blown);
        for index in 0..runners.len() {
            let moves = [ran[index]?.moved, fell[index]?.moved, blown[index]?];
            hash = (hash, moves.map(|it| (it.bounds, it.floor.map(|floor| floor.collider))))
                .checksum();
        }
        hash = (hash, &world).checksum();
        while world.next_event().is_some() {}
        if tick % 8 > 1 {
            continue;
        }
        let describe = |slot: usize, &[at, by]: &[Vec2; 2]| {
            let shot = Shot::circle(at, 1.5).by(by).id(slot as u64).bounces(slot as u32 % 2);
            Some(shot.pierce(1 + u32::from(slot.is_multiple_of(5))))
        };
        let targets =
            ran.iter().flatten().take(100).map(|it| Target::rect(it.moved.bounds).takes(4));
        #[cfg(feature = "rayon")]
        shots.par_resolve(&bullets, describe, targets, &world, &mut report)?;
        #[cfg(not(feature = "rayon"))]
        shots.resolve(&bullets, describe, targets, &world, &mut report)?;
        for hit in &report.hits {
            hash = (hash, (hit.shot as u64, hit.t, hit.point), (hit.free, hit.spent)).checksum();
        }
        hash = (hash, &shots).checksum();
        bullets.iter_mut().for_each(|[at, by]| *at += *by);
    }
    Ok(hash)
}
