//! Review state: approving, going stale, the record, and what the page says.

use super::support::Course;
use super::{course, json};

const FIRST: &str = "The path goes from here to there.\n@ckb ڕێگاکە لێرەوە بۆ ئەوێ دەڕوات.";
const SECOND: &str = "Then it ends.\n@ckb پاشان کۆتایی دێت.";
const NOTICE: &str = "translation of this page awaits review";
const MARK: &str = "class=\"stale\"";

fn approve(course: &Course, narrowing: &[&str]) {
    course.wana(&[&["translations", "approve", "--by", "A reviewer"], narrowing].concat()).exits(0);
}

fn approved() -> Course {
    let course = course(&format!("{FIRST}\n\n{SECOND}"));
    approve(&course, &[]);
    course
}

/// The states of the segments of one kind, in order.
fn states(course: &Course, kind: &str) -> String {
    let status = json(course, &["translations", "status"]);
    let segments = status["languages"][0]["segments"].as_array().unwrap().iter().filter(|row| row["kind"] == kind);
    segments.map(|row| row["state"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

fn page(course: &Course) -> String {
    course.wana(&["build"]).exits(0);
    course.read("site/a.html")
}

#[test]
fn a_page_awaits_review_until_all_of_it_is_approved() {
    let course = course(&format!("{FIRST}\n\n{SECOND}\n\n::: definition term=path\n:::\n\nAlone."));
    assert_eq!(states(&course, "twin"), "awaiting awaiting awaiting untranslated");
    approve(&course, &["--term", "path"]);
    assert_eq!(states(&course, "twin"), "awaiting approved awaiting untranslated");
    assert!(page(&course).contains(NOTICE));
    approve(&course, &["--lesson", "a.md", "--lang", "ckb"]);
    assert!(!page(&course).contains(NOTICE));
    assert!(states(&course, "term").starts_with("awaiting awaiting awaiting approved awaiting"));
    course.replace("lessons/glossary.toml", "بە ڕیز", "بە دوای یەکدا");
    assert_eq!(states(&course, "definition"), "stale");
    assert!(page(&course).contains(NOTICE));
}

#[test]
fn editing_either_side_or_a_term_reopens_a_twin() {
    let edits = [
        ("a.md", "from here", "from home", "source: The path goes from [-here-] {+home+} to there."),
        ("a.md", "ئەوێ", "ماڵ", "target: ڕێگاکە لێرەوە بۆ [-ئەوێ-] {+ماڵ+} دەڕوات."),
        ("a.md", "there.\n@ckb ڕێگاکە", "them.\n@ckb ڕێگاکەمان", "[-there.-] {+them.+}"),
        ("glossary.toml", "\"ڕێگا\"", "\"ڕێڕەو\"", "term: [-ڕێگا-] {+ڕێڕەو+}"),
    ];
    for (file, old, new, change) in edits {
        let course = approved();
        let record = course.read("lessons/review.toml");
        course.replace(&format!("lessons/{file}"), old, new);
        assert_eq!(states(&course, "twin"), "approved stale approved");
        course
            .wana(&["translations", "status"])
            .prints("a.md:5:6: stale since A reviewer approved it on 2")
            .prints(change);
        let html = page(&course);
        assert!(html.contains(NOTICE) && html.matches(MARK).count() == 1);
        approve(&course, &[]);
        assert!(!page(&course).contains(MARK));
        let longer = course.read("lessons/review.toml");
        assert!(record.lines().all(|line| longer.contains(line)));
    }
}

#[test]
fn rewrapping_and_moving_keep_the_approval() {
    let course = approved();
    let quoted = "> The path goes\n> from here to there.\n> @ckb\n> ڕێگاکە لێرەوە\n> بۆ  ئەوێ دەڕوات.";
    course.write("lessons/a.md", format!("# Title\r\n@ckb ناونیشان\r\n\r\n{SECOND}\r\n"));
    course.write("lessons/2-more/b.md", format!("# Title\n@ckb ناونیشان\n\n{quoted}\n"));
    assert_eq!(states(&course, "twin"), "approved approved approved approved");
    course.replace("lessons/2-more/b.md", "ئەوێ", "ماڵ");
    assert_eq!(states(&course, "twin"), "approved stale approved approved");
}

#[test]
fn new_text_is_awaiting_and_not_stale() {
    let course = approved();
    course.replace(
        "lessons/a.md",
        "\nThen",
        "\nThen it ends.\n@ckb ئینجا تەواو.\n\nOther words.\n@ckb وشەی تر.\n\nThen",
    );
    assert_eq!(states(&course, "twin"), "approved approved awaiting awaiting approved");
}

#[test]
fn names_titles_and_wording_have_states() {
    let course = Course::sample();
    approve(&course, &[]);
    course.replace("lessons/names.toml", "ماڵ", "ماڵەوە").replace("lessons/course.toml", "small", "short");
    course.write("templates/wording/ckb/review.toml", "stale = 'گۆڕاوە'");
    assert_eq!(states(&course, "name"), "approved stale approved approved approved approved");
    assert_eq!(states(&course, "title"), "stale");
    assert_eq!(states(&course, "wording").matches("stale").count(), 1);
}

#[test]
fn a_wrong_call_records_nothing() {
    let course = course(FIRST);
    let call = |more: &[&str]| course.wana(&[&["translations", "approve"], more].concat()).exits(2);
    call(&[]).reports("--by");
    call(&["--by", " "]).reports("needs a name");
    call(&["--by", "A", "--lang", "fa"]).reports("choose from ckb");
    call(&["--by", "A", "--lesson", "b.md"]).reports("not a published lesson");
    call(&["--by", "A", "--term", "nod"]).reports("did you mean `node`?");
    assert!(!course.path("lessons/review.toml").exists());
}

#[test]
fn two_records_merge_by_keeping_both_sides() {
    let [one, other] = ["path", "node"].map(|term| {
        let course = course(FIRST);
        approve(&course, &["--term", term]);
        course
    });
    let approved = |course: &Course| states(course, "term").matches("approved").count();
    assert_eq!([approved(&one), approved(&other)], [1, 1]);
    let both = [&one, &other, &other].map(|course| course.read("lessons/review.toml")).concat();
    let reversed: String = both.split_inclusive('\n').rev().collect();
    for record in [format!("\u{FEFF}{}", both.replace('\n', "\r\n")), reversed] {
        one.write("lessons/review.toml", record);
        assert_eq!((approved(&one), &*states(&one, "twin")), (2, "awaiting approved"));
    }
    approve(&one, &[]);
    assert!(one.read("lessons/review.toml").parse::<toml::Table>().is_ok());
}

#[test]
fn a_stale_approval_is_found_after_its_lesson_is_renamed() {
    let course = approved();
    std::fs::rename(course.path("lessons/a.md"), course.path("lessons/b.md")).unwrap();
    course.replace("lessons/b.md", "it ends", "it stops");
    assert_eq!(states(&course, "twin"), "approved approved stale");
}

#[test]
fn an_authors_comment_is_no_part_of_what_was_approved() {
    let course = course("Then it <!-- why? --> ends.\n@ckb پاشان کۆتایی دێت. <!-- check -->");
    let words = r#"source = "Then it <!-- why? --> ends.", target = "پاشان کۆتایی دێت. <!-- check -->""#;
    let old = format!(
        "version = 1\napprovals = [\n  {{ lang = 'ckb', id = '/a:0', on = '2027-01-02', by = 'A', {words} }},\n]\n"
    );
    course.write("lessons/review.toml", old);
    assert_eq!(states(&course, "twin"), "awaiting approved");
    course.replace("lessons/a.md", "why?", "because").replace("lessons/a.md", " <!-- check -->", "");
    assert_eq!(states(&course, "twin"), "awaiting approved");
}

#[test]
fn notebooks_take_only_the_events_of_published_texts() {
    let course = approved();
    course.write(
        "lessons/secret.md",
        format!("# Exam\n@ckb تاقیکردنەوە\n\nThe key is nine.\n@ckb وەڵام نۆیە.\n\n{SECOND}\n"),
    );
    course.write("lessons/a.md", format!("# Title\n@ckb ناونیشان\n\n{FIRST}\n"));
    std::fs::remove_file(course.path("lessons/review.toml")).unwrap();
    approve(&course, &[]);
    course.write("lessons/secret.md", format!("---\ndraft: true\n---\n{}", course.read("lessons/secret.md")));
    course.write(
        "lessons/a.md",
        format!("# Title\n@ckb ناونیشان\n\n{}\n\n{SECOND}\n", FIRST.replace("here to", "home to")),
    );
    course.wana(&["export", "ipynb", "--out", "out"]).exits(0);
    let record = course.read("out/lessons/review.toml");
    assert!(["secret", "Exam", "nine", "نۆیە"].iter().all(|word| !record.contains(word)), "{record}");
    let status = json(&course, &["translations", "status", "out"]);
    assert_eq!(status["languages"][0]["counts"], json(&course, &["translations", "status"])["languages"][0]["counts"]);
    assert_eq!(states(&course, "twin"), "approved stale approved");
}

#[test]
fn a_record_that_cannot_be_read_is_never_replaced() {
    let cases = [
        ("version = 3\nnew = 1", "has version 3"),
        ("", "no `version` line"),
        ("version = 1\n<<<<<<< HEAD\n", "merge conflict"),
    ];
    for (record, cause) in cases {
        let course = course(FIRST);
        course.write("lessons/review.toml", record);
        course.wana(&["translations", "approve", "--by", "A"]).exits(1).reports(cause);
        assert_eq!(course.read("lessons/review.toml"), record);
    }
}

#[test]
fn a_comment_follows_its_twin_until_it_is_resolved() {
    let course = course(FIRST);
    let comment = r#"text = "Too \"stiff\" \\ \u007F\nand long""#;
    let (source, target) = FIRST.split_once("\n@ckb ").unwrap();
    let about =
        format!("lang = 'ckb', id = '/a:0', on = '2027-01-02', by = 'B', source = '{source}', target = '{target}'");
    course.write("lessons/review.toml", format!("version = 1\ncomments = [\n  {{ {about}, {comment} }},\n]\n"));
    let status = || course.wana(&["translations", "status"]).exits(0);
    course.replace("lessons/a.md", "from here", "from home");
    approve(&course, &[]);
    status().prints("a.md:5:6: comment by B").prints("  Too \"stiff\" \\  \n  and long");
    course.replace("lessons/a.md", "ئەوێ", "ماڵ");
    status().prints("a text that is gone (\"The path goes from here to there.\"): comment by B");
    course.wana(&["translations", "resolve"]).exits(0).reports("Closed 1 comment");
    assert!(!status().stdout.contains("comment"));
}
