//! Slices and layers by their names, whether or not they are one of the kinds of box.

use wallop::Boxes;

use super::Sheet;
use super::finding::{Origin, SheetFinding};
use super::user_data::UserData;
use crate::error::{Error, ErrorKind};
use crate::limits::BOX_PIXELS;

impl Sheet {
    /// The slices and layers called `name`, such as `parry`, as boxes in one frame, relative to its
    /// pivot. For a frame of a clip, pass its [`ClipFrame::picture`](wallop::ClipFrame::picture).
    pub fn boxes(&self, name: &str, frame: usize) -> Result<Boxes, Error> {
        let (own, refusal) = (self.frame(frame)?, |kind| self.art.error(kind));
        let is_taken = |origin| {
            self.findings
                .iter()
                .any(|it| matches!(it, SheetFinding::Boxes { origin: it, .. } if *it == origin))
        };
        let mut shapes: Vec<_> =
            own.boxes.iter().filter(|it| *it.name == *name).map(|it| it.shape.clone()).collect();
        let slices: Vec<_> = self.slices.iter().filter(|it| it.name == name).collect();
        let layers: Vec<_> = self.layer_facts.iter().filter(|it| it.name == name).collect();
        let mut all_boxes = self.frames.iter().flat_map(|it| &it.boxes);
        if slices.is_empty() && layers.is_empty() && !all_boxes.any(|it| *it.name == *name) {
            return Err(refusal(ErrorKind::invalid("name", name, "that of a slice, layer or box")));
        }
        if slices.is_empty() && layers.iter().any(|it| !it.is_apart) {
            return Err(refusal(not_apart(name)));
        }
        let mut areas = Vec::new();
        if !is_taken(Origin::Slice(name.into())) {
            let places = slices.iter().flat_map(|it| it.places(self.frames.len(), true));
            areas.extend(places.filter(|it| it.1.contains(&frame)).map(|it| it.0));
        }
        // The cels that were taken as boxes are no longer among the art.
        let (mut pixels, mut gaps) = (0, 0);
        for cel in self.art.cels[frame]
            .iter()
            .filter(|it| it.layer.is_some_and(|it| self.layers[it] == name))
        {
            BOX_PIXELS.spend(&mut pixels, cel.cost()).map_err(refusal)?;
            areas.extend(self.art.areas(cel, own.size, &mut gaps)?);
        }
        for area in areas {
            shapes.push(own.shape_of(area).map_err(|cause| refusal(cause.into()))?);
        }
        Ok(shapes.into_iter().fold(Boxes::new(), |boxes, shape| boxes.with(name, shape)))
    }

    /// The user data of the lowest layer or group of this name.
    pub fn layer_data(&self, layer: &str) -> Option<&UserData> {
        self.layer_facts.iter().find(|it| it.name == layer).map(|it| &*it.data)
    }

    /// The user data of a cel, if it has any.
    pub fn cel_data(&self, layer: &str, frame: usize) -> Option<&UserData> {
        let mut layers = self.layer_facts.iter().filter(|it| it.name == layer);
        layers.find_map(|it| it.cel_data.get(&frame)).map(|it| &**it)
    }
}

pub(super) fn not_apart(layer: &str) -> ErrorKind {
    let lost = format!("the layer {layer:?} is merged with the others");
    ErrorKind::LostInExport { lost, remedy: "export it with Split Layers" }
}
