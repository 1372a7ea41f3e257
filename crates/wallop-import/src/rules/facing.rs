//! The side that a plank blocks from.

use wallop::Direction;

use super::subject::{Label, Subject};
use crate::geometry::Transform;
use crate::map::Properties;

const SIDES: [(Direction, &[&str]); 4] = [
    (Direction::Up, &["up", "top", "north"]),
    (Direction::Down, &["down", "bottom", "south"]),
    (Direction::Left, &["left", "west"]),
    (Direction::Right, &["right", "east"]),
];

impl Subject<'_> {
    /// What its nearest `facing` property says, or else what the flips of its tile make of up. `frame`
    /// places the tile. `None` leaves it a plain plank, which does not block in top view.
    pub(crate) fn facing(self, frame: Transform) -> Option<Direction> {
        let is_upright = self.all_layers[self.layer].grid.is_orthogonal();
        let flips = self.holder.tile().filter(|_| is_upright).map(|_| frame);
        let flipped = |side| flips.map_or(side, |frame| turned(side, frame));
        // A tile object has its tile's properties, unless it gives them other values.
        let of_tile = self.holder.tile().and_then(|tile| stated(&tile.properties));
        let own = self.own_labels().enumerate().find_map(|(depth, label)| {
            let (side, is_shape) = (stated(label.properties)?, depth == 0 && self.shape.is_some());
            Some(if is_shape || Some(side) == of_tile { flipped(side) } else { side })
        });
        own.or(of_tile.map(flipped))
            .or_else(|| self.layer_labels().find_map(|Label { properties, .. }| stated(properties)))
            .or(Some(flipped(Direction::Up)).filter(|&side| side != Direction::Up))
    }
}

fn stated(properties: &Properties) -> Option<Direction> {
    let text = properties.text("facing")?.trim();
    SIDES.iter().find(|it| it.1.iter().any(|name| name.eq_ignore_ascii_case(text))).map(|it| it.0)
}

fn turned(side: Direction, frame: Transform) -> Direction {
    let [x, y] = frame.apply_to_vector(match side {
        Direction::Up => [0.0, -1.0],
        Direction::Down => [0.0, 1.0],
        Direction::Left => [-1.0, 0.0],
        Direction::Right => [1.0, 0.0],
    });
    match (x.abs() > y.abs(), x < 0.0, y < 0.0) {
        (true, true, _) => Direction::Left,
        (true, false, _) => Direction::Right,
        (false, _, true) => Direction::Up,
        (false, _, false) => Direction::Down,
    }
}
