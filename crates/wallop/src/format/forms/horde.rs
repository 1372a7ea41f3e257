//! A horde, which is only its settings.

use crate::horde::{Horde, HordeSettings};

record! {
    #[defaults(Self::default())]
    #[marked(passes)]
    HordeSettings as "HordeSettings" { passes: u32, max_push: f32, rescue: f32, }
}

record! {
    #[checked(check)]
    Horde as "Horde" {
        settings: HordeSettings,
        #[derived] scratch = None,
    }
}

bare!(HordeSettings);
versioned!(Horde);

#[cfg(feature = "serde")]
fn check(horde: Horde) -> Result<Horde, crate::error::Error> {
    Horde::new(horde.settings)
}
