//! One item of a shift, as the game gives it.

use crate::error::Error;
use crate::handles::{BodyId, LayerId};
use crate::math::{Angle, ToUnits, Units};
use crate::store::{Cell, Displacement, Thing};

/// What belts do in a shift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Belts {
    #[default]
    Run,
    Rest,
}

/// The motion of one moving platform, trigger or tile layer in a
/// [`World::shift`](crate::World::shift). A `(handle, vector)` pair converts to one.
///
/// ```
/// use wallop::{Body, Shift, TileLayer, World};
///
/// let mut world = World::new();
/// let lift = world.add(Body::solid([0.0, 160.0, 48.0, 8.0]))?;
/// let seesaw = world.add(Body::plank([100.0, 160.0, 96.0, 4.0]))?;
/// let ship = world.add_layer(TileLayer::new([300.0, 0.0], [16.0, 16.0])?);
///
/// world.shift([
///     Shift::body(lift, [0.0, -1.0]),
///     Shift::turn(seesaw, 0.5),
///     Shift::layer(ship, [2.0, 0.0]),
/// ])?;
/// assert_eq!(world.angle(seesaw)?, 0.5);
/// # Ok::<(), wallop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
#[doc(alias = "moving_platform")]
pub struct Shift {
    pub(super) what: Thing,
    pub(super) displacement: Result<Displacement, Error>,
}

impl Shift {
    /// An empty list, for a tick in which only conveyors run.
    pub const NONE: [Self; 0] = [];

    /// Moves a solid, a one-way platform or a trigger.
    #[inline]
    pub fn body(body: BodyId, by: impl ToUnits) -> Self {
        Self::straight(Thing::Body(body), by)
    }

    /// Moves a tile layer, with all its tiles.
    #[inline]
    #[doc(alias = "ship", alias = "moving_tilemap")]
    pub fn layer(layer: LayerId, by: impl ToUnits) -> Self {
        Self::straight(Thing::Tile(layer, Cell::default()), by)
    }

    /// Rotates a body clockwise about its [pivot](crate::Body::pivot), by at most 360 degrees
    /// either way. To move it as well, also pass a [`body`](Self::body) shift for it.
    #[doc(alias = "rotate", alias = "seesaw")]
    pub fn turn(body: BodyId, degrees: f32) -> Self {
        let turn = Angle::checked(degrees, "shifts");
        let displacement = turn.map(|turn| Displacement { by: Units::ZERO, turn });
        Self { what: Thing::Body(body), displacement }
    }

    #[inline]
    fn straight(what: Thing, by: impl ToUnits) -> Self {
        Self {
            what,
            displacement: by.checked("shifts").map(|by| Displacement { by, turn: Angle::ZERO }),
        }
    }
}

impl<T: ToUnits> From<(BodyId, T)> for Shift {
    #[inline]
    fn from((body, by): (BodyId, T)) -> Self {
        Self::body(body, by)
    }
}

impl<T: ToUnits> From<(LayerId, T)> for Shift {
    #[inline]
    fn from((layer, by): (LayerId, T)) -> Self {
        Self::layer(layer, by)
    }
}
