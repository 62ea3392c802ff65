//! The review record.

use serde_json::{Value, json};

use crate::{pairs, released, review, status, stored_review};

#[test]
fn every_approval_and_open_comment_is_read() {
    let course = released();
    assert_eq!(review(&course, "ckb"), stored_review());
    let persian = ["Three languages", "Weights", "The [[weight]] of this road is {{ 6 + 6 }}.", "Sums", "Add them up."];
    assert_eq!(review(&course, "fa").approvals, pairs(persian.map(|source| (source, "approved by Test reviewer B"))));
}

#[test]
fn a_stale_approval_keeps_its_day_and_says_what_changed() {
    let status = status(&released(), "ckb");
    for (source, of, old, new) in [
        ("The road is very long.", "source", "The road is long.", "The road is very long."),
        ("The bridge is old.", "target", "پردەکە کۆنە.", "پردەکە زۆر کۆنە."),
        ("A [[heuristic]] is a number.", "term", "پێوەر", "هیوریستیک"),
    ] {
        let is_it = |segment: &&Value| segment["source"] == source;
        let segment = status["segments"].as_array().unwrap().iter().find(is_it).unwrap();
        assert_eq!(segment["changes"], json!([{ "of": of, "old": old, "new": new }]));
        assert_eq!(segment["approved_on"], "2027-01-02");
    }
}

#[test]
fn an_approval_still_follows_the_wording_of_its_terms() {
    let course = released();
    course.replace("lessons/glossary.toml", "هیوریستیک", "پێوەر").replace(
        "lessons/glossary.toml",
        "\"نۆد\"",
        "\"گرێ\"",
    );
    let approvals = review(&course, "ckb").approvals;
    assert_eq!(approvals["A [[heuristic]] is a number."], "approved by Test reviewer A");
    assert_eq!(approvals["Each [[node]] waits in line."], "stale by Test reviewer A");
}

#[test]
fn writing_to_the_record_keeps_all_that_it_held() {
    let course = released();
    let (mut expected, persian) = (stored_review(), review(&course, "fa"));
    course.wana(&["translations", "approve", "--by", "Test reviewer F", "--lesson", "1-basics/index.md"]).exits(0);
    let new = ["The basics", "Maps, costs and a first program."].map(|source| (source, "approved by Test reviewer F"));
    expected.approvals.extend(pairs(new));
    assert_eq!(review(&course, "ckb"), expected);
    course.wana(&["translations", "resolve"]).exits(0).reports("2 comments");
    expected.comments.clear();
    assert_eq!((review(&course, "ckb"), review(&course, "fa")), (expected, persian));
}
