//! Moving platforms: lifts, rams, planks and triggers that move.

use wallop::{Body, BodyId, Crush, Error, Event, Role, Units, View};

use crate::dice::Dice;
use crate::runner::{Verdict, for_seeds, saw, without_panic};
use crate::scene::{Area, Form, P, Piece, Scene, p};
use crate::trial::{Gait, Stage};
use crate::validated::World;
use crate::{generate, oracle};

const STILL: P = p(0, 0);

/// One actor and one shift. A piece's tag is its index, and bodies rank in that order.
#[derive(Clone)]
struct Shift {
    pieces: Vec<(Piece, P)>,
    gait: Gait,
    from: Area,
}

/// Where the actor ended, and what was reported.
#[derive(Debug, PartialEq)]
struct Outcome {
    end: Area,
    /// The pusher and the obstacle.
    crushes: Vec<[usize; 2]>,
    /// Each trigger, and whether it was entered or left.
    crossings: Vec<(usize, bool)>,
}

impl Shift {
    /// An actor, mostly on a floor, with things coming at it and some of the room moving too.
    fn random(dice: &mut Dice) -> Option<Self> {
        let mut stage = Stage::random(dice);
        let mut from = stage.free_place(dice)?;
        if !dice.one_in(4) {
            let fall = crate::trial::Step::plain(from, p(0, dice.span * 4));
            from = Area::of(stage.play(fall).bounds);
        }
        let Stage { scene, gait, .. } = stage;
        let (share, common) = (dice.pick(&[1, 3, 99, 99]), heading(dice));
        let mut motion = |piece: &Piece| {
            let own = heading(dice);
            if piece.tile.is_none() && dice.one_in(share) {
                dice.pick(&[own, common])
            } else {
                STILL
            }
        };
        let mut pieces: Vec<_> = scene.0.iter().map(|it| (it.clone(), motion(it))).collect();
        for _ in 0..dice.pick(&[1, 1, 2, 4]) {
            let (form, by) = (generate::form(dice, dice.span / 2), heading(dice));
            let target = dice.pick(&from.corners()) - dice.pick(&form.points);
            let back = dice.between(0, 4);
            let at = target - p(by.x * back / 4, by.y * back / 4);
            let role = dice.pick(&[Role::Solid, Role::Solid, Role::Plank, Role::Trigger]);
            pieces.push((Piece::new(role, form.mapped(|it| it + at)), by));
        }
        dice.shuffle(&mut pieces);
        Some(Self { pieces, gait, from })
    }

    fn mapped(&self, map: impl Fn(P) -> P) -> Self {
        let piece = |(piece, by): &(Piece, P)| (piece.mapped(&map), map(*by) - map(STILL));
        Self {
            pieces: self.pieces.iter().map(piece).collect(),
            from: self.from.mapped(&map),
            ..*self
        }
    }

    fn build(&self) -> (World, BodyId, Vec<(BodyId, Units)>) {
        let mut world = Scene(self.pieces.iter().map(|it| it.0.clone()).collect()).world();
        let motion =
            |body| (body, self.pieces[world.collider(body).unwrap().tag as usize].1.units());
        let shifts = world.bodies().map(motion).collect();
        let actor = world.add(Body::actor(self.from.bounds()).settings(self.gait.settings()));
        while world.next_event().is_some() {}
        (world, actor.unwrap(), shifts)
    }

    fn play(&self) -> Outcome {
        let (mut world, actor, shifts) = self.build();
        world.shift(shifts).unwrap();
        outcome(&mut world, actor)
    }

    /// Each piece in `role`: its index, its form before the shift, and its motion.
    fn with_role(&self, role: Role) -> impl Iterator<Item = (usize, &Form, P)> {
        let pieces = self.pieces.iter().enumerate().filter(move |(_, it)| it.0.role == role);
        pieces.map(|(index, (piece, by))| (index, &piece.form, *by))
    }

