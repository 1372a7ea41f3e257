//! When two convex pieces that move, turn and change shape first overlap.
//!
//! This is conservative advancement. At each moment the pieces have a best separating axis. Every
//! corner's speed along it is known and its acceleration is bounded, so a quadratic gives a step
//! in which no corner can get deeper than twice [`DEPTH`]. Nothing is sampled, so nothing can slip
//! between steps.

use crate::geometry::{Hull, MOST_CORNERS};
use crate::math::{Offset, Units, greater, lesser};

/// How far two pieces must overlap for that to count, in units. To touch is no hit, and floats
/// cannot tell a touch from a far smaller overlap.
const DEPTH: f64 = 1.0 / 16.0;

/// Moments are whole multiples of this part of a tick, in which nothing moves as far as [`DEPTH`].
const INSTANT: f64 = 1.0 / (1_u64 << 36) as f64;

/// A piece that changes into another has the edges of both.
const ROOM: usize = 2 * MOST_CORNERS;

/// How a fighter's own space moves. Each pair is for the start and the end of the tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    pub(super) pivot: [Offset; 2],
    /// Along each axis. Only a mirror makes the two differ.
    pub(super) scale: [Offset; 2],
    pub(super) radians: [f64; 2],
}

impl Motion {
    pub(super) fn turn(&self) -> f64 {
        self.radians[1] - self.radians[0]
    }
}

/// A convex piece whose corners go steadily from one place to another in a space that moves.
pub(super) struct MovingPiece {
    /// Scaled, but not turned.
    corners: [[Offset; 2]; ROOM],
    count: usize,
    radius: [f64; 2],
    motion: Motion,
    /// The furthest that a corner ever is from the pivot.
    reach: f64,
    /// The furthest that a corner goes in its own space.
    drift: f64,
    has_inside: bool,
}

/// A piece at one moment.
struct PieceAtMoment<'a> {
    piece: &'a MovingPiece,
    corners: [Offset; ROOM],
    pivot: Offset,
    heading: Offset,
    radius: f64,
}

/// The moment at which two pieces began to overlap, and a point of the second where they did.
pub(super) struct FirstOverlap {
    pub(super) t: f64,
    pub(super) point: Offset,
}

impl MovingPiece {
    /// The piece that is `from` as the tick starts and `to` as it ends. In between it is their
    /// weighted Minkowski sum, which all told covers their convex hull.
    pub(super) fn new(hulls @ [from, to]: [&Hull; 2], motion: Motion) -> Self {
        let (mut spare, mut other_spare) = ([Units::ZERO; 4], [Units::ZERO; 4]);
        let outlines = [from.outline(&mut spare), to.outline(&mut other_spare)];
        let mut piece = Self {
            corners: [[Offset::default(); 2]; ROOM],
            count: 0,
            radius: [0, 1].map(|end| hulls[end].radius as f64 * motion.scale[end].y),
            motion,
            reach: 0.0,
            drift: 0.0,
            has_inside: from.line().is_none() || to.line().is_none(),
        };
        pair_corners(outlines, |corners| {
            let ends @ [first, last] = [0, 1].map(|end| {
                let Offset { x, y } = (corners[end] + hulls[end].origin).into();
                Offset { x: x * motion.scale[end].x, y: y * motion.scale[end].y }
            });
            piece.reach = greater(piece.reach, greater(length(first), length(last)));
            piece.drift = greater(piece.drift, length(last - first));
            piece.corners[piece.count] = ends;
            piece.count += 1;
        });
        piece
    }

