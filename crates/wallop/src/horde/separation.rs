//! Soft separation: a Jacobi step on the overlaps, eight neighbours at a time.
//!
//! Each overlap is shared by weight, and a disc's share does two things.
//!
//! - It *pushes* the disc away from the neighbour.
//! - As far as the neighbour lies ahead, it *brakes* the disc's own motion, at most to a stop.
//!
//! With pushes alone, each rank would pass the drive of all those behind it on to the next, and the
//! middle of a deep horde would collapse and boil. With the brake, a disc stops driving before it is
//! a step deep in those ahead. So the overlap is the same however deep the horde is.

use core::ops::Range;

use super::grid::{MOST_HEADWAY, SortedGrid};
use super::member::Disc;
use super::settings::HordeSettings;
use crate::math::{UNITS_PER_PIXEL, Vec2, greater, lesser};
use crate::spatial::{LANES, Lanes, each, load};

/// How much of its share of an overlap a disc is pushed in a pass.
///
/// In a hexagonal packing the stiffest mode has a gain of three times this from the pushes, and of
/// about 1 from the brakes. A sum above 2 would oscillate, which is jitter.
const STIFFNESS: f32 = 0.25;

/// The sum of shares, a half for each equal, past which a disc's response is scaled down.
const MOST_CONTACTS: f32 = 4.0;

/// Sums are kept in this many parts of a unit.
const FINE: f32 = 4.0;

/// A whole contact in [`Sums::contacts`].
const WHOLE: f32 = 1024.0;

/// Read from an offset, this is added to the squares of distances, so that the lanes past the end
/// of a range touch nothing.
const OUT_OF_REACH: [[f32; LANES]; 2] = [[0.0; LANES], [1e30; LANES]];

/// One pass over a horde.
pub(super) struct Pass<'a> {
    grid: &'a SortedGrid,
    number: i32,
    passes: i32,
    /// In units.
    max_push: f32,
}

/// What a disc's neighbours add up to. Integers add up the same in any order.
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

/// A disc as its neighbours are measured from it.
struct Subject {
    at: [i32; 2],
    radius: f32,
    weight: f32,
    /// Of length 1, or zero.
    heading: Vec2,
    /// How far before it touches a neighbour it begins to brake: a step, unless that is long.
    headway: f32,
    /// What a unit of overlap adds to a contact, until that is whole.
    firmness: f32,
}

impl<'a> Pass<'a> {
    pub(super) fn new(grid: &'a SortedGrid, settings: &HordeSettings, number: u32) -> Self {
        let max_push = settings.max_push * UNITS_PER_PIXEL as f32 / settings.passes as f32;
        Self { grid, number: number as i32, passes: settings.passes as i32, max_push }
    }

    /// Sets the steps of `discs`, which are those from place `first` of the grid on.
    #[inline(always)]
    pub(super) fn separate(&self, lanes: impl Lanes, first: usize, discs: &mut [Disc]) {
        for (first, discs) in (first..).step_by(LANES).zip(discs.chunks_mut(LANES)) {
            self.separate_eight(lanes, first, discs);
        }
    }

    /// Here each lane is a disc. Within [`Sums::add`], each is a neighbour.
    #[inline(always)]
    fn separate_eight(&self, lanes: impl Lanes, first: usize, discs: &mut [Disc]) {
        let (grid, last) = (self.grid, discs.len() - 1);
        let drives = each(|lane| self.share_of(discs[lane.min(last)].by));
        let (drive_x, drive_y) = (each(|it| drives[it][0] as f32), each(|it| drives[it][1] as f32));
        let speed = lengths(lanes, drive_x, drive_y);
        let heading_x = each(|lane| drive_x[lane] / greater(speed[lane], 1.0));
        let heading_y = each(|lane| drive_y[lane] / greater(speed[lane], 1.0));
        let radius = load(&grid.radius, first);
        let firmness = each(|lane| WHOLE / greater(radius[lane] * MOST_HEADWAY, 1.0));

        let mut totals = Sums::default();
        for lane in 0..=last {
            let subject = Subject {
                at: [grid.x[first + lane], grid.y[first + lane]],
                radius: radius[lane],
                weight: grid.weight[first + lane],
                heading: Vec2::new(heading_x[lane], heading_y[lane]),
                headway: lesser(speed[lane], radius[lane] * MOST_HEADWAY),
                firmness: firmness[lane],
            };
            let mut sums = Sums::default();
            grid.near(
                subject.at,
                whole(subject.radius + subject.headway) + 1,
                #[inline(always)]
                |places| sums.add(lanes, grid, places, &subject),
            );
            totals.collect(lane, &sums);
        }

        // More contacts would make a disc stiffer, until it overshot.
        let crowding = each(|lane| totals.contacts[lane] as f32 / (WHOLE * MOST_CONTACTS));
        let gain = each(|lane| 1.0 / (FINE * greater(1.0, crowding[lane])));
        let mut push_x = each(|lane| totals.push_x[lane] as f32 * STIFFNESS * gain[lane]);
        let mut push_y = each(|lane| totals.push_y[lane] as f32 * STIFFNESS * gain[lane]);
        for lane in (0..=last).filter(|&lane| totals.coincident[lane] > 1) {
            let apart = way_apart(&discs[lane]);
            (push_x[lane], push_y[lane]) = (push_x[lane] + apart.x, push_y[lane] + apart.y);
        }
        let push = lengths(lanes, push_x, push_y);
        let kept = each(|lane| lesser(1.0, self.max_push / greater(push[lane], 1.0)));
        let brake = each(|lane| (totals.brake[lane] as f32).abs() * gain[lane]);
        let brake = each(|lane| lesser(brake[lane], speed[lane]));
        let x = each(|lane| whole(push_x[lane] * kept[lane] - heading_x[lane] * brake[lane]));
        let y = each(|lane| whole(push_y[lane] * kept[lane] - heading_y[lane] * brake[lane]));
        for (lane, disc) in discs.iter_mut().enumerate() {
            disc.step = [drives[lane][0] + x[lane], drives[lane][1] + y[lane]];
        }
    }

