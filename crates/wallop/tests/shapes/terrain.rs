//! Actors on masks and compounds.

use wallop::{
    ActorSettings, Body, BodyId, Cell, Event, Groups, Part, Posed, Role, TileLayer, View, World,
};

use crate::dice::Dice;
use crate::encounter::alike;
use crate::runner::{Verdict, for_seeds, saw};
use crate::scene::{Area, P, p};
use crate::specimen::{Picture, Recipe, Specimen, Stance};

fn body(role: Role, shape: Posed) -> Body {
    match role {
        Role::Plank => Body::plank(shape),
        Role::Trigger => Body::trigger(shape),
        _ => Body::solid(shape),
    }
}

#[derive(Debug)]
struct Walker {
    start: Area,
    view: View,
    moves: Vec<P>,
}

impl Walker {
    fn near(dice: &mut Dice, ground: &Specimen) -> Self {
        let size = p(dice.length(dice.span / 3), dice.length(dice.span / 3));
        let corner = dice.landmark(ground)
            - p(dice.pick(&[0, size.x / 2, size.x]), size.y + dice.span * dice.between(0, 1));
        let moves = (0..10).map(|_| {
            p(dice.offset(dice.span / 4), dice.offset(dice.span / 2) + dice.length(dice.span / 4))
        });
        let moves = moves.collect();
        Self {
            start: Area::sized(corner, size),
            view: dice.pick(&[View::Side, View::Side, View::Top]),
            moves,
        }
    }

    fn enter(&self, world: &mut World) -> BodyId {
        let settings = ActorSettings::default().view(self.view);
        world.add(Body::actor(self.start.bounds()).settings(settings)).unwrap()
    }

    /// It goes the same way in both worlds, and is told the same.
    fn compare(&self, mut worlds: [World; 2]) -> Verdict {
        let actors = worlds.each_mut().map(|world| self.enter(world));
        for (number, by) in self.moves.iter().enumerate() {
            let both = [0, 1].map(|side| {
                let moved = worlds[side].move_by(actors[side], by.units()).unwrap();
                let events = std::iter::from_fn(|| worlds[side].next_event());
                let events =
                    events.fold(1, |told, it| told * 2 + u64::from(matches!(it, Event::Enter(_))));
                saw("stands", moved.touching.floor());
                saw("is told", events > 1);
                (Area::of(moved.bounds), moved.touching.sides(), moved.blocked, moved.stuck, events)
            });
            alike(&format!("move {number} of {self:?}"), both, |it| it)?;
        }
        Ok(())
    }
}

/// Columns of square `blocks` of pixels that hang together, and their outline.
fn skyline(dice: &mut Dice, blocks: i64) -> (Picture, Vec<P>) {
    let (mut flips, mut x) = (Vec::new(), 0);
    for _ in 0..dice.between(1, 8) {
        let width = dice.pick(&[1, 1, 1, 2, 3, 6, 30]);
        flips.push(
            [p(x, dice.between(0, 4)), p(x + width, dice.between(5, 8))].map(|it| it * blocks),
        );
        x += width;
    }
    let top = flips.iter().flat_map(|&[min, max]| [min, p(max.x, min.y)]);
    let bottom = flips.iter().rev().flat_map(|&[min, max]| [max, p(min.x, max.y)]);
    let outline = top.chain(bottom).map(|it| it * 256).collect();
    (Picture { size: p(x, 8) * blocks, flips }, outline)
}

