//! The scenery that stands still, and the edits to it. They are found by comparing checksums, so it
//! does not matter who made them.

use std::collections::BTreeMap;
use std::sync::Arc;

use wallop::{Anchor, BodyId, Bounds, Checksum, Error, Groups, LayerId, Role, Units, World};

#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    /// With nothing in it but the scenery that stands still.
    pub(super) still: Arc<World>,
    items: BTreeMap<Key, Item>,
    /// For each group, a checksum of all the edits that it has had.
    editions: [u64; 32],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Layer(LayerId),
    Body(BodyId),
}

#[derive(Clone, Copy, Debug)]
struct Item {
    /// A checksum of where it is.
    place: u64,
    /// For how many more ticks it must stay there, to count as still.
    wait: u32,
    /// A checksum of all of it, while it does.
    contents: Option<u64>,
    is_present: bool,
}

/// Something in these groups has come or gone, within these bounds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edit {
    pub(super) groups: Groups,
    pub(super) bounds: Bounds,
}

impl Survey {
    /// Looks at one tick of `world`. What has moved is left out until it has rested for `rest` ticks,
    /// and what is new for one, which shows whether it moves.
    pub(crate) fn update(
        &mut self,
        world: &World,
        rest: u32,
        is_scenery: impl Fn(BodyId) -> bool,
    ) -> Result<Vec<Edit>, Error> {
        let mut changed = Vec::new();
        let mut look = |key, place, contents| {
            let new = Item { place, wait: 1, contents: None, is_present: true };
            let item = self.items.entry(key).and_modify(|it| {
                it.wait = if it.place == place { it.wait.saturating_sub(1) } else { rest.max(1) };
                (it.place, it.is_present) = (place, true);
            });
            let item = item.or_insert(new);
            let contents = (item.wait == 0).then_some(contents);
            if std::mem::replace(&mut item.contents, contents) != contents {
                changed.push((key, contents));
            }
        };
        for id in world.layers().filter(|&id| world.is_layer_enabled(id) == Ok(true)) {
            let layer = world.layer(id)?;
            look(Key::Layer(id), layer.origin().checksum(), layer.checksum());
        }
        for id in world.bodies() {
            let it = world.collider(id)?;
            if it.role != Role::Actor && world.is_enabled(id)? && is_scenery(id) {
                let contents = (world.shape(id)?, it.groups, world.height(id)?).checksum();
                look(Key::Body(id), (world.bounds(id)?, world.angle(id)?).checksum(), contents);
            }
        }
        self.items.retain(|&key, it| {
            changed.extend((!it.is_present && it.contents.is_some()).then_some((key, None)));
            std::mem::take(&mut it.is_present)
        });
        if changed.is_empty() { Ok(Vec::new()) } else { self.take_in(world, &changed) }
    }

    fn take_in(
        &mut self,
        world: &World,
        changed: &[(Key, Option<u64>)],
    ) -> Result<Vec<Edit>, Error> {
        let is_moving = |key| self.items.get(&key).is_none_or(|it| it.contents.is_none());
        let mut new = world.clone();
        world.bodies().filter(|&id| is_moving(Key::Body(id))).try_for_each(|id| new.remove(id))?;
        world
            .layers()
            .filter(|&id| is_moving(Key::Layer(id)))
            .try_for_each(|id| new.remove_layer(id))?;
        while new.next_event().is_some() {}
        let old = std::mem::replace(&mut self.still, Arc::new(new));

        let mut edits = Vec::new();
        for &(key, contents) in changed {
            let mut found = BTreeMap::new();
            for [ours, theirs] in [[&old, &self.still], [&self.still, &old]] {
                differences(ours, theirs, key, |groups, bounds| {
                    found.entry(groups).and_modify(|it| *it = union(*it, bounds)).or_insert(bounds);
                })?;
            }
            let id = match key {
                Key::Layer(id) => (true, id.checksum()),
                Key::Body(id) => (false, id.checksum()),
            };
            for (groups, bounds) in found {
                for bit in bits(groups) {
                    self.editions[bit] = (self.editions[bit], id, contents).checksum();
                }
                edits.push(Edit { groups, bounds });
            }
        }
        Ok(edits)
    }

    /// While this is the same, so is the still scenery in `groups`.
    pub(crate) fn edition(&self, groups: Groups) -> u64 {
        bits(groups).fold(0, |sum, bit| (sum, bit, self.editions[bit]).checksum())
    }
}

/// Visits what `ours` has of a body or a layer that has changed, and `theirs` has not.
fn differences(
    ours: &World,
    theirs: &World,
    key: Key,
    mut visit: impl FnMut(Groups, Bounds),
) -> Result<(), Error> {
    match key {
        Key::Body(id) if ours.contains(id) => visit(ours.collider(id)?.groups, ours.bounds(id)?),
        Key::Layer(id)
            if let Ok(layer) = ours.layer(id)
                && let Some(bounds) = layer.bounds() =>
        {
            let other = theirs.layer(id).ok();
            ours.bounds_in(bounds, Groups::ALL, |it, bounds| {
                if let Some((_, cell)) = it.tile().filter(|it| it.0 == id)
                    && other.is_none_or(|other| other.tile(cell) != layer.tile(cell))
                {
                    visit(it.groups, bounds);
                }
            })?;
        }
        _ => {}
    }
    Ok(())
}

fn bits(groups: Groups) -> impl Iterator<Item = usize> {
    (0..32).filter(move |bit| groups.bits() >> bit & 1 == 1)
}

pub(super) fn union(a: Bounds, b: Bounds) -> Bounds {
    let [a_min, b_min] = [a, b].map(|it| it.units(Anchor::Corner));
    let [a_max, b_max] = [a_min + a.size_units(), b_min + b.size_units()];
    let min = Units::new(a_min.x.min(b_min.x), a_min.y.min(b_min.y));
    let max = Units::new(a_max.x.max(b_max.x), a_max.y.max(b_max.y));
    // Only tiles that overhang the edge of the coordinates are refused.
    Bounds::new(Anchor::Corner, min, max - min).unwrap_or(a)
}
