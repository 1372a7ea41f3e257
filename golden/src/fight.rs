//! Fighters who mill about in the town, and strike, guard, grab and leave at random.

use serde::{Deserialize, Serialize};
use wallop::{
    ActorSettings, Arena, Attack, Body, Boxes, Clip, ClipFrame, Clips, Error, Fighter, FighterId,
    FrameTime, Groups, Kind, Kinds, Outcome, Perspective, Rect, Shape, Span, Turning, Vec2, View,
    World,
};

use crate::{Dice, Log, News};

pub(crate) const RING: Rect = Rect::new(80.0, 100.0, 90.0, 24.0);

/// An arena, and who is in it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Fight {
    /// Its fighters follow actors of the town.
    pub arena: Arena,
    /// What each of them can play.
    pub clips: Clips,
    fighters: Vec<FighterId>,
}

wallop::snapshot!(Fight: arena, clips, fighters);

impl Fight {
    pub(crate) fn new(
        view: Perspective,
        world: &mut World,
        dice: &mut Dice,
    ) -> Result<Self, Error> {
        let mut fight = Self { arena: Arena::new(view), clips: clips()?, fighters: Vec::new() };
        (0..6).try_for_each(|_| fight.enter(world, dice))?;
        Ok(fight)
    }

    fn enter(&mut self, world: &mut World, dice: &mut Dice) -> Result<(), Error> {
        let feet = Body::actor(Rect::centered(dice.inside(RING), [10.0, 6.0]));
        let settings = ActorSettings::default().view(View::Top).ease(3.0);
        let feet = world.add(feet.settings(settings).height(Span::new(0.0, 24.0)?))?;
        let hurt = Boxes::new()
            .with("head", Shape::circle([0.0, -20.0], 5.0)?)
            .with("body", dice.shape(Vec2::ZERO)?)
            .with_shield("shield", [7.0, -10.0, 2.0, 6.0]);
        let fighter = Fighter::new(Groups::from_bits(1 << dice.below(3)))
            .following(world, feet)
            .hurt(hurt.turning(dice.pick(&[Turning::Turns, Turning::Mirrors])))
            .push([-6.0, -20.0, 12.0, 20.0])
            .scale(dice.between(0.8, 1.4))
            .weight(dice.pick(&[1.0, 2.5, f32::INFINITY]));
        self.fighters.push(self.arena.add(fighter.clips(&self.clips))?);
        Ok(())
    }

    pub(crate) fn tick(
        &mut self,
        world: &mut World,
        dice: &mut Dice,
        log: &mut Log,
    ) -> Result<(), Error> {
        self.arena.advance();
        for &fighter in &self.fighters {
            let Some(feet) = self.arena.fighter(fighter)?.actor else { continue };
            let inward = (RING.center() - world.bounds(feet)?.center()).normalized();
            log.note(News::Move, world.move_by(feet, inward * 0.6 + dice.vector(3.0))?.bounds);
            log.note_all(News::Top, world.top_under(feet)?.map(|top| top.height));
        }
        self.act(world, dice, log)?;

        let (mut presses, mut blows) = (Vec::new(), Vec::new());
        self.arena.separate(&mut *world, &mut presses)?;
        log.note_all(News::Press, presses.iter().map(|it| (it.fighter, it.other, it.side as u8)));
        self.arena.resolve(&*world, &mut blows)?;
        for blow in &blows {
            let news = match (blow.fighter(), blow.outcome) {
                (None, _) => News::Scenery,
                (_, Outcome::Guarded) => News::Guard,
                _ => News::Blow,
            };
            let parts = (blow.attack_part(), blow.hurt_part());
            log.note(news, (blow.attack, blow.fighter(), blow.away, blow.region, parts));
            self.arena.pause(blow.attacker, 2)?;
        }
        Ok(())
    }

    fn act(&mut self, world: &mut World, dice: &mut Dice, log: &mut Log) -> Result<(), Error> {
        let (arena, fighter) = (&mut self.arena, dice.pick(&self.fighters));
        let (other, feet) = (dice.pick(&self.fighters), arena.fighter(fighter)?.actor);
        match (dice.below(24), feet) {
            (0..=3, _) => arena.play(fighter, dice.pick(&["combo", "spin"]))?,
            (4..=6, _) => arena.face(fighter, Vec2::from_angle(dice.between(0.0, 6.0)))?,
            (7 | 8, _) => {
                let attack = Attack::new().lasting(9).rehit(4).targets(2).swept();
                let attack = attack.scenery(Groups::SOLID | Groups::ACTOR).kind(Kind(1));
                arena.attack(fighter, dice.shape(Vec2::new(14.0, -6.0))?, attack)?;
            }
            (9, _) => arena.set_guarding(fighter, dice.one_in(2))?,
            (10, _) => arena.set_immune(fighter, dice.pick(&[Kinds::NONE, Kind(1).into()]))?,
            (11, _) => arena.set_speed(fighter, dice.between(0.5, 2.0))?,
            (12, _) if other != fighter => {
                log.note(News::Hold, arena.hold(fighter, other, [14.0, 0.0])?)
            }
            (13..=16, _) => drop(arena.release(fighter)?),
            (17 | 18, Some(feet)) => {
                let height = Span::new(0.0, 24.0)?.starting_at(dice.pick(&[0.0, 9.5]))?;
                let moved = world.move_height(feet, height)?;
                log.note(News::Top, (moved.height, moved.floor, moved.ceiling));
            }
            (19, Some(feet)) if dice.one_in(4) => {
                arena.remove(fighter)?;
                world.remove(feet)?;
                self.fighters.retain(|&it| it != fighter);
                self.enter(world, dice)?;
            }
            _ => {}
        }
        Ok(())
    }
}

fn clips() -> Result<Clips, Error> {
    let frame = ClipFrame::new;
    let fist = Shape::capsule([4.0, -14.0], [22.0, -18.0], 3.0)?;
    let blade = Shape::polygon([[2.0, -20.0], [26.0, -8.0], [2.0, -2.0]])?;
    let combo = Clip::new([
        frame(FrameTime::Millis(70)),
        frame(FrameTime::PerSecond(12)).attack(fist),
        frame(FrameTime::Ticks(2)).hurt([-6.0, -12.0, 12.0, 12.0]),
        frame(FrameTime::Millis(5)).attack(blade.clone()),
    ])?;
    let spin = Clip::new([frame(FrameTime::Ticks(3)).attack(blade), frame(FrameTime::Ticks(9))])?;
    Clips::new()
        .with("combo", combo.turning(Turning::Turns))
        .with("spin", spin.looping(true))
        .with_attacks("combo", [Attack::new().tag(1), Attack::new().priority(1).unblockable()])?
        .with_attacks("spin", [Attack::new().stopped_by(Groups::SOLID)])
}
