//! Spans of height, for games seen from above or along a street.

use core::cmp::Reverse;

use super::{Scene, Source, World};
use crate::math::to_pixels;
use crate::{BodyId, Collider, Error, Role, Span, View};

/// What an actor would land on, from [`World::top_under`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footing {
    /// The higher end of its span, in pixels above the ground.
    pub height: f32,
    /// Whose top it is.
    pub collider: Collider,
}

impl World {
    /// A body's span of height, if it has one.
    pub fn height(&self, body: BodyId) -> Result<Option<Span>, Error> {
        Ok(Some(self.scene.body(body, "body")?.height).filter(|&it| it != Span::ENDLESS))
    }

    /// Replaces a body's span of height, or with `None` has it meet things at every height.
    ///
    /// Like a teleport it sweeps nothing, and gives its events at once.
    pub fn set_height(
        &mut self,
        body: BodyId,
        height: impl Into<Option<Span>>,
    ) -> Result<(), Error> {
        let height = height.into().unwrap_or(Span::ENDLESS);
        self.edit(body, |body| body.height = height)
    }

    /// The highest top under an actor: of the things that overlap its box and would block it, but
    /// end at or below the lower end of its span.
    ///
    /// ```
    /// use wallop::{ActorSettings, Body, Span, View, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::solid([40.0, 0.0, 32.0, 32.0]).height(Span::new(0.0, 16.0)?))?;
    /// let (tall, from_above) = (Span::new(0.0, 40.0)?, ActorSettings::default().view(View::Top));
    /// let hero = world.add(Body::actor([0.0, 8.0, 16.0, 8.0]).settings(from_above).height(tall))?;
    ///
    /// let (mut feet, mut rise) = (0.0, 6.0);
    /// for _tick in 0..25 {
    ///     world.move_by(hero, [2.0, 0.0])?;
    ///     let ground = world.top_under(hero)?.map_or(0.0, |top| top.height);
    ///     (feet, rise) = if feet + rise > ground { (feet + rise, rise - 0.5) } else { (ground, 0.0) };
    ///     world.set_height(hero, tall.starting_at(feet)?)?;
    /// }
    /// assert_eq!(feet, 16.0);
    /// # Ok::<(), wallop::Error>(())
    /// ```
    pub fn top_under(&self, actor: BodyId) -> Result<Option<Footing>, Error> {
        let scene = &self.scene;
        let (body, gait) = scene.actor(actor)?;
        if !body.enabled {
            return Ok(None);
        }
        let mut highest = None;
        let filter = scene.filter_for(actor.0.slot, gait.blocked_by).height(Span::ENDLESS);
        scene.search(&body.bounds(), filter, |found| {
            let top = scene.height_of(found.source).high;
            let place = (Reverse(top), scene.rank(found.source));
            if top <= body.height.low
                && (found.role != Role::Plank || gait.view != View::Top)
                && highest.is_none_or(|(first, _)| place < first)
                && found.shape.overlaps(&body.bounds())
            {
                highest = Some((place, found.source));
            }
        });
        Ok(highest.map(|((Reverse(top), _), source)| Footing {
            height: to_pixels(top.into()),
            collider: scene.collider(source),
        }))
    }
}

impl Scene {
    pub(crate) fn height_of(&self, source: Source) -> Span {
        match source {
            Source::Body(slot) => self.bodies[slot].height,
            Source::Tile { layer, tile, part, .. } => {
                self.layers[layer].tiles.parts(tile)[part as usize].height
            }
        }
    }
}
