//! One of each type that is saved, with the values that formats find hardest.

use serde::{Deserialize, Serialize};
use wallop::{
    ActorSettings, Anchor, Arena, Attack, AttackId, Body, BodyId, Bounds, Boxes, Cell, Checksum,
    Clip, ClipFrame, Clips, Dash, Direction, Event, Fighter, FighterId, Finger, FingerPhase,
    FrameTime, Groups, Input, Kind, Kinds, LayerId, Loose, LooseSettings, Mask, Pace, Part,
    Perspective, Platformer, PlatformerSettings, Pose, Rect, Role, Shape, Span, Stance, Tile,
    TileLayer, TouchControls, Traction, Turning, Units, Vec2, View, WallJump, World,
};

/// All that is saved with no version of its own.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bare {
    pub(crate) actor: ActorSettings,
    pub(crate) platformer: PlatformerSettings,
    pub(crate) loose: LooseSettings,
    pub(crate) input: Input,
    pub(crate) pose: Pose,
    pub(crate) events: Vec<Event>,
    handles: (BodyId, LayerId, FighterId, AttackId, Tile),
    places: (Vec2, Rect, Units, Bounds, Span, Cell),
    sets: (Groups, Kind, Kinds),
    choices: (Role, View, Anchor, Direction, Stance, Perspective, Turning),
    fingers: [Finger; 2],
    times: [FrameTime; 3],
}

impl Bare {
    /// `ActorSettings` has none, and counts as a part of a world.
    pub(crate) fn checksum(&self) -> u64 {
        let Self { platformer, loose, input, pose, events, handles, places, sets, .. } = self;
        let rest = (self.choices, self.fingers, self.times);
        (platformer, loose, input, pose, events, handles, places, sets, rest).checksum()
    }
}

/// What the golden game does not hold.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Versioned {
    world: World,
    arena: Arena,
    pub(crate) legs: Platformer,
    loose: Loose,
    controls: TouchControls,
    clips: Clips,
    layer: TileLayer,
    shape: Shape,
    mask: Mask,
}

impl Versioned {
    pub(crate) fn checksum(&self) -> u64 {
        let Self { world, arena, legs, loose, controls, clips, layer, shape, mask } = self;
        (world, arena, legs, loose, controls, clips, layer, shape, mask).checksum()
    }
}

pub(crate) fn samples() -> Result<(Bare, Versioned), wallop::Error> {
    let mask = Mask::from_fn(70, 3, |x, y| x != y)?;
    let pose = Pose::default().turn(33.3).scale([1.5, -0.7]).at([900.0, 0.1]);
    let shape = Shape::from(Shape::mask(mask.clone()).posed(pose)?);
    let mut layer = TileLayer::new([0.0, 0.0], [16.0, 16.0])?.key(i64::MAX);
    let tile = layer.define([Part::solid().tag(u64::MAX - 1)])?;
    layer.set(Cell::new(2, 0), Some(tile))?;

    // An actor is pushed through a trigger and against a tile.
    let mut world = World::new();
    let layer_id = world.add_layer(layer.clone());
    let gone = world.add(Body::solid(shape.clone()))?;
    world.add(Body::solid(shape.clone()).key(i64::MIN))?;
    world.add(Body::trigger([0.0, 0.0, 12.0, 16.0]).tag(1 << 53))?;
    let actor = ActorSettings::default().max_slope(33.3).step(2.0).nudge(3.0).ease(4.0).rescue(5.0);
    let hero = world.add(Body::actor([10.0, 0.0, 8.0, 8.0]).settings(actor).tag(u64::MAX))?;
    let pusher = world.add(Body::solid([0.0, 0.0, 8.0, 8.0]).tag((1 << 53) + 1))?;
    world.shift([(pusher, [20.0, 0.0])])?;
    world.remove(gone)?;
    let mut read = world.clone();
    let events = std::iter::from_fn(|| read.next_event()).collect();

    let kinds = Kinds::from_iter([0, 63, 64, 127, 200, 255].map(Kind));
    let attack = Attack::new().tag(u64::MAX).priority(i32::MIN).scenery(Groups::ALL);
    let times = [FrameTime::Ticks(1), FrameTime::Millis(20), FrameTime::PerSecond(30)];
    let clips = Clips::new().with("a \"clip\"", Clip::new(times.map(ClipFrame::new))?);
    let mut arena = Arena::new(Perspective::Side);
    let fighter =
        Fighter::new(Groups::ALL).at([10.0, 8.0]).key(i64::MIN).tag(u64::MAX).weight(f32::INFINITY);
    let fighter = arena.add(fighter.clips(&clips))?;
    arena.set_immune(fighter, kinds)?;
    let swing = arena.attack(fighter, Boxes::from([0.0, -8.0, 30.0, 8.0]), attack)?;
    arena.resolve(&world, &mut Vec::new())?;

    let platformer = PlatformerSettings::default()
        .min_jump_height(None)
        .max_fall_speed(2e6)
        .air(Pace::new(1.0, 1e-40, 0.1))
        .crouch_height(Some(8.0))
        .wall_jump(Some(WallJump::default()))
        .dash(Some(Dash::default().count(255)))
        .surface(Groups::ALL, Traction::default().belt(-7.5));
    let loose = LooseSettings::default().ledge_overhang(Some(0.0)).bounce(0.3);
    let mut controls = TouchControls::new();
    for finger in [Finger::Touch(u64::MAX), Finger::Mouse] {
        controls.touch(finger, FingerPhase::Started, [7.0, 1.0], [8.0, 6.0]);
    }

    let bare = Bare {
        actor: actor.view(View::Top).senses(Groups::ALL),
        platformer: platformer.clone(),
        loose,
        input: Input::default().x(-1.0).y(0.1).jump(true).lean(0.5).dash(true),
        pose,
        events,
        handles: (hero, layer_id, fighter, swing, tile),
        places: (
            Vec2::new(f32::MAX, f32::MIN_POSITIVE),
            Rect::new(1.0, 2.0, 3.0, 4.5),
            Units::new(i64::MIN, i64::MAX),
            world.bounds(pusher)?,
            Span::new(-1.5, 9.0)?,
            Cell::new(i32::MIN, i32::MAX),
        ),
        sets: (Groups::ALL, Kind(255), kinds),
        choices: (
            Role::Trigger,
            View::Top,
            Anchor::Feet,
            Direction::Right,
            Stance::Dashing,
            Perspective::Belt,
            Turning::AsDrawn,
        ),
        fingers: [Finger::Touch(u64::MAX), Finger::Mouse],
        times,
    };
    let (legs, loose) = (Platformer::new(platformer)?, Loose::new(loose)?);
    Ok((bare, Versioned { world, arena, legs, loose, controls, clips, layer, shape, mask }))
}
