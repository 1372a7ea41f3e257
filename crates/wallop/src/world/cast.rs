//! Rays and sweeps, with no seams.
//!
//! Nearly every cast is settled by the first piece that it goes into. The rest of this file is
//! for lines that meet corners exactly, where the answer depends on the pieces' neighbours.

use super::{Found, Scene, Source};
use crate::convex::{Convex, Sides, Slant, Span};
use crate::grid::Probe;
use crate::math::{Fraction, UNITS_PER_PIXEL};
use crate::tiles::Trace;
use crate::{Bounds, Collider, Filter, Groups, Role, Units, Vec2};

/// The first thing that a ray or a sweep met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it met.
    pub collider: Collider,
    /// How much of the way it got: at least 0 and less than 1.
    pub t: f32,
    /// Where the ray's tip, or the swept box's top-left corner, is then.
    pub point: Vec2,
    /// The surface's outward normal, of length 1. It is zero when `inside` is true.
    pub normal: Vec2,
    /// Whether it started inside. Then `t` is 0.
    pub inside: bool,
}

/// How a piece is met, in the order in which hits at the same moment count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Meeting {
    Inside,
    Face,
    Corner,
}

#[derive(Clone, Copy, Debug)]
struct Impact {
    t: Fraction,
    meeting: Meeting,
    source: Source,
    normal: Units,
}

/// A face that bounds the free space at the point of an impact.
#[derive(Clone, Copy, Debug)]
struct Flank {
    normal: Units,
    source: Source,
    pierced: bool,
}

struct Cast<'a> {
    scene: &'a Scene,
    probe: &'a Probe,
    filter: Filter,
}

impl Scene {
    pub(super) fn ray(&self, from: Units, by: Units, filter: &Filter) -> Option<Hit> {
        let probe = Probe { start: Bounds::point(from), by };
        match self.ray_among_blocks(&probe, filter) {
            Some(impact) => Some(self.hit(&probe, impact?)),
            None => self.cast(&probe, *filter),
        }
    }

    #[inline(never)]
    pub(super) fn cast(&self, probe: &Probe, filter: Filter) -> Option<Hit> {
        Some(self.hit(probe, Cast { scene: self, probe, filter }.impact()?))
    }

    /// A shortcut for a ray that meets only whole solid tiles, and those not at a corner. It
    /// declines with `None`. A test holds it to the same bits as [`cast`](Self::cast).
    #[inline(always)]
    fn ray_among_blocks(&self, probe: &Probe, filter: &Filter) -> Option<Option<Impact>> {
        if !filter.groups.contains(Groups::SOLID) {
            return None;
        }
        let mut first = None::<Impact>;
        for (layer, tiles) in self.layers_with(filter.groups) {
            match tiles.trace(probe.start.min, probe.by, filter.groups) {
                Trace::Block { t, .. } if first.is_some_and(|first| first.t == t) => return None,
                Trace::Block { cell, tile, t, normal } if first.is_none_or(|first| t < first.t) => {
                    let source = Source::Tile { layer, cell, tile, part: 0 };
                    first = Some(Impact { t, meeting: Meeting::Face, source, normal });
                }
                Trace::Block { .. } | Trace::Clear => {}
                Trace::Unsure => return None,
            }
        }
        let until = first.map_or(Fraction::ONE, |first| first.t);
        (!self.may_have_bodies(filter.groups) || !self.nears_body(probe, *filter, until))
            .then_some(first)
    }

    /// Whether a ray touches the bounds of a body by the moment `until`.
    #[inline(never)]
    fn nears_body(&self, probe: &Probe, filter: Filter, until: Fraction) -> bool {
        let mut any = false;
        self.search_bodies_along(probe, filter, until.to_f64(), |found| {
            let span = Convex::of_box(found.shape.bounds).span(probe.start.min, probe.by);
            any |= span.is_some_and(|span| span.enter <= until);
            if any { 0.0 } else { until.to_f64() }
        });
        any
    }

