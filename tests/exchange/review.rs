//! Approvals and comments that come with an import.

use serde_json::json;

use crate::support::Course;
use crate::{Reviewer, state_of};

fn course() -> Course {
    let course = Course::with_lesson("A [[node]] waits.\n@ckb [[node]]ێک چاوەڕێیە.\n\nIt ends.\n@ckb کۆتایی دێت.\n");
    course.write("lessons/glossary.toml", "[node]\nen.term = \"node\"\nckb.term = \"نۆد\"\n");
    course
}

#[test]
fn an_approval_is_of_the_text_and_the_terms_as_they_are_after_the_import() {
    let course = course();
    let reviewer = Reviewer::new(&course, "ckb").writes("term:node", "لق");
    let reviewer =
        reviewer.answers("A [[node]] waits.", json!({ "target": "[[node]]ێک وەستاوە.", "verdict": "approve" }));
    reviewer.sends().exits(0).reports("2 translations, 1 approval");
    assert_eq!(state_of(&course, "A [[node]] waits."), "approved");
    assert_eq!(state_of(&course, "term:node"), "awaiting");
    assert!(course.read("lessons/review.toml").contains("by = \"Test reviewer\""));

    Reviewer::new(&course, "ckb").answers("A [[node]] waits.", json!({ "verdict": "reopen" })).sends().exits(0);
    assert_eq!(state_of(&course, "A [[node]] waits."), "awaiting");
}

#[test]
fn text_that_the_reviewer_never_saw_is_not_approved() {
    let course = course();
    let reviewer = Reviewer::new(&course, "ckb").answers("It ends.", json!({ "verdict": "approve" }));
    course.replace("lessons/a.md", "کۆتایی دێت", "تەواو دەبێت");
    reviewer.sends().exits(0).reports("needs review again");
    assert_eq!(state_of(&course, "It ends."), "stale");
}

#[test]
fn a_comment_reaches_the_author_once() {
    let course = course();
    let reviewer = Reviewer::new(&course, "ckb").answers("It ends.", json!({ "comment": "What \"ends\"?\u{1b}" }));
    reviewer.sends().exits(0).prints("lessons/a.md:4\n  Comment: What \"ends\"?\n");
    reviewer.sends().exits(0).reports("Nothing to change.");
    course.wana(&["translations", "status"]).exits(0).prints("What \"ends\"?");
}

#[test]
fn a_reviewer_may_send_a_second_version_from_the_same_desk() {
    let course = course();
    let mut reviewer = Reviewer::new(&course, "ckb").writes("It ends.", "یەکەم.");
    reviewer.sends().exits(0);
    reviewer.answers.clear();
    reviewer.answers("It ends.", json!({ "target": "دووەم.", "sent": ["یەکەم."] })).sends().exits(0);
    assert!(course.read("lessons/a.md").ends_with("@ckb دووەم.\n"));
}
