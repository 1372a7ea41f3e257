//! The street as a floor plan, with x along it and y across its lanes, and who waits on it.

use wallop::{Body, Error, Groups, Rect, Span, World};

use super::cast::Breed::{self, Boss, Robot, Runner};

pub(super) const ROAD: Rect = Rect::new(-200.0, 114.0, 1800.0, 60.0);
pub(super) const PIT: Rect = Rect::new(900.0, ROAD.y, 64.0, 28.0);
pub(super) const CRATES: [Rect; 2] =
    [Rect::new(226.0, 120.0, 26.0, 12.0), Rect::new(500.0, 142.0, 26.0, 12.0)];
pub(super) const CRATE_HEIGHT: f32 = 16.0;
/// The edges of the screen, which stop only the heroes.
pub(super) const FENCE: Groups = Groups::from_bits(4);

pub(super) fn build() -> Result<World, Error> {
    let (mut world, underground) = (World::new(), Span::new(-400.0, 0.0)?);
    let (pit_end, pit_front) = (PIT.x + PIT.w, PIT.y + PIT.h);
    // The pit is nothing but a gap between these.
    for slab in [
        Rect { w: PIT.x - ROAD.x, ..ROAD },
        Rect { x: pit_end, w: ROAD.x + ROAD.w - pit_end, ..ROAD },
        Rect { y: pit_front, h: ROAD.h - PIT.h, ..PIT },
    ] {
        world.add(Body::solid(slab).height(underground))?;
    }
    for y in [ROAD.y - 20.0, ROAD.y + ROAD.h] {
        world.add(Body::solid(Rect { y, h: 20.0, ..ROAD }))?;
    }
    for crate_ in CRATES {
        world.add(Body::solid(crate_).height(Span::new(0.0, CRATE_HEIGHT)?))?;
    }
    Ok(world)
}

/// The side of the screen from which a robot walks in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wing {
    Behind,
    Ahead,
}

#[derive(Debug)]
pub(super) struct Wave {
    pub(super) name: &'static str,
    /// Where the left of the screen stops for it.
    pub(super) x: f32,
    /// The second at which each comes, and its lane.
    pub(super) arrivals: &'static [(u32, Breed, Wing, f32)],
}

pub(super) const WAVES: [Wave; 4] = {
    use Wing::{Ahead, Behind};
    [
        Wave {
            name: "Rust Row",
            x: 0.0,
            arrivals: &[
                (0, Robot, Ahead, 150.0),
                (3, Robot, Ahead, 166.0),
                (6, Robot, Behind, 124.0),
            ],
        },
        Wave {
            name: "Night Market",
            x: 360.0,
            arrivals: &[
                (0, Robot, Ahead, 124.0),
                (1, Robot, Ahead, 164.0),
                (2, Robot, Ahead, 146.0),
                (5, Runner, Behind, 130.0),
                (8, Runner, Ahead, 160.0),
            ],
        },
        Wave {
            name: "Roadworks",
            x: 740.0,
            arrivals: &[
                (0, Robot, Behind, 122.0),
                (0, Robot, Ahead, 160.0),
                (2, Runner, Ahead, 126.0),
                (4, Robot, Behind, 164.0),
                (7, Robot, Ahead, 150.0),
                (9, Runner, Behind, 140.0),
            ],
        },
        Wave {
            name: "The Foreman",
            x: 1100.0,
            arrivals: &[
                (0, Boss, Ahead, 144.0),
                (6, Robot, Behind, 128.0),
                (14, Runner, Ahead, 160.0),
            ],
        },
    ]
};
