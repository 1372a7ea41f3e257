//! Gives each chaser its input or its stride, between the tick's shift and its moves.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use wallop::{Anchor, BodyId, Bounds, Checksum, Error, Filter, Groups, Units};
use wallop_nav::{Agent, Footprint, Status};

use super::link::NavLink;
use super::walk::Walk;
use super::{Chaser, Goal, Plan};
use crate::clock::Clock;
use crate::controller::{Controller, Gravity, LooseBody};
use crate::horde::HordeMember;
use crate::messages::Faults;
use crate::navigation::Charts;
use crate::shape::{flip, to_units};
use crate::space::{Mover, Record, Space};
use crate::tracked::Tracked;

/// For how many seconds scenery that has moved must rest, before chasers count on it.
const REST: f32 = 1.0;

type Parts = (
    &'static mut Chaser,
    Option<&'static mut Controller>,
    Option<&'static Gravity>,
    Option<&'static HordeMember>,
    Has<LooseBody>,
);

pub(crate) fn steer(
    clock: Clock,
    mut space: ResMut<Space>,
    (mut chasers, links): (Query<Parts>, Query<(Entity, &NavLink)>),
    untracked: Query<(), Without<Tracked>>,
    mut charts: Local<Charts>,
    mut faults: Faults,
) {
    if chasers.is_empty() {
        return;
    }
    let (space, rate) = (&mut *space, clock.rate());
    let outcome = take_in_scenery(space, &links, rate, &mut faults);
    faults.ok(None, outcome);
    charts.begin_tick();
    let mut tick = Tick { space, charts: &mut charts, rate, editions: Vec::new() };
    for index in 0..tick.space.records.order().len() {
        let slot = tick.space.records.order()[index];
        let Record { entity, is_active, mover, .. } = tick.space.records[slot];
        let Some((mut chaser, controller, gravity, member, is_loose)) =
            chasers.get_mut(entity).ok().filter(|_| is_active)
        else {
            continue;
        };
        (chaser.plan.status, chaser.plan.velocity, chaser.plan.link) =
            (Status::NoRoute, Vec2::ZERO, None);
        faults.attempt(entity, || {
            let refusal = |argument, expected| Err(Error::Invalid { argument, expected });
            if matches!(chaser.goal, Goal::Entity(it) if untracked.contains(it)) {
                return refusal(
                    "goal",
                    "an entity with one of Wallop's components, such as `Tracked`",
                );
            } else if !(0.0..=wallop::MAX_COORDINATE).contains(&chaser.speed) {
                return refusal("speed", "from 0 to 2,097,152");
            }
            let Some(goal) = bounds_of(chaser.goal, tick.space)? else { return Ok(()) };
            match (tick.space.records[slot].actor(), controller, member) {
                (Some(actor), Some(mut controller), _) => {
                    gravity.map_or(Ok(()), |it| it.apply(&mut tick.space.world, actor))?;
                    tick.run(slot, actor, &mut chaser, &mut controller, goal)
                }
                (Some(actor), None, _) if !is_loose => tick.walk(slot, actor, &mut chaser, goal),
                (None, _, Some(member)) if mover == Mover::Member => {
                    tick.flow(slot, member, &mut chaser, goal)
                }
                _ => refusal("Chaser", "beside a `HordeMember`, or an actor with no `LooseBody`"),
            }
        });
    }
}

fn take_in_scenery(
    Space { world, records, owners, survey, graphs, .. }: &mut Space,
    links: &Query<(Entity, &NavLink)>,
    rate: f32,
    faults: &mut Faults,
) -> Result<(), Error> {
    let is_scenery = |body| {
        let record = owners.bodies.get(&body).and_then(|&entity| records.of(entity));
        record.is_none_or(|it| {
            let is_lift = links.get(it.entity).is_ok_and(|(_, link)| link.is_lift());
            it.mover == Mover::Platform && it.placement.wearer.is_none() && !is_lift
        })
    };
    let edits = survey.update(world, (REST * rate) as u32, is_scenery)?;
    let mut offers = Vec::new();
    for (entity, link) in links {
        let Some(record) = records.of(entity).filter(|it| it.is_active) else { continue };
        let links = faults.ok(entity, link.links(record.body())).into_iter().flatten();
        offers.extend(links.map(|link| (record.serial, link)));
    }
    offers.sort_by_key(|it| it.0);
    graphs.update(survey, &edits, &offers)
}

