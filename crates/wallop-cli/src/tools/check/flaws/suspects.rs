//! Which edges of a level are searched for flaws, and in what order.

use std::collections::HashSet;

use wallop::{Collider, Figure, LayerId, Rect, Role, UNITS_PER_PIXEL, Vec2};

use super::work::{MOST_WORK, Work, without_bodies};
use super::{GROUND, Site};
use crate::runtime::RectExt;
use crate::tools::shapes;

/// What an edge costs with nothing round it.
const EDGE: usize = 8;
/// An edge that costs more waits until all the others are done.
const CROWDED: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) owner: Collider,
    pub(super) ends: [Vec2; 2],
    /// The way out of a rectangle. That of a polygon may be on either hand.
    pub(super) out: Option<Vec2>,
}

/// Gives `visit` each edge that could be part of a flaw. Returns whether there was time for all.
pub(super) fn each_edge(site: &Site, mut visit: impl FnMut(&Edge)) -> bool {
    let mut suspects = Suspects::new(site);
    suspects.add_shapes();
    suspects.add_tiles_beside_objects();
    let Suspects { edges, mut work, is_full, .. } = suspects;
    let mut waiting = Vec::new();
    for edge in &edges {
        if !work.spend(EDGE) {
            return false;
        }
        match edge.ends.into_iter().map(|end| work.crowd(end)).sum() {
            cost @ ..=CROWDED => _ = work.spend(cost).then(|| visit(edge)),
            cost => waiting.push((cost, edge)),
        }
    }
    waiting.sort_by_key(|&(cost, _)| cost);
    waiting.into_iter().take_while(|it| work.spend(it.0)).for_each(|(_, edge)| visit(edge));
    work.spend(0) && !is_full
}

struct Suspects<'a> {
    site: &'a Site<'a>,
    on_grid: HashSet<LayerId>,
    edges: Vec<Edge>,
    /// Shapes that lie exactly on each other are searched once.
    seen: HashSet<([[u32; 2]; 2], bool)>,
    is_full: bool,
    work: Work,
}

impl<'a> Suspects<'a> {
    fn new(site: &'a Site<'a>) -> Self {
        let (edges, seen, is_full) = Default::default();
        Self { site, on_grid: layers_on_grid(site), edges, seen, is_full, work: Work::new(site) }
    }

    /// Whole tiles on one grid cannot miss each other, so they are left for later.
    fn add_shapes(&mut self) {
        let Site { world, level, .. } = self.site;
        let everywhere = shapes::extent(world, level.bounds().rect()).padded(1.0);
        shapes::each(world, everywhere, GROUND, |collider, figures| {
            let cell = self.cell(collider);
            if !self.is_whole(cell, figures) {
                cell.inspect(|&(layer, cell)| self.work.note_overhang(layer, cell, figures));
                self.add(collider, figures);
            }
        });
    }

    fn add_tiles_beside_objects(&mut self) {
        let (Site { world, slip, .. }, mut found) = (self.site, HashSet::new());
        let tiles = without_bodies(world);
        let is_ground =
            |body: &_| world.collider(*body).is_ok_and(|it| it.groups.intersects(GROUND));
        for bounds in world.bodies().filter(is_ground).filter_map(|body| world.bounds(body).ok()) {
            let area = bounds.rect().padded(*slip);
            // The edges that are listed must keep their share.
            self.is_full |= self.work.spent > MOST_WORK / 2;
            if self.is_full || self.on_grid.is_empty() {
                return;
            }
            self.work.spend(self.work.layers / 64 + self.work.reach(area) / 4);
            shapes::each(&tiles, area, GROUND, |collider, figures| {
                if self.work.spend(1)
                    && self.is_whole(self.cell(collider), figures)
                    && found.insert(*collider)
                {
                    self.add(collider, figures);
                }
            });
        }
    }

    fn cell(&self, collider: &Collider) -> Option<(LayerId, Rect)> {
        let (layer, cell) = collider.tile()?;
        Some((layer, self.site.world.layer(layer).ok()?.cell_bounds(cell).ok()?.rect()))
    }

    fn is_whole(&self, cell: Option<(LayerId, Rect)>, figures: &[Figure]) -> bool {
        cell.is_some_and(|(layer, cell)| {
            figures == [Figure::Rect(cell)] && self.on_grid.contains(&layer)
        })
    }

    fn add(&mut self, &owner: &Collider, figures: &[Figure]) {
        const CLOCKWISE: [[f32; 2]; 4] = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]];
        let has_inside = matches!(figures, [Figure::Rect(it)] if it.w > 0.0 && it.h > 0.0);
        for (side, ends) in shapes::edges(figures).enumerate() {
            self.is_full |= self.edges.len() == MOST_WORK / EDGE;
            if self.is_full {
                return;
            }
            let key = (ends.map(|it| [it.x, it.y].map(f32::to_bits)), owner.role == Role::Solid);
            let out = has_inside.then(|| CLOCKWISE[side].into());
            self.edges.extend(self.seen.insert(key).then_some(Edge { owner, ends, out }));
        }
    }
}

/// The layers whose cells line up with those of the first.
fn layers_on_grid(Site { level, .. }: &Site) -> HashSet<LayerId> {
    let grids = level.layers().iter().filter_map(|layer| {
        let [width, height] =
            <[f32; 2]>::from(layer.tile_size()).map(|side| (side * UNITS_PER_PIXEL as f32) as i64);
        Some((
            layer.world_layer?,
            [width, height, layer.offset.x.rem_euclid(width), layer.offset.y.rem_euclid(height)],
        ))
    });
    let grids: Vec<_> = grids.collect();
    grids.iter().filter(|it| it.1 == grids[0].1).map(|it| it.0).collect()
}
