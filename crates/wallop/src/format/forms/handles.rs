//! Handles, and the slots that they point into.

use crate::checksum::{Checksum, fold};
use crate::handles::{AttackId, BodyId, FighterId, Handle, LayerId, Slot, Slots};

record! { Handle as "Handle" { slot: u32, generation: u32, } }
newtype!(BodyId(Handle) as "BodyId");
newtype!(LayerId(Handle) as "LayerId");
newtype!(FighterId(Handle) as "FighterId");
newtype!(AttackId(Handle) as "AttackId");
bare!(BodyId, LayerId, FighterId, AttackId);

form!(Slot<T> as "Slot" { generation: u32, value: Option<T>, });
form! {
    #[checked(saved::check_vacancies)]
    Slots<T> as "Slots" {
        slots: alloc::vec::Vec<Slot<T>>,
        vacant: alloc::vec::Vec<u32>,
    }
}

impl<T> Slots<T> {
    pub(super) fn checksum_by(&self, checksum: impl Fn(&T) -> u64) -> u64 {
        let Self { slots, vacant } = self;
        let of_slot = |Slot { generation, value }: &Slot<T>| {
            (generation, value.as_ref().map(&checksum)).checksum()
        };
        fold(slots.iter().map(of_slot).chain([vacant.checksum()]))
    }
}

impl<T: Checksum> Checksum for Slots<T> {
    fn checksum(&self) -> u64 {
        self.checksum_by(T::checksum)
    }
}

#[cfg(feature = "serde")]
mod saved {
    use super::{Slot, Slots};
    use crate::error::Error;
    use crate::format::wire::ensure;

    pub(super) fn check_vacancies<T>(slots: Slots<T>) -> Result<Slots<T>, Error> {
        let mut vacant = slots.vacant.clone();
        vacant.sort_unstable();
        let is_empty = |&slot: &u32| slot < slots.slot_count() && !slots.is_in_use(slot);
        let is_sound = vacant.is_sorted_by(|a, b| a < b) && vacant.iter().all(is_empty);
        ensure(is_sound, "vacant", "empty slots, each once").map(|()| slots)
    }

    impl<T> Slots<T> {
        pub(crate) fn is_in_use(&self, slot: u32) -> bool {
            self.slots.get(slot as usize).is_some_and(|it| it.value.is_some())
        }

        /// The same handles, for other values.
        pub(crate) fn map<'a, U>(&'a self, mut map: impl FnMut(&'a T) -> U) -> Slots<U> {
            let slots = self.slots.iter().map(|Slot { generation, value }| Slot {
                generation: *generation,
                value: value.as_ref().map(&mut map),
            });
            Slots { slots: slots.collect(), vacant: self.vacant.clone() }
        }

        /// The same as [`map`](Self::map), for values that were read and may be damaged.
        pub(crate) fn load<U>(
            self,
            mut load: impl FnMut(T) -> Result<U, Error>,
        ) -> Result<Slots<U>, Error> {
            let slots = self.slots.into_iter().map(|Slot { generation, value }| {
                Ok(Slot { generation, value: value.map(&mut load).transpose()? })
            });
            Ok(Slots { slots: slots.collect::<Result<_, Error>>()?, vacant: self.vacant })
        }
    }
}
