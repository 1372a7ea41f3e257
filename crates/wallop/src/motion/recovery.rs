//! Getting out of solids, and changing size without getting into them.

use super::terrain::Terrain;
use crate::math::{Frame, size_to_units};
use crate::{BodyId, Bounds, Direction, Error, ToUnits, Units, World};

impl World {
    /// Changes an actor's size, as when it crouches or stands up, and returns whether there is room.
    ///
    /// The middle of its feet stays in place or, if that does not fit, its head. If neither fits,
    /// nothing changes. To put the feet through a plank is not to fit.
    pub fn resize(&mut self, actor: BodyId, size: impl ToUnits) -> Result<bool, Error> {
        let mut terrain = Terrain::new(&self.scene, actor, &mut self.motion.gathered)?;
        let (old, size) = (terrain.start, size_to_units(size, "size")?);
        let left = old.min.x + (old.size_units().x - size.x + 1).div_euclid(2);
        let [feet_kept, head_kept] =
            [old.max.y - size.y, old.min.y].map(|top| Bounds::sized(Units::new(left, top), size));
        feet_kept.with_area("size")?.within_range("size")?;
        let fits = |new: &Bounds| new.within_range("size").is_ok() && terrain.fits(new);
        let Some(new) = [feet_kept, head_kept].into_iter().find(fits) else { return Ok(false) };
        self.edit(actor, |body| body.set_bounds(new))?;
        Ok(true)
    }
}

impl Terrain<'_> {
    /// The nearest free place straight up, left, right or down, within the actor's `rescue`.
    #[cold]
    pub(super) fn rescue(&mut self, place: Units) -> Option<Units> {
        let mut most = i64::from(self.gait.rescue);
        let mut nearest = None;
        for direction in Direction::ALL {
            if let Some(free) = self.way_out(place, direction, most) {
                (nearest, most) = (Some(free), (free - place).reach() - 1);
            }
        }
        nearest
    }

    /// The first free place from `from` in one direction, if it is within `most` units.
    pub(super) fn way_out(
        &mut self,
        from: Units,
        direction: Direction,
        most: i64,
    ) -> Option<Units> {
        let frame = Frame::onto(direction.opposite());
        let mut place = from;
        while (place - from).reach() <= most {
            self.cover(place);
            let column = frame.enter(place).x;
            let Some(row) =
                self.solids_at(place).map(|solid| self.convex(solid).height(frame, column)).min()
            else {
                return Some(place);
            };
            place = frame.leave(Units::new(column, row));
        }
        None
    }

    /// Whether the actor can become `new`: it widens with its feet at the higher of their two
    /// heights, and then they go down.
    fn fits(&mut self, new: &Bounds) -> bool {
        let old = self.start;
        let feet = old.max.y.min(new.max.y);
        let narrow = Units::new(old.min.x, feet - old.size_units().y);
        let growth = [(new.min.x - old.min.x).min(0), (new.max.x - old.max.x).max(0)];
        self.size = old.size_units();
        self.gather(Bounds::spanning(
            narrow + Units::new(growth[0], 0),
            narrow + Units::new(growth[1], 0),
        ));
        if growth.iter().any(|&x| self.crosses_plank(narrow, Units::new(x, 0))) {
            return false;
        }
        let raised = Units::new(new.min.x, feet - new.size_units().y);
        self.size = new.size_units();
        self.gather(Bounds::spanning(raised, new.min));
        self.is_free(new.min) && !self.crosses_plank(raised, new.min - raised)
    }
}
