//! Random brawls: against a plain reading of the rules, and reordered, mirrored and moved.

use std::collections::BTreeMap;

use wallop::{
    Anchor, Arena, Attack, Body, Bounds, Boxes, Fighter, FighterId, Groups, Kind, Outcome,
    Perspective, Shape, Units,
};

use crate::dice::Dice;
use crate::runner::{for_seeds, saw};
use crate::validated::World;

const TICKS: usize = 6;

/// Left, top, right and bottom.
type Edges = [i64; 4];

#[derive(Clone, Debug)]
struct Brawler {
    team: u32,
    facing: i64,
    thickness: i64,
    guards: bool,
    immune: u8,
    weight: f32,
    /// With whether it is a shield.
    hurt: Vec<(Edges, bool)>,
    swings: Vec<Swing>,
    /// Its x, y and lane at the start and in each tick.
    path: Vec<[i64; 3]>,
}

#[derive(Clone, Debug)]
struct Swing {
    boxes: Vec<Edges>,
    reach: i64,
    priority: i32,
    rehit: Option<u32>,
    targets: Option<u32>,
    kind: u8,
    passive: bool,
    unblockable: bool,
}

/// How a brawl is staged. A brawler's key and tag are its place in the list.
#[derive(Clone, Default)]
struct Staging {
    order: Vec<usize>,
    is_mirrored: bool,
    origin: Units,
    /// Rounds the shapes, sweeps the attacks and has the fighters push.
    is_rough: bool,
}

/// The tick, attacker, target, swing, outcome and region.
type Landed = (usize, usize, usize, usize, Outcome, Edges);

fn brawlers(dice: &mut Dice) -> Vec<Brawler> {
    let span = dice.span;
    let edges = |dice: &mut Dice| {
        let (x, y) = (dice.offset(span / 3), dice.offset(span / 6));
        [x, y, x + dice.length(span / 2), y + dice.length(span / 2)]
    };
    let swing = |dice: &mut Dice| Swing {
        boxes: (0..dice.between(1, 2)).map(|_| edges(dice)).collect(),
        reach: dice.length(span / 4),
        priority: dice.pick(&[0, 0, 1]),
        rehit: dice.pick(&[None, Some(1), Some(3)]),
        targets: dice.pick(&[None, None, Some(1), Some(2)]),
        kind: dice.pick(&[0, 0, 1]),
        passive: dice.one_in(5),
        unblockable: dice.one_in(5),
    };
    let spot = |dice: &mut Dice| [span / 2, span / 6, span / 4].map(|reach| dice.offset(reach));
    let brawler = |dice: &mut Dice| Brawler {
        team: dice.pick(&[1, 2, 4]),
        facing: dice.sign(),
        thickness: dice.length(span / 4),
        guards: dice.one_in(4),
        immune: dice.pick(&[1, 9, 9]),
        weight: dice.pick(&[1.0, 1.0, 3.0, f32::INFINITY]),
        hurt: (0..dice.between(1, 3)).map(|_| (edges(dice), dice.one_in(5))).collect(),
        swings: (0..dice.between(0, 2)).map(|_| swing(dice)).collect(),
        path: (0..=TICKS).map(|_| spot(dice)).collect(),
    };
    (0..dice.between(2, 9)).map(|_| brawler(dice)).collect()
}

fn pixels(units: i64) -> f32 {
    units as f32 / 256.0
}

fn shape([left, top, right, bottom]: Edges, is_rough: bool) -> Shape {
    let (corner, size) = (Units::new(left, top), Units::new(right - left, bottom - top));
    let corners = [corner, corner + size, Units::new(left, bottom)];
    match (left + top).rem_euclid(3) {
        1 if is_rough => Shape::circle(corner, pixels(size.x / 2 + 1)),
        2 if is_rough => Shape::polygon(corners),
        _ => Shape::rect(Bounds::new(Anchor::Corner, corner, size).unwrap()),
    }
    .unwrap()
}

