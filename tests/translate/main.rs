//! The checks on twins, the review record, and the commands that report on both.

#[path = "../support/mod.rs"]
mod support;

mod checks;
mod endings;
mod review;
mod spelling;
mod terms;

use serde_json::Value;
use support::Course;

const GLOSSARY: &str = r#"
[node]
en.term = "node"
ckb.term = "نۆد"

[path]
en.term = "path"
en.definition = "The states in order."
ckb.term = "ڕێگا"
ckb.definition = "دۆخەکان بە ڕیز."
ckb.avoid = ["ڕێگە"]

[round]
en.term = "round"
ckb.term = "خول"

[cost]
en.term = "cost"
ckb.term = "کۆست"

[step-cost]
en.term = "step cost"
ckb.term = "کۆستی هەنگاو"

[expand]
en.term = "expand"
ckb.term = "فراوان دەکات"
ckb.forms = ["فراوان بکە"]

[search]
en.term = "search"
ckb.term = "گەڕان"
"#;

/// A course with [`GLOSSARY`], whose `body` starts on line 4 of `lessons/a.md`.
fn course(body: &str) -> Course {
    let course = Course::with_lesson(&format!("# Title\n@ckb ناونیشان\n\n{body}\n"));
    course.write("lessons/glossary.toml", GLOSSARY);
    course
}

#[track_caller]
fn json(course: &Course, arguments: &[&str]) -> Value {
    serde_json::from_str(&course.wana(&[arguments, &["--format", "json"]].concat()).exits(0).stdout).unwrap()
}

/// The line and the rule of each warning.
#[track_caller]
fn warnings(course: &Course) -> Vec<String> {
    let line = |found: &Value| format!("{} {}", found["line"], found["rule"].as_str().unwrap());
    json(course, &["check"])["diagnostics"].as_array().unwrap().iter().map(line).collect()
}

/// Asserts that each twin gets one warning of `rule`, or none if `rule` is empty.
#[track_caller]
fn assert_pairs(rule: &str, pairs: &[(&str, &str)]) {
    let course = course(&pairs.iter().map(|(source, twin)| format!("{source}\n@ckb {twin}\n\n")).collect::<String>());
    let lines = (0..pairs.len()).filter(|_| !rule.is_empty()).map(|at| format!("{} {rule}", 5 + 3 * at));
    assert_eq!(warnings(&course), lines.collect::<Vec<_>>(), "{}", course.wana(&["check"]).stderr);
}
