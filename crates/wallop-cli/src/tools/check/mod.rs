//! `wallop check`: what collides in a file and why, and what is probably a mistake.

pub(crate) mod flaws;
mod map;
mod print;
mod report;
mod sprite;
mod warnings;

use clap::Args;
use std::path::Path;
use std::path::PathBuf;

use serde_json::json;
use wallop_import::{Disk, Error, Finding, Loader, Reason};

pub(crate) use flaws::{Flaw, Walker};
use report::Report;

use super::describe::counted;
use super::reading::{MapOptions, Opened, SpriteOptions, idle};
use crate::runtime::{Failure, complain, say};

pub(crate) fn run(args: &CheckArgs) -> Result<(), Failure> {
    let loader = args.map.loader(Disk)?;
    let mut used = Used::default();
    let mut outcomes: Vec<_> =
        args.files.iter().map(|it| check(it, args, &loader, &mut used)).collect();
    // A flag is idle only if it changes nothing in any of the files, which takes all of them to tell.
    if let (true, Some(Ok(last))) = (outcomes.iter().all(Result::is_ok), outcomes.last_mut()) {
        let flags = idle(args.sprite.corrections(&args.map), used.names);
        let rules = args.map.rules.as_ref().map(|path| loader.read_rules(path)).transpose()?;
        let rules = rules.map(|it| it.unused(&used.findings)).into_iter().flatten().map(idle_rule);
        last.warnings.extend(flags.chain(rules).map(warnings::idle_flag));
    }

    for (index, (path, outcome)) in args.files.iter().zip(&outcomes).enumerate() {
        match outcome {
            Ok(report) if args.json => print::json(report),
            Ok(report) => {
                if index > 0 {
                    say("");
                }
                print::text(report);
            }
            Err(error) => {
                complain(error);
                if args.json {
                    print::json(
                        &json!({"file": path.to_string_lossy(), "error": error.to_string()}),
                    );
                }
            }
        }
    }
    let warnings = outcomes.iter().flatten().map(|report| report.warnings.len()).sum();
    if outcomes.iter().any(Result::is_err) {
        Err(Failure::AlreadyTold)
    } else if args.strict && warnings > 0 {
        Err(Failure::Other(format!("{} under --strict", counted(warnings, "warning")).into()))
    } else {
        Ok(())
    }
}

/// The corrections that had an effect, by name, and all that was found.
#[derive(Default)]
struct Used {
    names: Vec<String>,
    findings: Vec<Finding>,
}

fn idle_rule(reason: Reason) -> String {
    format!("nothing is decided {reason}, of --rules")
}

fn check(path: &Path, args: &CheckArgs, loader: &Loader, used: &mut Used) -> Result<Report, Error> {
    let report = match Opened::new(path, loader, &args.map, &args.sprite)? {
        Opened::Map(project) => map::check(&project, args, used)?,
        Opened::Sprite(sheet) => {
            used.names.extend(args.sprite.used(&args.map, &sheet));
            sprite::check(&sheet)
        }
    };
    Ok(Report { file: path.to_string_lossy().into(), ..report })
}

#[derive(Debug, Args)]
pub(crate) struct CheckArgs {
    /// Tiled maps and worlds, LDtk projects, Aseprite files and their exports, or clip files
    #[arg(value_name = "FILE", required = true)]
    pub(crate) files: Vec<PathBuf>,
    /// Exit 1 on a warning too
    #[arg(long)]
    pub(crate) strict: bool,
    /// Print one JSON object for each file, on a line of its own
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) map: MapOptions,
    #[command(flatten)]
    pub(crate) walker: Walker,
    #[command(flatten)]
    pub(crate) sprite: SpriteOptions,
}
