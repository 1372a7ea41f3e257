//! The layers that `meta` lists, and any more that the names of the entries give away.

use std::collections::HashMap;
use std::sync::Arc;

use super::user_data;
use crate::document::Element;
use crate::error::{Error, ErrorKind};
use crate::limits::SHEET_LAYERS;
use crate::sheet::sprite::SpriteLayer;

#[derive(Clone, Default)]
pub(super) struct Layers {
    pub(super) list: Vec<SpriteLayer>,
    /// Those that are no groups, from the bottom up.
    by_name: HashMap<String, Vec<usize>>,
}

impl Layers {
    pub(super) fn read<'a>(listed: impl Iterator<Item = Element<'a>>) -> Result<Self, Error> {
        let (mut list, mut path) = (Vec::<SpriteLayer>::new(), Vec::<usize>::new());
        for layer in listed {
            layer.fit(SHEET_LAYERS.check(list.len() as u64 + 1))?;
            // A group comes before what it holds. Only layers of pixels have an opacity.
            let name = layer.attribute("group");
            let depth = path.iter().rposition(|&it| Some(&*list[it].name) == name);
            path.truncate(depth.map_or(0, |it| it + 1));
            let earlier = || list.iter().rposition(|it| Some(&*it.name) == name);
            let group = path.last().copied().or_else(|| name.and_then(|_| earlier()));
            group.inspect(|&it| list[it].is_group = true);
            path.extend(layer.member("opacity").is_none().then_some(list.len()));
            let cels = layer.items("cels").map(|cel| {
                Ok((cel.required("frame", Element::integer)?, Arc::new(user_data(cel)?)))
            });
            list.push(SpriteLayer {
                group,
                data: Arc::new(user_data(layer)?),
                cel_data: cels.collect::<Result<_, Error>>()?,
                ..SpriteLayer::new(layer.label("name")?)
            });
        }
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (index, layer) in list.iter().enumerate().filter(|it| !it.1.is_group) {
            by_name.entry(layer.name.clone()).or_default().push(index);
        }
        Ok(Self { list, by_name })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// How many are no groups.
    pub(super) fn count(&self) -> usize {
        self.names().count()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.list.iter().filter(|it| !it.is_group).map(|it| &*it.name)
    }

    /// If fewer layers of a name were found than are listed, there is no telling which they are.
    pub(super) fn note_found(&mut self, name: &str, count: usize) {
        let alike =
            self.by_name.get(name).filter(|it| count < it.len() && !self.list[it[0]].is_in_doubt);
        alike.into_iter().flatten().for_each(|&it| self.list[it].is_in_doubt = true);
    }

    fn called(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The layer of this name that has `earlier` others of the name under it.
    pub(super) fn nth(&mut self, name: &str, earlier: usize) -> Result<usize, ErrorKind> {
        if let Some(&index) = self.called(name).get(earlier) {
            return Ok(index);
        }
        SHEET_LAYERS.check(self.list.len() as u64 + 1)?;
        self.by_name.entry(name.into()).or_default().push(self.list.len());
        self.list.push(SpriteLayer::new(name));
        Ok(self.list.len() - 1)
    }
}
