//! A ray cast among convex pieces that act as one shape, with no seams. A shape cast is the same among
//! Minkowski differences, so every ray and sweep comes down to this.
//!
//! Each piece is clipped against the line, as in Cyrus–Beck, and the earliest entry wins. That settles
//! nearly every cast. The rest of this file is for a line that meets a corner exactly, where the answer
//! depends on the piece's neighbours:
//!
//! ```text
//!     a pinch       a buried face       a graze
//!
//!       ┌──┐              ╲               ┌──┐
//!   ───▶├──┤            ┌──▼──┐        ───┴──┴──▶
//!       └──┘            └──┴──┘
//! ```
//!
//! - A *pinch* enters neither piece, but touches one on each side at once, so it is a hit.
//! - At a joint, a face that lies against a neighbour is *buried*, and must not give the normal.
//! - A *graze* has pieces on one side only, and passes.
//!
//! Two loops have no counter. [`Cast::sides_joined_at`] goes back in time to the start of a piece on each
//! turn, and [`Cast::unburied`] turns outward to the face of another. Both run out of pieces.

use core::cmp::Ordering;

use crate::geometry::{Interval, Sides};
use crate::math::{Fraction, Units, Vec2};

/// The pieces that a point may meet.
pub(crate) trait CastSource {
    /// What a piece belongs to.
    type Owner: Copy;

    /// Whether the point stands for no more than a point, which could slip along a seam.
    fn is_point(&self) -> bool;

    /// Visits the pieces that it touches on its way, with the sides of its line on which they lie.
    /// `visit` returns the moment to look until.
    fn along(&self, by: Units, visit: impl FnMut(Self::Owner, &Interval, Sides) -> f64);

    /// The same for at least those that are within two units of where it is after `shift`.
    fn near(&self, shift: Units, by: Units, visit: impl FnMut(Self::Owner, &Interval, Sides));

    /// The order of results that tie.
    fn order(&self, a: Self::Owner, b: Self::Owner) -> Ordering;

    /// Whether two pieces belong to the same shape.
    fn are_one_shape(&self, a: Self::Owner, b: Self::Owner) -> bool;
}

/// How a piece is met, in the order in which hits at the same moment count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Feature {
    Inside,
    Face,
    Corner,
}

/// A hit, exactly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeOfImpact<T> {
    pub(crate) t: Fraction,
    pub(crate) feature: Feature,
    pub(crate) owner: T,
    /// Of any length. It means nothing from inside.
    pub(crate) normal: Units,
}

impl<T> TimeOfImpact<T> {
    #[inline]
    pub(crate) fn of(interval: &Interval, owner: T) -> Self {
        let (t, feature) = match interval.enter {
            t if t < Fraction::ZERO => (Fraction::ZERO, Feature::Inside),
            t if interval.is_at_corner() => (t, Feature::Corner),
            t => (t, Feature::Face),
        };
        Self { t, feature, owner, normal: interval.faces[0] }
    }

    /// At the corner of a piece that has no neighbours, takes the face that counts.
    #[inline]
    pub(crate) fn on_better_face(self, interval: &Interval, by: Units) -> Self {
        let [first, second] = interval.faces;
        let takes_second =
            self.feature == Feature::Corner && opposition(second, by) > opposition(first, by);
        Self { normal: if takes_second { second } else { first }, ..self }
    }

    /// As an interval that ends at the impact.
    pub(crate) fn as_interval(&self) -> Interval {
        let enter = if self.is_inside() { Fraction::new(-1, 1) } else { self.t };
        Interval { enter, exit: self.t, faces: [self.normal; 2], pierces: true }
    }

    #[inline]
    pub(crate) fn owned_by<U>(self, owner: impl FnOnce(T) -> U) -> TimeOfImpact<U> {
        TimeOfImpact {
            t: self.t,
            feature: self.feature,
            owner: owner(self.owner),
            normal: self.normal,
        }
    }

    #[inline]
    pub(crate) fn is_inside(&self) -> bool {
        self.feature == Feature::Inside
    }

    /// Whether `other` is met at the same moment, and may be met on another face.
    #[inline]
    pub(crate) fn ties_with(&self, other: &Self) -> bool {
        (self.normal != other.normal || self.feature != other.feature) && self.t == other.t
    }

    /// `t` as the API gives it: never 1.
    #[inline]
    pub(crate) fn time(&self) -> f32 {
        self.t.time()
    }

    #[inline(always)]
    pub(crate) fn unit_normal(&self) -> Vec2 {
        if self.is_inside() { Vec2::ZERO } else { self.normal.normalized() }
    }
}

