//! Finding the files that a file refers to, without loading it.
//!
//! The readers stop at the first mistake and pass over what they do not need. This search does
//! neither, so it goes by the names that paths have in any of the formats.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::document::{Document, Element, Kind};
use crate::files::{File, Resolver, Source};
use crate::ldtk;
use crate::limits::{CLIP_FILE_BYTES, NAME_BYTES, SEARCHED_FILES};
use crate::project::{MAP_KEYS, Settings};
use crate::sheet::{beside_sheet, is_sheet};
use crate::tiled;

/// The attributes and members that hold a path, in Tiled and in LDtk.
const PATHS: [&str; 6] = ["source", "template", "image", "relPath", "bgRelPath", "externalRelPath"];
/// These hold the user's own values. JSON does not always say which of them are files.
const PROPERTIES: [&str; 3] = ["properties", "tileproperties", "__value"];

pub(crate) fn find(settings: &Settings, path: &Path) -> Vec<PathBuf> {
    let resolver = &*settings.resolver;
    let mut search = Search { resolver, found: BTreeSet::new(), unread: Vec::new() };
    match File::open(resolver, path) {
        Ok(file) if is_sheet(&file.bytes) => search.sheet(file),
        Ok(file) => {
            if search.map(file, path) == Some(Editor::Tiled) {
                let types = settings.tiled_types(path);
                search.found.extend(types.map_or_else(|broken| vec![broken.file], |it| it.files));
            }
        }
        Err(_) => {}
    }
    for _ in 0..SEARCHED_FILES {
        let Some(Reference { path, made_by }) = search.unread.pop() else { break };
        if let Ok(file) = File::find(resolver, &path) {
            search.found.insert(file.path.clone());
            search.map(file, &made_by);
        }
    }
    search.found.remove(path);
    search.found.into_iter().collect()
}

struct Search<'a> {
    resolver: &'a dyn Resolver,
    found: BTreeSet<PathBuf>,
    unread: Vec<Reference>,
}

#[derive(PartialEq)]
enum Editor {
    Tiled,
    Other,
}

struct Reference {
    path: PathBuf,
    made_by: PathBuf,
}

impl Search<'_> {
    fn add(&mut self, path: PathBuf, made_by: &Path) {
        if self.found.insert(path.clone()) {
            self.unread.push(Reference { path, made_by: made_by.into() });
        }
    }

    fn sheet(&mut self, file: File) {
        let is_small = CLIP_FILE_BYTES.check(file.bytes.len() as u64).is_ok();
        let as_toml = is_small.then(|| File::given(&file.path, file.bytes.clone()));
        let document =
            Document::salvage(file, MAP_KEYS).or_else(|| Document::parse_toml(as_toml?).ok());
        let Some(document) = document else { return };
        let (root, sheet) = (document.root(), document.path());
        if let Ok(Some(image)) = root.member("meta").unwrap_or(root).path("image") {
            if File::find(self.resolver, &image).is_err() {
                self.add(beside_sheet(sheet, &image), sheet);
            }
            self.add(image, sheet);
        }
    }

    /// A map, or a file that one leads to.
    fn map(&mut self, file: File, referrer: &Path) -> Option<Editor> {
        let document = Document::salvage(file, MAP_KEYS)?;
        let root = document.root();
        // The paths in an external level start from its project's folder.
        let base = if ldtk::is_level(root) { referrer } else { document.path() };
        self.element(root, base, false);
        if tiled::is_world(root) {
            let maps = tiled::list_maps(root, self.resolver).unwrap_or_default();
            maps.into_iter().filter_map(|it| it.file).for_each(|path| self.add(path, base));
        }
        Some(if tiled::is_map(root) || tiled::is_world(root) {
            Editor::Tiled
        } else {
            Editor::Other
        })
    }

    fn element(&mut self, element: Element, base: &Path, is_in_properties: bool) {
        let is_among = |names: &[&str]| names.iter().any(|name| element.is_named(name));
        let is_in_properties = is_in_properties || is_among(&PROPERTIES);
        let text = element.text();
        let is_path = element.kind() == Kind::Text
            && NAME_BYTES.check(text.len() as u64).is_ok()
            && if is_in_properties { has_extension(text) } else { is_among(&PATHS) };
        if is_path && !text.trim().is_empty() && !tiled::is_built_in(text) {
            self.add(Source::new(base, &[]).resolve(text), base);
        }
        element.children().for_each(|child| self.element(child, base, is_in_properties));
    }
}

/// As `theme.mp3` has, and neither `0.5` nor `Go on. Jump!`.
fn has_extension(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(_, ending)| {
        ending.starts_with(char::is_alphabetic) && ending.chars().all(char::is_alphanumeric)
    })
}
