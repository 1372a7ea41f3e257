//! The speed, size and spread of a batch, from a few sampled bullets. They choose the size of the
//! grids' cells, so a wrong guess costs time and nothing else.

use super::FlightAt;
use super::cull_box::CullBox;
use super::target_grid::MOST_REACH;
use crate::math::{greater, lesser};
use crate::spatial::hash;

const SAMPLES: usize = 64;

/// A reach is never usual if it is more than this many times the median, and more than [`SHORT`].
/// A few hitscan shots would otherwise make the cells too coarse for all the rest.
const SPREAD: f32 = 4.0;

/// In pixels.
const SHORT: f32 = 32.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct BatchStats {
    /// The cull boxes of most shots reach no further.
    pub(super) usual_reach: f32,
    /// The corners of where most are.
    pub(super) area: [[f32; 2]; 2],
}

impl BatchStats {
    /// For a batch that needs no grid, and so no guess.
    pub(super) const NONE: Self = Self { usual_reach: MOST_REACH, area: [[0.0; 2]; 2] };

    pub(super) fn of(count: usize, flight_at: FlightAt) -> Self {
        let (mut samples, mut taken) = ([[0.0; SAMPLES]; 3], 0);
        let stretch = count.div_ceil(SAMPLES).max(1);
        for (number, start) in (0..).zip((0..count).step_by(stretch)) {
            // Even steps could fall in with a pattern, such as a laser after every nine bullets.
            let first = start + hash(number, 0, stretch.min(count - start));
            // A pool may be mostly empty.
            let flight = (first..count).take(stretch.min(32)).find_map(flight_at);
            if let Some(Ok(flight)) = flight {
                let cull_box @ CullBox { center: [x, y], .. } =
                    CullBox::around(flight.bounds.swept(flight.by));
                (samples[0][taken], samples[1][taken]) = (x, y);
                samples[2][taken] = cull_box.longest_reach();
                taken += 1;
            }
        }
        // Leaving out the extremes, and allowing for them afterward, passes over strays.
        let (low, high) = (taken / 16, (taken - taken / 16).saturating_sub(1));
        samples.iter_mut().for_each(|values| values[..taken].sort_unstable_by(f32::total_cmp));
        let [x, y, reaches] = &samples;
        let most = greater(reaches[taken / 2] * SPREAD, SHORT);
        let reach = reaches[..=high].iter().rfind(|&&it| it <= most).unwrap_or(&most);
        let [x, y] = [x, y].map(|values| [values[low], values[high]]);
        let [x, y] =
            [x, y].map(|[low, high]| [low - (high - low) / 4.0, high + (high - low) / 4.0]);
        let usual_reach = lesser(greater(reach * 1.3, 1.0), MOST_REACH);
        Self { usual_reach, area: [[x[0], y[0]], [x[1], y[1]]] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shots::Shot;

    #[test]
    fn long_shots_at_even_steps_are_unusual_in_a_batch_of_any_size() {
        for (count, period) in [(1_000_000, 10), (640, 10), (4096, 8), (65_536, 16), (6400, 5)] {
            let speed = |slot: usize| if slot.is_multiple_of(period) { 1000.0 } else { 10.0 };
            let flight_at =
                |slot| Some(Shot::circle([0.0, 0.0], 2.0).by([speed(slot), 0.0]).checked());
            let reach = BatchStats::of(count, &flight_at).usual_reach;
            assert!(reach < SHORT, "{reach} px, with one in {period} of {count}");
        }
    }
}
