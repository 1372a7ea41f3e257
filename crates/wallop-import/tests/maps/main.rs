//! Loads small maps and checks what comes of them.

mod conventions;
mod corpus;
mod encodings;
mod errors;
mod geometry;
mod level;
mod rules;
mod support;
