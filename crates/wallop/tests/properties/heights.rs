//! Changes of height among lifts, roofs, stacks and hoops, against making them a unit at a time.

use std::collections::BTreeSet;

use wallop::{ActorSettings, Body, BodyId, Cell, Event, Groups, Part, Span, View};

use crate::dice::Dice;
use crate::runner::{Verdict, for_seeds, saw};
use crate::scene::{Area, Grid, p};
use crate::validated::World;

const GRID: Grid = Grid { origin: p(0, 0), cell: p(4, 4) };
const BIRD: Groups = Groups::from_bits(1);

#[derive(Clone, Copy, Debug)]
struct Thing {
    /// A tile has none. Its tag, as a body's, is its index.
    body: Option<BodyId>,
    area: Area,
    /// The lower end and the higher. They are even between calls, so that a step tells an exit from
    /// an enter that comes just before it.
    ends: [i64; 2],
    groups: Groups,
    /// For an actor: what blocks it.
    blocked_by: Option<Groups>,
}

impl Thing {
    fn is_in_line_with(&self, other: &Self) -> bool {
        !self.area.padded(-1).is_apart_from(other.area)
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.is_in_line_with(other) && self.ends[0] < other.ends[1] && other.ends[0] < self.ends[1]
    }

    fn is_blocked_by(&self, other: &Self) -> bool {
        self.blocked_by.is_some_and(|it| it.intersects(other.groups))
    }

    fn senses(&self, other: &Self) -> bool {
        self.blocked_by.is_some() && other.groups.intersects(Groups::TRIGGER | BIRD)
    }

    /// Whether `other` is flush with its top, for 1, or its bottom, for -1.
    fn abuts(&self, other: &Self, way: i64) -> bool {
        let front = usize::from(way > 0);
        self.is_in_line_with(other) && self.ends[front] == other.ends[1 - front]
    }
}

/// A change that is made a unit at a time.
struct Trial {
    start: Vec<Thing>,
    things: Vec<Thing>,
    /// Each is an actor, what it senses, and whether it enters.
    crossings: Vec<(usize, usize, bool)>,
    crushed: BTreeSet<usize>,
    is_stopped: bool,
}

impl Trial {
    fn all(&self, test: impl Fn(&Thing) -> bool) -> Vec<usize> {
        (0..self.things.len()).filter(|&index| test(&self.things[index])).collect()
    }

    /// Two that were inside each other as the change began never hold each other.
    fn in_the_way(&self, index: usize, way: i64) -> Vec<usize> {
        let it = &self.things[index];
        let mut all = self.all(|other| {
            it.abuts(other, way) && (it.is_blocked_by(other) || other.is_blocked_by(it))
        });
        all.retain(|&other| !self.start[index].overlaps(&self.start[other]));
        all
    }

    /// Whether an actor can go a unit, pushing only those that `may_move`.
    fn can_go(&self, index: usize, way: i64, may_move: &[usize]) -> bool {
        let gives_way = |&it: &usize| may_move.contains(&it) && self.can_go(it, way, may_move);
        self.in_the_way(index, way).iter().all(gives_way)
    }

    /// The actors that are flush ahead of one, and ahead of those, as far as `follows` holds.
    fn row(&self, index: usize, way: i64, follows: &dyn Fn(usize) -> bool) -> BTreeSet<usize> {
        let mut next = self.in_the_way(index, way);
        next.retain(|&it| self.things[it].blocked_by.is_some() && follows(it));
        next.iter().flat_map(|&it| self.row(it, way, follows)).chain(next.clone()).collect()
    }

    fn sensed(&self) -> BTreeSet<(usize, usize)> {
        let pairs = self.things.iter().enumerate().flat_map(|(actor, it)| {
            let met = self.all(|other| it.senses(other) && it.overlaps(other));
            met.into_iter().filter(move |&other| other != actor).map(move |other| (actor, other))
        });
        pairs.collect()
    }

