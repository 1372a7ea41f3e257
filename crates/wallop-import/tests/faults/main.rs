//! Files that were once misread or refused. They are in `files`, beside the manifest.

#[allow(clippy::useless_conversion, reason = "it does not depend on the type of a duration")]
#[rustfmt::skip]
mod files;
