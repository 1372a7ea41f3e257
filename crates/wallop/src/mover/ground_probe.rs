//! What an actor touches at a place: whether it is grounded, and on what, and its walls and ceiling.
//! Moves ask the same questions, so the two cannot disagree.

use core::cmp::Ordering;

use super::plan::Touching;
use super::slide::UnitStep;
use super::strip::Strip;
use super::window::{Obstacle, Window};
use crate::geometry::{Chord, Interval, View};
use crate::math::{Bounds, Direction, Directions, Fraction, Frame, Units};

const UP: Units = Units::new(0, -1);
const DOWN: Units = Units::new(0, 1);
const SIDEWAYS: [Direction; 2] = [Direction::Left, Direction::Right];

/// The nearest thing within a unit straight down.
#[derive(Clone, Copy)]
enum Below<'a> {
    Nothing,
    /// The middle of a walkable face, with its normal.
    Floor(&'a Obstacle, Units),
    /// A corner, a curve or a wall, which takes a look to either side.
    Unclear,
}

#[derive(Clone, Copy)]
pub(super) struct GroundProbe<'a> {
    pub(super) window: &'a Window,
    pub(super) place: Units,
}

impl<'a> GroundProbe<'a> {
    #[inline]
    pub(super) fn touching(self) -> Touching {
        self.touching_given(|| self.stands())
    }

    /// What it touches, with its [floor](Self::floor) if it has one. One look down serves both.
    #[inline]
    pub(super) fn touching_and_floor<R: Ord>(
        self,
        rank: impl Fn(&Obstacle) -> R,
    ) -> (Touching, Option<(&'a Obstacle, Units)>) {
        let looks = !self.window.is_upright && self.window.view == View::Side;
        let below = if looks { self.below(&rank) } else { Below::Unclear };
        let touching = self.touching_given(|| self.stands_on(below));
        (touching, if touching.floor() { self.floor_given(|| below, rank) } else { None })
    }

    #[inline(always)]
    fn touching_given(self, stands: impl Fn() -> bool) -> Touching {
        let (near, view) = (self.sides_near(), self.window.view);
        if self.window.is_upright {
            return Touching::upright(near, view);
        }
        let sides = near.iter().filter(|&side| match (view, side) {
            (View::Top, _) => self.is_blocked(side),
            (View::Side, Direction::Down) => stands(),
            (View::Side, Direction::Up) => self.touches_ceiling(),
            (View::Side, _) => self.touches_wall(side),
        });
        Touching::upright(sides.collect(), view)
    }

    /// The sides on which the way to the next unit is in an obstacle's bounds. For boxes, that is touching.
    #[inline]
    fn sides_near(self) -> Directions {
        let (Self { window, place }, mut sides) = (self, Directions::NONE);
        for obstacle in &window.obstacles {
            let is_in = |side: Direction| {
                obstacle.bounds.overlaps(&Bounds::spanning(place, place + side.unit()))
            };
            match obstacle.way() {
                Some(way) if window.is_upright => {
                    let is_on_face =
                        way.unit().dot(place) == -obstacle.bounds.front(way.opposite());
                    sides.insert_if(way, is_on_face && is_in(way));
                }
                _ if window.is_one_way_floor(obstacle) => {
                    sides.insert_if(Direction::Down, is_in(Direction::Down))
                }
                _ => Direction::ALL.into_iter().for_each(|side| sides.insert_if(side, is_in(side))),
            }
        }
        sides
    }

    #[inline(always)]
    fn hits(self, by: Units) -> impl Iterator<Item = (&'a Obstacle, Interval)> {
        self.window.hits(self.place, by)
    }

    #[inline(always)]
    fn strip(self, ahead: Direction, below: Direction) -> Strip {
        Strip::ahead(self.window, Frame::new(ahead, below), self.place)
    }

    #[inline(always)]
    fn is_gentle(self, normal: Units) -> bool {
        self.window.slope_limit.is_gentle(normal)
    }

    /// Whether anything but a one-way floor is in the way of one unit toward `side`. The place there may be free all
    /// the same: to an actor one unit thick, a chain has a free place on either side.
    #[inline]
    fn is_blocked(self, side: Direction) -> bool {
        let Self { window, place } = self;
        let way = Bounds::spanning(place, place + side.unit());
        window.obstacles.iter().filter(|it| it.bounds.overlaps(&way)).any(|it| {
            match it.is_solid() {
                true => {
                    let convex = window.convex(it);
                    !convex.is_clear_of_line([place, place + side.unit()], 0)
                        && (convex.contains(place + side.unit())
                            || convex.pierced(place, side.unit()).is_some())
                }
                false => {
                    !window.is_one_way_floor(it) && window.hit(it, place, side.unit()).is_some()
                }
            }
        })
    }

    /// Whether the actor has a floor.
    #[inline]
    pub(super) fn stands(self) -> bool {
        if self.window.is_upright {
            return self.sides_near().down();
        }
        self.stands_on(self.below(|_| ()))
    }

    #[inline]
    fn stands_on(self, below: Below) -> bool {
        match below {
            Below::Nothing => false,
            Below::Floor(..) => true,
            Below::Unclear => {
                SIDEWAYS.into_iter().any(|side| self.floor_toward(side).is_some())
                    || self.is_dead_against(Direction::Down)
                    || self.slip().is_none()
            }
        }
    }

    /// True on a floor that goes on, and also dead on the bare corner at which one begins.
    #[inline]
    pub(super) fn has_floor_ahead(self, frame: Frame) -> bool {
        let near = Bounds::spanning(self.place, self.place + frame.ahead.unit() + DOWN);
        self.window.obstacles.iter().any(|it| it.bounds.overlaps(&near))
            && self.floor_toward(frame.ahead).is_some()
    }

    fn below<R: Ord>(self, rank: impl Fn(&Obstacle) -> R) -> Below<'a> {
        let (mut below, mut nearest) = (Below::Nothing, Fraction::ONE);
        for (obstacle, interval) in self.hits(DOWN) {
            let is_floor =
                !interval.is_at_corner() && obstacle.is_flat() && self.is_gentle(interval.faces[0]);
            below = match (interval.enter.cmp(&nearest), below) {
                (Ordering::Less, _) if is_floor => Below::Floor(obstacle, interval.faces[0]),
                (Ordering::Equal, Below::Floor(other, normal))
                    if is_floor && normal == interval.faces[0] =>
                {
                    Below::Floor(
                        if rank(other) < rank(obstacle) { other } else { obstacle },
                        normal,
                    )
                }
                (Ordering::Greater, _) => continue,
                _ => Below::Unclear,
            };
            nearest = interval.enter;
        }
        below
    }

