//! A spawn point inside a wall.

use wallop::{Collider, Groups, Vec2};

use super::{Flaw, Site, hair};
use crate::tools::check::report::Problem;
use crate::tools::describe;

pub(super) fn find(Site { level, world, slip, .. }: &Site) -> Option<Flaw> {
    let spawn = level.spawn()?;
    let at = spawn.bounds.center();
    let solid_at = |point: Vec2| {
        let mut solids: Vec<Collider> = Vec::new();
        world.at_point(point, Groups::SOLID, &mut solids).ok()?;
        solids.into_iter().find(|it| it.body().is_none_or(|body| !spawn.bodies.contains(&body)))
    };
    // A point may lie on a wall's face, and is often put a little way into the ground.
    for offset in [(-hair(at), 0.0), (hair(at), 0.0), (0.0, -hair(at)), (0.0, -slip - hair(at))] {
        solid_at(at + offset.into())?;
    }
    let (spawn, wall) =
        (describe::object(level, spawn), describe::in_editor(level, &solid_at(at)?));
    Some(Flaw {
        problem: Problem::BuriedSpawn,
        at,
        what: format!("{spawn} is in {wall}"),
        likeness: None,
    })
}
