//! The picture of the game. It reads the state and never changes it.

mod art;
mod backdrop;
mod figures;
mod hud;
mod particles;
mod poster;
mod terrain;

use std::collections::HashMap;
use std::rc::Rc;

use wallop::{BodyId, Checksum, Error, Rect, Stance, Vec2};

use backdrop::Backdrop;
pub(crate) use poster::Poster;
use terrain::Terrain;

use super::cast::Happening;
use super::state::{Phase, State};
use super::tuning::TILE;
use crate::runtime::{
    ART_SIZE, Camera, Canvas, Game, Input, Lens, Look, Overlay, Page, Particles, RectExt,
    ScaledCanvas, draw_shapes, lerp,
};

/// The state, with what only the picture needs.
#[derive(Clone, Debug)]
pub(super) struct Session {
    pub(super) state: State,
    backdrop: Backdrop,
    terrain: Rc<Terrain>,
    camera: Camera,
    /// How far ahead of the hero the camera looks.
    lead: f32,
    /// Where everything's feet were a tick ago.
    before: HashMap<BodyId, Vec2>,
    particles: Particles,
    /// Above 0 the hero is drawn flatter, and below it taller.
    squash: f32,
    /// What the fingers did on the last tick, once any has touched the screen.
    touch: Option<wallop::Input>,
}

impl Session {
    pub(super) fn new(state: State) -> Self {
        let level = state.level();
        Self {
            backdrop: Backdrop::new(level.theme),
            terrain: Rc::new(Terrain::new(level)),
            camera: Camera::at(focus(&state)),
            lead: 0.0,
            before: HashMap::new(),
            particles: Particles::new(),
            squash: 0.0,
            touch: None,
            state,
        }
    }

    /// Where a body's feet are between the last two ticks.
    fn feet_of(&self, body: BodyId, blend: f32) -> Vec2 {
        let now = self.state.scene.world.bounds(body).map_or(Vec2::ZERO, |it| it.feet());
        self.before.get(&body).map_or(now, |&before| lerp(before, now, blend))
    }

    fn follow_hero(&mut self) {
        let scene = &self.state.scene;
        self.squash *= 0.8;
        for happening in &scene.happenings {
            match happening {
                Happening::Jump(_) | Happening::Stomp(..) => self.squash = -0.25,
                Happening::Landing { speed } => self.squash = speed / 1000.0,
                _ => {}
            }
        }
        // Only on the ground, or every wall jump would swing the picture.
        if scene.moved.touching.floor() {
            self.lead = (self.lead + scene.legs.state.velocity.x / 120.0).clamp(-16.0, 48.0);
        }
        let is_airborne = scene.legs.state.stance == Stance::Airborne;
        let slack = Vec2::new(TILE, if is_airborne { 4.0 * TILE } else { 0.0 });
        self.camera.follow(focus(&self.state) + Vec2::new(self.lead, 0.0), slack);
    }
}

fn focus(state: &State) -> Vec2 {
    state.scene.feet() - Vec2::new(0.0, 1.5 * TILE)
}

impl Game for Session {
    fn tick(&mut self, input: Input) -> Result<(), Error> {
        let (world, level_index) = (&self.state.scene.world, self.state.level_index);
        self.before.clear();
        self.before
            .extend(world.bodies().filter_map(|it| Some((it, world.bounds(it).ok()?.feet()))));
        self.state.tick(input)?;

        if self.state.level_index != level_index {
            *self = Self { touch: self.touch, ..Self::new(self.state.clone()) };
        } else if self.state.phase == Phase::Playing && self.state.phase_ticks == 0 {
            self.before.clear();
            self.camera = Camera::at(focus(&self.state));
        }
        self.follow_hero();
        self.particles.tick();
        particles::emit(&mut self.particles, &self.state);
        if self.touch.is_some() || input.touch != wallop::Input::default() {
            self.touch = Some(input.touch);
        }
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

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32, overlay: Overlay) {
        let (size, center) = (canvas.size(), self.camera.center(blend));
        let area = self.state.level().map.bounds().rect();
        // A jump may go higher than the map does.
        let limits = area.union(Rect::centered(Vec2::new(area.center().x, -TILE), ART_SIZE));
        let lens = Lens::new(size, size.y / ART_SIZE.y, center, limits);

        self.backdrop.draw(&mut ScaledCanvas::new(canvas), lens.visible.x);
        let mut scaled = ScaledCanvas { canvas, lens };
        figures::draw_coins(self, &mut scaled, blend);
        figures::draw_machines(self, &mut scaled, blend);
        self.terrain.draw(&mut scaled);
        figures::draw_cast(self, &mut scaled, blend);
        self.particles.draw(&mut scaled, blend);
        if overlay != Overlay::Off {
            draw_shapes(canvas, &lens, &self.state.scene.world, self.state.scene.hero);
        }
        hud::draw(self, &mut ScaledCanvas::new(canvas));
    }
}
