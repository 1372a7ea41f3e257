//! Gravity at the press of a key. Arrows run along whatever is the floor, Space jumps, and W, A, S and D
//! choose which way is down. The balls fall the same way, and the gates let things through one way only.

use macroquad::prelude::*;
use wallop::{
    ActorSettings, Body, Cell, Collider, Direction, Error, Event, Figure, Groups, Input, Loose,
    LooseSettings, Part, Platformer, PlatformerSettings, Role, Shape, TileLayer, World,
};

const TICK: f32 = 1.0 / 60.0;
const VIEW: Vec2 = vec2(320.0, 192.0);
const FALLING: Groups = Groups::from_bits(1);
const ROOM: [&str; 12] = [
    "####################",
    "#o       #        o#",
    "#        <         #",
    "#        <    ###  #",
    "#   ###  #    #o   #",
    "#   #o   #    #    #",
    "#   #    ######^^^^#",
    "#                  #",
    "#                  #",
    "#        o       /##",
    "#               /###",
    "####################",
];
const KEYS: [(KeyCode, Direction); 4] = [
    (KeyCode::W, Direction::Up),
    (KeyCode::A, Direction::Left),
    (KeyCode::S, Direction::Down),
    (KeyCode::D, Direction::Right),
];

fn window() -> Conf {
    let window_title = "Flip".into();
    Conf { window_title, window_width: 960, window_height: 576, ..Conf::default() }
}

fn room() -> Result<TileLayer, Error> {
    let mut layer = TileLayer::new([0.0, 0.0], [16.0, 16.0])?;
    let parts = [
        Part::solid(),
        Part::solid().slope(0.0, 16.0),
        Part::plank().shape([0.0, 0.0, 4.0, 16.0]).facing(Direction::Left),
        Part::plank().shape([0.0, 0.0, 16.0, 4.0]).facing(Direction::Up),
        Part::trigger().shape(Shape::circle([8.0, 8.0], 4.0)?).each_cell(),
    ];
    let tiles = parts.into_iter().map(|it| layer.define([it])).collect::<Result<Vec<_>, _>>()?;
    for (row, text) in (0..).zip(ROOM) {
        let cells = text.chars().map(|it| "#/<^o".find(it).map(|index| tiles[index]));
        layer.set_row(Cell::new(0, row), &Vec::from_iter(cells))?;
    }
    Ok(layer)
}

#[macroquad::main(window)]
async fn main() -> Result<(), Error> {
    let mut world = World::new();
    world.add_layer(room()?);
    let stacks = ActorSettings::default().blocked_by(Groups::SOLID | Groups::PLANK | FALLING);
    let hero =
        world.add(Body::actor([32.0, 160.0, 12.0, 12.0]).groups(FALLING).settings(stacks))?;
    let mut controller = Platformer::new(PlatformerSettings::default().pushes(FALLING))?;
    let (mut balls, bouncy) =
        (Vec::new(), Loose::new(LooseSettings::default().bounce(0.4).wall_bounce(0.4))?);
    for x in [60.0, 200.0, 278.0] {
        let ball = Body::round_actor([x, 124.0], 5.0).groups(FALLING).settings(stacks);
        balls.push((world.add(ball)?, bouncy));
    }
    let (mut coins, mut lag, mut jump_pressed) = (ROOM.concat().matches('o').count(), 0.0, false);

    loop {
        for (_, down) in KEYS.into_iter().filter(|&(key, _)| is_key_pressed(key)) {
            for actor in balls.iter().map(|it| it.0).chain([hero]) {
                world.set_settings(actor, world.settings(actor)?.down(down))?;
            }
        }
        jump_pressed |= is_key_pressed(KeyCode::Space);
        lag += get_frame_time().clamp(0.0, 0.1);
        while lag >= TICK {
            lag -= TICK;
            let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
            let input = Input::default()
                .x(axis(KeyCode::Left, KeyCode::Right))
                .y(axis(KeyCode::Up, KeyCode::Down));
            let input = input
                .jump(is_key_down(KeyCode::Space))
                .jump_pressed(std::mem::take(&mut jump_pressed));
            controller.update(&mut world, hero, input)?;
            for (ball, motion) in &mut balls {
                motion.update(&mut world, *ball)?;
            }
            while let Some(event) = world.next_event() {
                if matches!(event, Event::Enter(met) if met.actor == hero && world.take(met.trigger.thing))
                {
                    coins -= 1;
                }
            }
        }

        clear_background(Color::from_hex(0x1b1b2f));
        set_camera(&Camera2D { target: VIEW / 2.0, zoom: 2.0 / VIEW, ..Camera2D::default() });
        world.figures([0.0, 0.0, VIEW.x, VIEW.y], Groups::ALL, draw)?;
        for (row, text) in (0u8..).zip(ROOM) {
            for (column, arrow) in text.match_indices(['<', '^']) {
                let at = vec2(column as f32, row.into()) * 16.0 + 8.0;
                draw_poly(at.x, at.y, 3, 3.0, if arrow == "<" { 180.0 } else { 270.0 }, PINK);
            }
        }
        let head =
            world.bounds(hero)?.center() - wallop::Vec2::from(world.settings(hero)?.down) * 3.0;
        draw_circle(head.x, head.y, 2.0, BLACK);
        set_default_camera();
        let hint =
            if coins == 0 { "You win!" } else { "W A S D turn gravity. Arrows run, Space jumps." };
        draw_text(format!("Coins left {coins}   {hint}"), 56.0, 32.0, 28.0, WHITE);
        next_frame().await;
    }
}

fn draw(collider: &Collider, figure: Figure) {
    let color = Color::from_hex(match collider.role {
        Role::Actor if matches!(figure, Figure::Capsule { .. }) => 0x8a8ac8,
        Role::Actor => 0x7ee0d2,
        Role::Trigger => 0xffc933,
        Role::Plank => 0xe0708a,
        _ => 0x45457a,
    });
    match figure {
        Figure::Rect(rect) => draw_rectangle(rect.x, rect.y, rect.w, rect.h, color),
        Figure::Triangle([a, b, c]) => draw_triangle(a.into(), b.into(), c.into(), color),
        Figure::Capsule { ends: [at, _], radius } => draw_circle(at.x, at.y, radius, color),
        _ => {}
    }
}
