//! Where the hero starts, and what it is to reach.

use std::collections::BTreeSet;
use std::str::FromStr;

use wallop::{Anchor, Bounds, Groups, MAX_COORDINATE, Shape, Units, Vec2};
use wallop_import::{Level, Object};

use super::error::SolveError;
use crate::runtime::{Failure, RectExt, within_space};
use crate::tools::describe;
use crate::tools::play::{PlayedMap, fitted_near};

/// The first of these that the map has is the goal.
const GOALS: [&str; 3] = ["goal", "exit", "finish"];

/// A place, as the command line gives it.
#[derive(Clone, Debug)]
pub(super) enum Mark {
    Name(String),
    Point(Vec2),
}

impl FromStr for Mark {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |it: &str| it.trim().parse::<f32>().ok();
        match text.split_once(',').and_then(|(x, y)| number(x).zip(number(y))) {
            None if text.is_empty() => Err("it must be a name or a point"),
            None => Ok(Self::Name(text.into())),
            Some((x, y)) if x.abs() < MAX_COORDINATE && y.abs() < MAX_COORDINATE => {
                Ok(Self::Point(Vec2::new(x, y)))
            }
            Some(_) => Err("a point must lie within 2097152 px of the origin"),
        }
    }
}

/// Something to reach.
#[derive(Debug)]
pub(super) struct Target {
    pub(super) shape: Shape,
    /// In the editor's terms.
    pub(super) what: String,
}

#[derive(Debug)]
pub(super) struct Ends {
    pub(super) start: Bounds,
    /// Any one will do. There is at least one.
    pub(super) goal: Vec<Target>,
    /// From left to right.
    pub(super) pickups: Vec<Target>,
}

impl Ends {
    pub(super) fn new(
        stage: &PlayedMap,
        level: &Level,
        from: Option<&Mark>,
        to: Option<&Mark>,
    ) -> Result<Self, Failure> {
        let feet = match from {
            None => stage.spawn.ok_or(SolveError::NoStart)?,
            Some(Mark::Point(point)) => *point,
            Some(Mark::Name(name)) => required(level, "--from", name)?[0].bounds.feet(),
        };
        let start = fitted_near(stage, feet).ok_or(SolveError::StartInSolid(feet))?;

        let of_object =
            |it: &Object| Target { shape: it.shape.clone(), what: describe::object(level, it) };
        let goal = match to {
            Some(Mark::Point(point)) => {
                let shape = Shape::rect(Bounds::new(Anchor::Corner, *point, Units::ZERO)?)?;
                vec![Target { shape, what: "the point".into() }]
            }
            Some(Mark::Name(name)) => {
                required(level, "--to", name)?.into_iter().map(of_object).collect()
            }
            None => {
                let found = GOALS.iter().map(|name| named(level, name)).find(|it| !it.is_empty());
                found.ok_or(SolveError::NoGoal)?.into_iter().map(of_object).collect()
            }
        };

        let mut found = Vec::new();
        let everywhere = within_space(stage.extent.padded(1.0));
        stage
            .world
            .bounds_in(everywhere, Groups::PICKUP, |it, bounds| found.push((*it, bounds)))?;
        found.sort_by_key(|(it, bounds)| {
            let Units { x, y } = bounds.units(Anchor::Corner);
            (x, y, it.thing)
        });
        let mut seen = BTreeSet::new();
        let pickups = found.into_iter().filter(|it| seen.insert(it.0.thing)).map(|(it, bounds)| {
            let shape =
                it.body().map_or_else(|| Shape::rect(bounds), |body| stage.world.shape(body))?;
            Ok::<_, wallop::Error>(Target { shape, what: describe::in_editor(level, &it) })
        });
        Ok(Self { start, goal, pickups: pickups.collect::<Result<_, _>>()? })
    }
}

fn names(object: &Object) -> impl Iterator<Item = &String> {
    [&object.name, &object.class].into_iter().chain(&object.tags).filter(|it| !it.is_empty())
}

fn named<'a>(level: &'a Level, name: &str) -> Vec<&'a Object> {
    let name = name.trim().to_lowercase();
    level
        .objects()
        .iter()
        .filter(|it| names(it).any(|it| it.trim().to_lowercase() == name))
        .collect()
}

fn required<'a>(
    level: &'a Level,
    flag: &'static str,
    name: &str,
) -> Result<Vec<&'a Object>, SolveError> {
    Some(named(level, name)).filter(|it| !it.is_empty()).ok_or_else(|| {
        let all = level.objects().iter().flat_map(names);
        let known: BTreeSet<_> = all.map(|it| format!("{:?}", describe::brief(it))).collect();
        SolveError::NoSuchObject { flag, name: name.into(), known: known.into_iter().collect() }
    })
}
