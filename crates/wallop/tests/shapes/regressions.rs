//! The faults that the properties have found, each in its simplest scene.

use wallop::{
    Body, Error, Filter, Groups, Mask, Pose, Rect, Shape, Units, Vec2, World, contact, contains,
    intersection, overlap, sweep,
};

type Outcome = Result<(), Error>;

const FROM_ABOVE: Filter = Filter::new(Groups::NONE).planks_from_above();

#[test]
fn a_sweep_that_starts_inside_gives_a_point_in_both_shapes() -> Outcome {
    let kite = Shape::polygon([[0.0, -2.0], [2.0, -1.0], [5.0, 3.0], [0.0, 5.0]])?;
    let pill = Shape::capsule([2.0, 1.0], [-4.0, 1.0], 3.0)?;
    let point = sweep(&kite, [0.0, -9.0], &pill)?.unwrap().point;
    assert!(contains(&kite, point)? && contains(&pill, point)?);
    Ok(())
}

#[test]
fn a_line_whose_tip_is_on_a_chain_cannot_be_thrust_through_it() -> Outcome {
    let spear = Shape::chain([[-8.0, 0.0], [0.0, 0.0]])?;
    for joint in [0.0, 2.0] {
        let fence = Shape::chain([[0.0, -4.0], [0.0, joint], [0.0, 4.0]])?;
        for (a, by, b) in [(&spear, 20.0, &fence), (&fence, -20.0, &spear)] {
            assert_eq!(sweep(a, [by, 0.0], b)?.map(|it| (it.t, it.inside)), Some((0.0, false)));
            assert_eq!(sweep(a, [-by, 0.0], b)?, None);
        }
    }
    Ok(())
}

#[test]
fn a_ray_that_starts_in_a_seam_starts_inside() -> Outcome {
    let mut world = World::new();
    world.add(Body::solid([0.0, 0.0, 8.0, 8.0]))?;
    world.add(Body::solid([8.0, 0.0, 8.0, 8.0]))?;
    let hit = world.ray([8.0, 4.0], [30.0, 5.0], Groups::SOLID)?.unwrap();
    assert_eq!((hit.inside, hit.normal), (true, Vec2::ZERO));
    Ok(())
}

#[test]
fn a_landing_on_a_compound_plank_names_the_part() -> Outcome {
    let mut world = World::new();
    world.add(Body::plank(Shape::compound([[0.0, 0.0, 8.0, 2.0], [20.0, 0.0, 8.0, 2.0]])?))?;
    for shape in [Shape::rect([22.0, -8.0, 4.0, 4.0])?, Shape::circle([24.0, -6.0], 2.0)?] {
        assert_eq!(world.sweep(shape, [0.0, 9.0], FROM_ABOVE)?.unwrap().collider.part, 1);
    }
    Ok(())
}

#[test]
fn no_shape_lands_on_the_tip_of_a_steep_plank() -> Outcome {
    let mut world = World::new();
    world.add(Body::plank(Shape::chain([[0.0, 0.0], [2.0, 8.0]])?))?;
    let wedge = Shape::polygon([[-4.0, -1.0], [0.0, -5.0], [4.0, -1.0]])?;
    assert_eq!(world.sweep(wedge, [0.0, 4.0], FROM_ABOVE)?, None);
    Ok(())
}

#[test]
fn a_ray_of_no_length_in_a_seam_is_inside() -> Outcome {
    let mut world = World::new();
    world.add(Body::solid([0.0, 0.0, 8.0, 8.0]))?;
    world.add(Body::solid([8.0, 0.0, 8.0, 8.0]))?;
    assert_eq!(world.ray([8.0, 4.0], [8.0, 4.0], Groups::SOLID)?.map(|it| it.inside), Some(true));
    assert_eq!(world.ray([8.0, 0.0], [8.0, 0.0], Groups::SOLID)?, None);
    Ok(())
}

#[test]
fn a_tip_at_a_seam_of_a_corridor_that_just_fits_meets_the_ceiling() -> Outcome {
    let mut world = World::new();
    for rect in [[0.0, 0.0, 2.0, 1.0], [2.0, 0.0, 2.0, 1.0], [0.0, 3.0, 4.0, 1.0]] {
        world.add(Body::solid(rect))?;
    }
    let hit = world.sweep(Shape::chain([[1.0, 3.0], [2.0, 1.0]])?, [-1.0, -0.01], Groups::SOLID)?;
    assert_eq!(hit.map(|it| (it.t, it.normal)), Some((0.0, Vec2::new(0.0, 1.0))));
    Ok(())
}

#[test]
fn a_point_in_a_seam_a_million_pixels_long_is_soon_out() -> Outcome {
    let wall = Shape::compound([[-8.0, -1e6, 8.0, 2e6], [0.0, -1e6, 4.0, 2e6]])?;
    let push = contact(Shape::rect([0.0; 4])?, wall).map(|it| it.push);
    assert_eq!(push, Some(Vec2::new(4.0, 0.0)));
    Ok(())
}

