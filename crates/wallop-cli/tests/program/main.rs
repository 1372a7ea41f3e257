//! The built program, run as a user would run it, with no display.

mod check;
mod corpus;
#[path = "../../../wallop-import/tests/common/corpus_folder.rs"]
mod corpus_folder;
mod games;
mod left_out;
mod maps;
mod network;
mod outputs;
mod render;
mod replays;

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

/// Files for the program to run among.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| std::fs::write(folder.path(name), text).unwrap());
        folder
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    /// Words are parted by spaces.
    fn run(&self, line: &str) -> Run {
        Run::of(wallop().current_dir(&self.0).args(line.split(' ')))
    }
}

/// A map of 20 by 12 tiles of 16 px that holds `layers`.
fn map_of(layers: &str) -> String {
    format!(r#"<map width="20" height="12" tilewidth="16" tileheight="16">{layers}</map>"#)
}

/// Such a map with these rectangles in a layer called `collision`.
fn boxes(rects: &[[f32; 4]], more: &str) -> String {
    let objects = (1..).zip(rects).map(|(id, [x, y, w, h])| {
        format!(r#"<object id="{id}" x="{x}" y="{y}" width="{w}" height="{h}"/>"#)
    });
    map_of(&format!(
        r#"<objectgroup name="collision">{}{more}</objectgroup>"#,
        String::from_iter(objects)
    ))
}

const CLIPS: &str = "version = 1
    [clips.punch]
    ticks = 4
    hurt.body = [-8, -40, 16, 40]
    frames = [{}, { attack.fist = [8, -30, 20, 10] }]";
