//! `wana translations export` and `import`, through the real binary and the tools that translators use.

#[path = "../support/mod.rs"]
mod support;

mod entries;
mod events;
mod faults;
mod files;
mod labels;
mod languages;
mod model;
mod po;
mod properties;
mod refusals;
mod review;
mod sheets;
mod tbx;
mod twins;

use std::process::Command;

use serde_json::{Value, json};
use support::{Course, Finished};

/// Text that means something to HTML, XML, PO, CSV, TOML or a spreadsheet.
const HOSTILE: &str = r#"=1+1 "q" 'a' </script><!-- ]]> <b>&amp; \n _x000D_ ; , 4-11"#;

fn export(course: &Course, lang: &str, file: &str) {
    course.wana(&["translations", "export", "--lang", lang, "--out", file, "--force", "--skip-python"]).exits(0);
}

fn import(course: &Course, file: &str) -> Finished {
    course.wana(&["translations", "import", file])
}

/// Runs an outside program in the course's folder.
fn tool(course: &Course, program: &str, arguments: &[&str]) -> Finished {
    Finished::from(Command::new(program).args(arguments).current_dir(course.root())).exits(0)
}

/// A reviewer who has been sent the desk, and answers in the desk's file.
struct Reviewer<'a> {
    course: &'a Course,
    segments: Vec<Value>,
    answers: Vec<Value>,
}

impl<'a> Reviewer<'a> {
    fn new(course: &'a Course, lang: &str) -> Self {
        export(course, lang, "desk.html");
        let desk = course.read("desk.html");
        let data = desk.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
        let segments = serde_json::from_str::<Value>(data).unwrap()["segments"].as_array().unwrap().clone();
        Self { course, segments, answers: Vec::new() }
    }

    /// The first segment that has this id or this source.
    #[track_caller]
    fn segment(&self, name: &str) -> &Value {
        let found = self.segments.iter().find(|segment| segment["id"] == name || segment["source"] == name);
        found.unwrap_or_else(|| panic!("no segment is {name:?}"))
    }

    #[track_caller]
    fn answers(mut self, name: &str, parts: Value) -> Self {
        let mut answer = self.segment(name).clone();
        answer.as_object_mut().unwrap().extend(parts.as_object().unwrap().clone());
        self.answers.push(answer);
        self
    }

    #[track_caller]
    fn writes(self, name: &str, target: &str) -> Self {
        self.answers(name, json!({ "target": target }))
    }

    fn save(&self) {
        let file = json!({ "wana_review": 1, "reviewer": "Test reviewer", "answers": self.answers });
        self.course.write("review.json", file.to_string());
    }

    fn sends(&self) -> Finished {
        self.save();
        import(self.course, "review.json")
    }
}

/// The state of a `ckb` segment, as a new export gives it.
fn state_of(course: &Course, name: &str) -> String {
    Reviewer::new(course, "ckb").segment(name)["state"].as_str().unwrap().to_owned()
}

/// The sample, with a twin, a term, a definition, a name and a title that are [`HOSTILE`].
fn hostile_course() -> Course {
    let course = Course::sample();
    let toml = Value::from(HOSTILE);
    course.write("lessons/z.md", format!("# Signs\n@ckb نیشانە\n\nSigns `{HOSTILE}`\n@ckb =نیشانە `{HOSTILE}`\n"));
    course.replace("lessons/course.toml", "\"Search, in small\"", &toml.to_string());
    course.write("lessons/names.toml", format!("{toml}.ckb = {toml}\n{}", course.read("lessons/names.toml")));
    let term =
        format!("[signs]\nen.term = \"signs\"\nen.definition = {toml}\nckb.term = {toml}\nckb.definition = {toml}\n");
    course.write("lessons/glossary.toml", term + &course.read("lessons/glossary.toml"));
    course
}

#[test]
fn an_export_that_comes_straight_back_changes_nothing() {
    for course in [hostile_course(), Course::copy_of(".")] {
        let before = course.files("lessons");
        for file in ["a.po", "a.xlsx", "a.tbx"] {
            export(&course, "ckb", file);
            import(&course, file).exits(0).reports("Nothing to change.");
        }
        let mut reviewer = Reviewer::new(&course, "ckb");
        reviewer.answers = reviewer.segments.clone();
        reviewer.sends().exits(0).reports("Nothing to change.");
        assert!(course.files("lessons") == before && !course.path("templates").exists());
    }
}

#[test]
fn the_same_course_gives_the_same_files() {
    let (one, other) = (Course::sample(), Course::sample());
    for file in ["out/a.html", "out/a.po", "out/a.xlsx", "out/a.tbx"] {
        export(&one, "ckb", file);
        export(&other, "ckb", file);
    }
    assert!(one.files("out") == other.files("out"));
}

#[test]
fn wrong_calls_are_explained_and_overwrite_nothing() {
    let course = Course::with_lesson("# Title\n@ckb ناونیشان\n");
    let export = |lang, file| course.wana(&["translations", "export", "--lang", lang, "--out", file]);
    course.write("a.po", "a week of work");
    export("ckb", "a.po").exits(1).reports("--force");
    assert_eq!(course.read("a.po"), "a week of work");
    export("ckb", "a.doc").exits(2).reports(".xlsx");
    export("en", "b.po").exits(2).reports("source language");
    export("ckb", "desk.HTML").exits(0);
    import(&course, "desk.HTML").exits(2).reports("the review desk itself");
    import(&course, "none.po").exits(2).reports("there is no such file");
    course.write("new.json", r#"{"wana_review": 3}"#);
    import(&course, "new.json").exits(1).reports("version 3");
}
