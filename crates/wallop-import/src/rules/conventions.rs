//! What collides in a map that comes with no rules.

use std::collections::BTreeMap;

use wallop::Groups;

use super::Verdict;
use super::chain::{Chain, Ruling};
use super::collision::Collision;
use super::marks::{Clue, Marks, Meaning};
use super::subject::{Holder, Label, Subject};
use super::words::Words;
use crate::finding::{Mark, Reason};
use crate::map::{Layer, LayerKind, Map, MapTile, Object};

const FEWEST_BARE_SHAPES: usize = 8;

/// The conventions as they apply to one map: several depend on what else it holds.
#[derive(Default)]
pub(crate) struct Conventions {
    layers: Vec<LayerFacts>,
    /// Whether something other than a `platform` is marked solid.
    has_other_solids: bool,
    /// Whether a whole tile layer is.
    has_solid_tile_layer: bool,
    guess: Guess,
}

struct LayerFacts {
    marks: Marks,
    /// Whether most of its distinct tiles have shapes, so that the rest are meant to have none.
    mostly_shaped: bool,
    /// Why an IntGrid layer that is not marked is solid all the same.
    guess: Option<Reason>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Guess {
    #[default]
    Nothing,
    Terrain,
    BareShapes,
}

impl Conventions {
    pub(crate) fn for_map(map: &Map) -> Self {
        let facts = |layer: &Layer| LayerFacts {
            marks: if layer.is_auto_tiled {
                Marks::default()
            } else {
                Marks::of(Label::of_layer(layer))
            },
            mostly_shaped: is_mostly_shaped(layer),
            guess: None,
        };
        let mut this = Self { layers: map.layers.iter().map(facts).collect(), ..Self::default() };

        let mut has_solids = this.choose_int_grids(map);
        let (mut has_other_solids, mut has_solid_tile_layer) = (false, false);
        for subject in subjects(map) {
            let chain = this.chain(subject);
            let is_marked_solid =
                |it: Ruling| it.meaning == Meaning::Solid && it.reason != Reason::TileShapes;
            if this.ruling(&chain).is_some_and(is_marked_solid) {
                has_solids = true;
                has_other_solids |= chain.own_clues(Meaning::Platform).next().is_none();
                has_solid_tile_layer |= chain.is_cell() && chain.is_in_solid_layer();
            }
        }
        (this.has_other_solids, this.has_solid_tile_layer) =
            (has_other_solids, has_solid_tile_layer);

        if !has_solids {
            this.guess = Guess::Terrain;
            let is_taken = |subject: Subject| {
                subject.holder.tile().is_some_and(has_shapes)
                    || this
                        .ruling(&this.chain(subject))
                        .is_some_and(|it| it.meaning == Meaning::Solid)
            };
            if has_only_bare_shapes(map) && !subjects(map).any(is_taken) {
                this.guess = Guess::BareShapes;
            }
        }
        this
    }

    /// Where no IntGrid layer is marked solid, those named as terrain are, or else all that have no
    /// mark. Returns whether any is solid.
    fn choose_int_grids(&mut self, map: &Map) -> bool {
        let layers = self.layers.iter_mut().zip(&map.layers);
        let mut grids: Vec<_> = layers.filter(|(_, it)| it.kind == LayerKind::IntGrid).collect();
        if grids.iter().any(|(it, _)| it.marks.says(Meaning::Solid).is_some()) {
            return true;
        }
        grids.retain(|(it, _)| !it.marks.is_marked() && it.marks.says(Meaning::Backdrop).is_none());
        let is_terrain = |facts: &LayerFacts| facts.marks.says(Meaning::Terrain).is_some();
        let has_terrain = grids.iter().any(|(it, _)| is_terrain(it));
        grids.retain(|(it, _)| is_terrain(it) == has_terrain);
        for (facts, layer) in &mut grids {
            let name = Mark::Name(layer.name.clone());
            facts.marks.take_as_solid(name.clone());
            facts.guess =
                Some(if has_terrain { Reason::LayerMarked(name) } else { Reason::IntGrid });
        }
        !grids.is_empty()
    }

    pub(crate) fn judge(&self, subject: Subject) -> Option<Verdict> {
        let chain = self.chain(subject);
        let Ruling { meaning, reason, guessed, .. } = self.ruling(&chain)?;
        let trigger = |kind| Collision::trigger().groups(Groups::TRIGGER | kind);
        let ways = match meaning {
            Meaning::Solid => vec![Collision::solid()],
            Meaning::Plank => vec![Collision::plank()],
            Meaning::Ladder if chain.own_clues(Meaning::Plank).next().is_some() => {
                vec![trigger(Groups::LADDER), Collision::plank()]
            }
            Meaning::Ladder => vec![trigger(Groups::LADDER)],
            Meaning::Hazard => vec![trigger(Groups::HAZARD)],
            Meaning::Water => vec![trigger(Groups::WATER)],
            Meaning::Pickup => vec![trigger(Groups::PICKUP).each_cell()],
            Meaning::Sensor => vec![trigger(Groups::SENSOR)],
            _ => vec![],
        };
        Some(Verdict { ways, reason, guessed })
    }

    fn chain<'a>(&'a self, subject: Subject<'a>) -> Chain<'a> {
        let own = subject.own_labels().map(Marks::of).collect();
        Chain { subject, own, layers: subject.layers().map(|it| &self.layers[it].marks).collect() }
    }

