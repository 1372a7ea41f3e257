//! A mask as convex pieces: the runs of set pixels in its rows.
//!
//! A run ends where its pixels or its word do, never where a search does, so every search sees the
//! same pieces.

use super::chunk::SIDE;
use super::{Mask, bits_between};
use crate::geometry::convex::Hull;
use crate::geometry::shape::{GO_ON, STOP};
use crate::math::{Bounds, Direction, Keeps, SweptAabb, Transform, UNITS_PER_PIXEL, Units};
use crate::spatial::GridWalk;

const PIXEL: Units = Units::splat(UNITS_PER_PIXEL);

impl Mask {
    /// Visits the pieces near `swept`. `visit` may return the moment to look until.
    pub(crate) fn hulls(
        &self,
        transform: &Transform,
        origin: Units,
        swept: &SweptAabb,
        visit: &mut dyn FnMut(&Hull) -> Option<f64>,
    ) {
        let (transform, mut limit) = (transform.moved(origin), GO_ON);
        self.words_near(&transform, swept, |column, y, window| {
            let word = self.word(column, y);
            // Rounding leaves cracks between turned rows. Runs that are two rows high cover them.
            let below =
                if transform.keeps == Keeps::Nothing { self.word(column, y + 1) } else { 0 };
            for (word, height) in [(word, 1), (word & below, 2)] {
                for [start, end] in runs(word, window) {
                    let corner = Units::new(column * SIDE + start, y);
                    let run = Bounds::sized(corner, Units::new(end - start, height));
                    place(run, &transform, |hull| {
                        limit = visit(&Hull { is_patch: height == 2, ..hull }).unwrap_or(limit);
                    });
                    if limit == STOP {
                        return STOP;
                    }
                }
            }
            limit
        });
    }

    /// Visits the edges within `area` that have a set pixel below them and a clear one above, if below is `way`.
    pub(crate) fn tops(
        &self,
        transform: &Transform,
        origin: Units,
        (way, area): (Direction, &Bounds),
        visit: &mut dyn FnMut(&Hull),
    ) {
        let transform = transform.moved(origin);
        let leans =
            |along: Units| transform.linear(along.into()).dot(way.to_the_right().unit().into());
        let turn = if transform.mirrors() { -1.0 } else { 1.0 };
        // An edge of a clockwise outline faces up if it runs to the right.
        let (top, left) = (turn * leans(Units::new(1, 0)), turn * leans(Units::new(0, -1)));
        let mut edge = |corner: Units, size: Units| {
            place(Bounds::sized(corner, size), &transform, |hull| {
                if hull.bounds.overlaps(area) {
                    visit(&hull);
                }
            });
        };
        self.words_near(&transform, &SweptAabb::still(*area), |column, y, window| {
            let word = self.word(column, y);
            if top != 0.0 {
                let (beside, row) = if top > 0.0 { (y - 1, y) } else { (y + 1, y + 1) };
                for [start, end] in runs(word & !self.word(column, beside), window) {
                    edge(Units::new(column * SIDE + start, row), Units::new(end - start, 0));
                }
            }
            if left != 0.0 {
                let (edges, side) = if left > 0.0 {
                    (self.left_edges(column, y), 0)
                } else {
                    (self.right_edges(column, y), 1)
                };
                for [x, _] in runs(edges, window) {
                    edge(Units::new(column * SIDE + x + side, y), Units::new(0, 1));
                }
            }
            GO_ON
        });
    }

    /// Visits words by their column and row, with the bits of them that may be near `swept`.
    #[inline]
    fn words_near(
        &self,
        transform: &Transform,
        swept: &SweptAabb,
        mut visit: impl FnMut(i64, i64, u64) -> f64,
    ) {
        let whole = (Bounds::sized(Units::ZERO, self.size_units()), Units::ZERO);
        let (mut start, by) = transform.undo(&swept.start, swept.by).unwrap_or(whole);
        if transform.keeps == Keeps::Nothing {
            start.min.y -= UNITS_PER_PIXEL;
        }
        let last = self.size() - Units::splat(1);
        if by == Units::ZERO {
            let [min, max] = [start.min - Units::splat(1), start.max + Units::splat(1)];
            let pixel = |units: i64| units.div_euclid(UNITS_PER_PIXEL);
            let (left, right) = (pixel(min.x), pixel(max.x));
            let columns = left.max(0) / SIDE..right.min(last.x).div_euclid(SIDE) + 1;
            let window =
                |column: i64| bits_between(left - column * SIDE, right + 1 - column * SIDE);
            let rows = pixel(min.y).max(0)..pixel(max.y).min(last.y) + 1;
            // Most of an actor's height is air, which a quick pass down each column skips.
            let first_inked = |column| self.first_inked_row(column, rows.clone(), window(column));
            for row in columns.clone().filter_map(first_inked).min().unwrap_or(rows.end)..rows.end {
                for column in columns.clone() {
                    let window = window(column);
                    if self.word(column, row) & window != 0 && visit(column, row, window) == STOP {
                        return;
                    }
                }
            }
            return;
        }
        let (mut walk, mut limit) = (GridWalk::new(start, by, PIXEL, 0..=last.y), GO_ON);
        while let Some(row) = walk.next_row(limit) {
            let (left, right) = walk.columns(&row, limit);
            for column in left.max(0) / SIDE..=right.min(last.x).div_euclid(SIDE) {
                let window = bits_between(left - column * SIDE, right + 1 - column * SIDE);
                limit = visit(column, row.row, window);
                if limit == STOP {
                    return;
                }
            }
        }
    }
}

/// Visits a box of pixels as `transform` puts it.
#[inline]
fn place(pixels: Bounds, transform: &Transform, visit: impl FnOnce(Hull)) {
    let apply = |pixel: Units| transform.apply(pixel * UNITS_PER_PIXEL);
    if transform.keeps != Keeps::Nothing {
        return visit(Hull::upright(Bounds::spanning(apply(pixels.min), apply(pixels.max)), 0));
    }
    let [a, b, c, d] = pixels.corners();
    let mut corners = [apply(a), apply(b), apply(c), apply(d)];
    if transform.mirrors() {
        corners.reverse();
    }
    visit(Hull::mended(&mut corners, Units::ZERO));
}

/// Where each run of set bits that reaches into `window` starts and ends.
#[inline]
pub(crate) fn runs(word: u64, window: u64) -> impl Iterator<Item = [i64; 2]> {
    let mut left = word & window;
    core::iter::from_fn(move || {
        let bit = (left != 0).then(|| left.trailing_zeros())?;
        let start = bit + 1 - (word << (63 - bit)).leading_ones();
        let end = bit + (word >> bit).trailing_ones();
        left &= u64::MAX.unbounded_shl(end);
        Some([start.into(), end.into()])
    })
}
