//! Draws a layer of tiles or an image, in chunks that exist only near a camera.

use std::collections::HashMap;

use bevy_asset::{Assets, Handle};
use bevy_camera::visibility::Visibility;
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{IRect, IVec2, Rect, Vec2};
use bevy_mesh::{Mesh, Mesh2d};
use bevy_sprite_render::{AlphaMode2d, ColorMaterial, MeshMaterial2d};
use bevy_transform::components::Transform;
use wallop_import::{Layer, Picture};

use super::batch::Batch;
use super::textures::Textures;

/// How many cells a chunk has along each side, and how many chunks are drawn each way from the middle
/// of a view.
const CELLS: f32 = 32.0;
const REACH: i32 = 32;

#[derive(SystemParam)]
pub(super) struct Painter<'w, 's> {
    pub(super) commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<ColorMaterial>>,
}

pub(super) struct Chunks {
    /// The parent of the meshes, which parallax moves.
    pub(super) entity: Entity,
    size: f32,
    chunks: HashMap<IVec2, Chunk>,
    /// By image.
    materials: HashMap<usize, Handle<ColorMaterial>>,
}

#[derive(Default)]
struct Chunk {
    pictures: Vec<Picture>,
    meshes: Vec<Entity>,
}

/// What a layer's pictures are multiplied by.
pub(super) fn tint(layer: &Layer, opacity: f32) -> Color {
    let [red, green, blue, alpha] = layer.style.tint.map(|it| f32::from(it) / 255.0);
    Color::srgba(red, green, blue, alpha * layer.style.opacity * opacity)
}

impl Chunks {
    pub(super) fn new(
        layer: &Layer,
        stage: Entity,
        at: Transform,
        commands: &mut Commands,
    ) -> Self {
        let bundle = (Name::new(layer.name.clone()), at, Visibility::default(), ChildOf(stage));
        let size = (Vec2::from(layer.tile_size()).max_element() * CELLS).clamp(256.0, 4096.0);
        let (chunks, materials) = Default::default();
        Self { entity: commands.spawn(bundle).id(), size, chunks, materials }
    }

    /// The chunks that a view overlaps, with `margin` more on each side.
    fn under(&self, view: Rect, margin: i32) -> IRect {
        let chunk = |at: Vec2| {
            (at / self.size).floor().clamp(Vec2::splat(-1e6), Vec2::splat(1e6)).as_ivec2()
        };
        let middle = chunk(view.center());
        let (min, max) = (chunk(view.min).max(middle - REACH), chunk(view.max).min(middle + REACH));
        IRect { min: min - margin, max: max + margin }
    }

    /// `views` are in the layer's own frame, with y down. Chunks that are there already are looked at
    /// again only if `has_animated`.
    pub(super) fn update(
        &mut self,
        (layer, textures): (&Layer, &Textures),
        views: &[Rect],
        (millis, has_animated): (u64, bool),
        painter: &mut Painter,
    ) {
        let kept: Vec<_> = views.iter().map(|&view| self.under(view, 1)).collect();
        for (_, chunk) in self.chunks.extract_if(|&key, _| !kept.iter().any(|it| it.contains(key)))
        {
            chunk.meshes.into_iter().for_each(|mesh| painter.commands.entity(mesh).try_despawn());
        }
        let mut due: Vec<_> = self.chunks.keys().copied().filter(|_| has_animated).collect();
        for IRect { min, max } in views.iter().map(|&view| self.under(view, 0)) {
            let keys = (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| IVec2::new(x, y)));
            due.extend(keys.filter(|key| !self.chunks.contains_key(key)));
        }
        for key in due {
            let area =
                Rect::from_corners(key.as_vec2() * self.size, (key + 1).as_vec2() * self.size);
            let pictures =
                layer.pictures_at([area.min.x, area.min.y, self.size, self.size], millis);
            let (pictures, mut chunk) =
                (pictures.collect(), self.chunks.remove(&key).unwrap_or_default());
            if chunk.pictures != pictures {
                chunk.pictures = pictures;
                self.paint(&mut chunk, area, (layer, textures), painter);
            }
            self.chunks.insert(key, chunk);
        }
    }

    fn paint(
        &mut self,
        chunk: &mut Chunk,
        area: Rect,
        (layer, textures): (&Layer, &Textures),
        Painter { commands, meshes, materials }: &mut Painter,
    ) {
        let quads = chunk.pictures.iter().filter_map(|it| textures.quad(it));
        let batches = Batch::all(quads.flat_map(|it| it.repeated(layer.style.repeats, area)), area);
        let count = batches.len();
        chunk.meshes.iter().skip(count).for_each(|&mesh| commands.entity(mesh).try_despawn());
        chunk.meshes.resize_with(count, || commands.spawn(ChildOf(self.entity)).id());
        for (index, (batch, &entity)) in batches.into_iter().zip(&chunk.meshes).enumerate() {
            let material = self.materials.entry(batch.image).or_insert_with(|| {
                let (color, texture) = (tint(layer, 1.0), textures.handle(batch.image));
                materials.add(ColorMaterial {
                    color,
                    texture,
                    alpha_mode: AlphaMode2d::Blend,
                    ..Default::default()
                })
            });
            commands.entity(entity).try_insert((
                MeshMaterial2d(material.clone()),
                Mesh2d(meshes.add(batch.into_mesh())),
                Transform::from_xyz(0.0, 0.0, 0.5 * index as f32 / count as f32),
            ));
        }
    }
}
