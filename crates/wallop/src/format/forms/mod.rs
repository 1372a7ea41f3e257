//! The list of each type that has a checksum or is saved.
//!
//! Most types are saved as they are listed. The others go through a plainer struct, which is in a
//! module `saved` below their list, along with the checks on what is read.

#![cfg_attr(
    not(feature = "serde"),
    allow(unused_imports, reason = "a list may name a type only to save it")
)]

mod arena;
mod clips;
mod events;
pub(crate) mod fighter;
mod handles;
mod horde;
mod loose;
mod masks;
pub(crate) mod math;
mod mechanisms;
mod platformer;
pub(crate) mod shapes;
mod shots;
#[cfg(feature = "serde")]
mod tables;
mod tiles;
mod world;
