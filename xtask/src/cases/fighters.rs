//! A case's fighters, and the steps that they take.

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use toml::Value;
use wallop::{
    Arena, Boxes, Direction, Fighter, FighterId, Groups, Kind, Kinds, Outcome, Perspective, World,
};

use super::check::Observed;
use super::format::Pair;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NamedFighter {
    name: String,
    team: u32,
    at: Pair,
    hurt: Vec<[f32; 4]>,
    facing: Option<Facing>,
    lane: Option<f32>,
    thickness: Option<f32>,
    guard: Option<bool>,
    immune: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Facing {
    Left,
    Right,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Place {
    who: String,
    at: Option<Pair>,
    facing: Option<Facing>,
    lane: Option<f32>,
    guard: Option<bool>,
    immune: Option<Vec<u8>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Attack {
    who: String,
    rects: Vec<[f32; 4]>,
    reach: Option<f32>,
    #[serde(default)]
    priority: i32,
    rehit: Option<u32>,
    targets: Option<u32>,
    #[serde(default)]
    kind: u8,
    #[serde(default)]
    unblockable: bool,
}

/// Each fighter's tag is its place in `names`.
pub(super) struct Fighters {
    arena: Arena,
    names: Vec<(String, FighterId)>,
}

impl Fighters {
    pub(super) fn add(&mut self, named: &NamedFighter) -> Result<()> {
        let &NamedFighter { facing, lane, guard, .. } = named;
        let team = 1_u32.checked_shl(named.team).context("a `team` is from 0 to 31")?;
        let fighter = Fighter::new(Groups::from_bits(team)).at(named.at.units());
        let fighter = fighter.hurt(boxes(&named.hurt)).tag(self.names.len() as u64);
        let id = self.arena.add(named.thickness.into_iter().fold(fighter, Fighter::thickness))?;
        self.names.push((named.name.clone(), id));
        let (who, immune) = (named.name.clone(), named.immune.clone());
        self.place(&Place { who, at: None, facing, lane, guard, immune })
    }

    pub(super) fn place(&mut self, step: &Place) -> Result<()> {
        let (fighter, arena) = (self.named(&step.who)?, &mut self.arena);
        if let Some(at) = step.at {
            arena.place(fighter, at.units())?;
        }
        match step.facing {
            Some(Facing::Left) => arena.face(fighter, Direction::Left)?,
            Some(Facing::Right) => arena.face(fighter, Direction::Right)?,
            None => {}
        }
        if let Some(lane) = step.lane {
            arena.set_lane(fighter, lane)?;
        }
        if let Some(guard) = step.guard {
            arena.set_guarding(fighter, guard)?;
        }
        if let Some(kinds) = &step.immune {
            arena.set_immune(fighter, kinds.iter().copied().map(Kind).collect::<Kinds>())?;
        }
        Ok(())
    }

    pub(super) fn attack(&mut self, step: &Attack) -> Result<()> {
        let mut attack = wallop::Attack::new().priority(step.priority).kind(Kind(step.kind));
        attack = step.reach.map_or(attack, |reach| attack.reach(reach));
        attack = step.rehit.map_or(attack, |ticks| attack.rehit(ticks));
        attack = step.targets.map_or(attack, |most| attack.targets(most));
        attack = if step.unblockable { attack.unblockable() } else { attack };
        self.rest(&step.who)?;
        self.arena.attack(self.named(&step.who)?, boxes(&step.rects), attack)?;
        Ok(())
    }

    pub(super) fn rest(&mut self, who: &str) -> Result<()> {
        Ok(self.arena.end_attacks(self.named(who)?)?)
    }

    pub(super) fn resolve(&mut self, world: &World, repeat: u32) -> Result<Observed> {
        let (mut blows, mut observed) = (Vec::new(), Observed::default());
        self.arena.resolve(world, &mut blows)?;
        let name = |tag: u64| Value::from(self.names[tag as usize].0.as_str());
        for blow in blows {
            let outcome = match blow.outcome {
                Outcome::Hit => "hit",
                Outcome::Trade => "trade",
                Outcome::Guarded => "guarded",
                other => bail!("the runner does not know {other:?}"),
            };
            let hit =
                [repeat.into(), name(blow.attacker_tag), name(blow.victim_tag), outcome.into()];
            observed.hits.push(hit);
            observed.region = Some(blow.region);
        }
        Ok(observed)
    }

    fn named(&self, name: &str) -> Result<FighterId> {
        let entry = self.names.iter().find(|(known, _)| known == name);
        Ok(entry.with_context(|| format!("no fighter is called {name:?}"))?.1)
    }
}

fn boxes(rects: &[[f32; 4]]) -> Boxes {
    rects.iter().fold(Boxes::new(), |boxes, &rect| boxes.with("", rect))
}

impl Default for Fighters {
    fn default() -> Self {
        Self { arena: Arena::new(Perspective::Belt), names: Vec::new() }
    }
}

impl Clone for Fighters {
    fn clone(&self) -> Self {
        Self { arena: self.arena.clone(), names: self.names.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.arena.clone_from(&source.arena);
        self.names.clone_from(&source.names);
    }
}
