//! A fast path for a short shape cast among whole solid tiles: a slab test for each, and no search.
//!
//! It takes a point, a box or a circle that plainly misses, or meets one face first. A test holds it to the
//! same bits as the general cast.

use super::cast_source::Owner;
use super::filter::Filter;
use super::tiles::{Cell, TileLayer, first_cell};
use super::{ColliderKey, Store};
use crate::geometry::{Content, FirstEntry, Hull, slab_entry};
use crate::groups::Groups;
use crate::math::{Bounds, Fraction, Offset, Units};
use crate::query::{
    Backoff, CastPath, Feature, HitReport, MaskNormal, ROUNDING, TimeOfImpact, Trust,
};
use crate::spatial::Bitboard;

/// The blocks of a board, by row and then column.
struct Blocks<'a> {
    tiles: &'a TileLayer,
    first: Units,
    left: Bitboard,
}

impl Iterator for Blocks<'_> {
    type Item = (Cell, Bounds);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let cell = (self.left != 0).then(|| first_cell(self.first, self.left))?;
        self.left &= self.left - 1;
        Some((cell, Bounds::sized(self.tiles.corner_of(cell), self.tiles.cell_size)))
    }
}

impl Store {
    /// `ends` are the shifts at which the mover may end, if those are in doubt. It declines with `None`.
    #[inline(always)]
    pub(crate) fn cast_among_whole_tiles(
        &self,
        path: &CastPath,
        ends: Option<Bounds>,
        filter: Filter,
    ) -> Option<Option<(TimeOfImpact<Owner>, HitReport)>> {
        #[cfg(test)]
        if crate::fast_paths::FastPath::GridCast.is_off() {
            return None;
        }
        let (CastPath { mover, by, .. }, size) = (*path, path.mover.bounds.size_units());
        let Content::Upright { radius } = mover.content else { return None };
        let strays =
            ends.map_or(0, |ends| 1 + (ends.min - by).reach().max((ends.max - by).reach()));
        let area =
            mover.bounds.swept(by).padded(strays + 2 * ROUNDING + 1).within_range("").ok()?;
        let mut is_plain = (size.x == 0) == (size.y == 0) && filter.groups.contains(Groups::SOLID);
        if self.may_have_bodies(filter.groups) {
            self.search_bodies(&area, filter, |_| is_plain = false);
        }
        is_plain.then_some(())?;
        let (found, mut others) = self.board_in(&area, filter.groups, None)?;
        if found.is_some_and(|it| it.2.planks != 0) {
            others.all |= Groups::PLANK;
        }
        (!others.all.intersects(filter.groups)).then_some(())?;
        let Some((layer, tiles, board)) = found.filter(|it| it.2.blocks != 0) else {
            return Some(None);
        };
        let blocks = || Blocks { tiles, first: board.first, left: board.blocks };
        // They come in order of rank, so the first of a tie stays.
        let (mut first, mut tie) = (None::<(Fraction, Units, Cell, Bounds)>, None);
        for (cell, block) in blocks() {
            match (slab_entry(&mover.bounds, by, &block, radius), first) {
                (FirstEntry::Never, _) => {}
                (FirstEntry::Face(t, _), Some((earlier, ..))) if t > earlier => {}
                (FirstEntry::Face(t, normal), Some((earlier, other, ..))) if t == earlier => {
                    tie = if normal == other { tie } else { Some(t) };
                }
                (FirstEntry::Face(t, normal), _) => first = Some((t, normal, cell, block)),
                (FirstEntry::Inside | FirstEntry::Unsure, _) => return None,
            }
        }
        let Some((t, normal, cell, block)) = first else {
            let halo = mover.bounds.padded(strays);
            let misses =
                |(_, block)| matches!(slab_entry(&halo, by, &block, radius), FirstEntry::Never);
            return (ends.is_none() || blocks().all(misses)).then_some(None);
        };
        let owner = (ColliderKey::Tile { layer, cell, tile: tiles.block(cell)?, part: 0 }, 0);
        let toi = TimeOfImpact { t, feature: Feature::Face, owner, normal };
        if tie == Some(t) {
            return None;
        }
        #[cfg(test)]
        crate::fast_paths::FastPath::GridCast.note();

        let near =
            mover.bounds.moved((Offset::from(by) * t.to_f64()).rounded()).padded(2 * ROUNDING);
        let is_flat = Offset::from(normal).is_on_axis();
        let is_in_line = |other: &Bounds| is_flat && normal.dot(other.min - block.min) == 0;
        let around = self.surroundings(filter);
        if !blocks().all(|(other, it)| other == cell || is_in_line(&it) || !it.touches(&near)) {
            let HitReport { t, point, normal, free } = around.report(path, &toi, MaskNormal::Pixel);
            return Some(Some((toi, HitReport { t, point, normal, free })));
        }
        let point =
            toi.point_between(&Hull::upright(mover.bounds, radius), by, &Hull::upright(block, 0))?;
        let is_clear = |shifts: &Bounds| path.is_clear(shifts, &around);
        Some(Some((toi, path.backed_off(&Backoff::new(&toi, by, Trust::Near, &is_clear), point))))
    }
}
