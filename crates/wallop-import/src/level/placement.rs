//! What must be saved of a level that stands in a world.

use flate2::Crc;
use serde::{Deserialize, Serialize};
use wallop::{BodyId, LayerId, Units, World};

use crate::map::Map;

/// The saved form of an [`AddedLevel`](crate::AddedLevel): its position and handles, without its
/// map. Save it with the world, and pass it to [`Level::restore`](crate::Level::restore) after
/// loading.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    // The names, order and types of these fields are the saved form.
    pub(super) version: Version,
    pub(super) level: String,
    pub(super) iid: String,
    pub(super) fingerprint: u32,
    pub(super) offset: Units,
    /// In the order of the map's layers, and of its objects.
    pub(super) layers: Vec<LayerId>,
    pub(super) bodies: Vec<BodyId>,
}

/// The version of the saved form. Any other is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub(super) struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        1
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        let known = u32::from(Self);
        (number == known).then_some(Self).ok_or_else(|| {
            format!("this placement is of version {number}, and only {known} is read")
        })
    }
}

impl Placement {
    /// The name to pass to [`Project::load`](crate::Project::load): the level's `iid` in LDtk, and
    /// otherwise its name.
    pub fn level(&self) -> &str {
        if self.iid.is_empty() { &self.level } else { &self.iid }
    }

    /// How far the level was moved from its own place.
    pub fn offset(&self) -> Units {
        self.offset
    }

    /// Removes the level from the world without loading its map, skipping whatever is already gone.
    pub fn remove_from(&self, world: &mut World) {
        self.layers.iter().for_each(|&layer| _ = world.remove_layer(layer));
        self.bodies.iter().for_each(|&body| _ = world.remove(body));
    }
}

/// Changes if a handle would come to stand for another layer or object. Art and properties may change freely.
pub(super) fn fingerprint(map: &Map) -> u32 {
    let mut sum = Crc::new();
    let mut add = |number: usize, names: &[&str]| {
        sum.update(&(number as u64).to_le_bytes());
        for name in names {
            sum.update(name.as_bytes());
            sum.update(&[0xFF]);
        }
    };
    for layer in map.layers.iter().filter(|it| it.world_layer.is_some()) {
        add(0, &[&layer.name]);
    }
    for object in map.objects.iter().filter(|it| !it.bodies.ids.is_empty()) {
        // LDtk's entities are numbered as they are read, so only the `iid` is their own.
        let id = object
            .id
            .filter(|_| object.iid.is_empty())
            .map_or(String::new(), |id| id.0.to_string());
        add(object.bodies.ids.len(), &[&id, &object.iid, &object.name, &object.class]);
    }
    sum.sum()
}
