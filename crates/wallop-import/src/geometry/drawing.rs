use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use wallop::{Bounds, Error, Shape, UNITS_PER_PIXEL, Units};

use super::clip::clip;
use super::transform::Transform;
use super::{Point, bounds_of, extremes, to_units};

/// A shape in its own frame. Those with a size have their top-left corner at the origin.
#[derive(Clone, Debug)]
pub(crate) enum Outline {
    Rect(Point),
    Ellipse(Point),
    Capsule(Point),
    Polygon(Arc<[Point]>),
    Polyline(Arc<[Point]>),
}

impl Outline {
    /// The floor in a box of this size that is `left` and `right` pixels high at its edges.
    pub(crate) fn slope([width, height]: Point, [left, right]: [f64; 2]) -> Self {
        let corners =
            [[0.0, height - left], [width, height - right], [width, height], [0.0, height]];
        Self::Polygon(corners.into())
    }

    /// The points that were placed one by one.
    pub(crate) fn points(&self) -> &[Point] {
        match self {
            Self::Polygon(points) | Self::Polyline(points) => points,
            _ => &[],
        }
    }

    /// About how many points the core keeps for it at this scale. A curve needs more as it grows.
    fn rough_points(&self, scale: f64) -> f64 {
        match self {
            Self::Ellipse([width, height]) | Self::Capsule([width, height]) => {
                3.0 * (scale * (width.abs() + height.abs())).sqrt()
            }
            _ => self.points().len().max(1) as f64,
        }
    }

    /// Whether it has neither width nor height.
    pub(crate) fn is_point(&self) -> bool {
        match self {
            Self::Rect(size) | Self::Ellipse(size) | Self::Capsule(size) => *size == [0.0, 0.0],
            _ => self.points().windows(2).all(|pair| pair[0] == pair[1]),
        }
    }

    pub(crate) fn has_area(&self) -> bool {
        match self {
            Self::Rect(size) | Self::Ellipse(size) | Self::Capsule(size) => !size.contains(&0.0),
            Self::Polygon(points) => points.len() > 2,
            Self::Polyline(_) => false,
        }
    }
}

/// An outline at some place.
#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    pub(crate) outline: Outline,
    pub(crate) transform: Transform,
}

impl From<Outline> for Drawing {
    fn from(outline: Outline) -> Self {
        Self { outline, transform: Transform::IDENTITY }
    }
}

impl Drawing {
    pub(crate) fn then(&self, next: Transform) -> Self {
        Self { outline: self.outline.clone(), transform: self.transform.then(next) }
    }

    /// The part of a rectangle or polygon that lies in the box with these corners, if any does.
    pub(crate) fn clipped(&self, corners_of_box: [Point; 2]) -> Option<Self> {
        let points = match &self.outline {
            Outline::Rect(size) => corners(*size).to_vec(),
            Outline::Polygon(points) => points.to_vec(),
            _ => return Some(self.clone()),
        };
        let points = points.into_iter().map(|it| self.transform.apply(it)).collect();
        let kept = clip(points, corners_of_box);
        let spans = |axis: usize| kept.iter().any(|it| it[axis] != kept[0][axis]);
        (spans(0) && spans(1)).then(|| Outline::Polygon(kept.into()).into())
    }

    /// About how many points the core keeps for it.
    pub(crate) fn rough_points(&self) -> u64 {
        u64::from(self.outline.rough_points(self.transform.stretch()[1]) as u32)
    }

    /// Likewise, unless it is a rectangle or is round, and so is not cut into pieces.
    pub(crate) fn cut_points(&self) -> u64 {
        /// Even the smallest takes the room of this many more.
        const LEAST: u64 = 6;
        let [least, most] = self.transform.stretch();
        match self.outline {
            Outline::Rect(_) => 0,
            Outline::Ellipse([width, height]) if width == height && most - least < 1e-9 => 0,
            Outline::Capsule(_) if most - least < 1e-9 => 0,
            _ => LEAST + self.rough_points(),
        }
    }

