//! Following a path to a goal that may move. In here y points down.

use wallop::{Anchor, Bounds, Checksum, Error, Units, Vec2};
use wallop_nav::{Path, Roadmap, Status};

/// It looks for a new path once its goal has moved by this share of their distance.
const DRIFT: f32 = 1.0 / 8.0;

#[derive(Clone, Debug)]
pub(super) struct Walk {
    /// `None` if there was no way.
    path: Option<Path>,
    /// The goal that it was found for, and a checksum of the roadmap that it was found on.
    goal: Units,
    roadmap: u64,
    /// Where its last step should have left the walker's middle.
    expected: Units,
}

impl Walk {
    /// The move of at most `distance` for a walker at `body`. It keeps `walk` for as long as that holds.
    pub(super) fn step(
        walk: &mut Option<Self>,
        (roadmap, checksum): (&mut Roadmap, u64),
        body: Bounds,
        goal: Units,
        distance: f32,
    ) -> Result<(Vec2, Status), Error> {
        let (at, reach) = (body.units(Anchor::Center), libm::fmaxf(body.size().x, body.size().y));
        let length = |way: Units| way.to_pixels().length();
        walk.take_if(|it| {
            (it.roadmap, it.expected) != (checksum, at)
                || length(goal - it.goal) > DRIFT * length(goal - at)
        });
        let walk = match walk {
            Some(walk) => walk,
            None => {
                // It has been put in a hazard or a plank, where no path begins.
                if let Some(free) = roadmap.nearest_free(at, 2.0 * reach)?
                    && length(free - at) > 0.5
                {
                    let share = libm::fminf(distance / length(free - at), 1.0);
                    return Ok(((free - at).to_pixels() * share, Status::Following));
                }
                let end = roadmap.nearest_free(goal, reach)?;
                let path = end.map(|end| roadmap.path(at, end)).transpose()?.flatten();
                walk.insert(Self { path, goal, roadmap: checksum, expected: at })
            }
        };
        Ok(match walk.path.as_mut().map(|path| path.advance(distance)) {
            None => (Vec2::ZERO, Status::NoRoute),
            Some(None) => (Vec2::ZERO, Status::Arrived),
            Some(Some(step)) => {
                walk.expected += step;
                (step.to_pixels(), Status::Following)
            }
        })
    }
}

impl Checksum for Walk {
    fn checksum(&self) -> u64 {
        (&self.path, self.goal, self.roadmap, self.expected).checksum()
    }
}
