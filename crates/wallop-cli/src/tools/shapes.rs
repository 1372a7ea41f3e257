//! What a world holds, shape by shape.

use wallop::{Collider, Figure, Groups, Rect, Vec2, World};

use crate::runtime::{RectExt, within_space};

/// Gives `visit` each shape near `area` in turn, with its figures. It keeps no list of them.
pub(super) fn each(
    world: &World,
    area: Rect,
    groups: Groups,
    mut visit: impl FnMut(&Collider, &[Figure]),
) {
    let (mut owner, mut figures) = (None, Vec::new());
    // Only an area that is not finite is refused, and nothing is in that.
    _ = world.figures(within_space(area), groups, |collider, figure| {
        if let Some(last) = owner.replace(*collider).filter(|last| last != collider) {
            visit(&last, &figures);
            figures.clear();
        }
        figures.push(figure);
    });
    owner.inspect(|last| visit(last, &figures));
}

/// The straight edges round a shape. Those of a rectangle run clockwise.
pub(super) fn edges(figures: &[Figure]) -> impl Iterator<Item = [Vec2; 2]> {
    let sides = match figures {
        [Figure::Rect(rect)] => {
            let [a, b, c, d] = rect.corners();
            Some([[a, b], [b, c], [c, d], [d, a]])
        }
        _ => None,
    };
    let lines = figures.iter().filter_map(|figure| match figure {
        Figure::Line(ends) => Some(*ends),
        _ => None,
    });
    sides.into_iter().flatten().chain(lines)
}

/// Whether it is a polyline, which has no inside.
pub(super) fn is_chain(figures: &[Figure]) -> bool {
    figures.iter().all(|figure| matches!(figure, Figure::Line(_)))
}

/// The box round `area` and whatever collides outside it.
pub(super) fn extent(world: &World, area: Rect) -> Rect {
    let layers = world.layers().filter_map(|layer| world.layer(layer).ok()?.bounds());
    let bodies = world.bodies().filter_map(|body| world.bounds(body).ok());
    layers.chain(bodies).fold(area, |extent, bounds| extent.union(bounds.rect()))
}
