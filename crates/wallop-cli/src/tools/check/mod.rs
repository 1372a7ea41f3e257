//! `wallop check`: what collides in a file and why, and what is probably a mistake.

pub(crate) mod flaws;
mod map;
mod print;
mod report;
mod rules_file;
mod sprite;
mod warnings;

use clap::Args;
use std::path::Path;
use std::path::PathBuf;

use serde_json::json;
use wallop_import::{Disk, Error, Finding, Loader, Reason};

pub(crate) use flaws::{Flaw, Walker};
use report::Report;
use rules_file::RulesFile;

use super::describe::counted;
use super::reading::{MapOptions, Opened, SpriteOptions, idle};
use crate::runtime::{Failure, complain, row, say};

pub(crate) fn run(args: &CheckArgs) -> Result<(), Failure> {
    let loader = args.map.loader(Disk)?;
    let rules_file =
        args.write_rules.as_ref().map(|path| RulesFile::new(path, args)).transpose()?;
    let mut used = Used::default();
    let mut outcomes: Vec<_> =
        args.files.iter().map(|it| check(it, args, &loader, &mut used)).collect();
    // A flag is idle only if it changes nothing in any of the files, which takes all of them to tell.
    let all_load = outcomes.iter().all(|it| it.as_ref().is_ok_and(|it| it.errors.is_empty()));
    if let (true, Some(Ok(last))) = (all_load, outcomes.last_mut()) {
        let flags = idle(args.sprite.corrections(&args.map), used.names);
        let rules = args.map.rules.as_ref().map(|path| loader.read_rules(path)).transpose()?;
        let rules = rules.map(|it| it.unused(&used.findings)).into_iter().flatten().map(idle_rule);
        last.warnings.extend(flags.chain(rules).map(warnings::idle_flag));
    }

    for (index, (path, outcome)) in args.files.iter().zip(&outcomes).enumerate() {
        outcome.iter().flat_map(|report| &report.errors).for_each(complain);
        match outcome {
            Ok(report) if args.json => print::json(report),
            Ok(report) => {
                if index > 0 {
                    say("");
                }
                print::text(report);
            }
            Err(error) => {
                complain(explained(error));
                if args.json {
                    print::json(
                        &json!({"file": path.to_string_lossy(), "error": error.to_string()}),
                    );
                }
            }
        }
    }
    if let Some(path) =
        rules_file.as_ref().map(RulesFile::write).transpose()?.filter(|_| !args.json)
    {
        row("wrote", path.display());
    }
    let warnings = outcomes.iter().flatten().map(|report| report.warnings.len()).sum();
    if !all_load {
        Err(Failure::AlreadyTold)
    } else if args.strict && warnings > 0 {
        Err(Failure::Other(format!("{} under --strict", counted(warnings, "warning")).into()))
    } else {
        Ok(())
    }
}

/// With the flag that gets round it, if there is one.
fn explained(error: &Error) -> String {
    let extension = error.missing_file().filter(|it| *it != error.file).and_then(Path::extension);
    match extension
        .is_some_and(|it| ["tsx", "tsj"].iter().any(|known| it.eq_ignore_ascii_case(known)))
    {
        true => format!("{error}. To go on without it, pass --allow-missing-tilesets"),
        false => error.to_string(),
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
    /// Write the rules file that does what --rules, --solid, --plank and --ignore do here
    #[arg(long, value_name = "OUT.toml")]
    pub(crate) write_rules: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) map: MapOptions,
    #[command(flatten)]
    pub(crate) walker: Walker,
    #[command(flatten)]
    pub(crate) sprite: SpriteOptions,
}
