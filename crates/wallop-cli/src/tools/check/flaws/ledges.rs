//! Rises that stop a walker, yet are too low to be meant. The mover itself is the judge.

use std::collections::HashSet;

use wallop::{ActorSettings, Anchor, Body, BodyId, Bounds, Contacts, Groups, Moved, Vec2, World};

use super::{Flaw, GROUND, Site, hair};
use crate::runtime::RectExt;
use crate::tools::check::report::Problem;
use crate::tools::describe;
use crate::tools::describe::rounded;

pub(super) struct Ledges<'a> {
    site: &'a Site<'a>,
    /// The site's world, with room for a walker.
    world: World,
    step: f32,
    contacts: Contacts,
    /// Where a walker was stopped, in whole pixels, and whether it was going left.
    found: HashSet<([i32; 2], bool)>,
}

impl<'a> Ledges<'a> {
    pub(super) fn new(site: &'a Site<'a>, step: f32) -> Self {
        Self {
            site,
            world: site.world.clone(),
            step,
            contacts: Contacts::new(),
            found: HashSet::new(),
        }
    }

    /// The ledge whose top corner this is, if any.
    pub(super) fn at(&mut self, corner: Vec2) -> Option<Flaw> {
        [1.0, -1.0].into_iter().find_map(|heading| {
            let walker = self.world.add(Body::actor(self.footing(corner, heading)?)).ok()?;
            let flaw = self.walk(walker, corner, heading);
            self.world.remove(walker).ok()?;
            flaw
        })
    }

    fn highest(&self) -> f32 {
        self.step + self.site.slip
    }

    /// A walker's box on the ground a little before and below `corner`, if there is such a place.
    fn footing(&self, corner: Vec2, heading: f32) -> Option<Bounds> {
        let Site { world, tile, slip, level } = self.site;
        let size = Vec2::new(0.5, 0.75) * *tile;
        let standing = |feet: Vec2| Bounds::new(Anchor::Feet, feet, size).ok();
        let on_top = standing(corner - Vec2::new(heading * size.x / 2.0, hair(corner)))?;
        let map = level.bounds().rect();
        let is_on_roof = map.holds(corner) && !map.holds(on_top.center());
        if is_on_roof || world.overlaps(on_top, Groups::SOLID) != Ok(false) {
            return None;
        }
        let before = standing(on_top.feet() - Vec2::new(heading * slip, 0.0))?;
        let reach = self.highest() + 2.0 * slip;
        let ground = world.sweep(before, [0.0, reach], GROUND).ok()??;
        let drop = ground.t * reach - hair(corner);
        (!ground.inside && drop > self.step)
            .then(|| standing(before.feet() + Vec2::new(0.0, drop)))?
    }

    fn walk(&mut self, walker: BodyId, corner: Vec2, heading: f32) -> Option<Flaw> {
        let slip = self.site.slip;
        self.world.move_by(walker, [0.0, slip]).ok()?;
        self.set_step(walker, self.step)?;
        let stride = Vec2::new(heading * 1.5 * slip, 0.0);
        let stopped = self.world.move_by(walker, stride).ok().filter(is_stopped)?;
        let floor = stopped.floor?.collider;
        self.world.touching(walker, &mut self.contacts).ok()?;
        let wall = self.contacts.iter().find(|it| it.normal.x * heading < it.normal.y)?.collider;

        let height = rounded(stopped.bounds.feet().y - corner.y);
        self.set_step(walker, self.highest() + hair(corner))?;
        let over = self.world.move_by(walker, stride).ok().filter(|it| !is_stopped(it))?;
        let Vec2 { x, y } = stopped.bounds.feet();
        let is_this_corner = height > self.step && height <= self.highest();
        let is_climbed = over.touching.floor() && over.bounds.feet().y < y;
        (is_this_corner && is_climbed && self.found.insert(([x as i32, y as i32], heading < 0.0)))
            .then(|| {
                let [from, onto] =
                    [floor, wall].map(|it| describe::in_editor(self.site.level, &it));
                let what = format!("{height} px from {from} up to {onto}");
                self.site.flaw(Problem::Ledge, corner, what, [floor, wall])
            })
    }

    fn set_step(&mut self, walker: BodyId, step: f32) -> Option<()> {
        self.world.set_settings(walker, ActorSettings::default().step(step)).ok()
    }
}

fn is_stopped(moved: &Moved) -> bool {
    moved.blocked.left() || moved.blocked.right()
}
