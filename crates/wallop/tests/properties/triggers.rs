//! Whatever a game does, the events tell it exactly what overlaps what.

use std::collections::{BTreeMap, BTreeSet};

use wallop::{Anchor, BodyId, Collider, Event, Groups, LayerId, Role, Tile};

use crate::dice::Dice;
use crate::runner::{Verdict, for_seeds, saw};
use crate::scene::{Area, Form, Grid, P, Piece, cell, p};
use crate::trial::Gait;
use crate::validated::World;
use crate::{generate, oracle};

/// What an actor enters and exits as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Zone {
    Body(BodyId),
    /// With the least cell of its pool.
    Merged(LayerId, Groups, u64, P),
    Cell(LayerId, P, Groups),
}

/// The form, groups and tag of each part of a tile.
type Parts = Vec<(Form, Groups, u64)>;

type Pairs = BTreeSet<(BodyId, Zone)>;

/// Parts with this tag report each cell.
const COIN: u64 = 2;
/// Parts with this tag, and no others that merge, overhang their cells. They cover whole ones.
const WIDE: u64 = 3;
const WATER: Groups = Groups::WATER;

#[derive(Debug)]
struct Thing {
    form: Form,
    groups: Groups,
    enabled: bool,
    /// For an actor: what it senses, and what blocks it.
    filters: Option<(Groups, Groups)>,
}

#[derive(Debug)]
struct Layer {
    grid: Grid,
    enabled: bool,
    palette: Vec<(Tile, Parts)>,
    cells: BTreeMap<P, usize>,
}

/// A world, and the tests' own record of all that was done to it.
#[derive(Default)]
struct Game {
    world: World,
    bodies: BTreeMap<BodyId, Thing>,
    layers: BTreeMap<LayerId, Layer>,
    ignoring: BTreeSet<[BodyId; 2]>,
    /// The zone of each part that merges, by its layer, cell, groups and tag.
    pools: BTreeMap<(LayerId, P, Groups, u64), Zone>,
    /// What the events so far say.
    told: Pairs,
}

fn groups(dice: &mut Dice) -> Groups {
    let trigger = Groups::TRIGGER;
    dice.pick(&[trigger, trigger, trigger | WATER, WATER, Groups::ACTOR, Groups::SOLID])
}

impl Game {
    fn zone(&self, it: &Collider) -> Zone {
        let Some((layer, at)) = it.tile() else { return Zone::Body(it.body().unwrap()) };
        self.zone_at(layer, p(at.column.into(), at.row.into()), it.groups, it.tag)
    }

    fn zone_at(&self, layer: LayerId, at: P, groups: Groups, tag: u64) -> Zone {
        if tag == COIN {
            Zone::Cell(layer, at, groups)
        } else {
            self.pools[&(layer, at, groups, tag)]
        }
    }

    fn find_pools(&mut self, id: LayerId) {
        let (layer, mut kinds) = (&self.layers[&id], BTreeMap::<_, Vec<_>>::new());
        for (&at, &tile) in &layer.cells {
            for &(ref form, groups, tag) in &layer.palette[tile].1 {
                let area = form.area().moved(layer.grid.corner(at));
                kinds.entry((groups, tag)).or_default().push((at, area));
            }
        }
        self.pools.retain(|key, _| key.0 != id);
        for ((groups, tag), parts) in kinds {
            let neighbors = |at: P| {
                let mut all = Vec::from(oracle::BESIDE.map(|side| at + side));
                for &(_, area) in parts.iter().filter(|it| it.0 == at && tag == WIDE) {
                    // Boxes that share no more than a corner stay apart when either is widened.
                    let widened = [p(1, 0), p(0, 1)]
                        .map(|it| Form::rect(Area { min: area.min - it, max: area.max + it }));
                    let joins =
                        |it: &&(P, Area)| widened.iter().any(|form| oracle::overlaps(form, it.1));
                    all.extend(parts.iter().filter(joins).map(|it| it.0));
                }
                all
            };
            for (at, first) in oracle::pools(parts.iter().map(|it| it.0).collect(), neighbors) {
                self.pools.insert((id, at, groups, tag), Zone::Merged(id, groups, tag, first));
            }
        }
    }