impl Staging {
    fn plain(count: usize, is_rough: bool) -> Self {
        Self { order: (0..count).collect(), is_rough, ..Self::default() }
    }

    fn there(&self, x: i64, y: i64) -> Units {
        self.origin + Units::new(if self.is_mirrored { -x } else { x }, y)
    }

    fn back(&self, at: Units) -> Units {
        self.there(at.x - self.origin.x, at.y - self.origin.y) - self.origin
    }

    fn add(&self, arena: &mut Arena, index: usize, it: &Brawler) -> FighterId {
        let hurt = it.hurt.iter().fold(Boxes::new(), |boxes, &(edges, is_shield)| {
            let shape = shape(edges, self.is_rough);
            if is_shield { boxes.with_shield("", shape) } else { boxes.with("", shape) }
        });
        let [x, y, lane] = it.path[0];
        let fighter = Fighter::new(Groups::from_bits(it.team)).key(index as i64).tag(index as u64);
        let fighter = fighter.hurt(hurt).push(shape(it.hurt[0].0, false)).weight(it.weight);
        let fighter =
            fighter.at(self.there(x, y)).lane(pixels(lane)).thickness(pixels(it.thickness));
        let facing = (self.there(it.facing, 0) - self.origin).to_pixels();
        let id = arena.add(fighter.facing(facing)).unwrap();
        arena.set_guarding(id, it.guards).unwrap();
        arena.set_immune(id, Kind(it.immune)).unwrap();
        for (tag, swing) in (0..).zip(&it.swings) {
            let mut attack = Attack::new().tag(tag).reach(pixels(swing.reach));
            attack = attack.priority(swing.priority).kind(Kind(swing.kind));
            attack = swing.rehit.map_or(attack, |ticks| attack.rehit(ticks));
            attack = swing.targets.map_or(attack, |most| attack.targets(most));
            attack = if swing.passive { attack.passive() } else { attack };
            attack = if swing.unblockable { attack.unblockable() } else { attack };
            attack = if self.is_rough && tag == 0 { attack.swept() } else { attack };
            let shapes = swing.boxes.iter().map(|&edges| shape(edges, self.is_rough));
            arena
                .attack(id, shapes.fold(Boxes::new(), |all, it| all.with("", it)), attack)
                .unwrap();
        }
        id
    }

    /// The blows, and where everyone was in each tick, as the plain staging would have them.
    fn run(&self, brawlers: &[Brawler]) -> (Vec<Landed>, Vec<Units>) {
        let (mut arena, mut ids) = (Arena::new(Perspective::Belt), BTreeMap::new());
        for &index in &self.order {
            ids.insert(index, self.add(&mut arena, index, &brawlers[index]));
        }
        let (mut landed, mut places, mut blows) = (Vec::new(), Vec::new(), Vec::new());
        for tick in 1..=TICKS {
            for (&index, &id) in &ids {
                let [x, y, lane] = brawlers[index].path[tick];
                arena.place(id, self.there(x, y)).unwrap();
                arena.set_lane(id, pixels(lane)).unwrap();
            }
            if self.is_rough {
                arena.separate(None, &mut Vec::new()).unwrap();
            }
            arena.resolve(None, &mut blows).unwrap();
            places.extend(ids.values().map(|&id| self.back(arena.fighter(id).unwrap().units)));
            landed.extend(blows.iter().map(|blow| {
                let corner = blow.region.units(Anchor::Corner);
                let [a, b] = [corner, corner + blow.region.size_units()].map(|it| self.back(it));
                let [attacker, target, swing] =
                    [blow.attacker_tag, blow.victim_tag, blow.tag].map(|it| it as usize);
                (
                    tick,
                    attacker,
                    target,
                    swing,
                    blow.outcome,
                    [a.x.min(b.x), a.y, a.x.max(b.x), b.y],
                )
            }));
        }
        (landed, places)
    }
}

