//! What a project says once for all its levels.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use wallop::Vec2;

use crate::document::Element;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Point, to_pixels};
use crate::limits::{Budget, details_of_names};
use crate::map::{MapTile, Properties, Tileset, Value};

/// Each kind of definition by its `uid`.
pub(super) struct Definitions<'a> {
    pub(super) layers: HashMap<i64, LayerDefinition<'a>>,
    pub(super) entities: HashMap<i64, EntityDefinition>,
    pub(super) tilesets: BTreeMap<i64, TilesetDefinition<'a>>,
}

#[derive(Default)]
pub(super) struct LayerDefinition<'a> {
    /// The name of each value of an IntGrid, and that of its group.
    pub(super) values: HashMap<u32, [&'a str; 2]>,
    /// All of those names.
    pub(super) names: Arc<[String]>,
    /// The `uid` of its tileset, for files whose layers do not repeat that.
    pub(super) tileset: Option<i64>,
    /// How a tile of another size than the grid lies in its cell, as shares of the difference.
    pub(super) tile_pivot: Point,
    /// How much more slowly than the world it scrolls.
    pub(super) lag: Vec2,
}

#[derive(Clone, Copy, Default)]
pub(super) struct EntityDefinition {
    pub(super) size: Point,
    pub(super) pivot: Point,
    pub(super) fit: Fit,
    pub(super) is_round: bool,
}

/// How an entity's tile is scaled to its box.
#[derive(Clone, Copy, Default)]
pub(super) enum Fit {
    #[default]
    Stretch,
    Inside,
    Unscaled,
}

pub(super) struct TilesetDefinition<'a> {
    pub(super) name: &'a str,
    own_tags: Vec<String>,
    /// LDtk's own icons have none.
    pub(super) image: Option<PathBuf>,
    pub(super) side: f64,
    width: f64,
    padding: f64,
    spacing: f64,
    pub(super) tags: HashMap<u32, Vec<&'a str>>,
    pub(super) custom_data: HashMap<u32, &'a str>,
}

impl<'a> Definitions<'a> {
    pub(super) fn read(project: Element<'a>, budget: &mut Budget) -> Result<Self, Error> {
        let definitions = project.member("defs").ok_or_else(|| project.missing("defs"))?;
        Ok(Self {
            layers: by_uid(definitions, "layers", LayerDefinition::read)?,
            entities: by_uid(definitions, "entities", EntityDefinition::read)?,
            tilesets: by_uid(definitions, "tilesets", |it| TilesetDefinition::read(it, budget))?,
        })
    }
}

fn by_uid<'a, T, All: FromIterator<(i64, T)>>(
    owner: Element<'a>,
    key: &'static str,
    mut read: impl FnMut(Element<'a>) -> Result<T, Error>,
) -> Result<All, Error> {
    owner.items(key).map(|it| Ok((it.required("uid", Element::integer)?, read(it)?))).collect()
}

impl<'a> LayerDefinition<'a> {
    fn read(layer: Element<'a>) -> Result<Self, Error> {
        let groups: HashMap<_, _> =
            by_uid(layer, "intGridValuesGroups", |it| it.label("identifier"))?;
        // Before 0.8 a value is known only by its place in the list.
        let values = layer.items("intGridValues").zip(1..).map(|(value, place)| {
            let group = value.integer("groupUid")?.and_then(|uid| groups.get(&uid).copied());
            let names = [value.label("identifier")?, group.unwrap_or("")];
            Ok((value.integer("value")?.unwrap_or(place), names))
        });
        let values: HashMap<_, _> = values.collect::<Result<_, Error>>()?;
        let names: BTreeSet<_> = values.values().flatten().copied().collect();
        Ok(Self {
            names: names.into_iter().map(String::from).collect(),
            values,
            tileset: layer.integer("tilesetDefUid")?.or(layer.integer("autoTilesetDefUid")?),
            tile_pivot: layer.point(["tilePivotX", "tilePivotY"], 0.0)?,
            lag: to_pixels(layer.point(["parallaxFactorX", "parallaxFactorY"], 0.0)?),
        })
    }
}

