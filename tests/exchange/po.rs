//! PO files, as GNU gettext and editors save them.

use crate::support::Course;
use crate::{Reviewer, export, hostile_course, import, state_of, tool};

const LESSON: &str = "One\n@ckb یەک\n\nTwo\n@ckb دوو\n\nThree\n";
const LONG: &str = "ڕستەیەکی درێژ کە \\\"گێتێکست\\\" بە سەر چەند دێڕێکدا دابەشی دەکات، لەگەڵ OPENـە و نیم\u{200C}فاصله";

#[test]
fn msgfmt_accepts_the_export_and_msgcat_s_copy_changes_nothing() {
    let course = hostile_course();
    for lang in ["ckb", "ku"] {
        export(&course, lang, "a.po");
        assert_eq!(tool(&course, "msgfmt", &["--check", "--use-fuzzy", "-o", "a.mo", "a.po"]).stderr, "");
        tool(&course, "msgcat", &["--width=30", "--sort-output", "-o", "b.po", "a.po"]);
        import(&course, "b.po").exits(0).reports("Nothing to change.");
    }
}

#[test]
fn every_way_of_saving_gives_the_same_lesson() {
    let course = Course::with_lesson(LESSON);
    export(&course, "ckb", "a.po");
    course.replace("a.po", "msgstr \"یەک\"", &format!("msgstr \"{LONG}\""));
    let po = course.read("a.po");
    let rewrapped = tool(&course, "msgcat", &["--width=24", "--indent", "a.po"]).stdout;
    let variants: [Vec<u8>; 6] = [
        format!("\u{FEFF}{}", po.replace('\n', "\r\n")).into(),
        format!("\u{FEFF}{po}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        rewrapped.into(),
        po.replace("\n\n", "\n").trim_end().into(),
        po.replace('\n', " \t\n").into(),
        format!("#\n{po}# old\n#, fuzzy\n#~ msgid \"Gone\"\n#~ msgstr \"نەماوە\"\n").into(),
    ];
    for variant in variants {
        let _ = std::fs::remove_file(course.path("lessons/review.toml"));
        course.write("lessons/a.md", LESSON).write("b.PO", variant);
        import(&course, "b.PO").exits(0).reports("Changed 2 files: 1 translation.");
        assert_eq!(course.read("lessons/a.md"), LESSON.replace("یەک", &LONG.replace('\\', "")));
    }
}

#[test]
fn clearing_fuzzy_approves_but_a_first_translation_awaits_review() {
    let course = Course::with_lesson(LESSON);
    export(&course, "ckb", "a.po");
    let id = Reviewer::new(&course, "ckb").segment("One")["id"].as_str().unwrap().to_owned();
    course.replace("a.po", &format!("#, fuzzy\nmsgctxt \"{id}\""), &format!("# Good.\nmsgctxt \"{id}\""));
    course.replace("a.po", "msgid \"Three\"\nmsgstr \"\"", "msgid \"Three\"\nmsgstr \"سێ\"");
    import(&course, "a.po").exits(0).reports("1 approval went unrecorded").prints("Comment: Good.");
    assert_eq!(state_of(&course, "One"), "awaiting");

    course.replace("a.po", "Last-Translator: ", "Last-Translator: Test reviewer <test@example.org>");
    import(&course, "a.po").exits(0);
    assert_eq!(["One", "Two", "Three"].map(|source| state_of(&course, source)), ["approved", "awaiting", "awaiting"]);
    assert!(course.read("lessons/review.toml").contains("by = \"Test reviewer\""));
}

#[test]
fn a_damaged_line_is_named() {
    let course = Course::with_lesson(LESSON);
    export(&course, "ckb", "a.po");
    let po = course.read("a.po");
    let line = po.lines().position(|line| line == "msgstr \"یەک\"").unwrap() + 1;
    for damaged in ["msgstr \"یەک", "msgstr", "msgstr “یەک”", "msgstr \"a\"b\"", "msgstr \"\\alpha\"", "msgid \"یەک\""]
    {
        course.write("b.po", po.replace("msgstr \"یەک\"", damaged));
        import(&course, "b.po").exits(1).reports(&format!("b.po:{line}:1"));
    }
    course.write("b.po", po.replace("wana-check", "other"));
    import(&course, "b.po").exits(1).reports("check code is missing");
    course.write("b.po", "");
    import(&course, "b.po").exits(1).reports("holds no segment");
}