    /// Whether a look straight down comes to a walkable face, or to a corner of one.
    pub(super) fn is_hit_on_floor(self, interval: &Interval) -> bool {
        interval.faces.iter().any(|&normal| self.is_gentle(normal))
    }

    /// The normal of the floor that leads off to one side.
    #[inline]
    fn floor_toward(self, side: Direction) -> Option<Units> {
        let normal = self.strip(side, Direction::Down).exposed()?.normal;
        self.is_gentle(normal).then_some(normal)
    }

    /// A free place one unit lower. An actor that has none is wedged.
    pub(super) fn slip(self) -> Option<Units> {
        let Self { window, place } = self;
        let beside =
            [0, 1, -1].map(|x| Units::new(x, 1)).into_iter().find(|&by| window.can_step(place, by));
        // A wall that is gentler than 45° recedes by more than a unit in each row.
        let further_off = || {
            let is_steep = |normal| !self.is_gentle(normal);
            let along_wall =
                |side| UnitStep::along(window, Frame::new(Direction::Down, side), place, is_steep);
            SIDEWAYS
                .into_iter()
                .filter(|_| window.slope_limit.has_shallow_walls())
                .find_map(along_wall)
        };
        beside.map(|by| place + by).or_else(|| Some(further_off()?.to))
    }

    pub(super) fn touches_ceiling(self) -> bool {
        if !self.is_blocked(Direction::Up) {
            return false;
        }
        let strips = SIDEWAYS.map(|side| self.strip(side, Direction::Up));
        let is_gentle = |normal| self.is_gentle(normal);
        let mut faces = strips.iter().filter_map(Strip::exposed);
        let slides_off =
            faces.clone().any(|face| !is_gentle(face.normal) && face.ground.normal.x > 0);
        // Between two walls, neither strip shows the ceiling that is squarely overhead.
        let first = || self.hits(UP).map(|(_, interval)| interval.enter).min();
        let is_overhead = |interval: Interval| {
            interval.faces.into_iter().all(is_gentle) && Some(interval.enter) == first()
        };
        self.hits(UP).any(|(_, interval)| is_overhead(interval))
            || (!slides_off && faces.any(|face| is_gentle(face.normal)))
    }

