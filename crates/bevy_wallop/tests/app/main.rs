//! The plugin in a headless `App`.

mod assets;
mod bodies;
mod chase;
mod clips;
mod combat;
mod ecs;
mod hierarchy;
mod ldtk;
mod levels;
mod objects;
mod platforms;
mod projects;
mod reflection;
mod rollback;

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use bevy_wallop::prelude::*;

/// Bevy's default.
const TICK: Duration = Duration::from_micros(15_625);

struct Game(App);

impl Game {
    /// Each update is one tick, and shows it unsmoothed.
    fn new() -> Self {
        Self::with(WallopPlugin::default().smoothing(false))
    }

    fn with(plugin: WallopPlugin) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
        // The first only starts the clock.
        app.update();
        Self(app)
    }

    fn spawn(&mut self, [x, y]: [f32; 2], bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn((bundle, Transform::from_xyz(x, y, 7.0))).id()
    }

    /// Its top is at 0.
    fn floor(&mut self) -> Entity {
        self.spawn([0.0, -8.0], Body::solid(Rectangle::new(2000.0, 16.0)))
    }

    fn run(&mut self, updates: u32) {
        (0..updates).for_each(|_| self.0.update());
    }

    fn collect<M: Message>(&mut self, updates: u32) -> Vec<M> {
        let drain = |_| {
            self.0.update();
            self.0.world_mut().resource_mut::<Messages<M>>().drain().collect::<Vec<_>>()
        };
        (0..updates).flat_map(drain).collect()
    }

    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.0.world().get(entity).unwrap()
    }

    fn edit<C: Component<Mutability = bevy_ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.0.world_mut().get_mut(entity).unwrap()
    }

    fn at(&self, entity: Entity) -> [f32; 2] {
        self.get::<Transform>(entity).translation.truncate().into()
    }

    /// Of its body, with y up.
    fn bounds(&self, entity: Entity) -> Rect {
        let bounds = self.space().world.bounds(self.space().body(entity).unwrap()).unwrap();
        Rect::from_center_size(flip(bounds.center()), bounds.size().into())
    }

    fn named(&mut self, name: &str) -> Entity {
        let mut names = self.0.world_mut().query::<(Entity, &Name)>();
        names.iter(self.0.world()).find(|it| it.1.as_str() == name).expect(name).0
    }

    fn space(&self) -> &bevy_wallop::Space {
        self.0.world().resource()
    }
}

/// With its feet at the entity's place.
fn person() -> Body {
    Body::actor(Rect::new(-6.0, 0.0, 6.0, 16.0))
}
