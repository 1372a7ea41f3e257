use fastrand::Rng;
use wallop::{Anchor, Body, BodyId, Event};

use super::ours::{Wallop, is_clear};
use super::{Flags, Mover};
use crate::map::Map;

const SIZE: [f32; 2] = [48.0, 8.0];
/// Each goes back and forth for this many ticks each way, through whatever is there.
const TICKS_EACH_WAY: u32 = 90;

struct Lift {
    body: BodyId,
    velocity: [f32; 2],
    phase: u32,
}

pub(super) struct Lifts<'a> {
    map: &'a Map,
    runners: Wallop,
    lifts: Vec<Lift>,
    random: Rng,
    ticks: u32,
    crushes: usize,
    /// Whether to count, slowly, the runners that are inside a solid with no crush reported.
    pub(super) checks: bool,
    pub(super) unreported: usize,
}

impl<'a> Lifts<'a> {
    pub(super) fn new(map: &'a Map, places: &[[f32; 2]], count: usize) -> Self {
        let (mut runners, mut random) = (Wallop::new(map, places), Rng::with_seed(5));
        let lift = |_| {
            let [x, y] = map.free_place(&mut random);
            let speed = f32::from(random.u8(2..=8)) / 4.0;
            let velocity = [[speed, 0.0], [0.0, speed], [speed, -speed]][random.usize(..3)];
            let body = runners.world.add(Body::solid([x, y, SIZE[0], SIZE[1]])).unwrap();
            Lift { body, velocity, phase: random.u32(..2 * TICKS_EACH_WAY) }
        };
        let lifts = (0..count).map(lift).collect();
        let mut this = Self {
            map,
            runners,
            lifts,
            random,
            ticks: 0,
            crushes: 0,
            checks: false,
            unreported: 0,
        };
        for actor in this.runners.actors.clone() {
            this.respawn_while_inside(actor);
        }
        this
    }

    fn respawn_while_inside(&mut self, actor: BodyId) {
        let world = &mut self.runners.world;
        while world.overlaps(world.bounds(actor).unwrap(), wallop::Groups::SOLID).unwrap() {
            world.teleport(actor, Anchor::Corner, self.map.free_place(&mut self.random)).unwrap();
        }
    }

    /// Goes by the map and the boxes' corners, and not by the library's queries.
    fn count_unreported(&mut self) {
        let corners = |body| {
            let bounds = self.runners.world.bounds(body).unwrap();
            (
                bounds,
                bounds.units(Anchor::Corner),
                bounds.units(Anchor::Corner) + bounds.size_units(),
            )
        };
        let lifts: Vec<_> = self.lifts.iter().map(|lift| corners(lift.body)).collect();
        let inside = self.runners.actors.iter().map(|&actor| corners(actor)).filter(
            |&(bounds, min, max)| {
                let in_lift = lifts.iter().any(|(_, low, high)| {
                    min.x < high.x && low.x < max.x && min.y < high.y && low.y < max.y
                });
                in_lift || !is_clear(bounds, self.map)
            },
        );
        self.unreported += inside.count();
    }
}

impl Mover for Lifts<'_> {
    fn name(&self) -> &'static str {
        "wallop, with lifts"
    }

    fn remark(&self) -> String {
        format!(", {} crushes in {} ticks", self.crushes, self.ticks)
    }

    fn begin_tick(&mut self) {
        self.ticks += 1;
        let shifts = self.lifts.iter().map(|lift| {
            let is_going_out = ((self.ticks + lift.phase) / TICKS_EACH_WAY).is_multiple_of(2);
            (lift.body, lift.velocity.map(|speed| if is_going_out { speed } else { -speed }))
        });
        self.runners.world.shift(shifts).unwrap();
        while let Some(Event::Crush(crush)) = self.runners.world.next_event() {
            self.crushes += 1;
            self.respawn_while_inside(crush.actor);
        }
        if self.checks {
            self.count_unreported();
        }
    }

    #[inline]
    fn advance(&mut self, index: usize, by: [f32; 2]) -> Flags {
        self.runners.advance(index, by)
    }
}
