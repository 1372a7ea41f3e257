//! The saved forms of boxes and clips.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::combat::{Attack, Boxes, Clip, ClipFrame, Clips, FrameTime, Turning};
use crate::shape::SavedShape;
use crate::state::{Saved, ensure, versioned};
use crate::{Error, Shape};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedBoxes {
    parts: Vec<SavedPart>,
    turning: Option<Turning>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedPart {
    name: String,
    shape: SavedShape,
    is_shield: bool,
}

impl SavedBoxes {
    pub(super) fn of(boxes: &Boxes) -> Self {
        let parts = boxes.parts().iter().map(|part| SavedPart {
            name: part.name().into(),
            shape: part.shape().save(),
            is_shield: part.is_shield(),
        });
        Self { parts: parts.collect(), turning: boxes.own_turning() }
    }

    pub(super) fn load(self) -> Result<Boxes, Error> {
        let boxes = self.parts.into_iter().fold(Boxes::new(), |boxes, part| {
            boxes.with_part(&part.name, Shape::load(part.shape), part.is_shield)
        });
        boxes.check("parts")?;
        Ok(self.turning.into_iter().fold(boxes, Boxes::turning))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedFrame {
    time: FrameTime,
    hurt: SavedBoxes,
    attack: SavedBoxes,
    push: SavedBoxes,
    new_swing: bool,
    picture: u32,
}

impl SavedFrame {
    fn of(frame: &ClipFrame) -> Self {
        let &ClipFrame { time, ref hurt, ref attack, ref push, new_swing, picture } = frame;
        let [hurt, attack, push] = [hurt, attack, push].map(SavedBoxes::of);
        Self { time, hurt, attack, push, new_swing, picture }
    }

    fn load(self) -> Result<ClipFrame, Error> {
        let Self { time, hurt, attack, push, new_swing, picture } = self;
        let (hurt, attack, push) = (hurt.load()?, attack.load()?, push.load()?);
        Ok(ClipFrame { time, hurt, attack, push, new_swing, picture })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedClip {
    name: String,
    frames: Vec<SavedFrame>,
    looping: bool,
    turning: Turning,
    attacks: Vec<SavedAttack>,
}

/// [`Attack`] may grow, so it is saved only within something that has a version.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct SavedAttack(#[serde(with = "AttackFields")] pub(super) Attack);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Attack", deny_unknown_fields)]
struct AttackFields {
    reach: f32,
    tag: u64,
    kind: crate::Kind,
    priority: i32,
    teams: Option<crate::Groups>,
    rehit: Option<u32>,
    targets: Option<u32>,
    lasting: Option<u32>,
    scenery: crate::Groups,
    stopped_by: crate::Groups,
    is_unblockable: bool,
    is_passive: bool,
    is_swept: bool,
}

impl Saved for Clips {
    type Form = Vec<SavedClip>;

    fn save(&self) -> Vec<SavedClip> {
        let save = |(name, clip): (&str, &Clip)| SavedClip {
            name: name.into(),
            frames: clip.frames.iter().map(SavedFrame::of).collect(),
            looping: clip.looping,
            turning: clip.turning,
            attacks: clip.attacks.iter().map(|rules| SavedAttack(rules.attack)).collect(),
        };
        self.iter().map(save).collect()
    }

    fn load(saved: Vec<SavedClip>) -> Result<Self, Error> {
        saved.into_iter().try_fold(Self::new(), |clips, saved| {
            let SavedClip { name, frames, looping, turning, attacks } = saved;
            ensure(clips.get(&name).is_err(), "name", "different for each clip")?;
            let frames = frames.into_iter().map(SavedFrame::load).collect::<Result<Vec<_>, _>>()?;
            let clip = Clip::new(frames)?.looping(looping).turning(turning);
            clips.with(&name, clip).with_attacks(&name, attacks.into_iter().map(|it| it.0))
        })
    }
}

versioned!(Clips);
