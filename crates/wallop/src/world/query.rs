//! Questions about what is where.

use alloc::vec::Vec;

use super::{Found, World};
use crate::grid::Probe;
use crate::{Bounds, Collider, Error, Figure, Filter, Hit, ToBounds, ToUnits};

impl World {
    /// Replaces `found` with what is at `point`: tile layers before bodies, then by key, then by
    /// row and column.
    ///
    /// A point on a border belongs to what lies just to its right or, on a level edge, just below.
    pub fn at_point(
        &self,
        point: impl ToUnits,
        filter: impl Into<Filter>,
        found: &mut Vec<Collider>,
    ) -> Result<(), Error> {
        let point = point.checked("point")?;
        let area = Bounds::point(point).padded(1);
        self.list(&area, filter, found, |it| it.shape.any(&area, |piece| piece.owns(point)))
    }

    /// Replaces `found` with what overlaps `rect`, in the order of [`at_point`](Self::at_point).
    /// Sharing an edge or a corner is not overlapping.
    pub fn overlapping(
        &self,
        rect: impl ToBounds,
        filter: impl Into<Filter>,
        found: &mut Vec<Collider>,
    ) -> Result<(), Error> {
        let rect = rect.checked_box("rect")?;
        self.list(&rect, filter, found, |it| it.shape.overlaps(&rect))
    }

    /// Like [`overlapping`](Self::overlapping), but sharing an edge or a corner counts too.
    pub fn overlapping_inclusive(
        &self,
        rect: impl ToBounds,
        filter: impl Into<Filter>,
        found: &mut Vec<Collider>,
    ) -> Result<(), Error> {
        let rect = rect.checked_box("rect")?;
        let (area, size) = (rect.padded(1), rect.size_units());
        self.list(&area, filter, found, |it| {
            it.shape.any(&area, |piece| piece.grown(size).touches(rect.min))
        })
    }

    /// Whether anything overlaps `rect`.
    pub fn overlaps(&self, rect: impl ToBounds, filter: impl Into<Filter>) -> Result<bool, Error> {
        let (rect, filter) = (rect.checked_box("rect")?, self.scene.checked(filter)?);
        let mut any = false;
        self.scene.search(&rect, filter, |it| any = any || it.shape.overlaps(&rect));
        Ok(any)
    }

    /// The first thing on the line from `from` to `to`.
    ///
    /// A ray that only grazes a surface passes, but never between two things that touch.
    ///
    /// ```
    /// use wallop::{Body, Groups, Rect, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let door = world.add(Body::solid(Rect::new(50.0, 0.0, 8.0, 32.0)))?;
    /// let hit = world.ray([0.0, 4.0], [100.0, 4.0], Groups::SOLID)?.unwrap();
    /// assert_eq!((hit.collider.body(), hit.t, hit.normal), (Some(door), 0.5, Vec2::new(-1.0, 0.0)));
    /// # Ok::<(), wallop::Error>(())
    /// ```
    #[inline]
    pub fn ray(
        &self,
        from: impl ToUnits,
        to: impl ToUnits,
        filter: impl Into<Filter>,
    ) -> Result<Option<Hit>, Error> {
        let (from, to) = (from.checked("from")?, to.checked("to")?);
        Ok(self.scene.ray(from, to - from, &self.scene.checked(filter)?))
    }

    /// The first thing that `rect` would begin to overlap if it moved by `by`.
    ///
    /// Sliding along a face or leaving it is no hit. A plank counts with its whole shape, unless
    /// the filter asks for [planks from above](Filter::planks_from_above).
    pub fn sweep(
        &self,
        rect: impl ToBounds,
        by: impl ToUnits,
        filter: impl Into<Filter>,
    ) -> Result<Option<Hit>, Error> {
        let probe = Probe { start: rect.checked_box("rect")?, by: by.checked("by")? };
        Ok(self.scene.cast(&probe, self.scene.checked(filter)?))
    }

    /// Gives `draw` the figures of everything whose bounds overlap `rect`, for a debug view.
    pub fn figures(
        &self,
        rect: impl ToBounds,
        filter: impl Into<Filter>,
        mut draw: impl FnMut(&Collider, Figure),
    ) -> Result<(), Error> {
        let (rect, filter) = (rect.checked_box("rect")?, self.scene.checked(filter)?);
        self.scene.search(&rect, filter, |it| {
            let collider = self.scene.collider(it.source);
            it.shape.figures(|figure| draw(&collider, figure));
        });
        Ok(())
    }

    fn list(
        &self,
        area: &Bounds,
        filter: impl Into<Filter>,
        found: &mut Vec<Collider>,
        test: impl Fn(&Found) -> bool,
    ) -> Result<(), Error> {
        let filter = self.scene.checked(filter)?;
        found.clear();
        self.scene.search(area, filter, |it| {
            if test(&it) {
                found.push(self.scene.collider(it.source));
            }
        });
        found.sort_unstable_by_key(|collider| self.scene.rank_of(collider));
        Ok(())
    }
}
