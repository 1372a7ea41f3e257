//! What goes into a tick, what is kept between ticks, and what comes out.

use super::settings::PlatformerSettings;
use crate::handles::BodyId;
use crate::math::{Direction, Units, Vec2};
use crate::settings::builders;
use crate::step::Moved;
use crate::store::Carried;

/// What the player holds during one tick.
///
/// ```
/// let input = wallop::Input::default().x(1.0).jump(true);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Input {
    /// From -1, left, to 1, right.
    pub x: f32,
    /// From -1, up, to 1, down. Past a half it climbs, crouches and drops through planks.
    pub y: f32,
    /// Whether jump is held. It counts as pressed on the first tick.
    pub jump: bool,
    /// A fresh press, even if jump was held on the last tick too: for a second finger, or for a
    /// tap that fell between two ticks.
    pub jump_pressed: bool,
    /// From -1 to 1: the side to which a jump on this press takes off and then steers, until it
    /// lands or `x` takes over.
    pub lean: f32,
    /// Whether dash is held. It counts as pressed on the first tick.
    pub dash: bool,
}

builders!(Input { x: f32, y: f32, jump: bool, jump_pressed: bool, lean: f32, dash: bool });

/// What a character is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stance {
    /// Standing or running on a floor.
    Grounded,
    /// Rising or falling.
    #[default]
    Airborne,
    /// Sliding down a wall that it steers into.
    WallSliding,
    /// On a ladder.
    Climbing,
    /// In a dash.
    Dashing,
}

/// What a jump was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Jump {
    /// A floor.
    Floor,
    /// A floor that it had just left.
    Coyote,
    /// Thin air.
    Air,
    /// The wall on this side.
    Wall(Direction),
    /// A ladder.
    Ladder,
}

/// What one [`Platformer::update`](crate::Platformer::update) did, for sound and animation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlatformerReport {
    /// The move that it made.
    pub moved: Moved,
    /// How it had been carried since its last update.
    pub carried: Option<Carried>,
    /// The jump that it began.
    pub jumped: Option<Jump>,
    /// If it came down on a floor from the air, its falling speed then.
    pub landed: Option<f32>,
    /// Whether a ceiling cut its rise short.
    pub bumped_head: bool,
    /// Whether it began a dash.
    pub dashed: bool,
    /// Whether it dropped through a plank.
    pub dropped: bool,
    /// Whether it leant on an actor that it can push.
    pub pushed: bool,
}

impl PlatformerReport {
    pub(super) fn quiet(moved: Moved, carried: Option<Carried>) -> Self {
        let (bumped_head, dashed, dropped, pushed) = (false, false, false, false);
        Self { moved, carried, jumped: None, landed: None, bumped_head, dashed, dropped, pushed }
    }
}

/// All that a [`Platformer`](crate::Platformer) remembers. The default is at rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlatformerState {
    /// Its own speed, in pixels a second.
    pub velocity: Vec2,
    /// Sideways speed on top of that, from impulses and lifts. Input does not take it away.
    pub drift: f32,
    /// What it is doing.
    pub stance: Stance,
    /// Whether it last steered or jumped to the left.
    pub faces_left: bool,
    /// Air jumps made since the last floor. Set it to 0 to refill them.
    pub air_jumps_used: u8,
    /// Dashes made since the last floor. Set it to 0 to refill them.
    pub dashes_used: u8,
    /// The actor's full height while it crouches.
    pub(crate) standing_height: Option<i64>,
    pub(crate) held: Held,
    pub(crate) timers: Timers,
    /// Whether it has been clear of floors and ladders, so that the next floor is a landing.
    pub(crate) is_aloft: bool,
    pub(crate) rise: Option<Rise>,
    /// The lean of the waiting press, and of the jump that it is in.
    pub(crate) waiting_lean: f32,
    pub(crate) lean: f32,
    /// Whether the wall that it last touched was on the left.
    pub(crate) wall_is_left: bool,
    pub(crate) footing: Option<FloorMemory>,
    /// The speed of the floor that it last stood on.
    pub(crate) floor_velocity: Vec2,
    /// Where the last tick left its feet.
    pub(crate) ended_at: Option<Units>,
}

impl PlatformerState {
    /// Whether it is crouching, by choice or for lack of room.
    pub fn is_crouching(&self) -> bool {
        self.standing_height.is_some()
    }

    /// A dash whose time is up leaves no more speed than running would give.
    pub(super) fn end_spent_dash(&mut self, settings: &PlatformerSettings) {
        if self.stance == Stance::Dashing && self.timers.dash == 0 {
            let (Vec2 { x, y }, most) = (self.velocity, settings.air.top_speed);
            self.velocity = Vec2::new(x.clamp(-most, most), y.clamp(-most, most));
            self.stance = Stance::Airborne;
        }
    }
}

/// A jump that letting go of the button can still cut short.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rise {
    pub(crate) height: f32,
    /// The part of its vertical speed that a lift gave it.
    pub(crate) lift_speed: f32,
}

/// The buttons that were held on the last tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Held {
    pub(crate) jump: bool,
    pub(crate) dash: bool,
}

/// For how many more ticks each thing holds, this one included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Timers {
    pub(crate) waiting_jump: u32,
    pub(crate) floor_grace: u32,
    pub(crate) wall_grace: u32,
    pub(crate) steering_lock: u32,
    pub(crate) ladder_lock: u32,
    pub(crate) stun: u32,
    pub(crate) dash: u32,
    pub(crate) dash_cooldown: u32,
}

impl Timers {
    pub(super) fn count_down(&mut self) {
        for timer in [
            &mut self.waiting_jump,
            &mut self.floor_grace,
            &mut self.wall_grace,
            &mut self.steering_lock,
            &mut self.ladder_lock,
            &mut self.stun,
            &mut self.dash,
            &mut self.dash_cooldown,
        ] {
            *timer = timer.saturating_sub(1);
        }
    }
}

/// How it stood as the last tick ended. The checksums in saved replays count the two places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FloorMemory {
    pub(crate) feet_at: Units,
    /// The floor and where that was, unless it is a tile.
    pub(crate) body: Option<(BodyId, Units)>,
    /// How far it was carried before that tick, if it stood then too.
    pub(crate) carried: Option<Vec2>,
}
