//! A world as the convex pieces that a ray or a sweep meets.

use core::cmp::Ordering;

use super::{Found, Scene, Source};
use crate::convex::{Convex, Difference, Hull, Room, Sides, Slant, Span};
use crate::grid::Probe;
use crate::math::Fraction;
use crate::query::{Course, first_overlap};
use crate::shape::{GO_ON, Hulls, STOP};
use crate::{Bounds, Filter, Posed, Role, Units};

/// A collider, and the part of its shape if that is a compound.
pub(crate) type Owner = (Source, u32);

impl Scene {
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

fn is_walkable(normal: Units) -> bool {
    normal.x.abs() <= -normal.y && normal.y < 0
}

/// What is left of a span if only faces that pass `is_top` count, and only from outside.
fn onto(span: Span, is_top: impl Fn(Units) -> bool) -> Option<Span> {
    let top = span.faces.into_iter().find(|&face| is_top(face))?;
    (span.enter >= Fraction::ZERO).then_some(Span { exit: span.enter, faces: [top; 2], ..span })
}

/// For a box or a point, which meets each piece as it is stored.
pub(super) struct BoxCourse<'a> {
    pub(super) scene: &'a Scene,
    pub(super) start: Bounds,
    pub(super) filter: Filter,
}

impl Course for BoxCourse<'_> {
    type Owner = Owner;

    #[inline]
    fn is_point(&self) -> bool {
        self.start.min == self.start.max
    }

    #[inline(always)]
    fn along(&self, by: Units, mut visit: impl FnMut(Owner, &Span, Sides) -> f64) {
        let (probe, mut limit) = (Probe { start: self.start, by }, GO_ON);
        self.scene.search_along(&probe, self.filter, |found| {
            self.spans(&found, &probe, by, |owner, span, sides| {
                limit = visit(owner, span, sides);
                limit
            });
            limit
        });
    }

    fn near(&self, shift: Units, by: Units, mut visit: impl FnMut(Owner, &Span, Sides)) {
        let near = Probe::still(self.start.moved(shift).padded(1));
        self.scene.search(&near.area(), self.filter, |found| {
            self.spans(&found, &near, by, |owner, span, sides| {
                visit(owner, span, sides);
                GO_ON
            });
        });
    }

    #[inline]
    fn order(&self, a: Owner, b: Owner) -> Ordering {
        self.scene.order(a, b)
    }
}

impl BoxCourse<'_> {
    /// Visits the pieces of one collider that are near `near`, and that are touched along `by`.
    #[inline(always)]
    fn spans(
        &self,
        found: &Found,
        near: &Probe,
        by: Units,
        mut visit: impl FnMut(Owner, &Span, Sides) -> f64,
    ) {
        let only_top = self.filter.sees_only_top(found.role);
        if found.shape.is_loose() && !only_top {
            return self.loose_spans(found, near, by, &mut visit);
        }
        let mut meet = |part: u32, piece: Convex| {
            let grown = piece.grown(self.start.size_units());
            let span = grown.span(self.start.min, by);
            if let Some(span) =
                if only_top { span.and_then(|span| self.onto_top(&piece, span)) } else { span }
            {
                let sides =
                    if span.pierces { Sides::BOTH } else { grown.sides(self.start.min, by) };
                visit((found.source, part), &span, sides);
            }
        };
        if only_top {
            found.shape.tops_by_part(&near.area(), &mut meet)
        } else {
            found.shape.pieces(&near.area(), |piece| meet(0, piece))
        }
    }

    /// A mask is searched along the line, and a compound names its parts.
    #[inline(never)]
    fn loose_spans(
        &self,
        found: &Found,
        near: &Probe,
        by: Units,
        visit: &mut dyn FnMut(Owner, &Span, Sides) -> f64,
    ) {
        let (mover, mut limit) = (Hull::upright(self.start, 0), GO_ON);
        Posed::from(found.shape).hulls(near, &mut |part, hull| {
            if let Some((span, sides)) =
                Difference::new(&mover, hull, &mut Room::default()).passage(by)
            {
                limit = visit((found.source, part), &span, sides);
            }
            limit
        });
    }

    /// What is left of a span if only the walkable top of the piece counts.
    fn onto_top(&self, plank: &Convex, span: Span) -> Option<Span> {
        let is_true_tip = |slope: Slant| is_walkable(slope.normal) && !self.carries_on(&slope);
        onto(span, |normal| {
            is_walkable(normal) && (normal.x != 0 || plank.slope().is_none_or(is_true_tip))
        })
    }

    /// Whether another plank goes on in line from the top of this one, and so covers its tip.
    fn carries_on(&self, slope: &Slant) -> bool {
        let (area, mut any) = (Bounds::point(slope.top()).padded(1), false);
        self.scene.search(&area, self.filter, |found| {
            if found.role == Role::Plank {
                found.shape.tops(&area, |piece| {
                    any |= piece.slope().is_some_and(|other| other.continues(slope))
                });
            }
        });
        any
    }
}

