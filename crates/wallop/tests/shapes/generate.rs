//! Random shapes and poses.

use crate::dice::Dice;
use crate::model::{Piece, V, nearest, v};
use crate::scene::{P, p, pixels};
use crate::specimen::{Picture, Recipe, Specimen, Stance};

impl Dice {
    /// Two shapes alone need a smaller scene than a world does, if they are to lie flush often.
    pub(crate) fn zoom_in(&mut self) {
        let scales = [
            (1, 8),
            (1, 100),
            (3, 6),
            (1, 3000),
            (1, 20_000),
            (128, 8),
            (256, 4),
            (256, 8),
            (256, 90),
        ];
        let (grid, lines) = self.pick(&scales);
        (self.grid, self.span) = (grid, grid * lines);
    }

    pub(crate) fn specimen(&mut self) -> Specimen {
        if self.one_in(7) {
            let parts = (0..self.between(1, 4)).map(|_| self.simple_specimen()).collect();
            return Specimen::new(Recipe::Compound(parts), self.stance());
        }
        self.simple_specimen()
    }

    /// Often a point or a line, which is what could slip along a seam.
    pub(crate) fn visitor(&mut self) -> Specimen {
        let (x, y) = (self.length(self.span), self.length(self.span));
        match self.between(0, 5) {
            0 => Specimen::plain(Recipe::Rect(p(0, 0), p(0, 0))),
            1 => Specimen::plain(Recipe::Chain(vec![
                p(0, 0),
                self.pick(&[p(x, 0), p(0, y), p(x, x), p(x, -y)]),
            ])),
            _ => self.specimen(),
        }
    }

    /// Anything but a compound.
    pub(crate) fn simple_specimen(&mut self) -> Specimen {
        let (recipe, mut stance) = (self.recipe(), self.stance());
        if let Recipe::Mask(picture) = &recipe {
            stance.pivot = p(0, 0);
            stance.at = self.vector(self.span / 2);
            if picture.size.x.max(picture.size.y) * 256 > self.span * 8 {
                stance.scale = stance.scale.map(|it| it * pixels(self.grid));
            }
        }
        Specimen::new(recipe, stance)
    }

    pub(crate) fn stance(&mut self) -> Stance {
        let (pivot, at) = (self.vector(self.span / 4), self.vector(self.span / 4));
        let (any_turn, quarters) = (self.between(-4000, 4000) as f32 / 8.0, self.between(-4, 4));
        let any_turn = self.pick(&[any_turn, any_turn, any_turn, 45.0, 30.0, 0.01]);
        let [x, y] = [(); 2].map(|()| self.between(20, 200) as f32 / 100.0);
        let ([x, y], turn) = match self.between(0, 15) {
            0..=6 => return Stance::PLAIN,
            7..=9 => ([1.0; 2], 90.0 * quarters as f32),
            10 => {
                (self.pick(&[[2.0, 2.0], [1.0, 2.0], [0.5, 0.5], [x, y]]), 90.0 * quarters as f32)
            }
            11 | 12 => ([1.0; 2], any_turn),
            13 | 14 => (self.pick(&[[x, x], [x, y]]), any_turn),
            _ => (
                self.pick(&[[0.01, 0.01], [1e-5, y], [x, 0.003], [1e-9; 2]]),
                self.pick(&[0.0, any_turn]),
            ),
        };
        Stance { pivot, scale: [x * self.sign() as f32, y * self.sign() as f32], turn, at }
    }

    fn recipe(&mut self) -> Recipe {
        let (at, span) = (self.vector(self.span / 2), self.span);
        let size = p(self.length(span), self.length(span));
        match self.between(0, 19) {
            0..=2 => Recipe::Rect(at, at + size),
            3 => Recipe::Rect(at, at + self.pick(&[p(size.x, 0), p(0, size.y), p(0, 0)])),
            4 | 5 => Recipe::Capsule([at; 2], self.length(span * 2 / 3)),
            6 | 7 => Recipe::Capsule([at, at + self.link()], self.length(span / 2)),
            8 | 9 => self.convex(at),
            10 | 11 => Recipe::Star(at, self.star(at, span)),
            12 => Recipe::Ring(at, self.star(at, span / 2)),
            13..=15 => {
                let mut points = vec![at];
                for _ in 0..self.between(1, 4) {
                    points.push(points[points.len() - 1] + self.link());
                }
                Recipe::Chain(points)
            }
            _ => {
                let is_large = self.span > 10_000 && self.one_in(2);
                Recipe::Mask(self.picture(if is_large { 140 } else { 6 }))
            }
        }
    }

    pub(crate) fn picture(&mut self, most: i64) -> Picture {
        let size = p(self.between(1, most), self.between(1, most));
        let flips = (0..self.between(1, 5)).map(|_| {
            let min = p(self.between(0, size.x - 1), self.between(0, size.y - 1));
            let min = if self.one_in(4) { p(min.x / 64, min.y / 64) * 64 } else { min };
            [min, min + p(self.between(1, size.x), self.between(1, size.y))]
        });
        Picture { size, flips: flips.collect() }
    }

    /// Not zero, and often level, upright or diagonal.
    fn link(&mut self) -> P {
        let [x, y] = [(); 2].map(|()| self.length(self.span) * self.sign());
        self.pick(&[p(x, 0), p(0, y), p(x, x.abs() * y.signum()), p(x, y), p(x, y)])
    }

    fn convex(&mut self, at: P) -> Recipe {
        let points: Vec<V> = if self.span / self.grid > 1000 && self.one_in(3) {
            let (count, radius) = (self.between(60, 140), self.between(self.span / 3, self.span));
            let angle = |step: i64| step as f64 * std::f64::consts::TAU / count as f64;
            (0..count).map(|step| (V::from_angle(angle(step)) * radius as f64).round()).collect()
        } else {
            (0..self.between(3, 7)).map(|_| v(self.vector(self.span / 2))).collect()
        };
        match Piece::new(points, 0.0, 0) {
            hull if hull.is_thin() => self.convex(at),
            hull => Recipe::Convex(hull.corners.iter().map(|&it| nearest(it) + at).collect()),
        }
    }

    fn star(&mut self, eye: P, reach: i64) -> Vec<P> {
        let count = if self.one_in(20) { 80 } else { self.between(0, 5) };
        let mut spokes: Vec<P> = (0..count).map(|_| self.vector(reach)).collect();
        let (a, b) = (self.length(reach), self.length(reach));
        spokes.extend([p(a, b), p(-b, a), p(-a, -a), p(b, -b)]);
        spokes.retain(|&it| it != p(0, 0));
        spokes.sort_by(|&a, &b| v(a).to_angle().total_cmp(&v(b).to_angle()));
        spokes.dedup_by(|a, b| a.cross(*b) == 0);
        spokes.iter().map(|&it| it + eye).collect()
    }

    /// A corner of one of its pieces, or where a curve is outermost, or the middle of an edge.
    pub(crate) fn landmark(&mut self, specimen: &Specimen) -> P {
        let pieces = &specimen.model.pieces;
        let Some(piece) = pieces.get(self.index(pieces.len().max(1))) else { return self.point() };
        let (from, to) = piece.edges().nth(self.index(piece.corners.len())).unwrap();
        let outward = self.pick(&[V::X, V::Y, V::NEG_X, V::NEG_Y, V::new(0.6, -0.8)]);
        nearest(self.pick(&[from, from, from.midpoint(to)]) + outward * piece.radius)
    }
}
