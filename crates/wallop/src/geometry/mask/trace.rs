//! Cheaper stand-ins for a mask: its outline, its convex hull and probe points.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::Mask;
use super::chunk::SIDE;
use super::pieces::runs;
use super::simplify::simplify;
use crate::error::Error;
use crate::geometry::convex::{edges, wrap};
use crate::geometry::shape::Shape;
use crate::math::{UNITS_PER_PIXEL, Units, Vec2, distance_to_units};

/// The outline of some pixels that are joined by their edges.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Island {
    /// The corners of its outer edge, clockwise.
    pub border: Vec<Vec2>,
    /// The corners of each hole in it, counter-clockwise.
    pub holes: Vec<Vec<Vec2>>,
}

impl Mask {
    /// The edges of the set pixels as polygons with holes, from the top down.
    ///
    /// Corners are dropped for as long as the outline stays within `tolerance` px of the true one,
    /// but no island or hole is. 0 keeps every step, and 1 straightens stairs.
    ///
    /// ```
    /// let ring = wallop::Mask::from_fn(3, 3, |x, y| (x, y) != (1, 1))?;
    /// let islands = ring.outline(0.0)?;
    /// assert_eq!((islands.len(), islands[0].border.len(), islands[0].holes.len()), (1, 4, 1));
    /// # Ok::<(), wallop::Error>(())
    /// ```
    pub fn outline(&self, tolerance: f32) -> Result<Vec<Island>, Error> {
        let tolerance = distance_to_units(tolerance, "tolerance")? as f64 / UNITS_PER_PIXEL as f64;
        let mut islands = Vec::<Island>::new();
        // The island of each left edge that has been traced, and that the scan has yet to pass.
        let mut traced = BTreeMap::new();
        let mut island_before = 0;
        for start in self.pixels(|column, y| self.left_edges(column, y)) {
            if !traced.contains_key(&(start.y, start.x)) {
                let corners = self.trace(start);
                let is_border = edges(&corners).map(|[from, to]| from.cross(to)).sum::<i64>() > 0;
                // The scan meets a hole where it has just left the island round it.
                let island = if is_border { islands.len() } else { island_before };
                for [from, to] in edges(&corners) {
                    traced.extend((to.y..from.y).map(|y| ((y, from.x), island)));
                }
                let points = simplify(&corners, tolerance).into_iter().map(to_point).collect();
                match islands.get_mut(island) {
                    Some(island) => island.holes.push(points),
                    None => islands.push(Island { border: points, holes: Vec::new() }),
                }
            }
            island_before = traced.remove(&(start.y, start.x)).unwrap_or(island_before);
        }
        Ok(islands)
    }

    /// The corners, clockwise, of the smallest convex polygon around the set pixels. It has none if
    /// no pixel is set.
    pub fn hull(&self) -> Vec<Vec2> {
        let mut corners = Vec::new();
        for y in 0..self.size().y {
            let words =
                (0..self.chunks_across()).map(|column| (column * SIDE, self.word(column, y)));
            let mut ends =
                words.flat_map(|(x, word)| runs(word, word).flatten().map(move |end| x + end));
            for x in [ends.next(), ends.last()].into_iter().flatten() {
                corners.extend([Units::new(x, y), Units::new(x, y + 1)]);
            }
        }
        let mut room = corners.repeat(2);
        wrap(&mut corners, &mut room).iter().copied().map(to_point).collect()
    }

    /// The pixels whose bits `chosen` sets for a column of chunks and a row, in reading order.
    pub(crate) fn pixels(&self, chosen: impl Fn(i64, i64) -> u64) -> impl Iterator<Item = Units> {
        let words = (0..self.size().y)
            .flat_map(|y| (0..self.chunks_across()).map(move |column| (column, y)));
        words.flat_map(move |(column, y)| {
            let bits = runs(chosen(column, y), u64::MAX).flat_map(|[start, end]| start..end);
            bits.map(move |bit| Units::new(column * SIDE + bit, y))
        })
    }

    /// The corners of the outline that runs up the left edge of the pixel `start`, with the set
    /// pixels on its right. Where two touch at a corner only, it turns away between them.
    fn trace(&self, start: Units) -> Vec<Units> {
        const UP: Units = Units::new(0, -1);
        let (mut at, mut way, mut corners) = (start, UP, Vec::new());
        loop {
            let right = -way.outward();
            let is_set_ahead = |side: Units| {
                let pixel = at + (way + side).min(Units::ZERO);
                self.get(pixel.x as i32, pixel.y as i32)
            };
            let next = match (is_set_ahead(right), is_set_ahead(-right)) {
                (false, _) => right,
                (true, false) => way,
                (true, true) => -right,
            };
            corners.extend((next != way).then_some(at));
            (at, way) = (at + next, next);
            if (at, way) == (start, UP) {
                return corners;
            }
        }
    }
}

fn to_point(pixel: Units) -> Vec2 {
    (pixel * UNITS_PER_PIXEL).to_pixels()
}

impl Shape {
    /// The [outline](Mask::outline) of `mask`, filled. Several islands make a compound.
    pub fn outline_of(mask: &Mask, tolerance: f32) -> Result<Self, Error> {
        let islands = mask.outline(tolerance)?.into_iter();
        let filled = islands.map(|island| Self::polygon_with_holes(island.border, island.holes));
        // At a large tolerance, a thin island may have nothing left beside its holes.
        let filled = filled.filter(|part| !matches!(part, Err(Error::NoArea { .. })));
        match &filled.collect::<Result<Vec<_>, _>>()?[..] {
            [] => Err(Error::NoArea { argument: "mask" }),
            [only] => Ok(only.clone()),
            parts => Self::compound(parts),
        }
    }
}
