//! The slanted outline that the stairs of a mask depict.
//!
//! A *chord* joins two outer corners of a staircase over a stretch that is a digital straight line:
//! no inner corner under it lies a whole pixel deep. A square corner is no such stretch, and stays
//! square. Beside a run that is too long to span, a chord comes down on the run itself.
//!
//! ```text
//!                 B____
//!         chord .'|####      B: the outer corner at the top of a riser
//!            .'___|####
//!         .'  |########      A: the outer corner at the end of a tread
//!      A'_____|########
//!      |######^########      ^: the notch, an inner corner, from which both are found
//! ```

use super::chunk::SIDE;
use super::patch::Patch;
use super::{Mask, bits_between};
use crate::geometry::convex::Hull;
use crate::math::{Bounds, Offset, Transform, UNITS_PER_PIXEL, Units};

/// The most pixels that a chord spans each way.
const REACH: i64 = 8;

// A run is followed for less than twice as far, and one that starts further on matters only within reach.
const _: () = assert!(2 * REACH <= Patch::MARGIN as i64);

/// Pixels that are scaled to fewer units than this are lost in the rounding, and depict nothing.
const LEAST_PIXEL: i64 = 5;

/// A stretch of the outline that a mask depicts, in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chord {
    /// Clockwise round the set pixels.
    pub(crate) ends: [Units; 2],
    /// With the ends, it makes the triangle that holds the stairs.
    pub(crate) heel: Units,
    /// How far a step of one pixel reaches on each axis.
    pub(crate) pixel: Units,
}

impl Chord {
    /// Outward, and as long as the chord.
    pub(crate) fn normal(&self) -> Units {
        (self.ends[1] - self.ends[0]).outward()
    }

    /// Visits the line alone. On a thin wall the triangle would show on the other side.
    pub(crate) fn line<R>(&self, visit: impl FnOnce(Hull) -> R) -> R {
        visit(Hull::mended(&mut self.ends.clone(), Units::ZERO))
    }

    pub(crate) fn triangle<R>(&self, visit: impl FnOnce(Hull) -> R) -> R {
        visit(Hull::mended(&mut [self.ends[0], self.ends[1], self.heel], Units::ZERO))
    }
}

impl Mask {
    /// Visits the chords whose bounds touch `area`.
    pub(crate) fn chords(
        &self,
        transform: &Transform,
        origin: Units,
        area: &Bounds,
        visit: &mut dyn FnMut(Chord),
    ) {
        let transform = transform.moved(origin);
        let whole = Bounds::sized(Units::ZERO, self.size_units());
        let near = transform.undo(area, Units::ZERO).map_or(whole, |(near, _)| near);
        let step = |side: Units| transform.linear(Offset::from(side * UNITS_PER_PIXEL)).rounded();
        let (across, down) = (step(RIGHT), step(DOWN));
        if across.reach().min(down.reach()) < LEAST_PIXEL {
            return;
        }
        let pixel = Units::new(across.x.abs() + down.x.abs(), across.y.abs() + down.y.abs());
        self.notches(&near, |notch| {
            notch.chords(|[a, b]| {
                let place = |corner| transform.apply(notch.corner(corner) * UNITS_PER_PIXEL);
                let (a, b, heel) = (place(a), place(b), place(Units::new(b.x, a.y)));
                let turn = (b - a).cross(heel - a);
                if turn != 0 && Bounds::spanning(a, b).touches(area) {
                    visit(Chord { ends: if turn > 0 { [a, b] } else { [b, a] }, heel, pixel });
                }
            });
        });
    }

    /// Visits the notches from which a chord can reach `area`, which is in the mask's own space.
    fn notches(&self, area: &Bounds, mut visit: impl FnMut(StairNotch)) {
        let pixel = |it: Units| {
            Units::new(it.x.div_euclid(UNITS_PER_PIXEL), it.y.div_euclid(UNITS_PER_PIXEL))
        };
        let pixels = Bounds { min: pixel(area.min), max: pixel(area.max) };
        let near = pixels.padded(REACH + 1);
        let Some(Bounds { min, max }) =
            near.intersection(Bounds { min: Units::ZERO, max: self.size() - Units::splat(1) })
        else {
            return;
        };
        let mut patch = Patch::new();
        for column in min.x / SIDE..=max.x / SIDE {
            let window = bits_between(min.x - column * SIDE, max.x + 1 - column * SIDE);
            for top in (min.y..=max.y).step_by(Patch::ROWS) {
                patch.load(self, column, top..=max.y.min(top + Patch::ROWS as i64 - 1));
                patch.inner_corners(window, |pixel, signs| {
                    // Its chords all lie on the open side of its floor.
                    let reach = Bounds::spanning(pixel, pixel - Units::new(0, signs.y * REACH));
                    if pixels.min.y <= reach.max.y + 1 && reach.min.y <= pixels.max.y + 1 {
                        visit(StairNotch { patch: &patch, pixel, signs });
                    }
                });
            }
        }
    }
}

