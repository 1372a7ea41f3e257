//! Batches of shots against a plain loop, over several ticks, here and far away.

mod cast;
mod plain;

use wallop::{ShotHit, ShotReport, Shots, Struck, Units, Vec2, overlap, overlap_inclusive};

use crate::dice::Dice;
use crate::runner::{Verdict, for_seeds, saw};
use crate::validated::World;
use cast::{Bullet, Enemy, Form};
use plain::{Hit, Plain};

struct Game {
    bullets: Vec<Option<Bullet>>,
    enemies: Vec<Option<Enemy>>,
    spread: i64,
    /// If not, the enemies keep their slots and go by those.
    has_ids: bool,
}

impl Game {
    fn new(dice: &mut Dice) -> Self {
        let (bullets, enemies, room) =
            dice.pick(&[(6, 3, 1), (40, 12, 1), (600, 2, 2), (600, 30, 4), (300, 40, 12)]);
        let spread = dice.span * room;
        let bullets = (0..bullets).map(|id| Some(Bullet::new(dice, id, spread))).collect();
        let enemies = (0..enemies).map(|id| Some(Enemy::new(dice, id, spread))).collect();
        Self { bullets, enemies, spread, has_ids: dice.one_in(2) }
    }

    fn resolve(&self, shots: &mut Shots, world: &World, origin: Units) -> ShotReport {
        let targets =
            self.enemies.iter().map(|enemy| Some(enemy.as_ref()?.target(origin, self.has_ids)));
        let describe = |_, bullet: &Option<Bullet>| Some(bullet.as_ref()?.shot(origin));
        let mut report = ShotReport::new();
        shots.resolve(&self.bullets, describe, targets, world, &mut report).unwrap();
        report
    }

    /// Takes out the points and lines that would end the tick exactly on a border. On a chain that
    /// is a hit, though a sweep has none, and `feedback` has those.
    fn drop_ties_at_the_end(&mut self, world: &World) {
        let ends_on_border = |bullet: &mut Bullet| {
            let (shape, mut found) = (bullet.shape(0), Vec::new());
            let end = shape.at(bullet.by).unwrap();
            world.overlapping_inclusive(end, bullet.stopped_by, &mut found).unwrap();
            let is_on = |enemy: &Enemy| {
                let enemy = enemy.shape.at(enemy.at + enemy.by).unwrap();
                overlap_inclusive(end, enemy) && !overlap(end, enemy)
            };
            let is_inside = || world.overlaps(end, bullet.stopped_by).unwrap();
            (!found.is_empty() && (found.len() > 1 || !is_inside()))
                || self.enemies.iter().flatten().any(is_on)
        };
        for slot in &mut self.bullets {
            slot.take_if(|it| {
                matches!(it.form, Form::Round { radius: 0, .. }) && ends_on_border(it)
            });
        }
    }

    /// Applies the hits, moves everything, and mixes up the slots. Returns the ids that are free.
    fn advance(&mut self, dice: &mut Dice, hits: &[ShotHit]) -> Vec<u64> {
        let mut spent = Vec::new();
        for hit in hits {
            let bullet = self.bullets[hit.shot].unwrap();
            if let Struck::Target { target, .. } = hit.struck {
                let life = &mut self.enemies[target].as_mut().unwrap().life;
                *life = life.map(|life| life.saturating_sub(bullet.deals));
            }
            if hit.spent {
                // A new bullet may take over the id at once.
                self.bullets[hit.shot] =
                    dice.one_in(2).then(|| Bullet::new(dice, bullet.id, self.spread));
                spent.push(bullet.id);
            }
        }
        self.enemies.iter_mut().for_each(|slot| drop(slot.take_if(|it| it.life == Some(0))));
        self.bullets.iter_mut().flatten().for_each(|bullet| bullet.at += bullet.by);
        self.enemies.iter_mut().flatten().for_each(|enemy| enemy.at += enemy.by);
        dice.shuffle(&mut self.bullets);
        if self.has_ids {
            dice.shuffle(&mut self.enemies);
        }
        spent
    }
}

