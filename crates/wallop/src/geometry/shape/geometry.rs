//! What a shape holds besides its bounds, and the pieces that the mover sees of it.

use alloc::vec::Vec;

use super::Shape;
use super::pieces::Pieces;
use crate::checksum::Checksum;
use crate::geometry::convex::{Convex, Hull, edges, sturdiness};
use crate::geometry::mask::Mask;
use crate::geometry::silhouette::Silhouette;
use crate::math::{Bounds, Direction, SweptAabb, Transform, Units};

/// A shape that is not a rectangle, relative to the top-left corner of its bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Geometry {
    Cut {
        form: CutForm,
        pieces: Pieces,
        /// The edges of a polygon that face up. Its pieces also have edges inside it.
        tops: Option<Pieces>,
        /// That of a polygon of one piece, or else 0.
        sturdiness: u32,
        checksum: u64,
    },
    Mask {
        mask: Mask,
        transform: Transform,
    },
    /// None of the parts is a compound.
    Compound {
        parts: Vec<Shape>,
    },
}

/// What the pieces were cut from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CutForm {
    Capsule { ends: [Units; 2], radius: i64 },
    Polygon { outlines: Vec<Vec<Units>> },
    Chain { points: Vec<Units> },
}

impl Geometry {
    pub(crate) fn capsule(ends: [Units; 2], radius: i64) -> Self {
        let pieces = Pieces::from_outlines([&ends[..]], radius);
        Self::cut(CutForm::Capsule { ends, radius }, pieces, None)
    }

    pub(crate) fn chain(points: Vec<Units>) -> Self {
        let pieces = Pieces::from_outlines(points.windows(2), 0);
        Self::cut(CutForm::Chain { points }, pieces, None)
    }

    /// The inside is on the right of every outline, and `convex_parts` fill it.
    pub(crate) fn polygon(outlines: Vec<Vec<Units>>, convex_parts: &[Vec<Units>]) -> Self {
        let upward = |[from, to]: &[Units; 2]| from.x < to.x;
        let tops: Vec<_> = outlines.iter().flat_map(|it| edges(it)).filter(upward).collect();
        let tops = Pieces::from_outlines(tops.iter().map(|edge| &edge[..]), 0);
        let pieces = Pieces::from_outlines(convex_parts.iter().map(Vec::as_slice), 0);
        Self::cut(CutForm::Polygon { outlines }, pieces, Some(tops))
    }

    fn cut(form: CutForm, pieces: Pieces, tops: Option<Pieces>) -> Self {
        let checksum = CutContents { form: &form, pieces: &pieces }.checksum();
        let sturdiness = pieces.only().map_or(0, |only| sturdiness(only.corners));
        Self::Cut { form, pieces, tops, sturdiness, checksum }
    }
}

/// A borrowed shape, at a place in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShapeView<'a> {
    pub(crate) bounds: Bounds,
    pub(crate) geometry: Option<&'a Geometry>,
    /// With no geometry: whether it is the circle that fills its bounds, as a round actor is, and not the box.
    pub(crate) is_round: bool,
}

