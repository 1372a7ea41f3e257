//! One move in one scene: how it is drawn, played, and cut down when it fails.

use std::fmt;

use wallop::{ActorSettings, Anchor, Body, BodyId, Contacts, Direction, Move, Moved, Role, View};

use crate::dice::Dice;
use crate::runner::{Verdict, for_seeds, without_panic};
use crate::scene::{Area, P, Scene, p, pixels};
use crate::validated::World;
use crate::{generate, oracle};

/// An actor's settings, in units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    pub(crate) view: View,
    pub(crate) max_slope: f32,
    pub(crate) step: i64,
    pub(crate) nudge: i64,
    pub(crate) rescue: i64,
    pub(crate) down: Direction,
    pub(crate) is_round: bool,
    /// Not the actor's, but that of all the planks round it.
    pub(crate) facing: Option<Direction>,
}

impl Gait {
    pub(crate) fn random(dice: &mut Dice) -> Self {
        let lengths = [0, 1, 2, dice.grid, dice.span / 24, dice.span / 6];
        Self {
            view: dice.pick(&[View::Side, View::Side, View::Side, View::Top]),
            max_slope: dice.pick(&[45., 45., 45., 45., 45., 0., 20., 30., 50., 60., 80., 90.]),
            step: dice.pick(&lengths),
            nudge: dice.pick(&lengths) * dice.between(0, 1),
            rescue: dice.pick(&lengths).min(600),
            down: Direction::Down,
            is_round: false,
            facing: None,
        }
    }

    pub(crate) fn settings(&self) -> ActorSettings {
        let settings =
            ActorSettings::default().view(self.view).max_slope(self.max_slope).down(self.down);
        settings.step(pixels(self.step)).nudge(pixels(self.nudge)).rescue(pixels(self.rescue))
    }
}

/// An actor in a scene, as both the oracle and the library know it.
pub(crate) struct Stage {
    pub(crate) scene: Scene,
    pub(crate) gait: Gait,
    pub(crate) world: World,
    pub(crate) actor: BodyId,
    pub(crate) contacts: Contacts,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) from: Area,
    pub(crate) by: P,
    pub(crate) drop: bool,
}

impl Step {
    pub(crate) fn plain(from: Area, by: P) -> Self {
        Self { from, by, drop: false }
    }

    pub(crate) fn motion(self) -> Move {
        Move::by(self.by.units()).dropping(self.drop)
    }

    pub(crate) fn travel(self, moved: &Moved) -> P {
        Area::of(moved.bounds).min - self.from.min
    }
}

impl Stage {
    pub(crate) fn new(scene: Scene, gait: Gait, size: P) -> Self {
        let mut world = World::new();
        scene.add_facing(&mut world, gait.facing);
        Self::within(world, scene, gait, size)
    }

    /// `world` must already hold `scene`.
    pub(crate) fn within(mut world: World, scene: Scene, gait: Gait, size: P) -> Self {
        let body = match gait.is_round {
            true => Body::round_actor(p(0, 0).units(), pixels(size.x / 2)),
            false => Body::actor(Area::sized(p(0, 0), size).bounds()),
        };
        let actor = world.add(body.settings(gait.settings())).unwrap();
        Self { scene, gait, world, actor, contacts: Contacts::new() }
    }

    pub(crate) fn random(dice: &mut Dice) -> Self {
        let size = generate::actor_size(dice);
        Self::new(generate::room(dice, size), Gait::random(dice), size)
    }

    /// The same for a circle, or else a box.
    pub(crate) fn random_with(dice: &mut Dice, is_round: bool, facing: Option<Direction>) -> Self {
        let size = generate::actor_size(dice);
        let size = if is_round { p(2, 2) * (size.x / 2).max(1) } else { size };
        Self::new(generate::room(dice, size), Gait { is_round, facing, ..Gait::random(dice) }, size)
    }

    pub(crate) fn is_inside_solid(&self, at: Area) -> bool {
        let radius = at.size().x / 2;
        let overlaps = |form| oracle::circle_overlaps(form, at.min + p(radius, radius), radius);
        match self.gait.is_round {
            true => self.scene.forms(Role::Solid).any(overlaps),
            false => oracle::is_inside_solid(&self.scene, at),
        }
    }

