//! A world as the convex pieces that a ray or a sweep meets.

use core::cmp::Ordering;

use super::filter::Filter;
use super::{Candidate, ColliderKey, Movable, Store};
use crate::geometry::{
    Convex, CornerBuffer, GO_ON, Hull, Hulls, Interval, MinkowskiDifference, OneWay, PlatformEnd,
    Posed, STOP, Sides,
};
use crate::groups::Role;
use crate::math::{Bounds, SweptAabb, Units};
use crate::query::{CastSource, first_overlap};

/// A collider, and the part of its shape if that is a compound.
pub(crate) type Owner = (ColliderKey, u32);

impl Store {
    /// Whether another one-way platform goes on in line from this end.
    fn is_joint(&self, end: PlatformEnd, filter: Filter) -> bool {
        let (area, mut any) = (Bounds::point(end.at).padded(1), false);
        self.search(&area, filter, |found| {
            if found.role == Role::Plank && self.way_of(found.key) == end.way() {
                found.shape.tops(end.way(), &area, |top| any |= end.is_continued_by(&top));
            }
        });
        any
    }

    #[inline]
    fn order(&self, a: Owner, b: Owner) -> Ordering {
        (self.rank(a.0), a.1).cmp(&(self.rank(b.0), b.1))
    }
}

impl Filter {
    /// Whether only the top of something in this role counts.
    #[inline]
    fn sees_only_top(&self, role: Role) -> bool {
        self.planks_from_above && role == Role::Plank
    }
}

/// For a box or a point, which meets each piece as it is stored.
pub(super) struct BoxCastSource<'a> {
    pub(super) store: &'a Store,
    pub(super) start: Bounds,
    pub(super) filter: Filter,
}

impl CastSource for BoxCastSource<'_> {
    type Owner = Owner;

    #[inline]
    fn is_point(&self) -> bool {
        self.start.min == self.start.max
    }

    #[inline(always)]
    fn along(&self, by: Units, mut visit: impl FnMut(Owner, &Interval, Sides) -> f64) {
        let (swept, mut limit) = (SweptAabb { start: self.start, by }, GO_ON);
        self.store.search_along(&swept, self.filter, |found| {
            self.spans(&found, &swept, by, |owner, interval, sides| {
                limit = visit(owner, interval, sides);
                limit
            });
            limit
        });
    }

    fn near(&self, shift: Units, by: Units, mut visit: impl FnMut(Owner, &Interval, Sides)) {
        let near = SweptAabb::still(self.start.moved(shift).padded(1));
        self.store.search(&near.area(), self.filter, |found| {
            self.spans(&found, &near, by, |owner, interval, sides| {
                visit(owner, interval, sides);
                GO_ON
            });
        });
    }

    #[inline]
    fn order(&self, a: Owner, b: Owner) -> Ordering {
        self.store.order(a, b)
    }

    fn are_one_shape(&self, a: Owner, b: Owner) -> bool {
        a.0 == b.0
    }
}

impl BoxCastSource<'_> {
    /// Visits the pieces of one collider that are near `near`, and that are touched along `by`.
    #[inline(always)]
    fn spans(
        &self,
        found: &Candidate,
        near: &SweptAabb,
        by: Units,
        mut visit: impl FnMut(Owner, &Interval, Sides) -> f64,
    ) {
        let only_top = self.filter.sees_only_top(found.role);
        if found.shape.is_mask_or_compound() && !only_top {
            return self.loose_spans(found, near, by, &mut visit);
        }
        let mut meet = |part: u32, piece: Convex| {
            let grown = piece.grown(self.start.size_units());
            let interval = grown.span(self.start.min, by);
            if let Some(interval) = if only_top {
                interval.and_then(|interval| self.onto_top(found.key, &piece, interval))
            } else {
                interval
            } {
                let sides =
                    if interval.pierces { Sides::BOTH } else { grown.sides(self.start.min, by) };
                visit((found.key, part), &interval, sides);
            }
        };
        if only_top {
            found.shape.tops_by_part(self.store.way_of(found.key), &near.area(), &mut meet)
        } else {
            found.shape.pieces(&near.area(), |piece| meet(0, piece))
        }
    }

    /// What is left of a span if the piece is the top of a one-way platform.
    fn onto_top(&self, key: ColliderKey, top: &Convex, interval: Interval) -> Option<Interval> {
        let rule = OneWay::for_casts(self.store.way_of(key));
        let has_tip =
            || rule.upper_end(top).is_none_or(|end| !self.store.is_joint(end, self.filter));
        if rule.is_platform(top) {
            interval.onto_face(|normal| rule.face_blocks(normal, has_tip))
        } else {
            None
        }
    }

    /// A mask is searched along the line, and a compound names its parts.
    #[inline(never)]
    fn loose_spans(
        &self,
        found: &Candidate,
        near: &SweptAabb,
        by: Units,
        visit: &mut dyn FnMut(Owner, &Interval, Sides) -> f64,
    ) {
        let (mover, mut limit) = (Hull::upright(self.start, 0), GO_ON);
        Posed::from(found.shape).hulls(near, &mut |part, hull| {
            if let Some((interval, sides)) =
                MinkowskiDifference::new(&mover, hull, &mut CornerBuffer::default()).passage(by)
            {
                limit = visit((found.key, part), &interval, sides);
            }
            limit
        });
    }
}

