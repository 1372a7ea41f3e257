//! The controller on floors that move.

use wallop::{Anchor, BodyId, Groups, Input, PlatformerReport, PlatformerSettings, Traction, Vec2};

use crate::kit::*;

struct Ride {
    game: Game,
    lift: BodyId,
    by: [f32; 2],
}

impl Ride {
    /// Has ridden a wide plank for a few ticks.
    fn new(settings: PlatformerSettings, by: [f32; 2]) -> Self {
        let mut game = Game::new(settings, []);
        let lift = game.world.add(plank(-500.0, 0.0, 1000.0)).unwrap();
        let mut ride = Self { game, lift, by };
        assert_eq!(landings(&ride.hold(idle(), 5)), 0);
        ride
    }

    fn hold(&mut self, input: Input, ticks: usize) -> Vec<PlatformerReport> {
        let tick = |_| {
            self.game.world.shift([(self.lift, self.by)]).unwrap();
            self.game.tick(input)
        };
        (0..ticks).map(tick).collect()
    }

    fn place_on_lift(&self) -> Vec2 {
        self.game.feet() - feet(&self.game.world, self.lift) + Vec2::new(0.0, 4.0)
    }
}

#[test]
fn a_rider_keeps_its_place_and_never_lands() {
    let mut ride = Ride::new(usual(), [0.0, 0.0]);
    for by in [[0.0, -3.0], [0.0, 40.0], [2.3, 0.7], [-55.0, -31.0]] {
        ride.by = by;
        assert_eq!((landings(&ride.hold(idle(), 50)), ride.place_on_lift()), (0, Vec2::ZERO));
    }
}

#[test]
fn a_jump_keeps_the_lifts_speed_unless_that_is_switched_off() {
    for (keeps, by, speed) in [
        (true, [2.0, -1.0], [120.0, -353.0]),
        (true, [-2.0, 1.0], [-120.0, -293.0]),
        (false, [2.0, -1.0], [0.0, -293.0]),
    ] {
        let Ride { mut game, lift, .. } =
            Ride::new(usual().keeps_lift_speed(keeps).drift_drag(0.0), by);
        game.world.shift([(lift, by)]).unwrap();
        assert_near((game.speed(jump()) - speed.into()).length(), 0.0, 0.3);
    }
}

#[test]
fn a_short_hop_clears_a_fast_lift() {
    let mut ride = Ride::new(usual(), [0.0, -5.0]);
    ride.hold(jump(), 1);
    ride.hold(idle(), 11);
    // The hop of 18, and the lead of a tick that comes of jumping after the shift.
    assert_near(ride.place_on_lift().y, -23.0, 0.5);
}

#[test]
fn hopping_on_a_lift_or_belt_gains_no_speed() {
    let settings = usual().drift_drag(0.0);
    let belt = settings.clone().surface(Groups::PLANK, Traction::default().belt(60.0));
    for mut ride in [Ride::new(settings, [1.0, 0.0]), Ride::new(belt, [0.0, 0.0])] {
        assert!(jumps(&ride.hold(jump().jump_pressed(true), 200)).len() > 3);
        assert_near(ride.game.legs.state.drift, 60.0, 0.01);
    }
}

#[test]
fn a_teleport_gives_no_speed() {
    for (lift_by, hero_by) in
        [([30., 0.], [0., 0.]), ([0., 0.], [30., 0.]), ([300., -200.], [300., -200.])]
    {
        let Ride { mut game, lift, .. } = Ride::new(usual(), [0.0, 0.0]);
        for (body, by) in [(lift, lift_by), (game.hero, hero_by)] {
            let to = feet(&game.world, body) + by.into();
            game.world.teleport(body, Anchor::Feet, to).unwrap();
        }
        assert_near((game.speed(jump()) - Vec2::new(0.0, -293.0)).length(), 0.0, 0.3);
    }
}

#[test]
fn it_drops_through_a_plank_that_moves() {
    for by in [[0.0, 2.0], [0.0, -2.0], [3.0, 0.0]] {
        let mut ride = Ride::new(usual(), by);
        assert_eq!(landings(&ride.hold(down().jump(true), 40)), 0);
        assert!(ride.place_on_lift().y > 16.0);
    }
}

#[test]
fn a_lift_that_comes_up_under_a_fall_is_one_landing() {
    let mut ride = Ride::new(usual(), [0.0, -9.0]);
    ride.game = ride.game.at([0.0, -200.0]);
    assert_eq!((landings(&ride.hold(idle(), 60)), ride.place_on_lift()), (1, Vec2::ZERO));
}
