//! Shots over the movers' map, with bullets such as a game has.

use std::sync::Arc;

use wallop::{Shot, ShotReport, Shots, Vec2, World};

use super::peers::{Broccoli, Parry, WithMap};
use super::{Field, Game, Hit, Mover, RADIUS, Reporter, Resolver, agrees, hits_in, square};
use crate::map::{Ground, Map, TILE};
use crate::race::{Outcome, race};

struct Bullet {
    mover: Mover,
    is_alive: bool,
    /// What else a game keeps of it.
    _rest: [u32; 3],
}

const _: () = assert!(size_of::<Bullet>() == 32);

struct Ours {
    world: World,
    bullets: Vec<Bullet>,
    shots: Shots,
    report: ShotReport,
}

impl Resolver for Ours {
    const NAME: &'static str = "wallop";

    fn follow(&mut self, field: &Field) {
        self.bullets.clear();
        let bullet = |&mover| Bullet { mover, is_alive: true, _rest: [0; 3] };
        self.bullets.extend(field.bullets.iter().map(bullet));
    }

    fn resolve(&mut self, field: &Field) {
        let describe =
            |_, it: &Bullet| it.is_alive.then(|| Shot::circle(it.mover.at, RADIUS).by(it.mover.by));
        let targets = field.targets.iter().map(square);
        self.shots
            .resolve(&self.bullets, describe, targets, &self.world, &mut self.report)
            .unwrap();
    }

    fn hits(&self) -> Vec<Hit> {
        hits_in(&self.report)
    }
}

impl Reporter for Ours {
    fn report(&self) -> &ShotReport {
        &self.report
    }
}

pub(crate) fn run(scale: usize) -> Outcome {
    let map = Arc::new(Map::new(Ground::Stepped, scale));
    let size = Vec2::new(map.columns as f32, (map.blocks.len() / map.columns) as f32) * TILE;
    let field = Field::new(size, Some(map.clone()), 100_000 * scale, 1000 * scale);
    let (shots, report) = (Shots::new(), ShotReport::new());
    let resolver = Ours { world: map.to_world(), bullets: Vec::new(), shots, report };
    let mut ours = Game { resolver, field: field.clone() };
    let broccoli = |radius| WithMap::new(Broccoli::new(radius), &map, radius);
    let agree = agrees(&mut ours, broccoli, 3);
    let mut broccoli = Game { resolver: broccoli(RADIUS), field: field.clone() };
    let mut parry = Game { resolver: WithMap::new(Parry::new(RADIUS), &map, RADIUS), field };
    race(&mut ours, &mut [&mut broccoli, &mut parry], agree)
}
