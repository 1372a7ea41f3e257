//! Each bullet's earliest hit on moving targets, by relative motion.

mod peers;
pub(crate) mod scenery;

use std::sync::Arc;

use fastrand::Rng;
use wallop::{Checksum, Shot, ShotReport, Shots, Struck, Target, Vec2};

use crate::map::{Map, TILE};
use crate::race::{Contender, Outcome, race};
use crate::shapes::BACK_OFF;
use crate::threads::Work;

const RADIUS: f32 = 2.0;
const BOX_SIDE: f32 = 32.0;
const SHIP_RADIUS: f32 = 4.0;

/// A bullet, or a target by its centre.
#[derive(Clone, Copy)]
struct Mover {
    at: Vec2,
    by: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
struct Hit {
    bullet: usize,
    target: usize,
    t: f32,
}

#[derive(Clone)]
struct Field {
    size: Vec2,
    /// If there is one, things start in its empty cells.
    map: Option<Arc<Map>>,
    bullets: Vec<Mover>,
    targets: Vec<Mover>,
    random: Rng,
}

impl Field {
    fn square(side: f32, bullets: usize, targets: usize) -> Self {
        Self::new(Vec2::new(side, side), None, bullets, targets)
    }

    fn new(size: Vec2, map: Option<Arc<Map>>, bullets: usize, targets: usize) -> Self {
        let mut field =
            Self { size, map, bullets: vec![], targets: vec![], random: Rng::with_seed(6) };
        field.bullets = (0..bullets).map(|_| field.spawn(2.0, 20.0)).collect();
        field.targets = (0..targets).map(|_| field.spawn(0.5, 3.0)).collect();
        field
    }

    /// On sixty-fourths of a pixel, which `f32` holds exactly at every scale.
    fn spawn(&mut self, slowest: f32, fastest: f32) -> Mover {
        let [x, y, speed, turn] = [(); 4].map(|()| self.random.f32());
        let (speed, angle) = (slowest + speed * (fastest - slowest), turn * std::f32::consts::TAU);
        let snap = |x: f32, y: f32| Vec2::new((x * 64.0).round(), (y * 64.0).round()) / 64.0;
        let [cos, sin] = rapier2d::parry::math::Vector::from_angle(angle).into();
        let at = match &self.map {
            None => snap(x * self.size.x, y * self.size.y),
            Some(map) => {
                let [x, y] = [x, y].map(|it| 2.0 * RADIUS + it * (TILE - 4.0 * RADIUS));
                Vec2::from(map.free_place(&mut self.random)) + snap(x, y)
            }
        };
        Mover { at, by: snap(cos * speed, sin * speed) }
    }

    /// Whatever leaves on one side comes back on the other.
    fn advance(&mut self, hits: &[Hit]) {
        let size = self.size;
        let wrap = |at: f32, side| at + side * (f32::from(at < 0.0) - f32::from(at >= side));
        for Mover { at, by } in self.bullets.iter_mut().chain(&mut self.targets) {
            *at = Vec2::new(wrap(at.x + by.x, size.x), wrap(at.y + by.y, size.y));
        }
        for hit in hits {
            self.bullets[hit.bullet] = self.spawn(2.0, 20.0);
        }
    }
}

trait Resolver {
    const NAME: &'static str;

    /// What a game would have done in moving its bullets, which is not timed.
    fn follow(&mut self, _: &Field) {}

    /// The work that is timed.
    fn resolve(&mut self, field: &Field);

    fn hits(&self) -> Vec<Hit>;
}

/// One of ours.
trait Reporter: Resolver {
    fn report(&self) -> &ShotReport;
}

/// It also gives the point and the normal, and the hits in order of time.
struct Ours<F> {
    shots: Shots,
    report: ShotReport,
    target: F,
}

impl<F: Fn(&Mover) -> Target<'static>> Ours<F> {
    fn new(target: F) -> Self {
        Self { shots: Shots::new(), report: ShotReport::new(), target }
    }
}

impl<F: Fn(&Mover) -> Target<'static>> Resolver for Ours<F> {
    const NAME: &'static str = "wallop";

    fn resolve(&mut self, field: &Field) {
        let describe = |_, bullet: &Mover| Some(Shot::circle(bullet.at, RADIUS).by(bullet.by));
        let targets = field.targets.iter().map(&self.target);
        self.shots.resolve(&field.bullets, describe, targets, None, &mut self.report).unwrap();
    }

    fn hits(&self) -> Vec<Hit> {
        hits_in(&self.report)
    }
}

impl<F: Fn(&Mover) -> Target<'static>> Reporter for Ours<F> {
    fn report(&self) -> &ShotReport {
        &self.report
    }
}

/// A hit on the map has this for its target.
const MAP: usize = usize::MAX;

fn hits_in(report: &ShotReport) -> Vec<Hit> {
    let hits = report.hits.iter().map(|hit| {
        let target = if let Struck::Target { target, .. } = hit.struck { target } else { MAP };
        Hit { bullet: hit.shot, target, t: hit.t }
    });
    hits.collect()
}

fn square(&Mover { at, by }: &Mover) -> Target<'static> {
    Target::rect([at.x - BOX_SIDE / 2.0, at.y - BOX_SIDE / 2.0, BOX_SIDE, BOX_SIDE]).by(by)
}

