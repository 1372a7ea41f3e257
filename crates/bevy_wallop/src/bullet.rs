//! All the bullets, swept in one batch.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use wallop::{
    Error, Groups, ItemList, Kind, Perspective, Shape, Shot, ShotReport, Shots, Span, Struck,
};

use crate::fighter::stand;
use crate::messages::{BulletHit, Faults, Grazed};
use crate::shape::{IntoShape, flip};
use crate::space::Space;
use crate::track::Track;
use crate::velocity::Velocity;

/// How far a [`Target`] on a street extends to each side of its lane.
const THICKNESS: f32 = 5.0;

/// Flies at its [`Velocity`], and hits [`Target`]s, [`Fighter`](crate::Fighter)s and the world at any
/// speed. The hit that spends it despawns it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Velocity)]
#[non_exhaustive]
#[must_use]
pub struct Bullet {
    /// 0 is a point.
    pub radius: f32,
    /// How far it trails behind its place, as a laser does. Default: 0.
    pub length: f32,
    /// The groups of the targets, and the teams of the fighters, that it can hit. Default: all.
    pub hits: Groups,
    /// The groups of the bodies and tiles that stop it. Default: solids.
    pub stopped_by: Groups,
    /// What a hit counts toward a target's `takes`. Default: 1.
    pub deals: u32,
    /// How many targets it can hit in its life. Default: 1.
    pub pierce: u32,
    /// What a fighter may be immune to. Default: `Kind(0)`.
    pub kind: Kind,
    /// Whether its near misses are [reported](Grazed). Default: false.
    pub grazes: bool,
    /// On a street, how high it flies over its place. Default: 0.
    pub height: f32,
    /// Whether it stays, at the place of the hit that spends it, for the game to bounce. Default: false.
    pub stays: bool,
}

macro_rules! setters {
    ($($field:ident: $kind:ty),+) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        pub fn $field(self, $field: $kind) -> Self {
            Self { $field, ..self }
        }
    )+};
}

impl Bullet {
    /// A round one.
    pub const fn new(radius: f32) -> Self {
        Self {
            radius,
            length: 0.0,
            hits: Groups::ALL,
            stopped_by: Groups::SOLID,
            deals: 1,
            pierce: 1,
            kind: Kind(0),
            grazes: false,
            height: 0.0,
            stays: false,
        }
    }

    setters!(length: f32, hits: Groups, stopped_by: Groups, deals: u32, pierce: u32, kind: Kind, grazes: bool, height: f32, stays: bool);

    fn shot(&self, entity: Entity, from: Vec2, by: Vec2, perspective: Perspective) -> Shot {
        let ((tip, lane), by) = (stand(from, perspective), stand(by, perspective).0);
        let tip = if perspective == Perspective::Belt { tip.with_y(-self.height) } else { tip };
        let shot = match self {
            Self { radius: 0.0, length: 0.0, .. } => Shot::point(tip),
            Self { length: 0.0, .. } => Shot::circle(tip, self.radius),
            _ => Shot::capsule(tip - by.normalize_or_zero() * self.length, tip, self.radius),
        };
        let shot = shot
            .by(by)
            .hits(self.hits)
            .stopped_by(self.stopped_by)
            .deals(self.deals)
            .kind(self.kind);
        let shot = shot.pierce(self.pierce).grazes(self.grazes).id(entity.to_bits());
        if perspective == Perspective::Belt { shot.lane(lane, self.radius) } else { shot }
    }
}

/// Something for [`Bullet`]s to hit, about its entity's translation. It needs no body.
#[derive(Component, Clone, Debug)]
#[require(Track)]
#[must_use]
pub struct Target {
    pub(crate) shape: Result<Shape, Error>,
    /// Its team. Default: actors.
    pub groups: Groups,
    /// How much it can take in one tick. Keep it at the enemy's life, and no bullet is wasted on
    /// one that is already dead. Default: no limit.
    pub takes: u32,
    /// The margin within which a bullet [grazes](Grazed) it. Default: 0, for none.
    pub graze: f32,
}

