//! A loose body.

use crate::controllers::{Loose, LooseSettings};
use crate::math::Vec2;

record! {
    #[defaults(Self::default())]
    #[marked(ticks_per_second)]
    LooseSettings as "LooseSettings" {
        ticks_per_second: f32,
        gravity: f32,
        max_fall_speed: f32,
        mass: f32,
        friction: f32,
        bounce: f32,
        wall_bounce: f32,
        ledge_overhang: Option<f32>,
        #[since(2)] rolling_friction: f32 = 40.0,
    }
}

record! {
    #[checked(check)]
    Loose as "SavedLoose" {
        velocity: Vec2,
        settings: LooseSettings,
        is_on_floor: Option<bool>,
    }
}

bare!(LooseSettings);
versioned!(Loose);

#[cfg(feature = "serde")]
fn check(loose: Loose) -> Result<Loose, crate::error::Error> {
    crate::settings::finite([("velocity", loose.velocity.x), ("velocity", loose.velocity.y)])?;
    Loose::new(loose.settings).map(|_| loose)
}
