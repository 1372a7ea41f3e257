//! A [`Controller`] as reflection sees it.
//!
//! A platformer checks its settings when it is given them, and never in a tick. So reflection edits a
//! draft, which the next tick hands over. A derived `Reflect` could not tell when to make one.

use std::any::Any;
use std::fmt;

use bevy_ecs::reflect::ReflectComponent;
use bevy_reflect::std_traits::ReflectDefault;
use bevy_reflect::structs::{FieldIter, Struct, StructInfo};
use bevy_reflect::utility::NonGenericTypeInfoCell;
use bevy_reflect::{
    ApplyError, FromReflect, FromType, GetTypeRegistration, NamedField, PartialReflect, Reflect,
    ReflectCloneError, ReflectFromPtr, ReflectFromReflect, ReflectMut, ReflectOwned, ReflectRef,
    ReflectRemote, TypeInfo, TypeRegistration, TypeRegistry, Typed,
};
use wallop::{Error, Input, PlatformerSettings, PlatformerState};

use super::Controller;
use crate::opaque;

#[derive(Clone, Debug)]
pub(super) struct Draft {
    /// An inspector asks for a draft in each frame, and that must not undo what the game has set since.
    made_from: PlatformerSettings,
    settings: PlatformerSettings,
}

impl Controller {
    fn live_draft(&self) -> Option<&Draft> {
        self.draft.as_deref().filter(|it| it.made_from == *self.platformer.settings())
    }

    fn shown_settings(&self) -> &PlatformerSettings {
        self.live_draft().map_or(self.platformer.settings(), |it| &it.settings)
    }

    fn draft_settings(&mut self) -> &mut PlatformerSettings {
        let (made_from, settings) =
            (self.platformer.settings().clone(), self.shown_settings().clone());
        &mut self.draft.insert(Box::new(Draft { made_from, settings })).settings
    }

    /// A draft that is refused is dropped.
    #[cold]
    pub(super) fn accept_draft(&mut self) -> Result<(), Error> {
        let settings = self.shown_settings().clone();
        self.draft = None;
        self.platformer.set_settings(settings)
    }
}

/// Lists each field's name, its type, and how to borrow it to read and to write.
macro_rules! fields {
    ($it:ident: $($name:literal: $kind:ty = $read:expr, $write:expr;)+) => {
        const NAMES: &[&str] = &[$($name),+];

        fn named_fields() -> Vec<NamedField> {
            vec![$(NamedField::new::<$kind>($name)),+]
        }

        fn register_fields(registry: &mut TypeRegistry) {
            $(registry.register::<$kind>();)+
        }

        fn read<'a>($it: &'a Controller, name: &str) -> Option<&'a dyn PartialReflect> {
            match name {
                $($name => Some::<&$kind>($read).map(|it| it as _),)+
                _ => None,
            }
        }

        fn write<'a>($it: &'a mut Controller, name: &str) -> Option<&'a mut dyn PartialReflect> {
            match name {
                $($name => Some::<&mut $kind>($write).map(|it| it as _),)+
                _ => None,
            }
        }
    };
}

// The whole platformer comes first, so that a copy has all of it before the parts that can be edited.
fields! { it:
    "platformer": opaque::Platformer = ReflectRemote::as_wrapper(&it.platformer),
        ReflectRemote::as_wrapper_mut(&mut it.platformer);
    "settings": PlatformerSettings = it.shown_settings(), it.draft_settings();
    "state": PlatformerState = &it.platformer.state, &mut it.platformer.state;
    "held": Input = &it.held, &mut it.held;
    "has_jump_gone_down": bool = &it.has_jump_gone_down, &mut it.has_jump_gone_down;
    "has_dash_gone_down": bool = &it.has_dash_gone_down, &mut it.has_dash_gone_down;
    "report": opaque::PlatformerReport = ReflectRemote::as_wrapper(&it.report),
        ReflectRemote::as_wrapper_mut(&mut it.report);
}

impl Struct for Controller {
    fn field(&self, name: &str) -> Option<&dyn PartialReflect> {
        read(self, name)
    }

    fn field_mut(&mut self, name: &str) -> Option<&mut dyn PartialReflect> {
        write(self, name)
    }

