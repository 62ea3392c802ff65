//! Today's binary opens what wana 0.1.0 stored. `README.md` says how those files were made.
//!
//! These tests use only documented commands, so that they outlive any change to the formats.

#[path = "../support/mod.rs"]
mod support;

mod course;
mod replies;
mod review;

use std::collections::BTreeMap;

use serde_json::Value;
use support::Course;

const PLACES: &str = "lessons/3-town/1-places.md";

/// A copy of the stored course, with the stored `replies` and `site` in its folder.
fn released() -> Course {
    let (course, stored) = (Course::empty(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released"));
    for (from, to) in [("course", "."), ("replies", "replies"), ("site", "old-site")] {
        for (name, bytes) in support::files_under(format!("{stored}/{from}").as_ref()) {
            course.write(&format!("{to}/{name}"), bytes);
        }
    }
    course
}

/// What `wana translations status` says of one language.
#[derive(Debug, PartialEq)]
struct Review {
    /// By source text, each segment that has an approval, as "STATE by NAME".
    approvals: BTreeMap<String, String>,
    /// By source text, each open comment, as "NAME: TEXT".
    comments: BTreeMap<String, String>,
}

fn status(course: &Course, lang: &str) -> Value {
    let json = course.wana(&["translations", "status", "--lang", lang, "--format", "json"]).exits(0).stdout;
    serde_json::from_str::<Value>(&json).unwrap()["languages"][0].take()
}

fn review(course: &Course, lang: &str) -> Review {
    let status = status(course, lang);
    let by_source = |list: &str, [first, second]: [&str; 2], between: &str| {
        let line = |item: &Value| {
            let words = [item[first].as_str()?, item[second].as_str()?].join(between);
            Some((item["source"].as_str().unwrap().to_owned(), words))
        };
        let lines: Vec<_> = status[list].as_array().unwrap().iter().filter_map(line).collect();
        let by_source = BTreeMap::from_iter(lines.clone());
        assert_eq!(by_source.len(), lines.len(), "{lines:?}");
        by_source
    };
    Review {
        approvals: by_source("segments", ["state", "approved_by"], " by "),
        comments: by_source("comments", ["by", "text"], ": "),
    }
}

fn pairs<const N: usize>(pairs: [(&str, &str); N]) -> BTreeMap<String, String> {
    pairs.into_iter().map(|(key, value)| (key.to_owned(), value.to_owned())).collect()
}

/// What the stored record says of `ckb`.
fn stored_review() -> Review {
    Review {
        approvals: pairs([
            ("A released course", "approved by Test reviewer A"),
            ("node", "approved by Test reviewer A"),
            ("A state together with the way the search reached it.", "approved by Test reviewer A"),
            ("Home", "approved by Test reviewer A"),
            ("Each [[node]] waits in line.", "approved by Test reviewer A"),
            ("The shop is open.", "approved by Test reviewer A"),
            ("A notebook", "approved by Test reviewer B"),
            ("It costs {{ run.cost }}.", "approved by Test reviewer B"),
            ("heuristic", "stale by Test reviewer A"),
            ("A [[heuristic]] is a number.", "stale by Test reviewer A"),
            ("The road is very long.", "stale by Test reviewer A"),
            ("The bridge is old.", "stale by Test reviewer A"),
        ]),
        // "The well is dry." had a comment too, which was resolved.
        comments: pairs([
            ("The gate is shut.", "Test reviewer A: Test comment that is \"open\"\nلە دوو دێڕدا"),
            ("The mill is far.", "Test reviewer A: Test comment on a text that is gone"),
        ]),
    }
}
