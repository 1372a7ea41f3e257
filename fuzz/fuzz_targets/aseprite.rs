//! Aseprite's own files.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|input: &[u8]| -> Corpus {
    if input.get(4..6) != Some(&[0xE0, 0xA5]) {
        return Corpus::Reject;
    }
    wallop_fuzz::sheets::load(input, &[]);
    Corpus::Keep
});
