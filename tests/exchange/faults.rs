//! An import is all or nothing, whatever stops it.

use std::process::Command;

use crate::support::{Course, Finished};
use crate::{Reviewer, import};

const LESSONS: usize = 2;

/// A course, and in `review.json` a change to each of its lessons and to its wording.
fn course() -> Course {
    let course = Course::empty();
    for number in 0..LESSONS {
        let padding = if number == LESSONS - 1 { "1 ".repeat(20_000) } else { String::new() };
        course.write(&format!("lessons/{number}-l{number}.md"), format!("Lesson {number}\n@ckb کۆن\n\n{padding}"));
    }
    let reviewer = Reviewer::new(&course, "ckb").writes("wording:table.yes", "نوێ");
    (0..LESSONS).fold(reviewer, |reviewer, number| reviewer.writes(&format!("Lesson {number}"), "نوێ")).save();
    course
}

/// How many files have their new text. No other file may be left.
#[track_caller]
fn imported(course: &Course) -> usize {
    let mut files = course.files("");
    files.retain(|name, _| {
        !name.starts_with(".wana/") && !["desk.html", "review.json", "lessons/review.toml"].contains(&name.as_str())
    });
    assert!(files.keys().all(|name| !name.contains(".wana")), "{:?}", files.keys());
    files.values().filter(|bytes| String::from_utf8_lossy(bytes).contains("نوێ")).count()
}

#[test]
#[cfg(debug_assertions)]
fn an_import_that_is_killed_at_any_step_is_undone_or_completed_by_the_next_command() {
    let (mut steps, mut recovery_steps) = (Vec::new(), std::collections::BTreeSet::new());
    for number in 1.. {
        let course = course();
        let before = course.files("lessons");
        let Some(step) = course.killed_at(number, &["translations", "import", "review.json"]) else { break };
        steps.push(step);
        // The next command is killed too, one step later each time, until it gets through.
        recovery_steps.extend((1..).map_while(|number| course.killed_at(number, &["translations", "status"])));
        if !steps.iter().any(|step| step == "journal committed") {
            assert!(imported(&course) == 0 && course.files("lessons") == before, "{steps:?}");
            assert!(!course.path("templates").exists(), "{steps:?}");
            import(&course, "review.json").exits(0);
        }
        assert_eq!(imported(&course), LESSONS + 1, "{steps:?}");
    }
    let expected = [
        &["empty file created", "journal written"][..],
        &["empty file created", "file staged"].repeat(LESSONS + 2),
        &["journal committed"],
        &["file replaced"; LESSONS + 2],
        &["journal removed"],
    ];
    assert_eq!(steps, expected.concat());
    assert_eq!(Vec::from_iter(recovery_steps), ["file replaced", "file rolled back", "journal removed"]);
}

#[test]
#[cfg(debug_assertions)]
fn a_lesson_that_is_edited_after_a_killed_import_is_not_overwritten() {
    let is_committed = |(course, number): &(Course, usize)| {
        course.killed_at(*number, &["translations", "import", "review.json"]).unwrap() == "journal committed"
    };
    let (course, _) = std::iter::repeat_with(course).zip(1..).find(is_committed).unwrap();
    course.write("lessons/0-l0.md", "Edited\n");
    course.wana(&["translations", "status"]).exits(1).reports("edited after an import that did not finish");
    assert_eq!(course.read("lessons/0-l0.md"), "Edited\n");
}

#[test]
#[cfg(unix)]
fn a_full_disk_changes_nothing() {
    let course = course();
    // Only the last lesson passes this limit on the size of a file.
    let script = "trap '' XFSZ; ulimit -f 32; exec \"$0\" translations import review.json";
    let mut command = Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_wana")]).current_dir(course.root());
    Finished::from(&mut command).exits(1).reports("cannot write lessons/1-l1.md").reports("nothing was changed");
    assert!(imported(&course) == 0 && !course.path("templates").exists());
}

#[test]
fn a_read_only_lesson_stops_the_whole_import() {
    let course = course();
    let mut permissions = std::fs::metadata(course.path("lessons/1-l1.md")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(course.path("lessons/1-l1.md"), permissions).unwrap();
    import(&course, "review.json").exits(1).reports("read-only");
    assert_eq!(imported(&course), 0);
}

#[test]
#[cfg(unix)]
fn a_linked_lesson_stays_a_link() {
    let course = Course::with_lesson("One\n");
    course.write("texts/b.md", "Two\n");
    std::os::unix::fs::symlink("../texts/b.md", course.path("lessons/b.md")).unwrap();
    Reviewer::new(&course, "ckb").writes("Two", "دوو").sends().exits(0);
    assert!(course.path("lessons/b.md").is_symlink());
    assert_eq!(course.read("texts/b.md"), "Two\n@ckb دوو\n");
}
