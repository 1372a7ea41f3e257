//! Actors that block, carry and push each other.

use wallop::{
    ActorSettings, Anchor, Body, BodyId, Crowd, Groups, Input, Loose, PlatformerReport, Vec2, View,
};

use crate::kit::*;

const CRATE: Groups = Groups::from_bits(1);

fn blocking() -> ActorSettings {
    ActorSettings::default().blocked_by(Groups::SOLID | Groups::PLANK | Groups::ACTOR)
}

/// A hero, crates of 16 by 16, and one solid that moves.
struct Yard {
    game: Game,
    crowd: Crowd,
    crates: Vec<(BodyId, Loose)>,
    mover: BodyId,
}

impl Yard {
    fn new(level: &[Body], mover: Body, hero: [f32; 2], crates: &[[f32; 2]]) -> Self {
        let mut game = Game::new(usual().pushes(CRATE).push_speed(60.0), level.to_vec()).at(hero);
        game.world.set_settings(game.hero, blocking()).unwrap();
        let mover = game.world.add(mover).unwrap();
        let body = |at| actor(at, [16.0, 16.0]).groups(Groups::ACTOR | CRATE).settings(blocking());
        let mut add = |&at| (game.world.add(body(at)).unwrap(), Loose::default());
        let crates = crates.iter().map(&mut add).collect();
        Self { game, crowd: Crowd::new(), crates, mover }
    }

    /// One tick as a game would make it. No actor may end it inside anything.
    #[track_caller]
    fn tick(&mut self, shift: [f32; 2], input: Input) -> PlatformerReport {
        self.crowd.begin(&self.game.world);
        self.game.world.shift([(self.mover, shift)]).unwrap();
        self.crowd.settle(&mut self.game.world).unwrap();
        let report = self.game.tick(input);
        let world = &mut self.game.world;
        self.crates.iter_mut().for_each(|(body, motion)| _ = motion.update(world, *body).unwrap());
        self.crowd.settle(world).unwrap();
        for body in self.crates.iter().map(|it| it.0).chain([self.game.hero]) {
            let others = wallop::Filter::new(Groups::SOLID | Groups::ACTOR).except(body);
            let is_inside = self.game.world.overlaps(self.game.world.bounds(body).unwrap(), others);
            assert_eq!(is_inside, Ok(false), "{shift:?}: {:?}", self.places());
        }
        report
    }

    #[track_caller]
    fn hold(&mut self, shift: [f32; 2], input: Input, ticks: usize) -> Vec<PlatformerReport> {
        (0..ticks).map(|_| self.tick(shift, input)).collect()
    }

    /// The hero's feet, then each crate's.
    fn places(&self) -> Vec<[f32; 2]> {
        let bodies = [self.game.hero].into_iter().chain(self.crates.iter().map(|it| it.0));
        bodies.map(|body| feet(&self.game.world, body)).map(|at| [at.x, at.y]).collect()
    }
}

const STILL: [f32; 2] = [0.0, 0.0];

#[test]
fn dropped_crates_stack_flush_in_either_order() {
    for heights in [[-9.0, -30.0, -46.0], [-200.0, -184.0, -60.0]] {
        let mut yard = Yard::new(&[], ground(), [-99.0, 0.0], &heights.map(|y| [y / 50.0, y]));
        yard.hold(STILL, idle(), 90);
        let mut found: Vec<_> = yard.places()[1..].iter().map(|at| at[1]).collect();
        found.sort_by(f32::total_cmp);
        assert_eq!(found, [-32.0, -16.0, 0.0]);
    }
}

#[test]
fn the_hero_pushes_a_row_and_its_riders_up_to_a_wall() {
    for way in [-1.0, 1.0] {
        let crates = [[20.0, 0.0], [40.0, 0.0], [56.0, 0.0], [41.0, -16.0]];
        let wall = block(way * 205.0 - 5.0, -99.0, 10.0, 99.0);
        let mut yard = Yard::new(&[wall], ground(), STILL, &crates.map(|[x, y]| [x * way, y]));
        yard.hold(STILL, idle().x(way), 30);
        let start = yard.places()[0][0];
        assert!(yard.hold(STILL, idle().x(way), 60).iter().all(|it| it.pushed));
        assert_eq!(yard.places()[0][0] - start, 60.0 * way);
        yard.hold(STILL, idle().x(way), 200);
        let ends = [[146.0, 0.0], [160.0, 0.0], [176.0, 0.0], [192.0, 0.0], [177.0, -16.0]];
        assert_eq!(yard.places(), ends.map(|[x, y]| [x * way, y]));
    }
}

#[test]
fn a_row_is_pushed_over_a_hill_and_off_its_end() {
    let hill = line(&[[-9.0, 0.0], [60.0, 0.0], [120.0, -30.0], [160.0, -30.0], [220.0, 0.0]]);
    let floor = block(0.0, 60.0, 999.0, 9.0);
    let mut yard = Yard::new(&[floor], Body::solid(hill), STILL, &[[20.0, 0.0], [36.0, 0.0]]);
    yard.hold(STILL, right(), 400);
    assert!(yard.places().iter().all(|&[x, y]| x > 220.0 && y > 0.0), "{:?}", yard.places());
}

