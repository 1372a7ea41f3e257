//! Named shapes in a fighter's own space.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::error::Error;
use crate::geometry::{Shape, ToShape};
use crate::math::{Bounds, UNITS_PER_PIXEL, Units};

/// What a set of shapes is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoxRole {
    /// Hurtboxes: where a fighter can be hit.
    Hurt,
    /// Hitboxes: where its attacks hit.
    Attack,
    /// Pushboxes: what keeps it apart from other fighters.
    Push,
}

/// How a set of boxes follows its fighter's facing, in top-down view.
///
/// In side view every set is mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turning {
    /// It rotates about the fighter's position.
    Turns,
    /// It is mirrored while the fighter faces more left than right.
    Mirrors,
    /// It stays as it was drawn.
    AsDrawn,
}

/// One shape of some [`Boxes`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoxPart {
    pub(crate) name: Arc<str>,
    pub(crate) shape: Shape,
    pub(crate) is_shield: bool,
}

impl BoxPart {
    /// Its name, which a [`Blow`](crate::Blow) reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its shape, facing right and relative to the fighter's position.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Whether it is a shield: a hurtbox that blocks.
    pub fn is_shield(&self) -> bool {
        self.is_shield
    }
}

/// A set of hitboxes, hurtboxes or pushboxes. They can be any shapes, and are given facing right,
/// relative to a fighter's position. Cloning a set does not allocate.
///
/// A lone shape converts to a set whose one part has an empty name. Bad input is reported by the
/// call that takes the set.
///
/// ```
/// use wallop::{Boxes, Shape};
///
/// let knight = Boxes::new()
///     .with("body", [-8.0, -30.0, 16.0, 30.0])
///     .with("head", Shape::circle([0.0, -36.0], 6.0)?)
///     .with_shield("shield", [8.0, -28.0, 4.0, 20.0]);
/// assert_eq!(knight.parts()[1].name(), "head");
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
#[doc(alias = "hitbox", alias = "hurtbox", alias = "pushbox")]
pub struct Boxes(Option<Arc<Set>>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Set {
    parts: Vec<BoxPart>,
    bounds: Option<Bounds>,
    turning: Option<Turning>,
    fault: Option<Error>,
}

impl Boxes {
    /// An empty set.
    pub const fn new() -> Self {
        Self(None)
    }

    /// Adds a shape. Names need not differ.
    pub fn with(self, name: &str, shape: impl ToShape) -> Self {
        self.with_part(name, shape.checked_shape("shape"), false)
    }

    /// Adds a shield: a hurtbox that blocks the attacks and bullets that reach it first.
    pub fn with_shield(self, name: &str, shape: impl ToShape) -> Self {
        self.with_part(name, shape.checked_shape("shape"), true)
    }

    /// Sets how it follows the fighter's facing in top-down view. By default it does as its clip
    /// says. Outside a clip, hitboxes rotate, and hurtboxes and pushboxes stay as drawn.
    pub fn turning(self, turning: Turning) -> Self {
        self.edited(|set| set.turning = Some(turning))
    }

    /// Its shapes, in the order in which they were added.
    #[inline]
    pub fn parts(&self) -> &[BoxPart] {
        self.0.as_ref().map_or(&[], |set| &set.parts)
    }

    /// Whether it has no shapes.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.parts().is_empty()
    }

    pub(crate) fn check(&self, argument: &'static str) -> Result<(), Error> {
        self.0.as_ref().and_then(|set| set.fault).map_or(Ok(()), Err)?;
        let mut corners = self.bounds().into_iter().flat_map(|it| [it.min, it.max]);
        corners.try_for_each(|corner| near_fighter(corner, argument).map(drop))
    }

    #[inline]
    pub(super) fn bounds(&self) -> Option<Bounds> {
        self.0.as_ref()?.bounds
    }

    #[inline]
    pub(super) fn turning_or(&self, usually: Turning) -> Turning {
        self.own_turning().unwrap_or(usually)
    }

    #[inline]
    pub(crate) fn own_turning(&self) -> Option<Turning> {
        self.0.as_ref()?.turning
    }

    pub(crate) fn with_part(
        self,
        name: &str,
        shape: Result<Shape, Error>,
        is_shield: bool,
    ) -> Self {
        self.edited(|set| match shape {
            Ok(shape) => {
                set.bounds = Some(set.bounds.map_or(shape.bounds, |all| all.union(shape.bounds)));
                set.parts.push(BoxPart { name: name.into(), shape, is_shield });
            }
            Err(error) => set.fault = set.fault.or(Some(error)),
        })
    }

    fn edited(mut self, edit: impl FnOnce(&mut Set)) -> Self {
        edit(Arc::make_mut(self.0.get_or_insert_default()));
        self
    }
}

/// Passes on a point in a fighter's own space that no scale or turn takes out of range.
pub(crate) fn near_fighter(point: Units, argument: &'static str) -> Result<Units, Error> {
    if point.reach() > 8192 * UNITS_PER_PIXEL {
        return Err(Error::Invalid { argument, expected: "within 8,192 px of the fighter" });
    }
    Ok(point)
}

impl<T: ToShape> From<T> for Boxes {
    fn from(shape: T) -> Self {
        Self::new().with("", shape)
    }
}

impl From<&Boxes> for Boxes {
    fn from(boxes: &Boxes) -> Self {
        boxes.clone()
    }
}
