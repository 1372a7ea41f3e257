//! The saved forms of the controller and of touch controls.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::state::{Footing, Held, Rise, Timers};
use super::touch::Press;
use super::{Platformer, PlatformerSettings, PlatformerState, Stance, TouchControls};
use crate::math::size_to_units;
use crate::state::{Saved, ensure, versioned};
use crate::{Error, Units, Vec2};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedPlatformer {
    settings: PlatformerSettings,
    #[serde(with = "StateFields")]
    state: PlatformerState,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "PlatformerState", deny_unknown_fields)]
struct StateFields {
    velocity: Vec2,
    drift: f32,
    stance: Stance,
    faces_left: bool,
    air_jumps_used: u8,
    dashes_used: u8,
    standing_height: Option<i64>,
    held: Held,
    timers: Timers,
    is_aloft: bool,
    rise: Option<Rise>,
    waiting_lean: f32,
    lean: f32,
    wall_is_left: bool,
    footing: Option<Footing>,
    floor_velocity: Vec2,
}

impl Saved for Platformer {
    type Form = SavedPlatformer;

    fn save(&self) -> SavedPlatformer {
        SavedPlatformer { settings: self.settings.clone(), state: self.state }
    }

    fn load(SavedPlatformer { settings, state }: SavedPlatformer) -> Result<Self, Error> {
        // Far past any real speed, and far short of where a product could overflow.
        const FASTEST: f32 = 1e15;
        let rise = state.rise.map(|rise| Vec2::new(rise.height, rise.lift_speed));
        let carried = state.footing.and_then(|footing| footing.carried);
        let speeds = [state.velocity, state.floor_velocity, Vec2::new(state.drift, 0.0)];
        let mut speeds = speeds.into_iter().chain(rise).chain(carried).flat_map(|it| [it.x, it.y]);
        ensure(speeds.all(|it| it.abs() <= FASTEST), "state", "made of finite speeds")?;
        let leans_fit = state.lean.abs() <= 1.0 && state.waiting_lean.abs() <= 1.0;
        ensure(leans_fit, "lean", "from -1 to 1")?;
        if let Some(height) = state.standing_height {
            size_to_units(Units::splat(height), "standing_height")?;
        }
        if let Some(Footing { feet_at, body, .. }) = state.footing {
            feet_at.within_range("footing")?;
            body.map(|(_, at)| at.within_range("footing")).transpose()?;
        }
        Ok(Self { state, ..Self::new(settings)? })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedTouches {
    presses: Vec<Press>,
    least_hold: u32,
    hold_left: u32,
}

impl Saved for TouchControls {
    type Form = SavedTouches;

    fn save(&self) -> SavedTouches {
        let Self { presses, least_hold, hold_left } = self.clone();
        SavedTouches { presses, least_hold, hold_left }
    }

    fn load(SavedTouches { presses, least_hold, hold_left }: SavedTouches) -> Result<Self, Error> {
        Ok(Self { presses, least_hold, hold_left })
    }
}

versioned!(Platformer, TouchControls);
