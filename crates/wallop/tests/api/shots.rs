//! What the properties of shots leave out: settings, lanes, forgetting, extremes and bad input.

use wallop::{
    Body, Boxes, BroadPhase, Error, Groups, ItemError, ItemList, MAX_COORDINATE, Mask, Pose, Rect,
    Shape, Shot, ShotHit, ShotReport, Shots, Span, Struck, Target, Units, Vec2, World,
};

fn try_resolve(
    shots: &mut Shots,
    batch: &[Shot],
    targets: &[Target],
    report: &mut ShotReport,
) -> Result<(), ItemError> {
    shots.resolve(batch, |_, &shot| Some(shot), targets.iter().copied(), None, report)
}

fn resolve(shots: &mut Shots, batch: &[Shot], targets: &[Target]) -> ShotReport {
    let mut report = ShotReport::new();
    try_resolve(shots, batch, targets, &mut report).unwrap();
    report
}

fn only_hit(shot: Shot, targets: &[Target], world: Option<&World>) -> Option<ShotHit> {
    let mut report = ShotReport::new();
    let targets = targets.iter().copied();
    Shots::new().resolve(&[shot], |_, &shot| Some(shot), targets, world, &mut report).unwrap();
    assert!(report.hits.len() <= 1);
    report.hits.pop()
}

#[test]
fn touching_is_a_hit_only_when_asked_for() {
    let imp = [Target::rect([10.0, 2.0, 8.0, 8.0])];
    let skims = Shot::circle([0.0, 0.0], 2.0).by([40.0, 0.0]);
    let rests = Shot::rect([6.0, 4.0, 4.0, 4.0]);
    let misses = Shot::circle([0.0, -1.0 / 256.0], 2.0).by([40.0, 0.0]);
    assert_eq!(resolve(&mut Shots::new(), &[skims, rests, misses], &imp).hits, []);
    let hits = resolve(&mut Shots::new().inclusive(true), &[skims, rests, misses], &imp).hits;
    let hits: Vec<_> = hits.iter().map(|hit| (hit.shot, hit.t, hit.normal)).collect();
    assert_eq!(hits, [(1, 0.0, Vec2::new(-1.0, 0.0)), (0, 0.25, Vec2::new(0.0, -1.0))]);
}

#[test]
fn the_point_is_where_a_moving_target_has_got_to() {
    let imp = Target::circle([50.0, -20.0], 8.0).by([0.0, 40.0]);
    let hit = only_hit(Shot::circle([0.0, 0.0], 2.0).by([80.0, 0.0]), &[imp], None).unwrap();
    assert!(hit.t <= 0.5 && (hit.point - Vec2::new(42.0, 0.0)).length() < 0.01, "{hit:?}");
}

#[test]
fn a_shield_guards_the_side_that_its_pose_puts_it_on_and_no_point_slips_between_parts() {
    let knight = Boxes::new()
        .with("body", [-8.0, -16.0, 16.0, 16.0])
        .with("head", [-8.0, -24.0, 16.0, 8.0])
        .with_shield("shield", [6.0, -12.0, 2.0, 12.0]);
    let struck = |facing: f32, y: f32| {
        let target = Target::boxes(&knight, Pose::new().scale([facing, 1.0]).at([100.0, 0.0]));
        let hit = only_hit(Shot::point([0.0, y]).by([200.0, 0.0]), &[target.takes(1)], None);
        hit.map(|hit| (hit.struck, hit.point.x, hit.filled))
    };
    assert_eq!(struck(1.0, -4.0), Some((Struck::Target { target: 0, part: 0 }, 92.0, true)));
    assert_eq!(struck(-1.0, -4.0), Some((Struck::Guarded { target: 0, part: 2 }, 92.0, false)));
    assert_eq!(struck(-1.0, -20.0), Some((Struck::Target { target: 0, part: 1 }, 92.0, true)));
    assert!(struck(1.0, -16.0).is_some() && struck(1.0, -24.0).is_none());
}

#[test]
fn a_shot_flies_through_a_hole_in_a_mask_of_the_world() {
    let cover = Mask::from_fn(8, 32, |_, y| !(12..20).contains(&y)).unwrap();
    let mut world = World::new();
    world.add(Body::solid(Shape::mask(cover))).unwrap();
    let at = |y| only_hit(Shot::circle([-12.0, y], 2.0).by([40.0, 0.0]), &[], Some(&world));
    assert_eq!((at(6.0).map(|hit| hit.t), at(14.0)), (Some(0.25), None));
}

