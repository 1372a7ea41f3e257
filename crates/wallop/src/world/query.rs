//! Questions about what is where.

use alloc::vec::Vec;

use super::course::Surroundings;
use super::{Found, Scene, Source, World};
use crate::query::first_overlap;
use crate::{Bounds, Collider, Error, Figure, Filter, Hit, Posed, ToBounds, ToShape, ToUnits};

impl World {
    /// Replaces `found` with what is at `point`: tile layers before bodies, then by key, then by
    /// row and column. A body that is a compound comes once for each part that is there.
    ///
    /// A point on a border belongs to what lies just to its right or, on a level edge, just below.
    pub fn at_point(
        &self,
        point: impl ToUnits,
        filter: impl Into<Filter>,
        found: &mut Vec<Collider>,
    ) -> Result<(), Error> {
        let point = point.checked("point")?;
        self.list(&Bounds::point(point), self.scene.checked(filter)?, found, |it| {
            Posed::from(it.shape).owns(point)
        })
    }

    /// Replaces `found` with what overlaps `shape`, in the order of [`at_point`](Self::at_point).
    /// Sharing an edge or a corner is not overlapping.
    pub fn overlapping(
        &self,
        shape: impl ToShape,
        filter: impl Into<Filter>,
        found: &mut Vec<Collider>,
    ) -> Result<(), Error> {
        let (shape, filter) = (shape.checked_posed("shape")?, self.scene.checked(filter)?);
        self.list(&shape.bounds, filter, found, |it| self.scene.is_overlapped(it, &shape, filter))
    }

    /// Like [`overlapping`](Self::overlapping), but sharing an edge or a corner counts too.
    pub fn overlapping_inclusive(
        &self,
        shape: impl ToShape,
        filter: impl Into<Filter>,
        found: &mut Vec<Collider>,
    ) -> Result<(), Error> {
        let (shape, filter) = (shape.checked_posed("shape")?, self.scene.checked(filter)?);
        self.list(&shape.bounds, filter, found, |it| shape.touches(&it.shape.into()))
    }

    /// Whether anything overlaps `shape`.
    pub fn overlaps(&self, shape: impl ToShape, filter: impl Into<Filter>) -> Result<bool, Error> {
        let (shape, filter) = (shape.checked_posed("shape")?, self.scene.checked(filter)?);
        let mut any = false;
        self.scene.search(&shape.bounds.padded(1), filter, |it| {
            any = any || self.scene.is_overlapped(&it, &shape, filter);
        });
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

    /// Replaces `hits` with everything on the line from `from` to `to`, each where the line first
    /// goes into it, in that order. The first is what [`ray`](Self::ray) gives.
    pub fn ray_all(
        &self,
        from: impl ToUnits,
        to: impl ToUnits,
        filter: impl Into<Filter>,
        hits: &mut Vec<Hit>,
    ) -> Result<(), Error> {
        let (from, to, filter) =
            (from.checked("from")?, to.checked("to")?, self.scene.checked(filter)?);
        self.scene.cast_through(&Bounds::point(from).into(), to - from, filter, hits);
        Ok(())
    }

    /// The first thing that `shape` would begin to overlap if it moved by `by`.
    ///
    /// Sliding along a face or leaving it is no hit. A plank counts with its whole shape, unless
    /// the filter asks for [planks from above](Filter::planks_from_above).
    pub fn sweep(
        &self,
        shape: impl ToShape,
        by: impl ToUnits,
        filter: impl Into<Filter>,
    ) -> Result<Option<Hit>, Error> {
        let (shape, by) = (shape.checked_posed("shape")?, by.checked("by")?);
        let strike = self.scene.cast_shape(&shape, by, self.scene.checked(filter)?);
        Ok(strike.map(|strike| self.scene.hit(&strike, &shape, by)))
    }

    /// Replaces `hits` with everything that `shape` would overlap on its way, each where it begins
    /// to, in that order. The first is what [`sweep`](Self::sweep) gives.
    pub fn sweep_all(
        &self,
        shape: impl ToShape,
        by: impl ToUnits,
        filter: impl Into<Filter>,
        hits: &mut Vec<Hit>,
    ) -> Result<(), Error> {
        let (shape, by) = (shape.checked_posed("shape")?, by.checked("by")?);
        self.scene.cast_through(&shape, by, self.scene.checked(filter)?, hits);
        Ok(())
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
            it.shape.figures(&rect, &mut |figure| draw(&collider, figure));
        });
        Ok(())
    }

    fn list(
        &self,
        bounds: &Bounds,
        filter: Filter,
        found: &mut Vec<Collider>,
        test: impl Fn(&Found) -> bool,
    ) -> Result<(), Error> {
        found.clear();
        self.scene.search(&bounds.padded(1), filter, |it| match (it.source, it.shape.compound()) {
            (Source::Body(_), Some(parts)) => {
                let parts =
                    (0..).zip(parts).map(|(number, part)| (number, part.view(it.shape.bounds.min)));
                let met = parts.filter(|&(_, shape)| test(&Found { shape, ..it }));
                found.extend(met.map(|(part, _)| self.scene.collider_part((it.source, part))));
            }
            _ => found.extend(test(&it).then(|| self.scene.collider(it.source))),
        });
        found.sort_unstable_by_key(|collider| (self.scene.rank_of(collider), collider.part));
        Ok(())
    }
}

impl Scene {
    /// Whether `shape` overlaps `found`, which is merged with whatever else passes `filter`.
    #[inline]
    pub(crate) fn is_overlapped(&self, found: &Found, shape: &Posed, filter: Filter) -> bool {
        let size = shape.bounds.size_units();
        if shape.is_box() && found.shape.geometry.is_none() && size.x > 0 && size.y > 0 {
            return found.shape.bounds.overlaps(&shape.bounds);
        }
        let merged = Surroundings::new(self, Filter { planks_from_above: false, ..filter });
        first_overlap(shape, &found.shape.into(), &merged.of_role(found.role)).is_some()
    }
}
