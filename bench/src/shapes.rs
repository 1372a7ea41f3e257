//! Overlap, contact and sweep for five pairs of convex shapes, about half of them hitting.

use std::hint::black_box;

use fastrand::Rng;
use rapier2d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier2d::parry::math::{Pose as ParryPose, Vector};
use rapier2d::parry::query::{self, ShapeCastOptions};
use rapier2d::parry::shape::SharedShape;
use wallop::{Impact, Pose, Posed, Shape, UNITS_PER_PIXEL, Units};

use crate::race::{Outcome, Repeat, race};

/// Within this many pixels, shapes may count as touching.
const TOUCH: f32 = 1.0 / 16.0;

/// The most that Wallop backs off from a contact along its normal, so that no rounding ends inside.
pub(crate) const BACK_OFF: f32 = 2.0 / UNITS_PER_PIXEL as f32;

/// The same shape for both libraries, about its own centre.
struct Model {
    ours: Shape,
    parry: SharedShape,
    turns: bool,
}

impl Model {
    fn brick(turns: bool) -> Self {
        let ours = Shape::rect([-16.0, -10.0, 32.0, 20.0]).unwrap();
        Self { ours, parry: SharedShape::cuboid(16.0, 10.0), turns }
    }

    fn circle() -> Self {
        let ours = Shape::circle([0.0, 0.0], 12.0).unwrap();
        Self { ours, parry: SharedShape::ball(12.0), turns: false }
    }

    fn capsule() -> Self {
        let ours = Shape::capsule([-12.0, 0.0], [12.0, 0.0], 6.0).unwrap();
        Self { ours, parry: SharedShape::capsule_x(12.0, 6.0), turns: true }
    }

    fn octagon() -> Self {
        let half = [[16.0, -7.0], [16.0, 7.0], [7.0, 16.0], [-7.0, 16.0]].map(Vector::from);
        Self::polygon(half.into_iter().chain(half.map(|corner| -corner)).collect())
    }

    fn regular(count: u8) -> Self {
        let angles = (0..count).map(|it| f32::from(it) * std::f32::consts::TAU / f32::from(count));
        Self::polygon(angles.map(|it| (Vector::from_angle(it) * 256.0).round() / 16.0).collect())
    }

    fn polygon(corners: Vec<Vector>) -> Self {
        let ours = Shape::polygon(corners.iter().map(Vector::to_array)).unwrap();
        Self { ours, parry: SharedShape::convex_polyline(corners).unwrap(), turns: true }
    }

    fn place(&self, at: Vector, random: &mut Rng) -> Placement<'_> {
        Placement { model: self, at, turn: if self.turns { random.f32() * 360.0 } else { 0.0 } }
    }
}

/// A pose as a game keeps it.
#[derive(Clone, Copy)]
struct Placement<'a> {
    model: &'a Model,
    at: Vector,
    /// In degrees.
    turn: f32,
}

impl<'a> Placement<'a> {
    #[inline(always)]
    fn ours(self) -> Posed<'a> {
        self.model.ours.posed(Pose::new().turn(self.turn).at(self.at.to_array())).unwrap()
    }

    #[inline(always)]
    fn parry(self) -> Placed<'a> {
        let pose = if self.model.turns {
            ParryPose::new(self.at, self.turn.to_radians())
        } else {
            ParryPose::from_translation(self.at)
        };
        Placed { shape: &self.model.parry, pose }
    }
}

#[derive(Clone, Copy)]
struct Placed<'a> {
    shape: &'a SharedShape,
    pose: ParryPose,
}

/// When the shapes are given their poses.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Posing {
    BeforeTheClock,
    EachTime,
}

#[inline(always)]
fn each<T: Copy, U>(&(a, b, by): &Trial<T>, pose: impl Fn(T) -> U) -> Trial<U> {
    (pose(a), pose(b), by)
}

#[inline(always)]
fn bounds(trial: &Trial<Placed>) -> Trial<Aabb> {
    each(trial, |it| it.shape.compute_aabb(&it.pose))
}

#[inline(always)]
fn may_meet((a, b, by): &Trial<Aabb>) -> bool {
    a.merged(&a.translated(*by)).intersects(b)
}

