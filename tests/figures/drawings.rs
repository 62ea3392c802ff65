//! The SVG on built pages.

use regex::Regex;

use crate::Course;

/// The drawings of an English lesson that holds the gallery's problems and then `code`.
fn drawings(code: &str) -> Vec<String> {
    let problems = Course::copy_of("tests/figures").read("lessons/problems.star");
    let course = Course::with_lesson(&format!("# A\n\n```search\n{problems}{code}\n```\n"));
    course.write("lessons/course.toml", "languages = [\"en\"]\n").wana(&["build"]).exits(0);
    all("<svg class=\"(?:diagram|maze|boards)\".*?</svg>", &course.read("site/a.html"))
}

/// Each match of the pattern, or of its last group.
fn all(pattern: &str, text: &str) -> Vec<String> {
    let last_group = |found: regex::Captures<'_>| found[found.len() - 1].to_owned();
    Regex::new(pattern).unwrap().captures_iter(text).map(last_group).collect()
}

fn bodies(svg: &str) -> Vec<String> {
    all("class=\"body\" ([^/]*)/>", svg)
}

#[test]
fn a_graph_keeps_its_layout_whatever_runs_on_it() {
    let drawn = drawings("[figure(town), figure(ucs(town)), figure(dfs(town, start='Library', goal='Park'))]");
    assert_eq!(bodies(&drawn[0]).len(), 6);
    assert_eq!(bodies(&drawn[0]), bodies(&drawn[1]));
    assert_eq!(bodies(&drawn[0]), bodies(&drawn[2]));
}

/// The layout uses only arithmetic that IEEE 754 fixes, so these places hold on every machine.
#[test]
fn the_layout_is_the_same_on_every_machine() {
    let centres =
        all("class=\"body\" cx=\"(.*?)\" r=", &drawings("figure(notes)")[0]).join("; ").replace("\" cy=\"", ",");
    assert_eq!(centres, "-162,-90; -270,0; -216,90; -162,0; -108,90; -54,0");
}

#[test]
fn pins_keep_their_proportions_and_an_edge_bends_round_the_node_between() {
    let svg = &drawings("figure(pinned)")[0];
    let coordinate = |name: &str| all(&format!("class=\"body\"[^/]* {name}=\"(.*?)\""), svg);
    let xs: Vec<f64> = coordinate("cx").iter().map(|x| x.parse().unwrap()).collect();
    assert_eq!([0, 1, 3].map(|node| coordinate("cy")[node].clone()), ["0"; 3]);
    assert!(xs[0] == 0.0 && xs[1] > 0.0 && (xs[3] - 2.0 * xs[1]).abs() <= 1.0, "{xs:?}");
    assert_eq!(svg.matches('Q').count(), 1);
}

#[test]
fn a_run_marks_its_path_and_numbers_each_visit() {
    let svg = &drawings("figure(astar(again))")[0];
    assert_eq!(all("<g class=\"node is-closed is-path\">.*?<text[^>]*>(.*?)<", svg), ["S", "B", "A", "G"]);
    assert_eq!(all("<g class=\"badge\">.*?<text[^>]*>(.*?)<", svg), ["1", "3", "2, 4", "5"]);
}

#[test]
fn visits_from_the_goal_have_a_square_even_without_numbers() {
    let svg = &drawings("figure(bidirectional(town), order=False)")[0];
    assert_eq!(all("<g class=\"badge(.*?)\"><rect", svg), [" is-back"]);
}

#[test]
fn boards_mark_as_many_tiles_as_are_misplaced() {
    let folds: Vec<usize> = drawings("figure(astar(tiles))").iter().map(|svg| svg.matches("h6l-6 6").count()).collect();
    assert_eq!(folds, [3, 2, 1, 0]);
}

#[test]
fn names_stay_text() {
    let name = "<b>&\\\"x'</text>";
    let course = Course::with_lesson(&format!(
        "# A\n\n```search\nname = \"{name}\"\nfigure(bfs(graph({{name: ['G']}}, start=name, goal='G')), labels=[name])\n```\n"
    ));
    course.wana(&["build"]).exits(0);
    let page = course.read("site/a.html");
    assert!(page.contains(">&lt;b&gt;&amp;\"x'&lt;/text&gt;</text>") && page.contains("&quot;x"));
    assert!(!page.contains("<b>&"));
}

#[test]
fn drawings_are_small_and_a_cached_build_draws_the_same() {
    let sizes: Vec<usize> = drawings("figure(astar(roads), astar(maze))").iter().map(String::len).collect();
    assert!(sizes.len() == 2 && sizes.iter().all(|&size| size < 3500), "{sizes:?}");

    let course = Course::copy_of("tests/figures");
    course.wana(&["build", "--strict"]).exits(0);
    course.wana(&["build", "--out", "again"]).exits(0);
    assert!(course.files("site") == course.files("again"));
}