    pub(crate) fn size(&self) -> P {
        Area::of(self.world.bounds(self.actor).unwrap()).size()
    }

    pub(crate) fn is_side_view(&self) -> bool {
        self.gait.view == View::Side
    }

    pub(crate) fn place(&mut self, at: Area) {
        self.world.teleport(self.actor, Anchor::Corner, at.min.units()).unwrap();
    }

    pub(crate) fn play(&mut self, step: Step) -> Moved {
        self.place(step.from);
        self.world.move_by(self.actor, step.motion()).unwrap()
    }

    pub(crate) fn play_with_contacts(&mut self, step: Step) -> Moved {
        self.place(step.from);
        self.world.move_with_contacts(self.actor, step.motion(), &mut self.contacts).unwrap()
    }

    /// A place in no solid, often corner to corner with something or in line with a corner.
    pub(crate) fn free_place(&self, dice: &mut Dice) -> Option<Area> {
        let mut places = (0..20).map(|_| self.any_place(dice));
        places.find(|&place| !self.is_inside_solid(place))
    }

    pub(crate) fn any_place(&self, dice: &mut Dice) -> Area {
        let size = self.size();
        if dice.one_in(2) {
            return Area::sized(dice.point(), size);
        }
        let piece = &self.scene.0[dice.index(self.scene.0.len())];
        let corner = dice.pick(&Area::sized(p(0, 0), size).corners());
        let jitter = p(dice.between(-2, 2), dice.between(-2, 2));
        let away = dice.pick(&[p(0, 0), p(0, -dice.grid), p(dice.grid, -dice.grid), jitter]);
        let at = dice.pick(&piece.form.points) - corner + away;
        let limit = dice.span * 2;
        Area::sized(p(at.x.clamp(-limit, limit), at.y.clamp(-limit, limit)), size)
    }

    /// Moves that mostly start where the last one ended, and so against something.
    pub(crate) fn wander(&mut self, dice: &mut Dice, count: usize) -> Result<Vec<Step>, String> {
        let (mut steps, mut place, mut by) = (Vec::new(), None, dice.motion());
        for _ in 0..count {
            let kept = place.filter(|_| !dice.one_in(8));
            let Some(from) = kept.or_else(|| self.free_place(dice)) else { continue };
            by = if dice.one_in(3) { by } else { dice.motion() };
            let step = Step { from, by, drop: dice.one_in(10) };
            self.check(step, |stage, step| {
                let end = Area::of(stage.play(step).bounds);
                ensure!(!stage.is_inside_solid(end), "ended inside, at {end:?}");
                Ok(())
            })?;
            place = Some(Area::of(self.world.bounds(self.actor).unwrap()));
            steps.push(step);
        }
        Ok(steps)
    }

    /// Checks a property that holds in any scene. A failure leaves out every piece that it can.
    pub(crate) fn check(
        &mut self,
        step: Step,
        property: impl Fn(&mut Stage, Step) -> Verdict,
    ) -> Verdict {
        let Err(mut fault) = without_panic(|| property(self, step)) else { return Ok(()) };
        for index in (0..self.scene.0.len()).rev() {
            let mut scene = self.scene.clone();
            scene.0.remove(index);
            let mut smaller = Stage::new(scene, self.gait, step.from.size());
            if let Err(still) = without_panic(|| property(&mut smaller, step)) {
                (*self, fault) = (smaller, still);
            }
        }
        Err(format!("{fault}\n  {step:?}{self}"))
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n  {:?}{}", self.gait, self.scene)
    }
}

/// Checks `property` on each of forty moves through each of `seeds` random rooms.
pub(crate) fn for_moves(
    seeds: u64,
    at_least: u64,
    situations: &[&str],
    property: impl Fn(&mut Stage, Step) -> Verdict,
) {
    for_seeds(seeds, at_least, situations, |dice| {
        let mut stage = Stage::random(dice);
        stage.wander(dice, 40)?.into_iter().try_for_each(|step| stage.check(step, &property))
    });
}
