//! One description of a shape, from which both the library's shape and the model are made.

use std::fmt;

use wallop::{Figure, Mask, Pose, Posed, Rect, Shape, Vec2};

use crate::model::{Model, Piece, V, in_units, v};
use crate::scene::{Area, P, p, pixels};

/// A picture in which each box flips the pixels that it covers.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub(crate) size: P,
    pub(crate) flips: Vec<[P; 2]>,
}

impl Picture {
    pub(crate) fn get(&self, x: i64, y: i64) -> bool {
        let is_over = |[min, max]: &&[P; 2]| min.x <= x && x < max.x && min.y <= y && y < max.y;
        is_over(&&[p(0, 0), self.size]) && self.flips.iter().filter(is_over).count() % 2 == 1
    }

    pub(crate) fn mask(&self) -> Mask {
        let P { x: width, y: height } = self.size;
        Mask::from_fn(width as u32, height as u32, |x, y| self.get(x.into(), y.into())).unwrap()
    }

    /// The set pixels as boxes, in units. They are cut by columns, where the library cuts by rows.
    pub(crate) fn boxes(&self) -> Vec<Area> {
        let cuts = |axis: fn(&P) -> i64| {
            let sides = self.flips.iter().flatten().map(|it| axis(it).min(axis(&self.size)));
            let mut sides: Vec<i64> = sides.collect();
            sides.sort_unstable();
            sides.dedup();
            sides
        };
        let (columns, rows, mut boxes) = (cuts(|it| it.x), cuts(|it| it.y), Vec::<Area>::new());
        for x in columns.windows(2) {
            for y in rows.windows(2).filter(|y| self.get(x[0], y[0])) {
                let (min, max) = (p(x[0], y[0]) * 256, p(x[1], y[1]) * 256);
                match boxes.last_mut() {
                    Some(last) if last.max == p(max.x, min.y) => last.max = max,
                    _ => boxes.push(Area { min, max }),
                }
            }
        }
        boxes
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Recipe {
    Rect(P, P),
    Capsule([P; 2], i64),
    Convex(Vec<P>),
    /// An outline that can be seen whole from a point.
    Star(P, Vec<P>),
    /// A star, less a hole of half its size.
    Ring(P, Vec<P>),
    Chain(Vec<P>),
    Mask(Picture),
    Compound(Vec<Specimen>),
}

impl Recipe {
    pub(crate) fn of_box(area: Area) -> Self {
        Self::Rect(area.min, area.max)
    }

    fn shape(&self) -> Shape {
        let units = |points: &[P]| points.iter().map(|it| it.units()).collect::<Vec<_>>();
        match self {
            &Self::Rect(min, max) => Shape::rect(Area { min, max }.bounds()),
            Self::Capsule([a, b], radius) => Shape::capsule(a.units(), b.units(), pixels(*radius)),
            Self::Convex(points) | Self::Star(_, points) => Shape::polygon(units(points)),
            Self::Ring(eye, hole) => {
                let outline: Vec<P> = hole.iter().map(|&it| it * 2 - *eye).collect();
                Shape::polygon_with_holes(units(&outline), [units(hole)])
            }
            Self::Chain(points) => Shape::chain(units(points)),
            Self::Mask(picture) => Ok(Shape::mask(picture.mask())),
            Self::Compound(parts) => Shape::compound(parts.iter().map(Specimen::posed)),
        }
        .unwrap()
    }

    fn model(&self) -> Model {
        let piece = |points: &[P]| Piece::new(points.iter().map(|&it| v(it)), 0.0, 0);
        let edges = |points: &[P]| {
            (0..points.len())
                .map(|i| [points[i], points[(i + 1) % points.len()]])
                .collect::<Vec<_>>()
        };
        let pieces = match self {
            &Self::Rect(min, max) => vec![piece(&Area { min, max }.corners())],
            Self::Capsule(ends, radius) => vec![Piece::new(ends.map(v), *radius as f64, 0)],
            Self::Convex(points) => vec![piece(points)],
            Self::Star(eye, points) => {
                edges(points).iter().map(|&[a, b]| piece(&[*eye, a, b])).collect()
            }
            Self::Ring(eye, hole) => {
                let side = |&[a, b]: &[P; 2]| piece(&[a, b, a * 2 - *eye, b * 2 - *eye]);
                edges(hole).iter().map(side).collect()
            }
            Self::Chain(points) => points.windows(2).map(piece).collect(),
            Self::Mask(picture) => picture.boxes().iter().map(|it| piece(&it.corners())).collect(),
            Self::Compound(parts) => {
                let pieces = (0..).zip(parts).flat_map(|(part, it)| {
                    it.model.pieces.iter().map(move |piece| Piece { part, ..piece.clone() })
                });
                let slack = parts.iter().map(|it| it.model.slack).fold(0.0, f64::max);
                return Model { pieces: pieces.collect(), slack };
            }
        };
        Model { pieces, slack: 0.0 }
    }
}

/// A [`Pose`] in units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stance {
    pub(crate) pivot: P,
    pub(crate) scale: [f32; 2],
    pub(crate) turn: f32,
    pub(crate) at: P,
}

impl Stance {
    pub(crate) const PLAIN: Self = Self { pivot: p(0, 0), scale: [1.0; 2], turn: 0.0, at: p(0, 0) };

