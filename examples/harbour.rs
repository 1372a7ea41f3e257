//! A stack of crates, a seesaw and a ship of tiles. Arrows run and push, and Space jumps.

use macroquad::prelude::*;
use wallop::{
    ActorSettings, Anchor, Body, BodyId, Cell, Collider, Error, Event, Figure, Groups, Input,
    Loose, Part, Platformer, PlatformerSettings, Role, Shift, TileLayer, World,
};

const TICK: f32 = 1.0 / 60.0;
const VIEW: Vec2 = vec2(480.0, 240.0);
const START: [f32; 2] = [20.0, 176.0];
const CRATE: Groups = Groups::from_bits(1);

fn window() -> Conf {
    let window_title = "Harbour".into();
    Conf { window_title, window_width: 960, window_height: 480, ..Conf::default() }
}

/// `#` is the hull, and `-` a platform up the mast.
fn ship() -> Result<TileLayer, Error> {
    let mut layer = TileLayer::new([310.0, 144.0], [8.0, 8.0])?;
    let (hull, top) = (layer.define([Part::solid()])?, layer.define([Part::plank()])?);
    let rows = ["    ---", "", "", "          #", "          #", "###########", " ######### "];
    for (row, text) in (0..).zip(rows) {
        let tile =
            |it| [('#', hull), ('-', top)].into_iter().find(|tile| tile.0 == it).map(|it| it.1);
        layer.set_row(Cell::new(0, row), &Vec::from_iter(text.chars().map(tile)))?;
    }
    Ok(layer)
}

#[macroquad::main(window)]
async fn main() -> Result<(), Error> {
    let mut world = World::new();
    world.add(Body::solid([0.0, 176.0, 150.0, 64.0]))?;
    world.add(Body::solid([270.0, 176.0, 38.0, 64.0]))?;
    let seesaw = world.add(Body::solid([152.0, 176.0, 116.0, 4.0]))?;
    let ship = world.add_layer(ship()?);
    let stacks =
        ActorSettings::default().blocked_by(Groups::SOLID | Groups::PLANK | CRATE).step(4.0);
    let hero = Body::actor([0.0, 0.0, 10.0, 14.0]).groups(Groups::ACTOR | CRATE).settings(stacks);
    let hero = world.add(hero.at(Anchor::Feet, START))?;
    let mut controller = Platformer::new(PlatformerSettings::default().pushes(CRATE))?;
    let mut crates = Vec::new();
    for (x, y) in [(70.0, 160.0), (72.0, 144.0), (69.0, 128.0)] {
        let body = Body::actor([x, y, 16.0, 16.0]).groups(CRATE).settings(stacks);
        crates.push((world.add(body)?, Loose::default()));
    }
    let (mut time, mut lag, mut jump_pressed) = (0.0, 0.0, false);

    loop {
        jump_pressed |= is_key_pressed(KeyCode::Space);
        lag += get_frame_time().clamp(0.0, 0.1);
        while lag >= TICK {
            (lag, time) = (lag - TICK, time + TICK);
            // One shift, and then each actor's move in any order. That is the whole tick.
            let tilt = 12.0 * libm::sinf(time) - world.angle(seesaw)?;
            let sail = [0.3 * libm::sinf(time / 2.0), 0.1 * libm::cosf(2.0 * time)];
            world.shift([Shift::turn(seesaw, tilt), Shift::layer(ship, sail)])?;
            let x = f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left));
            let input = Input::default().x(x).jump(is_key_down(KeyCode::Space));
            controller.update(
                &mut world,
                hero,
                input.jump_pressed(std::mem::take(&mut jump_pressed)),
            )?;
            for (body, motion) in &mut crates {
                motion.update(&mut world, *body)?;
            }

            // Whatever is crushed or sinks drops in again from the sky.
            let events = std::iter::from_fn(|| world.next_event());
            let mut lost = Vec::from_iter(events.filter_map(|event| match event {
                Event::Crush(crush) => Some(crush.actor),
                _ => None,
            }));
            lost.extend(
                world
                    .bodies()
                    .filter(|&it| world.bounds(it).is_ok_and(|it| it.corner().y > VIEW.y)),
            );
            for actor in lost {
                world.teleport(
                    actor,
                    Anchor::Feet,
                    [if actor == hero { START[0] } else { 80.0 }, 0.0],
                )?;
            }
        }

        let hull = world.layer(ship)?.origin().to_pixels();
        let is_over_deck = |at: wallop::Vec2| at.x > hull.x && at.y < hull.y + 40.0;
        let is_aboard = |body| world.bounds(body).is_ok_and(|it| is_over_deck(it.center()));
        let aboard = crates.iter().filter(|it| is_aboard(it.0)).count();
        clear_background(Color::from_hex(0x9bd4e8));
        set_camera(&Camera2D { target: VIEW / 2.0, zoom: 2.0 / VIEW, ..Camera2D::default() });
        draw_rectangle(hull.x + 43.0, hull.y - 16.0, 2.0, 56.0, DARKBROWN);
        world.figures([0.0, 0.0, VIEW.x, VIEW.y], Groups::ALL, |it, figure| {
            draw(it, figure, seesaw)
        })?;
        draw_rectangle(0.0, 194.0, VIEW.x, 46.0, Color::from_rgba(30, 90, 170, 150));
        set_default_camera();
        let hint = if aboard == crates.len() { "You win!" } else { "Arrows push, Space jumps." };
        draw_text(format!("Crates aboard {aboard}/3   {hint}"), 32.0, 32.0, 28.0, DARKBLUE);
        next_frame().await;
    }
}

fn draw(collider: &Collider, figure: Figure, seesaw: BodyId) {
    let color = Color::from_hex(match collider.role {
        Role::Actor if collider.groups == CRATE => 0xd9a441,
        Role::Actor => 0x3b3486,
        Role::Solid if collider.body().is_some_and(|it| it != seesaw) => 0x6f7780,
        _ => 0x8a5632,
    });
    match figure {
        Figure::Rect(rect) => {
            draw_rectangle(rect.x, rect.y, rect.w, rect.h, color);
            draw_rectangle_lines(
                rect.x,
                rect.y,
                rect.w,
                rect.h,
                1.0,
                Color::from_rgba(0, 0, 0, 90),
            );
        }
        Figure::Triangle([a, b, c]) => draw_triangle(a.into(), b.into(), c.into(), color),
        _ => {}
    }
}
