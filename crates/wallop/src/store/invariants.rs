//! What always holds of a store.

use alloc::vec::Vec;

use super::Store;

impl Store {
    /// Panics unless its tables and its grid agree with its bodies.
    pub(crate) fn assert_valid(&self) {
        let (mut shapes, mut serials) = (Vec::new(), Vec::new());
        for (slot, body) in self.bodies.iter() {
            let (bounds, size) = (body.bounds(), body.bounds().size_units());
            assert!(
                bounds.within_range("").is_ok() && size.x >= 0 && size.y >= 0,
                "{body:?} has bad bounds"
            );
            if let Some(def) = self.def(body) {
                assert!(
                    size.x > 0 && size.y > 0 && body.geometry().is_none(),
                    "{body:?} is no box"
                );
                assert!(
                    def.standing_size.is_none_or(|full| full != size && full.max(size) == full),
                    "{def:?} does not crouch"
                );
                assert!(
                    def.is_round == body.is_round()
                        && (!def.is_round || (size.x == size.y && size.x % 2 == 0)),
                    "{body:?} is no circle"
                );
            }
            let filed = body.enabled.then(|| (bounds, self.search_mask(body)));
            assert!(self.grid.holds(slot, filed), "the grid is wrong about {body:?}");
            shapes.extend(body.geometry());
            serials.push(body.order.added);
        }
        let enabled = self.bodies.iter().filter(|(_, body)| body.enabled);
        assert_eq!(self.grid.len(), enabled.count(), "the grid holds a body that is gone");
        for (slot, layer) in self.layers.iter() {
            assert!(
                self.layer_grid.holds(slot, layer.filing()),
                "the grid is wrong about layer {slot}"
            );
        }
        self.defs.assert_used_by(self.bodies.iter().filter_map(|(_, body)| body.def()));
        shapes.sort_unstable();
        assert!(self.shapes.iter().map(|(slot, _)| slot).eq(shapes), "each shape has one body");
        serials.extend(self.layers.iter().map(|(_, layer)| layer.order.added));
        serials.sort_unstable();
        assert!(serials.is_sorted_by(|a, b| a < b), "two things would tie in order");
        assert!(
            serials.last().is_none_or(|&last| last <= self.added),
            "the next would tie in order"
        );
        let exists = |slot: u32| self.bodies.get(self.bodies.handle(slot)).is_some();
        assert!(self.mechanisms().all(|(slot, _)| exists(slot)), "a mechanism has no body");
        assert!(
            self.odometers.readings.is_sorted_by(|a, b| a.of < b.of),
            "odometers are out of order"
        );
        assert!(
            self.ignoring.iter().is_sorted_by(|a, b| a < b),
            "the ignored pairs are out of order"
        );
        assert!(
            self.ignoring
                .iter()
                .all(|[a, b]| self.ignoring.contains(b, a) && exists(a) && exists(b)),
            "a pair is stale"
        );
    }
}
