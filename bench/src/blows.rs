//! A street full of fighters, a tenth of them attacking. The time is per tick.

use fastrand::Rng;
use wallop::{Arena, Attack, Blow, Boxes, Fighter, FighterId, Groups, Perspective};

use crate::race::{Contender, Outcome, race};

const HURT: [[f32; 4]; 3] =
    [[-6.0, -52.0, 12.0, 12.0], [-10.0, -40.0, 20.0, 22.0], [-8.0, -18.0, 16.0, 18.0]];
const FIST: [f32; 4] = [10.0, -44.0, 24.0, 12.0];
/// No fist reaches a fighter who stands this far away.
const RANGE: f32 = 44.0;
const DEPTH: f32 = 100.0;

/// Each fighter attacks for `SWING` ticks out of every `CYCLE`.
const SWING: usize = 6;
const CYCLE: usize = 10 * SWING;

/// What the game keeps. Its numbers are sixteenths of a pixel, which `f32` holds exactly.
#[derive(Clone, Copy)]
struct Walker {
    x: f32,
    lane: f32,
    speed: [f32; 2],
    team: u32,
}

/// The attacker, the target, and whether it was a trade.
type Landed = (usize, usize, bool);

trait Referee {
    const NAME: &'static str;

    /// Starts the attacks whose turn it is, and finds the tick's blows.
    fn tick(&mut self, walkers: &[Walker], turn: Turn, landed: &mut Vec<Landed>);
}

/// Whose attacks start in a tick: the fighters with this index, modulo [`CYCLE`].
#[derive(Clone, Copy)]
struct Turn(usize);

impl Turn {
    fn fighters(self, count: usize) -> impl Iterator<Item = usize> {
        (self.0 % CYCLE..count).step_by(CYCLE)
    }
}

struct Ours {
    arena: Arena,
    fighters: Vec<FighterId>,
    fist: Boxes,
    blows: Vec<Blow>,
}

impl Ours {
    fn new(walkers: &[Walker]) -> Self {
        let mut arena = Arena::new(Perspective::Belt);
        let hurt = HURT.into_iter().fold(Boxes::new(), |boxes, rect| boxes.with("", rect));
        let add = |(tag, it): (u64, &Walker)| {
            let fighter = Fighter::new(Groups::from_bits(1 << it.team)).hurt(&hurt).tag(tag);
            arena.add(fighter.facing(it.speed)).unwrap()
        };
        let fighters = (0..).zip(walkers).map(add).collect();
        Self { arena, fighters, fist: FIST.into(), blows: Vec::new() }
    }
}

impl Referee for Ours {
    const NAME: &'static str = "wallop";

    fn tick(&mut self, walkers: &[Walker], turn: Turn, landed: &mut Vec<Landed>) {
        for (walker, &fighter) in walkers.iter().zip(&self.fighters) {
            self.arena.place(fighter, [walker.x, 0.0]).unwrap();
            self.arena.set_lane(fighter, walker.lane).unwrap();
        }
        for index in turn.fighters(walkers.len()) {
            let attack = Attack::new().lasting(SWING as u32);
            self.arena.attack(self.fighters[index], &self.fist, attack).unwrap();
        }
        self.arena.resolve(None, &mut self.blows).unwrap();
        landed.extend(self.blows.iter().map(|blow| {
            let is_trade = blow.outcome == wallop::Outcome::Trade;
            (blow.attacker_tag as usize, blow.victim_tag as usize, is_trade)
        }));
    }
}

/// Every attack against every fighter, as a game would write it: the lane, the team, the boxes.
/// It finds no regions and has no guards. If it `CULLS`, it first asks whether x is within range.
#[derive(Default)]
struct PlainLoop<const CULLS: bool> {
    /// The attacker, the tick in which it began, and whom it has hit.
    attacks: Vec<(usize, usize, Vec<usize>)>,
}

impl<const CULLS: bool> Referee for PlainLoop<CULLS> {
    const NAME: &'static str = if CULLS { "a loop that culls by x" } else { "a plain loop" };