    #[inline(always)]
    fn hit(&self, probe: &Probe, impact: Impact) -> Hit {
        let (t, inside) = (impact.t.to_f64(), impact.meeting == Meeting::Inside);
        let reached =
            |from: i64, by: i64| ((from as f64 + t * by as f64) / UNITS_PER_PIXEL as f64) as f32;
        Hit {
            collider: self.collider(impact.source),
            t: (t as f32).clamp(0.0, 1.0_f32.next_down()),
            point: Vec2::new(
                reached(probe.start.min.x, probe.by.x),
                reached(probe.start.min.y, probe.by.y),
            ),
            normal: if inside { Vec2::ZERO } else { impact.normal.normalized() },
            inside,
        }
    }
}

impl Cast<'_> {
    fn impact(&self) -> Option<Impact> {
        let (mut first, grazed) = self.first_piercing();
        if grazed == Sides::BOTH {
            first = self.first_pinch(first);
        }
        let impact = first?;
        Some(if impact.meeting == Meeting::Corner { self.on_true_face(impact) } else { impact })
    }

    /// Whether the probe has no area, and so could slip along a seam.
    #[inline]
    fn is_thin(&self) -> bool {
        let size = self.probe.start.size_units();
        size.x == 0 || size.y == 0
    }

    #[inline]
    fn sides(&self, piece: &Convex, span: &Span) -> Sides {
        if span.pierces { Sides::BOTH } else { piece.sides(self.probe.start.min, self.probe.by) }
    }

    /// Visits the pieces that the probe touches. `visit` returns the moment to look until.
    #[inline(always)]
    fn touches(&self, mut visit: impl FnMut(Source, &Convex, &Span) -> f64) {
        let (area, mut limit) = (self.probe.area(), 1.0);
        self.scene.search_along(self.probe, self.filter, |found| {
            self.spans(&found, &area, |piece, span| limit = visit(found.source, piece, span));
            limit
        });
    }

    /// Visits the pieces that the probe touches at the moment `t`.
    fn touches_at(&self, t: Fraction, mut visit: impl FnMut(Source, Sides, &Span)) {
        let area = self.probe.start.moved(t.of(self.probe.by)).padded(2);
        self.scene.search(&area, self.filter, |found| {
            self.spans(&found, &area, |piece, span| {
                if span.enter <= t && t <= span.exit {
                    visit(found.source, self.sides(piece, span), span);
                }
            });
        });
    }

    /// Visits the pieces of one collider that are in `area` and that the probe touches.
    #[inline(always)]
    fn spans(&self, found: &Found, area: &Bounds, mut visit: impl FnMut(&Convex, &Span)) {
        let Probe { start, by } = *self.probe;
        if self.filter.planks_from_above && found.role == Role::Plank {
            return found.shape.tops(area, |piece| {
                let grown = piece.grown(start.size_units());
                if let Some(span) =
                    grown.span(start.min, by).and_then(|span| self.onto_top(&piece, span))
                {
                    visit(&grown, &span);
                }
            });
        }
        found.shape.pieces(area, |piece| {
            let piece = piece.grown(start.size_units());
            if let Some(span) = piece.span(start.min, by) {
                visit(&piece, &span);
            }
        });
    }

    /// What is left of a span if only the walkable top of the piece counts.
    fn onto_top(&self, plank: &Convex, span: Span) -> Option<Span> {
        let is_walkable = |normal: Units| normal.x.abs() <= -normal.y && normal.y < 0;
        let slope = plank.slope();
        let is_top = |&normal: &Units| {
            let is_true_tip = |slope: Slant| is_walkable(slope.normal) && !self.carries_on(&slope);
            is_walkable(normal) && (normal.x != 0 || slope.is_none_or(is_true_tip))
        };
        let top = span.faces.into_iter().find(is_top).filter(|_| span.enter >= Fraction::ZERO)?;
        Some(Span { exit: span.enter, faces: [top; 2], ..span })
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

    /// The first piece that the probe goes into, and the sides on which a thin one grazes others.
    #[inline]
    fn first_piercing(&self) -> (Option<Impact>, Sides) {
        let (mut first, mut grazed, mut limit) = (None::<Impact>, Sides::default(), 1.0);
        self.touches(|source, piece, span| {
            if !span.pierces {
                let sides = if self.is_thin() { self.sides(piece, span) } else { Sides::default() };
                if sides != Sides::BOTH {
                    grazed = grazed | sides;
                    return limit;
                }
            }
            let (t, meeting) = match span.enter {
                t if t < Fraction::ZERO => (Fraction::ZERO, Meeting::Inside),
                t if span.is_at_corner() => (t, Meeting::Corner),
                t => (t, Meeting::Face),
            };
            let is_first = first.is_none_or(|other| {
                let by_rank = || self.scene.rank(source).cmp(&self.scene.rank(other.source));
                (t, meeting).cmp(&(other.t, other.meeting)).then_with(by_rank).is_lt()
            });
            if is_first {
                first = Some(Impact { t, meeting, source, normal: span.faces[0] });
                limit = t.to_f64();
            }
            limit
        });
        (first, grazed)
    }

    /// The first moment at which the probe has something on both sides, if that is before `first`.
    #[cold]
    fn first_pinch(&self, mut first: Option<Impact>) -> Option<Impact> {
        self.touches(|source, _, span| {
            let t = span.enter.max(Fraction::ZERO);
            if first.is_none_or(|first| t < first.t) && self.sides_joined_at(t) == Sides::BOTH {
                first =
                    Some(Impact { t, meeting: Meeting::Corner, source, normal: -self.probe.by });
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
    fn unburied(&self, mut flank: Flank, side: usize) -> Option<Flank> {
        let turn = [1, -1][side];
        while flank.normal.dot(self.probe.by) < 0 {
            let along = Units::new(flank.normal.y, -flank.normal.x) * turn;
            let probe = Probe { start: self.probe.start, by: along };
            let mut cover = None;
            Cast { probe: &probe, ..*self }.touches_at(Fraction::ZERO, |source, sides, span| {
                let is_tangent = span.enter == span.exit;
                if [sides.right, sides.left][side] && !is_tangent {
                    // A piece that reaches back past the start has no face to offer here.
                    let normal =
                        if span.enter == Fraction::ZERO { span.faces[side] } else { Units::ZERO };
                    cover = Some(Flank { normal, source, pierced: false });
                }
            });
            let Some(cover) = cover else { return Some(flank) };
            flank = cover;
        }
        None
    }

    /// At a corner of a piece, some faces may be buried in its neighbours. The true ones are those
    /// that lean furthest back toward the probe, one on each side of its line.
    #[cold]
    fn on_true_face(&self, impact: Impact) -> Impact {
        let precedes = |a: &Flank, b: &Flank| {
            (!a.pierced, self.scene.rank(a.source)) < (!b.pierced, self.scene.rank(b.source))
        };
        let (mut flanks, mut hugged) = ([None::<Flank>; 2], Sides::default());
        let mut first_hugged = None::<Source>;
        self.touches_at(impact.t, |source, sides, span| {
            if span.enter < impact.t {
                hugged = hugged | sides;
                first_hugged =
                    first_hugged.into_iter().chain([source]).min_by_key(|&it| self.scene.rank(it));
                return;
            }
            for (side, is_on_side, turn) in [(0, sides.right, 1), (1, sides.left, -1)] {
                let flank = Flank { normal: span.faces[side], source, pierced: span.pierces };
                let leans_further = |other: Flank| match other.normal.cross(flank.normal) * turn {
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
        if let Some(source) = first_hugged.filter(|_| hugged == Sides::BOTH && self.is_thin()) {
            return Impact { meeting: Meeting::Inside, source, ..impact };
        }
        // The face that most opposes the motion, and of two that do alike, the more level one.
        let opposition = |Flank { normal, .. }: &Flank| {
            let length = normal.length();
            (-normal.dot(self.probe.by) as f64 / length, normal.y.abs() as f64 / length)
        };
        let exposed = [flanks[0].filter(|_| !hugged.right), flanks[1].filter(|_| !hugged.left)];
        let exposed = [0, 1].map(|side| match exposed[side] {
            Some(flank) if impact.t == Fraction::ZERO => self.unburied(flank, side),
            other => other,
        });
        let face = exposed.into_iter().flatten().reduce(|a, b| {
            let b_wins = if opposition(&a) == opposition(&b) {
                precedes(&b, &a)
            } else {
                opposition(&b) > opposition(&a)
            };
            if b_wins { b } else { a }
        });
        face.map_or(impact, |face| {
            let source = if self.is_thin() { face.source } else { impact.source };
            Impact { source, normal: face.normal, ..impact }
        })
    }
}
