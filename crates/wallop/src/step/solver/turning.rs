//! How a body that turns carries and pushes. Actors stay upright.

use super::Solver;
use super::pushers::PushingFace;
use crate::geometry::View;
use crate::math::{Bounds, Fraction, Frame, Units};
use crate::mover::ForcedMotion;
use crate::step::turn::Turn;
use crate::store::{ColliderKey, Foothold, Movable};

/// What rounding the corners of two poses, and the point between them, can come to.
const ROUNDING: i64 = 4;

impl Solver<'_> {
    /// Gives a member that a turning body carries the point that it goes round with: the one that it had
    /// if it has not moved since, or else that under its feet, or under its middle from above.
    pub(super) fn find_foothold(&mut self, slot: u32) {
        let (store, member) = (self.store, &mut self.places[slot]);
        let Some(turn) = member.carrier.and_then(|it| self.motions.turn(it.movable())) else {
            return;
        };
        let (body, now) = (store.id(turn.slot), member.now);
        let kept = store.mechanism(slot).and_then(|it| it.foothold);
        member.foothold =
            kept.filter(|it| it.body == body && it.left_at == now.min).or_else(|| {
                let mut arm = now.middle_from(turn.pivot);
                if member.view == View::Side && store.rides.of(slot).holds.is_none() {
                    let frame = Frame::upright(member.down);
                    let [floor, own] = [store[turn.slot].bounds(), now]
                        .map(|it| frame.enter_box(&it.moved(-turn.pivot)));
                    arm = frame.leave(Units::new(
                        frame.enter(arm).x.clamp(floor.min.x, floor.max.x),
                        own.max.y,
                    ));
                }
                Some(Foothold { body, point: turn.point_at(arm, Fraction::ZERO), left_at: now.min })
            });
    }

    /// Keeps the footholds of those who have gone the whole way round with them.
    pub(super) fn keep_footholds(&mut self) {
        for &slot in &self.lists.island {
            let member = &mut self.places[slot];
            member.foothold = member.foothold.and_then(|foothold| {
                let movable = Movable::Body(foothold.body.0.slot);
                let (turn, by) =
                    (self.motions.turn(movable)?, self.motions.until(movable, Fraction::ONE));
                let [from, to] =
                    [Fraction::ZERO, Fraction::ONE].map(|t| turn.arm(foothold.point, t));
                let lag = foothold.left_at + by + (to - from) - member.now.min;
                let has_kept_up = member.level_part(lag) == Units::ZERO;
                has_kept_up.then_some(Foothold { left_at: member.now.min, ..foothold })
            });
        }
    }

    /// How far a turning body carries a member in this substep: as far as its foothold goes, and then up
    /// or down to the surface, as that has tilted under it.
    pub(super) fn way_round(&mut self, slot: u32, turn: &Turn) -> Units {
        let (member, movable) = (&self.places[slot], Movable::Body(turn.slot));
        let Some(Foothold { point, .. }) = member.foothold else { return Units::ZERO };
        let [from, to] = self.substep.map(|t| turn.arm(point, t));
        let by = self.step_of(movable) + to - from;
        if member.view == View::Top || self.store.rides.of(slot).holds.is_some() {
            return by;
        }
        let (face, slack) =
            (PushingFace::of(&self.store.candidate(turn.slot)), self.slack(slot, turn));
        let down = member.down.unit();
        let raised = member.now.moved(by - down * slack);
        let drop = self.drop_onto(slot, (face, self.substep[1]), raised, down * (2 * slack));
        drop.map_or(by, |drop| by + down * (drop - slack))
    }

    /// How far a turning body must push a member from where it is now.
    ///
    /// The member is taken along with the body from where it began the substep, which leaves it about as
    /// free as it was, and backed off until it is. From there it slides to where it is now.
    pub(super) fn push_from_turning(&mut self, slot: u32, face: PushingFace, turn: &Turn) -> Units {
        let (member, [start, end]) = (&self.places[slot], self.substep);
        let (before, now, slack) = (member.before, member.now, self.slack(slot, turn));
        let arm = before.middle_from(turn.pivot + self.motions.until(face.of, start));
        let along = self.step_of(face.of)
            + (turn.until(end) - turn.until(start)).turn(arm.into()).rounded()
            - arm;
        let taken_along = before.moved(along);
        if face.is_plank {
            let way = self.store.way_of(ColliderKey::Body(turn.slot)).unit();
            let reach = (now.min - taken_along.min).reach() + 2 * slack;
            if self.drop_onto(slot, (face, start), before, way * (2 * reach)).is_none() {
                return Units::ZERO;
            }
            let push =
                self.slide_along(slot, (face, end), taken_along.moved(way * -slack), now.min);
            return if push.dot(way) < 0 { push } else { Units::ZERO };
        }
        if self.entered(slot, face).is_none() {
            return Units::ZERO;
        }
        let frame = Frame::upright(self.places[slot].down);
        let mut ways = [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)]
            .map(|(x, y)| Units::new(x, y));
        ways.sort_unstable_by_key(|way| {
            (way.dot(*way), -way.dot(frame.enter(along)), way.y, way.x * turn.by.0.signum())
        });
        let distances = [0, ROUNDING, slack / 2, slack, 2 * slack];
        let mut places = distances
            .into_iter()
            .flat_map(|far| ways.map(|way| taken_along.moved(frame.leave(way) * far)));
        match places.find(|it| self.first_overlap(slot, (face, end), it, |_| true).is_none()) {
            Some(free) => self.slide_along(slot, (face, end), free, now.min),
            None => Units::ZERO,
        }
    }

    /// How far the surface next to a member can move in this substep, as seen from the point that the
    /// member goes with.
    fn slack(&self, slot: u32, turn: &Turn) -> i64 {
        let (size, turned) = (
            self.places[slot].now.size_units(),
            turn.until(self.substep[1]) - turn.until(self.substep[0]),
        );
        turned.arc(2 * (size.x + size.y)) + 2 * ROUNDING
    }

    /// How far a member at `from` falls to land on a face, if it does so within a straight fall `by`.
    fn drop_onto(
        &mut self,
        slot: u32,
        face: (PushingFace, Fraction),
        from: Bounds,
        by: Units,
    ) -> Option<i64> {
        if self.first_overlap(slot, face, &from, |_| true).is_some() {
            return None;
        }
        let motion = ForcedMotion { by, nudge_left: 0, is_carried: false, lists_contacts: false };
        let travel = self
            .against(slot, face, from, |mover, scratch| mover.plan_forced(motion, scratch))
            .travel;
        (travel.cross(by) == 0 && travel != by).then_some(travel.reach())
    }
}
