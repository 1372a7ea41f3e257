//! The ground, painted from the very shapes that collide, so any slope gets its turf and its rim.

use wallop::{Figure, Groups, Rect, Vec2};

use super::art::{ART, Paint};
use crate::games::platformer::level::{Level, Theme};
use crate::games::platformer::tuning::TILE;
use crate::runtime::{CREAM, Canvas, Color, INK, Pixmap, RectExt, ScaledCanvas, Sprite, scatter};

/// The ground is painted this far above the map too, where a camera may look.
const HEADROOM: f32 = 7.0 * TILE;

#[derive(Debug)]
pub(super) struct Terrain {
    ground: Sprite,
    /// Ornaments, planks, ladders and spikes, by their corners.
    fittings: Vec<(Sprite, Vec2)>,
    /// By their top middles.
    captions: Vec<(String, Vec2)>,
}

impl Terrain {
    pub(super) fn new(level: &Level) -> Self {
        let (rock, paint) = (Rock::new(level), Paint::of(level.theme));
        let mut fittings = Vec::new();
        for (cell, tile) in level.map.layers().iter().flat_map(|layer| layer.tiles()) {
            let corner = Vec2::new(cell.column as f32, cell.row as f32) * TILE;
            let (x, y) = (corner.x as i32, corner.y as i32);
            let is_lawn = [x, x + 15].into_iter().all(|x| rock.at(x, y) && !rock.at(x, y - 1));
            let is_clear = || {
                let above = Rect::new(corner.x, corner.y - TILE, TILE, TILE);
                level.opening.world.overlaps(above, Groups::TRIGGER | Groups::PLANK) == Ok(false)
            };
            match tile.class.as_str() {
                "oneway" => fittings.push((ART.plank.clone(), corner)),
                "ladder" => fittings.push((ART.ladder.clone(), corner)),
                "spike" => fittings.push((ART.spikes.clone(), corner)),
                _ if is_lawn && is_clear() => {
                    let choice = scatter(x, y) as usize % (2 * paint.ornaments.len());
                    let stand = |it: &Sprite| (it.clone(), corner - Vec2::new(0.0, it.size().y));
                    fittings.extend(paint.ornaments.get(choice).map(stand));
                }
                _ => {}
            }
        }
        let captions = level.map.objects().iter().filter_map(|object| {
            Some((object.properties.text("caption")?.to_owned(), object.position))
        });
        let ground = Sprite::paint(rock.0.size() + Vec2::new(0.0, HEADROOM), |x, y| {
            shade(&rock, level.theme, &paint, x, y - HEADROOM as i32)
        });
        Self { ground, fittings, captions: captions.collect() }
    }

    pub(super) fn draw(&self, scaled: &mut ScaledCanvas) {
        let near = scaled.lens.visible.padded(6.0 * TILE);
        scaled.sprite(&self.ground, Vec2::new(0.0, -HEADROOM));
        for (sprite, corner) in self.fittings.iter().filter(|(_, corner)| near.holds(*corner)) {
            scaled.sprite(sprite, *corner);
        }
        for (caption, at) in self.captions.iter().filter(|(_, at)| near.holds(*at)) {
            scaled.headline(caption, *at, 1.0, CREAM);
        }
    }
}

/// Which pixels the level's solid tiles cover.
struct Rock(Pixmap);

impl Rock {
    fn new(level: &Level) -> Self {
        let area = level.map.bounds();
        let mut mask = Pixmap::new(area.size());
        let searched =
            level.opening.world.figures(area, Groups::SOLID, |solid, figure| match figure {
                _ if solid.tile().is_none() => {}
                Figure::Rect(rect) => mask.rect(rect, INK),
                Figure::Triangle(corners) => mask.fill(&corners, INK),
                _ => {}
            });
        searched.expect("a map that has loaded lies within the coordinates");
        Self(mask)
    }

    /// Beyond the map's edges it goes on as it ends.
    fn at(&self, x: i32, y: i32) -> bool {
        let (width, height) = (i32::from(self.0.width()), i32::from(self.0.height()));
        self.0.pixels()[(y.clamp(0, height - 1) * width + x.clamp(0, width - 1)) as usize][3] > 0
    }

    /// Whether there is air at this distance, straight or on a slant.
    fn has_air_at(&self, x: i32, y: i32, distance: i32) -> bool {
        let (d, slant) = (distance, distance * 3 / 4);
        let around = [(0, -d), (-d, 0), (d, 0), (0, d), (-slant, -slant), (slant, -slant)];
        around.into_iter().any(|(dx, dy)| !self.at(x + dx, y + dy))
    }
}

fn shade(rock: &Rock, theme: Theme, paint: &Paint, x: i32, y: i32) -> Option<Color> {
    if !rock.at(x, y) {
        return None;
    }
    let [rim, body, depths] = paint.ground;
    let fringe = if theme == Theme::Keep { 4 } else { [4, 5, 6, 6, 5, 4, 3, 3][x as usize % 8] };
    let under_surface = (1..=fringe + 2).find(|up| !rock.at(x, y - up));
    Some(match under_surface {
        _ if !(rock.at(x - 1, y + 1) && rock.at(x + 1, y + 1)) => INK,
        Some(1 | 2) => paint.turf[0],
        Some(depth) if depth <= fringe => paint.turf[1],
        Some(_) => paint.turf[2],
        None if rock.has_air_at(x, y, 3) => rim,
        None if theme == Theme::Keep => {
            let (course, along) = (y.div_euclid(8), x + y.div_euclid(8) * 8);
            let is_mortar = y % 8 == 7 || along % 16 == 15;
            let middle = (x - along % 16 + 8, course * 8 + 4);
            let shows =
                rock.has_air_at(middle.0, middle.1, 21) || scatter(along / 16, course) % 9 == 0;
            if shows && !is_mortar { body } else { depths }
        }
        None => {
            let is_shallow = rock.has_air_at(x, y, 14 + fringe);
            match (is_shallow, is_pebble(x, y)) {
                (true, true) => rim,
                (true, false) | (false, true) => body,
                (false, false) => depths,
            }
        }
    })
}

/// One in about every other tile.
fn is_pebble(x: i32, y: i32) -> bool {
    let luck = scatter(x.div_euclid(16), y.div_euclid(16));
    let (across, down) = (x.rem_euclid(16) - 3 - luck % 10, y.rem_euclid(16) - 2 - luck / 10 % 12);
    luck / 120 % 2 == 0 && across * across + 3 * down * down < 4 + luck / 240 % 6
}
