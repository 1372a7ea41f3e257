//! Keeps the manual's links working both in the repository and in rustdoc.
//!
//! A page writes a link as `[text][maps.md#guesses]`, and defines that label at its foot. rustdoc
//! reads `links.md` ahead of each page. That defines the same labels as modules and embedded
//! pictures, and in Markdown the first definition wins.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::build::root;

const FOLDER: &str = "crates/wallop/manual";
/// Pages whose links are checked, although they are not in the package.
const OTHER_PAGES: [&str; 4] =
    ["README.md", "CONTRIBUTING.md", "DEVELOPERS.md", "docs/architecture.md"];
/// Each picture is in the package, and is downloaded by every user of the library.
const LARGEST_PICTURE: usize = 64 << 10;

pub(crate) fn write() -> Result<()> {
    files()?.into_iter().try_for_each(|(path, text)| Ok(fs::write(path, text)?))
}

/// Each page and `links.md`, as they should be. A link that leads nowhere is an error.
fn files() -> Result<Vec<(PathBuf, String)>> {
    let modules = modules()?;
    let (mut files, mut definitions) = (Vec::new(), BTreeMap::new());
    for page in modules.keys().filter(|path| is_page(path)) {
        let (mut text, links) = with_labels(&read(page)?);
        let (own, labels): (Vec<_>, Vec<_>) = links.into_iter().partition(|it| it.starts_with('#'));
        own.iter().try_for_each(|link| follow(page, link).map(drop))?;
        text += if labels.is_empty() { "" } else { "\n" };
        for label in labels {
            text += &format!("[{label}]: {label}\n");
            let destination = in_rustdoc(&follow(page, &label)?, &label, &modules)?;
            let other = definitions.insert(label.clone(), destination.clone());
            ensure!(other.is_none_or(|it| it == destination), "{label} leads to two places");
        }
        files.push((page.clone(), text));
    }
    for page in OTHER_PAGES.map(|page| root().join(page)) {
        with_labels(&read(&page)?).1.iter().try_for_each(|link| follow(&page, link).map(drop))?;
    }
    let links: String =
        definitions.iter().map(|(label, to)| format!("[{label}]: {to}\n")).collect();
    files.push((root().join(FOLDER).join("links.md"), links + "\n"));
    Ok(files)
}

/// The files that the package links to, each with the module that shows it.
fn modules() -> Result<BTreeMap<PathBuf, String>> {
    let mut modules = BTreeMap::new();
    for entry in fs::read_dir(root().join(FOLDER))? {
        let link = entry?.path();
        let name = link.file_stem().unwrap_or_default().display().to_string();
        if name != "links" {
            // Where git makes no symbolic links, the file holds its target as text.
            let target = fs::read_link(&link).or_else(|_| read(&link).map(PathBuf::from))?;
            let module = if is_page(&link) { name } else { format!("examples::{name}") };
            modules.insert(link.with_file_name(target).canonicalize()?, module);
        }
    }
    Ok(modules)
}

fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "md")
}

fn read(path: &Path) -> Result<String> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    Ok(text.replace("\r\n", "\n"))
}

/// Each line, and whether it is prose and not code.
fn lines(page: &str) -> impl Iterator<Item = (&str, bool)> {
    page.lines().scan(true, |is_prose, line| {
        *is_prose ^= line.trim_start().starts_with("```");
        Some((line, *is_prose))
    })
}

/// The page with its links to other files written as labels and without their definitions, and all
/// that it links to in the repository.
fn with_labels(page: &str) -> (String, BTreeSet<String>) {
    let (mut text, mut labels) = (String::new(), BTreeSet::new());
    for (mut line, is_prose) in lines(page) {
        let definition = line.strip_prefix('[').and_then(|it| it.split_once("]: "));
        if is_prose && definition.is_some_and(|(label, target)| label == target) {
            continue;
        }
        while let Some(at) = ["](", "]["].iter().filter_map(|it| line.find(it)).min()
            && let Some(length) = line[at + 2..].find([')', ']'])
            && is_prose
        {
            let (target, end) = (&line[at + 2..][..length], at + length + 3);
            let is_in_code = line[end..].matches('`').count() % 2 == 1;
            let is_ours = !is_in_code && !target.contains("://");
            labels.extend(is_ours.then(|| target.into()));
            if is_ours && !target.starts_with('#') {
                text += &format!("{}][{target}]", &line[..at]);
            } else {
                text += &line[..end];
            }
            line = &line[end..];
        }
        text += line;
        text += "\n";
    }
    (format!("{}\n", text.trim_end()), labels)
}

