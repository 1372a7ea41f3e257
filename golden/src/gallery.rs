//! Every query, on shapes of every kind in any pose.

use wallop::{
    Error, Groups, Shape, Vec2, World, closest, contact, contains, intersection, overlap,
    overlap_inclusive, ray, sweep,
};

use crate::town::INSIDE;
use crate::{Dice, Log, News};

pub(crate) fn tick(world: &World, dice: &mut Dice, log: &mut Log) -> Result<(), Error> {
    let (at, by) = (dice.inside(INSIDE), dice.vector(60.0));
    let (shapes, near) =
        ([dice.shape(Vec2::ZERO)?, dice.shape(Vec2::ZERO)?], at + dice.vector(24.0));
    let (a, b) = (shapes[0].posed(dice.pose(at))?, shapes[1].posed(dice.pose(near))?);

    let meets = (overlap(a, b), overlap_inclusive(a, b), contains(b, at)?);
    log.note_all(
        News::Contact,
        contact(a, b).map(|it| (meets, it.normal, it.depth, it.push, it.point)),
    );
    log.note_all(News::Closest, closest(a, b).map(|it| (meets, it.distance, it.points, it.parts)));
    log.note_all(News::Intersection, intersection(a, b).map(|it| (it.bounds, it.area, it.point)));
    let mut impacts = vec![sweep(a, by, b)?, ray(at - by, at + by, b)?];

    if dice.one_in(10) {
        let (blob, other) = (dice.blob()?, dice.blob()?);
        let outline = Shape::outline_of(&blob, dice.between(0.0, 2.0))?;
        log.note(News::Outline, (outline, blob.hull(), blob.overlaps(&other, [12, 7])));
        impacts.push(blob.probes(6).sweep(dice.pose(at), by, b)?);
    }
    log.note_all(
        News::Impact,
        impacts.iter().flatten().map(|it| (it.t, it.point, it.normal, it.free, it.parts)),
    );

    let (mut hits, mut found) = (Vec::new(), Vec::new());
    world.sweep_all(a, by, Groups::ALL, &mut hits)?;
    hits.extend(world.ray(at, at + by * 4.0, Groups::SOLID)?);
    world.overlapping(b, Groups::ALL, &mut found)?;
    log.note_all(
        News::WorldHit,
        hits.iter().map(|it| (it.collider, it.t, it.point, it.normal, it.free)),
    );
    log.note_all(News::WorldHit, found);
    Ok(())
}
