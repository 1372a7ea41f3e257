//! Draws what collides in a world, with the contacts of its hero.

mod collider_kind;
pub(crate) mod palette;

use std::collections::HashSet;
use wallop::{
    BodyId, Cell, Collider, Contact, Contacts, Figure, Groups, LayerId, Rect, Role, Vec2, World,
};

pub(crate) use collider_kind::ColliderKind;

use super::camera::Lens;
use super::canvas::{Canvas, Color, Font};
use super::geometry::{RectExt, within_space};

/// Lays what collides over a game's own picture, with the contacts of its hero.
pub(crate) fn draw_shapes(canvas: &mut dyn Canvas, lens: &Lens, world: &World, hero: BodyId) {
    canvas.clear(palette::VOID.opacity(0.7));
    let (mut painter, mut touched) =
        (Painter { canvas, lens, font: Font { dot: 1.0 } }, Contacts::new());
    let (Ok(bounds), Ok(_)) = (world.bounds(hero), world.touching(hero, &mut touched)) else {
        return;
    };
    paint_shapes(&mut painter, world, &touched, &[]);
    for (_, actor) in visible_figures(world, lens.visible, Groups::ACTOR) {
        painter.glass(actor, palette::HERO.opacity(0.2), palette::HERO);
    }
    painter.normals(world, &touched, bounds.rect());
}

pub(crate) fn paint_shapes(
    painter: &mut Painter,
    world: &World,
    contacts: &[Contact],
    entered: &[Collider],
) {
    let shown = visible_figures(world, painter.lens.visible, !Groups::ACTOR);
    paint_passable(painter, &shown, contacts, entered);
    let solids = || shown.iter().filter(|(collider, _)| collider.role == Role::Solid);
    // All rims go under all fills, so solids that lie flush show as the one shape that they are.
    for (_, figure) in solids() {
        painter.rim(*figure, palette::of(ColliderKind::Solid));
    }
    for (_, figure) in solids() {
        painter.inside(*figure, palette::ROCK);
    }
    for (_, figure) in solids().filter(|(collider, _)| is_touched(contacts, collider)) {
        painter.inside(*figure, palette::TOUCHED_ROCK);
    }
}

/// The triggers and planks among `shown`.
pub(crate) fn paint_passable(
    painter: &mut Painter,
    shown: &[(Collider, Figure)],
    contacts: &[Contact],
    entered: &[Collider],
) {
    let with_role = |role| shown.iter().filter(move |(collider, _)| collider.role == role);
    let lit_cells = joined_cells(entered, with_role(Role::Trigger).map(|(collider, _)| collider));

    for (collider, figure) in with_role(Role::Trigger) {
        let color = palette::of(ColliderKind::of(collider));
        let is_lit = entered.contains(collider)
            || trigger_cell(collider).is_some_and(|cell| lit_cells.contains(&cell));
        let (inside, edge) = if is_lit { (0.6, 1.0) } else { (0.2, 0.7) };
        painter.glass(*figure, color.opacity(inside), color.opacity(edge));
    }
    for (collider, figure) in with_role(Role::Plank) {
        let is_lit = is_touched(contacts, collider);
        painter
            .plank(*figure, if is_lit { palette::HERO } else { palette::of(ColliderKind::Plank) });
    }
}

pub(crate) fn is_touched(contacts: &[Contact], collider: &Collider) -> bool {
    contacts.iter().any(|it| it.collider == *collider)
}

pub(crate) fn visible_figures(
    world: &World,
    visible: Rect,
    groups: Groups,
) -> Vec<(Collider, Figure)> {
    let (area, mut figures) = (within_space(visible.padded(visible.h / 16.0)), Vec::new());
    let searched = world.figures(area, groups, |it, figure| figures.push((*it, figure)));
    searched.map_or(Vec::new(), |()| figures)
}

type TriggerCell = (LayerId, Cell, Groups);

/// `None` for an object, and for a pickup, which counts by itself.
fn trigger_cell(trigger: &Collider) -> Option<TriggerCell> {
    let (layer, cell) =
        trigger.tile().filter(|_| ColliderKind::of(trigger) != ColliderKind::Pickup)?;
    Some((layer, cell, trigger.groups))
}

