//! A horde, acrobats with every optional move, duellists who clash and parry, and queries from a point.

use serde::{Deserialize, Serialize};
use wallop::{
    Anchor, Arena, Attack, Body, BodyId, Checksum, Dash, Error, Fighter, FighterId, Groups, Horde,
    HordeMember, HordeReport, HordeSettings, Input, Kind, LedgeGrab, Outcome, Perspective,
    Platformer, PlatformerSettings, Rect, Shape, Shot, ShotReport, Shots, Sight, Stance, Swim,
    Vec2, WallClimb, WallJump, World,
};

use crate::Dice;

/// Where the horde roams, above where the acrobats play.
const FIELD: Rect = Rect::new(0.0, -400.0, 200.0, 160.0);
const YARD: Rect = Rect::new(10.0, 20.0, 380.0, 60.0);

/// A kind of answer.
#[derive(Clone, Copy, Debug)]
enum Feat {
    Walled,
    Shot,
    Hang,
    Mantle,
    Climb,
    Swim,
    Launch,
    OwnMove,
    Clash,
    Parry,
    Guard,
    Nearest,
    Seen,
    Wrap,
}

/// A running hash of the answers, and a count of each [`Feat`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Tally(u64, [u32; Feat::Wrap as usize + 1]);

impl Checksum for Tally {
    fn checksum(&self) -> u64 {
        (self.0, self.1).checksum()
    }
}

impl Tally {
    fn note(&mut self, feat: Option<Feat>, answer: impl Checksum) {
        self.0 = (self.0, answer).checksum();
        feat.into_iter().for_each(|feat| self.1[feat as usize] += 1);
    }
}

/// All that a game may add to running and striking.
#[derive(Debug, Serialize, Deserialize)]
pub struct Siege {
    world: World,
    horde: Horde,
    /// Each one's place and radius.
    enemies: Vec<(Vec2, f32)>,
    tower: BodyId,
    acrobats: Vec<(BodyId, Platformer, Input)>,
    arena: Arena,
    duellists: [FighterId; 2],
    tally: Tally,
    dice: Dice,
    ticks: u32,
}

wallop::snapshot!(Siege: world, horde, enemies, tower, acrobats, arena, duellists, tally, dice, ticks);

impl Siege {
    /// Each seed gives another game.
    pub fn new(seed: u64) -> Result<Self, Error> {
        let (mut world, mut dice) = (World::new(), Dice::new(seed));
        for _ in 0..14 {
            let at = dice.inside(FIELD);
            world.add(Body::solid(dice.shape(at)?))?;
        }
        world.add(Body::solid(dice.blob()?.at([90.0, -330.0])?))?;
        let enemy = |_| (dice.inside(FIELD), dice.pick(&[2.0, 3.0, 3.5, 4.0, 4.0, 11.0]));
        let enemies = (0..150).map(enemy).collect();

        for wall in [[0.0, 160.0, 400.0, 16.0], [-9.0, 0.0, 9.0, 160.0], [400.0, 0.0, 9.0, 160.0]] {
            world.add(Body::solid(wall))?;
        }
        world.add(Body::solid([80.0, 110.0, 30.0, 50.0]))?;
        world.add(Body::trigger([0.0, 120.0, 80.0, 40.0]).groups(Groups::WATER))?;
        world.add(Body::solid(Shape::polygon([
            [280.0, 160.0],
            [320.0, 130.0],
            [360.0, 160.0],
        ])?))?;
        let tower = world.add(Body::solid([170.0, 100.0, 30.0, 60.0]))?;
        let settings = PlatformerSettings::default()
            .ledge_grab(Some(LedgeGrab::default()))
            .wall_climb(Some(WallClimb::default().stamina(Some(1.5))))
            .wall_jump(Some(WallJump::default()))
            .swim(Some(Swim::default()))
            .dash(Some(Dash::default().nudge(6.0)))
            .ramp_launch(Some(30.0));
        let mut acrobats = Vec::new();
        for index in 0..8 {
            let body = Body::actor([0.0, 0.0, 10.0, 14.0]).at(Anchor::Feet, dice.inside(YARD));
            let legs = Platformer::new(settings.clone().constant_slope_speed(index % 2 == 0))?;
            acrobats.push((world.add(body)?, legs, Input::default()));
        }

        let mut arena = Arena::new(Perspective::Top);
        let mut enter =
            |team| arena.add(Fighter::new(Groups::from_bits(team)).hurt([-8.0, -8.0, 16.0, 16.0]));
        let duellists = [enter(1)?, enter(2)?];
        let (horde, tally) = (Horde::new(HordeSettings::default().passes(2))?, Tally::default());
        Ok(Self { world, horde, enemies, tower, acrobats, arena, duellists, tally, dice, ticks: 0 })
    }

    /// How often each kind of answer has come. A run that lacks a kind proves nothing about it.
    pub fn counts(&self) -> &[u32] {
        &self.tally.1
    }

