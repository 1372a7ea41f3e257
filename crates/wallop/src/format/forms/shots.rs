//! What shots have met.

use alloc::vec::Vec;

use crate::kinds::{Kind, Kinds};
use crate::shots::{Encounter, EncounterKind, Shots, TargetName};
use crate::store::Odometers;

newtype!(Kind(u8) as "Kind");
newtype!(Kinds([u64; 4]) as "Kinds");
bare!(Kind, Kinds);

plain_enum!(EncounterKind as "Deed" { Hit, Grazed });
data_enum! { TargetName as "Name" { Id(id: u64), Index(index: u32), } }
record! { Encounter as "Note" { shot: u64, kind as "deed": EncounterKind, target: TargetName, } }

record! {
    #[checked(check)]
    Shots as "SavedShots" {
        inclusive: bool,
        encounters as "notes": Vec<Encounter>,
        #[since(2, uncounted)] odometers: Option<Odometers> = None,
        #[derived] scratch = None,
    }
}

versioned!(Shots);

#[cfg(feature = "serde")]
fn check(shots: Shots) -> Result<Shots, crate::error::Error> {
    crate::format::wire::ensure(shots.encounters.is_sorted_by(|a, b| a < b), "notes", "in order")?;
    Ok(shots)
}
