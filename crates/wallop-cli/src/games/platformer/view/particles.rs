//! Dust, sparkles and confetti.

use wallop::{Jump, Stance, Vec2};

use crate::games::platformer::cast::Happening;
use crate::games::platformer::state::{Phase, State};
use crate::runtime::{CREAM, GOLD, ORANGE, Particles, RED, STEEL, Spray, TEAL};

const DUST: Spray = Spray {
    count: 7,
    colors: &[CREAM],
    speed: Vec2::new(50.0, 8.0),
    gravity: -70.0,
    seconds: 0.32,
    size: 3.0,
};
const WISP: Spray = Spray { count: 1, speed: Vec2::new(10.0, 8.0), ..DUST };
const GUST: Spray = Spray { count: 10, colors: &[CREAM, TEAL], gravity: 160.0, ..DUST };
const RUBBLE: Spray =
    Spray { count: 14, colors: &[CREAM, STEEL], speed: Vec2::new(120.0, 14.0), size: 4.0, ..DUST };
const SPARKLE: Spray = Spray { colors: &[GOLD, CREAM], speed: Vec2::new(55.0, 55.0), ..DUST };
const SPLAT: Spray = Spray {
    count: 16,
    colors: &[RED, CREAM],
    speed: Vec2::new(100.0, 100.0),
    gravity: 240.0,
    seconds: 0.5,
    size: 4.0,
};
const FUR: Spray = Spray { count: 28, colors: &[ORANGE, CREAM, TEAL], ..SPLAT };
const CONFETTI: Spray =
    Spray { count: 30, colors: &[GOLD, TEAL, RED, CREAM], gravity: 90.0, seconds: 0.9, ..SPLAT };

/// Lets off what the last tick calls for.
pub(super) fn emit(particles: &mut Particles, state: &State) {
    let (scene, feet, legs) = (&state.scene, state.scene.feet(), &state.scene.legs.state);
    let above = |point: Vec2, height: f32| point - Vec2::new(0.0, height);
    for happening in &scene.happenings {
        match *happening {
            Happening::Jump(Jump::Air) => particles.burst(&GUST, feet),
            Happening::Jump(_) | Happening::Landing { speed: 120.0.. } => {
                particles.burst(&DUST, feet)
            }
            Happening::Coin(at) => particles.burst(&SPARKLE, at),
            Happening::Stomp(_, at) => particles.burst(&SPLAT, above(at, 5.0)),
            Happening::Checkpoint(at) => particles.burst(&SPARKLE, above(at, 20.0)),
            Happening::Goal => particles.burst(&CONFETTI, above(feet, 20.0)),
            Happening::Death(_) => particles.burst(&FUR, above(feet, 7.0)),
            Happening::Landing { .. } | Happening::Push => {}
        }
    }
    if state.phase == Phase::Dying {
        return;
    }
    for crusher in scene.machines.iter().filter(|machine| machine.slams(scene.ticks)) {
        particles.burst(&RUBBLE, crusher.feet(scene.ticks));
    }
    let runs = legs.stance == Stance::Grounded && legs.velocity.x.abs() > 50.0;
    if (runs || legs.stance == Stance::WallSliding) && scene.ticks.is_multiple_of(7) {
        particles.burst(&WISP, above(feet, 1.0));
    }
    if state.phase == Phase::Ending && state.phase_ticks.is_multiple_of(20) {
        let offset = Vec2::new(particles.roll() * 280.0 - 220.0, particles.roll() * -90.0 - 20.0);
        particles.burst(&CONFETTI, feet + offset);
    }
}
