//! Ways that the game offers to chasers.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use wallop::{BodyId, Error};
use wallop_nav::{Link, Passage};

use crate::shape::{flip, to_units};
use crate::tracked::Tracked;

/// Offers [chasers](crate::Chaser) with a controller a way that is not in the scenery. Its ends are
/// places for feet, in the world. Remove it to close the way.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Tracked)]
#[must_use]
#[doc(alias = "off_mesh_link")]
pub struct NavLink {
    ends: [Vec2; 2],
    kind: Kind,
    seconds: f32,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
enum Kind {
    Lift,
    Door,
    Custom,
}

impl NavLink {
    /// For a moving platform's entity. A chaser waits for it at either end, and rides it to the other.
    pub const fn lift(a: Vec2, b: Vec2) -> Self {
        Self { ends: [a, b], kind: Kind::Lift, seconds: 1.0 }
    }

    /// A chaser walks from either end toward the other, and the game opens what is in the way.
    pub const fn door(a: Vec2, b: Vec2) -> Self {
        Self { kind: Kind::Door, ..Self::lift(a, b) }
    }

    /// A chaser stands at `from` until the game has moved it, as a teleporter does.
    pub const fn custom(from: Vec2, to: Vec2) -> Self {
        Self { kind: Kind::Custom, ..Self::lift(from, to) }
    }

    /// Sets how long it takes, waiting included, to weigh it against other ways. The default is 1.
    pub const fn seconds(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }

    pub(super) fn is_lift(&self) -> bool {
        self.kind == Kind::Lift
    }

    /// One for each direction. `body` is that of its entity.
    pub(super) fn links(self, body: Option<BodyId>) -> Result<impl Iterator<Item = Link>, Error> {
        self.ends.into_iter().try_for_each(|it| to_units(it).map(drop))?;
        if !(0.0..=3600.0).contains(&self.seconds) {
            return Err(Error::Invalid { argument: "seconds", expected: "from 0 to 3600" });
        }
        let no_body =
            Error::Invalid { argument: "NavLink", expected: "beside a `Body`, for a lift" };
        let (passage, directions) = match self.kind {
            Kind::Lift => (Passage::Lift(body.ok_or(no_body)?), 2),
            Kind::Door => (Passage::Door, 2),
            Kind::Custom => (Passage::Custom, 1),
        };
        let ([a, b], seconds) = (self.ends.map(flip), self.seconds);
        let link = move |[from, to]: [Vec2; 2]| Link::new(from, to, passage).seconds(seconds);
        Ok([[a, b], [b, a]].into_iter().take(directions).map(link))
    }
}
