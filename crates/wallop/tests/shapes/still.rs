//! Points, overlaps, distances and shared areas, against the model.

use wallop::{Probes, closest, contains, distance, intersection, overlap, overlap_inclusive};

use crate::encounter::{Encounter, for_encounters};
use crate::model::{Model, NOISE, Piece, V, around, in_units, nearest, v};
use crate::runner::saw;
use crate::scene::{Area, p};

#[test]
fn a_point_belongs_to_what_is_just_right_of_it_and_below() {
    for_encounters(3000, &["other border", "owned border"], |Encounter { b, .. }, dice| {
        let posed = b.posed();
        for _ in 0..8 {
            let (aside, far) = (p(dice.between(-1, 1), dice.between(-1, 1)), dice.point());
            let point = dice.landmark(b) + dice.pick(&[p(0, 0), p(0, 0), aside, far]);
            let (got, spot) = (contains(posed, point.units()).unwrap(), Model::point(v(point)));
            if !b.model.nears(&spot, 0.0) {
                ensure!(!got, "contains {point:?}, which is outside");
            } else if b.model.sinks_into(&spot) {
                ensure!(got, "lacks {point:?}, which is inside");
            } else if b.model.is_exact() {
                let wanted = b.model.covers(v(point) + V::new(0.02, 2e-7));
                // Along its level tangent, a curve falls away more slowly than any one nudge.
                let is_on_top = |it: &Piece| it.radius > 0.0 && it.bounds[0].y == point.y as f64;
                let is_plain = !b.model.pieces.iter().any(is_on_top);
                ensure!(got == wanted || !is_plain, "contains {point:?} on the border: {got}");
                saw("owned border", got);
                saw("other border", !got);
            }
        }
        Ok(())
    });
}

#[test]
fn probes_hit_where_the_shape_contains_them() {
    for_encounters(500, &["hit"], |Encounter { b, .. }, dice| {
        let points: Vec<_> = (0..dice.between(0, 9)).map(|_| dice.point()).collect();
        let (probes, stance) =
            (Probes::new(points.iter().map(|it| it.units())).unwrap(), dice.stance());
        let placed: Vec<_> = probes.points(stance.pose()).unwrap().collect();
        ensure!(placed.len() == points.len(), "{placed:?} from {points:?}");
        for (&point, &placed) in points.iter().zip(&placed) {
            let error = (in_units(placed) - stance.apply(v(point))).abs().max_element();
            ensure!(error <= 0.5 + NOISE, "{point:?} in {stance:?} is at {placed:?}");
        }
        let wanted = (0..placed.len()).filter(|&it| contains(b.posed(), placed[it]).unwrap());
        let hits: Vec<_> = probes.hits(stance.pose(), b.posed()).unwrap().collect();
        saw("hit", !hits.is_empty());
        ensure!(wanted.eq(hits.iter().copied()), "{hits:?} of {placed:?}");
        Ok(())
    });
}

/// Whether a piece of `thin` that has no inside lies where `whole` is all round it.
fn is_buried(thin: &Model, whole: &Model) -> bool {
    let beside =
        |at: V, way: V| [1.0, -1.0].iter().all(|it| whole.covers(at + way.perp() * 1e-7 * it));
    thin.pieces.iter().filter(|it| it.is_thin()).any(|piece| match piece.corners[..] {
        [from, to] => {
            let way = (to - from).normalize();
            let on_line = whole.corners().filter(|&it| (it - from).perp_dot(to - from) == 0.0);
            let mut spots =
                on_line.chain([from, to]).flat_map(|it| [it + way * 0.1, it - way * 0.1]);
            spots.any(|it| (it - from).dot(it - to) < 0.0 && beside(it, way))
        }
        _ => {
            let at = piece.corners[0];
            let ways = whole.corners().filter_map(|it| (it - at).try_normalize());
            ways.chain([V::X, V::Y, V::NEG_X, V::NEG_Y]).all(|way| beside(at + way * 0.01, way))
        }
    })
}

/// Whether links of the two meet at a point round which the shapes take turns.
fn cross_at_a_joint(a: &Model, b: &Model) -> bool {
    let ends =
        [a, b].map(|it| it.pieces.iter().filter(|it| it.is_thin()).flat_map(|it| &it.corners));
    ends.into_iter().flatten().any(|&at| {
        // The angle at which each piece leaves the point, and whether it is a link.
        let ways = |model: &Model| {
            let (point, mut ways) = (Piece::new([at], 0.0, 0), Vec::new());
            for piece in model.pieces.iter().filter(|it| it.gap(&point) < NOISE) {
                let middle = piece.corners.iter().sum::<V>() / piece.corners.len() as f64;
                let ends = if piece.is_thin() { piece.corners.clone() } else { vec![middle] };
                let ends = ends.into_iter().filter(|&end| end != at);
                ways.extend(ends.map(|end| ((end - at).to_angle(), piece.is_thin())));
            }
            ways
        };
        let (ours, theirs) = (ways(a), ways(b));
        let rise = |angles: [f64; 4]| {
            let turns = angles.map(|it| (it - angles[0] + 1e-13).rem_euclid(std::f64::consts::TAU));
            turns.is_sorted_by(|a, b| a + 1e-12 < *b)
        };
        let links =
            |ways: &[(f64, bool)]| ways.iter().filter(|it| it.1).map(|it| it.0).collect::<Vec<_>>();
        links(&ours).iter().any(|&a| {
            links(&theirs).iter().any(|&b| {
                let mut others = ours.iter().flat_map(|c| theirs.iter().map(|d| (c.0, d.0)));
                others.any(|(c, d)| rise([a, b, c, d]) || rise([a, d, c, b]))
            })
        })
    })
}

