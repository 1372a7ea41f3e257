use png::{ColorType, Decoder, DecodingError, Transformations};

use super::Bitmap;
use crate::error::ErrorKind;

pub(super) fn decode(bytes: &[u8]) -> Result<Bitmap, ErrorKind> {
    if !bytes.starts_with(b"\x89PNG") {
        return Err(ErrorKind::WrongKind { expected: "PNG image" });
    }
    let mut decoder = Decoder::new(bytes);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    // What is left is gray or colour, with alpha, at 8 bits.
    decoder.set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
    let size: [u32; 2] = decoder.read_header_info().map_err(broken)?.size().into();
    Bitmap::count_pixels(size)?;
    let mut reader = decoder.read_info().map_err(broken)?;
    // The decoder panics on such a palette.
    if reader.info().palette.as_ref().is_some_and(|it| it.len() % 3 != 0 || it.len() > 3 * 256) {
        return Err(ErrorKind::Syntax(
            "bad PNG: its palette is not up to 256 whole colours".into(),
        ));
    }
    let mut pixels = vec![0; reader.output_buffer_size()];
    let frame = reader.next_frame(&mut pixels).map_err(broken)?;
    match frame.color_type {
        _ if [frame.width, frame.height] != size => {
            Err(ErrorKind::Syntax("bad PNG: its first frame is not of its own size".into()))
        }
        ColorType::Rgba => Ok(Bitmap::from_rgba(size, pixels)),
        _ => Ok(Bitmap::from_gray(size, pixels)),
    }
}

fn broken(error: DecodingError) -> ErrorKind {
    match error {
        DecodingError::IoError(_) => ErrorKind::cut_short(),
        other => ErrorKind::Syntax(format!("bad PNG: {other}")),
    }
}
