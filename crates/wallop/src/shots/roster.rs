//! A tick's targets, laid out so that a hit on a plain one reads a single line of the cache.

use alloc::vec::Vec;

use super::memory::Name;
use super::target::{Form, Target};
use super::upright::Upright;
use crate::{Bounds, Error, Groups, Kinds, Span, Units};

/// What every target has.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Brief {
    pub(super) by: Units,
    /// Its form, if that is so simple.
    pub(super) upright: Option<Upright>,
    pub(super) groups: Groups,
    pub(super) depth: Span,
    /// What it can still take.
    pub(super) takes: Option<u32>,
    details: u32,
}

/// The rest. Plain targets share the first of these.
#[derive(Clone, Copy, Debug)]
pub(super) struct Details<'a> {
    form: Form<'a>,
    pub(super) immune: Kinds,
    id: Option<u64>,
    pub(super) margin: Option<u32>,
    /// When in this tick it had its fill, or else 1. Only grazes ask.
    pub(super) filled_at: f32,
}

/// One target of a roster.
#[derive(Clone, Copy)]
pub(super) struct Mark<'r> {
    pub(super) brief: &'r Brief,
    pub(super) details: &'r Details<'r>,
}

#[derive(Debug, Default)]
pub(super) struct Roster<'a> {
    pub(super) briefs: Vec<Brief>,
    details: Vec<Details<'a>>,
}

impl<'a> Roster<'a> {
    /// The same memory, free to borrow for another lifetime. `Vec` collects in place.
    pub(super) fn emptied<'b>(self) -> Roster<'b> {
        let Self { mut briefs, details } = self;
        briefs.clear();
        Roster { briefs, details: details.into_iter().map_while(|_| None).collect() }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, target: Target<'a>) -> Result<(), Error> {
        let Target { fault, form, by, groups, depth, takes, immune, id, margin } = target;
        fault.map_or(Ok(()), Err)?;
        if self.details.is_empty() {
            let (form, immune) = (Target::nothing().form, Kinds::NONE);
            self.details.push(Details { form, immune, id: None, margin: None, filled_at: 1.0 });
        }
        let upright = if let Form::One(shape) = &form { Upright::of(shape) } else { None };
        let mut details = 0;
        if upright.is_none() || immune != Kinds::NONE || id.is_some() || margin.is_some() {
            details = self.details.len() as u32;
            self.details.push(Details { form, immune, id, margin, filled_at: 1.0 });
        }
        self.briefs.push(Brief { by, upright, groups, depth, takes, details });
        Ok(())
    }

    #[inline(always)]
    pub(super) fn mark(&self, target: u32) -> Mark<'_> {
        let brief = &self.briefs[target as usize];
        Mark { brief, details: &self.details[brief.details as usize] }
    }

    pub(super) fn name(&self, target: u32) -> Name {
        self.mark(target).details.id.map_or(Name::Index(target), Name::Id)
    }

    /// Counts a hit at `t` toward a target's fill, and says whether that is now had.
    #[inline(always)]
    pub(super) fn deal(&mut self, target: u32, t: f32, deals: u32) -> bool {
        let brief = &mut self.briefs[target as usize];
        brief.takes = brief.takes.map(|takes| takes.saturating_sub(deals));
        if brief.is_filled() {
            self.details[brief.details as usize].filled_at = t;
        }
        brief.is_filled()
    }
}

impl Brief {
    #[inline(always)]
    pub(super) fn is_filled(&self) -> bool {
        self.takes == Some(0)
    }
}

impl<'r> Mark<'r> {
    #[inline(always)]
    pub(super) fn form(self) -> Form<'r> {
        match self.brief.upright {
            Some(upright) => Form::One(upright.shape()),
            None => self.details.form,
        }
    }

    /// All that it and its margin cover in the tick, unless nothing can meet it.
    #[inline(always)]
    pub(super) fn area(self) -> Option<Bounds> {
        let Self { brief, details } = self;
        let bounds = self.form().bounds();
        let area = bounds.swept(brief.by).padded(details.margin.unwrap_or(0).into());
        (brief.groups != Groups::NONE && !brief.is_filled()).then_some(area)
    }
}
