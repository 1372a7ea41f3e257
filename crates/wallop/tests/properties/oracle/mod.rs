//! The rules, by brute force: every edge of every form is looked at, and nothing is cut into
//! convex pieces or grown by a box.

mod pools;
mod ray;
mod touching;

pub(crate) use pools::{BESIDE, pools};
pub(crate) use ray::ray;
pub(crate) use touching::{SIDES, touches};
use wallop::{Role, View};

use crate::scene::{Area, Form, Kind, P, Piece, Scene, p};

/// A fraction whose denominator is above zero.
#[derive(Clone, Copy, Debug)]
struct Ratio(i128, i128);

impl Ratio {
    fn new(above: i128, below: i128) -> Self {
        Self(above * below.signum(), below.abs())
    }

    fn is_below(self, other: Self) -> bool {
        self.0 * other.1 < other.0 * self.1
    }
}

/// Whether the interior of `area` meets `form`.
pub(crate) fn overlaps(form: &Form, area: Area) -> bool {
    is_swept(form, area, p(0, 0))
}

/// Whether the interior of a circle meets `form`.
pub(crate) fn circle_overlaps(form: &Form, center: P, radius: i64) -> bool {
    let reach = radius + form.radius().unwrap_or(0);
    form.edges().any(|edge| compare_distance(center, edge, reach).is_lt())
        || (form.is_filled_outline() && encloses(&form.points, center, 1))
}

pub(crate) fn is_inside_solid(scene: &Scene, area: Area) -> bool {
    scene.forms(Role::Solid).any(|form| overlaps(form, area))
}

/// Whether `area` overlaps `form` anywhere on its way along `by`.
pub(crate) fn is_swept(form: &Form, area: Area, by: P) -> bool {
    let end = area.moved(by);
    if form.area().is_apart_from(Area::around(&[area.min, area.max, end.min, end.max])) {
        return false;
    }
    if form.edges().any(|edge| crosses(edge, area, by)) {
        return true;
    }
    let Some(radius) = form.radius() else {
        // No edge is in the box, so any point of the box speaks for all of it.
        return form.is_filled_outline() && encloses(&form.points, area.min + area.max, 2);
    };
    let (spine, from, to) = ([form.points[0], form.points[1]], area.corners(), end.corners());
    (0..4)
        .flat_map(|i| [[from[i], from[(i + 1) % 4]], [to[i], to[(i + 1) % 4]], [from[i], to[i]]])
        .any(|rim| {
            rim.iter().any(|&point| compare_distance(point, spine, radius).is_lt())
                || spine.iter().any(|&point| compare_distance(point, rim, radius).is_lt())
        })
}

/// Whether a line has a point strictly within the region that `area` covers along `by`.
pub(crate) fn crosses([a, b]: [P; 2], area: Area, by: P) -> bool {
    let end = area.moved(by);
    let (mut first, mut last) = (Ratio(0, 1), Ratio(1, 1));
    for across in [p(1, 0), p(0, 1), p(by.y, -by.x)].into_iter().filter(|&it| it != p(0, 0)) {
        let reach = || area.corners().into_iter().chain(end.corners()).map(|it| it.dot(across));
        let (low, high) = (reach().min().unwrap(), reach().max().unwrap());
        let (start, rate) = (a.dot(across), (b - a).dot(across));
        if rate == 0 {
            if start <= low || high <= start {
                return false;
            }
            continue;
        }
        let (enter, leave) = if rate > 0 { (low, high) } else { (high, low) };
        let (enter, leave) = (Ratio::new(enter - start, rate), Ratio::new(leave - start, rate));
        first = if first.is_below(enter) { enter } else { first };
        last = if leave.is_below(last) { leave } else { last };
        if !first.is_below(last) {
            return false;
        }
    }
    true
}

/// Whether `outline` holds `point / scale`, or on a border what is just to the right and below.
pub(crate) fn encloses(outline: &[P], point: P, scale: i64) -> bool {
    let crossings = (0..outline.len()).filter(|&i| {
        let (a, b) = (outline[i] * scale, outline[(i + 1) % outline.len()] * scale);
        let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
        (top.y..bottom.y).contains(&point.y) && (bottom - top).cross(point - top) > 0
    });
    crossings.count() % 2 == 1
}

/// Whether `point` belongs to `form`. The rules do not say for the very top of a curve.
pub(crate) fn owns(form: &Form, point: P) -> Option<bool> {
    let Some(radius) = form.radius() else {
        return Some(form.is_filled_outline() && encloses(&form.points, point, 1));
    };
    let spine = [form.points[0], form.points[1]];
    let order = compare_distance(point, spine, radius);
    let [outward, _] = away_from(spine, floats(point));
    if order.is_ne() {
        Some(order.is_lt())
    } else {
        (outward.abs() > 1e-6).then_some(outward < 0.0)
    }
}

