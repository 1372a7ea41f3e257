//! Attacks, boxes and clips.

use alloc::sync::Arc;

use crate::checksum::Checksum;
use crate::combat::{Attack, BoxPart, Boxes, Clip, ClipFrame, Clips, FrameTime, Rules, Turning};
use crate::geometry::Shape;
use crate::groups::Groups;
use crate::kinds::{Kind, Kinds};

record! {
    Attack as "AttackFields" {
        reach: f32,
        tag: u64,
        kind: Kind,
        priority: i32,
        teams: Option<Groups>,
        rehit: Option<u32>,
        targets: Option<u32>,
        lasting: Option<u32>,
        scenery: Groups,
        stopped_by: Groups,
        is_unblockable: bool,
        is_passive: bool,
        is_swept: bool,
        #[since(2)] clashes: bool = false,
        #[since(2)] parries: Kinds = Kinds::NONE,
    }
}

checksum! { Rules {
attack,
#[derived]
reach, } }

plain_enum!(Turning as "Turning" { Turns, Mirrors, AsDrawn });
data_enum! { FrameTime as "FrameTime" { Ticks(ticks: u32), Millis(millis: u32), PerSecond(frames: u32), } }
bare!(Turning, FrameTime);

record! { BoxPart as "SavedPart" { name: Arc<str>, shape: Shape, is_shield: bool, } }

impl Checksum for Boxes {
    fn checksum(&self) -> u64 {
        (self.parts(), self.own_turning()).checksum()
    }
}

record! {
    ClipFrame as "SavedFrame" {
        time: FrameTime,
        hurt: Boxes,
        attack: Boxes,
        push: Boxes,
        new_swing: bool,
        picture: u32,
    }
}

checksum! { Clip {
frames_checksum,
looping,
turning,
attacks,
#[derived]
frames, } }

impl Checksum for Clips {
    fn checksum(&self) -> u64 {
        self.entries().checksum()
    }
}

versioned!(Clips);

#[cfg(feature = "serde")]
mod saved {
    use alloc::string::String;
    use alloc::vec::Vec;

    use super::{Attack, BoxPart, Boxes, Clip, ClipFrame, Clips, Rules, Turning};
    use crate::error::Error;
    use crate::format::wire::{Saved, ensure};

    impl Saved for Rules {
        type Form = Attack;

        fn save(&self) -> Attack {
            self.attack
        }

        fn load(attack: Attack) -> Result<Self, Error> {
            attack.checked()
        }
    }

    saved_struct!(SavedBoxes as "SavedBoxes" { parts: Vec<BoxPart>, turning: Option<Turning>, });

    impl Saved for Boxes {
        type Form = SavedBoxes;

        fn save(&self) -> SavedBoxes {
            SavedBoxes { parts: self.parts().to_vec(), turning: self.own_turning() }
        }

        fn load(SavedBoxes { parts, turning }: SavedBoxes) -> Result<Self, Error> {
            let boxes = parts.into_iter().fold(Self::new(), |boxes, part| {
                let BoxPart { name, shape, is_shield } = part;
                boxes.with_part(&name, Ok(shape), is_shield)
            });
            boxes.check("parts")?;
            Ok(turning.into_iter().fold(boxes, Self::turning))
        }
    }

    saved_struct! {
        SavedClip as "SavedClip" {
            name: String,
            frames: Vec<ClipFrame>,
            looping: bool,
            turning: Turning,
            attacks: Vec<Attack>,
        }
    }

    impl Saved for Clips {
        type Form = Vec<SavedClip>;

        fn save(&self) -> Vec<SavedClip> {
            let save = |(name, clip): (&str, &Clip)| {
                let &Clip { ref frames, frames_checksum: _, looping, turning, ref attacks } = clip;
                let (frames, attacks) =
                    (frames.to_vec(), attacks.iter().map(Rules::save).collect());
                SavedClip { name: name.into(), frames, looping, turning, attacks }
            };
            self.iter().map(save).collect()
        }

        fn load(saved: Vec<SavedClip>) -> Result<Self, Error> {
            saved.into_iter().try_fold(Self::new(), |clips, saved| {
                let SavedClip { name, frames, looping, turning, attacks } = saved;
                ensure(clips.get(&name).is_err(), "name", "different for each clip")?;
                let clip = Clip::new(frames)?.looping(looping).turning(turning);
                clips.with(&name, clip).with_attacks(&name, attacks)
            })
        }
    }
}