    fn touches_wall(self, side: Direction) -> bool {
        if !self.is_blocked(side) {
            return false;
        }
        let (Strip { wall_top, next, roof, .. }, row) =
            (self.strip(side, Direction::Down), self.place.y);
        wall_top.is_some()
            || next.is_some_and(|face| face.ground.far.free < row && !self.is_gentle(face.normal))
            || roof.is_some_and(|(first_free, normal)| first_free > row && !self.is_gentle(normal))
            || self.is_dead_against(side)
    }

    /// Whether a circle touches something with its very point on that `side`. A strip has the normal of an
    /// arc half a unit on, where a small one has already turned far.
    pub(super) fn is_dead_against(self, side: Direction) -> bool {
        let is_square = |normal: Units| normal.cross(side.unit()) == 0;
        self.window.radius > 0
            && self
                .hits(side.unit())
                .any(|(_, it)| it.enter == Fraction::ZERO && is_square(it.faces[0]))
    }

    /// What the actor stands on, where it is known to stand, and the normal there.
    #[inline]
    pub(super) fn floor<R: Ord>(
        self,
        rank: impl Fn(&Obstacle) -> R,
    ) -> Option<(&'a Obstacle, Units)> {
        self.floor_given(|| self.below(&rank), &rank)
    }

    #[inline(always)]
    fn floor_given<R: Ord>(
        self,
        below: impl FnOnce() -> Below<'a>,
        rank: impl Fn(&Obstacle) -> R,
    ) -> Option<(&'a Obstacle, Units)> {
        let Self { window, place } = self;
        let (obstacle, normal) = if window.is_upright {
            let below = Bounds::spanning(place, place + DOWN);
            let under = window
                .obstacles
                .iter()
                .filter(|it| it.bounds.min.y == place.y && it.bounds.overlaps(&below))
                .filter(|it| it.way().is_none_or(|way| way == Direction::Down));
            (under.reduce(|a, b| if rank(b) < rank(a) { b } else { a })?, UP)
        } else if let Below::Floor(obstacle, normal) = below() {
            (obstacle, normal)
        } else {
            let order = |(it, interval): &(&Obstacle, Interval)| {
                (!self.is_hit_on_floor(interval), interval.enter, rank(it))
            };
            (self.hits(DOWN).min_by_key(order)?.0, self.floor_normal())
        };
        Some((obstacle, self.as_depicted(normal)))
    }

    /// Where two floors meet it is the more level one's.
    pub(super) fn floor_normal(self) -> Units {
        // Level ground under the feet shows to neither side if a wall and a slope stand on it.
        if self.hits(DOWN).any(|(_, interval)| interval.faces == [UP; 2]) {
            return UP;
        }
        match SIDEWAYS.map(|side| self.floor_toward(side)) {
            [Some(left), Some(right)] if left == right => left,
            [Some(left), Some(right)] => {
                match (left.x * right.y).abs().cmp(&(right.x * left.y).abs()) {
                    Ordering::Less => left,
                    Ordering::Equal => UP,
                    Ordering::Greater => right,
                }
            }
            [left, right] => left.or(right).unwrap_or(UP),
        }
    }

    /// The normal of the floor that the stairs of a mask depict, if the actor is on any.
    #[inline]
    fn ramp_normal(self) -> Option<Units> {
        let actor = self.window.actor_at(self.place);
        let ramps = self.window.ramps.iter().filter(|ramp| ramp.has_behind_it(actor));
        ramps.map(Chord::normal).reduce(|a, b| a + b)
    }

    /// `normal`, unless it is that of the top of one of those stairs.
    #[inline]
    pub(super) fn as_depicted(self, normal: Units) -> Units {
        self.ramp_normal().filter(|_| normal == UP).unwrap_or(normal)
    }

    /// Whether what is ahead is the riser of one of those stairs.
    #[inline]
    pub(super) fn is_at_riser(self, ahead: Direction) -> bool {
        self.ramp_normal().is_some_and(|normal| normal.dot(ahead.unit()) < 0)
            && self.is_blocked(ahead)
    }
}
