//! Saved forms and checksums: all that must stay the same from one release to the next.
//!
//! No live type derives either. Each is listed in [`forms`] with the macros of [`listing`], and the
//! names, order and types of those lists are the format. [`wire`] takes them to serde.
//! `DEVELOPERS.md` has the policy, and the steps to add a field.

#[macro_use]
mod listing;

pub(crate) mod forms;
#[cfg(feature = "serde")]
pub(crate) mod wire;

#[cfg(test)]
mod tests {
    use crate::checksum::Checksum;

    struct Old {
        speed: u32,
    }

    struct New {
        speed: u32,
        down: u8,
    }

    checksum! { Old { speed, } }
    checksum! {
        New {
            speed,
            #[since(2)] down: u8 = 3,
        }
    }

    #[test]
    fn a_later_field_counts_only_away_from_its_default() {
        let old = Old { speed: 7 }.checksum();
        assert_eq!(New { speed: 7, down: 3 }.checksum(), old);
        assert_ne!(New { speed: 7, down: 0 }.checksum(), old);
    }
}
