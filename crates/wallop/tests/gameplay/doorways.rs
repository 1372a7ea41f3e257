//! Easing round a corner into a doorway, in top view.

use wallop::{ActorSettings, Body, BodyId, Rect, Shape, Vec2, View, World};

use crate::kit::*;

/// An actor of 10 by 10 that is flush with a wall, in which a door is `off` to one side.
struct Room {
    world: World,
    actor: BodyId,
    ahead: Vec2,
    aside: Vec2,
}

impl Room {
    /// The same room in all four directions, and mirrored.
    fn every(settings: ActorSettings, off: f32, door: f32) -> impl Iterator<Item = Self> {
        let ways = [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]].map(Vec2::from);
        ways.into_iter().flat_map(|way| [(way, 1.0), (way, -1.0)]).map(move |(ahead, hand)| {
            let aside = Vec2::new(ahead.y, ahead.x) * hand;
            let wall = |from: f32, to: f32| {
                let corners = [[5.0, from], [15.0, from], [15.0, to], [5.0, to]];
                Body::solid(Shape::polygon(corners.map(|[a, b]| ahead * a + aside * b)).unwrap())
            };
            let mut world = world_of([wall(-99.0, off - 5.0), wall(off - 5.0 + door, 99.0)]);
            let actor = Body::actor(Rect::new(-5.0, -5.0, 10.0, 10.0)).settings(settings);
            Self { actor: world.add(actor).unwrap(), world, ahead, aside }
        })
    }

    /// Takes and gives distances ahead and aside.
    fn go(&mut self, [ahead, aside]: [f32; 2]) -> [f32; 2] {
        let moved = self.world.move_by(self.actor, self.ahead * ahead + self.aside * aside);
        [self.ahead, self.aside].map(|axis| moved.unwrap().bounds.center().dot(axis))
    }
}

fn easing(ease: f32) -> ActorSettings {
    ActorSettings::default().view(View::Top).ease(ease)
}

#[test]
fn it_is_eased_in_by_no_more_than_the_blocked_part() {
    for door in [10.0, 16.0] {
        for mut room in Room::every(easing(4.0), 4.0, door) {
            let path = [(); 4].map(|()| room.go([1.5, 0.0]));
            assert_eq!(path, [[0.0, 1.5], [0.0, 3.0], [0.5, 4.0], [2.0, 4.0]]);
        }
        for mut room in Room::every(easing(4.0), 4.0, door) {
            room.go([-6.0, 0.0]);
            assert_eq!([room.go([7.0, 0.0]), room.go([100.0, 0.0])], [[0.0, 1.0], [97.0, 4.0]]);
        }
    }
}

#[test]
fn it_is_not_eased_from_too_far_or_into_too_narrow_a_door_or_when_switched_off() {
    for (ease, off, door) in [(4.0, 4.5, 10.0), (4.0, 2.0, 9.5), (0.0, 0.5, 16.0)] {
        for mut room in Room::every(easing(ease), off, door) {
            assert_eq!(room.go([20.0, 0.0]), [0.0, 0.0]);
        }
    }
}

#[test]
fn it_is_never_eased_against_its_own_motion() {
    for mut room in Room::every(easing(4.0), 2.0, 10.0) {
        assert_eq!(room.go([3.0, -1.0]), [0.0, -1.0]);
    }
}

#[test]
fn a_diagonal_move_finds_a_door_of_just_its_width() {
    for mut room in Room::every(easing(4.0), 3.0, 10.0) {
        let end = [(); 4].map(|()| room.go([2.0, 2.0]))[3];
        assert!(end[0] > 4.0 && end[1] == 3.0, "{end:?}");
    }
}
