//! Shapes that turn, scale or change during a tick, as a swept attack meets them.

use super::boxes::{BoxPart, Boxes};
use super::conservative_advancement::{Motion, MovingPiece, between, length, turned};
use super::hitbox_test::ShapeContact;
use super::orientation::{Placed, Placement};
use super::travel::Passage;
use crate::geometry::{Content, CornerBuffer, GO_ON, Hull, Hulls, Posed, Shape};
use crate::math::{Bounds, Fraction, Offset, SweptAabb, UNITS_PER_PIXEL, Units, greater, lesser};
use crate::query::shared_bounds;

/// A set of shapes as the tick began and as it ends, both at the position that it ends at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swing<'a> {
    pub(super) from: Placed<'a>,
    pub(super) to: Placed<'a>,
}

/// One shape through the tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swinging<'a> {
    /// In its fighter's own space.
    shape: Posed<'a>,
    /// What it was as the tick began, if that was another. Both are then convex.
    was: Option<Posed<'a>>,
    /// What `shape` is made from, unless it is scenery.
    source: Option<&'a Shape>,
    placements: [Placement; 2],
    at: Units,
}

impl<'a> Swing<'a> {
    pub(super) fn steady(shapes: Placed<'a>) -> Self {
        Self { from: shapes, to: shapes }
    }

    /// `None` unless the shapes do more than move in a straight line.
    pub(super) fn new(from: Placed<'a>, to: Placed<'a>) -> Option<Self> {
        let (swing, [first, last]) = (Self { from, to }, [from.placement, to.placement]);
        let changes = |(_, part): (_, Swinging)| {
            let turns = first.degrees != last.degrees && !is_round_about_origin(&part.shape);
            turns || first.down != last.down || part.was.is_some()
        };
        swing.parts().any(changes).then_some(swing)
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = (&'a BoxPart, Swinging<'a>)> {
        (0..self.to.boxes.parts().len()).map(|it| (&self.to.boxes.parts()[it], self.part(it)))
    }

    pub(super) fn part(&self, index: usize) -> Swinging<'a> {
        let source = &self.to.boxes.parts()[index].shape;
        let was = earlier_shape(self.from.boxes, self.to.boxes, index).filter(|&was| was != source);
        let (shape, was) = (Posed::from(source), was.map(Posed::from));
        Swinging {
            shape,
            was: was.filter(|was| was.is_convex() && shape.is_convex()),
            source: Some(source),
            placements: [self.from.placement, self.to.placement],
            at: self.to.at,
        }
    }

    /// Round all that it covers, if it stays at its position. `None` if there are no shapes.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        self.parts().map(|(_, part)| part.bounds()).reduce(Bounds::union)
    }
}

/// The shape in `before` that the part of `now` at `index` takes over from: the one of the same
/// name, and among several of one name, the one in the same place in their order.
fn earlier_shape<'a>(before: &'a Boxes, now: &Boxes, index: usize) -> Option<&'a Shape> {
    let is_namesake = |part: &&BoxPart| part.name == now.parts()[index].name;
    let place = now.parts()[..index].iter().filter(is_namesake).count();
    before.parts().iter().filter(is_namesake).nth(place).map(BoxPart::shape)
}

fn is_round_about_origin(shape: &Posed) -> bool {
    let is_centered = |radius| shape.bounds == Bounds::point(Units::ZERO).padded(radius);
    matches!(shape.content, Content::Upright { radius } if is_centered(radius))
}

impl<'a> Swinging<'a> {
    /// A part of the world, which stands still. `near` is any place near it.
    pub(super) fn still(shape: Posed<'a>, near: Units) -> Self {
        let placements = [Placement::PLAIN; 2];
        Self { shape: shape.moved(-near), was: None, source: None, placements, at: near }
    }

    /// What is left of it if `flatten` is given its bounds at each end of the tick.
    pub(super) fn flattened(&self, flatten: impl Fn(Bounds) -> Posed<'a>) -> Self {
        let [first, last] = [(self.was, 0), (None, 1)].map(|(was, end)| {
            let bounds = was.unwrap_or(self.shape).bounds;
            let [a, b] = [bounds.min, bounds.max].map(|it| self.placements[end].point(it));
            flatten(Bounds::spanning(a, b).moved(self.at))
        });
        Self { was: Some(first.moved(-last.bounds.min)), ..Self::still(last, last.bounds.min) }
    }

    /// Round all that it covers, if it stays at its position.
    pub(super) fn bounds(&self) -> Bounds {
        self.cover(self.was.map_or(self.shape.bounds, |was| was.bounds.union(self.shape.bounds)))
    }

    /// Where it first met `other` on its way along `passage`, of the contacts that `counts`.
    /// `standing` is what the two share as the tick ends.
    pub(super) fn meet(
        &self,
        passage: &Passage,
        other: &Self,
        standing: Option<Bounds>,
        counts: impl Fn(&ShapeContact) -> bool,
    ) -> Option<ShapeContact> {
        let at_end = |t| standing.map(|region| ShapeContact { t, offset: Units::ZERO, region });
        let first_meeting = |it: &Self| {
            let ([mut start, end], pixel) = (passage.during, it.time_for_a_pixel(passage, other));
            while start <= end {
                let (t, spark) = it.entry(passage, other, [start, end])?;
                let part = passage.part_at(t);
                // One that has gone right through sparks where it went in, a pixel deep.
                let entered = || it.shared_at(lesser(t + pixel, end), passage, other);
                let meeting =
                    |region| ShapeContact { t: part, offset: passage.offset(part), region };
                let whole =
                    if part == Fraction::ZERO { at_end(part) } else { standing.map(meeting) };
                let passing = || Some(meeting(entered().unwrap_or(spark))).filter(&counts);
                if let Some(meeting) = whole.filter(&counts).or_else(passing) {
                    return Some(meeting);
                }
                start = t + pixel;
            }
            None
        };
        // A new shape is also there for the whole tick, as one that takes over from none is.
        first_meeting(self)
            .or_else(|| first_meeting(&self.was.map(|_| Self { was: None, ..*self })?))
            .or_else(|| at_end(Fraction::ONE).filter(&counts))
    }

