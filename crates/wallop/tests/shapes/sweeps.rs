//! Sweeps and rays, against the area that the model covers on its way.

use wallop::{Impact, overlap, ray, sweep};

use crate::encounter::{BLUR, Encounter, for_encounters};
use crate::faces::may_be_of_stairs;
use crate::model::{Model, NOISE, direction, v};
use crate::runner::{Verdict, for_seeds, saw};
use crate::specimen::{Recipe, Specimen};

/// More than an `f32` can be out by, below 1.
const INSTANT: f64 = 1e-7;

fn for_sweeps(
    seeds: u64,
    situations: &[&str],
    property: impl Fn(&Encounter, Option<Impact>) -> Verdict,
) {
    for_encounters(seeds, situations, |scene @ Encounter { a, by, b }, _| {
        let got = sweep(a.posed(), by.units(), b.posed()).unwrap();
        property(scene, got).map_err(|fault| format!("{fault}: {got:?}"))
    });
}

/// Whether `a` has `b` on both sides of its line within `reach` of the moment `t`.
fn is_pinched(Encounter { a, by, b }: &Encounter, t: f64, reach: f64) -> bool {
    let (by, aside) = (v(*by), v(*by).normalize().perp() * 1e-5);
    let [start, end] = [(t - INSTANT).max(0.0), t + INSTANT].map(|t| by * t);
    let nose = by.normalize() * reach;
    let start = if t > 0.0 { start - nose } else { start + nose * 0.005 };
    [aside, -aside]
        .iter()
        .all(|&it| a.model.swept(start + it, end + nose + it).sinks_into(&b.model))
}

fn is_not_late(Encounter { a, by, b }: &Encounter, got: Option<Impact>) -> Verdict {
    let inside = saw("inside", got.is_some_and(|it| it.inside));
    let t = got.map_or(1.0, |it| f64::from(it.t) - INSTANT).max(0.0);
    saw("miss", got.is_none());
    ensure!(
        got.is_none_or(|it| (0.0..1.0).contains(&it.t) && (it.t == 0.0 || !inside)),
        "a wrong time"
    );
    ensure!(
        inside || !a.model.swept(v(*by) * 0.0, v(*by) * t).sinks_into(&b.model),
        "it goes in before"
    );
    Ok(())
}

fn is_not_early(scene @ Encounter { a, by, b }: &Encounter, got: Impact) -> Verdict {
    let (t, by) = (f64::from(got.t), v(*by));
    let (ours, theirs) = (a.model.part(got.parts[0]), b.model.part(got.parts[1]));
    ensure!(ours.moved(by * t).nears(&theirs, by.length() * INSTANT), "the parts do not touch");
    if scene.slack() == 0.0 && !got.inside {
        let goes_in = saw("goes in", a.model.swept(by * t, by * (t + 0.01)).sinks_into(&b.model));
        let is_thin = |it: &Model| it.has_thin_piece();
        // What runs along a chain has met one side of it at one end, and the other side at the other.
        let is_along_chain = || {
            let edges = [&a.model, &b.model]
                .map(|it| it.pieces.iter().filter(|it| it.corners.len() == 2 && it.is_thin()));
            edges
                .into_iter()
                .flatten()
                .any(|it| (it.corners[1] - it.corners[0]).perp_dot(by) == 0.0)
        };
        let is_stopped = (is_thin(&a.model) || is_thin(&b.model))
            && (is_pinched(scene, t, 5.0) || is_along_chain());
        ensure!(goes_in || is_stopped, "it would only graze");
    }
    Ok(())
}

fn has_true_normal(scene @ Encounter { a, by, b }: &Encounter, got: Impact) -> Verdict {
    let (normal, by) = (direction(got.normal), v(*by));
    if got.inside {
        ensure!(normal.length() == 0.0, "a normal from inside");
        return Ok(());
    }
    ensure!(
        (normal.length() - 1.0).abs() < 1e-6 && normal.dot(by) < 0.0,
        "the normal does not oppose it"
    );
    let is_thin = a.model.has_thin_piece() || b.model.has_thin_piece();
    if saw(
        "exact normal",
        scene.slack() == 0.0
            && !may_be_of_stairs([a, b], got.normal)
            && !(is_thin && normal.dot(by.normalize()) < NOISE - 0.999_999),
    ) {
        let (moved, doubt) = (a.model.moved(by * f64::from(got.t)), 0.05 + by.length() * INSTANT);
        let mut pairs = moved.pairs_within(&b.model, doubt).filter(|(a, b)| a.gap(b) < doubt);
        ensure!(
            pairs.any(|(a, b)| (a.reach(-normal) + b.reach(normal)).abs() < doubt),
            "nothing faces that way"
        );
    }
    Ok(())
}

