//! Overlap queries.

use alloc::vec::Vec;

use super::cast_source::Surroundings;
use super::collider::Collider;
use super::filter::Filter;
use super::{Candidate, ColliderKey, Store};
use crate::geometry::Posed;
use crate::math::Bounds;
use crate::query::first_overlap;

impl Store {
    /// Replaces `found` with what is near `bounds` and passes `test`, in order.
    pub(crate) fn list(
        &self,
        bounds: &Bounds,
        filter: Filter,
        found: &mut Vec<Collider>,
        test: impl Fn(&Candidate) -> bool,
    ) {
        found.clear();
        self.search(&bounds.padded(1), filter, |it| match (it.key, it.shape.compound()) {
            (ColliderKey::Body(_), Some(parts)) => {
                let parts =
                    (0..).zip(parts).map(|(number, part)| (number, part.view(it.shape.bounds.min)));
                let met = parts.filter(|&(_, shape)| test(&Candidate { shape, ..it }));
                found.extend(met.map(|(part, _)| self.collider_part((it.key, part))));
            }
            _ => found.extend(test(&it).then(|| self.collider(it.key))),
        });
        found.sort_unstable_by_key(|collider| (self.rank_of(collider), collider.part));
    }

    /// Whether `shape` overlaps `found`, which is merged with whatever else passes `filter`.
    #[inline]
    pub(crate) fn is_overlapped(&self, found: &Candidate, shape: &Posed, filter: Filter) -> bool {
        let size = shape.bounds.size_units();
        if shape.is_box() && found.shape.is_box() && size.x > 0 && size.y > 0 {
            return found.shape.bounds.overlaps(&shape.bounds);
        }
        let merged = Surroundings::new(self, Filter { planks_from_above: false, ..filter });
        first_overlap(shape, &found.shape.into(), &merged.of_role(found.role)).is_some()
    }
}
