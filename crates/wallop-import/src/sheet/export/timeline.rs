//! Which frame of the sprite, and which layer, each entry of an export shows.
//!
//! Tags and slice keys count the sprite's frames, whatever the export left out, repeated or split.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::Loss;
use super::layers::Layers;
use super::names::{self, Name, TagIndex};
use super::several::{self, SEVERAL};
use crate::limits::FRAMES;
use crate::sheet::slice::Slice;
use crate::sheet::tag::Tag;

const ITEM_FILENAME: &str = "export it with the default Item Filename";

/// What `meta` lists.
#[derive(Clone)]
pub(super) struct Meta {
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
    pub(super) layers: Layers,
}

pub(super) struct Timeline {
    pub(super) meta: Meta,
    /// The layer and frame of each entry, unless an earlier one shows the same.
    pub(super) places: Vec<Option<(Option<usize>, usize)>>,
    /// The names of the tags that an export of one tag does not hold.
    pub(super) left_out: Vec<String>,
}

/// What the numbers in the names count from.
#[derive(Clone, Copy)]
struct Counting {
    first: usize,
    from_tag: bool,
}

pub(super) fn find(entries: &[&str], meta: &Meta) -> Result<Timeline, Loss> {
    let tags = TagIndex::new(&meta.tags, entries.first().unwrap_or(&""));
    let last_tagged = meta.tags.iter().map(|it| *it.frames.end()).max();
    if let ([only], None | Some(0)) = (entries, last_tagged) {
        // A number in its name is a part of the title.
        let layer = names::usual(&[only], &tags, &meta.layers)?[0].layer;
        return place(&[Name { layer, ..Name::default() }], meta, None);
    }
    let usual = names::usual(entries, &tags, &meta.layers)?;
    let is_own = entries.iter().all(|it| names::has_own_extension(it));
    let has_one_title = |names: &[Name]| names.iter().all(|it| it.title == names[0].title);
    if has_one_title(&usual)
        && usual
            .iter()
            .any(|it| it.tag.is_some() || it.layer.is_some() || (is_own && it.number.is_some()))
    {
        tags.require_unique(&usual)?;
        return place(&usual, meta, Some(Counting { first: 0, from_tag: true }));
    }
    if is_own && several::are_packed(&usual, &meta.tags) {
        let (names, meta) = several::end_to_end(&usual, meta)?;
        return place(&names, &meta, Some(Counting { first: 0, from_tag: false }));
    }

    let mut custom = names::custom(entries, &tags, &meta.layers);
    name_layers_by_order(&mut custom, &meta.layers);
    let numbers: Option<Vec<_>> = custom.iter().map(|it| it.number).collect();
    let lowest = numbers.iter().flatten().copied().min().unwrap_or(0);
    let mut loss = None;
    for (from_tag, first) in [(false, 0), (false, lowest), (true, 0), (true, lowest)] {
        let can_tell = numbers.is_some()
            && has_one_title(&custom)
            && (!from_tag || tags.require_unique(&custom).is_ok());
        match can_tell.then(|| place(&custom, meta, Some(Counting { first, from_tag }))) {
            Some(Ok(timeline)) => return Ok(timeline),
            Some(Err(cause)) => loss = Some(cause),
            None => {}
        }
    }

    // The order of the entries is all that is left to go by, and it holds only if none is missing or repeated.
    let rises = |it: &Vec<usize>| it.is_sorted_by(|a, b| a < b);
    let has_gaps = lowest <= 1 && numbers.as_ref().is_some_and(rises) && loss.is_some();
    let is_alike = entries.len() > 1 && entries.iter().all(|it| *it == entries[0]);
    let mut tagged =
        custom.iter().enumerate().filter_map(|(frame, it)| Some((frame, &meta.tags[it.tag?])));
    let is_in_its_tag = is_alike || tagged.all(|(frame, tag)| tag.frames.contains(&frame));
    let fits = match last_tagged {
        Some(_) if !is_in_its_tag => false,
        Some(last) if numbers.is_none() => {
            last + 1 == entries.len() || (last < entries.len() && !several::overlap(&meta.tags))
        }
        Some(last) => last + 1 == entries.len() && !several::overlap(&meta.tags),
        None => !is_own || !is_alike && meta.slices.is_empty(),
    };
    match loss {
        _ if fits && !has_gaps && custom.iter().all(|it| it.layer.is_none()) => {
            place(&vec![Name::default(); entries.len()], meta, None)
        }
        _ if is_own && is_alike => Err(repeated(0)),
        Some(loss) if has_gaps => Err(loss),
        _ if is_own && !has_one_title(&custom) => {
            Err(Loss::new("its tags and slices might be any of several sprites'", SEVERAL))
        }
        _ => Err(Loss::new(
            "the names of the frames do not say which of the sprite's they are",
            ITEM_FILENAME,
        )),
    }
}

