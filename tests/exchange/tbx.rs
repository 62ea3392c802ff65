//! The glossary as TBX, read and saved again by translate-toolkit, on which Weblate is built.

use crate::support::Course;
use crate::{HOSTILE, export, hostile_course, import, tool};

const EDIT: &str = r#"
import json
from translate.storage.tbx import tbxfile
store = tbxfile.parsefile("a.tbx")
print(json.dumps({unit.source: [unit.target, [t.text for t in unit.get_target_terms() if t.administrative_status == "supersededTerm-admn-sts"]] for unit in store.units}))
node = next(unit for unit in store.units if unit.source == "node")
node.target = "گرێ"
node.addnote("Shorter & older", origin="translator")
store.savefile("b.tbx")
"#;

#[test]
fn translate_toolkit_reads_the_terms_and_its_edit_imports() {
    let course = hostile_course();
    export(&course, "ckb", "a.tbx");
    let read: serde_json::Value = serde_json::from_str(&tool(&course, "python3", &["-c", EDIT]).stdout).unwrap();
    let terms = serde_json::json!({
        "heuristic": ["پێوەر", []], "node": ["نۆد", []], "path": ["ڕێگا", ["ڕێگە"]], "signs": [HOSTILE, []],
    });
    assert_eq!(read, terms);
    let before = course.read("lessons/glossary.toml");
    import(&course, "b.tbx").exits(0).prints("Comment: Shorter & older");
    assert_eq!(course.read("lessons/glossary.toml"), before.replace("\"نۆد\"", "\"گرێ\""));
}

#[test]
fn a_forbidden_form_is_avoided_and_a_foreign_entry_is_reported() {
    let course = Course::sample();
    export(&course, "ckb", "a.tbx");
    let forbidden =
        "<tig><term><![CDATA[گرێ]]></term><termNote type=\"administrativeStatus\">forbidden</termNote></tig>";
    course.replace("a.tbx", "<tig><term>نۆد", &format!("{forbidden}<tig><term>نۆد"));
    course.replace(
        "a.tbx",
        "</body>",
        "<termEntry><langSet xml:lang=\"en\"><tig><term>edge</term></tig></langSet></termEntry></body>",
    );
    import(&course, "a.tbx").exits(0).reports("not from the export");
    assert!(course.read("lessons/glossary.toml").contains("ckb.avoid = [\"گرێ\"]\n\n[path]"));
}

/// The calls with which Weblate 5.14 saves a unit. The translate-toolkit of that version removes the old notes from
/// the entry itself, so it raises an error on one that stands deeper, and it hides an entry with a deprecated form.
const WEBLATE: &str = r#"
import sys
from translate.storage.tbx import tbxfile
store = tbxfile.parsefile(sys.argv[1])
for unit in store.units:
    if sys.argv[2] == "strict":
        assert all(note.getparent() is unit.xmlelement for note in unit.xmlelement.iter("descrip", "note"))
        assert not any(term.deprecated for term in unit.get_target_terms())
    explanation, source_explanation = unit.getnotes("translator"), unit.getnotes("definition")
    unit.settarget("گرێ" if unit.source == "node" else unit.target, "ckb")
    if unit.source == "path" and sys.argv[2] == "strict":
        explanation = "پێناسەیەکی نوێ."
    unit.addnote(explanation, origin="translator", position="replace")
    unit.addnote(source_explanation, origin="definition", position="replace")
store.savefile("b.tbx")
"#;

#[test]
fn weblates_save_keeps_the_definitions_and_can_change_one() {
    let course = Course::sample();
    export(&course, "ckb", "a.tbx");
    let old = crate::Reviewer::new(&course, "ckb").segment("definition:path")["target"].as_str().unwrap().to_owned();
    let before = course.read("lessons/glossary.toml");
    tool(&course, "python3", &["-c", WEBLATE, "a.tbx", "strict"]);
    import(&course, "b.tbx").exits(0).reports(": 2 translations.");
    assert_eq!(
        course.read("lessons/glossary.toml"),
        before.replace("\"نۆد\"", "\"گرێ\"").replace(&old, "پێناسەیەکی نوێ.")
    );
}

#[test]
fn a_released_file_whose_definitions_weblate_dropped_removes_none() {
    let course = Course::copy_of("tests/released/course").with_copy("tests/released/course", "templates");
    let course = course.with_copy("tests/released", "replies");
    let glossary = course.read("lessons/glossary.toml");
    tool(&course, "python3", &["-c", WEBLATE, "replies/ckb.tbx", "lenient"]);
    import(&course, "b.tbx").exits(0).reports(": 2 translations, 1 comment.");
    assert_eq!(
        course.read("lessons/glossary.toml"),
        glossary.replace("\"نۆد\"", "\"گرێ\"").replace("\"زنجیرە\"", "\"ڕیزە\"")
    );
}

#[test]
fn a_missing_field_is_no_removal() {
    let course = Course::sample();
    export(&course, "ckb", "a.tbx");
    let tbx = course.read("a.tbx");
    for field in [
        "<note .*</note>",
        "<descrip .*</descrip>",
        "<tig><term>ڕێگا</term></tig>",
        "نۆد(?<end></term>)",
        r#"(?s)<langSet xml:lang="ckb">.*?</langSet>"#,
    ] {
        let field = regex::Regex::new(field).unwrap();
        assert!(field.is_match(&tbx));
        course.write("b.tbx", &*field.replace_all(&tbx, "$end"));
        import(&course, "b.tbx").exits(0).reports("Nothing to change.");
    }
}

#[test]
fn damaged_xml_is_refused() {
    let course = Course::sample();
    export(&course, "ckb", "a.tbx");
    let tbx = course.read("a.tbx");
    let cut = tbx.split_once("</body>").unwrap().0.to_owned();
    for text in [cut, tbx.replace("نۆد", "&entity;"), "<a>".repeat(100_000), "<html/>".to_owned()] {
        course.write("a.tbx", text);
        import(&course, "a.tbx").exits(1).reports("bad XML");
    }
}
