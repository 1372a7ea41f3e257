//! Sizes, speeds, and who meets whom. In pixels and seconds.

use wallop::{
    ActorSettings, Anchor, Body, Groups, LooseSettings, PlatformerSettings, Rect, Vec2, WallJump,
};

pub(super) const TILE: f32 = 16.0;

pub(super) const CRATE: Groups = Groups::from_bits(1 << 0);
pub(super) const FOE: Groups = Groups::from_bits(1 << 1);
const HERO: Groups = Groups::from_bits(1 << 2);

pub(super) const STOMP_BOUNCE: Vec2 = Vec2::new(0.0, -240.0);
pub(super) const BEETLE_WALK: Vec2 = Vec2::new(-28.0, 0.0);
pub(super) const SLIME_HOP: Vec2 = Vec2::new(0.0, -190.0);

pub(super) fn hero_feel() -> PlatformerSettings {
    PlatformerSettings::default()
        .min_jump_height(Some(24.0))
        .jump_buffer(0.13)
        .air_jumps(1)
        .wall_slide_speed(Some(45.0))
        .wall_jump(Some(WallJump::default().height(48.0).lock_time(0.25)))
        .climb_speed(85.0)
        .pushes(CRATE)
        .push_speed(60.0)
}

pub(super) fn slime_motion() -> LooseSettings {
    LooseSettings::default().gravity(600.0)
}

/// Narrower than the fox is drawn, so that a near miss is a miss.
pub(super) fn hero_body(feet: Vec2) -> Body {
    let settings = blocked_by_crates().step(3.0).senses(Groups::TRIGGER | FOE);
    actor([10.0, 14.0], feet, HERO).settings(settings)
}

pub(super) fn crate_body(feet: Vec2) -> Body {
    actor([TILE, TILE], feet, CRATE).settings(blocked_by_crates().senses(Groups::NONE))
}

pub(super) fn foe_body(feet: Vec2) -> Body {
    actor([14.0, 10.0], feet, FOE).settings(blocked_by_crates().senses(Groups::NONE))
}

fn actor([w, h]: [f32; 2], feet: Vec2, kind: Groups) -> Body {
    Body::actor(Rect::new(0.0, 0.0, w, h)).at(Anchor::Feet, feet).groups(Groups::ACTOR | kind)
}

fn blocked_by_crates() -> ActorSettings {
    ActorSettings::default().blocked_by(Groups::SOLID | Groups::PLANK | CRATE)
}
