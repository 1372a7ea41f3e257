//! What carries and pushes has state of its own: hinges, footholds, rides and odometers.

use wallop::Checksum;
use wallop_golden::{Harbour, News};

#[test]
fn a_harbour_that_is_saved_or_restored_on_every_tick_has_the_same_future() {
    let [mut plain, mut saved, mut restored] = [(); 3].map(|()| Harbour::new(0).unwrap());
    let mut stale = Harbour::new(1).unwrap();
    for tick in 0..600 {
        [&mut plain, &mut saved, &mut restored].into_iter().for_each(|it| it.tick().unwrap());
        assert_eq!([saved.checksum(), restored.checksum()], [plain.checksum(); 2], "tick {tick}");
        saved = match tick % 20 {
            0 => serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap(),
            _ => postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()).unwrap(),
        };
        stale.clone_from(&restored);
        std::mem::swap(&mut stale, &mut restored);
    }
    let counts = [News::Crush, News::Trigger, News::ShotHit, News::Scenery]
        .map(|it| plain.log.counts[it as usize]);
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}
