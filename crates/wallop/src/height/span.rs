use crate::error::Error;
use crate::math::{Fraction, ToUnits, Units, to_pixels};

/// A range of height above the ground, or of depth, for top-down games and beat 'em ups.
///
/// Spans that only touch do not meet, so whoever stands on a crate walks over it.
///
/// ```
/// use wallop::Span;
///
/// let (hero, low_wall) = (Span::new(0.0, 40.0)?, Span::new(0.0, 16.0)?);
/// assert!(hero.overlaps(low_wall));
/// assert!(!hero.starting_at(16.0)?.overlaps(low_wall));
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "z_range")]
pub struct Span {
    pub(crate) low: i32,
    pub(crate) high: i32,
}

impl Span {
    /// Stands for having no span: it overlaps every other.
    pub(crate) const ENDLESS: Self = Self { low: i32::MIN, high: i32::MAX };

    /// From `low` to `high`, in pixels. They may be equal, but not out of order.
    pub fn new(low: f32, high: f32) -> Result<Self, Error> {
        Self::from_units(on_lattice(low, "low")?, on_lattice(high, "high")?)
    }

    /// From `low` to `high`, exactly.
    pub fn from_units(low: i64, high: i64) -> Result<Self, Error> {
        Units::splat(low).within_range("low")?;
        Units::splat(high).within_range("high")?;
        if high < low {
            return Err(Error::Invalid { argument: "high", expected: "at least `low`" });
        }
        Ok(Self { low: low as i32, high: high as i32 })
    }

    /// The lower end.
    #[inline]
    pub fn low(self) -> f32 {
        to_pixels(self.low.into())
    }

    /// The higher end.
    #[inline]
    pub fn high(self) -> f32 {
        to_pixels(self.high.into())
    }

    /// The lower end and the higher, exactly.
    #[inline]
    pub fn units(self) -> [i64; 2] {
        [self.low.into(), self.high.into()]
    }

    /// A span of the same length whose lower end is at `low`.
    pub fn starting_at(self, low: f32) -> Result<Self, Error> {
        let low = on_lattice(low, "low")?;
        Self::from_units(low, low + i64::from(self.high - self.low))
            .map_err(|_| Error::OutOfRange { argument: "low" })
    }

    /// Whether the interiors meet. A span of no length overlaps one that it lies strictly within.
    #[inline]
    pub const fn overlaps(self, other: Self) -> bool {
        (self.low < other.high) & (other.low < self.high)
    }
}

fn on_lattice(pixels: f32, argument: &'static str) -> Result<i64, Error> {
    fn x_of(point: impl ToUnits, argument: &'static str) -> Result<i64, Error> {
        Ok(point.checked(argument)?.x)
    }
    x_of([pixels, 0.0], argument)
}

/// When two spans overlap, each on its way from a start to an end.
pub(crate) fn time_of_overlap(a: [Span; 2], b: [Span; 2]) -> Option<[Fraction; 2]> {
    let (mut enter, mut exit) = (Fraction::BEFORE, Fraction::AFTER);
    for (lower, upper) in [(a, b), (b, a)] {
        // How far the top of one is above the bottom of the other. It must be more than nothing.
        let [start, end] = [0, 1].map(|it| i64::from(lower[it].high) - i64::from(upper[it].low));
        match (start > 0, end > 0) {
            (false, false) => return None,
            (false, true) => enter = enter.max(Fraction::new(-start, end - start)),
            (true, false) => exit = exit.min(Fraction::new(start, start - end)),
            (true, true) => {}
        }
    }
    (enter < exit).then_some([enter, exit])
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum HeightWay {
    #[default]
    Up,
    Down,
}

impl HeightWay {
    /// How far along this way the back and the front of a span are.
    pub(crate) fn ends(self, span: Span) -> [i64; 2] {
        let [low, high] = span.units();
        match self {
            Self::Up => [low, high],
            Self::Down => [-high, -low],
        }
    }

    pub(crate) fn opposite(self) -> Self {
        if self == Self::Up { Self::Down } else { Self::Up }
    }
}
