//! Finding and reading the `.tiled-project` that a map belongs to.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use super::TILED_KEYS;
use super::dialect::each;
use super::properties::PropertyReader;
use super::types::{Class, Enum, Types, Use};
use crate::document::{Document, Element, Kind};
use crate::error::{Error, ErrorKind};
use crate::files::{File, Resolver, joined};
use crate::limits::{NESTING, PROPERTY_VALUES};
use crate::map::{Notice, Properties};

const EXPECTED: &str = "Tiled project";
/// How many folders are searched. A relative path does not tell where the root is.
const FOLDERS: usize = 12;

/// The types of the project in the map's folder, or else in the nearest above it that has one.
pub(crate) fn find_project(resolver: &dyn Resolver, map: &Path) -> Result<Types, Error> {
    let mut folder = joined(Path::new(""), &map.parent().unwrap_or(map).to_string_lossy());
    // The way down from `folder` to the map, as far as it is known.
    let mut below = PathBuf::new();
    for _ in 0..FOLDERS {
        let Ok(mut names) = resolver.list(&folder) else { break };
        names.retain(|it| {
            Path::new(it).extension().is_some_and(|it| it.eq_ignore_ascii_case("tiled-project"))
        });
        // macOS leaves such a companion of each file on other systems' disks.
        names.retain(|it| !it.as_encoded_bytes().starts_with(b"._"));
        names.sort();
        let mut paths: Vec<_> = names.iter().map(|name| folder.join(name)).collect();
        if paths.len() > 1 {
            let holds_map = |path: &&PathBuf| holds(resolver, path, &folder.join(&below));
            if let [only] = paths.iter().filter(holds_map).collect::<Vec<_>>()[..] {
                paths = vec![only.clone()];
            }
        }
        match &paths[..] {
            [] if folder.has_root() && folder.parent().is_none() => break,
            [] => {}
            [path] => {
                return read_file(
                    resolver,
                    File { is_referenced: true, ..File::open(resolver, path)? },
                );
            }
            _ => {
                return Ok(Types {
                    notices: vec![Notice::SeveralProjects(paths)],
                    ..Types::default()
                });
            }
        }
        below = Path::new(folder.file_name().unwrap_or_default()).join(below);
        folder = joined(&folder, "..");
    }
    Ok(Types::default())
}

/// Whether `folder` is among those that a project lists, or within one.
fn holds(resolver: &dyn Resolver, project: &Path, folder: &Path) -> bool {
    let document =
        File::open(resolver, project).and_then(|it| Document::parse(it, EXPECTED, &[TILED_KEYS]));
    document.is_ok_and(|it| {
        it.root().items("folders").any(|it| folder.starts_with(it.resolve(it.text())))
    })
}

/// The types of the project that the game names.
pub(crate) fn read_project(resolver: &dyn Resolver, path: &Path) -> Result<Types, Error> {
    read_file(resolver, File::open(resolver, path)?)
}

fn read_file(resolver: &dyn Resolver, file: File) -> Result<Types, Error> {
    let document = Document::parse(file, EXPECTED, &[TILED_KEYS])?;
    let root = document.root();
    if root.kind() != Kind::Record || super::is_map(root) || super::is_world(root) {
        return Err(root.error(ErrorKind::WrongKind { expected: EXPECTED }));
    }
    let mut reader = Reader::default();
    reader.types.files.push(document.path().into());
    for written in root.items("propertyTypes") {
        let name = written.label("name")?;
        // The first projects had only enums, and did not say so.
        if written.label("type")?.eq_ignore_ascii_case("class") {
            reader.unread.entry(name).or_default().push(written);
        } else {
            reader.types.enums.entry(name.into()).or_insert(read_enum(written)?);
        }
    }
    for written in root.items("propertyTypes") {
        reader.read_classes(written.label("name")?, 0)?;
    }
    if let Some(path) = root.path("objectTypesFile")? {
        reader.types.files.push(path.clone());
        match File::find(resolver, &path) {
            Ok(file) => {
                reader.read_object_types(Document::parse_list(file, &[TILED_KEYS])?.root())?
            }
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                reader.types.notices.push(Notice::MissingObjectTypes(path));
            }
            Err(cause) => return Err(root.error(ErrorKind::BrokenReference { path, cause })),
        }
    }
    Ok(reader.types)
}

fn read_enum(written: Element) -> Result<Enum, Error> {
    let values = written.items("values").map(|it| it.short(it.text()).map(String::from));
    let are_flags = written.flag("valuesAsFlags")? == Some(true);
    Ok(Enum { values: values.collect::<Result<_, _>>()?, are_flags })
}

#[derive(Default)]
struct Reader<'a> {
    types: Types,
    unread: HashMap<&'a str, Vec<Element<'a>>>,
    filled: u64,
}

impl Reader<'_> {
    /// Reads the classes of this name, after those that their members are of. One that is a member
    /// of itself, which Tiled does not allow, has no defaults there.
    fn read_classes(&mut self, name: &str, depth: u64) -> Result<(), Error> {
        for class in self.unread.remove(name).unwrap_or_default() {
            class.fit(NESTING.check(depth).and(PROPERTY_VALUES.check(class.count_values())))?;
            let (mut within, mut seen) = (Vec::from_iter(class.items("members")), HashSet::new());
            while let Some(element) = within.pop() {
                within.extend(element.children());
                if element.is_named("propertyType") && seen.insert(element.text()) {
                    self.read_classes(element.text(), depth + 1)?;
                }
            }
            let is_for = |(word, _): &(&str, Use)| match class.member("useAs") {
                Some(uses) => uses.children().any(|it| it.text().eq_ignore_ascii_case(word)),
                None => *word == "property",
            };
            let uses = Use::NAMES.into_iter().filter(is_for).map(|(_, it)| it).collect();
            self.add_class(name, uses, class.items("members"))?;
        }
        Ok(())
    }

    /// Before 1.9 the defaults of objects and tiles were in a file of their own.
    fn read_object_types(&mut self, root: Element) -> Result<(), Error> {
        for class in root.children().filter(|it| matches!(it.kind(), Kind::Tag | Kind::Record)) {
            class.fit(PROPERTY_VALUES.check(class.count_values()))?;
            let members = each(class, "property", "properties");
            self.add_class(class.label("name")?, vec![Use::Object, Use::Tile], members)?;
        }
        Ok(())
    }

    fn add_class<'a>(
        &mut self,
        name: &str,
        uses: Vec<Use>,
        members: impl Iterator<Item = Element<'a>>,
    ) -> Result<(), Error> {
        let mut class =
            Class { uses, defaults: Properties::default(), member_types: HashMap::new() };
        let mut reader = PropertyReader::new(&self.types);
        reader.filled = self.filled;
        for member in members {
            let (name, mut default) = (member.label("name")?, reader.property(member, 1)?);
            default.is_default = true;
            class.defaults.set(name, default);
            let types = [member.label("type")?, member.label("propertyType")?];
            class.member_types.insert(name.into(), types.map(String::from));
        }
        self.filled = reader.filled;
        self.types.add_class(name, class);
        Ok(())
    }
}
