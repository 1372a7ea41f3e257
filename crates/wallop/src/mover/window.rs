//! The obstacles round some places of the actor's corner, each grown by the actor's size.

use alloc::vec::Vec;

use super::definition::MoverDef;
use super::ground_probe::GroundProbe;
use crate::geometry::{
    Chord, Convex, Interval, OneWay, ShapeView, SlantedEdge, SlopeLimit, TopLine, View,
};
use crate::groups::Role;
use crate::math::{Bounds, Units};

/// How far past a place one unit of sliding can look or land.
const MARGIN: i64 = SlopeLimit::MOST_PER_UNIT + 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blocking {
    Solid,
    /// See [`OneWay::face_blocks`] for the tip.
    OneWay {
        has_tip: bool,
    },
}

/// A convex piece grown by the actor's size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub(super) bounds: Bounds,
    origin: Units,
    /// Its range in [`Window::slants`].
    slants: [u32; 2],
    radius: i64,
    blocking: Blocking,
    /// Which of the search's results it is a piece of.
    pub(super) owner: u32,
}

impl Obstacle {
    #[inline]
    pub(super) fn is_solid(&self) -> bool {
        self.blocking == Blocking::Solid
    }

    /// Whether all its faces are straight.
    #[inline]
    pub(super) fn is_flat(&self) -> bool {
        self.radius == 0
    }
}

#[derive(Clone, Debug)]
pub(super) struct Window {
    /// The places that it covers.
    pub(super) places: Bounds,
    /// The actor's, which the pieces are grown by.
    pub(super) size: Units,
    pub(super) view: View,
    pub(super) slope_limit: SlopeLimit,
    /// Whether every obstacle is a plain box.
    pub(super) is_upright: bool,
    pub(super) obstacles: Vec<Obstacle>,
    slants: Vec<SlantedEdge>,
    /// The chords of the floors of masks that are walked pixel by pixel.
    pub(super) ramps: Vec<Chord>,
}

const NOWHERE: Bounds = Bounds { min: Units::splat(i64::MAX), max: Units::splat(i64::MIN) };

impl Default for Window {
    fn default() -> Self {
        Self {
            places: NOWHERE,
            size: Units::ZERO,
            view: View::Side,
            slope_limit: SlopeLimit::DIAGONAL,
            is_upright: true,
            obstacles: Vec::new(),
            slants: Vec::new(),
            ramps: Vec::new(),
        }
    }
}

/// Filling it.
impl Window {
    /// Has it cover nothing, for an actor of `size`.
    #[inline]
    pub(super) fn begin(&mut self, def: &MoverDef, size: Units) {
        (self.places, self.size) = (NOWHERE, size);
        (self.view, self.slope_limit) = (def.view, def.slope_limit);
    }

    /// Empties it, and returns the area whose obstacles it needs in order to cover `places`.
    #[inline]
    pub(super) fn move_to(&mut self, places: Bounds) -> Bounds {
        (self.places, self.is_upright) = (places, true);
        self.obstacles.clear();
        self.slants.clear();
        self.ramps.clear();
        Bounds { min: places.min, max: places.max + self.size }.padded(MARGIN)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, owner: u32, role: Role, shape: &ShapeView, area: &Bounds) {
        if role != Role::Plank {
            shape.pieces(area, |piece| {
                if !piece.plainly_misses(area) {
                    self.push(piece, Blocking::Solid, owner);
                }
            });
        } else if OneWay::exists_in(self.view) {
            shape.tops(area, |top| {
                if OneWay::new(self.slope_limit).is_platform(&top) {
                    self.push(top, Blocking::OneWay { has_tip: true }, owner);
                }
            });
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, piece: Convex, blocking: Blocking, owner: u32) {
        let first = self.slants.len() as u32;
        if !piece.is_box() {
            self.is_upright = false;
            self.slants.extend_from_slice(piece.local_slants);
        }
        let Convex { bounds, origin, radius, .. } = piece.grown(self.size);
        let slants = [first, self.slants.len() as u32];
        self.obstacles.push(Obstacle { bounds, origin, slants, radius, blocking, owner });
    }

    /// Takes the tip off each one-way slope that another carries on from.
    pub(super) fn join_one_way_slopes(&mut self) {
        let slope_of = |window: &Self, it: &Obstacle| {
            if it.is_solid() { None } else { window.convex(it).slope() }
        };
        for index in 0..self.obstacles.len() {
            let Some(slope) = slope_of(self, &self.obstacles[index]) else { continue };
            let continues = |other| slope_of(self, other).is_some_and(|it| it.continues(&slope));
            let has_tip = !self.obstacles.iter().any(continues);
            self.obstacles[index].blocking = Blocking::OneWay { has_tip };
        }
    }

    pub(super) fn remove_one_way(&mut self, lines: &[TopLine]) {
        for index in (0..self.obstacles.len()).rev() {
            let obstacle = &self.obstacles[index];
            if !obstacle.is_solid() && lines.contains(&TopLine::of(&self.convex(obstacle))) {
                self.obstacles.swap_remove(index);
            }
        }
    }
}

/// Tests of a point.
impl Window {
    #[inline]
    pub(super) fn convex(&self, obstacle: &Obstacle) -> Convex<'_> {
        let Obstacle { bounds, origin, slants: [first, end], radius, .. } = *obstacle;
        let local_slants = &self.slants[first as usize..end as usize];
        Convex { bounds, local_slants, origin, grown_by: self.size, radius }
    }

