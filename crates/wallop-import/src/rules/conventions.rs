//! What collides in a map that comes with no rules.

use wallop::Groups;

use super::Verdict;
use super::chain::{Chain, Ruling};
use super::collision::Collision;
use super::guess::{self, Guess, LayerFacts};
use super::marks::{Clue, Marks};
use super::names::Meaning;
use super::subject::Subject;
use super::words::Words;
use crate::finding::{Mark, Reason};
use crate::map::{Map, MapTile};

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

impl Conventions {
    pub(crate) fn for_map(map: &Map) -> Self {
        let mut this =
            Self { layers: map.layers.iter().map(LayerFacts::of).collect(), ..Self::default() };
        let cells = (0..map.layers.len()).flat_map(|layer| Subject::in_cells(map, layer));
        let has_grids = map.layers.iter().any(|it| it.holds_values());
        let marked = cells.filter(|it| has_grids && this.is_marked_solid(&this.chain(*it)));
        let marked: Vec<_> = marked.map(|it| &map.layers[it.layer].tiling).collect();

        let mut has_solids = guess::choose_int_grids(&mut this.layers, map, &marked);
        let (mut has_other_solids, mut has_solid_tile_layer) = (false, false);
        for chain in
            Subject::all(map).map(|it| this.chain(it)).filter(|it| this.is_marked_solid(it))
        {
            has_solids = true;
            has_other_solids |= chain.own_clues(Meaning::Platform).next().is_none();
            has_solid_tile_layer |= chain.is_cell() && chain.is_in_solid_layer();
        }
        (this.has_other_solids, this.has_solid_tile_layer) =
            (has_other_solids, has_solid_tile_layer);

        if !has_solids {
            this.guess = Guess::Terrain;
            guess::choose_terrain(&mut this.layers, map);
        }
        this.find_floors(map);
        let is_taken = |subject: Subject| {
            subject.holder.tile().is_some_and(has_shapes)
                || this.ruling(&this.chain(subject)).is_some_and(|it| it.meaning == Meaning::Solid)
        };
        if !has_solids && guess::has_only_bare_shapes(map) && !Subject::all(map).any(is_taken) {
            this.guess = Guess::BareShapes;
        }
        this
    }

    fn is_marked_solid(&self, chain: &Chain) -> bool {
        let ruling = self.first_ruling(chain);
        ruling.is_some_and(|it| it.meaning == Meaning::Solid && it.reason != Reason::TileShapes)
    }

    /// Notes which layers have so many cells that would be guessed solid that they are floors.
    fn find_floors(&mut self, map: &Map) {
        if self.guess == Guess::Nothing && self.layers.iter().all(|it| it.guess.is_none()) {
            return;
        }
        let spawn = super::find_spawn(map);
        for (index, layer) in map.layers.iter().enumerate() {
            let (mut is_guessed, mut is_ground, mut counted) = (false, false, Vec::new());
            for chain in Subject::in_cells(map, index).map(|it| self.chain(it)) {
                let ruling = self.first_ruling(&chain);
                let guessed = ruling.as_ref().is_some_and(|it| it.guessed);
                is_guessed |= guessed;
                is_ground |= guessed && chain.find(0, Meaning::Ground).is_some();
                // A floor has its rocks and its ponds.
                let is_in_floor =
                    |it: Ruling| it.reason == Reason::TileShapes || it.meaning == Meaning::Water;
                counted.push(guessed || ruling.is_some_and(is_in_floor));
            }
            if is_guessed {
                let cells =
                    layer.cells.counts().zip(counted).filter(|it| it.1).map(|it| it.0).sum();
                self.layers[index].is_floor = guess::is_floor(map, layer, cells, is_ground, spawn);
            }
        }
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
        let (ruling, facts) = (self.first_ruling(chain)?, &self.layers[chain.subject.layer]);
        let has = |meaning| chain.own_clues(meaning).next().is_some();
        let is_named = chain.subject.holder.tile().is_some_and(|it| !it.class.is_empty());
        let reason = match ruling.guessed && chain.is_cell() && !has(Meaning::Wall) {
            true if facts.is_floor => Reason::Floor,
            true if facts.has_wall_value && is_named && !has(Meaning::Terrain) => Reason::NotAWall,
            _ => return Some(ruling),
        };
        Some(Ruling::new(Meaning::Passable, reason))
    }

    /// The ruling before a guess is weighed against the rest of its layer.
    fn first_ruling(&self, chain: &Chain) -> Option<Ruling> {
        let subject = chain.subject;
        if subject.holder.object().is_some_and(|object| object.text.is_some()) {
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
        if layer.holds_values() && ruling.meaning == Meaning::Solid && !is_own {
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
        if let Some(property) = chain.own.iter().find_map(|it| it.unknown_enum.clone()) {
            return Some(Ruling::new(Meaning::Passable, Reason::UnknownEnum(property)));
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
