//! The JSON that Aseprite exports. Its image, `sheet.png`, may follow a NUL byte.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|input: &[u8]| -> Corpus {
    if !input.contains(&b'{') {
        return Corpus::Reject;
    }
    wallop_fuzz::sheets::load_text(input);
    Corpus::Keep
});
