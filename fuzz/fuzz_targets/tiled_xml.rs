//! Tiled's maps, tilesets and templates in XML.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|input: &[u8]| -> Corpus {
    if !input.contains(&b'<') {
        return Corpus::Reject;
    }
    wallop_fuzz::maps::load(input);
    Corpus::Keep
});
