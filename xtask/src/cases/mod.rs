//! Runs worked examples of the rules. `cases/README.md` describes the files.

mod check;
mod fighters;
mod format;
mod shots;
mod stage;
mod steps;
mod turn;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use wallop::Direction;

use format::{Case, Step};
use stage::Stage;
use turn::Turn;

/// Each case is read by itself, so that a fault in one leaves the others running.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    case: Vec<toml::Table>,
}

/// Prints each failure and a count, and returns whether all passed.
pub(crate) fn run(paths: &[PathBuf]) -> bool {
    let mut results = Vec::new();
    for path in paths {
        run_path(path, &mut results);
    }
    let failures: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).collect();
    for failure in &failures {
        println!("FAILED {failure:#}");
    }
    println!("{} passed, {} failed", results.len() - failures.len(), failures.len());
    failures.is_empty()
}

fn run_path(path: &Path, results: &mut Vec<Result<()>>) {
    let place = || path.display().to_string();
    let outcomes = files_under(path).and_then(|files| {
        ensure!(!files.is_empty(), "it holds no .toml file");
        Ok(files)
    });
    match outcomes {
        Ok(files) => results.extend(files.iter().flat_map(|file| run_file(file))),
        Err(error) => results.push(Err(error).with_context(place)),
    }
}

fn files_under(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        let path = entry?.path();
        if path.is_dir() || path.extension().is_some_and(|extension| extension == "toml") {
            files.extend(files_under(&path)?);
        }
    }
    files.sort();
    Ok(files)
}

fn run_file(path: &Path) -> Vec<Result<()>> {
    let read = || -> Result<File> { Ok(toml::from_str(&fs::read_to_string(path)?)?) };
    let run = |case: toml::Table| {
        let name = case.get("name").map_or("a case with no name".into(), ToString::to_string);
        run_case(case, path).with_context(|| format!("{}: {name}", path.display()))
    };
    match read() {
        Ok(file) => file.case.into_iter().map(run).collect(),
        Err(error) => vec![Err(error.context(path.display().to_string()))],
    }
}

/// A case of moves and shifts is run again under each other gravity, turned to match.
fn run_case(case: toml::Table, file: &Path) -> Result<()> {
    let case: Case = case.try_into()?;
    run_turned(&case, Turn::NONE, file)?;
    let others = [Direction::Left, Direction::Up, Direction::Right]
        .into_iter()
        .filter(|_| case.can_be_turned());
    others.map(Turn).try_for_each(|turn| {
        run_turned(&case, turn, file)
            .with_context(|| format!("turned so that down is {:?}", turn.0))
    })
}

fn run_turned(case: &Case, turn: Turn, file: &Path) -> Result<()> {
    let mut stage = Stage::new(case, turn, file.parent().unwrap_or(Path::new("")))?;
    for (index, step) in case.steps.iter().enumerate() {
        let verb = step.get("do").and_then(toml::Value::as_str).unwrap_or("?");
        let run = Step::parse(step.clone()).and_then(|step| run_step(&mut stage, &step));
        run.with_context(|| format!("step {} ({verb})", index + 1))?;
    }
    Ok(())
}

fn run_step(stage: &mut Stage, step: &Step) -> Result<()> {
    let mut all = check::Observed::default();
    for repeat in 1..=step.times {
        let observed = stage.perform(&step.action, repeat)?;
        step.each.verify(&observed).with_context(|| format!("repeat {repeat}"))?;
        all = observed.after(all);
    }
    step.want.verify(&all)
}
