//! Entities, as objects.

use wallop::Rect;

use super::definitions::{EntityDefinition, Fit};
use super::level::Reader;
use crate::document::Element;
use crate::error::Error;
use crate::geometry::{Drawing, Outline, Point, Transform, to_pixels};
use crate::limits::details_of_names;
use crate::map::{Crop, Layer, Object, ObjectId, Picture, Region};

impl Reader<'_> {
    /// Reads the entities of the layer that is next to be added.
    pub(super) fn read_entities(
        &mut self,
        element: Element,
        layer: &mut Layer,
        offset: Point,
    ) -> Result<(), Error> {
        for entity in element.items("entityInstances") {
            let definition =
                entity.integer("defUid")?.and_then(|uid| self.definitions.entities.get(&uid));
            let EntityDefinition { size, pivot, fit, is_round } =
                definition.copied().unwrap_or_default();
            let side = |key, axis: usize| Ok(entity.number(key)?.unwrap_or(size[axis]));
            let size = [side("width", 0)?, side("height", 1)?];
            let pivot = entity.numbers("__pivot")?.unwrap_or(pivot);
            let at =
                Transform::IDENTITY.moved(entity.required("px", Element::numbers)?).moved(offset);
            let about_pivot = |size: Point| at.moved([0, 1].map(|axis| -pivot[axis] * size[axis]));

            let outline = if is_round { Outline::Ellipse(size) } else { Outline::Rect(size) };
            let drawing = Drawing { outline, transform: about_pivot(size) };
            entity.fit(self.budget.points(drawing.cut_points()))?;
            let tags = entity.items("__tags").map(|it| it.short(it.text()).map(String::from));
            let object = Object {
                id: Some(ObjectId(self.objects.len() as u32 + 1)),
                iid: entity.label("iid")?.into(),
                class: entity.label("__identifier")?.into(),
                tags: tags.collect::<Result<_, _>>()?,
                properties: self.fields.of(entity)?,
                position: to_pixels(at.apply([0.0, 0.0])),
                ..entity.fit(Object::new(self.layers.len(), drawing, size, entity.written_at()))?
            };
            let names =
                details_of_names(object.tags.iter().chain([&object.class]).map(String::as_str));
            entity.fit(
                self.budget.object(names + object.tags.len() as u64 + object.properties.details()),
            )?;
            self.objects.push(object);
            layer.loose_pictures.extend(self.picture(entity, fit, size, about_pivot)?);
        }
        Ok(())
    }

    fn picture(
        &mut self,
        entity: Element,
        fit: Fit,
        size: Point,
        about_pivot: impl Fn(Point) -> Transform,
    ) -> Result<Option<Picture>, Error> {
        let Some(tile) = entity.member("__tile") else { return Ok(None) };
        // Before 1.0 the rectangle is a list.
        let ([x, y], [w, h]) = match tile.numbers("srcRect")? {
            Some([x, y, w, h]) => ([x, y], [w, h]),
            None => (tile.point(["x", "y"], 0.0)?, tile.point(["w", "h"], 0.0)?),
        };
        let image = tile.integer("tilesetUid")?.and_then(|uid| self.image_of(uid));
        let Some(image) = image.filter(|_| w >= 1.0 && h >= 1.0) else { return Ok(None) };
        let scale = match (fit, [size[0] / w, size[1] / h]) {
            (Fit::Stretch, scale) => scale,
            (Fit::Inside, [x, y]) => [if x < y { x } else { y }; 2],
            (Fit::Unscaled, _) => [1.0; 2],
        };
        let region = Region::Part(Rect::new(x as f32, y as f32, w as f32, h as f32));
        let place = about_pivot([w * scale[0], h * scale[1]]);
        Ok(Some(Crop { image, region }.at(Transform::IDENTITY.scaled(scale).then(place))))
    }
}