impl EntityDefinition {
    fn read(entity: Element) -> Result<Self, Error> {
        Ok(Self {
            size: entity.point(["width", "height"], 0.0)?,
            pivot: entity.point(["pivotX", "pivotY"], 0.0)?,
            is_round: entity.label("renderMode")?.eq_ignore_ascii_case("ellipse"),
            fit: match entity.label("tileRenderMode")?.to_ascii_lowercase().as_str() {
                "fitinside" => Fit::Inside,
                "crop" | "fullsizecropped" | "fullsizeuncropped" => Fit::Unscaled,
                _ => Fit::Stretch,
            },
        })
    }
}

impl<'a> TilesetDefinition<'a> {
    fn read(tileset: Element<'a>, budget: &mut Budget) -> Result<Self, Error> {
        let mut tags: HashMap<_, Vec<_>> = HashMap::new();
        for tag in tileset.items("enumTags") {
            let name = tag.label("enumValueId")?;
            for id in tag.items("tileIds") {
                id.fit(budget.details(4 + details_of_names([name])))?;
                let id = id.convert("tileIds", "numbers of tiles", |it| it.parse().ok())?;
                tags.entry(id).or_default().push(name);
            }
        }
        let custom_data = tileset.items("customData").map(|entry| {
            Ok((entry.required("tileId", Element::integer)?, entry.attribute("data").unwrap_or("")))
        });
        let [padding, spacing] = tileset.point(["padding", "spacing"], 0.0)?;
        Ok(Self {
            name: tileset.label("identifier")?,
            own_tags: tileset.items("tags").map(|it| it.text().into()).collect(),
            image: tileset.path("relPath")?,
            side: tileset.required("tileGridSize", Element::side)?,
            width: tileset.number("pxWid")?.unwrap_or(0.0),
            padding,
            spacing,
            tags,
            custom_data: custom_data.collect::<Result<_, Error>>()?,
        })
    }

    /// The id of the tile whose corner is at `source` in the image.
    pub(super) fn id_at(&self, source: Point) -> u32 {
        let step = self.side + self.spacing;
        let [column, row] = source.map(|it| ((it - self.padding) / step).floor());
        (column + row * ((self.width - 2.0 * self.padding) / step).ceil()) as u32
    }

    /// One of its tiles, with the tags of all those that are `tagged`.
    pub(super) fn tile(
        &self,
        id: u32,
        tagged: &[u32],
        budget: &mut Budget,
    ) -> Result<Arc<MapTile>, ErrorKind> {
        let mut tile = MapTile::plain(self.name, id, [self.side; 2]);
        let tags = tagged.iter().filter_map(|id| self.tags.get(id));
        tile.tags = tags.flatten().map(|&it| it.into()).collect();
        budget.details(details_of_names([self.name]))?;
        if let Some(&data) = self.custom_data.get(&id) {
            budget.details(details_of_names([data]))?;
            tile.properties.set("customData", Value::Text(data.into()));
        }
        Ok(Arc::new(tile))
    }

    pub(super) fn to_tileset(&self, budget: &mut Budget) -> Result<Tileset, ErrorKind> {
        let ids: BTreeSet<_> = self.tags.keys().chain(self.custom_data.keys()).copied().collect();
        let described = ids.into_iter().map(|id| Ok((id, self.tile(id, &[id], budget)?)));
        Ok(Tileset {
            name: self.name.into(),
            class: String::new(),
            tags: self.own_tags.clone(),
            properties: Properties::default(),
            tile_size: to_pixels([self.side; 2]),
            file: None,
            described: described.collect::<Result<_, ErrorKind>>()?,
        })
    }

    pub(super) fn says_nothing(&self) -> bool {
        self.tags.is_empty() && self.custom_data.is_empty()
    }
}
