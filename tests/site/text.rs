use crate::support::Course;
use crate::{built, found};

const CONFLICT: &str = "<<<<<<< HEAD\nold = 1\n=======\nold = 2\n>>>>>>> other\n";

fn in_language(code: &str, markdown: &str) -> Course {
    let course = Course::with_lesson(markdown);
    course.write("lessons/course.toml", format!("languages = [\"{code}\"]"));
    course
}

#[test]
fn a_late_heading_stays_in_its_place() {
    let late = "w1w\n\n## w2w\n\nw3w\n\n# w4w\n\nw5w\n";
    let course = in_language("en", late);
    let page = built(&course, "a.html");
    assert_eq!(
        found(&page[page.find("class=\"step\"").unwrap()..], ">(w[0-9]w)<")[..5],
        ["w1w", "w2w", "w3w", "w4w", "w5w"]
    );
    assert!(page.contains("<title>A"));
    course.wana(&["check", "--strict"]).exits(1).reports("late-title").reports("a.md:7:1");
    course.write("lessons/a.md", format!("---\ntitle: Ties\n---\n{late}")).wana(&["check", "--strict"]).exits(0);
    course.write("lessons/a.md", "<!-- a -->\n```search\nx = 4\n```\n# Cost {{ x }}\n");
    assert!(built(&course, "a.html").contains("<title>Cost 4"));
}

#[test]
fn a_conflict_marker_is_an_error_in_every_edited_file() {
    let lesson = "# A\n\n[data](data.csv)\n\n```search\nload(\"maps.star\", \"old\")\n```\n";
    let sound = || {
        let course = in_language("en", lesson);
        course.write("lessons/data.csv", "a").write("lessons/maps.star", "old = 1");
        course
    };
    sound().wana(&["check", "--strict"]).exits(0);
    let lessons = ["b.md", "b.ipynb", "course.toml", "glossary.toml", "names.toml", "maps.star", "data.csv"];
    let templates = ["styles/own.css", "scripts/own.js", "blocks/lab.html", "wording/en/page.toml"];
    let names = lessons
        .map(|name| format!("lessons/{name}"))
        .into_iter()
        .chain(templates.map(|name| format!("templates/{name}")));
    for name in names {
        let file_name = name.rsplit('/').next().unwrap();
        sound()
            .write(&name, CONFLICT.replace('\n', "\r\n"))
            .wana(&["check"])
            .exits(1)
            .reports("conflict marker")
            .reports(file_name);
    }
}

#[test]
fn only_a_fence_of_plain_text_may_show_a_conflict() {
    let check = |body: String| in_language("en", &format!("# A\n\n{body}")).wana(&["check", "--strict"]);
    for language in ["", "text", "diff"] {
        check(format!("```{language}\n{CONFLICT}```\n")).exits(0);
    }
    check(format!("```python\n {}```\n", CONFLICT.replace("\n>", "\n >"))).exits(0);
    check("Title\n=======\n\n`<<<<<<< HEAD` starts one.".to_owned()).exits(0);
    for body in [
        format!("```python\n{CONFLICT}```\n"),
        "```text\n<<<<<<< HEAD\n```\n=======\n>>>>>>> b\n".to_owned(),
        "a\n>>>>>>> b\n".to_owned(),
    ] {
        check(body).exits(1).reports("conflict marker");
    }
}

#[test]
fn sorani_under_a_left_to_right_code_names_ckb() {
    let sorani = "# گەڕان\n\nئەمە گەڕانێکی باشە بۆ A*.\n";
    for code in ["ku", "en"] {
        in_language(code, sorani).wana(&["check", "--strict"]).exits(1).reports("wrong-script").reports("`ckb`");
    }
    in_language("en\", \"ku", "# Search\n@ku گەڕانی باش\n").wana(&["check", "--strict"]).exits(1).reports("`ckb`");
    in_language("ku-Arab", sorani).wana(&["check", "--strict"]).exits(0);
    in_language("ku", "# Lêgerîn\n\nBi soranî jê re گەڕان dibêjin.\n").wana(&["check", "--strict"]).exits(0);
}

#[test]
fn the_lesson_of_another_tool_is_misnamed() {
    for name in ["b.qmd", "b.Rmd"] {
        let course = in_language("en", "# A\n");
        course.write(&format!("lessons/{name}"), "# B\n");
        course.wana(&["check", "--strict"]).exits(1).reports("misnamed-file").reports("rename it to lessons/b.md");
    }
}