    /// This pass's part of a tick's motion. The parts add up to the whole, exactly.
    #[inline(always)]
    fn share_of(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        let Self { number, passes, .. } = *self;
        let share = |by: i32| by * (number + 1) / passes - by * number / passes;
        if passes == 1 { [x, y] } else { [share(x), share(y)] }
    }
}

impl Sums {
    /// Adds the neighbours at `places` of the grid.
    #[inline(always)]
    fn add(&mut self, lanes: impl Lanes, grid: &SortedGrid, places: Range<usize>, own: &Subject) {
        let mut first = places.start;
        while first < places.end {
            let (x, y) = (load(&grid.x, first), load(&grid.y, first));
            let (radius, weight) = (load(&grid.radius, first), load(&grid.weight, first));
            let far = load(OUT_OF_REACH.as_flattened(), LANES.saturating_sub(places.end - first));
            let dx = each(|lane| own.at[0].wrapping_sub(x[lane]) as f32);
            let dy = each(|lane| own.at[1].wrapping_sub(y[lane]) as f32);
            let squared = each(|lane| dx[lane] * dx[lane] + dy[lane] * dy[lane] + far[lane]);
            let distance = lanes.roots(squared);
            for lane in 0..LANES {
                let (dx, dy, distance) = (dx[lane], dy[lane], distance[lane]);
                let depth = own.radius + radius[lane] - distance;
                // The disc's share, over the distance: one division serves both.
                let share = weight[lane] / ((own.weight + weight[lane]) * greater(distance, 1.0));
                let push = greater(depth, 0.0) * share * FINE;
                let ahead = greater(-(dx * own.heading.x + dy * own.heading.y), 0.0);
                let nearness = greater(depth + own.headway, 0.0);
                let brake = nearness * share * FINE * ahead;
                let contact = lesser(nearness * own.firmness, WHOLE) * share * distance;
                let add = |sum: &mut i32, more: i32| *sum = sum.wrapping_add(more);
                add(&mut self.push_x[lane], whole(dx * push));
                add(&mut self.push_y[lane], whole(dy * push));
                add(&mut self.brake[lane], whole(brake));
                add(&mut self.contacts[lane], whole(contact));
                add(&mut self.coincident[lane], i32::from(squared[lane] == 0.0));
            }
            first += LANES;
        }
    }

    /// Puts the totals of `sums` in one lane.
    #[inline(always)]
    fn collect(&mut self, lane: usize, sums: &Self) {
        let total = |lanes: [i32; LANES]| lanes.into_iter().fold(0, i32::wrapping_add);
        (self.push_x[lane], self.push_y[lane]) = (total(sums.push_x), total(sums.push_y));
        (self.brake[lane], self.contacts[lane]) = (total(sums.brake), total(sums.contacts));
        self.coincident[lane] = total(sums.coincident);
    }
}

#[inline(always)]
fn lengths(lanes: impl Lanes, x: [f32; LANES], y: [f32; LANES]) -> [f32; LANES] {
    lanes.roots(each(|lane| x[lane] * x[lane] + y[lane] * y[lane]))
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
fn whole(value: f32) -> i32 {
    const NO_FRACTION: f32 = (3 << 22) as f32;
    ((value + NO_FRACTION).to_bits() as i32).wrapping_sub(NO_FRACTION.to_bits() as i32)
}
