use super::*;
use crate::math::Rect;

#[test]
fn vectors_find_the_same_pairs_as_scalars() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut total = 0;
    for _ in 0..60 {
        let (spread, count) = (1 << random.u32(3..12), random.usize(..700));
        let mut length = |most: i32| random.i32(0..most) as f32;
        let boxes: Vec<Rect> = (0..count)
            .map(|_| Rect::new(length(spread), length(spread), length(24), length(24)))
            .collect();
        let (first, second) = boxes.split_at(count / 3);
        let find = |instructions| {
            let mut broad = BroadPhase { instructions, ..BroadPhase::new() };
            let (mut within, mut between) = (Vec::new(), Vec::new());
            broad.pairs(boxes.clone(), &mut within).unwrap();
            broad.pairs_between(first.to_vec(), second.to_vec(), &mut between).unwrap();
            [within, between]
        };
        let scalar = find(Instructions::Scalar);
        Instructions::vectors().for_each(|vectors| assert!(find(vectors) == scalar, "{vectors:?}"));
        total += scalar[1].len();
    }
    assert!(total > 10_000);
}

#[test]
fn boxes_of_different_batches_are_paired() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut length = |most: i32| random.i32(1..most) as f32;
    let boxes: Vec<Rect> = (0..5 * bands::BATCH / 2)
        .map(|_| Rect::new(length(40_000), length(900), length(24), length(60)))
        .collect();
    let mut from_left: Vec<usize> = (0..boxes.len()).collect();
    from_left.sort_by_key(|&index| boxes[index].x as i32);
    let mut expected = Vec::new();
    for (place, &a) in from_left.iter().enumerate() {
        let Rect { x, y, w, h } = boxes[a];
        let near = from_left[place + 1..].iter().take_while(|&&b| boxes[b].x < x + w);
        let met = near.filter(|&&b| boxes[b].y < y + h && y < boxes[b].y + boxes[b].h);
        expected.extend(met.map(|&b| [a.min(b), a.max(b)]));
    }
    expected.sort_unstable();
    let (mut broad, mut pairs) = (BroadPhase::new(), Vec::new());
    broad.pairs(boxes.clone(), &mut pairs).unwrap();
    assert!(pairs == expected && pairs.len() > 10_000);

    let (first, second) = boxes.split_at(bands::BATCH + 100);
    broad.pairs_between(first.to_vec(), second.to_vec(), &mut pairs).unwrap();
    expected.retain(|&[a, b]| a < first.len() && first.len() <= b);
    assert!(pairs.iter().map(|&[a, b]| [a, first.len() + b]).eq(expected));
}
