//! Bullets, and what they hit.

mod flight;

use std::borrow::Cow;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_math::primitives::Circle;
use bevy_reflect::prelude::*;
use wallop::{Error, Groups, Kind, Perspective, Shape, Shot, Span};

pub(crate) use flight::{aim, fly};

use crate::fighter::stand;
use crate::frame::Attitude;
use crate::opaque;
use crate::shape::IntoShape;
use crate::space::Record;
use crate::tracked::Tracked;
use crate::velocity::Velocity;

/// How far a [`Target`] on a street extends to each side of its lane.
const THICKNESS: f32 = 5.0;

/// Flies at its [`Velocity`], and hits [`Target`]s, [`Fighter`](crate::Fighter)s and the world at any
/// speed. The hit that spends it despawns it. It may be a [`Target`] too, and never hits itself.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Velocity)]
#[non_exhaustive]
#[must_use]
pub struct Bullet {
    /// Its radius. With 0 it is a point.
    pub radius: f32,
    /// How far it extends behind its position, as a laser does. Default: 0.
    pub length: f32,
    /// The groups of the targets, and the teams of the fighters, that it can hit. Default: all.
    pub hits: Groups,
    /// The groups of the bodies and tiles that stop it. Default: solids.
    pub stopped_by: Groups,
    /// Its damage, which counts toward a target's `takes`. Default: 1.
    pub deals: u32,
    /// How many targets it can hit in its life. Default: 1.
    pub pierce: u32,
    /// How many more times it bounces off bodies and tiles. Each bounce is a hit, turns its
    /// [`Velocity`] and counts this down. Default: 0.
    pub bounces: u32,
    /// Its damage type, which a fighter may be immune to. Default: `Kind(0)`.
    pub kind: Kind,
    /// Whether its near misses are [reported](crate::Grazed). Default: false.
    pub grazes: bool,
    /// In a beat 'em up, its height above the ground. Default: 0.
    pub height: f32,
    /// Whether it stays where it hit when it is spent, instead of being despawned. Default: false.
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

impl Default for Bullet {
    fn default() -> Self {
        Self::new(0.0)
    }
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
            bounces: 0,
            kind: Kind(0),
            grazes: false,
            height: 0.0,
            stays: false,
        }
    }

    setters!(length: f32, hits: Groups, stopped_by: Groups, deals: u32, pierce: u32, bounces: u32, kind: Kind, grazes: bool, height: f32, stays: bool);

    fn shot(&self, record: &Record, by: Vec2, perspective: Perspective) -> Shot {
        let ((tip, lane), by) = (stand(record.from, perspective), stand(by, perspective).0);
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
        let shot = shot
            .pierce(self.pierce.saturating_add(record.has_met_itself.into()))
            .bounces(self.bounces)
            .grazes(self.grazes)
            .id(record.serial);
        if perspective == Perspective::Belt { shot.lane(lane, self.radius) } else { shot }
    }
}

/// A hurtbox for [`Bullet`]s, which follows its entity's global transform. It needs no body.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Tracked)]
#[must_use]
pub struct Target {
    #[reflect(remote = opaque::Shape)]
    pub(crate) shape: Result<Shape, Error>,
    /// Its team. Default: actors.
    pub groups: Groups,
    /// How much damage it can take in one tick. Keep it at the enemy's health, and no bullet is
    /// wasted on one that is already dead. Default: no limit.
    pub takes: u32,
    /// The margin within which a bullet [grazes](crate::Grazed) it. Default: 0, for none.
    pub graze: f32,
}

impl Default for Target {
    fn default() -> Self {
        Self::new(Circle::default())
    }
}

impl Target {
    /// One of any shape.
    pub fn new(shape: impl IntoShape) -> Self {
        Self { shape: shape.into_shape(), groups: Groups::ACTOR, takes: u32::MAX, graze: 0.0 }
    }

    setters!(groups: Groups, takes: u32, graze: f32);

    /// Its shape as it is scaled and turned, unless that leaves nothing.
    pub(crate) fn outline(&self, record: &Record) -> Option<Result<Cow<'_, Shape>, Error>> {
        let (shape, attitude) =
            (self.shape.as_ref().map_err(Error::clone), Attitude::of(record.axes));
        (!attitude.is_flat()).then(|| attitude.apply(shape?))
    }

    fn lend<'a>(
        &self,
        outline: &'a Shape,
        record: &Record,
        perspective: Perspective,
    ) -> Result<wallop::Target<'a>, Error> {
        let [(from, _), (to, lane)] = [record.from, record.at].map(|at| stand(at, perspective));
        let target = wallop::Target::new(outline).at(from).by(to - from).id(record.serial);
        let mut target = target.groups(self.groups).takes(self.takes);
        if perspective == Perspective::Belt {
            target = target.depth(Span::new(lane - THICKNESS, lane + THICKNESS)?);
        }
        Ok(if self.graze == 0.0 { target } else { target.graze(self.graze) })
    }
}
