//! The report on a map, or on all the levels of a project as one.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;

use wallop::{Role, Vec2};
use wallop_import::{
    Candidate, CandidateKind, Error, Finding, Format, LayerKind, Level, Notice, Project,
};

use super::flaws::{Flaw, Likeness};
use super::report::{CellCounts, Contents, MapContents, Place, Problem, Report, Suggestion, Taken};
use super::{CheckArgs, Used, explained, flaws, warnings};
use crate::runtime::ColliderKind;
use crate::tools::describe::{brief, counted, rounded};
use crate::tools::reading::{typed, used_corrections};

/// Holds one level at a time. Adds what had an effect to `used`.
pub(super) fn check(project: &Project, args: &CheckArgs, used: &mut Used) -> Result<Report, Error> {
    let mut sum = Sum::default();
    let mut add = |level: Level, name: String| {
        used.names.extend(used_corrections(&level));
        used.findings.extend_from_slice(level.findings());
        sum.add(&level, name, project.format(), args);
    };
    let mut errors = Vec::new();
    if args.map.level.is_some() || project.levels().len() < 2 {
        let level = args.map.level(project)?;
        add(level.clone(), level.name().into());
    } else {
        for (index, name) in distinct_names(project).into_iter().enumerate() {
            errors.extend(project.load_at(index).map(|level| add(level, name)).err());
        }
    }
    if sum.maps.is_empty() {
        return Err(errors.swap_remove(0));
    }
    // The levels of a project share their tilesets, and so their faults.
    let mut errors: Vec<_> = errors.iter().map(explained).collect();
    errors.dedup();
    Ok(Report { errors, ..sum.into_report(project.format(), args) })
}

/// For each level, a name that `--level` takes and that no other level has.
fn distinct_names(project: &Project) -> Vec<String> {
    let mut uses = HashMap::<_, usize>::new();
    project.levels().iter().for_each(|it| *uses.entry(&it.name).or_default() += 1);
    let names = project.levels().iter().map(|it| match (&it.world, &it.file) {
        (Some(world), _) if uses[&it.name] > 1 => format!("{world}/{}", it.name),
        (_, Some(file)) if uses[&it.name] > 1 => file.to_string_lossy().into(),
        _ => it.name.clone(),
    });
    names.collect()
}

/// What the levels so far add up to.
#[derive(Default)]
struct Sum {
    maps: BTreeMap<String, MapContents>,
    findings: Folded<Finding, Finding>,
    candidates: Folded<(CandidateKind, String), Candidate>,
    places: BTreeMap<Problem, Folded<Likeness, Place>>,
    notices: BTreeSet<Notice>,
    is_cut_short: bool,
}

impl Sum {
    fn add(&mut self, level: &Level, name: String, format: Format, args: &CheckArgs) {
        for finding in level.findings() {
            let mut key = finding.clone();
            key.count = 0;
            self.findings.add(Some(key), finding.clone(), |sum, it| sum.count += it.count);
        }
        for candidate in level.candidates() {
            self.candidates.add(
                Some((candidate.kind, candidate.name.clone())),
                candidate,
                |sum, it| {
                    sum.tiles += it.tiles;
                    sum.objects += it.objects;
                    sum.guessed |= it.guessed;
                    sum.likelihood = sum.likelihood.min(it.likelihood);
                },
            );
        }
        self.notices.extend(level.notices().iter().cloned());
        let survey = flaws::find(level, args.map.view(level), args.walker);
        self.is_cut_short |= survey.is_cut_short;
        for Flaw { problem, at, what, likeness } in survey.flaws {
            let level = (format != Format::TiledMap).then(|| brief(&name).into());
            let place = Place { level, at: [at.x, at.y].map(rounded), what, ..Place::default() };
            self.places
                .entry(problem)
                .or_default()
                .add(likeness, place, |first, _| first.repeats += 1);
        }
        let grids = if format == Format::Ldtk { LayerKind::IntGrid } else { LayerKind::Tiles };
        self.maps.insert(name, contents(level, grids));
    }

