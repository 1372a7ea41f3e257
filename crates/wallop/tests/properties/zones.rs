//! Pools that wind across chunks, of squares, diamonds and hexagons, while a game digs, floods and
//! rewinds.

use std::collections::{BTreeMap, BTreeSet};

use wallop::{Anchor, BodyId, Event, LayerId, Role, Tile};

use crate::dice::Dice;
use crate::oracle::{self, BESIDE};
use crate::runner::{Verdict, for_seeds, saw};
use crate::scene::{Area, Form, Grid, P, Piece, cell, p};
use crate::validated::World;

const GRID: Grid = Grid { origin: p(0, 0), cell: p(600, 600) };

/// A map as its editor sees it: what fills a cell, and which cells share a side.
struct Tiling {
    form: Form,
    sides: Vec<P>,
    /// Whether only every other cell of the layer is used.
    is_checkered: bool,
}

impl Tiling {
    fn random(dice: &mut Dice) -> Self {
        let diagonals = [p(1, 1), p(1, -1), p(-1, 1), p(-1, -1)];
        let polygon = |corners: &[[i64; 2]]| {
            Form::polygon(corners.iter().map(|&[x, y]| p(x, y) * 100).collect())
        };
        let (form, sides) = match dice.between(0, 5) {
            0 => (polygon(&[[6, 0], [12, 6], [6, 12], [0, 6]]), diagonals.to_vec()),
            // Drawn a little small.
            1 => (polygon(&[[6, 1], [11, 6], [6, 11], [1, 6]]), diagonals.to_vec()),
            2 => {
                let hexagon = polygon(&[[6, 0], [12, 2], [12, 6], [6, 8], [0, 6], [0, 2]]);
                (hexagon, [&diagonals[..], &[p(2, 0), p(-2, 0)]].concat())
            }
            _ => (Form::rect(Area::sized(p(0, 0), GRID.cell)), BESIDE.to_vec()),
        };
        Self { form, is_checkered: sides != BESIDE, sides }
    }

    /// Hairpins that cross each other, and the cell between the two ends of each.
    fn rivers(&self, dice: &mut Dice) -> (BTreeSet<P>, Vec<P>) {
        let (mut water, mut mouths, reach) = (BTreeSet::new(), Vec::new(), dice.pick(&[5, 12, 40]));
        for _ in 0..dice.between(3, 6) {
            let mouth = self.snapped(p(dice.between(-reach, reach), dice.between(-reach, reach)));
            let along = dice.pick(&self.sides[..4]);
            let (across, length) = (p(along.y, -along.x), dice.between(4, 2 * reach));
            water.extend(
                (0..=length).flat_map(|it| [-1, 1].map(|side| mouth + along * it + across * side)),
            );
            water.insert(mouth + along * length);
            mouths.push(mouth);
        }
        for _ in 0..dice.between(0, 2) {
            let (corner, side) = (dice.pick(&mouths) + p(3, 3), dice.between(3, 12));
            water.extend((0..side * side).map(|it| self.snapped(corner + p(it % side, it / side))));
        }
        (water, mouths)
    }

    /// The cell at or beside `at` that is used.
    fn snapped(&self, at: P) -> P {
        p(at.x - if self.is_checkered { (at.x + at.y) & 1 } else { 0 }, at.y)
    }
}

/// All that is rewound.
#[derive(Clone, Default)]
struct Marsh {
    world: World,
    pools: BTreeMap<P, P>,
    /// Each actor's box, and its enters less its exits.
    actors: BTreeMap<BodyId, (Area, i64)>,
}

impl Marsh {
    fn flood(&mut self, tiling: &Tiling, water: BTreeSet<P>) {
        self.pools = oracle::pools(water, |at| tiling.sides.iter().map(|&it| at + it).collect());
    }

    /// The pools that a box meets on its way.
    fn met(&self, tiling: &Tiling, area: Area, by: P) -> BTreeSet<P> {
        let near = Area::around(&[area.min, area.max, area.min + by, area.max + by]).padded(1800);
        let is_met = |at: P| {
            let corner = GRID.corner(at);
            (near.min.y..near.max.y).contains(&corner.y)
                && oracle::is_swept(&tiling.form, area.moved(corner * -1), by)
        };
        let columns = self.pools.range(p(near.min.x / 600, 0)..p(near.max.x / 600 + 1, 0));
        columns.filter(|it| is_met(*it.0)).map(|it| *it.1).collect()
    }

    /// Checks each actor's count, and returns the events as their actor, sign and cell.
    fn read_events(&mut self, tiling: &Tiling) -> Result<Vec<(BodyId, i64, P)>, String> {
        let mut events = Vec::new();
        while let Some(event) = self.world.next_event() {
            let (Event::Enter(met) | Event::Exit(met)) = event else { continue };
            let sign = if matches!(event, Event::Enter(_)) { 1 } else { -1 };
            let (_, at) = met.trigger.tile().unwrap();
            self.actors.get_mut(&met.actor).unwrap().1 += sign;
            events.push((met.actor, sign, p(at.column.into(), at.row.into())));
        }
        for &(area, count) in self.actors.values() {
            let pools = self.met(tiling, area, p(0, 0));
            ensure!(pools.len() as i64 == count, "{area:?} is in {pools:?}, not {count} pools");
        }
        Ok(events)
    }

