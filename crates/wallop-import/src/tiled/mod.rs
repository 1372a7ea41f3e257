//! Reads Tiled's XML formats: maps (TMX), tilesets (TSX) and templates (TX).

mod data;
mod library;
mod map;
mod object;
mod properties;
mod tileset;
mod xml;

pub(crate) use map::read;
