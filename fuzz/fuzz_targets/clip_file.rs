//! Clip files. Their image, `sheet.png`, may follow a NUL byte.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| wallop_fuzz::sheets::load_text(input));
