//! A steady tick allocates nothing.

use wallop::{Clip, ClipFrame, Clips, FrameTime, Shape};

use crate::*;

#[test]
fn a_steady_brawl_and_its_rollback_allocate_nothing() {
    let head = Shape::circle([0.0, -44.0], 6.0).unwrap();
    let frame = ClipFrame::new(FrameTime::Millis(50)).hurt(Boxes::from(BODY).with("head", head));
    let blade = Shape::polygon([[8.0, -46.0], [40.0, -20.0], [8.0, -10.0]]).unwrap();
    let swing = Clip::new([frame.clone(), frame.attack(blade)]).unwrap().looping(true);
    let attack = PLAIN.swept().targets(2).scenery(Groups::SOLID).stopped_by(Groups::SOLID);
    let clips = Clips::new().with("swing", swing).with_attacks("swing", [attack]).unwrap();
    let mut ring = Ring::new(Perspective::Belt);
    ring.put(Body::solid([500.0, 0.0, 16.0, 100.0]));
    let mut add = |index: u8| {
        let fighter = [hero, thug][usize::from(index % 2)](0.0).clips(&clips);
        ring.embody(fighter, [f32::from(index) * 20.0, f32::from(index % 3) * 6.0 + 40.0])
    };
    let all: Vec<_> = (0..24).map(&mut add).collect();
    ring.arena.hold(all[0], all[1], [16.0, -10.0]).unwrap();
    ring.attack(all[2], BODY, PLAIN.passive().rehit(5));

    let saved = (ring.arena.clone(), ring.world.clone());
    let (mut blows, mut presses, mut spare) = (Vec::new(), Vec::new(), saved.0.clone());
    let mut brawl = || {
        let mut counts = [0, 0];
        ring.arena.clone_from(&saved.0);
        ring.world.clone_from(&saved.1);
        for _ in 0..120 {
            ring.arena.advance();
            for &fighter in &all {
                ring.arena.keep_playing(fighter, "swing").unwrap();
                ring.walk(fighter, [2.0, 0.0]);
            }
            ring.arena.separate(&mut ring.world, &mut presses).unwrap();
            ring.arena.resolve(&ring.world, &mut blows).unwrap();
            spare.clone_from(&ring.arena);
            counts = [counts[0] + blows.len(), counts[1] + presses.len()];
        }
        counts
    };
    let first = brawl();
    assert!(first.iter().all(|&count| count > 50), "{first:?}");
    let allocations = allocation_counter::measure(|| assert_eq!(brawl(), first));
    assert_eq!(allocations.count_total, 0);
}
