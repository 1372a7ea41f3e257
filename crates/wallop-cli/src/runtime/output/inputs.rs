//! The files that a command reads, or that those refer to.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use wallop_import::Loader;

/// What no output may replace. Its clones share what they have found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs(Rc<[InputFile]>);

/// A file on the command line.
#[derive(Debug)]
struct InputFile {
    path: PathBuf,
    /// All that it has referred to since the command began.
    references: RefCell<BTreeSet<PathBuf>>,
}

impl Inputs {
    pub(crate) fn new<'a>(given: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let input =
            |path: &PathBuf| InputFile { path: path.clone(), references: RefCell::default() };
        Self(given.into_iter().map(input).collect())
    }

    /// These and `more`.
    pub(crate) fn and<'a>(&self, more: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let own = self.0.iter().map(|it| it.path.clone());
        Self::new(&own.chain(more.into_iter().cloned()).collect::<Vec<_>>())
    }

    /// Adds what the files refer to now.
    pub(crate) fn refresh(&self) {
        for InputFile { path, references } in &*self.0 {
            // An editor that opens the target of a link looks for its art beside the target.
            let target = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
            let found = target.iter().chain([path]).flat_map(|it| Loader::new().references(it));
            references.borrow_mut().extend(found);
        }
    }

    /// Fails if `output` is one of them, by whatever name.
    pub(super) fn require_other(&self, output: &Path) -> io::Result<()> {
        if self.0.iter().any(|input| is_same_file(&input.path, output)) {
            return Err(io::Error::other("it is also given as an input"));
        }
        self.refresh();
        let refers = |input: &&InputFile| {
            input.references.borrow().iter().any(|it| is_same_file(it, output))
        };
        self.0.iter().find(refers).map_or(Ok(()), |InputFile { path, .. }| {
            let path = path.display();
            Err(io::Error::other(format!(
                "{path} refers to it, and the picture is drawn from that file"
            )))
        })
    }
}

/// Whether `path` leads to `output`, or would once that is written.
pub(crate) fn is_same_file(path: &Path, output: &Path) -> bool {
    if path.exists() {
        // The comparison opens both, and opening a pipe might never end.
        let are_plain = path.is_file() && output.is_file();
        return are_plain && same_file::is_same_file(path, output).unwrap_or(false);
    }
    // Neither the importer nor many file systems tell names apart by their case.
    let place = |path: &Path| {
        let folder = Path::new(".").join(path.parent()?).canonicalize().ok()?;
        Some((folder, path.file_name()?.to_string_lossy().to_lowercase()))
    };
    path == output || place(path).is_some_and(|it| Some(it) == place(output))
}
