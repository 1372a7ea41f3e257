//! The picture of the game. It reads the state and never changes it.

mod city;
mod hud;
mod poses;
mod puppet;

use wallop::{BoxRole, Checksum, Error, FighterId, Rect, Vec2};

use super::cast::{Act, Breed};
use super::person::Person;
use super::scene::{Happening, Scene};
use super::state::{Phase, State};
use super::street::CRATES;
use super::touch;
use crate::runtime::{
    ATTACK, CREAM, Canvas, Color, GOLD, Game, HURT, INK, Input, Look, ORANGE, Overlay, Page,
    Particles, RED, STEEL, ScaledCanvas, Spray, TEAL, lerp,
};

const fn spray(
    count: u32,
    colors: &'static [Color],
    speed: [f32; 2],
    gravity: f32,
    seconds: f32,
) -> Spray {
    Spray { count, colors, speed: Vec2::new(speed[0], speed[1]), gravity, seconds, size: 3.0 }
}

static SPARKS: Spray = spray(12, &[CREAM, GOLD, ORANGE], [120.0, 110.0], 100.0, 0.2);
static CLANG: Spray = spray(8, &[TEAL, CREAM], [30.0, 120.0], 0.0, 0.16);
static BOLTS: Spray = spray(16, &[STEEL, CREAM, GOLD, RED], [80.0, 120.0], 380.0, 0.55);
static DUST: Spray = spray(10, &[Color::hex(0x9a90a8), STEEL], [70.0, 14.0], -40.0, 0.35);

/// The state, with what only the picture needs.
#[derive(Clone, Debug)]
pub(crate) struct Session {
    pub(super) state: State,
    particles: Particles,
    shake: f32,
    /// The camera, and everyone's feet, a tick ago.
    before: (f32, Vec<(FighterId, Vec2)>),
    has_been_touched: bool,
    /// Then neither player comes or goes by Tab.
    pub(super) is_networked: bool,
}

fn feet(person: &Person) -> Vec2 {
    person.at - Vec2::new(0.0, person.height)
}

impl Session {
    pub(crate) fn new() -> Result<Self, Error> {
        let (state, particles) = (State::new()?, Particles::new());
        Ok(Self {
            state,
            particles,
            shake: 0.0,
            before: (0.0, Vec::new()),
            has_been_touched: false,
            is_networked: false,
        })
    }

    fn react(&mut self) {
        let Self { state, particles, shake, .. } = self;
        particles.tick();
        *shake *= -0.7;
        for &happening in &state.scene.happenings {
            let (spray, at, jolt) = match happening {
                Happening::Hit { strike, at } => {
                    (&SPARKS, at, strike.force().hit_stop as f32 / 3.0 - 0.7)
                }
                Happening::Guarded(at) => (&CLANG, at, 0.0),
                Happening::Knockout(at) => (&BOLTS, at, 3.0),
                Happening::Thud(at) | Happening::Fell(at) => (&DUST, at, 2.0),
                Happening::Wave => continue,
            };
            particles.burst(spray, at);
            *shake = libm::fmaxf(shake.abs(), jolt);
        }
    }

    /// Back to front.
    fn draw_street(&self, scaled: &mut ScaledCanvas, blend: f32) -> Result<(), Error> {
        let mut people: Vec<_> =
            self.state.scene.people.iter().filter(|it| it.act != Act::Gone).collect();
        // One who stands on a crate is in front of it, wherever on its lid.
        let depth =
            |it: &Person| it.at.y + if it.height > 0.0 && is_over_crate(it) { 16.0 } else { 0.0 };
        people.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        let (falling, standing): (Vec<_>, Vec<_>) =
            people.into_iter().partition(|it| it.height < 0.0);
        falling.into_iter().try_for_each(|it| self.draw_person(scaled, it, blend))?;
        city::brink(scaled);
        let mut crates = CRATES.into_iter().peekable();
        for person in standing {
            while let Some(behind) = crates.next_if(|it| it.y < depth(person)) {
                city::crate_(scaled, behind);
            }
            self.draw_person(scaled, person, blend)?;
        }
        crates.for_each(|it| city::crate_(scaled, it));
        self.particles.draw(scaled, blend);
        Ok(())
    }

