//! The controller, its settings and input, and touch controls.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::controllers::{
    Dash, Finger, FingerPress, FloorMemory, Held, Input, LedgeGrab, Pace, Platformer,
    PlatformerSettings, PlatformerState, Quarter, Rise, Stance, Swim, Timers, TouchControls,
    Traction, WallClimb, WallJump,
};
use crate::groups::Groups;
use crate::handles::BodyId;
use crate::math::{Direction, Units, Vec2};

record! {
    #[marked(top_speed)]
    Pace as "Pace" {
        top_speed: f32,
        acceleration: f32,
        friction: f32,
    }
}

record! {
    #[defaults(Self::default())]
    #[marked(grip)]
    Traction as "Traction" {
        grip: f32,
        speed: f32,
        belt: f32,
    }
}

record! {
    #[defaults(Self::default())]
    #[marked(height)]
    WallJump as "WallJump" {
        height: f32,
        speed: f32,
        lock_time: f32,
    }
}

record! {
    #[defaults(Self::default())]
    #[marked(distance)]
    Dash as "Dash" {
        distance: f32,
        time: f32,
        cooldown: f32,
        count: u8,
        #[since(2)] nudge: f32 = 0.0,
    }
}

record! {
    #[defaults(Self::default())]
    #[marked(reach)]
    LedgeGrab as "LedgeGrab" {
        reach: f32,
        mantle_speed: f32,
        ledges: Groups,
    }
}

record! {
    #[defaults(Self::default())]
    #[marked(speed)]
    WallClimb as "WallClimb" {
        speed: f32,
        stamina: Option<f32>,
        hold_cost: f32,
        jump_cost: f32,
        walls: Groups,
    }
}

record! {
    #[defaults(Self::default())]
    #[marked(float_speed)]
    Swim as "Swim" {
        pace: Pace,
        float_speed: f32,
        stroke_speed: f32,
        water: Groups,
    }
}

record! {
    #[defaults(Self::default())]
    #[marked(ticks_per_second)]
    PlatformerSettings as "PlatformerSettings" {
        ticks_per_second: f32,
        ground: Pace,
        air: Pace,
        air_control: f32,
        jump_height: f32,
        time_to_apex: f32,
        min_jump_height: Option<f32>,
        can_jump: bool,
        fall_gravity: f32,
        max_fall_speed: f32,
        coyote_time: f32,
        jump_buffer: f32,
        nudge: f32,
        lean_speed: f32,
        air_jumps: u8,
        air_jump_height: f32,
        wall_slide_speed: Option<f32>,
        wall_jump: Option<WallJump>,
        drops_through_planks: bool,
        ladders: Groups,
        climb_speed: f32,
        crouch_height: Option<f32>,
        crouch_speed: f32,
        dash: Option<Dash>,
        keeps_lift_speed: bool,
        drift_drag: f32,
        pushes: Groups,
        push_speed: f32,
        surfaces: Arc<[(Groups, Traction)]>,
        #[since(2)] ledge_grab: Option<LedgeGrab> = None,
        #[since(2)] wall_climb: Option<WallClimb> = None,
        #[since(2)] swim: Option<Swim> = None,
        #[since(2)] constant_slope_speed: bool = false,
        #[since(2)] ramp_launch: Option<f32> = None,
    }
}

record! {
    #[defaults(Self::default())]
    #[marked(x)]
    Input as "Input" {
        x: f32,
        y: f32,
        jump: bool,
        jump_pressed: bool,
        lean: f32,
        dash: bool,
        #[since(2)] grab: bool = false,
    }
}

plain_enum!(Stance as "Stance" {
    Grounded, Airborne, WallSliding, Climbing, Dashing,
    Hanging, Mantling, WallClimbing, Swimming, CustomMove
});
bare!(
    Pace,
    Traction,
    WallJump,
    Dash,
    LedgeGrab,
    WallClimb,
    Swim,
    PlatformerSettings,
    Input,
    Stance
);

record! { Rise as "Rise" { height: f32, lift_speed: f32, } }
record! { Held as "Held" { jump: bool, dash: bool, } }

record! {
    Timers as "Timers" {
        waiting_jump: u32,
        floor_grace: u32,
        wall_grace: u32,
        steering_lock: u32,
        ladder_lock: u32,
        stun: u32,
        dash: u32,
        dash_cooldown: u32,
        #[since(2)] grip_lock: u32 = 0,
        #[since(2)] launch_grace: u32 = 0,
    }
}

record! {
    FloorMemory as "Footing" {
        feet_at: Units,
        body: Option<(BodyId, Units)>,
        carried: Option<Vec2>,
    }
}

record! {
    PlatformerState as "StateFields" {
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
        footing: Option<FloorMemory>,
        floor_velocity: Vec2,
        #[since(2, uncounted)] ended_at: Option<Units> = None,
        #[since(2)] stamina_used: f32 = 0.0,
        #[since(2)] mantle_left: Units = Units::ZERO,
        #[since(2)] other_down: Option<Direction> = None,
    }
}

checksum! { Platformer { state, settings, } }

form! {
    #[checked(saved::check)]
    Platformer as "SavedPlatformer" {
        settings: PlatformerSettings,
        state: PlatformerState,
    }
}

data_enum! { Finger as "Finger" { Touch(id: u64), Mouse, } }
record! { Quarter as "Quarter" { is_left: bool, is_upper: bool, } }
record! { FingerPress as "Press" { finger: Finger, quarter: Quarter, is_new: bool, is_down: bool, } }

record! {
    TouchControls as "SavedTouches" {
        presses: Vec<FingerPress>,
        least_hold: u32,
        hold_left: u32,
    }
}

bare!(Finger);
versioned!(Platformer, TouchControls);

#[cfg(feature = "serde")]
mod saved {
    use super::{FloorMemory, Platformer, Units, Vec2};
    use crate::error::Error;
    use crate::format::wire::ensure;
    use crate::math::size_to_units;

    pub(super) fn check(Platformer { settings, state }: Platformer) -> Result<Platformer, Error> {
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
        ensure(state.stamina_used.is_finite(), "stamina_used", "finite")?;
        size_to_units(state.mantle_left, "mantle_left")?;
        state.ended_at.map(|at| at.within_range("ended_at")).transpose()?;
        if let Some(FloorMemory { feet_at, body, .. }) = state.footing {
            feet_at.within_range("footing")?;
            body.map(|(_, at)| at.within_range("footing")).transpose()?;
        }
        Ok(Platformer { state, ..Platformer::new(settings)? })
    }
}
