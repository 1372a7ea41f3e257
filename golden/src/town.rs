//! A walled world of tiles, shapes and a mask, with runners, crates and lifts, and edits to it all.

use serde::{Deserialize, Serialize};
use wallop::{
    ActorSettings, Anchor, Body, BodyId, Cell, Crowd, Dash, Error, Event, Finger, FingerPhase,
    Groups, LayerId, Loose, LooseSettings, Mask, Part, Platformer, PlatformerSettings, Rect, Shape,
    Span, Tile, TileLayer, TouchControls, Vec2, WallJump, World,
};

use crate::{Dice, Log, News};

/// The room within the walls.
pub(crate) const INSIDE: Rect = Rect::new(32.0, 32.0, 560.0, 160.0);
const COLUMNS: i32 = 40;
const ROWS: i32 = 15;

/// The world, and what moves in it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Town {
    /// It also holds the fighters' actors.
    pub world: World,
    /// Its one layer.
    pub layer: LayerId,
    /// Each has other settings.
    pub runners: Vec<(BodyId, Platformer)>,
    /// Some of them patrol.
    pub crates: Vec<(BodyId, Loose)>,
    /// They steer the first runner.
    pub fingers: TouchControls,
    tiles: Vec<Tile>,
    dirt: BodyId,
    lifts: Vec<BodyId>,
    /// These come and go.
    props: Vec<BodyId>,
    ticks: u32,
    #[serde(skip)]
    crowd: Crowd,
}

wallop::snapshot!(Town: world, layer, runners, crates, fingers, tiles, dirt, lifts, props, ticks; crowd);

impl Town {
    pub(crate) fn new(dice: &mut Dice) -> Result<Self, Error> {
        let (mut world, (layer, tiles)) = (World::new(), lay_tiles(dice)?);
        let layer = world.add_layer(layer);
        let mound = Shape::mask(Mask::from_fn(150, 40, |x, y| y > x.abs_diff(75) / 2)?);
        let dirt = world.add(Body::solid(mound).at(Anchor::Feet, [300.0, 224.0]))?;
        let lifts = [Body::solid, Body::solid, Body::plank]
            .map(|role| role(Rect::centered([dice.inside(INSIDE).x, 185.0], [70.0, 8.0])));
        let lifts = lifts.into_iter().map(|lift| world.add(lift)).collect::<Result<_, _>>()?;

        let crowded = Groups::SOLID | Groups::PLANK | Groups::ACTOR;
        let mut add = |dice: &mut Dice| {
            let settings =
                ActorSettings::default().blocked_by(crowded).step(dice.between(0.0, 4.0));
            let body = Rect::centered(dice.inside(INSIDE), [dice.between(8.0, 14.0), 15.0]);
            world.add(Body::actor(body).settings(settings).tag(dice.below(100) as u64))
        };
        let (mut runners, mut crates) = (Vec::new(), Vec::new());
        for air_jumps in 0..4 {
            let settings = PlatformerSettings::default()
                .air_jumps(air_jumps)
                .wall_jump(Some(WallJump::default()))
                .dash(Some(Dash::default()))
                .crouch_height(Some(8.0))
                .pushes(Groups::ACTOR);
            runners.push((add(dice)?, Platformer::new(settings)?));
            let mut motion =
                Loose::new(dice.pick(&[LooseSettings::default(), LooseSettings::patrol()]))?;
            motion.velocity = dice.vector(90.0);
            crates.push((add(dice)?, motion));
        }
        let (fingers, props, crowd) = (TouchControls::new(), Vec::new(), Crowd::new());
        Ok(Self {
            world,
            layer,
            runners,
            crates,
            fingers,
            tiles,
            dirt,
            lifts,
            props,
            ticks: 0,
            crowd,
        })
    }

    pub(crate) fn tick(&mut self, dice: &mut Dice, log: &mut Log) -> Result<(), Error> {
        self.ticks += 1;
        while let Some(event) = self.world.next_event() {
            let is_crush = matches!(event, Event::Crush(_));
            log.note(if is_crush { News::Crush } else { News::Trigger }, event);
        }
        self.edit(dice, log)?;
        self.walk(dice, log)
    }

