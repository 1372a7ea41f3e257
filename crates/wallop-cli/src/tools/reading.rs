//! How a file is read, which `check`, `render` and `play` share.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use wallop::{Role, View};
use wallop_import::{
    BoxKind, Disk, Error, ErrorKind, Format, Layer, LayerKind, Level, Loader, Orientation, Project,
    Reason, Resolver, Rules, Sheet, SheetLoader, is_sheet,
};

use super::describe::some_of;
use crate::runtime::{Inputs, is_obeyed};

#[derive(Args, Clone, Debug, Default, PartialEq, Eq)]
#[command(next_help_heading = "Maps")]
pub(crate) struct MapOptions {
    /// Take this level of an LDtk project or a Tiled world
    #[arg(long, value_name = "NAME")]
    pub(crate) level: Option<String>,
    /// Read the game's own rules for what collides from a TOML file
    #[arg(long, value_name = "FILE")]
    pub(crate) rules: Option<PathBuf>,
    /// Take classes and enums from this Tiled project [default: the one beside the map, or above it]
    #[arg(long, value_name = "FILE")]
    pub(crate) tiled_project: Option<PathBuf>,
    /// Load a map although a tileset of it is missing. Those tiles fill their cells
    #[arg(long)]
    pub(crate) allow_missing_tilesets: bool,
    /// Take a layer, class, property or TILESET=3,8-12 as solid. Like the next two, it can be repeated
    #[arg(long, value_name = "NAME")]
    pub(crate) solid: Vec<String>,
    /// Take one as a one-way platform
    #[arg(long, value_name = "NAME")]
    pub(crate) plank: Vec<String>,
    /// Have one not collide, or a sprite's slice or layer hold no boxes
    #[arg(long, value_name = "NAME")]
    pub(crate) ignore: Vec<String>,
    /// The map is seen from above, as isometric and hexagonal ones are, and those whose ground is a floor
    #[arg(long)]
    pub(crate) top: bool,
}

impl MapOptions {
    pub(crate) fn loader(&self, resolver: impl Resolver + 'static) -> Result<Loader, Error> {
        let loader =
            Loader::new().resolver(resolver).allow_missing_tilesets(self.allow_missing_tilesets);
        let loader = self.tiled_project.iter().fold(loader, Loader::tiled_project);
        let rules = self.rules.as_ref().map(|path| loader.read_rules(path)).transpose()?;
        let rules = self.solid.iter().fold(rules.unwrap_or_default(), Rules::solid);
        let rules = self.plank.iter().fold(rules, Rules::plank);
        Ok(loader.rules(self.ignore.iter().fold(rules, Rules::ignore)))
    }

    /// What a command reads that is given `file` and these flags.
    pub(crate) fn inputs(&self, file: &Path) -> Inputs {
        Inputs::new([&file.to_owned()].into_iter().chain(&self.rules).chain(&self.tiled_project))
    }

    /// The level that `--level` names, or else the first.
    pub(crate) fn level(&self, project: &Project) -> Result<Level, Error> {
        self.level.as_ref().map_or_else(|| project.load_at(0), |name| project.load(name))
    }

    /// Says which level was taken, if there was a choice.
    pub(crate) fn level_note(&self, project: &Project, level: &Level) -> Option<String> {
        let names = project.levels().iter().map(|it| format!("{:?}", it.name));
        (project.format() != Format::TiledMap).then(|| match names.len() {
            2.. if self.level.is_none() => {
                format!("{:?}. Choose with --level from {}", level.name(), some_of(names))
            }
            _ => format!("{:?}", level.name()),
        })
    }

    pub(crate) fn view(&self, level: &Level) -> View {
        let is_flat = level.orientation() == Orientation::Orthogonal;
        // A wall that covers the map may as well be the backdrop of a game that is seen from the side.
        let is_ground =
            |layer: &str| ["ground", "terrain"].iter().any(|it| layer.to_lowercase().contains(it));
        let has_floor =
            level.findings().iter().any(|it| it.reason == Reason::Floor && is_ground(&it.layer));
        if self.top || !is_flat || has_floor { View::Top } else { View::Side }
    }

    /// Each correction, as its flag and its name.
    pub(crate) fn corrections(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let lists =
            [("--solid", &self.solid), ("--plank", &self.plank), ("--ignore", &self.ignore)];
        lists.into_iter().flat_map(|(flag, names)| names.iter().map(move |name| (flag, name)))
    }

