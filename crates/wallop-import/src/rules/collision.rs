use wallop::{Body, Direction, Groups, Part, Rect, Role, Shape, Vec2};

use crate::geometry::{Drawing, Outline, Transform, from_pixels};

/// One way in which a tile or object collides, for a [rule](crate::Rules::with).
///
/// It has the shapes that the map gives: those of the tile, or else the whole cell or object.
/// A shape given here replaces them. It is in the pixels of the tile, or else of the object, and
/// is flipped, scaled and turned with it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Collision {
    pub(crate) role: Role,
    pub(crate) groups: Groups,
    tag: u64,
    each_cell: bool,
    pub(crate) form: Form,
    /// Of a plank, as the map has it.
    pub(crate) facing: Option<Direction>,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    AsInMap,
    Whole,
    Slope([f64; 2]),
    Given(Drawing),
}

impl Collision {
    /// Blocks actors from every side.
    pub fn solid() -> Self {
        Self::new(Role::Solid)
    }

    /// A one-way platform.
    pub fn plank() -> Self {
        Self::new(Role::Plank)
    }

    /// Reports the actors that overlap it. Neighbouring tiles of one layer, groups and tag merge.
    pub fn trigger() -> Self {
        Self::new(Role::Trigger)
    }

    fn new(role: Role) -> Self {
        Self {
            role,
            groups: role.group(),
            tag: 0,
            each_cell: false,
            form: Form::AsInMap,
            facing: None,
        }
    }

    /// Replaces its groups, which start as [`Role::group`].
    pub fn groups(self, groups: Groups) -> Self {
        Self { groups, ..self }
    }

    /// Sets its user data, which comes back in every result that names it.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Makes every cell a trigger of its own, as for coins, instead of merging with its neighbours.
    pub fn each_cell(self) -> Self {
        Self { each_cell: true, ..self }
    }

    /// Makes it fill the cell or the object, even if the tile has shapes.
    pub fn whole(self) -> Self {
        Self { form: Form::Whole, ..self }
    }

    /// Makes it a slope that is this many pixels high at the left and right edges.
    pub fn slope(self, left: f32, right: f32) -> Self {
        Self { form: Form::Slope([left.into(), right.into()]), ..self }
    }

    /// Makes it a rectangle.
    pub fn rect(self, rect: impl Into<Rect>) -> Self {
        let Rect { x, y, w, h } = rect.into();
        let transform = Transform::IDENTITY.moved([x.into(), y.into()]);
        let outline = Outline::Rect([w.into(), h.into()]);
        Self { form: Form::Given(Drawing { outline, transform }), ..self }
    }

    /// Makes it a filled polygon, convex or not, in either winding.
    pub fn polygon(self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let points = points.into_iter().map(|point| from_pixels(point.into())).collect();
        Self { form: Form::Given(Outline::Polygon(points).into()), ..self }
    }

    pub(crate) fn to_body(&self, shape: Shape) -> Body {
        let body = match self.role {
            Role::Solid => Body::solid(shape),
            Role::Plank => self.facing.into_iter().fold(Body::plank(shape), Body::facing),
            _ => Body::trigger(shape),
        };
        body.groups(self.groups).tag(self.tag)
    }

    pub(crate) fn to_part(&self, shape: Shape) -> Part {
        let part = match self.role {
            Role::Solid => Part::solid(),
            Role::Plank => self.facing.into_iter().fold(Part::plank(), Part::facing),
            _ => Part::trigger(),
        };
        let part = part.shape(shape).groups(self.groups).tag(self.tag);
        if self.each_cell { part.each_cell() } else { part }
    }
}
