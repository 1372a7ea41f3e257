//! What is repaired, and what is refused with a typed error.

use wallop::{
    Body, Error, Groups, Mask, Pose, Probes, Shape, World, contains, overlap, ray, sweep,
};

use crate::model::{Model, Piece, v};
use crate::runner::{for_seeds, saw};
use crate::scene::P;

const SQUARE: [[f32; 2]; 4] = [[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [0.0, 8.0]];

fn invalid<T: std::fmt::Debug>(result: Result<T, Error>) -> &'static str {
    match result {
        Err(Error::Invalid { argument, .. }) => argument,
        other => panic!("{other:?}"),
    }
}

#[test]
fn repeated_and_collinear_points_make_no_difference() {
    let [a, b, c, d] = SQUARE;
    let untidy =
        Shape::polygon([a, a, [4.0, 0.0], b, [12.0, 0.0], b, c, c, d, [0.0, 2.0], a]).unwrap();
    let mut edges = 0;
    untidy.figures(|figure| edges += u32::from(matches!(figure, wallop::Figure::Line(_))));
    let whole = wallop::intersection(&untidy, &untidy).unwrap();
    assert_eq!((edges, whole.area, whole.bounds), (4, 64.0, untidy.bounds()));
}

#[test]
fn a_polygon_that_crosses_itself_is_filled_wherever_it_winds_round() {
    for_seeds(500, 10, &["filled"], |dice| {
        let points: Vec<P> = (0..dice.between(4, 9)).map(|_| dice.point()).collect();
        let edges = || points.iter().copied().zip(points.iter().copied().cycle().skip(1));
        let pieces = edges().map(|(a, b)| Piece::new([v(a), v(b)], 0.0, 0)).collect();
        let outline = Model { pieces, slack: 3.0 };
        let shape = Shape::polygon(points.iter().map(|it| it.units()));
        for at in
            (0..20).map(|_| dice.point()).filter(|&it| !outline.nears(&Model::point(v(it)), 0.0))
        {
            let crossing = edges().filter(|(a, b)| (a.y <= at.y) != (b.y <= at.y));
            let on_the_right =
                crossing.filter(|&(a, b)| ((b - a).cross(at - a) > 0) == (a.y < b.y));
            let winding: i64 = on_the_right.map(|(a, b)| (b.y - a.y).signum()).sum();
            let got = shape.as_ref().is_ok_and(|it| contains(it, at.units()).unwrap());
            ensure!(got == saw("filled", winding != 0), "{at:?} in {points:?}");
        }
        Ok(())
    });
}

#[test]
fn a_shape_of_nothing_is_refused() {
    let no_area = Err(Error::NoArea { argument: "points" });
    for points in [&SQUARE[..0], &SQUARE[..1], &SQUARE[..2], &[[0.0, 0.0], [1.0, 1.0], [5.0, 5.0]]]
    {
        assert_eq!(Shape::polygon(points.iter().copied()), no_area);
    }
    assert_eq!(Shape::polygon_with_holes(SQUARE, [SQUARE]), no_area);
    assert_eq!(Shape::chain([[1.0, 1.0]; 3]), Err(Error::NoLength { argument: "points" }));
    assert_eq!(invalid(Shape::compound([] as [Shape; 0])), "parts");
    assert_eq!(Shape::circle([0.0, 0.0], -1.0), Err(Error::Negative { argument: "radius" }));
}

