//! Shots of every kind, at the fighters, at moving targets and at the town.

use serde::{Deserialize, Serialize};
use wallop::{
    Arena, BroadPhase, Error, Rect, Shape, Shot, ShotReport, Shots, Struck, Target, Vec2, World,
};

use crate::town::INSIDE;
use crate::{Dice, Log, News};

/// Enough for the batch to be sieved, in more than one block.
const BULLETS: usize = 300;
const DRONES: u64 = 24;

/// The bullets, and what they have met.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Barrage {
    /// What the piercing and grazing ones remember.
    pub shots: Shots,
    /// Each one's id, place and velocity.
    bullets: Vec<(u64, Vec2, Vec2)>,
    fired: u64,
    #[serde(skip)]
    report: ShotReport,
    #[serde(skip)]
    broad: BroadPhase,
}

wallop::snapshot!(Barrage: shots, bullets, fired; report, broad);

impl Barrage {
    pub(crate) fn tick(
        &mut self,
        world: &World,
        arena: &Arena,
        dice: &mut Dice,
        log: &mut Log,
    ) -> Result<(), Error> {
        while self.bullets.len() < BULLETS {
            self.fired += 1;
            self.bullets.push((self.fired, dice.inside(INSIDE), dice.vector(9.0)));
        }
        let star = Shape::polygon([[0.0, -9.0], [3.0, 0.0], [9.0, 7.0], [0.0, 3.0], [-9.0, 7.0]])?;
        let drones = (0..DRONES).map(|id| {
            let at = Vec2::new(200.0 + 16.0 * id as f32, 50.0 + 40.0 * (id % 3) as f32);
            let target = match id % 3 {
                0 => Target::rect(Rect::centered(at, [12.0, 12.0])).takes(1),
                1 => Target::circle(at, 6.0).graze(5.0),
                _ => Target::posed(&star, dice.pose(at)),
            };
            Some(target.id(1000 + id).by(dice.vector(2.0)))
        });
        let targets = drones.chain(arena.fighters().map(|it| arena.target(it).ok()));
        let (bullets, report) = (&mut self.bullets, &mut self.report);
        self.shots.resolve(bullets, |_, it| Some(shot(*it)), targets, world, report)?;

        log.note_all(
            News::Graze,
            report.grazes.iter().map(|it| (it.shot, it.target, it.t, it.first)),
        );
        for hit in &report.hits {
            let struck = match hit.struck {
                Struck::Target { target, part } => Some((target, part)),
                _ => None,
            };
            let news = if hit.spent { News::ShotHit } else { News::Pierce };
            log.note(news, (hit.shot, struck, hit.t, hit.point, hit.normal, hit.free, hit.filled));
            if hit.spent {
                bullets[hit.shot].0 = 0;
            }
        }
        bullets.iter_mut().for_each(|(_, at, velocity)| *at += *velocity);
        for it in &report.ricochets {
            (bullets[it.shot].1, bullets[it.shot].2) = (it.at, it.by);
        }
        bullets.retain(|&(id, ..)| id != 0);

        let mut pairs = Vec::new();
        self.broad.pairs(bullets.iter().map(|it| Rect::centered(it.1, [9.0, 7.0])), &mut pairs)?;
        log.note(News::Pairs, pairs);
        Ok(())
    }
}

fn shot((id, at, velocity): (u64, Vec2, Vec2)) -> Shot {
    let shot = match id % 5 {
        0 => Shot::point(at),
        1 => Shot::rect(Rect::centered(at, [3.0, 2.0])),
        2 => Shot::capsule(at, at + velocity, 1.0).pierce(3),
        3 => Shot::circle(at, 2.0).grazes(true),
        _ => Shot::circle(at, 1.5),
    };
    shot.by(velocity).id(id).bounces(if id % 7 == 0 { 2 } else { 0 })
}
