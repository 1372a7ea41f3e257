//! Four ways to ask whether the ghost is on a zapper, from the cheapest to the true one.

use wallop::{Error, Impact, Posed, Rect, Vec2, intersection, sweep};

use super::body::Placed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HitTest {
    Bounds,
    Probes,
    Outline,
    Pixels,
}

impl HitTest {
    pub(super) const ALL: [Self; 4] = [Self::Bounds, Self::Probes, Self::Outline, Self::Pixels];

    pub(super) fn name(self) -> &'static str {
        ["bounds", "probes", "outline", "pixels"][self as usize]
    }

    pub(super) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// What this test takes a body to be. Probes are tested against a zapper's pixels.
    pub(super) fn shape(self, Placed { body, pose }: Placed<'_>) -> Result<Posed<'_>, Error> {
        match self {
            Self::Bounds => Ok(body.pixels.posed(pose)?.bounds().into()),
            Self::Outline => body.outline.posed(pose),
            Self::Probes | Self::Pixels => body.pixels.posed(pose),
        }
    }

    /// Where the ghost is on the zapper.
    pub(super) fn spot(self, ghost: Placed, zapper: Placed) -> Result<Option<Rect>, Error> {
        let (zapper, probes) = (self.shape(zapper)?, &ghost.body.probes);
        if self != Self::Probes {
            return Ok(intersection(self.shape(ghost)?, zapper).map(|it| it.bounds.rect()));
        }
        let (hit, mut points) =
            (probes.hits(ghost.pose, zapper)?.next(), probes.points(ghost.pose)?);
        Ok(hit
            .and_then(|number| points.nth(number))
            .map(|at| Rect::centered(at, Vec2::new(1.0, 1.0))))
    }

    /// Where the ghost would first meet the zapper if it moved by `by`.
    pub(super) fn sweep(
        self,
        ghost: Placed,
        by: Vec2,
        zapper: Placed,
    ) -> Result<Option<Impact>, Error> {
        let zapper = self.shape(zapper)?;
        if self != Self::Probes {
            return sweep(self.shape(ghost)?, by, zapper);
        }
        ghost.body.probes.sweep(ghost.pose, by, zapper)
    }
}

pub(super) fn earliest(
    mut hits: impl Iterator<Item = Result<Option<Impact>, Error>>,
) -> Result<Option<Impact>, Error> {
    hits.try_fold(None, |first: Option<Impact>, hit| {
        Ok(first.into_iter().chain(hit?).min_by(|a, b| a.t.total_cmp(&b.t)))
    })
}

/// How a test differs from the pixels, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mistake {
    FalseAlarm(Rect),
    Miss(Rect),
}

/// What each of the tests says of one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Verdicts([Option<Rect>; 4]);

impl Verdicts {
    pub(super) fn add(&mut self, ghost: Placed, zapper: Placed) -> Result<(), Error> {
        for (verdict, test) in self.0.iter_mut().zip(HitTest::ALL) {
            *verdict = verdict.or(test.spot(ghost, zapper)?);
        }
        Ok(())
    }

    pub(super) fn spot(&self, test: HitTest) -> Option<Rect> {
        self.0[test as usize]
    }

    pub(super) fn mistake(&self, test: HitTest) -> Option<Mistake> {
        match (self.spot(test), self.spot(HitTest::Pixels)) {
            (Some(spot), None) => Some(Mistake::FalseAlarm(spot)),
            (None, Some(spot)) => Some(Mistake::Miss(spot)),
            _ => None,
        }
    }
}
