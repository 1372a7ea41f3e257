//! What runs when.

use bevy_app::{
    App, FixedFirst, FixedLast, FixedPostUpdate, FixedPreUpdate, FixedUpdate, Plugin,
    RunFixedMainLoop, RunFixedMainLoopSystems,
};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_ecs::system::NonSendMarker;
use wallop::Perspective;

use crate::body::Body;
use crate::bullet;
use crate::bullet::{Bullet, Target};
#[cfg(feature = "nav")]
use crate::chase::{self, Chaser, NavLink};
use crate::clock::{Pace, is_ticking};
use crate::controller::{Controller, Gravity, LooseBody};
use crate::fighter;
use crate::fighter::Fighter;
use crate::horde;
use crate::horde::HordeMember;
use crate::messages;
use crate::messages::{Blow, BulletHit, Crushed, Entered, Exited, Fault, Grazed, Met};
use crate::motion;
#[cfg(feature = "nav")]
use crate::navigation::Graphs;
use crate::overlaps;
use crate::overlaps::Overlaps;
use crate::placement;
use crate::shifts;
use crate::smoothing;
use crate::space::Space;
use crate::track;
use crate::tracked::Teleport;
use crate::velocity::{Conveyor, LastMove, Velocity};

/// Runs Wallop, by default in `FixedUpdate`. It needs Bevy's `TimePlugin`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct WallopPlugin {
    perspective: Perspective,
    smooths: bool,
    schedule: InternedScheduleLabel,
    ticks_per_second: Option<f32>,
    #[cfg(feature = "nav")]
    graph_budget: u64,
}

impl Default for WallopPlugin {
    fn default() -> Self {
        Self::new(FixedUpdate)
    }
}

impl WallopPlugin {
    /// One that ticks each time `schedule` runs, such as that of a rollback plugin.
    ///
    /// Outside Bevy's fixed schedules a tick lasts the delta of `Time`, and nothing is smoothed.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        let schedule = schedule.intern();
        Self {
            perspective: Perspective::Side,
            smooths: true,
            schedule,
            ticks_per_second: None,
            #[cfg(feature = "nav")]
            graph_budget: Graphs::BUDGET,
        }
    }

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

    /// Sets the rate whatever Bevy's clocks say, for a schedule that the game runs by hand. Unless it
    /// is above 0, nothing ticks.
    pub fn ticks_per_second(self, ticks_per_second: f32) -> Self {
        Self { ticks_per_second: Some(ticks_per_second), ..self }
    }

    /// Sets how many ticks of a controller are played in each of the game's, to build the graphs of
    /// [chasers](Chaser). The default is 4,000. `u64::MAX` builds each at once.
    #[cfg(feature = "nav")]
    pub fn graph_budget(self, graph_budget: u64) -> Self {
        Self { graph_budget, ..self }
    }

    fn is_fixed(&self) -> bool {
        [
            FixedPreUpdate.intern(),
            FixedUpdate.intern(),
            FixedPostUpdate.intern(),
            FixedLast.intern(),
        ]
        .contains(&self.schedule)
    }
}

/// The stages of a tick, in their order. Steer before `Prepare`, and read messages after `Publish`.
///
/// `Move` and `Combat` also take in what has been spawned or set since the stage before.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WallopSystems {
    /// Takes in new components, and each `Transform` that the game has changed.
    Prepare,
    /// Shifts solids, one-way platforms, triggers and levels, and then steers chasers and moves
    /// actors and the horde.
    Move,
    /// Pushes fighters apart, and finds the hits of bullets and the blows.
    Combat,
    /// Writes each `Transform` and [`Overlaps`], and the messages of triggers and crushes.
    Publish,
}

/// One system that runs several in turn. Each of a tick's needs the whole space, so to schedule them
/// apart would only cost a task and a change of thread for each.
macro_rules! in_turn {
    ($only:expr $(,)?) => { $only };
    ($first:expr, $($rest:expr),+ $(,)?) => { both($first, in_turn!($($rest),+)) };
}

fn both<A, B>(
    first: impl IntoSystem<(), (), A>,
    second: impl IntoSystem<(), (), B>,
) -> impl System<In = (), Out = ()> {
    IntoSystem::into_system(first.pipe(second))
}

/// Keeps those that it runs in turn with on the thread that runs the schedule. Each stage waits for the one
/// before, so another thread would only have to be woken, and to fetch the whole space into its cache.
fn here(_: NonSendMarker) {}

/// Brings the space up to date with the entities, and moves nothing that has a way to go.
pub(crate) fn take_in() -> impl System<In = (), Out = ()> {
    in_turn!(track::read(), place(), fighter::enlist)
}

fn place() -> impl System<In = (), Out = ()> {
    in_turn!(track::follow_parents, placement::update)
}

/// Has children follow what has moved since the tick's main shift.
fn follow() -> impl System<In = (), Out = ()> {
    in_turn!(place(), shifts::shift)
}

impl Plugin for WallopPlugin {
    fn build(&self, app: &mut App) {
        use WallopSystems::{Combat, Move, Prepare, Publish};

        let pace = if self.is_fixed() { Pace::Fixed } else { Pace::Delta };
        app.insert_resource(Space::new(self.perspective))
            .insert_resource(self.ticks_per_second.map_or(pace, Pace::TicksPerSecond))
            .init_resource::<motion::Actors>()
            .register_type::<(Body, Controller, LooseBody, Velocity, Conveyor, LastMove)>()
            .register_type::<(Bullet, Target, Fighter, Overlaps, Teleport, Gravity, HordeMember)>()
            .add_message::<Entered>()
            .add_message::<Exited>()
            .add_message::<Crushed>()
            .add_message::<Met>()
            .add_message::<BulletHit>()
            .add_message::<Grazed>()
            .add_message::<Blow>()
            .add_message::<Fault>()
            .add_observer(placement::withdraw);

        let platforms = in_turn!(motion::glide, place(), motion::begin, shifts::shift_and_convey);
        let actors = in_turn!(motion::move_actors, motion::meet, motion::follow_actors);
        #[cfg(feature = "nav")]
        let actors = {
            app.register_type::<(Chaser, NavLink)>();
            app.world_mut().resource_mut::<Space>().graphs.budget = self.graph_budget;
            in_turn!(chase::steer, actors)
        };
        let fighters = in_turn!(fighter::take_orders, fighter::separate, motion::follow_actors);
        let strikes = in_turn!(bullet::aim, follow(), bullet::fly, fighter::strike);
        let results = in_turn!(track::write, overlaps::list, messages::publish);
        let stages = (
            in_turn!(here, track::relink, take_in()).in_set(Prepare),
            in_turn!(here, take_in(), platforms, actors, horde::swarm, follow()).in_set(Move),
            in_turn!(here, take_in(), fighters, strikes).in_set(Combat),
            in_turn!(here, follow(), motion::follow_actors, results).in_set(Publish),
        );
        app.configure_sets(self.schedule, (Prepare, Move, Combat, Publish).chain())
            .add_systems(self.schedule, stages.run_if(is_ticking));

        if self.smooths && self.is_fixed() {
            let smooth = smoothing::smooth.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
            app.add_systems(FixedFirst, in_turn!(here, smoothing::begin_tick))
                .add_systems(RunFixedMainLoop, smooth);
        }
    }
}