#[test]
fn an_actor_takes_a_mask_as_it_takes_the_same_polygon() {
    for_seeds(1200, 10, &["is told", "stands"], |dice| {
        (dice.grid, dice.span) = (dice.pick(&[1, 128, 256]), 2048);
        let role = dice.pick(&[Role::Solid, Role::Plank, Role::Trigger]);
        // Steps of a single pixel would be a slope to the actor.
        let (picture, outline) = skyline(dice, if role == Role::Solid { 2 } else { 1 });
        let scale = [dice.pick(&[1.0, -1.0, 2.0]), dice.pick(&[1.0, -1.0, 0.5])];
        let stance = Stance {
            turn: dice.pick(&[0.0, 0.0, 90.0, 180.0, -90.0]),
            scale,
            at: dice.point(),
            ..Stance::PLAIN
        };
        let mask = Specimen::new(Recipe::Mask(picture), stance);
        let polygon = wallop::Shape::polygon(outline.iter().map(|it| it.units())).unwrap();
        let worlds = [mask.posed(), polygon.posed(stance.pose()).unwrap()].map(|shape| {
            let mut world = World::new();
            world.add(body(role, shape)).unwrap();
            world
        });
        Walker::near(dice, &mask)
            .compare(worlds)
            .map_err(|it| format!("{it}\n  {role:?}: {mask:?}"))
    });
}

#[test]
fn an_actor_takes_a_compound_as_it_takes_its_parts_be_it_a_body_or_a_tile() {
    for_seeds(1000, 10, &["is told", "stands"], |dice| {
        (dice.grid, dice.span) = dice.pick(&[(1, 3000), (256, 2048)]);
        let parts: Vec<_> = (0..dice.between(1, 3)).map(|_| dice.simple_specimen()).collect();
        let whole = Specimen::plain(Recipe::Compound(parts.clone()));
        let (role, mut worlds) =
            (dice.pick(&[Role::Solid, Role::Plank, Role::Trigger]), [World::new(), World::new()]);
        let mut layer = TileLayer::new([0.0; 2], [16.0; 2]).unwrap();
        let part = match role {
            Role::Solid => Part::solid(),
            Role::Plank => Part::plank(),
            _ => Part::trigger(),
        };
        if dice.one_in(2) {
            let tile = layer.define([part.shape(whole.posed())]).unwrap();
            layer.set(Cell::new(0, 0), Some(tile)).unwrap();
            worlds[0].add_layer(layer);
            worlds[1].add(body(role, whole.posed())).unwrap();
        } else {
            // Trigger tiles merge, as the parts of one body do.
            let tile = layer.define(parts.iter().map(|it| part.clone().shape(it.posed()))).unwrap();
            layer.set(Cell::new(0, 0), Some(tile)).unwrap();
            worlds[0].add(body(role, whole.posed())).unwrap();
            worlds[1].add_layer(layer);
        }
        Walker::near(dice, &whole)
            .compare(worlds)
            .map_err(|it| format!("{it}\n  {role:?}: {whole:?}"))
    });
}

/// A mask or a compound, in any pose.
fn loose_ground(dice: &mut Dice) -> Specimen {
    (dice.grid, dice.span) = dice.pick(&[(1, 3000), (256, 2048)]);
    let is_loose = |it: &Specimen| matches!(it.recipe, Recipe::Mask(_) | Recipe::Compound(_));
    std::iter::repeat_with(|| dice.specimen()).find(is_loose).unwrap()
}

#[test]
fn an_actor_never_ends_inside_and_is_carried_by_what_it_stands_on() {
    for_seeds(1000, 10, &["carried"], |dice| {
        let (ground, mut world) = (loose_ground(dice), World::new());
        let (solid, walker) =
            (world.add(Body::solid(ground.posed())).unwrap(), Walker::near(dice, &ground));
        let (actor, mut shifted) = (walker.enter(&mut world), p(0, 0));
        for by in &walker.moves {
            let moved = world.move_by(actor, by.units()).unwrap();
            let model =
                Specimen::plain(Recipe::of_box(Area::of(moved.bounds).moved(shifted * -1))).model;
            let is_inside = model.sinks_into(&ground.model)
                || world.overlaps(moved.bounds, Groups::SOLID).unwrap();
            ensure!(is_inside == moved.stuck, "{moved:?}\n  {walker:?}\n  {ground:?}");
            if saw("carried", moved.touching.floor() && !moved.stuck) {
                let shift = dice.vector(dice.span / 4);
                world.shift([(solid, shift.units())]).unwrap();
                let (got, wanted) =
                    (Area::of(world.bounds(actor).unwrap()), Area::of(moved.bounds).moved(shift));
                ensure!(
                    got == wanted,
                    "a shift of {shift:?} gives {got:?}\n  {walker:?}\n  {ground:?}"
                );
                shifted = shifted + shift;
            }
        }
        Ok(())
    });
}

