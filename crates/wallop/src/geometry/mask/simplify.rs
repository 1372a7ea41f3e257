//! Douglas and Peucker's method, for a closed outline.

use alloc::vec;
use alloc::vec::Vec;

use crate::math::{Offset, Units};

/// Some of `corners`, such that every other lies within `tolerance` of the edge that replaces it.
/// They are never all in line.
pub(crate) fn simplify(corners: &[Units], tolerance: f64) -> Vec<Units> {
    let count = corners.len();
    let farthest = |indices: core::ops::Range<usize>, measure: &dyn Fn(Units) -> f64| {
        indices.map(|index| (index, measure(corners[index]))).max_by(|a, b| a.1.total_cmp(&b.1))
    };
    let from_first = |corner: Units| (corner - corners[0]).length();
    let opposite = farthest(0..count, &from_first).map_or(0, |(index, _)| index);
    let aside =
        |corner: Units| (corners[opposite] - corners[0]).cross(corner - corners[0]).abs() as f64;
    let third = farthest(0..count, &aside).map_or(0, |(index, _)| index);

    let mut kept = vec![0, opposite.min(third), opposite.max(third)];
    let mut stretches = vec![[0, kept[1]], [kept[1], kept[2]], [kept[2], count]];
    while let Some([start, end]) = stretches.pop() {
        let edge = [corners[start], corners[end % count]];
        let worst = farthest(start + 1..end, &|corner| distance_to(edge, corner));
        if let Some((index, _)) = worst.filter(|&(_, distance)| distance > tolerance) {
            kept.push(index);
            stretches.extend([[start, index], [index, end]]);
        }
    }
    kept.sort_unstable();
    kept.into_iter().map(|index| corners[index]).collect()
}

fn distance_to([from, to]: [Units; 2], point: Units) -> f64 {
    let (edge, offset) = (to - from, point - from);
    let along = (edge.dot(offset) as f64 / edge.dot(edge).max(1) as f64).clamp(0.0, 1.0);
    let apart = Offset::from(offset) - Offset::from(edge) * along;
    libm::sqrt(apart.dot(apart))
}
