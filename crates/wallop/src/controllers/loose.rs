//! Things that fall, slide and bounce, but do not turn.

use alloc::vec::Vec;

use super::acceleration::approach;
use super::upright::{Turnable, Upright};
use crate::error::Error;
use crate::geometry::View;
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::math::{Anchor, Direction, Vec2, greater, lesser};
use crate::settings::{builders, not_negative, positive, share, velocity_in_range};
use crate::step::Moved;
use crate::store::Carried;
use crate::world::{ActorMut, World};

/// How a [`Loose`] body behaves, in pixels and seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct LooseSettings {
    /// How often it is updated. Default: 60.
    pub ticks_per_second: f32,
    /// In side view. Default: 900.
    pub gravity: f32,
    /// The speed that gravity brings it to. Default: 360.
    pub max_fall_speed: f32,
    /// An impulse changes its velocity by the impulse over this. Default: 1.
    pub mass: f32,
    /// How fast it slows on a floor, or anywhere in top-down view. Default: 600.
    pub friction: f32,
    /// Its restitution: the share of its speed that it keeps when it bounces off a floor or
    /// ceiling, or off anything in top-down view. Default: 0.
    pub bounce: f32,
    /// The same for walls, in side view. Default: 0.
    pub wall_bounce: f32,
    /// Treats a ledge as a wall, once it overhangs by this much. Default: `None`.
    pub ledge_overhang: Option<f32>,
    /// Replaces `friction` for a [round actor](crate::Body::round_actor) in side view. The actor
    /// rolls down any slope on which gravity pulls harder than this. Default: 40, which holds it on
    /// slopes of up to 2.5°.
    pub rolling_friction: f32,
}

impl Default for LooseSettings {
    fn default() -> Self {
        Self {
            ticks_per_second: 60.0,
            gravity: 900.0,
            max_fall_speed: 360.0,
            mass: 1.0,
            friction: 600.0,
            bounce: 0.0,
            wall_bounce: 0.0,
            ledge_overhang: None,
            rolling_friction: 40.0,
        }
    }
}

builders!(LooseSettings {
    ticks_per_second: f32,
    gravity: f32,
    max_fall_speed: f32,
    mass: f32,
    friction: f32,
    bounce: f32,
    wall_bounce: f32,
    ledge_overhang: Option<f32>,
    rolling_friction: f32,
});

impl LooseSettings {
    /// For an enemy that keeps walking, and turns around at walls and ledges.
    pub fn patrol() -> Self {
        Self::default().friction(0.0).wall_bounce(1.0).ledge_overhang(Some(0.0))
    }
}

/// What one [`Loose::update`] did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LooseReport {
    /// The move that it made.
    pub moved: Moved,
    /// How far a moving platform, conveyor or other actor has carried it since its last update.
    pub carried: Option<Carried>,
    /// How much its velocity changed in hitting something, for a sound. Zero while it rests.
    pub impact: f32,
}

/// Simple physics for one actor, such as a crate, a dropped coin or a patrolling enemy: gravity,
/// friction and bounce.
///
/// To stack and push crates, have them block each other, and see [`World::push`].
///
/// ```
/// use wallop::{Body, Loose, LooseSettings, Rect, World};
///
/// let mut world = World::new();
/// world.add(Body::solid(Rect::new(0.0, 100.0, 400.0, 16.0)))?;
/// let coin = world.add(Body::actor(Rect::new(20.0, 40.0, 6.0, 6.0)))?;
/// let mut motion = Loose::new(LooseSettings::default().bounce(0.5))?;
/// motion.add_impulse([60.0, -120.0])?;
/// for _tick in 0..300 {
///     motion.update(&mut world, coin)?;
/// }
/// assert_eq!((world.bounds(coin)?.feet().y, motion.velocity.length()), (100.0, 0.0));
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias = "bouncing_body", alias = "crate")]
pub struct Loose {
    /// In pixels a second, as on the screen.
    pub velocity: Vec2,
    pub(crate) settings: LooseSettings,
    /// As the last tick ended, if there was one.
    pub(crate) is_on_floor: Option<bool>,
}

