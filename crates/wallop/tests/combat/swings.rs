//! Swept attacks that turn, scale or change shape.

use wallop::Direction::{Down, Left, Right, Up};
use wallop::Outcome::{Guarded, Hit};
use wallop::Perspective::{Belt, Side, Top};
use wallop::{Clip, ClipFrame, Clips, FrameTime, Mask, Shape, Turning, Vec2};

use crate::*;

const BLADE: [f32; 4] = [4.0, -1.0, 36.0, 2.0];
const SWEPT: Attack = PLAIN.swept();

fn melon(at: [f32; 2]) -> Fighter {
    Fighter::new(THUGS).hurt([-2.0, -2.0, 4.0, 4.0]).at(at)
}

/// A hero who faces right, and a melon in each quarter, clockwise from the lower right.
fn orchard() -> (Ring, FighterId, [FighterId; 4]) {
    let [a, b, c, d] = [[20.0, 20.0], [-20.0, 20.0], [-20.0, -20.0], [20.0, -20.0]].map(melon);
    let (ring, [hero, melons @ ..]) = Ring::with(Top, [Fighter::new(HEROES), a, b, c, d]);
    (ring, hero, melons)
}

impl Ring {
    /// The blows of a one-tick attack, during which its fighter turns to face `toward`.
    fn swing(
        &mut self,
        fighter: FighterId,
        (boxes, attack): (impl Into<Boxes>, Attack),
        toward: impl Into<Vec2>,
    ) -> Vec<Blow> {
        self.attack(fighter, boxes, attack.lasting(1));
        self.arena.face(fighter, toward).unwrap();
        self.resolve()
    }
}

#[test]
fn a_blade_goes_the_shorter_way_round_and_an_exact_half_turn_is_a_flip() {
    for (y, hit) in [(0.001, 0..2), (-0.001, 2..4), (0.0, 0..0)] {
        let (mut ring, a, melons) = orchard();
        assert_eq!(victims(ring.swing(a, (BLADE, SWEPT), [-1.0, y])), melons[hit]);
    }
    let (mut ring, a, melons) = orchard();
    ring.arena.face(a, Down).unwrap();
    assert_eq!(victims(ring.swing(a, (BLADE, SWEPT), [-0.1, -1.0])), melons[1..3]);
}

#[test]
fn only_a_swept_attack_that_turns_swings() {
    let turning = |turning| Boxes::from(BLADE).turning(turning);
    let others = [(Turning::Turns, PLAIN), (Turning::Mirrors, SWEPT), (Turning::AsDrawn, SWEPT)];
    for (how, attack) in others {
        let (mut ring, a, _) = orchard();
        assert_eq!(ring.swing(a, (turning(how), attack), [-1.0, 0.1]), []);
    }
    let (mut ring, [a, _]) = Ring::with(Side, [hero(0.0), melon([0.0, 0.0])]);
    assert_eq!(ring.swing(a, (BLADE, SWEPT), Left), []);
}

#[test]
fn a_turn_counts_from_when_the_attack_began_and_only_once() {
    let (mut ring, a, melons) = orchard();
    ring.arena.face(a, Down).unwrap();
    assert_eq!(ring.strike(a, BLADE, SWEPT), [], "to aim and then thrust is no swing");
    ring.arena.face(a, Left).unwrap();
    ring.attack(a, BLADE, SWEPT.rehit(1));
    ring.arena.face(a, Up).unwrap();
    assert_eq!(victims(ring.resolve()), [melons[2]]);
    assert_eq!(ring.resolve(), []);
    ring.arena.face(a, Right).unwrap();
    assert_eq!(victims(ring.resolve()), [melons[3]]);
}

#[test]
fn a_teleport_and_a_question_sweep_no_turn() {
    let (mut ring, a, melons) = orchard();
    ring.attack(a, BLADE, SWEPT);
    ring.arena.face(a, Down).unwrap();
    assert_eq!(ring.arena.would_reach(None, a, melons[0], BLADE, SWEPT), Ok(false));
    ring.arena.mark_teleported(a).unwrap();
    assert_eq!(ring.resolve(), []);
}

#[test]
fn a_line_hits_a_speck_at_full_reach_and_not_one_that_it_only_touches() {
    let unit = 1.0 / 256.0;
    for reach in [40.0, 8000.0] {
        let line = Shape::chain([[0.0, 0.0], [reach, 0.0]]).unwrap();
        let specks = [Shape::rect([0.0, 0.0, unit, unit]), Shape::rect([0.0; 4])];
        for (speck, inside, hits) in [(0, unit, 1), (0, 0.0, 0), (1, unit, 1), (1, -unit, 0)] {
            let speck = melon([0.0, reach - inside]).hurt(specks[speck].clone().unwrap());
            let (mut ring, [a, _]) = Ring::with(Top, [Fighter::new(HEROES), speck]);
            assert_eq!(ring.swing(a, (line.clone(), SWEPT), [-1.0, 0.3]).len(), hits, "{reach}");
        }
    }
}

#[test]
fn a_blade_that_lies_against_a_target_hits_only_by_turning_into_it() {
    for (toward, hits) in [(Up, 0), (Down, 1)] {
        let (mut ring, [a, _]) = Ring::with(Top, [Fighter::new(HEROES), melon([20.0, 3.0])]);
        assert_eq!(ring.swing(a, (BLADE, SWEPT), toward).len(), hits);
    }
}

