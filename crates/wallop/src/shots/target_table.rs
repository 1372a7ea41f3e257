//! A tick's targets, laid out so that a hit on a plain one reads a single line of the cache.

use alloc::vec::Vec;

use super::memory::TargetName;
use super::target::{Target, TargetForm};
use super::upright::UprightShape;
use crate::error::Error;
use crate::groups::Groups;
use crate::height::Span;
use crate::kinds::Kinds;
use crate::math::{Bounds, Units};

/// What every target has.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct TargetSummary {
    pub(super) by: Units,
    /// Its form, if that is so simple.
    pub(super) upright: Option<UprightShape>,
    pub(super) groups: Groups,
    pub(super) depth: Span,
    /// What it can still take.
    pub(super) takes: Option<u32>,
    details: u32,
}

/// The rest. Plain targets share the first of these.
#[derive(Clone, Copy, Debug)]
pub(super) struct TargetDetails<'a> {
    form: TargetForm<'a>,
    pub(super) immune: Kinds,
    id: Option<u64>,
    pub(super) margin: Option<u32>,
    /// When in this tick it died, or else 1. Only grazes ask.
    pub(super) died_at: f32,
}

/// One target of a table.
#[derive(Clone, Copy)]
pub(super) struct TargetRef<'r> {
    pub(super) summary: &'r TargetSummary,
    pub(super) details: &'r TargetDetails<'r>,
}

#[derive(Debug, Default)]
pub(super) struct TargetTable<'a> {
    pub(super) summaries: Vec<TargetSummary>,
    details: Vec<TargetDetails<'a>>,
}

impl<'a> TargetTable<'a> {
    /// The same memory, free to borrow for another lifetime. `Vec` collects in place.
    pub(super) fn emptied<'b>(self) -> TargetTable<'b> {
        let Self { mut summaries, details } = self;
        summaries.clear();
        TargetTable { summaries, details: details.into_iter().map_while(|_| None).collect() }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, target: Target<'a>) -> Result<(), Error> {
        let Target { fault, form, by, groups, depth, takes, immune, id, margin } = target;
        fault.map_or(Ok(()), Err)?;
        if self.details.is_empty() {
            let (form, immune) = (Target::nothing().form, Kinds::NONE);
            self.details.push(TargetDetails { form, immune, id: None, margin: None, died_at: 1.0 });
        }
        let upright =
            if let TargetForm::One(shape) = &form { UprightShape::of(shape) } else { None };
        let mut details = 0;
        if upright.is_none() || immune != Kinds::NONE || id.is_some() || margin.is_some() {
            details = self.details.len() as u32;
            self.details.push(TargetDetails { form, immune, id, margin, died_at: 1.0 });
        }
        self.summaries.push(TargetSummary { by, upright, groups, depth, takes, details });
        Ok(())
    }

    #[inline(always)]
    pub(super) fn get(&self, target: u32) -> TargetRef<'_> {
        let summary = &self.summaries[target as usize];
        TargetRef { summary, details: &self.details[summary.details as usize] }
    }

    pub(super) fn name(&self, target: u32) -> TargetName {
        self.get(target).details.id.map_or(TargetName::Index(target), TargetName::Id)
    }

    /// Counts a hit at `t` against what a target can take, and says whether that kills it.
    #[inline(always)]
    pub(super) fn deal(&mut self, target: u32, t: f32, deals: u32) -> bool {
        let summary = &mut self.summaries[target as usize];
        summary.takes = summary.takes.map(|takes| takes.saturating_sub(deals));
        if summary.is_dead() {
            self.details[summary.details as usize].died_at = t;
        }
        summary.is_dead()
    }
}

impl TargetSummary {
    #[inline(always)]
    pub(super) fn is_dead(&self) -> bool {
        self.takes == Some(0)
    }
}

impl<'r> TargetRef<'r> {
    #[inline(always)]
    pub(super) fn form(self) -> TargetForm<'r> {
        match self.summary.upright {
            Some(upright) => TargetForm::One(upright.shape()),
            None => self.details.form,
        }
    }

    /// All that it and its margin cover in the tick, unless nothing can meet it.
    #[inline(always)]
    pub(super) fn area(self) -> Option<Bounds> {
        let Self { summary, details } = self;
        let bounds = self.form().bounds();
        let area = bounds.swept(summary.by).padded(details.margin.unwrap_or(0).into());
        (summary.groups != Groups::NONE && !summary.is_dead()).then_some(area)
    }
}
