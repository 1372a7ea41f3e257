//! Asking the world, with y up.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use wallop::{Collider, Error, Filter, Groups};

use crate::piece::Piece;
use crate::shape::{IntoShape, flip};
use crate::space::Space;

/// Raycasts, shape casts and overlap queries, against the world as the last tick left it.
#[derive(SystemParam, Debug)]
pub struct SpatialQuery<'w> {
    space: Res<'w, Space>,
}

/// The first thing that a ray or a sweep meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it met.
    pub piece: Piece,
    /// How much of the way it had gone, from 0 to 1.
    pub t: f32,
    /// Where they touch.
    pub point: Vec2,
    /// The outward normal of what it hit.
    pub normal: Vec2,
    /// Whether it began inside.
    pub inside: bool,
}

impl SpatialQuery<'_> {
    /// A filter for `groups` that leaves out this entity's own body.
    pub fn except(&self, entity: Entity, groups: Groups) -> Filter {
        self.space.body(entity).into_iter().fold(Filter::new(groups), Filter::except)
    }

    /// A raycast: the first hit along a line.
    pub fn ray(
        &self,
        from: Vec2,
        to: Vec2,
        filter: impl Into<Filter>,
    ) -> Result<Option<Hit>, Error> {
        Ok(self.space.world.ray(flip(from), flip(to), filter)?.map(|hit| self.hit(hit)))
    }

    /// A shape cast: the first hit of a shape that starts `at` a position and moves `by` a vector.
    pub fn sweep(
        &self,
        shape: impl IntoShape,
        at: Vec2,
        by: Vec2,
        filter: impl Into<Filter>,
    ) -> Result<Option<Hit>, Error> {
        let hit = self.space.world.sweep(shape.into_shape()?.at(flip(at))?, flip(by), filter)?;
        Ok(hit.map(|hit| self.hit(hit)))
    }

    /// All that is at a point.
    pub fn at_point(&self, point: Vec2, filter: impl Into<Filter>) -> Result<Vec<Piece>, Error> {
        self.list(|found| self.space.world.at_point(flip(point), filter, found))
    }

    /// All that a shape overlaps, when it stands `at` a place.
    pub fn overlapping(
        &self,
        shape: impl IntoShape,
        at: Vec2,
        filter: impl Into<Filter>,
    ) -> Result<Vec<Piece>, Error> {
        self.list(|found| {
            self.space.world.overlapping(shape.into_shape()?.at(flip(at))?, filter, found)
        })
    }

    fn list(
        &self,
        ask: impl FnOnce(&mut Vec<Collider>) -> Result<(), Error>,
    ) -> Result<Vec<Piece>, Error> {
        let mut found = Vec::new();
        ask(&mut found)?;
        Ok(found.into_iter().map(|collider| self.space.piece(collider)).collect())
    }

    fn hit(&self, wallop::Hit { collider, t, point, normal, inside, .. }: wallop::Hit) -> Hit {
        Hit {
            piece: self.space.piece(collider),
            t,
            point: flip(point),
            normal: flip(normal),
            inside,
        }
    }
}