#[test]
fn shapes_of_many_pieces_swing_with_their_gaps() {
    let fork = Mask::from_fn(40, 2, |x, _| !(20..36).contains(&x)).unwrap();
    let hook = [[0.0, 0.0], [20.0, 0.0], [20.0, 1.0], [1.0, 1.0], [1.0, 9.0], [0.0, 9.0]];
    for shape in [Shape::from(fork.at([0.0, 0.0]).unwrap()), Shape::polygon(hook).unwrap()] {
        let all = [Fighter::new(HEROES), melon([12.0, 12.0]), melon([20.0, 20.0])];
        let (mut ring, [a, near, _]) = Ring::with(Top, all);
        assert_eq!(victims(ring.swing(a, (shape, SWEPT), Down)), [near]);
    }
}

#[test]
fn the_spark_is_where_the_blade_went_in() {
    let (mut ring, [a, _]) = Ring::with(Top, [Fighter::new(HEROES), melon([20.0, 20.0])]);
    let blow = only(ring.swing(a, (BLADE, SWEPT), Down));
    assert!((blow.region.center() - Vec2::new(22.0, 18.0)).length() < 1.0, "{:?}", blow.region);
    assert!(blow.region.size().length() < 2.0 && blow.away.x == blow.away.y, "{blow:?}");
}

#[test]
fn a_limit_takes_whom_the_blade_meets_first() {
    let all = [Fighter::new(HEROES), melon([0.0, 12.0]), melon([30.0, 12.0])];
    let (mut ring, [a, _, first]) = Ring::with(Top, all);
    assert_eq!(victims(ring.swing(a, (BLADE, SWEPT.targets(1)), Down)), [first]);
}

#[test]
fn a_shield_guards_against_a_swing_from_its_side_even_if_it_is_flush_with_the_body() {
    for top in [-6.0, -4.0] {
        let hurt = Boxes::from([-4.0, -4.0, 8.0, 8.0]).with_shield("", [-4.0, top, 8.0, 2.0]);
        for (from, to, outcome) in [(Right, Down, Guarded), (Down, Right, Hit)] {
            let all = [Fighter::new(HEROES).facing(from), melon([20.0, 20.0]).hurt(&hurt)];
            let (mut ring, [a, _]) = Ring::with(Top, all);
            assert_eq!(only(ring.swing(a, (BLADE, SWEPT), to)).outcome, outcome, "{top}");
        }
    }
}

#[test]
fn a_tail_that_swings_through_a_spike_is_hit_unless_it_teleported() {
    for is_teleport in [false, true] {
        let lizard = melon([0.0, 0.0]).hurt(Boxes::from(BLADE).turning(Turning::Turns));
        let (mut ring, [a, b]) = Ring::with(Top, [Fighter::new(HEROES).at([20.0, 20.0]), lizard]);
        ring.arena.face(b, Down).unwrap();
        if is_teleport {
            ring.arena.mark_teleported(b).unwrap();
        }
        assert_eq!(ring.strike(a, [0.0, 0.0, 1.0, 1.0], SWEPT).len(), usize::from(!is_teleport));
    }
}

#[test]
fn a_wall_stops_a_swing_only_if_it_hides_all_that_the_blade_passed() {
    for (wall, hits) in [([10.0, -30.0, 1.0, 60.0], 0), ([10.0, -30.0, 1.0, 30.0], 1)] {
        let log = melon([30.0, 0.0]).hurt([-2.0, -12.0, 4.0, 24.0]);
        let (mut ring, [a, _]) = Ring::with(Top, [Fighter::new(HEROES).facing([1.0, -2.0]), log]);
        ring.put(Body::solid(wall));
        let attack = SWEPT.stopped_by(Groups::SOLID);
        assert_eq!(ring.swing(a, (BLADE, attack), [1.0, 2.0]).len(), hits);
    }
}

#[test]
fn a_swept_clip_covers_the_way_between_the_shapes_of_one_name_in_one_swing() {
    let frame = |name, x| {
        ClipFrame::new(FrameTime::Ticks(1)).attack(Boxes::new().with(name, [x, -30.0, 6.0, 6.0]))
    };
    let seconds = [
        (frame("fist", 60.0), SWEPT, 2),
        (frame("fist", 60.0), PLAIN, 0),
        (frame("foot", 60.0), SWEPT, 0),
        (frame("fist", 60.0).new_swing(true), SWEPT, 0),
    ];
    for (second, attack, hits) in seconds {
        let clips = Clips::new().with("it", Clip::new([frame("fist", 10.0), second]).unwrap());
        let clips = clips.with_attacks("it", [attack.scenery(Groups::SOLID)]).unwrap();
        for view in [Side, Belt] {
            let puncher = hero(0.0).clips(&clips).facing(Left);
            let (mut ring, [a, _]) = Ring::with(view, [puncher, thug(-40.0)]);
            ring.put(Body::solid([-40.0, -50.0, 1.0, 100.0]));
            ring.arena.play(a, "it").unwrap();
            assert_eq!(ring.resolve(), []);
            ring.arena.advance();
            assert_eq!(ring.resolve().len(), hits, "{view:?}");
        }
    }
}

#[test]
fn a_shock_wave_that_is_scaled_up_skips_nobody() {
    let wave = Shape::chain([[8.0, -8.0], [10.0, 0.0], [8.0, 8.0]]).unwrap();
    for (attack, hits) in [(PLAIN, 0), (SWEPT, 1)] {
        let (mut ring, [a, ..]) =
            Ring::with(Side, [hero(0.0), melon([30.0, 0.0]), melon([70.0, 0.0])]);
        ring.attack(a, wave.clone(), attack);
        ring.arena.set_scale(a, 6.0).unwrap();
        assert_eq!(ring.resolve().len(), hits);
    }
}
