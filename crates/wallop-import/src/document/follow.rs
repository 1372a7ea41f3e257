use std::path::{Path, PathBuf};

use super::Document;
use super::element::Element;
use super::json::JsonKeys;
use crate::error::{Error, ErrorKind};
use crate::files::{File, Resolver};
use crate::limits::{FILES, TOTAL_BYTES};

/// Follows the references of one load, and keeps count of them.
pub(crate) struct Files<'a> {
    resolver: &'a dyn Resolver,
    pub(crate) read: Vec<PathBuf>,
    bytes: u64,
    keys: &'a [JsonKeys],
}

impl<'a> Files<'a> {
    pub(crate) fn new(resolver: &'a dyn Resolver, first: &Path, keys: &'a [JsonKeys]) -> Self {
        Self { resolver, read: vec![first.into()], bytes: 0, keys }
    }

    /// Counts a file that was looked for in vain. It is still one to watch.
    pub(crate) fn note_missing(&mut self, from: Element, path: &Path) -> Result<(), Error> {
        self.read.push(path.into());
        from.fit(FILES.check(self.read.len() as u64))
    }

    /// Parses the file at `path`, which `from` refers to.
    pub(crate) fn follow(
        &mut self,
        from: Element,
        path: &Path,
        expected: &'static str,
    ) -> Result<Document, Error> {
        let broken = |cause| from.error(ErrorKind::BrokenReference { path: path.into(), cause });
        let file = File::find(self.resolver, path).map_err(broken)?;
        self.bytes += file.bytes.len() as u64;
        self.read.push(file.path.clone());
        from.fit(TOTAL_BYTES.check(self.bytes).and(FILES.check(self.read.len() as u64)))?;
        Document::parse(file, expected, self.keys)
    }
}
