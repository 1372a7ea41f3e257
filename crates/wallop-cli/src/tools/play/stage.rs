//! A map, reduced to what playing it takes. Only this file reads the importer's `Level`.

use wallop::{ActorSettings, Pace, PlatformerSettings, Rect, Vec2, View, World};
use wallop_import::{Level, Resolver};

use super::MapFile;
use super::error::PlayError;
use crate::runtime::Failure;
use crate::tools::art::LevelArt;
use crate::tools::reading::{is_sprite, tile_of};
use crate::tools::shapes::extent;

/// What stays the same while a map is played.
#[derive(Debug)]
pub(crate) struct PlayedMap {
    pub(super) name: String,
    /// Which level of a project it is.
    pub(super) level_note: Option<String>,
    /// `None` if there is no image to show.
    pub(super) art: Option<LevelArt>,
    /// Without the hero.
    pub(super) world: World,
    pub(super) view: View,
    /// The side of a tile in pixels: the measure of the hero, its moves and the zoom.
    pub(super) tile: f32,
    /// The map as its author sized it.
    pub(super) area: Rect,
    /// That, and whatever collides outside it.
    pub(super) extent: Rect,
    /// Where the map wants the hero's feet.
    pub(super) spawn: Option<Vec2>,
    pub(super) captions: Vec<Caption>,
    /// What the importer took as collision, guessed or left out.
    pub(super) notes: Vec<String>,
}

/// The text of an object's `caption` property, to be shown where the object is.
#[derive(Debug)]
pub(super) struct Caption {
    pub(super) top_middle: Vec2,
    pub(super) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Images {
    Read,
    /// Nobody will see them.
    Skipped,
}

impl PlayedMap {
    pub(super) fn load(
        MapFile { path, options }: &MapFile,
        resolver: impl Resolver + 'static,
        images: Images,
    ) -> Result<Self, Failure> {
        let loader = options.loader(resolver)?;
        let project = loader.open(path).map_err(|refusal| match is_sprite(path) {
            true => Failure::from(PlayError::SpriteAsMap(path.clone())),
            false => refusal.into(),
        })?;
        let level = options.level(&project)?;
        let mut stage = Self::new(path.display().to_string(), &level, options.view(&level));
        let art = (images == Images::Read).then(|| LevelArt::load(&level, &loader));
        stage.notes.extend(options.notes(&level).chain(art.iter().flat_map(LevelArt::notes)));
        let (level_note, art) =
            (options.level_note(&project, &level), art.filter(|it| !it.is_blank()));
        Ok(Self { level_note, art, ..stage })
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
            captions: captions.collect(),
            notes: level.findings().iter().map(ToString::to_string).collect(),
        }
    }

    /// Under a tile each way, to pass the corridors of most maps.
    pub(super) fn hero_size(&self) -> Vec2 {
        Vec2::new(0.75, if self.view == View::Top { 0.75 } else { 0.875 }) * self.tile
    }

    pub(super) fn hero_settings(&self) -> ActorSettings {
        let quarter = self.tile / 4.0;
        ActorSettings::default().view(self.view).step(quarter).rescue(2.0 * quarter)
    }

    /// Every length is in tiles, so that every map feels the same.
    pub(super) fn hero_feel(&self) -> PlatformerSettings {
        let pace = |grip| Pace::new(144.0, grip, grip);
        let for_16_px_tiles = PlatformerSettings::default()
            .ground(pace(1440.0))
            .air(pace(960.0))
            .lean_speed(144.0)
            .jump_height(56.0)
            .min_jump_height(Some(20.0))
            .max_fall_speed(384.0)
            .climb_speed(96.0);
        for_16_px_tiles.scaled(self.tile / 16.0)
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
            captions: Vec::new(),
            notes: Vec::new(),
        }
    }
}
