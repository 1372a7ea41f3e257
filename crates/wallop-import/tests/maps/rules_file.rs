//! Rules from TOML. Users keep such files, so each text of version 1 here must go on meaning the same.

use wallop::{Groups, Role};
use wallop_import::Rules;

use crate::support::*;

fn by(text: &str) -> wallop_import::Level {
    let tiles = tile(0, "ice", "") + &tile(1, "", "body=static") + &tile(2, "solid", "");
    let rules = loader(&[("rules.toml", &format!("version = 1\n{text}"))]).read_rules("rules.toml");
    load_by(rules.unwrap(), &tiles, &layer("Rocks", "", "1,2,3"))
}

#[test]
fn corrections_and_rules_pick_as_they_do_in_code() {
    for (text, want) in [
        ("", "..#"),
        ("defaults = false", ""),
        ("solid = ['Rocks']\nplank = 'ice'\nignore = ['solid']", "-#"),
        ("[[rule]]\nclass = 'ice'\nlayer = 'rocks'\nas = 'Water'", "~.#"),
        ("[[rule]]\nclass = 'ice'\nlayer = 'other'\nas = 'water'", "..#"),
        ("[[rule]]\nproperty = 'body'\nvalue = 'static'\nas = 'pickup'", ".o#"),
        ("solid = 'Rocks'\n[[rule]]\ntileset = 'set'\ntile = 2\nas = 'nothing'", "##"),
    ] {
        assert_eq!(row(&by(text), 0), want, "{text}");
    }
}

#[test]
fn a_rule_gives_shapes_groups_and_tags() {
    let level = by("[[rule]]
        class = 'ice'
        as = 'solid'
        groups = ['solid', 3]
        slope = [0, 8]
        [[rule.also]]
        as = 'hazard'
        tag = 0x10
        rect = [0, 0, 4, 4.5]
        [[rule.also]]
        as = 'plank'
        polygon = [[8, 0], [16, 0], [16, 4]]");
    let met =
        |point| at(&level, point).iter().map(|it| (it.role, it.groups, it.tag)).collect::<Vec<_>>();
    assert_eq!(met([15.0, 10.0]), [(Role::Solid, Groups::SOLID | Groups::from_bits(8), 0)]);
    assert_eq!(met([1.0, 4.25]), [(Role::Trigger, Groups::TRIGGER | Groups::HAZARD, 16)]);
    assert_eq!(met([15.0, 1.0]), [(Role::Plank, Groups::PLANK, 0)]);
    assert_eq!(met([1.0, 10.0]), []);
}

#[test]
fn mistakes_are_named_with_their_place() {
    let rule = |rest| format!("version = 1\n[[rule]]\nlayer = 'a'\n{rest}");
    for (text, want) in [
        ("solid = ['a']".into(), "1:1: `version` is missing"),
        (
            "version = 2\nnew = 1".into(),
            "1:1: version 2 of the rules file (this reads version 1) is not",
        ),
        (
            "version = 1\nsolids = []".into(),
            r#"2:1: the key "solids" is not one of version, defaults,"#,
        ),
        ("version = 1\nsolid = [".into(), "2:10: bad TOML"),
        (
            "version = 1\n[[rule]]\nas = 'solid'".into(),
            "2:1: `layer`, `class`, `property`, `name` or",
        ),
        (rule(""), "2:1: `as` is missing"),
        (rule("as = 'wall'"), r#"4:1: `as` is "wall", but must be solid, plank,"#),
        (rule("as = 'solid'\ntile = 3"), "2:1: `tileset` is missing"),
        (rule("as = 'solid'\ngroups = [32]"), r#"5:11: `groups` is "32", but must be"#),
        (rule("as = 'solid'\nslope = [0, nan]"), r#"5:13: `slope` is "nan", but must be finite"#),
        (rule("as = 'solid'\nrect = [0, 0, 1,5, 2]"), "5:1: `rect` must be a list of four numbers"),
        (rule("as = 'solid'\nwhole = true\nslope = [0, 1]"), "6:1: this is a second shape"),
    ] {
        let error = Rules::from_toml(text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("<memory>:{want}")), "{error}");
    }
}