#[test]
fn a_shot_in_a_lane_meets_the_street_by_its_plan_and_its_heights() {
    let mut world = World::new();
    let low = Span::new(0.0, 16.0).unwrap();
    let barrel = world.add(Body::solid([50.0, 100.0, 20.0, 10.0]).height(low)).unwrap();
    world.add(Body::solid([190.0, 0.0, 8.0, 200.0])).unwrap();
    let fly = |at: [f32; 2], by: [f32; 2], lane: f32| {
        let hit = only_hit(Shot::circle(at, 2.0).by(by).lane(lane, 5.0), &[], Some(&world))?;
        let is_barrel = matches!(hit.struck, Struck::Scenery(it) if it.body() == Some(barrel));
        Some((is_barrel, hit.t, <[f32; 2]>::from(hit.point), <[f32; 2]>::from(hit.normal)))
    };
    let (left, up) = ([-1.0, 0.0], [0.0, -1.0]);
    assert_eq!(fly([-2.0, -8.0], [200.0, 0.0], 96.0), Some((true, 0.25, [50.0, -8.0], left)));
    assert_eq!(fly([-2.0, -8.0], [200.0, 0.0], 95.0), Some((false, 0.95, [190.0, -8.0], left)));
    assert_eq!(fly([-2.0, -18.0], [100.0, 0.0], 105.0), None);
    assert_eq!(fly([50.0, -38.0], [20.0, 40.0], 105.0), Some((true, 0.5, [60.0, -16.0], up)));
    assert_eq!(fly([50.0, -38.0], [44.0, 40.0], 105.0), None);
    assert_eq!(fly([60.0, -8.0], [0.0, 0.0], 105.0), Some((true, 0.0, [60.0, -8.0], up)));

    let thug = |lane: f32| {
        Target::rect([10.0, -30.0, 8.0, 30.0]).depth(Span::new(lane - 5.0, lane + 5.0).unwrap())
    };
    let knife = Shot::point([0.0, -20.0]).by([40.0, 0.0]).lane(50.0, 5.0);
    let hit = only_hit(knife, &[thug(60.0), thug(59.0)], Some(&world)).unwrap();
    assert_eq!(hit.struck, Struck::Target { target: 1, part: 0 });
}

#[test]
fn a_laser_hits_again_only_once_it_has_been_missing_forgotten_or_rewound() {
    let laser = [Shot::capsule([0.0, 0.0], [100.0, 100.0], 1.0).pierce(u32::MAX).id(7)];
    let imps = [Target::circle([50.0, 50.0], 4.0), Target::circle([50.0, 20.0], 4.0)];
    let (mut shots, fresh) = (Shots::new(), Shots::new());
    let count = |shots: &mut Shots| resolve(shots, &laser, &imps).hits.len();
    assert_eq!([count(&mut shots), count(&mut shots)], [1, 0]);
    resolve(&mut shots, &[], &imps);
    assert_eq!(shots, fresh);
    assert_eq!([count(&mut shots), count(&mut shots)], [1, 0]);
    shots.forget(7);
    assert_eq!([count(&mut shots), count(&mut shots)], [1, 0]);
    let saved = shots.clone();
    shots.clone_from(&fresh);
    assert_eq!(count(&mut shots), 1);
    shots.clone_from(&saved);
    resolve(&mut shots, &laser, &[]);
    assert_eq!(count(&mut shots), 0);
}

#[test]
fn shots_cross_the_whole_world_and_tell_one_unit_from_the_next() {
    let edge = MAX_COORDINATE;
    let thin = |x| {
        Target::new(
            wallop::Bounds::new(wallop::Anchor::Corner, Units::new(x, -9), Units::new(1, 18))
                .unwrap(),
        )
    };
    let mut targets = vec![thin(-999), thin(-1000), thin(-998)];
    targets.extend((1..40).map(|it| Target::circle([it as f32 * 5e4, 9.0], 4.0)));
    let shot = Shot::point([-edge, 0.0]).by([edge, 0.0]);
    let mut batch = vec![Shot::point([0.0, -99.0]); 999];
    batch.push(shot);
    let hits = resolve(&mut Shots::new(), &batch, &targets).hits;
    assert_eq!((hits.len(), hits[0].struck), (1, Struck::Target { target: 1, part: 0 }));

    let giant = Shot::circle([-edge / 2.0; 2], edge / 2.0).by([edge; 2]).grazes(true).id(0);
    let rushing = Target::circle([edge / 2.0; 2], edge / 2.0).by([-edge; 2]).graze(edge);
    let t = only_hit(giant, &[rushing], None).unwrap().t;
    assert!((t - (1.0 - 0.5_f32.sqrt()) / 2.0).abs() < 1e-6, "{t}");
}

