//! The `shots` step: a small game that flies its shots for some ticks.

use anyhow::{Result, bail};
use serde::Deserialize;
use toml::Value;
use wallop::{Anchor, Figure, Shape, Shot, ShotReport, Shots, Struck, Target, Units};

use super::format::{Outline, Pair};
use super::stage::Stage;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Volley {
    shots: Vec<Bullet>,
    #[serde(default)]
    targets: Vec<Enemy>,
    ticks: Option<u32>,
}

#[derive(Deserialize)]
struct Bullet {
    by: Pair,
    pierce: Option<u32>,
    #[serde(flatten)]
    shape: Outline,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Enemy {
    name: String,
    shapes: Vec<Outline>,
    by: Option<Pair>,
    takes: Option<u32>,
}

impl Bullet {
    fn after(&self, ticks: i64, id: usize) -> Result<Shot> {
        let shape = self.shape.shape()?;
        let (shape, mut figures) = (shape.at(self.by.units() * ticks)?, Vec::new());
        shape.figures(|figure| figures.push(figure));
        let shot = match figures[..] {
            [Figure::Rect(_)] => Shot::rect(shape.bounds()),
            [Figure::Capsule { ends: [from, to], radius }] if from == to => {
                Shot::circle(shape.bounds().units(Anchor::Center), radius)
            }
            _ => bail!("a shot is a `circle` or a `rect`"),
        };
        Ok(shot.by(self.by.units()).pierce(self.pierce.unwrap_or(1)).id(id as u64))
    }
}

impl Enemy {
    fn after<'a>(&self, ticks: i64, shape: &'a Shape, life: Option<u32>) -> Target<'a> {
        let by = self.by.map_or(Units::ZERO, Pair::units);
        let target = Target::new(shape).at(by * ticks).by(by);
        life.map_or(target, |life| target.takes(life))
    }
}

impl Stage {
    /// Each hit as the tick from 1, the shot from 0, what it met, and `t`.
    pub(super) fn fire(
        &self,
        Volley { shots: bullets, targets, ticks }: &Volley,
    ) -> Result<Vec<[Value; 4]>> {
        let whole = |enemy: &Enemy| -> Result<Shape> {
            Ok(Shape::compound(
                enemy.shapes.iter().map(Outline::shape).collect::<Result<Vec<_>>>()?,
            )?)
        };
        let shapes = targets.iter().map(whole).collect::<Result<Vec<_>>>()?;
        let mut lives: Vec<_> = targets.iter().map(|enemy| enemy.takes).collect();
        let mut spent = vec![false; bullets.len()];
        let (mut shots, mut report, mut hits) = (Shots::new(), ShotReport::new(), Vec::new());
        for tick in 0..ticks.unwrap_or(1) {
            let flying = bullets.iter().enumerate().map(|(id, it)| it.after(tick.into(), id));
            let flying = flying.collect::<Result<Vec<_>>>()?;
            let enemies =
                (0..targets.len()).map(|it| targets[it].after(tick.into(), &shapes[it], lives[it]));
            let describe = |slot: usize, &shot: &Shot| (!spent[slot]).then_some(shot);
            shots.resolve(&flying, describe, enemies, &self.world, &mut report)?;
            for hit in &report.hits {
                spent[hit.shot] = hit.spent;
                let what = match hit.struck {
                    Struck::Target { target, .. } => {
                        lives[target] = lives[target].map(|life| life - 1);
                        targets[target].name.clone()
                    }
                    Struck::Scenery(collider) => self.names.of(&collider),
                    other => bail!("the runner does not know {other:?}"),
                };
                hits.push([(tick + 1).into(), (hit.shot as u32).into(), what.into(), hit.t.into()]);
            }
        }
        Ok(hits)
    }
}