/// A point is a box of no size.
fn bounds_of(goal: Goal, space: &Space) -> Result<Option<Bounds>, Error> {
    let point = |at| Bounds::new(Anchor::Corner, to_units(at)?, Units::ZERO);
    let of_record =
        |it: &Record| it.body().map_or_else(|| point(it.at), |it| space.world.bounds(it));
    match goal {
        Goal::None => None,
        Goal::Entity(entity) => space.records.of(entity).filter(|it| it.is_active).map(of_record),
        Goal::Point(at) => Some(point(at)),
    }
    .transpose()
}

struct Tick<'a> {
    space: &'a mut Space,
    charts: &'a mut Charts,
    rate: f32,
    /// Those that have been asked for, as a horde asks thousands of times.
    editions: Vec<(Groups, u64)>,
}

impl Tick<'_> {
    fn run(
        &mut self,
        slot: usize,
        actor: BodyId,
        chaser: &mut Chaser,
        controller: &mut Controller,
        goal: Bounds,
    ) -> Result<(), Error> {
        controller.refresh_settings(self.rate)?;
        let Space { world, records, survey, graphs, .. } = self.space;
        let mut agent = Agent::of(world, actor, &controller.platformer)?.deadly(chaser.deadly);
        // It makes no difference to a graph, so it must not make another kind.
        agent.actor.senses = Groups::NONE;
        let (feet, Plan { follower, status, link, .. }) = (agent.feet(goal), &mut chaser.plan);
        let (input, serial) =
            graphs.steer(survey, agent, follower, (world, actor, &controller.platformer), feet)?;
        let offers = |serial| records.iter().find(|it| it.1.serial == serial).map(|it| it.1.entity);
        (*status, *link) = (follower.status(), serial.and_then(offers));
        records[slot].input = Some(input);
        Ok(())
    }

    fn walk(
        &mut self,
        slot: usize,
        actor: BodyId,
        chaser: &mut Chaser,
        goal: Bounds,
    ) -> Result<(), Error> {
        let groups = self.space.world.settings(actor)?.blocked_by | chaser.deadly;
        let (edition, world) = (self.edition(groups), &self.space.world);
        let (body, height, is_round) =
            (world.bounds(actor)?, world.height(actor)?, world.is_round(actor)?);
        let footprint = if is_round {
            Footprint::Circle(body.size().x / 2.0)
        } else {
            Footprint::Box(body.size())
        };
        let blockers = height.into_iter().fold(Filter::new(groups), Filter::height);
        let roadmap = self.charts.roadmap(&self.space.survey, footprint, (blockers, edition))?;
        let checksum = (edition, body.size_units(), is_round, height).checksum();
        let (goal, distance) = (goal.units(Anchor::Center), chaser.speed / self.rate);
        let (step, status) =
            Walk::step(&mut chaser.plan.walk, (roadmap, checksum), body, goal, distance)?;
        self.stride(slot, chaser, flip(step), status);
        Ok(())
    }

    fn flow(
        &mut self,
        slot: usize,
        member: &HordeMember,
        chaser: &mut Chaser,
        goal: Bounds,
    ) -> Result<(), Error> {
        let (groups, goal) = (member.blocked_by | chaser.deadly, goal.units(Anchor::Center));
        let (edition, at) = (self.edition(groups), to_units(self.space.records[slot].at)?);
        let field =
            self.charts.field(&self.space.survey, member.radius, (groups, edition), goal)?;
        let (way, distance) = (flip((goal - at).to_pixels()), chaser.speed / self.rate);
        let (step, status) = match field.step(at, distance)? {
            Some(step) if way.length() <= member.radius => (flip(step), Status::Arrived),
            Some(step) => (flip(step), Status::Following),
            // The others may have pressed it where the field does not reach.
            None => (way.clamp_length_max(distance), Status::NoRoute),
        };
        self.stride(slot, chaser, step, status);
        Ok(())
    }

    fn stride(&mut self, slot: usize, chaser: &mut Chaser, step: Vec2, status: Status) {
        self.space.records[slot].stride = step;
        (chaser.plan.velocity, chaser.plan.status) = (step * self.rate, status);
    }

    fn edition(&mut self, groups: Groups) -> u64 {
        match self.editions.iter().find(|it| it.0 == groups) {
            Some(known) => known.1,
            None => self.editions.push_mut((groups, self.space.survey.edition(groups))).1,
        }
    }
}
