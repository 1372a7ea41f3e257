//! The arcade as a static web page.

mod browser;
mod page;
mod server;
mod test;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::build::{self, WASM};
use server::Server;
pub(crate) use test::test;

const PROGRAM: &str = "wallop.wasm";

/// The files of the page, by name.
type Site = BTreeMap<&'static str, Vec<u8>>;

/// Writes the folder, and serves it until interrupted if there is a port.
pub(crate) fn publish(port: Option<u16>) -> Result<()> {
    let (site, folder) = (build_site()?, build::root().join("target/site"));
    for (name, bytes) in &site {
        write(&folder, name, bytes)?;
    }
    println!("Wrote {}. {PROGRAM} is {} kB.", folder.display(), site[PROGRAM].len() / 1000);
    if let Some(port) = port {
        let server = Server::start(site, port)?;
        println!("Serving it at {} until Ctrl+C.", server.url());
        loop {
            std::thread::park();
        }
    }
    Ok(())
}

fn build_site() -> Result<Site> {
    let mut cargo = build::cross_build(WASM)?;
    let program = build::program(cargo.args(["--package", "wallop-cli", "--profile", "web"]))?;
    let own = ["index.html", "arcade.css", "arcade.js"]
        .map(|name| (name, build::root().join("crates/wallop-cli/web").join(name)));
    let read = |(name, path): (_, PathBuf)| {
        Ok((name, fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?))
    };
    own.into_iter().chain([(PROGRAM, program), ("gl.js", miniquad_glue()?)]).map(read).collect()
}

/// It must be of the very version that is linked, so it comes from that package.
fn miniquad_glue() -> Result<PathBuf> {
    let arguments = ["metadata", "--locked", "--format-version=1", "--filter-platform", WASM];
    let metadata: Value = serde_json::from_str(&build::output(build::cargo().args(arguments))?)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages.find(|it| it["name"] == "miniquad").map(|it| &it["manifest_path"]);
    let manifest = manifest.and_then(Value::as_str).context("cargo knows no miniquad")?;
    Ok(Path::new(manifest).with_file_name("js").join("gl.js"))
}

fn write(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    let path = folder.join(name);
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}
