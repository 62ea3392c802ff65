//! What an import does to the bytes of a lesson.

use crate::Reviewer;
use crate::support::Course;

/// Asserts the lesson that `changes`, each a source and its new twin, make of `before`.
#[track_caller]
fn assert_edit(before: &str, changes: &[(&str, &str)], after: &str) {
    let course = Course::with_lesson(before);
    course.write("lessons/course.toml", "languages = [\"en\", \"ckb\", \"fa\"]\n");
    course.write("lessons/glossary.toml", "[node]\nen.term = \"node\"\nckb.term = \"نۆد\"\n");
    let reviewer =
        changes.iter().fold(Reviewer::new(&course, "ckb"), |reviewer, (source, twin)| reviewer.writes(source, twin));
    reviewer.sends().exits(0);
    assert_eq!(course.read("lessons/a.md"), after);
}

/// Each source is `One` or `Two`. `with` has the twins `یەک` and `دوو`, and `without` has none.
#[track_caller]
fn assert_all_edits(without: &str, with: &str) {
    assert_edit(without, &[("One", "یەک"), ("Two", "دوو")], with);
    assert_edit(with, &[("One", "سێ")], &with.replace("یەک", "سێ"));
    assert_edit(with, &[("One", ""), ("Two", "")], without);
}

#[test]
fn headings() {
    assert_all_edits("# One {#a}\n\n## Two ##", "# One {#a}\n@ckb یەک\n\n## Two ##\n@ckb دوو");
    assert_all_edits("One\n===\n\nTwo\n---\n", "One\n===\n@ckb یەک\n\nTwo\n---\n@ckb دوو\n");
    assert_edit("## One\n2. Two\n", &[("One", "یەک")], "## One\n@ckb یەک\n\n2. Two\n");
    assert_edit("## One\n@ckb\n## یەک {#x}\n", &[("One", "سێ\nچوار")], "## One\n@ckb\n## سێ چوار {#x}\n");
}

#[test]
fn paragraphs_and_quotations() {
    assert_all_edits("One\n\n> > Two\n", "One\n@ckb یەک\n\n> > Two\n> > @ckb دوو\n");
    assert_all_edits("One\n@fa اول\n\nTwo\n", "One\n@fa اول\n@ckb یەک\n\nTwo\n@ckb دوو\n");
    assert_edit("One\n\n@CKB\nیەک\nدوو\n@fa اول\n\nTwo\n", &[("One", "")], "One\n@fa اول\n\nTwo\n");
    assert_edit("> One\n> @ckb یەک\n", &[("One", "سێ\\\nچوار")], "> One\n> @ckb سێ\\\n> چوار\n");
}

#[test]
fn a_twin_that_starts_like_a_list_stays_a_sentence() {
    assert_edit("One\n@ckb\nیەک\n", &[("One", "1. یەک")], "One\n@ckb 1. یەک\n");
}

#[test]
fn a_line_break_survives_an_edit() {
    let course = Course::with_lesson("One\\\nand\ntwo\n@ckb یەک\\\nو\nدوو\n");
    assert_eq!(Reviewer::new(&course, "ckb").segment("One\\\nand two")["target"], "یەک\\\nو دوو");
}

#[test]
fn list_items() {
    assert_all_edits("10. One\n    - Two\n", "10. One\n    @ckb یەک\n    - Two\n      @ckb دوو\n");
    assert_all_edits("١٠) One\n\n-\u{A0}Two\n", "١٠) One\n    @ckb یەک\n\n-\u{A0}Two\n  @ckb دوو\n");
}

#[test]
fn twin_lists() {
    let list = "- One\n- Two\n\n@ckb\n- یەک\n- دوو\n  @fa دوم\n\nEnd\n";
    assert_edit(list, &[("Two", "سێ")], &list.replace("دوو", "سێ"));
    assert_edit(list, &[("One", "")], "- One\n- Two\n  @ckb دوو\n  @fa دوم\n\nEnd\n");
    let persian = "\n@fa\n- اول\n- دوم\n";
    assert_edit(
        &format!("- One\n- Two\n{persian}"),
        &[("Two", "دوو")],
        &format!("- One\n- Two\n  @ckb دوو\n{persian}"),
    );
}

#[test]
fn quiz_options_and_feedback() {
    let quiz = |one: &str, two: &str| format!("::: quiz\nWhich?\n\n- [x] One{one}\n  > Two{two}\n- [ ] 3\n:::\n");
    assert_all_edits(&quiz("", ""), &quiz("\n  @ckb یەک", "\n  > @ckb دوو"));
}

#[test]
fn footnotes_and_summaries() {
    let lesson = |one: &str, two: &str| {
        format!("See[^a].\n\n[^a]: One{one}\n\n<details><summary>Two</summary>{two}\n\nBody\n\n</details>\n")
    };
    assert_all_edits(&lesson("", ""), &lesson("\n    @ckb یەک", "\n@ckb دوو"));
}

#[test]
fn tables() {
    let table = "| One | Two |\n|:-:|--:|\n| 1 | 2 |\n";
    assert_all_edits(table, &format!("{table}\n@ckb\n| یەک | دوو |\n| :-: | --: |\n|  |  |\n"));
    let twin = |header: &str| format!("{table}@ckb\n{header}\n|-|-|\n|1|2|\n");
    assert_edit(&twin("| یەک    |     |"), &[("Two", "a|b [[node|نۆد]]")], &twin("| یەک    | a\\|b [[node|نۆد]] |"));
    assert_edit(&twin("یەک | دوو"), &[("One", "")], &twin("|  | دوو |"));
    let quoted = "> | One |\n> |---|\n";
    assert_edit(quoted, &[("One", "یەک")], &format!("{quoted}>\n> @ckb\n> | یەک |\n> | --- |\n"));
}

#[test]
fn the_encoding_and_the_line_ends_stay() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let course = Course::empty();
    course.write("lessons/a.md", utf16("\u{FEFF}One  \r\n\r\nTwo\n@ckb دوو\t\r\n"));
    Reviewer::new(&course, "ckb").writes("One", "یەک").writes("Two", "سێ").sends().exits(0);
    assert_eq!(course.files("lessons")["a.md"], utf16("\u{FEFF}One  \r\n@ckb یەک\r\n\r\nTwo\n@ckb سێ\t\r\n"));
}

#[test]
fn a_notebook_is_edited_in_its_cell() {
    let notebook = |source: &str| {
        let cell = format!(r#"{{"cell_type": "markdown", "metadata": {{}}, "source": [{source}]}}"#);
        format!(r#"{{"cells": [{cell}], "metadata": {{}}, "nbformat": 4, "nbformat_minor": 4}}"#)
    };
    let course = Course::empty();
    course.write("lessons/a.ipynb", notebook(r#""One\n", "@ckb یەک\n", "\n", "Two""#));
    Reviewer::new(&course, "ckb").writes("One", "\"سێ\"").writes("Two", "دوو").sends().exits(0);
    let saved: serde_json::Value = serde_json::from_str(&course.read("lessons/a.ipynb")).unwrap();
    let lines = saved["cells"][0]["source"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
    assert_eq!(lines.collect::<String>(), "One\n@ckb \"سێ\"\n\nTwo\n@ckb دوو");
}
