//! Whether one attack's hitboxes reach one fighter's hurtboxes, and where.

use super::attack::Rules;
use super::boxes::{BoxPart, Boxes, Turning};
use super::fighter::StoredFighter;
use super::orientation::Placed;
use super::swing::Swing;
use super::travel::{Passage, Spot};
use super::{Arena, Perspective};
use crate::geometry::Posed;
use crate::math::{Bounds, Fraction, UNITS_PER_PIXEL, Units};
use crate::query::{distance, first_impact, shared_bounds};
use crate::world::World;

/// An attack as it stands in this tick.
pub(super) struct AttackTest<'a> {
    pub(super) arena: &'a Arena,
    pub(super) world: Option<&'a World>,
    pub(super) attacker: &'a StoredFighter,
    pub(super) rules: &'a Rules,
    pub(super) shapes: Placed<'a>,
    pub(super) spot: Spot,
    /// Zero unless it is swept.
    pub(super) motion: Spot,
    /// If it is swept, and does more than move in a straight line.
    pub(super) swing: Option<&'a Swing<'a>>,
}

/// Where an attack met a victim.
#[derive(Clone, Copy, Debug)]
pub(super) struct AttackContact<'a> {
    pub(super) attack_part: &'a BoxPart,
    pub(super) hurt_part: Option<&'a BoxPart>,
    pub(super) region: Bounds,
    /// The moment of the tick.
    pub(super) t: Fraction,
    /// From the attacker to the victim as they met, along the axes that count.
    pub(super) toward: Units,
    pub(super) is_guarded: bool,
}

impl AttackContact<'_> {
    /// When they met, and the square of the distance between them then.
    #[inline]
    pub(super) fn nearness(&self) -> (Fraction, i128) {
        (self.t, self.toward.wide_dot(self.toward))
    }
}

/// Where one attack shape met one other shape.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShapeContact {
    /// The part of the passage.
    pub(super) t: Fraction,
    /// Where the attack was then, relative to where it is now.
    pub(super) offset: Units,
    pub(super) region: Bounds,
}

/// The first contact with any plain hurt shape, or with any shield.
#[derive(Clone, Copy)]
struct First<'a> {
    meeting: ShapeContact,
    parts: [&'a BoxPart; 2],
    /// How far the nearest of those met at that moment is from the attacker.
    distance: [i64; 2],
}

impl<'a> AttackTest<'a> {
    #[inline]
    pub(super) fn new(
        (arena, world): (&'a Arena, Option<&'a World>),
        (attacker, spot): (&'a StoredFighter, Spot),
        boxes: (&'a Boxes, Turning),
        rules: &'a Rules,
    ) -> Self {
        let shapes = attacker.stance.place(boxes, spot.at, arena.perspective);
        Self { arena, world, attacker, rules, shapes, spot, motion: Spot::default(), swing: None }
    }

    /// Whether the target is of a team that it hits, and not immune.
    #[inline]
    pub(super) fn is_meant_for(&self, target: &StoredFighter) -> bool {
        self.is_foe(target) && !target.immune.contains(self.rules.attack.kind)
    }

    /// Whether the target is another fighter, of a team that it hits.
    #[inline]
    pub(super) fn is_foe(&self, target: &StoredFighter) -> bool {
        let is_of_team = match self.rules.attack.teams {
            Some(teams) => teams.intersects(target.team),
            None => !self.attacker.team.intersects(target.team),
        };
        is_of_team && !core::ptr::eq(self.attacker, target)
    }

    /// The way past a target at `spot` that has come by `motion`, if their lanes ever meet.
    #[inline]
    pub(super) fn passage(&self, thickness: i64, spot: Spot, motion: Spot) -> Option<Passage> {
        Passage::new(self.spot.lane - spot.lane, self.motion - motion, self.rules.reach + thickness)
    }

    /// Where it met a target at `spot`, if the shapes of both only moved along `passage`.
    pub(super) fn touch(
        &self,
        target: &'a StoredFighter,
        spot: Spot,
        passage: &Passage,
    ) -> Option<AttackContact<'a>> {
        let meet = |_, shape: &Posed, hurt: &Posed| meet(shape, passage, hurt);
        let (touch, offset) = self.first_touch(target, spot, passage, meet)?;
        self.is_in_sight(offset, touch.region, spot.lane, target.thing()).then_some(touch)
    }

    /// The same, if the shapes of either swung on the way. `hurt` is how the target's did.
    #[inline(never)]
    pub(super) fn touch_swinging(
        &self,
        target: &'a StoredFighter,
        hurt: Option<Swing>,
        passage: &Passage,
    ) -> Option<AttackContact<'a>> {
        let (spot, perspective) = (target.spot, self.arena.perspective);
        let ours = self.swing.copied().unwrap_or(Swing::steady(self.shapes));
        let theirs = hurt.unwrap_or(Swing::steady(target.hurt_at(spot.at, perspective)));
        let is_in_sight =
            |it: &ShapeContact| self.is_in_sight(it.offset, it.region, spot.lane, target.thing());
        let meet = |[our, their]: [usize; 2], shape: &Posed, hurt: &Posed| {
            let standing = passage.ends_in_lane.then(|| shared_bounds(shape, hurt)).flatten();
            ours.part(our).meet(passage, &theirs.part(their), standing, is_in_sight)
        };
        self.first_touch(target, spot, passage, meet).map(|(touch, _)| touch)
    }

