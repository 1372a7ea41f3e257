//! Lifts and crushers: where each should be at any time.

use wallop::{BodyId, Vec2};
use wallop_import::Object;

use crate::runtime::TICK;

// When in its cycle a crusher does what.
const TREMBLES: f32 = 0.3;
const FALLS: f32 = 0.45;
const LANDS: f32 = 0.53;
const RISES: f32 = 0.68;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MachineKind {
    Lift,
    Crusher,
}

/// A body that goes from where the map has it to a far end and back, for ever.
#[derive(Clone, Copy, Debug)]
pub(super) struct Machine {
    pub(super) kind: MachineKind,
    pub(super) body: BodyId,
    /// Its feet at the near end.
    pub(super) home: Vec2,
    pub(super) travel: Vec2,
    /// Of a round trip.
    seconds: f32,
    /// The share of a round trip that it has made when the level begins.
    head_start: f32,
}

impl Machine {
    /// From the object's properties `dx`, `dy`, `seconds` and `head_start`.
    pub(super) fn new(kind: MachineKind, object: &Object) -> Option<Self> {
        let number = |name| object.properties.number(name).map(|number| number as f32);
        Some(Self {
            kind,
            body: *object.bodies.first()?,
            home: object.bounds.feet(),
            travel: Vec2::new(number("dx").unwrap_or(0.0), number("dy").unwrap_or(0.0)),
            seconds: number("seconds")?,
            head_start: number("head_start").unwrap_or(0.0),
        })
    }

    /// How far through a round trip it is, from 0 to 1.
    pub(super) fn cycle(&self, tick: u32) -> f32 {
        (tick as f32 * TICK / self.seconds + self.head_start).fract()
    }

    /// How far out it is, from 0 to 1. It rests at both ends, which leaves time to get on or past.
    pub(super) fn reach(&self, tick: u32) -> f32 {
        let cycle = self.cycle(tick);
        let ramp = |from: f32, to: f32| ((cycle - from) / (to - from)).clamp(0.0, 1.0);
        let eased = |share: f32| share * share * (3.0 - 2.0 * share);
        match self.kind {
            MachineKind::Lift => eased(ramp(0.1, 0.5)) - eased(ramp(0.6, 1.0)),
            MachineKind::Crusher => ramp(FALLS, LANDS) * ramp(FALLS, LANDS) - ramp(RISES, 1.0),
        }
    }

    pub(super) fn feet(&self, tick: u32) -> Vec2 {
        self.home + self.travel * self.reach(tick)
    }

    /// Whether a crusher is about to fall.
    pub(super) fn is_trembling(&self, tick: u32) -> bool {
        self.kind == MachineKind::Crusher && (TREMBLES..FALLS).contains(&self.cycle(tick))
    }

    /// From a crusher's warning until it rises again.
    pub(super) fn is_striking(&self, tick: u32) -> bool {
        self.kind == MachineKind::Crusher && (TREMBLES..RISES).contains(&self.cycle(tick))
    }

    /// Whether a crusher hits the ground on this tick.
    pub(super) fn slams(&self, tick: u32) -> bool {
        let is_down = |tick| self.reach(tick) == 1.0;
        self.kind == MachineKind::Crusher && is_down(tick) && !is_down(tick.saturating_sub(1))
    }
}
