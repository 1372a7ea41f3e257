//! What an actor touches at a place. Moves ask the same questions, so the two cannot disagree.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::strip::Strip;
use super::terrain::{Obstacle, Terrain};
use crate::convex::Span;
use crate::math::{Fraction, Frame};
use crate::world::Source;
use crate::{Bounds, Contact, Direction, Directions, Floor, Touching, Units, View};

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

impl Terrain<'_> {
    #[inline]
    pub(super) fn touching(&self, place: Units) -> Touching {
        let near = self.sides_near(place);
        let view = self.gait.view;
        if self.is_upright {
            return Touching { sides: near, view };
        }
        let sides = near.iter().filter(|&side| match (view, side) {
            (View::Top, _) => self.is_shut(place, side),
            (View::Side, Direction::Down) => self.stands(place),
            (View::Side, Direction::Up) => self.touches_ceiling(place),
            (View::Side, _) => self.touches_wall(place, side),
        });
        Touching { sides: sides.collect(), view }
    }

    /// The sides on which the way to the next unit is in an obstacle's bounds. For boxes, that is touching.
    #[inline]
    fn sides_near(&self, place: Units) -> Directions {
        let mut sides = Directions::NONE;
        for obstacle in self.obstacles() {
            let is_in = |side: Direction| {
                obstacle.bounds.overlaps(&Bounds::spanning(place, place + side.unit()))
            };
            if obstacle.is_solid() {
                Direction::ALL.into_iter().for_each(|side| sides.insert_if(side, is_in(side)));
            } else {
                let may_be_on_top = !self.is_upright || place.y == obstacle.bounds.min.y;
                sides.insert_if(Direction::Down, may_be_on_top && is_in(Direction::Down));
            }
        }
        sides
    }

    /// Whether the actor has a floor at `place`.
    #[inline]
    pub(super) fn stands(&self, place: Units) -> bool {
        if self.is_upright {
            return self.sides_near(place).down();
        }
        match self.below(place) {
            Below::Nothing => false,
            Below::Floor(..) => true,
            Below::Unclear => {
                SIDEWAYS.into_iter().any(|side| self.floor_toward(place, side).is_some())
                    || self.slip(place).is_none()
            }
        }
    }

    fn below(&self, place: Units) -> Below<'_> {
        let (mut below, mut nearest) = (Below::Nothing, Fraction::ONE);
        for (obstacle, span) in self.meetings(place, DOWN) {
            let is_floor = !span.is_at_corner()
                && obstacle.is_flat()
                && self.gait.slope_limit.is_gentle(span.faces[0]);
            below = match (span.enter.cmp(&nearest), below) {
                (Ordering::Less, _) if is_floor => Below::Floor(obstacle, span.faces[0]),
                (Ordering::Equal, Below::Floor(other, normal))
                    if is_floor && normal == span.faces[0] =>
                {
                    Below::Floor(self.first_of(obstacle, other), normal)
                }
                (Ordering::Greater, _) => continue,
                _ => Below::Unclear,
            };
            nearest = span.enter;
        }
        below
    }

    /// Whether a look straight down comes to a walkable face, or to a corner of one.
    pub(super) fn is_met_on_floor(&self, span: &Span) -> bool {
        span.faces.iter().any(|&normal| self.gait.slope_limit.is_gentle(normal))
    }

    #[inline]
    fn first_of<'o>(&self, a: &'o Obstacle, b: &'o Obstacle) -> &'o Obstacle {
        if self.scene.rank(b.source) < self.scene.rank(a.source) { b } else { a }
    }

    /// The normal of the floor that leads off to one side.
    fn floor_toward(&self, place: Units, side: Direction) -> Option<Units> {
        let normal = self.strip(Frame::new(side, Direction::Down), place).exposed()?.normal;
        self.gait.slope_limit.is_gentle(normal).then_some(normal)
    }

    /// A free place one unit lower. An actor that has none is wedged.
    pub(super) fn slip(&self, place: Units) -> Option<Units> {
        let limit = self.gait.slope_limit;
        let nearby =
            [0, 1, -1].map(|x| Units::new(x, 1)).into_iter().find(|&by| self.can_inch(place, by));
        // A wall that is gentler than 45° recedes by more than a unit in each row.
        let further_off = || {
            let along_wall = |side| {
                self.step_along(Frame::new(Direction::Down, side), place, |normal| {
                    !limit.is_gentle(normal)
                })
            };
            SIDEWAYS.into_iter().filter(|_| limit.has_shallow_walls()).find_map(along_wall)
        };
        nearby.map(|by| place + by).or_else(|| Some(further_off()?.to))
    }

    pub(super) fn touches_ceiling(&self, place: Units) -> bool {
        if !self.is_shut(place, Direction::Up) {
            return false;
        }
        let strips = SIDEWAYS.map(|side| self.strip(Frame::new(side, Direction::Up), place));
        let is_gentle = |normal| self.gait.slope_limit.is_gentle(normal);
        let mut faces = strips.iter().filter_map(Strip::exposed);
        let slides_off =
            faces.clone().any(|face| !is_gentle(face.normal) && face.ground.normal.x > 0);
        // Between two walls, neither strip shows the ceiling that is squarely overhead.
        let first = || self.meetings(place, UP).map(|(_, span)| span.enter).min();
        let is_overhead =
            |span: Span| span.faces.into_iter().all(is_gentle) && Some(span.enter) == first();
        self.meetings(place, UP).any(|(_, span)| is_overhead(span))
            || (!slides_off && faces.any(|face| is_gentle(face.normal)))
    }

    fn touches_wall(&self, place: Units, side: Direction) -> bool {
        if !self.is_shut(place, side) {
            return false;
        }
        let strip = self.strip(Frame::new(side, Direction::Down), place);
        let is_steep = |normal| !self.gait.slope_limit.is_gentle(normal);
        strip.wall_top.is_some()
            || strip
                .next
                .is_some_and(|face| face.ground.far.free < place.y && is_steep(face.normal))
            || strip
                .roof
                .is_some_and(|(first_free, normal)| first_free > place.y && is_steep(normal))
    }

    /// What the actor stands on at `place`, where it is known to stand.
    #[inline]
    pub(super) fn floor(&self, place: Units) -> Option<Floor> {
        let (obstacle, normal) = if self.is_upright {
            let below = Bounds::spanning(place, place + DOWN);
            let under = self
                .obstacles()
                .iter()
                .filter(|it| it.bounds.min.y == place.y && it.bounds.overlaps(&below));
            (under.reduce(|a, b| self.first_of(a, b))?, UP)
        } else if let Below::Floor(obstacle, normal) = self.below(place) {
            (obstacle, normal)
        } else {
            let (obstacle, _) = self.meetings(place, DOWN).min_by_key(|(obstacle, span)| {
                (!self.is_met_on_floor(span), span.enter, self.scene.rank(obstacle.source))
            })?;
            (obstacle, self.floor_normal(place))
        };
        Some(Floor { collider: self.scene.collider(obstacle.source), normal: normal.normalized() })
    }

    /// Where two floors meet it is the more level one's.
    fn floor_normal(&self, place: Units) -> Units {
        // Level ground under the feet shows to neither side if a wall and a slope stand on it.
        if self.meetings(place, DOWN).any(|(_, span)| span.faces == [UP; 2]) {
            return UP;
        }
        match SIDEWAYS.map(|side| self.floor_toward(place, side)) {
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

    /// Appends what the actor touches on a side where it is known to touch something.
    pub(super) fn add_touched(&self, place: Units, side: Direction, list: &mut Vec<Contact>) {
        let first = list.len();
        self.add_contacts(place, side, list, |contact| (contact.side == side).then_some(contact));
        if list.len() == first {
            // It is held between faces of another kind, which together act as one square face.
            let normal = -side.unit();
            let (surface, normal) =
                (Some(self.gait.slope_limit.classify(normal).1), normal.normalized());
            self.add_contacts(place, side, list, |it| {
                Some(Contact { side, surface, normal, ..it })
            });
        }
    }

    /// Appends what `keep` makes of the obstacles one unit toward `probe`, if `list` lacks it.
    pub(super) fn add_contacts(
        &self,
        place: Units,
        probe: Direction,
        list: &mut Vec<Contact>,
        keep: impl Fn(Contact) -> Option<Contact>,
    ) {
        let first = list.len();
        for (obstacle, span) in self.meetings(place, probe.unit()) {
            let Some(contact) = keep(self.contact(place, probe, obstacle, &span)) else { continue };
            let is_listed = list
                .iter()
                .rev()
                .any(|it| it.collider == contact.collider && it.side == contact.side);
            if !is_listed {
                list.push(contact);
            }
        }
        list[first..]
            .sort_unstable_by_key(|contact| (self.scene.rank_of(&contact.collider), contact.side));
    }

    fn contact(&self, place: Units, probe: Direction, obstacle: &Obstacle, span: &Span) -> Contact {
        let limit = self.gait.slope_limit;
        // At a corner it is the face that the actor would slide along: the one that opposes it less.
        let opposition = |normal: Units| -normal.dot(probe.unit()) as f64 / normal.length();
        let [a, b] = span.faces;
        let mut normal = if opposition(a) <= opposition(b) { a } else { b };
        if self.gait.view == View::Side
            && probe == Direction::Down
            && !limit.is_gentle(normal)
            && self.stands(place)
            && (span.is_at_corner() || self.slip(place).is_none())
        {
            normal = self.floor_normal(place);
        }
        let contact = self.contact_with(place, obstacle.source, normal);
        if self.gait.view == View::Top { Contact { side: probe, ..contact } } else { contact }
    }

    pub(super) fn contact_with(&self, place: Units, source: Source, normal: Units) -> Contact {
        let (side, surface) = match (self.gait.view, self.gait.slope_limit.classify(normal)) {
            (View::Side, (side, surface)) => (side, Some(surface)),
            (View::Top, _) if normal.x.abs() > normal.y.abs() => {
                (Direction::horizontal(-normal.x), None)
            }
            (View::Top, _) => (Direction::vertical(-normal.y), None),
        };
        let (collider, bounds) = (self.scene.collider(source), Bounds::sized(place, self.size));
        Contact { collider, side, surface, normal: normal.normalized(), bounds }
    }
}
