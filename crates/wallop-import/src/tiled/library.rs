//! The tilesets and templates that a map refers to, each read once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::object::Draft;
use super::tileset::{Tileset, Tilesets};
use super::xml::{self, Element, FileKind};
use crate::files::{Files, Source};
use crate::{Error, ErrorKind};

/// The editor goes three files deep: template, tileset, template of a tile's shape. Going by depth
/// also catches the circles in which a file has a new path each time round.
const DEEPEST_REFERENCE: u32 = 8;

pub(super) struct Library<'a> {
    files: &'a dyn Files,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Draft>>,
    depth: u32,
}

impl<'a> Library<'a> {
    pub(super) fn new(files: &'a dyn Files) -> Self {
        Self { files, tilesets: HashMap::new(), templates: HashMap::new(), depth: 0 }
    }

    /// The tilesets that a map or template lists.
    pub(super) fn tilesets(&mut self, owner: Element) -> Result<Tilesets, Error> {
        let entry =
            |it: Element| Ok((it.required("firstgid", Element::integer)?, self.tileset(it)?));
        Ok(Tilesets::new(owner.all("tileset").map(entry).collect::<Result<_, _>>()?))
    }

    fn tileset(&mut self, element: Element) -> Result<Rc<Tileset>, Error> {
        let Some(reference) = element.attribute("source") else {
            return Tileset::read(element, self).map(Rc::new);
        };
        let path = element.source.resolve(reference);
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(known.clone());
        }
        let tileset = self.follow(element, &path, xml::TILESET, Tileset::read)?;
        self.tilesets.insert(path, tileset.clone());
        Ok(tileset)
    }

    /// The template of an object, if it has one.
    pub(super) fn template(&mut self, object: Element) -> Result<Option<Rc<Draft>>, Error> {
        let Some(reference) = object.attribute("template") else { return Ok(None) };
        let path = object.source.resolve(reference);
        if let Some(known) = self.templates.get(&path) {
            return Ok(Some(known.clone()));
        }
        let template = self.follow(object, &path, xml::TEMPLATE, |root, library| {
            let tilesets = library.tilesets(root)?;
            Draft::read(
                root.required("object", |root, tag| Ok(root.child(tag)))?,
                &tilesets,
                library,
            )
        })?;
        self.templates.insert(path, template.clone());
        Ok(Some(template))
    }

    fn follow<T>(
        &mut self,
        from: Element,
        path: &Path,
        kind: FileKind,
        read: impl FnOnce(Element, &mut Self) -> Result<T, Error>,
    ) -> Result<Rc<T>, Error> {
        if self.depth == DEEPEST_REFERENCE {
            return Err(from.error(ErrorKind::Circular));
        }
        let broken = |cause| from.error(ErrorKind::BrokenReference { path: path.into(), cause });
        let bytes = self.files.read(path).map_err(broken)?;
        self.depth += 1;
        let result = xml::parse(Source::new(path, &bytes), kind, |root| read(root, self));
        self.depth -= 1;
        result.map(Rc::new)
    }
}
