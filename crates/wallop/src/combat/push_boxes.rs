//! Which way two fighters' pushboxes meet, and how close they may stand.

use core::cmp::Ordering;

use super::fighter::StoredFighter;
use super::hold::Grip;
use super::orientation::Placed;
use super::travel::{Passage, Spot};
use super::{Arena, Perspective};
use crate::handles::FighterId;
use crate::math::{Direction, Fraction, Units, Vec2};
use crate::query::{TimeOfImpact, contact, first_impact, overlap};
use crate::step::Contacts;
use crate::world::World;

/// Two fighters whose pushboxes pressed together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Press {
    /// The one with the lower key.
    pub fighter: FighterId,
    /// The other.
    pub other: FighterId,
    /// The side of `fighter` on which `other` is. Only from above can it be up or down.
    pub side: Direction,
}

/// A line that one fighter may not cross toward another, for the rest of the tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    /// From the first to the second, of length 1.
    toward: Vec2,
    /// The first's position less the second's, when they just touch.
    touching: Units,
    /// The moment of the tick at which they met, if they went on through each other.
    pub(super) crossed: Option<Fraction>,
}

impl Limit {
    pub(super) fn side(&self) -> Direction {
        Direction::nearest(self.along(1 << 20))
    }

    /// How far past the line the first is, when its position less the second's is `apart`.
    pub(super) fn depth(&self, apart: Units) -> i64 {
        let past = apart - self.touching;
        let Vec2 { x, y } = self.toward;
        libm::ceil(past.x as f64 * f64::from(x) + past.y as f64 * f64::from(y)) as i64
    }

    /// At least `distance` from the first toward the second.
    pub(super) fn along(&self, distance: i64) -> Units {
        let [x, y] = [self.toward.x, self.toward.y].map(|part| {
            let exact = f64::from(part) * distance as f64;
            libm::ceil(exact.abs()).copysign(exact) as i64
        });
        Units::new(x, y)
    }

    /// Stands off by what rounding may have cost, unless the line runs along the lattice.
    fn new(toward: Vec2, touching: Units) -> Self {
        let exact = Self { toward, touching, crossed: None };
        let is_slanted = toward.x != 0.0 && toward.y != 0.0;
        Self { touching: touching - exact.along(is_slanted.into()), ..exact }
    }
}

impl StoredFighter {
    /// How far it has come since it was last separated. One who is held is carried, not swept.
    #[inline]
    pub(super) fn push_motion(&self) -> Spot {
        let is_held = matches!(self.grip, Grip::HeldBy(_));
        self.spot - self.parted.filter(|_| !is_held).unwrap_or(self.spot)
    }
}

