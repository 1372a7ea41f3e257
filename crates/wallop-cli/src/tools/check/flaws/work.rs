//! What a search for flaws costs. A probe takes as long as there are shapes round it, so a heap of
//! them would take the square of its size.

use std::collections::{BTreeMap, HashMap};

use wallop::{Body, Collider, Figure, LayerId, Rect, Vec2, World};

use super::{GROUND, Site};
use crate::runtime::RectExt;
use crate::tools::shapes;

/// The work for one level, in shapes that are near a probe. It ends a check in seconds.
pub(super) const MOST_WORK: usize = 1 << 22;
/// A polygon is near a probe by runs of this many edges.
const RUN: usize = 16;

/// A level's world has had no layer removed, so its layers get the same handles again.
pub(super) fn without_bodies(world: &World) -> World {
    let mut tiles = World::new();
    for (id, layer) in world.layers().filter_map(|id| Some((id, world.layer(id).ok()?))) {
        let added = tiles.add_layer(layer.clone());
        debug_assert_eq!(added, id);
    }
    tiles
}

pub(super) struct Work {
    pub(super) spent: usize,
    /// The level's tiles, and a box for each body and for each run of a polygon, with its cost as its tag.
    boxes: World,
    pub(super) layers: usize,
    tile: f32,
    /// How much lies round each square of one tile that has been asked about.
    crowds: HashMap<[i32; 2], usize>,
    overhangs: BTreeMap<LayerId, Overhang>,
    found: Vec<Collider>,
}

/// Near tiles that reach out of their cells, a probe looks in as many cells as the largest covers.
struct Overhang {
    area: Rect,
    /// From the corner of a cell.
    footprint: Rect,
    cells: usize,
}

impl Work {
    pub(super) fn new(Site { world, tile, .. }: &Site) -> Self {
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
                round(shapes::edges(run).flatten())
                    .into_iter()
                    .for_each(|it| add(it, run.len() / 4));
            }
        }
        let layers = world.layers().count();
        Self {
            spent: 0,
            boxes,
            layers,
            tile: *tile,
            crowds: HashMap::new(),
            overhangs: BTreeMap::new(),
            found: Vec::new(),
        }
    }

    /// Whether there is time for this much more.
    pub(super) fn spend(&mut self, cost: usize) -> bool {
        self.spent = self.spent.saturating_add(cost);
        self.spent <= MOST_WORK
    }

    pub(super) fn note_overhang(&mut self, layer: LayerId, cell: Rect, figures: &[Figure]) {
        /// Oversized tiles and hexagons commonly cover this many, at no great cost.
        const FEW_CELLS: f32 = 16.0;
        let capsules = figures.iter().filter_map(|figure| match *figure {
            Figure::Capsule { ends, radius } => Some(round(ends)?.padded(radius)),
            _ => None,
        });
        let area = capsules.chain(round(shapes::edges(figures).flatten())).fold(cell, Rect::union);
        let cells = |it: Rect| (it.w / cell.w) * (it.h / cell.h);
        let footprint = Rect { x: area.x - cell.x, y: area.y - cell.y, ..area };
        if cells(area) > FEW_CELLS || (area != cell && self.overhangs.contains_key(&layer)) {
            let all = self.overhangs.entry(layer).or_insert(Overhang { area, footprint, cells: 0 });
            (all.area, all.footprint) = (all.area.union(area), all.footprint.union(footprint));
            all.cells = cells(all.footprint) as usize;
        }
    }

    /// What the overhanging tiles add to a probe in `area`.
    pub(super) fn reach(&self, Rect { x, y, w, h }: Rect) -> usize {
        let is_near =
            |it: Rect| x <= it.x + it.w && it.x <= x + w && y <= it.y + it.h && it.y <= y + h;
        let near = self.overhangs.values().filter(|it| is_near(it.area));
        near.map(|it| it.cells.min(MOST_WORK) / 8).sum()
    }

    /// What the probes at the end of an edge cost.
    pub(super) fn crowd(&mut self, point: Vec2) -> usize {
        /// Where more layers than this meet, a probe looks at all that the world has.
        const FEW_LAYERS: usize = 8;
        /// Among more shapes than this, most probes start inside some, which takes longer.
        const HEAP: usize = 16;
        let square = [point.x, point.y].map(|it| (it / self.tile).floor());
        let key = square.map(|it| it as i32);
        if let Some(&crowd) = self.crowds.get(&key) {
            return crowd;
        }
        let area = Rect::new(square[0] * self.tile, square[1] * self.tile, self.tile, self.tile)
            .padded(self.tile / 4.0);
        self.spend(self.overhangs.len() / 64);
        let crowd = match self.reach(area) {
            reach @ HEAP.. => reach,
            _ => {
                _ = self.boxes.overlapping(area, GROUND, &mut self.found);
                let (count, mut layers) = (
                    self.found.len(),
                    Vec::from_iter(self.found.iter().filter_map(|it| Some(it.tile()?.0))),
                );
                layers.dedup();
                let runs: u64 =
                    self.found.iter().filter(|it| it.body().is_some()).map(|it| it.tag).sum();
                let layers = if layers.len() > FEW_LAYERS { self.layers / 4 } else { 0 };
                self.spend(layers / 4 + if count > HEAP { 2 * count } else { 0 });
                runs as usize + layers + if count > HEAP { 2 * count } else { count / 2 }
            }
        };
        self.crowds.insert(key, crowd);
        crowd
    }
}

fn round(points: impl IntoIterator<Item = Vec2>) -> Option<Rect> {
    points.into_iter().map(|it| Rect::new(it.x, it.y, 0.0, 0.0)).reduce(Rect::union)
}
