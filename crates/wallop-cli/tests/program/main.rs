//! The built program, run as a user would run it, with no display.

mod games;
mod maps;

use std::path::Path;
use std::process::Command;

const TOUR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/tour.tmx");

#[derive(Debug)]
struct Run {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    fn passed(self) -> Self {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""), "{self:#?}");
        self
    }

    #[track_caller]
    fn failed_with(self, cause: &str) -> Self {
        assert!(self.code == Some(1) && self.stderr.contains(cause), "{self:#?}");
        self
    }

    /// The rest of the line that starts with `label`.
    #[track_caller]
    fn row(&self, label: &str) -> &str {
        let row = self.stdout.lines().find_map(|line| line.strip_prefix(label));
        row.unwrap_or_else(|| panic!("no {label} in {self:#?}")).trim()
    }

    #[track_caller]
    fn figure(&self, label: &str) -> u64 {
        self.row(label).split(' ').next().unwrap().parse().unwrap()
    }
}

fn wallop() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wallop"));
    command.env_remove("DISPLAY");
    command
}

fn bot(map: impl AsRef<Path>, options: &[&str]) -> Run {
    Run::of(wallop().arg("play").arg(map.as_ref()).arg("--headless").args(options))
}
