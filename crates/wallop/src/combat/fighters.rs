//! Adding, reading, changing and removing fighters.

use super::Arena;
use super::boxes::Boxes;
use super::fighter::{Fighter, FighterState, StoredFighter};
use super::hold::Grip;
use super::orientation::Orientation;
use super::playhead::Player;
use super::travel::Spot;
use crate::error::Error;
use crate::groups::Groups;
use crate::handles::FighterId;
use crate::kinds::Kinds;
use crate::math::{ToUnits, Vec2, distance_to_units, lattice, to_pixels};
use crate::settings::positive;

impl Arena {
    /// Adds a fighter.
    pub fn add(&mut self, fighter: Fighter) -> Result<FighterId, Error> {
        let Fighter { team, hurt, push, tag, .. } = fighter;
        let anchor = fighter.anchor.unwrap_or(self.perspective.usual_anchor());
        let following = fighter.actor.transpose()?;
        let given = Spot { at: fighter.at?, lane: checked_lane(fighter.lane)? };
        let spot = following.map_or(given, |it| it.spot(anchor, given.lane, self.perspective));
        let stance = Orientation::PLAIN.facing(fighter.facing, self.perspective)?;
        hurt.check("hurt")?;
        push.check("push")?;
        let mut stored = StoredFighter {
            spot,
            began: Some(spot),
            moved_in: self.tick,
            hurt_bounds: None,
            actor: following.map(|it| (it.actor, anchor)),
            team,
            thickness: distance_to_units(fighter.thickness, "thickness")?,
            still_since: self.tick,
            parted: Some(spot),
            stance: stance.scaled(fighter.scale)?,
            is_guarding: false,
            is_pushing: true,
            weight: checked_weight(fighter.weight)?,
            immune: Kinds::NONE,
            grip: Grip::Free,
            hurt,
            push,
            player: Player::new(fighter.clips),
            order: (fighter.key, self.next_serial()),
            tag,
            bearing_before: None,
            guard_kinds: Kinds::ALL,
        };
        stored.refit(self.perspective);
        self.followers += u32::from(stored.actor.is_some());
        Ok(FighterId(self.fighters.insert(stored)))
    }

    /// Removes a fighter, but not its actor. Its attacks end, and so does any hold.
    pub fn remove(&mut self, fighter: FighterId) -> Result<(), Error> {
        self.end_attacks(fighter)?;
        self.release(fighter)?;
        let removed = self.fighters.remove(fighter.0.slot);
        self.followers -= u32::from(removed.is_some_and(|it| it.actor.is_some()));
        Ok(())
    }

    /// Whether `fighter` is in the arena.
    pub fn contains(&self, fighter: FighterId) -> bool {
        self.fighters.get(fighter.0).is_some()
    }

    /// Every fighter, in an order that is deterministic but arbitrary.
    pub fn fighters(&self) -> impl Iterator<Item = FighterId> {
        self.fighters.iter().map(|(slot, _)| self.id(slot))
    }

    /// A fighter's position and state. For one that follows an actor, the position is from the last
    /// `follow`, `separate` or `resolve`.
    pub fn fighter(&self, fighter: FighterId) -> Result<FighterState, Error> {
        let it = self.stored(fighter, "fighter")?;
        Ok(FighterState {
            at: it.spot.at.to_pixels(),
            units: it.spot.at,
            lane: to_pixels(it.spot.lane),
            facing: it.stance.facing.normalized(),
            is_mirrored: it.stance.is_mirrored,
            is_guarding: it.is_guarding,
            guard_kinds: it.guard_kinds,
            immune: it.immune,
            team: it.team,
            actor: it.actor.map(|(actor, _)| actor),
            holding: if let Grip::Holds { held, .. } = it.grip { Some(held) } else { None },
            held_by: if let Grip::HeldBy(holder) = it.grip { Some(holder) } else { None },
            tag: it.tag,
        })
    }

    /// Moves a fighter that follows no actor. It counts as having travelled there in a straight
    /// line, unless it is [marked as teleported](Self::mark_teleported).
    #[inline]
    pub fn place(&mut self, fighter: FighterId, at: impl ToUnits) -> Result<(), Error> {
        let (tick, at) = (self.tick, at.checked("at")?);
        let it = self.stored_mut(fighter)?;
        if it.actor.is_some() {
            return Err(MOVED_BY_ITS_ACTOR);
        }
        it.move_to(Spot { at, ..it.spot }, tick);
        Ok(())
    }

    /// Sets a fighter's depth. In a beat 'em up, one that follows an actor takes it from that.
    #[inline]
    pub fn set_lane(&mut self, fighter: FighterId, lane: f32) -> Result<(), Error> {
        let (tick, lane, is_belt) = (self.tick, checked_lane(lane)?, self.perspective.is_belt());
        let it = self.stored_mut(fighter)?;
        if is_belt && it.actor.is_some() {
            return Err(MOVED_BY_ITS_ACTOR);
        }
        it.move_to(Spot { lane, ..it.spot }, tick);
        Ok(())
    }

