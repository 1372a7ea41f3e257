//! What an actor touches, from what it would overlap one unit away.

use wallop::{Direction, Role, View};

use super::{
    away_from, crosses, degrees_from_level, floats, is_gentle, is_inside_solid, is_swept, length,
    overlaps, plank_tops,
};
use crate::scene::{Area, Form, P, Scene, p};
use crate::trial::Gait;

/// In the order in which a rescue tries them.
pub(crate) const SIDES: [(Direction, P); 4] = [
    (Direction::Up, p(0, -1)),
    (Direction::Left, p(-1, 0)),
    (Direction::Right, p(1, 0)),
    (Direction::Down, p(0, 1)),
];

const DOWN: P = p(0, 1);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Touch {
    No,
    /// Corner on corner, or on a curve at about the slope limit.
    Open,
    Yes,
}

/// Whether an actor at `area`, which is in no solid, touches something one unit along `way`.
/// `None` where the rules leave it open.
pub(crate) fn touches(scene: &Scene, gait: &Gait, area: Area, way: P) -> Option<bool> {
    if gait.view == View::Top {
        return Some(scene.forms(Role::Solid).any(|form| is_swept(form, area, way)));
    }
    let mut touch = solids(scene, gait.max_slope, area, way);
    if way == DOWN {
        touch = touch.max(wedge(scene, gait.max_slope, area));
        touch = touch.max(planks(scene, gait.max_slope, area));
    }
    (touch != Touch::Open).then_some(touch == Touch::Yes)
}

fn solids(scene: &Scene, max_slope: f32, area: Area, way: P) -> Touch {
    let faces = |times: i64| -> Vec<Touch> {
        let forms = scene.forms(Role::Solid).map(|form| form.magnified(times));
        forms
            .flat_map(|form| faces_met(&form, max_slope, area.mapped(|it| it * times), way))
            .collect()
    };
    let met = faces(1);
    let meets_plank =
        || way.y == 0 && scene.forms(Role::Plank).any(|form| is_swept(form, area, way));
    // A face of another kind may come first and hide it, unless it is flush with the actor.
    let may_be_hidden = || {
        (met.iter().any(|&it| it != Touch::Yes) || meets_plank())
            && !faces(1 << 20).contains(&Touch::Yes)
    };
    let is_corner_to_corner = |form: &Form| {
        let mut leading =
            area.corners().into_iter().filter(|&it| (it * 2 - area.min - area.max).dot(way) > 0);
        form.radius().is_none() && leading.any(|corner| form.points.contains(&corner))
    };
    match met.iter().max() {
        Some(Touch::Yes) if may_be_hidden() => Touch::Open,
        // Such as the top corner of a steep slope, where a floor of no width holds the actor.
        Some(Touch::No) if scene.forms(Role::Solid).any(is_corner_to_corner) => Touch::Open,
        touch => touch.copied().unwrap_or(Touch::No),
    }
}

/// For each face in the way, whether it is of the kind that is touched on that side.
fn faces_met(form: &Form, max_slope: f32, area: Area, way: P) -> Vec<Touch> {
    if form.radius().is_some() {
        return Vec::from_iter(
            is_swept(form, area, way).then(|| curve(form, max_slope, area, way)),
        );
    }
    let on_the_flat = |end: P| crosses([end, end - way], area, p(0, 0));
    let judge = |[a, b]: [P; 2]| {
        if is_gentle(b - a, max_slope) == (way.x == 0) || on_the_flat(a) || on_the_flat(b) {
            Touch::Yes
        } else {
            Touch::No
        }
    };
    form.edges().filter(|&edge| crosses(edge, area, way)).map(judge).collect()
}

/// Judges a curve by its direction at the nearest point, which turns a little within one unit.
fn curve(form: &Form, max_slope: f32, area: Area, way: P) -> Touch {
    let spine = [form.points[0], form.points[1]];
    let radius = form.radius().unwrap_or(1) as f64;
    let corners = area.corners().map(|corner| away_from(spine, floats(corner)));
    let clamped =
        |end: P| p(end.x.clamp(area.min.x, area.max.x), end.y.clamp(area.min.y, area.max.y));
    let ends = spine.map(|end| floats(clamped(end) - end));
    let gaps = corners.into_iter().chain(ends);
    let [x, y] = gaps.min_by(|&a, &b| length(a).total_cmp(&length(b))).unwrap();
    let beyond_limit = degrees_from_level([y, x]) - f64::from(max_slope.clamp(1.0, 89.0));
    if beyond_limit.abs() < 0.01 + (2.0 / radius).sqrt().to_degrees() {
        Touch::Open
    } else if (beyond_limit < 0.0) == (way.x == 0) {
        Touch::Yes
    } else {
        Touch::No
    }
}

fn wedge(scene: &Scene, max_slope: f32, area: Area) -> Touch {
    let is_shut = |x| is_inside_solid(scene, area.moved(p(x, 1)));
    // The manual names only places inside solids. But a plank, or a chain with a free place beyond it
    // for an actor one unit thick, can stop a fall as well, and a stopped fall touches a floor.
    let is_thin = area.size().x == 1 || area.size().y == 1;
    let is_barred = |x| {
        let mut bars = scene.forms(Role::Plank).chain(scene.forms(Role::Solid).filter(|_| is_thin));
        is_shut(x) || bars.any(|form| is_swept(form, area, p(x, 1)))
    };
    if !(-1..=1).all(is_shut) {
        if (-1..=1).all(is_barred) { Touch::Open } else { Touch::No }
    } else if max_slope >= 45.0 {
        Touch::Yes
    } else {
        // A plain wall gentler than 45° shuts all three places, and is no wedge.
        Touch::Open
    }
}

fn planks(scene: &Scene, max_slope: f32, area: Area) -> Touch {
    let below = area.moved(DOWN);
    let tops = || scene.forms(Role::Plank).flat_map(|form| plank_tops(form, max_slope));
    let is_carried_on = |[a, b]: [P; 2]| {
        let tip = if a.y < b.y { a } else { b };
        let in_line = |top: &[P; 2]| top.iter().all(|&end| (b - a).cross(end - a) == 0);
        let passes_tip = |[c, d]: [P; 2]| c.y.min(d.y) < tip.y && tip.y <= c.y.max(d.y);
        tip.y == area.max.y
            && (area.min.x + 1..area.max.x).contains(&tip.x)
            && tops().filter(in_line).any(passes_tip)
    };
    let holds = |top| !crosses(top, area, p(0, 0)) && crosses(top, area, DOWN);
    let round = |form: &Form| form.radius().is_some() && overlaps(form, below);
    if tops().any(|top| holds(top) && !is_carried_on(top)) {
        Touch::Yes
    } else if scene.forms(Role::Plank).any(round) {
        Touch::Open
    } else {
        Touch::No
    }
}
