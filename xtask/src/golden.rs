//! The golden run, built in every way that could change its bits.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::build::{self, WASM};

const ARM: &str = "aarch64-unknown-linux-gnu";
const SCALAR: &str = "--no-default-features";

pub(crate) fn check() -> Result<()> {
    let mut hashes = Vec::new();
    let mut note = |name: &str, run: &mut Command| -> Result<()> {
        let hash = build::output(run)?;
        println!("{}  {name}", hash.trim_end());
        hashes.push(hash);
        Ok(())
    };
    let golden = |mut cargo: Command, flags: &[&str]| {
        build::program(cargo.args(["--package", "wallop-golden"]).args(flags))
    };

    let unoptimised = "--config=profile.dev.opt-level=0";
    for (name, flags) in [
        ("debug", &[unoptimised][..]),
        ("debug, no SIMD", &[unoptimised, SCALAR]),
        ("release", &["--release"]),
        ("release, no SIMD", &["--release", SCALAR]),
    ] {
        let mut cargo = build::cargo();
        cargo.arg("build");
        note(name, &mut Command::new(golden(cargo, flags)?))?;
    }

    let mut cargo = build::cargo();
    cargo.arg("build");
    let program = golden(cargo, &["--release", "--features=rayon"])?;
    for threads in ["1", "2", "5"] {
        note(
            &format!("release, a pool of {threads}"),
            Command::new(&program).env("RAYON_NUM_THREADS", threads),
        )?;
    }

    let mut cargo = build::cross_build(ARM)?;
    cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc");
    let program = golden(cargo, &["--release"])?;
    note(ARM, Command::new("qemu-aarch64").args(["-L", "/usr/aarch64-linux-gnu"]).arg(program))?;

    let module = golden(build::cross_build(WASM)?, &["--release"])?;
    note(WASM, Command::new("node").arg(build::root().join("golden/run.mjs")).arg(module))?;

    ensure!(hashes.iter().all(|hash| *hash == hashes[0]), "the hashes differ");
    Ok(())
}
