//! A closed room in which boxes and balls fall every way, among planks that face every way.

use serde::{Deserialize, Serialize};
use wallop::{
    ActorSettings, Body, BodyId, Cell, Checksum, Direction, Error, Event, Groups, Input, Loose,
    Moved, Part, Platformer, Rect, Shape, TileLayer, View, World,
};

use crate::{Dice, Log, News};

const DOWNS: [Direction; 4] = [Direction::Down, Direction::Left, Direction::Up, Direction::Right];
/// Where things start.
const MIDDLE: Rect = Rect::new(60.0, 60.0, 120.0, 120.0);

/// Gravity and round actors.
#[derive(Debug, Serialize, Deserialize)]
pub struct Tumble {
    world: World,
    ram: BodyId,
    heroes: Vec<(BodyId, Platformer)>,
    loose: Vec<(BodyId, Loose)>,
    /// A circle that is seen from above.
    puck: BodyId,
    /// All results so far.
    pub log: Log,
    dice: Dice,
    ticks: u32,
}

wallop::snapshot!(Tumble: world, ram, heroes, loose, puck, log, dice, ticks);

impl Tumble {
    /// Each seed gives another game.
    pub fn new(seed: u64) -> Result<Self, Error> {
        let (mut world, mut dice) = (World::new(), Dice::new(seed));
        let walls =
            [[0.0, 30.0], [70.0, 0.0], [240.0, 0.0], [240.0, 200.0], [210.0, 240.0], [0.0, 240.0]];
        world.add(Body::solid(Shape::chain(walls.into_iter().chain([walls[0]]))?))?;
        world.add(Body::solid(Shape::circle([40.0, 120.0], 14.0)?))?;
        world.add(Body::trigger(Shape::circle([120.0, 120.0], 40.0)?))?;
        world.add(Body::plank([150.0, 40.0, 4.0, 60.0]).facing(Direction::Left))?;
        let mut layer = TileLayer::new([80.0, 176.0], [16.0, 16.0])?;
        let planks = DOWNS.map(|side| layer.define([Part::plank().facing(side)]).ok());
        layer.set_row(Cell::new(0, 0), &planks)?;
        world.add_layer(layer);
        let ram = world.add(Body::solid([200.0, 190.0, 30.0, 50.0]))?;

        let stacks =
            ActorSettings::default().blocked_by(Groups::SOLID | Groups::PLANK | Groups::ACTOR);
        let mut add = |index: usize, view| {
            let at = dice.inside(MIDDLE);
            let body = match index % 3 {
                1 => Body::actor(Rect::centered(at, [10.0, 14.0])),
                _ => Body::round_actor(at, 6.0),
            };
            world.add(body.settings(stacks.view(view).down(DOWNS[index % 4])))
        };
        let heroes = (0..4).map(|it| Ok((add(it, View::Side)?, Platformer::default())));
        let heroes = heroes.collect::<Result<_, Error>>()?;
        let loose = (0..12).map(|it| Ok((add(it, View::Side)?, Loose::default())));
        let loose = loose.collect::<Result<_, Error>>()?;
        let puck = add(0, View::Top)?;
        Ok(Self { world, ram, heroes, loose, puck, log: Log::default(), dice, ticks: 0 })
    }

    /// Every ten ticks, one actor's down changes.
    pub fn tick(&mut self) -> Result<(), Error> {
        self.ticks += 1;
        let Self { world, heroes, loose, log, dice, ticks, .. } = self;
        let actors = heroes.iter().map(|it| it.0).chain(loose.iter().map(|it| it.0));
        if ticks.is_multiple_of(10)
            && let Some(actor) = actors.cycle().nth(*ticks as usize / 10)
        {
            let down = DOWNS[(*ticks as usize / 70) % 4];
            world.set_settings(actor, world.settings(actor)?.down(down))?;
        }
        let way = if (*ticks / 100).is_multiple_of(2) { 1.0 } else { -1.0 };
        world.shift([(self.ram, [-2.0 * way, 0.0])])?;
        for (hero, legs) in heroes {
            let input = Input::default().x(way).y(way).jump(*ticks % 50 < 12);
            log.note(News::Move, outcome(legs.update(world, *hero, input)?.moved));
        }
        for (body, motion) in loose {
            log.note(News::Move, outcome(motion.update(world, *body)?.moved));
        }
        log.note(News::Move, outcome(world.push(self.puck, dice.vector(30.0), Groups::ACTOR)?));
        while let Some(event) = world.next_event() {
            log.note(
                if matches!(event, Event::Crush(_)) { News::Crush } else { News::Trigger },
                event,
            );
        }
        Ok(())
    }
}

fn outcome(moved: Moved) -> impl Checksum {
    (moved.bounds, moved.floor.map(|it| it.normal), moved.slant, moved.touching.wall())
}