#[test]
fn a_sweep_never_tunnels() {
    for_sweeps(6000, &["inside", "miss"], |scene @ Encounter { a, b, .. }, got| {
        ensure!(
            got.is_some_and(|it| it.inside) == overlap(a.posed(), b.posed()),
            "it disagrees with overlap"
        );
        is_not_late(scene, got)
    });
}

#[test]
fn a_sweep_stops_only_where_it_would_go_in() {
    for_sweeps(6000, &["goes in"], |scene, got| got.map_or(Ok(()), |got| is_not_early(scene, got)));
}

#[test]
fn the_normal_of_a_sweep_is_that_of_a_surface_it_meets() {
    let situations = ["exact normal"];
    for_sweeps(6000, &situations, |scene, got| {
        got.map_or(Ok(()), |got| has_true_normal(scene, got))
    });
}

#[test]
fn the_point_of_a_sweep_is_on_both_parts() {
    for_sweeps(6000, &["hit", "inside"], |Encounter { a, by, b }, got| {
        let Some(got) = got else { return Ok(()) };
        let moved = a.model.part(got.parts[0]).moved(v(*by) * f64::from(got.t));
        saw("inside", got.inside);
        saw("hit", !got.inside);
        ensure!(moved.has(got.point, BLUR), "not on the mover");
        ensure!(b.model.part(got.parts[1]).has(got.point, BLUR), "not on what it met");
        Ok(())
    });
}

#[test]
fn a_ray_stops_where_it_goes_in_or_would_pass_between_two_things() {
    let situations = ["exact normal", "goes in", "inside", "miss", "passes a corner"];
    for_seeds(10_000, 10, &situations, |dice| {
        dice.zoom_in();
        let b = dice.specimen();
        let (first, second) = (dice.landmark(&b), dice.landmark(&b));
        let step = dice.motion();
        let step = dice.pick(&[step, second - first]);
        let (from, by) = (first - step * dice.between(0, 2), step * dice.between(1, 4));
        let scene = Encounter { a: Specimen::plain(Recipe::Rect(from, from)), by, b };
        scene.check(|| {
            let got = ray(from.units(), (from + by).units(), scene.b.posed()).unwrap();
            let swept = sweep(scene.a.posed(), by.units(), scene.b.posed()).unwrap();
            ensure!(got == swept, "{got:?}, but a point that is swept gives {swept:?}");
            is_not_late(&scene, got)?;
            if let Some(got) = got {
                is_not_early(&scene, got)
                    .and(has_true_normal(&scene, got))
                    .map_err(|fault| format!("{fault}: {got:?}"))?;
                // Where the exact point would round to the inside, it is the free place next to it.
                let is_whole = |it: f32| (it * 256.0).fract() == 0.0;
                let is_free_place = is_whole(got.point.x) && is_whole(got.point.y);
                let reach = if is_free_place && !got.inside { BLUR } else { 0.05 };
                ensure!(scene.b.model.has(got.point, reach), "off the shape: {got:?}");
                let again = ray(got.point, got.point, scene.b.posed()).unwrap();
                ensure!(got.inside || again.is_none(), "its point is inside: {got:?}");
            }
            let end = got.map_or(1.0, |it| f64::from(it.t) - INSTANT);
            for corner in
                scene.b.model.corners().filter(|&it| (it - v(from)).perp_dot(v(by)) == 0.0)
            {
                let t = (corner - v(from)).dot(v(by)) / v(by).length_squared();
                if saw("passes a corner", scene.slack() == 0.0 && 0.0 < t && t < end) {
                    ensure!(!is_pinched(&scene, t, 0.001), "it slips through {corner}: {got:?}");
                }
            }
            Ok(())
        })
    });
}