    /// Every form that is switched on, with its zone and groups.
    fn zones(&self) -> Vec<(Zone, Form, Groups)> {
        let bodies = self.bodies.iter().filter(|(_, body)| body.enabled);
        let mut all =
            Vec::from_iter(bodies.map(|(&id, it)| (Zone::Body(id), it.form.clone(), it.groups)));
        for (&id, layer) in self.layers.iter().filter(|(_, layer)| layer.enabled) {
            for (&at, &tile) in &layer.cells {
                for &(ref form, groups, tag) in &layer.palette[tile].1 {
                    let zone = self.zone_at(id, at, groups, tag);
                    all.push((zone, form.mapped(|point| point + layer.grid.corner(at)), groups));
                }
            }
        }
        all
    }

    /// The pairs of an actor and something that it senses for which `meet` holds.
    fn pairs(&self, meet: impl Fn(BodyId, Area, &Form) -> bool) -> Pairs {
        let (zones, mut pairs) = (self.zones(), Pairs::new());
        for (&actor, body) in self.bodies.iter().filter(|(_, body)| body.enabled) {
            let Some((senses, blocked_by)) = body.filters else { continue };
            for (zone, form, groups) in &zones {
                let is_ignored = matches!(*zone, Zone::Body(other)
                    if other == actor || self.ignoring.contains(&[actor.min(other), actor.max(other)]));
                let is_sensed = groups.intersects(senses) && !groups.intersects(blocked_by);
                if is_sensed && !is_ignored && meet(actor, body.form.area(), form) {
                    pairs.insert((actor, *zone));
                }
            }
        }
        pairs
    }

    /// Reads the events, and returns the pairs that they name.
    fn read_events(&mut self) -> Result<Vec<(BodyId, Zone)>, String> {
        let mut named = Vec::new();
        while let Some(event) = self.world.next_event() {
            let (Event::Enter(overlap) | Event::Exit(overlap)) = event else { continue };
            let pair = (overlap.actor, self.zone(&overlap.trigger));
            let enters = saw("enter", matches!(event, Event::Enter(_)));
            let alternates = if enters { self.told.insert(pair) } else { self.told.remove(&pair) };
            ensure!(alternates, "does not alternate: {event:?}");
            saw("merged tiles", matches!(pair.1, Zone::Merged(..)));
            saw("a cell", matches!(pair.1, Zone::Cell(..)));
            saw("an actor", overlap.trigger.role == Role::Actor);
            named.push(pair);
        }
        let truth = self.pairs(|_, area, form| oracle::overlaps(form, area));
        let wrong = Vec::from_iter(truth.symmetric_difference(&self.told));
        ensure!(wrong.is_empty(), "the events are wrong about {wrong:?}");
        Ok(named)
    }

    fn add_body(&mut self, dice: &mut Dice) {
        let role =
            dice.pick(&[Role::Actor, Role::Actor, Role::Trigger, Role::Trigger, Role::Solid]);
        let (at, size) = (dice.point(), generate::actor_size(dice) * 2);
        let form = match role {
            Role::Actor => Form::rect(Area::sized(at, size)),
            _ => generate::form(dice, dice.span / 2).mapped(|point| point + at),
        };
        let groups = if dice.one_in(4) { groups(dice) } else { role.group() };
        let id = self.world.add(Piece::new(role, form.clone()).body().groups(groups)).unwrap();
        let filters = (role == Role::Actor).then_some((Groups::TRIGGER, Groups::SOLID));
        self.bodies.insert(id, Thing { form, groups, enabled: true, filters });
    }

    fn add_layer(&mut self, dice: &mut Dice) {
        let grid = generate::grid(dice);
        let (mut tiles, mut palette, mut cells) = (grid.layer(), Vec::new(), BTreeMap::new());
        for _ in 0..4 {
            let parts: Vec<_> = (0..dice.between(1, 2))
                .map(|_| {
                    let (mut form, tag) =
                        (generate::tile_form(dice, grid.cell), dice.pick(&[0, 0, 1, COIN, WIDE]));
                    if tag == WIDE {
                        let [min, max] = [-1, 1].map(|least| {
                            p(dice.between(least, least + 1), dice.between(least, least + 1))
                        });
                        form = Form::rect(
                            Area { min, max }.mapped(|it| grid.corner(it) - grid.origin),
                        );
                    }
                    let reach =
                        Area::around(&[p(0, 0), grid.cell, form.area().min, form.area().max]);
                    let overhangs = tag != WIDE && reach.size() != grid.cell;
                    (form, groups(dice), if overhangs { COIN } else { tag })
                })
                .collect();
            let tile = tiles.define(parts.iter().map(|&(ref form, groups, tag)| {
                let part = grid.part(Role::Trigger, form).groups(groups).tag(tag);
                if tag == COIN { part.each_cell() } else { part }
            }));
            palette.push((tile.unwrap(), parts));
        }
        for _ in 0..dice.between(0, 30) {
            let (at, tile) = (p(dice.between(-4, 3), dice.between(-4, 3)), dice.index(4));
            tiles.set(cell(at), Some(palette[tile].0)).unwrap();
            cells.insert(at, tile);
        }
        let id = self.world.add_layer(tiles);
        self.layers.insert(id, Layer { grid, enabled: true, palette, cells });
        self.find_pools(id);
    }