    fn tick(&mut self, walkers: &[Walker], turn: Turn, landed: &mut Vec<Landed>) {
        self.attacks.retain(|&(_, began, _)| turn.0 - began < SWING);
        self.attacks.extend(turn.fighters(walkers.len()).map(|index| (index, turn.0, Vec::new())));
        for (index, _, hit) in &mut self.attacks {
            let attacker = walkers[*index];
            let fist = attacker.placed(FIST);
            for (other, target) in walkers.iter().enumerate() {
                if (!CULLS || (target.x - attacker.x).abs() < RANGE)
                    && (target.lane - attacker.lane).abs() < 10.0
                    && target.team != attacker.team
                    && HURT.iter().any(|&hurt| overlap(fist, target.placed(hurt)))
                    && !hit.contains(&other)
                {
                    hit.push(other);
                    landed.push((*index, other, false));
                }
            }
        }
        for index in 0..landed.len() {
            let (attacker, target, _) = landed[index];
            landed[index].2 = landed.iter().any(|it| (it.0, it.1) == (target, attacker));
        }
    }
}

impl Walker {
    fn placed(&self, [x, y, w, h]: [f32; 4]) -> [f32; 4] {
        [self.x + if self.speed[0] < 0.0 { -x - w } else { x }, y, w, h]
    }
}

fn overlap(a: [f32; 4], b: [f32; 4]) -> bool {
    a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3]
}

struct Street<R> {
    referee: R,
    walkers: Vec<Walker>,
    length: f32,
    tick: usize,
    landed: Vec<Landed>,
    blows: usize,
}

impl<R: Referee> Street<R> {
    fn new(referee: R, walkers: &[Walker], length: f32) -> Self {
        Self { referee, walkers: walkers.to_vec(), length, tick: 0, landed: Vec::new(), blows: 0 }
    }

    /// Whoever walks off an edge comes back at the other.
    fn tick(&mut self) -> &mut Vec<Landed> {
        let wrap = |it: f32, size: f32| {
            it + if it < 0.0 { size } else { 0.0 } - if it >= size { size } else { 0.0 }
        };
        for it in &mut self.walkers {
            (it.x, it.lane) =
                (wrap(it.x + it.speed[0], self.length), wrap(it.lane + it.speed[1], DEPTH));
        }
        self.landed.clear();
        self.referee.tick(&self.walkers, Turn(self.tick), &mut self.landed);
        (self.tick, self.blows) = (self.tick + 1, self.blows + self.landed.len());
        &mut self.landed
    }
}

impl<R: Referee> Contender for Street<R> {
    fn name(&self) -> &'static str {
        R::NAME
    }

    fn round(&mut self) -> usize {
        const TICKS: usize = 20;
        (0..TICKS).for_each(|_| _ = self.tick());
        TICKS
    }

    fn remark(&self) -> String {
        format!("{} blows in {} ticks", self.blows, self.tick)
    }
}

pub(crate) fn run<const CULLS: bool>(scale: usize) -> Outcome {
    let (mut random, length) = (Rng::with_seed(6), 20_000 * scale as i32);
    let walker = |_| {
        let (team, sign) = (random.u32(0..2), if random.bool() { 1.0 } else { -1.0 });
        let mut between = |low: i32, high: i32| random.i32(16 * low..16 * high) as f32 / 16.0;
        let speed = [sign * between(1, 3), between(-1, 1)];
        Walker { x: between(0, length), lane: between(0, DEPTH as i32), speed, team }
    };
    let walkers: Vec<Walker> = (0..1000 * scale).map(walker).collect();
    let mut ours = Street::new(Ours::new(&walkers), &walkers, length as f32);
    let mut plain = Street::new(PlainLoop::<CULLS>::default(), &walkers, length as f32);
    let agree = (0..2 * CYCLE).all(|_| {
        let wanted = plain.tick();
        wanted.sort_unstable();
        ours.tick() == wanted
    });
    race(&mut ours, &mut [&mut plain], agree)
}