    fn walk(&mut self, dice: &mut Dice, log: &mut Log) -> Result<(), Error> {
        let Self { world, crowd, ticks, .. } = self;
        crowd.begin(world);
        let round = |(phase, &lift)| (lift, Vec2::from_angle((*ticks + phase) as f32 / 20.0) * 1.7);
        world.shift((0..).zip(&self.lifts).map(round))?;
        crowd.settle(world)?;

        let phase = dice.pick(&[FingerPhase::Started, FingerPhase::Moved, FingerPhase::Ended]);
        self.fingers.touch(
            Finger::Touch(dice.below(2) as u64),
            phase,
            dice.inside(INSIDE),
            [640.0, 240.0],
        );
        let touch = self.fingers.next_input();
        for (number, (actor, legs)) in (0..).zip(&mut self.runners) {
            let x = if (*ticks / (50 + 20 * number)).is_multiple_of(2) { 1.0 } else { -0.8 };
            let keys = touch.x(x).y(dice.pick(&[0.0, 0.0, 1.0, -1.0])).dash(dice.one_in(60));
            let keys = keys.jump_pressed(false).jump((*ticks + 9 * number) % 70 < 15);
            let report = legs.update(world, *actor, if number == 0 { touch } else { keys })?;
            log.note(News::Move, (report.moved.bounds, report.moved.floor.map(|it| it.normal)));
            log.note_all(News::Jump, report.jumped.map(|_| legs.state.velocity));
        }
        for (actor, motion) in &mut self.crates {
            let report = motion.update(world, *actor)?;
            log.note(News::Move, (report.impact, report.moved.slant));
        }
        crowd.settle(world)?;
        let mut meetings = Vec::new();
        crowd.meetings(world, &mut meetings);
        log.note_all(News::Meeting, meetings.iter().map(|it| (it.actor, it.other, it.t)));
        Ok(())
    }

    fn edit(&mut self, dice: &mut Dice, log: &mut Log) -> Result<(), Error> {
        let (world, at) = (&mut self.world, dice.inside(INSIDE));
        let (actor, _) = self.runners[dice.below(self.runners.len())];
        match dice.below(40) {
            0 | 1 => {
                let cell = world.layer(self.layer)?.cell_at(at)?;
                let tile = Some(dice.pick(&self.tiles)).filter(|_| dice.one_in(2));
                world.set_tile(self.layer, cell, tile)?;
            }
            2..=4 => {
                let roles: [fn(wallop::Shape) -> Body; 3] =
                    [Body::solid, Body::plank, Body::trigger];
                let role = dice.pick(&roles);
                let body = role(dice.shape(at)?).key(dice.below(3) as i64);
                let height = Span::new(0.0, dice.between(1.0, 20.0))?;
                self.props.push(world.add(if dice.one_in(2) {
                    body.height(height)
                } else {
                    body
                })?);
            }
            5 | 6 if !self.props.is_empty() => {
                world.remove(self.props.swap_remove(dice.below(self.props.len())))?;
            }
            7 if !self.props.is_empty() => {
                world.set_enabled(dice.pick(&self.props), dice.one_in(2))?
            }
            8 => world.set_ignoring(actor, dice.pick(&self.lifts), dice.one_in(3))?,
            9 => world.teleport(actor, Anchor::Feet, at)?,
            10 | 11 => {
                let at = dice.inside(world.bounds(self.dirt)?.rect());
                let edit = if dice.one_in(3) { World::fill } else { World::carve };
                log.note(News::Carving, edit(world, self.dirt, dice.shape(at)?)?);
            }
            _ => {}
        }
        Ok(())
    }
}

fn lay_tiles(dice: &mut Dice) -> Result<(TileLayer, Vec<Tile>), Error> {
    let mut layer = TileLayer::new([0.0, 0.0], [16.0, 16.0])?;
    let parts = [
        Part::solid(),
        Part::solid().slope(0.0, 16.0),
        Part::solid().slope(11.0, 0.0),
        Part::solid().shape(Shape::circle([8.0, 12.0], 7.0)?).height(Span::new(0.0, 6.0)?),
        Part::plank(),
        Part::trigger().groups(Groups::TRIGGER | Groups::LADDER),
        Part::trigger().tag(7).each_cell(),
    ];
    let tiles =
        parts.into_iter().map(|part| layer.define([part])).collect::<Result<Vec<_>, _>>()?;
    for (column, row) in (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row))) {
        if column % (COLUMNS - 1) == 0 || row % (ROWS - 1) == 0 {
            layer.set(Cell::new(column, row), Some(tiles[0]))?;
        } else if dice.one_in(if row == ROWS - 2 { 3 } else { 25 }) {
            layer.set(Cell::new(column, row), Some(dice.pick(&tiles)))?;
        }
    }
    Ok((layer, tiles))
}
