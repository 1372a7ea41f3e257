//! What runs when.

use bevy_app::{App, FixedFirst, FixedUpdate, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::prelude::*;
use wallop::Perspective;

use crate::body;
use crate::bullet;
use crate::fighter;
use crate::messages;
use crate::messages::{Blow, BulletHit, Crushed, Entered, Exited, Fault, Grazed, Met};
use crate::motion;
use crate::space::Space;
use crate::track;

/// Runs Wallop in `FixedUpdate`. It needs Bevy's `TimePlugin`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct WallopPlugin {
    perspective: Perspective,
    smooths: bool,
}

impl Default for WallopPlugin {
    fn default() -> Self {
        Self { perspective: Perspective::Side, smooths: true }
    }
}

impl WallopPlugin {
    /// Sets how fighters are seen, and with that the view of each actor that has no settings of its
    /// own. The default is from the side.
    pub fn perspective(self, perspective: Perspective) -> Self {
        Self { perspective, ..self }
    }

    /// Sets whether a `Transform` is smoothed between ticks, which shows it up to a tick late. The
    /// default is true.
    pub fn smoothing(self, smooths: bool) -> Self {
        Self { smooths, ..self }
    }
}

/// The stages of a tick, in their order. Steer before `Prepare`, and read messages after `Publish`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WallopSystems {
    /// Takes in new components, and each `Transform` that the game has changed.
    Prepare,
    /// Shifts solids, planks and triggers, and then moves actors.
    Move,
    /// Pushes fighters apart, and finds the hits of bullets and the blows.
    Combat,
    /// Writes each `Transform`, and the messages of triggers and crushes.
    Publish,
}

impl Plugin for WallopPlugin {
    fn build(&self, app: &mut App) {
        use WallopSystems::{Combat, Move, Prepare, Publish};

        app.insert_resource(Space::new(self.perspective))
            .add_message::<Entered>()
            .add_message::<Exited>()
            .add_message::<Crushed>()
            .add_message::<Met>()
            .add_message::<BulletHit>()
            .add_message::<Grazed>()
            .add_message::<Blow>()
            .add_message::<Fault>()
            .configure_sets(FixedUpdate, (Prepare, Move, Combat, Publish).chain())
            .add_systems(FixedFirst, track::restore)
            .add_systems(
                FixedUpdate,
                (
                    (track::read, body::add, body::follow_transforms, fighter::add)
                        .chain()
                        .in_set(Prepare),
                    (motion::shift, motion::move_actors, motion::settle).chain().in_set(Move),
                    (fighter::take_orders, fighter::separate, bullet::fly, fighter::strike)
                        .chain()
                        .in_set(Combat),
                    (track::write, messages::publish).chain().in_set(Publish),
                ),
            );
        if self.smooths {
            app.add_systems(
                RunFixedMainLoop,
                track::smooth.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            );
        }
    }
}
