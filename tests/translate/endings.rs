//! The build fits an ending to the term or the computed name before it.

use std::fmt::Write;

use super::support::Course;
use super::{assert_pairs, course, warnings};

/// The page without its tags.
fn words(course: &Course) -> String {
    course.wana(&["build"]).exits(0);
    course.read("site/a.html").split(['<', '>']).step_by(2).collect()
}

#[test]
fn every_case_holds_for_terms_and_names() {
    let cases = include_str!("endings.tsv").lines().filter(|line| !line.starts_with('#'));
    let (mut lesson, mut glossary, mut names, mut expected) = (String::new(), String::new(), String::new(), Vec::new());
    for (at, case) in cases.enumerate() {
        let [word, sound, typed, fitted] = case.split('\t').collect::<Vec<_>>()[..] else { panic!("{case}") };
        writeln!(glossary, "[t{at}]\nckb.term = '{word}'").unwrap();
        writeln!(names, "n{at}.ckb = '{word}'").unwrap();
        let mut uses = vec![format!("[[t{at}]]"), format!("**[[t{at}]]**")];
        if sound.is_empty() {
            uses.extend([format!("{{{{ 'n{at}' }}}}"), format!("*{{{{ 'n{at}' }}}}*")]);
        } else {
            writeln!(glossary, "ckb.ends_in = '{sound}'").unwrap();
        }
        for (way, used) in uses.iter().enumerate() {
            writeln!(lesson, "Words.\n@ckb {at}/{way}: {used}{typed} دوایی\n").unwrap();
            expected.push(format!("{at}/{way}: {fitted} دوایی"));
        }
    }
    let page =
        words(Course::with_lesson(&lesson).write("lessons/glossary.toml", glossary).write("lessons/names.toml", names));
    expected.retain(|line| !page.contains(line));
    assert_eq!(expected, [""; 0]);
}

#[test]
fn own_wording_and_other_languages_stay_as_typed() {
    let course = course("One.\n@ckb [[node|گرێ]]ەکە {{ 2 }}ـە {{ 'S' }}ـەوە `گرێ`ەکە\n\nTwo [[path]]es.");
    let page = words(&course);
    assert!(page.contains("گرێەکە 2ـە Sـەوە گرێەکە") && page.contains("Two pathes."), "{page}");
}

#[test]
fn titles_checks_and_moodle_read_the_fitted_word() {
    let quiz =
        "::: quiz\nWhich?\n@ckb {{ 'Halabja' }}ـە؟\n\n- [x] This\n  @ckb [[path]]ەکە\n- [ ] That\n  @ckb OTHER\n:::\n";
    let course = course("");
    course.write("lessons/names.toml", "Halabja.ckb = 'هەڵەبجە'");
    course.write("lessons/a.md", format!("# The way\n@ckb [[path]]ێک\n\n{quiz}").replace("OTHER", "هیچ"));
    course.wana(&["build"]).exits(0);
    assert!(course.read("site/index.html").contains("ڕێگایەک"));
    course.wana(&["export", "moodle", "--lang", "ckb", "--out", "bank.xml"]).exits(0);
    let bank = course.read("bank.xml");
    assert!(bank.contains("هەڵەبجەیە") && bank.contains("ڕێگاکە") && !bank.contains("ڕێگاەکە"), "{bank}");
    course.replace("lessons/a.md", "هیچ", "ڕێگاکە");
    course.wana(&["check"]).exits(1).reports("two options read the same");
}

#[test]
fn a_name_in_the_wording_takes_its_ending() {
    let runs = "g = graph({'Halabja': {'G': 1}, 'S': {'G': 1}}, start='S', goal='G')\ncompare(ucs(g), ucs(g, start='Halabja'))";
    let course = course(&format!("```search\n{runs}\n```"));
    course.write("lessons/names.toml", "Halabja.ckb = 'هەڵەبجە'");
    let page = words(course.write("templates/wording/ckb/compare.toml", "from = 'لە {value}ـەوە'"));
    assert!(page.contains("لە هەڵەبجەوە") && page.contains("لە Sـەوە"), "{page}");
}

#[test]
fn stacked_endings_are_the_term() {
    assert_pairs(
        "",
        &[
            ("Take the node and its edge.", "نۆدەکەو لێوارەکەی دەربهێنە."),
            ("Take a node and an edge.", "نۆدو لێوار دەربهێنە."),
            ("Our nodes wait too.", "نۆدەکانمانیش چاوەڕێن."),
            ("It is in my node too.", "لە نۆدەکەمیشدا هەیە."),
            ("Some nodes wait.", "نۆدگەلێک چاوەڕێن."),
        ],
    );
}

#[test]
fn a_word_that_only_starts_like_the_term_is_not() {
    let twins = ["بەرهەم", "بەرهەمەکان", "بەرەو", "بەرهان", "بەرەکەمان", "بهره\u{200C}كه"];
    let course =
        course(&twins.map(|twin| format!("<!-- allow: look-alike -->\nThe frontier.\n@ckb {twin}\n\n")).concat());
    course.write("lessons/glossary.toml", "[frontier]\nen.term = 'frontier'\nckb.term = 'بەرە'");
    assert_eq!(warnings(&course), [6, 10, 14, 18].map(|line| format!("{line} missing-term")));
}