#[test]
fn shapes_overlap_when_their_insides_meet_and_touch_when_their_borders_do() {
    let situations = ["apart", "flush", "in a seam", "sunk"];
    for_encounters(8000, &situations, |scene @ Encounter { a, b, .. }, _| {
        let (overlaps, touches) =
            (overlap(a.posed(), b.posed()), overlap_inclusive(a.posed(), b.posed()));
        let (a, b) = (&a.model, &b.model);
        ensure!(touches || !overlaps, "they overlap and do not touch");
        if saw("apart", !a.nears(b, 0.0)) {
            ensure!(!touches, "they touch at a distance of {}", a.gap(b));
        } else if saw("sunk", a.sinks_into(b)) {
            ensure!(overlaps, "no overlap at a depth of {}", a.gap(b));
        } else if saw("flush", scene.slack() == 0.0) {
            let wanted = saw("in a seam", is_buried(a, b) || is_buried(b, a));
            let wanted = wanted || cross_at_a_joint(a, b);
            ensure!(touches, "flush shapes do not touch");
            ensure!(overlaps == wanted, "flush shapes overlap: {overlaps}");
        }
        Ok(())
    });
}

#[test]
fn the_closest_points_lie_on_their_parts_at_the_least_distance() {
    for_encounters(5000, &["apart", "meeting"], |scene @ Encounter { a, b, .. }, _| {
        let (got, wanted) = (closest(a.posed(), b.posed()), a.model.gap(&b.model).max(0.0));
        let length = distance(a.posed(), b.posed());
        let Some(got) = got else {
            ensure!(wanted.is_infinite() && length.is_infinite(), "nothing, for {wanted}");
            return Ok(());
        };
        let (units, [on_a, on_b]) = (f64::from(got.distance) * 256.0, got.points.map(in_units));
        ensure!(got.distance == length, "{got:?} against {length}");
        ensure!(
            (units - wanted).abs() <= scene.slack() + 1e-6 * (1.0 + wanted),
            "{got:?} for {wanted}"
        );
        let touches = saw("meeting", overlap_inclusive(a.posed(), b.posed()));
        ensure!(saw("apart", units > 0.0) != touches, "{got:?}, and touching is {touches}");
        ensure!((on_a.distance(on_b) - units).abs() < 0.25, "the points are not so far: {got:?}");
        for (side, it) in [a, b].into_iter().enumerate() {
            ensure!(
                it.model.part(got.parts[side]).has(got.points[side], 0.05),
                "off the shape: {got:?}"
            );
        }
        Ok(())
    });
}

/// The outlines that pairs of pieces share, with curves as polygons of `swell` times their radius.
fn shared_outlines(a: &Model, b: &Model, swell: f64) -> Vec<Vec<V>> {
    let pairs = a.pairs_within(b, 0.0).filter(|(a, b)| a.gap(b) < -NOISE);
    let pairs = pairs.map(|(a, b)| if b.is_thin() { (b, a) } else { (a, b) });
    let pairs = pairs.filter(|(_, window)| !window.is_thin());
    pairs.map(|(it, window)| it.faceted(swell).clipped(&window.faceted(swell))).collect()
}

fn sum_round(outlines: &[Vec<V>], measure: fn(V, V) -> f64) -> f64 {
    let edges = outlines.iter().flat_map(|it| it.iter().zip(it.iter().cycle().skip(1)));
    edges.map(|(&from, &to)| measure(from, to)).sum()
}

#[test]
fn an_intersection_is_what_clipping_leaves() {
    for_encounters(3000, &["tight bounds"], |scene @ Encounter { a, b, .. }, _| {
        let got = intersection(a.posed(), b.posed());
        ensure!(got.is_some() == overlap(a.posed(), b.posed()), "{got:?} disagrees with overlap");
        let Some(got) = got else { return Ok(()) };
        let (a, b, bounds) = (&a.model, &b.model, Area::of(got.bounds));
        ensure!(a.has(got.point, 0.75) && b.has(got.point, 0.75), "off the shapes: {got:?}");
        ensure!(
            (0..=1).contains(&(nearest(in_units(got.point)).y - bounds.min.y)),
            "not on top: {got:?}"
        );

        let [inner, outer] = [1.0, 1.001].map(|swell| shared_outlines(a, b, swell));
        let [least, most] = [&inner, &outer].map(|it| sum_round(it, V::perp_dot) / 2.0);
        let rim = sum_round(&outer, V::distance) + 8.0 * scene.slack();
        let (area, doubt) =
            (f64::from(got.area) * 65_536.0, 0.03 * most + (scene.slack() + 0.25) * rim + 1e-3);
        let is_comparable = scene.slack() == 0.0 || least > doubt;
        ensure!(
            (least - doubt..=most + doubt).contains(&area) || !is_comparable,
            "an area of {area} for {least}"
        );

        if let Some([min, max]) = around(inner.concat()).filter(|_| scene.slack() == 0.0) {
            let holds = |[a, b]: [V; 2], [c, d]: [V; 2]| (a - c).max(d - b).max_element() < 1e-3;
            let ours = [v(bounds.min), v(bounds.max)];
            ensure!(holds(ours, [min, max]), "{bounds:?} leaves out some of {min} to {max}");
            if saw("tight bounds", !a.has_thin_piece() && !b.has_thin_piece()) {
                let [min, max] = around(outer.concat()).unwrap();
                ensure!(
                    holds([min.floor(), max.ceil()], ours),
                    "{bounds:?} is beyond {min} to {max}"
                );
            }
        }
        Ok(())
    });
}
