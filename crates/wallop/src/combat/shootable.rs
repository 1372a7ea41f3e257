//! Fighters and sets of shapes as the targets of shots.

use super::Arena;
use super::boxes::Boxes;
use super::orientation::Placed;
use crate::error::Error;
use crate::geometry::{Pose, Shape};
use crate::groups::Groups;
use crate::handles::FighterId;
use crate::height::lanes_within;
use crate::shots::{Parts, Target};

impl<'a> Target<'a> {
    /// Several shapes, some of which may be [shields](Boxes::with_shield), as `pose` puts them.
    /// A hit's `part` is an index into [`Boxes::parts`].
    pub fn boxes(boxes: &'a Boxes, pose: Pose) -> Self {
        Self::several(boxes, boxes.check("boxes").and_then(|()| pose.checked()))
    }
}

impl Arena {
    /// A fighter as a target for [shots](crate::Shots): its hurtboxes and shields, its motion in
    /// this tick, its team as groups, its immunity, and its lane and thickness as depth. Its guard
    /// does not count. A hit's `part` is an index into its [`hurt_boxes`](Self::hurt_boxes).
    ///
    /// Call it after [`separate`](Self::separate) or [`follow`](Self::follow), and before
    /// [`resolve`](Self::resolve) ends the tick.
    pub fn target(&self, fighter: FighterId) -> Result<Target<'_>, Error> {
        let it = self.stored(fighter, "fighter")?;
        let by = it.motion_to(it.spot, self.tick).at.within_range("").unwrap_or_default();
        let Placed { boxes, placement, at } = it.hurt_at(it.spot.at - by, self.perspective);
        let depth = lanes_within(it.spot.lane, it.thickness)?;
        let groups = if boxes.is_empty() { Groups::NONE } else { it.team };
        let target = Target::boxes(boxes, placement.pose()).at(at).by(by).depth(depth);
        Ok(target.groups(groups).immune(it.immune).id(it.order.1))
    }

    /// A fighter's hurtboxes as they were given: those of its frame, or else its own.
    pub fn hurt_boxes(&self, fighter: FighterId) -> Result<&Boxes, Error> {
        let it = self.stored(fighter, "fighter")?;
        Ok(it.hurt_at(it.spot.at, self.perspective).boxes)
    }
}

impl Parts for Boxes {
    fn part(&self, number: u32) -> Option<(&Shape, bool)> {
        self.parts().get(number as usize).map(|part| (part.shape(), part.is_shield()))
    }
}