    /// Whether the actor, at `end`, overlaps a piece that has made its shift.
    fn ends_in(&self, index: usize, end: Area) -> bool {
        let (piece, by) = &self.pieces[index];
        oracle::overlaps(&piece.form, end.moved(*by * -1))
    }

    fn starts_in(&self, index: usize) -> bool {
        oracle::overlaps(&self.pieces[index].0.form, self.from)
    }
}

fn heading(dice: &mut Dice) -> P {
    dice.motion() * dice.sign()
}

fn outcome(world: &mut World, actor: BodyId) -> Outcome {
    let (mut crushes, mut crossings) = (Vec::new(), Vec::new());
    while let Some(event) = world.next_event() {
        match event {
            Event::Crush(Crush { pusher, obstacle, .. }) => {
                crushes.push([pusher, obstacle].map(|it| it.tag as usize));
            }
            Event::Enter(it) => crossings.push((it.trigger.tag as usize, true)),
            Event::Exit(it) => crossings.push((it.trigger.tag as usize, false)),
            _ => unreachable!(),
        }
    }
    Outcome { end: Area::of(world.bounds(actor).unwrap()), crushes, crossings }
}

/// Checks `property` on random shifts. A failure leaves out every piece that it can.
fn for_shifts(
    seeds: u64,
    at_least: u64,
    situations: &[&str],
    property: impl Fn(&Shift) -> Verdict,
) {
    for_seeds(seeds, at_least, situations, |dice| {
        let Some(mut shift) = Shift::random(dice) else { return Ok(()) };
        let Err(mut fault) = without_panic(|| property(&shift)) else { return Ok(()) };
        for index in (0..shift.pieces.len()).rev() {
            let mut smaller = shift.clone();
            smaller.pieces.remove(index);
            if let Err(still) = without_panic(|| property(&smaller)) {
                (shift, fault) = (smaller, still);
            }
        }
        let (pieces, motions): (_, Vec<_>) = shift.pieces.into_iter().unzip();
        Err(format!(
            "{fault}\n  {:?} {:?}{}\n  by {motions:?}",
            shift.from,
            shift.gait,
            Scene(pieces)
        ))
    });
}

#[test]
fn an_actor_ends_inside_a_solid_only_with_a_crush_by_it() {
    for_shifts(1000, 15, &["entered", "moved unharmed"], |shift| {
        let outcome = shift.play();
        for (index, ..) in shift.with_role(Role::Solid) {
            let has_entered = shift.ends_in(index, outcome.end) && !shift.starts_in(index);
            let is_named = outcome.crushes.iter().any(|crush| crush.contains(&index));
            ensure!(!saw("entered", has_entered) || is_named, "in {index}: {outcome:?}");
        }
        saw("moved unharmed", outcome.end != shift.from && outcome.crushes.is_empty());
        Ok(())
    });
}

#[test]
fn a_crush_names_two_solids_once_and_leaves_the_actor_flush() {
    for_shifts(1000, 15, &["between two that move", "by one solid"], |shift| {
        let outcome = shift.play();
        for (place, &[pusher, obstacle]) in outcome.crushes.iter().enumerate() {
            let [(ram, by), (wall, wall_by)] = [pusher, obstacle].map(|it| &shift.pieces[it]);
            let are_solids = ram.role == Role::Solid && wall.role == Role::Solid;
            ensure!(are_solids && pusher != obstacle && *by != STILL, "{outcome:?}");
            ensure!(
                outcome.crushes[..place].iter().all(|it| it[0] != pusher),
                "twice: {outcome:?}"
            );
            // With anything else on the move, the actor may be taken on from where it was crushed.
            let others = shift.pieces.iter().enumerate().filter(|it| it.0 != pusher).map(|it| it.1);
            let is_alone = others.filter(|it| it.0.role != Role::Trigger).all(|it| it.1 == STILL);
            let is_flush = shift.ends_in(obstacle, outcome.end.padded(1))
                && !shift.ends_in(obstacle, outcome.end);
            ensure!(!saw("by one solid", is_alone) || is_flush, "not flush: {outcome:?}");
            saw("between two that move", *wall_by != STILL);
        }
        Ok(())
    });
}

