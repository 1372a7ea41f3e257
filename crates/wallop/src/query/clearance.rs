//! Whether a mover may be put down a little off its line, where rounding takes it.
//!
//! To be outside every piece is not enough. A point can land beyond a chain, or on one, or on the
//! corner that two solids share, and from there it could go on to either side.

use super::cast::{Feature, TimeOfImpact};
use crate::geometry::{CornerBuffer, GO_ON, Hull, Hulls, MinkowskiDifference, Posed, STOP, Sides};
use crate::math::{Bounds, Fraction, SweptAabb, Units};

/// How far, in units, rounding can put a mover from its line.
pub(crate) const ROUNDING: i64 = 4;

/// What keeps a mover from a place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstruction<T> {
    pub(super) shift: Units,
    /// On the straight way there.
    pub(super) toi: TimeOfImpact<T>,
}

/// A mover that starts clear of some obstacles, and the places near the end of its way.
pub(super) struct Clearance<'a, O> {
    pub(super) mover: &'a Posed<'a>,
    pub(super) obstacles: &'a O,
    /// Only obstacles within this many units of a place count. The straight way there may clip a
    /// corner that the mover's own line has passed.
    pub(super) margin: i64,
    /// Whether a chain that the way runs along counts, as well as one that it ends on or crosses.
    pub(super) minds_chain_in_line: bool,
}

impl<O: Hulls> Clearance<'_, O> {
    /// The first in order of what keeps the mover from one of the corners of `shifts`.
    pub(super) fn obstruction(&self, shifts: &Bounds) -> Option<Obstruction<O::Owner>> {
        let corners = shifts.corners();
        let (mut found, mut pinches) = (None::<Obstruction<_>>, [Pinch::default(); 4]);
        self.pairs_near(shifts, |piece, owner, obstacle| {
            for (index, &shift) in corners.iter().enumerate() {
                let is_first =
                    found.is_none_or(|it| self.obstacles.order(owner, it.toi.owner).is_lt());
                if is_first && shift != Units::ZERO && !corners[..index].contains(&shift) {
                    let toi = self.toi(piece, shift, owner, obstacle, &mut pinches[index]);
                    found = toi.map(|toi| Obstruction { shift, toi }).or(found);
                }
            }
            false
        });
        found.or_else(|| {
            let (shift, pinch) = corners.into_iter().zip(pinches).find(|it| it.1.is_closed())?;
            Some(Obstruction { shift, toi: head_on(Fraction::ONE, shift, pinch.ended?) })
        })
    }

    /// Whether just one convex piece is near `shifts`, with an inside or met by one. Then all that
    /// lies outside its tangent is clear.
    pub(super) fn is_simple(&self, shifts: &Bounds) -> bool {
        let (mut count, mut is_thin) = (0, false);
        self.pairs_near(shifts, |piece, _, obstacle| {
            count += 1;
            is_thin |= piece.line().is_some() && obstacle.line().is_some();
            count > 1
        });
        count == 1 && !is_thin
    }

    /// Whether the mover starts on a chain, and so is on neither side of it.
    pub(super) fn starts_on_chain(&self) -> bool {
        let mut any = false;
        self.pairs_near(&Bounds::point(Units::ZERO), |piece, _, obstacle| {
            let touches =
                |room| MinkowskiDifference::new(piece, obstacle, room).against(Units::ZERO).is_eq();
            any = are_parallel_lines(piece, obstacle) && touches(&mut CornerBuffer::default());
            any
        });
        any
    }

    /// Visits until `visit` says that it has seen enough.
    fn pairs_near(&self, shifts: &Bounds, mut visit: impl FnMut(&Hull, O::Owner, &Hull) -> bool) {
        let covered = |it: Bounds| Bounds { min: it.min + shifts.min, max: it.max + shifts.max };
        let mut limit = GO_ON;
        self.mover.hulls(&SweptAabb::still(self.mover.bounds), &mut |_, piece| {
            let near = covered(piece.bounds).padded(self.margin);
            self.obstacles.hulls(&SweptAabb::still(near), &mut |owner, obstacle| {
                if obstacle.bounds.touches(&near) && visit(piece, owner, obstacle) {
                    limit = STOP;
                }
                limit
            });
            limit
        });
    }

    fn toi(
        &self,
        piece: &Hull,
        shift: Units,
        owner: O::Owner,
        obstacle: &Hull,
        pinch: &mut Pinch<O::Owner>,
    ) -> Option<TimeOfImpact<O::Owner>> {
        let (mut room, moved) = (CornerBuffer::default(), piece.moved(shift));
        let places = MinkowskiDifference::new(piece, obstacle, &mut room);
        let passage = places.passage(shift);
        if let Some((interval, Sides::BOTH)) = passage {
            let (_, gap) =
                MinkowskiDifference::new(&moved, obstacle, &mut CornerBuffer::default()).gap();
            let interval = self
                .obstacles
                .admit(owner, obstacle, interval)
                .filter(|_| gap < self.margin as f64)?;
            return Some(TimeOfImpact::of(&interval, owner));
        }
        // On top of a one-way platform there is no doubt of the side.
        if piece.line().is_none()
            || self.obstacles.is_one_way(owner)
            || !places.against(shift).is_eq()
        {
            return None;
        }
        // It touches there, so look along the line to both sides of that place.
        let way = if shift.reach() < 1 << 28 { shift } else { Fraction::new(1, 8).of(shift) };
        let (middle, mut room) = (Fraction::new(1, 2), CornerBuffer::default());
        let (interval, sides) =
            MinkowskiDifference::new(&moved.moved(-way), obstacle, &mut room).passage(way * 2)?;
        let interval = self.obstacles.admit(owner, obstacle, interval)?;
        if are_parallel_lines(piece, obstacle) {
            let runs_along = sides == Sides::default();
            let enter =
                passage.map_or(Fraction::ONE, |(interval, _)| interval.enter.max(Fraction::ZERO));
            return (self.minds_chain_in_line || !runs_along).then(|| head_on(enter, shift, owner));
        }
        pinch.sides = pinch.sides | sides;
        pinch.is_backed |= interval.pierces;
        let ended = pinch.ended.into_iter().chain((interval.exit == middle).then_some(owner));
        pinch.ended = ended.min_by(|&a, &b| self.obstacles.order(a, b));
        None
    }
}

/// Whether two pieces have no area between them, so that a single step can take one past the other.
fn are_parallel_lines(a: &Hull, b: &Hull) -> bool {
    a.line().zip(b.line()).is_some_and(|([a, b], [c, d])| (b - a).cross(d - c) == 0)
}

fn head_on<T>(t: Fraction, way: Units, owner: T) -> TimeOfImpact<T> {
    TimeOfImpact { t, feature: Feature::Corner, owner, normal: -way }
}

/// What a point touches at one place.
#[derive(Clone, Copy)]
struct Pinch<T> {
    /// The sides of its line that have something on them.
    sides: Sides,
    /// Whether the line goes on into something.
    is_backed: bool,
    /// Something that reaches no further along the line.
    ended: Option<T>,
}

impl<T> Default for Pinch<T> {
    fn default() -> Self {
        Self { sides: Sides::default(), is_backed: false, ended: None }
    }
}

impl<T> Pinch<T> {
    /// Whether two solids meet there, with free space beyond them.
    fn is_closed(&self) -> bool {
        self.sides == Sides::BOTH && !self.is_backed && self.ended.is_some()
    }
}
