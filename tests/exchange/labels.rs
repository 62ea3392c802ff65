//! What cells show reaches the translator, and an export can be narrowed.

use super::support::Course;

const LESSON: &str = r#"# Roads
@ckb شەقامەکان

```search
roads = graph({"Arad": {"Sibiu": 1, "B": 5}, "Sibiu": {"B": 1}, "Lugoj": {"B": 1}}, start="Arad", goal="B")
run = ucs(roads)
show(trace(run))
```

```search
show(figure(run, labels=["First try"]))
show(table([["Town", {"en": "Cost", "ckb": "کۆست"}, {"en": "Toll", "fa": "عوارض"}, "h(n)", "OPEN"], ["ماڵ", 1, 2, 3, 4]]))
```

The [[cost]] is in {{ "Iasi" }}.
@ckb [[cost]] لە {{ "Iasi" }}ـە.
"#;

fn course() -> Course {
    let course = Course::with_lesson(LESSON);
    let terms = [("cost", "cost", "کۆست"), ("step-cost", "step cost", "کۆستی هەنگاو"), ("node", "node", "نۆد")];
    let terms = terms.map(|(id, en, ckb)| format!("[{id}]\nen.term = '{en}'\nckb.term = '{ckb}'\n"));
    course.write("lessons/glossary.toml", terms.concat());
    course.write("lessons/b.md", "# Other\n@ckb ئەوی تر\n\nIt is cheap.\n@ckb کەمکۆستە.\n\nNot yet.\n");
    course
}

/// The sources in a PO file that is exported with `options`.
fn sources(course: &Course, options: &[&str]) -> Vec<String> {
    let export = ["translations", "export", "--lang", "ckb", "--out", "out.po", "--force"];
    course.wana(&[&export, options].concat()).exits(0);
    let source = |line: &str| Some(line.strip_prefix("msgid ")?.trim_matches('"').to_owned());
    course.read("out.po").lines().filter_map(source).skip(1).collect()
}

#[test]
fn each_untranslated_word_is_named_once_and_can_be_waived() {
    let course = course();
    course.write("lessons/b.md", "# Other\n@ckb ئەوی تر\n");
    let checked = course.wana(&["check", "--strict"]).exits(1);
    assert_eq!(checked.stderr.matches("no `ckb` translation").count(), 3, "{}", checked.stderr);
    checked
        .reports("`Arad`, `Sibiu` have no `ckb` translation")
        .reports("`Lugoj`, `First try`, `Town`, `Toll` have no")
        .reports("`Iasi` has no")
        .reports("add `Arad.ckb = ");
    course.write("lessons/names.toml", "Arad.ckb = 'ئاراد'\nSibiu.ckb = 'سیبیو'\nIasi.ckb = 'یاش'");
    course.replace("lessons/a.md", "```search\nshow(fig", "<!-- allow: untranslated-name -->\n```search\nshow(fig");
    course.wana(&["check", "--strict"]).exits(0);
}

#[test]
fn an_export_is_narrowed_by_lesson_term_and_state() {
    let course = course();
    let untranslated = ["Arad", "First try", "Iasi", "Lugoj", "Sibiu", "Toll", "Town", "Not yet."];
    assert_eq!(sources(&course, &["--untranslated"]), untranslated);
    assert_eq!(sources(&course, &["--lesson", "b.md"]), ["Other", "It is cheap.", "Not yet."]);
    assert_eq!(sources(&course, &["--lesson", "b.md", "--untranslated"]), ["Not yet."]);
    assert_eq!(sources(&course, &["--lesson", "a.md"])[..4], ["cost", "Arad", "Cost", "First try"]);
    let uses = sources(&course, &["--term", "cost"]);
    assert_eq!(uses[..3], ["cost", "step cost", "Cost"]);
    assert!(uses.contains(&"It is cheap.".to_owned()) && !uses.contains(&"node".to_owned()), "{uses:?}");
    let export = ["translations", "export", "--lang", "ckb", "--out", "none.po"];
    course.wana(&[&export[..], &["--term", "cots"]].concat()).exits(2).reports("`cots` is not in the glossary");
    course.wana(&[&export[..], &["--term", "node", "--untranslated"]].concat()).exits(0).reports("Nothing to export");
    assert!(!course.path("none.po").exists());
}

#[test]
fn a_name_and_a_heading_come_back_into_the_page() {
    let course = course();
    sources(&course, &["--lesson", "a.md"]);
    course.replace("out.po", "msgid \"Iasi\"\nmsgstr \"\"", "msgid \"Iasi\"\nmsgstr \"یاشی\"");
    course.replace("out.po", "msgid \"Cost\"\nmsgstr \"کۆست\"", "msgid \"Cost\"\nmsgstr \"نرخ\"");
    course.wana(&["translations", "import", "out.po"]).exits(0);
    assert_eq!(course.read("lessons/names.toml"), "Cost.ckb = \"نرخ\"\nIasi.ckb = \"یاشی\"\n");
    assert_eq!(course.read("lessons/a.md"), LESSON);
    course.wana(&["build"]).exits(0);
    let page = course.read("site/a.html");
    assert!(page.contains("یاشییە") && page.contains(">نرخ<") && page.contains(">Cost<"), "{page}");
}

#[test]
fn a_name_whose_cell_fails_is_refused_with_the_cells_error() {
    let course = course();
    sources(&course, &["--lesson", "a.md"]);
    course.replace("out.po", "msgid \"Lugoj\"\nmsgstr \"\"", "msgid \"Lugoj\"\nmsgstr \"لوگۆژ\"");
    course.replace("lessons/a.md", "run = ucs(roads)", "");
    let import = ["translations", "import", "out.po"];
    course
        .wana(&import)
        .exits(1)
        .reports("refused `name:Lugoj`")
        .reports("`run` is not defined")
        .reports("until it runs");
    course.wana(&["translations", "status"]).exits(0);
    course.write("lessons/a.md", LESSON);
    course.wana(&import).exits(0).prints("+ لوگۆژ");
}