    fn field_at(&self, index: usize) -> Option<&dyn PartialReflect> {
        read(self, NAMES.get(index)?)
    }

    fn field_at_mut(&mut self, index: usize) -> Option<&mut dyn PartialReflect> {
        write(self, NAMES.get(index)?)
    }

    fn name_at(&self, index: usize) -> Option<&str> {
        NAMES.get(index).copied()
    }

    fn index_of_name(&self, name: &str) -> Option<usize> {
        NAMES.iter().position(|&it| it == name)
    }

    fn field_len(&self) -> usize {
        NAMES.len()
    }

    fn iter_fields(&self) -> FieldIter<'_> {
        FieldIter::new(self)
    }
}

impl Typed for Controller {
    fn type_info() -> &'static TypeInfo {
        static INFO: NonGenericTypeInfoCell = NonGenericTypeInfoCell::new();
        INFO.get_or_set(|| TypeInfo::Struct(StructInfo::new::<Self>(&named_fields())))
    }
}

impl GetTypeRegistration for Controller {
    fn get_type_registration() -> TypeRegistration {
        let mut registration = TypeRegistration::of::<Self>();
        registration.insert::<ReflectComponent>(FromType::<Self>::from_type());
        registration.insert::<ReflectDefault>(FromType::<Self>::from_type());
        registration.insert::<ReflectFromPtr>(FromType::<Self>::from_type());
        registration.insert::<ReflectFromReflect>(FromType::<Self>::from_type());
        registration
    }

    fn register_type_dependencies(registry: &mut TypeRegistry) {
        register_fields(registry);
    }
}

impl FromReflect for Controller {
    fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
        let mut controller = Self::default();
        controller.try_apply(value).ok().map(|()| controller)
    }
}

/// Methods that only hand it on as another type.
macro_rules! casts {
    ($($name:ident($this:ident: $from:ty) -> $to:ty = $cast:expr;)+) => {$(
        fn $name($this: $from) -> $to {
            $cast
        }
    )+};
}

impl PartialReflect for Controller {
    fn get_represented_type_info(&self) -> Option<&'static TypeInfo> {
        Some(Self::type_info())
    }

    fn try_apply(&mut self, value: &dyn PartialReflect) -> Result<(), ApplyError> {
        let theirs = value.reflect_ref().as_struct()?;
        for name in NAMES {
            if let (Some(new), Some(own)) = (theirs.field(name), write(self, name)) {
                own.try_apply(new)?;
            }
        }
        Ok(())
    }

    fn reflect_clone(&self) -> Result<Box<dyn Reflect>, ReflectCloneError> {
        Ok(Box::new(self.clone()))
    }

    fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }

    casts! {
        into_partial_reflect(self: Box<Self>) -> Box<dyn PartialReflect> = self;
        as_partial_reflect(self: &Self) -> &dyn PartialReflect = self;
        as_partial_reflect_mut(self: &mut Self) -> &mut dyn PartialReflect = self;
        try_into_reflect(self: Box<Self>) -> Result<Box<dyn Reflect>, Box<dyn PartialReflect>> = Ok(self);
        try_as_reflect(self: &Self) -> Option<&dyn Reflect> = Some(self);
        try_as_reflect_mut(self: &mut Self) -> Option<&mut dyn Reflect> = Some(self);
        reflect_ref(self: &Self) -> ReflectRef<'_> = ReflectRef::Struct(self);
        reflect_mut(self: &mut Self) -> ReflectMut<'_> = ReflectMut::Struct(self);
        reflect_owned(self: Box<Self>) -> ReflectOwned = ReflectOwned::Struct(self);
    }
}

impl Reflect for Controller {
    fn set(&mut self, value: Box<dyn Reflect>) -> Result<(), Box<dyn Reflect>> {
        value.take().map(|new| *self = new)
    }

    casts! {
        into_any(self: Box<Self>) -> Box<dyn Any> = self;
        as_any(self: &Self) -> &dyn Any = self;
        as_any_mut(self: &mut Self) -> &mut dyn Any = self;
        into_reflect(self: Box<Self>) -> Box<dyn Reflect> = self;
        as_reflect(self: &Self) -> &dyn Reflect = self;
        as_reflect_mut(self: &mut Self) -> &mut dyn Reflect = self;
    }
}
