//! Repairs an outline and cuts it into convex pieces.

use alloc::vec::Vec;

use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::i_overlay::core::overlay::Overlay;
use i_triangle::i_overlay::core::overlay_rule::OverlayRule;
use i_triangle::i_overlay::core::simplify::Simplify;
use i_triangle::i_overlay::i_float::int::point::IntPoint;
use i_triangle::int::unchecked::IntUncheckedTriangulatable;

use super::geometry::Geometry;
use crate::error::Error;
use crate::geometry::convex::{edges, is_convex};
use crate::math::{Anchor, Bounds, Units};

/// The first outline, less the others.
pub(super) fn cut(given: &[Vec<Units>]) -> Result<(Bounds, Geometry), Error> {
    const NO_AREA: Error = Error::NoArea { argument: "points" };
    // Working about the middle makes the result the same wherever the polygon lies.
    let middle =
        Bounds::round(given.iter().flatten().copied()).ok_or(NO_AREA)?.units(Anchor::Center);
    if is_scribble(given) {
        let expected = "an outline that crosses itself at most 10,000 times";
        return Err(Error::Invalid { argument: "points", expected });
    }
    let to_int =
        |&point: &Units| IntPoint::new((point.x - middle.x) as i32, (point.y - middle.y) as i32);
    let mut filled = given.iter().map(|outline| {
        let outline: Vec<IntPoint<i32>> = outline.iter().map(to_int).collect();
        outline.simplify(FillRule::NonZero, Default::default())
    });
    let (mut repaired, holes) =
        (filled.next().ok_or(NO_AREA)?, filled.flatten().collect::<Vec<_>>());
    if !holes.is_empty() {
        repaired = Overlay::from_subj_and_clip(&repaired, &holes)
            .overlay(OverlayRule::Difference, FillRule::NonZero);
    }
    let to_units = |point: &IntPoint<i32>| Units::new(point.x.into(), point.y.into());
    let bounds = Bounds::round(repaired.iter().flatten().flatten().map(to_units)).ok_or(NO_AREA)?;
    let localize = |outline: &Vec<IntPoint<i32>>| -> Vec<Units> {
        outline.iter().map(|point| to_units(point) - bounds.min).collect()
    };

    // The crate's counter-clockwise, with y up, is clockwise on the screen.
    let outlines: Vec<_> = repaired.iter().flatten().map(localize).collect();
    let convex_parts: Vec<_> = match outlines.as_slice() {
        [outline] if is_convex(outline) => outlines.clone(),
        _ => {
            let parts = repaired.uncheck_triangulate().into_delaunay().to_convex_polygons();
            parts.iter().map(localize).collect()
        }
    };
    Ok((bounds.moved(middle), Geometry::polygon(outlines, &convex_parts)))
}

/// A repair takes time and memory for each crossing, and a few thousand points can have millions.
fn is_scribble(outlines: &[Vec<Units>]) -> bool {
    const MOST_CROSSINGS: usize = 10_000;
    let mut edges: Vec<_> = outlines
        .iter()
        .flat_map(|it| edges(it))
        .map(|ends| (Bounds::spanning(ends[0], ends[1]), ends))
        .collect();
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
