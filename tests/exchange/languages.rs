//! Adding a language by an export and an import. The Kurmanji here is model-written.

use crate::support::Course;
use crate::{Reviewer, export, import};

#[test]
fn kurmanji_joins_the_course() {
    let course = Course::sample();
    export(&course, "ku", "ku.po");
    import(&course, "ku.po").exits(0).reports("Nothing to change.");
    let translations = [
        ("Search, in small", "Lêgerîn, bi kurtî"),
        ("path", "rê"),
        ("Home", "Mal"),
        ("The cheapest way to school", "Rêya herî erzan a dibistanê"),
        (
            "The cheapest [[path]] is {{ route(walk) }}. It takes {{ walk.cost }} minutes.",
            "[[path]]ya herî erzan {{ route(walk) }} e. {{ walk.cost }} deqe dikişîne.",
        ),
        ("With a guess", "Bi texmînê"),
        ("English", "Kurmancî"),
    ];
    for (source, target) in translations {
        let entry = |target| format!("msgid \"{source}\"\nmsgstr \"{target}\"");
        course.replace("ku.po", &entry(""), &entry(target));
    }
    import(&course, "ku.po").exits(0).reports("the new language `ku`");
    assert!(course.read("lessons/course.toml").starts_with("languages = [\"en\", \"ckb\", \"ku\"]\n"));

    course.wana(&["build"]).exits(0);
    let page = course.read("site/search/cheapest.html");
    for words in
        ["Rêya herî erzan a dibistanê", ">rêya</a> herî erzan Mal → ", "9 deqe dikişîne", "Kurmancî", "هەرزانترین ڕێگا"]
    {
        assert!(page.contains(words), "the page lacks {words}");
    }
    assert!(course.read("site/search/guessing.html").contains("Bi texmînê"));

    course.replace("ku.po", "msgid \"Round by round\"\nmsgstr \"\"", "msgid \"Round by round\"\nmsgstr \"Ger bi ger\"");
    import(&course, "ku.po").exits(0).reports("Changed 2 files: 1 translation.");
}

#[test]
fn a_course_with_no_settings_gets_them() {
    let course = Course::with_lesson("Hello\n@ckb سڵاو\n");
    course.write("lessons/b.md", "---\nlanguages: [en]\n---\nOnly English\n");
    course.wana(&["translations", "export", "--lang", "ku", "--out", "a.po"]).exits(0).reports("Left out lessons/b.md");
    Reviewer::new(&course, "ku").writes("Hello", "Silav").sends().exits(0);
    assert_eq!(course.read("lessons/course.toml"), "languages = [\"en\", \"ckb\", \"ku\"]\n");
    assert_eq!(course.read("lessons/a.md"), "Hello\n@ckb سڵاو\n@ku Silav\n");
}

#[test]
fn every_twin_of_the_course_can_be_added_and_taken_out_again() {
    for course in [Course::copy_of("."), Course::copy_of("tests/browser/gallery")] {
        let lessons =
            || course.files("lessons").into_iter().filter(|(name, _)| name.ends_with(".md")).collect::<Vec<_>>();
        let before = lessons();
        let mut reviewer = Reviewer::new(&course, "ku");
        for is_adding in [true, false] {
            reviewer.answers =
                reviewer.segments.iter().filter(|segment| segment["lesson"].is_number()).cloned().collect();
            for answer in &mut reviewer.answers {
                answer["sent"] = vec![answer["source"].clone()].into();
                answer["target"] = if is_adding { answer["source"].clone() } else { "".into() };
            }
            reviewer.sends().exits(0);
            assert_eq!(lessons() == before, !is_adding);
        }
    }
}
