use wallop_import::{Bitmap, MemoryFiles, SheetLoader};

use crate::assert_plain;

const FRAMES_DRAWN: usize = 3;
/// Larger pictures take the same paths, only more slowly.
const PIXELS_DRAWN: u64 = 1 << 16;

/// Loads a sheet in JSON or TOML, whose image may follow a NUL byte.
pub fn load_text(input: &[u8]) {
    let mut parts = input.splitn(2, |&byte| byte == 0);
    load(parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
}

/// Loads a sheet that may refer to `sheet.png`, and asks of it all that a game would.
pub fn load(sheet: &[u8], image: &[u8]) {
    let loader = SheetLoader::new().resolver(MemoryFiles::new().with("sheet.png", image));
    let sheet = match loader.load_bytes(sheet) {
        Ok(sheet) => sheet,
        Err(error) => return assert_plain(&error),
    };
    let mut tagged = sheet.tags().iter().flat_map(|tag| &sheet.frames()[tag.frames.clone()]);
    assert!(tagged.all(|frame| !frame.is_left_out));
    sheet.findings().iter().for_each(assert_plain);
    match sheet.to_clips() {
        Ok(clips) => assert!(sheet.tags().iter().all(|tag| clips.get(&tag.name).is_ok())),
        Err(error) => assert_plain(&error),
    }
    let slices = sheet.slices().iter().map(|it| &it.name);
    for name in slices.chain(sheet.layers()).take(FRAMES_DRAWN) {
        sheet.boxes(name, 0).map_err(|error| assert_plain(&error)).ok();
    }
    for (index, frame) in sheet.frames().iter().enumerate().take(FRAMES_DRAWN) {
        if frame.size.map(u64::from).iter().product::<u64>() > PIXELS_DRAWN {
            continue;
        }
        match sheet.image(index) {
            Ok(image) => {
                assert_eq!(image.size(), frame.size);
                check(&image);
            }
            Err(error) => assert_plain(&error),
        }
    }
}

/// A picture has all its pixels, and its mask has those that are opaque enough.
pub fn check(image: &Bitmap) {
    let [width, height] = image.size();
    assert_eq!(image.rgba().len() as u64, 4 * u64::from(width) * u64::from(height));
    let Ok(mask) = image.to_mask(128) else { return };
    for (index, pixel) in (0..).zip(image.rgba().chunks(4)).step_by(61) {
        let [x, y] = [index % width, index / width];
        assert_eq!(mask.get(x as _, y as _), pixel[3] >= 128);
    }
}
