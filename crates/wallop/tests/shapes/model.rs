//! A shape as a plain list of convex pieces, measured by brute force.

pub(crate) use parry2d_f64::math::Vector as V;
use wallop::Vec2;

use crate::scene::{P, p};

/// More than the error of the floats here, and less than any gap that the lattice leaves.
pub(crate) const NOISE: f64 = 1e-8;

pub(crate) fn v(point: P) -> V {
    V::new(point.x as f64, point.y as f64)
}

pub(crate) fn nearest(point: V) -> P {
    p(point.x.round() as i64, point.y.round() as i64)
}

pub(crate) fn direction(normal: Vec2) -> V {
    V::new(normal.x.into(), normal.y.into())
}

pub(crate) fn in_units(pixels: Vec2) -> V {
    direction(pixels) * 256.0
}

/// Everything within `radius` of the hull of some points.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    /// Clockwise on the screen.
    pub(crate) corners: Vec<V>,
    pub(crate) radius: f64,
    pub(crate) part: u32,
    pub(crate) bounds: [V; 2],
}

impl Piece {
    pub(crate) fn new(points: impl IntoIterator<Item = V>, radius: f64, part: u32) -> Self {
        let mut points: Vec<V> = points.into_iter().collect();
        points.sort_by(|a, b| (a.x, a.y).partial_cmp(&(b.x, b.y)).unwrap());
        points.dedup();
        let mut corners = if points.len() == 1 { points.clone() } else { Vec::new() };
        for _ in 0..2 {
            let first = corners.len();
            for &point in &points {
                while let [.., a, b] = corners[first..]
                    && (b - a).perp_dot(point - b) <= 0.0
                {
                    corners.pop();
                }
                corners.push(point);
            }
            corners.pop();
            points.reverse();
        }
        let [min, max] = around(corners.iter().copied()).unwrap();
        Self { corners, radius, part, bounds: [min - radius, max + radius] }
    }

    pub(crate) fn is_thin(&self) -> bool {
        self.radius == 0.0 && self.corners.len() < 3
    }

    pub(crate) fn size(&self) -> f64 {
        self.bounds[0].distance(self.bounds[1])
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = (V, V)> {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().copied().zip(next.copied())
    }

    /// The furthest that it goes along `way`, which is of length 1.
    pub(crate) fn reach(&self, way: V) -> f64 {
        self.corners.iter().map(|it| it.dot(way)).fold(f64::MIN, f64::max) + self.radius
    }

    /// The distance between the two, or below zero, the shortest shift that parts them.
    pub(crate) fn gap(&self, other: &Self) -> f64 {
        let sides = [(self, other), (other, self)];
        let across_faces = sides.iter().flat_map(|(ours, theirs)| {
            ours.edges().filter(|(from, to)| from != to).map(|(from, to)| {
                let heights = theirs.corners.iter().map(|&it| (it - from).perp_dot(to - from));
                heights.fold(f64::MAX, f64::min) / from.distance(to)
            })
        });
        let to_corners = sides.iter().flat_map(|(ours, theirs)| {
            ours.edges().flat_map(|edge| theirs.corners.iter().map(move |&it| to_edge(it, edge)))
        });
        let sunk = across_faces.reduce(f64::max).filter(|&gap| gap < -NOISE);
        sunk.unwrap_or_else(|| to_corners.fold(f64::MAX, f64::min)) - self.radius - other.radius
    }

    pub(crate) fn is_within(&self, other: &Self, margin: f64) -> bool {
        let apart = (self.bounds[0] - other.bounds[1]).max(other.bounds[0] - self.bounds[1]);
        apart.max_element() <= margin
    }

    /// A polygon with its corners at `swell` times the radius, and among them the outermost points.
    pub(crate) fn faceted(&self, swell: f64) -> Self {
        if self.radius == 0.0 {
            return self.clone();
        }
        let ways =
            (0..96).map(|step| V::from_angle(f64::from(step) * std::f64::consts::TAU / 96.0));
        let rim = |way: V| self.corners.iter().map(move |&it| it + way * self.radius * swell);
        Self::new(ways.flat_map(rim), 0.0, self.part)
    }

    /// The outline of what it shares with a polygon.
    pub(crate) fn clipped(&self, window: &Self) -> Vec<V> {
        window.edges().fold(self.corners.clone(), |outline, (from, to)| {
            let mut kept = Vec::new();
            for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                let [here, there] = [a, b].map(|it| (it - from).perp_dot(to - from));
                kept.extend((here <= 0.0).then_some(a));
                kept.extend((here * there < 0.0).then(|| a.lerp(b, here / (here - there))));
            }
            kept
        })
    }
}