struct Game<R> {
    resolver: R,
    field: Field,
}

impl<R: Resolver> Contender for Game<R> {
    fn name(&self) -> &'static str {
        R::NAME
    }

    fn prepare(&mut self) {
        self.field.advance(&self.resolver.hits());
        self.resolver.follow(&self.field);
    }

    fn round(&mut self) -> usize {
        self.resolver.resolve(&self.field);
        self.field.bullets.len()
    }

    fn remark(&self) -> String {
        format!("{} of {} bullets hit", self.resolver.hits().len(), self.field.bullets.len())
    }
}

/// When each bullet hits, or else 1.
fn times(mut resolver: impl Resolver, field: &Field) -> Vec<f32> {
    let mut times = vec![1.0; field.bullets.len()];
    resolver.resolve(field);
    resolver.hits().iter().for_each(|hit| times[hit.bullet] = hit.t);
    times
}

/// The peers round, and count a touch as a hit. So ours must lie between their answers for
/// fatter and thinner bullets. From the map, ours backs off along the normal, which on a graze of a
/// corner is far along the way.
fn agrees<P: Resolver>(
    ours: &mut Game<impl Reporter>,
    peer: impl Fn(f32) -> P,
    ticks: usize,
) -> bool {
    let mut count = 0;
    let all_between = (0..ticks).all(|_| {
        ours.prepare();
        ours.round();
        let mut found = vec![[1.0; 2]; ours.field.bullets.len()];
        for hit in &ours.resolver.report().hits {
            let closing = -hit.normal.dot(ours.field.bullets[hit.shot].by);
            let backs_off =
                matches!(hit.struck, Struck::Scenery(_)) && !hit.inside && closing > 0.0;
            let latest = hit.t + if backs_off { BACK_OFF / closing } else { 0.0 };
            (found[hit.shot], count) = ([hit.t, latest], count + 1);
        }
        let [fat, thin] = [1.0, -1.0].map(|sign| times(peer(RADIUS + sign / 48.0), &ours.field));
        found
            .iter()
            .enumerate()
            .all(|(bullet, &[t, latest])| fat[bullet] <= latest && t <= thin[bullet])
    });
    all_between && count > 0
}

fn crowded_field(scale: usize) -> Field {
    Field::square((4096.0 * (scale as f32).sqrt()).round(), 100_000 * scale, 1000 * scale)
}

#[derive(Default)]
struct OnThreads(Shots, ShotReport);

impl Resolver for OnThreads {
    const NAME: &'static str = "wallop";

    fn resolve(&mut self, Field { bullets, targets, .. }: &Field) {
        let describe = |_, bullet: &Mover| Some(Shot::circle(bullet.at, RADIUS).by(bullet.by));
        self.0
            .par_resolve(bullets, describe, targets.iter().map(square), None, &mut self.1)
            .unwrap();
    }

    fn hits(&self) -> Vec<Hit> {
        hits_in(&self.1)
    }
}

impl Work for Game<OnThreads> {
    fn checksum(&self) -> u64 {
        self.resolver
            .1
            .hits
            .iter()
            .fold(0, |hash, it| (hash, it.shot as u64, it.t, it.point).checksum())
    }
}

pub(crate) fn on_threads(scale: usize) -> impl Work {
    Game { resolver: OnThreads::default(), field: crowded_field(scale) }
}

/// A tenth of its bullets go 1,000 px in a tick.
struct WithLongOnes<R>(Game<R>);

impl<R: Resolver> Contender for WithLongOnes<R> {
    fn name(&self) -> &'static str {
        R::NAME
    }

    fn prepare(&mut self) {
        self.0.prepare();
        for Mover { by, .. } in self.0.field.bullets.iter_mut().step_by(10) {
            *by *= 1000.0 / by.length();
        }
    }

    fn round(&mut self) -> usize {
        self.0.round()
    }

    fn remark(&self) -> String {
        self.0.remark()
    }
}

pub(crate) fn with_long_ones(scale: usize) -> impl Contender {
    WithLongOnes(Game { resolver: Ours::new(square), field: crowded_field(scale) })
}

pub(crate) fn many(scale: usize) -> Outcome {
    let field = crowded_field(scale);
    let mut ours = Game { resolver: Ours::new(square), field: field.clone() };
    let agree =
        agrees(&mut ours, peers::Broccoli::new, 3) && agrees(&mut ours, peers::Parry::new, 1);
    let mut broccoli = Game { resolver: peers::Broccoli::new(RADIUS), field: field.clone() };
    let mut parry = Game { resolver: peers::Parry::new(RADIUS), field };
    race(&mut ours, &mut [&mut broccoli, &mut parry], agree)
}

/// One small ship on a screen that is full of bullets.
pub(crate) fn few(scale: usize) -> Outcome {
    let field = Field::square((1024.0 * (scale as f32).sqrt()).round(), 20_000 * scale, 1);
    let ship = |ship: &Mover| Target::circle(ship.at, SHIP_RADIUS).by(ship.by);
    let mut ours = Game { resolver: Ours::new(ship), field: field.clone() };
    let agree = agrees(&mut ours, peers::Loop::new, 30);
    race(&mut ours, &mut [&mut Game { resolver: peers::Loop::new(RADIUS), field }], agree)
}
