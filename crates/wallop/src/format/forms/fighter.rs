//! A fighter.

use crate::combat::{Bearing, Grip, Head, Orientation, Player, Spot, StoredFighter};
use crate::handles::{AttackId, FighterId};
use crate::kinds::Kinds;
use crate::math::Units;

record! { Spot as "Spot" { at: Units, lane: i64, } }

form! { Bearing as "Bearing" { degrees: f32, scale: f32, } }

data_enum! {
    Grip as "Grip" {
        Free,
        Holds { held: FighterId, offset: Units },
        HeldBy(holder: FighterId),
    }
}

record! {
    Head as "Head" {
        clip: usize,
        frame: usize,
        elapsed: u64,
        since: u64,
        is_new_frame: bool,
        is_finished: bool,
        swing: Option<AttackId>,
    }
}

checksum! { Player { clips, head, step, pause, is_paused, #[derived] skips_tick, } }
checksum! { Orientation {
facing,
is_mirrored,
scale,
#[derived]
degrees, } }

checksum! {
    StoredFighter {
        spot, began, moved_in, actor, team, thickness, still_since, parted, stance, is_guarding,
        is_pushing, weight, immune, grip, hurt, push, player, order, tag,
        #[since(2)] guard_kinds: Kinds = Kinds::ALL,
        #[derived] hurt_bounds,
        #[derived] bearing_before,
    }
}

#[cfg(feature = "serde")]
pub(super) mod saved {
    use super::{Bearing, Grip, Head, Orientation, Player, Spot, StoredFighter};
    use crate::combat::checked_weight;
    use crate::combat::near_fighter;
    use crate::combat::{Arena, Boxes, Clips};
    use crate::error::Error;
    use crate::format::forms::tables::Table;
    use crate::format::wire::ensure;
    use crate::groups::Groups;
    use crate::handles::BodyId;
    use crate::kinds::Kinds;
    use crate::math::{Anchor, Units, Vec2};

    saved_struct! {
        SavedFighter as "SavedFighter" {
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
            // `None` if it is infinite, which JSON cannot say.
            weight: Option<f32>,
            immune: Kinds,
            grip: Grip,
            hurt: Boxes,
            push: Boxes,
            // Their index in the arena's list.
            clips: u32,
            head: Option<Head>,
            step: u64,
            pause: u32,
            is_paused: bool,
            key: i64,
            added: u64,
            tag: u64,
            #[since(2)] skips_tick: bool = false,
            #[since(2)] bearing_before: Option<Bearing> = None,
            #[since(2)] guard_kinds: Kinds = Kinds::ALL,
        }
    }

    pub(crate) fn check_bearing(bearing: Bearing) -> Result<Bearing, Error> {
        ensure(bearing.degrees.abs() <= 360.0, "degrees", "within one turn")?;
        Orientation::PLAIN.scaled(bearing.scale).map(|_| bearing)
    }

    impl SavedFighter {
        pub(crate) fn of<'a>(fighter: &'a StoredFighter, table: &mut Table<'a, Clips>) -> Self {
            let &StoredFighter {
                spot,
                began,
                moved_in,
                hurt_bounds: _,
                actor,
                team,
                thickness,
                still_since,
                parted,
                stance: Orientation { facing, degrees: _, is_mirrored, scale },
                is_guarding,
                is_pushing,
                weight,
                immune,
                grip,
                ref hurt,
                ref push,
                player: Player { ref clips, head, step, pause, is_paused, skips_tick },
                order: (key, added),
                tag,
                bearing_before,
                guard_kinds,
            } = fighter;
            Self {
                spot,
                began,
                moved_in,
                still_since,
                parted,
                actor,
                team,
                thickness,
                facing,
                is_mirrored,
                scale,
                is_guarding,
                is_pushing,
                weight: weight.is_finite().then_some(weight),
                immune,
                grip,
                hurt: hurt.clone(),
                push: push.clone(),
                clips: table.index_of(clips),
                head,
                step,
                pause,
                is_paused,
                key,
                added,
                tag,
                skips_tick,
                bearing_before,
                guard_kinds,
            }
        }

        pub(crate) fn load(self, arena: &Arena, clips: &[Clips]) -> Result<StoredFighter, Error> {
            let Self { spot, began, moved_in, still_since, parted, thickness, grip, head, .. } =
                self;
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
            let mut stance = Orientation::PLAIN;
            stance.is_mirrored = self.is_mirrored;
            let stance = stance.facing(toward, arena.perspective)?.scaled(self.scale)?;

            let clips =
                clips.get(self.clips as usize).ok_or(Error::UnknownClip { argument: "clips" })?;
            let has_frame = |head: Head| {
                clips
                    .entries()
                    .get(head.clip)
                    .is_some_and(|(_, clip)| head.frame < clip.frames.len())
            };
            ensure(head.is_none_or(has_frame), "head", "on a frame of one of its clips")?;
            let Self { step, pause, is_paused, skips_tick, .. } = self;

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
                hurt: self.hurt,
                push: self.push,
                player: Player { clips: clips.clone(), head, step, pause, is_paused, skips_tick },
                order: (self.key, self.added),
                tag: self.tag,
                bearing_before: self.bearing_before.map(check_bearing).transpose()?,
                guard_kinds: self.guard_kinds,
            };
            fighter.refit(arena.perspective);
            Ok(fighter)
        }
    }
}
