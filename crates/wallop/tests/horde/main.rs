//! Hordes, played as a game would play them.

mod batches;
mod packing;
mod walls;

use wallop::{Body, Horde, HordeMember, HordeReport, HordeSettings, Units, Vec2, World};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Enemy {
    at: Units,
    radius: f32,
    weight: f32,
}

fn enemy(at: impl Into<Vec2>, radius: f32) -> Enemy {
    let at = at.into() * 256.0;
    Enemy { at: Units::new(at.x as i64, at.y as i64), radius, weight: 1.0 }
}

#[derive(Clone)]
struct Game {
    world: World,
    horde: Horde,
    enemies: Vec<Enemy>,
    report: HordeReport,
}

impl Game {
    fn new(
        enemies: impl IntoIterator<Item = Enemy>,
        level: impl IntoIterator<Item = Body>,
    ) -> Self {
        let (mut world, enemies) = (World::new(), enemies.into_iter().collect());
        level.into_iter().for_each(|body| _ = world.add(body).unwrap());
        Self { world, horde: Horde::default(), enemies, report: HordeReport::new() }
    }

    fn with(self, settings: HordeSettings) -> Self {
        Self { horde: Horde::new(settings).unwrap(), ..self }
    }

    fn tick(&mut self, mut by: impl FnMut(usize, &Enemy) -> Vec2) {
        let describe = |index, it: &Enemy| {
            Some(HordeMember::new(it.at, it.radius).weight(it.weight).by(by(index, it)))
        };
        self.horde.resolve(&self.enemies, describe, &self.world, &mut self.report).unwrap();
        self.report.moves.iter().for_each(|moved| self.enemies[moved.member].at = moved.end());
    }

    fn walk(&mut self, by: impl Into<Vec2> + Copy, ticks: usize) {
        (0..ticks).for_each(|_| self.tick(|_, _| by.into()));
    }

    fn chase(&mut self, goal: impl Into<Vec2> + Copy, ticks: usize) {
        (0..ticks).for_each(|_| self.tick(|_, it| (goal.into() - it.at.to_pixels()).normalized()));
    }

    fn at(&self, index: usize) -> Vec2 {
        self.enemies[index].at.to_pixels()
    }
}
