//! Changes of height: jumps and elevators, in games seen from above or along a street.

mod plan;
mod stack;

use core::cmp::Reverse;

pub(crate) use plan::{HeightPlan, Heights};
use stack::is_stopped;

use crate::error::Error;
use crate::handles::BodyId;
use crate::height::{HeightWay, Span};
use crate::math::to_pixels;
use crate::store::{Collider, Store};

/// What an actor would land on, from [`World::top_under`](crate::World::top_under).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "shadow")]
pub struct Footing {
    /// The higher end of its span, in pixels above the ground.
    pub height: f32,
    /// Whose top it is.
    pub collider: Collider,
}

/// The result of [`World::move_height`](crate::World::move_height).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MovedHeight {
    /// The span that the body has now.
    pub height: Span,
    /// What an actor landed on, if that cut its fall short.
    pub floor: Option<Collider>,
    /// What an actor hit on its way up, or what a rider that it was lifting hit.
    pub ceiling: Option<Collider>,
}

pub(crate) fn top_under(store: &Store, actor: BodyId) -> Result<Option<Footing>, Error> {
    let (body, def) = store.actor(actor)?;
    if !body.enabled {
        return Ok(None);
    }
    let mut highest = None;
    let filter = store.filter_for(actor.0.slot, def.blocked_by).height(Span::ENDLESS);
    store.search(&body.bounds(), filter, |found| {
        let top = store.height_of(found.key).high;
        let place = (Reverse(top), store.rank(found.key));
        if top <= body.height.low
            && is_stopped(def, HeightWay::Down, found.role)
            && highest.is_none_or(|(first, _)| place < first)
            && body.silhouette().overlaps(&found.shape)
        {
            highest = Some((place, found.key));
        }
    });
    Ok(highest.map(|((Reverse(top), _), key)| Footing {
        height: to_pixels(top.into()),
        collider: store.collider(key),
    }))
}
