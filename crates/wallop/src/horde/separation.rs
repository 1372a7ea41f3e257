//! Soft separation: a Jacobi step on the overlaps, eight neighbours at a time.
//!
//! Each overlap is shared by weight, and a disc's share does two things.
//!
//! - It *pushes* the disc away from the neighbour.
//! - As far as the neighbour lies ahead, it *brakes* the disc's own motion, at most to a stop.
//!
//! With pushes alone, each rank would pass the drive of all those behind it on to the next, and the
//! middle of a deep horde would collapse and boil. With the brake, a disc stops driving once it is
//! about one step deep in those ahead. So the overlap is the same however deep the horde is.

use core::ops::Range;

use super::grid::SortedGrid;
use super::member::{Disc, Step};
use super::settings::HordeSettings;
use crate::math::{UNITS_PER_PIXEL, Vec2, greater, lesser};
use crate::spatial::{LANES, Lanes, each, load};

pub static TUNE: [core::sync::atomic::AtomicU32; 4] = [const { core::sync::atomic::AtomicU32::new(0) }; 4];
fn tune(i: usize) -> f32 { f32::from_bits(TUNE[i].load(core::sync::atomic::Ordering::Relaxed)) }

/// Sums are kept in this many parts of a unit.
const FINE: f32 = 4.0;

/// A whole contact in [`Sums::contacts`].
const WHOLE: f32 = 1024.0;

/// One pass over a horde.
pub(super) struct Pass<'a> {
    grid: &'a SortedGrid,
    discs: &'a [Disc],
    number: i32,
    passes: i32,
    /// In units.
    max_push: f32,
}

/// What a disc's neighbours add up to, lane by lane. Integers add up the same in any order.
#[derive(Default)]
struct Sums {
    push_x: [i32; LANES],
    push_y: [i32; LANES],
    brake: [i32; LANES],
    /// The shares of all its contacts. A slight one counts for less, so that the sum never jumps.
    contacts: [i32; LANES],
    /// How many have its very centre, itself among them.
    coincident: [i32; LANES],
}

impl<'a> Pass<'a> {
    pub(super) fn new(
        grid: &'a SortedGrid,
        discs: &'a [Disc],
        settings: &HordeSettings,
        number: u32,
    ) -> Self {
        let max_push = settings.max_push * UNITS_PER_PIXEL as f32 / settings.passes as f32;
        Self { grid, discs, number: number as i32, passes: settings.passes as i32, max_push }
    }

    /// Fills `steps` for the discs from place `first` of the grid on.
    #[inline(always)]
    pub(super) fn separate(&self, lanes: impl Lanes, first: usize, steps: &mut [Step]) {
        for (step, &index) in steps.iter_mut().zip(&self.grid.discs[first..]) {
            let disc = &self.discs[index as usize];
            let drive = self.share_of(disc.by);
            let drive_in_floats = Vec2::new(drive[0] as f32, drive[1] as f32);
            let speed = libm::sqrtf(drive_in_floats.dot(drive_in_floats));
            let heading = drive_in_floats * (1.0 / greater(speed, 1.0));
            let mut sums = Sums::default();
            self.grid.near(
                disc.at,
                disc.radius,
                #[inline(always)]
                |places| sums.add(lanes, self.grid, places, disc, heading),
            );
            let Vec2 { x, y } = self.correction(&sums, disc, heading, speed);
            let by = [drive[0] + nearest(x), drive[1] + nearest(y)];
            *step = Step { disc: index, by, blocked: false, stuck: false };
        }
    }

    /// This pass's part of a tick's motion. The parts add up to the whole, exactly.
    #[inline(always)]
    fn share_of(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        let Self { number, passes, .. } = *self;
        let share = |by: i32| by * (number + 1) / passes - by * number / passes;
        if passes == 1 { [x, y] } else { [share(x), share(y)] }
    }

    /// What its neighbours add to a disc's own motion.
    #[inline(always)]
    fn correction(&self, sums: &Sums, disc: &Disc, heading: Vec2, speed: f32) -> Vec2 {
        let total = |lanes: [i32; LANES]| lanes.into_iter().fold(0, i32::wrapping_add) as f32;
        // More contacts would make it stiffer, until it overshot.
        let gain = 1.0 / (FINE * greater(1.0, total(sums.contacts) / (WHOLE * tune(2))));
        let mut push = Vec2::new(total(sums.push_x), total(sums.push_y)) * (tune(0) * gain);
        if total(sums.coincident) > 1.0 {
            push += way_apart(disc);
        }
        if push.dot(push) > self.max_push * self.max_push {
            push *= self.max_push / libm::sqrtf(push.dot(push));
        }
        push - heading * lesser(total(sums.brake).abs() * (tune(1) * gain), speed)
    }
}

impl Sums {
    #[inline(always)]
    fn add(
        &mut self,
        lanes: impl Lanes,
        grid: &SortedGrid,
        places: Range<usize>,
        disc: &Disc,
        heading: Vec2,
    ) {
        let (mut first, own_radius) = (places.start, disc.radius as f32);
        let firmness = WHOLE * tune(3) / own_radius;
        while first < places.end {
            let (x, y) = (load(&grid.x, first), load(&grid.y, first));
            let (radius, weight) = (load(&grid.radius, first), load(&grid.weight, first));
            let left = (places.end - first) as i32;
            let dx = each(|lane| disc.at[0].wrapping_sub(x[lane]) as f32);
            let dy = each(|lane| disc.at[1].wrapping_sub(y[lane]) as f32);
            let distance = lanes.roots(each(|lane| dx[lane] * dx[lane] + dy[lane] * dy[lane]));
            for lane in 0..LANES {
                let (is_listed, distance) = ((lane as i32) < left, distance[lane]);
                let overlap = greater(0.0, own_radius + radius[lane] - distance);
                let overlap = if is_listed & (distance > 0.0) { overlap } else { 0.0 };
                // The disc's share, over the distance: one division serves both.
                let share = weight[lane] / ((disc.weight + weight[lane]) * greater(1.0, distance));
                let scale = overlap * share * FINE;
                let (push_x, push_y) = (dx[lane] * scale, dy[lane] * scale);
                let brake = greater(0.0, -(push_x * heading.x + push_y * heading.y));
                let contact = share * distance * lesser(WHOLE, overlap * firmness);
                self.push_x[lane] = self.push_x[lane].wrapping_add(nearest(push_x));
                self.push_y[lane] = self.push_y[lane].wrapping_add(nearest(push_y));
                self.brake[lane] = self.brake[lane].wrapping_add(nearest(brake));
                self.contacts[lane] = self.contacts[lane].wrapping_add(nearest(contact));
                self.coincident[lane] =
                    self.coincident[lane].wrapping_add(i32::from(is_listed & (distance == 0.0)));
            }
            first += LANES;
        }
    }
}

/// Discs with one centre have no line to part along, so each takes a direction from its index.
#[cold]
fn way_apart(disc: &Disc) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let turn = GOLDEN_ANGLE * (disc.member % 4096) as f32;
    Vec2::from_angle(turn) * greater(disc.radius as f32 / 4.0, 1.0)
}

/// The nearest whole number, for what is within 2^22 of zero. Unlike `as`, it has a vector form.
#[inline(always)]
fn nearest(value: f32) -> i32 {
    const NO_FRACTION: f32 = (3 << 22) as f32;
    ((value + NO_FRACTION).to_bits() as i32).wrapping_sub(NO_FRACTION.to_bits() as i32)
}
