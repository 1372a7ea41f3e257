//! The Tiled maps, and what their objects' classes mean.

use std::sync::Arc;

use wallop::{Body, Error, Loose, LooseSettings, Platformer, Rect, Vec2};
use wallop_import::Level as Map;

use super::cast::{Flag, FlagKind, Prop, PropKind};
use super::machine::{Machine, MachineKind};
use super::scene::Scene;
use super::tuning;
use crate::runtime::{Controls, Failure};

const BUILT_IN: [(&str, Theme, &str); 3] = [
    ("Clover Hills", Theme::Meadow, include_str!("../../../levels/hills.tmx")),
    ("Crystal Mine", Theme::Mine, include_str!("../../../levels/mine.tmx")),
    ("Moonlit Keep", Theme::Keep, include_str!("../../../levels/keep.tmx")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Theme {
    Meadow,
    Mine,
    Keep,
}

/// What never changes while a level is played.
#[derive(Debug)]
pub(super) struct Level {
    pub(super) name: &'static str,
    pub(super) theme: Theme,
    pub(super) map: Map,
    pub(super) opening: Scene,
}

pub(super) fn built_in() -> Result<Arc<[Level]>, Failure> {
    let load = |(name, theme, text): (_, _, &str)| {
        let map = wallop_import::load_bytes(text)?;
        Ok(Level { name, theme, opening: opening(&map)?, map })
    };
    BUILT_IN.into_iter().map(load).collect()
}

fn opening(map: &Map) -> Result<Scene, Error> {
    let (mut world, area) = (map.to_world(), map.bounds().rect());
    // Far higher than the map, so that nobody jumps out of its sides.
    for x in [-tuning::TILE, area.w] {
        world.add(Body::solid(Rect::new(x, -16.0 * area.h, tuning::TILE, 17.0 * area.h)))?;
    }
    let (mut machines, mut props, mut flags, mut coins) = (vec![], vec![], vec![], vec![]);
    for object in map.objects() {
        let feet = object.bounds.feet();
        let flag = |kind| object.bodies.iter().map(move |&body| Flag { kind, body, feet });
        match object.class.as_str() {
            "lift" => machines.extend(Machine::new(MachineKind::Lift, object)),
            "crusher" => machines.extend(Machine::new(MachineKind::Crusher, object)),
            "checkpoint" => flags.extend(flag(FlagKind::Checkpoint)),
            "goal" => flags.extend(flag(FlagKind::Goal)),
            "coin" => coins.extend(&object.bodies),
            class => {
                if let Some(kind) = PropKind::ALL.into_iter().find(|it| it.name() == class) {
                    let (body, motion) = prop(kind, feet)?;
                    props.push(Prop { kind, body: world.add(body)?, motion });
                }
            }
        }
    }
    let start = map.spawn().map_or(map.bounds().center(), |spawn| spawn.bounds.feet());
    let hero = world.add(tuning::hero_body(start))?;
    Ok(Scene {
        moved: world.move_by(hero, Vec2::ZERO)?,
        world,
        hero,
        legs: Platformer::new(tuning::hero_feel())?,
        controls: Controls::default(),
        machines,
        props,
        flags,
        coins,
        coins_taken: 0,
        ticks: 0,
        happenings: Vec::new(),
    })
}

fn prop(kind: PropKind, feet: Vec2) -> Result<(Body, Loose), Error> {
    Ok(match kind {
        PropKind::Crate => (tuning::crate_body(feet), Loose::default()),
        PropKind::Slime => (tuning::foe_body(feet), Loose::new(tuning::slime_motion())?),
        PropKind::Beetle => {
            let mut motion = Loose::new(LooseSettings::patrol())?;
            motion.velocity = tuning::BEETLE_WALK;
            (tuning::foe_body(feet), motion)
        }
    })
}
