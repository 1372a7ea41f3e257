//! The cull and the taut search, against Dijkstra's algorithm over every pair of corners.

use alloc::vec;

use fastrand::Rng;
use wallop::{Body, Groups, Shape, Vec2};

use super::*;

fn shortest(roadmap: &Roadmap, from: Units, to: Units) -> Option<f64> {
    let points: Vec<Units> =
        [from, to].into_iter().chain(roadmap.corners.iter().map(|it| it.at)).collect();
    let (mut costs, mut open) =
        (vec![f64::INFINITY; points.len()], Vec::from_iter(0..points.len()));
    costs[0] = 0.0;
    while let Some(at) = (0..open.len()).min_by(|&a, &b| costs[open[a]].total_cmp(&costs[open[b]]))
    {
        let at = open.swap_remove(at);
        for &next in &open {
            let cost = costs[at] + length(points[next] - points[at]);
            if cost < costs[next] && roadmap.obstacles.is_clear(points[at], points[next]) {
                costs[next] = cost;
            }
        }
    }
    costs[1].is_finite().then_some(costs[1] / 256.0)
}

#[test]
fn no_way_between_corners_is_shorter() {
    let (mut turning, mut cut_off) = (0, 0);
    for seed in 0..60 {
        let (mut rng, mut world) = (Rng::with_seed(seed), World::new());
        // On a coarse grid, so that many things are flush, in line, or just a walker apart.
        let mut point =
            |reach: i32| Vec2::new(rng.i32(0..reach) as f32, rng.i32(0..reach) as f32) * 8.0;
        for index in 0..if seed % 3 == 0 { 90 } else { 45 } {
            let (at, size) = (point(36), point(4) + Vec2::new(8.0, 8.0));
            let shape = match (seed % 3, index % 9) {
                (1.., 0) => Shape::circle(at, size.x / 2.0),
                (1.., 1) => Shape::chain([at, at + point(9) + Vec2::new(8.0, 0.0)]),
                _ => Shape::rect([at.x, at.y, size.x, size.y]),
            };
            world.add(Body::solid(shape.unwrap())).unwrap();
        }
        let footprint = [Footprint::Box([16.0, 16.0].into()), Footprint::Circle(4.0)]
            [usize::from(seed % 6 == 2)];
        let mut roadmap = Roadmap::new(&world, footprint, Groups::SOLID).unwrap();
        for _ in 0..12 {
            let [from, to] =
                [(); 2].map(|()| crate::aabb::on_lattice(point(48) - Vec2::new(40.0, 40.0)));
            if roadmap.obstacles.is_free(from) && roadmap.obstacles.is_free(to) {
                let (found, best) = (roadmap.path(from, to).unwrap(), shortest(&roadmap, from, to));
                let gap =
                    found.as_ref().zip(best).map(|(path, best)| f64::from(path.length()) - best);
                assert_eq!(found.is_some(), best.is_some(), "seed {seed}");
                assert!(gap.is_none_or(|it| it.abs() < 1e-3), "seed {seed}: {gap:?}");
                turning += usize::from(found.as_ref().is_some_and(|it| it.points().len() > 3));
                cut_off += usize::from(found.is_none());
            }
        }
    }
    assert!(turning > 80 && cut_off > 3, "{turning} turning and {cut_off} cut off");
}
