//! The box that `play` and `solve` put in a map: one that suits its tiles, or one from a file.

use std::fmt;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use toml::{Table, Value};
use wallop::{
    ActorSettings, Body, Dash, Pace, Platformer, PlatformerSettings, Vec2, View, WallJump, World,
};
use wallop_import::Resolver;

use crate::runtime::Failure;

/// Settings that name groups, which mean nothing outside a game.
const NOT_IN_A_FILE: [&str; 6] = ["ladders", "ledges", "pushes", "surfaces", "walls", "water"];

/// What a file can say beside the controller's settings.
const OWN_KEYS: [&str; 4] = ["size", "scale", "step", "max_slope"];

#[derive(Clone, Debug)]
pub(in crate::tools) struct Hero {
    pub(in crate::tools) size: Vec2,
    pub(in crate::tools) actor: ActorSettings,
    pub(in crate::tools) legs: PlatformerSettings,
}

impl Hero {
    /// Every length is in tiles, so that every map feels the same. It is under a tile each way, to
    /// pass the corridors of most maps.
    pub(super) fn for_tiles(tile: f32, view: View) -> Self {
        let pace = |grip| Pace::new(144.0, grip, grip);
        let for_16_px_tiles = PlatformerSettings::default()
            .ground(pace(1440.0))
            .air(pace(960.0))
            .lean_speed(144.0)
            .jump_height(56.0)
            .min_jump_height(Some(20.0))
            .max_fall_speed(384.0)
            .climb_speed(96.0);
        Self {
            size: Vec2::new(0.75, if view == View::Top { 0.75 } else { 0.875 }) * tile,
            actor: ActorSettings::default().view(view).step(tile / 4.0).rescue(tile / 2.0),
            legs: for_16_px_tiles.scaled(tile / 16.0),
        }
    }

    /// What the file leaves out is as in the library, so that it can mirror a game's own code. Only
    /// the size is then as this hero's.
    pub(super) fn read(&self, path: &Path, resolver: &impl Resolver) -> Result<Self, Failure> {
        let bytes = resolver.read(path);
        let bytes = bytes.map_err(|cause| Failure::Reading { path: path.into(), cause })?;
        let text = String::from_utf8(bytes).map_err(|_| "it is not text in UTF-8".to_owned());
        let hero = text.and_then(|text| self.parse(&text));
        hero.map_err(|flaw| Failure::Other(HeroError { path: path.into(), flaw }.into()))
    }

    fn parse(&self, text: &str) -> Result<Self, String> {
        let table: Table = text.parse().map_err(|error: toml::de::Error| {
            let before = error.span().and_then(|it| text.get(..it.start)).unwrap_or_default();
            format!("line {}: {}", before.matches('\n').count() + 1, error.message().trim())
        })?;
        let own = |key: &str| table.get(key).map(|it| number(key, it)).transpose();
        let scale = own("scale")?.unwrap_or(1.0);
        if scale <= 0.0 {
            return Err("`scale` must be above 0".into());
        }
        let size = match table.get("size").map(|it| it.as_array().map(Vec::as_slice)) {
            None => self.size,
            Some(Some([width, height])) => {
                Vec2::new(number("size", width)?, number("size", height)?)
            }
            Some(_) => return Err("`size` must be a width and a height, as in [12, 16]".into()),
        };
        let mut actor = ActorSettings::default().view(self.actor.view);
        actor.step = own("step")?.unwrap_or(actor.step);
        actor.max_slope = own("max_slope")?.unwrap_or(actor.max_slope);

        // The controller's saved form has the same names, so this needs no list of its own.
        let all_on = PlatformerSettings::default().wall_jump(Some(WallJump::default()));
        let all_on = all_on.ledge_grab(Some(Default::default())).swim(Some(Default::default()));
        let all_on = all_on.wall_climb(Some(Default::default()));
        let all_on = to_json(&all_on.dash(Some(Dash::default())).scaled(scale));
        let mut legs = PlatformerSettings::default().scaled(scale);
        for (key, value) in table.iter().filter(|it| !OWN_KEYS.contains(&it.0.as_str())) {
            let mut saved = to_json(&legs);
            saved[key] = overlaid(key, value, known(&all_on, key, key)?)?;
            legs = serde_json::from_value(saved).map_err(|cause| format!("`{key}`: {cause}"))?;
        }

        Platformer::new(legs.clone()).map_err(|it| it.to_string())?;
        let body = Body::actor([0.0, 0.0, size.x, size.y]).settings(actor);
        World::new().add(body).map_err(|it| it.to_string().replace("`rect`", "`size`"))?;
        Ok(Self { size, actor, legs })
    }
}

