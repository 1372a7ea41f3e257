//! Plays the game with one finger. It rehearses each leg of its route on a clone of the scene, and
//! waits until that leg is safe.

use std::collections::VecDeque;

use wallop::{Error, Vec2};

use super::hit_test::HitTest;
use super::scene::Happening;
use super::state::{Phase, State, button};
use crate::runtime::{Input, Pointer, at_most};

/// Ends at a place where it is safe to wait.
type Leg = &'static [[f32; 2]];

/// For each stage, the test to show off and the way through.
#[rustfmt::skip]
const ROUTES: [(HitTest, &[Leg]); 5] = [
    (HitTest::Bounds, &[
        &[[40., 44.], [124., 44.], [134., 142.], [198., 142.], [206., 48.], [284., 44.]],
        &[[296., 100.], [290., 140.]],
    ]),
    (HitTest::Probes, &[
        &[[54., 28.]], &[[146., 28.], [148., 52.]], &[[150., 76.], [244., 76.]],
        &[[290., 76.], [290., 120.], [246., 157.]], &[[152., 157.], [152., 132.]],
        &[[150., 109.], [56., 109.], [24., 132.]],
    ]),
    (HitTest::Pixels, &[
        &[[78., 60.], [92., 132.], [132., 130.], [156., 100.], [166., 48.]],
        &[[212., 48.], [218., 76.]], &[[250., 82.], [290., 76.], [302., 40.]],
    ]),
    (HitTest::Outline, &[
        &[[52., 92.]], &[[100., 92.]], &[[160., 92.]], &[[160., 36.], [170., 92.]], &[[220., 92.]],
        &[[296., 92.]],
    ]),
    (HitTest::Pixels, &[
        &[[18., 44.]], &[[18., 140.]], &[[100., 146.], [120., 138.], [106., 60.], [102., 38.]],
        &[[164., 38.]], &[[166., 110.], [170., 144.], [212., 144.], [213., 92.]], &[[304., 92.]],
    ]),
];

/// Pixels a tick. Going round with a fan may take a slow one.
const SPEEDS: [f32; 3] = [2.5, 1.6, 1.0];
const TICKS_BETWEEN_REHEARSALS: u32 = 4;
const LONGEST_LEG_TICKS: usize = 900;
const TITLE_TICKS: u32 = 70;

#[derive(Debug, Default)]
pub(super) struct Script {
    legs_done: usize,
    drags: VecDeque<Vec2>,
}

impl Script {
    pub(super) fn input(&mut self, state: &State) -> Result<Input, Error> {
        let ((test, legs), at) = (ROUTES[state.stage_index], state.scene.at);
        let tap = |at| Pointer { at, pressed: Some(at), ..Pointer::default() };
        let pointer = match state.phase {
            Phase::Title if state.phase_ticks >= TITLE_TICKS => tap(at),
            Phase::Playing if state.test != test => tap(button(test).center()),
            Phase::Playing if !state.is_grabbed => Pointer { is_held: true, ..tap(at) },
            Phase::Playing => {
                let drag = self.drag(state, legs)?;
                Pointer { at: at + drag, is_held: true, drag, pressed: None }
            }
            _ => {
                *self = Self::default();
                Pointer::default()
            }
        };
        Ok(Input { pointer, ..Input::default() })
    }

    fn drag(&mut self, state: &State, legs: &[Leg]) -> Result<Vec2, Error> {
        // It opens with a flick at the first zapper, to show what comes of that.
        match (state.stage_index, state.scene.ticks) {
            (0, 30) => return Ok(Vec2::new(200.0, 0.0)),
            (0, ..55) => return Ok(Vec2::ZERO),
            (0, ..90) => return Ok(Vec2::new(-1.0, 0.0)),
            _ => {}
        }
        if self.drags.is_empty()
            && state.scene.ticks.is_multiple_of(TICKS_BETWEEN_REHEARSALS)
            && let Some(leg) = legs.get(self.legs_done)
        {
            for speed in SPEEDS {
                if let Some(drags) = rehearse(state, leg, speed)? {
                    (self.drags, self.legs_done) = (drags, self.legs_done + 1);
                    break;
                }
            }
        }
        Ok(self.drags.pop_front().unwrap_or(Vec2::ZERO))
    }
}

/// The drags that take the ghost along `leg`, unless it would be zapped.
fn rehearse(state: &State, leg: Leg, speed: f32) -> Result<Option<VecDeque<Vec2>>, Error> {
    let (mut scene, mut drags) = (state.scene.clone(), VecDeque::new());
    for &point in leg {
        while (Vec2::from(point) - scene.at).length() > 0.1 {
            let drag = at_most(Vec2::from(point) - scene.at, speed) - scene.pull;
            scene.tick(state.stage(), state.test, drag)?;
            drags.push_back(drag);
            if scene.is_zapped || drags.len() > LONGEST_LEG_TICKS {
                return Ok(None);
            }
            if scene.happenings.contains(&Happening::Door) {
                return Ok(Some(drags));
            }
        }
    }
    Ok(Some(drags))
}
