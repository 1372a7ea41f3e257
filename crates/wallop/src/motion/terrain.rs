//! What blocks one actor, near where it is.

use alloc::vec::Vec;

use crate::convex::{Convex, Slant, Span};
use crate::math::{Fraction, UNITS_PER_PIXEL};
use crate::settings::{Gait, SlopeLimit};
use crate::world::{Found, Scene, Source};
use crate::{BodyId, Bounds, Direction, Error, Filter, Groups, Role, Units, View};

/// The most of a move that is gathered at once. It bounds the work of every test.
pub(super) const STRETCH: i64 = 64 * UNITS_PER_PIXEL;

/// How far past a place one unit of sliding can look or land.
const MARGIN: i64 = SlopeLimit::MOST_PER_UNIT + 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Solid,
    /// A sloped plank ends in a tip, which holds up the flat of the feet, unless another one
    /// carries on in line with it.
    Plank {
        has_tip: bool,
    },
}

/// A convex piece grown by the actor's size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub(super) bounds: Bounds,
    origin: Units,
    slants: [u32; 2],
    radius: i64,
    pub(super) kind: Kind,
    pub(super) source: Source,
}

impl Obstacle {
    #[inline]
    pub(super) fn is_solid(&self) -> bool {
        self.kind == Kind::Solid
    }

    /// Whether all its faces are straight.
    #[inline]
    pub(super) fn is_flat(&self) -> bool {
        self.radius == 0
    }
}

/// The top of a plank. Straight ones that lie in line are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Top {
    Straight { normal: Units, offset: i64 },
    Curved(Bounds),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Gathered {
    obstacles: Vec<Obstacle>,
    slants: Vec<Slant>,
    dropped: Vec<Top>,
}

/// Visits what is in an area.
pub(super) type Search<'a> = dyn Fn(&Bounds, &mut dyn FnMut(Found)) + 'a;

/// The obstacles in a window of places for the actor's corner. The window follows the actor.
pub(super) struct Terrain<'a> {
    pub(super) scene: &'a Scene,
    pub(super) gait: &'a Gait,
    /// The actor as the call began.
    pub(super) start: Bounds,
    /// What the pieces are grown by.
    pub(super) size: Units,
    filter: Filter,
    /// Stands in for the scene's own search.
    search: Option<&'a Search<'a>>,
    pub(super) passes_actors: bool,
    pub(super) window: Bounds,
    /// How much more than it must the window takes in when it moves.
    pub(super) slack: i64,
    /// Whether every obstacle is a plain box.
    pub(super) is_upright: bool,
    gathered: &'a mut Gathered,
}

impl<'a> Terrain<'a> {
    #[inline]
    pub(super) fn new(
        scene: &'a Scene,
        actor: BodyId,
        gathered: &'a mut Gathered,
    ) -> Result<Self, Error> {
        let (body, gait) = scene.actor(actor)?;
        gathered.dropped.clear();
        Ok(Self {
            scene,
            gait,
            start: body.bounds(),
            size: body.bounds().size_units(),
            filter: Filter::new(if body.enabled { gait.blocked_by } else { Groups::NONE })
                .except(actor)
                .height(body.height),
            search: None,
            passes_actors: false,
            window: Bounds { min: Units::splat(i64::MAX), max: Units::splat(i64::MIN) },
            slack: 0,
            is_upright: true,
            gathered,
        })
    }

    /// The same actor at `start`, among other things than the scene holds.
    pub(super) fn among(self, search: &'a Search<'a>, start: Bounds) -> Self {
        Self { search: Some(search), start, ..self }
    }

    #[inline]
    pub(super) fn obstacles(&self) -> &[Obstacle] {
        &self.gathered.obstacles
    }

