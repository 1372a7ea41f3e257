//! Holds the mover's fast path along faces to the path that defines sliding.

use alloc::format;
use alloc::string::String;

use fastrand::Rng;

use crate::fast_paths::FastPath;
use crate::geometry::{Shape, View};
use crate::math::{Anchor, Bounds, Units};
use crate::mover::ActorSettings;
use crate::step::Contacts;
use crate::store::Body;
use crate::world::World;

/// Scenes reach about this many units from the origin, so that a unit at a time is fast enough.
const SPAN: i64 = 256;

/// Up to `reach` units either way, on a grid of `grid` units.
fn vector(rng: &mut Rng, grid: i64, reach: i64) -> Units {
    let lines = reach / grid;
    Units::new(rng.i64(-lines..=lines), rng.i64(-lines..=lines)) * grid
}

/// A shape, and the numbers that it was made from.
fn shape(rng: &mut Rng, grid: i64) -> Option<(Shape, String)> {
    let at = vector(rng, grid, SPAN);
    let points = [(); 4].map(|()| at + vector(rng, grid, SPAN));
    let radius = (rng.i64(1..=SPAN / 2 / grid) * grid) as f32 / 256.0;
    let (shape, name) = match rng.u32(0..8) {
        0 | 1 => (
            Shape::rect(Bounds::spanning(points[0], points[1])),
            format!("rect {:?}", &points[..2]),
        ),
        2 | 3 => (Shape::polygon(points), format!("polygon {points:?}")),
        4 | 5 => (Shape::chain(points), format!("chain {points:?}")),
        6 => (Shape::circle(at, radius), format!("circle {at:?} {radius}")),
        _ => (
            Shape::capsule(at, points[0], radius),
            format!("capsule {at:?} {:?} {radius}", points[0]),
        ),
    };
    Some((shape.ok()?, name))
}

#[test]
fn a_face_at_a_time_gives_the_bits_of_a_unit_at_a_time() {
    let soak = std::env::var("WALLOP_SOAK").map_or(1, |times| times.parse().unwrap());
    let mut slides = 0;
    for seed in 0..700 * soak {
        let rng = &mut Rng::with_seed(seed);
        let grid = [1, 1, 8, 32][rng.usize(..4)];
        let mut world = World::new();
        let mut scene = String::new();
        for _ in 0..rng.u32(2..9) {
            let Some((shape, name)) = shape(rng, grid) else { continue };
            let body = if rng.u32(..3) == 0 { Body::plank(shape) } else { Body::solid(shape) };
            scene += &format!("\n{:?} {name}", body.role);
            world.add(body).unwrap();
        }
        let settings = ActorSettings::default()
            .view(if rng.u32(..4) == 0 { View::Top } else { View::Side })
            .max_slope([45.0, 45.0, 45.0, 20.0, 60.0, 89.0][rng.usize(..6)])
            .step(rng.u32(..3) as f32 / 16.0)
            .nudge(rng.u32(..2) as f32 / 8.0);
        let size = Units::new(rng.i64(1..=64 / grid), rng.i64(1..=64 / grid)) * grid;
        let body = match seed % 700 {
            ..500 => Body::actor(Bounds::sized(Units::ZERO, size)),
            _ => Body::round_actor(Units::ZERO, size.to_pixels().x),
        };
        let actor = world.add(body.settings(settings)).unwrap();
        let mut contacts = Contacts::new();
        for turn in 0..40 {
            if turn % 4 == 0 {
                world.teleport(actor, Anchor::Corner, vector(rng, grid, SPAN)).unwrap();
            }
            let (from, by) = (world.bounds(actor).unwrap(), vector(rng, grid, SPAN));
            let slow = FastPath::AlongFace
                .without(|| world.preview_move(actor, by, &mut contacts).unwrap());
            let (fast, is_taken) = FastPath::AlongFace.watch(|| world.move_by(actor, by).unwrap());
            assert_eq!(fast, slow, "seed {seed}: {from:?} by {by:?}, {settings:?}{scene}");
            slides += u32::from(is_taken && contacts.iter().any(|it| it.bounds != fast.bounds));
        }
    }
    assert!(slides > 2000, "only {slides} moves slid by the shortcut");
}
