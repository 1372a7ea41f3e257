//! The convex pieces of one shape, under a bounding volume hierarchy.

use alloc::vec::Vec;
use core::ops::Range;

use super::hulls::fans;
use crate::geometry::convex::{Convex, Hull, SlantedEdge, edges};
use crate::math::{Anchor, Bounds, Units};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pieces {
    /// Depth first, so a search is one forward pass that skips the branches it misses.
    nodes: Vec<Node>,
    slants: Vec<SlantedEdge>,
    corners: Vec<Units>,
    radius: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    bounds: Bounds,
    content: NodeKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum NodeKind {
    Branch { descendants: usize },
    Leaf(TreePiece),
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct TreePiece {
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
                let piece = TreePiece {
                    slants: first_slant..slants.len(),
                    corners: first_corner..corners.len(),
                };
                leaves.push(Node { bounds, content: NodeKind::Leaf(piece) });
            }
        }
        let mut nodes = Vec::new();
        build_tree(&mut leaves, &mut nodes);
        Self { nodes, slants, corners, radius }
    }

    /// Those of one piece after another.
    pub(crate) fn corners(&self) -> &[Units] {
        &self.corners
    }

    /// What makes the very same pieces again.
    #[cfg(feature = "serde")]
    pub(crate) fn outlines(&self) -> Vec<Vec<Units>> {
        let mut ranges: Vec<_> = self.near(None).map(|(_, piece)| piece.corners.clone()).collect();
        ranges.sort_unstable_by_key(|range| range.start);
        ranges.into_iter().map(|range| self.corners[range].to_vec()).collect()
    }

    #[inline]
    pub(super) fn search(&self, origin: Units, area: &Bounds, mut visit: impl FnMut(Convex)) {
        for (bounds, piece) in self.near(Some(area.moved(-origin))) {
            visit(Convex {
                bounds: bounds.moved(origin),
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
        self.near(area).map(|(bounds, piece)| Hull {
            corners: &self.corners[piece.corners.clone()],
            origin: Units::ZERO,
            ..Hull::upright(*bounds, self.radius)
        })
    }

    /// The piece of a convex polygon, or of a chain of one link.
    #[inline]
    pub(super) fn only(&self) -> Option<Hull<'_>> {
        let ([node], 0) = (&self.nodes[..], self.radius) else { return None };
        let corners = &self.corners[..];
        (corners.len() > 1).then(|| Hull {
            corners,
            origin: Units::ZERO,
            ..Hull::upright(node.bounds, 0)
        })
    }

    #[inline]
    fn near(&self, area: Option<Bounds>) -> impl Iterator<Item = (&Bounds, &TreePiece)> {
        let mut index = 0;
        core::iter::from_fn(move || {
            loop {
                let node = self.nodes.get(index)?;
                index += 1;
                match (&node.content, area.is_none_or(|area| node.bounds.overlaps(&area))) {
                    (NodeKind::Branch { descendants }, false) => index += descendants,
                    (NodeKind::Leaf(piece), true) => return Some((&node.bounds, piece)),
                    _ => {}
                }
            }
        })
    }
}

fn build_tree(leaves: &mut [Node], nodes: &mut Vec<Node>) {
    const FEW: usize = 4;
    let bounds = leaves.iter().map(|leaf| leaf.bounds).reduce(Bounds::union);
    let Some(bounds) = bounds.filter(|_| leaves.len() > FEW) else {
        return nodes.extend_from_slice(leaves);
    };
    let size = bounds.size_units();
    leaves.sort_by_key(|leaf| {
        let center = leaf.bounds.units(Anchor::Center);
        if size.x >= size.y { center.x } else { center.y }
    });
    let branch = nodes.len();
    nodes.push(Node { bounds, content: NodeKind::Branch { descendants: 0 } });
    let (first, second) = leaves.split_at_mut(leaves.len() / 2);
    build_tree(first, nodes);
    build_tree(second, nodes);
    nodes[branch].content = NodeKind::Branch { descendants: nodes.len() - branch - 1 };
}
