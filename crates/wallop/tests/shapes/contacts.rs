//! The way out of an overlap.

use wallop::{Penetration, contact, overlap};

use crate::encounter::{BLUR, Encounter, for_encounters};
use crate::model::{V, direction, in_units, nearest};
use crate::runner::{Verdict, saw};

fn for_contacts(
    seeds: u64,
    situations: &[&str],
    property: impl Fn(&Encounter, Penetration) -> Verdict,
) {
    for_encounters(seeds, situations, |scene @ Encounter { a, b, .. }, _| {
        let got = contact(a.posed(), b.posed());
        ensure!(
            saw("contact", got.is_some()) == overlap(a.posed(), b.posed()),
            "{got:?} disagrees with overlap"
        );
        got.map_or(Ok(()), |got| property(scene, got).map_err(|fault| format!("{fault}: {got:?}")))
    });
}

#[test]
fn moving_out_by_a_contact_parts_the_shapes() {
    for_contacts(3000, &["contact"], |Encounter { a, b, .. }, got| {
        ensure!((got.normal.length() - 1.0).abs() < 1e-6 && got.depth > 0.0, "no way out");
        for shift in [got.push, got.normal * got.depth] {
            ensure!(
                !overlap(a.posed().moved_by(shift).unwrap(), b.posed()),
                "{shift:?} leaves an overlap"
            );
        }
        ensure!(!a.model.moved(in_units(got.push)).sinks_into(&b.model), "the model overlaps");
        let rounding = in_units(got.push) - in_units(got.normal * got.depth);
        ensure!(rounding.abs().max_element() < 0.55, "the push is not the normal times the depth");
        Ok(())
    });
}

#[test]
fn a_contact_point_is_where_its_parts_touch_afterwards() {
    for_contacts(3000, &["contact"], |Encounter { a, b, .. }, got| {
        ensure!(b.model.part(got.parts[1]).has(got.point, 0.05), "not on the second shape");
        let moved = a.model.part(got.parts[0]).moved(in_units(got.push));
        ensure!(moved.has(got.point, BLUR), "not on the first shape");
        Ok(())
    });
}

#[test]
fn convex_shapes_part_by_the_shortest_way() {
    for_contacts(6000, &["contact", "convex"], |scene @ Encounter { a, b, .. }, got| {
        if saw("convex", a.is_convex() && b.is_convex()) {
            let (depth, least) = (f64::from(got.depth) * 256.0, -a.model.gap(&b.model));
            let has_many_corners = [a, b].iter().any(|it| it.model.corners().count() > 64);
            let spare = if has_many_corners { 1.5 + least / 4.0 } else { 1.5 };
            ensure!((depth - least).abs() <= scene.slack() + spare, "{depth} for {least}");
        }
        Ok(())
    });
}

#[test]
fn no_place_on_an_axis_or_a_diagonal_or_on_the_way_is_free_and_nearer() {
    for_contacts(1500, &["contact"], |Encounter { a, b, .. }, got| {
        let depth = f64::from(got.depth) * 256.0;
        let compass = (0..8).map(|eighth| V::from_angle(f64::from(eighth * 45).to_radians()));
        for way in compass.chain([direction(got.normal)]) {
            for share in [0.1, 0.3, 0.6, 0.9] {
                let shift = nearest(way * (depth - 3.0).max(0.0) * share);
                let moved = a.posed().moved_by(shift.units()).unwrap();
                // A place that only just fits may lie between the steps of a slanted line.
                let is_on_axis = (way.x * way.y).abs() < 1e-9;
                let is_free = !overlap(moved, b.posed())
                    && (is_on_axis || wallop::distance(moved, b.posed()) > 1.5 / 256.0);
                ensure!(!is_free, "{shift:?} is enough");
            }
        }
        Ok(())
    });
}
