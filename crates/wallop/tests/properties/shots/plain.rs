//! The rules of shots as a loop over all pairs, on the single sweep.

use std::collections::BTreeSet;

use wallop::{Filter, Impact, Struck, Vec2, sweep};

use super::cast::{Bullet, Enemy};
use crate::runner::saw;
use crate::validated::World;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hit {
    pub(super) t: f32,
    pub(super) shot: usize,
    pub(super) struck: Struck,
    pub(super) point: Vec2,
    pub(super) normal: Vec2,
    pub(super) inside: bool,
    pub(super) spent: bool,
    pub(super) filled: bool,
}

/// The shot, the target, and whether it is the first time.
pub(super) type Graze = (usize, usize, bool);

/// Pairs of a bullet's id and an enemy's.
#[derive(Clone, Default)]
pub(super) struct Plain {
    hit: BTreeSet<(u64, u64)>,
    grazed: BTreeSet<(u64, u64)>,
}

impl Plain {
    fn sweep(&self, bullet: &Bullet, shape: &wallop::Shape, enemy: &Enemy) -> Option<Impact> {
        let can_meet = bullet.hits.intersects(enemy.groups)
            && enemy.immune != Some(bullet.kind)
            && bullet.depth.zip(enemy.depth).is_none_or(|(a, b)| a.overlaps(b));
        let impact =
            sweep(shape, bullet.by - enemy.by, enemy.shape.at(enemy.at).unwrap()).unwrap()?;
        let is_again =
            saw("a target that was hit before", self.hit.contains(&(bullet.id, enemy.id)));
        (can_meet && !is_again).then_some(impact)
    }

    /// Everything on a bullet's way. Terrain comes first, and so wins a tie.
    fn meetings(
        &self,
        shot: usize,
        bullet: &Bullet,
        enemies: &[Option<Enemy>],
        world: &World,
    ) -> Vec<Hit> {
        let (shape, filter) = (bullet.shape(0), Filter::new(bullet.stopped_by));
        let filter = bullet.depth.map_or(filter, |depth| filter.height(depth));
        let hit = |t, struck, point, normal, inside| Hit {
            t,
            shot,
            struck,
            point,
            normal,
            inside,
            spent: true,
            filled: false,
        };
        let wall = world.sweep(shape.clone(), bullet.by, filter).unwrap();
        let wall =
            wall.map(|it| hit(it.t, Struck::Scenery(it.collider), it.point, it.normal, it.inside));
        let on_enemies = living(enemies).filter_map(|(target, enemy)| {
            let Impact { t, point, normal, inside, parts: [_, part], .. } =
                self.sweep(bullet, &shape, enemy)?;
            let struck = match enemy.boxes.is_some() && part == 0 {
                true => Struck::Guarded { target, part },
                false => Struck::Target { target, part },
            };
            Some(hit(t, struck, point + enemy.by.to_pixels() * t, normal, inside))
        });
        wall.into_iter().chain(on_enemies).collect()
    }

    pub(super) fn tick(
        &mut self,
        bullets: &[Option<Bullet>],
        enemies: &[Option<Enemy>],
        world: &World,
    ) -> (Vec<Hit>, Vec<Graze>) {
        let mut all: Vec<Hit> = living(bullets)
            .flat_map(|(shot, bullet)| self.meetings(shot, bullet, enemies, world))
            .collect();
        all.sort_by(|a, b| a.t.total_cmp(&b.t).then(a.shot.cmp(&b.shot)));

        let mut lives: Vec<_> =
            enemies.iter().map(|it| it.as_ref().and_then(|it| it.life)).collect();
        let (mut spent_at, mut filled_at) = (vec![1.0; bullets.len()], vec![1.0; enemies.len()]);
        let (mut hits, mut passed_the_dead) = (Vec::new(), BTreeSet::new());
        for mut hit in all {
            let bullet = bullets[hit.shot].as_ref().unwrap();
            if spent_at[hit.shot] < 1.0 {
                continue;
            }
            if let Struck::Target { target, .. } | Struck::Guarded { target, .. } = hit.struck {
                if filled_at[target] < 1.0 {
                    passed_the_dead.insert(hit.shot);
                    continue;
                }
                self.hit.insert((bullet.id, enemies[target].as_ref().unwrap().id));
            }
            if let Struck::Target { target, .. } = hit.struck {
                let so_far = self.hit.range((bullet.id, 0)..=(bullet.id, u64::MAX)).count();
                lives[target] = lives[target].map(|life| life.saturating_sub(bullet.deals));
                (hit.spent, hit.filled) =
                    (so_far as u32 == bullet.pierce, lives[target] == Some(0));
                filled_at[target] = if hit.filled { hit.t } else { 1.0 };
            }
            spent_at[hit.shot] = if hit.spent { hit.t } else { 1.0 };
            saw("a hit behind a target that had its fill", passed_the_dead.contains(&hit.shot));
            hits.push(hit);
        }

        let mut grazes = Vec::new();
        for (shot, bullet) in living(bullets).filter(|(_, bullet)| bullet.grazes) {
            for (target, enemy) in living(enemies) {
                let near = enemy.margin.and_then(|it| self.sweep(bullet, &bullet.shape(it), enemy));
                if near.is_some_and(|near| near.t < spent_at[shot] && near.t < filled_at[target]) {
                    grazes.push((shot, target, self.grazed.insert((bullet.id, enemy.id))));
                }
            }
        }
        (hits, grazes)
    }

    pub(super) fn forget(&mut self, id: u64) {
        self.hit.retain(|pair| pair.0 != id);
        self.grazed.retain(|pair| pair.0 != id);
    }
}

fn living<T>(slots: &[Option<T>]) -> impl Iterator<Item = (usize, &T)> {
    slots.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.as_ref()?)))
}
