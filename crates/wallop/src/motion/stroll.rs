//! A shortcut for a walk that stays on one straight floor, with nothing else near: a ramp, a plank
//! or a lift. A test holds it to the same bits as the general mover.

use super::terrain::Terrain;
use crate::convex::Height;
use crate::math::Frame;
use crate::{Bounds, Direction, Directions, Floor, Moved, Touching, Units, View};

impl Terrain<'_> {
    /// `None` if there is more to the move than that.
    #[inline]
    pub(super) fn stroll(&self, from: Units, by: Units) -> Option<Moved> {
        if self.gait.view != View::Side || by.y < 0 {
            return None;
        }
        let near = |area: Bounds| {
            self.obstacles().iter().filter(move |it| it.bounds.overlaps(&area.padded(1)))
        };
        let floor = near(Bounds::point(from)).next()?;
        let frame = Frame::new(Direction::horizontal(by.x), Direction::Down);
        let (column, goal) = (frame.enter(from).x, frame.enter(from + by).x);
        let ground = self.convex(floor).ground(frame, column);
        let ([start, _], normal) = (ground.line?, frame.leave(ground.normal));
        let is_on_it = ground.near.free == from.y
            && floor.bounds.min.x < from.x
            && from.x < floor.bounds.max.x;
        let is_walkable =
            self.gait.slope_limit.is_gentle(normal) && self.face_blocks(floor, normal);
        if !(is_on_it && is_walkable && goal < ground.end && (by.x != 0 || floor.is_box())) {
            return None;
        }
        let to = Units::new(from.x + by.x, Height::on_line(start, ground.normal, goal).free);
        if near(Bounds::spanning(from, to)).count() > 1 || !self.window.encloses(&Bounds::point(to))
        {
            return None;
        }
        let down = |is_so: bool| Directions::from_iter(is_so.then_some(Direction::Down));
        Some(Moved {
            bounds: Bounds::sized(to, self.size),
            touching: Touching { sides: down(true), view: View::Side },
            blocked: down(by.y > 0),
            floor: Some(Floor {
                collider: self.scene.collider(floor.source),
                normal: normal.normalized(),
            }),
            stuck: false,
            at_ledge: false,
        })
    }
}
