//! What changed between two pictures, as one frame of a GIF.

use gif::{DisposalMethod, Frame};

use crate::runtime::canvas::Pixmap;

/// The index that leaves a pixel as it was.
const KEEP: u8 = 0;

/// The frame that turns `before` into `after`.
pub(super) fn between(before: &Pixmap, after: &Pixmap) -> Frame<'static> {
    let mut palette = Palette(vec![[0; 4]]);
    let (mut index, mut ink) = (KEEP, None);
    let pixels = before.pixels().iter().zip(after.pixels());
    let indices = pixels.map(|(&old, &new)| {
        // Long runs pack best, so a run of colour goes on over pixels that have that colour already.
        if ink != Some(new) {
            (index, ink) =
                if old == new { (KEEP, None) } else { (palette.index_of(new), Some(new)) };
        }
        index
    });
    Frame {
        width: after.width(),
        height: after.height(),
        buffer: indices.collect(),
        palette: Some(palette.0.iter().flat_map(|color| &color[..3]).copied().collect()),
        transparent: Some(KEEP),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    }
}

/// The colours of one frame, exact until there are more than a GIF can hold.
struct Palette(Vec<[u8; 4]>);

impl Palette {
    fn index_of(&mut self, color: [u8; 4]) -> u8 {
        let inks = self.0.iter().zip(0..=u8::MAX).skip(1);
        if let Some((_, index)) = inks.clone().find(|(ink, _)| **ink == color) {
            return index;
        }
        if let Ok(index) = u8::try_from(self.0.len()) {
            self.0.push(color);
            return index;
        }
        let distance = |ink: &[u8; 4]| -> u32 {
            ink.iter().zip(color).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        inks.min_by_key(|(ink, _)| distance(ink)).map_or(KEEP, |(_, index)| index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_palette_gives_the_nearest_colour() {
        let mut palette = Palette(vec![[0; 4]]);
        for red in 0..255 {
            assert_eq!(palette.index_of([red, 0, 0, 255]), red + 1);
        }
        assert_eq!(palette.index_of([40, 3, 0, 255]), 41);
    }
}
