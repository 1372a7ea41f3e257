//! The built-in games. Each is a state that ticks, and a view of it.

pub(crate) mod brawler;
pub(crate) mod ghost;
pub(crate) mod platformer;
pub(crate) mod shooter;

pub(crate) use brawler::Session;
pub(crate) use platformer::Poster;
