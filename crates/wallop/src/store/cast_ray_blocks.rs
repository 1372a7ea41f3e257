//! A fast path for a ray that meets only whole solid tiles, and those not at a corner.
//!
//! A test holds it to the same bits as the general cast.

use super::cast::Hit;
use super::cast_source::Owner;
use super::filter::Filter;
use super::tiles::{BlockEntry, Trace};
use super::{ColliderKey, Store};
use crate::geometry::Convex;
use crate::groups::Groups;
use crate::math::{Advance, Bounds, Fraction, Given, Offset, SweptAabb, Units, Vec2};
use crate::query::{
    Backoff, CastPath, Feature, HitReport, ROUNDING, TimeOfImpact, Trust, time_at_flat_face,
};

/// The slot of a layer, and where a ray goes into one of its blocks.
type LayerEntry = (u32, BlockEntry);

impl Store {
    /// The first block that a ray meets, with nothing else within rounding of there. It declines with `None`.
    #[inline(always)]
    pub(super) fn ray_among_blocks(
        &self,
        start: Units,
        by: Units,
        filter: Filter,
    ) -> Option<Option<LayerEntry>> {
        if !filter.groups.contains(Groups::SOLID) {
            return None;
        }
        let first = match self.only_layer(filter.groups) {
            Some((layer, tiles)) => match tiles.trace(start, by, filter.groups) {
                Trace::Block(entry) => Some((layer, entry)),
                Trace::Clear => None,
                Trace::Unsure => return None,
            },
            None => self.first_block_of_any_layer(start, by, filter.groups)?,
        };
        let nears_body = || self.nears_body(start, by, filter, first.map(|(_, entry)| entry.t));
        (!self.may_have_bodies(filter.groups) || !nears_body()).then_some(first)
    }

    /// It declines with `None`.
    #[inline(never)]
    fn first_block_of_any_layer(
        &self,
        start: Units,
        by: Units,
        groups: Groups,
    ) -> Option<Option<LayerEntry>> {
        let mut first = None::<LayerEntry>;
        for (layer, tiles) in
            self.layers_near(|| Bounds::point(start).swept(by).padded(1), Filter::new(groups))
        {
            match tiles.trace(start, by, groups) {
                Trace::Block(entry) if first.is_some_and(|(_, it)| it.t == entry.t) => return None,
                Trace::Block(entry) if first.is_none_or(|(_, it)| entry.t < it.t) => {
                    first = Some((layer, entry));
                }
                Trace::Block(_) | Trace::Clear => {}
                Trace::Unsure => return None,
            }
        }
        let Some((layer, entry)) = first else { return Some(None) };
        let (near, mut is_alone) = (around(start, by, entry.t), true);
        for (_, tiles) in
            self.layers_near(|| near, Filter::new(groups)).filter(|&(other, _)| other != layer)
        {
            tiles.search(&near, |_, tile| is_alone &= !tiles.has_part_in(tile, groups));
        }
        is_alone.then_some(first)
    }

    /// Whether a ray touches the bounds of a body before it `stops`, or one is within rounding of there.
    #[inline(never)]
    fn nears_body(&self, start: Units, by: Units, filter: Filter, stops: Option<Fraction>) -> bool {
        let (swept, mut any) = (SweptAabb { start: Bounds::point(start), by }, false);
        let until = stops.unwrap_or(Fraction::ONE);
        self.search_bodies_along(&swept, filter, until.to_f64(), |found| {
            let interval = Convex::of_box(found.shape.bounds).span(start, by);
            any |= interval.is_some_and(|interval| interval.enter <= until);
            if any { 0.0 } else { until.to_f64() }
        });
        if let Some(t) = stops {
            self.search_bodies(&around(start, by, t), filter, |_| any = true);
        }
        any
    }

    /// What to tell of such a block to a game that has `given` the ray's ends.
    #[inline(always)]
    pub(super) fn hit_on_block(
        &self,
        (layer, BlockEntry { cell, tile, t, normal }): LayerEntry,
        [start, by]: [Units; 2],
        given: [Given; 2],
        filter: Filter,
    ) -> Hit {
        let owner: Owner = (ColliderKey::Tile { layer, cell, tile, part: 0 }, 0);
        let toi = TimeOfImpact { t, feature: Feature::Face, owner, normal };
        let (reached, advance) =
            (Offset::from(by) * t.to_f64(), Advance::between(given[0], given[1]));
        let (point, free) = (reached.beyond(start), start + reached.rounded());
        let time = match advance {
            _ if is_exact_in_floats(given) => Some(toi.time()),
            Some(advance) => time_at_flat_face(&toi, reached, &advance, Trust::Near),
            None => Some(toi.time()).filter(|_| free.reach() < 1 << 24),
        };
        let report = match time {
            Some(t) => HitReport { t, point, normal: Offset::from(normal).narrowed(), free },
            None => self.report_far_out((t, normal), [start, by], given, filter),
        };
        self.hit_of(&toi, report)
    }

    /// For where a game's floats are nearly as coarse as the lattice, or coarser.
    #[inline(never)]
    fn report_far_out(
        &self,
        (t, normal): (Fraction, Units),
        [start, by]: [Units; 2],
        [from, to]: [Given; 2],
        filter: Filter,
    ) -> HitReport {
        let toi = TimeOfImpact { t, feature: Feature::Face, owner: (), normal };
        let (mover, advance) = (&Bounds::point(start).into(), Advance::between(from, to));
        let path = CastPath { mover, by, advance };
        let is_clear = |shifts: &Bounds| path.is_clear(shifts, &self.surroundings(filter));
        let point = (Offset::from(by) * t.to_f64()).beyond(start);
        path.backed_off(&Backoff::new(&toi, by, Trust::Near, &is_clear), point)
    }
}

/// Whether a ray's ends are on the lattice, as the places of bodies and cells are, and `f32` holds every
/// unit of its way. The game's sum then errs by an eighth of a unit at most, and so rounds onto the face.
#[inline(always)]
fn is_exact_in_floats([from, to]: [Given; 2]) -> bool {
    let (at, by) = (Vec2::from(from.roughly()), Vec2::from(to.roughly()) - from.roughly().into());
    let is_short = (by.x.abs() < 4096.0) & (by.y.abs() < 4096.0);
    let is_near = (at.x.abs() < 61_440.0) & (at.y.abs() < 61_440.0);
    from.is_on_lattice() & to.is_on_lattice() && is_short & is_near
}

/// All that is within rounding of where a ray is at the moment `t`.
fn around(start: Units, by: Units, t: Fraction) -> Bounds {
    Bounds::point(start + (Offset::from(by) * t.to_f64()).rounded()).padded(ROUNDING)
}
