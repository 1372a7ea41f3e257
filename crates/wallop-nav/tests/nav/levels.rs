//! Levels from text and from seeds, and a character to play them with.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use wallop::{
    ActorSettings, Anchor, Body, BodyId, Bounds, Dash, Direction, Event, Groups, Input, LayerId,
    Part, Platformer, PlatformerSettings, Shape, TileLayer, Traction, Vec2, WallJump, World,
};
use wallop_nav::{Agent, Follower, Graph, Status};

pub(crate) const TILE: f32 = 16.0;
pub(crate) const ICE: Groups = Groups::from_bits(1);
pub(crate) const BELT: Groups = Groups::from_bits(2);

pub(crate) const HILLS: &str = r"
    #..........................#
    #..........................#
    #......................G...#
    #............T====...####..#
    #............H.............#
    #............H.............#
    #............H.............#
    #S../#\..^^..H.............#
    ################...ii>>>>###";

/// `#` is rock, `=` a plank, `H` a ladder and `T` its top, `^` spikes, `X` a deadly block, `/` and
/// `\` slopes, `i` ice, `~` water, `>` a belt, and `v` a low roof. `S` is the start, and `G` the goal.
pub(crate) struct Level {
    pub(crate) rows: Vec<Vec<u8>>,
    pub(crate) world: World,
    pub(crate) layer: LayerId,
    /// Where the bottom of `rows` is on the screen.
    down: Direction,
}

/// Where a point of an upright level is, once that level's down is `down`.
pub(crate) fn turned(Vec2 { x, y }: Vec2, down: Direction) -> Vec2 {
    match down {
        Direction::Down => Vec2::new(x, y),
        Direction::Up => Vec2::new(x, -y),
        Direction::Right => Vec2::new(y, x),
        Direction::Left => Vec2::new(-y, x),
    }
}

/// The same for the box round a shape.
pub(crate) fn turned_shape(shape: &Shape, down: Direction) -> Shape {
    let [middle, size] =
        [shape.bounds().center(), shape.bounds().size()].map(|it| turned(it, down));
    Shape::rect(wallop::Rect::centered(middle, [size.x.abs(), size.y.abs()])).unwrap()
}

impl Level {
    pub(crate) fn of(text: &str) -> Self {
        Self::turned(text, Direction::Down)
    }

    pub(crate) fn turned(text: &str, down: Direction) -> Self {
        Self::from_rows(text.trim().lines().map(|row| row.trim().bytes().collect()).collect(), down)
    }

    fn from_rows(rows: Vec<Vec<u8>>, down: Direction) -> Self {
        let half = Vec2::new(TILE, TILE) / 2.0;
        let in_cell = |point: [f32; 2]| turned(Vec2::from(point) - half, down) + half;
        let slope = |top| Shape::polygon([[0.0, 16.0], [16.0, 16.0], [top, 0.0]].map(in_cell));
        let band = |top: f32, height: f32| {
            let shape = Shape::rect([-8.0, top - 8.0, 16.0, height]).unwrap();
            turned_shape(&shape, down).at(half).map(Shape::from).unwrap()
        };
        let plank = || Part::plank().facing(down.opposite());
        let mut layer = TileLayer::new([0.0, 0.0], [TILE, TILE]).unwrap();
        let ladder = || Part::trigger().groups(Groups::TRIGGER | Groups::LADDER);
        let solid = |more| Part::solid().groups(Groups::SOLID | more);
        let spikes = Part::trigger().groups(Groups::TRIGGER | Groups::HAZARD);
        let palette = [
            (b'#', vec![Part::solid()]),
            (b'=', vec![plank()]),
            (b'H', vec![ladder()]),
            (b'T', vec![ladder(), plank()]),
            (b'^', vec![spikes.shape(band(8.0, 8.0))]),
            (b'X', vec![solid(Groups::HAZARD)]),
            (b'/', vec![Part::solid().shape(slope(16.0).unwrap())]),
            (b'\\', vec![Part::solid().shape(slope(0.0).unwrap())]),
            (b'~', vec![Part::trigger().groups(Groups::TRIGGER | Groups::WATER)]),
            (b'i', vec![solid(ICE)]),
            (b'>', vec![solid(BELT)]),
            (b'v', vec![Part::solid().shape(band(0.0, 6.0))]),
        ];
        let palette = palette.map(|(letter, parts)| (letter, layer.define(parts).unwrap()));
        for (y, row) in rows.iter().enumerate() {
            for (x, letter) in row.iter().enumerate() {
                let tile = palette.iter().find(|it| it.0 == *letter).map(|it| it.1);
                let middle = turned(Vec2::new(x as f32, y as f32) * TILE + half, down);
                layer.set(layer.cell_at(middle).unwrap(), tile).unwrap();
            }
        }
        let mut world = World::new();
        let layer = world.add_layer(layer);
        Self { rows, world, layer, down }
    }

