//! The most that any input can get out of one stay in the air. Every figure errs on the side of
//! the character.

use crate::aabb::to_pixels;
use crate::side::Probe;

/// In pixels and seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Envelope {
    /// How far it can rise above where it last had a footing, or a wall to jump from.
    pub(super) rise: f64,
    /// For how long it can do anything but fall.
    pub(super) hang: f64,
    /// Its greatest speed sideways.
    pub(super) speed: f64,
    /// Whether it has a move that the rest takes no account of. Then only solids and hazards hold it.
    pub(super) flies: bool,
    /// Into how many falls from rest its abilities can cut one descent.
    falls: f64,
    gravity: f64,
    fall_speed: f64,
    /// What rounding can take off each second of a fall.
    rounding: f64,
}

impl Envelope {
    pub(super) fn new(probe: &Probe) -> Self {
        let (agent, controller) = (&probe.agent, &probe.agent.controller);
        let (rate, gravity) =
            (f64::from(controller.ticks_per_second), f64::from(controller.gravity()));
        let (tick, rounding) = (1.0 / rate, rate * f64::from(to_pixels(1)));
        let (mut rise, mut hang, mut falls) = (0.0, 0.0, 1.0);
        let mut speeds = [
            controller.ground.top_speed,
            controller.air.top_speed,
            controller.lean_speed,
            0.0,
            0.0,
            0.0,
        ];
        // Each rise rests at its apex for the rest of that tick.
        let mut add_rise = |count: u8, height: f64, time: f64| {
            rise += f64::from(count) * height;
            hang += f64::from(count) * (time + libm::sqrt(2.0 * height / gravity) + 2.0 * tick);
        };
        if controller.can_jump {
            let off_wall = controller.wall_jump.map_or(0.0, |it| it.height);
            let coyote = f64::from(agent.ticks(controller.coyote_time)) * tick;
            // Letting go only ever cuts a rise short.
            add_rise(1, libm::fmaxf(controller.jump_height, off_wall).into(), coyote);
            add_rise(controller.air_jumps, controller.air_jump_height.into(), 0.0);
            falls += f64::from(controller.air_jumps);
            speeds[3] = controller.wall_jump.map_or(0.0, |it| it.speed);
        }
        if let Some(dash) = controller.dash {
            let time = f64::from(agent.ticks(dash.time).max(1)) * tick;
            let (distance, speed) = (f64::from(dash.distance), f64::from(dash.distance) / time);
            // A jump out of a dash keeps all of the dash's speed.
            add_rise(dash.count, distance + speed * speed / (2.0 * gravity), time);
            falls += f64::from(dash.count);
            speeds[4] = speed as f32;
        }
        speeds[5] = libm::fmaxf(
            controller.climb_speed,
            controller.crouch_height.map_or(0.0, |_| controller.crouch_speed),
        );
        let on_floors = probe.grips.iter().map(|it| match it.belt {
            // A belt's speed goes into a jump as drift, which can add up.
            0.0 => {
                it.top_speed
                    * libm::fmaxf(1.0, controller.crouch_speed / controller.ground.top_speed)
            }
            _ => f32::INFINITY,
        });
        let speed = f64::from(on_floors.chain(speeds).fold(0.0, libm::fmaxf));
        // The tick in which it leaves a floor or a ladder is not yet a fall.
        let hang = hang + 2.0 * tick;
        let rise = libm::fmax(rise, agent.actor.step.into()) + hang * rounding;
        let fall_gravity = gravity * f64::from(controller.fall_gravity);
        let swims = controller.swim.is_some_and(|it| probe.overlaps(probe.extent, it.water));
        let grips = controller.ledge_grab.is_some() || controller.wall_climb.is_some();
        Self {
            flies: swims
                || grips
                || controller.ramp_launch.is_some()
                || controller.dash.is_some_and(|it| it.nudge > 0.0),
            rise: rise * 1.001,
            hang,
            speed: speed * 1.001 + rounding,
            falls,
            gravity: fall_gravity * 0.999,
            fall_speed: f64::from(controller.max_fall_speed) * 0.999,
            rounding,
        }
    }

    /// The least that it has sunk from its highest, `time` after its hang ran out.
    ///
    /// The depth of a fall is convex in its time, so equal falls sink least.
    pub(super) fn sunk(&self, time: f64) -> f64 {
        let each = libm::fmax(time, 0.0) / self.falls;
        let speeding_up = libm::fmin(each, self.fall_speed / self.gravity);
        let depth = self.gravity * speeding_up * (each - speeding_up / 2.0);
        libm::fmax(self.falls * (depth - each * self.rounding), 0.0)
    }
}

#[cfg(test)]
mod tests {
    use wallop::{ActorSettings, PlatformerSettings};

    /// A setting that the envelope knows nothing of could make a verdict of `Impossible` wrong.
    #[test]
    fn every_setting_has_been_weighed() {
        let controller = PlatformerSettings::default().dash(Some(Default::default()));
        let all = alloc::format!("{controller:?} {:?}", ActorSettings::default());
        assert_eq!(all.matches(':').count(), 54, "account for what is new in {all}");
    }
}