    fn travel(&mut self, tiling: &Tiling, actor: BodyId, by: P, is_teleport: bool) -> Verdict {
        let from = self.actors[&actor].0;
        let to = from.moved(by);
        self.actors.get_mut(&actor).unwrap().0 = to;
        let [mut inside, end] = [from, to].map(|area| self.met(tiling, area, p(0, 0)));
        let mut met = inside.clone();
        if is_teleport {
            self.world.teleport(actor, Anchor::Corner, to.min.units()).unwrap();
        } else {
            self.world.move_by(actor, by.units()).unwrap();
        }
        let events = self.read_events(tiling)?;
        if is_teleport {
            let changes = inside.symmetric_difference(&end).count();
            ensure!(events.len() == changes, "from {from:?} to {to:?}: {events:?}");
            let is_far = by.x.abs().max(by.y.abs()) > 16 * GRID.cell.x;
            saw("a far teleport within a pool", is_far && !inside.is_disjoint(&end));
        }
        for (_, sign, at) in events {
            let pool = self.pools[&at];
            let alternates = if sign > 0 { inside.insert(pool) } else { inside.remove(&pool) };
            ensure!(alternates, "from {from:?} by {by:?}, {sign} at {at:?} does not alternate");
            met.insert(pool);
        }
        ensure!(inside == end, "from {from:?} by {by:?} ends in {end:?}, not {inside:?}");
        ensure!(is_teleport || met == self.met(tiling, from, by), "{from:?} by {by:?}: {met:?}");
        saw("in two pools", end.len() > 1);
        Ok(())
    }

    fn toggle(&mut self, tiling: &Tiling, (layer, tile): (LayerId, Tile), at: P) -> Verdict {
        let mut water = BTreeSet::from_iter(self.pools.keys().copied());
        let is_wet = !water.remove(&at) && water.insert(at);
        self.flood(tiling, water);
        self.world.set_tile(layer, cell(at), is_wet.then_some(tile)).unwrap();
        let events = self.read_events(tiling)?;
        for &(actor, sign, _) in &events {
            let undoes = events.iter().any(|it| it.0 == actor && it.1 != sign);
            ensure!(!undoes, "an edit at {at:?} gave {events:?}");
            let room = Area::sized(GRID.corner(at), GRID.cell).padded(600);
            let is_far = self.actors[&actor].0.is_apart_from(room);
            saw("split from afar", is_far && sign > 0);
            saw("joined from afar", is_far && sign < 0);
        }
        Ok(())
    }
}

#[test]
fn each_pool_is_one_zone_however_it_winds_and_is_edited() {
    let situations =
        ["a far teleport within a pool", "in two pools", "joined from afar", "split from afar"];
    for_seeds(60, 40, &situations, |dice| {
        let (tiling, mut marsh) = (Tiling::random(dice), Marsh::default());
        let mut tiles = GRID.layer();
        let tile = tiles.define([GRID.part(Role::Trigger, &tiling.form)]).unwrap();
        let (water, mouths) = tiling.rivers(dice);
        water.iter().for_each(|&at| tiles.set(cell(at), Some(tile)).unwrap());
        let (layer, spots) = (marsh.world.add_layer(tiles), Vec::from_iter(water.clone()));
        marsh.flood(&tiling, water);
        let place = |dice: &mut Dice| {
            let near = if dice.one_in(2) { &spots } else { &mouths };
            GRID.corner(dice.pick(near)) + p(dice.between(-6, 2), dice.between(-6, 2)) * 150
        };
        let actors = [300, 900, 1500, 1500, 2400, 2400].map(|side| {
            let area = Area::sized(place(dice), p(side, side));
            let actor = marsh.world.add(Piece::new(Role::Actor, Form::rect(area)).body()).unwrap();
            marsh.actors.insert(actor, (area, 0));
            actor
        });
        marsh.read_events(&tiling)?;
        let (mut saved, mut edited) = (marsh.clone(), spots[0]);
        for _ in 0..150 {
            let actor = dice.pick(&actors);
            match dice.between(0, 19) {
                0 => saved = marsh.clone(),
                1 => {
                    marsh.world.clone_from(&saved.world);
                    (marsh.pools, marsh.actors) = (saved.pools.clone(), saved.actors.clone());
                }
                2..=7 => {
                    let by = place(dice) - marsh.actors[&actor].0.min;
                    marsh.travel(&tiling, actor, by, true)?;
                }
                8..=11 => {
                    let by = p(dice.between(-12, 12), dice.between(-12, 12)) * 150;
                    marsh.travel(&tiling, actor, by, false)?;
                }
                _ => {
                    let aside = dice.pick(&tiling.sides) * dice.between(0, 1);
                    if dice.one_in(2) {
                        edited = dice.pick(&spots) + aside;
                    }
                    marsh.toggle(&tiling, (layer, tile), edited)?;
                }
            }
        }
        Ok(())
    });
}