    /// The simplest shape of the core that covers it. With no area that is a line or a point.
    pub(crate) fn to_shape(&self) -> Result<Shape, Error> {
        match &self.outline {
            Outline::Rect(size) => filled(&self.place(corners(*size))?),
            &Outline::Ellipse([width, height]) => {
                let bounds = bounds_of(self.place(corners([width, height]))?)?;
                if self.transform.is_upright() && has_area(bounds) {
                    Shape::ellipse(bounds)
                } else {
                    self.rounded_box([width, height], [width / 2.0, height / 2.0])
                }
            }
            &Outline::Capsule([width, height]) => {
                let radius = if width < height { width } else { height } / 2.0;
                self.rounded_box([width, height], [radius; 2])
            }
            Outline::Polygon(points) => filled(&self.place(points.iter().copied())?),
            Outline::Polyline(points) => line(&self.place(points.iter().copied())?),
        }
    }

    /// Rounds each point by itself, so that edges which meet in the editor meet on the lattice.
    fn place(&self, points: impl IntoIterator<Item = Point>) -> Result<Vec<Units>, Error> {
        points.into_iter().map(|point| to_units(self.transform.apply(point))).collect()
    }

    /// A box whose corners are quarter ellipses that meet along at least one axis.
    fn rounded_box(&self, [width, height]: Point, [rx, ry]: Point) -> Result<Shape, Error> {
        const UNIT: f64 = 1.0 / UNITS_PER_PIXEL as f64;
        /// A quarter of a pixel, less what rounding may add.
        const TOLERANCE: f64 = 0.25 - 2.0 * UNIT;

        // Being in range also bounds the number of steps below.
        let corners = self.place(corners([width, height]))?;
        let [least, most] = self.transform.stretch();
        let radius = most * if rx < ry { ry } else { rx };
        if radius < UNIT || rx == 0.0 || ry == 0.0 {
            return filled(&corners);
        }
        let (left, top, right, bottom) = (rx, ry, width - rx, height - ry);
        if rx == ry && (most - least) * rx < UNIT {
            let ends = self.place([[left, top], [right, bottom]])?;
            return Shape::capsule(ends[0], ends[1], radius as f32);
        }
        // A chord across an angle `a` strays at most `r * a^2 / 8` from its arc.
        let steps = (FRAC_PI_2 / (8.0 * TOLERANCE / radius).sqrt()).ceil() as u32;
        let centers = [[right, bottom], [left, bottom], [left, top], [right, top]];
        let arcs = (0..).zip(centers).flat_map(|(quarter, [x, y])| {
            (0..=steps).map(move |step| {
                let quarters = f64::from(quarter) + f64::from(step) / f64::from(steps);
                let (sin, cos) = libm::sincos(FRAC_PI_2 * quarters);
                [x + rx * cos, y + ry * sin]
            })
        });
        filled(&self.place(arcs)?)
    }
}

fn corners([width, height]: Point) -> [Point; 4] {
    [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]
}

fn has_area(bounds: Bounds) -> bool {
    bounds.size_units().x > 0 && bounds.size_units().y > 0
}

fn filled(points: &[Units]) -> Result<Shape, Error> {
    let bounds = bounds_of(points.iter().copied())?;
    if traces(points, bounds) {
        return Shape::rect(bounds);
    }
    match Shape::polygon(points.iter().copied()) {
        Err(Error::NoArea { .. }) => line(points),
        polygon => polygon,
    }
}

fn line(points: &[Units]) -> Result<Shape, Error> {
    match Shape::chain(points.iter().copied()) {
        Err(Error::NoLength { .. }) => Shape::rect(bounds_of(points.iter().copied())?),
        chain => chain,
    }
}

/// Whether a closed outline keeps to the border of `bounds`, and goes all the way round it.
fn traces(points: &[Units], bounds: Bounds) -> bool {
    let [min, max] = extremes(bounds);
    let mut along_top = 0;
    for (a, b) in points.iter().zip(points.iter().cycle().skip(1)) {
        let on_side = a.x == b.x && (a.x == min.x || a.x == max.x);
        let on_level = a.y == b.y && (a.y == min.y || a.y == max.y);
        if !on_side && !on_level {
            return false;
        }
        along_top += if a.y == min.y { b.x - a.x } else { 0 };
    }
    along_top != 0 || !has_area(bounds)
}
