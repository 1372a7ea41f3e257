//! What must make no difference: the order, a mirror, the place, and keeping a pose.

use wallop::{Shape, Vec2, contact, sweep};

use crate::encounter::{Answers, Encounter, alike, for_encounters, is_close};
use crate::runner::{Verdict, saw};
use crate::scene::{Area, P, p};

/// The answers that no tie can change. `back` takes a place in the second scene to the first.
fn agree(ours: &Answers, theirs: &Answers, back: impl Fn(P) -> P) -> Verdict {
    let both = [ours, theirs];
    saw("overlap", ours.overlap);
    saw("hit", ours.sweep.is_some_and(|it| !it.inside));
    alike("overlap and touch", both, |it| (it.overlap, it.touch))?;
    alike("sweep", both, |it| it.sweep.map(|it| it.inside))?;
    let close = |what: &str, measure: fn(&Answers) -> Option<f32>| {
        let [ours, theirs] = both.map(|it| measure(it).unwrap_or(-1.0));
        ensure!(is_close(ours, theirs), "{what}: {ours} against {theirs}");
        Ok(())
    };
    close("distance", |it| it.closest.map(|it| it.distance))?;
    close("time", |it| it.sweep.map(|it| it.t))?;
    let bounds = [
        ours.shared.map(|it| Area::of(it.bounds)),
        theirs.shared.map(|it| Area::of(it.bounds).mapped(&back)),
    ];
    alike("shared bounds", bounds, |it| it)
}

#[test]
fn swapping_the_shapes_gives_the_opposite_answers() {
    for_encounters(3000, &["hit", "overlap"], |scene @ Encounter { a, by, b }, _| {
        let (ours, theirs) = (scene.answers(), Answers::new(b.posed(), *by * -1, a.posed()));
        agree(&ours, &theirs, |it| it)?;
        // Of two shapes with the very same bounds, the first goes up.
        if a.posed().bounds() != b.posed().bounds() {
            let pushes = [ours.contact.map(|it| it.push), theirs.contact.map(|it| -it.push)];
            alike("push", pushes, |it| it)?;
        }
        Ok(())
    });
}

#[test]
fn swapping_the_shapes_turns_the_normal_of_a_sweep_round() {
    for_encounters(6000, &["hit"], |Encounter { a, by, b }, _| {
        let ours = sweep(a.posed(), by.units(), b.posed()).unwrap();
        let theirs = sweep(b.posed(), -by.units(), a.posed()).unwrap();
        if let (Some(ours), Some(theirs)) = (ours, theirs) {
            saw("hit", !ours.inside);
            ensure!(are_as_good(ours.normal, -theirs.normal, *by), "{ours:?} against {theirs:?}");
        }
        Ok(())
    });
}

/// Two faces that oppose a motion alike are a tie.
pub(crate) fn are_as_good(normal: Vec2, other: Vec2, by: P) -> bool {
    let by = Vec2::new(by.x as f32, by.y as f32);
    (normal - other).dot(by).abs() <= 1e-5 * by.length()
}

#[test]
fn a_mirrored_scene_gives_mirrored_answers() {
    for_encounters(3000, &["hit", "overlap"], |scene @ Encounter { a, by, b }, _| {
        let flip = |it: P| p(-it.x, it.y);
        let mirrored = Encounter { a: a.mirrored(), by: flip(*by), b: b.mirrored() };
        let (ours, theirs) = (scene.answers(), mirrored.answers());
        agree(&ours, &theirs, flip)?;
        if let (Some(ours), Some(theirs)) = (ours.sweep, theirs.sweep) {
            let normal = Vec2::new(-theirs.normal.x, theirs.normal.y);
            ensure!(are_as_good(ours.normal, normal, *by), "{ours:?} against {theirs:?}");
        }
        Ok(())
    });
}

#[test]
fn a_mirrored_contact_is_as_deep() {
    for_encounters(2000, &["contact"], |Encounter { a, b, .. }, _| {
        let mirrored = contact(a.mirrored().posed(), b.mirrored().posed());
        if let (Some(ours), Some(theirs)) = (contact(a.posed(), b.posed()), mirrored) {
            saw("contact", true);
            ensure!(
                (ours.depth - theirs.depth).abs() <= 1.5 / 256.0,
                "{ours:?} against {theirs:?}"
            );
        }
        Ok(())
    });
}

#[test]
fn the_place_in_the_world_changes_no_bit() {
    for_encounters(2000, &["hit", "overlap"], |scene @ Encounter { a, by, b }, dice| {
        let far = (1 << 29) - (1 << 21);
        let shift = p(dice.between(-far, far), far * dice.sign());
        let [a, b] = [a, b].map(|it| it.posed().moved_by(shift.units()).unwrap());
        let both = [scene.answers(), Answers::new(a, *by, b)];
        agree(&both[0], &both[1], |it| it - shift)?;
        alike("closest", both, |it| it.closest.map(|it| (it.distance, it.parts)))?;
        alike("contact", both, |it| it.contact.map(|it| (it.normal, it.depth, it.push, it.parts)))?;
        alike("area", both, |it| it.shared.map(|it| it.area))?;
        alike("sweep", both, |it| it.sweep.map(|it| (it.t, it.normal, it.parts)))
    });
}

#[test]
fn a_kept_shape_answers_as_the_posed_one_did() {
    for_encounters(3000, &["hit", "overlap"], |scene @ Encounter { a, by, b }, _| {
        let kept = [a, b].map(|it| Shape::from(it.posed()));
        alike("bounds", [kept[0].bounds(), a.posed().bounds()], |it| it)?;
        let both = [scene.answers(), Answers::new((&kept[0]).into(), *by, (&kept[1]).into())];
        agree(&both[0], &both[1], |it| it)?;
        if let [Some(ours), Some(theirs)] = both.map(|it| it.contact) {
            ensure!(
                (ours.depth - theirs.depth).abs() <= 1.5 / 256.0,
                "{ours:?} against {theirs:?}"
            );
        }
        if let [Some(ours), Some(theirs)] = both.map(|it| it.sweep) {
            ensure!(are_as_good(ours.normal, theirs.normal, *by), "{ours:?} against {theirs:?}");
        }
        Ok(())
    });
}
