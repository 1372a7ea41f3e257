//! What a query or an actor meets.

use crate::groups::Groups;
use crate::handles::BodyId;
use crate::height::Span;

/// Which colliders a query finds: those in any of some groups. [`Groups`] convert to this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "QueryFilter")]
pub struct Filter {
    pub(crate) groups: Groups,
    pub(crate) except: Option<BodyId>,
    pub(crate) height: Span,
    pub(crate) planks_from_above: bool,
}

impl Filter {
    /// Finds whatever is in any of `groups`.
    pub const fn new(groups: Groups) -> Self {
        Self { groups, except: None, height: Span::ENDLESS, planks_from_above: false }
    }

    /// Leaves out `body`, and the bodies that it is [ignoring](crate::World::set_ignoring).
    #[must_use]
    pub const fn except(self, body: BodyId) -> Self {
        Self { except: Some(body), ..self }
    }

    /// Leaves out whatever has a range of height that does not overlap `height`.
    #[must_use]
    pub const fn height(self, height: Span) -> Self {
        Self { height, ..self }
    }

    /// Makes a cast hit one-way platforms as an actor does: only their tops, on slopes of up to
    /// 45°, and only from above or from the side that they [face](crate::Body::facing). It adds
    /// [`Groups::PLANK`] to the groups.
    #[must_use]
    pub const fn planks_from_above(self) -> Self {
        Self { groups: self.groups.union(Groups::PLANK), planks_from_above: true, ..self }
    }
}

impl From<Groups> for Filter {
    fn from(groups: Groups) -> Self {
        Self::new(groups)
    }
}
