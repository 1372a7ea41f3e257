//! Where a jump or a fall would end.

use alloc::vec::Vec;

use wallop::{BodyId, Bounds, Collider, Contacts, Error, Groups, Input, Platformer, Stance, World};

use super::frame::Frame;
use super::probe::is_killed;
use crate::aabb::Aabb;

/// How long a flight is followed, in seconds.
const LONGEST: f32 = 30.0;

/// What [`landing`] foresees.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flight {
    /// The actor's box after each tick, up to the last.
    pub arc: Vec<Bounds>,
    /// How it ends.
    pub end: FlightEnd,
}

/// How a [`Flight`] ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlightEnd {
    /// Standing on this.
    Floor(Collider),
    /// Holding on to a ladder.
    Ladder,
    /// In or against something deadly.
    Killed,
    /// It falls past everything in the world, or is still in the air after 30 seconds.
    Nowhere,
}

/// Where would this jump land? Holds `input` until the actor next has a floor or a ladder, on a
/// copy of the world in which nothing else moves. The real controller gives the same ticks.
///
/// ```
/// use wallop::{Body, Groups, Input, Platformer, World};
/// use wallop_nav::{FlightEnd, landing};
///
/// let mut world = World::new();
/// world.add(Body::solid([0.0, 160.0, 40.0, 16.0]))?;
/// let ledge = world.add(Body::solid([70.0, 144.0, 60.0, 16.0]))?;
/// let frog = world.add(Body::actor([20.0, 144.0, 12.0, 16.0]))?;
///
/// let leap = Input::default().x(1.0).jump(true);
/// let flight = landing(&world, frog, &Platformer::default(), leap, Groups::HAZARD)?;
/// assert!(matches!(flight.end, FlightEnd::Floor(it) if it.body() == Some(ledge)));
/// # Ok::<(), wallop::Error>(())
/// ```
#[doc(alias = "trajectory", alias = "predict", alias = "aiming_arc")]
pub fn landing(
    world: &World,
    actor: BodyId,
    controller: &Platformer,
    mut input: Input,
    deadly: Groups,
) -> Result<Flight, Error> {
    let (settings, mut world, mut controller) =
        (world.settings(actor)?, world.clone(), controller.clone());
    let frame = Frame(settings.down);
    let bottom = frame.enter(Aabb::of_world(&world)).max.y;
    world.set_settings(actor, settings.senses(deadly))?;
    while world.next_event().is_some() {}
    let (mut arc, mut contacts) = (Vec::new(), Contacts::new());
    for _ in 0..(LONGEST * controller.settings().ticks_per_second).clamp(1.0, 1e5) as u32 {
        let moved = controller.update_with_contacts(&mut world, actor, input, &mut contacts)?.moved;
        input.jump_pressed = false;
        arc.push(moved.bounds);
        let end = match (controller.state.stance, moved.floor) {
            _ if is_killed(&mut world, actor, deadly, Some(&mut contacts)) => FlightEnd::Killed,
            (Stance::Grounded, Some(floor)) => FlightEnd::Floor(floor.collider),
            (Stance::Climbing, _) => FlightEnd::Ladder,
            _ if frame.enter(Aabb::from(moved.bounds)).min.y > bottom => FlightEnd::Nowhere,
            _ => continue,
        };
        return Ok(Flight { arc, end });
    }
    Ok(Flight { arc, end: FlightEnd::Nowhere })
}