/// A clear pixel in an inner corner. It has a frame of its own, mirrored so that it is the pixel
/// (0, 0) of stairs that rise to the right.
struct StairNotch<'a> {
    patch: &'a Patch,
    pixel: Units,
    signs: Units,
}

/// A straight run of the outline, from an inner corner or toward one.
#[derive(Clone, Copy)]
struct Run {
    length: i64,
    ends_at_wall: bool,
}

impl Run {
    /// How much of it a chord may span. One that lies between two walls is shared by both.
    fn spanned(self) -> i64 {
        (if self.ends_at_wall { self.length / 2 } else { self.length }).min(REACH)
    }

    fn ends_at_near_corner(self) -> bool {
        !self.ends_at_wall && self.length <= REACH
    }
}

const RIGHT: Units = Units::new(1, 0);
const LEFT: Units = Units::new(-1, 0);
const UP: Units = Units::new(0, -1);
const DOWN: Units = Units::new(0, 1);

impl StairNotch<'_> {
    #[inline(always)]
    fn is_set(&self, pixel: Units) -> bool {
        self.patch.get(self.pixel + Units::new(pixel.x * self.signs.x, pixel.y * self.signs.y))
    }

    /// A corner of the frame's pixels, among the mask's own.
    fn corner(&self, corner: Units) -> Units {
        let mirrored = |at: i64, sign: i64| if sign > 0 { at } else { 1 - at };
        self.pixel + Units::new(mirrored(corner.x, self.signs.x), mirrored(corner.y, self.signs.y))
    }

    /// The clear pixels from `start` on that have a set one `beside` them.
    #[inline(always)]
    fn run(&self, start: Units, along: Units, beside: Units) -> Run {
        for length in 1..2 * REACH {
            let pixel = start + along * length;
            let ends_at_wall = self.is_set(pixel);
            if ends_at_wall || !self.is_set(pixel + beside) {
                return Run { length, ends_at_wall };
            }
        }
        Run { length: 2 * REACH, ends_at_wall: false }
    }

    /// Visits the chords that begin on its tread, each of which passes above the one before.
    fn chords(&self, mut visit: impl FnMut([Units; 2])) {
        let (tread, riser) = (self.run(Units::ZERO, LEFT, DOWN), self.run(Units::ZERO, UP, RIGHT));
        let mut span = Units::new(tread.spanned(), riser.spanned());
        if tread.length.min(riser.length) > 1 || span.x == 0 || span.y == 0 {
            return;
        }
        let start = Units::new(1 - span.x, 1);
        // From here on a place is how far it is to the right of `start`, and how far above.
        let corner = |span: Units| start + Units::new(span.x, -span.y);
        visit([start, corner(span)]);
        if !tread.ends_at_near_corner() || !riser.ends_at_near_corner() {
            return;
        }
        let (mut steepest, mut notches) = (span, [Units::new(span.x, 0); REACH as usize]);
        for step in 1..REACH as usize {
            let first = corner(span) + UP;
            let tread = self.run(first, RIGHT, DOWN);
            if !tread.ends_at_wall {
                return;
            }
            let riser = self.run(first + RIGHT * (tread.length - 1), UP, RIGHT);
            notches[step] = span + RIGHT * tread.length;
            span += Units::new(tread.length, riser.length);
            if riser.ends_at_wall || span.reach() > REACH {
                return;
            }
            if steepest.cross(span) > 0 {
                if notches.iter().any(|notch| notch.cross(span) >= span.x + span.y) {
                    return;
                }
                visit([start, corner(span)]);
                steepest = span;
            }
        }
    }
}
