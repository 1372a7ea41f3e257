//! What chasers find their way by, kept in step with the world. In here y points down.
//!
//! The [`Survey`] and the [`Graphs`] depend on how the world came about, so they are in the space and
//! roll back with it. The [`Charts`] depend only on the survey, so they are a cache.

mod charts;
mod graphs;
mod survey;

pub(crate) use charts::Charts;
pub(crate) use graphs::Graphs;
pub(crate) use survey::Survey;