fn to_json(settings: &PlatformerSettings) -> Json {
    serde_json::to_value(settings).expect("every key of the settings is text")
}

fn number(name: &str, value: &Value) -> Result<f32, String> {
    let number = value.as_float().or(value.as_integer().map(|it| it as f64)).map(|it| it as f32);
    number.filter(|it| it.is_finite()).ok_or_else(|| format!("`{name}` must be a number"))
}

/// The default of the setting `key` of `all`, whose full name is `name`.
fn known<'a>(all: &'a Json, key: &str, name: &str) -> Result<&'a Json, String> {
    all.get(key).filter(|_| !NOT_IN_A_FILE.contains(&key)).ok_or_else(|| {
        let keys = all.as_object().into_iter().flat_map(|it| it.keys().map(String::as_str));
        let keys = keys.chain(OWN_KEYS).filter(|it| !NOT_IN_A_FILE.contains(it));
        let near = keys.min_by_key(|it| strsim::levenshtein(it, key));
        match near.filter(|it| strsim::levenshtein(it, key) <= 2) {
            _ if OWN_KEYS.contains(&key) => format!("`{key}` must come before the first [table]"),
            Some(near) => format!("`{name}` is no setting: did you mean `{near}`?"),
            _ => format!("`{name}` is no setting"),
        }
    })
}

/// `value` in the saved form. `false` switches an ability off, and `true` on with its defaults.
fn overlaid(name: &str, value: &Value, default: &Json) -> Result<Json, String> {
    match (value, default) {
        (&Value::Boolean(it), Json::Bool(_)) => Ok(it.into()),
        (_, Json::Bool(_)) => Err(format!("`{name}` must be true or false")),
        (Value::Boolean(false), _) => Ok(Json::Null),
        (Value::Boolean(true), Json::Object(_)) => Ok(default.clone()),
        (Value::Table(table), Json::Object(_)) => {
            table.iter().try_fold(default.clone(), |mut all, (key, value)| {
                let name = format!("{name}.{key}");
                all[key] = overlaid(&name, value, known(default, key, &name)?)?;
                Ok(all)
            })
        }
        (_, Json::Object(_)) => Err(format!("`{name}` must be a table")),
        (&Value::Integer(it), _) => Ok(it.into()),
        _ => number(name, value).map(Json::from),
    }
}

#[derive(Debug)]
struct HeroError {
    path: PathBuf,
    flaw: String,
}

impl fmt::Display for HeroError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.flaw)
    }
}

impl std::error::Error for HeroError {}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Hero, String> {
        Hero::for_tiles(16.0, View::Side).parse(text)
    }

    #[test]
    fn a_file_mirrors_the_builder_calls_of_a_game() {
        let hero = parse(
            "size = [10, 20.5]\nscale = 2\nstep = 3\njump_height = 70\nair_jumps = 1\n\
             min_jump_height = false\ncrouch_height = 9\nwall_jump = true\nground.top_speed = 99.5\n\
             [dash]\ncount = 2",
        );
        let Hero { size, actor, legs } = hero.unwrap();
        let abilities = PlatformerSettings::default().wall_jump(Some(WallJump::default()));
        let mut wanted = abilities.dash(Some(Dash::default().count(2))).scaled(2.0);
        wanted.ground.top_speed = 99.5;
        let wanted = wanted.jump_height(70.0).air_jumps(1).min_jump_height(None);
        assert_eq!(legs, wanted.crouch_height(Some(9.0)));
        assert_eq!((size, actor), (Vec2::new(10.0, 20.5), ActorSettings::default().step(3.0)));
    }

    #[test]
    fn each_mistake_is_named() {
        for (text, cause) in [
            ("jump_hieght = 3", "did you mean `jump_height`?"),
            ("[dash]\nlength = 3", "`dash.length` is no setting"),
            ("[dash]\nsize = [1, 1]", "`size` must come before the first [table]"),
            ("jump_height = -3", "`jump_height` must"),
            ("jump_height = false", "`jump_height`"),
            ("crouch_height = nan", "`crouch_height` must be a number"),
            ("air_jumps = 300", "`air_jumps`"),
            ("can_jump = 1", "`can_jump` must be true or false"),
            ("[swim]\nwater = 1", "`swim.water` is no setting"),
            ("[ledge_grab]\nreach = -1", "`ledge_grab.reach` must"),
            ("size = 12", "a width and a height"),
            ("size = [0, 12]", "`size` has no area"),
            ("max_slope = 200", "`max_slope`"),
            ("\nsize = [", "line 2"),
        ] {
            let flaw = parse(text).unwrap_err();
            assert!(flaw.contains(cause), "{text}: {flaw}");
        }
    }
}