    /// When it first overlaps `other`, from one moment of the tick to another.
    pub(super) fn entry(&self, other: &Self, [start, end]: [f64; 2]) -> Option<FirstOverlap> {
        let separation_at = |t: f64| self.at(t).separation(&other.at(t));
        let (mut clear, mut t) = (start, start);
        loop {
            let (ours, theirs) = (self.at(t), other.at(t));
            let (axis, gap) = ours.separation(&theirs);
            if gap < -DEPTH {
                break;
            } else if t >= end {
                return None;
            }
            // The axis may turn with either piece. Both steps are safe, so the longer is.
            let step = greater(ours.safe_step(&theirs, axis), theirs.safe_step(&ours, -axis));
            (clear, t) = (t, lesser(whole_instants(t + greater(step, INSTANT)), end));
        }
        // The very instant, so that two pieces which share the corner that is met tie.
        while let middle = whole_instants((clear + t) / 2.0)
            && middle > clear
        {
            if separation_at(middle).1 < -DEPTH { t = middle } else { clear = middle }
        }
        Some(FirstOverlap { t, point: self.at(t).facing_point(&other.at(t), separation_at(t).0) })
    }

    fn at(&self, t: f64) -> PieceAtMoment<'_> {
        let (y, x) = libm::sincos(self.motion.radians[0] + self.motion.turn() * t);
        let (pivot, heading) = (between(self.motion.pivot, t), Offset { x, y });
        let mut corners = [Offset::default(); ROOM];
        for (corner, &ends) in corners.iter_mut().zip(&self.corners[..self.count]) {
            *corner = pivot + turned(between(ends, t), heading);
        }
        let radius = self.radius[0] + (self.radius[1] - self.radius[0]) * t;
        PieceAtMoment { piece: self, corners, pivot, heading, radius }
    }
}

impl PieceAtMoment<'_> {
    fn corners(&self) -> &[Offset] {
        &self.corners[..self.piece.count]
    }

    /// The least and greatest of its corners along `axis`.
    fn extent(&self, axis: Offset) -> [f64; 2] {
        range(self.corners().iter().map(|&corner| axis.dot(corner)))
    }

    /// How far apart the corners of the two must be. A point and a line get some thickness, so
    /// that neither passes through the other unseen.
    fn clearance(&self, other: &Self) -> f64 {
        let has_inside = self.piece.has_inside || other.piece.has_inside;
        if has_inside { self.radius + other.radius } else { 4.0 * DEPTH }
    }

    /// The axis toward `other` along which the two are furthest apart, and how far: below zero if
    /// they overlap. It is the normal of an edge, or joins the two nearest corners.
    fn separation(&self, other: &Self) -> (Offset, f64) {
        let joins =
            self.corners().iter().flat_map(|&a| other.corners().iter().map(move |&b| b - a));
        let shortest = joins.min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)));
        let normals = [self.corners(), other.corners()].into_iter().flat_map(|corners| {
            corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| (b - a).turned())
        });
        let mut best = (Offset::default(), f64::NEG_INFINITY);
        for axis in normals.chain(shortest).chain([Offset { x: 1.0, y: 0.0 }]) {
            if axis == Offset::default() {
                continue;
            }
            let axis = axis * (1.0 / length(axis));
            let (ours, theirs) = (self.extent(axis), other.extent(axis));
            for way in [(axis, theirs[0] - ours[1]), (-axis, ours[0] - theirs[1])] {
                best = if way.1 > best.1 { way } else { best };
            }
        }
        (best.0, best.1 - self.clearance(other))
    }

    /// Each corner and its velocity.
    fn velocities(&self) -> impl Iterator<Item = (Offset, Offset)> {
        let MovingPiece { motion, corners, .. } = self.piece;
        self.corners().iter().zip(corners).map(|(&corner, &[first, last])| {
            let by_turning = (corner - self.pivot).turned() * motion.turn();
            let by_moving = motion.pivot[1] - motion.pivot[0];
            (corner, by_moving + by_turning + turned(last - first, self.heading))
        })
    }

    /// For how long the two surely stay apart along `axis`, if that turns with this piece.
    fn safe_step(&self, other: &Self, axis: Offset) -> f64 {
        let (ours, theirs) = (self.piece, other.piece);
        // Seen from this piece's space its own corners go straight. Those of the other have a
        // centripetal and a Coriolis term for its pivot, and the same for its turn about that.
        let [first, last] = [0, 1].map(|end| theirs.motion.pivot[end] - ours.motion.pivot[end]);
        let (turn, twist) = (ours.motion.turn(), theirs.motion.turn() - ours.motion.turn());
        let bound =
            |turn: f64, reach: f64, speed: f64| turn * turn * reach + 2.0 * turn.abs() * speed;
        let acceleration = bound(turn, greater(length(first), length(last)), length(last - first))
            + bound(twist, theirs.reach, theirs.drift);
        let swelling = ours.radius[1] - ours.radius[0] + theirs.radius[1] - theirs.radius[0];
        let mut step = 1.0;
        for (a, a_velocity) in self.velocities() {
            for (b, b_velocity) in other.velocities() {
                let room = axis.dot(b - a) - self.clearance(other) + 2.0 * DEPTH;
                let speed = axis.dot(b_velocity - a_velocity) + turn * axis.cross(b - a) - swelling;
                // The root of `room + speed * t - acceleration * t * t / 2`.
                let divisor = libm::sqrt(speed * speed + 2.0 * acceleration * room) - speed;
                if divisor * step > 2.0 * room {
                    step = 2.0 * room / divisor;
                }
            }
        }
        step
    }

    /// The point of `other` that faces it across `axis`. Of two faces, the middle of what they share.
    fn facing_point(&self, other: &Self, axis: Offset) -> Offset {
        let front = |it: &Self, level: f64| {
            let corners = it.corners().iter().filter(|&&it| (axis.dot(it) - level).abs() < 1.0);
            range(corners.map(|&corner| axis.cross(corner)))
        };
        let level = other.extent(axis)[0];
        let (ours, theirs) = (front(self, self.extent(axis)[1]), front(other, level));
        let middle = (greater(ours[0], theirs[0]) + lesser(ours[1], theirs[1])) / 2.0;
        axis * (level - other.radius)
            + axis.turned() * lesser(greater(middle, theirs[0]), theirs[1])
    }
}