    /// Makes a fighter's motion in this tick count as a teleport, so that no attack or push is
    /// swept along it. That includes its rotation, its scaling and changes to its hitboxes.
    pub fn mark_teleported(&mut self, fighter: FighterId) -> Result<(), Error> {
        let tick = self.tick;
        self.stored_mut(fighter).map(|it| (it.began, it.moved_in, it.parted) = (None, tick, None))
    }

    /// Turns a fighter to a [`Direction`](crate::Direction), or along a vector of any length such
    /// as its velocity. Zero changes nothing, and seen from the side only x counts.
    pub fn face(&mut self, fighter: FighterId, toward: impl Into<Vec2>) -> Result<(), Error> {
        let stance = self.stored(fighter, "fighter")?.stance;
        self.take_stance(fighter, stance.facing(toward.into(), self.perspective)?)
    }

    /// Scales all a fighter's shapes, by 1/64 to 64.
    pub fn set_scale(&mut self, fighter: FighterId, scale: f32) -> Result<(), Error> {
        self.take_stance(fighter, self.stored(fighter, "fighter")?.stance.scaled(scale)?)
    }

    /// Raises or lowers a fighter's guard, which covers the half in front of it.
    pub fn set_guarding(&mut self, fighter: FighterId, guarding: bool) -> Result<(), Error> {
        self.stored_mut(fighter).map(|it| it.is_guarding = guarding)
    }

    /// Sets the kinds of attack that a fighter's guard blocks, as for high and low blocks. The
    /// default is all. A shield always blocks every kind.
    #[doc(alias = "block_high", alias = "block_low")]
    pub fn set_guard_kinds(
        &mut self,
        fighter: FighterId,
        kinds: impl Into<Kinds>,
    ) -> Result<(), Error> {
        self.stored_mut(fighter).map(|it| it.guard_kinds = kinds.into())
    }

    /// Sets the kinds of attack and bullet that pass through a fighter. [`Kinds::ALL`] gives
    /// invincibility frames.
    pub fn set_immune(&mut self, fighter: FighterId, kinds: impl Into<Kinds>) -> Result<(), Error> {
        self.stored_mut(fighter).map(|it| it.immune = kinds.into())
    }

    /// Replaces the groups that make a fighter's team.
    pub fn set_team(&mut self, fighter: FighterId, team: Groups) -> Result<(), Error> {
        self.stored_mut(fighter).map(|it| it.team = team)
    }

    /// Switches a fighter's pushboxes on or off, those of its clips too.
    pub fn set_pushing(&mut self, fighter: FighterId, pushing: bool) -> Result<(), Error> {
        self.stored_mut(fighter).map(|it| it.is_pushing = pushing)
    }

    /// Replaces a fighter's [weight](Fighter::weight).
    pub fn set_weight(&mut self, fighter: FighterId, weight: f32) -> Result<(), Error> {
        let weight = checked_weight(weight)?;
        self.stored_mut(fighter).map(|it| it.weight = weight)
    }

    /// Replaces a fighter's own hurtboxes.
    pub fn set_hurt(&mut self, fighter: FighterId, hurt: impl Into<Boxes>) -> Result<(), Error> {
        let (hurt, perspective) = (hurt.into(), self.perspective);
        hurt.check("hurt")?;
        let it = self.stored_mut(fighter)?;
        it.hurt = hurt;
        it.refit(perspective);
        Ok(())
    }

    /// Replaces a fighter's own pushboxes.
    pub fn set_push(&mut self, fighter: FighterId, push: impl Into<Boxes>) -> Result<(), Error> {
        let push = push.into();
        push.check("push")?;
        self.stored_mut(fighter).map(|it| it.push = push)
    }

    fn take_stance(&mut self, fighter: FighterId, stance: Orientation) -> Result<(), Error> {
        let perspective = self.perspective;
        let it = self.stored_mut(fighter)?;
        if it.stance != stance {
            let before = core::mem::replace(&mut it.stance, stance).bearing();
            it.refit(perspective);
            if before != stance.bearing() {
                it.bearing_before.get_or_insert(before);
                self.may_have_turns = true;
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn id(&self, slot: u32) -> FighterId {
        FighterId(self.fighters.handle(slot))
    }

    #[inline]
    pub(super) fn stored(
        &self,
        fighter: FighterId,
        argument: &'static str,
    ) -> Result<&StoredFighter, Error> {
        self.fighters.get(fighter.0).ok_or(Error::StaleHandle { argument })
    }

    #[inline]
    pub(super) fn stored_mut(&mut self, fighter: FighterId) -> Result<&mut StoredFighter, Error> {
        self.stored(fighter, "fighter")?;
        Ok(&mut self.fighters[fighter.0.slot])
    }
}

const MOVED_BY_ITS_ACTOR: Error =
    Error::Invalid { argument: "fighter", expected: "one that follows no actor: move the actor" };

#[inline]
fn checked_lane(lane: f32) -> Result<i64, Error> {
    Ok(lattice([lane, 0.0], "lane")?.x)
}

pub(crate) fn checked_weight(weight: f32) -> Result<f32, Error> {
    if weight != f32::INFINITY {
        positive([("weight", weight)])?;
    }
    Ok(weight)
}