    pub(crate) fn random(rng: &mut Rng) -> Self {
        Self::random_turned(rng, Direction::Down)
    }

    /// Rough ground with pits and ponds, and above it ledges, walls and ladders.
    pub(crate) fn random_turned(rng: &mut Rng, down: Direction) -> Self {
        let (columns, height) = (rng.usize(24..40), rng.usize(14..20));
        let (mut rows, mut top) = (vec![vec![b'.'; columns]; height], height - 3);
        let mut x = 0;
        while x < columns {
            let (length, kind) = (rng.usize(1..7), if x == 0 { 0 } else { rng.u8(..10) });
            for x in (x..x + length).take_while(|&x| x < columns && kind < 8) {
                rows[top..].iter_mut().for_each(|row| row[x] = b'#');
                match kind {
                    4 if top + 2 < height => {
                        rows[top..top + 2].iter_mut().for_each(|it| it[x] = b'~')
                    }
                    5 if length < 4 => rows[top - 1][x] = b'^',
                    6 => rows[top][x] = b'i',
                    7 if length == 2 => rows[top][x] = b'X',
                    _ => {}
                }
            }
            if x == 0 {
                rows[top - 1][0] = b'S';
            }
            x += length;
            if kind == 1 && x < columns {
                rows[top - 1][x - 1] = b'/';
                top -= 1;
            } else {
                top = (top + rng.usize(0..7)).saturating_sub(3);
            }
            top = top.clamp(height - 8, height - 1);
        }
        for _ in 0..rng.usize(8..20) {
            let (x, y, length) = (rng.usize(2..columns), rng.usize(1..height - 3), rng.usize(1..6));
            let letter = b"####===HH|||\\v"[rng.usize(..14)];
            for step in 0..length {
                let (x, y, letter) = match letter {
                    b'H' => (x, y + step, if step == 0 { b'T' } else { b'H' }),
                    b'|' => (x, y + step, b'#'),
                    _ => (x + step, y, letter),
                };
                if let Some(cell) = rows.get_mut(y).and_then(|row| row.get_mut(x)) {
                    *cell = letter;
                }
            }
        }
        let mut level = Self::from_rows(rows, down);
        for _ in 0..rng.usize(..3) {
            let at = Vec2::new(rng.u32(80..380) as f32, rng.u32(20..220) as f32);
            let mut near = || turned(at + Vec2::new(rng.f32(), rng.f32()) * 48.0, down);
            let shape =
                Shape::polygon([near(), near(), near()]).or(Shape::circle(turned(at, down), 9.0));
            level.world.add(Body::solid(shape.unwrap())).unwrap();
        }
        level
    }

    /// The middle of the bottom of the first cell with this letter.
    pub(crate) fn feet(&self, letter: u8) -> Vec2 {
        let find =
            |(y, row): (usize, &Vec<u8>)| Some((row.iter().position(|&it| it == letter)?, y));
        let (x, y) = self.rows.iter().enumerate().find_map(find).unwrap();
        turned(Vec2::new(x as f32 + 0.5, y as f32 + 1.0) * TILE, self.down)
    }

