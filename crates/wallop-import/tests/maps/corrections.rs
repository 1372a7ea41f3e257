//! Finding out why, and putting it right in one line.

use wallop_import::{Collision, Reason, Rules, Selector};

use crate::support::*;

fn tiles() -> String {
    tile(1, "cloud", "") + &tile(2, "ladder", "") + &tile(3, "", "hard=true body=static")
}

fn corrected(rules: Rules) -> String {
    row(&load_by(rules, &tiles(), &layer("Rocks", "", "1,2,3,4")), 0)
}

#[test]
fn a_name_picks_a_layer_a_class_or_a_property() {
    let rules = Rules::default;
    assert_eq!(corrected(rules()), "..T");
    assert_eq!(corrected(rules().solid("rocks")), "##T#");
    assert_eq!(corrected(rules().plank("Cloud")), ".-T");
    assert_eq!(corrected(rules().solid("hard")), "..T#");
    assert_eq!(corrected(rules().solid("body=static")), "..T#");
    assert_eq!(corrected(rules().solid("body=dynamic").solid("")), "..T");
    assert_eq!(corrected(rules().solid("ladder")), "..#");
    assert_eq!(corrected(rules().ignore("Rocks")), "");
}

#[test]
fn the_nearest_correction_counts_and_then_the_last() {
    let rules = Rules::default;
    assert_eq!(corrected(rules().plank("cloud").solid("Rocks")), "#-T#");
    assert_eq!(corrected(rules().plank("cloud").ignore("Rocks")), ".-");
    assert_eq!(corrected(rules().plank("cloud").solid("cloud")), ".#T");
    let rule = |rules: Rules| rules.with(Selector::class("cloud"), [Collision::plank()]);
    assert_eq!(corrected(rule(rules().solid("Rocks"))), "#-T#");
    assert_eq!(corrected(rule(rules()).solid("Rocks")), "##T#");
}

#[test]
fn a_correction_leaves_a_guess_elsewhere_standing() {
    let layers = layer("Ground", "", "1") + &layer("Crates", "", "0,1");
    let rules = Rules::default().solid("Crates").plank("Crats");
    let level = load_by(rules.clone(), "", &layers);
    assert_eq!(row(&level, 0), "##");
    assert_eq!(
        findings(&level)[1],
        r#"layer "Crates": 1 tile taken as solid, by the correction "Crates""#
    );
    assert_eq!(rules.unused(level.findings()), [Reason::Correction("Crats".into())]);
}

#[test]
fn candidates_are_what_is_unmarked_or_guessed() {
    let layers = layer("Ground", "", "1,1,3")
        + &layer("Rocks", "", "0,0,0,2,4,4")
        + &objects(
            "Props",
            r#"<object name="gate" x="96" width="16" height="16"/><object name="dot"/>"#,
        );
    let level = load(&tiles(), &layers);
    let candidates = level.candidates();
    let listed: Vec<_> = candidates.iter().map(|it| (it.to_string(), it.guessed)).collect();
    let want = [
        (r#"layer "Ground" (2 tiles)"#, true),
        (r#"layer "Rocks" (3 tiles)"#, false),
        (r#"property "body=static" (2 tiles)"#, false),
        (r#"name "gate" (1 object)"#, false),
        (r#"layer "Props" (1 object)"#, false),
        (r#"class "cloud" (1 tile)"#, false),
        (r#"property "hard" (2 tiles)"#, false),
        (r#"tile "set=0" (2 tiles)"#, true),
        (r#"tile "set=3" (2 tiles)"#, false),
        (r#"tile "set=1" (1 tile)"#, false),
    ];
    assert_eq!(listed, want.map(|(text, guessed)| (text.to_owned(), guessed)));
    for candidate in candidates {
        let planked = row(&load_by(Rules::default().plank(&candidate.name), &tiles(), &layers), 0);
        assert_eq!(
            planked.matches('-').count(),
            candidate.tiles + candidate.objects,
            "{candidate}"
        );
    }
}

#[test]
fn whatever_is_met_leads_to_its_finding() {
    let level = load(&tiles(), &(layer("solid", "", "1,3") + &squares("Spikes", &[""])));
    let why = |x| -> Vec<_> {
        let met = at(&level, [x, 8.0]);
        let mut reasons: Vec<_> =
            met.iter().map(|it| level.finding_of(it).unwrap().reason.to_string()).collect();
        reasons.sort();
        reasons
    };
    assert_eq!(why(8.0), [r#"by the layer name "Spikes""#, r#"by the layer name "solid""#]);
    assert_eq!(why(24.0), ["at the top of a ladder", r#"by the class "ladder""#]);
}
