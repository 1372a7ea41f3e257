//! Bevy's `Reflect`, so that an inspector can show and edit settings.
//!
//! It reaches only what a program can set to any value itself, and so gets round no check.

use bevy_reflect::impl_reflect;
use bevy_reflect::std_traits::ReflectDefault;

use crate::controllers::{
    Dash, Input, LedgeGrab, LooseSettings, Pace, PlatformerSettings, PlatformerState, Stance, Swim,
    WallClimb, WallJump,
};
use crate::geometry::View;
use crate::groups::{Groups, Role};
use crate::kinds::Kind;
use crate::math::{Direction, Vec2};
use crate::mover::ActorSettings;

/// A list that neither names a field nor leaves it out, in brackets, does not compile.
macro_rules! structs {
    ($($name:ident { $($field:ident: $kind:ty),+ $(,)? } $([$hidden:tt])?)+) => {$(
        impl_reflect! {
            #[reflect(Clone, Debug, Default, PartialEq)]
            #[type_path = "wallop"]
            struct $name { $($field: $kind),+ }
        }
        #[allow(unused_variables, reason = "only the pattern matters")]
        const _: fn($name) = |$name { $($field,)+ $($hidden)? }| ();
    )+};
}

/// Nor does one that lacks a variant.
macro_rules! enums {
    ($($name:ident { $($variant:ident),+ $(,)? })+) => {$(
        impl_reflect! {
            #[reflect(Clone, Debug, PartialEq)]
            #[type_path = "wallop"]
            enum $name { $($variant),+ }
        }
        const _: fn($name) = |($($name::$variant)|+)| ();
    )+};
}

impl_reflect! {
    #[reflect(Clone, Debug, Default, PartialEq)]
    #[type_path = "wallop"]
    struct Groups(u32);
}

impl_reflect! {
    #[reflect(Clone, Debug, Default, PartialEq)]
    #[type_path = "wallop"]
    struct Kind(u8);
}

impl_reflect! {
    #[reflect(Clone, Debug, PartialEq)]
    #[type_path = "wallop"]
    struct Pace { top_speed: f32, acceleration: f32, friction: f32 }
}

// Under its own name it would make that of Bevy's `Vec2` ambiguous in a registry.
impl_reflect! {
    #[reflect(Clone, Debug, Default, PartialEq)]
    #[type_path = "wallop"]
    #[type_name = "WallopVec2"]
    struct Vec2 { x: f32, y: f32 }
}

enums! {
    Direction { Up, Left, Right, Down }
    Role { Actor, Solid, Plank, Trigger }
    View { Side, Top }
    Stance {
        Grounded, Airborne, WallSliding, Climbing, Dashing, Hanging, Mantling, WallClimbing, Swimming,
        CustomMove,
    }
}

structs! {
    ActorSettings {
        view: View,
        max_slope: f32,
        step: f32,
        nudge: f32,
        ease: f32,
        rescue: f32,
        blocked_by: Groups,
        senses: Groups,
        down: Direction,
    }
    LooseSettings {
        ticks_per_second: f32,
        gravity: f32,
        max_fall_speed: f32,
        mass: f32,
        friction: f32,
        bounce: f32,
        wall_bounce: f32,
        ledge_overhang: Option<f32>,
        rolling_friction: f32,
    }
    Input { x: f32, y: f32, jump: bool, jump_pressed: bool, lean: f32, dash: bool, grab: bool }
    WallJump { height: f32, speed: f32, lock_time: f32 }
    Dash { distance: f32, time: f32, cooldown: f32, count: u8, nudge: f32 }
    LedgeGrab { reach: f32, mantle_speed: f32, ledges: Groups }
    WallClimb { speed: f32, stamina: Option<f32>, hold_cost: f32, jump_cost: f32, walls: Groups }
    Swim { pace: Pace, float_speed: f32, stroke_speed: f32, water: Groups }
    PlatformerSettings {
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
        ledge_grab: Option<LedgeGrab>,
        wall_climb: Option<WallClimb>,
        swim: Option<Swim>,
        constant_slope_speed: bool,
        ramp_launch: Option<f32>,
    } [surfaces]
    PlatformerState {
        velocity: Vec2,
        drift: f32,
        stance: Stance,
        faces_left: bool,
        air_jumps_used: u8,
        dashes_used: u8,
        stamina_used: f32,
    } [..]
}
