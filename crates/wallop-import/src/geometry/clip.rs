//! Cutting an outline to an upright box, by Sutherland and Hodgman's method.

use super::Point;

/// The part of a closed outline that lies between the corners `low` and `high`.
pub(super) fn clip(mut points: Vec<Point>, [low, high]: [Point; 2]) -> Vec<Point> {
    let sides = [(0, low[0], 1.0), (1, low[1], 1.0), (0, high[0], -1.0), (1, high[1], -1.0)];
    for (axis, line, inward) in sides {
        let depth = |point: Point| inward * (point[axis] - line);
        let mut kept = Vec::new();
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            kept.extend((depth(from) >= 0.0).then_some(from));
            if depth(from) * depth(to) < 0.0 {
                let share = depth(from) / (depth(from) - depth(to));
                let mut crossing = [0, 1].map(|it| from[it] + share * (to[it] - from[it]));
                crossing[axis] = line;
                kept.push(crossing);
            }
        }
        points = kept;
    }
    points
}
