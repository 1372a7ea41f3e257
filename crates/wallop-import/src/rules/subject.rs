use std::iter;

use super::names::Place;
use crate::map::{Layer, Map, MapTile, Object, Properties, TileShape};

/// What a rule is asked about: a tile in a cell or an object, or one of the shapes of its tile.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) holder: Holder<'a>,
    pub(crate) shape: Option<&'a TileShape>,
    pub(crate) layer: usize,
    pub(crate) all_layers: &'a [Layer],
}

#[derive(Clone, Copy)]
pub(crate) enum Holder<'a> {
    Cell(&'a MapTile),
    Object(&'a Object),
}

/// All that an editor lets one write on a thing.
#[derive(Clone, Copy)]
pub(crate) struct Label<'a> {
    pub(crate) name: &'a str,
    pub(super) class: &'a str,
    pub(super) place: Place,
    tags: &'a [String],
    pub(crate) properties: &'a Properties,
}

impl<'a> Holder<'a> {
    pub(crate) fn tile(self) -> Option<&'a MapTile> {
        match self {
            Self::Cell(tile) => Some(tile),
            Self::Object(object) => object.tile(),
        }
    }

    pub(super) fn object(self) -> Option<&'a Object> {
        match self {
            Self::Cell(_) => None,
            Self::Object(object) => Some(object),
        }
    }
}

impl<'a> Subject<'a> {
    /// Each distinct tile of each layer, and each object that is a shape.
    pub(super) fn all(map: &'a Map) -> impl Iterator<Item = Self> {
        let cells = (0..map.layers.len()).flat_map(|layer| Self::in_cells(map, layer));
        let objects = map.objects.iter().filter(|object| object.is_shape());
        cells.chain(objects.map(|it| Self {
            holder: Holder::Object(it),
            shape: None,
            layer: it.layer,
            all_layers: &map.layers,
        }))
    }

    /// The distinct tiles of one layer, in the order of its palette.
    pub(super) fn in_cells(map: &'a Map, layer: usize) -> impl Iterator<Item = Self> {
        let holders = map.layers[layer].cells.palette.iter().map(|it| Holder::Cell(&it.tile));
        holders.map(move |holder| Self { holder, shape: None, layer, all_layers: &map.layers })
    }

    /// The label of the shape, if any, and then that of its tile or object.
    pub(crate) fn own_labels(self) -> impl Iterator<Item = Label<'a>> {
        let shape = self.shape.map(|it| Label::new(&it.name, &it.class, &it.properties));
        shape.into_iter().chain([match self.holder {
            Holder::Cell(it) => Label {
                tags: &it.tags,
                place: Place::Scenery,
                ..Label::new("", &it.class, &it.properties)
            },
            Holder::Object(it) => {
                Label { tags: &it.tags, ..Label::new(&it.name, &it.class, &it.properties) }
            }
        }])
    }

    /// The index of its layer, and then those of the groups round that.
    pub(super) fn layers(self) -> impl Iterator<Item = usize> {
        iter::successors(Some(self.layer), move |&layer| self.all_layers[layer].parent)
    }

    pub(super) fn layer_labels(self) -> impl Iterator<Item = Label<'a>> {
        self.layers().map(move |layer| Label::of_layer(&self.all_layers[layer]))
    }
}

impl<'a> Label<'a> {
    fn new(name: &'a str, class: &'a str, properties: &'a Properties) -> Self {
        Self { name, class, place: Place::Object, tags: &[], properties }
    }

    pub(crate) fn classes(self) -> impl Iterator<Item = &'a str> {
        iter::once(self.class).chain(self.tags.iter().map(String::as_str))
    }

    pub(super) fn of_layer(layer: &'a Layer) -> Self {
        Self { place: Place::Scenery, ..Self::new(&layer.name, &layer.class, &layer.properties) }
    }
}