impl Brawler {
    fn placed(&self, [left, top, right, bottom]: Edges, tick: usize) -> Edges {
        let [x, y, _] = self.path[tick];
        let (left, right) = if self.facing > 0 { (left, right) } else { (-right, -left) };
        [x + left, y + top, x + right, y + bottom]
    }

    /// Whether `swing` would be guarded, and the region, if it reaches `target`.
    fn reaches(&self, swing: &Swing, target: &Self, tick: usize) -> Option<(bool, Edges)> {
        let ([x, y, lane], [target_x, _, target_lane]) = (self.path[tick], target.path[tick]);
        let (mut shared, mut nearest) = (Vec::new(), Vec::new());
        for (a, &(b, is_shield)) in
            swing.boxes.iter().flat_map(|a| target.hurt.iter().map(move |b| (a, b)))
        {
            let (a, b) = (self.placed(*a, tick), target.placed(b, tick));
            let both = [a[0].max(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].min(b[3])];
            if both[0] < both[2] && both[1] < both[3] {
                shared.push(both);
                nearest.push((
                    (x - x.clamp(b[0], b[2])).abs(),
                    (y - y.clamp(b[1], b[3])).abs(),
                    !is_shield,
                ));
            }
        }
        let is_shielded = !nearest.into_iter().min()?.2;
        let is_covered = target.guards && (x - target_x) * target.facing >= 0;
        let union =
            |a: Edges, b: Edges| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
        let is_meant = self.team != target.team && swing.kind != target.immune;
        (is_meant && (lane - target_lane).abs() < swing.reach + target.thickness).then_some((
            (is_shielded || is_covered) && !swing.unblockable,
            shared.into_iter().reduce(union)?,
        ))
    }
}

fn by_the_rules(all: &[Brawler]) -> Vec<Landed> {
    let (mut landed, mut hit) = (Vec::new(), BTreeMap::<_, BTreeMap<usize, usize>>::new());
    for tick in 1..=TICKS {
        let mut found = Vec::new();
        for (a, attacker) in all.iter().enumerate() {
            for (number, swing) in attacker.swings.iter().enumerate() {
                let hit = hit.entry((a, number)).or_default();
                let mut targets: Vec<_> = (0..all.len()).collect();
                targets.sort_by_key(|&b| (all[b].path[tick][0] - attacker.path[tick][0]).abs());
                for b in targets {
                    let Some(touch) = attacker.reaches(swing, &all[b], tick) else { continue };
                    let may_hit = match hit.get(&b) {
                        Some(last) => {
                            saw("a rehit", swing.rehit.is_some_and(|it| tick - last >= it as usize))
                        }
                        None => !saw("a limit", swing.targets == Some(hit.len() as u32)),
                    };
                    if may_hit {
                        hit.insert(b, tick);
                        found.push((a, b, number, swing, touch));
                    }
                }
            }
        }
        found.sort_by_key(|&(a, b, number, ..)| (a, b, number));
        let best = |a, b| {
            let contests = found.iter().filter(|it| (it.0, it.1) == (a, b) && !it.3.passive);
            contests.map(|it| it.3.priority).max()
        };
        for &(a, b, number, swing, (is_guarded, region)) in &found {
            let answer = best(b, a).filter(|_| !swing.passive);
            let outcome = match () {
                () if saw("a beaten attack", answer > Some(swing.priority)) => continue,
                () if saw("a guard", is_guarded) => Outcome::Guarded,
                () if saw("a trade", answer.is_some() && answer == best(a, b)) => Outcome::Trade,
                () => Outcome::Hit,
            };
            landed.push((tick, a, b, number, outcome, region));
        }
    }
    landed
}

#[test]
fn blows_are_those_of_a_plain_reading_of_the_rules() {
    for_seeds(1500, 50, &["a beaten attack", "a guard", "a limit", "a rehit", "a trade"], |dice| {
        let all = brawlers(dice);
        let (got, wanted) = (Staging::plain(all.len(), false).run(&all).0, by_the_rules(&all));
        ensure!(got == wanted, "got {got:?}\nwanted {wanted:?}\n{all:?}");
        Ok(())
    });
}

