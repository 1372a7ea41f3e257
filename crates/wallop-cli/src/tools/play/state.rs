//! A box in a map, one tick at a time.

use wallop::{
    Anchor, Body, BodyId, Bounds, Checksum, Contacts, Error, Moved, Platformer, PlatformerState,
    Rect, Vec2, View, World,
};

use super::stage::PlayedMap;
use crate::runtime::{Controls, Input, RectExt, TICK};

/// What a tick came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Moved,
    Landed,
    /// The hero fell out or asked to, and is back at the start.
    Respawned,
}

#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) world: World,
    /// The result of the last move.
    pub(super) moved: Moved,
    pub(super) hero: BodyId,
    legs: Platformer,
    controls: Controls,
    start: Bounds,
    view: View,
    /// The hero is out once it leaves this: by the bottom, or in top view by any side.
    limits: Rect,
}

impl Checksum for State {
    fn checksum(&self) -> u64 {
        (&self.world, &self.legs, self.controls).checksum()
    }
}

impl State {
    pub(super) fn new(stage: &PlayedMap, start: Bounds) -> Result<Self, Error> {
        let mut world = stage.world.clone();
        let hero = world.add(Body::actor(start).settings(stage.hero.actor))?;
        let moved = world.preview_move(hero, Vec2::ZERO, &mut Contacts::new())?;
        let legs = Platformer::new(stage.hero.legs.clone())?;
        let (view, limits) = (stage.view, stage.extent.padded(stage.tile));
        Ok(Self { world, moved, hero, legs, controls: Controls::default(), start, view, limits })
    }

    pub(super) fn tick(&mut self, input: Input) -> Result<Outcome, Error> {
        let was_standing = self.moved.touching.floor();
        let out = match self.move_hero(input) {
            Ok(moved) => {
                self.moved = moved;
                self.is_out()
            }
            // The map reaches the very edge of the coordinates.
            Err(Error::OutOfRange { .. }) => true,
            Err(error) => return Err(error),
        };
        // Triggers do nothing here, but their events must not pile up.
        while self.world.next_event().is_some() {}

        if out || input.restart {
            self.put_hero(self.start)?;
            Ok(Outcome::Respawned)
        } else if self.moved.touching.floor() && !was_standing {
            Ok(Outcome::Landed)
        } else {
            Ok(Outcome::Moved)
        }
    }

    fn move_hero(&mut self, input: Input) -> Result<Moved, Error> {
        let steering = if self.view == View::Top {
            let Vec2 { x, y } = input.heading().normalized();
            wallop::Input::default().x(x).y(y)
        } else {
            let dashes = input.switch && self.legs.settings().dash.is_some();
            let steering = self.controls.read(input, &self.legs, &self.world, self.hero)?;
            steering
                .dash(dashes)
                .grab(steering.x != 0.0 && self.legs.settings().wall_climb.is_some())
        };
        self.steer_hero(steering)
    }

    /// From above, the axes are shares of the top speed.
    pub(super) fn steer_hero(&mut self, input: wallop::Input) -> Result<Moved, Error> {
        if self.view == View::Top {
            let speed = self.legs.settings().ground.top_speed;
            return self.world.move_by(self.hero, Vec2::new(input.x, input.y) * (speed * TICK));
        }
        Ok(self.legs.update(&mut self.world, self.hero, input)?.moved)
    }

    /// Puts the hero at `place`, at rest.
    pub(super) fn put_hero(&mut self, place: Bounds) -> Result<(), Error> {
        self.world.teleport(self.hero, Anchor::Feet, place.units(Anchor::Feet))?;
        self.moved = self.world.preview_move(self.hero, Vec2::ZERO, &mut Contacts::new())?;
        self.legs.state = PlatformerState::default();
        Ok(())
    }

    /// Puts the hero at `place`, going as it was in another version of the map.
    pub(super) fn take_over(&mut self, before: &Self, place: Bounds) -> Result<(), Error> {
        self.put_hero(place)?;
        // The rest of the legs' state may name a body of the other world.
        let PlatformerState { velocity, stance, .. } = before.legs.state;
        (self.legs.state.velocity, self.legs.state.stance) = (velocity, stance);
        self.controls = before.controls;
        Ok(())
    }

    pub(super) fn hero_center(&self) -> Vec2 {
        self.moved.bounds.center()
    }

    fn is_out(&self) -> bool {
        match self.view {
            View::Top => !self.limits.holds(self.hero_center()),
            _ => self.hero_center().y > self.limits.y + self.limits.h,
        }
    }
}
