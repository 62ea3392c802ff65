use std::fs;

use crate::support::Course;

fn many_lessons(word: &str, numbers: impl IntoIterator<Item = usize>, course: &Course) {
    let _ = fs::remove_dir_all(course.path("lessons"));
    course.write("lessons/course.toml", "languages = ['en']");
    for number in numbers {
        course.write(&format!("lessons/part{}/lesson{number}.md", number / 10), format!("# {word} {number}\n\n{word}"));
    }
}

#[test]
fn the_site_may_not_mix_with_the_sources() {
    let course = Course::sample();
    let before = course.files("");
    for out in [
        ".",
        "..",
        "lessons",
        "lessons/new/site",
        "site/../lessons/1-search",
        "templates",
        ".wana/x",
        "lessons/course.toml",
    ] {
        course.wana(&["build", "--out", out]).exits(2).reports("cannot write to");
    }
    assert!(course.files("") == before);
}

#[cfg(unix)]
#[test]
fn symbolic_links_lead_no_write_astray() {
    let course = Course::sample();
    let before = course.files("lessons");
    std::os::unix::fs::symlink("lessons", course.path("alias")).unwrap();
    course.wana(&["build", "--out", "alias/site"]).exits(2);
    fs::create_dir(course.path("site")).unwrap();
    std::os::unix::fs::symlink("../lessons", course.path("site/search")).unwrap();
    course.wana(&["build"]).exits(1).reports("in the way");
    assert!(course.files("lessons") == before);
}

#[test]
fn other_files_survive_and_old_pages_go() {
    let course = Course::empty();
    many_lessons("One", 0..30, &course);
    course.write("site/CNAME", "mine").write("site/part1/notes.txt", "mine").wana(&["build"]).exits(0);
    many_lessons("One", 0..10, &course);
    course.wana(&["build"]).exits(0);
    assert_eq!([course.read("site/CNAME"), course.read("site/part1/notes.txt")], ["mine", "mine"]);
    assert!(!course.path("site/part1/lesson10.html").exists() && !course.path("site/part2").exists());
}

#[test]
fn a_file_that_wana_did_not_write_stops_the_whole_build() {
    let course = Course::sample();
    course
        .write("site/index.html", "mine")
        .wana(&["build"])
        .exits(1)
        .reports("index.html: something that wana did not write");
    assert_eq!(course.read("site/index.html"), "mine");
    assert!(!course.path("site/search").exists());
}

#[test]
fn a_manifest_cannot_name_files_outside_the_site() {
    let course = Course::sample();
    let victim = course.path("lessons/names.toml");
    course
        .write("site/.wana-manifest", format!("../lessons/course.toml\n{}\n", victim.display()))
        .wana(&["build"])
        .exits(0);
    assert!(victim.exists() && course.path("lessons/course.toml").exists());
}

#[test]
fn a_second_build_rewrites_nothing_and_fixes_what_was_damaged() {
    let course = Course::sample();
    course.wana(&["build"]).exits(0);
    let times = || {
        course
            .files("site")
            .into_keys()
            .map(|name| course.path("site").join(name).metadata().unwrap().modified().unwrap())
            .collect::<Vec<_>>()
    };
    let (site, before) = (course.files("site"), times());
    course.wana(&["build"]).exits(0).reports("0 files changed");
    assert_eq!(times(), before);
    course.replace("site/search/cheapest.html", "9 minutes", "8 minutes");
    fs::remove_file(course.path("site/index.html")).unwrap();
    course.wana(&["build"]).exits(0).reports("2 files changed");
    assert!(course.files("site") == site);
}

/// A course that was built with lessons 9 and 10, beside a file of the user's. It now has 9, changed, and 20.
fn changed_since_its_build() -> Course {
    let course = Course::empty();
    many_lessons("Old", [9, 10], &course);
    course.write("site/part0/notes.txt", "mine").wana(&["build"]).exits(0);
    many_lessons("New", [9, 20], &course);
    course
}

#[track_caller]
fn assert_site_is_clean(course: &Course, after: &str) {
    course.write("clean/part0/notes.txt", "mine").wana(&["build", "--no-cache", "--out", "clean"]).exits(0);
    let (site, clean) = (course.files("site"), course.files("clean"));
    assert!(site == clean, "after {after}, the site has {:?}", site.keys());
}

