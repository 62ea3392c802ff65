//! What an import refuses, and that it then writes nothing.

use crate::support::Course;
use crate::{Reviewer, import};

const LESSON: &str = "# Title\n@ckb ناونیشان\n\nIt costs {{ 1 + 1 }}.\n@ckb {{ 1 + 1 }} کۆستە.\n\n- Item\n\n@ckb\n- بڕگە\n\n\
                      ::: quiz\nWhich?\n\n- [x] Left\n  @ckb چەپ\n- [ ] Right\n  @ckb ڕاست\n:::\n";
const SENTENCE: &str = "It costs {{ 1 + 1 }}.";

fn course() -> Course {
    let course = Course::sample();
    course.write("lessons/a.md", LESSON);
    course
}

#[test]
fn text_that_adds_to_a_lesson_or_breaks_it_is_refused_by_name() {
    let course = course();
    let before = course.files("lessons");
    let mut reviewer = Reviewer::new(&course, "ckb");
    let cases = [
        (SENTENCE, "دەق\n```python run\nprint(1)\n```", "adds a code fence"),
        (SENTENCE, "دەق\n\nدەقی تر", "adds a block"),
        (SENTENCE, "دەق\n::: note", "adds a block"),
        (SENTENCE, "دەق\n- بڕگە", "adds a block"),
        (SENTENCE, "دەق\n# سەردێڕ", "adds a block"),
        (SENTENCE, "دەق\n@en Other words", "adds a block"),
        (SENTENCE, "دەق\n\n[a]: https://example.org", "adds a block"),
        (SENTENCE, "<div>دەق</div>", "adds a block"),
        (SENTENCE, "{{ 1 + 2 }}", "adds the value `{{ 1 + 2 }}`"),
        (SENTENCE, "{{ 1 + 1", "never closed"),
        (SENTENCE, "<script>alert(1)</script>", "adds a script"),
        (SENTENCE, "<b onclick=\"alert(1)\">دەق</b>", "adds a script"),
        (SENTENCE, "[دەق](javascript:alert(1))", "adds a script"),
        (SENTENCE, "[دەق](review.toml)", "adds a link to the file `review.toml`"),
        (SENTENCE, "دەق <!-- allow: missing-term -->", "adds a waiver"),
        (SENTENCE, "دەق\u{1b}[2J", "U+001B"),
        (SENTENCE, "[[nod]]", "did you mean `node`?"),
        ("Item", "1. بڕگە", "refused"),
        ("Title", "ناو {#id}", "would change the structure"),
        ("Right", "چەپ", "two options read the same"),
        ("wording:table.more", "{total} دانە", "adds the value `{total}`"),
        ("wording:table.more", "زیاتر", "lacks the value `{count}`"),
        ("wording:table.yes", "", "can only be replaced"),
        ("term:path", "", "has a definition"),
    ];
    for (name, target, reason) in cases {
        reviewer.answers.clear();
        reviewer = reviewer.writes("name:Home", "خانوو").writes("Which?", "کامە؟").writes(name, target);
        let id = reviewer.segment(name)["id"].as_str().unwrap();
        reviewer.sends().exits(1).reports(&format!("refused `{id}`")).reports(reason).reports("Found 1 error.");
        assert!(course.files("lessons") == before, "{target}");
    }
}

#[test]
fn a_segment_that_has_changed_since_the_export_is_refused_and_the_rest_can_be_taken() {
    let course = course();
    let reviewer = Reviewer::new(&course, "ckb").writes("Left", "لای چەپ").writes("Right", "لای ڕاست");
    let reviewer = reviewer.writes("term:node", "گرێ").writes("Title", "سەردێڕ");
    course.replace("lessons/a.md", "Left\n  @ckb چەپ", "Up\n  @ckb سەرەوە").replace(
        "lessons/a.md",
        "ڕاست",
        "دەستی ڕاست",
    );
    course.replace("lessons/glossary.toml", "\"نۆد\"", "\"لق\"");
    let before = course.files("lessons");
    let refusal = reviewer.sends().exits(1).reports("Found 3 errors.").reports("“لای چەپ”").reports("“Left”");
    refusal.reports("its source is gone").reports("`term:node`: its translation has changed in the course");
    assert!(course.files("lessons") == before);

    let lesson = course.read("lessons/a.md");
    course.wana(&["translations", "import", "review.json", "--skip-refused"]).exits(0).reports("Found 3 warnings.");
    assert_eq!(course.read("lessons/a.md"), lesson.replace("ناونیشان", "سەردێڕ"));
}

#[test]
fn the_author_may_rewrap_move_and_edit_what_the_reviewer_left_alone() {
    let course = Course::with_lesson("One two\n@ckb یەک دوو\n\nThree\n@ckb سێ\n");
    let mut reviewer = Reviewer::new(&course, "ckb").writes("One two", "یەک و دوو");
    reviewer.answers.push(reviewer.segment("Three").clone());
    course.write("lessons/a.md", "Four\n@ckb چوار\n").write("lessons/b.md", "> One\n> two\n> @ckb یەک\n> دوو\n");
    reviewer.sends().exits(0);
    assert_eq!(course.read("lessons/b.md"), "> One\n> two\n> @ckb یەک و دوو\n");
}

#[test]
fn two_translations_of_one_segment_are_refused() {
    let course = course();
    Reviewer::new(&course, "ckb")
        .writes("Item", "یەک")
        .writes("Item", "دوو")
        .sends()
        .exits(1)
        .reports("answer 1 translates it in another way");
}

#[test]
fn a_dry_run_tells_what_an_import_then_does_once() {
    let course = course();
    Reviewer::new(&course, "ckb").writes("Item", "دانە").save();
    let before = course.files("lessons");
    let told =
        course.wana(&["translations", "import", "review.json", "--dry-run"]).exits(0).reports("Would change 2 files");
    assert_eq!(told.stdout, "lessons/a.md:7\n  - بڕگە\n  + دانە\n");
    assert!(course.files("lessons") == before);
    assert_eq!(import(&course, "review.json").exits(0).stdout, told.stdout);
    import(&course, "review.json").exits(0).reports("Nothing to change.");
}

#[test]
fn a_definition_needs_its_term() {
    let course = course();
    let reviewer = Reviewer::new(&course, "ku").answers("term:node", serde_json::json!({ "comment": "No good word." }));
    let reviewer = reviewer.writes("definition:node", "Rewşek.");
    reviewer.sends().exits(1).reports("whose term has no translation").reports("Found 1 error.");
    reviewer.writes("term:node", "girêk").sends().exits(0);
}