    fn ruling(&self, chain: &Chain) -> Option<Ruling> {
        let subject = chain.subject;
        if subject.holder.object().is_some_and(|object| object.is_text) {
            return None;
        }
        let ruling = match chain.marked(0) {
            Some(marked) if marked.meaning != Meaning::Solid => marked,
            solid => self.platform(chain).or(solid).or_else(|| self.unmarked(chain))?,
        };
        let is_own = ruling.depth < chain.own.len();
        let (layer, guess) =
            (&subject.all_layers[subject.layer], &self.layers[subject.layer].guess);
        if layer.has_parallax() && (guess.is_some() || chain.layer_marked().is_none()) {
            return (!ruling.guessed).then(|| Ruling::new(Meaning::Passable, Reason::Parallax));
        }
        if let Some(opt_out) = chain.opt_out(&ruling) {
            return Some(opt_out);
        }
        if layer.kind == LayerKind::IntGrid && ruling.meaning == Meaning::Solid && !is_own {
            if let Some(clue) = chain.own_clues(Meaning::Backdrop).next() {
                return Some(chain.ruling(Meaning::Passable, 0, clue));
            }
            if let Some(reason) = guess.clone() {
                return Some(Ruling { reason, guessed: true, ..ruling });
            }
        }
        if ruling.meaning == Meaning::Solid
            && !is_own
            && ruling.reason != Reason::TileShapes
            && !chain.is_cell()
            && let Some(clue) = chain.own_clues(Meaning::Waypoint).next()
        {
            return Some(chain.ruling(Meaning::Sensor, 0, clue));
        }
        Some(ruling)
    }

    /// `platform` is the ground itself in some maps, and a plank in those that have other ground.
    fn platform(&self, chain: &Chain) -> Option<Ruling> {
        let holder = chain.subject.holder;
        let has_area = holder.object().is_some_and(|object| object.drawing.outline.has_area());
        let counts = |clue: &&Clue| {
            let is_flag = !clue.is_class && matches!(clue.mark, Mark::Property(_));
            let fits = if is_flag { holder.tile().is_some() } else { chain.is_cell() || has_area };
            (clue.is_class && chain.is_in_solid_layer()) || (self.has_other_solids && fits)
        };
        if let Some(clue) = chain.own_clues(Meaning::Platform).find(counts) {
            return Some(chain.ruling(Meaning::Plank, 0, clue));
        }
        let mut of_layer = chain.layers[0].clues(Meaning::Platform);
        let name = of_layer.find(|clue| matches!(clue.mark, Mark::Name(_)))?;
        (self.has_solid_tile_layer && chain.is_cell() && !chain.is_in_solid_layer())
            .then(|| chain.ruling(Meaning::Plank, chain.own.len(), name))
    }

    fn unmarked(&self, chain: &Chain) -> Option<Ruling> {
        if chain.subject.holder.tile().is_some_and(has_shapes) {
            return Some(Ruling::new(Meaning::Solid, Reason::TileShapes));
        }
        let guess = match self.guess {
            Guess::Nothing => return None,
            Guess::Terrain => {
                let (depth, clue) = chain.find(0, Meaning::Terrain)?;
                let stays_empty =
                    depth >= chain.own.len() && self.layers[chain.subject.layer].mostly_shaped;
                if stays_empty || chain.find(0, Meaning::Backdrop).is_some() {
                    return None;
                }
                chain.ruling(Meaning::Solid, depth, clue)
            }
            Guess::BareShapes if chain.is_cell() => return None,
            Guess::BareShapes => Ruling::new(Meaning::Solid, Reason::BareShapes),
        };
        Some(Ruling { guessed: true, ..guess })
    }
}

/// Each distinct tile of each layer, and each object that has a size.
fn subjects(map: &Map) -> impl Iterator<Item = Subject<'_>> {
    let cells = map.layers.iter().enumerate().flat_map(|(index, layer)| {
        layer.cells.palette.iter().map(move |placed| (index, Holder::Cell(&placed.tile)))
    });
    let objects = map.objects.iter().filter(|object| !object.drawing.outline.is_point());
    let holders = cells.chain(objects.map(|object| (object.layer, Holder::Object(object))));
    holders.map(|(layer, holder)| Subject { holder, shape: None, layer, all_layers: &map.layers })
}

/// A slope's height at the left and right edges, from properties such as `LeftTop`.
pub(crate) fn slope_of(tile: &MapTile) -> Option<[f64; 2]> {
    let height = |names: &[&str]| {
        let mut named = tile.properties.iter().filter(|(name, _)| Words::of(name).is_just(names));
        named.find_map(|(_, value)| value.number())
    };
    let left = height(&["left top", "left height", "slope left"])?;
    let right = height(&["right top", "right height", "slope right"])?;
    (left > 0.0 || right > 0.0).then_some([left, right])
}

fn has_shapes(tile: &MapTile) -> bool {
    !tile.shapes.is_empty() || slope_of(tile).is_some()
}

fn is_mostly_shaped(layer: &Layer) -> bool {
    let tiles = layer.cells.palette.iter().map(|placed| &placed.tile);
    let distinct: BTreeMap<_, _> = tiles.map(|tile| ((tile.id, &tile.tileset), tile)).collect();
    2 * distinct.values().filter(|tile| !tile.shapes.is_empty()).count() > distinct.len()
}

fn has_only_bare_shapes(map: &Map) -> bool {
    let is_bare = |it: &Object| {
        it.name.is_empty() && it.class.is_empty() && it.properties.is_empty() && it.tile.is_none()
    };
    let shapes = map.objects.iter().filter(|it| !it.is_text && !it.drawing.outline.is_point());
    map.layers.iter().filter(|layer| layer.kind == LayerKind::Objects).count() == 1
        && shapes.count() >= FEWEST_BARE_SHAPES
        && map.objects.iter().all(is_bare)
}
