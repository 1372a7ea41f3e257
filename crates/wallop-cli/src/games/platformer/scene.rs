//! One level in play. This is all of the game's collision.

use wallop::{
    Anchor, BodyId, Checksum, Collider, Crowd, Direction, Error, Event, Groups, Meeting, Moved,
    Platformer, PlatformerState, Vec2, World,
};

use super::cast::{Cause, Flag, FlagKind, Happening, Prop, PropKind};
use super::machine::Machine;
use super::tuning::{FOE, SLIME_HOP, STOMP_BOUNCE};
use crate::runtime::{Controls, Input};

/// A clone is a complete snapshot, which is all that a checkpoint is.
#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub(super) world: World,
    pub(super) hero: BodyId,
    pub(super) legs: Platformer,
    pub(super) controls: Controls,
    /// The hero's last move.
    pub(super) moved: Moved,
    pub(super) machines: Vec<Machine>,
    pub(super) props: Vec<Prop>,
    /// Those not yet reached.
    pub(super) flags: Vec<Flag>,
    /// Those not yet taken.
    pub(super) coins: Vec<BodyId>,
    pub(super) coins_taken: usize,
    pub(super) ticks: u32,
    /// During the last tick.
    pub(super) happenings: Vec<Happening>,
}

impl Checksum for Scene {
    fn checksum(&self) -> u64 {
        let Self { world, legs, controls, props, flags, coins, ticks, .. } = self;
        let motions = Vec::from_iter(props.iter().map(|prop| prop.motion));
        (world, legs, controls, motions, flags.len(), coins, ticks).checksum()
    }
}

impl Scene {
    pub(super) fn tick(&mut self, input: Input) -> Result<(), Error> {
        let (mut crowd, mut meetings) = (Crowd::new(), Vec::new());
        self.ticks += 1;

        crowd.begin(&self.world);
        self.move_machines()?;
        self.move_hero(input)?;
        self.move_props()?;
        crowd.settle(&mut self.world)?;

        crowd.meetings(&self.world, &mut meetings);
        for Meeting { actor, other, side, .. } in meetings {
            if actor == self.hero && other.groups.intersects(FOE) {
                self.meet_foe(other, side)?;
            }
        }
        while let Some(event) = self.world.next_event() {
            match event {
                Event::Enter(met) if met.actor == self.hero => self.enter(met.trigger)?,
                Event::Crush(crush) if crush.actor == self.hero => self.die(Cause::Crusher),
                _ => {}
            }
        }
        Ok(())
    }

    fn move_machines(&mut self) -> Result<(), Error> {
        let mut shifts = Vec::new();
        for machine in &self.machines {
            let feet = self.world.bounds(machine.body)?.feet();
            shifts.push((machine.body, machine.feet(self.ticks) - feet));
        }
        self.world.shift(shifts)
    }

    fn move_hero(&mut self, input: Input) -> Result<(), Error> {
        let input = self.controls.read(input, &self.legs, &self.world, self.hero)?;
        let report = self.legs.update(&mut self.world, self.hero, input)?;
        self.moved = report.moved;
        self.happenings.extend(report.jumped.map(Happening::Jump));
        self.happenings.extend(report.landed.map(|speed| Happening::Landing { speed }));
        self.happenings.extend(report.pushed.then_some(Happening::Push));
        Ok(())
    }

    fn move_props(&mut self) -> Result<(), Error> {
        for Prop { kind, body, motion } in &mut self.props {
            let report = motion.update(&mut self.world, *body)?;
            if *kind == PropKind::Slime && report.moved.touching.floor() {
                motion.velocity = SLIME_HOP;
            }
        }
        Ok(())
    }

    fn meet_foe(&mut self, foe: Collider, side: Direction) -> Result<(), Error> {
        if side != Direction::Down {
            self.die(Cause::Foe);
        } else if let Some(foe) = take(&mut self.props, |it| foe.body() == Some(it.body)) {
            self.happenings.push(Happening::Stomp(foe.kind, self.world.bounds(foe.body)?.feet()));
            self.world.remove(foe.body)?;
            self.legs.knock_back(STOMP_BOUNCE, 0.0)?;
            self.legs.state.air_jumps_used = 0;
        }
        Ok(())
    }

    fn enter(&mut self, trigger: Collider) -> Result<(), Error> {
        if trigger.groups.intersects(Groups::HAZARD) {
            self.die(Cause::Spikes);
        } else if let Some(coin) = take(&mut self.coins, |&it| trigger.body() == Some(it)) {
            self.happenings.push(Happening::Coin(self.world.bounds(coin)?.center()));
            self.world.remove(coin)?;
            self.coins_taken += 1;
        } else if let Some(flag) = take(&mut self.flags, |it| trigger.body() == Some(it.body)) {
            self.happenings.push(match flag.kind {
                FlagKind::Checkpoint => Happening::Checkpoint(flag.feet),
                FlagKind::Goal => Happening::Goal,
            });
        }
        Ok(())
    }

    fn die(&mut self, cause: Cause) {
        self.happenings.push(Happening::Death(cause));
    }

    /// Puts the hero's feet at `feet`, at rest.
    pub(super) fn put_hero(&mut self, feet: Vec2) -> Result<(), Error> {
        self.world.teleport(self.hero, Anchor::Feet, feet)?;
        self.moved = self.world.move_by(self.hero, Vec2::ZERO)?;
        (self.legs.state, self.controls) = (PlatformerState::default(), Controls::default());
        Ok(())
    }

    pub(super) fn feet(&self) -> Vec2 {
        self.moved.bounds.feet()
    }
}

fn take<T>(list: &mut Vec<T>, is_it: impl Fn(&T) -> bool) -> Option<T> {
    list.iter().position(is_it).map(|index| list.remove(index))
}
