//! The course folder and the output folder.

use crate::released;

#[test]
fn the_course_builds_with_its_own_templates_and_stays_as_it_was() {
    let course = released();
    let sources = || [course.files("lessons"), course.files("templates")];
    let before = sources();
    course.wana(&["build"]).exits(0);
    for (address, texts) in [
        ("index.html", &["Walking across town with A*", "More ideas", "شوێنەکان"][..]),
        ("town/places.html", &["The park has 5 trees.", "Unit 3.1", "In the lab", "Bring a map.", "Room 4"]),
        ("town/notebook.html", &["It costs 5.", "دەفتەرێک", "<table"]),
        ("basics/blocks.html", &["&lt;b&gt;minutes&lt;/b&gt;: 9", "Here it is counted in minutes.", "<math"]),
        ("basics/views.html", &["چایخانە", "<svg"]),
        ("more-ideas/three.html", &["سه زبان", "۱۲"]),
        ("glossary.html", &["A graph with no branch.", "هیوریستیک"]),
        ("assets/site.css", &["#7a1f3d"]),
        ("basics/road.svg", &["<svg"]),
        ("downloads/basics/blocks/walk.py", &["def total(legs):"]),
        ("downloads/basics/blocks/costs.json", &["{\"Park\":2}"]),
    ] {
        let file = course.read(&format!("site/{address}"));
        texts.iter().for_each(|text| assert!(file.contains(text), "{address} lacks {text}"));
    }
    assert!(!course.path("site/town/draft.html").exists());
    assert!(sources() == before);
}

#[test]
fn a_build_takes_over_the_old_site_and_keeps_what_is_not_its_own() {
    let course = released();
    for name in course.read("old-site/.wana-manifest").lines() {
        course.write(&format!("old-site/{name}"), "from 0.1.0");
    }
    assert!(course.path("old-site/gone/old.html").exists());
    for folder in ["old-site", "clean"] {
        course.write(&format!("{folder}/CNAME"), "mine").write(&format!("{folder}/town/notes.html"), "mine");
        course.wana(&["build", "--out", folder]).exits(0);
    }
    let site = course.files("old-site");
    assert!(site == course.files("clean"), "{:?}", site.keys());
    assert!(!course.path("old-site/gone").exists());
    assert_eq!([course.read("old-site/CNAME"), course.read("old-site/town/notes.html")], ["mine"; 2]);
}