impl<T: Copy> TimeOfImpact<T> {
    #[inline]
    pub(crate) fn order(&self, other: &Self, cast_source: &impl CastSource<Owner = T>) -> Ordering {
        let by_owner = || cast_source.order(self.owner, other.owner);
        (self.t, self.feature).cmp(&(other.t, other.feature)).then_with(by_owner)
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

/// The pieces that a line touches and does not enter. Of those beyond its hit, a search may see any.
#[derive(Clone, Copy, Debug)]
struct Grazed {
    sides: Sides,
    /// When it comes to the first.
    from: Fraction,
}

pub(crate) struct Cast<'a, C> {
    pub(crate) cast_source: &'a C,
    pub(crate) by: Units,
}

impl<C: CastSource> Cast<'_, C> {
    #[inline]
    pub(crate) fn first(&self) -> Option<TimeOfImpact<C::Owner>> {
        let (mut first, grazed, tie) = self.first_piercing();
        if grazed.sides == Sides::BOTH {
            first = self.first_pinch(first);
        }
        let first = first?;
        // A point can meet the middle of one piece's face just where another makes an inner corner.
        let has_company = grazed.from <= first.t || first.t == Fraction::ZERO;
        if has_company && first.feature == Feature::Face && self.cast_source.is_point() {
            return Some(self.on_corner_face(first));
        }
        Some(self.on_true_face(first, tie))
    }

    /// Visits the pieces that are touched at the moment `t`.
    pub(crate) fn touches_at(
        &self,
        t: Fraction,
        mut visit: impl FnMut(C::Owner, Sides, &Interval),
    ) {
        self.cast_source.near(t.of(self.by), self.by, |owner, interval, sides| {
            if interval.enter <= t && t <= interval.exit {
                visit(owner, sides, interval);
            }
        });
    }

    /// The first piece that is gone into, what a point grazes, and the first
    /// moment at which two pieces [tie](TimeOfImpact::ties_with).
    #[inline]
    fn first_piercing(&self) -> (Option<TimeOfImpact<C::Owner>>, Grazed, Option<Fraction>) {
        let (mut tie, mut grazed) =
            (None, Grazed { sides: Sides::default(), from: Fraction::AFTER });
        let (mut first, mut limit) = (None::<TimeOfImpact<_>>, 1.0);
        self.cast_source.along(self.by, |owner, interval, sides| {
            if sides == Sides::BOTH {
                let toi = TimeOfImpact::of(interval, owner);
                if first.is_some_and(|first| first.ties_with(&toi)) {
                    tie = Some(toi.t);
                }
                if first.is_none_or(|first| toi.order(&first, self.cast_source).is_lt()) {
                    (first, limit) = (Some(toi), toi.t.to_f64());
                }
            } else if self.cast_source.is_point() && sides != Sides::default() {
                grazed =
                    Grazed { sides: grazed.sides | sides, from: grazed.from.min(interval.enter) };
            }
            limit
        });
        (first, grazed, tie)
    }

    /// The first moment at which there is something on both sides, if that is before `first`.
    #[cold]
    fn first_pinch(&self, first: Option<TimeOfImpact<C::Owner>>) -> Option<TimeOfImpact<C::Owner>> {
        let mut pinch = None::<TimeOfImpact<C::Owner>>;
        self.cast_source.along(self.by, |owner, interval, _| {
            let t = interval.enter.max(Fraction::ZERO);
            let toi = TimeOfImpact { t, feature: Feature::Corner, owner, normal: -self.by };
            if first.is_none_or(|first| t < first.t)
                && pinch.is_none_or(|other| toi.order(&other, self.cast_source).is_lt())
                && self.sides_joined_at(t) == Sides::BOTH
            {
                pinch = Some(toi);
            }
            pinch.or(first).map_or(1.0, |it| it.t.to_f64())
        });
        pinch.or(first)
    }

