//! Keys and fingers, as the input of the library's [`Platformer`](wallop::Platformer).

use wallop::{BodyId, Contacts, Error, Groups, Rect, World};

use crate::game::Input;

/// A click is over long before a jump is, so a tap counts as held for this many ticks.
const TAP_TICKS: u8 = 30;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Controls {
    up: UpKey,
    tap_held_for: u8,
}

/// What Up does is settled when it goes down, or the top of a ladder would turn it into a jump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum UpKey {
    #[default]
    Released,
    Jumps,
    Climbs,
}

impl Controls {
    /// Call once a tick.
    pub(crate) fn read(
        &mut self,
        input: Input,
        world: &World,
        hero: BodyId,
    ) -> Result<wallop::Input, Error> {
        // The controller climbs only a ladder that crosses the middle half of the hero.
        let body = world.bounds(hero)?.rect();
        let spine = Rect { x: body.x + body.w / 4.0, w: body.w / 2.0, ..body };
        let is_at_ladder = world.overlaps(spine, Groups::LADDER)?;
        self.up = match self.up {
            _ if !input.up => UpKey::Released,
            UpKey::Released if is_at_ladder => UpKey::Climbs,
            UpKey::Released => UpKey::Jumps,
            held => held,
        };
        let (keys, touch) = (input.heading(), input.touch);
        self.tap_held_for =
            if touch.jump_pressed { TAP_TICKS } else { self.tap_held_for.saturating_sub(1) };

        let x = if keys.x == 0.0 { touch.x } else { keys.x };
        // A finger has no Up, so leaning on the wall beside a ladder climbs it.
        let climbs = is_at_ladder && !input.down && leans_on_wall(world, hero, x + touch.lean)?;
        let jump = input.jump || self.up == UpKey::Jumps || touch.jump || self.tap_held_for > 0;
        Ok(touch.x(x).y(if climbs { -1.0 } else { keys.y }).jump(jump))
    }
}

fn leans_on_wall(world: &World, hero: BodyId, x: f32) -> Result<bool, Error> {
    let sides = world.touching(hero, &mut Contacts::new())?.sides();
    Ok((x < 0.0 && sides.left()) || (x > 0.0 && sides.right()))
}
