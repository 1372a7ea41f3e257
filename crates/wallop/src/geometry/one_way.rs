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
use crate::math::{Bounds, Fraction, Offset, Units};

/// The rule, for a mover with some max slope.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OneWay(SlopeLimit);

impl OneWay {
    /// For a ray or a sweep, which has no max slope of its own.
    pub(crate) const FOR_CASTS: Self = Self(SlopeLimit::DIAGONAL);

    #[inline(always)]
    pub(crate) fn new(slope_limit: SlopeLimit) -> Self {
        Self(slope_limit)
    }

    /// From above there is no "above" to block from.
    #[inline(always)]
    pub(crate) fn exists_in(view: View) -> bool {
        view != View::Top
    }

    /// Whether a platform stops an actor whose span of height goes `way`.
    pub(crate) fn stops_height(view: View, way: HeightWay) -> bool {
        way == HeightWay::Down && Self::exists_in(view)
    }

    /// Whether a piece of a shape's top counts at all. One that is too steep does not, even at its tip.
    #[inline]
    pub(crate) fn is_platform(self, top: &Convex) -> bool {
        top.bounds.min.x < top.bounds.max.x
            && top.slope().is_none_or(|it| self.0.is_gentle(it.normal))
    }

    /// Whether a face with this normal blocks, once the platform is grown by a box. A slope then has a
    /// level face at its upper end, which blocks only if that end is a tip.
    #[inline(always)]
    pub(crate) fn face_blocks(self, normal: Units, has_tip: impl FnOnce() -> bool) -> bool {
        self.faces_up(normal) && (normal.x != 0 || has_tip())
    }

    #[inline(always)]
    pub(crate) fn faces_up(self, normal: Units) -> bool {
        self.0.is_floor(normal)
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

impl TopLine {
    pub(crate) fn of(top: &Convex) -> Self {
        match top.slope() {
            Some(SlantedEdge { normal, ends }) => {
                Self::Straight { normal, offset: normal.dot(ends[0]) }
            }
            None if top.radius > 0 => Self::Curved(top.bounds),
            None => Self::Straight { normal: Units::new(0, -1), offset: -top.bounds.min.y },
        }
    }
}

/// One end of a platform, which is a joint if another goes on from it and a tip if none does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlatformEnd {
    pub(crate) at: Units,
    /// Along the platform and off this end.
    onward: Units,
}

impl PlatformEnd {
    /// The upper end.
    pub(crate) fn of_slope(slope: SlantedEdge) -> Self {
        let foot = slope.ends[0] + slope.ends[1] - slope.top();
        Self { at: slope.top(), onward: slope.top() - foot }
    }

    /// The end that a shape has hit, if the normal there is not that of the platform itself.
    pub(crate) fn hit_with(top: &Hull, normal: Units) -> Option<Self> {
        let [from, to] = top_edge(top)?;
        let way = if from == to { Units::new(1, 0) } else { to - from };
        // The normal of a curve that lands right on a joint is a little off that of the platform.
        let lean = Offset::toward(normal).dot(Offset::toward(way));
        let (at, onward) = if lean > 0.0 { (to, way) } else { (from, -way) };
        (lean.abs() > 1e-6).then_some(Self { at, onward })
    }

    /// Whether `top` goes on from this end, in line.
    pub(crate) fn is_continued_by(self, top: &Convex) -> bool {
        top_edge(&Hull::of_top(top)).is_some_and(|ends| {
            let [a, b] = ends.map(|end| self.onward.dot(end - self.at));
            ends.iter().all(|&end| self.onward.cross(end - self.at) == 0)
                && a.min(b) <= 0
                && 0 < a.max(b)
        })
    }
}

/// The ends of a platform's top, unless it is a curve.
fn top_edge(top: &Hull) -> Option<[Units; 2]> {
    let Bounds { min, max } = top.bounds;
    let is_box = top.is_upright() && top.radius == 0;
    if is_box { Some([min, Units::new(max.x, min.y)]) } else { top.line() }
}