    /// The sides with something on them at `t`, or joined to there by chains along the line.
    fn sides_joined_at(&self, mut t: Fraction) -> Sides {
        let mut joined = Sides::default();
        loop {
            let mut chain_start = t;
            self.touches_at(t, |_, sides, interval| {
                joined = joined | sides;
                if sides == Sides::default() {
                    chain_start = chain_start.min(interval.enter.max(Fraction::ZERO));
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
            let along = Cast { cast_source: self.cast_source, by: flank.normal.outward() * turn };
            let mut cover = None::<Flank<C::Owner>>;
            along.touches_at(Fraction::ZERO, |owner, sides, interval| {
                let is_tangent = interval.enter == interval.exit;
                if [sides.right, sides.left][side] && !is_tangent {
                    // A piece that reaches back past the start has no face to offer here.
                    let normal = if interval.enter == Fraction::ZERO {
                        interval.faces[side]
                    } else {
                        Units::ZERO
                    };
                    // The outermost counts, in whatever order they are visited.
                    let leans_further = |other: Flank<_>| match other.normal.cross(normal) * turn {
                        _ if other.normal == Units::ZERO => false,
                        0 => {
                            normal == Units::ZERO
                                || self.cast_source.order(owner, other.owner).is_lt()
                        }
                        lean => lean > 0,
                    };
                    if cover.is_none_or(leans_further) {
                        cover = Some(Flank { normal, owner, pierced: false });
                    }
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
        let along =
            Cast { cast_source: self.cast_source, by: flank.normal.outward() * [1, -1][side] };
        let mut is_blocked = false;
        along.touches_at(Fraction::ZERO, |_, sides, _| is_blocked |= sides == Sides::BOTH);
        is_blocked
    }

    /// At a corner of a piece, some faces may be buried in its neighbours. The true ones are those
    /// that lean furthest back toward the cast's start, one on each side of its line.
    #[inline]
    pub(crate) fn on_true_face(
        &self,
        toi: TimeOfImpact<C::Owner>,
        tie: Option<Fraction>,
    ) -> TimeOfImpact<C::Owner> {
        match toi.feature {
            Feature::Corner => self.on_corner_face(toi),
            Feature::Face if tie == Some(toi.t) => self.on_best_face(toi),
            _ => toi,
        }
    }

    /// In an inner corner of one shape, the face that most opposes the motion counts, wherever the
    /// seams are. Between two shapes, their order does.
    #[cold]
    fn on_best_face(&self, toi: TimeOfImpact<C::Owner>) -> TimeOfImpact<C::Owner> {
        let best = self.on_corner_face(toi);
        let is_other = best.normal.cross(toi.normal) != 0
            && opposition(best.normal, self.by) != opposition(toi.normal, self.by);
        if is_other && self.cast_source.are_one_shape(best.owner, toi.owner) { best } else { toi }
    }

    #[cold]
    fn on_corner_face(&self, toi: TimeOfImpact<C::Owner>) -> TimeOfImpact<C::Owner> {
        let precedes = |a: &Flank<C::Owner>, b: &Flank<C::Owner>| {
            b.pierced.cmp(&a.pierced).then_with(|| self.cast_source.order(a.owner, b.owner)).is_lt()
        };
        let (mut flanks, mut hugged) = ([None::<Flank<C::Owner>>; 2], Sides::default());
        let mut first_hugged = None::<C::Owner>;
        self.touches_at(toi.t, |owner, sides, interval| {
            if interval.enter < toi.t {
                hugged = hugged | sides;
                first_hugged = first_hugged
                    .into_iter()
                    .chain([owner])
                    .min_by(|&a, &b| self.cast_source.order(a, b));
                return;
            }
            for (side, is_on_side, turn) in [(0, sides.right, 1), (1, sides.left, -1)] {
                let flank =
                    Flank { normal: interval.faces[side], owner, pierced: interval.pierces };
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
            first_hugged.filter(|_| hugged == Sides::BOTH && self.cast_source.is_point())
        {
            return TimeOfImpact { feature: Feature::Inside, owner, ..toi };
        }
        let exposed = [flanks[0].filter(|_| !hugged.right), flanks[1].filter(|_| !hugged.left)];
        let exposed = [0, 1].map(|side| match exposed[side] {
            Some(flank) if toi.t == Fraction::ZERO => self.unburied(flank, side),
            other => other,
        });
        // A shape that fits exactly has no free space on either side, and still meets a face.
        let is_tight = exposed.iter().all(Option::is_none) && !self.cast_source.is_point();
        if is_tight && toi.t == Fraction::ZERO {
            let open = [0, 1].map(|side| flanks[side].filter(|it| !self.runs_into_piece(it, side)));
            flanks = if open.iter().any(Option::is_some) { open } else { flanks };
        }
        let face = if is_tight { flanks } else { exposed }.into_iter().flatten().reduce(|a, b| {
            let [ours, theirs] = [a, b].map(|flank| opposition(flank.normal, self.by));
            let b_wins = if theirs == ours { precedes(&b, &a) } else { theirs > ours };
            if b_wins { b } else { a }
        });
        face.map_or(toi, |face| {
            let names_face = self.cast_source.is_point() || toi.feature == Feature::Face;
            let owner = if names_face { face.owner } else { toi.owner };
            TimeOfImpact { owner, normal: face.normal, ..toi }
        })
    }
}
