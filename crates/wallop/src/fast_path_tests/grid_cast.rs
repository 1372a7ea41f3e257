use super::Maze;
use crate::fast_paths::FastPath;
use crate::geometry::Shape;
use crate::groups::Groups;
use crate::math::{Anchor, Bounds, Units, Vec2};
use crate::shots::{Shot, ShotReport, Shots, Target};

#[test]
fn a_sweep_among_blocks_is_the_general_sweep() {
    let mut hits = [0; 3];
    for seed in 0..400 {
        let mut maze = Maze::new(seed);
        for turn in 0..300 {
            let (at, by, size) = (maze.vector(9), maze.vector(2), maze.vector(1));
            let size = Units::new(size.x.abs(), size.y.abs()) + Units::splat(maze.grain);
            let shape = match turn % 3 {
                0 => Shape::circle(at, 0.0),
                1 => Shape::circle(at, size.to_pixels().x / 2.0),
                _ => Shape::rect(Bounds::new(Anchor::Corner, at, size).unwrap()),
            };
            let sweep = || match turn % 2 {
                0 => maze.world.sweep(shape.as_ref().unwrap(), by, Groups::SOLID),
                _ => {
                    maze.world.sweep(shape.as_ref().unwrap(), by.to_pixels() * 1.001, Groups::SOLID)
                }
            };
            let (hit, is_taken) = FastPath::GridCast.watch(sweep);
            assert_eq!(hit, FastPath::GridCast.without(sweep), "seed {seed}, turn {turn}");
            hits[turn % 3] += usize::from(is_taken);
        }
    }
    assert!(hits.iter().all(|&count| count > 1500), "{hits:?}");
}

/// A shot with many layers round it is culled another way, too.
#[test]
fn shots_among_blocks_hit_as_by_the_general_path() {
    let mut hits = 0;
    for seed in 0..200 {
        let mut maze = Maze::new(seed);
        let shot = |index: u32| {
            let off = Vec2::new(maze.random.f32(), maze.random.f32()) * (seed % 2) as f32;
            let (at, by) =
                (maze.vector(9).to_pixels() + off, maze.vector(1).to_pixels() - off / 3.0);
            let shot = match index % 3 {
                2 => Shot::rect([at.x, at.y, 3.0, 1.0]),
                radius => Shot::circle(at, radius as f32),
            };
            shot.by(by).bounces(index % 2)
        };
        let shots: Vec<_> = (0..500).map(shot).collect();
        let fire = |world: &_| {
            let (mut report, targets) = (ShotReport::new(), [None::<Target>; 0]);
            Shots::new()
                .resolve(&shots, |_, &it| Some(it), targets, Some(world), &mut report)
                .unwrap();
            report
        };
        let mut crowded = maze.world.clone();
        for _ in 0..20 {
            crowded.add_layer(crate::store::TileLayer::new(Units::ZERO, maze.cell).unwrap());
        }
        let (report, is_taken) = FastPath::GridCast.watch(|| fire(&maze.world));
        let general = FastPath::GridCast.without(|| fire(&crowded));
        let first_other = report.hits.iter().zip(&general.hits).find(|(ours, its)| ours != its);
        assert!(report == general, "seed {seed}: {first_other:#?}");
        hits += if is_taken { report.hits.len() } else { 0 };
    }
    assert!(hits > 20_000, "{hits}");
}
