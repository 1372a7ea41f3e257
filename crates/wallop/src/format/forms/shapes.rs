//! Shapes and poses.

use crate::checksum::Checksum;
use crate::geometry::{CutContents, CutForm, Geometry, Pose, Shape};
use crate::math::Vec2;

record! {
    #[defaults(Self::default())]
    #[marked(turn)]
    Pose as "Pose" {
        pivot: Vec2,
        scale: Vec2,
        turn: f32,
        at: Vec2,
    }
}

checksum! { Shape { bounds, geometry, } }
bare!(Pose);
versioned!(Shape);

impl Checksum for Geometry {
    fn checksum(&self) -> u64 {
        match self {
            Self::Cut { checksum, form: _, pieces: _, tops: _, sturdiness: _ } => *checksum,
            Self::Mask { mask, transform } => (3, mask, transform).checksum(),
            Self::Compound { parts } => (4, parts).checksum(),
        }
    }
}

#[cfg(feature = "serde")]
pub(super) mod saved {
    use alloc::sync::Arc;
    use alloc::vec::Vec;

    use serde::{Deserializer, Serializer};

    use super::{CutForm, Geometry, Shape};
    use crate::error::Error;
    use crate::format::forms::math::saved::SavedTransform;
    use crate::format::wire;
    use crate::format::wire::{Saved, ensure};
    use crate::geometry::Mask;
    use crate::math::{Bounds, Transform, Units, size_to_units};

    // A shape whose parts, if it is a compound, are `Part`s. So the forms cannot nest without end.
    saved_struct! {
        Placed<Part> as "Placed" {
            corner: Units,
            size: Units,
            geometry: Option<Inside<Part>>,
        }
    }

    /// Relative to the top-left corner of the bounds.
    pub(crate) enum Inside<Part> {
        Capsule {
            ends: [Units; 2],
            radius: i64,
        },
        /// The pieces are kept, since another release might cut the outlines otherwise.
        Polygon {
            outlines: Vec<Vec<Units>>,
            pieces: Vec<Vec<Units>>,
        },
        Chain {
            points: Vec<Units>,
        },
        Mask {
            mask: Mask,
            transform: SavedTransform,
        },
        Compound {
            parts: Vec<Part>,
        },
    }

    enum_form! {
        Inside<Part> as "Inside" {
            Capsule { ends: [Units; 2], radius: i64 },
            Polygon { outlines: Vec<Vec<Units>>, pieces: Vec<Vec<Units>> },
            Chain { points: Vec<Units> },
            Mask { mask: Mask, transform: SavedTransform },
            Compound { parts: Vec<Part> },
        }
    }

    pub(crate) enum NoPart {}

    impl wire::Form for NoPart {
        fn write<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
            match *self {}
        }

