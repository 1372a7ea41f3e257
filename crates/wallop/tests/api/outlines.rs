//! A mask's outline, hull and probe points, against its pixels.

use fastrand::Rng;
use wallop::{Error, Mask, Pose, Shape, Vec2, contains, distance};

/// Noise, which has holes, islands in them and pixels that touch by corners, and smooth blobs.
fn masks() -> impl Iterator<Item = Mask> {
    (0..40).map(|seed| {
        let mut random = Rng::with_seed(seed);
        let (width, height, share) =
            (random.u32(1..80), random.u32(1..24), 0.2 + random.f32() * 0.7);
        let discs =
            [(); 9].map(|_| [random.u32(0..width), random.u32(0..height), random.u32(2..9)]);
        let in_disc = |x: u32, y: u32, [cx, cy, r]: [u32; 3]| {
            x.abs_diff(cx).pow(2) + y.abs_diff(cy).pow(2) < r * r
        };
        Mask::from_fn(width, height, |x, y| match seed % 2 {
            0 => random.f32() < share || (x, y) == (0, 0),
            _ => discs.iter().filter(|&&disc| in_disc(x, y, disc)).count() % 2 == 1,
        })
        .unwrap()
    })
}

fn pixels(mask: &Mask) -> impl Iterator<Item = (i32, i32, Vec2)> + use<> {
    let (width, height) = (mask.width() as i32, mask.height() as i32);
    (-1..=height).flat_map(move |y| {
        (-1..=width).map(move |x| (x, y, Vec2::new(x as f32 + 0.5, y as f32 + 0.5)))
    })
}

fn closed(points: &[Vec2]) -> impl Iterator<Item = Vec2> {
    points.iter().chain(points.first()).copied()
}

fn area(points: &[Vec2]) -> f32 {
    points.iter().zip(closed(points).skip(1)).map(|(a, b)| a.x * b.y - a.y * b.x).sum::<f32>() / 2.0
}

#[test]
fn an_exact_outline_holds_the_set_pixels_and_no_others() {
    for mask in masks() {
        let shape = Shape::outline_of(&mask, 0.0).unwrap();
        for (x, y, centre) in pixels(&mask) {
            assert_eq!(contains(&shape, centre), Ok(mask.get(x, y)), "{mask:?} at {x}, {y}");
        }
        let islands = mask.outline(0.0).unwrap();
        let holes = || islands.iter().flat_map(|island| &island.holes).map(|hole| area(hole));
        let borders = || islands.iter().map(|island| area(&island.border));
        assert!(borders().all(|area| area > 0.0) && holes().all(|area| area < 0.0));
        assert_eq!(borders().chain(holes()).sum::<f32>(), mask.count() as f32);
    }
}

#[test]
fn a_simplified_outline_stays_within_its_tolerance_and_loses_no_ring() {
    let rings = |mask: &Mask, tolerance| -> Vec<Vec<Vec2>> {
        let islands = mask.outline(tolerance).unwrap().into_iter();
        islands.flat_map(|island| island.holes.into_iter().chain([island.border])).collect()
    };
    for (mask, tolerance) in masks().zip([0.5, 1.0, 3.0].into_iter().cycle()) {
        let (exact, simple) = (rings(&mask, 0.0), rings(&mask, tolerance));
        assert_eq!(exact.len(), simple.len());
        for (exact, simple) in exact.iter().zip(&simple) {
            let line = Shape::chain(closed(simple)).unwrap();
            for corner in exact {
                let stray = distance(&line, Shape::circle(*corner, 0.0).unwrap());
                assert!(simple.len() >= 3 && stray <= tolerance + 1e-4, "{mask:?}: {stray}");
            }
        }
        Shape::outline_of(&mask, tolerance).unwrap();
    }
}

#[test]
fn stairs_become_a_slope() {
    let ramp = Mask::from_fn(100, 100, |x, y| x <= y).unwrap();
    assert_eq!(ramp.outline(0.0).unwrap()[0].border.len(), 202);
    assert_eq!(ramp.outline(1.0).unwrap()[0].border.len(), 3);
}

#[test]
fn the_hull_is_convex_holds_every_pixel_and_has_its_corners_on_them() {
    for mask in masks() {
        let hull = mask.hull();
        let is_inside = |point: Vec2| {
            hull.iter().zip(closed(&hull).skip(1)).all(|(&a, b)| area(&[a, b, point]) >= 0.0)
        };
        let set = pixels(&mask).filter(|&(x, y, _)| mask.get(x, y));
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(Vec2::from);
        let corners: Vec<_> =
            set.flat_map(|(_, _, centre)| corners.map(|it| centre + it)).collect();
        assert!(corners.iter().all(|&corner| is_inside(corner)), "{mask:?}");
        assert!(hull.len() >= 4 && hull.iter().all(|corner| corners.contains(corner)), "{mask:?}");
    }
}

#[test]
fn probes_are_distinct_set_pixels_on_the_edge() {
    for mask in masks() {
        let is_on_edge = |x: i32, y: i32| {
            let sides = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            mask.get(x, y) && sides.iter().any(|&(x, y)| !mask.get(x, y))
        };
        let on_edge = pixels(&mask).filter(|&(x, y, _)| is_on_edge(x, y)).count();
        for count in [0, 12, usize::MAX] {
            let probes = mask.probes(count);
            let points = probes.points(Pose::new()).unwrap();
            let mut chosen: Vec<_> = points.map(|point| (point.x as i32, point.y as i32)).collect();
            chosen.sort_unstable();
            chosen.dedup();
            assert_eq!(chosen.len(), count.min(on_edge));
            assert!(chosen.iter().all(|&(x, y)| is_on_edge(x, y)));
            assert_eq!(probes.hits(Pose::new(), &mask).unwrap().count(), chosen.len());
        }
    }
}

#[test]
fn the_first_probes_are_the_tips() {
    let cross = Mask::from_fn(21, 21, |x, y| x == 10 || y == 10).unwrap();
    let tips: Vec<[f32; 2]> =
        cross.probes(4).points(Pose::new()).unwrap().map(Vec2::into).collect();
    assert_eq!(tips, [[10.5, 20.5], [10.5, 0.5], [0.5, 10.5], [20.5, 10.5]]);
}

#[test]
fn a_blank_mask_has_no_outline_and_a_bad_tolerance_is_refused() {
    let blank = Mask::new(70, 3).unwrap();
    assert_eq!((blank.outline(1.0), blank.hull()), (Ok(vec![]), vec![]));
    assert_eq!(blank.probes(5).points(Pose::new()).unwrap().len(), 0);
    assert_eq!(Shape::outline_of(&blank, 1.0), Err(Error::NoArea { argument: "mask" }));
    assert_eq!(blank.outline(-1.0), Err(Error::Negative { argument: "tolerance" }));
    assert_eq!(blank.outline(f32::NAN), Err(Error::NotFinite { argument: "tolerance" }));
}
