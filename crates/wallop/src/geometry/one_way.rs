//! One-way platforms, which the API calls planks: which of their faces block, and from where.
//!
//! The mover, rays and sweeps, and changes of height all ask here.
//!
//! ```text
//!        tip ──▶ ╱      A platform is the walkable part of a shape's top.
//!               ╱       A box can also rest its flat underside on the tip of a slope,
//!      joint ▶ ╱        but not on a joint, where another slope carries on in line:
//!             ╱         that would stop it on its way up from behind.
//! ```

use super::convex::{Convex, Hull, Interval, SlantedEdge};
use super::slope_limit::SlopeLimit;
use super::view::View;
use crate::height::HeightWay;
use crate::math::{Bounds, Direction, Fraction, Frame, Offset, Units};

/// The rule for one platform, and a mover with some max slope. In its frame the platform faces up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OneWay {
    slope_limit: SlopeLimit,
    frame: Frame,
}

impl OneWay {
    /// The way of what a platform stops. `facing` is the side that it blocks from, if that is stated.
    #[inline(always)]
    pub(crate) fn way(facing: Option<Direction>) -> Direction {
        facing.map_or(Direction::Down, Direction::opposite)
    }

    /// For a platform that stops what goes `way`.
    #[inline(always)]
    pub(crate) fn new(slope_limit: SlopeLimit, way: Direction) -> Self {
        Self { slope_limit, frame: Frame::upright(way) }
    }

    /// For a ray or a sweep, which has no max slope of its own.
    #[inline]
    pub(crate) fn for_casts(way: Direction) -> Self {
        Self::new(SlopeLimit::DIAGONAL, way)
    }

    /// Seen from the top there is no "above" to block from, so there it must state its side.
    #[inline(always)]
    pub(crate) fn exists_in(view: View, facing: Option<Direction>) -> bool {
        view != View::Top || facing.is_some()
    }

    /// Whether a platform stops an actor whose span of height goes `way`.
    pub(crate) fn stops_height(view: View, way: HeightWay) -> bool {
        way == HeightWay::Down && Self::exists_in(view, None)
    }

    /// Whether a piece of a shape's top counts at all. One that is too steep does not, even at its tip.
    #[inline]
    pub(crate) fn is_platform(self, top: &Convex) -> bool {
        self.frame.enter_box(&top.bounds).size_units().x > 0
            && self.slope(top).is_none_or(|it| self.slope_limit.is_gentle(it.normal))
    }

    /// The upward face of a slanted segment, in the frame.
    #[inline]
    pub(crate) fn slope(self, top: &Convex) -> Option<SlantedEdge> {
        self.slant_of_core(top).filter(|_| top.radius == 0)
    }

    #[inline]
    fn slant_of_core(self, top: &Convex) -> Option<SlantedEdge> {
        top.slants().map(|it| it.seen_in(self.frame)).find(|it| it.normal.y < 0)
    }

    /// The upward face of a segment or box that is padded by a radius, in the frame. The left end is first.
    pub(crate) fn core_edge(self, top: &Convex) -> SlantedEdge {
        let Bounds { min, max } = self.frame.enter_box(&top.bounds.padded(-top.radius));
        let level =
            SlantedEdge { normal: Units::new(0, -1), ends: [min, Units::new(max.x, min.y)] };
        self.slant_of_core(top).unwrap_or(level)
    }

    /// Whether a face with this normal blocks, once the platform is grown by a box. A slope then has a
    /// level face at its upper end, which blocks only if that end is a tip.
    #[inline(always)]
    pub(crate) fn face_blocks(self, normal: Units, has_tip: impl FnOnce() -> bool) -> bool {
        self.faces_up(normal) && (self.frame.enter(normal).x != 0 || has_tip())
    }

    /// The same once it is grown by a circle. It then has an arc at each end, which blocks if that is one
    /// of the `tips`.
    pub(crate) fn round_face_blocks(self, normal: Units, top: &Convex, tips: [bool; 2]) -> bool {
        let lean = || self.core_edge(top).normal.cross(self.frame.enter(normal));
        self.faces_up(normal) && (tips == [true; 2] || lean() == 0 || tips[usize::from(lean() > 0)])
    }

