//! A world, its bodies and their settings.

use crate::checksum::{Checksum, fold};
use crate::geometry::{SlopeLimit, View};
use crate::groups::{Groups, Role};
use crate::math::{Direction, Units};
use crate::mover::{ActorSettings, MoverDef};
use crate::store::{Order, Record, Store, StoreContents, StoredLayer};
use crate::world::World;

plain_enum!(Role as "Role" { Actor, Solid, Plank, Trigger });
plain_enum!(View as "View" { Side, Top });
newtype!(Groups(u32) as "Groups");

// An actor's settings are saved as the game gave them, and counted as the world keeps them.
form! {
    #[defaults(Self::default())]
    #[marked(max_slope)]
    ActorSettings as "ActorSettings" {
        view: View,
        max_slope: f32,
        step: f32,
        nudge: f32,
        ease: f32,
        rescue: f32,
        blocked_by: Groups,
        senses: Groups,
        #[since(2)] down: Direction = Direction::Down,
    }
}

checksum! {
    MoverDef {
        view, slope_limit, step, nudge, ease, rescue, blocked_by, senses,
        #[since(2, uncounted)] is_nudge_fallback: bool = false,
        #[since(2, uncounted)] standing_size: Option<Units> = None,
        #[since(2)] down: Direction = Direction::Down,
        #[since(2)] is_round: bool = false,
    }
}

checksum! {
    SlopeLimit {
        degrees,
        #[derived] rise,
    }
}

bare!(Role, View, Groups, ActorSettings);

checksum! { Order { key, added, } }
checksum! {
    Record {
        bounds, role, groups, height, enabled, order, tag, def,
        #[since(2)] facing: Option<Direction> = None,
    }
}
checksum! { StoredLayer { tiles, enabled, order, } }

/// It takes time for each body, but none for the cells of a layer.
impl Checksum for World {
    fn checksum(&self) -> u64 {
        let (store, events) = (self.store(), self.state.events());
        // Version 1 kept no record of rides and shifts, and its states keep their checksums.
        let StoreContents { bodies, layers, ignoring, mechanisms, rides: _, odometers: _, added } =
            store.contents();
        let bodies = bodies.checksum_by(|body| store.described(body).checksum());
        let sum = fold([bodies, (layers, ignoring, added, events).checksum()]);
        mechanisms.iter().fold(sum, |sum, mechanism| fold([sum, mechanism.checksum()]))
    }
}

versioned!(World);

#[cfg(feature = "serde")]
mod saved {
    use super::StoreContents;
    use crate::step::WorldState;
    use alloc::vec::Vec;

    use super::{ActorSettings, Groups, MoverDef, Order, Record, Role, Store, StoredLayer, World};
    use crate::error::Error;
    use crate::format::forms::mechanisms::saved::{SavedMechanism, SavedRide};
    use crate::format::forms::shapes::saved::SavedGeometry;
    use crate::format::forms::tables::{Serials, Table};
    use crate::format::wire::{Saved, ensure};
    use crate::handles::Slots;
    use crate::height::Span;
    use crate::math::{Bounds, Direction, Units, size_to_units};
    use crate::step::Event;
    use crate::store::{DefTable, Movable, Odometer, Odometers, Rides, StoredBody, TileLayer};

    saved_struct! {
        SavedWorld as "SavedWorld" {
            geometries: Vec<SavedGeometry>,
            bodies: Slots<SavedBody>,
            layers: Slots<AddedLayer>,
            ignoring: Vec<[u32; 2]>,
            added: u64,
            events: Vec<Event>,
            #[since(2)] mechanisms: Vec<SavedMechanism> = Vec::new(),
            #[since(2)] rides: Vec<SavedRide> = Vec::new(),
            #[since(2)] odometers: Odometers = Odometers::default(),
        }
    }

    saved_struct! {
        SavedBody as "SavedBody" {
            bounds: Bounds,
            // Its index in `geometries`.
            geometry: Option<u32>,
            role: Role,
            groups: Groups,
            height: Option<Span>,
            enabled: bool,
            key: i64,
            added: u64,
            tag: u64,
            settings: Option<ActorSettings>,
            #[since(2)] fallback_nudge: i32 = 0,
            #[since(2)] standing_size: Option<Units> = None,
            #[since(2)] is_round: bool = false,
            #[since(2)] facing: Option<Direction> = None,
        }
    }

    saved_struct! {
        AddedLayer as "AddedLayer" {
            tiles: TileLayer,
            enabled: bool,
            added: u64,
        }
    }

    impl Saved for World {
        type Form = SavedWorld;