    fn draw_person(
        &self,
        scaled: &mut ScaledCanvas,
        person: &Person,
        blend: f32,
    ) -> Result<(), Error> {
        let Scene { arena, world, .. } = &self.state.scene;
        let Some(playhead) = arena.playhead(person.fighter)? else { return Ok(()) };
        let Some(sprite) = puppet::sprite(person.breed, playhead.picture) else { return Ok(()) };
        let before = self.before.1.iter().find(|it| it.0 == person.fighter);
        let (at, scale) = (
            before.map_or(feet(person), |it| lerp(it.1, feet(person), blend)),
            person.breed.scale(),
        );
        if let Some(ground) = world.top_under(person.legs)? {
            let center = Vec2::new(at.x, person.at.y - ground.height);
            for size in [[24.0, 3.0], [18.0, 5.0]] {
                scaled.rect(Rect::centered(center, Vec2::from(size) * scale), INK.opacity(0.25));
            }
        }
        if person.act == Act::Slam && (1..=3).contains(&playhead.frame) {
            shock_wave(scaled, at + Vec2::new(8.0 * person.facing, 0.0), playhead.frame as f32);
        }
        let is_struck = playhead.is_paused && matches!(person.act, Act::Hurt | Act::Knockout);
        let (place, stretch) = (at + Vec2::new(0.0, 1.0), Vec2::new(person.facing, 1.0));
        if is_struck {
            scaled.figure(&sprite.silhouette(CREAM), place, stretch);
        } else {
            scaled.figure(sprite, place, stretch);
        }
        let is_scratched = (1..person.breed.health()).contains(&person.health);
        if is_scratched
            && matches!(person.breed, Breed::Robot | Breed::Runner)
            && person.act != Act::Held
        {
            hud::health_bar(scaled, Rect::centered(at - Vec2::new(0.0, 47.0), [18.0, 2.0]), person);
        }
        Ok(())
    }
}

fn is_over_crate(person: &Person) -> bool {
    CRATES.iter().any(|it| {
        (it.center().x - person.at.x).abs() < it.w / 2.0 + 8.0 && person.at.y > it.y - 3.0
    })
}

fn shock_wave(scaled: &mut ScaledCanvas, center: Vec2, stage: f32) {
    for speck in 0..48 {
        let way = Vec2::from_angle(speck as f32 * std::f32::consts::TAU / 48.0);
        let at = center + Vec2::new(way.x * (14.0 + 24.0 * stage), way.y * (8.0 + 5.0 * stage));
        scaled.rect(Rect::new(at.x - 2.0, at.y - 4.0, 4.0, 4.0), [GOLD, CREAM][speck % 2]);
    }
}

fn draw_overlay(scaled: &mut ScaledCanvas, scene: &Scene) -> Result<(), Error> {
    scaled.veil();
    scene.people.iter().filter(|it| it.health > 0).try_for_each(|person| {
        scene.arena.shapes(person.fighter, |role, _, shape| match role {
            BoxRole::Hurt => scaled.glass(shape, HURT),
            BoxRole::Attack => scaled.glass(shape, ATTACK),
            _ => {}
        })
    })
}

impl Game for Session {
    fn tick(&mut self, input: Input) -> Result<(), Error> {
        let scene = &self.state.scene;
        self.before =
            (scene.camera, scene.people.iter().map(|it| (it.fighter, feet(it))).collect());
        self.has_been_touched |= input.fingers[0].is_some();
        self.state.tick(input)?;
        if self.state.ticks == 0 {
            self.before = Default::default();
        }
        self.react();
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32, overlay: Overlay) {
        let (scaled, scene) = (&mut ScaledCanvas::new(canvas), &self.state.scene);
        let (screen, zoom) = (scaled.lens.visible, scaled.lens.zoom);
        let camera = self.before.0 + (scene.camera - self.before.0) * blend;
        scaled.lens.visible =
            Rect { x: (camera * zoom).round() / zoom, y: self.shake.round(), ..screen };
        city::draw(scaled);
        if self.state.phase != Phase::Title {
            self.draw_street(scaled, blend).expect("everyone is in the arena");
        }
        if overlay != Overlay::Off {
            draw_overlay(scaled, scene).expect("everyone is in the arena");
        }
        scaled.lens.visible = screen;
        hud::draw(scaled, &self.state);
        if !self.is_networked {
            hud::partner_hint(scaled, &self.state);
        }
        if self.page() == Page::Play && scaled.canvas.hint(self.has_been_touched, true) {
            hud::touch_controls(scaled);
        }
    }

    fn look(&self) -> Look {
        Look::PixelArt
    }

    fn page(&self) -> Page {
        self.state.page()
    }

    fn map_input(&self, pressed: Input) -> Input {
        Input {
            switch: pressed.switch && self.state.can_partner_join(),
            drop_out: pressed.switch && self.state.is_for_two(),
            fingers: touch::onto_picture(pressed.fingers),
            ..pressed
        }
    }

    fn checksum(&self) -> u64 {
        self.state.checksum()
    }
}