    /// An edit may split or join zones, so what it must get right is how many each actor is in.
    fn set_tile(&mut self, dice: &mut Dice, id: LayerId) -> Verdict {
        let layer = self.layers.get_mut(&id).unwrap();
        let (at, index) = (p(dice.between(-4, 3), dice.between(-4, 3)), dice.index(6));
        let tile = layer.palette.get(index).map(|entry| entry.0);
        layer.cells.remove(&at);
        layer.cells.extend(tile.map(|_| (at, index)));
        self.world.set_tile(id, cell(at), tile).unwrap();
        let events = Vec::from_iter(std::iter::from_fn(|| self.world.next_event()));
        let named = |game: &Self, enters: bool| {
            Vec::from_iter(events.iter().filter_map(|event| match (event, enters) {
                (Event::Enter(it), true) | (Event::Exit(it), false) => {
                    Some((it.actor, game.zone(&it.trigger)))
                }
                _ => None,
            }))
        };
        let exits = named(self, false);
        self.find_pools(id);
        let (enters, after) =
            (named(self, true), self.pairs(|_, area, form| oracle::overlaps(form, area)));
        let before = std::mem::replace(&mut self.told, after.clone());
        let kind = |&(actor, zone): &(BodyId, Zone)| match zone {
            Zone::Merged(layer, groups, tag, _) => {
                (actor, Zone::Merged(layer, groups, tag, p(0, 0)))
            }
            _ => (actor, zone),
        };
        for (named, these, those) in [(exits, &before, &after), (enters, &after, &before)] {
            ensure!(
                named.iter().all(|it| these.contains(it)),
                "set_tile at {at:?} gave {events:?}"
            );
            for pair in these {
                let is_alike = |it: &&_| kind(it) == kind(pair);
                let [more, fewer] = [these, those].map(|it| it.iter().filter(is_alike).count());
                let is_right = named.iter().filter(is_alike).count() == more.saturating_sub(fewer);
                ensure!(is_right, "set_tile at {at:?} gave {events:?} for {pair:?}");
                saw("in two pools", more > 1);
            }
        }
        Ok(())
    }

