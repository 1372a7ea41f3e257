//! The tilesets, templates and images that a map refers to, each taken once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::dialect;
use super::dialect::{ImageReference, each};
use super::object::Draft;
use super::tileset::{Tileset, Tilesets};
use crate::document::{Element, Files};
use crate::error::{Error, ErrorKind};
use crate::limits::Budget;
use crate::map::Images;

/// The editor goes three files deep: template, tileset, template of a tile's shape. Going by depth
/// also catches the circles in which a file has a new path each time round.
const DEEPEST_REFERENCE: usize = 8;

/// What messages call a kind of file, and how to know one.
struct FileKind(&'static str, fn(Element) -> bool);

const TILESET: FileKind = FileKind("Tiled tileset", dialect::is_tileset);
const TEMPLATE: FileKind = FileKind("Tiled template", dialect::is_template);

pub(super) struct Library<'a, 'resolver> {
    files: &'a mut Files<'resolver>,
    pub(super) budget: Budget,
    pub(super) images: Images,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Draft>>,
    /// The files that are being read, from the outermost inward.
    open: Vec<PathBuf>,
}

impl<'a, 'resolver> Library<'a, 'resolver> {
    pub(super) fn new(files: &'a mut Files<'resolver>) -> Self {
        let (budget, images, tilesets, templates, open) = Default::default();
        Self { files, budget, images, tilesets, templates, open }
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

    fn tileset(&mut self, element: Element) -> Result<Rc<Tileset>, Error> {
        let Some(path) = element.path("source")? else {
            return Tileset::read(element, self).map(Rc::new);
        };
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(known.clone());
        }
        let tileset = self.follow(element, &path, TILESET, Tileset::read)?;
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
            let draft = Draft::read(object, &tilesets, library)?;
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