        fn save(&self) -> SavedWorld {
            let store = self.store();
            let StoreContents { bodies, layers, ignoring, mechanisms, rides, odometers, added } =
                store.contents();
            let mut geometries = Table::new();
            let bodies = bodies.map(|body| {
                let Record { bounds, role, groups, height, enabled, order, tag, def, facing } =
                    store.described(body).0;
                let geometry = store.geometry(body).map(|geometry| geometries.index_of(geometry));
                let (height, Order { key, added }) = (height.if_bounded(), order);
                let settings = def.as_ref().map(MoverDef::settings);
                SavedBody {
                    bounds,
                    geometry,
                    role,
                    groups,
                    height,
                    enabled,
                    key,
                    added,
                    tag,
                    settings,
                    fallback_nudge: def.as_ref().map_or(0, MoverDef::fallback_nudge),
                    standing_size: def.and_then(|def| def.standing_size),
                    is_round: body.is_round(),
                    facing,
                }
            });
            let layers = layers.map(|&StoredLayer { ref tiles, enabled, order }| AddedLayer {
                tiles: tiles.clone(),
                enabled,
                added: order.added,
            });
            SavedWorld {
                geometries: geometries.values.into_iter().map(SavedGeometry::of).collect(),
                bodies,
                layers,
                ignoring: ignoring.iter().collect(),
                added,
                events: self.state.events().iter().copied().collect(),
                mechanisms: mechanisms.iter().map(SavedMechanism::of).collect(),
                rides: (0..).zip(&rides.0).filter_map(SavedRide::of).collect(),
                odometers: odometers.clone(),
            }
        }

        fn load(saved: SavedWorld) -> Result<Self, Error> {
            let SavedWorld {
                geometries,
                bodies,
                layers,
                ignoring,
                added,
                events,
                mechanisms,
                rides: saved_rides,
                odometers,
            } = saved;
            let geometries = geometries.into_iter().map(SavedGeometry::load);
            let geometries = geometries.collect::<Result<Vec<_>, _>>()?;
            let (mut shapes, mut defs) = (Slots::default(), DefTable::default());
            let mut serials = Serials::default();
            let bodies = bodies.load(|body| {
                let SavedBody { bounds, role, groups, enabled, key, tag, settings, .. } = body;
                let is_actor = role == Role::Actor;
                ensure(is_actor == settings.is_some(), "settings", "given for actors alone")?;
                if is_actor {
                    bounds.with_area("bounds")?;
                }
                let geometry = body.geometry.map(|index| {
                    let known = geometries.get(index as usize).filter(|_| !is_actor);
                    let expected = "one of `geometries`, and no actor's";
                    known.ok_or(Error::Invalid { argument: "geometry", expected })?.put_in(bounds)
                });
                let geometry = geometry.transpose()?.and_then(|shape| shape.geometry);
                let geometry = geometry.map(|geometry| shapes.insert(geometry).slot);
                let height = body.height.unwrap_or(Span::ENDLESS);
                let order = Order { key, added: serials.note(body.added) };
                let SavedBody { fallback_nudge, standing_size, is_round, facing, .. } = body;
                size_to_units(Units::splat(fallback_nudge.into()), "fallback_nudge")?;
                let size = bounds.size_units();
                let full = size_to_units(standing_size.unwrap_or(size), "standing_size")?;
                let crouches = full != size && full.max(size) == full && !is_round;
                ensure(standing_size.is_none() || crouches, "standing_size", "more than its size")?;
                let is_circle = is_actor && size.x == size.y && size.x % 2 == 0;
                ensure(
                    !is_round || is_circle,
                    "is_round",
                    "for an actor in a square of an even side",
                )?;
                role.check_facing(facing.is_some())?;
                let def = settings.map(MoverDef::new).transpose()?;
                let def = def.map(|it| {
                    MoverDef { standing_size, is_round, ..it }.with_fallback_nudge(fallback_nudge)
                });
                let record =
                    Record { bounds, role, groups, height, enabled, order, tag, def, facing };
                Ok(StoredBody::new(record, geometry, &mut defs))
            })?;
            let layers = layers.load(|AddedLayer { tiles, enabled, added }| {
                let order = Order { key: tiles.key, added: serials.note(added) };
                Ok(StoredLayer { tiles, enabled, order })
            })?;
            serials.check(added)?;
            let is_pair = |&[a, b]: &[u32; 2]| a <= b && bodies.is_in_use(a) && bodies.is_in_use(b);
            let is_sound = ignoring.is_sorted_by(|a, b| a < b) && ignoring.iter().all(is_pair);
            ensure(is_sound, "ignoring", "pairs of bodies, in order")?;

            let mechanisms = mechanisms.into_iter().map(|it| {
                let body = bodies.in_slot(it.slot);
                it.load(body)
            });
            let (mechanisms, mut rides) = (mechanisms.collect::<Result<_, _>>()?, Rides::default());
            for ride in saved_rides {
                let slot = ride.slot;
                *rides.edit(slot) = ride.load(bodies.in_slot(slot))?;
            }
            let is_in_use = |it: &Odometer| match it.of {
                Movable::Body(slot) => bodies.is_in_use(slot),
                Movable::Layer(slot) => layers.is_in_use(slot),
            };
            let is_sound = odometers.readings.is_sorted_by(|a, b| a.of < b.of)
                && odometers.readings.iter().all(is_in_use);
            ensure(is_sound, "odometers", "of bodies and layers, in order")?;

            let moving = (mechanisms, rides, odometers);
            let store = Store::from_tables(bodies, layers, (shapes, defs), ignoring, moving, added);
            Ok(Self { state: WorldState::new(store, events.into()), ..Self::default() })
        }
    }
}
