//! The same awkward scenes through Wallop and through Rapier's character controller.

mod walkers;

use walkers::{Ours, Rapier, Scene, Settings, Solid, Walker};

/// How hard it is pulled down each tick, in pixels.
const PULL: f32 = 4.0;
const GROUND: Solid = Solid::Box([-64.0, 0.0, 1000.0, 16.0]);

/// A scene, and how to measure what goes wrong in it. 0 is perfect.
struct Trial {
    name: &'static str,
    scene: Scene,
    measure: fn(&mut dyn Walker) -> f32,
}

fn stand(walker: &mut dyn Walker, ticks: u32) {
    (0..ticks).for_each(|_| walker.tick([0.0, PULL], 0.0));
}

/// Its feet before each of `ticks` steps of 3 px, and after the last.
fn walk(walker: &mut dyn Walker, ticks: usize) -> Vec<[f32; 2]> {
    let start = walker.feet();
    let steps = (0..ticks).map(|_| {
        walker.tick([3.0, PULL], 0.0);
        walker.feet()
    });
    [start].into_iter().chain(steps).collect()
}

fn largest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().map(f32::abs).fold(0.0, libm::fmaxf)
}

fn trials() -> Vec<Trial> {
    let on = |solids: Vec<Solid>| Scene { solids, lift: None };
    let seams =
        || on((-1..1010).map(|it| Solid::Box([16.0 * it as f32, 0.0, 16.0, 16.0])).collect());
    let wall = || on(vec![GROUND, Solid::Box([100.0, -64.0, 16.0, 64.0])]);
    let slope =
        |rise: f32| on(vec![Solid::Triangle([[-100.0, rise], [100.0, -rise], [100.0, rise]])]);
    let creep = |walker: &mut dyn Walker| {
        let [x, y] = walker.feet();
        stand(walker, 600);
        libm::hypotf(walker.feet()[0] - x, walker.feet()[1] - y)
    };
    let trial = |name, scene, measure| Trial { name, scene, measure };
    vec![
        trial("1,000 seams: steps that fall short by 1% or more", seams(), |walker| {
            walk(walker, 5334).windows(2).filter(|it| it[1][0] - it[0][0] < 2.97).count() as f32
        }),
        trial("1,000 seams: px that its feet stray from the floor", seams(), |walker| {
            largest(walk(walker, 5334).iter().map(|feet| feet[1]))
        }),
        trial(
            "A corridor of its own height: px short of 300",
            on(vec![GROUND, Solid::Box([30.0, -40.0, 400.0, 16.0])]),
            |walker| libm::fdimf(300.0, walk(walker, 100)[100][0]),
        ),
        trial("Standing 10 s on a slope of 1 in 2: px of creep", slope(50.0), creep),
        trial("Standing 10 s on a slope of 45°: px of creep", slope(100.0), creep),
        trial("Walking into a wall: px of gap", wall(), |walker| {
            (94.0 - walk(walker, 60)[60][0]).abs()
        }),
        trial(
            "A lift at 12 px a tick, up and down: px from it",
            Scene { solids: Vec::new(), lift: Some([-24.0, 0.0, 48.0, 8.0]) },
            |walker| {
                let mut top = 0.0;
                largest([[-12.0; 20], [12.0; 20]].concat().into_iter().map(|lift| {
                    walker.tick([0.0, PULL], lift);
                    top += lift;
                    walker.feet()[1] - top
                }))
            },
        ),
    ]
}

fn main() {
    println!(
        "| Scene | Wallop | Rapier, as in the benchmarks | Rapier, at its best for that scene |"
    );
    println!("| --- | --- | --- | --- |");
    for Trial { name, scene, measure } in trials() {
        let run = |walker: &mut dyn Walker| {
            stand(walker, 30);
            measure(walker)
        };
        let theirs = |settings| run(&mut Rapier::new(&scene, settings));
        let best = Settings::all().map(theirs).fold(f32::INFINITY, libm::fminf);
        let figures = [run(&mut Ours::new(&scene)), theirs(Settings::USUAL), best];
        println!(
            "| {name} | {} |",
            figures.map(|it| ((it * 1e4).round() / 1e4).to_string()).join(" | ")
        );
    }
}
