//! PNGs, and the masks that are made of them. `png` skips its checksums when it is fuzzed.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| match wallop_import::Bitmap::from_png(input) {
    Ok(image) => wallop_fuzz::sheets::check(&image),
    Err(error) => wallop_fuzz::assert_plain(&error),
});
