use std::ops::Range;
use std::sync::Arc;

use wallop::Vec2;

use super::names::is_pivot;
use super::user_data::UserData;
use crate::bitmap::Area;

/// One of Aseprite's named rectangles: a box, a pivot, or a region of an atlas.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slice {
    /// Its name.
    pub name: String,
    /// Where it is, in the order of the frames.
    pub keys: Vec<SliceKey>,
    /// Its user data.
    pub data: Arc<UserData>,
}

/// Where a [`Slice`] is from some frame on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SliceKey {
    /// The frame, counted from 0.
    pub frame: usize,
    /// The top-left corner, in the picture.
    pub corner: [i32; 2],
    /// The width and height. With no area, the slice is hidden.
    pub size: [u32; 2],
    /// Its pivot, from its corner.
    pub pivot: Option<[i32; 2]>,
}

impl Slice {
    pub(super) fn new(name: &str, mut keys: Vec<SliceKey>) -> Self {
        keys.sort_by_key(|key| key.frame);
        Self { name: name.into(), keys, data: Arc::default() }
    }

    /// Each place that it has, with the frames in which it has it, of `count` in all.
    pub(super) fn places(
        &self,
        count: usize,
        holds_keys: bool,
    ) -> impl Iterator<Item = (Area, Range<usize>)> {
        let ends = self.keys.iter().skip(1).map(|next| next.frame).chain([count]);
        self.keys.iter().zip(ends).filter(|(key, _)| key.is_shown()).map(move |(key, end)| {
            let end = if holds_keys { end } else { end.min(key.frame.saturating_add(1)) };
            let ([x, y], [width, height]) = (key.corner.map(i64::from), key.size.map(i64::from));
            ([x, y, width, height], key.frame..end.min(count))
        })
    }

    /// The pivot in each of `count` frames, if it is named for one or has one.
    pub(super) fn pivots(&self, count: usize) -> Option<Vec<Vec2>> {
        let is_named = is_pivot(&self.name);
        let keys =
            self.keys.iter().filter(|key| key.is_shown() && (is_named || key.pivot.is_some()));
        let mut keys = keys.peekable();
        let mut current = keys.next()?;
        let pivots = (0..count).map(|frame| {
            while let Some(key) = keys.next_if(|key| key.frame <= frame) {
                current = key;
            }
            let middle = current.size.map(|side| side as f32 / 2.0);
            let offset = current.pivot.map_or(middle, |pivot| pivot.map(|it| it as f32));
            Vec2::from(current.corner.map(|it| it as f32)) + Vec2::from(offset)
        });
        Some(pivots.collect())
    }
}

impl SliceKey {
    fn is_shown(&self) -> bool {
        !self.size.contains(&0)
    }
}
