//! The rules file that stands for the flags of a command line.

use std::io;
use std::path::Path;

use wallop_import::{Disk, Resolver, Rules};

use super::CheckArgs;
use super::print::to_json;
use crate::runtime::{Failure, FileKind, Inputs, Output, RULES_HEADER};

pub(super) struct RulesFile {
    output: Output,
    text: String,
}

impl RulesFile {
    /// Fails before anything is checked if `path` may not be written.
    pub(super) fn new(
        path: &Path,
        CheckArgs { files, map, .. }: &CheckArgs,
    ) -> Result<Self, Failure> {
        let inputs = Inputs::new(files.iter().chain(&map.rules).chain(&map.tiled_project));
        let output = Output::new(path, FileKind::Rules, &inputs)?;
        let mut text = match &map.rules {
            Some(rules) => {
                let bytes = Disk.read(rules).map_err(|cause| output.failure(cause))?;
                // A table at the end overrules all that is above it, as the flags do.
                format!("{}\n\n[[correction]]\n", String::from_utf8_lossy(&bytes).trim_end())
            }
            None => format!("{RULES_HEADER}\nversion = 1\n"),
        };
        for (key, names) in [("solid", &map.solid), ("plank", &map.plank), ("ignore", &map.ignore)]
        {
            // A string of JSON is one of TOML too.
            let names: Vec<_> = names.iter().filter(|it| !it.is_empty()).map(to_json).collect();
            text.extend((!names.is_empty()).then(|| format!("{key} = [{}]\n", names.join(", "))));
        }
        match Rules::from_toml(&text) {
            Ok(_) => Ok(Self { output, text }),
            Err(error) => Err(output.failure(io::Error::other(error.kind))),
        }
    }

    pub(super) fn write(&self) -> Result<&Path, Failure> {
        self.output.write(self.text.as_bytes()).map(|()| self.output.path())
    }
}
