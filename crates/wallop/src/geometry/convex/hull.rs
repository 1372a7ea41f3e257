//! A convex piece by its corners, which is how two pieces of any kind meet.

use core::hint::select_unpredictable;

use super::{Convex, SlantedEdge};
use crate::math::{Bounds, Offset, SweptAabb, Units, greater, lesser};

/// A piece with more corners than this is cut up, so that every test fits on the stack.
pub(crate) const MOST_CORNERS: usize = 64;

/// A convex core, padded by a radius.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull<'a> {
    /// In the world, and including the radius.
    pub(crate) bounds: Bounds,
    /// Clockwise, relative to `origin`, and none in line. Empty if the core is an upright box.
    pub(crate) corners: &'a [Units],
    pub(crate) origin: Units,
    pub(crate) radius: i64,
    /// Whether it only covers a crack between other pieces, and so adds no area.
    pub(crate) is_patch: bool,
}

/// Space on the stack for corners. Only what is asked for is cleared.
#[derive(Debug, Default)]
pub(crate) struct CornerBuffer {
    few: Option<[Units; FEW]>,
    small: Option<[Units; 16]>,
    large: Option<[Units; 2 * MOST_CORNERS]>,
}

pub(crate) const FEW: usize = 8;

/// Up to [`FEW`] corners, packed so that what holds them is cheap to copy.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct FewCorners {
    corners: [[i32; 2]; FEW],
    count: usize,
}

impl FewCorners {
    /// They are kept relative to `origin`.
    #[inline]
    pub(crate) fn new(corners: &[Units], origin: Units) -> Self {
        let mut few = Self { corners: [[0; 2]; FEW], count: corners.len() };
        for (packed, &corner) in few.corners.iter_mut().zip(corners) {
            *packed = [(corner.x - origin.x) as i32, (corner.y - origin.y) as i32];
        }
        few
    }

    /// The first `count` of `corners`, rounded, and the box round them. The rest repeat some of those.
    #[inline(always)]
    pub(crate) fn rounded<const N: usize>(corners: [Offset; N], count: usize) -> (Self, Bounds) {
        let (mut min, mut max) = (corners[0], corners[0]);
        for &corner in &corners[1..] {
            (min, max) = (min.min(corner), max.max(corner));
        }
        let bounds = Bounds { min: min.rounded(), max: max.rounded() };
        let mut few = Self { corners: [[0; 2]; FEW], count };
        for (packed, corner) in few.corners.iter_mut().zip(corners) {
            let Units { x, y } = corner.rounded() - bounds.min;
            *packed = [x as i32, y as i32];
        }
        (few, bounds)
    }

    #[inline(always)]
    pub(crate) fn unpack<'a>(&self, room: &'a mut CornerBuffer) -> &'a [Units] {
        let corners = room.few.insert([Units::ZERO; FEW]);
        for (corner, &[x, y]) in corners.iter_mut().zip(&self.corners) {
            *corner = Units::new(x.into(), y.into());
        }
        &corners[..self.count]
    }
}

impl CornerBuffer {
    #[inline(always)]
    pub(crate) fn take(&mut self, count: usize) -> &mut [Units] {
        if count <= 16 {
            &mut self.small.insert([Units::ZERO; 16])[..count]
        } else {
            &mut self.large.insert([Units::ZERO; 2 * MOST_CORNERS])[..count]
        }
    }
}

impl<'a> Hull<'a> {
    /// A box, a point, a circle or an upright capsule.
    #[inline]
    pub(crate) fn upright(bounds: Bounds, radius: i64) -> Self {
        Self { bounds, corners: &[], origin: bounds.min, radius, is_patch: false }
    }

    #[inline]
    pub(crate) fn point(at: Units) -> Self {
        Self::upright(Bounds::point(at), 0)
    }

    /// The hull of `corners`, which would run clockwise round a convex piece but for rounding.
    #[inline]
    pub(crate) fn mended(corners: &'a mut [Units], origin: Units) -> Self {
        let count = if is_convex(corners) { corners.len() } else { mend(corners) };
        let corners = &corners[..count];
        let bounds = Bounds::round(corners.iter().copied()).unwrap_or(Bounds::point(Units::ZERO));
        let corners = if count > 1 { corners } else { &[] };
        Self { bounds: bounds.moved(origin), corners, origin, radius: 0, is_patch: false }
    }

