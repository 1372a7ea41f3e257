//! The broad phase against a loop over all pairs.

use wallop::{Anchor, Bounds, BroadPhase, Units};

use crate::dice::Dice;
use crate::runner::{for_seeds, saw};

const EDGE: i64 = 1 << 29;

/// Left, top, right and bottom.
type Edges = [i64; 4];

/// Clumps of boxes, some of them at the ends of the world, with a few giants and slivers.
fn boxes(dice: &mut Dice, clumps: &[[i64; 2]]) -> Vec<Edges> {
    let (most, size) = (dice.pick(&[0, 3, 40, 400]), dice.span / dice.pick(&[1, 4, 20]));
    let giants = dice.pick(&[2, 50, 10_000]);
    let side = |dice: &mut Dice, middle: i64| {
        let start = middle + dice.offset(dice.span);
        let (before, after) = match () {
            () if dice.one_in(giants) => (dice.length(2 * EDGE), dice.length(2 * EDGE)),
            () if dice.one_in(12) => (0, 0),
            () => (0, dice.length(size)),
        };
        [start - before, start + after].map(|edge| edge.clamp(-EDGE, EDGE))
    };
    (0..dice.between(most / 2, most))
        .map(|_| {
            let [x, y] = dice.pick(clumps);
            let ([left, right], [top, bottom]) = (side(dice, x), side(dice, y));
            [left, top, right, bottom]
        })
        .collect()
}

fn exact(boxes: &[Edges]) -> impl Iterator<Item = Bounds> {
    boxes.iter().map(|&[left, top, right, bottom]| {
        let size = Units::new(right - left, bottom - top);
        Bounds::new(Anchor::Corner, Units::new(left, top), size).unwrap()
    })
}

fn overlapping(first: &[Edges], second: &[Edges]) -> Vec<[usize; 2]> {
    let all = (0..first.len()).flat_map(|a| (0..second.len()).map(move |b| [a, b]));
    let overlap = |a: Edges, b: Edges| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
    all.filter(|&[a, b]| overlap(first[a], second[b])).collect()
}

#[test]
fn the_broad_phase_lists_exactly_the_overlapping_pairs_in_order() {
    let situations = ["a crowd", "a scattering", "boxes in pixels", "pairs between two lists"];
    for_seeds(500, 30, &situations, |dice| {
        let (mut broad, mut found) = (BroadPhase::new(), vec![[7, 7]]);
        // The second round finds the first one's leavings in the buffers.
        for _ in 0..2 {
            let clumps: Vec<[i64; 2]> = (0..dice.between(1, 4))
                .map(|_| [(); 2].map(|()| dice.pick(&[-EDGE, 0, 0, 123_456_789, EDGE])))
                .collect();
            let (first, second) = (boxes(dice, &clumps), boxes(dice, &clumps));

            let mut wanted = overlapping(&first, &first);
            wanted.retain(|[a, b]| a < b);
            broad.pairs(exact(&first), &mut found).unwrap();
            ensure!(found == wanted, "{} pairs in one list, not {}", found.len(), wanted.len());
            if first.iter().flatten().all(|edge| edge.abs() < 1 << 22) {
                broad.pairs(exact(&first).map(|bounds| bounds.rect()), &mut found).unwrap();
                ensure!(saw("boxes in pixels", found == wanted), "other pairs from pixels");
            }
            saw("a crowd", wanted.len() > 10 * first.len());
            saw("a scattering", (1..first.len() / 2).contains(&wanted.len()));

            let wanted = overlapping(&first, &second);
            broad.pairs_between(exact(&first), exact(&second), &mut found).unwrap();
            ensure!(found == wanted, "{} pairs between two, not {}", found.len(), wanted.len());
            saw("pairs between two lists", wanted.len() > 100);
        }
        Ok(())
    });
}