#[test]
fn a_point_that_leaves_along_a_seam_goes_no_further_than_the_end_of_it() -> Outcome {
    let wall = Shape::compound([[-90.0, -50.0, 100.0, 50.0], [-90.0, 0.0, 100.0, 50.0]])?;
    for x in [0.0, -0.3125, -2.203125, -17.0] {
        let push = contact(Shape::rect([x, 0.0, 0.0, 0.0])?, &wall).map(|it| it.push);
        assert_eq!(push, Some(Vec2::new(10.0 - x, 0.0)));
    }
    Ok(())
}

#[test]
fn a_line_that_falls_end_on_at_a_corner_of_a_plank_lands_on_its_tip() -> Outcome {
    let mut world = World::new();
    world.add(Body::plank(Shape::polygon([[-40.0, -4.0], [0.0, 0.0], [8.0, 6.0]])?))?;
    let needle = Shape::chain([[0.0, -13.0], [0.0, -10.0]])?;
    let hit = world.sweep(needle, [0.0, 20.0], FROM_ABOVE)?;
    assert_eq!(hit.map(|it| (it.t, it.point)), Some((0.5, Vec2::ZERO)));
    Ok(())
}

#[test]
fn a_laser_gives_the_same_point_whichever_end_comes_first() -> Outcome {
    let comb = Shape::mask(Mask::from_fn(16, 16, |x, _| x % 4 == 0)?);
    let ends = [[-4.0, -4.0], [20.0, 20.0]];
    let [forth, back] =
        [Shape::capsule(ends[0], ends[1], 0.0)?, Shape::capsule(ends[1], ends[0], 0.0)?];
    let wanted = sweep(&forth, [1.0, 0.0], &comb)?;
    assert!(wanted.is_some_and(|it| it.inside));
    assert_eq!(sweep(&back, [1.0, 0.0], &comb)?, wanted);
    Ok(())
}

#[test]
fn chains_that_cross_at_a_corner_of_both_overlap_and_those_that_turn_back_only_touch() -> Outcome {
    let vee = Shape::chain([[-4.0, -4.0], [0.0, 0.0], [4.0, -4.0]])?;
    let through = Shape::chain([[1.0, -5.0], [0.0, 0.0], [3.0, 5.0]])?;
    let shared = intersection(&vee, &through).map(|it| it.bounds.rect());
    assert_eq!(shared, Some(Rect::new(0.0, 0.0, 0.0, 0.0)));
    assert!(overlap(&vee, &through) && overlap(&through, &vee));
    for ends in
        [[[1.0, -5.0], [-1.0, -5.0]], [[5.0, -1.0], [-5.0, -1.0]], [[2.0, -2.0], [0.0, 5.0]]]
    {
        let back = Shape::chain([ends[0], [0.0, 0.0], ends[1]])?;
        assert!(!overlap(&vee, &back) && !overlap(&back, &vee), "{ends:?}");
    }
    Ok(())
}

#[test]
fn a_chain_cannot_lie_between_a_shape_and_its_spike() -> Outcome {
    let (body, spike) =
        (Shape::rect([-4.0, -2.0, 4.0, 4.0])?, Shape::chain([[0.0, 0.0], [5.0, 1.0]])?);
    let fence = Shape::chain([[0.0, -9.0], [0.0, 9.0]])?;
    assert!(!overlap(&body, &fence) && !overlap(&spike, &fence));
    assert!(overlap(Shape::compound([&body, &spike])?, &fence));
    Ok(())
}

#[test]
fn a_chain_shares_a_seam_and_not_the_edge_that_follows() -> Outcome {
    let step = Shape::compound([[0.0, -2.0, 3.0, 2.0], [1.0, 0.0, 8.0, 2.0]])?;
    let shared = intersection(Shape::chain([[-5.0, 0.0], [20.0, 0.0]])?, step).unwrap();
    assert_eq!((shared.bounds.rect(), shared.area), (Rect::new(1.0, 0.0, 2.0, 0.0), 0.0));
    Ok(())
}

#[test]
fn a_sliver_between_two_rows_of_the_lattice_has_its_area() -> Outcome {
    let ball = Shape::circle([0.0, 0.0], 8.0)?;
    let shared = intersection(&ball, ball.at(Units::new(0, 16 * 256 - 1))?).unwrap();
    // A thin lens is two thirds of the box round it, which is 1 unit by 2 * sqrt(2048).
    let wanted = 4.0 / 3.0 * 2048.0_f32.sqrt() / 65_536.0;
    assert!((shared.area / wanted - 1.0).abs() < 0.03, "{shared:?} for {wanted}");
    Ok(())
}

