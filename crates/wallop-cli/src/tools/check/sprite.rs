//! The report on a sprite.

use std::collections::{BTreeMap, HashSet};

use wallop::Figure;
use wallop_import::{Origin, Sheet, SheetFinding};

use super::report::{Contents, Place, Problem, Report, Suggestion, Taken, Warning};
use crate::tools::describe::{brief, counted};
use crate::tools::reading::typed;

pub(super) fn check(sheet: &Sheet) -> Report {
    let (amiss, sound): (Vec<_>, Vec<_>) = sheet.findings().iter().partition(|it| it.is_warning());
    let mut findings: Vec<_> = sound.into_iter().map(taken).collect();
    if findings.iter().all(|it| it.role.is_none()) {
        findings.extend(written_boxes(sheet));
    }
    let (frames, [width, height]) =
        (sheet.frames().iter().filter(|it| !it.is_left_out).count(), sheet.frames()[0].size);
    let size = if width == 0 { String::new() } else { format!(" of {width} x {height} px") };
    let tags = sheet.tags().iter().rev();
    let tags = tags.map(|it| (it.name.clone(), [it.frames.start() + 1, it.frames.end() + 1]));
    Report {
        format: "sprite",
        summary: format!(
            "sprite, {}{size}, {}",
            counted(frames, "frame"),
            counted(sheet.tags().len(), "tag")
        ),
        contents: Some(Contents::Sprite { frames, size: [width, height], tags: tags.collect() }),
        findings,
        warnings: amiss.into_iter().map(warning).chain(boxes_of_no_size(sheet)).collect(),
        candidates: candidates(sheet),
        ..Report::default()
    }
}

fn taken(finding: &SheetFinding) -> Taken {
    let message = finding.to_string();
    match finding {
        SheetFinding::Boxes { origin, kind, frames, .. } => Taken {
            message,
            layer: name_of(origin).cloned(),
            count: *frames,
            role: Some(kind.to_string()),
            guessed: false,
        },
        _ => Taken { message, ..Taken::default() },
    }
}

fn name_of(origin: &Origin) -> Option<&String> {
    match origin {
        Origin::Slice(name) | Origin::Layer(name) => Some(name),
        _ => None,
    }
}

/// A clip file says what each box is, so there is no rule to report.
fn written_boxes(sheet: &Sheet) -> impl Iterator<Item = Taken> {
    let mut counts = BTreeMap::<_, usize>::new();
    for it in sheet.frames().iter().flat_map(|frame| &frame.boxes) {
        *counts.entry((it.kind.to_string(), &it.name)).or_default() += 1;
    }
    counts.into_iter().map(|((kind, name), count)| Taken {
        message: format!("box {name:?}: {} as {kind}, as it is written", counted(count, "frame")),
        count,
        role: Some(kind),
        ..Taken::default()
    })
}

fn warning(finding: &SheetFinding) -> Warning {
    let (kind, remedy) = match finding {
        SheetFinding::NoBoxes { .. } => {
            let remedy =
                "call a slice or layer `hurtbox` or `hitbox`, or pass --hurt NAME or --attack NAME";
            return Warning::new(Problem::NothingMarked, "no frame has a box", remedy);
        }
        SheetFinding::RepeatedTag { .. } => (Problem::RepeatedTag, "give each tag its own name"),
        SheetFinding::LayerNotExported { .. } => {
            (Problem::EmptyBoxes, "export it again, or load the .aseprite file itself")
        }
        _ => (Problem::EmptyBoxes, "draw its boxes, or pass --ignore NAME if it is art"),
    };
    Warning::new(kind, finding.to_string(), remedy)
}

fn boxes_of_no_size(sheet: &Sheet) -> Option<Warning> {
    let mut firsts = BTreeMap::new();
    for (index, frame) in sheet.frames().iter().enumerate() {
        for it in &frame.boxes {
            let (size, mut is_chain) = (it.shape.bounds().size(), false);
            it.shape.figures(|figure| is_chain |= matches!(figure, Figure::Line(_)));
            if !is_chain && (size.x == 0.0 || size.y == 0.0) {
                let what =
                    format!("{} box {:?} is {} x {} px", it.kind, brief(&it.name), size.x, size.y);
                let at = (frame.pivot + it.shape.bounds().corner()).into();
                let first = Place { frame: Some(index + 1), at, what, ..Place::default() };
                firsts
                    .entry(&it.name)
                    .and_modify(|it: &mut Place| it.repeats += 1)
                    .or_insert(first);
            }
        }
    }
    let places: Vec<_> = firsts.into_values().collect();
    (!places.is_empty()).then(|| super::warnings::no_size(places))
}

/// The slices and layers that hold no boxes.
fn candidates(sheet: &Sheet) -> Vec<Suggestion> {
    let taken = sheet.findings().iter().filter_map(|finding| match finding {
        SheetFinding::Boxes { origin, .. } => name_of(origin),
        _ => None,
    });
    let pivot = sheet.findings().iter().filter_map(|finding| match finding {
        SheetFinding::Pivot { slice } => slice.as_ref(),
        _ => None,
    });
    let mut listed: HashSet<_> = taken.chain(pivot).collect();
    let slices = sheet.slices().iter().map(|it| ("slice", &it.name));
    let names = slices.chain(sheet.layers().iter().map(|it| ("layer", it)));
    let suggestions =
        names.filter(|(_, name)| listed.insert(name)).map(|(noun, name)| Suggestion {
            name: name.clone(),
            kind: noun,
            message: format!("{noun} {name:?}"),
            flags: ["--hurt", "--attack"].map(|flag| typed(flag, name)).into(),
        });
    suggestions.collect()
}
