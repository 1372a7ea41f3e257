//! The picture of a map being played. It reads the state and never changes it.

mod hud;
mod overlay;
mod scene;

use std::rc::Rc;

use wallop::{Checksum, Collider, Contacts, Error, Groups, Rect, Vec2, View};

use super::stage::PlayedMap;
use super::state::{Outcome, State};
use crate::runtime::{Camera, Canvas, Font, Game, Input, Lens, Look, Overlay, RectExt, lerp};

/// How many rows of tiles the canvas shows.
const ROWS: f32 = 18.0;

/// The state, with what only the picture needs.
#[derive(Clone, Debug)]
pub(crate) struct Session {
    pub(in crate::tools::play) stage: Rc<PlayedMap>,
    pub(in crate::tools::play) state: State,
    pub(in crate::tools::play) notice: Option<Notice>,
    camera: Camera,
    /// The hero's centre a tick ago.
    hero_before: Vec2,
    /// Where the hero looks: -1 to 1 on each axis.
    gaze: Vec2,
    /// What the hero touches where it stands.
    touched: Contacts,
    /// The triggers that the hero is in.
    entered: Vec<Collider>,
}

/// What came of the last save.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Notice {
    Reloaded,
    Broken(String),
}

impl Session {
    pub(super) fn new(stage: PlayedMap, state: State) -> Self {
        let hero = state.hero_center();
        Self {
            stage: Rc::new(stage),
            state,
            notice: None,
            camera: Camera::at(hero),
            hero_before: hero,
            gaze: Vec2::ZERO,
            touched: Contacts::new(),
            entered: Vec::new(),
        }
    }

    /// Goes on in another version of the map, with no jolt to the picture.
    pub(super) fn replace(&mut self, stage: PlayedMap, state: State) {
        let Self { camera, gaze, .. } = *self;
        *self = Self { camera, gaze, ..Self::new(stage, state) };
    }

    fn lens(&self, canvas: Vec2, blend: f32) -> Lens {
        let center = self.camera.center(blend);
        // The hero stays clear of the panels, also at the map's edge or beyond it.
        let around_hero = Rect::centered(center, Vec2::new(6.0, 12.0) * self.stage.tile);
        let above_footer = Rect { h: self.stage.area.h + self.stage.tile, ..self.stage.area };
        let limits = above_footer.union(around_hero);
        let tile_on_canvas = (canvas.y / ROWS).round().clamp(4.0, 1024.0);
        Lens::new(canvas, tile_on_canvas / self.stage.tile, center, limits)
    }

    /// Catches up with a tick that began with the hero's centre at `from`.
    pub(in crate::tools::play) fn follow(
        &mut self,
        from: Vec2,
        input: Input,
        outcome: Outcome,
    ) -> Result<(), Error> {
        self.hero_before = from;
        if outcome == Outcome::Respawned {
            self.hero_before = self.state.hero_center();
            self.camera = Camera::at(self.hero_before);
        }
        self.gaze = lerp(self.gaze, input.heading(), 0.25);
        // In side view the slack keeps the picture from bobbing with every hop.
        let slack = Vec2::new(0.0, if self.stage.view == View::Side { 4.0 } else { 0.0 });
        self.camera.follow(self.state.hero_center(), slack * self.stage.tile);

        let State { world, hero, moved, .. } = &self.state;
        world.touching(*hero, &mut self.touched)?;
        world.overlapping(moved.bounds, Groups::TRIGGER, &mut self.entered)
    }
}

impl Game for Session {
    fn tick(&mut self, input: Input) -> Result<(), Error> {
        let from = self.state.hero_center();
        let outcome = self.state.tick(input)?;
        self.follow(from, input, outcome)
    }

    fn checksum(&self) -> u64 {
        self.state.checksum()
    }

    fn look(&self) -> Look {
        Look::Diagram
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32, overlay: Overlay) {
        let (lens, font) = (self.lens(canvas.size(), blend), Font::for_canvas(canvas.size()));
        let hero = lerp(self.hero_before, self.state.hero_center(), blend);
        scene::draw(self, canvas, &lens, font, Rect::centered(hero, self.stage.hero.size), overlay);
        hud::draw(self, canvas, font);
    }
}