/// Two fighters and their push shapes.
struct PushShapes<'a> {
    fighters: [&'a StoredFighter; 2],
    shapes: [Placed<'a>; 2],
}

impl Arena {
    /// The limit on two fighters, if their push shapes have met since they were last separated.
    pub(super) fn limit(
        &self,
        world: Option<&World>,
        slots: [u32; 2],
        contacts: &mut Contacts,
    ) -> Option<Limit> {
        let fighters @ [a, b] = slots.map(|slot| &self.fighters[slot]);
        let (apart, motion) = (a.spot - b.spot, a.push_motion() - b.push_motion());
        let passage = Passage::new(apart.lane, motion, a.thickness + b.thickness)?;
        let shapes = fighters.map(|it| it.push_at(it.spot.at, self.perspective));
        let pair = PushShapes { fighters, shapes };
        let impact = pair.first_impact(passage.from, passage.by)?;
        let then = passage.offset(impact.t);
        let toward = match self.perspective {
            Perspective::Top if impact.is_inside() => pair.way_in(then)?,
            Perspective::Top => -impact.unit_normal(),
            _ => {
                pair.side(then, motion.at, |it, side| is_against_wall(world, it, side, contacts))?
            }
        };
        let has_crossed = pair.between_middles(Units::ZERO)?.to_pixels().dot(toward) <= 0.0;
        let crossed = has_crossed.then(|| passage.moment(impact.t));
        if self.perspective == Perspective::Top && !impact.is_inside() {
            return Some(Limit { crossed, ..Limit::new(toward, apart.at + then) });
        }
        // Where they end up overlapping, that is what has to be undone. Otherwise they may have
        // parted by themselves, as long as they have not passed through each other.
        let overlap_now = passage.ends_in_lane && pair.overlap();
        let through = match (overlap_now, has_crossed) {
            (true, _) if self.perspective != Perspective::Top => Units::ZERO,
            (false, false) => return None,
            _ => then,
        };
        let touching = apart.at + pair.backed_off(through, toward).unwrap_or(then);
        Some(Limit {
            crossed: crossed.filter(|_| !impact.is_inside() || !overlap_now),
            ..Limit::new(toward, touching)
        })
    }
}

impl PushShapes<'_> {
    /// Of the first, moved by `from` and then swept by `by`.
    fn first_impact(&self, from: Units, by: Units) -> Option<TimeOfImpact<[u32; 2]>> {
        let impacts = self.shapes[0].iter().flat_map(|(_, a)| {
            let others = self.shapes[1].iter();
            others.filter_map(move |(_, b)| first_impact(&a.moved(from), by, &b))
        });
        impacts.min_by_key(|impact| (impact.t, impact.feature))
    }

    /// How far the first must be moved to touch the second, if it comes from afar along `toward`
    /// on the line through `offset`.
    fn backed_off(&self, offset: Units, toward: Vec2) -> Option<Units> {
        let both = self.shapes[0].bounds()?.moved(offset).union(self.shapes[1].bounds()?);
        let far = Limit::new(toward, offset).along(2 * both.size_units().reach());
        Some(offset - far + self.first_impact(offset - far, far * 2)?.t.of(far * 2))
    }

    fn overlap(&self) -> bool {
        let [a, b] = &self.shapes;
        a.iter().any(|(_, a)| b.iter().any(|(_, b)| overlap(a, b)))
    }

    /// Twice the way from the middle of the first, moved by `offset`, to that of the second.
    fn between_middles(&self, offset: Units) -> Option<Units> {
        let (a, b) = (self.shapes[0].bounds()?.moved(offset), self.shapes[1].bounds()?);
        Some(b.min + b.max - a.min - a.max)
    }

    /// Seen from above, the direction in which the first, moved by `offset`, is least deep.
    fn way_in(&self, offset: Units) -> Option<Vec2> {
        if self.between_middles(offset)? == Units::ZERO {
            return Some(self.by_facing().normalized());
        }
        let [a, b] = &self.shapes;
        let mut ways = a
            .iter()
            .flat_map(|(_, a)| b.iter().filter_map(move |(_, b)| contact(a.moved(offset), b)));
        Some(ways.next().map_or(self.by_facing().normalized(), |out| -out.normal))
    }

    /// Seen from the side, which way the second is from the first as they met.
    fn side(
        &self,
        offset: Units,
        motion: Units,
        mut is_cornered: impl FnMut(&StoredFighter, Direction) -> bool,
    ) -> Option<Vec2> {
        let between = self.between_middles(offset)?.x;
        let signs = [between, motion.x, self.by_facing().x];
        let mut sign = signs.into_iter().find(|&it| it != 0)?.signum();
        // One that drops in between a wall and whoever stood there first comes out in front.
        let [a, b] = self.fighters;
        let (first, side) = match a.still_since.cmp(&b.still_since) {
            Ordering::Less => (Some(a), sign),
            Ordering::Greater => (Some(b), -sign),
            Ordering::Equal => (None, 0),
        };
        let wider =
            self.shapes[0].bounds()?.size_units().max(self.shapes[1].bounds()?.size_units());
        let is_dropping_in = between.abs() < wider.x;
        if is_dropping_in && first.is_some_and(|it| is_cornered(it, Direction::horizontal(side))) {
            sign = -sign;
        }
        Some(Vec2::new(sign as f32, 0.0))
    }

    /// Two on one spot part along this, so that the first steps back.
    fn by_facing(&self) -> Units {
        self.fighters[0].stance.facing
    }
}

fn is_against_wall(
    world: Option<&World>,
    fighter: &StoredFighter,
    side: Direction,
    contacts: &mut Contacts,
) -> bool {
    let touching =
        world.zip(fighter.actor).map(|(world, (actor, _))| world.touching(actor, contacts));
    touching.is_some_and(|it| it.is_ok_and(|it| it.sides().contains(side)))
}
