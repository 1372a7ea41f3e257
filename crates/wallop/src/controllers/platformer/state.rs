//! What goes into a tick, what is kept between ticks, and what comes out.

use super::settings::PlatformerSettings;
use crate::controllers::upright::Turnable;
use crate::handles::BodyId;
use crate::math::{Direction, Units, Vec2};
use crate::settings::builders;
use crate::step::Moved;
use crate::store::{Carried, Collider};

/// The player's input for one tick. Directions are those of the screen, whatever the actor's
/// [down](field@crate::ActorSettings::down): a hero on the ceiling crouches when up is held, and
/// one on a wall runs with `y`.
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
    /// From -1, up, to 1, down. Past a half it climbs, crouches and drops through one-way
    /// platforms.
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
    /// Whether grab is held, to [climb a wall](crate::WallClimb).
    pub grab: bool,
}

builders!(Input {
    x: f32,
    y: f32,
    jump: bool,
    jump_pressed: bool,
    lean: f32,
    dash: bool,
    grab: bool
});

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
    /// Hanging from the ledge that it faces.
    Hanging,
    /// Pulling up onto a ledge.
    Mantling,
    /// Holding the wall that it faces.
    WallClimbing,
    /// In water.
    Swimming,
    /// In a [custom move](crate::Platformer::take_over).
    CustomMove,
}

impl Stance {
    /// Whether it holds the wall that it faces.
    pub(super) fn grips(self) -> bool {
        matches!(self, Self::Hanging | Self::Mantling | Self::WallClimbing)
    }

    /// Whether a wall or water bears it, so that it neither lands nor bumps its head.
    pub(super) fn is_supported(self) -> bool {
        self.grips() || self == Self::Swimming
    }

    /// Whether it stays as it is when the actor touches a floor.
    pub(super) fn outlasts_a_floor(self) -> bool {
        self.is_supported() || self == Self::CustomMove
    }
}

/// What a jump was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Jump {
    /// A floor.
    Floor,
    /// A floor that it had just left, within coyote time.
    Coyote,
    /// Mid-air: a double jump.
    Air,
    /// The wall on this side.
    Wall(Direction),
    /// A ladder.
    Ladder,
    /// A ledge that it hung from.
    Ledge,
    /// A wall that it held, straight up.
    Climb,
    /// The surface of water.
    Water,
    /// Under water, where a jump is a stroke.
    Stroke,
}

/// What one [`Platformer::update`](crate::Platformer::update) did, for sound and animation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlatformerReport {
    /// The move that it made.
    pub moved: Moved,
    /// How far a moving platform, conveyor or other actor has carried it since its last update.
    pub carried: Option<Carried>,
    /// The jump that it began.
    pub jumped: Option<Jump>,
    /// If it came down on a floor from the air, its falling speed then.
    pub landed: Option<f32>,
    /// Whether a ceiling cut its rise short.
    pub bumped_head: bool,
    /// Whether it began a dash.
    pub dashed: bool,
    /// Whether it dropped through a one-way platform.
    pub dropped: bool,
    /// Whether it pressed against an actor that it can push.
    pub pushed: bool,
    /// Whether it flew off the top of a ramp.
    pub launched: bool,
    /// If it began to swim, its falling speed then.
    pub splashed: Option<f32>,
    /// The wall or ledge that it holds.
    pub gripped: Option<Collider>,
}

impl PlatformerReport {
    #[inline(always)]
    pub(super) fn quiet(moved: Moved, carried: Option<Carried>) -> Self {
        Self {
            moved,
            carried,
            jumped: None,
            landed: None,
            bumped_head: false,
            dashed: false,
            dropped: false,
            pushed: false,
            launched: false,
            splashed: None,
            gripped: None,
        }
    }
}

/// All that a [`Platformer`](crate::Platformer) remembers. The default is at rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlatformerState {
    /// Its velocity without `drift`, in pixels a second and in screen directions.
    pub velocity: Vec2,
    /// Extra sideways speed from impulses and moving platforms, which input cannot cancel. It is
    /// positive to the right or, under sideways gravity, down the screen.
    pub drift: f32,
    /// What it is doing.
    pub stance: Stance,
    /// Whether it last steered or jumped to the left or, under sideways gravity, up the screen.
    pub faces_left: bool,
    /// Air jumps made since the last floor. Set it to 0 to refill them.
    pub air_jumps_used: u8,
    /// Dashes made since the last floor. Set it to 0 to refill them.
    pub dashes_used: u8,
    /// Seconds of [stamina](field@crate::WallClimb::stamina) spent since the last floor.
    pub stamina_used: f32,
    /// How far a mantle has yet to go forward and up.
    pub(crate) mantle_left: Units,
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
    /// The actor's in the last tick, if that was not down. The places and speeds above that are not
    /// public are in its terms.
    pub(crate) other_down: Option<Direction>,
}

impl PlatformerState {
    /// Whether it is crouching, by choice or for lack of room.
    pub fn is_crouching(&self) -> bool {
        self.standing_height.is_some()
    }

    /// Its `velocity` plus its `drift`: what a [custom move](crate::Platformer::take_over) should
    /// start from.
    pub fn total_velocity(&self) -> Vec2 {
        self.velocity + Vec2::new(self.drift, 0.0).on_screen(self.down())
    }

    pub(super) fn down(&self) -> Direction {
        self.other_down.unwrap_or(Direction::Down)
    }

    /// When gravity changes, it keeps its speed on the screen, and is in the air.
    #[inline]
    pub(super) fn turn_to(&mut self, down: Direction) {
        if down == self.down() {
            return;
        }
        if down != self.down().opposite() {
            (self.velocity, self.drift) = (self.total_velocity(), 0.0);
        }
        if self.stance == Stance::Grounded
            || self.stance == Stance::WallSliding
            || self.stance.grips()
        {
            self.stance = Stance::Airborne;
        }
        (self.timers.floor_grace, self.timers.wall_grace, self.timers.launch_grace) = (0, 0, 0);
        (self.rise, self.footing, self.ended_at, self.standing_height) = (None, None, None, None);
        (self.floor_velocity, self.lean) = (Vec2::ZERO, 0.0);
        self.other_down = Some(down).filter(|&it| it != Direction::Down);
    }

    /// Makes a change in the terms of its own down.
    pub(super) fn while_upright(&mut self, change: impl FnOnce(&mut Self)) {
        self.velocity = self.velocity.upright(self.down());
        change(self);
        self.velocity = self.velocity.on_screen(self.down());
    }

    /// A dash whose time is up leaves no more speed than running would give.
    #[inline]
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
    pub(crate) grip_lock: u32,
    /// Coyote time off a ramp, which a rise does not end.
    pub(crate) launch_grace: u32,
}

impl Timers {
    #[inline(always)]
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
            &mut self.grip_lock,
            &mut self.launch_grace,
        ] {
            *timer = timer.saturating_sub(1);
        }
    }
}

/// How it stood as the last tick ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FloorMemory {
    /// Only the checksum reads this, which saved replays hold.
    pub(crate) feet_at: Units,
    /// The floor and where that was, unless it is a tile.
    pub(crate) body: Option<(BodyId, Units)>,
    /// How far it was carried before that tick, if it stood then too.
    pub(crate) carried: Option<Vec2>,
}