#[test]
fn a_trigger_tells_of_each_change_in_its_overlap_even_by_an_edit() {
    for_seeds(600, 10, &["carved", "filled", "in"], |dice| {
        let (ground, mut world) = (loose_ground(dice), World::new());
        let (zone, walker) =
            (world.add(Body::trigger(ground.posed())).unwrap(), Walker::near(dice, &ground));
        let (actor, mut is_in) = (walker.enter(&mut world), false);
        for by in &walker.moves {
            let bounds = world.move_by(actor, by.units()).unwrap().bounds;
            let brush = Area::of(bounds).padded(256).bounds();
            match dice.between(0, 5) {
                0 if world.mask(zone).is_ok() => {
                    _ = saw("carved", world.carve(zone, brush).unwrap() > 0)
                }
                1 if world.mask(zone).is_ok() => {
                    _ = saw("filled", world.fill(zone, brush).unwrap() > 0)
                }
                _ => {}
            }
            while let Some(event) = world.next_event() {
                ensure!(
                    matches!(event, Event::Enter(_)) != is_in,
                    "twice: {event:?}\n  {walker:?}\n  {ground:?}"
                );
                is_in = !is_in;
            }
            let overlaps = wallop::overlap(bounds, world.shape(zone).unwrap());
            ensure!(saw("in", is_in) == overlaps, "at {bounds:?}\n  {walker:?}\n  {ground:?}");
        }
        Ok(())
    });
}

#[test]
fn a_turned_mask_is_a_slope_like_the_turned_box() {
    for_seeds(300, 10, &["stands"], |dice| {
        let (size, turn) =
            (p(dice.between(100, 200), dice.between(1, 70)), dice.between(-80, 80) as f32 / 2.0);
        let (quarters, role) = (dice.between(0, 3), dice.pick(&[Role::Solid, Role::Plank]));
        let size = if quarters % 2 == 0 { size } else { p(size.y, size.x) };
        let stance = Stance {
            pivot: size * 128,
            turn: turn + 90.0 * quarters as f32,
            scale: [dice.sign() as f32, 1.0],
            at: p(0, 0),
        };
        let mask = Recipe::Mask(Picture { size, flips: vec![[p(0, 0), size]] });
        let (stride, fall) = (dice.between(100, 600) * dice.sign(), dice.between(0, 300));
        let [ours, theirs] = [mask, Recipe::Rect(p(0, 0), size * 256)].map(|recipe| {
            let mut world = World::new();
            world.add(body(role, Specimen::new(recipe, stance).posed())).unwrap();
            let actor = world.add(Body::actor([-2.0, -90.0, 4.0, 8.0])).unwrap();
            world.move_by(actor, [0.0, 200.0]).unwrap();
            [(); 5].map(|()| world.move_by(actor, p(stride, fall).units()).unwrap())
        });
        for (ours, theirs) in ours.iter().zip(theirs) {
            let apart = Area::of(ours.bounds).min - Area::of(theirs.bounds).min;
            let is_alike = apart.x == 0 && apart.y.abs() <= 2 && ours.touching == theirs.touching;
            ensure!(
                is_alike,
                "{role:?} of {size:?} in {stance:?} by {stride}, {fall}: {apart:?}, {:?} against {:?}",
                ours.touching,
                theirs.touching
            );
            saw("stands", ours.touching.floor());
        }
        Ok(())
    });
}
