//! Each kind of enemy: its shape, its path and what it fires.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use wallop::{Boxes, Error, Pose, Shape, Target, Vec2};

use super::bullet::{BulletKind, Bullets, ENEMIES};
use crate::runtime::checksum_by_variant;

/// Where enemies come from, off the right of the screen.
const ENTRY: f32 = 360.0;
const WARDEN_CYCLE: u32 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Breed {
    Drone,
    Dart,
    /// Lowers its shield only to fire.
    Warden,
    Spinner,
    /// All armour, but for its eye.
    Boss,
}

checksum_by_variant!(Breed);

impl Breed {
    pub(super) fn life(self) -> u32 {
        [4, 2, 26, 44, 420][self as usize]
    }

    pub(super) fn score(self) -> u32 {
        [100, 150, 500, 800, 10_000][self as usize]
    }
}

struct Hulls {
    by_breed: [Boxes; 5],
    shielded_warden: Boxes,
}

static HULLS: LazyLock<Hulls> = LazyLock::new(|| hulls().expect("every shape has an area"));

fn hulls() -> Result<Hulls, Error> {
    let round = |radius| Shape::circle(Vec2::ZERO, radius).map(Boxes::from);
    let jaw = |side: f32| {
        let outline = [
            [-40., 10.],
            [-34., 23.],
            [-12., 37.],
            [20., 41.],
            [36., 27.],
            [16., 10.],
            [-16., 15.],
        ];
        Shape::polygon(outline.map(|[x, y]| [x, y * side]))
    };
    let boss = Boxes::new()
        .with("eye", Shape::circle([-6.0, 0.0], 9.0)?)
        .with_shield("jaw", jaw(-1.0)?)
        .with_shield("jaw", jaw(1.0)?)
        .with_shield("hull", Shape::capsule([16.0, 0.0], [26.0, 0.0], 19.0)?);
    let dart = Shape::polygon([[-7.0, 0.0], [6.0, -5.0], [6.0, 5.0]])?;
    let shield = Shape::capsule([-12.0, -9.0], [-12.0, 9.0], 2.0)?;
    Ok(Hulls {
        shielded_warden: round(8.0)?.with_shield("shield", shield),
        by_breed: [round(5.5)?, dart.into(), round(8.0)?, round(8.0)?, boss],
    })
}

#[derive(Copy, Debug)]
pub(super) struct Enemy {
    pub(super) breed: Breed,
    /// Where it hovers, or for those that fly by, the height at which they do.
    pub(super) post: Vec2,
    pub(super) age: u32,
    pub(super) life: u32,
    /// Never 0, which is the ship's.
    pub(super) id: u32,
}

wallop::snapshot!(Enemy: breed, post, age, life, id);

impl Enemy {
    /// Where it is `later` ticks from now.
    pub(super) fn at(&self, later: f32) -> Vec2 {
        let (age, Vec2 { x, y }) = (self.age as f32 + later, self.post);
        let sway = |period: f32, reach: f32| y + Vec2::from_angle(age / period * TAU).y * reach;
        let left_to_go = libm::fdimf(1.0, age / 110.0);
        let arrived = x + (ENTRY - x) * left_to_go * left_to_go;
        match self.breed {
            Breed::Drone => Vec2::new(ENTRY - 0.9 * age, sway(170.0, 16.0)),
            Breed::Dart => Vec2::new(ENTRY - 2.0 * age, y),
            Breed::Warden => Vec2::new(arrived, sway(310.0, 12.0)),
            Breed::Spinner => Vec2::new(arrived, sway(400.0, 8.0)),
            Breed::Boss => Vec2::new(arrived, sway(900.0, 26.0)),
        }
    }

    pub(super) fn is_shielded(&self) -> bool {
        self.breed == Breed::Warden && self.age % WARDEN_CYCLE < WARDEN_CYCLE / 2
    }

    pub(super) fn hull(&self) -> &'static Boxes {
        if self.is_shielded() { &HULLS.shielded_warden } else { hull_of(self.breed) }
    }

    pub(super) fn target(&self) -> Target<'static> {
        let hull = Target::boxes(self.hull(), Pose::new().at(self.at(0.0)));
        hull.by(self.at(1.0) - self.at(0.0)).groups(ENEMIES).takes(self.life).id(self.id.into())
    }

    pub(super) fn shoot(&self, ship: Vec2, bullets: &mut Bullets) {
        let (at, age) = (self.at(0.0), self.age);
        let aim = libm::atan2f(ship.y - at.y, ship.x - at.x);
        let mut fan = |kind, middle: f32, count: u8, step: f32, speed: f32| {
            for index in 0..count {
                let angle = middle + (f32::from(index) - f32::from(count - 1) / 2.0) * step;
                bullets.fire(kind, at, Vec2::from_angle(angle) * speed);
            }
        };
        match self.breed {
            Breed::Drone if age == 100 || age == 190 => fan(BulletKind::Pellet, aim, 1, 0.0, 1.2),
            Breed::Dart if age == 45 => fan(BulletKind::Pellet, PI, 2, 0.9, 1.3),
            Breed::Warden if !self.is_shielded() && age % 30 == 15 => {
                fan(BulletKind::Orb, aim, 5, 0.26, 1.15);
            }
            Breed::Spinner if age > 80 && age.is_multiple_of(7) => {
                fan(BulletKind::Pellet, age as f32 * 0.031, 6, TAU / 6.0, 0.8);
            }
            Breed::Boss if age > 110 => {
                if self.life < self.breed.life() / 2 && age.is_multiple_of(110) {
                    fan(BulletKind::Orb, aim, 3, 0.3, 1.3);
                }
                if age.is_multiple_of(34) {
                    blossoms(at, Vec2::from_angle(age as f32 / 170.0).y * 0.3, bullets);
                }
            }
            _ => {}
        }
    }
}

pub(super) fn hull_of(breed: Breed) -> &'static Boxes {
    &HULLS.by_breed[breed as usize]
}

/// Clumps that open as they fly, with lanes between them.
fn blossoms(from: Vec2, turn: f32, bullets: &mut Bullets) {
    const PETALS: u8 = 30;
    for clump in 0..8u8 {
        let way = Vec2::from_angle(PI + turn + (f32::from(clump) - 3.5) * 0.34) * 0.52;
        for petal in 0..PETALS {
            let angle = f32::from(petal) / f32::from(PETALS) * TAU;
            let reach = 0.016 + 0.005 * Vec2::from_angle(5.0 * angle).x;
            bullets.fire(BulletKind::Pellet, from, way + Vec2::from_angle(angle) * reach);
        }
    }
}