    #[inline]
    pub(super) fn convex(&self, obstacle: &Obstacle) -> Convex<'_> {
        let Obstacle { bounds, origin, slants: [first, end], radius, .. } = *obstacle;
        let local_slants = &self.gathered.slants[first as usize..end as usize];
        Convex { bounds, local_slants, origin, grown_by: self.size, radius }
    }

    /// Makes sure that the window holds `place`. Every test of a place needs this first.
    #[inline]
    pub(super) fn cover(&mut self, place: Units) {
        self.cover_all(Bounds::point(place));
    }

    #[inline]
    pub(super) fn cover_all(&mut self, places: Bounds) {
        if !self.window.encloses(&places) {
            self.gather(places.padded(self.slack));
            // A short move can go far: up a high step, or down a shallow wall.
            self.slack = (2 * self.slack + 1).min(STRETCH);
        }
    }

    pub(super) fn gather(&mut self, window: Bounds) {
        (self.window, self.is_upright) = (window, true);
        self.gathered.obstacles.clear();
        self.gathered.slants.clear();
        let area = Bounds { min: window.min, max: window.max + self.size }.padded(MARGIN);
        match self.search {
            Some(search) => search(&area, &mut |found| self.add(&found, &area)),
            None => self.scene.search(&area, self.filter, |found| self.add(&found, &area)),
        }
        if !self.is_upright {
            self.join_planks();
        }
        if !self.gathered.dropped.is_empty() {
            self.remove_dropped();
        }
    }

    #[inline(always)]
    fn add(&mut self, found: &Found, area: &Bounds) {
        match found.role {
            Role::Plank if self.gait.view == View::Top => {}
            Role::Plank => found.shape.tops(area, |piece| {
                let is_walkable = piece
                    .local_slants
                    .iter()
                    .all(|slant| self.gait.slope_limit.is_gentle(slant.normal));
                if piece.radius > 0 || (is_walkable && piece.bounds.size_units().x > 0) {
                    self.push(piece, Kind::Plank { has_tip: true }, found.source);
                }
            }),
            Role::Actor if self.passes_actors || found.shape.bounds.overlaps(&self.start) => {}
            _ => found.shape.pieces(area, |piece| self.push(piece, Kind::Solid, found.source)),
        }
    }

    #[inline(always)]
    fn push(&mut self, piece: Convex, kind: Kind, source: Source) {
        let Gathered { obstacles, slants, .. } = &mut *self.gathered;
        let first = slants.len() as u32;
        if !piece.is_box() {
            self.is_upright = false;
            slants.extend_from_slice(piece.local_slants);
        }
        let Convex { bounds, origin, radius, .. } = piece.grown(self.size);
        obstacles.push(Obstacle {
            bounds,
            origin,
            slants: [first, slants.len() as u32],
            radius,
            kind,
            source,
        });
    }

    /// The sloping face of a straight plank.
    fn slope_of(&self, obstacle: &Obstacle) -> Option<Slant> {
        if obstacle.is_solid() { None } else { self.convex(obstacle).slope() }
    }

    fn top_of(&self, plank: &Obstacle) -> Top {
        match self.slope_of(plank) {
            Some(Slant { normal, ends }) => Top::Straight { normal, offset: normal.dot(ends[0]) },
            None if plank.radius > 0 => Top::Curved(plank.bounds),
            None => Top::Straight { normal: Units::new(0, -1), offset: -plank.bounds.min.y },
        }
    }

    fn join_planks(&mut self) {
        for index in 0..self.obstacles().len() {
            let plank = &self.obstacles()[index];
            let Some(slope) = self.slope_of(plank) else { continue };
            let continues =
                |other| self.slope_of(other).is_some_and(|other| other.continues(&slope));
            let carries_on = self.obstacles().iter().any(continues);
            self.gathered.obstacles[index].kind = Kind::Plank { has_tip: !carries_on };
        }
    }

    /// Leaves out, from now on, the planks that hold the actor up at `place` and those in line.
    pub(super) fn drop_through(&mut self, place: Units) {
        for index in 0..self.obstacles().len() {
            let plank = &self.obstacles()[index];
            if !plank.is_solid() && self.meet(plank, place, Units::new(0, 1)).is_some() {
                let top = self.top_of(plank);
                self.gathered.dropped.push(top);
            }
        }
        self.remove_dropped();
    }

    fn remove_dropped(&mut self) {
        for index in (0..self.obstacles().len()).rev() {
            let plank = &self.obstacles()[index];
            if !plank.is_solid() && self.gathered.dropped.contains(&self.top_of(plank)) {
                self.gathered.obstacles.swap_remove(index);
            }
        }
    }

    /// Takes back [`drop_through`](Self::drop_through).
    pub(super) fn restore_dropped(&mut self, place: Units) {
        if !self.gathered.dropped.is_empty() {
            self.gathered.dropped.clear();
            self.gather(Bounds::point(place));
        }
    }

    /// Whether a face of `obstacle` with this normal stops the actor.
    #[inline]
    pub(super) fn face_blocks(&self, obstacle: &Obstacle, normal: Units) -> bool {
        match obstacle.kind {
            Kind::Solid => true,
            Kind::Plank { has_tip } => {
                self.gait.slope_limit.is_floor(normal) && (has_tip || normal.x != 0)
            }
        }
    }

    /// How `obstacle` stops a straight move from a place outside it, if it does. Of a plank's two
    /// faces at a corner, only one that blocks is given.
    #[inline(always)]
    pub(super) fn meet(&self, obstacle: &Obstacle, from: Units, by: Units) -> Option<Span> {
        if obstacle.bounds.overlaps(&Bounds::spanning(from, from + by)) {
            self.meet_nearby(obstacle, from, by)
        } else {
            None
        }
    }

    fn meet_nearby(&self, obstacle: &Obstacle, from: Units, by: Units) -> Option<Span> {
        let mut span =
            self.convex(obstacle).pierced(from, by).filter(|span| span.enter >= Fraction::ZERO)?;
        match span.faces.map(|normal| self.face_blocks(obstacle, normal)) {
            [true, true] => {}
            [true, false] => span.faces[1] = span.faces[0],
            [false, true] => span.faces[0] = span.faces[1],
            [false, false] => return None,
        }
        Some(span)
    }

    /// Every obstacle that would stop a straight move within the window.
    #[inline]
    pub(super) fn meetings(
        &self,
        from: Units,
        by: Units,
    ) -> impl Iterator<Item = (&Obstacle, Span)> {
        self.obstacles()
            .iter()
            .filter_map(move |obstacle| Some((obstacle, self.meet(obstacle, from, by)?)))
    }

    /// How many whole units of a level or upright move are free.
    pub(super) fn free_run(&mut self, from: Units, by: Units) -> i64 {
        self.cover_all(Bounds::spanning(from, from + by));
        let first = self.meetings(from, by).map(|(_, span)| span.enter).min();
        first.map_or(by.reach(), |t| t.floor_of(by.reach()))
    }

    /// Whether a straight move goes through the top of a plank.
    pub(super) fn crosses_plank(&self, from: Units, by: Units) -> bool {
        self.obstacles().iter().any(|it| !it.is_solid() && self.meet(it, from, by).is_some())
    }

    /// The solids that the actor would be inside at `place`.
    #[inline]
    pub(super) fn solids_at(&self, place: Units) -> impl Iterator<Item = &Obstacle> {
        let is_around = move |it: &&Obstacle| {
            it.bounds.overlaps(&Bounds::point(place))
                && it.is_solid()
                && self.convex(it).contains(place)
        };
        self.obstacles().iter().filter(is_around)
    }

    #[inline]
    pub(super) fn is_free(&self, place: Units) -> bool {
        self.solids_at(place).next().is_none()
    }

    /// Whether a solid is in the way of one unit toward `side`. The place there may be free all
    /// the same: to an actor one unit thick, a chain has a free place on either side.
    #[inline]
    pub(super) fn is_shut(&self, place: Units, side: Direction) -> bool {
        let way = Bounds::spanning(place, place + side.unit());
        let mut solids = self.obstacles().iter().filter(|it| it.is_solid());
        solids.any(|it| {
            it.bounds.overlaps(&way) && self.convex(it).pierced(place, side.unit()).is_some()
        })
    }

    /// Whether the actor can go to a place one unit away, diagonals included.
    pub(super) fn can_inch(&self, from: Units, by: Units) -> bool {
        // Only an actor one unit thick can get from one side of a solid to the other in a unit.
        let is_thin = self.size.x == 1 || self.size.y == 1;
        self.is_free(from + by) && self.meetings(from, by).all(|(it, _)| it.is_solid() && !is_thin)
    }
}
