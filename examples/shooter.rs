//! A shooter with no `World`. Arrows fly and Space fires. Near misses score too.

use macroquad::{prelude::*, rand::gen_range};
use wallop::{Shape, Shot, ShotReport, Shots, Struck, Target};

const TICK: f32 = 1.0 / 60.0;
const VIEW: Vec2 = vec2(320.0, 192.0);
const HULL: [Vec2; 3] = [vec2(8.0, 0.0), vec2(-6.0, 5.0), vec2(-6.0, -5.0)];

/// A bullet, or an enemy. Its velocity is in pixels a tick.
struct Disc {
    id: u64,
    at: Vec2,
    velocity: Vec2,
    radius: f32,
    life: u32,
}

#[macroquad::main(window)]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let hull = Shape::polygon(HULL)?;
    let (mut ship, mut lives, mut score) = (vec2(40.0, 96.0), 3, 0);
    let [mut lasers, mut enemies, mut orbs]: [Vec<Disc>; 3] = Default::default();
    // `Shots` remembers the grazes of one batch, so each side has its own.
    let (mut ours, mut theirs, mut report) = (Shots::new(), Shots::new(), ShotReport::new());
    let (mut tick, mut safe_until, mut lag, mut ids) = (0_u64, 0, 0.0, 0..);
    let mut disc = |at, velocity, radius, life| {
        let id = ids.next().unwrap_or_default();
        Disc { id, at, velocity, radius, life }
    };

    loop {
        if lives == 0 && is_key_pressed(KeyCode::Enter) {
            (lives, score, enemies, orbs) = (3, 0, Vec::new(), Vec::new());
        }
        lag += if lives > 0 { get_frame_time().clamp(0.0, 0.1) } else { 0.0 };
        while lag >= TICK && lives > 0 {
            (lag, tick) = (lag - TICK, tick + 1);
            let keys = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
            let step = (ship + keys.normalize_or_zero() * 2.0).clamp(Vec2::ZERO, VIEW) - ship;
            if is_key_down(KeyCode::Space) && tick % 6 == 0 {
                lasers.push(disc(ship, vec2(8.0, 0.0), 1.5, 1));
            }
            if tick % 75 == 0 {
                let at = vec2(VIEW.x + 8.0, gen_range(24.0, VIEW.y - 16.0));
                enemies.push(disc(at, vec2(-0.6, 0.0), 8.0, 3));
            }
            for enemy in enemies.iter().filter(|enemy| (tick + enemy.id) % 150 == 0) {
                let aim = (ship - enemy.at).normalize_or(Vec2::NEG_X);
                let fan = [-0.3, 0.0, 0.3].map(|turn| Vec2::from_angle(turn).rotate(aim));
                orbs.extend(fan.map(|velocity| disc(enemy.at, velocity, 2.5, 1)));
            }

            // Shots are resolved before anything moves: each is swept along its whole step.
            let shot = |it: &Disc| Shot::circle(it.at, it.radius).by(it.velocity);
            let target =
                |it: &Disc| Target::circle(it.at, it.radius).by(it.velocity).takes(it.life);
            let targets = enemies.iter().map(target);
            ours.resolve(&lasers, |_, it| Some(shot(it)), targets, None, &mut report)?;
            for hit in &report.hits {
                if let Struck::Target { target, .. } = hit.struck {
                    lasers[hit.shot].life = 0;
                    enemies[target].life -= 1;
                    score += if hit.filled { 100 } else { 0 };
                }
            }

            // Enemies count as shots here, so that ramming one hurts.
            let dangers: Vec<_> = orbs.iter().chain(&enemies).filter(|it| it.life > 0).collect();
            let describe = |_, it: &&Disc| Some(shot(it).id(it.id).grazes(true));
            let us = (tick >= safe_until).then(|| Target::new(&hull).at(ship).by(step).graze(8.0));
            theirs.resolve(&dangers, describe, [us], None, &mut report)?;
            score += 10 * report.grazes.iter().filter(|graze| graze.first).count();
            if !report.hits.is_empty() {
                (lives, safe_until) = (lives - 1, tick + 120);
            }

            ship += step;
            for discs in [&mut lasers, &mut enemies, &mut orbs] {
                discs.iter_mut().for_each(|it| it.at += it.velocity);
                discs.retain(|it| {
                    it.life > 0 && it.at.clamp(Vec2::ZERO, VIEW).distance(it.at) < 10.0
                });
            }
        }

        clear_background(Color::from_hex(0x14122b));
        set_camera(&Camera2D { target: VIEW / 2.0, zoom: 2.0 / VIEW, ..Camera2D::default() });
        for star in 1..60 {
            let x = (star * star * 37) as f32 - (tick * (1 + star % 3)) as f32 / 4.0;
            draw_circle(x.rem_euclid(VIEW.x), star as f32 * 3.2, 0.5, GRAY);
        }
        for (discs, color) in [(&lasers, SKYBLUE), (&enemies, VIOLET), (&orbs, PINK)] {
            discs.iter().for_each(|it| draw_circle(it.at.x, it.at.y, it.radius, color));
        }
        enemies.iter().for_each(|it| draw_circle(it.at.x, it.at.y, it.life as f32 * 1.5, GOLD));
        let [a, b, c] = HULL.map(|corner| ship + corner);
        draw_triangle(a, b, c, if tick < safe_until && tick % 8 < 4 { RED } else { WHITE });

        set_default_camera();
        let hint = if lives > 0 { "Arrows fly, Space fires" } else { "Enter plays again" };
        draw_text(format!("Score {score}   Lives {lives}   {hint}"), 16.0, 32.0, 32.0, WHITE);
        next_frame().await;
    }
}

fn axis(less: KeyCode, more: KeyCode) -> f32 {
    f32::from(is_key_down(more)) - f32::from(is_key_down(less))
}

fn window() -> Conf {
    let window_title = "Shooter".into();
    Conf { window_title, window_width: 960, window_height: 576, ..Conf::default() }
}
