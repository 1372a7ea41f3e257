//! Compares what a step gave with what its case wants.

use std::collections::BTreeSet;
use std::fmt::Debug;

use anyhow::{Result, bail};
use serde::Deserialize;
use toml::Value;
use wallop::{Anchor, Bounds, Direction, Directions, UNITS_PER_PIXEL, Units, Vec2};

use super::format::Pair;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Side {
    Floor,
    Ceiling,
    Left,
    Right,
}

pub(super) fn sides(directions: Directions) -> BTreeSet<Side> {
    let side = |direction| match direction {
        Direction::Down => Side::Floor,
        Direction::Up => Side::Ceiling,
        Direction::Left => Side::Left,
        Direction::Right => Side::Right,
    };
    directions.iter().map(side).collect()
}

/// What one step gave. A key that it leaves out cannot be checked.
#[derive(Default)]
pub(super) struct Observed {
    pub(super) at: Option<Units>,
    pub(super) size: Option<Units>,
    pub(super) touching: Option<BTreeSet<Side>>,
    pub(super) blocked: Option<BTreeSet<Side>>,
    pub(super) on: Option<Vec<String>>,
    pub(super) stuck: Option<bool>,
    pub(super) ok: Option<bool>,
    pub(super) events: Vec<[String; 3]>,
    pub(super) crushes: Vec<[String; 3]>,
    pub(super) hits: Vec<[Value; 4]>,
    pub(super) region: Option<Bounds>,
    pub(super) finds: Option<Vec<String>>,
    pub(super) any: Option<bool>,
    pub(super) t: Option<f32>,
    pub(super) point: Option<Vec2>,
    pub(super) normal: Option<Vec2>,
    pub(super) what: Option<String>,
    pub(super) inside: Option<bool>,
}

impl Observed {
    /// This repeat's result, with the lists of the earlier ones in front of its own.
    pub(super) fn after(self, earlier: Self) -> Self {
        Self {
            events: [earlier.events, self.events].concat(),
            crushes: [earlier.crushes, self.crushes].concat(),
            hits: [earlier.hits, self.hits].concat(),
            region: self.region.or(earlier.region),
            ..self
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Expected {
    at: Option<Pair>,
    size: Option<Pair>,
    #[serde(default)]
    within: f64,
    touching: Option<BTreeSet<Side>>,
    blocked: Option<BTreeSet<Side>>,
    on: Option<String>,
    stuck: Option<bool>,
    ok: Option<bool>,
    events: Option<Vec<[String; 3]>>,
    crushes: Option<Vec<[String; 3]>>,
    hits: Option<Vec<[Value; 4]>>,
    region: Option<[f64; 4]>,
    finds: Option<Vec<String>>,
    any: Option<bool>,
    t: Option<f32>,
    point: Option<Pair>,
    normal: Option<Pair>,
    what: Option<String>,
    inside: Option<bool>,
}

impl Expected {
    pub(super) fn verify(&self, got: &Observed) -> Result<()> {
        const UNIT: f64 = 1.0 / UNITS_PER_PIXEL as f64;
        let exact = |units: Units| [units.x as f64 * UNIT, units.y as f64 * UNIT];
        let rounded = |pair: Option<Pair>| pair.map(|pair| exact(pair.units()));
        let wide = |v: Vec2| [f64::from(v.x), f64::from(v.y)];
        let close = |tolerance: f64| {
            move |a: &[f64; 2], b: &[f64; 2]| (0..2).all(|i| (a[i] - b[i]).abs() <= tolerance)
        };
        compare("at", &rounded(self.at), &got.at.map(exact), close(self.within))?;
        compare("size", &rounded(self.size), &got.size.map(exact), close(self.within))?;
        compare("touching", &self.touching, &got.touching, PartialEq::eq)?;
        compare("blocked", &self.blocked, &got.blocked, PartialEq::eq)?;
        compare("on", &self.on, &got.on, |one, all| all.contains(one))?;
        compare("stuck", &self.stuck, &got.stuck, PartialEq::eq)?;
        compare("ok", &self.ok, &got.ok, PartialEq::eq)?;
        compare("events", &self.events, &Some(&got.events), |a, b| a == *b)?;
        compare("crushes", &self.crushes, &Some(&got.crushes), |a, b| a == *b)?;
        let region =
            self.region.map(|[x, y, w, h]| [[x, y], [w, h]].map(|it| exact(Pair(it).units())));
        let corner_and_size = |it: Bounds| [it.units(Anchor::Corner), it.size_units()].map(exact);
        compare("region", &region, &got.region.map(corner_and_size), PartialEq::eq)?;
        compare("hits", &self.hits, &Some(&got.hits), |a, b| same_hits(a, b))?;
        compare("finds", &self.finds, &got.finds, PartialEq::eq)?;
        compare("any", &self.any, &got.any, PartialEq::eq)?;
        compare("t", &self.t, &got.t, |a, b| (a - b).abs() <= 0.001)?;
        compare("point", &self.point.map(|it| it.0), &got.point.map(wide), close(UNIT))?;
        compare("normal", &self.normal.map(|it| it.0), &got.normal.map(wide), close(0.001))?;
        compare("what", &self.what, &got.what, PartialEq::eq)?;
        compare("inside", &self.inside, &got.inside, PartialEq::eq)
    }
}

/// A `t` among them matches to 0.001, and may be written as a whole number.
fn same_hits(wanted: &[[Value; 4]], got: &[[Value; 4]]) -> bool {
    let same = |(wanted, got): (&Value, &Value)| match (wanted, got) {
        (Value::Float(wanted), Value::Float(got)) => (wanted - got).abs() <= 0.001,
        (Value::Integer(wanted), Value::Float(got)) => (*wanted as f64 - got).abs() <= 0.001,
        _ => wanted == got,
    };
    wanted.len() == got.len() && wanted.iter().flatten().zip(got.iter().flatten()).all(same)
}

fn compare<W: Debug, G: Debug>(
    key: &str,
    wanted: &Option<W>,
    got: &Option<G>,
    agree: impl Fn(&W, &G) -> bool,
) -> Result<()> {
    match (wanted, got) {
        (Some(wanted), Some(got)) if !agree(wanted, got) => {
            bail!("`{key}`: wanted {wanted:?}, got {got:?}")
        }
        (Some(wanted), None) => bail!("`{key}`: wanted {wanted:?}, got nothing"),
        _ => Ok(()),
    }
}
