//! PNGs and masks.

use wallop::Mask;
use wallop_import::{Bitmap, ErrorKind, load_mask, load_sheet_bytes};

use crate::drawing;
use crate::writer::*;

/// Samples of `depth` bits as one row with no filter.
fn row(depth: u8, samples: &[u16]) -> Vec<u8> {
    let bits = samples
        .iter()
        .flat_map(|sample| (0..depth).rev().map(move |bit| (sample >> bit & 1) as u8));
    let byte = |bits: &[u8]| bits.iter().zip((0..8).rev()).map(|(bit, place)| bit << place).sum();
    [0].into_iter().chain(Vec::from_iter(bits).chunks(8).map(byte)).collect()
}

#[test]
fn every_colour_type_and_depth_gives_its_alpha() {
    let types: [(u8, &[u8]); 5] =
        [(0, &[1, 2, 4, 8, 16]), (2, &[8, 16]), (3, &[1, 2, 4, 8]), (4, &[8, 16]), (6, &[8, 16])];
    for (color, depth) in
        types.into_iter().flat_map(|(color, depths)| depths.iter().map(move |&it| (color, it)))
    {
        let full = u16::MAX >> (16 - depth);
        let (samples, clear): (&[u16], &[u8]) = match color {
            0 => (&[full, 0], &[0, 0]),
            2 => (&[full, full, full, 0, 0, 0], &[0; 6]),
            3 => (&[1, 0], &[0]),
            4 => (&[full, full, 0, 0], &[]),
            _ => (&[full, full, full, full, 0, 0, 0, 0], &[]),
        };
        let palette = (color == 3).then_some(("PLTE", &[0, 0, 0, 255, 255, 255][..]));
        for is_keyed in [false, !clear.is_empty()] {
            let extra =
                Vec::from_iter(palette.into_iter().chain(is_keyed.then_some(("tRNS", clear))));
            let (left, right) = samples.split_at(samples.len() / 2);
            // Interlaced, the two pixels come in the first pass and the sixth.
            for (interlace, rows) in
                (0..).zip([row(depth, samples), [row(depth, left), row(depth, right)].concat()])
            {
                let image =
                    Bitmap::from_png(png_of([2, 1], [depth, color, interlace], &extra, &rows))
                        .unwrap();
                let alpha = if is_keyed || clear.is_empty() { 0 } else { 255 };
                assert_eq!(
                    image.rgba(),
                    [255, 255, 255, 255, 0, 0, 0, alpha],
                    "type {color}, {depth} bits"
                );
            }
        }
    }
}

#[test]
fn a_mask_has_the_pixels_of_at_least_the_threshold() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ghost.png");
    assert!(load_mask(&path, 1).unwrap_err().missing_file().is_some());
    std::fs::write(&path, png_of([3, 1], [8, 4, 0], &[], &[0, 9, 99, 9, 100, 9, 255])).unwrap();
    assert_eq!(load_mask(&path, 100).unwrap(), Mask::from_fn(3, 1, |x, _| x > 0).unwrap());
}

#[test]
fn a_mask_comes_from_a_rectangle_or_from_a_frame() {
    let diagonal = Mask::from_fn(2, 2, |x, y| x == y).unwrap();
    let image = Bitmap::from_png(png("### ##. #.#")).unwrap();
    let part = image.crop([1, 1, 2, 2]).unwrap();
    assert_eq!((drawing(&part), part.to_mask(1).unwrap()), ("#. .#".into(), diagonal.clone()));
    for outside in [[2, 0, 2, 1], [0, 3, 1, 1], [u32::MAX; 4]] {
        assert!(matches!(
            image.crop(outside),
            Err(wallop::Error::Invalid { argument: "rect", .. })
        ));
    }
    let frames = [vec![layer("art", VISIBLE)], vec![cel(0, [-1, 0], "##. ..#")]];
    assert_eq!(load_sheet_bytes(sprite([2, 2], &frames)).unwrap().mask(1, 128).unwrap(), diagonal);
}

#[test]
fn a_broken_or_huge_image_is_refused() {
    let refusal = |bytes: &[u8]| Bitmap::from_png(bytes).unwrap_err().kind;
    for size in [[8192, 4097], [65_537, 1], [i32::MAX as u32; 2]] {
        assert!(matches!(refusal(&png_of(size, [8, 6, 0], &[], &[])), ErrorKind::TooLarge { .. }));
    }
    assert!(matches!(refusal(b"GIF89a"), ErrorKind::WrongKind { .. }));
    assert_eq!(refusal(&png("## ##")[..45]).to_string(), "the file is cut short");
    assert!(matches!(refusal(&png_of([2, 2], [8, 6, 0], &[], &[0; 9])), ErrorKind::Syntax(_)));
}

#[test]
fn a_palette_with_part_of_a_colour_or_too_many_is_refused() {
    for length in [4, 3 * 257] {
        let png = png_of([2, 1], [8, 3, 0], &[("PLTE", &vec![0; length])], &row(8, &[0, 0]));
        assert!(Bitmap::from_png(png).unwrap_err().to_string().contains("palette"));
    }
}
