//! A level as its editor shows it.

mod decode;

use std::ops::RangeInclusive;
use std::sync::Arc;

use wallop::{Rect, Vec2};
use wallop_import::{ErrorKind, Layer, Level, Loader, Picture};

use decode::{Decoder, Refusal};

use super::describe::{counted, some_of};
use crate::runtime::debug_draw::palette;
use crate::runtime::{Canvas, Color, Image, Lens, RectExt, Stamp};

/// On the canvas. An image that repeats more often than this is stretched instead.
const SHORTEST_REPEAT: f32 = 4.0;

#[derive(Debug)]
pub(crate) struct LevelArt {
    level: Level,
    /// One for each of the level's images.
    images: Vec<Result<Arc<Image>, Refusal>>,
}

/// What the art is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Showing {
    /// Layers scroll at their own speeds.
    InPlay,
    /// Layers lie where they collide, and a tile with no image shows as a faint patch.
    AsPlan,
}

impl LevelArt {
    /// Images that cannot be had are left out.
    pub(crate) fn load(level: &Level, loader: &Loader) -> Self {
        let mut decoder = Decoder::default();
        let images = level.images().iter().map(|image| {
            let bytes = loader.read_image(image).map_err(|error| match error.kind {
                _ if error.missing_file().is_some() => Refusal::Missing,
                ErrorKind::Unreadable(cause)
                    if cause.kind() == std::io::ErrorKind::FileTooLarge =>
                {
                    Refusal::TooLarge
                }
                _ => Refusal::NoImage,
            })?;
            decoder.decode(&bytes, image.transparent).map(Arc::new)
        });
        Self { level: level.clone(), images: images.collect() }
    }

    /// Whether there is no image to show.
    pub(crate) fn is_blank(&self) -> bool {
        self.images.iter().all(Result::is_err)
    }

    /// A line for each reason that images were left out.
    pub(crate) fn notes(&self) -> impl Iterator<Item = String> {
        [Refusal::Missing, Refusal::NoImage, Refusal::TooLarge].into_iter().filter_map(|refusal| {
            let all = self.level.images().iter().zip(&self.images);
            let refused = all.filter(|(_, it)| it.as_ref().err() == Some(&refusal));
            let names: Vec<_> = refused
                .map(|(it, _)| format!("{:?}", it.path.file_name().unwrap_or_default()))
                .collect();
            let (count, why) = (counted(names.len(), "image"), refusal.words());
            (!names.is_empty()).then(|| format!("{count} {why}: {}", some_of(names.iter())))
        })
    }

    pub(crate) fn draw(&self, canvas: &mut dyn Canvas, lens: &Lens, showing: Showing) {
        let bounds = self.level.bounds().rect();
        if let Some(background) = self.level.background().filter(|_| !self.is_blank()) {
            canvas.rect(lens.rect(bounds), Color(background));
        }
        let from_corner = lens.visible.center() - Vec2::new(bounds.x, bounds.y);
        for layer in self.level.layers().iter().filter(|layer| layer.visible) {
            let mut lens = *lens;
            if showing == Showing::InPlay {
                lens.visible.x -= from_corner.x * (1.0 - layer.style.parallax.x);
                lens.visible.y -= from_corner.y * (1.0 - layer.style.parallax.y);
            }
            for picture in layer.pictures(lens.visible) {
                match &self.images[picture.image] {
                    Ok(image) => draw_picture(canvas, &lens, layer, &picture, image),
                    Err(_) if showing == Showing::AsPlan => {
                        let Rect { w, h, .. } = picture.source(Vec2::ZERO);
                        canvas.fill(
                            &corners(&lens, &picture, Rect::new(0.0, 0.0, w, h)),
                            palette::NO_IMAGE,
                        );
                    }
                    Err(_) => {}
                }
            }
        }
    }
}

fn draw_picture(
    canvas: &mut dyn Canvas,
    lens: &Lens,
    layer: &Layer,
    picture: &Picture,
    image: &Arc<Image>,
) {
    let wanted = picture.source(image.size());
    let source = wanted.clipped(Rect::new(0.0, 0.0, image.size().x, image.size().y));
    if source.w <= 0.0 || source.h <= 0.0 {
        return;
    }
    let part = Rect { x: source.x - wanted.x, y: source.y - wanted.y, ..source };
    let corners = corners(lens, picture, part);
    let fading = Color::hex(0xffffff).opacity(layer.style.opacity * picture.opacity);
    let stamp = Stamp { source, corners, tint: Color(layer.style.tint).times(fading) };
    if layer.style.repeats == [false; 2] {
        return canvas.image(image, stamp);
    }
    let (first, size, room) = (corners[0], corners[2] - corners[0], canvas.size());
    let columns = Repeats::new(layer.style.repeats[0], first.x, size.x, room.x);
    for (y, h) in Repeats::new(layer.style.repeats[1], first.y, size.y, room.y).copies() {
        for (x, w) in columns.copies() {
            canvas.image(image, Stamp { corners: Rect::new(x, y, w, h).corners(), ..stamp });
        }
    }
}

/// Where the corners of a part of a picture go on the canvas.
fn corners(lens: &Lens, picture: &Picture, part: Rect) -> [Vec2; 4] {
    let [a, b, c, d, e, f] = picture.transform;
    let origin = lens.point(Vec2::new(e, f));
    part.corners().map(|Vec2 { x, y }| origin + Vec2::new(a * x + c * y, b * x + d * y) * lens.zoom)
}

/// The copies of an image layer along one axis of the canvas.
struct Repeats {
    start: f32,
    length: f32,
    indices: RangeInclusive<u32>,
}

impl Repeats {
    fn new(repeats: bool, start: f32, length: f32, room: f32) -> Self {
        if !repeats {
            Self { start, length, indices: 0..=0 }
        } else if length >= SHORTEST_REPEAT {
            let indices = 0..=(room / length) as u32 + 1;
            Self { start: start.rem_euclid(length) - length, length, indices }
        } else {
            Self { start: 0.0, length: room, indices: 0..=0 }
        }
    }

    /// The start and length of each.
    fn copies(&self) -> impl Iterator<Item = (f32, f32)> {
        self.indices.clone().map(|index| (self.start + index as f32 * self.length, self.length))
    }
}
