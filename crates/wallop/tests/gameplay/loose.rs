//! Crates, coins and patrols, one at a time.

use wallop::{ActorSettings, Body, BodyId, Loose, LooseReport, LooseSettings, Vec2, View, World};

use crate::kit::*;

struct Toy {
    world: World,
    body: BodyId,
    motion: Loose,
}

impl Toy {
    fn new(settings: LooseSettings, at: [f32; 2], level: impl IntoIterator<Item = Body>) -> Self {
        let mut world = world_of(level);
        let body = world.add(actor(at, [10.0, 10.0])).unwrap();
        Self { world, body, motion: Loose::new(settings).unwrap() }
    }

    fn kicked(mut self, impulse: [f32; 2]) -> Self {
        self.motion.add_impulse(impulse).unwrap();
        self
    }

    fn run(&mut self, seconds: f32) -> Vec<LooseReport> {
        let ticks = (seconds * self.motion.settings().ticks_per_second) as usize;
        (0..ticks).map(|_| self.motion.update(&mut self.world, self.body).unwrap()).collect()
    }

    fn feet(&self) -> Vec2 {
        feet(&self.world, self.body)
    }

    #[track_caller]
    fn assert_rests(&mut self) {
        let place = self.feet();
        assert!(self.run(1.0).iter().all(|it| it.moved.bounds.feet() == place && it.impact == 0.0));
    }
}

fn at_rate(rate: f32) -> LooseSettings {
    LooseSettings::default().ticks_per_second(rate)
}

fn slope() -> Body {
    Body::solid(line(&[[-3005.0, -1500.0], [2995.0, 1500.0]]))
}

#[test]
fn it_falls_by_gravity_up_to_its_cap() {
    for rate in RATES {
        let mut toy = Toy::new(at_rate(rate).gravity(800.0).max_fall_speed(400.0), [0.0, 0.0], []);
        toy.run(1.0);
        assert_near(toy.feet().y, 300.0, 0.3);
    }
}

#[test]
fn it_slides_as_far_as_its_mass_and_friction_say() {
    for rate in RATES {
        for (mass, distance) in [(1.0, 75.0), (2.0, 18.75)] {
            for floor in [ground(), slope()] {
                let mut toy = Toy::new(at_rate(rate).mass(mass), [0.0, 0.0], [floor]);
                toy = toy.kicked([300.0, 0.0]);
                assert!(
                    toy.run(1.0).iter().all(|it| it.moved.touching.floor() && it.impact == 0.0)
                );
                assert_near(toy.feet().x, distance, 0.1);
                toy.assert_rests();
            }
        }
    }
}

#[test]
fn a_bounce_keeps_its_share_of_the_speed() {
    for rate in RATES {
        for (bounce, height) in [(0.5, 15.0), (1.0, 60.0)] {
            let reports =
                Toy::new(at_rate(rate).bounce(bounce), [0.0, -60.0], [ground()]).run(20.0);
            let after = reports.iter().skip_while(|it| it.impact == 0.0);
            let highest = after.map(|it| -it.moved.bounds.feet().y).max_by(f32::total_cmp);
            assert_near(highest.unwrap(), height, 0.5);
        }
    }
}

#[test]
fn every_bounce_comes_to_rest() {
    for rate in RATES {
        for bounce in [0.0, 0.3, 0.7, 0.9, 0.95] {
            let bowl = line(&[[-90., -900.], [-90., -45.], [0., 0.], [90., -45.], [90., -900.]]);
            for floor in [ground(), Body::solid(bowl)] {
                let mut toy = Toy::new(at_rate(rate).bounce(bounce), [30.0, -70.0], [floor]);
                toy.run(40.0);
                toy.assert_rests();
            }
        }
    }
}

#[test]
fn it_comes_off_walls_and_ceilings() {
    let settings = LooseSettings::default().gravity(0.0).bounce(0.25).wall_bounce(0.5);
    let room = [block(20.0, -99.0, 9.0, 999.0), block(-999.0, -59.0, 1999.0, 9.0)];
    let mut toy = Toy::new(settings, [0.0, 0.0], room).kicked([100.0, -100.0]);
    assert_eq!(toy.run(1.0).iter().filter(|it| it.impact > 0.0).count(), 2);
    assert_eq!(toy.motion.velocity, Vec2::new(-50.0, 25.0));
}

#[test]
fn from_above_it_glides_to_a_stop() {
    let mut toy = Toy::new(LooseSettings::default(), [0.0, 0.0], []).kicked([180.0, -240.0]);
    toy.world.set_settings(toy.body, ActorSettings::default().view(View::Top)).unwrap();
    toy.run(1.0);
    assert_near((toy.feet() - Vec2::new(45.0, -60.0)).length(), 0.0, 0.1);
    toy.assert_rests();
}

#[test]
fn a_patrol_turns_at_a_wall_and_a_ledge_with_a_hill_between() {
    for rate in RATES {
        for speed in [25.0, 90.0, 2000.0] {
            let hill = line(&[[-40., -99.], [-40., 0.], [10., 0.], [30., -20.], [70., 0.]]);
            let level = [Body::solid(hill), plank(70.0, 0.0, 30.0)];
            let mut toy = Toy::new(LooseSettings::patrol().ticks_per_second(rate), [0., 0.], level);
            toy = toy.kicked([speed, 0.0]);
            let reports = toy.run(20.0);
            let turns = reports.iter().filter(|it| it.impact > 0.0);
            let turns: Vec<_> = turns.map(|it| it.moved.bounds.feet().x).collect();
            assert!(turns.len() > 2 && turns.chunks_exact(2).all(|it| it == [95.0, -35.0]));
            assert!(reports.iter().all(|it| it.moved.touching.floor()));
            assert_eq!(toy.motion.velocity.length(), speed);
        }
    }
}