    /// A line for each correction that decided nothing in `level`, and for what its files do not say.
    pub(crate) fn notes(&self, level: &Level) -> impl Iterator<Item = String> {
        idle(self.corrections(), used_corrections(level)).chain(notices(level))
    }
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Sprites")]
pub(crate) struct SpriteOptions {
    /// Take a slice or layer as hurt boxes. Like the next three, it can be repeated
    #[arg(long, value_name = "NAME")]
    hurt: Vec<String>,
    /// Take one as attack boxes
    #[arg(long, value_name = "NAME")]
    attack: Vec<String>,
    /// Take one as push boxes
    #[arg(long, value_name = "NAME")]
    push: Vec<String>,
    /// Take one as hurt boxes that guard
    #[arg(long, value_name = "NAME")]
    shield: Vec<String>,
}

impl SpriteOptions {
    fn given<'a>(
        &'a self,
        map: &'a MapOptions,
    ) -> impl Iterator<Item = (&'static str, &'a String, Option<BoxKind>)> {
        let lists = [
            ("--hurt", &self.hurt, Some(BoxKind::Hurt)),
            ("--attack", &self.attack, Some(BoxKind::Attack)),
            ("--push", &self.push, Some(BoxKind::Push)),
            ("--shield", &self.shield, Some(BoxKind::Shield)),
            ("--ignore", &map.ignore, None),
        ];
        lists
            .into_iter()
            .flat_map(|(flag, names, kind)| names.iter().map(move |it| (flag, it, kind)))
    }

    /// Those of `map`, and then its own.
    pub(crate) fn corrections<'a>(
        &'a self,
        map: &'a MapOptions,
    ) -> impl Iterator<Item = (&'static str, &'a String)> {
        let own = self.given(map).filter_map(|(flag, name, kind)| kind.map(|_| (flag, name)));
        map.corrections().chain(own)
    }

    /// The names given that `sheet` has.
    pub(crate) fn used(&self, map: &MapOptions, sheet: &Sheet) -> Vec<String> {
        let names = || sheet.slices().iter().map(|it| &it.name).chain(sheet.layers());
        self.given(map)
            .filter(|it| names().any(|name| name == it.1))
            .map(|it| it.1.clone())
            .collect()
    }
}

pub(super) fn notices(level: &Level) -> impl Iterator<Item = String> {
    level.notices().iter().filter(|it| it.is_warning()).map(ToString::to_string)
}

/// The names of the corrections that decided something.
pub(super) fn used_corrections(level: &Level) -> Vec<String> {
    let names = level.findings().iter().filter_map(|finding| match &finding.reason {
        Reason::Correction(name) => Some(name.clone()),
        _ => None,
    });
    names.collect()
}

/// A line for each correction whose name is not among `used`.
pub(super) fn idle<'a>(
    corrections: impl Iterator<Item = (&'static str, &'a String)>,
    used: Vec<String>,
) -> impl Iterator<Item = String> {
    let idle = corrections.filter(move |(_, name)| !used.contains(name));
    idle.map(|(flag, name)| format!("{} changes nothing", typed(flag, name)))
}

/// A flag and its value, quoted so that they can be pasted into a shell.
pub(super) fn typed(flag: &str, value: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-.:=/".contains(letter);
    let gap = if value.starts_with('-') { '=' } else { ' ' };
    // zsh expands a word that begins with `=`.
    if !value.is_empty() && !value.starts_with('=') && value.chars().all(is_plain) {
        format!("{flag}{gap}{value}")
    } else {
        // What a terminal would obey cannot be printed as it is, but a shell can be given its bytes.
        let quoted = |letter: char| match letter {
            '\'' => r"'\''".into(),
            _ if is_obeyed(letter) => {
                letter.to_string().bytes().map(|it| format!(r"'$'\x{it:02x}''")).collect()
            }
            _ => letter.to_string(),
        };
        format!("{flag}{gap}'{}'", value.chars().map(quoted).collect::<String>())
    }
}

/// The side of a tile, as a measure of what is large or small in a level.
pub(super) fn tile_of(level: &Level) -> f32 {
    // In LDtk each layer has a grid of its own.
    let solids = level
        .findings()
        .iter()
        .filter(|it| it.role == Some(Role::Solid) && it.kind != LayerKind::Objects);
    let layer = solids.max_by_key(|it| it.count).and_then(|most| {
        level.layers().iter().find(|it| it.world_layer.is_some() && it.name == most.layer)
    });
    // A map of objects alone may state any tile size, even 1.
    layer.map_or(level.tile_size(), Layer::tile_size).y.clamp(4.0, 4096.0)
}

/// A file that the user named.
pub(crate) enum Opened {
    Map(Project),
    Sprite(Sheet),
}

impl Opened {
    /// Goes by the contents, and by the extension only to say what is wrong with a broken file.
    pub(crate) fn new(
        path: &Path,
        loader: &Loader,
        map: &MapOptions,
        sprite: &SpriteOptions,
    ) -> Result<Self, Error> {
        let refusal = match loader.open(path) {
            Ok(project) => return Ok(Self::Map(project)),
            Err(refusal) => refusal,
        };
        if matches!(refusal.kind, ErrorKind::Unreadable(_)) || !is_sprite(path) {
            return Err(refusal);
        }
        let loader =
            sprite.given(map).fold(SheetLoader::new(), |it, (_, name, kind)| it.boxes(name, kind));
        loader.load(path).map(Self::Sprite)
    }
}

pub(super) fn is_sprite(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_named_so = ["ase", "aseprite", "toml"].iter().any(|it| extension == *it);
    Disk.read(path).is_ok_and(|bytes| is_named_so || is_sheet(bytes))
}

pub(crate) fn number(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|it| range.contains(it));
        number
            .ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
    }
}
