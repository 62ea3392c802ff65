//! Files that are not wana's, drafts, and saves at a bad moment.

use std::fs;

use crate::support::Course;

const DRAFT: &str = "---\ndraft: true\n---\n";

fn english() -> Course {
    let course = Course::with_lesson("# A\n");
    course.write("lessons/course.toml", "languages = [\"en\"]");
    course
}

fn holds(course: &Course, folder: &str, word: &str) -> bool {
    course.files(folder).values().any(|bytes| String::from_utf8_lossy(bytes).contains(word))
}

#[test]
fn a_file_that_only_equals_a_linked_one_is_never_removed() {
    let course = english();
    course
        .write("lessons/a.md", "# A\n\n[Marks](marks.txt)\n")
        .write("lessons/marks.txt", "7")
        .write("site/marks.txt", "7");
    course.wana(&["build"]).exits(0);
    course.write("lessons/marks.txt", "8").wana(&["build"]).exits(1).reports("wana did not write");
    course.write("lessons/a.md", "# A\n").wana(&["build"]).exits(0);
    assert_eq!(course.read("site/marks.txt"), "7");
}

#[test]
fn a_draft_setting_in_the_wrong_place_is_an_error() {
    for (lesson, line) in [
        (format!("<!-- exam -->\n{DRAFT}# B\n"), 3),
        (format!("# B\n\n{DRAFT}"), 4),
        (format!("---\ntitle: B\n---\n{DRAFT}"), 5),
        ("# B\n\n+++\ndraft = true\n+++\n".to_owned(), 4),
        ("---\nparams:\n  draft: true\n---\n".to_owned(), 3),
        ("<!-- c -->\n---\n{title: B, draft: true}\n---\n".to_owned(), 3),
        ("Draft: Yes\n\n# B\n".to_owned(), 1),
        ("———\n\"draft\": true  # for now\n———\n# B\n".to_owned(), 2),
    ] {
        let course = english();
        course
            .write("lessons/b.md", &lesson)
            .wana(&["build"])
            .exits(1)
            .reports("not in the front matter")
            .reports(&format!("b.md:{line}:"));
        assert!(!course.path("site").exists(), "{lesson}");
    }
}

#[test]
fn a_lesson_may_show_the_draft_setting() {
    let lesson = format!(
        "---\n# draft: true\ntitle: A\n---\n# A\n\n```yaml\n{DRAFT}```\n\n`draft: true`\n\n<!--\ndraft: true\n-->\n\nA draft: true or not?\n"
    );
    english().write("lessons/a.md", lesson).wana(&["build", "--strict"]).exits(0);
}

#[test]
fn a_draft_is_hidden_after_any_key_and_with_its_folder() {
    let course = english();
    course.write("lessons/b.md", "---\nlast edited: today\ndraft: true\n---\n# SECRET\n");
    for folder in ["2-exam", "3-open/old"] {
        course.write(&format!("lessons/{folder}/index.md"), format!("{DRAFT}# SECRET\n"));
        course.write(&format!("lessons/{folder}/deep/1-key.md"), "# SECRET\n");
    }
    course.write("lessons/2-examples/1-c.md", "# C\n").write("lessons/3-open/1-d.md", "# D\n");
    course.wana(&["build", "--strict"]).exits(0).reports("3 pages");
    assert!(!holds(&course, "site", "SECRET"));
    course
        .write("lessons/a.md", "# A\n\n[Key](2-exam/deep/1-key.md)\n")
        .wana(&["build"])
        .exits(1)
        .reports("it is a draft");
}

#[test]
fn exported_notebooks_follow_the_course_and_keep_edits() {
    let course = english();
    course.write("lessons/2-exam/b.md", "# SECRET\n\n[Key](key.txt)\n").write("lessons/2-exam/key.txt", "SECRET");
    course.write("lessons/c.md", "# C\n").write("lessons/d.md", "# D\n");
    let export = |more: &[&str]| course.wana(&[&["export", "ipynb", "--out", "out"], more].concat());
    export(&[]).exits(0);
    course
        .write("lessons/2-exam/index.md", DRAFT)
        .write("lessons/a.md", "# Changed\n")
        .write("out/lessons/c.ipynb", "mine");
    fs::remove_file(course.path("lessons/c.md")).unwrap();
    export(&[]).exits(0);
    assert!(!holds(&course, "out", "SECRET") && !course.path("out/lessons/2-exam").exists());
    assert!(holds(&course, "out", "# Changed") && course.read("out/lessons/c.ipynb") == "mine");

    course.write("lessons/d.md", DRAFT).write("out/lessons/d.ipynb", "edited");
    export(&[]).exits(1).reports("now a draft");
    export(&["--force"]).exits(0);
    assert!(!course.path("out/lessons/d.ipynb").exists() && course.path("out/lessons/c.ipynb").exists());
}

/// Python runs in the middle of a build, so a cell can play the author who saves then.
#[test]
fn a_file_that_is_saved_during_a_build_is_seen_by_the_next() {
    let course = english();
    let save = format!("open({:?}, 'w').write('cost = 2')", course.path("data/m.star"));
    let lesson = format!(
        "# A\n\n```search\nload('../data/m.star', 'cost')\n```\n\nCost {{{{ cost }}}}.\n\n```python run\n{save}\n```\n"
    );
    course.write("lessons/a.md", lesson).write("data/m.star", "cost = 1");
    for expected in ["Cost 1.", "Cost 2."] {
        course.wana(&["build"]).exits(0);
        assert!(course.read("site/a.html").contains(expected), "{expected}");
    }
}

