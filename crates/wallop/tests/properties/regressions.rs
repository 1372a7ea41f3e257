//! The smallest scene for each fault that the properties have found.

use wallop::{Groups, Moved, Role, Vec2, View};

use crate::scene::{Area, Form, Grid, P, Piece, Scene, p};
use crate::trial::{Gait, Stage, Step};

const SIDE: Gait = Gait {
    view: View::Side,
    max_slope: 45.0,
    step: 0,
    nudge: 0,
    rescue: 0,
    down: wallop::Direction::Down,
    is_round: false,
    facing: None,
};
const TOP: Gait = Gait { view: View::Top, ..SIDE };

fn points(list: &[[i64; 2]]) -> Vec<P> {
    list.iter().map(|&[x, y]| p(x, y)).collect()
}

fn area([x, y, w, h]: [i64; 4]) -> Area {
    Area::sized(p(x, y), p(w, h))
}

fn rect(rect: [i64; 4]) -> Piece {
    Piece::solid(Form::rect(area(rect)))
}

fn chain(list: &[[i64; 2]]) -> Piece {
    Piece::solid(Form::chain(points(list)))
}

fn polygon(list: &[[i64; 2]]) -> Piece {
    Piece::solid(Form::polygon(points(list)))
}

/// A whole solid tile, 16 units each way.
fn block(column: i64, row: i64) -> Piece {
    let grid = Grid { origin: p(0, 0), cell: p(16, 16) };
    Piece::in_cell(Role::Solid, &Form::rect(area([0, 0, 16, 16])), grid, p(column, row))
}

/// The stage after one move, where the actor ended, and the report.
fn play(scene: &[Piece], gait: Gait, from: [i64; 4], by: P) -> (Stage, P, Moved) {
    let mut stage = Stage::new(Scene(scene.to_vec()), gait, area(from).size());
    let step = Step::plain(area(from), by);
    let moved = stage.play(step);
    assert_eq!(stage.play_with_contacts(step), moved);
    (stage, Area::of(moved.bounds).min, moved)
}

#[test]
fn a_long_push_into_a_leaning_corner_ends_at_once() {
    let corner = chain(&[[-9728, -7680], [7168, -11264], [6656, 9216]]);
    let (_, end, _) = play(&[corner], TOP, [2304, -2304, 1280, 256], p(1 << 29, -(1 << 29)));
    assert!(end.x > 5800 && end.y < -10900, "{end:?}");
}

#[test]
fn a_floor_that_is_walked_from_corner_to_corner_is_a_contact() {
    let (stage, ..) = play(&[rect([4, 20, 6, 6])], SIDE, [10, 15, 4, 5], p(-21, 21));
    assert_eq!(stage.contacts.len(), 1);
}

#[test]
fn a_chain_stops_an_actor_one_unit_thick() {
    let (_, end, moved) = play(&[chain(&[[-50, 8], [50, 8]])], SIDE, [0, 0, 3, 1], p(0, 15));
    assert!(end == p(0, 7) && moved.touching.floor(), "{moved:?}");
}

#[test]
fn a_hollow_corner_between_units_holds_still_in_top_view() {
    let rock = [polygon(&[[13614, 11566], [20596, 20494], [12772, 18166], [11746, 18651]])];
    let (_, end, _) = play(&rock, TOP, [12490, 18300, 729, 351], p(0, -1694));
    assert_eq!(play(&rock, TOP, [end.x, end.y, 729, 351], p(0, -1694)).1, end);
}

#[test]
fn rounding_onto_a_steep_ceiling_passes_through_no_floor() {
    let room = chain(&[[25, -26], [32, 48], [-34, 40]]);
    let (_, end, _) = play(&[room], Gait { max_slope: 89.0, ..SIDE }, [25, 41, 6, 2], p(6, 3));
    assert!(end.y < 46, "{end:?}");
}

#[test]
fn rounding_onto_a_steep_ceiling_does_not_undo_a_fall() {
    let ball = Piece::solid(Form::capsule(p(6272, -5504), p(6272, -5504), 1664));
    let gait = Gait { max_slope: 80.0, ..SIDE };
    let (_, end, _) = play(&[ball], gait, [1561, -5215, 3072, 960], p(1024, 1024));
    assert!(end.y >= -5215 + 1024, "{end:?}");
}

#[test]
fn a_touched_ceiling_is_listed_beside_a_leaning_wall() {
    let scene = [chain(&[[-24, -33], [-34, 36]]), polygon(&[[-24, -12], [-10, -4], [-23, -16]])];
    let (mut stage, ..) = play(&scene, SIDE, [-27, -12, 3, 2], p(0, 0));
    let touching = stage.world.touching(stage.actor, &mut stage.contacts).unwrap();
    assert_eq!(touching.sides(), stage.contacts.iter().map(|contact| contact.side).collect());
}

