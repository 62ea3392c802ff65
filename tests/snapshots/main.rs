//! Whole pages and exports of the test courses, so that no change to them goes unseen.
//!
//! After a change that is meant, run `INSTA_UPDATE=always cargo test --test snapshots` and read the diff.

mod readable;
#[path = "../support/mod.rs"]
mod support;

use support::Course;

/// `exports` are the arguments of commands that write the file or folder which they name last.
fn record(name: &str, course: &Course, exports: &[&str]) {
    course.wana(&["build"]).exits(0);
    let site = course.files("site");
    let mut texts = vec![("manifest".to_owned(), course.read("site/.wana-manifest"))];
    let pages = site.keys().filter(|address| address.ends_with(".html"));
    texts.extend(pages.map(|address| (address.clone(), readable::html(&course.read(&format!("site/{address}"))))));
    for export in exports {
        let arguments: Vec<&str> = export.split(' ').collect();
        course.wana(&arguments).exits(0);
        let out = arguments[arguments.len() - 1];
        let text = match out.rsplit_once('.') {
            Some((_, "html")) => readable::html(&course.read(out)),
            Some((_, "xml")) => readable::moodle(&course.read(out)),
            Some(_) => readable::without_dates(&course.read(out)),
            None => readable::notebooks(&course.files(out)),
        };
        texts.push((out.to_owned(), text));
    }
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(format!("recorded/{name}"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| texts.iter().for_each(|(file, text)| insta::assert_snapshot!(file.replace('/', "-"), text)));
}

const ONE_FILE: &str = "export html --out one-file.html";
const MOODLE: &str = "export moodle --out bank.xml";

#[test]
fn sample() {
    let exports = [
        ONE_FILE,
        MOODLE,
        "export ipynb --out notebooks",
        "translations export --lang ckb --out ckb.po",
        "translations export --lang ckb --out ckb.tbx",
    ];
    record("sample", &Course::sample(), &exports);
}

#[test]
fn gallery() {
    record("gallery", &Course::copy_of("tests/browser/gallery"), &[ONE_FILE, MOODLE]);
}

#[test]
fn awkward() {
    record("awkward", &Course::copy_of("tests/browser/awkward"), &[ONE_FILE]);
}

#[test]
fn figures() {
    record("figures", &Course::copy_of("tests/figures"), &[]);
}

#[test]
fn own_templates() {
    let one_lesson = "export html --lesson lessons/1-part/2-quizzes.md --out one-lesson.html";
    let course = Course::copy_of("tests/snapshots/course").with_copy("tests/snapshots/course", "templates");
    record("own-templates", &course, &[ONE_FILE, one_lesson, MOODLE]);
}
