//! What is drawn on a layer, as rectangles.
//!
//! Whatever an outline encloses counts as drawn. The rectangles cover just that, so boxes that
//! overlap on one layer keep their shape.

use std::ops::Range;

use crate::bitmap::{Area, Bitmap};
use crate::error::ErrorKind;
use crate::limits::GAPS;

/// A run of clear pixels in a row. Each row has one that starts before it and one that ends after.
struct Gap {
    columns: Range<i32>,
    is_outside: bool,
}

/// The rectangles within `area` of `image`. `gaps_seen` counts the work that a sheet has asked for.
pub(super) fn rectangles(
    image: &Bitmap,
    [x, y, width, height]: Area,
    gaps_seen: &mut u64,
) -> Result<Vec<Area>, ErrorKind> {
    let mut rows = vec![gaps_in(&[], width)];
    for row in y..y + height {
        let gaps = gaps_in(&image.row(row as u32)[x as usize..][..width as usize], width);
        GAPS.spend(gaps_seen, gaps.len() as u64)?;
        rows.push(gaps);
    }
    rows.push(gaps_in(&[], width));
    flood(&mut rows);

    // `open` holds those that reach the row above, from left to right.
    let (mut found, mut open) = (Vec::<Area>::new(), Vec::<usize>::new());
    for (top, gaps) in (y - 1..).zip(&rows) {
        let outside = || gaps.iter().filter(|gap| gap.is_outside);
        let runs = outside().zip(outside().skip(1)).map(|(before, after)| {
            let [left, right] = [before.columns.end, after.columns.start].map(i64::from);
            let run = [x + left, right - left];
            match open.binary_search_by_key(&run, |&it| [found[it][0], found[it][2]]) {
                Ok(above) => {
                    found[open[above]][3] += 1;
                    open[above]
                }
                Err(_) => {
                    found.push([run[0], top, run[1], 1]);
                    found.len() - 1
                }
            }
        });
        open = runs.collect();
    }
    Ok(found)
}

fn gaps_in(pixels: &[[u8; 4]], width: i64) -> Vec<Gap> {
    let (mut gaps, mut start) = (Vec::new(), -1);
    for (column, _) in (0..).zip(pixels).filter(|(_, pixel)| pixel[3] != 0) {
        if start < column {
            gaps.push(Gap { columns: start..column, is_outside: false });
        }
        start = column + 1;
    }
    gaps.push(Gap { columns: start..width as i32 + 1, is_outside: false });
    gaps
}

/// Marks the gaps that can be reached from the first, which is above the picture.
fn flood(rows: &mut [Vec<Gap>]) {
    let mut reached = vec![(0, rows[0][0].columns.clone())];
    while let Some((row, columns)) = reached.pop() {
        for next in [usize::wrapping_sub(row, 1), row + 1] {
            let Some(gaps) = rows.get_mut(next) else { continue };
            let first = gaps.partition_point(|gap| gap.columns.end <= columns.start);
            for gap in gaps[first..].iter_mut().take_while(|gap| gap.columns.start < columns.end) {
                if !std::mem::replace(&mut gap.is_outside, true) {
                    reached.push((next, gap.columns.clone()));
                }
            }
        }
    }
}