impl ShapeView<'_> {
    #[inline(always)]
    pub(crate) fn is_box(&self) -> bool {
        self.geometry.is_none() && !self.is_round
    }

    /// For one with no geometry.
    #[inline(always)]
    pub(crate) fn silhouette(&self) -> Silhouette {
        Silhouette { bounds: self.bounds, is_round: self.is_round }
    }

    /// Visits the convex pieces whose bounds overlap `area`.
    #[inline(always)]
    pub(crate) fn pieces(&self, area: &Bounds, mut visit: impl FnMut(Convex)) {
        match self.geometry {
            None => {
                visit(Convex { radius: self.silhouette().radius(), ..Convex::of_box(self.bounds) })
            }
            Some(Geometry::Cut { pieces, .. }) => pieces.search(self.bounds.min, area, visit),
            Some(_) => self.loose_pieces(area, &mut visit),
        }
    }

    #[inline(never)]
    fn loose_pieces(&self, area: &Bounds, visit: &mut dyn FnMut(Convex)) {
        match self.geometry {
            Some(Geometry::Mask { mask, transform }) => {
                mask.hulls(transform, self.bounds.min, &SweptAabb::still(*area), &mut |hull| {
                    if hull.bounds.overlaps(area) {
                        hull.as_convex(visit);
                    }
                    None
                });
            }
            _ => self.parts(area).for_each(|part| part.pieces(area, &mut *visit)),
        }
    }

    /// Visits the pieces within `area` that make up the shape's top, for a plank that stops what goes `way`.
    #[inline]
    pub(crate) fn tops(&self, way: Direction, area: &Bounds, mut visit: impl FnMut(Convex)) {
        match self.geometry {
            Some(Geometry::Cut { tops: Some(tops), .. }) if way == Direction::Down => {
                tops.search(self.bounds.min, area, visit)
            }
            None | Some(Geometry::Cut { tops: None, .. }) => self.pieces(area, visit),
            Some(_) => self.loose_tops(way, area, &mut visit),
        }
    }

    #[inline(never)]
    fn loose_tops(&self, way: Direction, area: &Bounds, visit: &mut dyn FnMut(Convex)) {
        match self.geometry {
            Some(Geometry::Mask { mask, transform }) => {
                mask.tops(transform, self.bounds.min, (way, area), &mut |hull| {
                    hull.as_convex(visit)
                });
            }
            Some(Geometry::Cut { form: CutForm::Polygon { outlines }, .. }) => {
                let all = outlines.iter().flat_map(|it| edges(it));
                for mut edge in all.filter(|&[from, to]| (to - from).outward().dot(way.unit()) < 0)
                {
                    if Bounds::spanning(edge[0], edge[1]).moved(self.bounds.min).overlaps(area) {
                        Hull::mended(&mut edge, self.bounds.min).as_convex(visit);
                    }
                }
            }
            _ => self.parts(area).for_each(|part| part.tops(way, area, &mut *visit)),
        }
    }

    /// The same as [`tops`](Self::tops), with the part of a compound that each belongs to.
    #[inline]
    pub(crate) fn tops_by_part(
        &self,
        way: Direction,
        area: &Bounds,
        mut visit: impl FnMut(u32, Convex),
    ) {
        let Some(parts) = self.compound() else { return self.tops(way, area, |top| visit(0, top)) };
        for (number, part) in (0..).zip(parts) {
            part.view(self.bounds.min).tops(way, area, |top| visit(number, top));
        }
    }

    pub(crate) fn compound(&self) -> Option<&[Shape]> {
        if let Some(Geometry::Compound { parts }) = self.geometry { Some(parts) } else { None }
    }

    /// The parts of a compound whose bounds overlap `area`.
    pub(super) fn parts(&self, area: &Bounds) -> impl Iterator<Item = ShapeView<'_>> {
        let parts = self.compound().unwrap_or_default();
        parts.iter().map(|part| part.view(self.bounds.min)).filter(|it| it.bounds.overlaps(area))
    }

    /// Whether any piece near `area` passes `test`.
    #[inline]
    pub(crate) fn any(&self, area: &Bounds, test: impl Fn(Convex) -> bool) -> bool {
        let mut found = false;
        self.pieces(area, |piece| found = found || test(piece));
        found
    }

    #[inline]
    pub(crate) fn overlaps(&self, area: &Bounds) -> bool {
        self.any(area, |piece| piece.grown(area.size_units()).contains(area.min))
    }

    /// Whether it is a mask or a compound, whose pieces are best searched along a line.
    #[inline]
    pub(crate) fn is_mask_or_compound(&self) -> bool {
        matches!(self.geometry, Some(Geometry::Mask { .. } | Geometry::Compound { .. }))
    }
}

/// What a [`Geometry::Cut`] keeps the checksum of.
pub(crate) struct CutContents<'a> {
    pub(crate) form: &'a CutForm,
    pub(crate) pieces: &'a Pieces,
}