/// Split layers are named by their order, where the numbers run through once for each that is listed.
fn name_layers_by_order<'a>(names: &mut [Name<'a>], layers: &'a Layers) {
    let (count, key) = (layers.count(), |it: &Name| (it.tag, it.number));
    if count < 2
        || names.len() < count
        || names.iter().any(|it| it.layer.is_some() || it.number.is_none())
    {
        return;
    }
    let length = names.len() / count;
    if names.len().is_multiple_of(count)
        && names.iter().zip(&names[length..]).all(|(a, b)| key(a) == key(b))
    {
        for (run, layer) in names.chunks_mut(length).zip(layers.names()) {
            run.iter_mut().for_each(|it| it.layer = Some(layer));
        }
    }
}

/// With no `counting`, the entries are the frames in order.
fn place(names: &[Name], meta: &Meta, counting: Option<Counting>) -> Result<Timeline, Loss> {
    let (mut meta, mut places, mut shown_by) = (meta.clone(), Vec::new(), HashMap::new());
    let from_tag = counting.is_some_and(|it| it.from_tag);
    let tag_of = |name: &Name| name.tag.filter(|_| from_tag);
    let is_same_run =
        |a: &Name, b: &Name| a.layer == b.layer && (counting.is_none() || a.number < b.number);
    for (block, names) in names.chunk_by(|a, b| tag_of(a) == tag_of(b)).enumerate() {
        let mut runs = HashMap::<_, usize>::new();
        for run in names.chunk_by(is_same_run) {
            let layer = run[0].layer.map(|name| {
                let count = runs.entry(name).or_default();
                *count += 1;
                meta.layers.nth(name, *count - 1)
            });
            let layer = layer.transpose()?;
            for name in run {
                let frame =
                    frame_of(name, &meta.tags, counting).map(|it| it.unwrap_or(places.len()))?;
                FRAMES.check((frame as u64).saturating_add(1))?;
                // Split Tags writes the frames of a tag within a tag twice.
                let earlier = shown_by.insert((layer, frame), block);
                if earlier == Some(block) {
                    return Err(repeated(frame));
                }
                places.push(earlier.is_none().then_some((layer, frame)));
            }
        }
        for (name, count) in runs {
            meta.layers.note_found(name, count);
        }
    }
    if names.iter().any(|it| it.layer.is_some()) {
        meta.layers.list.iter_mut().for_each(|it| it.is_apart = true);
    }
    let named: HashSet<_> = names.iter().map(tag_of).collect();
    let only_tag = named.iter().next().copied().flatten().filter(|_| named.len() == 1);
    let frames = shown_by.into_keys().map(|(_, frame)| frame).collect();
    let left_out = keep_whole_tags(&mut meta.tags, &frames, only_tag)?;
    Ok(Timeline { meta, places, left_out })
}

fn frame_of(name: &Name, tags: &[Tag], counting: Option<Counting>) -> Result<Option<usize>, Loss> {
    let Some(Counting { first, from_tag }) = counting else { return Ok(None) };
    let number = name.number.unwrap_or(first).saturating_sub(first);
    let Some(Tag { name, frames, .. }) = name.tag.filter(|_| from_tag).map(|it| &tags[it]) else {
        return Ok(Some(number));
    };
    let frame = Some(frames.start().saturating_add(number)).filter(|it| frames.contains(it));
    let lost = || {
        Loss::new(format!("a frame is named for the tag {name:?}, and is not in it"), ITEM_FILENAME)
    };
    frame.map(Some).ok_or_else(lost)
}

fn repeated(frame: usize) -> Loss {
    let remedy =
        "export it with Sprite as the Source, not Tilesets, and with the default Item Filename";
    Loss::new("several entries are named for this frame", remedy).at(frame)
}

/// Refuses a clip that would lack a frame. Of an export of one tag it takes out those that lie elsewhere.
fn keep_whole_tags(
    tags: &mut Vec<Tag>,
    frames: &BTreeSet<usize>,
    only_tag: Option<usize>,
) -> Result<Vec<String>, Loss> {
    let mut left_out = Vec::new();
    if let Some(only) = only_tag.map(|it| tags[it].frames.clone()) {
        let is_outside =
            |tag: &mut Tag| !only.contains(tag.frames.start()) || !only.contains(tag.frames.end());
        left_out.extend(tags.extract_if(.., is_outside).map(|tag| tag.name));
    }
    let Some(&last) = frames.last() else { return Ok(left_out) };
    let gaps: Vec<_> = (0..=last + 1).filter(|it| !frames.contains(it)).collect();
    let whole = tags.is_empty().then_some(0..=last);
    for clip in tags.iter().map(|it| it.frames.clone()).chain(whole).filter(|it| !it.is_empty()) {
        let gap = gaps.get(gaps.partition_point(|it| it < clip.start())).unwrap_or(clip.start());
        let loss = match *gap {
            gap if !clip.contains(&gap) => continue,
            gap if gap < last => Loss::new(
                "a sheet that leaves out its empty frames has lost their durations",
                "export it without Ignore Empty",
            ),
            _ => Loss::new(
                "the sheet ends before this frame",
                "export it without Ignore Empty, and with all frames or one tag under Frames, by the default Item Filename",
            ),
        };
        return Err(loss.at(*gap));
    }
    Ok(left_out)
}
