//! Keeps each `Transform` in step: true within a tick, and smoothed between ticks.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub(crate) struct Track {
    /// In the world: where it was as the tick began, where the game wants it, and where it is.
    pub(crate) from: Vec2,
    pub(crate) asked: Vec2,
    pub(crate) at: Vec2,
    /// The sum of its ancestors' translations.
    parent: Vec2,
    /// As translations: after the tick before last, after the last, and as last seen or written.
    before: Vec2,
    now: Vec2,
    shown: Vec2,
    is_placed: bool,
}

impl Track {
    /// Has it appear where the game asked, with no way between.
    pub(crate) fn jump(&mut self) {
        (self.from, self.before) = (self.asked, self.shown);
    }

    fn show(&mut self, translation: Vec2, mut transform: Mut<Transform>) {
        if self.shown != translation {
            self.shown = translation;
            transform.translation = translation.extend(transform.translation.z);
        }
    }

    /// Whether the game has left the translation as it was.
    fn owns(&self, transform: &Transform) -> bool {
        self.is_placed && transform.translation.truncate() == self.shown
    }
}

pub(crate) fn restore(mut tracks: Query<(&mut Track, &mut Transform)>) {
    for (mut track, transform) in &mut tracks {
        let now = track.now;
        if track.owns(&transform) {
            track.show(now, transform);
        } else {
            track.now = transform.translation.truncate();
        }
    }
}

pub(crate) fn read(
    mut tracks: Query<(&mut Track, &Transform, Option<&ChildOf>)>,
    ancestors: Query<(&Transform, Option<&ChildOf>)>,
) {
    for (mut track, transform, mut child_of) in &mut tracks {
        let (local, mut parent) = (transform.translation.truncate(), Vec2::ZERO);
        while let Some((above, next)) = child_of.and_then(|it| ancestors.get(it.parent()).ok()) {
            (parent, child_of) = (parent + above.translation.truncate(), next);
        }
        let asked =
            if track.owns(transform) && parent == track.parent { track.at } else { parent + local };
        let (from, before) = if track.is_placed { (track.at, track.now) } else { (asked, local) };
        *track = Track {
            from,
            asked,
            at: asked,
            parent,
            before,
            now: local,
            shown: local,
            is_placed: true,
        };
    }
}

pub(crate) fn write(mut tracks: Query<(&mut Track, &mut Transform)>) {
    for (mut track, transform) in &mut tracks {
        if track.at != track.asked && track.owns(&transform) {
            let now = track.at - track.parent;
            track.now = now;
            track.show(now, transform);
        }
    }
}

pub(crate) fn smooth(time: Res<Time<Fixed>>, mut tracks: Query<(&mut Track, &mut Transform)>) {
    for (mut track, transform) in &mut tracks {
        if track.owns(&transform) {
            let between = track.before + (track.now - track.before) * time.overstep_fraction();
            track.show(between, transform);
        }
    }
}