/// For any other shape: what passes a filter, as one merged shape.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub(super) store: &'a Store,
    filter: Filter,
    scope: Scope<'a>,
    admits: Option<&'a dyn Fn(Movable) -> bool>,
}

#[derive(Clone, Copy)]
enum Scope<'a> {
    Everything,
    Role(Role),
    Only(Candidate<'a>),
}

impl<'a> Surroundings<'a> {
    pub(super) fn new(store: &'a Store, filter: Filter) -> Self {
        Self { store, filter, scope: Scope::Everything, admits: None }
    }

    /// Only the bodies and layers that it `admits`.
    pub(crate) fn among(self, admits: Option<&'a dyn Fn(Movable) -> bool>) -> Self {
        Self { admits, ..self }
    }

    pub(super) fn only(self, found: Candidate<'a>) -> Self {
        Self { scope: Scope::Only(found), ..self }
    }

    /// What lies flush merges only with things of its own role: a floor is not part of a trigger.
    pub(super) fn of_role(self, role: Role) -> Self {
        Self { scope: Scope::Role(role), ..self }
    }

    /// The first part of `mover` and the first collider that overlap.
    pub(super) fn first_overlap(&self, mover: &Posed) -> Option<(u32, Owner)> {
        let mut first = None::<(u32, Owner)>;
        self.colliders(&SweptAabb::still(mover.bounds), |found| {
            if !self.filter.sees_only_top(found.role) {
                let touch = first_overlap(mover, &found.shape.into(), &self.of_role(found.role));
                let met = touch.map(|[ours, theirs]| (ours, (found.key, theirs)));
                first = first.into_iter().chain(met).min_by(|a, b| self.order(a.1, b.1));
            }
            GO_ON
        });
        first
    }

    fn colliders(&self, swept: &SweptAabb, mut visit: impl FnMut(Candidate<'a>) -> f64) {
        let mut limit = GO_ON;
        let mut look = |found: Candidate<'a>| {
            if limit != STOP
                && !matches!(self.scope, Scope::Role(role) if role != found.role)
                && self.admits.is_none_or(|admits| admits(found.key.movable()))
            {
                limit = visit(found);
            }
            limit.clamp(0.0, GO_ON)
        };
        match self.scope {
            Scope::Only(found) => _ = look(found),
            _ if swept.by == Units::ZERO => {
                self.store.search(&swept.area(), self.filter, |it| _ = look(it))
            }
            _ => self.store.search_along(swept, self.filter, look),
        }
    }
}

impl Hulls for Surroundings<'_> {
    type Owner = Owner;

    fn hulls(&self, swept: &SweptAabb, visit: &mut dyn FnMut(Owner, &Hull) -> f64) {
        let mut limit = GO_ON;
        self.colliders(swept, |found| {
            let mut meet = |part: u32, hull: &Hull| {
                limit = if limit == STOP { STOP } else { visit((found.key, part), hull) };
                limit
            };
            if self.filter.sees_only_top(found.role) {
                let way = self.store.way_of(found.key);
                found.shape.tops_by_part(way, &swept.area(), |part, top| {
                    if OneWay::for_casts(way).is_platform(&top) {
                        meet(part, &Hull::of_top(&top));
                    }
                });
            } else {
                Posed::from(found.shape).hulls(swept, &mut meet);
            }
            limit
        });
    }

    fn order(&self, a: Owner, b: Owner) -> Ordering {
        self.store.order(a, b)
    }

    fn are_one_shape(&self, a: Owner, b: Owner) -> bool {
        a.0 == b.0
    }

    fn extent(&self) -> Option<Bounds> {
        if let Scope::Only(found) = self.scope { Some(found.shape.bounds) } else { None }
    }

    #[inline]
    fn is_one_way(&self, (key, _): Owner) -> bool {
        self.filter.planks_from_above && self.filter.sees_only_top(self.store.collider(key).role)
    }

    #[inline]
    fn admit(&self, owner: Owner, piece: &Hull, interval: Interval) -> Option<Interval> {
        // Only a shape that is already across the next platform can hit a joint.
        let is_joint = |end| self.store.is_joint(end, self.filter);
        let is_top = |normal| {
            let rule = OneWay::for_casts(self.store.way_of(owner.0));
            rule.faces_up(normal) && !rule.end_hit_with(piece, normal).is_some_and(is_joint)
        };
        if self.is_one_way(owner) { interval.onto_face(is_top) } else { Some(interval) }
    }
}