/// Two shapes, and the motion of the first.
type Trial<T> = (T, T, Vector);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Test {
    Overlap,
    Contact,
    Sweep,
}

impl Test {
    /// If they hit: 0, the depth or the moment.
    #[inline(always)]
    fn ours(self, (a, b, by): &Trial<Posed>) -> Option<f32> {
        match self {
            Self::Overlap => wallop::overlap(a, b).then_some(0.0),
            Self::Contact => black_box(wallop::contact(a, b)).map(|contact| contact.depth),
            Self::Sweep => black_box(wallop::sweep(a, by.to_array(), b).unwrap()).map(|hit| hit.t),
        }
    }

    #[inline(always)]
    fn parry(self, (a, b, by): &Trial<Placed>) -> Option<f32> {
        let (first, second) = (&**a.shape, &**b.shape);
        match self {
            Self::Overlap => {
                let found = query::intersection_test(&a.pose, first, &b.pose, second).unwrap();
                found.intersecting.then_some(0.0)
            }
            Self::Contact => {
                let contact = query::contact(&a.pose, first, &b.pose, second, 0.0).unwrap();
                black_box(contact).map(|contact| -contact.dist)
            }
            Self::Sweep => {
                let mut options = ShapeCastOptions::with_max_time_of_impact(1.0);
                options.compute_impact_geometry_on_penetration = false;
                let hit =
                    query::cast_shapes(&a.pose, *by, first, &b.pose, Vector::ZERO, second, options);
                black_box(hit.unwrap()).map(|hit| hit.time_of_impact)
            }
        }
    }

    /// Whether the answers are the same, or differ only over a touch.
    fn agrees(self, ours: &Trial<Posed>, parry: &Trial<Placed>) -> bool {
        let (a, b, by) = parry;
        let gap_at = |t: f32| {
            let pose = a.pose.append_translation(*by * t);
            let contact = query::contact(&pose, &**a.shape, &b.pose, &**b.shape, 1.0).unwrap();
            contact.map_or(1.0, |contact| contact.dist)
        };
        match (self.ours(ours), self.parry(parry)) {
            (None, None) => true,
            (Some(_), Some(_)) if self == Self::Overlap => true,
            // Parry's iteration can stop short, so each answer is measured along its own normal.
            (Some(depth), Some(_)) if self == Self::Contact => {
                let depth_along = |out: Vector| {
                    let tip = |it: &Placed, way| {
                        it.shape.as_support_map().unwrap().support_point(&it.pose, way)
                    };
                    (tip(b, out) - tip(a, -out)).dot(out)
                };
                let normal = wallop::contact(ours.0, ours.1).unwrap().normal;
                let theirs =
                    query::contact(&a.pose, &**a.shape, &b.pose, &**b.shape, 0.0).unwrap().unwrap();
                (depth - depth_along(Vector::new(normal.x, normal.y))).abs() < TOUCH
                    && depth < depth_along(theirs.normal2) + TOUCH
            }
            _ if self != Self::Sweep => gap_at(0.0).abs() < TOUCH,
            (Some(ours), Some(theirs)) if (ours - theirs).abs() * by.length() < TOUCH => true,
            // Our `t` is backed off along the normal, which on a graze is far along the way. So it
            // is the exact moment that must be a touch, and a motion in units gives that.
            (told, _) => {
                let [x, y] = by.to_array().map(|it| (it * UNITS_PER_PIXEL as f32) as i64);
                let exact = wallop::sweep(ours.0, Units::new(x, y), ours.1).unwrap();
                let end = exact.map_or(1.0, |hit| hit.t);
                let is_clear = (0..=64).all(|step| gap_at(end * step as f32 / 64.0) > -TOUCH);
                let is_touch = |(t, hit): (f32, Impact)| {
                    let backed_off = (t - end) * by.dot(Vector::new(hit.normal.x, hit.normal.y));
                    gap_at(end) < TOUCH && t <= end && backed_off < BACK_OFF
                };
                is_clear
                    && told.is_some() == exact.is_some()
                    && told.zip(exact).is_none_or(is_touch)
            }
        }
    }

