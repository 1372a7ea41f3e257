//! Sheets into which Aseprite's command line packed several sprites.
//!
//! Each sprite's tags and slices count its own frames, and only their order tells whose they are.

use std::cmp::Reverse;

use super::Loss;
use super::names::Name;
use super::timeline::Meta;
use crate::limits::FRAMES;
use crate::sheet::slice::{Slice, SliceKey};
use crate::sheet::tag::Tag;

pub(super) const SEVERAL: &str = "export each sprite to a sheet of its own";

fn sprites<'a, 'name>(names: &'a [Name<'name>]) -> Vec<&'a [Name<'name>]> {
    names.chunk_by(|a, b| a.title == b.title).collect()
}

/// Whether any two share a frame, or are out of order.
pub(super) fn overlap(tags: &[Tag]) -> bool {
    !tags.is_sorted_by(|a, b| a.frames.end() < b.frames.start())
}

/// Titles that differ may also have a tag's name in them, by **Item Filename**. But the tags of one
/// sprite mostly follow each other, and those of several all begin again.
pub(super) fn are_packed(names: &[Name], tags: &[Tag]) -> bool {
    let sprites = sprites(names);
    let all_begin = sprites.iter().all(|it| it[0].number.unwrap_or(0) == 0);
    sprites.len() > 1
        && all_begin
        && names.iter().any(|it| it.number.is_some())
        && (tags.is_empty() || overlap(tags))
}

/// The names and the lists of one sprite that has all their frames in turn.
pub(super) fn end_to_end<'a>(
    names: &[Name<'a>],
    meta: &Meta,
) -> Result<(Vec<Name<'a>>, Meta), Loss> {
    let (sprites, mut meta) = (sprites(names), meta.clone());
    let lost = |what| {
        Loss::new(
            format!("several sprites are packed in it, and it does not say whose each {what} is"),
            SEVERAL,
        )
    };
    let numbers = |names: &[Name]| names.iter().filter_map(|it| it.number).max().unwrap_or(0);
    let lengths: Vec<_> = sprites.iter().map(|it| numbers(it).saturating_add(1)).collect();
    FRAMES.check(lengths.iter().fold(0, |sum: u64, &it| sum.saturating_add(it as u64)))?;
    let starts: Vec<_> =
        lengths.iter().scan(0, |next, it| Some(std::mem::replace(next, *next + it))).collect();
    if names.iter().any(|it| it.tag.is_some())
        || meta.layers.list.iter().any(|it| !it.cel_data.is_empty())
    {
        return Err(lost("tag or cel"));
    }

    // Aseprite keeps the tags of a sprite in this order.
    let rank = |tag: &Tag| (*tag.frames.start(), Reverse(*tag.frames.end()));
    let is_whole = |(tag, length): (&Tag, &usize)| tag.frames == (0..=length - 1);
    let is_one_each =
        meta.tags.len() == sprites.len() && meta.tags.iter().zip(&lengths).all(is_whole);
    let groups: Vec<_> = meta.tags.chunk_by_mut(|a, b| !is_one_each && rank(a) < rank(b)).collect();
    if !groups.is_empty() && groups.len() != sprites.len() {
        return Err(lost("tag"));
    }
    for ((tags, start), length) in groups.into_iter().zip(&starts).zip(&lengths) {
        for Tag { frames, .. } in tags {
            if *frames.start().max(frames.end()) >= *length {
                return Err(lost("tag"));
            }
            *frames = start + frames.start()..=start + frames.end();
        }
    }
    meta.slices = joined(&meta.slices, &starts, &lengths).ok_or_else(|| lost("slice"))?;
    let renumbered = sprites.iter().zip(&starts).flat_map(|(names, start)| {
        names
            .iter()
            .map(move |it| Name { number: Some(start + it.number.unwrap_or(0)), ..it.clone() })
    });
    Ok((renumbered.collect(), meta))
}

/// Slices can be told apart only if each sprite has the same ones.
fn joined(slices: &[Slice], starts: &[usize], lengths: &[usize]) -> Option<Vec<Slice>> {
    let count = slices.len() / starts.len();
    let is_same = |(a, b): (&Slice, &Slice)| a.name == b.name && a.data == b.data;
    if count * starts.len() != slices.len() || !slices.iter().zip(&slices[count..]).all(is_same) {
        return None;
    }
    let joined = (0..count).map(|index| {
        let mut keys = Vec::new();
        for ((slice, &start), &length) in
            slices[index..].iter().step_by(count).zip(starts).zip(lengths)
        {
            if start > 0 && slice.keys.first().is_none_or(|key| key.frame > 0) {
                keys.push(SliceKey { frame: start, corner: [0; 2], size: [0; 2], pivot: None });
            }
            let own = slice.keys.iter().filter(|key| key.frame < length);
            keys.extend(own.map(|&key| SliceKey { frame: start + key.frame, ..key }));
        }
        Slice { keys, ..slices[index].clone() }
    });
    Some(joined.collect())
}
