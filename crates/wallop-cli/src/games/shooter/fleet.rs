//! The waves, and the cover that each begins with.

use std::f32::consts::TAU;

use wallop::{Error, Mask, Shape, Vec2};

use super::enemy::Breed::{self, Boss, Dart, Drone, Spinner, Warden};
use crate::runtime::Dice;

const TICKS_BETWEEN_RANKS: u32 = 16;

/// When its first comes, what they are, how many follow in file, and their post.
type Squad = (u32, Breed, u32, [f32; 2]);

#[derive(Debug)]
pub(super) struct Wave {
    pub(super) name: &'static str,
    squads: &'static [Squad],
    /// The centre and radius of each rock.
    pub(super) rocks: &'static [[f32; 3]],
}

#[rustfmt::skip]
pub(super) const WAVES: [Wave; 6] = [
    Wave { name: "Scouts", rocks: &[[110., 40., 15.], [120., 140., 17.]], squads: &[
        (30, Drone, 6, [0., 90.]), (190, Drone, 5, [0., 66.]), (300, Drone, 5, [0., 114.]),
    ] },
    Wave { name: "Line them up for the lance", rocks: &[[130., 88., 16.]], squads: &[
        (50, Dart, 7, [0., 50.]), (150, Dart, 7, [0., 130.]), (250, Drone, 6, [0., 44.]),
        (330, Dart, 8, [0., 120.]), (400, Dart, 8, [0., 62.]),
    ] },
    Wave { name: "Wait for the shields to drop", rocks: &[[96., 90., 18.], [170., 26., 11.]], squads: &[
        (20, Warden, 1, [270., 54.]), (90, Warden, 1, [280., 128.]), (260, Dart, 6, [0., 146.]),
    ] },
    Wave { name: "Graze to charge", rocks: &[[100., 36., 14.], [84., 146., 15.]], squads: &[
        (20, Spinner, 1, [250., 62.]), (60, Spinner, 1, [266., 120.]), (240, Drone, 6, [0., 90.]),
    ] },
    Wave { name: "The whole fleet", rocks: &[[90., 62., 13.], [140., 118., 15.]], squads: &[
        (20, Warden, 1, [286., 36.]), (60, Spinner, 1, [262., 90.]), (120, Warden, 1, [286., 146.]),
        (200, Drone, 7, [0., 40.]), (340, Dart, 8, [0., 144.]), (440, Drone, 7, [0., 90.]),
    ] },
    Wave { name: "The Maw: aim for its eye", rocks: &[[100., 38., 17.], [100., 142., 17.]], squads: &[
        (40, Boss, 1, [272., 90.]),
    ] },
];

impl Wave {
    /// Who comes in on this tick of the wave.
    pub(super) fn arrivals(&self, tick: u32) -> impl Iterator<Item = (Breed, Vec2)> {
        self.entries().filter(move |it| it.0 == tick).map(|(_, breed, post)| (breed, post))
    }

    pub(super) fn is_all_in(&self, tick: u32) -> bool {
        self.entries().all(|it| it.0 < tick)
    }

    fn entries(&self) -> impl Iterator<Item = (u32, Breed, Vec2)> {
        self.squads.iter().flat_map(|&(first, breed, count, post)| {
            (0..count).map(move |rank| (first + rank * TICKS_BETWEEN_RANKS, breed, post.into()))
        })
    }
}

/// A lumpy disc, in a mask whose side is twice its radius.
pub(super) fn rock(radius: f32, dice: &mut Dice) -> Result<Mask, Error> {
    let middle = Vec2::new(radius, radius);
    let corner = |step: u8| {
        middle + Vec2::from_angle(f32::from(step) / 13.0 * TAU) * (radius * dice.between(0.78, 1.0))
    };
    let mut mask = Mask::new(2 * radius as u32, 2 * radius as u32)?;
    mask.fill(Shape::polygon((0..13).map(corner))?);
    Ok(mask)
}