    #[inline(always)]
    pub(crate) fn faces_up(self, normal: Units) -> bool {
        self.slope_limit.is_floor(self.frame.enter(normal))
    }

    /// The line of a top that may have been grown by a circle of this `radius`.
    pub(crate) fn line_of(self, top: &Convex, radius: i64) -> TopLine {
        let SlantedEdge { normal, ends } = self.core_edge(top);
        match top.radius == radius {
            true => TopLine::Straight { normal, offset: normal.dot(ends[0]) },
            false => TopLine::Curved(top.bounds),
        }
    }

    /// The upper end of a slanted segment.
    pub(crate) fn upper_end(self, top: &Convex) -> Option<PlatformEnd> {
        let slope = self.slope(top)?;
        let foot = slope.ends[0] + slope.ends[1] - slope.top();
        let [at, onward] = [slope.top(), slope.top() - foot].map(|it| self.frame.leave(it));
        Some(PlatformEnd { at, onward, rule: self })
    }

    /// The end that a shape has hit, if the normal there is not that of the platform itself.
    pub(crate) fn end_hit_with(self, top: &Hull, normal: Units) -> Option<PlatformEnd> {
        let [from, to] = self.top_edge(top)?;
        let way = if from == to { self.frame.ahead.unit() } else { to - from };
        // The normal of a curve that lands right on a joint is a little off that of the platform.
        let lean = Offset::toward(normal).dot(Offset::toward(way));
        let (at, onward) = if lean > 0.0 { (to, way) } else { (from, -way) };
        (lean.abs() > 1e-6).then_some(PlatformEnd { at, onward, rule: self })
    }

    /// The ends of a platform's top, unless it is a curve.
    fn top_edge(self, top: &Hull) -> Option<[Units; 2]> {
        let Bounds { min, max } = self.frame.enter_box(&top.bounds);
        let is_box = top.is_upright() && top.radius == 0;
        if is_box {
            Some([min, Units::new(max.x, min.y)].map(|it| self.frame.leave(it)))
        } else {
            top.line()
        }
    }
}

impl Interval {
    /// The same, if it is entered from outside through a face that `blocks`. Of the two faces at a
    /// corner, only one that blocks is kept.
    #[inline(always)]
    pub(crate) fn through_faces(self, blocks: impl Fn(Units) -> bool) -> Option<Self> {
        let [first, second] = Some(self.faces).filter(|_| self.enter >= Fraction::ZERO)?;
        let faces = match (blocks(first), blocks(second)) {
            (true, true) => [first, second],
            (true, false) => [first; 2],
            (false, true) => [second; 2],
            (false, false) => return None,
        };
        Some(Self { faces, ..self })
    }

    /// The same for a cast, to which a platform is a face with nothing behind it.
    pub(crate) fn onto_face(self, blocks: impl Fn(Units) -> bool) -> Option<Self> {
        let [top, _] = self.through_faces(blocks)?.faces;
        Some(Self { exit: self.enter, faces: [top; 2], ..self })
    }
}

/// The line of a platform's top. An actor that drops through one drops through all in that line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TopLine {
    Straight { normal: Units, offset: i64 },
    Curved(Bounds),
}

/// One end of a platform, which is a joint if another goes on from it and a tip if none does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlatformEnd {
    pub(crate) at: Units,
    /// Along the platform and off this end.
    onward: Units,
    rule: OneWay,
}

impl PlatformEnd {
    /// The way of what its platform stops.
    pub(crate) fn way(self) -> Direction {
        self.rule.frame.below
    }

    /// Whether `top` goes on from this end, in line.
    pub(crate) fn is_continued_by(self, top: &Convex) -> bool {
        self.rule.top_edge(&Hull::of_top(top)).is_some_and(|ends| {
            let [a, b] = ends.map(|end| self.onward.dot(end - self.at));
            ends.iter().all(|&end| self.onward.cross(end - self.at) == 0)
                && a.min(b) <= 0
                && 0 < a.max(b)
        })
    }
}