/// The file that a link leads to, if that exists and has the heading that the link names.
fn follow(page: &Path, link: &str) -> Result<PathBuf> {
    let nowhere = || format!("{}: the link to {link} leads nowhere", page.display());
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let path = if file.is_empty() { page.into() } else { page.with_file_name(file) };
    let path = path.canonicalize().with_context(nowhere)?;
    ensure!(anchor.is_empty() || anchors(&read(&path)?).any(|it| it == anchor), nowhere());
    Ok(path)
}

fn anchors(page: &str) -> impl Iterator<Item = String> {
    let headings = lines(page).filter(|(line, is_prose)| *is_prose && line.starts_with('#'));
    headings.map(|(line, _)| {
        let words = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.chars().filter(|&it| it.is_alphanumeric() || "-_".contains(it)).collect()
    })
}

fn in_rustdoc(file: &Path, link: &str, modules: &BTreeMap<PathBuf, String>) -> Result<String> {
    let anchor = link.find('#').map_or("", |at| &link[at..]);
    if let Some(module) = modules.get(file) {
        return Ok(format!("crate::manual::{module}{anchor}"));
    }
    let format = match file.extension().and_then(|it| it.to_str()) {
        Some("svg") => "svg+xml",
        Some(format @ ("png" | "gif")) => format,
        _ => {
            let path = file.strip_prefix(root().canonicalize()?)?.display().to_string();
            return Ok(format!("crate::manual#source-files \"{}\"", path.replace('\\', "/")));
        }
    };
    let bytes = if format == "svg+xml" { read(file)?.into() } else { fs::read(file)? };
    ensure!(bytes.len() <= LARGEST_PICTURE, "{link} is too large for the package");
    Ok(format!("data:image/{format};base64,{}", BASE64_STANDARD.encode(bytes)))
}

#[test]
fn every_link_works_in_the_repository_and_in_rustdoc() {
    for (path, text) in files().unwrap() {
        assert!(read(&path).unwrap() == text, "run `cargo xtask manual`: {path:?} is stale");
    }
}

#[test]
fn every_page_is_in_the_package_and_its_code_is_tested() {
    let (modules, tests) = (modules().unwrap(), read(&root().join("examples/manual.rs")).unwrap());
    let shown = read(&root().join("crates/wallop/src/manual.rs")).unwrap();
    for entry in fs::read_dir(root().join("docs")).unwrap() {
        let page = entry.unwrap().path().canonicalize().unwrap();
        let name = format!("docs/{}", page.file_name().unwrap().display());
        if is_page(&page) && !OTHER_PAGES.contains(&&*name) {
            let module = modules.get(&page).unwrap_or_else(|| panic!("{FOLDER} lacks {name}"));
            assert!(shown.lines().any(|it| it.trim() == module), "manual.rs lacks {module}");
            let has_code = read(&page).unwrap().contains("```rust") && module != "tutorial";
            assert_eq!(tests.contains(&name), has_code, "examples/manual.rs and {name}");
        }
    }
}

#[test]
fn only_links_in_prose_are_rewritten_and_a_broken_one_is_caught() {
    let page = "[a](a.md#x) `m[0][1]` [b](https://b.org)\n```\nf[0](c)\n```\n\n[old.md]: old.md\n";
    let (text, labels) = with_labels(page);
    assert_eq!(text, "[a][a.md#x] `m[0][1]` [b](https://b.org)\n```\nf[0](c)\n```\n");
    assert!(labels.iter().eq(["a.md#x"]));
    let from_readme = |link| follow(&root().join("README.md"), link).is_ok();
    assert!(from_readme("docs/limits.md#ranges") && from_readme("#limits"));
    assert!(!from_readme("docs/limits.md#nothing") && !from_readme("docs/nothing.md"));
}
