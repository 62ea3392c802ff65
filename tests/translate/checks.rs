//! Missing twins, scripts, and facts that differ between twins.

use super::support::Course;
use super::{assert_pairs, course, warnings};

#[test]
fn the_sample_has_no_warning() {
    Course::sample().wana(&["check", "--strict", "--skip-python"]).exits(0);
}

#[test]
fn a_block_with_words_needs_a_twin() {
    assert_eq!(
        warnings(&course("## Heading\n\nSome words.\n\n42\n\n`code` $x$ f(n)")),
        ["4 missing-twin", "6 missing-twin"]
    );
    course("Some words.").wana(&["build", "--strict"]).exits(1).reports("this text has no `ckb` twin");
}

#[test]
fn a_table_or_a_list_gets_one_warning() {
    let table = "| Name | Size |\n|---|---|\n| Small | 1 |\n| Large | 2 |\n";
    assert_eq!(warnings(&course(table)), ["4 missing-twin"]);
    assert_eq!(warnings(&course("- Apples\n- Pears\n  - Green")), ["4 missing-twin"]);
    assert_eq!(warnings(&course("- Apples\n  @ckb سێو\n- Pears\n- Plums")), ["6 missing-twin", "7 missing-twin"]);
    let gap = format!("{table}\n@ckb\n| ناو | قەبارە |\n|---|---|\n| بچووک | |\n| | 2 |");
    assert_eq!(warnings(&course(&gap)), ["7 missing-twin"]);
}

#[test]
fn a_lesson_with_no_twins_gets_one_warning() {
    let course = course("");
    let body = "Words of {{ 'Arad' }}.\n\n- Apples\n\n| Name |\n|---|\n| Small |\n";
    course.write("lessons/a.md", format!("# Title\n\n{body}"));
    assert_eq!(warnings(&course), ["1 missing-twin"]);
    course.wana(&["check"]).reports("this lesson has no `ckb` twins").reports("`languages: [en]`");
    course.write("lessons/a.md", "<!-- allow: missing-twin -->\n# Title\n\nWords.\n\nMore words.");
    assert_eq!(warnings(&course), ["4 missing-twin"]);
}

#[test]
fn one_language_needs_no_twins() {
    assert_eq!(warnings(&Course::with_lesson("---\nlanguages: [en]\n---\n# Title\n\nWords.\n\nوشەکان")), [""; 0]);
    assert_eq!(
        warnings(Course::with_lesson("# Title\n\nWords.").write("lessons/course.toml", "languages = ['en']")),
        [""; 0]
    );
}

#[test]
fn a_waiver_silences_one_rule_in_one_block() {
    let body =
        "<!-- allow: missing-twin -->\nWords.\n\n<!-- allow: missing-term -->\nA node, 3.\n@ckb شتێک، 4.\n\nWords.";
    assert_eq!(warnings(&course(body)), ["9 twin-mismatch", "11 missing-twin"]);
}

#[test]
fn text_in_another_script_is_reported_once() {
    assert_pairs("wrong-script", &[("Take the node out.", "Take the node out."), ("The end", "The finish")]);
    let unmarked = course("ئەمە دەقێکی کوردییە.");
    assert_eq!(warnings(&unmarked), ["4 wrong-script"]);
    unmarked.wana(&["check"]).reports("start it with `@ckb`");
    let copied =
        "---\nlanguages: [en, ku]\n---\n# Python\n@ku Python\n\nThe same four words.\n@ku The same four words.";
    assert_eq!(warnings(&Course::with_lesson(copied)), ["8 wrong-script"]);
}

#[test]
fn names_and_citations_keep_their_script() {
    assert_pairs(
        "",
        &[
            ("Python", "Python"),
            ("Use heapq and deque.", "heapq و deque بەکار بهێنە."),
            ("Call heappop(queue)", "heappop(queue)"),
        ],
    );
    let citation = "Hart, A formal basis for minimum cost paths, 1968.";
    assert_eq!(warnings(&course(&format!("::: references\n- {citation}\n  @ckb {citation}\n:::"))), [""; 0]);
}

#[test]
fn facts_that_differ_are_reported() {
    assert_pairs(
        "twin-mismatch",
        &[
            ("It takes 12 minutes.", "٢١ خولەک دەخایەنێت."),
            ("It takes 12 minutes.", "چەند خولەکێک دەخایەنێت."),
            ("It takes long.", "۱۲ خولەک دەخایەنێت."),
            ("It is 1.5 long.", "درێژییەکەی 15ـە."),
            ("It is −3 here.", "لێرە 3ـە."),
            ("Take 6, 6 and 7.", "6، 7 و 7 وەربگرە."),
            ("Add 1 or 1 to both, for 2.", "2 یان 1 بخە سەر هەردووکیان، بۆ 2."),
            ("Go to (6, 0).", "بڕۆ بۆ (0, 6)."),
            ("Here h(n) ≤ c(n, m) + h(m).", "لێرە h(n) ≥ c(n, m) + h(m)."),
            ("Here f(n) = g(n) + h(n).", "لێرە f(n) = g(n)."),
            ("Take S → A → G.", "S → B → G وەربگرە."),
            ("Here $a + b$.", "لێرە $a - b$."),
            ("Call `pop()`.", "`push()` بانگ بکە."),
            ("It is {{ 1 + 1 }}.", "دەکاتە {{ 1 + 2 }}."),
            ("See [this](https://example.org/a).", "[ئەمە](https://example.org/b) ببینە."),
            ("See [this](https://example.org/a).", "ئەمە ببینە."),
        ],
    );
    course("It takes 12.\n@ckb ٢١ دەخایەنێت.")
        .wana(&["check"])
        .reports("the number `٢١` where its source has `12`")
        .reports("a.md:5:6");
}

#[test]
fn the_same_facts_in_another_guise_pass() {
    assert_pairs(
        "",
        &[
            ("From 12 to 3.5.", "بۆ ٣٫٥ لە ۱۲ـەوە."),
            ("About 1,000,000 of them.", "نزیکەی 1000000 دانە."),
            ("The 3rd try has 4 parts.", "هەوڵی سێیەم چوار بەشی هەیە."),
            ("Two of them.", "2 دانە."),
            ("Lines 4-11, and again line 4.", "دێڕەکانی 4 تا 11."),
            ("Go to (6, 0) by 3 → 2 → 1.", "بە 3 ← 2 ← 1 بڕۆ بۆ (٦، ٠)."),
            ("So (f(n) = g(n) + h(n)) holds.", "کەواتە f(n)=g(n)+h(n)ـە."),
            ("So g = g(parent) + 1.", "کەواتە g = g(باوک) + 1."),
            ("So $a+b \\text{ if so}$.", "کەواتە $a + b \\text{ ئەگەر}$."),
            ("Sum {{ 1 + 1 }} and {{ 'a' }}.", "{{ \"a\" }} و {{ 1+1 }} کۆ بکەرەوە."),
            ("Empty the `OPEN` list.", "لیستی OPEN بەتاڵ بکە."),
        ],
    );
}