impl Loose {
    /// A body at rest. The error names a setting that is invalid.
    pub fn new(settings: LooseSettings) -> Result<Self, Error> {
        let LooseSettings {
            ticks_per_second,
            gravity,
            max_fall_speed,
            mass,
            friction,
            bounce,
            wall_bounce,
            ledge_overhang,
            rolling_friction,
        } = settings;
        positive([("ticks_per_second", ticks_per_second), ("mass", mass)])?;
        not_negative([
            ("gravity", gravity),
            ("max_fall_speed", max_fall_speed),
            ("friction", friction),
            ("rolling_friction", rolling_friction),
        ])?;
        not_negative([("ledge_overhang", ledge_overhang.unwrap_or(0.0))])?;
        share([("bounce", bounce), ("wall_bounce", wall_bounce)])?;
        Ok(Self { settings, ..Self::default() })
    }

    /// Its settings.
    pub fn settings(&self) -> &LooseSettings {
        &self.settings
    }

    /// Adds `impulse` over its mass to its velocity.
    pub fn add_impulse(&mut self, impulse: impl Into<Vec2>) -> Result<(), Error> {
        self.velocity =
            velocity_in_range(self.velocity + impulse.into() / self.settings.mass, "impulse")?;
        Ok(())
    }

    /// Moves `actor` for one tick.
    #[inline]
    pub fn update(&mut self, world: &mut World, actor: BodyId) -> Result<LooseReport, Error> {
        self.update_actor(world.actor_mut(actor))
    }

    /// Updates many, as [`Platformer::update_all`](super::Platformer::update_all) does.
    pub fn update_all<T: Send>(
        world: &mut World,
        items: &mut [T],
        describe: impl Fn(&mut T) -> (BodyId, &mut Self) + Sync,
        reports: &mut Vec<Result<LooseReport, Error>>,
    ) {
        let tick = |item: &mut T, actor: ActorMut| describe(item).1.update_actor(actor);
        world.update_all(items, |item| (describe(item).0, Groups::NONE), tick, reports);
    }

    #[inline(always)]
    fn update_actor(&mut self, world: ActorMut) -> Result<LooseReport, Error> {
        let actor = world.id();
        let (view, down) = world.settings(actor).map(|it| (it.view, it.down))?;
        velocity_in_range(self.velocity, "velocity")?;
        if down == Direction::Down {
            return self.tick(Upright { on_screen: world, down }, actor, view);
        }
        self.tick_turned(Upright { on_screen: world, down }, actor, view)
    }

    #[inline(never)]
    fn tick_turned(
        &mut self,
        world: Upright,
        actor: BodyId,
        view: View,
    ) -> Result<LooseReport, Error> {
        let down = world.down;
        let mut upright = Self { velocity: self.velocity.upright(down), ..*self };
        let LooseReport { moved, carried, impact } = upright.tick(world, actor, view)?;
        (self.velocity, self.is_on_floor) = (upright.velocity.on_screen(down), upright.is_on_floor);
        Ok(LooseReport { moved: moved.on_screen(down), carried: carried.on_screen(down), impact })
    }

    /// All is in the terms of the actor's own down here.
    #[inline(always)]
    fn tick(
        &mut self,
        mut world: Upright,
        actor: BodyId,
        view: View,
    ) -> Result<LooseReport, Error> {
        let (mut velocity, start, carried) =
            (self.velocity, world.bounds(actor)?, world.carried(actor)?);
        // What walks does not roll.
        let rolls = view == View::Side
            && self.settings.ledge_overhang.is_none()
            && world.on_screen.is_round(actor)?;
        let (was_on_floor, slope) = match self.is_on_floor {
            Some(known) if !(known && rolls) => (known, None),
            _ => world
                .move_by(Vec2::ZERO)
                .map(|it| (it.touching.floor(), it.floor.filter(|_| rolls)))?,
        };
        let by = if view == View::Top {
            self.glide(&mut velocity)
        } else {
            self.fall(&mut velocity, was_on_floor, slope.map(|it| it.normal))
        };
        let moved = match self.settings.ledge_overhang {
            None => world.move_by(by)?,
            Some(most) => {
                world.push(world.motion(by).stopping_at_ledges(most), Groups::NONE, None)?
            }
        };
        let lands = moved.touching.floor() && velocity.y > 0.0;
        if lands && was_on_floor && self.velocity == Vec2::ZERO && velocity.x == 0.0 {
            // It rests, as most do.
            (self.velocity, self.is_on_floor) = (Vec2::new(velocity.x, 0.0), Some(true));
            return Ok(LooseReport { moved, carried, impact: 0.0 });
        } else if lands {
            let fallen = moved.bounds.units(Anchor::Feet) - start.units(Anchor::Feet);
            velocity.y = if was_on_floor && self.velocity.y == 0.0 {
                0.0
            } else {
                lesser(velocity.y, self.speed_after_falling(fallen.to_pixels().y))
            };
        }
        self.velocity = self.rebound(velocity, &moved, view);
        self.is_on_floor = Some(moved.touching.floor());
        Ok(LooseReport { moved, carried, impact: (self.velocity - velocity).length() })
    }

