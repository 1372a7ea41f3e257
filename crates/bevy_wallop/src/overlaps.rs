//! A list of what an entity overlaps.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use wallop::{Collider, Error, Filter, Groups};

use crate::messages::Faults;
use crate::piece::Piece;
use crate::space::Space;

/// Add it to an entity with a [`Body`](crate::Body), and it lists what that body overlaps at the
/// end of each tick. Touching is not overlapping: for floors and walls, see
/// [`LastMove`](crate::LastMove).
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[doc(alias = "CollidingEntities")]
pub struct Overlaps {
    /// The groups that are listed. Default: all.
    pub groups: Groups,
    pub(crate) pieces: Vec<Piece>,
}

impl Default for Overlaps {
    fn default() -> Self {
        Self::new(Groups::ALL)
    }
}

impl Overlaps {
    /// One that lists what is in any of `groups`.
    pub fn new(groups: Groups) -> Self {
        Self { groups, pieces: Vec::new() }
    }

    /// Each tile, and then each body.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The entities of those, each once.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        let is_first =
            |at: usize| self.pieces[..at].iter().all(|it| it.entity != self.pieces[at].entity);
        (0..self.pieces.len())
            .filter(move |&at| is_first(at))
            .filter_map(|at| self.pieces[at].entity)
    }

    /// Whether it overlaps this entity.
    pub fn contains(&self, entity: Entity) -> bool {
        self.pieces.iter().any(|it| it.entity == Some(entity))
    }
}

pub(crate) fn list(
    space: Res<Space>,
    mut lists: Query<(Entity, &mut Overlaps)>,
    (mut found, mut pieces): (Local<Vec<Collider>>, Local<Vec<Piece>>),
    mut faults: Faults,
) {
    for (entity, mut overlaps) in &mut lists {
        pieces.clear();
        faults.ok(entity, find(&space, entity, overlaps.groups, &mut found, &mut pieces));
        if overlaps.pieces != *pieces {
            overlaps.pieces.clone_from(&pieces);
        }
    }
}

fn find(
    space: &Space,
    entity: Entity,
    groups: Groups,
    found: &mut Vec<Collider>,
    pieces: &mut Vec<Piece>,
) -> Result<(), Error> {
    let Some(record) = space.records.of(entity).filter(|it| it.is_active) else { return Ok(()) };
    for &body in &record.placement.bodies {
        let filter =
            space.world.height(body)?.into_iter().fold(Filter::new(groups), Filter::height);
        space.world.overlapping(space.world.shape(body)?, filter, found)?;
        for piece in found.iter().map(|&it| space.piece(it)) {
            let is_wearer =
                record.placement.wearer.is_some_and(|it| piece.collider.body() == Some(it));
            if piece.entity != Some(entity) && !is_wearer && !pieces.contains(&piece) {
                pieces.push(piece);
            }
        }
    }
    Ok(())
}
