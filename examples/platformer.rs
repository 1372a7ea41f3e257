//! A platformer from a Tiled map. Arrows run, Space jumps, and Down with Space drops off a plank.

use macroquad::prelude::*;
use wallop::{Anchor, Body, Collider, Event, Figure, Groups, Input, Platformer};

/// The rate that `Platformer::default` expects.
const TICK: f32 = 1.0 / 60.0;
const VIEW: Vec2 = vec2(320.0, 192.0);

fn window() -> Conf {
    let window_title = "Platformer".into();
    Conf { window_title, window_width: 960, window_height: 576, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level = wallop_import::load_bytes(include_str!("maps/hills.tmx"))?;
    let start = level.spawn().ok_or("the map has no spawn point")?.bounds.feet();
    let coins = level.objects().iter().filter(|object| object.class == "coin").count();
    let mut world = level.to_world();
    let hero = world.add(Body::actor([0.0, 0.0, 10.0, 14.0]).at(Anchor::Feet, start))?;
    let mut controller = Platformer::default();
    let (mut taken, mut deaths, mut lag, mut jump_pressed) = (0, 0, 0.0, false);

    loop {
        // A frame may have no tick, so a press waits for the next one.
        jump_pressed |= is_key_pressed(KeyCode::Space);
        lag += get_frame_time().clamp(0.0, 0.1);
        while lag >= TICK {
            lag -= TICK;
            let input = Input::default()
                .x(axis(KeyCode::Left, KeyCode::Right))
                .y(axis(KeyCode::Up, KeyCode::Down))
                .jump(is_key_down(KeyCode::Space))
                .jump_pressed(std::mem::take(&mut jump_pressed));
            controller.update(&mut world, hero, input)?;

            while let Some(event) = world.next_event() {
                let Event::Enter(met) = event else { continue };
                if met.trigger.groups.contains(Groups::HAZARD) {
                    world.teleport(hero, Anchor::Feet, start)?;
                    controller = Platformer::default();
                    deaths += 1;
                } else if met.trigger.groups.contains(Groups::PICKUP)
                    && world.take(met.trigger.thing)
                {
                    taken += 1;
                }
            }
        }

        let body = world.bounds(hero)?;
        let x = body.center().x.clamp(VIEW.x / 2.0, level.bounds().size().x - VIEW.x / 2.0);
        let target = vec2(x, VIEW.y / 2.0);
        clear_background(Color::from_hex(0x9bd4e8));
        set_camera(&Camera2D { target, zoom: 2.0 / VIEW, ..Camera2D::default() });
        let shown = Groups::SOLID | Groups::PLANK | Groups::HAZARD | Groups::PICKUP | Groups::ACTOR;
        world.figures(wallop::Rect::centered(target, VIEW), shown, draw)?;
        let eye = if controller.state.faces_left { -4.0 } else { 1.0 };
        draw_rectangle(body.center().x + eye, body.center().y - 4.0, 3.0, 3.0, WHITE);

        set_default_camera();
        let hint = if taken == coins { "You win!" } else { "Arrows run, Space jumps" };
        let status = format!("Coins {taken}/{coins}   Deaths {deaths}   {hint}");
        draw_text(&status, 64.0, 32.0, 32.0, DARKBLUE);
        next_frame().await;
    }
}

fn axis(less: KeyCode, more: KeyCode) -> f32 {
    f32::from(is_key_down(more)) - f32::from(is_key_down(less))
}

/// The collision shapes are the only art, coloured by their groups.
fn draw(collider: &Collider, figure: Figure) {
    let color = Color::from_hex(match collider.groups {
        groups if groups.contains(Groups::HAZARD) => 0xd9434f,
        groups if groups.contains(Groups::PICKUP) => 0xffc933,
        groups if groups.contains(Groups::PLANK) => 0x9a6239,
        groups if groups.contains(Groups::ACTOR) => 0x3b3486,
        _ => 0x3f8452,
    });
    match figure {
        Figure::Rect(rect) => draw_rectangle(rect.x, rect.y, rect.w, rect.h, color),
        Figure::Triangle([a, b, c]) => draw_triangle(a.into(), b.into(), c.into(), color),
        Figure::Capsule { ends: [at, _], radius } => draw_circle(at.x, at.y, radius, color),
        _ => {}
    }
}
