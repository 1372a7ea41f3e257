//! LDtk's projects and external levels.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|input: &[u8]| -> Corpus {
    if !input.windows(4).any(|word| word == b"defs") {
        return Corpus::Reject;
    }
    wallop_fuzz::maps::load(input);
    Corpus::Keep
});
