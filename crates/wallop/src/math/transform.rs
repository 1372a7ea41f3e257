//! Scaling, mirroring and turning, from the lattice onto the lattice.

use super::bounds::Bounds;
use super::offset::Offset;
use super::units::{UNITS_PER_PIXEL, Units};

/// No point of a shape that is in range lands further than this from its pivot, in units.
const FARTHEST: f64 = (i32::MAX - 1) as f64;

/// What a transform leaves as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keeps {
    /// It only moves things.
    Everything,
    /// Upright boxes stay upright.
    Axes,
    Nothing,
}

/// `at + round(x * axes[0] + y * axes[1] + offset)`.
///
/// Only what lies about the pivot is rounded, so the place in the world makes no difference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    pub(crate) axes: [Offset; 2],
    pub(crate) offset: Offset,
    pub(crate) at: Units,
    pub(crate) keeps: Keeps,
}

/// It never holds a NaN.
impl Eq for Transform {}

impl Transform {
    pub(crate) const IDENTITY: Self = Self {
        axes: [Offset { x: 1.0, y: 0.0 }, Offset { x: 0.0, y: 1.0 }],
        offset: Offset { x: 0.0, y: 0.0 },
        at: Units::ZERO,
        keeps: Keeps::Everything,
    };

    /// `axes` are where a unit to the right and a unit down end up.
    #[inline]
    pub(crate) fn new(axes: [Offset; 2], at: Units) -> Self {
        let keeps = match axes.map(|axis| [axis.x, axis.y]) {
            _ if !axes[0].is_on_axis() => Keeps::Nothing,
            [[1.0, 0.0], [0.0, 1.0]] => Keeps::Everything,
            [[_, 0.0], [0.0, _]] | [[0.0, _], [_, 0.0]] => Keeps::Axes,
            _ => Keeps::Nothing,
        };
        Self { axes, offset: Offset::default(), at, keeps }
    }

    /// The same, for points that are given relative to `origin`.
    #[inline]
    pub(crate) fn relative_to(self, origin: Units) -> Self {
        match self.keeps {
            Keeps::Everything => self.moved(origin),
            _ => Self { offset: self.about_pivot(origin.into()), ..self },
        }
    }

    #[inline]
    pub(crate) fn moved(self, by: Units) -> Self {
        Self { at: self.at + by, ..self }
    }

    /// This and then `outer`, with one rounding for the two, for the corners of a mask's pixels.
    pub(crate) fn then(&self, outer: &Self) -> Self {
        match (self.keeps, outer.keeps) {
            (Keeps::Everything, _) => outer.relative_to(self.at),
            (_, Keeps::Everything) => self.moved(outer.at),
            _ => {
                // Halves round away from the pivot, which a mirror or a quarter turn must not move.
                let (at, offset) = if outer.even_scale() == Some(1.0)
                    && outer.is_exact(1.0)
                    && !self.is_exact(UNITS_PER_PIXEL as f64)
                {
                    (outer.apply(self.at), outer.linear(self.offset))
                } else {
                    (outer.at, outer.about_pivot(self.offset + self.at.into()))
                };
                let both = Self::new(self.axes.map(|axis| outer.linear(axis)), at);
                match both.keeps {
                    Keeps::Everything => Self { keeps: Keeps::Axes, offset, ..both },
                    _ => Self { offset, ..both },
                }
            }
        }
    }

    /// Whether it takes each point of a grid with this `spacing` to the lattice without rounding.
    fn is_exact(&self, spacing: f64) -> bool {
        let steps = [self.axes[0] * spacing, self.axes[1] * spacing, self.offset];
        steps.iter().all(|it| libm::trunc(it.x) == it.x && libm::trunc(it.y) == it.y)
    }

    #[inline]
    pub(crate) fn apply(&self, point: Units) -> Units {
        match self.keeps {
            Keeps::Everything => point + self.at,
            _ => self.apply_between_units(point.into()),
        }
    }

    #[inline]
    pub(crate) fn apply_between_units(&self, point: Offset) -> Units {
        self.at + self.about_pivot(point).rounded()
    }

    /// The box round where `area` ends up.
    pub(crate) fn bounds_of(&self, area: &Bounds) -> Bounds {
        let [a, b, c, d] = area.corners().map(|corner| self.apply(corner));
        Bounds::spanning(a, c).union(Bounds::spanning(b, d))
    }

