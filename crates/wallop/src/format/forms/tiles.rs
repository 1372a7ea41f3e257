//! A tile layer.

use crate::checksum::Checksum;
use crate::math::{Direction, Units};
use crate::store::{Cell, Chunks, Palette, Tile, TileLayer, TilePart};

record!(#[lenient(true)] Cell as "Cell" { column: i32, row: i32, });
newtype_form!(Tile(core::num::NonZeroU16) as "Tile");
bare!(Cell, Tile);

impl Checksum for Tile {
    fn checksum(&self) -> u64 {
        self.0.get().into()
    }
}

checksum! {
    TilePart {
        shape, role, groups, height, tag, each_cell,
        #[since(2)] belt: Units = Units::ZERO,
        #[since(2)] facing: Option<Direction> = None,
    }
}

// These two keep their sums up to date as they are edited.
checksum! {
    Palette {
        checksum,
        #[derived] entries,
    }
}

checksum! {
    Chunks {
        checksum,
        #[derived] table,
        #[derived] pages,
        #[derived] count,
    }
}

checksum! {
    TileLayer {
        origin, cell_size, key, palette, chunks, used,
        #[derived] axes,
        #[derived] footprint,
        #[derived] overhang,
        #[derived] groups,
        #[derived] belt_speed,
    }
}

versioned!(TileLayer);

#[cfg(feature = "serde")]
mod saved {
    use alloc::vec::Vec;

    use super::{Cell, Tile, TileLayer, TilePart};
    use crate::error::Error;
    use crate::format::wire::{Saved, ensure};
    use crate::geometry::Shape;
    use crate::groups::{Groups, Role};
    use crate::height::Span;
    use crate::math::{Bounds, Direction, Units};
    use crate::store::SIDE;

    saved_struct! {
        SavedLayer as "SavedLayer" {
            origin: Units,
            cell_size: Units,
            key: i64,
            palette: Vec<Vec<SavedPart>>,
            // Each is a cell, and the tiles from there rightward. 0 is none.
            runs: Vec<(Cell, Vec<u16>)>,
            // The corners of the cells that have ever held a tile.
            used: Option<[Cell; 2]>,
        }
    }

    saved_struct! {
        SavedPart as "SavedPart" {
            shape: Shape,
            role: Role,
            groups: Groups,
            height: Option<Span>,
            tag: u64,
            each_cell: bool,
            #[since(2)] belt: Units = Units::ZERO,
            #[since(2)] facing: Option<Direction> = None,
        }
    }

    impl SavedPart {
        fn of(
            &TilePart { ref shape, role, groups, height, tag, each_cell, belt, facing }: &TilePart,
        ) -> Self {
            Self {
                shape: shape.clone(),
                role,
                groups,
                height: height.if_bounded(),
                tag,
                each_cell,
                belt,
                facing,
            }
        }

        fn load(self) -> Result<TilePart, Error> {
            let Self { shape, role, groups, height, tag, each_cell, belt, facing } = self;
            ensure(role != Role::Actor, "role", "no actor, in a tile")?;
            role.check_facing(facing.is_some())?;
            belt.within_range("belt")?;
            let height = height.unwrap_or(Span::ENDLESS);
            Ok(TilePart { shape, role, groups, height, tag, each_cell, belt, facing })
        }
    }

    impl Saved for TileLayer {
        type Form = SavedLayer;

        fn save(&self) -> SavedLayer {
            let &Self {
                origin,
                cell_size,
                key,
                ref palette,
                ref chunks,
                used,
                axes: _,
                footprint: _,
                overhang: _,
                groups: _,
                belt_speed: _,
            } = self;
            let palette = palette.tiles().map(|parts| parts.iter().map(SavedPart::of).collect());
            let mut runs = Vec::new();
            for (left, top, chunk) in chunks.iter() {
                for row in top..top + SIDE {
                    let filled = chunk.filled(row, left, left + SIDE - 1);
                    if filled != 0 {
                        let first = left + i64::from(filled.trailing_zeros());
                        let columns = first..=left + i64::from(filled.ilog2());
                        let tiles = columns.map(|column| Tile::number(chunk.tile(column, row)));
                        runs.push((Cell::at(first, row), tiles.collect()));
                    }
                }
            }
            runs.sort_unstable();
            let used = used.map(|used| [used.min, used.max].map(|it| Cell::at(it.x, it.y)));
            SavedLayer { origin, cell_size, key, palette: palette.collect(), runs, used }
        }

        fn load(saved: SavedLayer) -> Result<Self, Error> {
            let SavedLayer { origin, cell_size, key, palette, runs, used } = saved;
            let mut layer = Self::new(origin, cell_size)?.key(key);
            for parts in palette {
                layer
                    .add_tile(parts.into_iter().map(SavedPart::load).collect::<Result<_, _>>()?)?;
            }
            for (first, numbers) in runs {
                layer
                    .set_row(first, &numbers.into_iter().map(Tile::numbered).collect::<Vec<_>>())?;
            }
            for corner in used.into_iter().flatten() {
                layer.cell_bounds(corner)?;
                let corner = Bounds::point(corner.to_units());
                layer.used = Some(layer.used.map_or(corner, |used| used.union(corner)));
            }
            Ok(layer)
        }
    }
}