    pub(crate) fn goal(&self) -> Shape {
        let middle = self.feet(b'G') - Vec2::from(self.down) * 4.0;
        Shape::rect(Bounds::new(Anchor::Center, middle, [8.0, 8.0]).unwrap()).unwrap()
    }
}

pub(crate) fn agent(controller: PlatformerSettings) -> Agent {
    let controller = controller.surface(ICE, Traction::default().grip(0.15));
    Agent::new([12.0, 14.0], controller.surface(BELT, Traction::default().belt(40.0)))
}

pub(crate) fn random_agent(rng: &mut Rng) -> Agent {
    let mut controller = PlatformerSettings::default().jump_height(rng.u32(30..70) as f32);
    let mut has = |one_in: u8| rng.u8(..one_in) == 0;
    controller.air_jumps = has(4).into();
    controller.wall_jump = has(4).then(WallJump::default);
    controller.wall_slide_speed = has(4).then_some(40.0);
    controller.dash = has(5).then(Dash::default);
    controller.crouch_height = has(3).then_some(8.0);
    controller.air_control = if has(6) { 0.3 } else { 1.0 };
    controller.ticks_per_second = if has(6) { 30.0 } else { 60.0 };
    controller.ledge_grab = has(8).then(Default::default);
    controller.wall_climb = has(10).then(Default::default);
    controller.constant_slope_speed = has(5);
    controller.swim = has(5).then(Default::default);
    let steep = if has(5) { [20.0, 60.0][usize::from(has(2))] } else { 45.0 };
    agent(controller).actor(ActorSettings::default().max_slope(steep).step(if has(3) {
        4.0
    } else {
        1.0
    }))
}

/// A game as its author would write it, with nothing of the crate's own probe.
#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) world: World,
    pub(crate) actor: BodyId,
    pub(crate) controller: Platformer,
}

impl Game {
    pub(crate) fn new(world: &World, agent: &Agent, feet: Vec2) -> Self {
        let (mut world, controller) =
            (world.clone(), Platformer::new(agent.controller.clone()).unwrap());
        let body = match agent.is_round {
            true => Body::round_actor([0.0, 0.0], agent.size.x / 2.0),
            false => Body::actor([0.0, 0.0, agent.size.x, agent.size.y]),
        };
        let Vec2 { x, y } = Vec2::from(agent.actor.down);
        let middle = feet - Vec2::new(x * agent.size.x, y * agent.size.y) / 2.0;
        let actor = world.add(body.settings(agent.actor).at(Anchor::Center, middle)).unwrap();
        Self { world, actor, controller }
    }

    fn down(&self) -> Direction {
        self.world.settings(self.actor).unwrap().down
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.world.bounds(self.actor).unwrap()
    }

    fn cell(&self) -> (i32, i32) {
        let middle = self.bounds().center() / TILE;
        (middle.x.floor() as i32, middle.y.floor() as i32)
    }

    /// Whether the character lives.
    pub(crate) fn tick(&mut self, input: Input) -> bool {
        let mut contacts = wallop::Contacts::new();
        self.controller
            .update_with_contacts(&mut self.world, self.actor, input, &mut contacts)
            .unwrap();
        let mut met: Vec<_> = contacts.iter().map(|it| it.collider).collect();
        self.world.touching(self.actor, &mut contacts).unwrap();
        met.extend(contacts.iter().map(|it| it.collider));
        while let Some(event) = self.world.next_event() {
            met.extend(if let Event::Enter(it) = event { Some(it.trigger) } else { None });
        }
        let depth = self.bounds().center().dot(self.down().into());
        !met.iter().any(|it| it.groups.contains(Groups::HAZARD)) && depth < 340.0
    }

    pub(crate) fn is_in(&self, goal: &Shape) -> bool {
        let (bounds, is_round) = (self.bounds(), self.world.is_round(self.actor).unwrap());
        let own = match is_round {
            true => Shape::circle(bounds.center(), bounds.size().x / 2.0),
            false => Shape::rect(bounds),
        };
        wallop::overlap(own.unwrap(), goal)
    }

