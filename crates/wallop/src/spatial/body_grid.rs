//! The broad phase for bodies: hashed grids, one for each order of size.
//!
//! A body is filed once, under the cell that holds its top-left corner, in the finest grid whose
//! cells are no smaller than it is. So a move is a comparison and now and then a relink, no size
//! needs tuning, and all of it is flat `Copy` data.

use alloc::vec::Vec;
use core::num::NonZeroU64;

use super::grid_walk::{GridWalk, hash};
use crate::groups::Groups;
use crate::math::{Bounds, SweptAabb, Units};
use crate::snapshot::copy_flat;

/// The finest cells are 64 px, and each level's are four times as wide as the last one's.
const FINEST_SHIFT: u32 = 14;
const LEVELS: usize = 9;
/// One bit for each grid that holds no actors.
const SCENERY_GRIDS: u32 = 0x5555_5555;
const NONE: u32 = u32::MAX;

/// What a body can be looked up by: the groups that it is in, those that it senses, and whether it
/// is an actor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SearchMask {
    pub(crate) member_of: Groups,
    pub(crate) senses: Groups,
    pub(crate) is_actor: bool,
}

impl SearchMask {
    pub(crate) const ACTORS: Self = Self { is_actor: true, ..Self::members(Groups::NONE) };

    pub(crate) const fn members(groups: Groups) -> Self {
        Self { member_of: groups, senses: Groups::NONE, is_actor: false }
    }

    pub(crate) const fn sensers(groups: Groups) -> Self {
        Self { senses: groups, ..Self::members(Groups::NONE) }
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        self.member_of.intersects(other.member_of)
            | self.senses.intersects(other.senses)
            | (self.is_actor & other.is_actor)
    }