/// The cells of `shown` that join up with an entered one, so that a pool lights up as a whole.
fn joined_cells<'a>(
    entered: &[Collider],
    shown: impl Iterator<Item = &'a Collider>,
) -> HashSet<TriggerCell> {
    let shown: HashSet<_> = shown.filter_map(trigger_cell).collect();
    let mut pending: Vec<_> = entered.iter().filter_map(trigger_cell).collect();
    let mut joined = HashSet::new();
    while let Some(next @ (layer, Cell { column, row }, groups)) = pending.pop() {
        if shown.contains(&next) && joined.insert(next) {
            let around =
                [(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)];
            pending.extend(around.map(|(column, row)| (layer, Cell::new(column, row), groups)));
        }
    }
    joined
}

/// The point of the hero's box that a contact presses on: a corner for a slope, or else the part
/// of a side that is nearest to the middle of what it touches.
fn contact_point(world: &World, contact: &Contact, hero: Rect) -> Vec2 {
    let toward = |normal: f32| if normal == 0.0 { 0.0 } else { -normal.signum() / 2.0 };
    let offset = Vec2::new(toward(contact.normal.x) * hero.w, toward(contact.normal.y) * hero.h);
    let point = hero.center() + offset;
    let touched = match contact.collider.tile() {
        Some((layer, cell)) => world.layer(layer).and_then(|layer| layer.cell_bounds(cell)).ok(),
        None => contact.collider.body().and_then(|body| world.bounds(body).ok()),
    };
    let Some(touched) = touched else { return point };
    let [from, _, to, _] = touched.rect().corners().map(|corner| hero.nearest(corner));
    let middle = (from + to) / 2.0;
    Vec2::new(
        if offset.x == 0.0 { middle.x } else { point.x },
        if offset.y == 0.0 { middle.y } else { point.y },
    )
}

/// Draws things that are given in the world's coordinates.
pub(crate) struct Painter<'a> {
    pub(crate) canvas: &'a mut dyn Canvas,
    pub(crate) lens: &'a Lens,
    /// Its dot is also the width of a line.
    pub(crate) font: Font,
}

impl Painter<'_> {
    fn points<const N: usize>(&self, points: [Vec2; N]) -> [Vec2; N] {
        points.map(|point| self.lens.point(point))
    }

    fn inside(&mut self, figure: Figure, color: Color) {
        self.canvas.solid(self.lens.figure(figure), color);
    }

    /// The figure, grown by the width of a line.
    fn rim(&mut self, figure: Figure, color: Color) {
        let width = self.font.dot;
        match figure {
            Figure::Rect(rect) => self.canvas.rect(self.lens.rect(rect).padded(width), color),
            Figure::Line(ends) => self.canvas.line(self.points(ends), 2.0 * width, color),
            Figure::Capsule { ends, radius } => {
                self.canvas.capsule(self.points(ends), radius * self.lens.zoom + width, color);
            }
            _ => {}
        }
    }

    /// See-through, with an edge.
    fn glass(&mut self, figure: Figure, inside: Color, edge: Color) {
        self.inside(figure, inside);
        let width = self.font.dot;
        match figure {
            Figure::Rect(rect) => self.canvas.frame(self.lens.rect(rect), width, edge),
            Figure::Line(ends) => self.canvas.line(self.points(ends), width, edge),
            Figure::Capsule { ends, radius } => {
                self.canvas.ring(self.points(ends), radius * self.lens.zoom, width, edge);
            }
            _ => {}
        }
    }

    /// Faint but for its top, which is all that blocks.
    fn plank(&mut self, figure: Figure, color: Color) {
        self.inside(figure, palette::of(ColliderKind::Plank).opacity(0.25));
        let top = match figure {
            Figure::Rect(rect) => [rect.corners()[0], rect.corners()[1]],
            Figure::Line(ends) => ends,
            _ => return,
        };
        let below = Vec2::new(0.0, self.font.dot);
        self.canvas.line(self.points(top).map(|end| end + below), 2.0 * self.font.dot, color);
    }

    /// Arrows that push on the hero, so that they do not cover it.
    pub(crate) fn normals(&mut self, world: &World, contacts: &[Contact], hero: Rect) {
        let width = 1.5 * self.font.dot;
        for contact in contacts {
            let tip = self.lens.point(contact_point(world, contact, hero));
            self.canvas.arrow(
                [tip - contact.normal * (10.0 * width), tip],
                width,
                palette::CONTACT,
            );
        }
    }
}
