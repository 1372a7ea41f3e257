use crate::error::Error;
use crate::geometry::{Shape, ToShape};
use crate::groups::{Groups, Role};
use crate::height::Span;
use crate::math::{Anchor, Direction, ToBounds, ToUnits, Units};
use crate::mover::ActorSettings;

/// A body to [add](crate::World::add) to a world, which reports any bad input.
///
/// ```
/// use wallop::{Anchor, Body, Rect, World};
///
/// let mut world = World::new();
/// let hero = Body::actor(Rect::new(0.0, 0.0, 12.0, 16.0)).at(Anchor::Feet, [40.0, 160.0]);
/// let hero = world.add(hero.tag(7))?;
/// assert_eq!(world.bounds(hero)?.rect(), Rect::new(34.0, 144.0, 12.0, 16.0));
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias = "collider", alias = "rigid_body")]
pub struct Body {
    pub(crate) shape: Result<Shape, Error>,
    pub(crate) role: Role,
    pub(crate) groups: Groups,
    pub(crate) height: Span,
    pub(crate) key: i64,
    pub(crate) tag: u64,
    pub(crate) settings: Option<ActorSettings>,
    pub(crate) belt: Result<Units, Error>,
    pub(crate) pivot: Option<Result<Units, Error>>,
    pub(crate) senses: Groups,
    pub(crate) facing: Option<Direction>,
    pub(crate) is_round: bool,
}

impl Body {
    /// A kinematic character: an axis-aligned box that moves and slides.
    #[doc(alias = "character", alias = "kinematic")]
    pub fn actor(rect: impl ToBounds) -> Self {
        let shape = rect.checked_box("rect").and_then(|rect| Shape::rect(rect.with_area("rect")?));
        Self::new(Role::Actor, shape).settings(ActorSettings::default())
    }

    /// An actor that is a circle. It slides around corners, and fits any gap that is wider than it.
    #[doc(alias = "ball", alias = "circle")]
    pub fn round_actor(center: impl ToUnits, radius: f32) -> Self {
        let shape = Shape::circle(center, radius)
            .and_then(|it| Shape::rect(it.bounds.with_area("radius")?));
        Self { is_round: true, ..Self::new(Role::Actor, shape).settings(ActorSettings::default()) }
    }

    /// Blocks actors from every side.
    pub fn solid(shape: impl ToShape) -> Self {
        Self::new(Role::Solid, shape.checked_shape("shape"))
    }

    /// A one-way platform: the walkable part of the shape's top blocks actors from above.
    #[doc(alias = "one_way_platform", alias = "jump_through")]
    pub fn plank(shape: impl ToShape) -> Self {
        Self::new(Role::Plank, shape.checked_shape("shape"))
    }

    /// A sensor, which blocks nothing and queues an [event](crate::Event) when an actor enters or
    /// leaves it.
    #[doc(alias = "sensor", alias = "area")]
    pub fn trigger(shape: impl ToShape) -> Self {
        Self::new(Role::Trigger, shape.checked_shape("shape"))
    }

    fn new(role: Role, shape: Result<Shape, Error>) -> Self {
        let (groups, height) = (role.group(), Span::ENDLESS);
        let (belt, pivot, senses) = (Ok(Units::ZERO), None, Groups::NONE);
        Self {
            shape,
            role,
            groups,
            height,
            key: 0,
            tag: 0,
            settings: None,
            belt,
            pivot,
            senses,
            facing: None,
            is_round: false,
        }
    }

    /// Moves it so that `anchor` of its bounds is at `at`.
    pub fn at(self, anchor: Anchor, at: impl ToUnits) -> Self {
        Self { shape: self.shape.and_then(|shape| shape.placed_by(anchor, at)), ..self }
    }

    /// Replaces its groups, which start as [`Role::group`].
    pub fn groups(self, groups: Groups) -> Self {
        Self { groups, ..self }
    }

    /// Sets the key that breaks ties between bodies, lowest first. The default is 0, and equal keys
    /// go by the order of adding.
    pub fn key(self, key: i64) -> Self {
        Self { key, ..self }
    }

    /// Gives it a range of height above the ground. Two that both have one meet only where the
    /// spans overlap.
    pub fn height(self, height: Span) -> Self {
        Self { height, ..self }
    }

    /// Sets its user data, which comes back in every result that names it.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Sets the side from which a one-way platform blocks. Depending on an actor's gravity, that
    /// side is a floor, a wall or a ceiling. With this set it also blocks in top-down view, as a
    /// gate or a ledge to hop down.
    #[doc(alias = "one_way_direction", alias = "gate")]
    pub fn facing(self, side: Direction) -> Self {
        Self { facing: Some(side), ..self }
    }

    /// Makes it a conveyor belt, which moves whatever rests on it by `by` in each
    /// [shift](crate::World::shift). In side view, only the component across gravity counts. In
    /// top-down view a trigger can be a conveyor too, and moves the actors whose centre is in it.
    #[doc(alias = "belt", alias = "surface_velocity")]
    pub fn conveyor(self, by: impl ToUnits) -> Self {
        Self { belt: by.checked("conveyor"), ..self }
    }

    /// Sets the point that it [rotates](crate::Shift::turn) about, in world space. The point then
    /// moves with the body. The default is the centre of its bounds.
    #[doc(alias = "hinge")]
    pub fn pivot(self, at: impl ToUnits) -> Self {
        Self { pivot: Some(at.checked("pivot")), ..self }
    }

    /// Makes a trigger also report the solids, one-way platforms and triggers in any of `groups`,
    /// as for a pressure plate or an elevator's end stop. In those events this trigger is the
    /// [`actor`](crate::Overlap::actor). Actors still sense it by their own settings.
    #[doc(alias = "pressure_plate")]
    pub fn senses(self, groups: Groups) -> Self {
        Self { senses: groups, ..self }
    }

    /// Sets how an actor moves and what it meets. Only an actor can have settings.
    pub fn settings(self, settings: ActorSettings) -> Self {
        Self { settings: Some(settings), ..self }
    }
}
