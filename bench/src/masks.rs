//! Two blobs of 64 by 64 pixels, at offsets of up to 63 px.

use std::hint::black_box;

use fastrand::Rng;
use wallop::Mask;

use crate::race::{Outcome, Repeat, race};

type Rows = [u64; 64];

/// A wobbly disc that fills 40% of the square.
fn blob(random: &mut Rng) -> Rows {
    let waves = [2.0, 3.0, 5.0].map(|lobes| (lobes, random.f32() * std::f32::consts::TAU));
    let remoteness = |pixel: usize| {
        let (x, y) = ((pixel % 64) as f32 - 31.5, (pixel / 64) as f32 - 31.5);
        let wobble =
            waves.iter().map(|(lobes, phase)| libm::sinf(lobes * libm::atan2f(y, x) + phase));
        libm::hypotf(x, y) / (1.0 + 0.12 * wobble.sum::<f32>())
    };
    let mut pixels: Vec<usize> = (0..64 * 64).collect();
    pixels.sort_by(|&a, &b| remoteness(a).total_cmp(&remoteness(b)));
    let mut rows = [0; 64];
    pixels[..64 * 64 * 2 / 5].iter().for_each(|pixel| rows[pixel / 64] |= 1 << (pixel % 64));
    rows
}

/// What a user would write: only the rows that both have, and out at the first hit.
#[inline]
fn plain_loop(a: &Rows, b: &Rows, [x, y]: [i32; 2]) -> bool {
    let skipped = y.unsigned_abs() as usize;
    let (a, b) = if y < 0 { (&a[..], &b[skipped..]) } else { (&a[skipped..], &b[..]) };
    let (left, right) = if x < 0 { (b, a) } else { (a, b) };
    left.iter().zip(right).any(|(left, right)| left & right << x.unsigned_abs() != 0)
}

pub(crate) fn run(scale: usize) -> Outcome {
    let mut random = Rng::with_seed(5);
    let rows = [blob(&mut random), blob(&mut random)];
    let masks =
        rows.map(|rows| Mask::from_fn(64, 64, |x, y| rows[y as usize] >> x & 1 == 1).unwrap());
    let offsets: Vec<[i32; 2]> =
        (0..100_000 * scale).map(|_| [random.i32(-63..=63), random.i32(-63..=63)]).collect();
    let ours = |&offset: &[i32; 2]| black_box(&masks[0]).overlaps(black_box(&masks[1]), offset);
    let plain = |&offset: &[i32; 2]| plain_loop(black_box(&rows[0]), black_box(&rows[1]), offset);
    let agree = offsets.iter().all(|offset| ours(offset) == plain(offset));
    let mut plain = Repeat::new("a loop over 64-bit rows", &offsets, plain);
    race(&mut Repeat::new("wallop", &offsets, ours), &mut [&mut plain], agree)
}
