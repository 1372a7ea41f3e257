//! A stack, a seesaw, a wheel, a belt and a ship, with shots and a swept attack among them.

use serde::{Deserialize, Serialize};
use wallop::{
    ActorSettings, Anchor, Arena, Attack, Body, BodyId, Boxes, Cell, Error, Event, Fighter, Groups,
    Input, LayerId, Loose, Part, Perspective, Platformer, PlatformerSettings, Rect, Shape, Shift,
    Shot, ShotReport, Shots, Target, TileLayer, Vec2, World,
};

use crate::{Dice, Log, News};

/// Where things drop in.
const SKY: Rect = Rect::new(10.0, 0.0, 380.0, 60.0);

/// All that carries and pushes.
#[derive(Debug, Serialize, Deserialize)]
pub struct Harbour {
    world: World,
    ship: LayerId,
    /// A seesaw, a wheel and a ram.
    machines: [BodyId; 3],
    hero: (BodyId, Platformer),
    crates: Vec<(BodyId, Loose)>,
    shots: Shots,
    arena: Arena,
    /// All results so far.
    pub log: Log,
    dice: Dice,
    ticks: u32,
}

wallop::snapshot!(Harbour: world, ship, machines, hero, crates, shots, arena, log, dice, ticks);

impl Harbour {
    /// Each seed gives another game.
    pub fn new(seed: u64) -> Result<Self, Error> {
        let (mut world, mut dice) = (World::new(), Dice::new(seed));
        world.add(Body::solid([0.0, 160.0, 110.0, 40.0]).conveyor([-0.4, 0.0]))?;
        world.add(Body::solid([-20.0, 0.0, 20.0, 200.0]))?;
        world.add(Body::trigger([40.0, 150.0, 4.0, 4.0]).senses(Groups::SOLID))?;
        let machines = [
            world.add(Body::plank([112.0, 160.0, 90.0, 4.0]))?,
            world.add(Body::solid(Shape::polygon([
                [210.0, 150.0],
                [260.0, 150.0],
                [235.0, 195.0],
            ])?))?,
            world.add(Body::solid([90.0, 148.0, 20.0, 12.0]))?,
        ];
        let mut layer = TileLayer::new([280.0, 112.0], [16.0, 16.0])?;
        let [hull, belt, ladder] = [
            Part::solid(),
            Part::solid().conveyor([0.3, 0.0]),
            Part::trigger().groups(Groups::LADDER),
        ]
        .map(|it| layer.define([it]).ok());
        layer.set_row(Cell::new(0, 3), &[hull, hull, belt, belt, hull, hull, hull])?;
        (0..3).try_for_each(|row| layer.set_row(Cell::new(4, row), &[ladder, ladder, hull]))?;
        let ship = world.add_layer(layer);

        let stacks =
            ActorSettings::default().blocked_by(Groups::SOLID | Groups::PLANK | Groups::ACTOR);
        let mut add = || {
            world.add(Body::actor(Rect::centered(dice.inside(SKY), [14.0, 14.0])).settings(stacks))
        };
        let hero = (add()?, Platformer::new(PlatformerSettings::default().pushes(Groups::ACTOR))?);
        let crates =
            (0..24).map(|_| Ok((add()?, Loose::default()))).collect::<Result<_, Error>>()?;
        let mut arena = Arena::new(Perspective::Side);
        let guard = arena.add(Fighter::new(Groups::ALL).at([235.0, 150.0]))?;
        let pike = Attack::new().swept().scenery(Groups::SOLID).rehit(5);
        arena.attack(guard, Boxes::new().with("pike", [0.0, -9.0, 50.0, 2.0]), pike)?;
        Ok(Self {
            world,
            ship,
            machines,
            hero,
            crates,
            shots: Shots::new(),
            arena,
            log: Log::default(),
            dice,
            ticks: 0,
        })
    }

    /// It ends after a shift, so that a save holds rides and scenery that has moved unseen.
    pub fn tick(&mut self) -> Result<(), Error> {
        self.ticks += 1;
        self.strike()?;
        let Self { world, hero: (hero, legs), crates, log, dice, ticks, .. } = self;
        let x = if (*ticks / 150).is_multiple_of(2) { 1.0 } else { -0.3 };
        let report =
            legs.update(world, *hero, Input::default().x(x).y(-1.0).jump(*ticks % 90 < 9))?;
        log.note(News::Move, (report.moved.bounds, report.carried));
        for (body, motion) in crates {
            let report = motion.update(world, *body)?;
            log.note(News::Move, (report.carried, report.moved.jammed_in));
        }
        for actor in Vec::from_iter(world.bodies()) {
            if world.bounds(actor)?.corner().y > 250.0 {
                world.teleport(actor, Anchor::Feet, dice.inside(SKY))?;
            }
        }
        let (wave, [seesaw, wheel, ram]) = (Vec2::from_angle(*ticks as f32 / 30.0), self.machines);
        world.shift([
            Shift::turn(seesaw, 0.7 * wave.x),
            Shift::turn(wheel, 1.5),
            Shift::body(ram, [-1.4 * wave.y, 0.0]),
            Shift::layer(self.ship, wave * 0.8),
        ])?;
        while let Some(event) = world.next_event() {
            log.note(
                if matches!(event, Event::Crush(_)) { News::Crush } else { News::Trigger },
                event,
            );
        }
        Ok(())
    }

    fn strike(&mut self) -> Result<(), Error> {
        let Self { world, shots, arena, log, dice, .. } = self;
        let around = Rect::new(60.0, 110.0, 340.0, 90.0);
        let volley =
            [(); 12].map(|()| Shot::point(dice.inside(around)).by(dice.vector(30.0)).bounces(2));
        let (mut report, mut blows) = (ShotReport::new(), Vec::new());
        shots.resolve(&volley, |_, it| Some(*it), [None::<Target>], &*world, &mut report)?;
        log.note_all(
            News::ShotHit,
            report.hits.iter().map(|it| (it.t, it.point, it.normal, it.free)),
        );
        log.note_all(News::ShotHit, report.ricochets.iter().map(|it| (it.end(), it.by)));
        arena.resolve(&*world, &mut blows)?;
        log.note_all(News::Scenery, blows.iter().map(|it| it.region));
        Ok(())
    }
}
