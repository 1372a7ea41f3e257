//! The convex pieces of one shape, under a tree of their bounds.

use alloc::vec::Vec;
use core::ops::Range;

use super::bounds_of;
use crate::convex::{Convex, Slant};
use crate::math::{Anchor, Bounds, Units};

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Pieces {
    /// Depth first, so a search is one forward pass that skips the branches it misses.
    nodes: Vec<Node>,
    slants: Vec<Slant>,
    radius: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    bounds: Bounds,
    content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Content {
    Branch { descendants: usize },
    Piece { slants: Range<usize> },
}

impl Pieces {
    /// Each outline is convex and runs clockwise. Two points make a segment.
    pub(super) fn from_outlines<'a>(
        outlines: impl IntoIterator<Item = &'a [Units]>,
        radius: i64,
    ) -> Self {
        let (mut leaves, mut slants) = (Vec::new(), Vec::new());
        for outline in outlines {
            let Some(bounds) = bounds_of(outline) else { continue };
            let first = slants.len();
            slants.extend(edges(outline).filter_map(|[from, to]| Slant::between(from, to)));
            let content = Content::Piece { slants: first..slants.len() };
            leaves.push(Node { bounds: bounds.padded(radius), content });
        }
        let mut nodes = Vec::new();
        build_tree(&mut leaves, &mut nodes);
        Self { nodes, slants, radius }
    }

    #[inline]
    pub(super) fn search<'a>(
        &'a self,
        origin: Units,
        area: &Bounds,
        mut visit: impl FnMut(Convex<'a>),
    ) {
        let area = area.moved(-origin);
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            match (&node.content, node.bounds.overlaps(&area)) {
                (Content::Branch { descendants }, false) => index += descendants,
                (Content::Piece { slants }, true) => visit(Convex {
                    bounds: node.bounds.moved(origin),
                    local_slants: &self.slants[slants.clone()],
                    origin,
                    grown_by: Units::ZERO,
                    radius: self.radius,
                }),
                _ => {}
            }
            index += 1;
        }
    }
}

/// The edges of a closed outline.
pub(super) fn edges(outline: &[Units]) -> impl Iterator<Item = [Units; 2]> {
    outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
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
    nodes.push(Node { bounds, content: Content::Branch { descendants: 0 } });
    let (first, second) = leaves.split_at_mut(leaves.len() / 2);
    build_tree(first, nodes);
    build_tree(second, nodes);
    nodes[branch].content = Content::Branch { descendants: nodes.len() - branch - 1 };
}
