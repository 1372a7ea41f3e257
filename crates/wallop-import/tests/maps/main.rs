//! Loads small maps and checks what comes of them.

mod art;
mod conventions;
mod corpus;
#[path = "../common/corpus_folder.rs"]
mod corpus_folder;
mod corrections;
mod encodings;
mod errors;
mod facing;
mod facts;
mod geometry;
mod json;
mod ldtk;
mod level;
mod orientations;
mod projects;
mod references;
mod rules;
mod rules_file;
mod saved;
mod streaming;
mod support;
mod tiled_projects;
