//! What each step does to the world, and what it observes.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};
use wallop::{
    Anchor, BodyId, Cell, Collider, Contacts, Directions, Event, Groups, Hit, Overlap, View,
};

use super::check::{Observed, Side, sides};
use super::format::{self, Action};
use super::stage::Stage;
use super::turn::Turn;

const SOLIDS_AND_TRIGGERS: Groups = Groups::SOLID.union(Groups::TRIGGER);

impl Stage {
    pub(super) fn perform(&mut self, action: &Action, repeat: u32) -> Result<Observed> {
        let mut observed = self.act(action, repeat)?;
        let names = &self.names;
        let crossing =
            |verb: &str, it: Overlap| [verb.into(), names.of_body(it.actor), names.of(&it.trigger)];
        while let Some(event) = self.world.next_event() {
            match event {
                Event::Enter(overlap) => observed.events.push(crossing("enter", overlap)),
                Event::Exit(overlap) => observed.events.push(crossing("exit", overlap)),
                Event::Crush(it) => observed.crushes.push([
                    names.of_body(it.actor),
                    names.of(&it.pusher),
                    names.of(&it.obstacle),
                ]),
                other => bail!("the runner does not know {other:?}"),
            }
        }
        Ok(observed)
    }

    fn act(&mut self, action: &Action, repeat: u32) -> Result<Observed> {
        let (world, names, mut found) = (&mut self.world, &self.names, Vec::new());
        let turn = self.gravity.turn;
        match action {
            Action::Move(step) => return self.move_actor(step),
            Action::Shift { by, who } => {
                let shifts =
                    by.iter().map(|(name, by)| Ok((names.body(name)?, turn.vector(by.units()))));
                world.shift(shifts.collect::<Result<Vec<_>>>()?)?;
                if let Some(who) = who {
                    return self.look(self.names.body(who)?);
                }
            }
            Action::Look { who } => return self.look(self.names.body(who)?),
            Action::Resize { who, size } => {
                let actor = names.body(who)?;
                let ok = Some(world.resize(actor, turn.size(size.units()))?);
                return Ok(Observed { ok, ..self.look(actor)? });
            }
            Action::Point { at } => {
                world.at_point(at.units(), SOLIDS_AND_TRIGGERS, &mut found)?;
                return Ok(self.listed(&found));
            }
            Action::Overlap(format::Overlap { shape, inclusive }) => {
                if *inclusive {
                    world.overlapping_inclusive(shape.shape()?, SOLIDS_AND_TRIGGERS, &mut found)?;
                } else {
                    world.overlapping(shape.shape()?, SOLIDS_AND_TRIGGERS, &mut found)?;
                }
                return Ok(self.listed(&found));
            }
            Action::Sweep(format::Sweep { shape, by }) => {
                return Ok(self.hit(self.world.sweep(
                    shape.shape()?,
                    by.pixels(),
                    Groups::SOLID,
                )?));
            }
            Action::Ray { from, to } => {
                return Ok(self.hit(self.world.ray(from.units(), to.units(), Groups::SOLID)?));
            }
            Action::Shots(volley) => {
                return Ok(Observed { hits: self.fire(volley)?, ..Observed::default() });
            }
            Action::Teleport { who, to } => {
                let body = names.body(who)?;
                let size = turn.size(world.bounds(body)?.size_units());
                world.teleport(body, Anchor::Corner, turn.corner(to.units(), size))?
            }
            Action::Add { body } => self.add_body(body)?,
            Action::Remove { who } => world.remove(names.body(who)?)?,
            Action::SetTile { layer, cell: [column, row], to } => {
                let (layer, tile) = names.tile(layer, *to)?;
                world.set_tile(layer, turn.cell(Cell::new(*column, *row)), tile)?;
            }
            Action::Attack(step) => self.fighters.attack(step)?,
            Action::Rest { who } => self.fighters.rest(who)?,
            Action::Place(step) => self.fighters.place(step)?,
            Action::Resolve {} => return self.fighters.resolve(world, repeat),
            Action::Save {} => {
                self.saved = Some((world.clone(), names.clone(), self.fighters.clone()))
            }
            Action::Restore {} => {
                let (saved_world, saved_names, saved_fighters) =
                    self.saved.as_ref().context("nothing was saved")?;
                world.clone_from(saved_world);
                self.names.clone_from(saved_names);
                self.fighters.clone_from(saved_fighters);
            }
        }
        Ok(Observed::default())
    }

    fn move_actor(&mut self, step: &format::Move) -> Result<Observed> {
        let actor = self.names.body(&step.who)?;
        let usual = self.world.settings(actor)?;
        let settings = usual
            .view(if step.view == Some(format::View::Top) { View::Top } else { View::Side })
            .max_slope(step.max_slope.unwrap_or(usual.max_slope))
            .step(step.step.unwrap_or(usual.step))
            .nudge(step.nudge.unwrap_or(usual.nudge))
            .rescue(step.rescue.unwrap_or(usual.rescue));
        self.world.set_settings(actor, settings)?;
        let moved = self.world.move_by(
            actor,
            wallop::Move::by(self.gravity.turn.vector(step.by.units())).dropping(step.drop),
        )?;
        let at_rest = self.look(actor)?;
        self.world.set_settings(actor, usual)?;
        Ok(Observed {
            touching: Some(self.sides(moved.touching.sides())),
            blocked: Some(self.sides(moved.blocked)),
            stuck: Some(moved.stuck),
            ..at_rest
        })
    }

    fn look(&self, actor: BodyId) -> Result<Observed> {
        let (bounds, mut contacts) =
            (self.gravity.turn.back().bounds(self.world.bounds(actor)?)?, Contacts::new());
        let touching = self.world.touching(actor, &mut contacts)?;
        let floors = contacts.iter().filter(|contact| contact.side == self.gravity.down);
        Ok(Observed {
            at: Some(bounds.units(Anchor::Corner)),
            size: Some(bounds.size_units()),
            touching: Some(self.sides(touching.sides())),
            on: Some(floors.map(|contact| self.names.of(&contact.collider)).collect()),
            ..Observed::default()
        })
    }

    /// They are named as an actor has them.
    fn sides(&self, directions: Directions) -> BTreeSet<Side> {
        sides(directions.iter().map(|it| Turn(self.gravity.down).back().direction(it)).collect())
    }

    fn listed(&self, found: &[Collider]) -> Observed {
        Observed {
            finds: Some(found.iter().map(|collider| self.names.of(collider)).collect()),
            any: Some(found.iter().any(|collider| collider.groups.contains(Groups::SOLID))),
            ..Observed::default()
        }
    }

    fn hit(&self, hit: Option<Hit>) -> Observed {
        Observed {
            any: Some(hit.is_some()),
            t: hit.map(|hit| hit.t),
            point: hit.map(|hit| hit.point),
            normal: hit.map(|hit| hit.normal),
            what: hit.map(|hit| self.names.of(&hit.collider)),
            inside: hit.map(|hit| hit.inside),
            ..Observed::default()
        }
    }
}