    /// It lands part of the way through a tick. A whole tick's gravity would feed each bounce, and
    /// it would never come to rest.
    fn speed_after_falling(&self, height: f32) -> f32 {
        let squared = self.velocity.y * self.velocity.y + 2.0 * self.settings.gravity * height;
        libm::sqrtf(greater(squared, 0.0))
    }

    fn glide(&self, velocity: &mut Vec2) -> Vec2 {
        let mut speed = velocity.length();
        let heading = if speed > 0.0 { *velocity / speed } else { Vec2::ZERO };
        let distance =
            approach(&mut speed, 0.0, self.settings.friction, 1.0 / self.settings.ticks_per_second);
        *velocity = heading * speed;
        heading * distance
    }

    /// `rolls_on` is the normal of the floor under one that is round.
    #[inline]
    fn fall(&self, velocity: &mut Vec2, is_on_floor: bool, rolls_on: Option<Vec2>) -> Vec2 {
        let LooseSettings { ticks_per_second, gravity, max_fall_speed, mut friction, .. } =
            self.settings;
        if let Some(normal) = rolls_on.filter(|_| velocity.y >= 0.0) {
            // The level part of gravity's pull along the slope, less what friction holds.
            let pull = gravity * normal.x * -normal.y;
            friction = self.settings.rolling_friction;
            if velocity.x != 0.0 || pull.abs() > friction {
                velocity.x += pull / ticks_per_second;
            }
        }
        let friction = if is_on_floor && velocity.y >= 0.0 { friction } else { 0.0 };
        Vec2::new(
            approach(&mut velocity.x, 0.0, friction, 1.0 / ticks_per_second),
            approach(&mut velocity.y, max_fall_speed, gravity, 1.0 / ticks_per_second),
        )
    }

    /// The share of its speed into a slanted surface that it keeps, if that mirrors it. In side
    /// view, what walks or does not bounce only stops or turns round.
    fn bounce_off_slant(&self, normal: Vec2, moved: &Moved, view: View) -> Option<f32> {
        let LooseSettings { bounce, wall_bounce, .. } = self.settings;
        let is_ceiling = normal.y > 0.0 && moved.blocked.up();
        let share = if view == View::Top || is_ceiling { bounce } else { wall_bounce };
        let bounces = bounce > 0.0 && share > 0.0 && !moved.touching.floor();
        (view == View::Top || bounces).then_some(share)
    }

    #[inline]
    fn rebound(&self, mut velocity: Vec2, moved: &Moved, view: View) -> Vec2 {
        let LooseSettings { bounce, wall_bounce, gravity, ticks_per_second, .. } = self.settings;
        if let Some(normal) = moved.slant.filter(|&normal| velocity.dot(normal) < 0.0)
            && let Some(bounce) = self.bounce_off_slant(normal, moved, view)
        {
            return velocity - normal * ((1.0 + bounce) * velocity.dot(normal));
        }
        if moved.blocked.contains(if velocity.x < 0.0 { Direction::Left } else { Direction::Right })
        {
            velocity.x *= -if view == View::Top { bounce } else { wall_bounce };
        }
        match moved.floor {
            Some(floor) if velocity.y > 0.0 => {
                let kick = floor.normal * (-(1.0 + bounce) * velocity.dot(floor.normal));
                // A bounce that gravity would undo within two ticks is only a jitter.
                let least = 2.0 * gravity / ticks_per_second;
                if bounce * velocity.y > least && kick.y < 0.0 {
                    velocity += kick;
                } else {
                    velocity.y = 0.0;
                }
            }
            _ if (moved.blocked.up() && velocity.y < 0.0)
                || (view == View::Top && moved.blocked.down()) =>
            {
                velocity.y *= -bounce
            }
            _ => {}
        }
        velocity
    }
}
