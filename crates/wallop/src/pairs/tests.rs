use super::*;
use crate::Rect;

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
