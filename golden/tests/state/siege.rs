//! Hordes, the controller's optional moves, clashes and guards are all part of the state.

use wallop::Checksum;
use wallop_golden::Siege;

#[test]
fn a_siege_that_is_played_again_saved_or_restored_has_the_same_future() {
    let [mut plain, mut saved, mut restored] = [(); 3].map(|()| Siege::new(0).unwrap());
    let mut stale = Siege::new(1).unwrap();
    for tick in 0..600 {
        [&mut plain, &mut saved, &mut restored].into_iter().for_each(|it| it.tick().unwrap());
        assert_eq!([saved.checksum(), restored.checksum()], [plain.checksum(); 2], "tick {tick}");
        saved = match tick % 40 {
            0 => serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap(),
            20 => ron::from_str(&ron::to_string(&saved).unwrap()).unwrap(),
            _ => postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()).unwrap(),
        };
        stale.clone_from(&restored);
        std::mem::swap(&mut stale, &mut restored);
    }
    assert!(plain.counts().iter().all(|&count| count >= 3), "{:?}", plain.counts());
}