impl Target {
    /// One of any shape.
    pub fn new(shape: impl IntoShape) -> Self {
        Self { shape: shape.into_shape(), groups: Groups::ACTOR, takes: u32::MAX, graze: 0.0 }
    }

    setters!(groups: Groups, takes: u32, graze: f32);

    fn lend(&self, track: &Track, perspective: Perspective) -> Result<wallop::Target<'_>, Error> {
        let [(from, _), (to, lane)] = [track.from, track.at].map(|at| stand(at, perspective));
        let target = wallop::Target::new(self.shape.as_ref().map_err(Error::clone)?);
        let mut target = target.at(from).by(to - from).groups(self.groups).takes(self.takes);
        if perspective == Perspective::Belt {
            target = target.depth(Span::new(lane - THICKNESS, lane + THICKNESS)?);
        }
        Ok(if self.graze == 0.0 { target } else { target.graze(self.graze) })
    }
}

#[derive(Default)]
pub(crate) struct Batch {
    shots: Shots,
    report: ShotReport,
    bullets: Vec<(Entity, Option<Shot>)>,
}

#[expect(clippy::too_many_arguments, reason = "a system")]
pub(crate) fn fly(
    time: Res<Time<Fixed>>,
    space: Res<Space>,
    mut flying: Query<(Entity, &Bullet, &Velocity, &mut Track)>,
    standing: Query<(Entity, &Target, &Track), Without<Bullet>>,
    mut batch: Local<Batch>,
    (mut hits, mut grazes): (MessageWriter<BulletHit>, MessageWriter<Grazed>),
    mut commands: Commands,
    mut faults: Faults,
) {
    let Batch { shots, report, bullets } = &mut *batch;
    bullets.clear();
    for (entity, bullet, velocity, mut track) in &mut flying {
        let by = velocity.0 * time.delta_secs();
        bullets.push((entity, Some(bullet.shot(entity, track.asked, by, space.perspective))));
        track.at = track.asked + by;
    }
    let fighters =
        space.owners.fighters.iter().map(|(&id, &entity)| (entity, space.arena.target(id)));
    let plain = standing
        .iter()
        .map(|(entity, target, track)| (entity, target.lend(track, space.perspective)));
    let mut targets: Vec<_> =
        (fighters.chain(plain).take(if bullets.is_empty() { 0 } else { usize::MAX }))
            .map(|(entity, target)| {
                (entity, faults.ok(entity, target).map(|it| it.id(entity.to_bits())))
            })
            .collect();

    // Whatever is refused is left out, so that the rest still fly.
    while let Err(refusal) =
        shots.resolve(bullets, |_, it| it.1, targets.iter().map(|it| it.1), &space.world, report)
    {
        let entity = if refusal.list == ItemList::Targets {
            targets[refusal.index].1 = None;
            targets[refusal.index].0
        } else {
            bullets[refusal.index].1 = None;
            commands.entity(bullets[refusal.index].0).try_despawn();
            bullets[refusal.index].0
        };
        faults.ok::<()>(entity, Err(refusal.error));
    }

    for &details in &report.hits {
        let Ok((entity, bullet, velocity, mut track)) = flying.get_mut(bullets[details.shot].0)
        else {
            continue;
        };
        let struck = match details.struck {
            Struck::Target { target, .. } | Struck::Guarded { target, .. } => {
                Some(targets[target].0)
            }
            Struck::Scenery(collider) => space.piece(collider).entity,
            _ => None,
        };
        let point = flip(details.point) - Vec2::Y * stand(track.asked, space.perspective).1;
        hits.write(BulletHit {
            bullet: entity,
            struck,
            point,
            normal: flip(details.normal),
            deals: bullet.deals,
            details,
        });
        if details.spent && bullet.stays {
            track.at = track.asked + velocity.0 * time.delta_secs() * details.t;
        } else if details.spent {
            commands.entity(entity).try_despawn();
        }
    }
    grazes.write_batch(report.grazes.iter().map(|graze| Grazed {
        bullet: bullets[graze.shot].0,
        target: targets[graze.target].0,
        first: graze.first,
    }));
}