fn plainly(
    &ShotHit { t, shot, struck, point, normal, inside, spent, filled, .. }: &ShotHit,
) -> Hit {
    // A sweep has no normal from inside. `feedback` checks that a shot's leads out.
    let normal = if inside { Vec2::ZERO } else { normal };
    Hit { t, shot, struck, point, normal, inside, spent, filled }
}

fn compare(found: &[ShotHit], wanted: &[Hit], same: impl Fn(&Hit, &Hit) -> bool) -> Verdict {
    for (found, wanted) in found.iter().map(plainly).zip(wanted) {
        ensure!(same(&found, wanted), "got {found:?}\nwanted {wanted:?}");
    }
    let (extra, missing) = (found.get(wanted.len()), wanted.get(found.len()));
    ensure!(found.len() == wanted.len(), "got {extra:?}\nwanted {missing:?}");
    Ok(())
}

#[test]
fn a_batch_agrees_with_a_loop_over_all_pairs_wherever_it_stands() {
    let situations = [
        "a graze again",
        "a hit behind a target that had its fill",
        "a kill",
        "a shield",
        "a shot that flies on",
        "a target that was hit before",
        "terrain",
    ];
    for_seeds(200, 50, &situations, |dice| {
        let mut game = Game::new(dice);
        let mut far = || dice.sign() * dice.between(1 << 28, (1 << 29) - (1 << 22));
        let far = Units::new(far(), far());
        let [world, far_world] = cast::terrain(dice, game.spread, [Units::ZERO, far]);
        let (mut shots, mut far_shots, mut plain) = (Shots::new(), Shots::new(), Plain::default());
        for tick in 0..4 {
            let at_tick = |fault| format!("tick {tick}: {fault}");
            game.drop_ties_at_the_end(&world);
            let report = game.resolve(&mut shots, &world, Units::ZERO);
            let (hits, grazes) = plain.tick(&game.bullets, &game.enemies, &world);
            compare(&report.hits, &hits, |found, wanted| match wanted.struck {
                // Where several parts touch at once, either may supply the point.
                Struck::Target { target, .. } | Struck::Guarded { target, .. }
                    if game.enemies[target].as_ref().unwrap().boxes.is_some() =>
                {
                    *found == Hit { point: found.point, ..*wanted }
                }
                // No place is safe from a target that moves, so the point on one stays exact.
                Struck::Target { target, .. }
                    if game.enemies[target].as_ref().unwrap().by != Units::ZERO =>
                {
                    *found == Hit { point: found.point, ..*wanted }
                        && (found.point - wanted.point).length() < 2.0 / 256.0
                }
                _ => found == wanted,
            })
            .map_err(at_tick)?;
            let found: Vec<_> =
                report.grazes.iter().map(|it| (it.shot, it.target, it.first)).collect();
            ensure!(found == grazes, "tick {tick}: got grazes {found:?}\nwanted {grazes:?}");

            let far_report = game.resolve(&mut far_shots, &far_world, far);
            compare(&far_report.hits, &hits, |found, wanted| {
                *found == Hit { point: found.point, ..*wanted }
            })
            .map_err(|fault| at_tick(format!("far away, {fault}")))?;
            let shift = |(far, near): (&ShotHit, &ShotHit)| far.point - near.point;
            let is_shifted = |shift: Vec2| (shift - far.to_pixels()).length() < 0.5;
            ensure!(
                far_report.hits.iter().zip(&report.hits).map(shift).all(is_shifted),
                "a far point"
            );
            ensure!(
                far_report.grazes == report.grazes && far_shots == shots,
                "far grazes or memory"
            );

            for hit in &hits {
                saw("terrain", matches!(hit.struck, Struck::Scenery(_)));
                saw("a shield", matches!(hit.struck, Struck::Guarded { .. }));
                saw("a shot that flies on", !hit.spent);
                saw("a kill", hit.filled);
            }
            grazes.iter().for_each(|graze| _ = saw("a graze again", !graze.2));
            game.advance(dice, &report.hits).into_iter().for_each(|id| plain.forget(id));
            // A snapshot holds all that matters.
            shots = shots.clone();
        }
        Ok(())
    });
}
