//! What shots can hit.

use core::fmt::Debug;

use super::target_sweep::Several;
use crate::error::Error;
use crate::geometry::{Pose, Posed, Shape};
use crate::groups::Groups;
use crate::height::Span;
use crate::kinds::Kinds;
use crate::math::{Bounds, ToBounds, ToUnits, Transform, Units, distance_to_units};

/// A hurtbox for bullets, as it is at the start of a tick, for
/// [`Shots::resolve`](super::Shots::resolve), which reports any bad input.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Target<'a> {
    pub(super) fault: Option<Error>,
    pub(super) form: TargetForm<'a>,
    pub(super) by: Units,
    pub(super) groups: Groups,
    pub(super) depth: Span,
    pub(super) takes: Option<u32>,
    pub(super) immune: Kinds,
    pub(super) id: Option<u64>,
    pub(super) margin: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum TargetForm<'a> {
    One(Posed<'a>),
    Several(Several<'a>),
}

/// Shapes that move as one.
pub(crate) trait Parts: Debug + Sync {
    /// The shape of that number, and whether it is a shield.
    fn part(&self, number: u32) -> Option<(&Shape, bool)>;
}

impl<'a> Target<'a> {
    /// A `&Shape`, a `&Mask`, a [`Posed`] or [`Bounds`]. Hits name the part of a compound.
    #[inline]
    pub fn new(shape: impl Into<Posed<'a>>) -> Self {
        Self::of(Ok(TargetForm::One(shape.into())))
    }

    /// An axis-aligned box.
    #[inline]
    pub fn rect(rect: impl ToBounds) -> Self {
        Self::of(rect.checked_box("rect").map(|bounds| TargetForm::One(bounds.into())))
    }

    /// A circle.
    #[inline]
    pub fn circle(center: impl ToUnits, radius: f32) -> Self {
        Self::of(center.checked("center").and_then(|center| {
            let circle = Posed::round([center; 2], distance_to_units(radius, "radius")?);
            circle.bounds().within_range("radius").map(|_| TargetForm::One(circle))
        }))
    }

    /// `shape` as `pose` puts it.
    pub fn posed(shape: &'a Shape, pose: Pose) -> Self {
        Self::of(shape.posed(pose).map(TargetForm::One))
    }

    pub(crate) fn several(parts: &'a dyn Parts, transform: Result<Transform, Error>) -> Self {
        Self::of(transform.and_then(|transform| {
            let mut all = None::<Bounds>;
            for (shape, _) in (0..).map_while(|number| parts.part(number)) {
                let bounds = shape.placed(&transform)?.bounds();
                all = Some(all.map_or(bounds, |all| all.union(bounds)));
            }
            let bounds = all.unwrap_or(Bounds::point(Units::ZERO));
            Ok(TargetForm::Several(Several { parts, transform, bounds }))
        }))
    }

    #[inline]
    fn of(form: Result<TargetForm<'a>, Error>) -> Self {
        Self {
            fault: form.err(),
            form: form.unwrap_or(TargetForm::One(Bounds::point(Units::ZERO).into())),
            by: Units::ZERO,
            groups: Groups::ACTOR,
            depth: Span::ENDLESS,
            immune: Kinds::NONE,
            id: None,
            margin: None,
            takes: None,
        }
    }

    /// What an empty slot stands for.
    pub(super) fn nothing() -> Self {
        Self::new(Bounds::point(Units::ZERO)).groups(Groups::NONE)
    }

    /// Keeps the first fault.
    #[inline]
    fn edited(mut self, edit: impl FnOnce(&mut Self) -> Result<(), Error>) -> Self {
        if self.fault.is_none() {
            self.fault = edit(&mut self).err();
        }
        self
    }

    /// Moves it so that what was the origin is at `position`.
    #[inline]
    pub fn at(self, position: impl ToUnits) -> Self {
        self.edited(|target| {
            let by = position.checked("position")?;
            let bounds = target.form.bounds().moved(by).within_range("position")?;
            target.form = match target.form {
                TargetForm::One(shape) => TargetForm::One(shape.moved(by)),
                TargetForm::Several(Several { parts, transform, .. }) => {
                    TargetForm::Several(Several { parts, transform: transform.moved(by), bounds })
                }
            };
            Ok(())
        })
    }

    /// Sets how far it moves in this tick. By default it stands still.
    #[inline]
    pub fn by(self, by: impl ToUnits) -> Self {
        self.edited(|target| by.checked("by").map(|by| target.by = by))
    }

    /// Sets the groups that it is in, such as its team. Default: [`Groups::ACTOR`].
    #[inline]
    pub fn groups(mut self, groups: Groups) -> Self {
        self.groups = groups;
        self
    }

    /// Sets its health: how much damage it can take in this tick. After that, later bullets fly
    /// through it. By default there is no limit.
    #[inline]
    pub fn takes(mut self, takes: u32) -> Self {
        self.takes = Some(takes);
        self
    }

    /// Makes bullets of these kinds pass through it.
    #[inline]
    pub fn immune(mut self, kinds: impl Into<Kinds>) -> Self {
        self.immune = kinds.into();
        self
    }

    /// Makes bullets whose depth does not overlap `depth` miss it. A bullet with no depth still
    /// hits.
    #[inline]
    pub fn depth(mut self, depth: Span) -> Self {
        self.depth = depth;
        self
    }

    /// Sets the number that piercing and grazing bullets remember it by. Without one they use its
    /// index, which must then stay the same from tick to tick.
    #[inline]
    pub fn id(mut self, id: u64) -> Self {
        self.id = Some(id);
        self
    }

    /// Reports the [grazing](super::Shot::grazes) bullets that come within `margin` of it.
    #[inline]
    pub fn graze(self, margin: f32) -> Self {
        self.edited(|target| {
            distance_to_units(margin, "margin").map(|it| target.margin = Some(it as u32))
        })
    }
}

impl TargetForm<'_> {
    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        match self {
            Self::One(shape) => shape.bounds(),
            Self::Several(several) => several.bounds,
        }
    }
}
