//! Bullets, in the game's own plain storage.

use wallop::{Groups, Shot, Vec2};

use crate::runtime::checksum_by_variant;

pub(super) const SHIPS: Groups = Groups::from_bits(1);
pub(super) const ENEMIES: Groups = Groups::from_bits(2);

pub(super) const LANCE_LENGTH: f32 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BulletKind {
    /// The ship's plain shot.
    Bolt,
    /// The ship's piercing shot.
    Lance,
    Pellet,
    Orb,
    /// What the stress key fills the sky with. It hits everything, and harms nothing.
    Mote,
}

checksum_by_variant!(BulletKind);

#[derive(Copy, Debug)]
pub(super) struct Bullet {
    pub(super) kind: BulletKind,
    pub(super) at: Vec2,
    pub(super) velocity: Vec2,
    pub(super) id: u32,
    pub(super) is_spent: bool,
}

wallop::snapshot!(Bullet: kind, at, velocity, id, is_spent);

impl BulletKind {
    pub(super) fn is_hostile(self) -> bool {
        matches!(self, Self::Pellet | Self::Orb)
    }

    pub(super) fn radius(self) -> f32 {
        [1.5, 3.0, 1.5, 2.5, 0.25][self as usize]
    }

    pub(super) fn damage(self) -> u32 {
        [1, 14, 1, 1, 0][self as usize]
    }

    /// The radius of the hole that it makes in cover.
    pub(super) fn bite(self) -> Option<f32> {
        [Some(2.0), Some(9.0), Some(1.6), Some(3.5), None][self as usize]
    }
}

impl Bullet {
    pub(super) fn shot(&self) -> Shot {
        let Self { kind, at, velocity, id, .. } = *self;
        let round = Shot::circle(at, kind.radius());
        let shot = match kind {
            BulletKind::Mote => round,
            BulletKind::Bolt => round.hits(ENEMIES),
            BulletKind::Lance => {
                let tail = at - Vec2::new(LANCE_LENGTH, 0.0);
                Shot::capsule(tail, at, kind.radius()).hits(ENEMIES).pierce(u32::MAX)
            }
            BulletKind::Pellet | BulletKind::Orb => round.hits(SHIPS).grazes(true),
        };
        shot.by(velocity).deals(kind.damage()).id(id.into())
    }
}

#[derive(Debug, Default)]
pub(super) struct Bullets {
    all: Vec<Bullet>,
    fired: u32,
}

wallop::snapshot!(Bullets: all, fired);

impl Bullets {
    pub(super) fn fire(&mut self, kind: BulletKind, at: Vec2, velocity: Vec2) {
        self.fired = self.fired.wrapping_add(1);
        self.all.push(Bullet { kind, at, velocity, id: self.fired, is_spent: false });
    }
}

impl std::ops::Deref for Bullets {
    type Target = Vec<Bullet>;

    fn deref(&self) -> &Vec<Bullet> {
        &self.all
    }
}

impl std::ops::DerefMut for Bullets {
    fn deref_mut(&mut self) -> &mut Vec<Bullet> {
        &mut self.all
    }
}
