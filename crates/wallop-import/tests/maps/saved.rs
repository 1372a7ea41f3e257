//! A file as people really save it gives the same level as a clean one.

use wallop::Rect;
use wallop_import::{ErrorKind, load_bytes};

use crate::support::*;

#[test]
fn spelling_makes_no_difference() {
    let things = r#"<object x="32.5" width="15" height="16"><polygon points="0,0 15.5,0 15.5,16.25 0,16"/></object>"#;
    let clean = map(
        &tile(0, "", "solid:bool=true"),
        &(layer("a", "", "1,2;2,1") + &objects("Spikes", things)),
    );
    let describe = |text: &str| format!("{:?}", load_bytes(text).unwrap().to_world());
    assert_eq!(row(&load_bytes(&clean).unwrap(), 0), "#.^");
    for variant in [
        format!("\u{feff}{clean}"),
        format!("\n\n{clean}\n\n"),
        clean.replace('\n', "\r\n"),
        clean.to_uppercase(),
        clean.replace('"', "'"),
        clean.replace(r#"type="bool" value="true""#, r#"value=" True ""#),
        clean.replace(r#"type="bool" value="true""#, r#"type="float" value="0,5""#),
        clean.replace("32.5", "32,5").replace("15.5,16.25", "15,5,16,25"),
        clean.replace("2,\n2,1", "2,\n\n&#13;\n<!-- row --> 2, 1,\n"),
        clean.replace("1,2,\n2,1", "<![CDATA[1,2\n2,1]]>"),
        clean.replace(r#"width="8""#, r#"width="8.0""#).replace("2,1", "2.0,1.0"),
    ] {
        assert_ne!(variant, clean);
        assert_eq!(describe(&variant), describe(&clean), "{variant}");
    }
}

#[test]
fn what_is_ambiguous_is_named() {
    let points = objects("a", r#"<object><polygon points="0,0 1,5,2 0,4"/></object>"#);
    let error = load_bytes(map("", &points)).unwrap_err().to_string();
    assert!(
        error.contains(r#"`points` is "1,5,2", but must be"#) && error.contains("decimal points")
    );
    let error = load_bytes(map("", "").replace(r#"width="8""#, r#"width="1,000""#)).unwrap_err();
    assert!(matches!(error.kind, ErrorKind::Invalid { name: "width", .. }), "{error}");
}

#[test]
fn a_reference_is_found_however_it_is_spelled() {
    let template = r#"<template><object width="3" height="4"/></template>"#;
    for reference in [
        "Décor\\Épée.tx",
        "./décor/../DÉCOR/épée.TX",
        "De\u{301}cor/E\u{301}pe\u{301}e.tx",
        "D&#233;cor/Épée.tx",
    ] {
        let text = map("", &objects("a", &format!(r#"<object template="{reference}"/>"#)));
        let files = [("level.TXT", &*text), ("Décor/Épée.tx", template)];
        for level in [load_files(&files), loader(&files).load("level.TXT")] {
            let level = level.unwrap();
            assert_eq!(level.objects()[0].bounds.rect(), Rect::new(0.0, 0.0, 3.0, 4.0));
        }
    }
    let text = map("", &objects("a", r#"<object template="ab.tx"/>"#));
    let error = loader(&[("a", &text), ("Ab.tx", template), ("aB.tx", template)]).load("a");
    assert!(error.unwrap_err().to_string().ends_with("several files differ from it only in case"));
}