/// For any other shape: what passes a filter, as one merged shape.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    scene: &'a Scene,
    filter: Filter,
    scope: Scope<'a>,
}

#[derive(Clone, Copy)]
enum Scope<'a> {
    Everything,
    Role(Role),
    Only(Found<'a>),
}

impl<'a> Surroundings<'a> {
    pub(super) fn new(scene: &'a Scene, filter: Filter) -> Self {
        Self { scene, filter, scope: Scope::Everything }
    }

    pub(super) fn only(self, found: Found<'a>) -> Self {
        Self { scope: Scope::Only(found), ..self }
    }

    /// What lies flush merges only with things of its own role: a floor is not part of a trigger.
    pub(super) fn of_role(self, role: Role) -> Self {
        Self { scope: Scope::Role(role), ..self }
    }

    /// The first part of `mover` and the first collider that overlap.
    pub(super) fn first_overlap(&self, mover: &Posed) -> Option<(u32, Owner)> {
        let mut first = None::<(u32, Owner)>;
        self.colliders(&Probe::still(mover.bounds), |found| {
            if !self.filter.sees_only_top(found.role) {
                let touch = first_overlap(mover, &found.shape.into(), &self.of_role(found.role));
                let met = touch.map(|[ours, theirs]| (ours, (found.source, theirs)));
                first = first.into_iter().chain(met).min_by(|a, b| self.order(a.1, b.1));
            }
            GO_ON
        });
        first
    }

    fn colliders(&self, probe: &Probe, mut visit: impl FnMut(Found<'a>) -> f64) {
        let mut limit = GO_ON;
        let mut look = |found: Found<'a>| {
            if limit != STOP && !matches!(self.scope, Scope::Role(role) if role != found.role) {
                limit = visit(found);
            }
            limit.clamp(0.0, GO_ON)
        };
        match self.scope {
            Scope::Only(found) => _ = look(found),
            _ if probe.by == Units::ZERO => {
                self.scene.search(&probe.area(), self.filter, |it| _ = look(it))
            }
            _ => self.scene.search_along(probe, self.filter, look),
        }
    }
}

impl Hulls for Surroundings<'_> {
    type Owner = Owner;

    fn hulls(&self, probe: &Probe, visit: &mut dyn FnMut(Owner, &Hull) -> f64) {
        let mut limit = GO_ON;
        self.colliders(probe, |found| {
            let mut meet = |part: u32, hull: &Hull| {
                limit = if limit == STOP { STOP } else { visit((found.source, part), hull) };
                limit
            };
            if self.filter.sees_only_top(found.role) {
                found.shape.tops_by_part(&probe.area(), |part, top| {
                    // A steep edge is no plank, even where a flat underside meets its tip.
                    if top.slope().is_none_or(|slope| is_walkable(slope.normal)) {
                        meet(part, &Hull::of_top(&top));
                    }
                });
            } else {
                Posed::from(found.shape).hulls(probe, &mut meet);
            }
            limit
        });
    }

    fn order(&self, a: Owner, b: Owner) -> Ordering {
        self.scene.order(a, b)
    }

    fn extent(&self) -> Option<Bounds> {
        if let Scope::Only(found) = self.scope { Some(found.shape.bounds) } else { None }
    }

    #[inline]
    fn admit(&self, (source, _): Owner, span: Span) -> Option<Span> {
        let only_top = self.filter.planks_from_above
            && self.filter.sees_only_top(self.scene.collider(source).role);
        if only_top { onto(span, is_walkable) } else { Some(span) }
    }
}
