//! Project chores, run as `cargo xtask`.

mod build;
mod cases;
mod golden;
mod manual;
mod pictures;
mod released;
mod web;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Project chores")]
enum Task {
    /// Run case files, or every .toml file under a folder, through the public API
    Cases {
        #[arg(required = true)]
        paths: Vec<PathBuf>,
    },
    /// Time Wallop beside its peers: [WORKLOAD...] [--json] [--scale N], or --scenery, or --growth
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Put awkward scenes through Wallop and through Rapier's controller, and print a table
    Compare,
    /// Draw the pictures of docs/rules.md again
    Pictures,
    /// Bring the links and pictures of the manual up to date for rustdoc
    Manual,
    /// Run the property tests on many more seeds, optimised but with overflow checks
    Soak {
        /// How many times the usual number of seeds
        #[arg(default_value_t = 50)]
        times: u32,
    },
    /// Check that the golden run gives one hash: here, on aarch64 under qemu, and under Node
    Golden,
    /// Compile the last release's examples and snippets against today's library
    Released,
    /// Write the arcade as a static web page, to target/site
    Web {
        /// Then serve it, to this machine only
        #[arg(long)]
        serve: bool,
        /// The port to serve on; 0 takes any that is free
        #[arg(long, default_value_t = 8000, requires = "serve")]
        port: u16,
    },
    /// Play that page in headless Chromium, by key, mouse and touch
    WebTest {
        /// Save what it sees in this folder
        #[arg(long, value_name = "FOLDER")]
        screenshots: Option<PathBuf>,
    },
}

fn main() -> anyhow::Result<ExitCode> {
    let mut cargo = build::cargo();
    let succeeded = match Task::parse() {
        Task::Cases { paths } => cases::run(&paths),
        Task::Golden => golden::check().map(|()| true)?,
        Task::Released => released::check().map(|()| true)?,
        Task::Web { serve, port } => web::publish(serve.then_some(port)).map(|()| true)?,
        Task::WebTest { screenshots } => web::test(screenshots.as_deref()).map(|()| true)?,
        Task::Bench { arguments } => {
            cargo.args(["run", "--quiet", "--release", "--package", "wallop-bench", "--"]);
            cargo.args(arguments).status()?.success()
        }
        Task::Compare => {
            cargo.args([
                "run",
                "--quiet",
                "--release",
                "--package",
                "wallop-bench",
                "--bin",
                "compare",
            ]);
            cargo.status()?.success()
        }
        Task::Manual => manual::write().map(|()| true)?,
        Task::Pictures => pictures::write().and_then(|()| manual::write()).map(|()| true)?,
        Task::Soak { times } => {
            cargo.args([
                "test",
                "--no-fail-fast",
                "--profile",
                "soak",
                "-p",
                "wallop",
                "-p",
                "wallop-golden",
                "-p",
                "wallop-nav",
                "--lib",
            ]);
            for test in ["properties", "shapes", "feedback", "state", "nav"] {
                cargo.args(["--test", test]);
            }
            cargo.env("WALLOP_SOAK", times.to_string()).status()?.success()
        }
    };
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
