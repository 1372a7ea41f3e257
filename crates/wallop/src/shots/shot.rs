//! One bullet, as a game describes it for one tick.

use super::cull_box::CullBox;
use super::flight::Flight;
use crate::error::Error;
use crate::groups::Groups;
use crate::height::{Span, lanes_within};
use crate::kinds::Kind;
use crate::math::{
    Advance, Bounds, Given, MAX_COORDINATE, ToBounds, ToUnits, Vec2, distance_to_units,
};

/// A bullet where it stands at the start of a tick, for [`Shots::resolve`](super::Shots::resolve),
/// which reports any bad input.
///
/// Make it afresh from the game's own data each time that it is asked for. That costs nothing, as
/// the compiler drops whatever is not needed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[doc(alias = "bullet", alias = "projectile")]
pub struct Shot {
    at: Given,
    form: ShotForm,
    by: Given,
    depth: Option<Depth>,
    id: Option<u64>,
    hits: Groups,
    pub(super) stopped_by: Groups,
    deals: u32,
    pierce: u32,
    bounces: u32,
    kind: Kind,
    grazes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum ShotForm {
    Circle { radius: f32 },
    Capsule { to: Given, radius: f32 },
    Rect { size: Given },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Depth {
    Span(Span),
    Lane { lane: f32, reach: f32 },
}

impl Shot {
    /// A shot of no size. It meets things as a ray does.
    #[inline(always)]
    pub fn point(at: impl ToUnits) -> Self {
        Self::circle(at, 0.0)
    }

    /// A round shot.
    #[inline(always)]
    pub fn circle(center: impl ToUnits, radius: f32) -> Self {
        Self::new(center.given(), ShotForm::Circle { radius })
    }

    /// A laser or a needle: everything within `radius` of the line from `from` to `to`.
    #[inline(always)]
    pub fn capsule(from: impl ToUnits, to: impl ToUnits, radius: f32) -> Self {
        Self::new(from.given(), ShotForm::Capsule { to: to.given(), radius })
    }

    /// An axis-aligned box.
    #[inline(always)]
    pub fn rect(rect: impl ToBounds) -> Self {
        let [corner, size] = rect.given_box();
        Self::new(corner, ShotForm::Rect { size })
    }

    #[inline(always)]
    fn new(at: Given, form: ShotForm) -> Self {
        Self {
            at,
            form,
            by: Given::Pixels(Vec2::ZERO),
            depth: None,
            id: None,
            hits: Groups::ALL,
            stopped_by: Groups::SOLID,
            deals: 1,
            pierce: 1,
            bounces: 0,
            kind: Kind(0),
            grazes: false,
        }
    }

    /// Sets how far it flies in this tick. By default it stands still.
    #[inline(always)]
    pub fn by(self, by: impl ToUnits) -> Self {
        Self { by: by.given(), ..self }
    }

    /// Sets the groups of the targets that it can hit. Default: all.
    #[inline(always)]
    pub fn hits(self, hits: Groups) -> Self {
        Self { hits, ..self }
    }

    /// Sets the groups of the world's bodies and tiles that stop it. Default: [`Groups::SOLID`].
    #[inline(always)]
    pub fn stopped_by(self, stopped_by: Groups) -> Self {
        Self { stopped_by, ..self }
    }

    /// Sets its damage, which counts toward what a target [takes](super::Target::takes). Default:
    /// 1.
    #[inline(always)]
    pub fn deals(self, deals: u32) -> Self {
        Self { deals, ..self }
    }

    /// Sets its kind, which a target may be [immune](super::Target::immune) to.
    #[inline(always)]
    pub fn kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// Sets a number that it keeps for life, and that no other live bullet has. Only a bullet that
    /// pierces or grazes needs one.
    #[inline(always)]
    pub fn id(self, id: u64) -> Self {
        Self { id: Some(id), ..self }
    }

    /// Sets how many targets it can hit in its whole life, each once. The last one spends it.
    /// Default: 1. With more it needs an [`id`](Self::id).
    #[inline(always)]
    pub fn pierce(self, pierce: u32) -> Self {
        Self { pierce, ..self }
    }

    /// Sets how many more times it can ricochet off the world's bodies and tiles. Default: 0.
    ///
    /// It is reflected where it hits, and flies on for the rest of the tick. Each bounce is
    /// reported as a hit that does not spend it, and a [`Ricochet`](super::Ricochet) says where it
    /// ends.
    #[doc(alias("ricochet", "reflect"))]
    #[inline(always)]
    pub fn bounces(self, bounces: u32) -> Self {
        Self { bounces, ..self }
    }

    /// Sets whether it is reported when it passes within a target's
    /// [margin](super::Target::graze). It then needs an [`id`](Self::id).
    #[inline(always)]
    pub fn grazes(self, grazes: bool) -> Self {
        Self { grazes, ..self }
    }

    /// Makes it miss the targets whose depth, and the bodies and tiles whose height, do not overlap
    /// `depth`. It still hits those that have no such range.
    #[inline(always)]
    pub fn depth(self, depth: Span) -> Self {
        Self { depth: Some(Depth::Span(depth)), ..self }
    }

    /// Puts it in a beat 'em up, where y is 0 on the ground and negative in the air. Its depth is
    /// `lane` ± `reach`. On the world's floor plan it covers that depth and its range of x, and its
    /// range of y is its height.
    #[inline(always)]
    pub fn lane(self, lane: f32, reach: f32) -> Self {
        Self { depth: Some(Depth::Lane { lane, reach }), ..self }
    }

    /// Its id, if what it meets has to be remembered.
    #[inline(always)]
    pub(super) fn remembered_as(&self) -> Option<u64> {
        self.id.filter(|_| self.needs_id())
    }

    #[inline(always)]
    fn needs_id(&self) -> bool {
        (self.pierce > 1) | self.grazes
    }

    #[inline(always)]
    pub(super) fn has_lane(&self) -> bool {
        matches!(self.depth, Some(Depth::Lane { .. }))
    }

    /// All that it covers on its way. Whatever [`checked`](Self::checked) refuses is not
    /// finite here, or far out.
    #[inline(always)]
    pub(super) fn cull_box(&self) -> CullBox {
        let [x, y] = self.at.roughly();
        let (center, reach, is_sized) = match self.form {
            ShotForm::Circle { radius } => ([x, y], [radius; 2], radius >= 0.0),
            ShotForm::Capsule { to, radius } => {
                let [to_x, to_y] = to.roughly();
                let [w, h] = [(to_x - x) * 0.5, (to_y - y) * 0.5];
                ([x + w, y + h], [w.abs() + radius, h.abs() + radius], radius >= 0.0)
            }
            ShotForm::Rect { size } => {
                let [w, h] = size.roughly();
                ([x + w * 0.5, y + h * 0.5], [w * 0.5, h * 0.5], (w >= 0.0) & (h >= 0.0))
            }
        };
        let is_deep = match self.depth {
            Some(Depth::Lane { lane, reach }) => {
                (reach >= 0.0) & (lane.abs() + reach < MAX_COORDINATE)
            }
            _ => true,
        };
        let is_sound =
            is_sized & is_deep & (self.pierce > 0) & (self.id.is_some() | !self.needs_id());
        let reach = if is_sound { reach } else { [f32::NAN; 2] };
        CullBox { center, reach }.swept(self.by.roughly())
    }

    #[inline(always)]
    pub(super) fn advance(&self) -> Advance {
        // The ends of a capsule are rounded one by one, so nothing is known of the whole.
        let is_rigid = match self.form {
            ShotForm::Capsule { to, .. } => self.at.is_on_lattice() && to.is_on_lattice(),
            _ => true,
        };
        Advance { at: is_rigid.then_some(self.at), by: self.by }
    }

    #[inline(always)]
    pub(super) fn checked(&self) -> Result<Flight, Error> {
        let (ends, radius) = match self.form {
            ShotForm::Circle { radius } => ([self.at.checked("center")?; 2], Some(radius)),
            ShotForm::Capsule { to, radius } => {
                ([self.at.checked("from")?, to.checked("to")?], Some(radius))
            }
            ShotForm::Rect { size } => {
                let Bounds { min, max } = self.at.checked_box(size)?;
                ([min, max], None)
            }
        };
        let radius = radius.map(|radius| distance_to_units(radius, "radius")).transpose()?;
        let bounds = Bounds::spanning(ends[0], ends[1]).padded(radius.unwrap_or(0));
        bounds.within_range("radius")?;
        let by = self.by.checked("by")?;
        if self.pierce == 0 {
            return Err(Error::Invalid { argument: "pierce", expected: "at least 1" });
        }
        if self.needs_id() && self.id.is_none() {
            let expected = "given to a shot that pierces or grazes";
            return Err(Error::Invalid { argument: "id", expected });
        }
        let depth = self.depth.map_or(Ok(Span::ENDLESS), Depth::checked)?;
        let Self { hits, stopped_by, deals, pierce, bounces, kind, grazes, .. } = *self;
        let run = ends[1] - ends[0];
        Ok(Flight {
            bounds,
            radius: radius.unwrap_or(0),
            slant: if radius.is_some() { run.x.signum() * run.y.signum() } else { 0 },
            by,
            advance: self.advance(),
            begins: 0.0,
            bounces,
            depth,
            has_lane: self.has_lane(),
            id: self.remembered_as(),
            hits,
            stopped_by,
            deals,
            pierce,
            kind,
            grazes,
        })
    }
}

impl Depth {
    fn checked(self) -> Result<Span, Error> {
        match self {
            Self::Span(span) => Ok(span),
            Self::Lane { lane, reach } => {
                let lane = Given::Pixels(Vec2::new(lane, 0.0)).checked("lane")?.x;
                let reach = distance_to_units(reach, "reach")?;
                lanes_within(lane, reach).map_err(|_| Error::OutOfRange { argument: "reach" })
            }
        }
    }
}
