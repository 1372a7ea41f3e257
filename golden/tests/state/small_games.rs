//! Each of the smaller games has state of its own kind, and all of that is saved and restored.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wallop::{Checksum, Error};
use wallop_golden::{Harbour, News, Siege, Tumble};

/// Plays it plainly, saved on every tick, and restored over another game on every tick. It returns the first.
fn has_one_future<G: Checksum + Clone + Serialize + DeserializeOwned>(
    new: fn(u64) -> Result<G, Error>,
    tick: fn(&mut G) -> Result<(), Error>,
) -> G {
    let [mut plain, mut saved, mut restored, mut stale] =
        [0, 0, 0, 1].map(|seed| new(seed).unwrap());
    for count in 0..600 {
        [&mut plain, &mut saved, &mut restored].into_iter().for_each(|it| tick(it).unwrap());
        assert_eq!([saved.checksum(), restored.checksum()], [plain.checksum(); 2], "tick {count}");
        saved = match count % 40 {
            0 => serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap(),
            20 => ron::from_str(&ron::to_string(&saved).unwrap()).unwrap(),
            _ => postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()).unwrap(),
        };
        stale.clone_from(&restored);
        std::mem::swap(&mut stale, &mut restored);
    }
    plain
}

#[test]
fn hinges_footholds_rides_and_odometers_are_state() {
    let log = has_one_future(Harbour::new, Harbour::tick).log;
    let counts = [News::Crush, News::Trigger, News::ShotHit, News::Scenery]
        .map(|it| log.counts[it as usize]);
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}

#[test]
fn hordes_optional_moves_clashes_and_guards_are_state() {
    let siege = has_one_future(Siege::new, Siege::tick);
    assert!(siege.counts().iter().all(|&count| count >= 3), "{:?}", siege.counts());
}

#[test]
fn downs_facings_and_roundness_are_state() {
    let log = has_one_future(Tumble::new, Tumble::tick).log;
    assert!(log.counts[News::Trigger as usize] >= 20, "{:?}", log.counts);
}