    /// The box round where `points` end up, if there are any. Rounding keeps their order, so only
    /// the extremes need it.
    #[inline(always)]
    pub(crate) fn bounds_round(&self, points: &[Units]) -> Option<Bounds> {
        let first = self.about_pivot((*points.first()?).into());
        let (mut min, mut max) = (first, first);
        for &point in &points[1..] {
            let placed = self.about_pivot(point.into());
            (min, max) = (min.min(placed), max.max(placed));
        }
        Some(Bounds { min: min.rounded(), max: max.rounded() }.moved(self.at))
    }

    /// Whether every point of `area` can be [applied](Self::apply).
    #[inline(always)]
    pub(crate) fn can_apply(&self, area: &Bounds) -> bool {
        // Neither is less than the largest of its numbers.
        let reach = area.min.x.abs() | area.min.y.abs() | area.max.x.abs() | area.max.y.abs();
        let offset = self.offset.x.abs() + self.offset.y.abs();
        self.keeps == Keeps::Everything
            || self.stretch() * reach as f64 + offset < FARTHEST / 2.0
            || self.can_apply_to_each(area.corners())
    }

    #[cold]
    fn can_apply_to_each(self, points: [Units; 4]) -> bool {
        points.into_iter().all(|point| is_countable(self.about_pivot(point.into())))
    }

    /// Whether rounding surely leaves an outline convex that has this `sturdiness`.
    ///
    /// The cross product of two edges is multiplied by the determinant. Rounding changes each edge by
    /// at most √2, and so the product by at most √2 times their new lengths, plus 2.
    #[inline(always)]
    pub(crate) fn keeps_convex(&self, sturdiness: u32) -> bool {
        self.determinant().abs() * f64::from(sturdiness) > 2.0 * self.stretch() + 2.0
    }

    /// No length is multiplied by more than this. It is rougher than [`greatest_scale`](Self::greatest_scale), and quicker.
    #[inline(always)]
    fn stretch(&self) -> f64 {
        let Offset { x, y } = self.axes[0].abs() + self.axes[1].abs();
        x + y
    }

    /// Where a vector ends up.
    #[inline]
    pub(crate) fn linear(&self, vector: Offset) -> Offset {
        self.axes[0] * vector.x + self.axes[1] * vector.y
    }

    /// A box that holds every point which lands in `area`, and what lands on `by`. `None` if they
    /// are too large to count.
    pub(crate) fn undo(&self, area: &Bounds, by: Units) -> Option<(Bounds, Units)> {
        let area = area.moved(-self.at);
        if self.keeps == Keeps::Everything {
            return Some((area, by));
        }
        let ([across, down], inverse) = (self.axes, 1.0 / self.determinant());
        let undo = |vector: Offset| {
            let undone = Offset { x: vector.cross(down), y: across.cross(vector) } * inverse;
            is_countable(undone).then(|| undone.rounded())
        };
        let corners = area.padded(1).corners();
        let [a, b, c, d] = corners.map(|corner| undo(Offset::from(corner) - self.offset));
        let corners = Bounds::spanning(a?, b?).union(Bounds::spanning(c?, d?));
        Some((corners.padded(2), undo(by.into())?))
    }

    #[inline]
    pub(crate) fn mirrors(&self) -> bool {
        self.determinant() < 0.0
    }

    /// What lengths are multiplied by, if circles stay circles.
    #[inline]
    pub(crate) fn even_scale(&self) -> Option<f64> {
        let [across, down] = self.axes;
        let is_even = down == across.turned() || down == -across.turned();
        is_even.then(|| libm::sqrt(across.dot(across)))
    }

    /// No length is multiplied by more than this.
    pub(crate) fn greatest_scale(&self) -> f64 {
        libm::sqrt(self.axes.iter().map(|&axis| axis.dot(axis)).sum())
    }

    #[inline]
    fn determinant(&self) -> f64 {
        self.axes[0].cross(self.axes[1])
    }

    /// Where a point ends up, from `at` and before it is rounded.
    #[inline]
    pub(crate) fn about_pivot(&self, point: Offset) -> Offset {
        self.linear(point) + self.offset
    }
}

#[inline]
fn is_countable(vector: Offset) -> bool {
    vector.x.abs() <= FARTHEST && vector.y.abs() <= FARTHEST
}
