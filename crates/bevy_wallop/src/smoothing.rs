//! Shows each `Transform` between its last two ticks, and makes it exact again for the next.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

/// Translations: as the last tick began, as it ended, and as last shown. No result depends on them.
#[derive(Component, Clone, Copy, Debug)]
#[component(clone_behavior = Ignore)]
pub(crate) struct Smoothed {
    before: Vec2,
    now: Vec2,
    shown: Vec2,
}

impl Default for Smoothed {
    fn default() -> Self {
        Self { before: Vec2::NAN, now: Vec2::NAN, shown: Vec2::NAN }
    }
}

impl Smoothed {
    /// `start` is where it was teleported to in this tick, if it was.
    pub(crate) fn end_tick(&mut self, start: Option<Vec2>, now: Vec2) {
        let before = start.unwrap_or(if self.before.is_nan() { now } else { self.before });
        *self = Self { before, now, shown: now };
    }

    /// Whether the game has left the translation as it was.
    fn owns(&self, transform: &Transform) -> bool {
        transform.translation.truncate() == self.shown
    }

    fn show(&mut self, translation: Vec2, mut transform: Mut<Transform>) {
        if self.shown != translation && self.owns(&transform) {
            self.shown = translation;
            transform.translation = translation.extend(transform.translation.z);
        }
    }
}

/// Puts back the exact translations.
#[cfg(feature = "levels")]
pub(crate) fn restore(mut entities: Query<(&mut Smoothed, &mut Transform)>) {
    for (mut smoothed, transform) in &mut entities {
        let now = smoothed.now;
        smoothed.show(now, transform);
    }
}

/// Makes each translation exact. Until the stages have run, nothing has moved, so nothing trembles
/// while they are paused.
pub(crate) fn begin_tick(mut entities: Query<(&mut Smoothed, &mut Transform)>) {
    for (mut smoothed, mut transform) in &mut entities {
        let now = smoothed.now;
        smoothed.show(now, transform.reborrow());
        let at = transform.translation.truncate();
        *smoothed = Smoothed { before: at, now: at, shown: at };
    }
}

pub(crate) fn smooth(time: Res<Time<Fixed>>, mut entities: Query<(&mut Smoothed, &mut Transform)>) {
    let fraction = time.overstep_fraction();
    for (mut smoothed, transform) in &mut entities {
        let Smoothed { before, now, .. } = *smoothed;
        smoothed.show(before + (now - before) * fraction, transform);
    }
}
