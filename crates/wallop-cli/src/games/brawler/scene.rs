//! Everyone on the street, one tick at a time.

use wallop::{
    Anchor, Arena, Blow, Body, BodyId, Error, FighterId, Perspective, Press, Vec2, World,
};

use super::cast::{Act, Breed, Strike};
use super::person::Person;
use super::street;
use super::street::{FENCE, PIT, ROAD};
use crate::runtime::{ART_SIZE, Dice, Pad, TICKS_PER_SECOND};

/// Ten times the clip of one blink.
const BLINK_TICKS: u32 = 2 * TICKS_PER_SECOND;
const PIT_DEPTH: f32 = 80.0;
const PIT_DAMAGE: u32 = 20;
const LANDING_DAMAGE: u32 = 14;

/// What the picture and the script are told. Places are on the screen's plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Happening {
    Wave,
    Hit { strike: Strike, at: Vec2 },
    Guarded(Vec2),
    Knockout(Vec2),
    Thud(Vec2),
    Fell(Vec2),
}

#[derive(Debug)]
pub(super) struct Scene {
    pub(super) world: World,
    pub(super) arena: Arena,
    /// The heroes come first, and stay when they are knocked out.
    pub(super) people: Vec<Person>,
    /// The left edge of the screen.
    pub(super) camera: f32,
    pub(super) score: u32,
    pub(super) dice: Dice,
    fences: [BodyId; 2],
    pub(super) happenings: Vec<Happening>,
    pub(super) blows: Vec<Blow>,
    pub(super) presses: Vec<Press>,
}

wallop::snapshot!(Scene: world, arena, people, camera, score, dice, fences; happenings, blows, presses);

impl Scene {
    pub(super) fn new() -> Result<Self, Error> {
        let mut world = street::build()?;
        let mut fence = |x| world.add(Body::solid([x, 0.0, 20.0, 200.0]).groups(FENCE));
        let mut scene = Self {
            fences: [fence(-20.0)?, fence(ART_SIZE.x)?],
            world,
            arena: Arena::new(Perspective::Belt),
            people: Vec::new(),
            camera: 0.0,
            score: 0,
            dice: Dice::default(),
            happenings: Vec::new(),
            blows: Vec::new(),
            presses: Vec::new(),
        };
        scene.add(Breed::Hero, Vec2::new(70.0, 146.0))?;
        Ok(scene)
    }

    pub(super) fn add(&mut self, breed: Breed, at: Vec2) -> Result<(), Error> {
        let person = Person::new(breed, at, &mut self.world, &mut self.arena)?;
        self.people
            .insert(if breed.is_hero() { self.heroes().len() } else { self.people.len() }, person);
        Ok(())
    }

    pub(super) fn remove(&mut self, index: usize) -> Result<(), Error> {
        self.let_go(index)?;
        let person = self.people.remove(index);
        self.arena.remove(person.fighter)?;
        self.world.remove(person.legs)
    }

    pub(super) fn heroes(&self) -> &[Person] {
        &self.people[..self.people.partition_point(|it| it.breed.is_hero())]
    }

    pub(super) fn robots(&self) -> &[Person] {
        &self.people[self.heroes().len()..]
    }

    pub(super) fn index_of(&self, fighter: FighterId) -> usize {
        self.people.iter().position(|it| it.fighter == fighter).expect("a person for each fighter")
    }

    pub(super) fn scroll_to(&mut self, camera: f32) -> Result<(), Error> {
        self.camera = camera;
        for (fence, x) in self.fences.into_iter().zip([-10.0, ART_SIZE.x + 10.0]) {
            self.world.teleport(fence, Anchor::Center, [camera + x, 100.0])?;
        }
        Ok(())
    }

    /// Lets a hero fall from the sky onto the front of the road, where nothing is in the way.
    pub(super) fn drop_in(&mut self, index: usize, x: f32) -> Result<(), Error> {
        let hero = &mut self.people[index];
        hero.at = Vec2::new(x, ROAD.y + ROAD.h - 12.0);
        (hero.height, hero.rise, hero.velocity, hero.is_grounded) = (150.0, 0.0, Vec2::ZERO, false);
        self.world.teleport_height(hero.legs, hero.span()?)?;
        self.world.teleport(hero.legs, Anchor::Center, hero.at)?;
        self.arena.mark_teleported(hero.fighter)?;
        hero.begin(Act::Jump, &mut self.arena)
    }

    pub(super) fn tick(&mut self, pads: [Pad; 2]) -> Result<(), Error> {
        self.arena.advance();
        for index in 0..self.people.len() {
            let person = &mut self.people[index];
            let pad = pads.get(index).filter(|_| person.breed.is_hero());
            let pressed = pad.map(|&pad| person.listen(pad));
            let Some(playhead) = self.arena.playhead(person.fighter)? else { continue };
            if playhead.is_paused || person.act == Act::Gone {
                continue;
            }
            person.act_ticks += 1;
            self.go_on(index, playhead.is_finished)?;
            match pressed {
                Some(pressed) => self.obey(index, pressed)?,
                None => self.think(index)?,
            }
            if self.people[index].act != Act::Held {
                self.people[index].travel(&mut self.world)?;
            }
        }
        self.arena.separate(&mut self.world, &mut self.presses)?;
        self.arena.resolve(&self.world, &mut self.blows)?;
        for person in &mut self.people {
            person.settle(&self.arena)?;
        }
        self.count_leaning();
        self.land_blows()?;
        self.clear_up()
    }

    /// Ends an act that has run its course.
    fn go_on(&mut self, index: usize, is_finished: bool) -> Result<(), Error> {
        let person = &mut self.people[index];
        let next = match person.act {
            Act::Thrown if person.is_grounded => {
                self.happenings.push(Happening::Thud(person.at));
                person.launch(1.5);
                return if person.act_ticks > 24 {
                    self.hurt(index, LANDING_DAMAGE)
                } else {
                    Ok(())
                };
            }
            Act::Jump | Act::Kick if person.is_grounded => Act::Idle,
            Act::Idle | Act::Walk | Act::Guard if !person.is_grounded => Act::Jump,
            Act::Blink if person.act_ticks >= BLINK_TICKS => Act::Gone,
            Act::Knockout if is_finished => Act::Blink,
            Act::Jump | Act::Kick | Act::Guard | Act::Thrown => return Ok(()),
            _ if is_finished => Act::Idle,
            _ => return Ok(()),
        };
        person.begin(next, &mut self.arena)
    }

    /// Takes away the robots that are done for, and fishes heroes out of the pit.
    fn clear_up(&mut self) -> Result<(), Error> {
        for index in (0..self.people.len()).rev() {
            let person = self.people[index];
            let has_fallen = person.height < -PIT_DEPTH;
            if has_fallen {
                self.happenings.push(Happening::Fell(Vec2::new(person.at.x, PIT.y + PIT.h)));
                self.let_go(index)?;
            }
            if !person.breed.is_hero() && (has_fallen || person.act == Act::Gone) {
                self.score += if person.health > 0 { 500 } else { 0 };
                self.remove(index)?;
            } else if has_fallen {
                self.drop_in(index, person.at.x)?;
                self.hurt(index, PIT_DAMAGE)?;
            }
        }
        Ok(())
    }
}