    pub(crate) fn pose(&self) -> Pose {
        let place = |point: P| Vec2::new(pixels(point.x), pixels(point.y));
        Pose::new().pivot(place(self.pivot)).scale(self.scale).turn(self.turn).at(place(self.at))
    }

    pub(crate) fn apply(&self, point: V) -> V {
        let heading = V::from_angle(f64::from(self.turn).to_radians());
        let heading = if self.turn % 90.0 == 0.0 { heading.round() } else { heading };
        let scale = V::new(self.scale[0].into(), self.scale[1].into());
        heading.rotate((point - v(self.pivot)) * scale) + v(self.at)
    }

    fn place(&self, model: &Model) -> Model {
        let [x, y] = self.scale.map(|it| f64::from(it.abs()));
        let (mut slack, mut rounding) = (model.slack * x.max(y), 0.0_f64);
        let mut pieces = Vec::new();
        for piece in &model.pieces {
            let is_oval = piece.radius > 0.0 && x != y;
            let source = if is_oval { &piece.faceted(1.0) } else { piece };
            let corners = source.corners.iter().map(|&it| self.apply(it));
            let placed = Piece::new(corners, source.radius * x, piece.part);
            let is_whole = placed.corners.iter().all(|it| *it == it.round());
            if is_oval {
                rounding = rounding.max((piece.radius * x.max(y) * 0.08 + 1.0).min(66.0));
            } else if !is_whole || placed.radius.fract() != 0.0 || self.turn % 90.0 != 0.0 {
                rounding = rounding.max(if piece.radius > 0.0 { 1.25 } else { 0.75 });
            }
            pieces.push(placed);
        }
        // What was rounded before is rounded again, though the model's corners may be whole.
        slack += if slack > 0.0 { rounding.max(1.25) } else { rounding };
        Model { pieces, slack }
    }
}

#[derive(Clone)]
pub(crate) struct Specimen {
    pub(crate) recipe: Recipe,
    pub(crate) stance: Stance,
    pub(crate) shape: Shape,
    pub(crate) model: Model,
}

impl Specimen {
    pub(crate) fn new(recipe: Recipe, stance: Stance) -> Self {
        Self { shape: recipe.shape(), model: stance.place(&recipe.model()), recipe, stance }
    }

    pub(crate) fn plain(recipe: Recipe) -> Self {
        Self::new(recipe, Stance::PLAIN)
    }

    pub(crate) fn posed(&self) -> Posed<'_> {
        self.shape.posed(self.stance.pose()).unwrap()
    }

    /// The model with no slack: if the pose rounds its corners, the shape as the library draws it.
    pub(crate) fn as_rounded(&self) -> Model {
        if self.model.is_exact() {
            return self.model.clone();
        }
        let mut pieces = Vec::new();
        self.posed().figures(|figure| {
            let (corners, radius) = match figure {
                Figure::Rect(Rect { x, y, w, h }) => {
                    let corners = [[x, y], [x + w, y], [x + w, y + h], [x, y + h]];
                    (corners.map(Vec2::from).to_vec(), 0.0)
                }
                Figure::Capsule { ends, radius } => (ends.to_vec(), radius),
                Figure::Triangle(corners) => (corners.to_vec(), 0.0),
                Figure::Line(ends) => (ends.to_vec(), 0.0),
                other => panic!("{other:?}"),
            };
            pieces.push(Piece::new(
                corners.into_iter().map(in_units),
                f64::from(radius) * 256.0,
                0,
            ));
        });
        Model { pieces, slack: 0.0 }
    }

    pub(crate) fn moved(self, by: P) -> Self {
        let stance = Stance { at: self.stance.at + by, ..self.stance };
        Self { stance, model: self.model.moved(v(by)), ..self }
    }

    /// Left to right, about the origin.
    pub(crate) fn mirrored(&self) -> Self {
        let Stance { pivot, scale: [x, y], turn, at } = self.stance;
        Self::new(
            self.recipe.clone(),
            Stance { pivot, scale: [-x, y], turn: -turn, at: p(-at.x, at.y) },
        )
    }

    pub(crate) fn has_mask(&self) -> bool {
        match &self.recipe {
            Recipe::Compound(parts) => parts.iter().any(Self::has_mask),
            recipe => matches!(recipe, Recipe::Mask(_)),
        }
    }

    pub(crate) fn is_convex(&self) -> bool {
        match &self.recipe {
            Recipe::Rect(..) | Recipe::Capsule(..) | Recipe::Convex(_) => true,
            Recipe::Chain(points) => points.len() == 2,
            _ => false,
        }
    }
}

impl fmt::Debug for Specimen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.stance {
            Stance::PLAIN => write!(f, "{:?}", self.recipe),
            stance if stance == (Stance { at: stance.at, ..Stance::PLAIN }) => {
                write!(f, "{:?} at {:?}", self.recipe, stance.at)
            }
            stance => write!(f, "{:?} in {stance:?}", self.recipe),
        }
    }
}