    /// One tick of everything.
    pub fn tick(&mut self) -> Result<(), Error> {
        self.ticks = self.ticks.wrapping_add(1);
        let turn = Vec2::from_angle((self.ticks % 314) as f32 / 50.0);
        self.world.shift([(self.tower, turn * 0.4)])?;
        self.press(FIELD.center() + turn * 60.0)?;
        self.tumble()?;
        self.duel()?;
        self.look(turn)?;
        while self.world.next_event().is_some() {}
        Ok(())
    }

    fn press(&mut self, goal: Vec2) -> Result<(), Error> {
        let (mut moves, mut report) = (HordeReport::new(), ShotReport::new());
        let describe = |index: usize, &(at, radius): &(Vec2, f32)| {
            let speed = if index.is_multiple_of(25) { 9.0 } else { 1.0 };
            Some(HordeMember::new(at, radius).weight(radius).by((goal - at).normalized() * speed))
        };
        self.horde.resolve(&self.enemies, describe, &self.world, &mut moves)?;
        for it in &moves.moves {
            self.enemies[it.member].0 = it.at;
            self.tally.note(it.blocked.then_some(Feat::Walled), (it.end(), it.stuck));
        }
        let shot = [Shot::point(self.dice.inside(FIELD)).by(self.dice.vector(30.0))];
        Shots::new().resolve(&shot, |_, &it| Some(it), moves.targets(), None, &mut report)?;
        report.hits.iter().for_each(|it| self.tally.note(Some(Feat::Shot), (it.t, it.point)));
        Ok(())
    }

    fn tumble(&mut self) -> Result<(), Error> {
        let Self { world, acrobats, dice, tally, .. } = self;
        for (actor, legs, input) in acrobats {
            if dice.one_in(30) {
                let [x, y] = [dice.pick(&[-1.0, 1.0]), dice.pick(&[-1.0, -1.0, 0.0, 0.0, 1.0])];
                *input = Input::default().x(x).y(y).grab(dice.one_in(3)).jump(dice.one_in(2));
            }
            if dice.one_in(300) {
                legs.bounce(20.0)?;
            }
            let is_own_move = legs.state.stance == Stance::CustomMove;
            let report = if is_own_move != dice.one_in(if is_own_move { 5 } else { 200 }) {
                legs.take_over(world, *actor, *input, dice.vector(200.0))?
            } else {
                legs.update(world, *actor, input.dash(dice.one_in(90)))?
            };
            let feat = match legs.state.stance {
                Stance::Hanging => Some(Feat::Hang),
                Stance::Mantling => Some(Feat::Mantle),
                Stance::WallClimbing => Some(Feat::Climb),
                Stance::Swimming => Some(Feat::Swim),
                Stance::CustomMove => Some(Feat::OwnMove),
                _ => report.launched.then_some(Feat::Launch),
            };
            tally.note(feat, (report.moved.bounds, report.splashed, report.gripped, report.landed));
        }
        Ok(())
    }

    fn duel(&mut self) -> Result<(), Error> {
        let Self { arena, duellists, dice, tally, .. } = self;
        for (&fighter, side) in duellists.iter().zip([-1.0, 1.0]) {
            arena.place(fighter, Vec2::new(14.0 * side, 0.0) + dice.vector(6.0))?;
            arena.face(fighter, Vec2::new(-side, 0.0) + dice.vector(0.6))?;
            arena.set_guarding(fighter, dice.one_in(2))?;
            let [guarded, kind] = [0; 2].map(|_| Kind(dice.pick(&[1, 2])));
            arena.set_guard_kinds(fighter, guarded)?;
            let sword = Attack::new().kind(kind).clashes();
            let attack =
                dice.pick(&[sword, sword.swept(), sword.priority(1), Attack::parry(kind.into())]);
            if dice.one_in(5) {
                arena.attack(fighter, [4.0, -3.0, 22.0, 6.0], attack.lasting(4))?;
            }
        }
        let mut blows = Vec::new();
        arena.resolve(None, &mut blows)?;
        for blow in blows {
            let feat = match blow.outcome {
                Outcome::Clash => Some(Feat::Clash),
                Outcome::Parried => Some(Feat::Parry),
                outcome => (outcome == Outcome::Guarded).then_some(Feat::Guard),
            };
            tally.note(feat, (blow.attack, blow.stopped_by, blow.region, blow.away));
        }
        Ok(())
    }

    fn look(&mut self, facing: Vec2) -> Result<(), Error> {
        let Self { world, dice, tally, .. } = self;
        let (eye, mut seen) = (dice.inside(FIELD), Vec::new());
        if let Some(it) = world.nearest(eye, 40.0, Groups::SOLID)? {
            tally.note(Some(Feat::Nearest), (it.collider, it.point, it.distance));
        }
        if dice.one_in(8) {
            world.visible(
                Sight::new(eye, 60.0).cone(facing, 57.29578),
                Groups::SOLID,
                &mut seen,
            )?;
            seen.iter()
                .for_each(|it| tally.note(Some(Feat::Seen), (it.collider, it.point, it.distance)));
        }
        let [from, to] = [facing, facing.perp()].map(|way| eye + way * 50.0);
        if let Some(it) = world.rope_corner(eye, from, to, Groups::SOLID)? {
            tally.note(Some(Feat::Wrap), (it.collider, it.point, it.is_clockwise));
        }
        Ok(())
    }
}
