//! A map that is seen from above: the shortest way, walked by `play`'s own moves.

use wallop::{Anchor, Body, Bounds, Error, Groups, Input, Rect, Shape, Units, Vec2, overlap};
use wallop_nav::{FlowField, Footprint, Roadmap, Verdict};

use super::Findings;
use super::ends::{Ends, Target};
use super::error::SolveError;
use crate::runtime::{Failure, RectExt, TICK, within_space};
use crate::tools::play::PlayedMap;

const AVOIDED: Groups = Groups::SOLID.union(Groups::HAZARD);

/// The most cells along one side of the picture of what can be reached.
const MOST_CELLS: f32 = 512.0;

/// A walk that would take longer than this is not made.
const MOST_TICKS: usize = 1_000_000;

/// It proves nothing impossible, as it tries only some of the places that overlap a target.
pub(super) fn search(stage: &PlayedMap, ends: &Ends) -> Result<Findings, Failure> {
    if stage.world.overlaps(ends.start, Groups::HAZARD)? {
        return Err(SolveError::StartInHazard(ends.start.feet()).into());
    }
    let is_buried = |it: &Target| {
        let mut points = spread(it.shape.bounds().rect());
        points.all(|it| {
            stage.world.overlaps(Rect::centered(it, [0.01, 0.01]), Groups::SOLID) == Ok(true)
        })
    };
    if ends.goal.iter().all(is_buried) {
        return Err(SolveError::GoalInSolid(ends.goal[0].what.clone()).into());
    }
    // A hero that leaves the map is lost.
    let (mut fenced, limits) = (stage.world.clone(), within_space(stage.extent.padded(stage.tile)));
    let [first, rest @ ..] = limits.corners();
    fenced.add(Body::solid(Shape::chain([first].into_iter().chain(rest).chain([first]))?))?;
    let footprint = Footprint::Box(stage.hero.size);
    let mut roadmap = Roadmap::new(&fenced, footprint, AVOIDED)?;

    let mut walk_to = |target: &Target| walk(stage, &mut roadmap, ends.start, target);
    let walks = ends.goal.iter().map(&mut walk_to).collect::<Result<Vec<_>, _>>()?;
    let run = walks.into_iter().flatten().min_by_key(|it| it.0.len());
    let verdict = |is_reached| if is_reached { Verdict::Reached } else { Verdict::NotFound };
    let pickups = ends.pickups.iter().map(|it| walk_to(it).map(|it| verdict(it.is_some())));
    let pickups = pickups.collect::<Result<_, _>>()?;

    let Rect { x, y, w, h } = stage.area;
    let cell = libm::fmaxf(stage.tile / 3.0, libm::fmaxf(w, h) / MOST_CELLS);
    let mut field = FlowField::new(&fenced, footprint, AVOIDED, stage.area, cell)?;
    field.aim(ends.start.center())?;
    let along = |length: f32| (0..(length / cell).ceil() as u32).map(|it| (it as f32 + 0.5) * cell);
    let middles =
        along(h).flat_map(|down| along(w).map(move |across| Vec2::new(x + across, y + down)));
    let reached = middles.filter(|&it| matches!(field.distance(it), Ok(Some(_))));
    let reach =
        reached.filter_map(|it| Bounds::new(Anchor::Center, it, [cell, cell]).ok()).collect();

    let verdict = verdict(run.is_some());
    let (inputs, trail) = run.unwrap_or_default();
    Ok(Findings {
        verdict,
        inputs,
        trail,
        pickups,
        reach,
        traps: Vec::new(),
        ticks_searched: 0,
        is_out_of_budget: false,
    })
}

/// Points all over `area`, its middle first.
fn spread(area: Rect) -> impl Iterator<Item = Vec2> {
    const SHARES: [f32; 5] = [0.5, 0.25, 0.75, 0.01, 0.99];
    SHARES
        .into_iter()
        .flat_map(move |y| SHARES.map(|x| Vec2::new(area.x + x * area.w, area.y + y * area.h)))
}

/// The input of each tick, whose axes are shares of the top speed, and the hero's box on the way.
type Walk = (Vec<Input>, Vec<Bounds>);

fn walk(
    stage: &PlayedMap,
    roadmap: &mut Roadmap,
    start: Bounds,
    target: &Target,
) -> Result<Option<Walk>, Error> {
    let (area, size) = (target.shape.bounds().rect(), stage.hero.size);
    let is_flat = area.w == 0.0 || area.h == 0.0;
    let shape = if is_flat { Shape::rect(area.padded(1.0))? } else { target.shape.clone() };
    let meets = |hero: Bounds| Shape::rect(hero).is_ok_and(|it| overlap(&it, &shape));
    let stride = stage.hero.legs.ground.top_speed * TICK;
    let beside = Rect::centered(area.center(), Vec2::new(area.w, area.h) + size);
    for end in spread(area).chain(spread(beside)) {
        if !meets(Bounds::new(Anchor::Center, end, size)?) {
            continue;
        }
        let Some(mut path) = roadmap.path(start.units(Anchor::Center), end)? else { continue };
        let mut world = stage.world.clone();
        let hero = world.add(Body::actor(start).settings(stage.hero.actor))?;
        let (mut inputs, mut trail) = (Vec::new(), vec![start]);
        while !meets(trail[inputs.len()]) && inputs.len() < MOST_TICKS {
            let Some(step) = path.advance(stride).filter(|&it| it != Units::ZERO) else { break };
            let heading = step.to_pixels() / stride;
            inputs.push(Input::default().x(heading.x).y(heading.y));
            trail.push(world.move_by(hero, heading * stride)?.bounds);
        }
        if meets(trail[inputs.len()]) {
            return Ok(Some((inputs, trail)));
        }
    }
    Ok(None)
}
