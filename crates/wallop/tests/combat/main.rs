//! Fighters, by example: what the case files have no words for.

mod above;
mod bad_input;
mod blows;
mod clashes;
mod clips;
mod holds;
mod memory;
mod pauses;
mod pushes;
mod scenery;
mod shots;
mod sweeps;
mod swings;

use wallop::{
    ActorSettings, Anchor, Arena, Attack, AttackId, Blow, Body, BodyId, Boxes, Fighter, FighterId,
    Groups, Outcome, Perspective, Press, Span, View, World,
};

const HEROES: Groups = Groups::from_bits(1);
const THUGS: Groups = Groups::from_bits(2);
const BODY: [f32; 4] = [-8.0, -40.0, 16.0, 40.0];
const FIST: [f32; 4] = [8.0, -30.0, 20.0, 10.0];
const PLAIN: Attack = Attack::new();

fn hero(x: f32) -> Fighter {
    Fighter::new(HEROES).hurt(BODY).push(BODY).at([x, 0.0])
}

fn thug(x: f32) -> Fighter {
    Fighter::new(THUGS).hurt(BODY).push(BODY).at([x, 0.0]).facing([-1.0, 0.0])
}

fn span(low: f32, high: f32) -> Span {
    Span::new(low, high).unwrap()
}

/// An arena and its world, with calls that are expected to succeed.
struct Ring {
    arena: Arena,
    world: World,
    perspective: Perspective,
}

impl Ring {
    fn new(perspective: Perspective) -> Self {
        Self { arena: Arena::new(perspective), world: World::new(), perspective }
    }

    fn with<const N: usize>(perspective: Perspective, all: [Fighter; N]) -> (Self, [FighterId; N]) {
        let mut ring = Self::new(perspective);
        let ids = all.map(|fighter| ring.arena.add(fighter).unwrap());
        (ring, ids)
    }

    fn put(&mut self, body: Body) -> BodyId {
        self.world.add(body).unwrap()
    }

    /// Adds a fighter that follows a new actor, 16 px wide, at `at` on the world's map.
    fn embody(&mut self, fighter: Fighter, at: [f32; 2]) -> FighterId {
        let from_above = ActorSettings::default().view(View::Top);
        let flat = |depth| Body::actor([0.0, 0.0, 16.0, depth]).at(Anchor::Center, at);
        let actor = self.put(match self.perspective {
            Perspective::Side => Body::actor(BODY).at(Anchor::Feet, at),
            Perspective::Belt => flat(8.0).settings(from_above).height(span(0.0, 40.0)),
            _ => flat(16.0).settings(from_above),
        });
        self.arena.add(fighter.following(&self.world, actor)).unwrap()
    }

    fn actor(&self, fighter: FighterId) -> BodyId {
        self.arena.fighter(fighter).unwrap().actor.unwrap()
    }

    /// Moves a fighter, by its actor if it has one.
    fn walk(&mut self, fighter: FighterId, by: [f32; 2]) {
        let state = self.arena.fighter(fighter).unwrap();
        match state.actor {
            Some(actor) => _ = self.world.move_by(actor, by).unwrap(),
            None => self.arena.place(fighter, state.at + by.into()).unwrap(),
        }
    }

    fn at(&self, fighter: FighterId) -> [f32; 2] {
        self.arena.fighter(fighter).unwrap().at.into()
    }

    fn xs<const N: usize>(&self, fighters: [FighterId; N]) -> [f32; N] {
        fighters.map(|fighter| self.at(fighter)[0])
    }

    fn attack(&mut self, fighter: FighterId, boxes: impl Into<Boxes>, attack: Attack) -> AttackId {
        self.arena.attack(fighter, boxes, attack).unwrap()
    }

    fn resolve(&mut self) -> Vec<Blow> {
        let mut blows = Vec::new();
        self.arena.resolve(&self.world, &mut blows).unwrap();
        blows
    }

    /// The blows of an attack that lasts one tick.
    fn strike(&mut self, fighter: FighterId, boxes: impl Into<Boxes>, attack: Attack) -> Vec<Blow> {
        self.attack(fighter, boxes, attack.lasting(1));
        self.resolve()
    }

    fn separate(&mut self) -> Vec<Press> {
        let mut presses = Vec::new();
        self.arena.separate(&mut self.world, &mut presses).unwrap();
        presses
    }
}

fn victims(blows: Vec<Blow>) -> Vec<FighterId> {
    blows.iter().map(|blow| blow.fighter().unwrap()).collect()
}

fn outcomes(blows: Vec<Blow>) -> Vec<(u64, Outcome)> {
    blows.iter().map(|blow| (blow.tag, blow.outcome)).collect()
}

#[track_caller]
fn only(blows: Vec<Blow>) -> Blow {
    let [blow] = blows.try_into().unwrap();
    blow
}
