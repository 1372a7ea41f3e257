//! Rolls Wallop back with `bevy_ggrs`.

use bevy_app::{App, Plugin};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ggrs::{
    CloneStrategy, ComponentSnapshotPlugin, LoadWorld, LoadWorldSystems, Rollback, RollbackApp,
};
use bevy_transform::components::Transform;
use wallop::Checksum;

use crate::body::Body;
use crate::bullet::{Bullet, Target};
use crate::controller::{Controller, Gravity, LooseBody};
use crate::fighter::Fighter;
use crate::horde::HordeMember;
use crate::overlaps::Overlaps;
use crate::space::Space;
use crate::track;
use crate::tracked::{Teleport, Tracked};
use crate::velocity::{Conveyor, LastMove, Velocity};

/// Rollback netcode with `bevy_ggrs`. It saves, restores and checksums the [`Space`], Wallop's
/// components and `Transform`, and adds `Rollback` to each entity that has one of Wallop's
/// components.
///
/// Add it after `GgrsPlugin`, with `WallopPlugin::new(GgrsSchedule)`. Start the session once the
/// levels and clips have loaded.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct WallopGgrsPlugin {}

impl Plugin for WallopGgrsPlugin {
    fn build(&self, app: &mut App) {
        roll_back::<Transform>(app);
        roll_back::<Tracked>(app);
        roll_back::<Teleport>(app);
        roll_back::<Body>(app);
        roll_back::<Controller>(app);
        roll_back::<LooseBody>(app);
        roll_back::<Gravity>(app);
        roll_back::<HordeMember>(app);
        roll_back::<Velocity>(app);
        roll_back::<Conveyor>(app);
        roll_back::<LastMove>(app);
        roll_back::<Overlaps>(app);
        roll_back::<Bullet>(app);
        roll_back::<Target>(app);
        roll_back::<Fighter>(app);
        #[cfg(feature = "levels")]
        roll_back::<crate::level::MapObject>(app);
        #[cfg(feature = "clips")]
        roll_back::<crate::clips::FighterClips>(app);
        #[cfg(feature = "nav")]
        {
            roll_back::<crate::chase::Chaser>(app);
            roll_back::<crate::chase::NavLink>(app);
            app.checksum_component::<crate::chase::Chaser>(Checksum::checksum);
        }
        app.rollback_resource_with_clone::<Space>()
            .checksum_resource::<Space>(Checksum::checksum)
            .checksum_component::<Controller>(Checksum::checksum)
            .checksum_component::<LooseBody>(Checksum::checksum)
            .register_required_components::<Tracked, Rollback>()
            .add_systems(LoadWorld, track::relink.in_set(LoadWorldSystems::Mapping));
    }
}

/// The game may have registered it already.
fn roll_back<C: Component<Mutability = Mutable> + Clone>(app: &mut App) {
    if !app.is_plugin_added::<ComponentSnapshotPlugin<CloneStrategy<C>>>() {
        app.rollback_component_with_clone::<C>();
    }
}
