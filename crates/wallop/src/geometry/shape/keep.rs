//! Makes a posed shape into one that can be kept. It has the very same pieces.

use alloc::vec::Vec;

use super::Shape;
use super::geometry::{CutForm, Geometry};
use super::hulls::{GO_ON, Hulls};
use super::oval::Oval;
use super::posed::{Content, Posed};
use crate::geometry::convex::{CornerBuffer, wrap};
use crate::math::{Keeps, SweptAabb, Transform, Units};

impl From<Posed<'_>> for Shape {
    fn from(posed: Posed) -> Self {
        let bounds = posed.bounds;
        let geometry = match posed.content {
            Content::Upright { radius: 0 } => return Self { bounds, geometry: None },
            Content::Upright { radius } => {
                let ends = [Units::splat(radius), bounds.size_units() - Units::splat(radius)];
                Geometry::capsule(ends, radius)
            }
            Content::Few { corners, radius } => match *corners.unpack(&mut CornerBuffer::default())
            {
                [] => return Self { bounds, geometry: None },
                [from, to] => Geometry::capsule([from, to], radius),
                ref corners => polygon(&posed, [corners.to_vec()].into()),
            },
            Content::Mask { mask, transform } => Geometry::Mask { mask: mask.clone(), transform },
            Content::Stored { geometry, transform } => mapped(&posed, geometry, &transform),
        };
        Self::new(bounds, geometry)
    }
}

fn mapped(posed: &Posed, geometry: &Geometry, transform: &Transform) -> Geometry {
    let map = |points: &Vec<Units>| {
        let mut points: Vec<_> = points.iter().map(|&point| transform.apply(point)).collect();
        if transform.mirrors() {
            points.reverse();
        }
        points
    };
    match geometry {
        _ if transform.keeps == Keeps::Everything => geometry.clone(),
        Geometry::Mask { mask, transform: own } => {
            Geometry::Mask { mask: mask.clone(), transform: own.then(transform) }
        }
        Geometry::Compound { parts } => {
            let parts =
                parts.iter().map(|part| part.mapped(&transform.relative_to(part.bounds.min)));
            Geometry::Compound { parts: parts.map(Shape::from).collect() }
        }
        Geometry::Cut { form: CutForm::Chain { points }, .. } => Geometry::chain(map(points)),
        Geometry::Cut { form: CutForm::Polygon { outlines }, .. } => {
            polygon(posed, outlines.iter().map(map).collect())
        }
        &Geometry::Cut { form: CutForm::Capsule { ends, radius }, .. } => {
            let mut corners: Vec<_> = Oval::new(ends, radius, transform).corners().collect();
            let mut room = corners.repeat(2);
            polygon(posed, [wrap(&mut corners, &mut room).to_vec()].into())
        }
    }
}

fn polygon(posed: &Posed, outlines: Vec<Vec<Units>>) -> Geometry {
    let mut parts = Vec::new();
    posed.hulls(&SweptAabb::still(posed.bounds), &mut |_, hull| {
        let (mut spare, shift) = ([Units::ZERO; 4], hull.origin - posed.bounds.min);
        parts.push(hull.outline(&mut spare).iter().map(|&corner| corner + shift).collect());
        GO_ON
    });
    Geometry::polygon(outlines, &parts)
}