#[cfg(debug_assertions)]
#[test]
fn a_build_that_is_killed_at_any_step_leaves_whole_files_and_the_next_is_clean() {
    let finished = changed_since_its_build();
    let old = finished.files("site");
    finished.wana(&["build"]).exits(0);
    let new = finished.files("site");
    let mut steps = Vec::new();
    for number in 1.. {
        let course = changed_since_its_build();
        let Some(step) = course.killed_at(number, &["build"]) else { break };
        for (name, bytes) in course.files("site").iter().filter(|(name, _)| !name.starts_with(".wana-")) {
            let is_old = old.get(name) == Some(bytes);
            assert!(is_old || (step != "file staged" && new.get(name) == Some(bytes)), "{name} after {step}");
        }
        // The next build wants none of the pages that the killed one added or removed.
        many_lessons("Next", [9, 30], &course);
        course.wana(&["build"]).exits(0);
        assert_site_is_clean(&course, &step);
        steps.push(step);
    }
    steps.dedup();
    let expected = [
        "file staged",
        "manifest staged",
        "manifest extended",
        "stale file removed",
        "file replaced",
        "manifest staged",
        "manifest reduced",
    ];
    assert_eq!(steps, expected);
}

#[cfg(target_os = "linux")]
#[test]
fn two_builds_at_once_take_turns() {
    let course = changed_since_its_build();
    let before = course.files("site");
    let lock = fs::File::open(course.path("site/.wana-lock")).unwrap();
    lock.lock().unwrap();
    let mut builds = [(); 2].map(|()| course.command(&["build"]).stderr(std::process::Stdio::null()).spawn().unwrap());
    for build in &mut builds {
        let waiter = format!(" {} ", build.id());
        crate::support::eventually("a build waits for the lock", || {
            assert!(build.try_wait().unwrap().is_none(), "a build did not wait");
            fs::read_to_string("/proc/locks").unwrap().lines().any(|line| line.contains("->") && line.contains(&waiter))
        });
    }
    assert!(course.files("site") == before);
    drop(lock);
    assert_eq!(builds.map(|mut build| build.wait().unwrap().code()), [Some(0); 2]);
    assert_site_is_clean(&course, "two builds");
}

#[test]
fn a_second_build_repeats_its_warnings_and_misses_no_change() {
    let course = Course::with_lesson(
        "```search\nload('../data/n.star', 'n')\n```\nIt is {{ n }}, and 1 + 1 = 3. [x](../data/x.txt)",
    );
    course.write("lessons/course.toml", "languages = ['en']").write("data/n.star", "n = 1").write("data/x.txt", "one");
    let first = course.wana(&["build"]).exits(0).stderr;
    assert_eq!(course.wana(&["build"]).exits(0).stderr.split("Built").next(), first.split("Built").next());
    course.wana(&["build", "--strict"]).exits(1);
    // Each edit keeps the file's size and time.
    let edits = [
        ("data/n.star", "1", "2", "a.html", "It is 2"),
        ("data/x.txt", "one", "two", "files/data/x.txt", "two"),
        ("lessons/a.md", "It", "So", "a.html", "So is"),
    ];
    for (name, old, new, address, shown) in edits {
        let time = course.path(name).metadata().unwrap().modified().unwrap();
        course.replace(name, old, new);
        fs::File::options().write(true).open(course.path(name)).unwrap().set_modified(time).unwrap();
        course.wana(&["build"]).exits(0);
        assert!(course.read(&format!("site/{address}")).contains(shown), "{name}");
    }
    course.write("templates/styles/mine.css", "mine {}").wana(&["build"]).exits(0);
    assert!(course.read("site/assets/site.css").contains("mine {}"));
}

#[test]
fn what_no_cache_computes_is_not_undone_by_the_next_build() {
    let course = Course::empty();
    let cell = format!("```python run\nprint(open({:?}).read())\n```", course.path("data.txt"));
    course.write("lessons/a.md", cell).write("data.txt", "earlier-data").wana(&["build"]).exits(0);
    course.write("data.txt", "later-data").wana(&["build", "--no-cache"]).exits(0);
    course.wana(&["build"]).exits(0);
    assert!(course.read("site/a.html").contains("later-data"));
}
