//! A horde closes in. Arrows run, and the hero's sparks fly by themselves.

use macroquad::{prelude::*, rand::gen_range};
use wallop::{
    ActorSettings, Body, Figure, Groups, Horde, HordeMember, HordeReport, HordeSettings, Shape,
    Shot, ShotReport, Shots, Struck, View, World,
};

const TICK: f32 = 1.0 / 60.0;
const VIEW: Vec2 = vec2(960.0, 576.0);

struct Enemy {
    at: Vec2,
    radius: f32,
    life: u32,
}

#[macroquad::main(window)]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new();
    for step in 0..12 {
        let way = Vec2::from_angle(step as f32 * std::f32::consts::TAU / 12.0);
        let ends = [-1.0, 1.0].map(|side| way * 150.0 + way.perp() * 18.0 * side);
        world.add(Body::solid(Shape::capsule(ends[0], ends[1], 3.0)?))?;
        world.add(Body::solid(Shape::circle(way * 260.0, 8.0 + 2.0 * step as f32)?))?;
    }
    let from_above = ActorSettings::default().view(View::Top);
    let hero = world.add(Body::actor([-6.0, -6.0, 12.0, 12.0]).settings(from_above))?;
    let (mut horde, mut moves) =
        (Horde::new(HordeSettings::default().passes(2))?, HordeReport::new());
    let (mut shots, mut report) = (Shots::new(), ShotReport::new());
    let (mut enemies, mut sparks) = (Vec::<Enemy>::new(), Vec::<(Vec2, Vec2)>::new());
    let (mut at, mut tick, mut lag, mut slain) = (Vec2::ZERO, 0, 0.0, 0);

    loop {
        lag += get_frame_time().clamp(0.0, 0.1);
        while lag >= TICK {
            (lag, tick) = (lag - TICK, tick + 1);
            let keys = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
            at = world.move_by(hero, keys.normalize_or_zero() * 2.0)?.bounds.center().into();
            for _ in 0..(4000 - enemies.len()).min(8) {
                let (radius, life) =
                    if gen_range(0, 100) == 0 { (14.0, 30) } else { (gen_range(3.0, 5.0), 1) };
                enemies.push(Enemy {
                    at: at + Vec2::from_angle(gen_range(0.0, 6.3)) * 580.0,
                    radius,
                    life,
                });
            }
            sparks.push((at, Vec2::from_angle(tick as f32 * 2.4) * 6.0));

            // The large ones are heavy, and wade through the rest. The hero is a wall to all of them.
            let as_member = |_, it: &Enemy| {
                let member =
                    HordeMember::new(it.at, it.radius).by((at - it.at).normalize_or_zero());
                Some(member.weight(it.radius * it.radius).blocked_by(Groups::SOLID | Groups::ACTOR))
            };
            horde.resolve(&enemies, as_member, &world, &mut moves)?;
            moves.moves.iter().for_each(|moved| enemies[moved.member].at = moved.at.into());

            // Each target is a member on its way through this tick, and has that member's index.
            let targets =
                moves.targets().zip(&enemies).map(|(it, enemy)| Some(it?.takes(enemy.life)));
            let as_shot = |_, &(at, by): &(Vec2, Vec2)| Some(Shot::circle(at, 2.0).by(by));
            shots.resolve(&sparks, as_shot, targets, &world, &mut report)?;
            for hit in &report.hits {
                sparks[hit.shot].1 = Vec2::ZERO;
                if let Struck::Target { target, .. } = hit.struck {
                    enemies[target].life -= 1;
                    slain += u32::from(hit.filled);
                }
            }
            enemies.retain(|it| it.life > 0);
            sparks.iter_mut().for_each(|(spark, by)| *spark += *by);
            sparks.retain(|&(spark, by)| by != Vec2::ZERO && spark.distance(at) < 600.0);
        }

        clear_background(Color::from_hex(0x14122b));
        set_camera(&Camera2D { target: at, zoom: 2.0 / VIEW, ..Camera2D::default() });
        world.figures(wallop::Rect::centered(at, VIEW), Groups::SOLID, |_, figure| {
            if let Figure::Capsule { ends: [a, b], radius } = figure {
                draw_line(a.x, a.y, b.x, b.y, 2.0 * radius, LIGHTGRAY);
                [a, b].iter().for_each(|end| draw_circle(end.x, end.y, radius, LIGHTGRAY));
            }
        })?;
        for it in &enemies {
            let (sides, color) = if it.radius > 5.0 { (20, PINK) } else { (8, VIOLET) };
            draw_poly(it.at.x, it.at.y, sides, it.radius, 0.0, color);
        }
        sparks.iter().for_each(|(spark, _)| draw_circle(spark.x, spark.y, 2.0, GOLD));
        draw_rectangle(at.x - 6.0, at.y - 6.0, 12.0, 12.0, SKYBLUE);

        set_default_camera();
        draw_text(
            format!("Horde {}   Slain {slain}   Arrows run", enemies.len()),
            16.0,
            32.0,
            32.0,
            WHITE,
        );
        next_frame().await;
    }
}

fn axis(less: KeyCode, more: KeyCode) -> f32 {
    f32::from(is_key_down(more)) - f32::from(is_key_down(less))
}

fn window() -> Conf {
    let window_title = "Horde".into();
    Conf { window_title, window_width: 960, window_height: 576, ..Conf::default() }
}
