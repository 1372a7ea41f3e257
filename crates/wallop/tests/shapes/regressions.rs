//! The faults that the properties have found, each in its simplest scene.

use wallop::{Body, Error, Filter, Groups, Shape, Vec2, World, contains, sweep};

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
    let push = wallop::contact(Shape::rect([0.0; 4])?, wall).map(|it| it.push);
    assert_eq!(push, Some(Vec2::new(4.0, 0.0)));
    Ok(())
}

#[test]
fn a_point_that_leaves_along_a_seam_goes_no_further_than_the_end_of_it() -> Outcome {
    let wall = Shape::compound([[-90.0, -50.0, 100.0, 50.0], [-90.0, 0.0, 100.0, 50.0]])?;
    for x in [0.0, -0.3125, -2.203125, -17.0] {
        let push = wallop::contact(Shape::rect([x, 0.0, 0.0, 0.0])?, &wall).map(|it| it.push);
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
    let comb = Shape::mask(wallop::Mask::from_fn(16, 16, |x, _| x % 4 == 0)?);
    let ends = [[-4.0, -4.0], [20.0, 20.0]];
    let [forth, back] =
        [Shape::capsule(ends[0], ends[1], 0.0)?, Shape::capsule(ends[1], ends[0], 0.0)?];
    let wanted = sweep(&forth, [1.0, 0.0], &comb)?;
    assert!(wanted.is_some_and(|it| it.inside));
    assert_eq!(sweep(&back, [1.0, 0.0], &comb)?, wanted);
    Ok(())
}
