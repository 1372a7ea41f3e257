//! Queries that ask whether an attack would hit, without dealing the hit.

use super::Arena;
use super::attack::{Attack, Rules};
use super::boxes::{BoxPart, BoxRole, Boxes, Turning};
use super::hitbox_test::AttackTest;
use super::travel::Spot;
use crate::error::Error;
use crate::geometry::Posed;
use crate::handles::FighterId;
use crate::math::Units;
use crate::world::World;

impl Arena {
    /// Whether this attack would reach `target`, if both stood still where they are.
    ///
    /// Teams, lanes, immunity and walls count. A guard does not, nor do other attacks.
    pub fn would_reach<'a>(
        &self,
        world: impl Into<Option<&'a World>>,
        attacker: FighterId,
        target: FighterId,
        boxes: impl Into<Boxes>,
        attack: Attack,
    ) -> Result<bool, Error> {
        let boxes = boxes.into();
        boxes.check("boxes")?;
        let swings = [((&boxes, Turning::Turns), &attack.checked()?)];
        self.any_would_reach(world.into(), [attacker, target], swings)
    }

    /// Like [`would_reach`](Self::would_reach), for any frame of the attacker's clip called `name`.
    pub fn clip_would_reach<'a>(
        &self,
        world: impl Into<Option<&'a World>>,
        attacker: FighterId,
        target: FighterId,
        name: &str,
    ) -> Result<bool, Error> {
        let clip = self.stored(attacker, "attacker")?.player.clips.get(name)?;
        let frames = clip.frames.iter().enumerate().filter(|(_, frame)| !frame.attack.is_empty());
        let swings = frames.map(|(index, it)| ((&it.attack, clip.turning), clip.rules_at(index)));
        self.any_would_reach(world.into(), [attacker, target], swings)
    }

    /// Calls `visit` with each of a fighter's hurtboxes, pushboxes and live hitboxes in world
    /// space, for debug drawing. In a beat 'em up the lane is added to y.
    pub fn shapes(
        &self,
        fighter: FighterId,
        mut visit: impl FnMut(BoxRole, &BoxPart, Posed),
    ) -> Result<(), Error> {
        let (it, perspective) = (self.stored(fighter, "fighter")?, self.perspective);
        let at = it.spot.at + Units::new(0, if perspective.is_belt() { it.spot.lane } else { 0 });
        let hurt = (BoxRole::Hurt, it.hurt_at(at, perspective));
        let push = it.is_pushing.then(|| (BoxRole::Push, it.push_at(at, perspective)));
        let attacks = self.attacks.iter().filter(|(_, live)| live.owner == fighter.0.slot);
        let attacks = attacks.map(|(_, live)| {
            (BoxRole::Attack, it.stance.place((&live.boxes, live.turning), at, perspective))
        });
        for (role, shapes) in push.into_iter().chain([hurt]).chain(attacks) {
            shapes.iter().for_each(|(part, shape)| visit(role, part, shape));
        }
        Ok(())
    }

    fn any_would_reach<'a>(
        &'a self,
        world: Option<&'a World>,
        [attacker, target]: [FighterId; 2],
        swings: impl IntoIterator<Item = ((&'a Boxes, Turning), &'a Rules)>,
    ) -> Result<bool, Error> {
        let (attacker, target) =
            (self.stored(attacker, "attacker")?, self.stored(target, "target")?);
        let from = attacker.spot_in(world, self.perspective)?;
        let spot = target.spot_in(world, self.perspective)?;
        Ok(swings.into_iter().any(|(boxes, rules)| {
            let strike = AttackTest::new((self, world), (attacker, from), boxes, rules);
            let passage = strike.passage(target.thickness, spot, Spot::default());
            strike.is_meant_for(target)
                && passage.is_some_and(|passage| strike.touch(target, spot, &passage).is_some())
        }))
    }
}
