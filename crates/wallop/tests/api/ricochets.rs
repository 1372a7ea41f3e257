//! Shots that bounce within a tick, and meet targets on the way.

use wallop::{Body, Shot, ShotReport, Shots, Span, Struck, Target, Vec2, World};

/// Walls whose faces are at x = -50 and x = 50.
fn corridor() -> World {
    let mut world = World::new();
    for x in [-60.0, 50.0] {
        world.add(Body::solid([x, -500.0, 10.0, 1000.0])).unwrap();
    }
    world
}

fn fire(world: &World, shots: &[Shot], targets: &[Target]) -> ShotReport {
    let mut report = ShotReport::new();
    let targets = targets.iter().copied();
    Shots::new().resolve(shots, |_, it| Some(*it), targets, world, &mut report).unwrap();
    report
}

/// The target, or `None` for the scenery, with the thousandths of the tick and whether it is spent.
fn told(report: &ShotReport) -> Vec<(Option<usize>, u32, bool)> {
    let target =
        |struck| if let Struck::Target { target, .. } = struck { Some(target) } else { None };
    report
        .hits
        .iter()
        .map(|it| (target(it.struck), (it.t * 1000.0).round() as u32, it.spent))
        .collect()
}

fn bullet(by: [f32; 2]) -> Shot {
    Shot::circle([0.0, 0.0], 2.0).by(by)
}

#[test]
fn a_shot_flies_on_until_its_bounces_are_used_up() {
    let report = fire(&corridor(), &[bullet([192.0, 64.0]).bounces(2)], &[]);
    assert_eq!(told(&report), [(None, 250, false), (None, 750, false)]);
    let [it] = report.ricochets[..] else { panic!("{report:?}") };
    assert_eq!((it.bounces, it.at, it.by), (2, Vec2::new(0.0, 64.0), Vec2::new(192.0, 64.0)));

    let report = fire(&corridor(), &[bullet([192.0, 64.0]).bounces(1)], &[]);
    assert_eq!(
        (told(&report), report.ricochets.len()),
        (vec![(None, 250, false), (None, 750, true)], 0)
    );
}

#[test]
fn a_target_is_met_after_a_bounce_where_it_is_by_then() {
    // By the time that the shot comes back, this has come down into its way.
    let target = Target::rect([-12.0, -104.0, 10.0, 40.0]).by([0.0, 160.0]);
    let report = fire(&corridor(), &[bullet([192.0, 0.0]).bounces(5)], &[target]);
    assert_eq!(told(&report), [(None, 250, false), (Some(0), 500, true)]);
    assert_eq!((report.hits[1].point, report.ricochets.len()), (Vec2::new(-2.0, 0.0), 0));
}

#[test]
fn a_piercing_shot_hits_each_target_once_however_often_it_comes_by() {
    let shot = bullet([192.0, 0.0]).bounces(5).pierce(9).id(1);
    let report = fire(&corridor(), &[shot], &[Target::rect([26.0, -5.0, 4.0, 10.0])]);
    assert_eq!(told(&report), [(Some(0), 125, false), (None, 250, false), (None, 750, false)]);
}

#[test]
fn a_shot_whose_target_has_had_its_fill_goes_on_to_bounce() {
    let shots = [bullet([192.0, 0.0]).bounces(1), bullet([96.0, 0.0]).bounces(1)];
    let report = fire(&corridor(), &shots, &[Target::rect([26.0, -5.0, 4.0, 10.0]).takes(1)]);
    assert_eq!(told(&report), [(Some(0), 125, true), (None, 500, false)]);
    assert_eq!(Vec::from_iter(report.ricochets.iter().map(|it| it.shot)), [1]);
}

#[test]
fn a_graze_after_a_bounce_is_reported_once() {
    let shot = bullet([384.0, 0.0]).bounces(9).grazes(true).id(1);
    let report = fire(&corridor(), &[shot], &[Target::circle([-30.0, 8.0], 2.0).graze(6.0)]);
    let [graze] = report.grazes[..] else { panic!("{report:?}") };
    assert!(graze.first && (graze.t - 120.0 / 384.0).abs() < 1e-4, "{graze:?}");
}

#[test]
fn a_shot_in_a_lane_bounces_off_the_top_of_a_crate() {
    let mut world = World::new();
    world
        .add(Body::solid([-50.0, 90.0, 100.0, 20.0]).height(Span::new(0.0, 16.0).unwrap()))
        .unwrap();
    let shot = Shot::circle([0.0, -38.0], 2.0).by([20.0, 40.0]).lane(100.0, 2.0).bounces(1);
    let report = fire(&world, &[shot], &[]);
    let [it] = report.ricochets[..] else { panic!("{report:?}") };
    assert_eq!((it.at, it.by), (Vec2::new(20.0, -38.0), Vec2::new(20.0, -40.0)));
}