/// Visits the corners of two clockwise convex outlines that face the same way, in their order, by
/// merging the edges as for a Minkowski sum.
fn pair_corners(outlines: [&[Units]; 2], mut visit: impl FnMut([Units; 2])) {
    let starts = outlines.map(|it| (0..it.len()).min_by_key(|&at| (it[at].y, it[at].x)));
    let corner = |side: usize, passed: usize| {
        outlines[side][(starts[side].unwrap_or(0) + passed) % outlines[side].len()]
    };
    let (counts, mut passed) = (outlines.map(<[Units]>::len), [0; 2]);
    while passed != counts {
        visit([0, 1].map(|side| corner(side, passed[side])));
        let [a, b] = [0, 1].map(|side| corner(side, passed[side] + 1) - corner(side, passed[side]));
        // From the top-left corner, the edges that lead down come first and then those that lead up.
        let [a_is_late, b_is_late] = [a, b].map(|edge| (edge.y, edge.x) < (0, 0));
        let order = a_is_late.cmp(&b_is_late).then(0.cmp(&a.cross(b)));
        let [a_is_done, b_is_done] = [0, 1].map(|side| passed[side] == counts[side]);
        passed[0] += usize::from(!a_is_done && (b_is_done || order.is_le()));
        passed[1] += usize::from(!b_is_done && (a_is_done || order.is_ge()));
    }
}

pub(super) fn between([from, to]: [Offset; 2], t: f64) -> Offset {
    from + (to - from) * t
}

pub(super) fn turned(vector: Offset, heading: Offset) -> Offset {
    heading * vector.x + heading.turned() * vector.y
}

pub(super) fn length(vector: Offset) -> f64 {
    libm::sqrt(vector.dot(vector))
}

fn range(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let none = [f64::INFINITY, f64::NEG_INFINITY];
    values.fold(none, |[least, most], value| [lesser(least, value), greater(most, value)])
}

fn whole_instants(t: f64) -> f64 {
    libm::floor(t / INSTANT) * INSTANT
}
