//! A map as the game sees it, whichever editor made it.

mod added;
mod candidates;
mod contents;
mod placement;

use std::path::PathBuf;
use std::sync::Arc;

use wallop::{BodyId, Bounds, Cell, Collider, LayerId, Vec2, World};

pub use added::AddedLevel;
pub use candidates::{Candidate, CandidateKind};
use contents::Contents;
pub use placement::Placement;

use crate::finding::Finding;
use crate::geometry::to_pixels;
use crate::map::{
    Image, Layer, LevelInfo, Map, MapTile, Notice, Object, ObjectId, Orientation, Properties,
    Tileset, Usage,
};
use crate::rules::find_spawn;

/// A loaded map: its layers, objects and properties, and the collision found in them.
///
/// Its handles are valid in every world from [`to_world`](Self::to_world), and in their clones. For
/// a world that it was [added to](Self::add_to), use the [`AddedLevel`] instead. It describes the
/// map as loaded, whatever happens to those worlds. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Level(Arc<Loaded>);

#[derive(Debug)]
struct Loaded {
    contents: Contents,
    files: Vec<PathBuf>,
    world: World,
    findings: Vec<Finding>,
    usage: Arc<Usage>,
}

impl Level {
    pub(crate) fn new(
        mut map: Map,
        world: World,
        findings: Vec<Finding>,
        files: Vec<PathBuf>,
    ) -> Self {
        let usage = Arc::<Usage>::default();
        map.objects.iter_mut().for_each(|object| object.bodies.usage = Some(usage.clone()));
        Self(Arc::new(Loaded { contents: Contents::new(map), files, world, findings, usage }))
    }

    fn map(&self) -> &Map {
        &self.0.contents.map
    }

    /// What answers for a handle, unless that cannot be one of the level's own.
    fn by_handle(&self) -> Option<&Contents> {
        self.0.usage.own_handles_hold().then_some(&self.0.contents)
    }

    /// Its name in its project, or else that of its file without the extension.
    pub fn name(&self) -> &str {
        &self.info().name
    }

    /// Its entry in its project: in LDtk, its ids, depth and neighbours.
    pub fn info(&self) -> &LevelInfo {
        &self.map().info
    }

    /// The map's class, or an empty string.
    pub fn class(&self) -> &str {
        &self.map().class
    }

    /// The tilesets that its map lists, or its LDtk project.
    pub fn tilesets(&self) -> &[Tileset] {
        &self.map().tilesets
    }

    /// Tiled's parallax origin, from the map's corner. When the view is centred there, layers with
    /// [parallax](crate::Style::parallax) are where the editor shows them.
    pub fn parallax_origin(&self) -> Vec2 {
        to_pixels(self.map().parallax_origin)
    }

    /// What is missing from its files, and kept it from being read as in the editor.
    pub fn notices(&self) -> &[Notice] {
        &self.map().notices
    }

    /// Every file that was read for it, beginning with the one that the game named. These, and
    /// perhaps its [images](Self::images), are what to watch in order to reload it.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }

    /// The images that its layers' [pictures](Layer::pictures) show.
    pub fn images(&self) -> &[Image] {
        &self.map().images
    }

    /// The red, green, blue and alpha behind all layers, if the map sets them.
    pub fn background(&self) -> Option<[u8; 4]> {
        self.map().background
    }

    /// How its cells are laid out.
    pub fn orientation(&self) -> Orientation {
        self.map().orientation
    }

    /// A fresh world with all that collides in the map. It is cheap: tiles and shapes are shared.
    pub fn to_world(&self) -> World {
        self.0.usage.note_world();
        self.0.world.clone()
    }

    /// What was taken as collision or left out, and why, layer by layer. The tops of ladders that are
    /// objects come last.
    pub fn findings(&self) -> &[Finding] {
        &self.0.findings
    }

    /// The finding that says why something in the level's world collides.
    pub fn finding_of(&self, collider: &Collider) -> Option<&Finding> {
        self.0.findings.get(self.by_handle()?.finding_of(collider)?)
    }

    /// The rectangle of the map, at its place in its project or world file. That of an infinite map
    /// is the box around its tiles and objects.
    pub fn bounds(&self) -> Bounds {
        self.map().bounds
    }

    /// The size of a cell, as the map declares it. In LDtk it is that of the project's default grid.
    pub fn tile_size(&self) -> Vec2 {
        to_pixels(self.map().tile_size)
    }

    /// The map's own properties, and then the defaults of its class.
    pub fn properties(&self) -> &Properties {
        &self.map().properties
    }

    /// Every layer from back to front, hidden ones too. A group comes before what it holds.
    pub fn layers(&self) -> &[Layer] {
        &self.map().layers
    }

    /// Every object of every layer, in the order of the file.
    pub fn objects(&self) -> &[Object] {
        &self.map().objects
    }

    /// The object with this id, such as one that a [property](Properties::object) points to.
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.0.contents.object(id)
    }

    /// The LDtk entity with this `iid`, such as one that a [field](Properties::entity) points to.
    pub fn object_by_iid(&self, iid: &str) -> Option<&Object> {
        self.0.contents.object_by_iid(iid)
    }

    /// The object that a body was made from. The way back is [`Object::bodies`].
    pub fn object_of(&self, body: BodyId) -> Option<&Object> {
        self.by_handle()?.object_of(body)
    }

    /// The map's layer that one of the world's was made from.
    pub fn layer_of(&self, layer: LayerId) -> Option<&Layer> {
        self.by_handle()?.layer_of(layer)
    }

    /// The tile that the map has in a cell of one of the world's layers.
    pub fn tile(&self, layer: LayerId, cell: Cell) -> Option<&MapTile> {
        self.by_handle()?.tile(layer, cell)
    }

    /// The properties of the object or tile that a contact, event or query met.
    pub fn properties_of(&self, collider: &Collider) -> Option<&Properties> {
        self.by_handle()?.properties_of(collider)
    }

    /// The object that most likely marks where the player starts: its name, class or layer is
    /// called `player`, `hero`, `spawn`, `start` or a mix such as `PlayerSpawnPoint`.
    pub fn spawn(&self) -> Option<&Object> {
        find_spawn(self.map())
    }
}