fn to_edge(point: V, (from, to): (V, V)) -> f64 {
    let edge = to - from;
    if edge.dot(point - from) > 0.0 && edge.dot(point - to) < 0.0 {
        edge.perp_dot(point - from).abs() / edge.length()
    } else {
        point.distance(from).min(point.distance(to))
    }
}

pub(crate) fn around(points: impl IntoIterator<Item = V>) -> Option<[V; 2]> {
    points.into_iter().map(|it| [it; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub(crate) pieces: Vec<Piece>,
    /// How far rounding may have moved the library's outline from this one. Often it is 0.
    pub(crate) slack: f64,
}

impl Model {
    pub(crate) fn point(at: V) -> Self {
        Self { pieces: vec![Piece::new([at], 0.0, 0)], slack: 0.0 }
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.slack == 0.0
    }

    pub(crate) fn has_thin_piece(&self) -> bool {
        self.pieces.iter().any(Piece::is_thin)
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = V> {
        self.pieces.iter().flat_map(|piece| piece.corners.iter().copied())
    }

    pub(crate) fn part(&self, part: u32) -> Self {
        let pieces = self.pieces.iter().filter(|piece| piece.part == part).cloned().collect();
        Self { pieces, slack: self.slack }
    }

    pub(crate) fn moved(&self, by: V) -> Self {
        self.swept(by, by)
    }

    /// All that it covers between two shifts.
    pub(crate) fn swept(&self, start: V, end: V) -> Self {
        let pieces = self.pieces.iter().map(|piece| {
            let corners = piece.corners.iter().flat_map(|&it| [it + start, it + end]);
            Piece::new(corners, piece.radius, piece.part)
        });
        Self { pieces: pieces.collect(), slack: self.slack }
    }

    pub(crate) fn pairs_within<'a>(
        &'a self,
        other: &'a Self,
        margin: f64,
    ) -> impl Iterator<Item = (&'a Piece, &'a Piece)> {
        let pairs = self.pieces.iter().flat_map(|a| other.pieces.iter().map(move |b| (a, b)));
        pairs.filter(move |(a, b)| a.is_within(b, margin))
    }

    /// The least gap between any two pieces.
    pub(crate) fn gap(&self, other: &Self) -> f64 {
        self.pairs_within(other, f64::MAX).fold(f64::INFINITY, |least, (a, b)| {
            if a.is_within(b, least.max(0.0)) { least.min(a.gap(b)) } else { least }
        })
    }

    /// Whether the two come within `margin`, if rounding is given the benefit of the doubt.
    pub(crate) fn nears(&self, other: &Self, margin: f64) -> bool {
        let margin = margin + self.slack + other.slack + NOISE;
        self.pairs_within(other, margin).any(|(a, b)| a.gap(b) <= margin)
    }

    /// Whether two pieces overlap by more than rounding can explain.
    pub(crate) fn sinks_into(&self, other: &Self) -> bool {
        let margin = self.slack + other.slack + NOISE;
        self.pairs_within(other, 0.0).any(|(a, b)| a.gap(b) < -margin)
    }

    pub(crate) fn has(&self, pixels: Vec2, margin: f64) -> bool {
        let point = in_units(pixels);
        self.nears(&Self::point(point), margin + point.length() * 2e-7)
    }

    /// Whether a piece with an inside has `point` in it or on its border.
    pub(crate) fn covers(&self, point: V) -> bool {
        let point = Self::point(point);
        self.pairs_within(&point, 0.0).any(|(a, b)| !a.is_thin() && a.gap(b) <= 1e-11)
    }
}
