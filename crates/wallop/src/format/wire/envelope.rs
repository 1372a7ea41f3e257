//! The version and checksum that go round a saved state.

use serde::de::Error as _;
use serde::ser::SerializeStruct;
use serde::{Deserializer, Serializer};

use super::record::{Fields, Layout, MARK_VERSION, MARKED_VALUE, Reader, required};
use super::{Form, VERSION, Writing, known_version, record};
use crate::checksum::Checksum;

const LAYOUT: &Layout =
    &Layout::fixed("Envelope", &["version", "checksum", "state", MARK_VERSION, MARKED_VALUE]);

pub(crate) fn write<T: Form + Checksum, S: Serializer>(
    state: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut fields = serializer.serialize_struct(LAYOUT.name, LAYOUT.fields().len())?;
    fields.serialize_field("version", &VERSION)?;
    fields.serialize_field("checksum", &Writing(&Some(state.checksum())))?;
    fields.serialize_field("state", &Writing(state))?;
    fields.end()
}

pub(crate) fn read<'de, T: Form + Checksum, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    // Only a format that names its fields can have the state first, and that needs no version.
    let VersionEnvelope::<T> { checksum, state } = record::read(from, LAYOUT, VERSION)?;
    if checksum.is_some_and(|checksum| checksum != state.checksum()) {
        return Err(D::Error::custom(
            "the saved state is damaged: it does not match its `checksum`",
        ));
    }
    Ok(state)
}

struct VersionEnvelope<T> {
    /// Whoever edits a file by hand takes this out.
    checksum: Option<u64>,
    state: T,
}

impl<T: Form> Fields for VersionEnvelope<T> {
    fn read_fields<'de, R: Reader<'de>>(mut reader: R) -> Result<Self, R::Error> {
        let (mut version, mut checksum, mut state) = (None, None, None);
        while let Some(name) = reader.next_name()? {
            match name {
                "version" => {
                    reader.fill(&mut version)?;
                    reader.progress().version = known_version(required(version, name)?)?;
                }
                "checksum" => reader.fill(&mut checksum)?,
                _ => reader.fill(&mut state)?,
            }
        }
        required(version, "version")?;
        Ok(Self { checksum: checksum.flatten(), state: required(state, "state")? })
    }
}
