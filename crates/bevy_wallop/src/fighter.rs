//! An entity's fighter in the arena.

use std::borrow::Cow;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use wallop::{
    Arena, Attack, Boxes, Clips, Error, FighterId, Groups, Kinds, Perspective, Press, Victim,
};

use crate::body::Body;
use crate::messages::{Blow, Faults};
use crate::shape::flip;
use crate::space::Space;
use crate::track::Track;

/// Lets an entity strike and be struck, by other fighters and by bullets.
///
/// With an actor's [`Body`] it follows that, and seen from the side its shapes are then about the
/// actor's feet. Otherwise they are about its `Transform`. Orders take effect in the next
/// [`Combat`](crate::WallopSystems::Combat), and one that is refused gives a [`Fault`](crate::Fault).
#[derive(Component, Clone, Debug)]
#[component(on_discard = remove)]
#[require(Track)]
#[must_use]
pub struct Fighter {
    definition: wallop::Fighter,
    orders: Vec<Order>,
    is_refused: bool,
    clip: String,
    picture: u32,
    is_finished: bool,
    facing: Vec2,
}

#[derive(Clone, Debug)]
enum Order {
    Play(Cow<'static, str>),
    KeepPlaying(Cow<'static, str>),
    Attack(Boxes, Attack),
    EndAttacks,
    Face(Vec2),
    Guard(bool),
    Immune(Kinds),
    Pause(u32),
}

/// For its scale, weight, thickness or key. Its place is the entity's.
impl From<wallop::Fighter> for Fighter {
    fn from(definition: wallop::Fighter) -> Self {
        let (orders, clip) = (Vec::new(), String::new());
        Self {
            definition,
            orders,
            is_refused: false,
            clip,
            picture: 0,
            is_finished: false,
            facing: Vec2::X,
        }
    }
}

impl Fighter {
    /// One with no shapes, facing right. Those that share one of the groups in `team` are friends.
    pub fn new(team: Groups) -> Self {
        wallop::Fighter::new(team).into()
    }

    /// Sets where it can be hit, while no frame of a clip says so.
    pub fn hurt(self, hurt: impl Into<Boxes>) -> Self {
        Self { definition: self.definition.hurt(hurt), ..self }
    }

    /// Sets what keeps it apart from other fighters, while no frame of a clip says so.
    pub fn push(self, push: impl Into<Boxes>) -> Self {
        Self { definition: self.definition.push(push), ..self }
    }

    /// Gives it clips to play.
    pub fn clips(self, clips: &Clips) -> Self {
        Self { definition: self.definition.clips(clips), ..self }
    }

    /// Plays a clip from its first frame.
    pub fn play(&mut self, clip: impl Into<Cow<'static, str>>) {
        self.orders.push(Order::Play(clip.into()));
    }

    /// Plays a clip, unless that is its clip already.
    pub fn keep_playing(&mut self, clip: impl Into<Cow<'static, str>>) {
        self.orders.push(Order::KeepPlaying(clip.into()));
    }

    /// Starts an attack, beside any that it has already.
    pub fn attack(&mut self, boxes: impl Into<Boxes>, attack: Attack) {
        self.orders.push(Order::Attack(boxes.into(), attack));
    }

    /// Ends all its attacks.
    pub fn end_attacks(&mut self) {
        self.orders.push(Order::EndAttacks);
    }

    /// Turns it along a vector of any length. Zero changes nothing.
    pub fn face(&mut self, toward: Vec2) {
        self.orders.push(Order::Face(toward));
    }

    /// Raises or lowers its guard.
    pub fn set_guarding(&mut self, guarding: bool) {
        self.orders.push(Order::Guard(guarding));
    }

    /// Replaces the kinds of attack and bullet that pass it over.
    pub fn set_immune(&mut self, kinds: impl Into<Kinds>) {
        self.orders.push(Order::Immune(kinds.into()));
    }

    /// Holds its clip still for `ticks`: hit-stop.
    pub fn pause(&mut self, ticks: u32) {
        self.orders.push(Order::Pause(ticks));
    }

    /// The name of the clip that it played in the last tick.
    pub fn clip(&self) -> Option<&str> {
        Some(self.clip.as_str()).filter(|name| !name.is_empty())
    }

    /// The number of the picture to draw, as for a texture atlas.
    pub fn picture(&self) -> u32 {
        self.picture
    }

    /// Whether its clip has played to its end.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// The way that it faced in the last tick.
    pub fn facing(&self) -> Vec2 {
        self.facing
    }

    fn mirror(&mut self, arena: &Arena, id: FighterId) -> Result<(), Error> {
        self.facing = flip(arena.fighter(id)?.facing);
        self.clip.clear();
        if let Some(playhead) = arena.playhead(id)? {
            self.clip.push_str(playhead.clip);
            (self.picture, self.is_finished) = (playhead.picture, playhead.is_finished);
        }
        Ok(())
    }
}

impl Order {
    fn give(self, arena: &mut Arena, id: FighterId) -> Result<(), Error> {
        match self {
            Self::Play(clip) => arena.play(id, &clip),
            Self::KeepPlaying(clip) => arena.keep_playing(id, &clip),
            Self::Attack(boxes, attack) => arena.attack(id, boxes, attack).map(drop),
            Self::EndAttacks => arena.end_attacks(id),
            Self::Face(toward) => arena.face(id, flip(toward)),
            Self::Guard(guarding) => arena.set_guarding(id, guarding),
            Self::Immune(kinds) => arena.set_immune(id, kinds),
            Self::Pause(ticks) => arena.pause(id, ticks),
        }
    }
}

/// An entity's place as a position and a lane. On a street, its y is its lane.
pub(crate) fn stand(at: Vec2, perspective: Perspective) -> (Vec2, f32) {
    if perspective == Perspective::Belt { (Vec2::new(at.x, 0.0), -at.y) } else { (flip(at), 0.0) }
}

fn remove(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut space) = world.get_resource_mut::<Space>() {
        space.remove_fighter(context.entity);
    }
}

pub(crate) fn add(
    mut space: ResMut<Space>,
    mut fighters: Query<(Entity, &mut Fighter, &Track, Option<&Body>)>,
    mut faults: Faults,
) {
    for (entity, mut fighter, track, body) in &mut fighters {
        if fighter.is_refused || space.fighters.contains_key(&entity) {
            continue;
        }
        let (definition, (at, lane)) =
            (fighter.definition.clone(), stand(track.at, space.perspective));
        let definition = match space.body(entity).filter(|_| body.is_some_and(Body::is_actor)) {
            Some(actor) => definition.following(&space.world, actor),
            None => definition.at(at).lane(lane),
        };
        let added = faults.ok(entity, space.arena.add(definition));
        fighter.is_refused = added.is_none();
        if let Some(id) = added {
            space.fighters.insert(entity, id);
            space.owners.fighters.insert(id, entity);
        }
    }
}

pub(crate) fn take_orders(
    time: Res<Time<Fixed>>,
    mut space: ResMut<Space>,
    mut fighters: Query<(Entity, &mut Fighter, &Track)>,
    mut faults: Faults,
) {
    let Space { arena, fighters: ids, perspective, .. } = &mut *space;
    let rate = time.timestep().as_secs_f64().recip().round() as u32;
    arena.set_ticks_per_second(rate.clamp(1, 1000)).expect("the rate is within range");
    arena.advance();
    for (entity, mut fighter, track) in &mut fighters {
        let Some(&id) = ids.get(&entity) else {
            fighter.orders.clear();
            continue;
        };
        for order in fighter.orders.drain(..) {
            faults.ok(entity, order.give(arena, id));
        }
        faults.attempt(entity, || {
            if arena.fighter(id)?.actor.is_none() {
                let (at, lane) = stand(track.at, *perspective);
                arena.place(id, at)?;
                arena.set_lane(id, lane)?;
            }
            fighter.mirror(arena, id)
        });
    }
}

/// After this, every [`Track`] has its place for the tick.
pub(crate) fn separate(
    mut space: ResMut<Space>,
    mut tracks: Query<(Entity, &mut Track, Option<&Body>), Or<(With<Body>, With<Fighter>)>>,
    mut presses: Local<Vec<Press>>,
    mut faults: Faults,
) {
    let Space { world, arena, .. } = &mut *space;
    faults.ok(None, arena.separate(world, &mut presses));
    for (entity, mut track, body) in &mut tracks {
        let actor = space.bodies.get(&entity).filter(|_| body.is_some_and(Body::is_actor));
        let at = match (actor, space.fighter(entity)) {
            (Some(&actor), _) => space.place_of(actor),
            (None, Some(id)) if body.is_none() => {
                space.arena.fighter(id).map(|it| flip([it.at.x, it.at.y + it.lane]))
            }
            _ => continue,
        };
        track.at = faults.ok(entity, at).unwrap_or(track.at);
    }
}

pub(crate) fn strike(
    mut space: ResMut<Space>,
    mut found: Local<Vec<wallop::Blow>>,
    mut blows: MessageWriter<Blow>,
    mut faults: Faults,
) {
    let Space { world, arena, .. } = &mut *space;
    faults.ok(None, arena.resolve(&*world, &mut found));
    blows.write_batch(found.drain(..).filter_map(|details| {
        let victim = match details.victim {
            Victim::Fighter(fighter) => space.owners.fighters.get(&fighter).copied(),
            Victim::Scenery(collider) => space.piece(collider).entity,
            _ => None,
        };
        let point = flip(details.region.center()) - Vec2::Y * details.lane;
        let attacker = *space.owners.fighters.get(&details.attacker)?;
        Some(Blow { attacker, victim: victim?, point, away: flip(details.away), details })
    }));
}