#[test]
fn a_closed_room_keeps_its_actor_in_or_out_at_any_speed() {
    for_shifts(1000, 15, &["pushed by the room"], |shift| {
        let outcome = shift.play();
        for (index, form, by) in shift.with_role(Role::Solid) {
            let is_loop = form.points.len() == 5 && form.points[0] == form.points[4];
            let is_spared =
                shift.starts_in(index) || outcome.crushes.iter().any(|it| it[0] == index);
            if is_loop && !is_spared {
                let holds =
                    |area: Area| oracle::encloses(&form.points[..4], area.min + area.max, 2);
                let end = outcome.end.moved(by * -1);
                ensure!(holds(shift.from) == holds(end), "through {index}: {outcome:?}");
                saw("pushed by the room", by != STILL && outcome.end != shift.from);
            }
        }
        Ok(())
    });
}

#[test]
fn no_solid_passes_through_an_actor_and_leaves_it_standing() {
    for_shifts(1000, 15, &["hit"], |shift| {
        let outcome = shift.play();
        let is_left_alone = outcome.end == shift.from && outcome.crushes.is_empty();
        let solids = shift.with_role(Role::Solid).filter(|it| !shift.starts_in(it.0));
        // Rounding may let a solid brush past, and one push may undo another.
        let (core, is_thick) =
            (shift.from.padded(-1), shift.from.size().x.min(shift.from.size().y) > 2);
        let hits =
            solids.filter(|(_, form, by)| is_thick && oracle::is_swept(form, core, *by * -1));
        let movers = shift.pieces.iter().filter(|it| it.1 != STILL && it.0.role != Role::Trigger);
        let near =
            movers.filter(|(it, by)| oracle::is_swept(&it.form, shift.from.padded(1), *by * -1));
        ensure!(
            !(saw("hit", hits.count() == 1 && near.count() == 1) && is_left_alone),
            "{outcome:?}"
        );
        Ok(())
    });
}

#[test]
fn what_nothing_touches_stays_where_it_is() {
    for_shifts(500, 30, &["untouched"], |shift| {
        let blocks =
            |role| role == Role::Solid || (role == Role::Plank && shift.gait.view == View::Side);
        let mut movers = shift.pieces.iter().filter(|(it, by)| *by != STILL && blocks(it.role));
        if !movers.any(|(it, by)| oracle::is_swept(&it.form, shift.from.padded(2), *by * -1)) {
            let outcome = shift.play();
            ensure!(outcome.end == shift.from && outcome.crushes.is_empty(), "{outcome:?}");
            saw("untouched", true);
        }
        Ok(())
    });
}

#[test]
fn what_moves_as_one_keeps_its_riders_place() {
    for_shifts(500, 30, &["riding"], |shift| {
        let by = shift.pieces.iter().map(|it| it.1).max().unwrap_or(STILL);
        let as_body = |(it, _): &(Piece, P)| (Piece::new(it.role, it.form.clone()), by);
        let ship = Shift { pieces: shift.pieces.iter().map(as_body).collect(), ..*shift };
        let (mut world, actor, _) = ship.build();
        let moved = world.move_by(actor, STILL.units()).unwrap();
        let is_free = !ship.with_role(Role::Solid).any(|it| ship.starts_in(it.0));
        if saw("riding", is_free && moved.touching.floor()) {
            let expected = Outcome { end: ship.from.moved(by), crushes: vec![], crossings: vec![] };
            ensure!(ship.play() == expected, "all by {by:?}: {:?}", ship.play());
        }
        Ok(())
    });
}

