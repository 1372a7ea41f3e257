//! Sheets and images: Aseprite's files, its exported JSON, clip files and PNGs.

mod aseprite;
mod clip_files;
mod corpus;
#[path = "../common/corpus_folder.rs"]
mod corpus_folder;
mod export;
mod export_options;
mod images;
mod limits;
mod user_data;
mod writer;

use wallop::{Clip, Rect};
use wallop_import::{Bitmap, Sheet, load_sheet_bytes};

/// A frame's boxes, each as its kind, name and rectangle in the picture.
fn boxes(sheet: &Sheet, frame: usize) -> Vec<String> {
    let frame = &sheet.frames()[frame];
    let boxes = frame.boxes.iter().map(|it| {
        let Rect { x, y, w, h } = it.shape.bounds().rect();
        format!("{} {} {},{} {w}x{h}", it.kind, it.name, x + frame.pivot.x, y + frame.pivot.y)
    });
    boxes.collect()
}

fn findings(sheet: &Sheet) -> Vec<String> {
    sheet.findings().iter().map(ToString::to_string).collect()
}

fn pictures(clip: &Clip) -> Vec<u32> {
    clip.frames().iter().map(|frame| frame.picture).collect()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    load_sheet_bytes(file).unwrap_err().to_string()
}

/// Rows of `#` and `.`, parted by spaces.
fn drawing(image: &Bitmap) -> String {
    let rows = image.rgba().as_chunks::<4>().0.chunks(image.size()[0] as usize);
    let row = |row: &[[u8; 4]]| row.iter().map(|it| if it[3] > 0 { '#' } else { '.' }).collect();
    rows.map(row).collect::<Vec<String>>().join(" ")
}
