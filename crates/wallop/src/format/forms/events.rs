//! Events, and what they name.

use crate::groups::{Groups, Role};
use crate::handles::{BodyId, LayerId};
use crate::step::{Crush, Event, Overlap};
use crate::store::{Cell, Collider, Thing};

data_enum! { Thing as "Thing" { Body(body: BodyId), Tile(layer: LayerId, cell: Cell), } }

record! {
    #[marked(part)]
    Collider as "Collider" {
        thing: Thing,
        part: u32,
        role: Role,
        groups: Groups,
        tag: u64,
    }
}

record! {
    #[marked(actor_tag)]
    Overlap as "Overlap" {
        actor: BodyId,
        actor_tag: u64,
        trigger: Collider,
    }
}

record! {
    #[marked(actor_tag)]
    Crush as "Crush" {
        actor: BodyId,
        actor_tag: u64,
        pusher: Collider,
        obstacle: Collider,
    }
}

data_enum! {
    Event as "Event" {
        Enter(overlap: Overlap),
        Exit(overlap: Overlap),
        Crush(crush: Crush),
        Lost { count: u64 },
    }
}

bare!(Thing, Collider, Overlap, Crush, Event);
