//! Those of Wallop's types that reflection must not edit inside, as fields of components. Each is one
//! value, which is shown, copied and replaced whole.

use bevy_reflect::{Reflect, ReflectRemote};
use bytemuck::TransparentWrapper;

macro_rules! opaque {
    ($($name:ident($remote:ty)),+ $(,)?) => {$(
        #[derive(Reflect, TransparentWrapper, Clone, Debug)]
        #[reflect(opaque, Clone, Debug)]
        #[repr(transparent)]
        pub(crate) struct $name($remote);

        impl ReflectRemote for $name {
            type Remote = $remote;

            fn as_remote(&self) -> &$remote {
                &self.0
            }

            fn as_remote_mut(&mut self) -> &mut $remote {
                &mut self.0
            }

            fn into_remote(self) -> $remote {
                self.0
            }

            fn as_wrapper(remote: &$remote) -> &Self {
                Self::wrap_ref(remote)
            }

            fn as_wrapper_mut(remote: &mut $remote) -> &mut Self {
                Self::wrap_mut(remote)
            }

            fn into_wrapper(remote: $remote) -> Self {
                Self(remote)
            }
        }
    )+};
}

opaque! {
    Collider(wallop::Collider),
    Directions(wallop::Directions),
    FighterDefinition(wallop::Fighter),
    Height(Option<wallop::Span>),
    Loose(wallop::Loose),
    Platformer(wallop::Platformer),
    PlatformerReport(Option<wallop::PlatformerReport>),
    Shape(Result<wallop::Shape, wallop::Error>),
    Touching(wallop::Touching),
}
