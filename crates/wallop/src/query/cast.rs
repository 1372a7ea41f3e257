//! A point that moves among pieces, with no seams. Every ray and sweep comes down to this.
//!
//! Nearly every cast is settled by the first piece that it goes into. The rest of this file is
//! for lines that meet corners exactly, where the answer depends on the pieces' neighbours.

use core::cmp::Ordering;

use crate::convex::{Sides, Span};
use crate::math::{Fraction, Units, Vec2};

/// The pieces that a point may meet.
pub(crate) trait Course {
    /// What a piece belongs to.
    type Owner: Copy;

    /// Whether the point stands for no more than a point, which could slip along a seam.
    fn is_point(&self) -> bool;

    /// Visits the pieces that it touches on its way, with the sides of its line on which they lie.
    /// `visit` returns the moment to look until.
    fn along(&self, by: Units, visit: impl FnMut(Self::Owner, &Span, Sides) -> f64);

    /// The same for at least those that are within two units of where it is after `shift`.
    fn near(&self, shift: Units, by: Units, visit: impl FnMut(Self::Owner, &Span, Sides));

    /// The order of results that tie.
    fn order(&self, a: Self::Owner, b: Self::Owner) -> Ordering;
}

/// How a piece is met, in the order in which hits at the same moment count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Meeting {
    Inside,
    Face,
    Corner,
}

/// A hit, exactly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strike<T> {
    pub(crate) t: Fraction,
    pub(crate) meeting: Meeting,
    pub(crate) owner: T,
    /// Of any length. It means nothing from inside.
    pub(crate) normal: Units,
}

impl<T> Strike<T> {
    #[inline]
    pub(crate) fn of(span: &Span, owner: T) -> Self {
        let (t, meeting) = match span.enter {
            t if t < Fraction::ZERO => (Fraction::ZERO, Meeting::Inside),
            t if span.is_at_corner() => (t, Meeting::Corner),
            t => (t, Meeting::Face),
        };
        Self { t, meeting, owner, normal: span.faces[0] }
    }

    /// At the corner of a piece that has no neighbours, takes the face that counts.
    #[inline]
    pub(crate) fn on_better_face(self, span: &Span, by: Units) -> Self {
        let [first, second] = span.faces;
        let takes_second =
            self.meeting == Meeting::Corner && opposition(second, by) > opposition(first, by);
        Self { normal: if takes_second { second } else { first }, ..self }
    }

    /// As the moment in which it enters.
    pub(crate) fn as_span(&self) -> Span {
        let enter = if self.is_inside() { Fraction::new(-1, 1) } else { self.t };
        Span { enter, exit: self.t, faces: [self.normal; 2], pierces: true }
    }

    #[inline]
    pub(crate) fn owned_by<U>(self, owner: impl FnOnce(T) -> U) -> Strike<U> {
        Strike { t: self.t, meeting: self.meeting, owner: owner(self.owner), normal: self.normal }
    }

    #[inline]
    pub(crate) fn is_inside(&self) -> bool {
        self.meeting == Meeting::Inside
    }

    /// `t` as the API gives it: never 1.
    #[inline]
    pub(crate) fn time(&self) -> f32 {
        self.t.time()
    }

    #[inline]
    pub(crate) fn unit_normal(&self) -> Vec2 {
        if self.is_inside() { Vec2::ZERO } else { self.normal.normalized() }
    }
}

impl<T: Copy> Strike<T> {
    #[inline]
    pub(crate) fn order(&self, other: &Self, course: &impl Course<Owner = T>) -> Ordering {
        let by_owner = || course.order(self.owner, other.owner);
        (self.t, self.meeting).cmp(&(other.t, other.meeting)).then_with(by_owner)
    }
}

/// The greater for the face that most opposes the motion, and of two that do alike, the more level.
#[cold]
fn opposition(normal: Units, by: Units) -> (f64, f64) {
    let length = normal.length();
    (-normal.dot(by) as f64 / length, normal.y.abs() as f64 / length)
}

