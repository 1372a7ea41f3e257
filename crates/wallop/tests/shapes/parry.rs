//! A second opinion from `parry2d`, on convex shapes and chains that stand exactly on the lattice.

use parry2d_f64::math::Pose;
use parry2d_f64::query::{self, Ray, ShapeCastOptions};
use parry2d_f64::shape::SharedShape;

use crate::encounter::{Encounter, for_encounters};
use crate::model::{Piece, V, direction, v};
use crate::runner::{Verdict, saw};

const HERE: &Pose = &Pose::IDENTITY;

/// Parry iterates to a tolerance, so it is believed to a hundredth of a unit.
const DOUBT: f64 = 0.01;

fn peer(piece: &Piece) -> SharedShape {
    match piece.corners[..] {
        [a] => SharedShape::capsule(a, a, piece.radius),
        [a, b] if piece.radius > 0.0 => SharedShape::capsule(a, b, piece.radius),
        [a, b] => SharedShape::segment(a, b),
        _ => SharedShape::convex_polyline_unmodified(piece.corners.clone()).unwrap(),
    }
}

/// Gives `property` every pair of pieces, in scenes that have few.
fn for_peers(
    seeds: u64,
    situations: &[&str],
    property: impl Fn(&Encounter, &[[SharedShape; 2]]) -> Verdict,
) {
    for_encounters(seeds, situations, |scene @ Encounter { a, b, .. }, _| {
        let count = a.model.pieces.len() * b.model.pieces.len();
        if !saw("compared", scene.slack() == 0.0 && (1..40).contains(&count)) {
            return Ok(());
        }
        let pairs = a.model.pairs_within(&b.model, f64::MAX).map(|(a, b)| [peer(a), peer(b)]);
        property(scene, &pairs.collect::<Vec<_>>())
    });
}

fn distance(pairs: &[[SharedShape; 2]]) -> f64 {
    let each = pairs.iter().map(|[a, b]| query::distance(HERE, &**a, HERE, &**b).unwrap().distance);
    each.fold(f64::MAX, f64::min)
}

#[test]
fn distances_and_depths_are_parrys() {
    for_peers(2000, &["compared", "depth"], |Encounter { a, b, .. }, pairs| {
        let got = f64::from(wallop::distance(a.posed(), b.posed())) * 256.0;
        ensure!(
            (got - distance(pairs)).abs() < DOUBT + got * 1e-6,
            "{got} for {}",
            distance(pairs)
        );
        // Parry finds no way out for cores that have no area and meet.
        let has_area = [a, b].iter().any(|it| it.model.pieces[0].corners.len() > 2);
        if let (Some(got), [[ours, theirs]]) = (wallop::contact(a.posed(), b.posed()), pairs)
            && saw("depth", has_area)
        {
            let wanted =
                -query::contact(HERE, &**ours, HERE, &**theirs, 1.0).unwrap().unwrap().dist;
            let spare = f64::from(got.depth) * 256.0 - wanted;
            // Its EPA gives up, with no depth at all, on some shapes whose edges are in line.
            // Past 64 corners a shape is in several pieces, and the way is the shortest of those tried.
            let is_cut = [a, b].iter().any(|it| it.model.pieces[0].corners.len() > 64);
            let most = 1.5 + wanted * if is_cut && spare > 0.0 { 1e-2 } else { 1e-3 };
            ensure!(spare.abs() < most || wanted == 0.0, "{got:?} for {wanted}");
        }
        Ok(())
    });
}

#[test]
fn sweeps_are_parrys() {
    for_peers(2000, &["compared", "hit"], |Encounter { a, by, b }, pairs| {
        let Some(got) = wallop::sweep(a.posed(), by.units(), b.posed()).unwrap() else {
            return Ok(());
        };
        // Parry counts a touch as a hit, so the scene must be clear of those until just before.
        let before = v(*by) * (f64::from(got.t) - 1e-4);
        if saw("hit", got.t > 0.001 && !a.model.swept(V::ZERO, before).nears(&b.model, 1e-6)) {
            let options = ShapeCastOptions::with_max_time_of_impact(1.01);
            let hits = pairs.iter().filter_map(|[a, b]| {
                query::cast_shapes(HERE, v(*by), &**a, HERE, V::ZERO, &**b, options).unwrap()
            });
            let wanted = hits.map(|it| it.time_of_impact).fold(f64::MAX, f64::min);
            let closing = -direction(got.normal).dot(v(*by));
            let is_pinch = a.model.has_thin_piece() || b.model.has_thin_piece();
            let error = (f64::from(got.t) - wanted).abs() * closing;
            ensure!(
                error < DOUBT + closing * 1e-4 || (is_pinch && wanted > 1.0),
                "{got:?} for {wanted}"
            );
        }
        Ok(())
    });
}

#[test]
fn rays_are_parrys() {
    for_encounters(2000, &["hit", "miss"], |Encounter { b, by, .. }, dice| {
        let (from, step) = (dice.landmark(b) - *by, *by * 2 + dice.vector(dice.span));
        let got = wallop::ray(from.units(), (from + step).units(), b.posed()).unwrap();
        let grazes = |it: &Piece| {
            let heights =
                it.corners.iter().map(|&it| (it - v(from)).perp_dot(v(step).normalize_or_zero()));
            heights.into_iter().any(|height| (height.abs() - it.radius).abs() < DOUBT)
        };
        let is_near_an_end = [from, from + step].iter().any(|&it| {
            let end = Piece::new([v(it)], 0.0, 0);
            b.model.pieces.iter().any(|piece| piece.gap(&end).abs() < DOUBT)
        });
        if b.model.is_exact() && !is_near_an_end && !b.model.pieces.iter().any(grazes) {
            let ray = Ray::new(v(from), v(step));
            let times =
                b.model.pieces.iter().filter_map(|it| peer(it).cast_local_ray(&ray, 1.0, true));
            match (got, times.reduce(f64::min)) {
                (Some(got), Some(t)) if (f64::from(got.t) - t).abs() < 1e-3 => _ = saw("hit", true),
                (None, None) => _ = saw("miss", true),
                both => return Err(format!("from {from:?} by {step:?}: {both:?}")),
            }
        }
        Ok(())
    });
}
