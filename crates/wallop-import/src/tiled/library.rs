//! The tilesets, templates and images that a map refers to, each taken once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::dialect;
use super::dialect::{ImageReference, each};
use super::object::Draft;
use super::properties::PropertyReader;
use super::tileset::{TileSource, Tilesets};
use super::types::Types;
use crate::document::{Element, Files};
use crate::error::{Error, ErrorKind};
use crate::geometry::Point;
use crate::limits::Budget;
use crate::map::{Images, Notice};

/// The editor goes three files deep: template, tileset, template of a tile's shape. Going by depth
/// also catches the circles in which a file has a new path each time round.
const DEEPEST_REFERENCE: usize = 8;

/// What messages call a kind of file, and how to know one.
struct FileKind(&'static str, fn(Element) -> bool);

const TILESET: FileKind = FileKind("Tiled tileset", dialect::is_tileset);
const TEMPLATE: FileKind = FileKind("Tiled template", dialect::is_template);

/// What becomes of a map whose tileset is not found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum MissingTilesets {
    #[default]
    Refused,
    Allowed,
}

/// Whether a reference is to a resource within Tiled's program, as its tileset for automapping is.
pub(crate) fn is_built_in(reference: &str) -> bool {
    reference.starts_with(":/") || reference.starts_with("qrc:/")
}

pub(super) struct Library<'a, 'resolver> {
    files: &'a mut Files<'resolver>,
    pub(super) budget: Budget,
    pub(super) images: Images,
    pub(super) properties: PropertyReader<'a>,
    missing: MissingTilesets,
    /// The size of the map's cells.
    cell: Point,
    tilesets: HashMap<PathBuf, Rc<TileSource>>,
    templates: HashMap<PathBuf, Rc<Draft>>,
    /// The files that are being read, from the outermost inward.
    open: Vec<PathBuf>,
}

impl<'a, 'resolver> Library<'a, 'resolver> {
    pub(super) fn new(
        files: &'a mut Files<'resolver>,
        types: &'a Types,
        missing: MissingTilesets,
        cell: Point,
    ) -> Self {
        let (budget, images, tilesets, templates, open) = Default::default();
        let properties = PropertyReader::new(types);
        Self { files, budget, images, properties, missing, cell, tilesets, templates, open }
    }

    pub(super) fn image(&mut self, image: ImageReference) -> Option<usize> {
        Some(self.images.add(image.path?, image.transparent))
    }

    /// The tilesets that a map or template lists.
    pub(super) fn tilesets(&mut self, owner: Element) -> Result<Tilesets, Error> {
        let entry =
            |it: Element| Ok((it.required("firstgid", Element::integer)?, self.tileset(it)?));
        Ok(Tilesets::new(each(owner, "tileset", "tilesets").map(entry).collect::<Result<_, _>>()?))
    }

    fn tileset(&mut self, element: Element) -> Result<Rc<TileSource>, Error> {
        let Some(path) = element.path("source")? else {
            return TileSource::read(element, None, self).map(Rc::new);
        };
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(known.clone());
        }
        let read = |root: Element, library: &mut Self| TileSource::read(root, Some(&path), library);
        let tileset = match is_built_in(element.label("source")?) {
            true => Rc::new(TileSource::blank(&path, self.cell)),
            false => match self.follow(element, &path, TILESET, read) {
                Err(error)
                    if self.missing == MissingTilesets::Allowed
                        && error.missing_file() == Some(&path) =>
                {
                    self.files.note_missing(element, &path)?;
                    self.properties.notices.insert(Notice::MissingTileset(path.clone()));
                    Rc::new(TileSource::blank(&path, self.cell))
                }
                tileset => tileset?,
            },
        };
        self.tilesets.insert(path, tileset.clone());
        Ok(tileset)
    }

    /// The template of an object, if it has one.
    pub(super) fn template(&mut self, object: Element) -> Result<Option<Rc<Draft>>, Error> {
        let Some(path) = object.path("template")? else { return Ok(None) };
        if let Some(known) = self.templates.get(&path) {
            return Ok(Some(known.clone()));
        }
        let template = self.follow(object, &path, TEMPLATE, |root, library| {
            let tilesets = library.tilesets(root)?;
            let object = root.child("object").ok_or_else(|| root.missing("object"))?;
            let draft = Draft::read(object, &tilesets, library)?.of_template(&path);
            object.fit(library.budget.details(draft.details()))?;
            Ok(draft)
        })?;
        self.templates.insert(path, template.clone());
        Ok(Some(template))
    }

    fn follow<T>(
        &mut self,
        from: Element,
        path: &Path,
        FileKind(expected, is_expected): FileKind,
        read: impl FnOnce(Element, &mut Self) -> Result<T, Error>,
    ) -> Result<Rc<T>, Error> {
        if self.open.len() == DEEPEST_REFERENCE || self.open.iter().any(|it| it == path) {
            return Err(from.error(ErrorKind::Circular));
        }
        let document = self.files.follow(from, path, expected)?;
        if !is_expected(document.root()) {
            return Err(document.root().error(ErrorKind::WrongKind { expected }));
        }
        self.open.push(path.into());
        let result = read(document.root(), self);
        self.open.pop();
        result.map(Rc::new)
    }
}
