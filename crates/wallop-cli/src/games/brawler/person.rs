//! A hero or a robot: an actor in the world, and a fighter in the arena that follows it.

use wallop::{
    ActorSettings, Arena, Body, BodyId, Error, Fighter, FighterId, Groups, Kinds, Rect, Span, Vec2,
    View, World,
};

use super::cast::{Act, Breed, GRAB, HEROES, ROBOTS};
use super::street::FENCE;
use crate::runtime::Pad;

const FOOTPRINT: Vec2 = Vec2::new(16.0, 6.0);
const TALL: f32 = 40.0;
/// In pixels and ticks.
const GRAVITY: f32 = 0.25;
const FRICTION: f32 = 0.85;
/// A step across the street looks shorter than one along it.
const FORESHORTENING: f32 = 0.625;

#[derive(Copy, Debug)]
pub(super) struct Person {
    pub(super) breed: Breed,
    pub(super) legs: BodyId,
    pub(super) fighter: FighterId,
    pub(super) act: Act,
    /// Hit-stop does not count.
    pub(super) act_ticks: u32,
    pub(super) health: u32,
    /// On the floor plan.
    pub(super) at: Vec2,
    pub(super) height: f32,
    /// 1 to the right, and -1 to the left.
    pub(super) facing: f32,
    pub(super) velocity: Vec2,
    pub(super) rise: f32,
    pub(super) is_grounded: bool,
    pub(super) is_blocked: bool,
    /// A hero's buttons in the last tick.
    pub(super) pad: Pad,
    /// For which a hero's last press of Punch still counts.
    pub(super) punch_ticks: u32,
    /// Whether the punch that it is throwing has landed.
    pub(super) has_landed: bool,
    /// For which a hero has walked into a robot.
    pub(super) lean_ticks: u32,
    /// For which a robot will stand in reach before it punches.
    pub(super) patience: u32,
}

wallop::snapshot!(
    Person: breed, legs, fighter, act, act_ticks, health, at, height, facing, velocity, rise,
    is_grounded, is_blocked, pad, punch_ticks, has_landed, lean_ticks, patience
);

impl Person {
    pub(super) fn new(
        breed: Breed,
        at: Vec2,
        world: &mut World,
        arena: &mut Arena,
    ) -> Result<Self, Error> {
        let (team, walls) = if breed.is_hero() { (HEROES, FENCE) } else { (ROBOTS, Groups::NONE) };
        let gait = ActorSettings::default().view(View::Top).blocked_by(Groups::SOLID | walls);
        let legs = Body::actor(Rect::centered(at, FOOTPRINT)).settings(gait);
        let legs = world.add(legs.height(Span::new(0.0, TALL)?))?;
        let fighter = Fighter::new(team).following(world, legs).clips(breed.clips());
        let weight = if breed == Breed::Boss { 8.0 } else { 1.0 };
        let mut person = Self {
            breed,
            legs,
            fighter: arena.add(fighter.scale(breed.scale()).weight(weight))?,
            act: Act::Idle,
            act_ticks: 0,
            health: breed.health(),
            at,
            height: 0.0,
            facing: 1.0,
            velocity: Vec2::ZERO,
            rise: 0.0,
            is_grounded: true,
            is_blocked: false,
            pad: Pad::NONE,
            punch_ticks: 0,
            has_landed: false,
            lean_ticks: 0,
            patience: 20,
        };
        person.begin(Act::Idle, arena)?;
        Ok(person)
    }

    /// Drops whatever it was doing, and with that its attack.
    pub(super) fn begin(&mut self, act: Act, arena: &mut Arena) -> Result<(), Error> {
        (self.act, self.act_ticks, self.has_landed) = (act, 0, false);
        let immune = match self.breed {
            _ if self.health == 0 || act == Act::Thrown => Kinds::ALL,
            Breed::Boss => Kinds::NONE.with(GRAB),
            _ => Kinds::NONE,
        };
        arena.set_immune(self.fighter, immune)?;
        arena.set_pushing(self.fighter, self.health > 0)?;
        arena.set_guarding(self.fighter, act == Act::Guard)?;
        arena.play(self.fighter, act.clip())
    }

    pub(super) fn keep(&mut self, act: Act, arena: &mut Arena) -> Result<(), Error> {
        if self.act == act { Ok(()) } else { self.begin(act, arena) }
    }

    /// Zero changes nothing.
    pub(super) fn face(&mut self, x: f32, arena: &mut Arena) -> Result<(), Error> {
        if x != 0.0 {
            self.facing = x.signum();
        }
        arena.face(self.fighter, [x, 0.0])
    }

    pub(super) fn stride(&mut self, arrows: Pad) {
        let (heading, speed) = (arrows.heading(), self.breed.speed());
        self.velocity = Vec2::new(heading.x, heading.y * FORESHORTENING) * speed;
    }

    pub(super) fn walk(&mut self, arrows: Pad, arena: &mut Arena) -> Result<(), Error> {
        self.stride(arrows);
        self.keep(if self.velocity == Vec2::ZERO { Act::Idle } else { Act::Walk }, arena)
    }

    pub(super) fn launch(&mut self, rise: f32) {
        self.rise = rise;
        self.is_grounded &= rise <= 0.0;
    }

    /// Moves over the floor plan, and then up or down to whatever is below.
    pub(super) fn travel(&mut self, world: &mut World) -> Result<(), Error> {
        self.is_blocked = !world.move_by(self.legs, self.velocity)?.blocked.is_empty();
        let ground = world.top_under(self.legs)?.map(|top| top.height);
        let landing = ground.filter(|&ground| self.height + self.rise <= ground);
        self.is_grounded = landing.is_some();
        self.height = landing.unwrap_or(self.height + self.rise);
        self.rise = if self.is_grounded { 0.0 } else { self.rise - GRAVITY };
        if self.is_grounded {
            self.velocity *= FRICTION;
        }
        world.set_height(self.legs, self.span()?)
    }

    pub(super) fn span(&self) -> Result<Span, Error> {
        Span::new(self.height, self.height + TALL)
    }

    /// Reads back where the walls and the others have let it be.
    pub(super) fn settle(&mut self, arena: &Arena) -> Result<(), Error> {
        let fighter = arena.fighter(self.fighter)?;
        (self.at, self.height) = (Vec2::new(fighter.at.x, fighter.lane), -fighter.at.y);
        Ok(())
    }
}
