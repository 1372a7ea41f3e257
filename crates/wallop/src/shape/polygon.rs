//! Repairs an outline and cuts it into convex pieces.

use alloc::vec::Vec;
use core::f64::consts::FRAC_PI_2;

use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::i_overlay::core::simplify::Simplify;
use i_triangle::i_overlay::i_float::int::point::IntPoint;
use i_triangle::int::unchecked::IntUncheckedTriangulatable;

use super::pieces::{Pieces, edges};
use super::{Form, Geometry, bounds_of};
use crate::Error;
use crate::math::{Anchor, Bounds, UNITS_PER_PIXEL, Units};

pub(super) fn cut(points: &[Units]) -> Result<(Bounds, Geometry), Error> {
    const NO_AREA: Error = Error::NoArea { argument: "points" };
    // Working about the middle makes the result the same wherever the polygon lies.
    let middle = bounds_of(points).ok_or(NO_AREA)?.units(Anchor::Center);
    if is_scribble(points) {
        let expected = "an outline that crosses itself at most 10,000 times";
        return Err(Error::Invalid { argument: "points", expected });
    }
    let outline: Vec<IntPoint<i32>> = points
        .iter()
        .map(|&point| IntPoint::new((point.x - middle.x) as i32, (point.y - middle.y) as i32))
        .collect();
    let repaired = outline.simplify(FillRule::NonZero, Default::default());
    let to_units = |point: &IntPoint<i32>| Units::new(point.x.into(), point.y.into());
    let corners: Vec<Units> = repaired.iter().flatten().flatten().map(to_units).collect();
    let bounds = bounds_of(&corners).ok_or(NO_AREA)?;
    let localize = |outline: &Vec<IntPoint<i32>>| -> Vec<Units> {
        outline.iter().map(|point| to_units(point) - bounds.min).collect()
    };

    // The crate's counter-clockwise, with y up, is clockwise on the screen.
    let outlines: Vec<_> = repaired.iter().flatten().map(localize).collect();
    let convex_parts = match outlines.as_slice() {
        [outline] if is_convex(outline) => outlines.clone(),
        _ => {
            let parts = repaired.uncheck_triangulate().into_delaunay().to_convex_polygons();
            parts.iter().map(localize).collect()
        }
    };
    let upward = |[from, to]: &[Units; 2]| from.x < to.x;
    let tops: Vec<_> = outlines.iter().flat_map(|outline| edges(outline)).filter(upward).collect();
    let geometry = Geometry {
        pieces: Pieces::from_outlines(convex_parts.iter().map(Vec::as_slice), 0),
        tops: Some(Pieces::from_outlines(tops.iter().map(|edge| &edge[..]), 0)),
        form: Form::Polygon { outlines, convex_parts },
    };
    Ok((bounds.moved(middle), geometry))
}

/// A repair takes time and memory for each crossing, and a few thousand points can have millions.
fn is_scribble(outline: &[Units]) -> bool {
    const MOST_CROSSINGS: usize = 10_000;
    let mut edges: Vec<_> =
        edges(outline).map(|ends| (Bounds::spanning(ends[0], ends[1]), ends)).collect();
    edges.sort_unstable_by_key(|(bounds, _)| bounds.min.x);
    let parts = |[a, b]: [Units; 2], [c, d]: [Units; 2]| {
        (b - a).cross(c - a).signum() * (b - a).cross(d - a).signum() < 0
    };
    let mut crossings = edges.iter().enumerate().flat_map(|(index, &(bounds, edge))| {
        let nearby =
            edges[index + 1..].iter().take_while(move |other| other.0.min.x <= bounds.max.x);
        nearby.filter(move |&&(_, other)| parts(edge, other) && parts(other, edge))
    });
    crossings.nth(MOST_CROSSINGS).is_some()
}

fn is_convex(outline: &[Units]) -> bool {
    let after_next = outline.iter().cycle().skip(2);
    edges(outline).zip(after_next).all(|([a, b], &c)| (b - a).cross(c - b) > 0)
}

/// The corners of an ellipse that fills a box of `size` at the origin, symmetric both ways.
pub(super) fn ellipse(size: Units) -> Vec<Units> {
    // A chord across an angle `a` strays at most `r * a^2 / 8` from its arc. Rounding adds a unit.
    let tolerance = (UNITS_PER_PIXEL / 4 - 2) as f64;
    let widest_angle = libm::sqrt(8.0 * tolerance / (size.reach() as f64 / 2.0));
    let steps = (libm::ceil(FRAC_PI_2 / widest_angle) as usize).max(2);
    let inset = |size: i64, share: f64| (size as f64 / 2.0 * (1.0 - share) + 0.5) as i64;
    let top_left: Vec<Units> = (0..=steps)
        .map(|step| {
            let (sin, cos) = libm::sincos(FRAC_PI_2 * step as f64 / steps as f64);
            Units::new(inset(size.x, cos).min(size.x / 2), inset(size.y, sin).min(size.y / 2))
        })
        .collect();
    let top_right = top_left.iter().rev().map(|point| Units::new(size.x - point.x, point.y));
    let top = top_left.iter().copied().chain(top_right);
    top.clone().chain(top.map(|point| size - point)).collect()
}
