//! A roadmap or a flow field for each kind of chaser that goes by no controller.

use wallop::{Anchor, Bounds, Error, Filter, Groups, MAX_COORDINATE, Rect, Units, Vec2, World};
use wallop_nav::{FlowField, Footprint, Roadmap};

use super::survey::{Survey, union};

/// How many of each are kept that no chaser used in the last tick.
const MOST_IDLE: usize = 4;

/// A field has larger cells where it would have more than this.
const MOST_CELLS: f32 = 512.0 * 512.0;

/// What it gives depends on nothing that came before, so it is in no snapshot.
#[derive(Default)]
pub(crate) struct Charts {
    roadmaps: Cache<(Footprint, Filter), Roadmap>,
    fields: Cache<(f32, Groups), Fields>,
}

/// Copies of one field. The first are aimed at this tick's `goals`.
struct Fields {
    copies: Vec<FlowField>,
    goals: Vec<Units>,
}

impl Charts {
    pub(crate) fn begin_tick(&mut self) {
        self.roadmaps.drop_idle();
        self.fields.drop_idle();
        self.fields.0.iter_mut().for_each(|it| it.value.goals.clear());
    }

    /// `edition` is that of the groups in `blockers`.
    pub(crate) fn roadmap(
        &mut self,
        survey: &Survey,
        footprint: Footprint,
        (blockers, edition): (Filter, u64),
    ) -> Result<&mut Roadmap, Error> {
        let make = || Roadmap::new(&survey.still, footprint, blockers);
        self.roadmaps.get((footprint, blockers), edition, make)
    }

    /// One that leads circles of `radius` to `goal`.
    pub(crate) fn field(
        &mut self,
        survey: &Survey,
        radius: f32,
        (blockers, edition): (Groups, u64),
        goal: Units,
    ) -> Result<&FlowField, Error> {
        // So that members of many sizes share a few fields.
        let radius = libm::fmaxf(radius.ceil(), 1.0);
        let make = || {
            Ok(Fields { copies: vec![field(&survey.still, radius, blockers)?], goals: Vec::new() })
        };
        let Fields { copies, goals } = self.fields.get((radius, blockers), edition, make)?;
        let index = goals.iter().position(|&it| it == goal).unwrap_or(goals.len());
        if index == copies.len() {
            copies.push(copies[0].clone());
        }
        if index == goals.len() {
            copies[index].aim(goal)?;
            goals.push(goal);
        }
        Ok(&copies[index])
    }
}

/// Over all the blockers, with room to go round them. A field finds the gaps that the middles of its
/// cells lie in, so those include the middle of each tile, and its corners for what is wider than one.
fn field(world: &World, radius: f32, blockers: Groups) -> Result<FlowField, Error> {
    let (mut extent, mut first_tile) = (None, None);
    let everywhere = Rect::centered(Vec2::ZERO, [2.0 * MAX_COORDINATE; 2]);
    world.bounds_in(everywhere, blockers, |it, bounds| {
        extent = Some(extent.map_or(bounds, |all| union(all, bounds)));
        first_tile = first_tile.into_iter().chain(it.tile()).min();
    })?;
    let Rect { x, y, w, h } = extent.map_or(Rect::default(), |it| it.rect());
    let (mut cell, mut middle) = (2.0 * radius, Vec2::ZERO);
    if let Some((layer, first)) = first_tile {
        let tile = world.layer(layer)?.cell_bounds(first)?;
        let side = libm::fminf(tile.size().x, tile.size().y);
        let parts = if 2.0 * radius > side { 2.0 } else { (side / (4.0 * radius)).ceil() };
        (cell, middle) = (side / parts, tile.center());
    }
    while (w / cell + 1.0) * (h / cell + 1.0) > MOST_CELLS {
        cell *= 2.0;
    }
    let margin = radius + 2.0 * cell;
    let line =
        |at: f32, middle: f32| middle + (((at - margin - middle) / cell).floor() + 0.5) * cell;
    let corner = Vec2::new(line(x, middle.x), line(y, middle.y));
    let area =
        Bounds::new(Anchor::Corner, corner, Vec2::new(x + w + margin, y + h + margin) - corner)?;
    FlowField::new(world, Footprint::Circle(radius), blockers, area, cell)
}

struct Cache<K, V>(Vec<Entry<K, V>>);

struct Entry<K, V> {
    key: K,
    /// That of the scenery which it was made from.
    edition: u64,
    value: V,
    is_used: bool,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq, V> Cache<K, V> {
    /// Other editions are kept for a while, as a rollback goes back to them.
    fn get(
        &mut self,
        key: K,
        edition: u64,
        make: impl FnOnce() -> Result<V, Error>,
    ) -> Result<&mut V, Error> {
        let index = self.0.iter().position(|it| it.key == key && it.edition == edition);
        let entry = match index {
            Some(index) => &mut self.0[index],
            None => self.0.push_mut(Entry { key, edition, value: make()?, is_used: true }),
        };
        entry.is_used = true;
        Ok(&mut entry.value)
    }

    /// The oldest go first.
    fn drop_idle(&mut self) {
        let mut idle = self.0.iter().filter(|it| !it.is_used).count();
        self.0.retain_mut(|it| {
            let is_dropped = !std::mem::take(&mut it.is_used) && idle > MOST_IDLE;
            idle -= usize::from(is_dropped);
            !is_dropped
        });
    }
}
