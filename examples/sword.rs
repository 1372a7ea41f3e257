//! A sword game from an LDtk project, seen from above. Arrows walk and Space swings.

use macroquad::prelude::*;
use wallop::{ActorSettings, Arena, Attack, Body, BoxRole, Boxes, Fighter, Figure};
use wallop::{Groups, Perspective, Shape, Victim, View};
use wallop_import::{Collision, Loader, Rules, Selector};

const TICK: f32 = 1.0 / 60.0;
const VIEW: Vec2 = vec2(320.0, 192.0);
const HERO: Groups = Groups::from_bits(1 << 0);
const SLIME: Groups = Groups::from_bits(1 << 1);
const GRASS: Groups = Groups::from_bits(1 << 2);
const SLASH: Attack = Attack::new().lasting(9).scenery(GRASS).stopped_by(Groups::SOLID);
const STING: Attack = Attack::new().passive().rehit(60);
const BLADE: [[f32; 2]; 5] = [[4., 0.], [15., -14.], [22., -6.], [22., 6.], [15., 14.]];
const TUFT: [[f32; 2]; 5] = [[4., 15.], [1., 2.], [8., 8.], [15., 2.], [12., 15.]];

#[macroquad::main(window)]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let grass = Collision::solid().polygon(TUFT).groups(GRASS);
    let rules = Rules::default().with(Selector::class("grass"), [grass]);
    let level = Loader::new().rules(rules).load_bytes(include_str!("maps/garden.ldtk"))?;
    loop {
        play(&level).await?;
        next_frame().await; // Enter counts as pressed until the frame ends.
    }
}

async fn play(level: &wallop_import::Level) -> Result<(), Box<dyn std::error::Error>> {
    let (mut world, mut arena) = (level.to_world(), Arena::new(Perspective::Top));
    let [round, blade] = [Shape::circle([0.0, 0.0], 6.0)?, Shape::polygon(BLADE)?].map(Boxes::from);
    let walks = ActorSettings::default().view(View::Top).blocked_by(Groups::SOLID | GRASS);
    let (mut mobs, mut hero) = (std::collections::BTreeMap::new(), None);
    for object in level.objects() {
        let body = world.add(Body::actor(object.bounds).settings(walks.ease(5.0)))?;
        let team = if object.class == "Player" { HERO } else { SLIME };
        // The push box is smaller than the hurt shape, so that slimes come near enough to sting.
        let fighter = Fighter::new(team).hurt(&round).push([-4.0, -4.0, 8.0, 8.0]);
        let id = arena.add(fighter.following(&world, body))?;
        match team {
            HERO => hero = Some(id),
            _ => _ = arena.attack(id, &round, STING)?,
        }
        let life = object.properties.number("life").unwrap_or(1.0) as i32;
        mobs.insert(id, (body, life, Vec2::ZERO));
    }
    let hero = hero.ok_or("the level has no player")?;
    let (mut blows, mut presses, mut swing, mut lag) = (Vec::new(), Vec::new(), None, 0.0);

    while !is_key_pressed(KeyCode::Enter) {
        if is_key_pressed(KeyCode::Space) && swing.is_none_or(|it| !arena.is_live(it)) {
            swing = Some(arena.attack(hero, &blade, SLASH)?);
        }
        lag += get_frame_time().clamp(0.0, 0.1);
        while lag >= TICK && mobs[&hero].1 > 0 {
            lag -= TICK;
            let keys = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
            let prey = arena.fighter(hero)?.at;
            for (&id, (body, _, knock)) in &mut mobs {
                let at = arena.fighter(id)?.at;
                let sees = world.ray(at, prey, Groups::SOLID | GRASS)?.is_none();
                let chase = Vec2::from(prey - at).normalize_or_zero() * 0.5 * f32::from(sees);
                let step = if id == hero { keys.normalize_or_zero() * 1.4 } else { chase };
                arena.face(id, step)?;
                world.move_by(*body, step + *knock)?;
                *knock *= 0.8;
            }
            arena.separate(&mut world, &mut presses)?;
            arena.resolve(&world, &mut blows)?;
            for blow in &blows {
                if let Some((_, life, knock)) = blow.fighter().and_then(|id| mobs.get_mut(&id)) {
                    (*life, *knock) = (*life - 1, Vec2::from(blow.away) * 5.0);
                } else if let Victim::Scenery(grass) = blow.victim {
                    world.take(grass.thing);
                }
            }
            for (id, (body, ..)) in mobs.extract_if(.., |&id, mob| mob.1 <= 0 && id != hero) {
                arena.remove(id)?;
                world.remove(body)?;
            }
        }

        clear_background(Color::from_hex(0xd8c48c));
        set_camera(&Camera2D { target: VIEW / 2.0, zoom: 2.0 / VIEW, ..Camera2D::default() });
        world.figures(level.bounds(), Groups::SOLID, |_, it| draw(it, DARKGRAY))?;
        world.figures(level.bounds(), GRASS, |_, it| draw(it, LIME))?;
        for (&id, (.., knock)) in &mobs {
            let skin = if id == hero { DARKBLUE } else { VIOLET };
            let skin = if knock.length() > 1.0 { RED } else { skin };
            arena.shapes(id, |role, _, shape| match role {
                BoxRole::Hurt => shape.figures(|it| draw(it, skin)),
                BoxRole::Attack if id == hero => shape.figures(|it| draw(it, WHITE)),
                _ => {}
            })?;
            let eye = arena.fighter(id).map(|it| it.at + it.facing * 3.0)?;
            draw_circle(eye.x, eye.y, 1.5, WHITE);
        }
        set_default_camera();
        let (life, slimes) = (mobs[&hero].1, mobs.len() - 1);
        let hint = if life > 0 && slimes > 0 { "Space swings" } else { "Enter plays again" };
        draw_text(format!("Life {life}   Slimes {slimes}   {hint}"), 16.0, 32.0, 32.0, WHITE);
        next_frame().await;
    }
    Ok(())
}

fn draw(figure: Figure, color: Color) {
    match figure {
        Figure::Rect(rect) => draw_rectangle(rect.x, rect.y, rect.w, rect.h, color),
        Figure::Triangle([a, b, c]) => draw_triangle(a.into(), b.into(), c.into(), color),
        Figure::Capsule { ends: [at, _], radius } => draw_circle(at.x, at.y, radius, color),
        _ => {}
    }
}

fn axis(less: KeyCode, more: KeyCode) -> f32 {
    f32::from(is_key_down(more)) - f32::from(is_key_down(less))
}

fn window() -> Conf {
    let window_title = "Sword".into();
    Conf { window_title, window_width: 960, window_height: 576, ..Conf::default() }
}