fn is_the_same_when(restage: impl Fn(&mut Staging, &mut Dice)) {
    for_seeds(600, 200, &["a rough brawl", "several blows"], |dice| {
        let all = brawlers(dice);
        let mut staging = Staging::plain(all.len(), saw("a rough brawl", !dice.one_in(3)));
        let wanted = staging.run(&all);
        saw("several blows", wanted.0.len() > 3);
        restage(&mut staging, dice);
        let got = staging.run(&all);
        ensure!(got.1 == wanted.1, "they stood at {:?}\nnot {:?}", got.1, wanted.1);
        let fault = got.0.iter().zip(&wanted.0).find(|(got, wanted)| got != wanted);
        ensure!(got.0 == wanted.0, "the blows differ: {fault:?}");
        Ok(())
    });
}

#[test]
fn the_order_of_adding_changes_nothing() {
    is_the_same_when(|staging, dice| dice.shuffle(&mut staging.order));
}

#[test]
fn a_mirrored_brawl_is_the_mirror_image() {
    is_the_same_when(|staging, _| staging.is_mirrored = true);
}

#[test]
fn the_place_in_the_world_changes_nothing() {
    is_the_same_when(|staging, dice| {
        staging.origin =
            Units::new(dice.between(-1 << 28, 1 << 28), dice.between(-1 << 28, 1 << 28));
    });
}

/// Holds rows of some `lengths` to their order, and out of each other and the walls.
fn rows_never_overlap(seeds: u64, [least, most]: [i64; 2]) {
    for_seeds(seeds, seeds / 2, &["a crush of several"], |dice| {
        let (mut arena, mut world, mut presses) =
            (Arena::new(Perspective::Side), World::new(), Vec::new());
        let rect = |x, width| {
            Bounds::new(Anchor::Corner, Units::new(x, -999), Units::new(width, 999)).unwrap()
        };
        let (mut row, mut end) = (Vec::new(), 0);
        let (keys, gaps) = (dice.pick(&[-1, 0, 1]), dice.between(0, 1));
        for place in 0..dice.between(least, most) {
            let (gap, half) =
                (dice.length(dice.span / 4) * dice.between(0, gaps), dice.length(dice.span / 8));
            let actor = world.add(Body::actor(rect(end + gap, 2 * half))).unwrap();
            let fighter = Fighter::new(Groups::NONE).following(&world, actor).key(if keys == 0 {
                dice.between(0, 99)
            } else {
                keys * place
            });
            let weight = dice.pick(&[0.01, 1.0, 1.0, 5.0, f32::INFINITY]);
            arena.add(fighter.push(rect(-half, 2 * half)).weight(weight)).unwrap();
            row.push(actor);
            end += gap + 2 * half;
        }
        for x in [-500, end] {
            world.add(Body::solid(rect(x, 500))).unwrap();
        }
        for tick in 0..TICKS {
            for &actor in &row {
                world.move_by(actor, Units::new(dice.speed() * dice.between(-1, 1), 0)).unwrap();
            }
            arena.separate(&mut *world, &mut presses).unwrap();
            saw("a crush of several", presses.len() > 3);
            let mut free = 0;
            for (index, &actor) in row.iter().enumerate() {
                let bounds = world.bounds(actor).unwrap();
                let left = bounds.units(Anchor::Corner).x;
                ensure!(
                    left >= free,
                    "in tick {tick}, number {index} is {} too far left",
                    free - left
                );
                free = left + bounds.size_units().x;
            }
            ensure!(free <= end, "in tick {tick} the last is in the wall");
        }
        Ok(())
    });
}

#[test]
fn a_row_between_walls_keeps_its_order_and_never_overlaps_at_any_speed() {
    rows_never_overlap(400, [2, 10]);
}

#[test]
fn so_does_a_very_long_row() {
    rows_never_overlap(12, [90, 200]);
}