/// A face that bounds the free space at the point of a hit.
#[derive(Clone, Copy, Debug)]
struct Flank<T> {
    normal: Units,
    owner: T,
    pierced: bool,
}

pub(crate) struct Cast<'a, C> {
    pub(crate) course: &'a C,
    pub(crate) by: Units,
}

impl<C: Course> Cast<'_, C> {
    #[inline]
    pub(crate) fn first(&self) -> Option<Strike<C::Owner>> {
        let (mut first, grazed) = self.first_piercing();
        if grazed == Sides::BOTH {
            first = self.first_pinch(first);
        }
        let first = first?;
        // A point can meet the middle of one piece's face just where another makes an inner corner.
        let has_company = grazed != Sides::default() || first.t == Fraction::ZERO;
        if has_company && first.meeting == Meeting::Face && self.course.is_point() {
            return Some(self.on_corner_face(first));
        }
        Some(self.on_true_face(first))
    }

    /// Visits the pieces that are touched at the moment `t`.
    pub(crate) fn touches_at(&self, t: Fraction, mut visit: impl FnMut(C::Owner, Sides, &Span)) {
        self.course.near(t.of(self.by), self.by, |owner, span, sides| {
            if span.enter <= t && t <= span.exit {
                visit(owner, sides, span);
            }
        });
    }

    /// The first piece that is gone into, and the sides on which a point grazes others.
    #[inline]
    fn first_piercing(&self) -> (Option<Strike<C::Owner>>, Sides) {
        let (mut first, mut grazed, mut limit) = (None::<Strike<_>>, Sides::default(), 1.0);
        self.course.along(self.by, |owner, span, sides| {
            if sides == Sides::BOTH {
                let strike = Strike::of(span, owner);
                if first.is_none_or(|first| strike.order(&first, self.course).is_lt()) {
                    (first, limit) = (Some(strike), strike.t.to_f64());
                }
            } else if self.course.is_point() {
                grazed = grazed | sides;
            }
            limit
        });
        (first, grazed)
    }

    /// The first moment at which there is something on both sides, if that is before `first`.
    #[cold]
    fn first_pinch(&self, mut first: Option<Strike<C::Owner>>) -> Option<Strike<C::Owner>> {
        self.course.along(self.by, |owner, span, _| {
            let t = span.enter.max(Fraction::ZERO);
            if first.is_none_or(|first| t < first.t) && self.sides_joined_at(t) == Sides::BOTH {
                first = Some(Strike { t, meeting: Meeting::Corner, owner, normal: -self.by });
            }
            first.map_or(1.0, |first| first.t.to_f64())
        });
        first
    }

    /// The sides with something on them at `t`, or joined to there by chains along the line.
    fn sides_joined_at(&self, mut t: Fraction) -> Sides {
        let mut joined = Sides::default();
        loop {
            let mut chain_start = t;
            self.touches_at(t, |_, sides, span| {
                joined = joined | sides;
                if sides == Sides::default() {
                    chain_start = chain_start.min(span.enter.max(Fraction::ZERO));
                }
            });
            if chain_start == t {
                return joined;
            }
            t = chain_start;
        }
    }

    /// A line has no span in a piece that it touches only at its start, yet that piece may bury a
    /// face there. So this looks along the face instead, and turns outward until nothing covers it.
    #[cold]
    fn unburied(&self, mut flank: Flank<C::Owner>, side: usize) -> Option<Flank<C::Owner>> {
        let turn = [1, -1][side];
        while flank.normal.dot(self.by) < 0 {
            let along = Cast { course: self.course, by: flank.normal.outward() * turn };
            let mut cover = None;
            along.touches_at(Fraction::ZERO, |owner, sides, span| {
                let is_tangent = span.enter == span.exit;
                if [sides.right, sides.left][side] && !is_tangent {
                    // A piece that reaches back past the start has no face to offer here.
                    let normal =
                        if span.enter == Fraction::ZERO { span.faces[side] } else { Units::ZERO };
                    cover = Some(Flank { normal, owner, pierced: false });
                }
            });
            let Some(cover) = cover else { return Some(flank) };
            flank = cover;
        }
        None
    }

    /// Whether to slide from the start along this face is to go into another piece.
    #[cold]
    fn runs_into_piece(&self, flank: &Flank<C::Owner>, side: usize) -> bool {
        let along = Cast { course: self.course, by: flank.normal.outward() * [1, -1][side] };
        let mut is_blocked = false;
        along.touches_at(Fraction::ZERO, |_, sides, _| is_blocked |= sides == Sides::BOTH);
        is_blocked
    }

    /// At a corner of a piece, some faces may be buried in its neighbours. The true ones are those
    /// that lean furthest back toward the probe, one on each side of its line.
    #[inline]
    pub(crate) fn on_true_face(&self, strike: Strike<C::Owner>) -> Strike<C::Owner> {
        if strike.meeting == Meeting::Corner { self.on_corner_face(strike) } else { strike }
    }

    #[cold]
    fn on_corner_face(&self, strike: Strike<C::Owner>) -> Strike<C::Owner> {
        let precedes = |a: &Flank<C::Owner>, b: &Flank<C::Owner>| {
            b.pierced.cmp(&a.pierced).then_with(|| self.course.order(a.owner, b.owner)).is_lt()
        };
        let (mut flanks, mut hugged) = ([None::<Flank<C::Owner>>; 2], Sides::default());
        let mut first_hugged = None::<C::Owner>;
        self.touches_at(strike.t, |owner, sides, span| {
            if span.enter < strike.t {
                hugged = hugged | sides;
                first_hugged = first_hugged
                    .into_iter()
                    .chain([owner])
                    .min_by(|&a, &b| self.course.order(a, b));
                return;
            }
            for (side, is_on_side, turn) in [(0, sides.right, 1), (1, sides.left, -1)] {
                let flank = Flank { normal: span.faces[side], owner, pierced: span.pierces };
                let leans_further = |other: Flank<_>| match other.normal.cross(flank.normal) * turn
                {
                    0 => precedes(&flank, &other),
                    lean => lean > 0,
                };
                if is_on_side
                    && flank.normal != Units::ZERO
                    && flanks[side].is_none_or(leans_further)
                {
                    flanks[side] = Some(flank);
                }
            }
        });
        if let Some(owner) =
            first_hugged.filter(|_| hugged == Sides::BOTH && self.course.is_point())
        {
            return Strike { meeting: Meeting::Inside, owner, ..strike };
        }
        let exposed = [flanks[0].filter(|_| !hugged.right), flanks[1].filter(|_| !hugged.left)];
        let exposed = [0, 1].map(|side| match exposed[side] {
            Some(flank) if strike.t == Fraction::ZERO => self.unburied(flank, side),
            other => other,
        });
        // A shape that fits exactly has no free space on either side, and still meets a face.
        let is_tight = exposed.iter().all(Option::is_none) && !self.course.is_point();
        if is_tight && strike.t == Fraction::ZERO {
            let open = [0, 1].map(|side| flanks[side].filter(|it| !self.runs_into_piece(it, side)));
            flanks = if open.iter().any(Option::is_some) { open } else { flanks };
        }
        let face = if is_tight { flanks } else { exposed }.into_iter().flatten().reduce(|a, b| {
            let [ours, theirs] = [a, b].map(|flank| opposition(flank.normal, self.by));
            let b_wins = if theirs == ours { precedes(&b, &a) } else { theirs > ours };
            if b_wins { b } else { a }
        });
        face.map_or(strike, |face| {
            let owner = if self.course.is_point() { face.owner } else { strike.owner };
            Strike { owner, normal: face.normal, ..strike }
        })
    }
}
