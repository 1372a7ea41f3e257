//! A level's images, once they have loaded.

use bevy_asset::{AssetPath, AssetServer, Assets, Handle};
use bevy_image::Image;
use bevy_math::Vec2;
use wallop_import::{Level, Picture};

use super::batch::Quad;

pub(super) struct Textures {
    /// One for each of the level's images, as its file has it.
    pub(super) files: Vec<Handle<Image>>,
    /// What is shown of each, with its size. One that failed to load has none.
    shown: Vec<Option<(Handle<Image>, Vec2)>>,
}

impl Textures {
    /// `file` is the level's, whose source the images share.
    pub(super) fn load(level: &Level, file: Option<&AssetPath>, server: &AssetServer) -> Self {
        let source = file.map(|it| it.source().clone_owned()).unwrap_or_default();
        let files = level.images().iter().map(|image| {
            server.load(AssetPath::from_path_buf(image.path.clone()).with_source(source.clone()))
        });
        Self { files: files.collect(), shown: Vec::new() }
    }

    /// Returns false while any is still loading.
    pub(super) fn finish(
        &mut self,
        level: &Level,
        server: &AssetServer,
        images: &mut Assets<Image>,
    ) -> bool {
        if self.files.iter().any(|it| server.load_state(it).is_loading()) {
            return false;
        }
        let shown = self.files.iter().zip(level.images()).map(|(file, listed)| {
            // A path that Bevy forbids gives the default handle.
            let image = images.get(file).filter(|_| file.path().is_some())?;
            let (size, keyed) = (image.size_f32(), listed.transparent.map(|key| keyed(image, key)));
            Some((keyed.map_or(file.clone(), |it| images.add(it)), size))
        });
        self.shown = shown.collect();
        true
    }

    pub(super) fn handle(&self, image: usize) -> Option<Handle<Image>> {
        Some(self.shown.get(image)?.as_ref()?.0.clone())
    }

    pub(super) fn quad(&self, picture: &Picture) -> Option<Quad> {
        Some(Quad::new(picture, self.shown.get(picture.image)?.as_ref()?.1))
    }
}

/// A copy in which one colour is clear. Bevy loads any image of 8 bits a channel as RGBA.
fn keyed(image: &Image, key: [u8; 3]) -> Image {
    let (mut image, area) = (image.clone(), image.size().element_product() as usize);
    if let Some(bytes) = image.data.as_mut().filter(|it| it.len() == 4 * area) {
        bytes.chunks_exact_mut(4).filter(|pixel| pixel[..3] == key).for_each(|pixel| pixel.fill(0));
    }
    image
}
