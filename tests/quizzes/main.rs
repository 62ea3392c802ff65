//! What a quiz accepts as its answer, and the order of its options. `tests/browser/answers.test.js` holds the page's
//! grader to the same table.

#[path = "../support/mod.rs"]
mod support;

mod options;
mod typed;

use support::{Course, Finished};

fn lesson(body: &str) -> Course {
    let course = Course::with_lesson(&format!("# A\n\n{body}"));
    course.write("lessons/course.toml", "languages = [\"en\"]");
    course
}

/// Each of `options` starts with its box.
fn quiz(attributes: &str, options: &[&str]) -> String {
    let options: String = options.iter().map(|option| format!("- {option}\n")).collect();
    format!("::: quiz {attributes}\nWhich?\n\n{options}:::\n\n")
}

fn check(body: &str) -> Finished {
    lesson(body).wana(&["check", "--strict"])
}

/// The first group of each match.
fn found(pattern: &str, text: &str) -> Vec<String> {
    regex::Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

fn moodle(course: &Course) -> String {
    course.wana(&["export", "moodle", "--out", "bank.xml"]).exits(0);
    course.read("bank.xml")
}
