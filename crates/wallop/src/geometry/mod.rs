//! Shapes, the convex pieces that they are cut into, and which of their faces block.

mod convex;
mod mask;
mod one_way;
mod shape;
mod silhouette;
mod slope_limit;
mod view;

pub(crate) use convex::{
    ColumnHeight, Convex, CornerBuffer, Envelope, FirstEntry, Ground, Hull, Interval, MOST_CORNERS,
    MinkowskiDifference, SeparatingAxis, Sides, SlantedEdge, edges, slab_entry,
};
pub(crate) use mask::{Chord, Paint, PixelChunk};
pub use mask::{Island, Mask};
#[cfg(feature = "serde")]
pub(crate) use mask::{SIDE, bits_between, check_size};
pub(crate) use one_way::{OneWay, PlatformEnd, TopLine};
pub use shape::{AsPosed, Figure, Pose, Posed, Shape, ToShape};
pub(crate) use shape::{
    Content, CutContents, CutForm, GO_ON, Geometry, Hinge, Hulls, STOP, ShapeView,
};
pub(crate) use silhouette::Silhouette;
pub(crate) use slope_limit::SlopeLimit;
pub use slope_limit::Surface;
pub use view::View;
