//! Enemies chase you over a Tiled map. Arrows run and climb, Space jumps, and Tab shows their routes.

use macroquad::prelude::*;
use wallop::{
    Anchor, Body, Collider, Event, Figure, Groups, Input, Pace, Platformer, PlatformerSettings,
};
use wallop_nav::{Agent, Follower, Graph};

const TICK: f32 = 1.0 / 60.0;
const VIEW: Vec2 = vec2(640.0, 288.0);
const ENEMY: Groups = Groups::from_bits(1);

fn window() -> Conf {
    Conf { window_title: "Chase".into(), window_width: 1280, window_height: 576, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level = wallop_import::load_bytes(include_str!("maps/yard.tmx"))?;
    let start = level.spawn().ok_or("the map has no spawn point")?.bounds.feet();
    let body = |feet| Body::actor([0.0, 0.0, 10.0, 14.0]).at(Anchor::Feet, feet);

    // One graph serves all enemies of a kind. They are slower than the hero, and keep off spikes.
    let pace = Pace::new(80.0, 900.0, 900.0);
    let slow = PlatformerSettings::default().ground(pace).air(pace).climb_speed(55.0);
    let mut first = level.to_world();
    let mut graph = Graph::new(&first, &Agent::new([10.0, 14.0], slow.clone()))?;
    let mut pack = Vec::new();
    for den in level.objects().iter().filter(|object| object.class == "enemy") {
        let enemy = first.add(body(den.bounds.feet()).groups(ENEMY))?;
        pack.push((enemy, Platformer::new(slow.clone())?, Follower::new()));
    }
    let wary = wallop::ActorSettings::default().senses(Groups::HAZARD | ENEMY);
    let hero = first.add(body(start).settings(wary))?;

    // All of the game is plain state, so a new round is a clone of the first.
    let first = (first, Platformer::default(), pack, 0.0);
    let (mut world, mut controller, mut enemies, mut time) = first.clone();
    let (mut best, mut lag, mut jump_pressed) = (0.0, 0.0, false);

    loop {
        jump_pressed |= is_key_pressed(KeyCode::Space);
        lag += get_frame_time().clamp(0.0, 0.1);
        while lag >= TICK {
            (lag, time) = (lag - TICK, time + TICK);
            let input = Input::default()
                .x(axis(KeyCode::Left, KeyCode::Right))
                .y(axis(KeyCode::Up, KeyCode::Down))
                .jump(is_key_down(KeyCode::Space))
                .jump_pressed(std::mem::take(&mut jump_pressed));
            let prey = controller.update(&mut world, hero, input)?.moved.bounds.feet();

            for (enemy, controller, follower) in &mut enemies {
                let input = follower.input(&mut graph, &world, *enemy, controller, prey)?;
                controller.update(&mut world, *enemy, input)?;
            }
            let mut events = std::iter::from_fn(|| world.next_event());
            if events.any(|event| matches!(event, Event::Enter(met) if met.actor == hero)) {
                best = if time > best { time } else { best };
                (world, controller, enemies, time) = first.clone();
            }
        }

        clear_background(Color::from_hex(0x9bd4e8));
        set_camera(&Camera2D { target: VIEW / 2.0, zoom: 2.0 / VIEW, ..Camera2D::default() });
        world.figures(level.bounds(), !(ENEMY | Groups::ACTOR), draw)?;
        world.figures(level.bounds(), ENEMY | Groups::ACTOR, draw)?;
        for &(enemy, ..) in enemies.iter().filter(|_| is_key_down(KeyCode::Tab)) {
            let route = graph.route(world.bounds(enemy)?.feet(), world.bounds(hero)?.feet())?;
            for step in route.iter().flat_map(|route| &route.steps) {
                draw_line(step.from.x, step.from.y - 7.0, step.to.x, step.to.y - 7.0, 1.0, MAROON);
            }
        }
        set_default_camera();
        let status = format!("Free for {time:.1} s   Best {best:.1} s   Tab shows their routes");
        draw_text(&status, 48.0, 24.0, 28.0, WHITE);
        next_frame().await;
    }
}

fn axis(less: KeyCode, more: KeyCode) -> f32 {
    f32::from(is_key_down(more)) - f32::from(is_key_down(less))
}

/// The collision shapes are the only art, coloured by their groups.
fn draw(collider: &Collider, figure: Figure) {
    let color = Color::from_hex(match collider.groups {
        groups if groups.contains(ENEMY) => 0xe8701a,
        groups if groups.contains(Groups::HAZARD) => 0xd9434f,
        groups if groups.contains(Groups::LADDER) => 0xd8c48a,
        groups if groups.contains(Groups::PLANK) => 0x9a6239,
        groups if groups.contains(Groups::ACTOR) => 0x3b3486,
        _ => 0x3f8452,
    });
    match figure {
        // Only a plank's top blocks, and the rest would hide the ladder that it tops.
        Figure::Rect(rect) if collider.groups.contains(Groups::PLANK) => {
            draw_rectangle(rect.x, rect.y, rect.w, 4.0, color);
        }
        Figure::Rect(rect) => draw_rectangle(rect.x, rect.y, rect.w, rect.h, color),
        Figure::Triangle([a, b, c]) => draw_triangle(a.into(), b.into(), c.into(), color),
        _ => {}
    }
}