    /// A box, or a piece with at most one slanted side and the back of it.
    pub(crate) fn of_top(top: &Convex<'a>) -> Self {
        let corners = top.local_slants.first().map_or(&[][..], |slant| &slant.ends);
        Self { corners, origin: top.origin, ..Self::upright(top.bounds, top.radius) }
    }

    /// The same piece, which has at most four corners, as the mover takes it.
    pub(crate) fn as_convex(&self, visit: &mut dyn FnMut(Convex)) {
        if self.is_upright() {
            return visit(Convex {
                origin: self.origin,
                radius: self.radius,
                ..Convex::of_box(self.bounds)
            });
        }
        let mut slants = [SlantedEdge { normal: Units::ZERO, ends: [Units::ZERO; 2] }; 4];
        let slanted = edges(self.corners).filter_map(|[from, to]| SlantedEdge::between(from, to));
        let count = slants.iter_mut().zip(slanted).map(|(place, slant)| *place = slant).count();
        let Self { bounds, origin, radius, .. } = *self;
        let local_slants = &slants[..count];
        visit(Convex { bounds, local_slants, origin, grown_by: Units::ZERO, radius });
    }

    #[inline]
    pub(crate) fn moved(self, by: Units) -> Self {
        Self { bounds: self.bounds.moved(by), origin: self.origin + by, ..self }
    }

    /// Whether the core is an upright box.
    #[inline]
    pub(crate) fn is_upright(&self) -> bool {
        self.corners.is_empty()
    }

    #[inline]
    pub(crate) fn core(&self) -> Bounds {
        self.bounds.padded(-self.radius)
    }

    /// The corners of the core relative to `origin`, by way of `spare` if that is a box.
    #[inline]
    pub(crate) fn outline<'b>(&'b self, spare: &'b mut [Units; 4]) -> &'b [Units] {
        if !self.is_upright() {
            return self.corners;
        }
        let core = self.core().moved(-self.origin);
        *spare = core.corners();
        match (core.min.x == core.max.x, core.min.y == core.max.y) {
            (true, true) => &spare[..1],
            (true, false) => &spare[1..3],
            (false, true) => &spare[..2],
            (false, false) => spare,
        }
    }

    /// The ends of a piece that has no inside. They are the same for a point.
    #[inline]
    pub(crate) fn line(&self) -> Option<[Units; 2]> {
        let Bounds { min, max } = self.bounds;
        match *self.corners {
            _ if self.radius > 0 => None,
            [] if min.x == max.x || min.y == max.y => Some([min, max]),
            [from, to] => Some([from + self.origin, to + self.origin]),
            _ => None,
        }
    }

    /// The leading end of a piece that covers no area when it moves by `by`.
    #[inline]
    pub(crate) fn tip(&self, by: Units) -> Option<Units> {
        let [from, to] = self.line()?;
        ((to - from).cross(by) == 0).then(|| if (to - from).dot(by) > 0 { to } else { from })
    }

    /// A swept AABB that covers it. For a long slanted piece that is far less than its bounds.
    #[inline]
    pub(crate) fn cover(&self) -> SweptAabb {
        let longest = || edges(self.corners).max_by_key(|&[from, to]| (to - from).reach());
        let Some([from, to]) = (self.corners.len() <= 4).then(longest).flatten() else {
            return SweptAabb::still(self.bounds);
        };
        let by = to - from;
        let drawn_back = self.corners.iter().map(|&corner| {
            if (corner - from).dot(by) > by.dot(by) / 2 { corner - by } else { corner }
        });
        let start = drawn_back.map(Bounds::point).fold(Bounds::point(from), Bounds::union);
        SweptAabb { start: start.moved(self.origin).padded(self.radius), by }
    }