/// Compares the distance from `point` to a line with `radius`.
fn compare_distance(point: P, [a, b]: [P; 2], radius: i64) -> std::cmp::Ordering {
    let (line, limit) = (b - a, i128::from(radius).pow(2));
    let along = (point - a).dot(line);
    if along <= 0 || along >= line.dot(line) {
        let gap = point - if along <= 0 { a } else { b };
        return gap.dot(gap).cmp(&limit);
    }
    let across = line.cross(point - a);
    match (across.checked_mul(across), limit.checked_mul(line.dot(line))) {
        (Some(gap), Some(limit)) => gap.cmp(&limit),
        _ => (across as f64).powi(2).total_cmp(&(limit as f64 * line.dot(line) as f64)),
    }
}

fn floats(point: P) -> [f64; 2] {
    [point.x as f64, point.y as f64]
}

/// The vector to `point` from the nearest point of a line.
fn away_from([a, b]: [P; 2], point: [f64; 2]) -> [f64; 2] {
    let ([x, y], [dx, dy]) = ([point[0] - a.x as f64, point[1] - a.y as f64], floats(b - a));
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    if a == b { [x, y] } else { [x - along * dx, y - along * dy] }
}

fn length([x, y]: [f64; 2]) -> f64 {
    (x * x + y * y).sqrt()
}

/// Whether a line is at most `max_slope` degrees from level.
pub(crate) fn is_gentle(line: P, max_slope: f32) -> bool {
    degrees_from_level(floats(line)) <= f64::from(max_slope.clamp(1.0, 89.0)) + 1e-9
}

fn degrees_from_level([x, y]: [f64; 2]) -> f64 {
    libm::atan2(y.abs(), x.abs()).to_degrees()
}

/// The straight, walkable edges of a plank that face up, each from left to right.
pub(crate) fn plank_tops(form: &Form, max_slope: f32) -> impl Iterator<Item = [P; 2]> {
    let winding = form.edges().map(|[a, b]| a.cross(b)).sum::<i128>().signum() as i64;
    let faces_up = move |line: P| !form.is_filled_outline() || line.x * winding > 0;
    form.edges()
        .filter(move |&[a, b]| form.radius().is_none() && faces_up(b - a))
        .filter(move |&[a, b]| is_gentle(b - a, max_slope))
        .map(|[a, b]| [a.min(b), a.max(b)])
}

/// Whether nothing that could block an actor lies on the straight line.
pub(crate) fn is_clear(scene: &Scene, view: View, area: Area, by: P) -> bool {
    let planks = scene.forms(Role::Plank).filter(|_| view == View::Side);
    !scene.forms(Role::Solid).chain(planks).any(|form| is_swept(form, area, by))
}

/// Where an actor may be freed to, by trying every shift in turn, and `None` if it may be stuck.
///
/// A shift through another solid is out. It is left open whether one that goes on through more of
/// the same layer, or of the same concave shape, stays within one solid.
pub(crate) fn rescued(scene: &Scene, area: Area, rescue: i64) -> Vec<Option<Area>> {
    let scene = scene.near(area.padded(rescue));
    let solids = || scene.0.iter().filter(|it| it.role == Role::Solid);
    let around: Vec<_> = solids().filter(|it| overlaps(&it.form, area)).collect();
    let is_convex = |it: &&Piece| !matches!(it.form.kind, Kind::Polygon | Kind::Chain);
    let is_free = |&by: &P| !is_inside_solid(&scene, area.moved(by));
    let shifts = SIDES.iter().filter_map(|&(_, way)| (0..=rescue).map(|it| way * it).find(is_free));
    let (mut shifts, mut allowed) = (Vec::from_iter(shifts), Vec::new());
    shifts.sort_by_key(|by| by.x.abs() + by.y.abs());
    for by in shifts {
        let is_crossed = |it: &&Piece| !overlaps(&it.form, area) && is_swept(&it.form, area, by);
        let crossed: Vec<_> = solids().filter(is_crossed).collect();
        let grid = |it: &Piece| it.tile.map(|(grid, _)| grid);
        if crossed
            .iter()
            .all(|it| it.tile.is_some() && around.iter().any(|own| grid(own) == grid(it)))
        {
            allowed.push(Some(area.moved(by)));
            if crossed.is_empty() && around.iter().all(is_convex) {
                return allowed;
            }
        }
    }
    allowed.push(None);
    allowed
}