#[test]
fn a_hundred_thousand_shots_on_one_spot_are_dealt_by_shot_then_by_target() {
    let batch = vec![Shot::circle([0.0, 0.0], 2.0); 100_000];
    let targets = [Target::circle([1.0, 0.0], 4.0).takes(30_000); 3];
    let hits = resolve(&mut Shots::new(), &batch, &targets).hits;
    assert_eq!(hits.len(), 90_000);
    for (shot, hit) in hits.iter().enumerate() {
        let struck = Struck::Target { target: shot / 30_000, part: 0 };
        assert_eq!((hit.shot, hit.struck, hit.filled), (shot, struck, shot % 30_000 == 29_999));
    }
}

#[test]
fn a_bad_shot_is_named_wherever_it_is_and_the_batch_changes_nothing() {
    let (nan, edge, spot) = (f32::NAN, MAX_COORDINATE, [5000.0, 5000.0]);
    let (not_finite, out_of_range, negative) = (
        |argument| Error::NotFinite { argument },
        |argument| Error::OutOfRange { argument },
        |argument| Error::Negative { argument },
    );
    let no_id =
        Error::Invalid { argument: "id", expected: "given to a shot that pierces or grazes" };
    let faults = [
        (Shot::point([nan, 0.0]), not_finite("center")),
        (Shot::point([0.0, f32::NEG_INFINITY]), not_finite("center")),
        (Shot::point(Units::new(0, (1 << 29) + 1)), out_of_range("center")),
        (Shot::point(Units::new(i64::MIN, 0)), out_of_range("center")),
        (Shot::point(spot).by([0.0, nan]), not_finite("by")),
        (Shot::point([-edge * 0.75, 0.0]).by([edge * 1.5, 0.0]), out_of_range("by")),
        (Shot::circle(spot, -0.5).by([9.0, 9.0]), negative("radius")),
        (Shot::circle(spot, f32::NEG_INFINITY), not_finite("radius")),
        (Shot::circle([edge, 0.0], 1.0), out_of_range("radius")),
        (Shot::capsule(spot, [nan, 0.0], 1.0), not_finite("to")),
        (Shot::rect([5000.0, 0.0, 1.0, -1.0]), negative("rect")),
        (Shot::point(spot).lane(nan, 1.0), not_finite("lane")),
        (Shot::point(spot).lane(0.0, -1.0), negative("reach")),
        (
            Shot::point(spot).pierce(0),
            Error::Invalid { argument: "pierce", expected: "at least 1" },
        ),
        (Shot::point(spot).pierce(2), no_id),
        (Shot::point(spot).grazes(true), no_id),
    ];
    let row: Vec<_> = (0..20).map(|it| Target::rect([it as f32 * 20.0, 0.0, 8.0, 8.0])).collect();
    let piercing = |id| Shot::point([2.0, 2.0]).pierce(9).id(id);
    for targets in [&row[..0], &row[..1], &row] {
        let mut shots = Shots::new();
        let mut report = resolve(&mut shots, &[piercing(0)], &row);
        let before = (shots.clone(), report.clone());
        for (place, (bad, error)) in faults.into_iter().enumerate() {
            let (mut batch, index) = ((1..700).map(piercing).collect::<Vec<_>>(), place * 43);
            batch[index] = bad;
            let refusal = try_resolve(&mut shots, &batch, targets, &mut report).unwrap_err();
            assert_eq!(
                (refusal.list, refusal.index, refusal.error),
                (ItemList::Bullets, index, error)
            );
            assert!((&shots, &report) == (&before.0, &before.1));
        }
    }
}

#[test]
fn a_bad_target_or_box_is_named() {
    let (good, shape) =
        (Target::circle([0.0, 0.0], 1.0), Shape::rect([0.0, 0.0, 4.0, 4.0]).unwrap());
    let bad_boxes = Boxes::new().with("", [0.0, 0.0, -1.0, 0.0]);
    let faults = [
        (good.by([f32::NAN, 0.0]).groups(Groups::NONE), "`by` is NaN or infinite"),
        (good.at([MAX_COORDINATE, 0.0]), "`position` reaches past ±2097152 px"),
        (good.graze(-1.0), "`margin` must not be negative"),
        (Target::posed(&shape, Pose::new().turn(f32::NAN)), "`turn` is NaN or infinite"),
        (Target::boxes(&bad_boxes, Pose::new()), "`shape` must not be negative"),
    ];
    for (bad, message) in faults {
        let refusal = try_resolve(&mut Shots::new(), &[], &[good, bad], &mut ShotReport::new());
        assert_eq!(refusal.unwrap_err().to_string(), format!("in `targets[1]`, {message}"));
    }

    let (mut pairs, good) = (vec![[1, 2]], Rect::default());
    let bad = Rect { y: f32::NAN, ..good };
    let refusal =
        BroadPhase::new().pairs_between([good], [good, good, bad], &mut pairs).unwrap_err();
    assert_eq!((refusal.list, refusal.index, pairs), (ItemList::Second, 2, vec![[1, 2]]));
}
