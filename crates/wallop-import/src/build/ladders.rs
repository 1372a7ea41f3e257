//! The tops of ladders that are objects.

use std::mem;

use wallop::{Anchor, Bounds, Groups, UNITS_PER_PIXEL, Units};

use super::pieces::Outcome;
use super::{Builder, Fault};
use crate::map::Map;
use crate::rules::Collision;

impl Builder<'_> {
    /// Makes a plank of each that no more ladder stands on. That may be in any layer, so it comes last.
    pub(super) fn add_ladder_tops(&mut self, map: &mut Map) -> Result<(), Fault> {
        let mut layer = None;
        for (index, shape) in mem::take(&mut self.ladders) {
            let (object, bounds) = (&mut map.objects[index], shape.bounds());
            let (corner, width) = (bounds.units(Anchor::Corner), bounds.size_units().x);
            let above = Bounds::new(
                Anchor::Feet,
                corner + Units::new(width / 2, 0),
                Units::new(2, UNITS_PER_PIXEL),
            );
            if width == 0
                || above.and_then(|it| self.world.overlaps(it, Groups::LADDER)) != Ok(false)
            {
                continue;
            }
            if layer.replace(object.layer) != Some(object.layer) {
                self.findings_of_layer.clear();
            }
            let finding = self.count(&map.layers[object.layer], Outcome::ladder_top(), 1);
            if !object.findings.contains(&finding) {
                object.findings.push(finding);
            }
            let written_at = object.written_at;
            let added = self.add_body(object, Collision::plank().to_body(shape), finding);
            added.map_err(|cause| Fault { cause, written_at })?;
        }
        Ok(())
    }
}
