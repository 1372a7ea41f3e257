use crate::error::Error;
use crate::geometry::{Shape, ToShape};
use crate::groups::{Groups, Role};
use crate::height::Span;
use crate::math::{Anchor, Direction, ToBounds, ToUnits, Units};
use crate::mover::ActorSettings;

/// A body to [add](crate::World::add) to a world, which is where bad input is reported.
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
    /// An upright box that moves and slides.
    #[doc(alias = "character", alias = "kinematic")]
    pub fn actor(rect: impl ToBounds) -> Self {
        let shape = rect.checked_box("rect").and_then(|rect| Shape::rect(rect.with_area("rect")?));
        Self::new(Role::Actor, shape).settings(ActorSettings::default())
    }

    /// A circle that moves and slides: round corners, and through any gap that is wider than it.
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

    /// Reports the actors that begin and cease to overlap it.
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

    /// Sets where it comes among bodies when results tie: lower first. The default is 0, and
    /// equal keys go by the order of adding.
    pub fn key(self, key: i64) -> Self {
        Self { key, ..self }
    }

    /// Gives it a span of height above the ground. Two that both have one meet only where the
    /// spans overlap.
    pub fn height(self, height: Span) -> Self {
        Self { height, ..self }
    }

    /// Gives it a number of the game's own, which comes back in every result that names it.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Has a plank block only what comes from this side, and be a floor, a wall or a ceiling to an actor as a
    /// solid's face would. One that states its side blocks in top view too: a gate, or a ledge to hop down.
    #[doc(alias = "one_way_direction", alias = "gate")]
    pub fn facing(self, side: Direction) -> Self {
        Self { facing: Some(side), ..self }
    }

    /// Makes its surface a belt, which moves whatever rests on it `by` in each
    /// [shift](crate::World::shift). In side view only the level part counts. In top view a trigger
    /// can be one too, and moves those whose middle is in it.
    #[doc(alias = "belt", alias = "surface_velocity")]
    pub fn conveyor(self, by: impl ToUnits) -> Self {
        Self { belt: by.checked("conveyor"), ..self }
    }

    /// Sets the point of the world that it [turns](crate::Shift::turn) about, and which goes along
    /// with it from then on. The default is the middle of its bounds.
    #[doc(alias = "hinge")]
    pub fn pivot(self, at: impl ToUnits) -> Self {
        Self { pivot: Some(at.checked("pivot")), ..self }
    }

    /// Has a trigger notice the solids, planks and other triggers in any of `groups`, as a pressure
    /// plate or a stop for a lift does. In those events it is the
    /// [`actor`](crate::Overlap::actor). Actors notice it by their own settings, as ever.
    #[doc(alias = "pressure_plate")]
    pub fn senses(self, groups: Groups) -> Self {
        Self { senses: groups, ..self }
    }

    /// Sets how an actor moves and what it meets. Only an actor can have settings.
    pub fn settings(self, settings: ActorSettings) -> Self {
        Self { settings: Some(settings), ..self }
    }
}
