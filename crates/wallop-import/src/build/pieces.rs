//! The shapes that one tile or object comes to.

use std::collections::HashSet;

use wallop::{Error, Groups, Role, Shape, Units};

use super::Builder;
use crate::finding::Reason;
use crate::geometry::{Drawing, Outline, Point, Transform};
use crate::rules::{Collision, Form, Subject, Verdict, slope_of};

impl Builder<'_> {
    /// Judges each shape of the subject's tile, or the subject itself if there are none.
    pub(super) fn pieces(&self, subject: Subject, place: Place) -> Result<Pieces, Error> {
        let tile = subject.holder.tile();
        let shapes = tile.map_or(&[][..], |tile| &tile.shapes);
        let mut pieces = Pieces::default();
        let mut reasons = HashSet::new();
        for shape in shapes.iter().map(Some).chain(shapes.is_empty().then_some(None)) {
            let Some(Verdict { ways, reason, guessed }) =
                self.rules.judge(Subject { shape, ..subject }, self.conventions.as_ref())
            else {
                continue;
            };
            let is_repeat = reasons.contains(&reason);
            if ways.is_empty() {
                pieces.note(Outcome::left_out(reason.clone()));
            }
            for way in ways {
                let shape = match (&way.form, shape, tile.and_then(slope_of)) {
                    (Form::AsInMap, Some(shape), _) => place.drawing(&shape.drawing)?,
                    // A shape from a rule stands for all the tile's shapes that the rule picks.
                    _ if is_repeat => continue,
                    (Form::Given(drawing), ..) => place.drawing(drawing)?,
                    (&Form::Slope(heights), ..) | (Form::AsInMap, _, Some(heights)) => {
                        place.drawing(&Outline::slope(place.size, heights).into())?
                    }
                    (Form::AsInMap | Form::Whole, ..) => place.whole.clone(),
                };
                // A point can be picked up, but as an obstacle it is only ever a stray click.
                if shape.bounds().size_units() == Units::ZERO && way.role != Role::Trigger {
                    pieces.note(Outcome::left_out(Reason::NoSize));
                } else {
                    let outcome =
                        pieces.note(Outcome { guessed, ..Outcome::of(&way, reason.clone()) });
                    pieces.shapes.push(Piece { way, shape, outcome });
                }
            }
            reasons.insert(reason);
        }
        Ok(pieces)
    }
}

/// Where a tile or object lies: in its cell, or in the world.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) whole: &'a Shape,
    pub(super) frame: Transform,
    pub(super) size: Point,
}

impl Place<'_> {
    fn drawing(self, drawing: &Drawing) -> Result<Shape, Error> {
        drawing.then(self.frame).to_shape()
    }
}

#[derive(Default)]
pub(super) struct Pieces {
    pub(super) shapes: Vec<Piece>,
    pub(super) outcomes: Vec<Outcome>,
}

pub(super) struct Piece {
    pub(super) way: Collision,
    pub(super) shape: Shape,
    /// An index into the outcomes.
    pub(super) outcome: usize,
}

impl Pieces {
    fn note(&mut self, outcome: Outcome) -> usize {
        self.outcomes.iter().position(|it| *it == outcome).unwrap_or_else(|| {
            self.outcomes.push(outcome);
            self.outcomes.len() - 1
        })
    }
}

/// The part of a [`Finding`](crate::Finding) that tiles and objects are counted by.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Outcome {
    pub(super) role: Option<Role>,
    pub(super) groups: Groups,
    pub(super) reason: Reason,
    pub(super) guessed: bool,
}

impl Outcome {
    pub(super) fn of(way: &Collision, reason: Reason) -> Self {
        Self { role: Some(way.role), groups: way.groups, reason, guessed: false }
    }

    fn left_out(reason: Reason) -> Self {
        Self { role: None, groups: Groups::NONE, reason, guessed: false }
    }
}