    fn change_layer(&mut self, dice: &mut Dice, id: LayerId) -> &'static str {
        let layer = self.layers.get_mut(&id).unwrap();
        match dice.between(0, 3) {
            0 => {
                self.layers.remove(&id);
                self.world.remove_layer(id).unwrap();
                "remove_layer"
            }
            _ => {
                layer.enabled = !layer.enabled || dice.one_in(3);
                self.world.set_layer_enabled(id, layer.enabled).unwrap();
                "set_layer_enabled"
            }
        }
    }

    fn change_body(&mut self, dice: &mut Dice, id: BodyId, other: BodyId) -> &'static str {
        let (world, body) = (&mut self.world, self.bodies.get_mut(&id).unwrap());
        match dice.between(0, 11) {
            0 => {
                self.bodies.remove(&id);
                world.remove(id).unwrap();
                "remove"
            }
            1 => {
                body.enabled = !body.enabled || dice.one_in(3);
                world.set_enabled(id, body.enabled).unwrap();
                "set_enabled"
            }
            2 => {
                body.groups = groups(dice);
                world.set_groups(id, body.groups).unwrap();
                "set_groups"
            }
            3 => {
                let (pair, ignoring) = ([id.min(other), id.max(other)], dice.one_in(2));
                _ = if ignoring { self.ignoring.insert(pair) } else { self.ignoring.remove(&pair) };
                world.set_ignoring(id, other, ignoring).unwrap();
                "set_ignoring"
            }
            4..=6 if body.filters.is_some() => {
                let senses = groups(dice) | dice.pick(&[Groups::TRIGGER, Groups::ACTOR]);
                let blocked_by = dice.pick(&[Groups::SOLID, Groups::NONE, WATER, Groups::ACTOR]);
                body.filters = Some((senses, blocked_by));
                let settings = Gait::random(dice).settings().senses(senses).blocked_by(blocked_by);
                world.set_settings(id, settings).unwrap();
                "set_settings"
            }
            7 if body.filters.is_some() => {
                world.resize(id, (generate::actor_size(dice) * 2).units()).unwrap();
                self.follow_actors();
                "resize"
            }
            _ => {
                let by = dice.point() - body.form.area().min;
                body.form = body.form.mapped(|point| point + by);
                world.teleport(id, Anchor::Corner, body.form.area().min.units()).unwrap();
                "teleport"
            }
        }
    }

    /// Notes where the actors are, as one may take others along.
    fn follow_actors(&mut self) {
        for (&id, body) in self.bodies.iter_mut().filter(|(_, body)| body.filters.is_some()) {
            body.form = Form::rect(Area::of(self.world.bounds(id).unwrap()));
        }
    }

    /// A move that meets nothing is straight, so it is known what it must report on the way.
    fn move_actor(&mut self, id: BodyId, by: P) -> Verdict {
        let (from, before) = (self.bodies[&id].form.area(), self.told.clone());
        let (_, blocked_by) = self.bodies[&id].filters.unwrap();
        let is_straight = !self.zones().iter().any(|(zone, form, groups)| {
            *zone != Zone::Body(id)
                && groups.intersects(blocked_by)
                && oracle::is_swept(form, from.padded(1), by)
        });
        let on_the_way =
            self.pairs(|actor, area, form| actor == id && oracle::is_swept(form, area, by));
        let may_have_rider = self.bodies.values().any(|it| {
            it.filters.is_some_and(|(_, blocked_by)| blocked_by.intersects(self.bodies[&id].groups))
                && it.form.area().max.y == from.min.y
        });
        self.world.move_by(id, by.units()).unwrap();
        self.follow_actors();
        let named = self.read_events().map_err(|it| format!("{it} from {from:?} by {by:?}"))?;
        if is_straight && !may_have_rider {
            let own = named.iter().filter(|pair| pair.0 == id);
            let met =
                Pairs::from_iter(own.chain(before.iter().filter(|pair| pair.0 == id)).copied());
            ensure!(met == on_the_way, "from {from:?} by {by:?} met {met:?}, not {on_the_way:?}");
            saw(
                "dashed through",
                met.iter().any(|it| !before.contains(it) && !self.told.contains(it)),
            );
        }
        Ok(())
    }

    fn act(&mut self, dice: &mut Dice) -> Verdict {
        let (bodies, layers) = (
            Vec::from_iter(self.bodies.keys().copied()),
            Vec::from_iter(self.layers.keys().copied()),
        );
        let before = self.told.clone();
        let call = match dice.between(0, 9) {
            0 | 1 if !layers.is_empty() => {
                let layer = dice.pick(&layers);
                if !dice.one_in(5) {
                    return self.set_tile(dice, layer);
                }
                self.change_layer(dice, layer)
            }
            0 | 2 if layers.len() < 2 => {
                self.add_layer(dice);
                "add_layer"
            }
            3.. if bodies.len() > 4 => {
                let (id, other) = (dice.pick(&bodies), dice.pick(&bodies));
                if self.bodies[&id].filters.is_some() && dice.one_in(2) {
                    let towards = dice.point() - self.bodies[&id].form.area().min;
                    let ways = [towards, towards, dice.motion()];
                    return self.move_actor(id, dice.pick(&ways));
                }
                self.change_body(dice, id, other)
            }
            _ => {
                self.add_body(dice);
                "add"
            }
        };
        let named = self.read_events().map_err(|fault| format!("after {call}: {fault}"))?;
        let changes = before.symmetric_difference(&self.told).count();
        ensure!(named.len() == changes, "{call} told of overlaps that still stand: {named:?}");
        Ok(())
    }
}

#[test]
fn events_always_agree_with_what_overlaps() {
    for_seeds(
        400,
        200,
        &["a cell", "an actor", "dashed through", "enter", "in two pools", "merged tiles"],
        |dice| {
            let mut game = Game::default();
            (0..120).try_for_each(|turn| {
                let verdict = game.act(dice);
                verdict.map_err(|it| {
                    format!("turn {turn}: {it}\n{:?}\n{:?}", game.bodies, game.layers)
                })
            })
        },
    );
}
