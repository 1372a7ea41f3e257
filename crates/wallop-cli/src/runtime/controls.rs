//! Keys and fingers, as the input of the library's [`Platformer`](wallop::Platformer).

use wallop::{BodyId, Contacts, Error, Platformer, TouchControls, World};

use super::input::Input;

/// A click is over long before a jump is, so a tap counts as held for half a second.
pub(crate) fn touch_controls() -> TouchControls {
    TouchControls::new().holding_jump_for(30)
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Controls {
    up: UpKey,
}

/// What Up does is settled when it goes down, or the top of a ladder would turn it into a jump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum UpKey {
    #[default]
    Released,
    Jumps,
    Climbs,
}

impl wallop::Checksum for Controls {
    fn checksum(&self) -> u64 {
        self.up as u64
    }
}

impl Controls {
    /// Call once a tick.
    pub(crate) fn read(
        &mut self,
        input: Input,
        legs: &Platformer,
        world: &World,
        hero: BodyId,
    ) -> Result<wallop::Input, Error> {
        let is_at_ladder = legs.is_at_ladder(world, hero)?;
        self.up = match self.up {
            _ if !input.up => UpKey::Released,
            UpKey::Released if is_at_ladder => UpKey::Climbs,
            UpKey::Released => UpKey::Jumps,
            held => held,
        };
        let (keys, touch) = (input.heading(), input.touch);
        let x = if keys.x == 0.0 { touch.x } else { keys.x };
        // A finger has no Up, so leaning on the wall beside a ladder climbs it.
        let climbs = is_at_ladder && !input.down && leans_on_wall(world, hero, x + touch.lean)?;
        let jump = input.jump || self.up == UpKey::Jumps || touch.jump;
        Ok(touch.x(x).y(if climbs { -1.0 } else { keys.y }).jump(jump))
    }
}

fn leans_on_wall(world: &World, hero: BodyId, x: f32) -> Result<bool, Error> {
    let sides = world.touching(hero, &mut Contacts::new())?.sides();
    Ok((x < 0.0 && sides.left()) || (x > 0.0 && sides.right()))
}
