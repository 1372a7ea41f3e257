//! Shapes as large as the world, at its ends, and in absurd poses. Overflow checks are on.

use wallop::{Body, Error, Filter, Groups, Pose, Posed, Probes, Shape, World};

use crate::dice::Dice;
use crate::encounter::Answers;
use crate::runner::{Verdict, for_seeds, saw, without_panic};
use crate::scene::{Area, P, p};
use crate::specimen::{Recipe, Specimen};

const END: i64 = 1 << 29;

fn far_point(dice: &mut Dice) -> P {
    let [x, y] = [(); 2].map(|()| {
        let any = dice.between(-END, END);
        dice.pick(&[END, -END, END - 1, 1 - END, 0, any, any])
    });
    p(x, y)
}

fn vast(dice: &mut Dice) -> Recipe {
    let [a, b, c] = [(); 3].map(|()| far_point(dice));
    let room = END - [a.x, a.y, b.x, b.y].map(i64::abs).into_iter().max().unwrap();
    match dice.between(0, 5) {
        0 => Recipe::of_box(Area::around(&[a, b])),
        1 => Recipe::Capsule([a, b], room >> 8 << 8),
        2 => Recipe::Capsule([p(0, 0), p(0, 0)], END),
        3 => Recipe::Capsule([p(a.x / 2, a.y / 2), p(b.x / 2, b.y / 2)], dice.pick(&[1, END / 2])),
        4 if a != b && b != c => Recipe::Chain(vec![a, b, c]),
        5 if (b - a).cross(c - a) != 0 => Recipe::Convex(vec![a, b, c]),
        _ => Recipe::Rect(a, a),
    }
}

/// Asks everything, and holds the answers to each other.
fn is_sound(a: Posed, by: P, b: Posed) -> Verdict {
    let got = Answers::new(a, by, b);
    let overlaps =
        [got.contact.is_some(), got.shared.is_some(), got.sweep.is_some_and(|it| it.inside)];
    ensure!(overlaps == [saw("overlap", got.overlap); 3], "{overlaps:?} against {}", got.overlap);
    ensure!(got.touch == got.closest.is_some_and(|it| it.distance == 0.0), "{:?}", got.closest);
    ensure!(!format!("{got:?}").contains("NaN") && !format!("{got:?}").contains("inf"), "{got:?}");
    // An `f32` holds every unit only up to 65,536 px.
    if let Some(moved) =
        got.contact.filter(|it| it.depth < 65_536.0).and_then(|it| a.moved_by(it.push).ok())
    {
        ensure!(!wallop::overlap(moved, b), "it is not out: {:?}", got.contact);
    }
    let (mut world, mut hits) = (World::new(), Vec::new());
    world.add(Body::solid(b)).unwrap();
    world.add(Body::plank(b)).unwrap();
    world
        .sweep_all(a, by.units(), Filter::new(Groups::SOLID).planks_from_above(), &mut hits)
        .unwrap();
    let hit = world.sweep(a, by.units(), Groups::SOLID).unwrap();
    ensure!(hit.is_some() == saw("hit", got.sweep.is_some()), "{hit:?} against {:?}", got.sweep);
    Ok(())
}

#[test]
fn shapes_may_span_the_whole_range() {
    for_seeds(1500, 10, &["hit", "overlap"], |dice| {
        dice.zoom_in();
        let [a, b] = [(); 2].map(|()| Specimen::plain(vast(dice)));
        let (small, by) = (dice.specimen(), far_point(dice));
        let (at, is_small) = (dice.landmark(&b), dice.one_in(3));
        let ours =
            small.posed().moved_by(at.units()).ok().filter(|_| is_small).unwrap_or(a.posed());
        without_panic(|| {
            is_sound(ours, by, b.posed())?;
            let gap = a.model.gap(&b.model);
            let overlaps = wallop::overlap(a.posed(), b.posed());
            ensure!(
                gap.abs() < 0.01 || overlaps == (gap < 0.0),
                "an overlap is {overlaps} at {gap}"
            );
            let (from, to) = (far_point(dice).units(), far_point(dice).units());
            let inside = wallop::ray(from, to, b.posed()).unwrap().is_some_and(|it| it.inside);
            ensure!(!inside || wallop::contains(b.posed(), from).unwrap(), "a ray from {from:?}");
            Ok(())
        })
        .map_err(|fault| {
            let a =
                if is_small { format!("{small:?} at {at:?}, or {a:?}") } else { format!("{a:?}") };
            format!("{fault}\n  a: {a}\n  by: {by:?}\n  b: {b:?}")
        })
    });
}

fn absurd_pose(dice: &mut Dice) -> Pose {
    let sizes = [f32::MAX, 1e30, 1e9, 1e5, 3000.0, 1.0, 1.0, 1e-3, 1e-9, 1e-30, 1e-45];
    let [x, y] = [(); 2].map(|()| dice.pick(&sizes) * dice.sign() as f32);
    let turn = dice.pick(&[0.0, 90.0, 33.0, 1e-30, 1e-5, 89.99999, 999_999.0, 1e20, f32::MIN]);
    let [pivot, at] = [(); 2].map(|()| if dice.one_in(4) { far_point(dice) } else { dice.point() });
    let pose = Pose::new().scale(dice.pick(&[[x, y], [x, x]])).turn(turn);
    pose.pivot(pivot.units().to_pixels()).at(at.units().to_pixels())
}

#[test]
fn an_absurd_pose_is_refused_or_works() {
    for_seeds(1000, 10, &["hit", "overlap", "refused"], |dice| {
        dice.zoom_in();
        let (a, b, by) = (dice.specimen(), dice.specimen(), dice.motion());
        let poses = [absurd_pose(dice), absurd_pose(dice)];
        without_panic(|| {
            let hits = Probes::new([[0.0, 0.0], [9.0, -3.0]])
                .unwrap()
                .hits(poses[0], b.posed())
                .map(Iterator::count);
            ensure!(
                matches!(hits, Ok(_) | Err(Error::OutOfRange { argument: "pose" })),
                "{hits:?}"
            );
            let mut kept = a.shape.clone();
            for pose in poses {
                match kept.posed(pose) {
                    Err(error) => ensure!(
                        saw("refused", error == Error::OutOfRange { argument: "pose" }),
                        "{error}"
                    ),
                    Ok(posed) => {
                        is_sound(posed, by, b.posed())?;
                        let mut world = World::new();
                        let body = world.add(Body::solid(posed)).unwrap();
                        _ = world.carve(body, b.posed());
                        let actor = world.add(Body::actor([0.0, -9.0, 4.0, 8.0])).unwrap();
                        world.move_by(actor, [3.0, 20.0]).unwrap();
                        wallop::Mask::new(9, 9).unwrap().fill(posed);
                        kept = Shape::from(posed);
                    }
                }
            }
            Ok(())
        })
        .map_err(|fault| {
            format!("{fault}\n  a: {:?}\n  in: {poses:?}\n  by: {by:?}\n  b: {b:?}", a.recipe)
        })
    });
}
