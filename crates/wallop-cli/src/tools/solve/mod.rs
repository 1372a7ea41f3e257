//! `wallop solve`: can this level be finished with this hero?

mod ends;
mod error;
mod from_above;
mod moving_parts;
mod picture;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use wallop::{Bounds, Input, View};
use wallop_import::Disk;
use wallop_nav::{Agent, Progress, Puzzle, Verdict};

use ends::{Ends, Mark};
use error::SolveError;
use report::Report;

use super::play::{self, Images, MapFile, PlayedMap};
use super::reading::MapOptions;
use crate::runtime::{Failure, FileKind, GifRecorder, Output, row};

/// How long it works between two lines of progress.
const QUIET: Duration = Duration::from_secs(2);

#[derive(Debug, Args)]
pub(crate) struct SolveArgs {
    /// A map from Tiled or LDtk
    #[arg(value_name = "MAP")]
    file: PathBuf,
    /// The goal: an object's name or class, or a point [default: goal, exit or finish]
    #[arg(long, value_name = "NAME|X,Y", allow_hyphen_values = true)]
    to: Option<Mark>,
    /// Where the hero's feet start [default: the spawn point]
    #[arg(long, value_name = "NAME|X,Y", allow_hyphen_values = true)]
    from: Option<Mark>,
    /// Take the hero's size and settings from a TOML file
    #[arg(long, value_name = "FILE")]
    hero: Option<PathBuf>,
    /// The most ticks of the controller that the search may play
    #[arg(long, value_name = "TICKS", default_value_t = Puzzle::BUDGET)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    budget: u64,
    /// Print one line of JSON, with the input of each tick
    #[arg(long)]
    json: bool,
    /// Draw the route and what can be reached, over the art
    #[arg(short, long, value_name = "OUT.png", value_parser = PathBufValueParser::new().try_map(png))]
    output: Option<PathBuf>,
    /// Record the run as an animated GIF
    #[arg(long, value_name = "FILE.gif")]
    record: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) map: MapOptions,
}

fn png(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_png = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
    is_png.then_some(path).ok_or("it must end in .png")
}

/// What the search found, in either view.
#[derive(Debug)]
struct Findings {
    verdict: Verdict,
    inputs: Vec<Input>,
    trail: Vec<Bounds>,
    /// One for each of [`Ends::pickups`].
    pickups: Vec<Verdict>,
    reach: Vec<Bounds>,
    traps: Vec<Bounds>,
    ticks_searched: u64,
    is_out_of_budget: bool,
}

pub(crate) fn run(args: &SolveArgs) -> Result<(), Failure> {
    let file =
        MapFile { path: args.file.clone(), options: args.map.clone(), hero: args.hero.clone() };
    let is_seen = args.output.is_some() || args.record.is_some();
    let (stage, level) =
        PlayedMap::open(&file, Disk, if is_seen { Images::Read } else { Images::Skipped })?;
    let inputs = file.inputs();
    let output =
        args.output.as_deref().map(|it| Output::new(it, FileKind::Png, &inputs)).transpose()?;
    let gif = args.record.as_deref().map(|it| GifRecorder::new(it, &inputs)).transpose()?;

    let ends = Ends::new(&stage, &level, args.from.as_ref(), args.to.as_ref())?;
    let mut found = match stage.view {
        View::Top => from_above::search(&stage, &ends)?,
        _ => search(&stage, &ends, args.budget)?,
    };
    let moving_parts = moving_parts::find(&level);
    if !moving_parts.is_empty() {
        // The bound holds only of scenery that stands still.
        let verdicts = found.pickups.iter_mut().chain([&mut found.verdict]);
        verdicts.filter(|it| **it == Verdict::Impossible).for_each(|it| *it = Verdict::NotFound);
    }
    let report = Report::new(&stage, &ends, &found, moving_parts);
    if args.json {
        report.print_json()
    } else {
        report.print()
    }

    let tell = |label: &str, what: String| _ = (!args.json).then(|| row(label, what));
    if let Some(output) = output {
        let (bytes, size) =
            picture::draw(&stage, &ends, &found).map_err(|it| output.failure(it))?;
        output.write(&bytes)?;
        tell("wrote", format!("{}, {} x {} px", output.path().display(), size.x, size.y));
    }
    if let Some(mut gif) = gif {
        play::film(stage, ends.start, &found.inputs, &mut gif)?;
        tell("recorded", gif.write()?.unwrap_or_else(|| "nothing, as there is no run".into()));
    }
    if found.verdict == Verdict::Reached { Ok(()) } else { Err(Failure::AlreadyTold) }
}

fn search(stage: &PlayedMap, ends: &Ends, budget: u64) -> Result<Findings, Failure> {
    let agent = Agent::new(stage.hero.size, stage.hero.legs.clone()).actor(stage.hero.actor);
    let mut last_told = Instant::now();
    let progress = |Progress { ticks, places, .. }| {
        if last_told.elapsed() >= QUIET {
            last_told = Instant::now();
            _ = writeln!(
                io::stderr(),
                "searching: {places} places, {ticks} of at most {budget} ticks"
            );
        }
    };
    let start = ends.start.units(wallop::Anchor::Feet);
    let solution =
        Puzzle::new(&stage.world, &agent, start, ends.goal.iter().map(|it| it.shape.clone()))
            .and_then(|it| it.pickups(ends.pickups.iter().map(|it| it.shape.clone())))
            .map(|it| it.budget(budget).solve(progress))
            .map_err(|cause| SolveError::of(cause, ends))?;
    Ok(Findings {
        verdict: solution.verdict,
        inputs: solution.inputs,
        trail: solution.trail,
        pickups: solution.pickups,
        reach: solution.reach,
        traps: solution.traps,
        ticks_searched: solution.ticks_searched,
        is_out_of_budget: solution.is_out_of_budget,
    })
}
