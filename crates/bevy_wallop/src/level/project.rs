//! The levels of a project, which come and go.

use bevy_asset::{Assets, Handle};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;

use super::asset::{ProjectAsset, ProjectLevel};
use super::root::LevelRoot;
use crate::space::Space;
use crate::tracked::Tracked;

/// Keeps the levels that its [`LevelSelection`] names in the world, each as a child with a
/// [`LevelRoot`] and its label as its `Name`. A level that comes back has all its objects again.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
#[require(LevelSelection, Tracked)]
#[cfg_attr(feature = "art", require(bevy_camera::visibility::Visibility))]
pub struct ProjectRoot(pub Handle<ProjectAsset>);

/// Which levels of a [`ProjectRoot`] are in the world. Change it at any time.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum LevelSelection {
    /// Every one.
    #[default]
    All,
    /// Those with these [labels](ProjectLevel::label).
    Only(Vec<String>),
    /// One, and its [neighbours](ProjectAsset::neighbours).
    Around(String),
    /// The one that this entity is in, and its neighbours. While it is in none, nothing changes. The
    /// entity needs one of Wallop's components.
    Following(#[entities] Entity),
}

/// The label of a level that a project has spawned.
#[derive(Component)]
pub(super) struct Selected(String);

/// The label of the level that a followed entity was last in.
#[derive(Component)]
pub(super) struct Current(String);

pub(super) fn select(
    space: Res<Space>,
    assets: Res<Assets<ProjectAsset>>,
    projects: Query<(
        Entity,
        &ProjectRoot,
        Ref<LevelSelection>,
        Option<&Current>,
        Option<&Children>,
    )>,
    levels: Query<(Entity, &Selected, &LevelRoot), Allow<Disabled>>,
    mut commands: Commands,
) {
    for (entity, ProjectRoot(handle), selection, current, children) in &projects {
        let Some(project) = assets.get(handle) else { continue };
        let current = current.and_then(|it| project.get(&it.0));
        let named = |label: &String| {
            let level = project.get(label);
            if level.is_none() && (selection.is_changed() || assets.is_changed()) {
                log::error!("the project of {entity} has no level {label:?}");
            }
            level
        };
        let around = |level| [level].into_iter().chain(project.neighbours(level)).collect();
        let wanted: Vec<&ProjectLevel> = match &*selection {
            LevelSelection::All => project.levels().iter().collect(),
            LevelSelection::Only(labels) => labels.iter().filter_map(named).collect(),
            LevelSelection::Around(label) => named(label).map(around).unwrap_or_default(),
            LevelSelection::Following(followed) => {
                let place = space.records.of(*followed).zip(space.records.of(entity));
                let place = place.map(|(it, root)| root.frame().inverse().transform_point2(it.at));
                match place.and_then(|at| level_at(project, at, current)) {
                    Some(level) => around(level),
                    None => continue,
                }
            }
        };
        if let Some(first) =
            wanted.first().filter(|it| current.is_none_or(|old| old.label != it.label))
        {
            commands.entity(entity).insert(Current(first.label.clone()));
        }

        let mut lacking = wanted;
        for (child, Selected(label), root) in levels.iter_many(children.into_iter().flatten()) {
            // A level that has been saved broken stays as it was.
            let is_it = |it: &ProjectLevel| {
                it.label == *label && it.handle.as_ref().ok().is_none_or(|it| *it == root.0)
            };
            if lacking.extract_if(.., |it| is_it(it)).count() == 0 {
                commands.entity(child).despawn();
            }
        }
        for ProjectLevel { label, handle, .. } in lacking {
            if let Ok(handle) = handle.clone() {
                let names = (Selected(label.clone()), Name::new(label.clone()));
                commands.spawn((LevelRoot(handle), names, ChildOf(entity)));
            }
        }
    }
}

/// Where levels overlap, the current one comes first, and then those on its plane.
fn level_at<'a>(
    project: &'a ProjectAsset,
    at: Vec2,
    current: Option<&'a ProjectLevel>,
) -> Option<&'a ProjectLevel> {
    let on_plane =
        project.levels().iter().filter(|it| current.is_none_or(|old| old.shares_plane_with(it)));
    current
        .into_iter()
        .chain(on_plane)
        .find(|it| it.bounds.is_some_and(|bounds| bounds.contains(at)))
}
