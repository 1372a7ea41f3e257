//! Whether a normal is that of a face which stops a sweep, and not one that is buried or invented.

use wallop::Vec2;

use crate::model::{Model, Piece, V, direction, v};
use crate::runner::Verdict;
use crate::scene::P;
use crate::specimen::Specimen;

/// In units. A gap of less than this is contact.
const FLUSH: f64 = 1e-4;

/// In units. How far the mover is slid along a face, to see what is there.
const SLIDE: f64 = 0.1;

/// Two answers for one sweep may differ in their normals only if each is that of a face it meets.
pub(crate) fn are_true_faces(
    (a, by, b): (&Specimen, P, &Specimen),
    t: f32,
    normals: [Vec2; 2],
) -> Verdict {
    if (normals[0] - normals[1]).length() < 1e-5 {
        return Ok(());
    }
    let on_stairs = normals.map(|it| may_be_of_stairs([a, b], it));
    let (a, by, b) = (a.as_rounded(), v(by), b.as_rounded());
    let a = a.moved(by * moment_of_contact(&a, by, &b, t.into()));
    let pairs: Vec<_> = a.pairs_within(&b, FLUSH).filter(|(a, b)| a.gap(b) < FLUSH).collect();
    for (normal, on_stairs) in normals.map(direction).into_iter().zip(on_stairs) {
        let is_true = is_true_face(&pairs, by, normal) || (on_stairs && normal.dot(by) < 0.0);
        ensure!(is_true, "no face that it meets has the normal {normal}");
    }
    Ok(())
}

/// Whether a normal may be that of the slope which the stairs of a mask depict, and so of no pixel's
/// side. `feedback/masks.rs` holds those to the true slope.
pub(crate) fn may_be_of_stairs(shapes: [&Specimen; 2], normal: Vec2) -> bool {
    normal.x != 0.0 && normal.y != 0.0 && shapes.iter().any(|it| it.has_mask())
}

/// The moment near `t` at which `a` goes into `b`, more closely than an `f32` says.
fn moment_of_contact(a: &Model, by: V, b: &Model, t: f64) -> f64 {
    let (start, mut late) = ((t - 1e-6).max(0.0), t + 1e-6 + 2.0 / by.length());
    let has_sunk = |t: f64| a.swept(by * start, by * t).sinks_into(b);
    if t == 0.0 || !has_sunk(late) {
        // What is only pinched is so at a corner, and those lie on the lattice.
        let longest = by.abs().max_element();
        let on_lattice = (t * longest).round() / longest;
        return if (on_lattice - t).abs() < 1e-7 { on_lattice } else { t };
    }
    let mut early = start;
    while (late - early) * by.length() > 1e-8 {
        let middle = early.midpoint(late);
        *(if has_sunk(middle) { &mut late } else { &mut early }) = middle;
    }
    early
}

fn is_true_face(pairs: &[(&Piece, &Piece)], by: V, normal: V) -> bool {
    let gap_after = |(a, b): (&Piece, &Piece), shift: V| {
        Piece::new(a.corners.iter().map(|&it| it + shift), a.radius, a.part).gap(b)
    };
    let is_free = |shift: V| pairs.iter().all(|&pair| gap_after(pair, shift) > -FLUSH);
    // The slides in which two pieces stay face to face.
    let slides = |normal: V| {
        [SLIDE, -SLIDE].map(|it| normal.perp() * it).into_iter().filter(move |&slide| {
            pairs.iter().any(|&(a, b)| {
                let doubt = FLUSH + 2e-7 * (a.size() + b.size());
                (a.reach(-normal) + b.reach(normal)).abs() < doubt
                    && (a.radius + b.radius > 0.0 || gap_after((a, b), slide) < FLUSH)
            })
        })
    };
    let opposes = |normal: &V| normal.dot(by) < -1e-9;
    // Where the mover fits exactly, it can slide along no face, and still meets one.
    let is_tight = || {
        let edges = pairs.iter().flat_map(|(a, b)| a.edges().chain(b.edges().map(|(a, b)| (b, a))));
        let normals = edges.filter_map(|(from, to)| (to - from).perp().try_normalize());
        !normals.filter(opposes).flat_map(slides).any(is_free)
    };
    // A face that it touches between the ends cannot be buried.
    let is_mid_face =
        slides(normal).count() == 2 && pairs.iter().all(|(a, b)| a.radius + b.radius == 0.0);
    opposes(&normal)
        && (is_mid_face
            || slides(normal).any(is_free)
            || (slides(normal).next().is_some() && is_tight()))
}
