//! Times Wallop's public API beside its peers. `docs/benchmarks.md` describes the workloads.

mod blows;
mod flow;
mod grid_map;
mod growth;
mod horde;
mod level;
mod load;
mod map;
mod masks;
mod movers;
mod pairs;
mod paths;
mod pillars;
mod race;
mod rays;
mod shapes;
mod shots;
mod snapshot;
mod stacks;
mod threads;
mod wanderers;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use map::Ground;
use pairs::Layout;
use shapes::Posing;

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench", about = "Time Wallop beside its peers")]
struct Arguments {
    /// What to run; all of them by default
    workloads: Vec<Workload>,
    /// Print one line of JSON for each workload
    #[arg(long)]
    json: bool,
    /// Print what a move costs among other scenery than whole tiles
    #[arg(long, conflicts_with_all = ["workloads", "json", "scale"])]
    scenery: bool,
    /// Print how the time for an item grows at ten times the size, for work that has no peer
    #[arg(long, conflicts_with_all = ["workloads", "json", "scale", "scenery", "maps"])]
    growth: bool,
    /// Multiply each workload's size, keeping its density
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=100))]
    scale: u16,
    /// Use these maps for `level` and `--scenery`, in place of the project's own
    #[arg(long = "map", num_args = 1.., value_name = "MAP")]
    maps: Vec<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Workload {
    Level,
    Movers,
    MoversSlopes,
    MoversRound,
    Lifts,
    Stacks,
    Rays,
    RaysGrid,
    Load,
    Shapes,
    ShapesMoving,
    Masks,
    Blows,
    BlowsCulled,
    Shots,
    ShotsFew,
    ShotsScenery,
    Threads,
    Horde,
    HordeGrid,
    Pairs,
    PairsMixed,
    PairsSparse,
    Snapshot,
    SnapshotMap,
    Paths,
    Flow,
}

fn main() -> ExitCode {
    let Arguments { workloads, json, scenery, growth, scale, maps } = Arguments::parse();
    let scale = usize::from(scale);
    // Only `threads` may use more than one.
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    alone.build_global().expect("nothing has used the pool yet");
    if growth {
        growth::print();
        return ExitCode::SUCCESS;
    }
    let courses = match level::Course::all(&maps, scale) {
        Ok(courses) => courses,
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    };
    if scenery {
        return if movers::scenery::print(&courses) {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        };
    }
    let workloads = if workloads.is_empty() { Workload::value_variants() } else { &workloads };
    let mut all_agree = true;
    for workload in workloads {
        let result = match workload {
            Workload::Level => level::run(&courses),
            Workload::Movers => movers::run(Ground::Stepped, scale),
            Workload::MoversSlopes => movers::run(Ground::Sloped, scale),
            Workload::MoversRound => wanderers::round(scale),
            Workload::Lifts => movers::lifts(scale),
            Workload::Stacks => stacks::run(scale),
            Workload::Rays => rays::run(rays::Peer::Parry, scale),
            Workload::RaysGrid => rays::run(rays::Peer::GridWalk, scale),
            Workload::Blows => blows::run::<false>(scale),
            Workload::BlowsCulled => blows::run::<true>(scale),
            Workload::Load => load::run(scale),
            Workload::Shapes => shapes::run(Posing::BeforeTheClock, scale),
            Workload::ShapesMoving => shapes::run(Posing::EachTime, scale),
            Workload::Masks => masks::run(scale),
            Workload::Shots => shots::many(scale),
            Workload::ShotsFew => shots::few(scale),
            Workload::ShotsScenery => shots::scenery::run(scale),
            Workload::Threads => threads::run(scale),
            Workload::Horde => horde::beside_rapier(scale),
            Workload::HordeGrid => horde::beside_a_grid(scale),
            Workload::Pairs => pairs::run(Layout::Even, scale),
            Workload::PairsMixed => pairs::run(Layout::Mixed, scale),
            Workload::PairsSparse => pairs::run(Layout::Sparse, scale),
            Workload::Snapshot => snapshot::run(scale),
            Workload::SnapshotMap => snapshot::on_a_large_map(scale),
            Workload::Paths => paths::run(scale),
            Workload::Flow => flow::run(scale),
        };
        let name = workload.to_possible_value().expect("no workload is skipped");
        println!(
            "{}",
            if json { result.json(name.get_name()) } else { result.table(name.get_name()) }
        );
        all_agree &= result.agree;
    }
    if all_agree { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
