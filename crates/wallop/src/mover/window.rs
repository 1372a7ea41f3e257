//! The obstacles round some places of the actor's corner, each turned so that the actor's down is down, and
//! grown by its outline.

use alloc::vec::Vec;

use super::definition::MoverDef;
use super::ground_probe::GroundProbe;
use crate::geometry::{
    Chord, Convex, Interval, OneWay, ShapeView, Silhouette, SlantedEdge, SlopeLimit, TopLine, View,
};
use crate::math::{Bounds, Direction, Frame, Units};

/// How far past a place one unit of sliding can look or land.
const MARGIN: i64 = SlopeLimit::MOST_PER_UNIT + 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blocking {
    Solid,
    /// It stops what goes `way`. See [`OneWay::face_blocks`] for the tips: a box minds only the first.
    OneWay {
        way: Direction,
        tips: [bool; 2],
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

    /// The way of what it stops, if it is a one-way platform.
    #[inline]
    pub(super) fn way(&self) -> Option<Direction> {
        if let Blocking::OneWay { way, .. } = self.blocking { Some(way) } else { None }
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
    /// The actor's.
    pub(super) size: Units,
    /// The pieces are padded by this if it is above 0, and otherwise grown by the size.
    pub(super) radius: i64,
    grown_by: Units,
    /// From the world to the window, unless they are the same.
    pub(super) frame: Option<Frame>,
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
            radius: 0,
            grown_by: Units::ZERO,
            frame: None,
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
    /// Has it cover nothing, for an actor of `size` in the window's frame.
    #[inline]
    pub(super) fn begin(&mut self, def: &MoverDef, size: Units, is_round: bool) {
        (self.places, self.size, self.frame) = (NOWHERE, size, def.frame());
        (self.radius, self.grown_by) = if is_round { (size.x / 2, Units::ZERO) } else { (0, size) };
        (self.view, self.slope_limit) = (def.view, def.slope_limit);
    }

    /// Empties it, and returns the area of the world whose obstacles it needs in order to cover `places`.
    #[inline]
    pub(super) fn move_to(&mut self, places: Bounds) -> Bounds {
        (self.places, self.is_upright) = (places, true);
        self.obstacles.clear();
        self.slants.clear();
        self.ramps.clear();
        let area = Bounds { min: places.min, max: places.max + self.size }.padded(MARGIN);
        self.frame.map_or(area, |frame| frame.leave_box(&area))
    }

    #[inline(always)]
    pub(super) fn add_solid(&mut self, owner: u32, shape: &ShapeView, area: &Bounds) {
        if shape.is_box() {
            self.push(Convex::of_box(shape.bounds), Blocking::Solid, owner);
        } else {
            self.add_pieces(owner, shape, area);
        }
    }

    #[inline(never)]
    fn add_pieces(&mut self, owner: u32, shape: &ShapeView, area: &Bounds) {
        shape.pieces(
            area,
            #[inline(always)]
            |piece| {
                if !piece.plainly_misses(area) {
                    self.push(piece, Blocking::Solid, owner);
                }
            },
        );
    }

    #[inline]
    pub(super) fn add_one_way(
        &mut self,
        owner: u32,
        facing: Option<Direction>,
        shape: &ShapeView,
        area: &Bounds,
    ) {
        if OneWay::exists_in(self.view, facing) {
            let way = OneWay::way(facing);
            let blocking = Blocking::OneWay {
                way: self.frame.map_or(way, |it| it.enter_side(way)),
                tips: [true; 2],
            };
            shape.tops(way, area, |top| {
                if OneWay::new(self.slope_limit, way).is_platform(&top) {
                    self.push(top, blocking, owner);
                }
            });
        }
    }

    /// For a piece of the world.
    #[inline(always)]
    pub(super) fn push(&mut self, piece: Convex, blocking: Blocking, owner: u32) {
        if self.radius > 0 || self.frame.is_some() {
            return self.push_turned_or_padded(piece, blocking, owner);
        }
        let first = self.slants.len() as u32;
        if !piece.is_box() {
            self.is_upright = false;
            self.slants.extend_from_slice(piece.local_slants);
        }
        let Convex { bounds, origin, radius, .. } = piece.grown(self.size);
        let slants = [first, self.slants.len() as u32];
        self.obstacles.push(Obstacle { bounds, origin, slants, radius, blocking, owner });
    }

    #[inline(never)]
    fn push_turned_or_padded(&mut self, piece: Convex, blocking: Blocking, owner: u32) {
        let (frame, radius) = (self.frame.unwrap_or(Frame::upright(Direction::Down)), self.radius);
        let mut keep = |piece: Convex| {
            let (to_corner, first) = (Units::splat(-radius), self.slants.len() as u32);
            let mut bounds = frame.enter_box(&piece.bounds).moved(to_corner);
            bounds.min -= self.grown_by;
            if bounds.overlaps(&self.places.padded(MARGIN)) {
                self.is_upright &= piece.is_box();
                self.slants.extend(piece.local_slants.iter().map(|it| it.seen_in(frame)));
                let (origin, slants) =
                    (frame.enter(piece.origin) + to_corner, [first, self.slants.len() as u32]);
                self.obstacles.push(Obstacle {
                    bounds,
                    origin,
                    slants,
                    radius: piece.radius,
                    blocking,
                    owner,
                });
            }
        };
        match blocking {
            Blocking::Solid if radius > 0 => piece.padded_pieces(radius, &mut keep),
            // A one-way platform stays whole, as one who is halfway through it would land on its inner faces.
            _ => keep(piece.padded(radius)),
        }
    }

    /// So that no tie depends on the order of a search. It is an insertion sort, which keeps the order of one
    /// owner's pieces and allocates nothing.
    #[inline(never)]
    pub(super) fn sort_by_owner<R: Ord>(&mut self, rank: impl Fn(u32) -> R) {
        let mut sorted = 0;
        while let Some(&Obstacle { owner, .. }) = self.obstacles.get(sorted) {
            let pieces = self.obstacles[sorted..].iter().take_while(|it| it.owner == owner).count();
            let place = self.obstacles[..sorted].partition_point(|it| rank(it.owner) < rank(owner));
            sorted += pieces;
            self.obstacles[place..sorted].rotate_right(pieces);
        }
    }

    /// Takes the tip off each end of a one-way platform that another carries on from.
    pub(super) fn join_one_way_platforms(&mut self) {
        for index in 0..self.obstacles.len() {
            let own = &self.obstacles[index];
            let Some(way) = own.way().filter(|_| own.radius == self.radius) else { continue };
            let alike = self
                .obstacles
                .iter()
                .filter(|it| it.way() == Some(way) && it.radius == self.radius);
            let (rule, alike) =
                (OneWay::new(self.slope_limit, way), alike.map(|it| self.convex(it)));
            let tips = if self.radius == 0 {
                let Some(slope) = rule.slope(&self.convex(own)) else { continue };
                [!alike.filter_map(|it| rule.slope(&it)).any(|it| it.continues(&slope)); 2]
            } else {
                let edge = rule.core_edge(&self.convex(own));
                let in_line = alike
                    .map(|it| rule.core_edge(&it))
                    .filter(|it| it.normal == edge.normal && it.clearance(edge.ends[0]) == 0);
                let covers =
                    |x: i64| in_line.clone().any(|it| (it.ends[0].x..it.ends[1].x).contains(&x));
                [!covers(edge.ends[0].x - 1), !covers(edge.ends[1].x)]
            };
            self.obstacles[index].blocking = Blocking::OneWay { way, tips };
        }
    }

    /// The line of a one-way platform that faces the actor's up.
    pub(super) fn line_of(&self, obstacle: &Obstacle) -> Option<TopLine> {
        let rule =
            OneWay::new(self.slope_limit, obstacle.way().filter(|&it| it == Direction::Down)?);
        Some(rule.line_of(&self.convex(obstacle), self.radius))
    }

    pub(super) fn remove_one_way(&mut self, lines: &[TopLine]) {
        for index in (0..self.obstacles.len()).rev() {
            if self.line_of(&self.obstacles[index]).is_some_and(|it| lines.contains(&it)) {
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
        Convex { bounds, local_slants, origin, grown_by: self.grown_by, radius }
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

    /// The actor, with its corner at `place`.
    #[inline]
    pub(super) fn actor_at(&self, place: Units) -> Silhouette {
        Silhouette { bounds: Bounds::sized(place, self.size), is_round: self.radius > 0 }
    }

    /// Whether it is a one-way platform that can only ever be a floor.
    #[inline]
    pub(super) fn is_one_way_floor(&self, obstacle: &Obstacle) -> bool {
        obstacle.way() == Some(Direction::Down) && self.view == View::Side
    }

    /// Whether a face of `obstacle` with this normal stops the actor.
    #[inline]
    pub(super) fn face_blocks(&self, obstacle: &Obstacle, normal: Units) -> bool {
        match obstacle.blocking {
            Blocking::Solid => true,
            Blocking::OneWay { way, tips } if self.radius == 0 => {
                OneWay::new(self.slope_limit, way).face_blocks(normal, || tips[0])
            }
            Blocking::OneWay { way, tips } => OneWay::new(self.slope_limit, way).round_face_blocks(
                normal,
                &self.convex(obstacle),
                tips,
            ),
        }
    }

    /// How `obstacle` stops a straight move from a place outside it, if it does.
    #[inline(always)]
    pub(super) fn hit(&self, obstacle: &Obstacle, from: Units, by: Units) -> Option<Interval> {
        let is_near = obstacle.bounds.overlaps(&Bounds::spanning(from, from + by));
        match (is_near, by) {
            (false, _) => None,
            (true, Units { x: 0, y: 1 }) => self.hit_underfoot(obstacle, from),
            (true, _) => self.hit_nearby(obstacle, from, by),
        }
    }

    /// Most tests look one unit down. With the move known, most of their arithmetic folds away.
    #[inline(never)]
    fn hit_underfoot(&self, obstacle: &Obstacle, from: Units) -> Option<Interval> {
        self.entry(obstacle, from, Direction::Down.unit())
    }

    #[inline(never)]
    fn hit_nearby(&self, obstacle: &Obstacle, from: Units, by: Units) -> Option<Interval> {
        let is_clear = self.convex(obstacle).is_clear_of_line([from, from + by], 0);
        if is_clear { None } else { self.entry(obstacle, from, by) }
    }

    #[inline(always)]
    fn entry(&self, obstacle: &Obstacle, from: Units, by: Units) -> Option<Interval> {
        let convex = self.convex(obstacle);
        let interval = convex.span(from, by).filter(|it| it.pierces)?;
        interval.through_faces(|normal| self.face_blocks(obstacle, normal))
    }

    /// Every obstacle that would stop a straight move.
    #[inline]
    pub(super) fn hits(
        &self,
        from: Units,
        by: Units,
    ) -> impl Iterator<Item = (&Obstacle, Interval)> {
        #[cfg(test)]
        crate::fast_paths::note_step();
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
