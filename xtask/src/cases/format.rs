//! The case files as data. An unknown key anywhere is an error.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::Deserialize;
use toml::{Table, Value};
use wallop::{Anchor, Bounds, Direction, Figure, Mask, Pose, Shape, UNITS_PER_PIXEL, Units};

use super::check::Expected;
use super::fighters;

/// Pixels, read as `f64` so that places far from the origin keep every unit.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct Pair(pub(super) [f64; 2]);

impl Pair {
    pub(super) fn units(self) -> Units {
        let [x, y] = self.0.map(|pixels| (pixels * UNITS_PER_PIXEL as f64).round() as i64);
        Units::new(x, y)
    }

    /// For vectors and sizes, which go to the library as a game would give them.
    pub(super) fn pixels(self) -> [f32; 2] {
        self.0.map(|pixels| pixels as f32)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Case {
    #[serde(rename = "name")]
    _name: String,
    #[serde(default)]
    pub(super) tiles: Vec<Layer>,
    #[serde(default)]
    pub(super) bodies: Vec<NamedBody>,
    #[serde(default)]
    pub(super) fighters: Vec<fighters::NamedFighter>,
    pub(super) map: Option<PathBuf>,
    pub(super) down: Option<Down>,
    pub(super) steps: Vec<Table>,
}

impl Case {
    pub(super) fn can_be_turned(&self) -> bool {
        const VERBS: [&str; 10] = [
            "move", "shift", "look", "teleport", "resize", "add", "remove", "set_tile", "save",
            "restore",
        ];
        let is_known = |step: &Table| {
            step.get("do").and_then(Value::as_str).is_some_and(|it| VERBS.contains(&it))
        };
        // In top view a plank that states its side blocks, and one that does not is not there.
        let is_from_above = |step: &Table| step.get("view").and_then(Value::as_str) == Some("top");
        let has_planks = self.bodies.iter().any(|it| matches!(it.role, Role::Plank))
            || self.tiles.iter().flat_map(|it| &it.rows).any(|row| row.contains('-'));
        self.map.is_none()
            && self.steps.iter().all(is_known)
            && !(has_planks && self.steps.iter().any(is_from_above))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(clippy::enum_variant_names, reason = "case files say `down = \"down\"`")]
pub(super) enum Down {
    Up,
    Left,
    Right,
    Down,
}

impl From<Down> for Direction {
    fn from(down: Down) -> Self {
        Self::ALL[down as usize]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) at: Pair,
    pub(super) size: Option<Pair>,
    pub(super) rows: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct NamedBody {
    pub(super) name: String,
    pub(super) role: Role,
    #[serde(default)]
    pub(super) key: i64,
    #[serde(flatten)]
    pub(super) shape: Outline,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    Actor,
    Solid,
    Plank,
    Trigger,
}

/// The keys that are left over where a shape is expected.
#[derive(Deserialize)]
pub(super) struct Outline(Table);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Form {
    Rect([f64; 4]),
    Circle([f64; 3]),
    Capsule([f64; 5]),
    Polygon(Vec<Pair>),
    Chain(Vec<Pair>),
    Mask(Vec<String>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Placement {
    pivot: Option<Pair>,
    scale: Option<Pair>,
    turn: Option<f32>,
    at: Option<Pair>,
}

impl Placement {
    fn apply(&self, shape: &Shape) -> Result<Shape> {
        let or = |pair: Option<Pair>, default| pair.unwrap_or(Pair([default; 2]));
        let pose =
            Pose::new().pivot(or(self.pivot, 0.0).pixels()).scale(or(self.scale, 1.0).pixels());
        let posed = shape.posed(pose.turn(self.turn.unwrap_or(0.0)))?;
        Ok(posed.moved_by(or(self.at, 0.0).units())?.into())
    }
}

fn mask(rows: &[String]) -> Result<Mask> {
    let width = rows.first().map_or(0, String::len);
    if rows.iter().any(|row| row.len() != width || row.contains(|it| it != '#' && it != '.')) {
        bail!("a mask has rows of one length, made of `#` and `.`");
    }
    let is_set = |x: u32, y: u32| rows[y as usize].as_bytes()[x as usize] == b'#';
    Ok(Mask::from_fn(width.try_into()?, rows.len().try_into()?, is_set)?)
}

impl Outline {
    fn form(&self) -> Result<Form> {
        let forms = self.0.iter().filter(|(key, _)| *key != "pose").map(|(key, value)| {
            Value::from(Table::from_iter([(key.clone(), value.clone())])).try_into()
        });
        match <[Form; 1]>::try_from(forms.collect::<Result<Vec<Form>, _>>()?) {
            Ok([form]) => Ok(form),
            Err(forms) => bail!("wanted one shape, got {}", forms.len()),
        }
    }

    pub(super) fn rect(&self) -> Result<Bounds> {
        let (shape, mut is_rect) = (self.shape()?, matches!(self.form()?, Form::Rect(_)));
        shape.figures(|figure| is_rect &= matches!(figure, Figure::Rect(_)));
        if is_rect { Ok(shape.bounds()) } else { bail!("only an upright `rect` is supported here") }
    }

    /// The radius, if it is a circle with no pose.
    pub(super) fn radius(&self) -> Result<Option<f32>> {
        let Form::Circle([.., radius]) = self.form()? else { return Ok(None) };
        Ok(Some(radius as f32).filter(|_| !self.0.contains_key("pose")))
    }

    pub(super) fn shape(&self) -> Result<Shape> {
        let shape = match self.form()? {
            Form::Rect([x, y, w, h]) => Shape::rect(Bounds::new(
                Anchor::Corner,
                Pair([x, y]).units(),
                Pair([w, h]).units(),
            )?),
            Form::Circle([x, y, radius]) => Shape::circle(Pair([x, y]).units(), radius as f32),
            Form::Capsule([x1, y1, x2, y2, radius]) => {
                Shape::capsule(Pair([x1, y1]).units(), Pair([x2, y2]).units(), radius as f32)
            }
            Form::Polygon(points) => Shape::polygon(points.into_iter().map(Pair::units)),
            Form::Chain(points) => Shape::chain(points.into_iter().map(Pair::units)),
            Form::Mask(rows) => Ok(Shape::mask(mask(&rows)?)),
        }?;
        match self.0.get("pose") {
            Some(pose) => pose.clone().try_into::<Placement>()?.apply(&shape),
            None => Ok(shape),
        }
    }
}

pub(super) struct Step {
    pub(super) action: Action,
    pub(super) times: u32,
    pub(super) each: Expected,
    pub(super) want: Expected,
}

impl Step {
    pub(super) fn parse(mut step: Table) -> Result<Self> {
        let mut checks = |key| step.remove(key).map_or(Ok(Expected::default()), Value::try_into);
        let (each, want) = (checks("each")?, checks("want")?);
        let times = step.remove("times").map_or(Ok(1), Value::try_into)?;
        Ok(Self { action: step.try_into()?, times, each, want })
    }
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Action {
    Move(Move),
    Shift { by: BTreeMap<String, Pair>, who: Option<String> },
    Look { who: String },
    Teleport { who: String, to: Pair },
    Resize { who: String, size: Pair },
    Add { body: NamedBody },
    Remove { who: String },
    SetTile { layer: String, cell: [i32; 2], to: char },
    Point { at: Pair },
    Overlap(Overlap),
    Sweep(Sweep),
    Ray { from: Pair, to: Pair },
    Attack(fighters::Attack),
    Rest { who: String },
    Place(fighters::Place),
    Resolve {},
    Shots(super::shots::Volley),
    Save {},
    Restore {},
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Move {
    pub(super) who: String,
    pub(super) by: Pair,
    pub(super) view: Option<View>,
    pub(super) max_slope: Option<f32>,
    pub(super) step: Option<f32>,
    pub(super) nudge: Option<f32>,
    pub(super) rescue: Option<f32>,
    #[serde(default)]
    pub(super) drop: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum View {
    Side,
    Top,
}

#[derive(Deserialize)]
pub(super) struct Overlap {
    #[serde(default)]
    pub(super) inclusive: bool,
    #[serde(flatten)]
    pub(super) shape: Outline,
}

#[derive(Deserialize)]
pub(super) struct Sweep {
    pub(super) by: Pair,
    #[serde(flatten)]
    pub(super) shape: Outline,
}
