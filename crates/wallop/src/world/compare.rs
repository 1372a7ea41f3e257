//! Telling worlds apart.

use super::scene::Scene;
use super::stored::{Record, StoredBody};
use super::{LayerId, World};
use crate::shape::Geometry;
use crate::state::fold;
use crate::{BodyId, Checksum, Mismatch};

impl World {
    /// The first thing in which two worlds differ, if they do: bodies come first, then layers.
    ///
    /// When two players' [checksums](Checksum) part, this says where to look.
    ///
    /// ```
    /// use wallop::{Body, Mismatch, Rect, World};
    ///
    /// let mut ours = World::new();
    /// let hero = ours.add(Body::actor(Rect::new(0.0, 0.0, 12.0, 16.0)))?;
    /// let mut theirs = ours.clone();
    /// assert_eq!(ours.mismatch(&theirs), None);
    /// theirs.move_by(hero, [0.01, 0.0])?;
    /// assert_eq!(ours.mismatch(&theirs), Some(Mismatch::Body(hero)));
    /// # Ok::<(), wallop::Error>(())
    /// ```
    pub fn mismatch(&self, other: &Self) -> Option<Mismatch> {
        let (ours, theirs) = (&self.scene, &other.scene);
        let body = ours.bodies.mismatch(&theirs.bodies, |slot, our, their| {
            ours.described(our) == theirs.described(their)
                && ours.ignored_by(slot).eq(theirs.ignored_by(slot))
        });
        let layer = || {
            let handle = ours.layers.mismatch(&theirs.layers, |_, our, their| our == their)?;
            let both = ours.layers.get(handle).zip(theirs.layers.get(handle));
            let cell = both.and_then(|(our, their)| our.tiles.first_other_cell(&their.tiles));
            let layer = LayerId(handle);
            Some(cell.map_or(Mismatch::Layer(layer), |cell| Mismatch::Tile(layer, cell)))
        };
        let has_same_future = ours.added == theirs.added
            && ours.bodies.has_same_room(&theirs.bodies)
            && ours.layers.has_same_room(&theirs.layers);
        body.map(|handle| Mismatch::Body(BodyId(handle)))
            .or_else(layer)
            .or((self.events != other.events).then_some(Mismatch::Events))
            .or((!has_same_future).then_some(Mismatch::Future))
    }
}

impl Scene {
    /// A body with what it has in the tables, as their slots are no part of the state.
    fn described(&self, body: &StoredBody) -> (Record, Option<&Geometry>) {
        (body.record(&self.gaits), self.geometry(body))
    }

    /// The pairs in which `slot` is the lower.
    fn ignored_by(&self, slot: u32) -> impl Iterator<Item = &[u32; 2]> {
        let first = self.ignoring.partition_point(|pair| pair[0] < slot);
        self.ignoring[first..].iter().take_while(move |pair| pair[0] == slot)
    }
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.mismatch(other).is_none()
    }
}

/// It takes time for each body, but none for the cells of a layer.
impl Checksum for World {
    fn checksum(&self) -> u64 {
        let scene @ Scene { bodies, layers, shapes: _, gaits: _, index: _, ignoring, added } =
            &self.scene;
        let bodies = bodies.checksum_by(|body| scene.described(body).checksum());
        fold([bodies, (layers, ignoring, added, &self.events).checksum()])
    }
}
