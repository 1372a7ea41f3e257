//! The art of one level, from frame to frame.

use std::collections::{BTreeMap, BTreeSet};

use bevy_asset::{AssetEvent, AssetServer, Assets};
use bevy_camera::visibility::Visibility;
use bevy_camera::{Camera, Projection};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_math::{Rect, Vec2};
use bevy_sprite::Sprite;
use bevy_time::Time;
use bevy_transform::components::Transform;
use bevy_transform::helper::TransformHelper;
use wallop_import::{LayerKind, Level};

use super::chunks::{Chunks, Painter};
use super::objects::{ObjectPictures, ObjectSprite};
use super::textures::Textures;
use crate::level::{LevelRoot, LoadedLevel, MapObject};
use crate::shape::flip;

#[derive(Component)]
pub(super) struct Scene {
    textures: Textures,
    /// The parent of all but the objects' sprites, once the images have loaded.
    stage: Option<Entity>,
    /// By the index of their layer.
    chunks: BTreeMap<usize, Chunks>,
    objects: BTreeMap<usize, ObjectPictures>,
    /// The frame times of each of the level's animations.
    animations: BTreeSet<Vec<u32>>,
    /// The frame that each is at, and whether any has just changed.
    frames: Vec<usize>,
    has_animated: bool,
    /// From the origin of parallax to the middle of the view, with y up.
    looking_at: Vec2,
}

/// An object has been given its sprite, or has none.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
pub(super) struct HasArt;

pub(super) fn load(
    inserted: On<Insert, LoadedLevel>,
    levels: Query<(&LoadedLevel, &LevelRoot)>,
    server: Res<AssetServer>,
    mut commands: Commands,
) {
    let Ok((loaded, LevelRoot(handle))) = levels.get(inserted.entity) else { return };
    let level = loaded.get().level();
    let tiles = level.tilesets().iter().flat_map(|it| it.tiles());
    let tiles = tiles.chain(level.objects().iter().filter_map(|it| it.tile()));
    let animations = tiles.map(|tile| tile.animation.iter().map(|it| it.millis).collect());
    commands.entity(inserted.entity).try_insert(Scene {
        textures: Textures::load(level, handle.path(), &server),
        stage: None,
        chunks: BTreeMap::new(),
        objects: BTreeMap::new(),
        animations: animations.collect(),
        frames: Vec::new(),
        has_animated: false,
        looking_at: Vec2::ZERO,
    });
}

/// The scene itself stays, and keeps its images loaded for a reload.
pub(super) fn unload(
    removed: On<Discard, LoadedLevel>,
    mut scenes: Query<&mut Scene>,
    mut commands: Commands,
) {
    if let Ok(mut scene) = scenes.get_mut(removed.entity) {
        scene.clear(&mut commands);
    }
}

impl Scene {
    fn clear(&mut self, commands: &mut Commands) {
        self.stage.take().into_iter().for_each(|stage| commands.entity(stage).try_despawn());
        (self.chunks, self.objects) = Default::default();
    }

    fn lag(&self, level: &Level, layer: usize) -> Vec2 {
        self.looking_at * (1.0 - Vec2::from(level.layers()[layer].style.parallax))
    }
}

/// Sets up a scene when its images have loaded, and again when one is saved.
pub(super) fn prepare(
    mut scenes: Query<(Entity, &LoadedLevel, &mut Scene)>,
    (server, time): (Res<AssetServer>, Res<Time>),
    mut images: ResMut<Assets<Image>>,
    mut events: MessageReader<AssetEvent<Image>>,
    mut commands: Commands,
) {
    let events: Vec<_> = events.read().collect();
    for (root, loaded, scene) in &mut scenes {
        let (scene, level) = (scene.into_inner(), loaded.get().level());
        let is_new = |file| events.iter().any(|it| it.is_modified(file) || it.is_added(file));
        if scene.textures.files.iter().any(is_new) {
            scene.clear(&mut commands);
        }
        if scene.stage.is_some() || !scene.textures.finish(level, &server, &mut images) {
            continue;
        }
        let stage = (Name::new("art"), Transform::default(), Visibility::default(), ChildOf(root));
        let stage = *scene.stage.insert(commands.spawn(stage).id());
        if let Some([red, green, blue, alpha]) = level.background() {
            let sprite = Sprite::from_color(
                Color::srgba_u8(red, green, blue, alpha),
                loaded.bounds().size(),
            );
            let at = loaded.bounds().center().extend(loaded.z_of(0) - 1.0);
            commands.spawn((sprite, Transform::from_translation(at), ChildOf(stage)));
        }
        for (index, layer) in level.layers().iter().enumerate().filter(|(_, it)| it.visible) {
            let (at, millis) = (
                Transform::from_xyz(0.0, 0.0, loaded.z_of(index)),
                time.elapsed().as_millis() as u64,
            );
            match layer.kind {
                LayerKind::Group => {}
                LayerKind::Objects => {
                    _ = scene
                        .objects
                        .insert(index, ObjectPictures::new(level, index, &scene.textures, millis))
                }
                _ => _ = scene.chunks.insert(index, Chunks::new(layer, stage, at, &mut commands)),
            }
        }
        scene.frames.clear();
    }
}

