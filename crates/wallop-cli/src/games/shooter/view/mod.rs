//! The picture of the game. It reads the state and never changes it.

mod art;
mod hud;
mod sky;

use std::time::Duration;

use wallop::{Checksum, Error, Mask, Rect, Shape, Vec2};

use art::{ART, BLAST, CHIPS, GLINT, RICOCHET, SPARKS, WRECK};

use super::bullet::{Bullet, BulletKind, LANCE_LENGTH};
use super::controls::Controls;
use super::enemy::{Breed, Enemy};
use super::scene::{Happening, Scene};
use super::ship::{COCKPIT, GRAZE_MARGIN};
use super::state::{Phase, State};
use crate::runtime::{
    ATTACK, CREAM, Canvas, Color, GOLD, Game, HURT, Input, Look, Overlay, Page, Particles, RED,
    STEEL, ScaledCanvas, TEAL,
};

const MOTE: Color = Color::hex(0x7fd4ff).opacity(0.4);
const TICKS_PER_READING: u32 = 30;

/// The state, with what only the picture and the controls need.
#[derive(Clone, Debug)]
pub(super) struct Session {
    pub(super) state: State,
    controls: Controls,
    particles: Particles,
    /// The enemies that were hit in the last tick.
    flashing: Vec<u32>,
    shake: f32,
    /// Where the boss died, while it goes on burning.
    pyre: Option<Vec2>,
    /// A tick's collision, as the mean of the last reading and the sum toward the next.
    reading: [Duration; 2],
}

impl Session {
    pub(super) fn new(state: State) -> Self {
        let (particles, reading) = (Particles::new(), [Duration::ZERO; 2]);
        let controls = Controls::default();
        Self { state, controls, particles, flashing: Vec::new(), shake: 0.0, pyre: None, reading }
    }

    fn react(&mut self) {
        let Self { state, particles, flashing, shake, pyre, reading, .. } = self;
        particles.tick();
        flashing.clear();
        *shake *= -0.8;
        for &happening in &state.scene.happenings {
            match happening {
                Happening::Hit { enemy, at } => {
                    flashing.push(enemy);
                    particles.burst(&SPARKS, at);
                }
                Happening::Kill(breed, at) => {
                    particles.burst(&BLAST, at);
                    *pyre = (breed == Breed::Boss).then_some(at);
                }
                Happening::Guarded(at) => particles.burst(&RICOCHET, at),
                Happening::Chip(at) => particles.burst(&CHIPS, at),
                Happening::Graze(at) => particles.burst(&GLINT, at),
                Happening::ShipHit => {
                    particles.burst(&WRECK, state.scene.ship.at);
                    *shake = 4.0;
                }
                Happening::Wave => {
                    state
                        .wave()
                        .rocks
                        .iter()
                        .for_each(|&[x, y, _]| particles.burst(&WRECK, [x, y].into()));
                }
            }
        }
        pyre.take_if(|_| state.phase != Phase::Won || state.phase_ticks > 70);
        if let Some(at) = pyre.filter(|_| state.ticks.is_multiple_of(3)) {
            let aside = Vec2::new(particles.roll() - 0.5, particles.roll() - 0.5) * 70.0;
            particles.burst(&BLAST, at + aside);
            *shake = 2.0;
        }
        reading[1] += state.scene.collision_time;
        if state.ticks.is_multiple_of(TICKS_PER_READING) {
            *reading = [reading[1] / TICKS_PER_READING, Duration::ZERO];
        }
    }

    fn draw_scene(&self, scaled: &mut ScaledCanvas, blend: f32) -> Result<(), Error> {
        let (State { scene, ticks, .. }, behind) = (&self.state, blend - 1.0);
        let dot = Vec2::new(1.0, 1.0) / scaled.lens.zoom;
        for mote in scene.bullets.iter().filter(|it| it.kind == BulletKind::Mote) {
            scaled.rect(Rect::centered(mote.at + mote.velocity * behind, dot), MOTE);
        }
        for (mask, corner) in rocks(scene)? {
            scaled.sprite(&art::rock(mask), corner - Vec2::new(1.0, 1.0));
        }
        for enemy in &scene.enemies {
            draw_enemy(scaled, enemy, enemy.at(behind), self.flashing.contains(&enemy.id));
        }
        let (ship, at) = (&scene.ship, scene.ship.at + scene.ship.moved * behind);
        if ship.lives > 0 && ship.safe_ticks % 8 < 5 {
            scaled.centered(ART.flame.at(*ticks), at - Vec2::new(11.0, 0.0), 1.0);
            scaled.centered(&ART.ship, at, 1.0);
        }
        self.particles.draw(scaled, blend);
        for bullet in scene.bullets.iter() {
            if let Some((sprite, lead)) = ART.bullet(bullet) {
                scaled.centered(
                    sprite,
                    bullet.at + bullet.velocity * behind - Vec2::new(lead, 0.0),
                    1.0,
                );
            }
        }
        Ok(())
    }
}

