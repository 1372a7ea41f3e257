//! Frees a disc that starts in a solid: one put down there, or that a wall has moved into.

use super::member::{Disc, widen};
use super::piece::Piece;
use super::planes::{on_lattice, project};
use super::scenery::{HordeScenery, Immersion};
use crate::math::{Bounds, Direction, Offset, UNITS_PER_PIXEL, Units};
use crate::store::Store;

impl HordeScenery {
    /// The nearest free place, if there is one close by.
    ///
    /// A centre that is buried first goes up, left, right or down, a pixel at a time, until it is out.
    pub(super) fn depenetrate(&mut self, store: &Store, disc: &Disc, rescue: i64) -> Option<Units> {
        let (at, radius) = (widen(disc.at), i64::from(disc.radius));
        let reach = 2 * radius + rescue + 4;
        self.gather(store, &Bounds::point(at).padded(rescue + reach + radius), disc.blocked_by);
        if !self.is_buried(disc, at) {
            return self.clear_of_planes(disc, at, reach);
        }
        let mut ways = Direction::ALL.map(Some);
        for depth in (1..=rescue / UNITS_PER_PIXEL).map(|it| it * UNITS_PER_PIXEL) {
            for way in &mut ways {
                let is_out = |way: &mut Direction| !self.is_buried(disc, at + way.unit() * depth);
                if let Some(shift) = way.take_if(is_out).map(|way| way.unit() * depth)
                    && !self.crosses_another_wall(disc, shift)
                    && let Some(free) = self.clear_of_planes(disc, at + shift, reach)
                {
                    return Some(free);
                }
            }
        }
        None
    }

    fn is_buried(&mut self, disc: &Disc, at: Units) -> bool {
        self.find_planes(disc, at, Units::ZERO, &Bounds::point(at).padded(1)) == Immersion::Buried
    }

    /// Whether a centre would go into any body or layer but those that it is in.
    fn crosses_another_wall(&self, disc: &Disc, shift: Units) -> bool {
        let at = widen(disc.at);
        let way = Bounds::spanning(at, at + shift).padded(1);
        let walls = self.pieces.iter().filter(|it| it.blocks(disc) && it.bounds.overlaps(&way));
        let plane =
            |piece: &Piece| piece.plane(&self.corners, at, 0, shift).filter(|it| it.room >= 0);
        let is_entered =
            |piece: &Piece| walls.clone().any(|it| it.owner == piece.owner && plane(it).is_none());
        walls.clone().any(|it| plane(it).is_some_and(|it| !it.allows(shift)) && !is_entered(it))
    }

    /// The nearest place within `reach` at which a disc whose centre is out is all out.
    fn clear_of_planes(&mut self, disc: &Disc, at: Units, reach: i64) -> Option<Units> {
        let area = Bounds::point(at).padded(reach + i64::from(disc.radius));
        self.find_planes(disc, at, Units::ZERO, &area);
        let is_near = |shift: &Offset| shift.dot(*shift) < ((reach - 2) * (reach - 2)) as f64;
        let nearest = Some(project(&mut self.planes, Units::ZERO)).filter(is_near)?;
        let shift = on_lattice(&self.planes, nearest).or_else(|| {
            // The tip of a wedge may have no lattice point beside it. Further off the sides, any will do.
            self.planes.iter_mut().for_each(|plane| plane.room -= 2 * plane.normal.reach());
            let further = Some(project(&mut self.planes, Units::ZERO)).filter(is_near)?;
            self.planes.iter_mut().for_each(|plane| plane.room += 2 * plane.normal.reach());
            on_lattice(&self.planes, further)
        })?;
        Some(at + shift)
    }
}