#[test]
fn a_ceiling_is_touched_between_a_wall_and_an_overhang() {
    let scene = [chain(&[[0, 20], [0, 0], [6, 0]]), chain(&[[8, -4], [14, 8]])];
    assert!(play(&scene, SIDE, [0, 0, 10, 8], p(0, 0)).2.touching.ceiling());
}

#[test]
fn a_ray_from_a_seam_or_a_corner_finds_the_true_face() {
    let world = Scene(vec![block(0, 1), block(1, 1)]).world();
    for (from, by) in [(p(16, 16), p(-40, 5)), (p(32, 16), p(-4, 4))] {
        let hit = world.ray(from.units(), (from + by).units(), Groups::SOLID).unwrap();
        assert_eq!(hit.unwrap().normal, Vec2::new(0.0, -1.0), "from {from:?}");
    }
}

#[test]
fn a_floor_with_no_room_over_it_holds_nobody_up() {
    let scene = [rect([-20, 10, 20, 5]), polygon(&[[0, 0], [-20, 8], [-20, 0]])];
    assert_eq!(play(&scene, SIDE, [0, 0, 4, 10], p(-3, 4)).1.y, 4);
}

#[test]
fn losing_the_last_unit_of_a_move_to_a_wall_is_being_blocked() {
    let cliff = polygon(&[[81, -88], [12, -29], [82, -29]]);
    let (_, end, moved) = play(&[cliff], SIDE, [95, -1, 6, 6], p(-14, -78));
    assert!(end.x == 82 && moved.blocked.left(), "{moved:?}");
}

#[test]
fn losing_a_unit_to_rounding_on_a_wall_is_being_blocked() {
    let (_, end, moved) = play(&[chain(&[[74, 20], [24, -76]])], SIDE, [31, -16, 24, 4], p(3, 5));
    assert!(end.x == 34 || moved.blocked.right(), "{moved:?}");
}

#[test]
fn squeezing_round_a_corner_is_being_blocked() {
    let scene = [rect([-16, -36, 6, 6]), chain(&[[-10, -24], [-4, -30]])];
    let (_, end, moved) =
        play(&scene, Gait { max_slope: 20.0, ..SIDE }, [-10, -31, 2, 5], p(-6, 2));
    assert!(end.x == -16 || moved.blocked.left(), "{moved:?}");
}

#[test]
fn level_ground_between_a_slope_and_a_wall_gives_its_own_normal() {
    let slope = polygon(&[[24, 18], [30, 21], [36, 30], [24, 30]]);
    let scene = [slope, rect([30, 21, 6, 9]), rect([36, 0, 6, 30])];
    let floor = play(&scene, SIDE, [30, 19, 6, 2], p(0, 0)).2.floor;
    assert_eq!(floor.unwrap().normal, Vec2::new(0.0, -1.0));
}

#[test]
fn a_seam_in_a_shallow_wall_changes_nothing_in_a_wedge() {
    let gait = Gait { max_slope: 1.0, step: 1, ..SIDE };
    let walls = [chain(&[[-15, -8], [45, 22]]), chain(&[[-15, -8], [39, 19], [45, 22]])];
    let [whole, cut] = walls.map(|wall| {
        play(&[chain(&[[52, -3], [40, 27]]), wall], gait, [48, -4, 2, 3], p(-2, 265)).2
    });
    assert_eq!((whole.bounds, whole.blocked), (cut.bounds, cut.blocked));
}

#[test]
fn an_overhang_in_a_shaft_is_no_ceiling() {
    let scene = [rect([-4, -20, 4, 40]), rect([8, -20, 4, 40]), chain(&[[-1, 3], [4, -12]])];
    assert!(!play(&scene, SIDE, [0, 0, 8, 8], p(0, 0)).2.touching.ceiling());
}

#[test]
fn a_seam_changes_nothing_in_a_leaning_shaft_that_just_fits() {
    let walls = [chain(&[[0, 0], [-40, 80]]), chain(&[[0, 0], [-11, 22], [-40, 80]])];
    let [whole, cut] = walls.map(|wall| {
        let scene = [chain(&[[-6, 0], [-46, 80]]), wall];
        play(&scene, Gait { step: 8, ..SIDE }, [-12, 12, 4, 4], p(-6, 0)).1
    });
    assert_eq!(whole, cut);
}

#[test]
fn a_level_move_lands_on_the_joint_of_two_sloped_planks() {
    let stairs = Piece::new(Role::Plank, Form::chain(points(&[[0, 40], [40, 20], [80, 0]])));
    assert!(play(&[stairs], SIDE, [45, 10, 8, 10], p(-30, 0)).2.touching.floor());
}

#[test]
fn a_free_place_round_a_corner_is_no_wedge() {
    let scene = [rect([4, -6, 6, 7]), chain(&[[-10, -16], [5, 14]])];
    assert!(!play(&scene, SIDE, [0, 0, 4, 4], p(0, 0)).2.touching.floor());
}

