use super::data;
use super::object::Projection;
use super::tileset::sides;
use crate::document::Element;
use crate::error::{Error, ErrorKind};
use crate::geometry::Point;
use crate::map::{CellOrder, Grid, Orientation, Stagger};

/// How a map lays out its cells and objects.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) orientation: Orientation,
    pub(super) tile_size: Point,
    /// Its columns and rows, unless it is infinite.
    pub(super) size: Option<[u32; 2]>,
    pub(super) grid: Grid,
    pub(super) projection: Projection,
    pub(super) cell_order: CellOrder,
}

impl Plan {
    pub(super) fn read(map: Element) -> Result<Self, Error> {
        let orientation = orientation(map)?;
        let tile_size = sides(map, ["tilewidth", "tileheight"])?;
        let size = if map.flag("infinite")? == Some(true) { None } else { Some(data::size(map)?) };
        let (grid, projection) = match orientation {
            Orientation::Orthogonal => (Ok(Grid::orthogonal(tile_size)), Projection::FLAT),
            Orientation::Isometric => {
                // Even an infinite map has a height, and is drawn by it.
                let rows = map.integer("height")?.unwrap_or(0);
                let top = [f64::from(rows) * tile_size[0] / 2.0, 0.0];
                (Grid::isometric(tile_size, rows), Projection::isometric(tile_size, top))
            }
            _ => (Grid::staggered(tile_size, stagger(map, orientation)?), Projection::FLAT),
        };
        let order = map.label("renderorder")?.to_ascii_lowercase();
        let cell_order =
            CellOrder { leftward: order.starts_with("left"), upward: order.ends_with("up") };
        Ok(Self { orientation, tile_size, size, grid: map.fit(grid)?, projection, cell_order })
    }
}

fn orientation(map: Element) -> Result<Orientation, Error> {
    use Orientation::{Hexagonal, Isometric, Orthogonal, Staggered};
    if map.label("orientation")?.eq_ignore_ascii_case("oblique") {
        return Err(map.error(ErrorKind::Unsupported("the oblique orientation".into())));
    }
    let choices = [Orthogonal, Isometric, Staggered, Hexagonal].map(|it| (it.name(), it));
    let expected = "orthogonal, isometric, staggered or hexagonal";
    Ok(map.choice("orientation", expected, &choices)?.unwrap_or(Orthogonal))
}

fn stagger(map: Element, orientation: Orientation) -> Result<Stagger, Error> {
    let side: Option<u16> = map.integer("hexsidelength")?;
    Ok(Stagger {
        axis: map.choice("staggeraxis", "x or y", &[("x", 0), ("y", 1)])?.unwrap_or(1),
        shifts_even: map.choice(
            "staggerindex",
            "odd or even",
            &[("odd", false), ("even", true)],
        )? == Some(true),
        side: side.filter(|_| orientation == Orientation::Hexagonal).map_or(0.0, f64::from),
    })
}