    fn union(self, other: Self) -> Self {
        Self {
            member_of: self.member_of | other.member_of,
            senses: self.senses | other.senses,
            is_actor: self.is_actor | other.is_actor,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct GridLevel {
    bodies: u32,
    /// The exclusive or of their slots. Many a grid holds one large body, which this then names.
    slots: u32,
    /// These two cover every body since the grid was last empty.
    marks: SearchMask,
    largest: Units,
}

#[derive(Clone, Copy, Debug)]
struct Address {
    grid: u8,
    column: i32,
    row: i32,
}

/// An [`Address`] in one word, since every snapshot copies the entries. A column or a row takes
/// 24 bits, which hold those of any search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Packed(NonZeroU64);

#[derive(Clone, Copy, Debug)]
struct GridEntry {
    address: Packed,
    member_of: Groups,
    senses: Groups,
    previous: u32,
    next: u32,
}

#[derive(Debug, Default)]
pub(crate) struct BodyGrid {
    grids: [GridLevel; 2 * LEVELS],
    /// One bit for each grid that has bodies.
    grids_in_use: u32,
    marks: SearchMask,
    groups_of_actors: Groups,
    /// By the body's slot.
    entries: Vec<Option<GridEntry>>,
    /// The first entry of each list: scenery's, then actors'.
    buckets: [Vec<u32>; 2],
}

/// Up to two by two cells, and what is left of their buckets' lists. Walked as one, those have one end to
/// mispredict, and not one each. In a table of 16 buckets or more, no two of the cells share one.
struct CellQuad {
    heads: [u32; 4],
    count: usize,
    corner: Packed,
    /// The bits by which the address of one of its cells may exceed that of the corner.
    spread: u64,
}

impl CellQuad {
    #[inline(always)]
    fn next<'a>(&mut self, grid: &'a BodyGrid) -> Option<(u32, &'a GridEntry)> {
        let head = &mut self.heads[self.count.checked_sub(1)? % 4];
        let (slot, entry) = (*head, grid.entries.get(*head as usize)?.as_ref()?);
        *head = entry.next;
        self.count -= usize::from(entry.next == NONE);
        Some((slot, entry))
    }

    /// A bucket is shared with other cells.
    #[inline(always)]
    fn holds(&self, cell: Packed) -> bool {
        cell.0.get().wrapping_sub(self.corner.0.get()) & !self.spread == 0
    }
}

/// Each level has two grids: one for scenery, then one for actors.
#[inline]
fn shift_of(grid: usize) -> u32 {
    FINEST_SHIFT + grid as u32 / 2 * 2
}

impl Address {
    #[inline]
    fn of(grid: usize, corner: Units) -> Self {
        let shift = shift_of(grid);
        Self {
            grid: grid as u8,
            column: (corner.x >> shift) as i32,
            row: (corner.y >> shift) as i32,
        }
    }

    #[inline(always)]
    fn bucket(self, buckets: usize) -> usize {
        hash(self.column.into(), (self.row + (i32::from(self.grid) << 20)).into(), buckets)
    }
}

impl Packed {
    /// Where the column and the row are in the word.
    const COLUMN: u32 = 8;
    const ROW: u32 = 32;
    /// It makes them positive.
    const BIAS: i32 = 1 << 23;
    const NOT_ZERO: NonZeroU64 = NonZeroU64::new(1 << 63).unwrap();

    #[inline(always)]
    fn of(Address { grid, column, row }: Address) -> Self {
        let [column, row] = [column, row].map(|it| u64::from((it + Self::BIAS) as u32));
        Self(Self::NOT_ZERO | row << Self::ROW | column << Self::COLUMN | u64::from(grid))
    }

    #[inline(always)]
    fn unpacked(self) -> Address {
        let part = |shift: u32| ((self.0.get() >> shift) & 0xFF_FFFF) as i32 - Self::BIAS;
        Address { grid: self.0.get() as u8, column: part(Self::COLUMN), row: part(Self::ROW) }
    }
}

impl GridEntry {
    #[inline(always)]
    fn grid(&self) -> usize {
        self.address.unpacked().grid.into()
    }

    #[inline(always)]
    fn marks(&self) -> SearchMask {
        SearchMask {
            member_of: self.member_of,
            senses: self.senses,
            is_actor: self.grid() % 2 == 1,
        }
    }
}

impl BodyGrid {
    pub(crate) fn insert(&mut self, slot: u32, bounds: &Bounds, marks: SearchMask) {
        let size = bounds.size_units();
        let level = (0..LEVELS)
            .find(|&level| size.reach() <= 1 << shift_of(2 * level))
            .unwrap_or(LEVELS - 1);
        // Actors have grids of their own, so a move need not wade through the crowd to find a wall.
        let number = 2 * level + usize::from(marks.is_actor);
        let grid = &mut self.grids[number];
        (grid.bodies, grid.slots) = (grid.bodies + 1, grid.slots ^ slot);
        grid.marks = grid.marks.union(marks);
        grid.largest = grid.largest.max(size);
        self.grids_in_use |= 1 << number;
        self.marks = self.marks.union(marks);
        if marks.is_actor {
            self.groups_of_actors |= marks.member_of;
        }
        self.make_room(slot, number % 2);
        self.link(slot, Address::of(number, bounds.min), marks);
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        let Some(entry) = self.unlink(slot) else { return };
        let grid = &mut self.grids[entry.grid()];
        (grid.bodies, grid.slots) = (grid.bodies - 1, grid.slots ^ slot);
        if grid.bodies == 0 {
            *grid = GridLevel::default();
            self.grids_in_use &= !(1 << entry.grid());
            self.marks = self
                .grids
                .iter()
                .map(|grid| grid.marks)
                .fold(SearchMask::default(), SearchMask::union);
            let grids = self.grids_with(self.grids_in_use, SearchMask::ACTORS);
            self.groups_of_actors =
                grids.fold(Groups::NONE, |all, (_, grid)| all | grid.marks.member_of);
        }
    }

    /// Follows a body whose corner has moved, and that has kept its size.
    #[inline(always)]
    pub(crate) fn relocate(&mut self, slot: u32, from: Units, to: Units) {
        if Self::leaves_cell(from, to) {
            self.relink(slot, to);
        }
    }

    /// Whether a corner goes from one of the finest cells to another.
    #[inline(always)]
    pub(crate) fn leaves_cell(from: Units, to: Units) -> bool {
        ((from.x ^ to.x) | (from.y ^ to.y)) >> FINEST_SHIFT != 0
    }

    /// All that a body can cover until it does. A search of any of that visits it.
    #[inline(always)]
    pub(crate) fn room_in_cell(bounds: Bounds) -> Bounds {
        let side = 1 << FINEST_SHIFT;
        let corner = Units::new(bounds.min.x & -side, bounds.min.y & -side);
        Bounds::sized(corner, bounds.size_units() + Units::splat(side - 1))
    }

    #[inline(never)]
    fn relink(&mut self, slot: u32, corner: Units) {
        let Some(Some(entry)) = self.entries.get(slot as usize) else { return };
        let address = Address::of(entry.grid(), corner);
        if Packed::of(address) != entry.address
            && let Some(entry) = self.unlink(slot)
        {
            self.link(slot, address, entry.marks());
        }
    }

    /// How many bodies it holds.
    pub(crate) fn len(&self) -> usize {
        self.entries.iter().flatten().count()
    }

    /// Whether the body in `slot` is filed just so, and a search finds it. `None` is for not at all.
    pub(crate) fn holds(&self, slot: u32, filed: Option<(Bounds, SearchMask)>) -> bool {
        let entry = self.entries.get(slot as usize).copied().flatten();
        let Some((entry, (bounds, marks))) = entry.zip(filed) else {
            return entry.is_none() && filed.is_none();
        };
        let mut finds = 0;
        self.search(&Bounds::point(bounds.max), marks, |found| finds += u32::from(found == slot));
        entry.marks() == marks
            && entry.address == Packed::of(Address::of(entry.grid(), bounds.min))
            && finds == u32::from(marks.meets(marks))
    }

    /// Whether a search for `wanted` could find anything at all.
    #[inline]
    pub(crate) fn may_have(&self, wanted: SearchMask) -> bool {
        self.marks.meets(wanted)
    }

    /// At least the groups that its actors sense.
    #[inline(always)]
    pub(crate) fn groups_sensed(&self) -> Groups {
        self.marks.senses
    }

    /// At least the groups that its actors are in.
    #[inline]
    pub(crate) fn groups_of_actors(&self) -> Groups {
        self.groups_of_actors
    }

    /// Visits once each body with any of `wanted` that may touch `area`, in no useful order.
    #[inline(always)]
    pub(crate) fn search(&self, area: &Bounds, wanted: SearchMask, visit: impl FnMut(u32)) {
        self.search_grids(self.grids_in_use, area, wanted, visit);
    }

    /// The same for all but actors.
    #[inline]
    pub(crate) fn search_scenery(&self, area: &Bounds, wanted: SearchMask, visit: impl FnMut(u32)) {
        self.search_grids(self.grids_in_use & SCENERY_GRIDS, area, wanted, visit);
    }

    /// The same for actors alone.
    #[inline]
    pub(crate) fn search_actors(&self, area: &Bounds, wanted: SearchMask, visit: impl FnMut(u32)) {
        self.search_grids(self.grids_in_use & !SCENERY_GRIDS, area, wanted, visit);
    }

    #[inline(always)]
    fn search_grids(
        &self,
        grids: u32,
        area: &Bounds,
        wanted: SearchMask,
        mut visit: impl FnMut(u32),
    ) {
        for (number, grid) in self.grids_with(grids, wanted) {
            if grid.bodies == 1 {
                if self.entries[grid.slots as usize].is_some_and(|it| it.marks().meets(wanted)) {
                    visit(grid.slots);
                }
                continue;
            }
            let (first, last) =
                (Address::of(number, area.min - grid.largest), Address::of(number, area.max));
            let (width, height) = (last.column - first.column, last.row - first.row);
            if !(0..=1).contains(&(width | height)) {
                self.search_widely([first, last], wanted, &mut visit);
                continue;
            }
            let Some(mut block) = self.block(first, last) else { continue };
            while let Some((slot, entry)) = block.next(self) {
                if block.holds(entry.address) & entry.marks().meets(wanted) {
                    visit(slot);
                }
            }
        }
    }

    /// For cells that are at most one apart each way. Most are empty, which this sees in one branch.
    #[inline(always)]
    fn block(&self, first: Address, last: Address) -> Option<CellQuad> {
        let [beside, below] =
            [Address { row: first.row, ..last }, Address { row: last.row, ..first }];
        let all = [self.head(first), self.head(beside), self.head(below), self.head(last)];
        if all[0] & all[1] & all[2] & all[3] == NONE {
            return None;
        }
        let (is_wide, is_high) = (first.column != last.column, first.row != last.row);
        let (mut heads, mut count) = ([NONE; 4], 0);
        for (head, is_new) in all.into_iter().zip([true, is_wide, is_high, is_wide & is_high]) {
            heads[count % 4] = head;
            count += usize::from(is_new & (head != NONE));
        }
        let spread = u64::from(is_wide) << Packed::COLUMN | u64::from(is_high) << Packed::ROW;
        Some(CellQuad { heads, count, corner: Packed::of(first), spread })
    }

    #[inline(never)]
    fn search_widely(
        &self,
        [first, last]: [Address; 2],
        wanted: SearchMask,
        visit: &mut impl FnMut(u32),
    ) {
        let cells = i64::from(last.column - first.column + 1) * i64::from(last.row - first.row + 1);
        if cells > self.entries.len() as i64 {
            return self.scan(first.grid.into(), wanted, visit);
        }
        for row in first.row..last.row + 1 {
            for column in first.column..last.column + 1 {
                for slot in self.filed_at(Address { column, row, ..first }, wanted) {
                    visit(slot);
                }
            }
        }
    }

    /// Visits once each body with any of `wanted` that `swept` may touch by the moment `limit`.
    /// `visit` returns the limit from there on.
    pub(crate) fn search_along(
        &self,
        swept: &SweptAabb,
        wanted: SearchMask,
        mut limit: f64,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        for (number, grid) in self.grids_with(self.grids_in_use, wanted) {
            let shift = shift_of(number);
            let start = Bounds { min: swept.start.min - grid.largest, max: swept.start.max };
            let across = (start.size_units().reach() >> shift) + 2;
            let along = (swept.by.reach() >> shift) + across;
            if across * along > self.entries.len() as i64 {
                self.scan(number, wanted, &mut |slot| limit = visit(slot));
                continue;
            }
            let mut walk =
                GridWalk::new(start, swept.by, Units::splat(1 << shift), i64::MIN..=i64::MAX);
            while let Some(row) = walk.next_row(limit) {
                let (first, last) = walk.columns(&row, limit);
                for column in first..last + 1 {
                    let address =
                        Address { grid: number as u8, column: column as i32, row: row.row as i32 };
                    self.filed_at(address, wanted).for_each(|slot| limit = visit(slot));
                }
            }
        }
    }

    #[inline(always)]
    fn grids_with(
        &self,
        grids: u32,
        wanted: SearchMask,
    ) -> impl Iterator<Item = (usize, &GridLevel)> {
        let mut left = if self.may_have(wanted) { grids } else { 0 };
        let in_use = core::iter::from_fn(move || {
            let number = left.trailing_zeros() as usize;
            left &= left.wrapping_sub(1);
            Some((number, self.grids.get(number)?))
        });
        in_use.filter(move |(_, grid)| grid.marks.meets(wanted))
    }

    /// For a search of more cells than there are bodies.
    fn scan(&self, grid: usize, wanted: SearchMask, visit: &mut dyn FnMut(u32)) {
        for (slot, entry) in (0..).zip(&self.entries) {
            if entry.is_some_and(|it| it.grid() == grid && it.marks().meets(wanted)) {
                visit(slot);
            }
        }
    }

    #[inline]
    fn filed_at(&self, address: Address, wanted: SearchMask) -> impl Iterator<Item = u32> {
        let (mut next, address) = (self.head(address), Packed::of(address));
        core::iter::from_fn(move || {
            loop {
                let (slot, entry) = (next, self.entries.get(next as usize)?.as_ref()?);
                next = entry.next;
                if entry.address == address && entry.marks().meets(wanted) {
                    return Some(slot);
                }
            }
        })
    }

    #[inline(always)]
    fn head(&self, address: Address) -> u32 {
        let buckets = &self.buckets[usize::from(address.grid % 2)];
        buckets[address.bucket(buckets.len())]
    }

    #[inline(always)]
    fn head_mut(&mut self, address: Address) -> &mut u32 {
        let buckets = &mut self.buckets[usize::from(address.grid % 2)];
        let bucket = address.bucket(buckets.len());
        &mut buckets[bucket]
    }

    #[inline]
    fn entry_mut(&mut self, slot: u32) -> Option<&mut GridEntry> {
        self.entries.get_mut(slot as usize)?.as_mut()
    }

    fn link(&mut self, slot: u32, address: Address, marks: SearchMask) {
        let next = core::mem::replace(self.head_mut(address), slot);
        if let Some(next) = self.entry_mut(next) {
            next.previous = slot;
        }
        let (address, SearchMask { member_of, senses, .. }) = (Packed::of(address), marks);
        self.entries[slot as usize] =
            Some(GridEntry { address, member_of, senses, previous: NONE, next });
    }

    fn unlink(&mut self, slot: u32) -> Option<GridEntry> {
        let entry = self.entries.get_mut(slot as usize)?.take()?;
        if let Some(next) = self.entry_mut(entry.next) {
            next.previous = entry.previous;
        }
        match self.entry_mut(entry.previous) {
            Some(previous) => previous.next = entry.next,
            None => *self.head_mut(entry.address.unpacked()) = entry.next,
        }
        Some(entry)
    }

    /// For a body in `slot` that goes into `buckets[kind]`.
    fn make_room(&mut self, slot: u32, kind: usize) {
        let slots = self.entries.len().max(slot as usize + 1);
        self.entries.resize(slots, None);
        // Empty buckets end searches early, but every snapshot copies them.
        let bodies: u32 = self.grids.iter().skip(kind).step_by(2).map(|grid| grid.bodies).sum();
        let wanted = (2 * slots).clamp(16, 16 * bodies as usize);
        if wanted <= self.buckets[kind].len() {
            return;
        }
        self.buckets[kind] = alloc::vec![NONE; wanted.next_power_of_two()];
        for slot in 0..slots {
            if let Some(entry) = self.entries[slot].filter(|entry| entry.grid() % 2 == kind) {
                self.link(slot as u32, entry.address.unpacked(), entry.marks());
            }
        }
    }
}

impl Clone for BodyGrid {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), buckets: self.buckets.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { grids, grids_in_use, marks, groups_of_actors, entries, buckets } = source;
        self.groups_of_actors = *groups_of_actors;
        (self.grids, self.grids_in_use, self.marks) = (*grids, *grids_in_use, *marks);
        copy_flat(&mut self.entries, entries);
        self.buckets.iter_mut().zip(buckets).for_each(|(own, other)| copy_flat(own, other));
    }
}