fn frame_at(times: &[u32], millis: u64) -> usize {
    let mut rest = millis.checked_rem(times.iter().copied().map(u64::from).sum()).unwrap_or(0);
    times
        .iter()
        .take_while(|&&time| rest.checked_sub(time.into()).map(|less| rest = less).is_some())
        .count()
}

pub(super) fn draw(
    mut scenes: Query<(Entity, &LoadedLevel, &mut Scene)>,
    cameras: Query<(Entity, &Camera, &Projection)>,
    // `GlobalTransform` is a frame old, which would make parallax tremble.
    mut transforms: ParamSet<(TransformHelper, Query<&mut Transform>)>,
    time: Res<Time>,
    mut painter: Painter,
) {
    let millis = time.elapsed().as_millis() as u64;
    let mut cameras: Vec<_> = cameras.iter().filter(|(_, camera, _)| camera.is_active).collect();
    cameras.sort_by_key(|(_, camera, _)| camera.order);
    for (root, loaded, scene) in &mut scenes {
        let (scene, level) = (scene.into_inner(), loaded.get().level());
        let views = views(root, &cameras, &transforms.p0());
        let origin = Vec2::from(level.bounds().corner()) + Vec2::from(level.parallax_origin());
        scene.looking_at = views.first().map_or(Vec2::ZERO, |view| flip(view.center() - origin));
        let frames = scene.animations.iter().map(|times| frame_at(times, millis)).collect();
        scene.has_animated = std::mem::replace(&mut scene.frames, frames) != scene.frames;

        let lags: Vec<_> = scene.chunks.keys().map(|&layer| scene.lag(level, layer)).collect();
        for ((&index, chunks), lag) in scene.chunks.iter_mut().zip(lags) {
            if let Ok(transform) = transforms.p1().get_mut(chunks.entity) {
                transform
                    .map_unchanged(|it| &mut it.translation)
                    .set_if_neq(lag.extend(loaded.z_of(index)));
            }
            let lagging =
                |view: &Rect| Rect { min: view.min - flip(lag), max: view.max - flip(lag) };
            let views: Vec<_> = views.iter().map(lagging).collect();
            let art = (&level.layers()[index], &scene.textures);
            chunks.update(art, &views, (millis, scene.has_animated), &mut painter);
        }
        for (&index, pictures) in scene.objects.iter_mut().filter(|_| scene.has_animated) {
            pictures.animate(&level.layers()[index], millis);
        }
    }
}

/// What each camera sees, in a level's frame with y down.
fn views(
    root: Entity,
    cameras: &[(Entity, &Camera, &Projection)],
    transforms: &TransformHelper,
) -> Vec<Rect> {
    let view = |&(camera, _, projection): &(Entity, &Camera, &Projection)| {
        let Projection::Orthographic(projection) = projection else { return None };
        let [level, camera] = [root, camera].map(|it| transforms.compute_global_transform(it).ok());
        let (to_level, Rect { min, max }) =
            (level?.affine().inverse() * camera?.affine(), projection.area);
        let corners = [min, max, min.with_x(max.x), min.with_y(max.y)];
        let corners = corners.map(|it| flip(to_level.transform_point3(it.extend(0.0)).truncate()));
        corners
            .iter()
            .all(|it| it.is_finite())
            .then(|| corners.iter().fold(Rect::EMPTY, |view, &it| view.union_point(it)))
    };
    cameras.iter().filter_map(view).collect()
}

pub(super) fn add_sprites(
    objects: Query<(Entity, &MapObject, &ChildOf), Without<HasArt>>,
    scenes: Query<&Scene>,
    mut commands: Commands,
) {
    for (entity, object, &ChildOf(root)) in &objects {
        let Some(scene) = scenes.get(root).ok().filter(|it| it.stage.is_some()) else { continue };
        let pictures = scene.objects.get(&object.layer);
        if let Some(link) = pictures.and_then(|it| it.sprite_of(object, root, &scene.textures)) {
            commands.spawn((link, ChildOf(entity)));
        }
        commands.entity(entity).try_insert(HasArt);
    }
}

/// Animates the objects' sprites, and moves them by parallax. The rest of a sprite is the game's.
pub(super) fn update_sprites(
    mut sprites: Query<(&ObjectSprite, &mut Sprite, &mut Transform)>,
    scenes: Query<(&LoadedLevel, &Scene)>,
) {
    for (link, mut sprite, mut transform) in &mut sprites {
        let Ok((loaded, scene)) = scenes.get(link.root) else { continue };
        let (level, Some(pictures)) = (loaded.get().level(), scene.objects.get(&link.layer)) else {
            continue;
        };
        let lag = scene.lag(level, link.layer);
        if (scene.has_animated || lag != Vec2::ZERO)
            && let Some((shown, at)) =
                pictures.show(link, &level.layers()[link.layer], &scene.textures)
        {
            (sprite.image, sprite.rect) = (shown.image, shown.rect);
            transform.translation = at.translation + lag.extend(0.0);
        }
    }
}