    /// Moves the chosen `ends` of one thing `by` so much.
    fn run(&mut self, index: usize, ends: [i64; 2], by: i64) {
        let (way, is_actor) = (by.signum(), self.things[index].blocked_by.is_some());
        let mut riders = Vec::from_iter(self.row(index, 1, &|_| true));
        riders.sort_by_key(|&it| self.things[it].ends);
        let actors = self.all(|it| it.blocked_by.is_some());
        let may_move =
            if is_actor { &riders[..if by > 0 { riders.len() } else { 0 }] } else { &actors };
        let mut before = self.sensed();
        for _ in 0..by.abs() {
            let mut pushed = BTreeSet::new();
            if ends[usize::from(by > 0)] != 0 {
                if is_actor && !self.can_go(index, way, may_move) {
                    self.is_stopped = true;
                    return;
                }
                pushed = self.row(index, way, &|it| self.can_go(it, way, may_move));
                self.crushed.extend(self.row(index, way, &|it| !self.can_go(it, way, may_move)));
            }
            let mut step = |index: usize, ends: [i64; 2]| {
                (0..2).for_each(|end| self.things[index].ends[end] += ends[end] * way);
            };
            step(index, ends);
            pushed.into_iter().for_each(|it| step(it, [1, 1]));
            for &rider in riders.iter().filter(|_| by < 0 && ends[1] != 0) {
                if self.in_the_way(rider, -1).is_empty() {
                    self.things[rider].ends = self.things[rider].ends.map(|end| end - 1);
                }
            }
            let after = self.sensed();
            self.crossings.extend(before.difference(&after).map(|&(a, b)| (a, b, false)));
            self.crossings.extend(after.difference(&before).map(|&(a, b)| (a, b, true)));
            before = after;
        }
    }
}

fn span([low, high]: [i64; 2]) -> Span {
    Span::from_units(low, high).unwrap()
}

/// A shaft with a floor and a roof. With `is_mutual`, an actor blocks just those that block it.
fn shaft(dice: &mut Dice, is_mutual: bool) -> (World, Vec<Thing>) {
    let (mut world, mut things, mut tiles) = (World::new(), Vec::new(), GRID.layer());
    let ends = |dice: &mut Dice| {
        let low = 2 * dice.between(0, 25);
        [low, low + 2 * dice.between(1, 4)]
    };
    for (tag, at) in (0..).zip([p(0, 0), p(2, 0), p(1, 1), p(0, 2)]) {
        let (groups, ends) = (dice.pick(&[Groups::SOLID, Groups::TRIGGER]), ends(dice));
        let tile = tiles.define([Part::solid().groups(groups).height(span(ends)).tag(tag)]);
        tiles.set(Cell::new(at.x as i32, at.y as i32), tile.ok()).unwrap();
        let area = Area::sized(GRID.corner(at), GRID.cell);
        things.push(Thing { body: None, area, ends, groups, blocked_by: None });
    }
    world.add_layer(tiles);
    let (solid, actor) = (Groups::SOLID, Groups::ACTOR);
    let mut kinds = vec![(solid, None), (Groups::TRIGGER, None), (BIRD, Some(Groups::NONE))];
    kinds.extend([(actor, Some(solid | actor)); 4]);
    kinds.push((Groups::NONE, Some(solid)));
    if !is_mutual {
        kinds.extend([(actor, Some(solid)), (Groups::NONE, Some(solid | actor))]);
    }
    let mut add = |area: Area, ends, (groups, blocked_by): (Groups, Option<Groups>)| {
        let settings = ActorSettings::default().view(View::Top).senses(Groups::TRIGGER | BIRD);
        let body = blocked_by.map_or(Body::solid(area.bounds()), |blocked_by| {
            Body::actor(area.bounds()).settings(settings.blocked_by(blocked_by))
        });
        let body = world.add(body.groups(groups).height(span(ends)).tag(things.len() as u64)).ok();
        things.push(Thing { body, area, ends, groups, blocked_by });
    };
    for ends in [[-2, 0], [60, 62]] {
        add(Area::sized(p(-99, -99), p(200, 200)), ends, kinds[0]);
    }
    for index in 0..12 {
        let [at, size] = [0, 3].map(|least| p(dice.between(least, 7), dice.between(least, 7)));
        add(
            Area::sized(at, size),
            ends(dice),
            if index < 3 { kinds[index / 2] } else { dice.pick(&kinds) },
        );
    }
    (world, things)
}

/// The first six are the tiles, the floor and the roof.
const FIRST_LOOSE: usize = 6;

