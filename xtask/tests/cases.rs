//! Runs the project's case files, and checks that the runner can fail.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Whether the run succeeded, and what it printed.
fn run(path: &Path) -> (bool, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_xtask")).arg("cases").arg(path).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn every_case_passes() {
    let (succeeded, printed) = run(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../cases"));
    assert!(succeeded && printed.ends_with(" passed, 0 failed\n"), "{printed}");
}

#[test]
fn a_wrong_result_or_an_unknown_word_fails_its_case_alone() {
    let steps = [
        (
            r#"do = "move", who = "hero", by = [1, 0], want = { at = [2, 0] }"#,
            "wanted [2.0, 0.0], got [1.0, 0.0]",
        ),
        (
            r#"do = "move", who = "hero", by = [1, 0], times = 3, each = { at = [1, 0] }"#,
            "repeat 2",
        ),
        (r#"do = "move", who = "hero", by = [1, 0], want = { t = 0 }"#, "got nothing"),
        (r#"do = "move", who = "hero", by = [1, 0], speed = 2"#, "`speed`"),
        (r#"do = "look", who = "hero", want = { colour = 1 }"#, "`colour`"),
        (r#"do = "overlap", rect = [0, 0, 1, 1], blur = 2"#, "`blur`"),
        (r#"do = "save", slot = 2"#, "`slot`"),
        (r#"do = "fly""#, "`fly`"),
    ];
    let case = |step: &str| {
        let hero = r#"{ name = "hero", role = "actor", rect = [0, 0, 4, 4] }"#;
        format!("[[case]]\nname = \"a case\"\nbodies = [{hero}]\nsteps = [{{ {step} }}]\n")
    };
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("failing.toml");
    for (step, complaint) in steps {
        fs::write(
            &file,
            case(step) + &case(r#"do = "look", who = "hero", want = { at = [0, 0] }"#),
        )
        .unwrap();
        let (succeeded, printed) = run(&file);
        assert!(!succeeded && printed.contains(complaint), "{step}: {printed}");
        assert!(
            printed.contains("step 1") && printed.ends_with("1 passed, 1 failed\n"),
            "{printed}"
        );
    }
}
