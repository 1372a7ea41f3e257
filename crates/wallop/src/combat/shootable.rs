//! Sets of shapes as the targets of shots.

use super::Boxes;
use crate::shots::Parts;
use crate::{Pose, Shape, Target};

impl<'a> Target<'a> {
    /// Several shapes, some of which may be [shields](Boxes::with_shield), as `pose` puts them.
    /// A hit's `part` is an index into [`Boxes::parts`].
    pub fn boxes(boxes: &'a Boxes, pose: Pose) -> Self {
        Self::several(boxes, boxes.check("boxes").and_then(|()| pose.checked()))
    }
}

impl Parts for Boxes {
    fn part(&self, number: u32) -> Option<(&Shape, bool)> {
        self.parts().get(number as usize).map(|part| (part.shape(), part.is_shield()))
    }
}
