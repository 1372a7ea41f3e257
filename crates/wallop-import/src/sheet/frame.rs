use std::fmt;
use std::sync::Arc;

use wallop::{ClipFrame, FrameTime, Shape, Vec2};

use super::user_data::UserData;
use crate::bitmap::Area;

/// One frame of a [`Sheet`](crate::Sheet).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetFrame {
    /// The width and height of its picture. A clip file that does not say has zeros.
    pub size: [u32; 2],
    /// Where in the picture the fighter's position is, from the top-left corner.
    pub pivot: Vec2,
    /// How long it lasts.
    pub time: FrameTime,
    /// Its boxes.
    pub boxes: Vec<SheetBox>,
    /// What becomes [`ClipFrame::picture`]: its own index, or what a clip file says.
    pub picture: u32,
    /// What becomes [`ClipFrame::new_swing`].
    pub new_swing: bool,
    /// Whether the export left it out. It is then in no clip, and is listed only so that the other
    /// frames keep their numbers.
    pub is_left_out: bool,
}

/// One shape in a [`SheetFrame`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetBox {
    /// The name of its slice or layer, or the one that a clip file gives it.
    pub name: Arc<str>,
    /// What it is for.
    pub kind: BoxKind,
    /// Its shape, relative to the frame's pivot.
    pub shape: Shape,
    /// The user data of its slice, or of its cel and then its layer.
    pub data: Arc<UserData>,
}

/// What a box is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoxKind {
    /// A hurtbox: where the fighter can be hit.
    Hurt,
    /// A hitbox: where the fighter's attack hits.
    Attack,
    /// A pushbox: what keeps the fighter apart from others.
    Push,
    /// A hurtbox that blocks.
    Shield,
}

impl BoxKind {
    pub(super) const ALL: [Self; 4] = [Self::Hurt, Self::Attack, Self::Push, Self::Shield];

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Hurt => "hurt",
            Self::Attack => "attack",
            Self::Push => "push",
            Self::Shield => "shield",
        }
    }
}

impl fmt::Display for BoxKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

impl SheetFrame {
    /// A rectangle of its picture, from its pivot.
    pub(super) fn shape_of(&self, area: Area) -> Result<Shape, wallop::Error> {
        let [x, y, width, height] = area.map(|it| it as f32);
        Shape::rect([x - self.pivot.x, y - self.pivot.y, width, height])
    }

    pub(super) fn to_clip_frame(&self) -> ClipFrame {
        let mut frame = ClipFrame::new(self.time).picture(self.picture).new_swing(self.new_swing);
        for SheetBox { name, kind, shape, .. } in self.boxes.iter().cloned() {
            match kind {
                BoxKind::Hurt => frame.hurt = frame.hurt.with(&name, shape),
                BoxKind::Attack => frame.attack = frame.attack.with(&name, shape),
                BoxKind::Push => frame.push = frame.push.with(&name, shape),
                BoxKind::Shield => frame.hurt = frame.hurt.with_shield(&name, shape),
            }
        }
        frame
    }
}