    /// How far from `origin` it reaches along `direction`, and the range that the corner or face
    /// there takes up across it.
    #[inline(always)]
    pub(crate) fn front(&self, direction: Offset, origin: Units) -> (f64, [f64; 2]) {
        let (mut spare, shift) = ([Units::ZERO; 4], self.origin - origin);
        let corners = self.outline(&mut spare);
        let index = farthest(corners, (direction * f64::from(1 << 28)).rounded());
        let tip = Offset::from(corners[index] + shift);
        // The normal of a curve is a little off, and must still find both ends of a face.
        let slack = 1e-3 + self.bounds.size_units().reach() as f64 * 2e-7;
        let end_toward = |neighbour: usize| {
            let corner = Offset::from(corners[neighbour] + shift);
            let is_level = direction.dot(tip - corner) <= slack;
            direction.cross(select_unpredictable(is_level, corner, tip))
        };
        let before = select_unpredictable(index == 0, corners.len(), index) - 1;
        let (start, end) = (end_toward(before), end_toward(next_round(corners, index)));
        let across = direction.cross(tip);
        let range = [lesser(lesser(start, end), across), greater(greater(start, end), across)];
        (direction.dot(tip) + self.radius as f64, range)
    }
}

/// Which of `corners` is farthest along `direction`.
#[inline(always)]
pub(super) fn farthest(corners: &[Units], direction: Units) -> usize {
    let (mut farthest, mut most) = (0, i64::MIN);
    for (index, &corner) in corners.iter().enumerate() {
        farthest = select_unpredictable(direction.dot(corner) > most, index, farthest);
        most = most.max(direction.dot(corner));
    }
    farthest
}

/// The corner after `index` on a closed outline.
#[inline(always)]
pub(super) fn next_round(outline: &[Units], index: usize) -> usize {
    select_unpredictable(index + 1 < outline.len(), index + 1, 0)
}

/// The edges of a closed outline.
#[inline]
pub(crate) fn edges(outline: &[Units]) -> impl Iterator<Item = [Units; 2]> + Clone {
    let mut last = outline.last().copied().unwrap_or_default();
    outline.iter().map(move |&corner| [core::mem::replace(&mut last, corner), corner])
}

/// Whether an outline turns clockwise at every corner, and goes round once.
#[inline]
pub(crate) fn is_convex(outline: &[Units]) -> bool {
    let [.., second_last, last] = *outline else { return false };
    let (mut before, mut turns_right, mut summits) = (last - second_last, true, 0);
    for [from, to] in edges(outline) {
        let edge = to - from;
        turns_right &= before.cross(edge) > 0;
        summits += u32::from((before.y < 0) & (edge.y >= 0));
        before = edge;
    }
    turns_right && summits == 1
}

/// How much rounding a convex outline can bear: the least, over its corners, of the cross product
/// of the two edges there over the sum of their lengths. It is rounded down.
pub(crate) fn sturdiness(outline: &[Units]) -> u32 {
    let sides = edges(outline).map(|[from, to]| to - from);
    let at_corner = |(a, b): (Units, Units)| (a.cross(b) as f64 / (a.length() + b.length())) as u32;
    let least = sides.clone().zip(sides.cycle().skip(1)).map(at_corner).min();
    least.filter(|_| is_convex(outline)).unwrap_or(0)
}

#[cold]
fn mend(corners: &mut [Units]) -> usize {
    let mut room = CornerBuffer::default();
    let hull = wrap(corners, room.take(2 * corners.len()));
    corners[..hull.len()].copy_from_slice(hull);
    hull.len()
}

/// The convex hull of `points`, clockwise. It is built in `room`, which is twice as long.
pub(crate) fn wrap<'a>(points: &mut [Units], room: &'a mut [Units]) -> &'a [Units] {
    points.sort_unstable_by_key(|point| (point.x, point.y));
    let mut count = 0;
    for is_way_back in [false, true] {
        let first = count;
        for index in 0..points.len() {
            let point = points[if is_way_back { points.len() - 1 - index } else { index }];
            while let [.., before, last] = room[first..count]
                && (last - before).cross(point - last) <= 0
            {
                count -= 1;
            }
            room[count] = point;
            count += 1;
        }
        // Each half ends where the other begins.
        count = count.saturating_sub(1).max(points.len().min(1));
    }
    let is_one_point = count == 2 && room[0] == room[1];
    &room[..if is_one_point { 1 } else { count }]
}
