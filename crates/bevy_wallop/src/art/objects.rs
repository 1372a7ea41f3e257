//! Draws each tile object as a sprite, on a child of its entity.

use std::collections::HashMap;

use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Rect, Vec2};
use bevy_sprite::Sprite;
use bevy_transform::components::Transform;
use wallop::MAX_COORDINATE;
use wallop_import::{Layer, Level, Object, Picture};

use super::chunks::tint;
use super::textures::Textures;
use crate::level::MapObject;
use crate::shape::flip;

/// The pictures of an object layer.
pub(super) struct ObjectPictures {
    pictures: Vec<Picture>,
    /// From an object's index to its picture's.
    by_object: HashMap<usize, usize>,
}

/// On the sprite of a [`MapObject`].
#[derive(Component, Clone, Copy)]
pub(super) struct ObjectSprite {
    pub(super) root: Entity,
    pub(super) layer: usize,
    picture: usize,
    /// Of the object, with y up.
    center: Vec2,
}

fn pictures(layer: &Layer, millis: u64) -> Vec<Picture> {
    let reach = MAX_COORDINATE;
    layer.pictures_at([-reach, -reach, 2.0 * reach, 2.0 * reach], millis).collect()
}

impl ObjectPictures {
    /// A layer gives its pictures in the order of drawing, without their objects. In Tiled that is the
    /// order of the tile objects, in the file or from the top down. Otherwise each takes the nearest.
    pub(super) fn new(level: &Level, layer: usize, textures: &Textures, millis: u64) -> Self {
        let pictures = pictures(&level.layers()[layer], millis);
        let places: Vec<_> =
            pictures.iter().map(|it| textures.quad(it).map(|it| it.bounds())).collect();
        let distance = |object: &Object, place: &Option<Rect>| {
            let (min, size) =
                (Vec2::from(object.bounds.corner()), Vec2::from(object.bounds.size()));
            place.map_or(0.0, |it| it.min.distance(min) + it.max.distance(min + size))
        };
        let is_shown = |(_, it): &(usize, &Object)| it.layer == layer && it.visible;
        let mut shown: Vec<_> = level.objects().iter().enumerate().filter(is_shown).collect();
        let in_file: Vec<_> = shown.iter().copied().filter(|(_, it)| it.tile().is_some()).collect();
        let order = if in_file.len() == pictures.len() {
            let mut top_down = in_file.clone();
            top_down.sort_by(|a, b| a.1.position.y.total_cmp(&b.1.position.y));
            let misfit = |order: &[(usize, &Object)]| -> f32 {
                order.iter().zip(&places).map(|((_, object), place)| distance(object, place)).sum()
            };
            let order = if misfit(&top_down) < misfit(&in_file) { top_down } else { in_file };
            order.into_iter().map(|(index, _)| Some(index)).collect()
        } else {
            let nearest = |place: &Option<Rect>| {
                let by_distance = |&a: &usize, &b: &usize| {
                    distance(shown[a].1, place).total_cmp(&distance(shown[b].1, place))
                };
                let nearest = (0..shown.len()).min_by(by_distance).filter(|_| place.is_some())?;
                Some(shown.remove(nearest).0)
            };
            places.iter().map(nearest).collect::<Vec<_>>()
        };
        let by_object =
            order.into_iter().enumerate().filter_map(|(picture, object)| Some((object?, picture)));
        Self { pictures, by_object: by_object.collect() }
    }

    pub(super) fn animate(&mut self, layer: &Layer, millis: u64) {
        self.pictures = pictures(layer, millis);
    }

    /// The child that draws an object, if it has a picture.
    pub(super) fn sprite_of(
        &self,
        object: &MapObject,
        root: Entity,
        textures: &Textures,
    ) -> Option<impl Bundle + use<>> {
        let (&picture, layer) = (self.by_object.get(&object.index)?, object.layer);
        let link = ObjectSprite { root, layer, picture, center: object.center() };
        let (sprite, transform) = self.show(&link, &object.level.layers()[layer], textures)?;
        Some((link, sprite, transform, Visibility::default()))
    }

    pub(super) fn show(
        &self,
        link: &ObjectSprite,
        layer: &Layer,
        textures: &Textures,
    ) -> Option<(Sprite, Transform)> {
        let picture = self.pictures.get(link.picture)?;
        let (quad, image) = (textures.quad(picture)?, textures.handle(picture.image)?);
        let sprite = Sprite {
            image,
            rect: Some(quad.source),
            color: tint(layer, picture.opacity),
            ..Sprite::default()
        };
        let middle = flip(quad.place.transform_point2(quad.source.half_size())) - link.center;
        let (scale, clockwise, _) = quad.place.to_scale_angle_translation();
        let transform = Transform {
            translation: middle.extend(0.5 * link.picture as f32 / self.pictures.len() as f32),
            rotation: Quat::from_rotation_z(-clockwise),
            scale: scale.extend(1.0),
        };
        Some((sprite, transform))
    }
}
