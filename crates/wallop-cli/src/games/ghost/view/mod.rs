//! The picture of the game. It reads the state and never changes it.

mod art;
mod hud;
mod marks;
mod room;
mod screens;

use wallop::{Checksum, Error, Vec2};

use art::{ART, CRUMBS, FIZZLE, SPARKS, TWINKLE};
#[cfg(test)]
pub(crate) use marks::{FALSE_ALARM, MISS, SPOT};
use room::Room;

use super::scene::Happening;
use super::state::{PAUSE_TICKS, Phase, State};
use crate::runtime::{
    Canvas, Game, Input, Look, Overlay, Page, Particles, ScaledCanvas, at_most, lerp,
};

/// How closely a freed wisp follows the one in front.
const WISP_GAP: f32 = 11.0;
const BUTTON_REACH: f32 = 28.0;

/// The state, with what only the picture needs.
#[derive(Clone, Debug)]
pub(super) struct Session {
    pub(super) state: State,
    room: Room,
    particles: Particles,
    /// Where the ghost was a tick ago.
    before: Vec2,
    followers: Vec<Vec2>,
    /// Since the last bite.
    chewing_ticks: u32,
}

impl Session {
    pub(super) fn new(state: State) -> Result<Self, Error> {
        Ok(Self {
            room: Room::new(&state)?,
            particles: Particles::new(),
            before: state.scene.at,
            followers: Vec::new(),
            chewing_ticks: u32::MAX,
            state,
        })
    }

    fn react(&mut self) {
        let State { scene, phase, phase_ticks, test, .. } = &self.state;
        self.particles.tick();
        self.chewing_ticks = self.chewing_ticks.saturating_add(1);
        for happening in &scene.happenings {
            match *happening {
                Happening::Bite(at) => {
                    self.chewing_ticks = 0;
                    self.room.repaint_walls(&scene.walls);
                    self.particles.burst(&CRUMBS, at);
                }
                Happening::Wisp(at) => {
                    self.followers.push(at);
                    self.particles.burst(&TWINKLE, at);
                }
                Happening::Door => self.particles.burst(&TWINKLE, self.state.stage().door),
                Happening::Zap => {}
            }
        }
        match (phase, scene.verdicts.spot(*test)) {
            (Phase::Playing, Some(spot)) => self.particles.burst(&SPARKS, spot.center()),
            (Phase::Fizzling, _) if *phase_ticks == 0 => self.particles.burst(&FIZZLE, scene.at),
            _ => {}
        }
        let is_leaving = *phase == Phase::Leaving;
        let (mut leader, gap) =
            if is_leaving { (self.state.stage().door, 0.0) } else { (scene.at, WISP_GAP) };
        for follower in &mut self.followers {
            *follower = lerp(*follower, leader + at_most(*follower - leader, gap), 0.2);
            leader = *follower;
        }
    }

    fn draw_stage(
        &self,
        scaled: &mut ScaledCanvas,
        blend: f32,
        overlay: Overlay,
    ) -> Result<(), Error> {
        let State { scene, phase, phase_ticks, .. } = &self.state;
        let blend = if *phase == Phase::Playing { blend } else { 1.0 };
        let (at, ticks) = (lerp(self.before, scene.at, blend), scene.ticks as f32 - 1.0 + blend);
        self.room.draw(scaled, &self.state, ticks)?;
        for &wisp in scene.wisps.iter().flatten().chain(&self.followers) {
            let bob = libm::sinf(ticks / 12.0 + wisp.x / 20.0) * 1.5;
            scaled.centered(ART.wisp.at(scene.ticks), wisp + Vec2::new(0.0, bob), 1.0);
        }
        let gone = *phase_ticks as f32 / PAUSE_TICKS as f32;
        match phase {
            Phase::Leaving => {
                let at = lerp(at, self.state.stage().door, libm::fminf(4.0 * gone, 1.0));
                scaled.centered(&ART.blinking, at, 1.0 - gone);
            }
            Phase::Playing => {
                marks::leash(scaled, at, scene.pull);
                let sprite = match self.chewing_ticks {
                    _ if scene.is_zapped => &ART.zapped,
                    0..2 => &ART.gaping,
                    _ => ART.ghost(scene.ticks),
                };
                scaled.centered(sprite, at, 1.0);
            }
            _ => scaled.centered(&ART.zapped, at, 1.0),
        }
        self.particles.draw(scaled, blend);
        if overlay != Overlay::Off {
            marks::overlay(scaled, &self.state, at, ticks)?;
        }
        if *phase != Phase::Leaving {
            marks::draw(scaled, &self.state, at, ticks)?;
        }
        hud::draw(scaled, &self.state);
        Ok(())
    }
}

impl Game for Session {
    fn tick(&mut self, input: Input) -> Result<(), Error> {
        self.before = self.state.scene.at;
        self.state.tick(input)?;
        if self.state.phase == Phase::Playing && self.state.phase_ticks == 0 {
            *self = Self::new(self.state.clone())?;
        }
        self.react();
        Ok(())
    }

    fn checksum(&self) -> u64 {
        self.state.checksum()
    }

    fn look(&self) -> Look {
        Look::PixelArt
    }

    fn page(&self) -> Page {
        self.state.page()
    }

    fn map_input(&self, mut input: Input) -> Input {
        // The buttons are too low for a finger, so they reach into the border above the picture.
        if let Some(at) = input.pointer.pressed.as_mut().filter(|at| at.y > -BUTTON_REACH) {
            at.y = libm::fmaxf(at.y, 0.0);
        }
        input
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32, overlay: Overlay) {
        let scaled = &mut ScaledCanvas::new(canvas);
        match self.state.phase {
            Phase::Title => screens::title(scaled, &self.state),
            Phase::Ending => screens::ending(scaled, &self.state),
            _ => self.draw_stage(scaled, blend, overlay).expect("every pose is on the screen"),
        }
    }
}
