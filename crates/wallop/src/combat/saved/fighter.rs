//! The saved form of a fighter.

use serde::{Deserialize, Serialize};

use super::clips::SavedBoxes;
use crate::combat::boxes::near_fighter;
use crate::combat::fighter::StoredFighter;
use crate::combat::hold::Grip;
use crate::combat::playhead::{Head, Player};
use crate::combat::roster::checked_weight;
use crate::combat::stance::Stance;
use crate::combat::travel::Spot;
use crate::combat::{Arena, Clips};
use crate::state::{Table, ensure};
use crate::{Anchor, BodyId, Error, Groups, Kinds, Units, Vec2};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedFighter {
    spot: Spot,
    began: Option<Spot>,
    moved_in: u64,
    still_since: u64,
    parted: Option<Spot>,
    actor: Option<(BodyId, Anchor)>,
    team: Groups,
    thickness: i64,
    facing: Units,
    is_mirrored: bool,
    scale: f32,
    is_guarding: bool,
    is_pushing: bool,
    /// `None` if it is infinite, which JSON cannot say.
    weight: Option<f32>,
    immune: Kinds,
    grip: Grip,
    hurt: SavedBoxes,
    push: SavedBoxes,
    /// Their index in the arena's list.
    clips: u32,
    head: Option<Head>,
    step: u64,
    pause: u32,
    is_paused: bool,
    key: i64,
    pub(super) added: u64,
    tag: u64,
}

impl SavedFighter {
    pub(super) fn of<'a>(it: &'a StoredFighter, clips: &mut Table<'a, Clips>) -> Self {
        Self {
            spot: it.spot,
            began: it.began,
            moved_in: it.moved_in,
            still_since: it.still_since,
            parted: it.parted,
            actor: it.actor,
            team: it.team,
            thickness: it.thickness,
            facing: it.stance.facing,
            is_mirrored: it.stance.is_mirrored,
            scale: it.stance.scale,
            is_guarding: it.is_guarding,
            is_pushing: it.is_pushing,
            weight: it.weight.is_finite().then_some(it.weight),
            immune: it.immune,
            grip: it.grip,
            hurt: SavedBoxes::of(&it.hurt),
            push: SavedBoxes::of(&it.push),
            clips: clips.index_of(&it.player.clips),
            head: it.player.head,
            step: it.player.step,
            pause: it.player.pause,
            is_paused: it.player.is_paused,
            key: it.order.0,
            added: it.order.1,
            tag: it.tag,
        }
    }

    pub(super) fn load(self, arena: &Arena, clips: &[Clips]) -> Result<StoredFighter, Error> {
        let Self { spot, began, moved_in, still_since, parted, thickness, grip, head, .. } = self;
        for Spot { at, lane } in [Some(spot), began, parted].into_iter().flatten() {
            at.within_range("at")?;
            Units::splat(lane).within_range("lane")?;
        }
        ensure(moved_in.max(still_since) <= arena.tick, "moved_in", "no later than `tick`")?;
        ensure(thickness >= 0, "thickness", "at least 0")?;
        Units::splat(thickness).within_range("thickness")?;
        if let Grip::Holds { offset, .. } = grip {
            near_fighter(offset.within_range("offset")?, "offset")?;
        }

        let toward = Vec2::new(self.facing.x as f32, self.facing.y as f32);
        let mut stance = Stance::PLAIN;
        stance.is_mirrored = self.is_mirrored;
        let stance = stance.facing(toward, arena.perspective)?.scaled(self.scale)?;

        let clips =
            clips.get(self.clips as usize).ok_or(Error::UnknownClip { argument: "clips" })?;
        let has_frame = |head: Head| {
            clips.entries().get(head.clip).is_some_and(|(_, clip)| head.frame < clip.frames.len())
        };
        ensure(head.is_none_or(has_frame), "head", "on a frame of one of its clips")?;
        let Self { step, pause, is_paused, .. } = self;

        let mut fighter = StoredFighter {
            spot,
            began,
            moved_in,
            hurt_bounds: None,
            actor: self.actor,
            team: self.team,
            thickness,
            still_since,
            parted,
            stance,
            is_guarding: self.is_guarding,
            is_pushing: self.is_pushing,
            weight: checked_weight(self.weight.unwrap_or(f32::INFINITY))?,
            immune: self.immune,
            grip,
            hurt: self.hurt.load()?,
            push: self.push.load()?,
            player: Player { clips: clips.clone(), head, step, pause, is_paused },
            order: (self.key, self.added),
            tag: self.tag,
        };
        fighter.refit(arena.perspective);
        Ok(fighter)
    }
}