/// Each rock's pixels and its corner.
fn rocks(scene: &Scene) -> Result<Vec<(&Mask, Vec2)>, Error> {
    let Scene { world, rocks, .. } = scene;
    rocks.iter().map(|&rock| Ok((world.mask(rock)?, world.bounds(rock)?.corner()))).collect()
}

fn draw_enemy(scaled: &mut ScaledCanvas, enemy: &Enemy, at: Vec2, is_flashing: bool) {
    if enemy.breed == Breed::Boss {
        scaled.centered(&ART.boss, at, 1.0);
    }
    let sprite = ART.enemies[enemy.breed as usize].at(enemy.age);
    let place = at - Vec2::new(if enemy.breed == Breed::Boss { 6.0 } else { 0.0 }, 0.0);
    if is_flashing {
        scaled.centered(&sprite.silhouette(CREAM), place, 1.0);
    } else {
        scaled.centered(sprite, place, 1.0);
    }
    if enemy.is_shielded() {
        scaled.centered(ART.shield.at(enemy.age), at - Vec2::new(12.0, 0.0), 1.0);
    }
    if enemy.breed != Breed::Boss {
        let bar = Rect::centered(at - Vec2::new(0.0, sprite.size().y / 2.0 + 3.0), [10.0, 1.0]);
        let share = enemy.life as f32 / enemy.breed.life() as f32;
        scaled.meter(bar, share, if share > 0.5 { TEAL } else { RED });
    }
}

fn draw_overlay(scaled: &mut ScaledCanvas, scene: &Scene) -> Result<(), Error> {
    scaled.veil();
    for (mask, corner) in rocks(scene)? {
        scaled.shape(mask.at(corner)?, STEEL);
    }
    for enemy in &scene.enemies {
        for part in enemy.hull().parts() {
            scaled
                .glass(part.shape().at(enemy.at(0.0))?, if part.is_shield() { GOLD } else { HURT });
        }
    }
    scaled.glass((&Shape::circle(scene.ship.at, COCKPIT + GRAZE_MARGIN)?).into(), TEAL);
    scaled.shape((&Shape::circle(scene.ship.at, COCKPIT)?).into(), HURT);
    for &Bullet { kind, at, .. } in scene.bullets.iter().filter(|it| it.kind != BulletKind::Mote) {
        let tail = at - Vec2::new(if kind == BulletKind::Lance { LANCE_LENGTH } else { 0.0 }, 0.0);
        scaled.shape((&Shape::capsule(tail, at, kind.radius())?).into(), ATTACK);
    }
    Ok(())
}

impl Game for Session {
    fn tick(&mut self, input: Input) -> Result<(), Error> {
        self.state.tick(input)?;
        self.controls.follow(&self.state, input);
        self.react();
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32, overlay: Overlay) {
        let scaled = &mut ScaledCanvas::new(canvas);
        sky::draw(scaled, self.state.ticks as f32 + blend);
        scaled.lens.visible.y = self.shake.round();
        if self.state.phase != Phase::Title {
            self.draw_scene(scaled, blend).expect("every rock is in the world");
        }
        scaled.lens.visible.y = 0.0;
        if overlay != Overlay::Off {
            draw_overlay(scaled, &self.state.scene).expect("every shape is near the screen");
        }
        hud::draw(scaled, &self.state, self.reading[0]);
    }

    fn look(&self) -> Look {
        Look::PixelArt
    }

    fn page(&self) -> Page {
        self.state.page()
    }

    fn map_input(&self, pressed: Input) -> Input {
        self.controls.map(&self.state, pressed)
    }

    fn checksum(&self) -> u64 {
        self.state.checksum()
    }
}
