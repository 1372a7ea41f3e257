//! From the bytes of an image file to its pixels, within limits.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};
use wallop_import::{Bitmap, is_sheet, load_sheet_bytes};

use crate::runtime::Image;

/// The most that a graphics card can be counted on to take.
const LONGEST_SIDE: u32 = 1 << 14;
/// While one image is unpacked.
const MOST_BYTES: u64 = 1 << 27;
/// In all the images of a map.
const MOST_PIXELS: u64 = 1 << 26;

/// Why an image is left out. It never quotes the file, which might be anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    Missing,
    NoImage,
    TooLarge,
}

impl Refusal {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Missing => "not found",
            Self::NoImage => "not a sound PNG, JPEG, GIF, BMP, WebP or Aseprite file",
            Self::TooLarge => "too large",
        }
    }
}

impl From<image::ImageError> for Refusal {
    fn from(error: image::ImageError) -> Self {
        if matches!(error, image::ImageError::Limits(_)) { Self::TooLarge } else { Self::NoImage }
    }
}

/// Decodes the images of one map.
#[derive(Default)]
pub(super) struct Decoder {
    pixels: u64,
}

impl Decoder {
    /// `transparent` is a colour to leave out.
    pub(super) fn decode(
        &mut self,
        bytes: &[u8],
        transparent: Option<[u8; 3]>,
    ) -> Result<Image, Refusal> {
        if is_sheet(bytes) {
            return self.first_frame(bytes);
        }
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
        let mut reader = reader.map_err(|_| Refusal::NoImage)?;
        let mut limits = Limits::default();
        limits.max_alloc = Some(MOST_BYTES);
        reader.limits(limits);
        let is_png = reader.format() == Some(ImageFormat::Png);
        let decoder = reader.into_decoder()?;
        let size: [u32; 2] = decoder.dimensions().into();
        if decoder.total_bytes() > MOST_BYTES {
            return Err(Refusal::TooLarge);
        }
        self.spend(size)?;
        // The importer refuses the palettes on which the decoder of PNGs panics.
        let mut rgba = if is_png {
            Bitmap::from_png(bytes).map_err(|_| Refusal::NoImage)?.rgba().to_vec()
        } else {
            DynamicImage::from_decoder(decoder)?.into_rgba8().into_raw()
        };
        if let Some([red, green, blue]) = transparent {
            let pixels = rgba.as_chunks_mut().0.iter_mut();
            pixels.filter(|it| **it == [red, green, blue, 255]).for_each(|it| it[3] = 0);
        }
        Ok(Image::new(size, rgba))
    }

    /// LDtk takes an Aseprite file as a tileset.
    fn first_frame(&mut self, bytes: &[u8]) -> Result<Image, Refusal> {
        let sheet = load_sheet_bytes(bytes).map_err(|_| Refusal::NoImage)?;
        self.spend(sheet.frames()[0].size)?;
        let bitmap = sheet.image(0).map_err(|_| Refusal::NoImage)?;
        Ok(Image::new(bitmap.size(), bitmap.rgba().into()))
    }

    fn spend(&mut self, [width, height]: [u32; 2]) -> Result<(), Refusal> {
        let pixels = u64::from(width) * u64::from(height);
        if width.max(height) > LONGEST_SIDE || self.pixels + pixels > MOST_PIXELS {
            return Err(Refusal::TooLarge);
        }
        self.pixels += pixels;
        if pixels == 0 { Err(Refusal::NoImage) } else { Ok(()) }
    }
}
