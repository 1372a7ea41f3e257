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
            for mut way in ways {
                if way.role == Role::Plank {
                    way.facing = Subject { shape, ..subject }.facing(place.frame);
                }
                let shape = match (&way.form, shape, tile.and_then(slope_of)) {
                    (Form::AsInMap, Some(shape), _) => place.drawing(&shape.drawing)?,
                    // A shape from a rule stands for all the tile's shapes that the rule picks.
                    _ if is_repeat => continue,
                    (Form::Given(drawing), ..) => place.drawing(drawing)?,
                    (&Form::Slope(heights), ..) | (Form::AsInMap, _, Some(heights)) => {
                        place.drawing(&Outline::slope(place.size, heights).into())?
                    }
                    (Form::AsInMap | Form::Whole, ..) => Some(place.whole.clone()),
                };
                let Some(shape) = shape else { continue };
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
    /// The corners of the part of a cell that lies in the level.
    pub(super) clip: Option<[Point; 2]>,
}

impl Place<'_> {
    fn drawing(self, drawing: &Drawing) -> Result<Option<Shape>, Error> {
        clipped(drawing.then(self.frame), self.clip)
    }
}

/// `None` if nothing of it is left.
pub(super) fn clipped(drawing: Drawing, clip: Option<[Point; 2]>) -> Result<Option<Shape>, Error> {
    let kept = match clip {
        Some(corners) => drawing.clipped(corners),
        None => Some(drawing),
    };
    kept.map(|it| it.to_shape()).transpose()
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
    /// The ladders among them.
    pub(super) fn rungs(&self) -> impl Iterator<Item = &Piece> {
        self.shapes.iter().filter(|piece| piece.way.groups.contains(Groups::LADDER))
    }

    /// Whether they are a ladder whose top is not settled by a plank of its own or by a rule.
    pub(super) fn lacks_top(&self) -> bool {
        let is_settled =
            |it: &Outcome| it.role == Some(Role::Plank) || matches!(it.reason, Reason::Rule(_));
        self.rungs().next().is_some() && !self.outcomes.iter().any(is_settled)
    }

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
    fn of(way: &Collision, reason: Reason) -> Self {
        Self { role: Some(way.role), groups: way.groups, reason, guessed: false }
    }

    pub(super) fn ladder_top() -> Self {
        Self::of(&Collision::plank(), Reason::LadderTop)
    }

    fn left_out(reason: Reason) -> Self {
        Self { role: None, groups: Groups::NONE, reason, guessed: false }
    }
}