#[test]
fn pushing_can_be_switched_off() {
    let mut yard = Yard::new(&[], ground(), STILL, &[[20.0, 0.0]]);
    yard.game.legs.set_settings(usual()).unwrap();
    assert!(yard.hold(STILL, right(), 30).iter().all(|it| !it.pushed));
    assert_eq!(yard.places(), [[6.0, 0.0], [20.0, 0.0]]);
}

#[test]
fn a_stack_rides_a_lift_without_drift() {
    let mut stack = [[0.0, 0.0], [3.0, -16.0], [-2.0, -32.0], [16.0, 0.0]];
    for lift in [block(-30.0, 0.0, 60.0, 8.0), plank(-30.0, 0.0, 60.0)] {
        for _ in 0..2 {
            stack.reverse();
            let mut yard = Yard::new(&[], lift.clone(), [1.0, -48.0], &stack);
            let places_on_lift = |yard: &Yard| -> Vec<Vec2> {
                let lift = feet(&yard.game.world, yard.mover);
                yard.places().into_iter().map(|at| Vec2::from(at) - lift).collect()
            };
            let start = places_on_lift(&yard);
            for speed in [0.3, 2.0, 16.0] {
                for [x, y] in
                    [[0., -1.], [0., 1.], [1., 0.], [-1., -0.7], [-0.4, 1.], [0., -5.], [5., 5.]]
                {
                    for _ in 0..40 {
                        assert_eq!(yard.tick([x * speed, y * speed], idle()).landed, None);
                        assert_eq!(places_on_lift(&yard), start, "{speed} {x} {y}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_ram_pushes_a_row_with_its_rider_at_any_speed() {
    for speed in [1.0, 8.0, 20.0, 80.0] {
        for crates in [[20.0, 40.0, 56.0], [56.0, 40.0, 20.0]] {
            let (ram, crates) = (block(0.0, -10.0, 10.0, 10.0), crates.map(|x| [x, 0.0]));
            let mut yard = Yard::new(&[ground()], ram, [40.0, -16.0], &crates);
            yard.hold([speed, 0.0], idle(), (160.0 / speed) as usize);
            let end = |x: f32| [178.0 + ((x - 20.0) / 18.0).round() * 16.0, 0.0];
            let expected = [[194.0, -16.0], end(crates[0][0]), end(40.0), end(crates[2][0])];
            assert_eq!(yard.places(), expected, "{speed}");
        }
    }
}

#[test]
fn a_falling_stack_is_caught_by_a_crate_on_a_rising_lift() {
    for speed in [1.0, 6.0, 30.0] {
        let crates = [[0.0, 0.0], [0.0, -90.0], [0.0, -106.0]];
        let mut yard = Yard::new(&[], block(-30.0, 0.0, 60.0, 8.0), [0.0, -122.0], &crates);
        yard.hold([0.0, -speed], idle(), 60);
        assert_eq!(yard.places(), [48.0, 0.0, 16.0, 32.0].map(|up| [0.0, -60.0 * speed - up]));
    }
}

#[test]
fn a_jump_off_a_falling_crate_is_not_dragged_down() {
    let mut yard = Yard::new(&[], ground(), [0.0, -916.0], &[[0.0, -900.0]]);
    assert_eq!(landings(&yard.hold(STILL, idle(), 30)), 0);
    let start = yard.game.feet().y;
    assert_near(apex(&yard.hold(STILL, jump(), 30)) + start, 54.0, 0.1);
}

#[test]
fn a_rider_goes_with_a_walker_whichever_moves_first() {
    let ramp =
        Body::solid(line(&[[-50.0, 0.0], [0.0, 0.0], [40.0, -20.0], [80.0, 0.0], [200., 0.]]));
    for mount_first in [true, false] {
        let mut world = world_of([ramp.clone()]);
        let mount = world.add(actor([-20.0, 0.0], [16.0, 16.0])).unwrap();
        let rider = world.add(actor([-18.0, -16.0], [8.0, 8.0]).settings(blocking())).unwrap();
        let mut crowd = Crowd::new();
        for _ in 0..100 {
            crowd.begin(&world);
            let mut moves = [(rider, [0.0, 0.2]), (mount, [1.5, 0.2])];
            moves.rotate_left(mount_first.into());
            moves.into_iter().for_each(|(body, by)| _ = world.move_by(body, by).unwrap());
            crowd.settle(&mut world).unwrap();
            assert_eq!(feet(&world, rider) - feet(&world, mount), Vec2::new(2.0, -16.0));
        }
    }
}

#[test]
fn from_above_a_row_is_pushed_any_way() {
    for way in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]].map(Vec2::from) {
        let mut world = world_of([]);
        let row = [0.0, 12.0, 22.0].map(|along| {
            let body = actor(STILL, [10.0, 10.0]).at(Anchor::Feet, way * along);
            world.add(body.settings(blocking().view(View::Top))).unwrap()
        });
        assert!(world.push(row[0], way * 50.0, Groups::ACTOR).unwrap().blocked.is_empty());
        assert_eq!(row.map(|it| feet(&world, it)), [50.0, 60.0, 70.0].map(|along| way * along));
    }
}