    fn into_report(mut self, format: Format, args: &CheckArgs) -> Report {
        let findings = self.findings.items;
        let is_ground = |it: &Finding| matches!(it.role, Some(Role::Solid | Role::Plank));
        let (amiss, notes): (Vec<_>, Vec<_>) = self.notices.iter().partition(|it| it.is_warning());
        let notes =
            notes.into_iter().map(|it| Taken { message: it.to_string(), ..Taken::default() });
        let mut warnings: Vec<_> = amiss.into_iter().map(warnings::missing_facts).collect();
        warnings.extend((!findings.iter().any(is_ground)).then(warnings::nothing_marked));
        warnings.extend(warnings::guess(&findings));
        let places = self.places.into_iter();
        warnings.extend(places.map(|(kind, it)| warnings::flaws(kind, it.items, args.walker)));
        warnings.extend(self.is_cut_short.then(warnings::not_all_examined));
        self.candidates.items.sort();

        let (format, summary, contents) = summarize(format, self.maps);
        Report {
            format,
            summary,
            contents,
            findings: findings.iter().map(taken).chain(notes).collect(),
            warnings,
            candidates: self.candidates.items.iter().map(suggestion).collect(),
            ..Report::default()
        }
    }
}

fn contents(level: &Level, grids: LayerKind) -> MapContents {
    let mut tile_layers = CellCounts::new();
    for layer in level.layers().iter().filter(|layer| layer.kind == grids) {
        *tile_layers.entry(layer.name.clone()).or_default() += layer.tiles().count();
    }
    let (Vec2 { x, y }, orientation) = (level.tile_size(), level.orientation().name());
    let objects = level.objects().len();
    MapContents { orientation, tile_size: [x as u32, y as u32], tile_layers, objects }
}

fn summarize(
    format: Format,
    mut maps: BTreeMap<String, MapContents>,
) -> (&'static str, String, Option<Contents>) {
    let cells = maps.values().flat_map(|it| it.tile_layers.values()).sum();
    let objects = counted(maps.values().map(|it| it.objects).sum(), "object");
    match format {
        Format::Ldtk => {
            let (levels, cells) = (counted(maps.len(), "level"), counted(cells, "IntGrid cell"));
            let summary = format!("LDtk project, {levels}, {cells}, {objects}");
            let levels = maps.into_iter().map(|(name, it)| (name, it.tile_layers)).collect();
            ("ldtk", summary, Some(Contents::Project { levels }))
        }
        Format::TiledWorld => {
            let (count, tiles) = (counted(maps.len(), "map"), counted(cells, "tile"));
            let summary = format!("Tiled world, {count}, {tiles}, {objects}");
            ("tiled_world", summary, Some(Contents::World { maps }))
        }
        _ => {
            let map = maps.pop_first().map(|(_, map)| map);
            let summary =
                map.as_ref().map(|MapContents { orientation, tile_size: [x, y], .. }| {
                    format!(
                        "{orientation} Tiled map, {} of {x} x {y} px, {objects}",
                        counted(cells, "tile")
                    )
                });
            ("tiled_map", summary.unwrap_or_default(), map.map(Contents::Map))
        }
    }
}

fn taken(finding: &Finding) -> Taken {
    Taken {
        message: finding.to_string(),
        layer: Some(finding.layer.clone()),
        count: finding.count,
        role: finding.role.map(|role| ColliderKind::new(role, finding.groups).name().into()),
        guessed: finding.guessed,
    }
}

fn suggestion(candidate: &Candidate) -> Suggestion {
    let flags = if candidate.guessed { ["--solid", "--ignore"] } else { ["--solid", "--plank"] };
    let state = if candidate.guessed { "guessed" } else { "left out" };
    Suggestion {
        name: candidate.name.clone(),
        kind: candidate.kind.name(),
        message: format!("{candidate}, {state}"),
        flags: flags.map(|flag| typed(flag, &candidate.name)).into(),
    }
}

/// A list in which items with the same key have become one.
struct Folded<K, T> {
    items: Vec<T>,
    indices: HashMap<K, usize>,
}

impl<K, T> Default for Folded<K, T> {
    fn default() -> Self {
        Self { items: Vec::new(), indices: HashMap::new() }
    }
}

impl<K: Eq + Hash, T> Folded<K, T> {
    /// An item with no key stands alone.
    fn add(&mut self, key: Option<K>, item: T, fold: impl FnOnce(&mut T, T)) {
        match key.map(|key| self.indices.entry(key)) {
            Some(Entry::Occupied(index)) => return fold(&mut self.items[*index.get()], item),
            Some(Entry::Vacant(index)) => _ = index.insert(self.items.len()),
            None => {}
        }
        self.items.push(item);
    }
}