    /// One tick of a chase, which the character must survive.
    #[track_caller]
    pub(crate) fn chase(&mut self, graph: &mut Graph, follower: &mut Follower, target: Vec2) {
        let input =
            follower.input(graph, &self.world, self.actor, &self.controller, target).unwrap();
        assert!(self.tick(input), "it died at {:?}", self.bounds().feet());
    }

    /// The ticks that it takes to arrive, if it does within a minute.
    #[track_caller]
    pub(crate) fn follow(&mut self, graph: &mut Graph, target: Vec2) -> Option<u32> {
        let mut follower = Follower::new();
        (0..3600).find(|_| {
            self.chase(graph, &mut follower, target);
            follower.status() == Status::Arrived
        })
    }
}

/// A small box in the middle of a cell.
pub(crate) fn coin((x, y): (i32, i32)) -> Shape {
    Shape::rect([x as f32 * TILE + 6.0, y as f32 * TILE + 6.0, 4.0, 4.0]).unwrap()
}

/// Shows `see` each tick of a player who mashes keys. Each life begins where some earlier one stood,
/// so that it gets much further than one walk would.
pub(crate) fn random_walk(
    level: &Level,
    agent: &Agent,
    rng: &mut Rng,
    ticks: u32,
    mut see: impl FnMut(&Game),
) {
    let mut game = Game::new(&level.world, agent, level.feet(b'S'));
    let (mut stood, mut saves, mut input) = (BTreeSet::new(), vec![game.clone()], Input::default());
    for _ in 0..ticks {
        if rng.u8(..12) == 0 {
            input.x = [-1.0, -1.0, 0.0, 1.0, 1.0][rng.usize(..5)];
            input.y = [-1.0, 0.0, 0.0, 0.0, 1.0][rng.usize(..5)];
        }
        input.jump ^= rng.u8(..if input.jump { 20 } else { 10 }) == 0;
        input.dash = rng.u8(..30) == 0;
        input.grab ^= game.controller.settings().wall_climb.is_some() && rng.u8(..40) == 0;
        if !game.tick(input) || rng.u32(..300) == 0 {
            game.clone_from(&saves[rng.usize(..saves.len())]);
            continue;
        }
        see(&game);
        if game.controller.state.stance == wallop::Stance::Grounded && stood.insert(game.cell()) {
            saves.push(game.clone());
        }
    }
}

/// The cells of the map whose [`coin`] a random walk meets.
pub(crate) fn coins_met(
    level: &Level,
    agent: &Agent,
    rng: &mut Rng,
    ticks: u32,
) -> Vec<(i32, i32)> {
    let mut met = BTreeSet::new();
    random_walk(level, agent, rng, ticks, |game| {
        let cell @ (x, y) = game.cell();
        let is_on_map = level.rows.get(y as usize).is_some_and(|it| (x as usize) < it.len());
        if is_on_map && !met.contains(&cell) && game.is_in(&coin(cell)) {
            met.insert(cell);
        }
    });
    met.into_iter().collect()
}

/// Specks in the corners of the character's box, where a random walk went highest, and furthest
/// to each side, in each cell.
pub(crate) fn outermost(level: &Level, agent: &Agent, rng: &mut Rng, ticks: u32) -> Vec<Shape> {
    let mut records = BTreeMap::new();
    random_walk(level, agent, rng, ticks, |game| {
        let (wallop::Rect { x, y, w, .. }, cell) = (game.bounds().rect(), game.cell());
        for (way, score, left) in [(0, y, x), (1, x, x), (2, -x, x + w - 0.02)] {
            let record = records.entry((way, cell)).or_insert((f32::MAX, [0.0; 4]));
            if score < record.0 && y < 200.0 {
                *record = (score, [left, y, 0.02, 0.02]);
            }
        }
    });
    records
        .into_values()
        .filter(|it| it.0 < f32::MAX)
        .map(|it| Shape::rect(it.1).unwrap())
        .collect()
}