        fn read<'de, D: Deserializer<'de>>(_: D, _: u32) -> Result<Self, D::Error> {
            Err(wire::damaged(Error::Invalid { argument: "parts", expected: "no compounds" }))
        }
    }

    pub(crate) type SavedShape = Placed<Placed<NoPart>>;
    pub(crate) type SavedGeometry = Inside<Placed<NoPart>>;

    pub(crate) trait ShapeForm: Sized {
        fn of(shape: &Shape) -> Self;
        fn load(self) -> Result<Shape, Error>;
    }

    impl ShapeForm for NoPart {
        fn of(_: &Shape) -> Self {
            unreachable!("no part of a compound is a compound")
        }

        fn load(self) -> Result<Shape, Error> {
            match self {}
        }
    }

    impl<Part: ShapeForm> ShapeForm for Placed<Part> {
        fn of(shape: &Shape) -> Self {
            let Shape { bounds, geometry } = shape;
            let (corner, size) = (bounds.min, bounds.size_units());
            Self { corner, size, geometry: geometry.as_deref().map(Inside::of) }
        }

        fn load(self) -> Result<Shape, Error> {
            let bounds =
                Bounds::sized(self.corner.relative("corner")?, size_to_units(self.size, "size")?);
            match self.geometry {
                None => Ok(Shape { bounds, geometry: None }),
                Some(inside) => inside.load()?.put_in(bounds),
            }
        }
    }

    impl<Part: ShapeForm> Inside<Part> {
        pub(crate) fn of(geometry: &Geometry) -> Self {
            match geometry {
                &Geometry::Cut { form: CutForm::Capsule { ends, radius }, .. } => {
                    Self::Capsule { ends, radius }
                }
                Geometry::Cut { form: CutForm::Polygon { outlines }, pieces, .. } => {
                    Self::Polygon { outlines: outlines.clone(), pieces: pieces.outlines() }
                }
                Geometry::Cut { form: CutForm::Chain { points }, .. } => {
                    Self::Chain { points: points.clone() }
                }
                Geometry::Mask { mask, transform } => {
                    Self::Mask { mask: mask.clone(), transform: transform.save() }
                }
                Geometry::Compound { parts } => {
                    Self::Compound { parts: parts.iter().map(Part::of).collect() }
                }
            }
        }

        pub(crate) fn load(self) -> Result<Loaded, Error> {
            let (bounds, geometry) = match self {
                Self::Capsule { ends, radius } => {
                    size_to_units(Units::splat(radius), "radius")?;
                    (round(&ends)?.padded(radius), Geometry::capsule(ends, radius))
                }
                Self::Polygon { outlines, pieces } => {
                    let bounds = round(outlines.iter().flatten())?;
                    let is_sound = outlines.iter().chain(&pieces).all(|it| !it.is_empty())
                        && round(pieces.iter().flatten())? == bounds;
                    ensure(is_sound, "pieces", "those of the outlines")?;
                    (bounds, Geometry::polygon(outlines, &pieces))
                }
                Self::Chain { points } => {
                    ensure(points.len() > 1, "points", "at least two")?;
                    (round(&points)?, Geometry::chain(points))
                }
                Self::Mask { mask, transform } => {
                    let pixels = Bounds::sized(Units::ZERO, mask.size_units());
                    let transform = Transform::load(transform, &pixels)?;
                    (transform.bounds_of(&pixels), Geometry::Mask { mask, transform })
                }
                Self::Compound { parts } => {
                    let parts = parts.into_iter().map(Part::load).collect::<Result<Vec<_>, _>>()?;
                    let bounds = parts.iter().map(Shape::bounds).reduce(Bounds::union);
                    (
                        bounds.ok_or(Error::NoArea { argument: "parts" })?,
                        Geometry::Compound { parts },
                    )
                }
            };
            Ok(Loaded { bounds, geometry: Arc::new(geometry) })
        }
    }

    /// The bounds of some points that are relative to a shape's corner.
    fn round<'a>(points: impl IntoIterator<Item = &'a Units>) -> Result<Bounds, Error> {
        let bounds = Bounds::round(points.into_iter().copied());
        let bounds = bounds.ok_or(Error::NoArea { argument: "points" })?;
        size_to_units(bounds.min, "points")?;
        size_to_units(bounds.max, "points").map(|_| bounds)
    }

    /// Geometry that has been checked, with the room that it takes up.
    pub(crate) struct Loaded {
        bounds: Bounds,
        geometry: Arc<Geometry>,
    }

    impl Loaded {
        pub(crate) fn put_in(&self, bounds: Bounds) -> Result<Shape, Error> {
            ensure(self.bounds.moved(bounds.min) == bounds, "bounds", "those of the geometry")?;
            Ok(Shape { bounds, geometry: Some(self.geometry.clone()) })
        }
    }

    impl Saved for Shape {
        type Form = SavedShape;

        fn save(&self) -> SavedShape {
            Placed::of(self)
        }

        fn load(form: SavedShape) -> Result<Self, Error> {
            let shape = form.load()?;
            shape.bounds.within_range("corner").map(|_| shape)
        }
    }
}

impl Checksum for CutContents<'_> {
    fn checksum(&self) -> u64 {
        let Self { form, pieces } = self;
        match form {
            CutForm::Capsule { ends, radius } => (0, ends, radius).checksum(),
            CutForm::Polygon { outlines } => (1, outlines, pieces.corners()).checksum(),
            CutForm::Chain { points } => (2, points).checksum(),
        }
    }
}