#[test]
fn build_and_check_agree_on_a_stray_glossary() {
    let course = english();
    course.wana(&["build", "--strict"]).exits(0);
    course.write("glossary.toml", "");
    for command in ["check", "build"] {
        course.wana(&[command, "--strict"]).exits(1).reports("misnamed-file");
    }
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_outside_the_lessons_is_followed_anew() {
    let course = english();
    let lesson = "# A\n\n```search\nload('../m.star', 'cost')\n```\n\nCost {{ cost }}. [Data](../d.txt)\n";
    course.write("lessons/a.md", lesson).write("one", "cost = 1").write("two", "cost = 2");
    let point = |link: &str, target: &str| {
        let _ = fs::remove_file(course.path(link));
        std::os::unix::fs::symlink(target, course.path(link)).unwrap();
    };
    for (loaded, linked, cost) in [("one", "one", 1), ("two", "one", 2), ("two", "two", 2)] {
        point("m.star", loaded);
        point("d.txt", linked);
        course.wana(&["build"]).exits(0);
        assert!(course.read("site/a.html").contains(&format!("Cost {cost}.")));
        assert_eq!(course.read("site/files/d.txt"), course.read(linked));
    }
}

#[cfg(unix)]
#[test]
fn what_editors_leave_behind_is_no_source() {
    let course = english();
    std::os::unix::fs::symlink("user@host.1234", course.path("lessons/.#a.md")).unwrap();
    for name in
        ["lessons/#a.md#", "lessons/a.md~", "lessons/~$a.md", "lessons/__pycache__/b.md", "templates/images/Thumbs.db"]
    {
        course.write(name, [0xFF]);
    }
    course.wana(&["build", "--strict"]).exits(0).reports("1 page");
    assert!(!course.path("site/assets/images/Thumbs.db").exists());
}

#[test]
fn a_name_is_found_with_composed_or_decomposed_letters() {
    let (composed, decomposed) = ("\u{626}او", "\u{64A}\u{654}او");
    for (stored, typed) in [(composed, decomposed), (decomposed, composed)] {
        let course = english();
        course
            .write(&format!("lessons/{stored}/{stored}.md"), "# B\n")
            .write(&format!("lessons/{stored}/{stored}.txt"), "cost = 4");
        let links = format!("[B]({typed}/{typed}.md) [C]({typed}/{typed}.txt) {{{{ cost }}}}");
        course
            .write("lessons/a.md", format!("# A\n\n```search\nload('{typed}/{typed}.txt', 'cost')\n```\n\n{links}\n"));
        course.wana(&["build"]).exits(0);
        assert_eq!(course.read(&format!("site/{typed}/{typed}.txt")), "cost = 4");
        course.wana(&["export", "html", "--out", "b.html", "--lesson", &format!("{typed}/{typed}.md")]).exits(0);
    }
}

#[test]
fn many_warnings_of_one_rule_are_counted_and_json_keeps_them() {
    let course = english();
    course
        .write("lessons/a.md", format!("---\nodd: 1\n---\n# A\n{}", "\n![x](https://example.org/x.png)\n".repeat(300)));
    for (arguments, status) in [(&["build"][..], 0), (&["build"], 0), (&["check", "--strict"], 1)] {
        let finished = course.wana(arguments).exits(status).reports("290 more").reports("Found 301").reports("`odd`");
        assert_eq!(finished.stderr.matches("would not show offline").count(), 10);
    }
    assert_eq!(course.wana(&["check", "--format", "json"]).stdout.matches("remote-image").count(), 300);
}

#[test]
fn no_comment_reaches_an_output() {
    let course = Course::with_lesson(
        "---\n# SECRET\ntitle: C# it's # SECRET\n---\n# A <!-- SECRET -->\n@ckb ئا\n\n![a <!-- SECRET -->](x.svg) b\n@ckb ب\n",
    );
    course
        .write("lessons/x.svg", "<svg/>")
        .write("lessons/names.toml", "# SECRET\n['No #1']\nckb = \"# یەک\"#SECRET\n");
    course.wana(&["translations", "export", "--lang", "ckb", "--out", "out/a.po"]).exits(0);
    course.write("reply.po", course.read("out/a.po").replacen("\n\n#", "\n\n# SECRET\n#", 1));
    course.wana(&["translations", "import", "reply.po", "--by", "R"]).exits(0);
    assert!(course.read("lessons/review.toml").contains("SECRET"));
    course.wana(&["build", "--out", "out/site"]).exits(0);
    course.wana(&["export", "ipynb", "--out", "out/notebooks"]).exits(0);
    assert!(!holds(&course, "out", "SECRET") && holds(&course, "out/notebooks", "C# it's"));
    assert_eq!(course.read("out/notebooks/lessons/names.toml"), "\n['No #1']\nckb = \"# یەک\"\n");
    course
        .write("lessons/b.md", "# B\n\n$$x <!-- c -->$$\n")
        .wana(&["check"])
        .exits(1)
        .reports("a comment in a formula");
}

#[test]
fn a_page_and_a_folder_cannot_share_an_address() {
    let course = english();
    course.write("lessons/b.md", "# B\n\n[Data](b.html/d.csv)\n").write("lessons/b.html/d.csv", "1");
    course.wana(&["check"]).exits(1).reports("both a file and a folder");
}

#[cfg(unix)]
#[test]
fn exported_notebooks_find_a_file_that_was_a_symbolic_link() {
    let course = english();
    course.write("lessons/a.md", "# A\n\n```search\nload('m.star', 'b')\n```\n").write("data/real.star", "b = 1");
    std::os::unix::fs::symlink("../data/real.star", course.path("lessons/m.star")).unwrap();
    course.wana(&["export", "ipynb", "--out", "out"]).exits(0);
    course.wana(&["check", "out"]).exits(0);
}