    /// The first moment within `during` at which the two overlap, and a pixel where they do.
    fn entry(&self, passage: &Passage, other: &Self, during: [f64; 2]) -> Option<(f64, Bounds)> {
        let way = passage.way().map(|it| it + (self.at - other.at).into());
        let (our_motion, their_motion) = (self.motion(way), other.motion([Offset::default(); 2]));
        let (mut during, mut first) = (during, None);
        self.pieces(None, &mut |ours @ [was, hull]| {
            let area = self.cover(was.bounds.union(hull.bounds)).moved(passage.from);
            let (area, piece) = (area.swept(passage.by), MovingPiece::new(ours, our_motion));
            other.pieces(Some(area), &mut |theirs @ [_, hull]| {
                if other.cover(hull.bounds).overlaps(&area)
                    && let Some(entry) =
                        piece.entry(&MovingPiece::new(theirs, their_motion), during)
                    && (first.is_none() || entry.t < during[1])
                {
                    let pixel = Bounds::point(other.at + entry.point.rounded());
                    let pixel = pixel.padded(UNITS_PER_PIXEL / 2);
                    let within = other.cover(hull.bounds).padded(-ROUNDING);
                    during[1] = entry.t;
                    first = Some((entry.t, pixel.intersection(within).unwrap_or(pixel)));
                }
            });
        });
        first
    }

    /// Visits each convex piece as it was and as it is. Those outside `area` may be left out.
    fn pieces(&self, area: Option<Bounds>, visit: &mut dyn FnMut([&Hull; 2])) {
        let (mut room, mut other_room) = (CornerBuffer::default(), CornerBuffer::default());
        if let Some(was) = self.was.as_ref().and_then(|was| was.convex(&mut room))
            && let Some(hull) = self.shape.convex(&mut other_room)
        {
            return visit([&was, &hull]);
        }
        let area = area.filter(|_| self.placements == [Placement::PLAIN; 2]);
        let area = area.map_or(self.shape.bounds.padded(1), |area| area.moved(-self.at));
        self.shape.hulls(&SweptAabb::still(area), &mut |_, hull| {
            visit([hull; 2]);
            GO_ON
        });
    }

    fn motion(&self, pivot: [Offset; 2]) -> Motion {
        let scale = self.placements.map(|it| Offset { x: it.across.into(), y: it.down.into() });
        Motion {
            pivot,
            scale,
            radians: self.placements.map(|it| f64::from(it.degrees).to_radians()),
        }
    }

    /// Round everywhere that `area` of its own space goes, if it stays at its position.
    fn cover(&self, area: Bounds) -> Bounds {
        let motion = self.motion([Offset::default(); 2]);
        let (y, x) = libm::sincos(motion.radians[0] + motion.turn() / 2.0);
        let (mut halfway, mut reach) = (None::<Bounds>, 0.0);
        for scale in motion.scale {
            for corner in area.corners().map(Offset::from) {
                let corner = Offset { x: corner.x * scale.x, y: corner.y * scale.y };
                let point = Bounds::point(turned(corner, Offset { x, y }).rounded());
                halfway = Some(halfway.map_or(point, |all| all.union(point)));
                reach = greater(reach, length(corner));
            }
        }
        let circle = Bounds::point(Units::ZERO).padded(libm::ceil(reach) as i64);
        let arc = libm::ceil(reach * motion.turn().abs() / 2.0) as i64;
        let both = halfway.and_then(|it| it.padded(arc).intersection(circle));
        both.unwrap_or(circle).padded(ROUNDING).moved(self.at)
    }

    /// The part of the tick in which no point of one goes much more than a pixel past the other.
    /// It has a floor, which bounds the work for what is hidden behind a wall.
    fn time_for_a_pixel(&self, passage: &Passage, other: &Self) -> f64 {
        let [first, last] = passage.way();
        let speed = length(last - first) + self.speed() + other.speed();
        greater(UNITS_PER_PIXEL as f64 / greater(speed, 1.0), 1.0 / 1024.0)
    }

    /// About how far its outermost point goes, if it stays at its position.
    fn speed(&self) -> f64 {
        let motion = self.motion([Offset::default(); 2]);
        let ([from, to], was) = (motion.scale.map(|it| it.y), self.was.unwrap_or(self.shape));
        let corners = was.bounds.corners().into_iter().zip(self.shape.bounds.corners());
        corners.fold(0.0, |fastest, (first, last)| {
            let (first, last) = (Offset::from(first) * from, Offset::from(last) * to);
            greater(fastest, length(last - first) + length(last) * motion.turn().abs())
        })
    }

    /// What the two share at `t`, unless one is between two shapes then.
    fn shared_at(&self, t: f64, passage: &Passage, other: &Self) -> Option<Bounds> {
        let ours = self.posed_at(t)?.moved(between(passage.way(), t).rounded());
        shared_bounds(&ours, &other.posed_at(t)?)
    }

    fn posed_at(&self, t: f64) -> Option<Posed<'a>> {
        let placed = |source| self.placements[0].toward(self.placements[1], t as f32).shape(source);
        self.was.is_none().then(|| self.source.map_or(self.shape, placed).moved(self.at))
    }
}

/// By how many units a shape on the lattice may stick out of its true outline.
const ROUNDING: i64 = 2;