    #[inline(always)]
    pub(super) fn probe(&self, place: Units) -> GroundProbe<'_> {
        debug_assert!(self.is_good_for(place), "{place:?} is outside {:?}", self.places);
        GroundProbe { window: self, place }
    }

    /// Whether `place` is covered, or is one unit of sliding from a place that is.
    pub(super) fn is_good_for(&self, place: Units) -> bool {
        self.places.padded(MARGIN).encloses(&Bounds::point(place))
    }

    /// Whether a face of `obstacle` with this normal stops the actor.
    #[inline]
    pub(super) fn face_blocks(&self, obstacle: &Obstacle, normal: Units) -> bool {
        match obstacle.blocking {
            Blocking::Solid => true,
            Blocking::OneWay { has_tip } => {
                OneWay::new(self.slope_limit).face_blocks(normal, || has_tip)
            }
        }
    }

    /// How `obstacle` stops a straight move from a place outside it, if it does.
    #[inline(always)]
    pub(super) fn hit(&self, obstacle: &Obstacle, from: Units, by: Units) -> Option<Interval> {
        let is_near = obstacle.bounds.overlaps(&Bounds::spanning(from, from + by));
        if is_near { self.hit_nearby(obstacle, from, by) } else { None }
    }

    fn hit_nearby(&self, obstacle: &Obstacle, from: Units, by: Units) -> Option<Interval> {
        let interval = self.convex(obstacle).pierced(from, by)?;
        interval.through_faces(|normal| self.face_blocks(obstacle, normal))
    }

    /// Every obstacle that would stop a straight move.
    #[inline]
    pub(super) fn hits(
        &self,
        from: Units,
        by: Units,
    ) -> impl Iterator<Item = (&Obstacle, Interval)> {
        self.obstacles.iter().filter_map(move |it| Some((it, self.hit(it, from, by)?)))
    }

    /// Whether a straight move goes through the top of a one-way platform.
    pub(super) fn crosses_one_way(&self, from: Units, by: Units) -> bool {
        self.obstacles.iter().any(|it| !it.is_solid() && self.hit(it, from, by).is_some())
    }

    /// The solids that the actor would be inside at `place`.
    #[inline]
    pub(super) fn solids_at(&self, place: Units) -> impl Iterator<Item = &Obstacle> {
        self.obstacles.iter().filter(move |it| {
            it.bounds.overlaps(&Bounds::point(place))
                && it.is_solid()
                && self.convex(it).contains(place)
        })
    }

    #[inline]
    pub(super) fn is_free(&self, place: Units) -> bool {
        self.solids_at(place).next().is_none()
    }

    /// Whether the actor can go to a place one unit away, diagonals included.
    pub(super) fn can_step(&self, from: Units, by: Units) -> bool {
        // Only an actor one unit thick can get from one side of a solid to the other in a unit.
        let is_thin = self.size.x == 1 || self.size.y == 1;
        self.is_free(from + by) && self.hits(from, by).all(|(it, _)| it.is_solid() && !is_thin)
    }
}