#[test]
fn a_short_move_climbs_a_step_with_a_shallow_side() {
    let step = chain(&[[-40, 10], [0, 10], [30, 5], [60, 5]]);
    let gait = Gait { max_slope: 1.0, step: 5, ..SIDE };
    assert_eq!(play(&[step], gait, [-4, 6, 4, 4], p(1, 0)).1, p(26, 1));
}

#[test]
fn a_level_walk_steps_down_from_a_tile_onto_a_body() {
    let scene = [block(0, 1), rect([16, 19, 40, 8])];
    assert_eq!(play(&scene, Gait { step: 4, ..SIDE }, [12, 8, 4, 8], p(6, 0)).1, p(18, 11));
}

#[test]
fn a_wall_whose_tip_is_passed_in_rounding_is_a_contact() {
    let rock = polygon(&[[-6, -4], [10, -5], [16, -4], [7, 16], [5, 10], [4, 7], [-7, 14]]);
    let (stage, ..) = play(&[rock], Gait { max_slope: 0.0, ..SIDE }, [-3, -20, 4, 12], p(-21, 43));
    assert_eq!(stage.contacts.len(), 1);
}

#[test]
fn a_circle_of_any_size_keeps_its_footing_over_a_joint_of_two_slopes() {
    let slopes = [
        polygon(&[[-9000, 9000], [0, 0], [0, 9000]]),
        polygon(&[[0, 0], [9000, -9000], [9000, 0]]),
    ];
    for radius in 1..=2400_i64 {
        let gait = Gait { is_round: true, ..SIDE };
        let mut stage = Stage::new(Scene(slopes.to_vec()), gait, p(2, 2) * radius);
        // The centre rests where x + y is this, and is over the joint halfway along it.
        let sum = -(2 * radius * radius).isqrt() - 1;
        let at = |x: i64| Area::sized(p(x - radius, sum - x - radius), p(2, 2) * radius);
        for way in [-1, 1] {
            let moved = stage.play(Step::plain(at(sum / 2 - 9 * way), p(18 * way, 0)));
            let end = (Area::of(moved.bounds), moved.touching.floor());
            assert_eq!(end, (at(sum / 2 + 9 * way), true), "radius {radius}, way {way}");
        }
    }
}

#[test]
fn a_circle_that_meets_a_tip_dead_centre_slides_neither_way() {
    let (tip, gait) = ([chain(&[[6144, -4096], [0, 0]])], Gait { is_round: true, ..TOP });
    assert_eq!(play(&tip, gait, [-512, 0, 1024, 1024], p(0, -4089)).1, p(-512, 0));
    assert_eq!(play(&tip, gait, [-1024, -512, 1024, 1024], p(4089, 0)).1, p(-1024, -512));
    assert_eq!(play(&tip, gait, [-2, 2, 4, 4], p(0, -9)).1, p(-2, 0));
    assert!(play(&tip, gait, [-513, 0, 1024, 1024], p(0, -4089)).1.x < -513);
}

#[test]
fn a_circle_that_is_level_with_the_foot_of_a_wall_touches_it() {
    let rock = polygon(&[[-14, -28], [7, -32], [-1, -21], [2, -20], [2, -15], [-3, -12]]);
    let gait = Gait { is_round: true, ..SIDE };
    assert!(
        play(&[rock.mapped(|at| p(-at.x, at.y))], gait, [-4, -16, 2, 2], p(0, 0))
            .2
            .touching
            .sides()
            .right()
    );
    assert!(play(&[rock], gait, [2, -16, 2, 2], p(0, 0)).2.touching.sides().left());
}

#[test]
fn a_circle_that_is_dead_on_a_tip_stands_whatever_its_max_slope() {
    let gait = Gait { is_round: true, max_slope: 1.0, ..SIDE };
    let (_, end, moved) = play(&[chain(&[[0, 0], [0, 40]])], gait, [-4, -20, 8, 8], p(0, 30));
    assert!(end == p(-4, -8) && moved.touching.floor(), "{moved:?}");
}

#[test]
fn a_circle_that_slides_down_a_wall_lands_on_a_round_plank_that_it_just_touches() {
    let plank = Piece::new(Role::Plank, Form::capsule(p(-96, -128), p(-288, -192), 96));
    let scene = [plank, rect([64, -288, 192, 288])];
    let gait = Gait { is_round: true, ..SIDE };
    let (_, end, moved) = play(&scene, gait, [-62, -370, 128, 128], p(256, 128));
    // Its centre is then (96, -128) from the plank's, which is the sum of their radii.
    assert!(end == p(-64, -320) && moved.touching.floor(), "{moved:?}");
}

#[test]
fn the_smallest_circle_does_not_walk_up_a_wall() {
    let scene = [chain(&[[-25, 43], [-29, -46]]), chain(&[[39, 46], [-25, 43]])];
    let gait = Gait { is_round: true, ..SIDE };
    let (_, end, moved) = play(&scene, gait, [-20, 41, 2, 2], p(-20, 0));
    assert!(end == p(-25, 41) && moved.blocked.left(), "{moved:?}");
}
