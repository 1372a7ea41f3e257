//! Which edges of a level are searched for flaws. A probe costs as much as there are shapes round it,
//! so the work is counted, and a heap of shapes cannot take it all from the rest of the level.

use std::collections::{HashMap, HashSet};

use wallop::{Body, Collider, Figure, LayerId, Rect, Role, UNITS_PER_PIXEL, Vec2, World};

use super::{GROUND, Site};
use crate::runtime::RectExt;
use crate::tools::shapes;

/// The work for one level, in shapes that are near a probe. It ends a check in seconds.
const MOST_WORK: usize = 1 << 23;
/// What an edge costs with nothing round it.
const EDGE: usize = 16;
/// An edge that costs more waits until all the others are done.
const CROWDED: usize = 256;
/// A polygon is near a probe by runs of this many edges.
const RUN: usize = 16;

type Edge = [Vec2; 2];

/// Gives `visit` each edge that could be part of a flaw. Returns whether there was time for all.
pub(super) fn each_edge(site: &Site, mut visit: impl FnMut(&Collider, Edge)) -> bool {
    let (world, mut work) = (&site.world, Work::new(site));
    let (mut seen, mut waiting) = (HashSet::new(), Vec::new());
    let mut suspect = |work: &mut Work, collider: &Collider, figures: &[Figure]| {
        for edge in shapes::edges(figures) {
            let key = (edge.map(|it| [it.x, it.y].map(f32::to_bits)), collider.role == Role::Solid);
            if !work.spend(1) || !seen.insert(key) {
                continue;
            }
            match work.cost(edge) {
                cost @ ..=CROWDED => _ = work.spend(cost).then(|| visit(collider, edge)),
                cost => waiting.extend(work.spend(EDGE).then_some((cost, *collider, edge))),
            }
        }
    };

    // Whole tiles on one grid cannot miss each other, so they are only looked at beside an object.
    let on_grid = layers_on_grid(site);
    let is_whole = |collider: &Collider, figures: &[Figure]| {
        collider.tile().is_some_and(|(layer, cell)| {
            let cell = world.layer(layer).and_then(|it| it.cell_bounds(cell));
            on_grid.contains(&layer) && cell.is_ok_and(|it| figures == [Figure::Rect(it.rect())])
        })
    };
    let everywhere = shapes::extent(world, site.level.bounds().rect()).padded(1.0);
    shapes::each(world, everywhere, GROUND, |collider, figures| {
        if work.spend(0) && !is_whole(collider, figures) {
            suspect(&mut work, collider, figures);
        }
    });
    let (tiles, mut beside) = (without_bodies(world), HashSet::new());
    let is_ground = |body: &_| world.collider(*body).is_ok_and(|it| it.groups.intersects(GROUND));
    for bounds in world.bodies().filter(is_ground).filter_map(|body| world.bounds(body).ok()) {
        if !work.spend(on_grid.len() / 64) {
            break;
        }
        shapes::each(&tiles, bounds.rect().padded(site.slip), GROUND, |collider, figures| {
            if work.spend(1) && is_whole(collider, figures) && beside.insert(*collider) {
                suspect(&mut work, collider, figures);
            }
        });
    }

    waiting.sort_by_key(|&(cost, ..)| cost);
    waiting
        .iter()
        .take_while(|it| work.spend(it.0))
        .for_each(|(_, collider, edge)| visit(collider, *edge));
    work.spend(0)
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

/// A level's world has had no layer removed, so its layers get the same handles again.
fn without_bodies(world: &World) -> World {
    let mut tiles = World::new();
    for (id, layer) in world.layers().filter_map(|id| Some((id, world.layer(id).ok()?))) {
        let added = tiles.add_layer(layer.clone());
        debug_assert_eq!(added, id);
    }
    tiles
}

struct Work {
    spent: usize,
    /// The level's tiles, and a box for each body and for each run of a polygon, with its cost as its tag.
    boxes: World,
    layers: usize,
    tile: f32,
    /// How much lies round each square of one tile that has been asked about.
    crowds: HashMap<[i32; 2], usize>,
    found: Vec<Collider>,
}

impl Work {
    fn new(Site { world, tile, .. }: &Site) -> Self {
        let (mut boxes, mut figures) = (without_bodies(world), Vec::new());
        // What is refused is out of range by a rounding, and one box less does no harm.
        let mut add = |rect: Rect, cost: usize| _ = boxes.add(Body::solid(rect).tag(cost as u64));
        for shape in world.bodies().filter_map(|body| world.shape(body).ok()) {
            add(shape.bounds().rect(), 0);
            figures.clear();
            shape.figures(|figure| {
                figures.extend(matches!(figure, Figure::Line(_)).then_some(figure))
            });
            for run in figures.chunks(RUN) {
                let corners =
                    shapes::edges(run).flatten().map(|it| Rect::new(it.x, it.y, 0.0, 0.0));
                corners
                    .reduce(Rect::union)
                    .into_iter()
                    .for_each(|bounds| add(bounds, run.len() / 2));
            }
        }
        let layers = world.layers().count();
        Self { spent: 0, boxes, layers, tile: *tile, crowds: HashMap::new(), found: Vec::new() }
    }

    /// Whether there is time for this much more.
    fn spend(&mut self, cost: usize) -> bool {
        self.spent = self.spent.saturating_add(cost);
        self.spent <= MOST_WORK
    }

    fn cost(&mut self, edge: Edge) -> usize {
        EDGE + edge.into_iter().map(|end| self.crowd(end)).sum::<usize>()
    }

    fn crowd(&mut self, point: Vec2) -> usize {
        /// Where more layers than this meet, a probe looks at all that the world has.
        const FEW_LAYERS: usize = 8;
        let square = [point.x, point.y].map(|it| (it / self.tile).floor());
        *self.crowds.entry(square.map(|it| it as i32)).or_insert_with(|| {
            let area =
                Rect::new(square[0] * self.tile, square[1] * self.tile, self.tile, self.tile);
            _ = self.boxes.overlapping(area.padded(self.tile / 4.0), GROUND, &mut self.found);
            let mut layers: Vec<_> =
                self.found.iter().filter_map(|it| Some(it.tile()?.0)).collect();
            let shapes = self.found.iter().map(|it| 1 + it.body().map_or(0, |_| it.tag as usize));
            layers.dedup();
            let crowd = shapes.sum::<usize>() / 2
                + if layers.len() > FEW_LAYERS { self.layers / 4 } else { 0 };
            self.spent += self.found.len() / 2;
            crowd
        })
    }
}
