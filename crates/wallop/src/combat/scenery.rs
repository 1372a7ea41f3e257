//! Attacks and the world: what they hit there, and what they cannot reach through.

use super::Perspective;
use super::hitbox_test::{AttackContact, AttackTest, ShapeContact, meet};
use super::swing::Swinging;
use super::travel::Passage;
use crate::geometry::Posed;
use crate::groups::Groups;
use crate::height::{Span, footprint};
use crate::math::{Anchor, Bounds, Units};
use crate::query::shared_bounds;
use crate::store::{Collider, Filter, MovedScenery, Thing};
use crate::world::World;

impl<'a> AttackTest<'a> {
    /// Visits each part of the world that each attack shape meets.
    pub(super) fn touch_scenery(&self, mut visit: impl FnMut(Collider, AttackContact<'a>)) {
        let (groups, perspective) = (self.rules.attack.scenery, self.arena.perspective);
        let Some(world) = self.world.filter(|_| groups != Groups::NONE) else { return };
        let by = self.on_the_map(self.motion.at, self.motion.lane);
        let by = by.within_range("").unwrap_or_default();
        let moved = match self.rules.attack.is_swept {
            true => MovedScenery::new(world.store(), self.arena.odometers.as_ref()),
            false => MovedScenery::still(world.store()),
        };
        for (index, (attack_part, upright)) in self.shapes.iter().enumerate() {
            let (drawn, mut swinging) = (upright.bounds(), self.swing.map(|it| it.part(index)));
            let covered = swinging.map_or(drawn, |it| it.bounds());
            let filter = self.filter(world, groups, covered.swept(-self.motion.at));
            let mut shape = upright;
            if perspective.is_belt() {
                shape = self.footprint(drawn);
                swinging = swinging.map(|it| it.flattened(|drawn| self.footprint(drawn)));
            }
            let area = swinging.map_or(shape.bounds(), |it| it.bounds());
            world.store().search(&area.swept(-by).padded(moved.furthest), filter, |found| {
                let began = area.units(Anchor::Center) - by;
                let motion = moved.motion_of(found.key.movable());
                let by = by - motion.map_or(Units::ZERO, |it| it.way_to_end(began, 1.0));
                let passage = Passage::whole(by.clamped_to_range());
                let (other, collider) = (found.shape.into(), world.store().collider(found.key));
                let touch_if_in_sight =
                    |&ShapeContact { t, mut offset, mut region }: &ShapeContact| {
                        let mut lane = 0;
                        if perspective.is_belt() {
                            let [highest, lowest] = world.store().height_of(found.key).drawn_rows();
                            let [top, bottom] =
                                [drawn.min.y, drawn.max.y].map(|y| y.clamp(highest, lowest));
                            (offset.y, lane) =
                                (0, self.spot.lane.clamp(region.min.y, region.max.y));
                            (region.min.y, region.max.y) = (top, bottom);
                        }
                        let twice = region.min + region.max - (self.spot.at + offset) * 2;
                        let (toward, hurt_part) = (perspective.flattened(twice), None);
                        let touch = AttackContact {
                            attack_part,
                            hurt_part,
                            region,
                            t,
                            toward,
                            is_guarded: false,
                        };
                        self.is_in_sight(offset, region, lane, Some(collider.thing))
                            .then_some(touch)
                    };
                let meeting = match &swinging {
                    Some(swinging) => swinging.meet(
                        &passage,
                        &Swinging::still(other, area.min),
                        shared_bounds(&shape, &other),
                        |meeting| touch_if_in_sight(meeting).is_some(),
                    ),
                    None => meet(&shape, &passage, &other),
                };
                if let Some(touch) = meeting.as_ref().and_then(touch_if_in_sight) {
                    visit(collider, touch);
                }
            });
        }
    }

    /// Whether a line from the middle of the attacker, moved by `offset`, gets to the middle or a
    /// corner of `region` in `lane`, or to `victim`, before anything stops it.
    #[inline]
    pub(super) fn is_in_sight(
        &self,
        offset: Units,
        region: Bounds,
        lane: i64,
        victim: Option<Thing>,
    ) -> bool {
        let groups = self.rules.attack.stopped_by;
        let Some(world) = self.world.filter(|_| groups != Groups::NONE) else { return true };
        let at = self.spot.at + offset;
        let eye =
            at + self.attacker.hurt_bounds.map_or(Units::ZERO, |it| it.middle_from(Units::ZERO));
        let (from, inset) = (self.on_the_map(eye, self.spot.lane), region.padded(-1));
        let [left, right] = [inset.min.x, inset.max.x].map(|x| x.clamp(region.min.x, region.max.x));
        let [top, bottom] = [inset.min.y, inset.max.y].map(|y| y.clamp(region.min.y, region.max.y));
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
        let goals = corners.map(|(x, y)| Units::new(x, y));
        [at + region.middle_from(at)].into_iter().chain(goals).any(|goal| {
            let filter = self.filter(world, groups, Bounds::point(goal));
            let hit = world.ray(from, self.on_the_map(goal, lane), filter);
            hit.ok().flatten().is_none_or(|hit| Some(hit.collider.thing) == victim)
        })
    }

    /// A point or a motion as the world has it.
    fn on_the_map(&self, at: Units, lane: i64) -> Units {
        if self.arena.perspective.is_belt() { Units::new(at.x, lane) } else { at }
    }

    /// What lies under a shape in a belt-scroller: its range of x, and the lanes that it reaches.
    fn footprint(&self, drawn: Bounds) -> Posed<'static> {
        let (lane, reach) = (self.spot.lane, self.rules.reach);
        footprint(drawn, [lane - reach, lane + reach]).into()
    }

    /// Meets `groups` on behalf of the attacker's actor, at the height of something `drawn` so.
    fn filter(&self, world: &World, groups: Groups, drawn: Bounds) -> Filter {
        let actor = self.attacker.actor.map(|(actor, _)| actor);
        let height = match self.arena.perspective {
            Perspective::Belt => Span::of_drawn(drawn).ok(),
            _ => actor.and_then(|actor| world.height(actor).ok()?),
        };
        Filter { except: actor, ..Filter::new(groups) }.height(height.unwrap_or(Span::ENDLESS))
    }
}
