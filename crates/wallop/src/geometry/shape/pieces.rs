//! The convex pieces of one shape, under a bounding volume hierarchy.

use alloc::vec::Vec;
use core::ops::Range;

use super::hulls::fans;
use crate::geometry::convex::{Convex, Hull, SlantedEdge, edges};
use crate::math::{Anchor, Bounds, Units};
use crate::spatial::PackedTree;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pieces {
    /// Neighbours lie together.
    leaves: Vec<Leaf>,
    /// Over the leaves, unless they are few.
    tree: Option<PackedTree>,
    slants: Vec<SlantedEdge>,
    corners: Vec<Units>,
    radius: i64,
}

const EVERYWHERE: Bounds = Bounds { min: Units::splat(i64::MIN), max: Units::splat(i64::MAX) };

/// Up to this many pieces need no tree, and no order.
const FEW: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Leaf {
    bounds: Bounds,
    slants: Range<usize>,
    corners: Range<usize>,
}

impl Pieces {
    /// Each outline is convex and runs clockwise. Two points make a segment.
    pub(super) fn from_outlines<'a>(
        outlines: impl IntoIterator<Item = &'a [Units]>,
        radius: i64,
    ) -> Self {
        let (mut leaves, mut slants, mut corners) = (Vec::new(), Vec::new(), Vec::new());
        for outline in outlines {
            for fan in fans(outline.len()) {
                let (first_slant, first_corner) = (slants.len(), corners.len());
                corners.push(outline[0]);
                corners.extend_from_slice(&outline[fan]);
                let hull = Hull::mended(&mut corners[first_corner..], Units::ZERO);
                let (bounds, count) = (hull.bounds.padded(radius), hull.corners.len().max(1));
                slants.extend(
                    edges(hull.corners).filter_map(|[from, to]| SlantedEdge::between(from, to)),
                );
                corners.truncate(first_corner + count);
                let (slants, corners) = (first_slant..slants.len(), first_corner..corners.len());
                leaves.push(Leaf { bounds, slants, corners });
            }
        }
        sort_by_place(&mut leaves);
        let tree = (leaves.len() > FEW).then(|| PackedTree::new(leaves.iter().map(|it| it.bounds)));
        Self { leaves, tree, slants, corners, radius }
    }

    /// Those of one piece after another.
    pub(crate) fn corners(&self) -> &[Units] {
        &self.corners
    }

    /// What makes the very same pieces again.
    #[cfg(feature = "serde")]
    pub(crate) fn outlines(&self) -> Vec<Vec<Units>> {
        let mut ranges: Vec<_> = self.leaves.iter().map(|piece| piece.corners.clone()).collect();
        ranges.sort_unstable_by_key(|range| range.start);
        ranges.into_iter().map(|range| self.corners[range].to_vec()).collect()
    }

    #[inline(always)]
    pub(super) fn search(&self, origin: Units, area: &Bounds, mut visit: impl FnMut(Convex)) {
        for piece in self.near(area.moved(-origin)) {
            visit(Convex {
                bounds: piece.bounds.moved(origin),
                local_slants: &self.slants[piece.slants.clone()],
                origin,
                grown_by: Units::ZERO,
                radius: self.radius,
            });
        }
    }

    /// The pieces whose bounds overlap `area`, or all of them, in the shape's own space.
    #[inline]
    pub(super) fn hulls(&self, area: Option<Bounds>) -> impl Iterator<Item = Hull<'_>> {
        self.near(area.unwrap_or(EVERYWHERE)).map(|piece| Hull {
            corners: &self.corners[piece.corners.clone()],
            origin: Units::ZERO,
            ..Hull::upright(piece.bounds, self.radius)
        })
    }

    /// The piece of a convex polygon, or of a chain of one link.
    #[inline]
    pub(super) fn only(&self) -> Option<Hull<'_>> {
        let ([leaf], 0) = (&self.leaves[..], self.radius) else { return None };
        let corners = &self.corners[..];
        (corners.len() > 1).then(|| Hull {
            corners,
            origin: Units::ZERO,
            ..Hull::upright(leaf.bounds, 0)
        })
    }

    #[inline(always)]
    fn near(&self, area: Bounds) -> impl Iterator<Item = &Leaf> {
        let (mut in_tree, mut each) =
            (self.tree.as_ref().map(|tree| tree.search(&area)), self.leaves.iter());
        core::iter::from_fn(
            #[inline(always)]
            move || match &mut in_tree {
                Some(search) => self.leaves.get(search.next()?),
                None => each.find(|leaf| leaf.bounds.overlaps(&area)),
            },
        )
    }
}

/// Puts them in the order of the leaves of a k-d tree.
fn sort_by_place(leaves: &mut [Leaf]) {
    let bounds = leaves.iter().map(|leaf| leaf.bounds).reduce(Bounds::union);
    let Some(size) = bounds.filter(|_| leaves.len() > FEW).map(|it| it.size_units()) else {
        return;
    };
    leaves.sort_by_key(|leaf| {
        let center = leaf.bounds.units(Anchor::Center);
        if size.x >= size.y { center.x } else { center.y }
    });
    let (first, second) = leaves.split_at_mut(leaves.len() / 2);
    sort_by_place(first);
    sort_by_place(second);
}