#[test]
fn a_bad_pose_names_its_field() {
    let (shape, mask) = (Shape::polygon(SQUARE).unwrap(), Mask::new(4, 4).unwrap());
    let probes = Probes::new(SQUARE).unwrap();
    let refusal = |pose: Pose| {
        let error = shape.posed(pose).unwrap_err();
        assert_eq!([mask.posed(pose).err(), probes.hits(pose, &shape).err()], [Some(error); 2]);
        error
    };
    for scale in [[0.0, 1.0], [1.0, -0.0]] {
        assert_eq!(invalid::<()>(Err(refusal(Pose::new().scale(scale)))), "scale");
    }
    for bad in [f32::NAN, f32::INFINITY] {
        let pose = Pose::new();
        let poses =
            [pose.pivot([bad, 0.0]), pose.scale([1.0, bad]), pose.turn(bad), pose.at([0.0, bad])];
        let wanted = ["pivot", "scale", "turn", "at"].map(|argument| Error::NotFinite { argument });
        assert_eq!(poses.map(refusal), wanted);
    }
    assert_eq!(refusal(Pose::new().at([3e6, 0.0])), Error::OutOfRange { argument: "at" });
    for pose in [Pose::new().scale([1e6, 1.0]), Pose::new().at([wallop::MAX_COORDINATE, 0.0])] {
        assert_eq!(refusal(pose), Error::OutOfRange { argument: "pose" });
    }
}

#[test]
fn a_bad_point_or_motion_is_named() {
    let (shape, bad) = (Shape::polygon(SQUARE).unwrap(), [f32::NAN, 0.0]);
    let errors = [
        contains(&shape, bad).err(),
        sweep(&shape, bad, &shape).err(),
        ray(bad, [0.0; 2], &shape).err(),
        ray([0.0; 2], bad, &shape).err(),
        shape.at(bad).err(),
        Probes::new([bad]).err(),
        Shape::polygon_with_holes(SQUARE, [[bad]]).err(),
    ];
    let arguments = ["point", "by", "from", "to", "position", "points", "holes"];
    assert_eq!(errors, arguments.map(|argument| Some(Error::NotFinite { argument })));
}

#[test]
fn an_image_of_a_wrong_size_or_length_is_refused() {
    for length in [0, 23, 25, 28] {
        assert_eq!(invalid(Mask::from_rgba(3, 2, &vec![0; length], 1)), "rgba");
    }
    for side in [0, Mask::MAX_SIDE + 1, u32::MAX] {
        assert_eq!(invalid(Mask::new(side, 1)), "width");
        assert_eq!(invalid(Mask::from_rgba(1, side, &[], 1)), "height");
    }
    let mask = Mask::from_rgba(2, 1, &[9, 9, 9, 127, 0, 0, 0, 128], 128).unwrap();
    assert_eq!(
        [i32::MIN, 0, 1, 2, i32::MAX].map(|x| mask.get(x, 0)),
        [false, false, true, false, false]
    );
    let long = Mask::from_fn(Mask::MAX_SIDE, 1, |_, _| true).unwrap();
    for offset in [[i32::MIN, 0], [i32::MAX, 0], [0, i32::MIN], [0, i32::MAX]] {
        assert!(
            !mask.overlaps(&mask, offset)
                && !long.overlaps(&mask, offset)
                && !mask.overlaps(&long, offset)
        );
    }
}

#[test]
fn an_empty_list_of_probes_hits_nothing() {
    let probes = Probes::new([] as [[f32; 2]; 0]).unwrap();
    assert_eq!(probes.hits(Pose::new(), &Shape::polygon(SQUARE).unwrap()).unwrap().count(), 0);
}

#[test]
fn only_a_mask_that_is_in_the_world_can_be_carved_and_only_by_a_good_shape() {
    let (mut world, mask) = (World::new(), Mask::from_fn(4, 4, |_, _| true).unwrap());
    let (dirt, rock) =
        (world.add(Body::solid(&mask)).unwrap(), world.add(Body::solid([9.0; 4])).unwrap());
    assert_eq!(invalid(world.carve(rock, [9.0; 4])), "body");
    assert_eq!(
        world.carve(dirt, [0.0, 0.0, -1.0, 4.0]),
        Err(Error::Negative { argument: "shape" })
    );
    assert!(world.mask(dirt) == Ok(&mask) && world.overlaps(&mask, Groups::SOLID).unwrap());
    assert_eq!(world.carve(dirt, &mask), Ok(16));
    assert!(!overlap(&mask, world.shape(dirt).unwrap()));
    world.remove(dirt).unwrap();
    assert_eq!(world.fill(dirt, &mask), Err(Error::StaleHandle { argument: "body" }));
}
