//! Saving and restoring the movers' bodies.

use std::hint::black_box;

use fastrand::Rng;
use rapier2d::prelude::{ColliderBuilder, ColliderSet, RigidBodyBuilder, RigidBodySet, Vector};
use wallop::{Body, Checksum, World};

use crate::map::{Ground, Map};
use crate::race::{Contender, Outcome, race};

const SNAPSHOTS_PER_ROUND: usize = 20;

/// The live state goes back and forth between two that differ in every body, so that no copy can
/// be skipped.
struct Rollback<S> {
    name: &'static str,
    live: S,
    older: S,
    spare: S,
    copy: fn(&mut S, &S),
}

impl<S: Clone> Rollback<S> {
    fn new(name: &'static str, [older, live]: [S; 2], copy: fn(&mut S, &S)) -> Self {
        Self { name, spare: live.clone(), live, older, copy }
    }

    fn save_and_restore(&mut self) {
        (self.copy)(&mut self.spare, black_box(&self.live));
        (self.copy)(&mut self.live, black_box(&self.older));
        std::mem::swap(&mut self.spare, &mut self.older);
    }

    fn restores<T: PartialEq>(&mut self, read: impl Fn(&S) -> T) -> bool {
        let [first, other, again] = [(); 3].map(|()| {
            self.save_and_restore();
            read(&self.live)
        });
        first == again && first != other
    }
}

impl<S: Clone> Contender for Rollback<S> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn round(&mut self) -> usize {
        (0..SNAPSHOTS_PER_ROUND).for_each(|_| self.save_and_restore());
        SNAPSHOTS_PER_ROUND
    }

    fn remark(&self) -> String {
        "one save and one restore".into()
    }
}

fn places(map: &Map, count: usize) -> Vec<[f32; 2]> {
    let mut random = Rng::with_seed(2);
    (0..count).map(|_| map.free_place(&mut random)).collect()
}

fn ours(name: &'static str, map: &Map, count: usize) -> Rollback<World> {
    let mut older = map.to_world();
    let add = |[x, y]: [f32; 2]| older.add(Body::actor([x, y, 12.0, 24.0])).unwrap();
    let bodies: Vec<_> = places(map, count).into_iter().map(add).collect();
    let mut live = older.clone();
    bodies.into_iter().for_each(|body| _ = live.move_by(body, [3.0, 4.0]).unwrap());
    Rollback::new(name, [older, live], World::clone_from)
}

/// Rapier is spared the map, its broad phase and its contacts.
fn sets(places: &[[f32; 2]], offset: f32) -> (RigidBodySet, ColliderSet) {
    let (mut bodies, mut colliders) = (RigidBodySet::new(), ColliderSet::new());
    for &place in places {
        let body =
            RigidBodyBuilder::kinematic_position_based().translation(Vector::from(place) + offset);
        colliders.insert_with_parent(
            ColliderBuilder::cuboid(6.0, 12.0),
            bodies.insert(body),
            &mut bodies,
        );
    }
    (bodies, colliders)
}

pub(crate) fn run(scale: usize) -> Outcome {
    let (map, count) = (Map::new(Ground::Stepped, scale), 1000 * scale);
    let (mut ours, places) = (ours("wallop", &map, count), places(&map, count));
    let mut rapier = Rollback::new(
        "rapier (sets cloned)",
        [0.0, 3.0].map(|it| sets(&places, it)),
        |to, from| {
            to.0.clone_from(&from.0);
            to.1.clone_from(&from.1);
        },
    );
    let agree = ours.restores(World::checksum)
        && rapier
            .restores(|(bodies, _)| Vec::from_iter(bodies.iter().map(|it| it.1.translation())));
    race(&mut ours, &mut [&mut rapier], agree)
}

/// The same number of bodies on a map 20 times as large, beside our own time on the usual one.
pub(crate) fn on_a_large_map(scale: usize) -> Outcome {
    let [mut large, mut usual] = [("wallop", 20), ("wallop (usual map)", 1)]
        .map(|(name, size)| ours(name, &Map::new(Ground::Stepped, size * scale), 1000 * scale));
    let agree = large.restores(World::checksum) && usual.restores(World::checksum);
    race(&mut large, &mut [&mut usual], agree)
}