fn change(dice: &mut Dice, world: &mut World, things: &mut [Thing], is_mutual: bool) -> Verdict {
    let index = FIRST_LOOSE + dice.index(things.len() - FIRST_LOOSE);
    let (start, Thing { body, ends: [low, high], blocked_by, .. }) =
        (things.to_vec(), things[index]);
    let ends = dice.pick(&[[1, 1], [1, 1], [1, 1], [1, 1], [1, 0], [0, 1]]);
    let by = match ends {
        [1, 1] if blocked_by.is_some() && dice.one_in(2) => -40,
        [1, 1] => (2 * dice.between(-2, 30) - low) / dice.pick(&[2, 2, 8]) * 2,
        _ => (2 * dice.between(1, 5) - (high - low)) * (ends[1] - ends[0]),
    };
    let goal = span([low + ends[0] * by, high + ends[1] * by]);
    let moved = world.move_height(body.unwrap(), goal).unwrap();
    for thing in things.iter_mut() {
        thing.ends = thing.body.map_or(thing.ends, |it| world.height(it).unwrap().unwrap().units());
    }
    let (mut crossings, mut crushed) = (Vec::new(), BTreeSet::new());
    while let Some(event) = world.next_event() {
        if let Event::Enter(met) | Event::Exit(met) = event {
            let enters = matches!(event, Event::Enter(_));
            crossings.push((met.actor_tag as usize, met.trigger.tag as usize, enters));
        } else if let Event::Crush(crush) = event {
            let is_between_solids =
                crush.pusher.body() == body && crush.obstacle.groups == Groups::SOLID;
            ensure!(is_between_solids && crushed.insert(crush.actor_tag as usize), "{crush:?}");
        }
    }
    let call = || {
        format!("{index} to {goal:?} gave {moved:?}, {crossings:?} and {crushed:?} in {start:?}")
    };
    ensure!(moved.height.units() == things[index].ends, "misreported: {}", call());

    for (a, b) in (0..things.len()).flat_map(|a| (0..things.len()).map(move |b| (a, b))) {
        let is_barred = start[a].is_blocked_by(&start[b])
            && (start[b].blocked_by.is_none() || start[b].is_blocked_by(&start[a]));
        if is_barred && start[a].is_in_line_with(&start[b]) && !(b == index && crushed.contains(&a))
        {
            let sides =
                |it: &[Thing]| [it[a].ends[1] <= it[b].ends[0], it[b].ends[1] <= it[a].ends[0]];
            let is_kept = sides(&start) == [false; 2] || sides(&start) == sides(things);
            ensure!(is_kept, "{a} went into or through {b}: {}", call());
        }
    }
    if is_mutual {
        let mut trial = Trial {
            start: start.clone(),
            things: start.clone(),
            crossings: vec![],
            crushed: BTreeSet::new(),
            is_stopped: false,
        };
        trial.run(index, ends, by);
        trial.crossings.sort_by_key(|it| it.0);
        let ends_of = |things: &[Thing]| Vec::from_iter(things.iter().map(|it| it.ends));
        let (got, wanted) = (ends_of(things), ends_of(&trial.things));
        ensure!(got == wanted, "{got:?}, not {wanted:?}: {}", call());
        ensure!(crossings == trial.crossings, "not {:?}: {}", trial.crossings, call());
        ensure!(crushed == trial.crushed, "not {:?}: {}", trial.crushed, call());
        let stops = [moved.floor.is_some(), moved.ceiling.is_some()];
        ensure!(stops == [by < 0, by > 0].map(|it| it && trial.is_stopped), "stops: {}", call());
        let others =
            (0..things.len()).filter(|&it| it != index && start[it].ends != things[it].ends);
        let others = others.count();
        saw("a stack is lifted", by > 0 && others > 1);
        saw("a stack is lowered", by < 0 && others > 1);
        saw("an actor lifts another to a roof", stops[1] && others > 0);
        saw("several are crushed", crushed.len() > 1);
        let passes = |&(a, b, enters): &_| enters && crossings.contains(&(a, b, false));
        saw("right through a trigger", crossings.iter().any(passes));
    }
    Ok(())
}

#[test]
fn a_change_of_height_is_that_change_a_unit_at_a_time() {
    let situations = [
        "a stack is lifted",
        "a stack is lowered",
        "an actor lifts another to a roof",
        "right through a trigger",
        "several are crushed",
    ];
    for_seeds(250, 80, &situations, |dice| {
        let is_mutual = !dice.one_in(3);
        let (mut world, mut things) = shaft(dice, is_mutual);
        for _ in 0..120 {
            let index = FIRST_LOOSE + dice.index(things.len() - FIRST_LOOSE);
            if let Thing { body: Some(body), blocked_by: Some(_), ends, area, .. } =
                &mut things[index]
            {
                let by = p(dice.between(0, 7), dice.between(0, 7)) - area.min;
                world.move_by(*body, by.units()).unwrap();
                if !(0..60).contains(&ends[0]) {
                    *ends = [40, 44];
                    world.teleport_height(*body, span(*ends)).unwrap();
                }
            }
            // A move takes its riders along.
            for thing in &mut things {
                thing.area =
                    thing.body.map_or(thing.area, |it| Area::of(world.bounds(it).unwrap()));
            }
            while world.next_event().is_some() {}
            change(dice, &mut world, &mut things, is_mutual)?;
        }
        Ok(())
    });
}
