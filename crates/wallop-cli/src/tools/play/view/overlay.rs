//! Solids that the art shows through.

use wallop::{Contact, Figure, Groups, Role, Vec2, World};

use crate::runtime::debug_draw::palette;
use crate::runtime::{Canvas, ColliderKind, Lens, across, is_touched, lerp};
use crate::tools::shapes;

/// An edge is tested for whether it is a seam in pieces of this length on the canvas.
const PIECE: f32 = 24.0;
const MOST_PIECES: f32 = 256.0;

pub(super) fn solids(
    canvas: &mut dyn Canvas,
    lens: &Lens,
    world: &World,
    contacts: &[Contact],
    width: f32,
) {
    let color = palette::of(ColliderKind::Solid);
    let mut found = Vec::new();
    let mut is_solid =
        |at: Vec2| world.at_point(at, Groups::SOLID, &mut found).is_ok() && !found.is_empty();
    shapes::each(world, lens.visible, Groups::SOLID, |collider, figures| {
        if collider.role != Role::Solid {
            return;
        }
        let inside = color.opacity(if is_touched(contacts, collider) { 0.5 } else { 0.25 });
        for figure in figures.iter().map(|&figure| lens.figure(figure)) {
            canvas.solid(figure, inside);
            if let Figure::Capsule { ends, radius } = figure {
                canvas.ring(ends, radius, width, color);
            }
        }
        // Solids that lie flush show as the one shape that they are.
        for [from, to] in shapes::edges(figures) {
            let count = ((to - from).length() * lens.zoom / PIECE).ceil().clamp(1.0, MOST_PIECES);
            let aside = across((to - from).normalized()) * (0.25 / lens.zoom);
            for piece in 0..count as u32 {
                let [start, middle, end] =
                    [0.0, 0.5, 1.0].map(|it| lerp(from, to, (piece as f32 + it) / count));
                if !(is_solid(middle + aside) && is_solid(middle - aside)) {
                    canvas.line([start, end].map(|it| lens.point(it)), width, color);
                }
            }
        }
    });
}