    /// What comes of the contacts of each attack shape with each hurt shape, which `meet` is given
    /// with their indexes. Also where the attack was then, relative to where it is now.
    #[inline]
    fn first_touch(
        &self,
        target: &'a StoredFighter,
        spot: Spot,
        passage: &Passage,
        meet: impl Fn([usize; 2], &Posed, &Posed) -> Option<ShapeContact>,
    ) -> Option<(AttackContact<'a>, Units)> {
        let perspective = self.arena.perspective;
        let (mut region, mut firsts) = (None::<Bounds>, [None::<First>; 2]);
        let hurt = target.hurt_at(spot.at, perspective);
        for (their, (hurt_part, hurt)) in hurt.iter().enumerate() {
            for (our, (attack_part, shape)) in self.shapes.iter().enumerate() {
                let Some(meeting) = meet([our, their], &shape, &hurt) else { continue };
                region = Some(region.map_or(meeting.region, |all| all.union(meeting.region)));
                let distance = perspective.distance(self.spot.at + meeting.offset, &hurt);
                match &mut firsts[usize::from(hurt_part.is_shield)] {
                    Some(first) if first.meeting.t < meeting.t => {}
                    Some(first) if first.meeting.t == meeting.t => {
                        first.distance = first.distance.min(distance);
                    }
                    first => {
                        *first = Some(First { meeting, parts: [attack_part, hurt_part], distance });
                    }
                }
            }
        }
        let can_be_blocked = !self.rules.attack.is_unblockable;
        let nearness = |first: &First| (first.meeting.t, first.distance);
        let First { meeting, parts: [attack_part, hurt_part], .. } = match firsts {
            [Some(plain), Some(shield)] if can_be_blocked => {
                if nearness(&plain) < nearness(&shield) { plain } else { shield }
            }
            [plain, shield] => plain.or(shield)?,
        };
        let toward = perspective.flattened(spot.at - (self.spot.at + meeting.offset));
        let is_covered = target.is_guarding
            && target.stance.facing.dot(toward) <= 0
            && target.guard_kinds.contains(self.rules.attack.kind);
        let is_guarded = can_be_blocked && (hurt_part.is_shield || is_covered);
        let (region, hurt_part, t) = (region?, Some(hurt_part), passage.moment(meeting.t));
        Some((
            AttackContact { attack_part, hurt_part, region, t, toward, is_guarded },
            meeting.offset,
        ))
    }
}

/// Where an attack `shape` that has come along `passage` first met `other`.
#[inline]
pub(super) fn meet(shape: &Posed, passage: &Passage, other: &Posed) -> Option<ShapeContact> {
    let now = passage.ends_in_lane.then(|| shared_bounds(shape, other)).flatten();
    let standing =
        now.map(|region| ShapeContact { t: Fraction::ZERO, offset: Units::ZERO, region });
    if passage.ends_in_lane && passage.by == Units::ZERO {
        return standing;
    }
    meet_on_the_way(shape, passage, other, standing)
}

#[inline(never)]
fn meet_on_the_way(
    shape: &Posed,
    passage: &Passage,
    other: &Posed,
    standing: Option<ShapeContact>,
) -> Option<ShapeContact> {
    let impact = first_impact(&shape.moved(passage.from), passage.by, other);
    let Some(impact) = impact.filter(|it| !it.is_inside() || standing.is_none()) else {
        return standing;
    };
    let offset = passage.offset(impact.t);
    // One that has gone right through sparks where it went in, a pixel deep.
    let region = standing.map(|it| it.region).or_else(|| {
        let pixel = Fraction::new(UNITS_PER_PIXEL, passage.by.reach().max(UNITS_PER_PIXEL));
        let (entering, entered) = (shape.moved(offset), shape.moved(offset + pixel.of(passage.by)));
        shared_bounds(&entered, other)
            .or_else(|| entering.bounds().padded(1).intersection(other.bounds()))
    })?;
    Some(ShapeContact { t: impact.t, offset, region })
}

impl Perspective {
    /// The part of `vector` that tells near from far, and front from back.
    #[inline]
    pub(super) fn flattened(self, vector: Units) -> Units {
        if self == Self::Top { vector } else { Units::new(vector.x, 0) }
    }

    /// Orders shapes by nearness to `point`: from the side, by x and only then by y.
    #[inline]
    fn distance(self, point: Units, shape: &Posed) -> [i64; 2] {
        if self == Self::Top {
            let pixels = distance(Bounds::point(point), *shape);
            return [(pixels * UNITS_PER_PIXEL as f32) as i64, 0];
        }
        let bounds = shape.bounds();
        let gap = (bounds.min - point).max(point - bounds.max).max(Units::ZERO);
        [gap.x, gap.y]
    }
}
