//! Other people's files, from `../shared/corpus` beside the workspace. They are not part of this
//! repository. The program's tests use this module too.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// `None` if there is no `../shared`, as in a plain checkout.
pub(crate) fn corpus() -> Option<PathBuf> {
    let corpus = corpus_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared"));
    if corpus.is_none() {
        // The test harness would swallow `eprintln!`.
        _ = writeln!(io::stderr(), "skipped the corpus: ../shared is absent");
    }
    corpus
}

/// Panics if `shared` is there without a corpus, since the tests were then meant to run.
pub(crate) fn corpus_in(shared: &Path) -> Option<PathBuf> {
    shared.symlink_metadata().ok()?;
    let corpus = shared.join("corpus");
    assert!(corpus.is_dir(), "there is no corpus in {}", shared.display());
    Some(corpus)
}
