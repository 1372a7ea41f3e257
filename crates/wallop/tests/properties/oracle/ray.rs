//! Where a ray stops.
//!
//! A ray passes what it grazes, but never between two things that touch. So it stops at the first
//! moment at which both the line just to its left and the line just to its right are in something.

use super::{away_from, floats, length};
use crate::scene::{Form, P};

/// The earliest and latest `t` that the rules allow, where 1 or more is a miss.
///
/// They differ only for curves, and where a ray starts on a chain or a bare corner.
pub(crate) fn ray(forms: &[&Form], from: P, by: P) -> (f64, f64) {
    let stop = |eager: bool| {
        let [left, right] = [1, -1].map(|side| {
            let all = forms.iter().flat_map(|form| stretches(form, from, by, side, eager));
            all.filter(|&(enter, leave)| leave > 0.0 || (eager && enter == 0.0)).collect::<Vec<_>>()
        });
        let pairs = left.iter().flat_map(|a| right.iter().map(move |b| [a, b]));
        let shared = pairs.filter(|[a, b]| a.0 <= b.1 && b.0 <= a.1);
        shared
            .flat_map(|[a, b]| [a.0, b.0, 0.0].into_iter().max_by(f64::total_cmp))
            .fold(f64::INFINITY, |first, t| if t < first { t } else { first })
    };
    (stop(true), stop(false))
}

/// The stretches of the line just to one `side` of the ray that lie in `form`.
fn stretches(form: &Form, from: P, by: P, side: i128, eager: bool) -> Vec<(f64, f64)> {
    if let Some(radius) = form.radius() {
        let radius = radius as f64 + if eager { 1e-3 } else { -1e-3 };
        return Vec::from_iter(within([form.points[0], form.points[1]], radius, from, by));
    }
    let is_beyond = |point: P| by.cross(point - from) * side > 0;
    // Both cross products are below 2^53, so equal fractions give equal floats.
    let mut crossings: Vec<f64> = (form.edges())
        .filter(|&[a, b]| is_beyond(a) != is_beyond(b))
        .map(|[a, b]| (a - from).cross(b - a) as f64 / by.cross(b - a) as f64)
        .collect();
    crossings.sort_by(f64::total_cmp);
    if form.is_filled_outline() {
        return crossings.chunks(2).map(|pair| (pair[0], pair[1])).collect();
    }
    // A link that lies along the ray joins what is on its left to what is on its right.
    let along = |point: P| (point - from).dot(by) as f64 / by.dot(by) as f64;
    let links = form.edges().filter(|link| link.iter().all(|&end| by.cross(end - from) == 0));
    let links = links.map(|[a, b]| [along(a), along(b)]).filter(|_| eager);
    let links = links.map(|[a, b]| if a < b { (a, b) } else { (b, a) });
    crossings.into_iter().map(|t| (t, t)).chain(links).collect()
}

/// When the ray is within `radius` of `spine`, by searching: the distance has only one dip.
fn within(spine: [P; 2], radius: f64, from: P, by: P) -> Option<(f64, f64)> {
    let ([x, y], [dx, dy]) = (floats(from), floats(by));
    let distance = |t: f64| length(away_from(spine, [x + t * dx, y + t * dy]));
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..60 {
        let (a, b) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
        (low, high) = if distance(a) < distance(b) { (low, b) } else { (a, high) };
    }
    let border = |mut outside: f64| {
        let mut inside = low;
        for _ in 0..50 {
            let middle = (inside + outside) / 2.0;
            *(if distance(middle) < radius { &mut inside } else { &mut outside }) = middle;
        }
        outside
    };
    (distance(low) < radius).then(|| (border(0.0), border(1.0)))
}
