//! The five stages, each of which fills the screen.

use std::ops::Range;
use std::sync::Arc;

use wallop::{Error, Mask, Rect, Vec2};

use super::zapper::Zapper;
use crate::runtime::{ART_SIZE, scatter};

/// The screen, less the bars above and below.
pub(super) const FIELD: Rect = Rect::new(0.0, 16.0, ART_SIZE.x, 152.0);

#[derive(Clone, Debug)]
pub(super) struct Stage {
    pub(super) name: &'static str,
    pub(super) hint: &'static str,
    pub(super) start: Vec2,
    pub(super) door: Vec2,
    pub(super) wisps: [[f32; 2]; 3],
    pub(super) zappers: Vec<Zapper>,
    /// What can be dug through.
    pub(super) walls: Mask,
}

pub(super) fn built_in() -> Result<Arc<[Stage]>, Error> {
    Ok(Arc::new([cellar()?, fan_hall()?, crypt()?, cages()?, attic()?]))
}

fn cellar() -> Result<Stage, Error> {
    Ok(Stage {
        name: "The Cellar",
        hint: "hold anywhere and drag to the door",
        start: Vec2::new(28.0, 140.0),
        door: Vec2::new(290.0, 140.0),
        wisps: [[40.0, 44.0], [160.0, 142.0], [284.0, 44.0]],
        zappers: vec![
            Zapper::bolt([84.0, 168.0], [84.0, 70.0])?,
            Zapper::bolt([160.0, 16.0], [160.0, 114.0])?,
            Zapper::bolt([236.0, 168.0], [236.0, 70.0])?,
            Zapper::burr([104.0, 154.0], 12.0)?,
            Zapper::burr([180.0, 30.0], 12.0)?,
            Zapper::burr([258.0, 100.0], 13.0)?.spinning(0.6),
        ],
        walls: walls(&[])?,
    })
}

fn fan_hall() -> Result<Stage, Error> {
    Ok(Stage {
        name: "The Fan Hall",
        hint: "follow the blades round",
        start: Vec2::new(24.0, 54.0),
        door: Vec2::new(24.0, 132.0),
        wisps: [[148.0, 52.0], [290.0, 92.0], [152.0, 132.0]],
        zappers: vec![
            Zapper::bolt([0.0, 92.0], [256.0, 92.0])?,
            Zapper::fan([100.0, 52.0], 2, 30.0)?.spinning(0.7),
            Zapper::fan([196.0, 52.0], 2, 30.0)?.spinning(-0.9),
            Zapper::fan([200.0, 132.0], 3, 27.0)?.spinning(0.9),
            Zapper::fan([104.0, 132.0], 2, 30.0)?.spinning(-1.2),
        ],
        walls: walls(&[])?,
    })
}

fn crypt() -> Result<Stage, Error> {
    Ok(Stage {
        name: "The Crypt",
        hint: "pull at a wall to chew through it",
        start: Vec2::new(24.0, 90.0),
        door: Vec2::new(302.0, 40.0),
        wisps: [[78.0, 60.0], [156.0, 100.0], [250.0, 82.0]],
        zappers: vec![
            Zapper::bolt([108.0, 16.0], [118.0, 110.0])?,
            Zapper::bolt([202.0, 168.0], [192.0, 70.0])?,
            Zapper::burr([152.0, 156.0], 12.0)?,
            Zapper::burr([246.0, 44.0], 16.0)?.spinning(-1.0),
            Zapper::fan([252.0, 132.0], 4, 26.0)?.spinning(1.0),
            Zapper::burr([196.0, 42.0], 10.0)?.spinning(2.0).swaying([0.0, 20.0]),
        ],
        walls: walls(&[54..98, 134..172, 222..282])?,
    })
}

fn cages() -> Result<Stage, Error> {
    Ok(Stage {
        name: "The Cages",
        hint: "slip in, wait, slip out",
        start: Vec2::new(24.0, 92.0),
        door: Vec2::new(296.0, 92.0),
        wisps: [[100.0, 92.0], [160.0, 36.0], [220.0, 92.0]],
        zappers: vec![
            Zapper::cage([100.0, 92.0], 32.0)?.spinning(1.2),
            Zapper::cage([220.0, 92.0], 30.0)?.spinning(-1.6),
            Zapper::bolt([100.0, 16.0], [100.0, 54.0])?,
            Zapper::bolt([100.0, 168.0], [100.0, 130.0])?,
            Zapper::bolt([220.0, 16.0], [220.0, 56.0])?,
            Zapper::bolt([220.0, 168.0], [220.0, 128.0])?,
            Zapper::burr([160.0, 146.0], 14.0)?.spinning(1.5).swaying([30.0, 0.0]),
        ],
        walls: walls(&[])?,
    })
}

fn attic() -> Result<Stage, Error> {
    Ok(Stage {
        name: "The Attic",
        hint: "steady now, the moon is near",
        start: Vec2::new(24.0, 30.0),
        door: Vec2::new(304.0, 92.0),
        wisps: [[100.0, 146.0], [162.0, 38.0], [256.0, 92.0]],
        zappers: vec![
            Zapper::fan([44.0, 92.0], 2, 32.0)?.spinning(-1.6),
            Zapper::bolt([70.0, 16.0], [96.0, 120.0])?,
            Zapper::bolt([150.0, 168.0], [130.0, 62.0])?,
            Zapper::bolt([200.0, 16.0], [186.0, 120.0])?,
            Zapper::fan([134.0, 42.0], 2, 14.0)?.spinning(3.0).swaying([0.0, 26.0]),
            Zapper::burr([240.0, 92.0], 14.0)?.spinning(3.0).swaying([0.0, 60.0]),
            Zapper::burr([272.0, 92.0], 14.0)?.spinning(-3.0).swaying([0.0, -60.0]),
        ],
        walls: walls(&[])?,
    })
}

/// Walls from floor to ceiling in these columns, whose courses of bricks stick out unevenly.
fn walls(columns: &[Range<i32>]) -> Result<Mask, Error> {
    Mask::from_fn(ART_SIZE.x as u32, ART_SIZE.y as u32, |x, y| {
        let shifted = |wall: &Range<i32>| x as i32 + scatter(wall.start, y as i32 / 6) % 5 - 2;
        columns.iter().any(|wall| wall.contains(&shifted(wall)))
    })
}
