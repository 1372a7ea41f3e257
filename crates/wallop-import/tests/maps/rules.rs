//! The game's own rules.

use wallop::{Groups, Rect, Role};
use wallop_import::{Collision, ErrorKind, Loader, Rules, Selector, Value};

use crate::support::*;

#[test]
fn each_selector_picks_its_own() {
    let tiles =
        tile(0, "Rock", "hard=true") + &tile(1, "", "kind=2 hard=false") + &tile(2, "solid", "");
    let layers = format!(r#"<group name="all">{}</group>"#, layer("a", "", "1,2,3"))
        + &objects("b", r#"<object name="gate" type="rock" x="48" width="16" height="16"/>"#);
    for (selector, want) in [
        (Selector::layer("A"), "###"),
        (Selector::layer("all"), "###"),
        (Selector::name("gate"), "...#"),
        (Selector::class("rock"), "#..#"),
        (Selector::class("rock").and(Selector::layer("b")), "...#"),
        (Selector::property("hard"), "#"),
        (Selector::property_is("kind", Value::Int(2)), ".#"),
        (Selector::property_is("hard", Value::Bool(false)), ".#"),
        (Selector::tile("set", 2), "..#"),
        (Selector::tile("other", 2), ""),
    ] {
        let rules = Rules::none().with(selector.clone(), [Collision::solid()]);
        assert_eq!(row(&load_by(rules, &tiles, &layers), 0), want, "{selector:?}");
    }
}

#[test]
fn the_last_rule_counts_and_conventions_hold_elsewhere() {
    let rules = Rules::default()
        .with(Selector::class("x"), [Collision::plank()])
        .with(Selector::tile("set", 1), []);
    let level =
        load_by(rules, &(tile(0, "x", "") + &tile(1, "x", "")), &layer("solid", "", "1,2,3"));
    assert_eq!(row(&level, 0), "-.#");
    assert_eq!(findings(&level)[1], r#"layer "solid": 1 tile left out, by the game's rule 2"#);
}

#[test]
fn a_rule_sets_role_groups_and_tag_on_tiles_and_objects() {
    let groups = Groups::from_bits(5);
    let rules =
        Rules::none().with(Selector::layer("a"), [Collision::trigger().groups(groups).tag(7)]);
    let level = load_by(rules, "", &(layer("a", "", "1") + &squares("a", &[""])));
    let found: Vec<_> =
        at(&level, [1.0, 1.0]).iter().map(|it| (it.role, it.groups, it.tag)).collect();
    assert_eq!(found, [(Role::Trigger, groups, 7); 2]);
}

#[test]
fn a_given_shape_replaces_the_tiles_own_once_and_flips_with_it() {
    let tiles = shaped_tile(0, &r#"<object x="12" width="4" height="4"/>"#.repeat(2));
    let points = [[1.0, 14.0], [14.0, 14.0], [1.0, 1.0]];
    for (way, want) in [
        (Collision::solid(), [0, 0, 2]),
        (Collision::solid().whole(), [1, 1, 1]),
        (Collision::solid().slope(0.0, 8.0), [1, 0, 0]),
        (Collision::solid().rect(Rect::new(0.0, 8.0, 4.0, 8.0)), [0, 1, 0]),
        (Collision::solid().polygon([[0.0, 16.0], [16.0, 16.0], [0.0, 8.0]]), [0, 1, 0]),
    ] {
        let rules = Rules::none().with(Selector::tile("set", 0), [way.clone()]);
        let level = load_by(rules, &tiles, &layer("a", "", "2147483649"));
        assert_eq!(points.map(|it| at(&level, it).len()), want, "{way:?}");
    }
}

#[test]
fn a_rule_can_pick_one_shape_of_a_tile() {
    let shapes =
        r#"<object width="16" height="4" type="top"/><object y="4" width="16" height="12"/>"#;
    let rules = Rules::default().with(Selector::class("top"), [Collision::trigger()]);
    let level = load_by(rules, &shaped_tile(0, shapes), &layer("a", "", "1"));
    assert_eq!([1.0, 9.0].map(|y| at(&level, [1.0, y])[0].role), [Role::Trigger, Role::Solid]);
}

#[test]
fn a_shape_that_is_not_finite_is_an_error() {
    let rules = Rules::none().with(Selector::layer("a"), [Collision::solid().slope(f32::NAN, 1.0)]);
    let error = Loader::new().rules(rules).load_bytes(map("", &layer("a", "", "1"))).unwrap_err();
    assert!(matches!(error.kind, ErrorKind::Geometry(wallop::Error::NotFinite { .. })), "{error}");
}
