//! The view from above. The scenery is grown by the walker's own shape, so the walker is a point,
//! and whatever way a point can go fits it.

mod flow;
mod footprint;
mod obstacles;
mod path;
mod roadmap;
mod sight;
mod way_out;

pub use flow::FlowField;
pub use footprint::Footprint;
pub use path::Path;
pub use roadmap::Roadmap;
