//! Draws what collides.

use bevy_app::{App, Plugin, PostUpdate};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_math::primitives::Capsule2d;
use bevy_math::{Isometry2d, Rect, Rot2, Vec2};
use bevy_reflect::Reflect;
use wallop::{BoxRole, Figure, Groups, Role};

use crate::bullet::{Bullet, Target};
use crate::shape::flip;
use crate::space::Space;

/// Draws bodies, tiles, fighters, targets and bullets as the last tick left them.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct WallopGizmosPlugin {}

/// Its settings in the `GizmoConfigStore`, where it can also be switched off.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug)]
#[non_exhaustive]
pub struct WallopGizmos {
    /// The part of the world that is drawn. In a large map, keep it at what the camera sees.
    /// Default: 4,096 px each way from the origin.
    pub area: Rect,
}

impl Default for WallopGizmos {
    fn default() -> Self {
        Self { area: Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(4096.0)) }
    }
}

impl Plugin for WallopGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<WallopGizmos>().add_systems(PostUpdate, draw);
    }
}

const HURT: Color = Color::srgb_u8(0x3d, 0x8b, 0xff);
const ATTACK: Color = Color::srgb_u8(0xff, 0x30, 0x30);

fn color_of(role: Role) -> Color {
    match role {
        Role::Solid => Color::srgb_u8(0x8f, 0xa8, 0xe8),
        Role::Plank => Color::srgb_u8(0xf2, 0x9e, 0x4c),
        Role::Trigger => Color::srgb_u8(0xff, 0xe1, 0x4d),
        _ => Color::WHITE,
    }
}

fn draw(
    space: Res<Space>,
    targets: Query<(Entity, &Target)>,
    bullets: Query<(Entity, &Bullet)>,
    mut gizmos: Gizmos<WallopGizmos>,
) {
    if !gizmos.config.enabled {
        return;
    }
    let area = gizmos.config_ext.area;
    let area = wallop::Rect::centered(flip(area.center()), area.size());
    if let Err(error) = space
        .world
        .figures(area, Groups::ALL, |it, figure| outline(&mut gizmos, figure, color_of(it.role)))
    {
        log::warn!("the area of the gizmos: {error}");
    }
    for fighter in space.arena.fighters() {
        _ = space.arena.shapes(fighter, |role, _, shape| match role {
            BoxRole::Hurt => shape.figures(|figure| outline(&mut gizmos, figure, HURT)),
            BoxRole::Attack => shape.figures(|figure| outline(&mut gizmos, figure, ATTACK)),
            _ => {}
        });
    }
    let shapes = targets.iter().filter_map(|(entity, target)| {
        let record = space.records.of(entity)?;
        Some((target.outline(record)?.ok()?, flip(record.at)))
    });
    for (shape, at) in shapes {
        _ = shape.at(at).map(|it| it.figures(|figure| outline(&mut gizmos, figure, HURT)));
    }
    for (entity, bullet) in &bullets {
        if let Some(record) = space.records.of(entity) {
            gizmos.circle_2d(record.at, bullet.radius, ATTACK).resolution(12);
        }
    }
}

fn outline(gizmos: &mut Gizmos<WallopGizmos>, figure: Figure, color: Color) {
    match figure {
        Figure::Rect(rect) => gizmos.rect_2d(flip(rect.center()), Vec2::new(rect.w, rect.h), color),
        Figure::Line([from, to]) => gizmos.line_2d(flip(from), flip(to), color),
        Figure::Capsule { ends, radius } => {
            let [from, to] = ends.map(flip);
            let turn = Rot2::radians((to - from).perp().to_angle());
            gizmos.primitive_2d(
                &Capsule2d::new(radius, from.distance(to)),
                Isometry2d::new(from.midpoint(to), turn),
                color,
            );
        }
        _ => {}
    }
}
