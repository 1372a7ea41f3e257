//! From the bytes of a TMX map with three zlib layers to a world that is ready to play.

use std::hint::black_box;
use std::io::{self, Cursor, Write};
use std::path::Path;

use base64::prelude::*;
use fastrand::Rng;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::race::{Contender, Outcome, race};

const SIDE: usize = 1024;
const KINDS_OF_TILE: u32 = 256;
const FLIPPED: u32 = 1 << 31;
/// Each layer's name, and the mean lengths of its filled and empty stretches.
const LAYERS: [(&str, [usize; 2]); 3] =
    [("background", [200, 20]), ("collision", [12, 28]), ("decoration", [2, 18])];

/// A map with the same number of rows at any scale.
struct Tmx {
    text: String,
    columns: usize,
}

impl Tmx {
    fn new(scale: usize) -> Self {
        let (mut rng, columns) = (Rng::with_seed(7), SIDE * scale);
        let size = format!(r#"width="{columns}" height="{SIDE}""#);
        let layers = LAYERS.map(|(name, stretches)| {
            let data = packed(&cells(&mut rng, columns * SIDE, stretches));
            let data = format!(r#"<data encoding="base64" compression="zlib">{data}</data>"#);
            format!(r#"<layer name="{name}" {size}>{data}</layer>"#)
        });
        let text = format!(
            r#"<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">
               <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"
                        tilecount="{KINDS_OF_TILE}" columns="16">
                 <image source="tiles.png" width="256" height="256"/>
               </tileset>{}</map>"#,
            layers.concat()
        );
        Self { text, columns }
    }

    fn cells(&self) -> usize {
        self.columns * SIDE * LAYERS.len()
    }
}

/// Each filled stretch mixes four neighbouring kinds of tile, and one tile in ten is flipped.
fn cells(rng: &mut Rng, count: usize, [filled, empty]: [usize; 2]) -> Vec<u32> {
    let mut gids = Vec::new();
    while gids.len() < count {
        let first = rng.u32(1..=KINDS_OF_TILE - 3);
        for _ in 0..rng.usize(1..2 * filled) {
            gids.push((first + rng.u32(..4)) | if rng.u8(..10) == 0 { FLIPPED } else { 0 });
        }
        gids.resize(gids.len() + rng.usize(1..2 * empty), 0);
    }
    gids.truncate(count);
    gids
}

fn packed(gids: &[u32]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    encoder.write_all(&bytes).unwrap();
    BASE64_STANDARD.encode(encoder.finish().unwrap())
}

struct Ours<'a>(&'a Tmx);

impl Ours<'_> {
    fn load(&self) -> wallop_import::Level {
        wallop_import::load_bytes(&self.0.text).unwrap()
    }

    fn filled(&self) -> Vec<usize> {
        self.load().layers().iter().map(|layer| layer.tiles().count()).collect()
    }
}

impl Contender for Ours<'_> {
    fn name(&self) -> &'static str {
        "wallop"
    }

    fn round(&mut self) -> usize {
        black_box(self.load().to_world());
        self.0.cells()
    }

    fn remark(&self) -> String {
        format!("{:?} filled, {} solid", self.filled(), self.load().findings()[0].count)
    }
}

/// It only parses the map, and builds nothing that collides.
struct Tiled<'a>(&'a Tmx);

impl Tiled<'_> {
    fn load(&self) -> tiled::Map {
        let reader = |_: &Path| io::Result::Ok(Cursor::new(self.0.text.as_bytes()));
        tiled::Loader::with_reader(reader).load_tmx_map("map.tmx").unwrap()
    }

    fn filled(&self) -> Vec<usize> {
        let places =
            || (0..SIDE).flat_map(|y| (0..self.0.columns).map(move |x| (x as i32, y as i32)));
        let count = |layer: tiled::TileLayer| {
            places().filter(|&(x, y)| layer.get_tile(x, y).is_some()).count()
        };
        self.load().layers().filter_map(|layer| layer.as_tile_layer()).map(count).collect()
    }
}

impl Contender for Tiled<'_> {
    fn name(&self) -> &'static str {
        "tiled (parsing only)"
    }

    fn round(&mut self) -> usize {
        black_box(self.load());
        self.0.cells()
    }

    fn remark(&self) -> String {
        format!("{:?} filled", self.filled())
    }
}

pub(crate) fn run(scale: usize) -> Outcome {
    let map = Tmx::new(scale);
    let (mut ours, mut peer) = (Ours(&map), Tiled(&map));
    let agree = ours.filled() == peer.filled();
    race(&mut ours, &mut [&mut peer], agree)
}
