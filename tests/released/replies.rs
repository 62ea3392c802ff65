//! Files that come back from a reviewer, long after their export.

use crate::support::Course;
use crate::{PLACES, pairs, released, review, stored_review};

const GLOSSARY: &str = "lessons/glossary.toml";

/// Asserts that `file` has made the files of `course` equal those of `expected`, and that a second import adds nothing.
#[track_caller]
fn assert_imported(course: &Course, file: &str, expected: &Course) {
    let texts = |course: &Course| {
        let names = course.files("lessons").into_keys().filter(|name| name != "review.toml");
        names.map(|name| course.read(&format!("lessons/{name}"))).collect::<Vec<_>>()
    };
    assert_eq!(texts(course), texts(expected));
    course.wana(&["translations", "import", file]).exits(0).reports("Nothing to change.");
}

/// The desk, the PO file and the workbook hold the same work, but for the name, the comment and the forms to avoid.
#[track_caller]
fn assert_arrives_whole(file: &str, reviewer: &str, comment: &str, avoid: &str) {
    let (course, expected) = (released(), released());
    course.wana(&["translations", "import", file]).exits(0);
    expected
        .replace(PLACES, "پارکەکە {{ 2 + 3 }} داری هەیە.", "باخچەکە {{ 2 + 3 }} داری تێدایە.")
        .replace(PLACES, "The river is cold.\n", "The river is cold.\n@ckb ڕووبارەکە ساردە.\n")
        // The second of two equal sources.
        .replace(PLACES, "بۆ چەپ بسووڕێوە.", "بە لای چەپدا بڕۆ.")
        .replace(GLOSSARY, "\"زنجیرە\"", "\"ڕیزە\"")
        .write(GLOSSARY, expected.read(GLOSSARY) + avoid);
    assert_imported(&course, file, &expected);
    assert_eq!(course.read("templates/wording/ckb/page.toml"), "lecture = \"یەکەی {number}\"\n");

    let (mut recorded, approved) = (stored_review(), format!("approved by {reviewer}"));
    recorded.approvals.remove("The shop is open.");
    recorded
        .approvals
        .extend(pairs([("The park has {{ 2 + 3 }} trees.", &approved), ("The market is busy.", &approved)]));
    recorded.comments.extend(pairs([("The well is dry.", &format!("{reviewer}: {comment}"))]));
    assert_eq!(review(&course, "ckb"), recorded);
}

#[test]
fn a_desk_file_arrives_whole() {
    let avoid = "ckb.avoid = [\"زنجیرە\"]\n";
    assert_arrives_whole("replies/desk.json", "Test reviewer C", "Test comment from the desk", avoid);
}

#[test]
fn a_po_file_arrives_whole() {
    assert_arrives_whole("replies/ckb.po", "Test reviewer D", "Test comment from the PO file", "");
}

#[test]
fn a_workbook_arrives_whole() {
    assert_arrives_whole("replies/ckb.xlsx", "Test reviewer E", "Test comment from the workbook", "");
}

#[test]
fn a_tbx_file_arrives_whole() {
    let (course, expected) = (released(), released());
    course.wana(&["translations", "import", "replies/ckb.tbx", "--by", "Test reviewer F"]).exits(0);
    assert_imported(&course, "replies/ckb.tbx", expected.replace(GLOSSARY, "\"زنجیرە\"", "\"ڕیزە\""));
    let mut recorded = stored_review();
    recorded.comments.extend(pairs([("chain", "Test reviewer F: Test comment from the TBX file")]));
    assert_eq!(review(&course, "ckb"), recorded);
}

#[test]
fn check_codes_tell_the_authors_later_edits_from_the_reviewers() {
    for file in ["replies/desk.json", "replies/ckb.po", "replies/ckb.xlsx", "replies/ckb.tbx"] {
        // Both have changed this term.
        let course = released();
        let before = course.replace(GLOSSARY, "\"زنجیرە\"", "\"زنجیر\"").files("lessons");
        course.wana(&["translations", "import", file]).exits(1).reports("chain").reports("ڕیزە");
        assert!(course.files("lessons") == before, "{file}");

        // Only the author has changed this one, so the file's old copy must not come back.
        let course = released();
        course.replace(GLOSSARY, "\"کێش\"", "\"قورسایی\"").wana(&["translations", "import", file]).exits(0);
        let glossary = course.read(GLOSSARY);
        assert!(glossary.contains("\"قورسایی\"") && glossary.contains("\"ڕیزە\""), "{file}: {glossary}");
    }
}
