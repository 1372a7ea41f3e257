//! A map, reduced to what playing it takes. Only this file of `play` reads the importer's `Level`.

use wallop::{Rect, Vec2, View, World};
use wallop_import::{Level, Resolver};

use super::MapFile;
use super::error::PlayError;
use super::hero::Hero;
use crate::runtime::{Failure, TICKS_PER_SECOND};
use crate::tools::art::LevelArt;
use crate::tools::reading::{is_sprite, tile_of};
use crate::tools::shapes::extent;

/// What stays the same while a map is played.
#[derive(Debug)]
pub(crate) struct PlayedMap {
    pub(in crate::tools) name: String,
    /// Which level of a project it is.
    pub(in crate::tools) level_note: Option<String>,
    /// `None` if there is no image to show.
    pub(in crate::tools) art: Option<LevelArt>,
    /// Without the hero.
    pub(in crate::tools) world: World,
    pub(in crate::tools) view: View,
    /// The side of a tile in pixels: the measure of the hero, its moves and the zoom.
    pub(in crate::tools) tile: f32,
    /// The map as its author sized it.
    pub(in crate::tools) area: Rect,
    /// That, and whatever collides outside it.
    pub(in crate::tools) extent: Rect,
    /// Where the map wants the hero's feet.
    pub(in crate::tools) spawn: Option<Vec2>,
    pub(in crate::tools) hero: Hero,
    pub(super) captions: Vec<Caption>,
    /// What the importer took as collision, guessed or left out.
    pub(in crate::tools) notes: Vec<String>,
}

/// The text of an object's `caption` property, to be shown where the object is.
#[derive(Debug)]
pub(super) struct Caption {
    pub(super) top_middle: Vec2,
    pub(super) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tools) enum Images {
    Read,
    /// Nobody will see them.
    Skipped,
}

impl PlayedMap {
    /// For the program's own clock. A jump is as high at any rate.
    pub(super) fn load(
        file: &MapFile,
        resolver: impl Resolver + Clone + 'static,
        images: Images,
    ) -> Result<Self, Failure> {
        let (mut stage, _) = Self::open(file, resolver, images)?;
        stage.hero.legs.ticks_per_second = TICKS_PER_SECOND as f32;
        Ok(stage)
    }

    pub(in crate::tools) fn open(
        MapFile { path, options, hero }: &MapFile,
        resolver: impl Resolver + Clone + 'static,
        images: Images,
    ) -> Result<(Self, Level), Failure> {
        let loader = options.loader(resolver.clone())?;
        let project = loader.open(path).map_err(|refusal| match is_sprite(path) {
            true => Failure::from(PlayError::SpriteAsMap(path.clone())),
            false => refusal.into(),
        })?;
        let level = options.level(&project)?;
        let mut stage = Self::new(path.display().to_string(), &level, options.view(&level));
        if let Some(path) = hero {
            stage.hero = stage.hero.read(path, &resolver)?;
        }
        let art = (images == Images::Read).then(|| LevelArt::load(&level, &loader));
        stage.notes.extend(options.notes(&level).chain(art.iter().flat_map(LevelArt::notes)));
        let (level_note, art) =
            (options.level_note(&project, &level), art.filter(|it| !it.is_blank()));
        Ok((Self { level_note, art, ..stage }, level))
    }

    /// The built-in level.
    pub(super) fn tour() -> Result<Self, Failure> {
        let level = wallop_import::load_bytes(include_str!("../../../levels/tour.tmx"))?;
        let stage = Self::new("the built-in level".to_owned(), &level, View::Side);
        Ok(Self { notes: Vec::new(), ..stage })
    }

    fn new(name: String, level: &Level, view: View) -> Self {
        let (world, area) = (level.to_world(), level.bounds().rect());
        let captions = level.objects().iter().filter_map(|object| {
            let text = object.properties.text("caption")?.to_owned();
            Some(Caption { top_middle: object.position, text })
        });
        Self {
            name,
            view,
            level_note: None,
            art: None,
            tile: tile_of(level),
            area,
            extent: extent(&world, area),
            world,
            spawn: level.spawn().map(|object| object.bounds.feet()),
            hero: Hero::for_tiles(tile_of(level), view),
            captions: captions.collect(),
            notes: level.findings().iter().map(ToString::to_string).collect(),
        }
    }
}

#[cfg(test)]
impl PlayedMap {
    /// A level floor whose top is at y = 160, with `bodies` on it and the spawn point at x = 100.
    pub(super) fn flat(bodies: impl IntoIterator<Item = wallop::Body>) -> Self {
        let mut world = World::new();
        for body in bodies.into_iter().chain([wallop::Body::solid([0.0, 160.0, 320.0, 16.0])]) {
            world.add(body).unwrap();
        }
        let area = Rect::new(0.0, 0.0, 320.0, 176.0);
        Self {
            name: String::new(),
            level_note: None,
            art: None,
            world,
            view: View::Side,
            tile: 16.0,
            area,
            extent: area,
            spawn: Some(Vec2::new(100.0, 160.0)),
            hero: Hero::for_tiles(16.0, View::Side),
            captions: Vec::new(),
            notes: Vec::new(),
        }
    }
}