    #[inline(always)]
    fn race(self, models: &[Model; 2], posing: Posing, scale: usize) -> Outcome {
        let trials: Vec<_> = self.trials(models, 4_000 * scale).collect();
        let ours: Vec<_> = trials.iter().map(|it| each(it, Placement::ours)).collect();
        let parry: Vec<_> = trials.iter().map(|it| each(it, Placement::parry)).collect();
        let agree = ours.iter().zip(&parry).all(|(ours, parry)| self.agrees(ours, parry));
        if posing == Posing::BeforeTheClock {
            let bounded: Vec<_> = parry.iter().map(|it| (*it, bounds(it))).collect();
            let mut plain = Repeat::new("parry", &parry, |trial| self.parry(trial).is_some());
            let mut culled = Repeat::new("parry, bounds first", &bounded, |(trial, bounds)| {
                may_meet(bounds) && self.parry(trial).is_some()
            });
            let mut ours = Repeat::new("wallop", &ours, |trial| self.ours(trial).is_some());
            return race(&mut ours, &mut [&mut plain, &mut culled], agree);
        }
        let mut plain =
            Repeat::new("parry", &trials, |it| self.parry(&each(it, Placement::parry)).is_some());
        let mut culled = Repeat::new("parry, bounds first", &trials, |it| {
            let trial = each(it, Placement::parry);
            may_meet(&bounds(&trial)) && self.parry(&trial).is_some()
        });
        let mut ours =
            Repeat::new("wallop", &trials, |it| self.ours(&each(it, Placement::ours)).is_some());
        race(&mut ours, &mut [&mut plain, &mut culled], agree)
    }

    /// Near pairs, of which half hit. No sweep starts inside.
    fn trials(
        self,
        [a, b]: &[Model; 2],
        count: usize,
    ) -> impl Iterator<Item = Trial<Placement<'_>>> {
        let mut random = Rng::with_seed(6);
        let mut trial = move || {
            let mut point = |most: i64| {
                let most = most * UNITS_PER_PIXEL;
                Vector::from([(); 2].map(|_| random.i64(-most..=most) as f32))
                    / UNITS_PER_PIXEL as f32
            };
            let (centre, apart, by) = match self {
                Self::Sweep => (point(200), point(64), point(32)),
                _ => (point(200), point(36), Vector::ZERO),
            };
            let by = if self == Self::Sweep { by - apart } else { by };
            (a.place(centre + apart, &mut random), b.place(centre, &mut random), by)
        };
        let mut coin = Rng::with_seed(7);
        (0..count).map(move |_| {
            let wants_hit = coin.bool();
            let is_fit = |trial: &Trial<Placement>| {
                let ours = each(trial, Placement::ours);
                self.ours(&ours).is_some() == wants_hit
                    && (self != Self::Sweep || !wallop::overlap(ours.0, ours.1))
            };
            std::iter::repeat_with(&mut trial).find(is_fit).expect("the trials have no end")
        })
    }
}

pub(crate) fn run(posing: Posing, scale: usize) -> Outcome {
    let mut pairs = vec![
        ("box-box", [Model::brick(false), Model::brick(false)]),
        ("box-box, turned", [Model::brick(true), Model::brick(true)]),
        ("circle-box", [Model::circle(), Model::brick(false)]),
        ("capsule-octagon", [Model::capsule(), Model::octagon()]),
        ("octagon-octagon", [Model::octagon(), Model::octagon()]),
    ];
    if posing == Posing::EachTime {
        pairs.push(("4 and 12 corners", [4, 12].map(Model::regular)));
        pairs.push(("5 and 16 corners", [5, 16].map(Model::regular)));
    }
    let rows = pairs.iter().flat_map(|(name, models)| {
        [
            (format!("{name}: overlap"), Test::Overlap.race(models, posing, scale)),
            (format!("{name}: contact"), Test::Contact.race(models, posing, scale)),
            (format!("{name}: sweep"), Test::Sweep.race(models, posing, scale)),
        ]
    });
    Outcome::geometric_mean("parry", rows.collect())
}
