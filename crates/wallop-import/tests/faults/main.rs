//! Files that were once misread or refused. They are in `files`, beside the manifest.

#[rustfmt::skip]
mod files;