#[test]
fn in_an_inner_corner_the_face_that_most_opposes_counts_however_the_shape_is_cut() -> Outcome {
    let (wall, floor) = ([4.0, 0.0, 1.0, 4.0], [0.0, 4.0, 4.0, 1.0]);
    let cuts = [
        Shape::polygon([[4.0, 0.0], [5.0, 0.0], [5.0, 5.0], [0.0, 5.0], [0.0, 4.0], [4.0, 4.0]])?,
        Shape::compound([wall, floor, [4.0, 4.0, 1.0, 1.0]])?,
        Shape::compound([floor, [4.0, 0.0, 1.0, 5.0]])?,
        Shape::compound([wall, [0.0, 4.0, 5.0, 1.0]])?,
    ];
    for corner in cuts {
        let mut world = World::new();
        world.add(Body::solid(&corner))?;
        for mover in [Shape::rect([3.0, 3.0, 1.0, 1.0])?, Shape::circle([3.5, 3.5], 0.5)?] {
            for (by, normal) in [([2.0, 1.0], [-1.0, 0.0]), ([1.0, 2.0], [0.0, -1.0])] {
                let (by, normal) = (Vec2::from(by), Some(Vec2::from(normal)));
                let start = mover.at(by * -0.5)?;
                assert_eq!(sweep(start, by, &corner)?.map(|it| it.normal), normal);
                assert_eq!(world.sweep(start, by, Groups::SOLID)?.map(|it| it.normal), normal);
            }
        }
    }
    Ok(())
}

#[test]
fn a_ball_that_is_partly_through_a_plank_passes_its_joints() -> Outcome {
    let mut world = World::new();
    for x in [0.0, 16.0] {
        world.add(Body::plank([x, 0.0, 16.0, 4.0]))?;
    }
    let fall = |x, y| world.sweep(Shape::circle([x, y], 5.0)?, [4.0, 4.0], FROM_ABOVE);
    assert_eq!(fall(12.0, -4.5)?, None);
    assert_eq!(fall(14.0, -7.0)?.map(|it| (it.t, it.point)), Some((0.5, Vec2::new(16.0, 0.0))));
    // The end of the whole plank is no joint.
    assert_eq!(fall(-4.0, -4.5)?.map(|it| it.point), Some(Vec2::ZERO));
    Ok(())
}

#[test]
fn a_mask_that_is_a_box_is_left_by_as_short_a_way_as_the_box() -> Outcome {
    let (mask, rect) = (Mask::from_fn(1, 2, |_, _| true)?, Shape::rect([0.0, 0.0, 1.0, 2.0])?);
    let line = Shape::chain([[-3.5, 3.0], [3.5, 0.0]])?;
    let [ours, theirs] = [contact(&line, &mask), contact(&line, &rect)].map(Option::unwrap);
    assert!((ours.depth - theirs.depth).abs() <= 1.5 / 256.0, "{ours:?} against {theirs:?}");
    Ok(())
}

#[test]
fn a_mirror_is_exact_for_a_mask_that_was_rounded_by_halves() -> Outcome {
    let (mask, half) = (Mask::from_fn(2, 2, |_, _| true)?, Pose::new().scale([0.5, 0.5]));
    let kept = Shape::from(mask.posed(half.pivot([1.0 / 256.0, 0.0]).at([5.0, 0.0]))?);
    let Rect { x, y, w, h } = kept.bounds().rect();
    let mirrored = kept.posed(Pose::new().scale([-1.0, 1.0]))?;
    assert_eq!(mirrored.bounds().rect(), Rect::new(-x - w, y, w, h));
    Ok(())
}

#[test]
fn a_wall_that_is_scaled_to_no_thickness_still_stops_everything() -> Outcome {
    let walls = [
        Shape::rect([-1.0, -32.0, 2.0, 64.0])?,
        Shape::ellipse([-1.0, -32.0, 2.0, 64.0])?,
        Shape::polygon([[-1.0, -32.0], [1.0, -32.0], [0.0, 0.0], [1.0, 32.0], [-1.0, 32.0]])?,
        Shape::from(Mask::from_fn(2, 64, |x, y| (x + y) % 2 == 0)?.at([-1.0, -32.0])?),
    ];
    for (wall, turn) in walls.iter().flat_map(|it| [0.0, 7.0, 30.0].map(|turn| (it, turn))) {
        let wall = wall.posed(Pose::new().scale([1e-4, 1.0]).turn(turn))?;
        let mut world = World::new();
        world.add(Body::solid(wall))?;
        for y in (-40..=40).map(|it| it as f32 / 4.0) {
            assert!(world.ray([-20.0, y], [20.0, y], Groups::SOLID)?.is_some(), "{turn} {y}");
            assert!(sweep(Shape::circle([-20.0, y], 1.0)?, [40.0, 0.0], wall)?.is_some());
            let actor = world.add(Body::actor([-20.0, y, 1.0, 1.0]))?;
            assert!(world.move_by(actor, [40.0, 0.0])?.blocked.right(), "{turn} {y}");
        }
    }
    Ok(())
}