#[test]
fn neither_the_order_of_a_shift_nor_the_place_in_the_world_matters() {
    for_shifts(500, 30, &["crushed"], |shift| {
        let (expected, (mut world, actor, shifts)) = (shift.play(), shift.build());
        let halves = |(body, by): (BodyId, Units)| [(body, by * 3), (body, by * -2)];
        world.shift(shifts.into_iter().rev().flat_map(halves)).unwrap();
        let reversed = outcome(&mut world, actor);
        ensure!(reversed == expected, "{expected:?}\nreversed: {reversed:?}");

        let far = p(510_000_001, -509_999_997);
        let mut distant = shift.mapped(|it| it + far).play();
        distant.end = distant.end.moved(far * -1);
        ensure!(distant == expected, "{expected:?}\nfar away: {distant:?}");
        saw("crushed", !expected.crushes.is_empty());
        Ok(())
    });
}

#[test]
fn mirrored_gives_mirrored() {
    let mirror = |it: P| p(-it.x, it.y);
    for_shifts(500, 30, &["crushed"], |shift| {
        // A nudge goes right on a tie, in the mirror too.
        let shift = Shift { gait: Gait { nudge: 0, ..shift.gait }, ..shift.clone() };
        let (here, there) = (shift.play(), shift.mapped(mirror).play());
        let pushers = |it: &Outcome| it.crushes.iter().map(|it| it[0]).collect::<Vec<_>>();
        let agree = here.end == there.end.mapped(mirror) && pushers(&here) == pushers(&there);
        ensure!(agree, "{here:?}\nmirrored: {there:?}");
        saw("crushed", !here.crushes.is_empty());
        Ok(())
    });
}

#[test]
fn events_agree_with_the_overlaps() {
    for_shifts(1000, 15, &["ended inside after a ride", "swept over"], |shift| {
        let outcome = shift.play();
        let mut blocking = shift.pieces.iter().filter(|it| it.0.role != Role::Trigger);
        let stays = !blocking.any(|(it, by)| {
            oracle::is_swept(&it.form, shift.from.padded(2), *by * -1) && *by != STILL
        });
        for (index, form, by) in shift.with_role(Role::Trigger) {
            let mut is_in = shift.starts_in(index);
            let mut was_ever_in = is_in;
            for &(_, enters) in outcome.crossings.iter().filter(|it| it.0 == index) {
                ensure!(enters != is_in, "{index} does not alternate: {outcome:?}");
                (is_in, was_ever_in) = (enters, true);
            }
            ensure!(is_in == shift.ends_in(index, outcome.end), "{index} at the end: {outcome:?}");
            let is_swept = oracle::is_swept(form, shift.from, by * -1);
            ensure!(!stays || was_ever_in == is_swept, "{index} on the way: {outcome:?}");
            saw("swept over", stays && was_ever_in && !is_in && !shift.starts_in(index));
            saw("ended inside after a ride", is_in && outcome.end != shift.from);
        }
        Ok(())
    });
}

#[test]
fn a_refused_shift_changes_nothing() {
    for_shifts(100, 20, &["moved afterwards"], |shift| {
        let (mut world, actor, shifts) = shift.build();
        let stale = world.add(Body::solid(shift.from.bounds())).unwrap();
        world.remove(stale).unwrap();
        let rock = world.add(Body::solid(shift.from.moved(p(1 << 28, 0)).bounds())).unwrap();
        let places = |world: &World| world.bodies().map(|it| world.bounds(it)).collect::<Vec<_>>();
        let (before, argument) = (places(&world), "shifts");
        for (body, by) in [(stale, 1), (actor, 1), (rock, 3 << 27), (rock, i64::MAX)] {
            let result = world.shift(shifts.iter().copied().chain([(body, Units::new(by, 0))]));
            let is_named = |error: Error| error.to_string().contains(argument);
            ensure!(result.is_err_and(is_named), "{result:?}");
            ensure!(places(&world) == before && world.next_event().is_none(), "after {result:?}");
        }
        world.shift(shifts).unwrap();
        let after = outcome(&mut world, actor);
        ensure!(after == shift.play(), "the next shift gave {after:?}");
        saw("moved afterwards", after.end != shift.from);
        Ok(())
    });
}
