//! What must hold across reviewers and time, in the desk's file, in PO and in a workbook alike.

use serde_json::{Value, json};

use crate::files::{FORMATS, Format, ReviewerCopy};
use crate::support::Course;
use crate::{export, import, tool};

const A: &str = "Test reviewer A";
const B: &str = "Test reviewer B";
const WAITS: &str = "A [[node]] waits in line.";
const ENDS: &str = "Then it ends.";
const LESSON: &str = "lessons/a.md";
const RECORD: &str = "lessons/review.toml";

fn course() -> Course {
    let course = Course::with_lesson(&format!(
        "# Title\n@ckb ناونیشان\n\n{WAITS}\n@ckb [[node]] چاوەڕێیە.\n\n{ENDS}\n@ckb کۆتایی دێت.\n"
    ));
    course.write("lessons/glossary.toml", "[node]\nen.term = \"node\"\nckb.term = \"نۆد\"\n");
    course
}

/// Runs `test` for each format, with a course and reviewer A's copy of its export.
fn in_each_format(test: impl Fn(&Course, &mut ReviewerCopy, [usize; 3])) {
    for format in FORMATS {
        println!("{format:?}");
        let course = course();
        let mut copy = ReviewerCopy::export(&course, format, A);
        let rows = ["node", WAITS, ENDS].map(|source| copy.row(source));
        test(&course, &mut copy, rows);
    }
}

fn status(course: &Course) -> Value {
    let json = course.wana(&["translations", "status", "--format", "json"]).exits(0).stdout;
    serde_json::from_str::<Value>(&json).unwrap()["languages"][0].take()
}

#[track_caller]
fn segment(course: &Course, source: &str) -> Value {
    status(course)["segments"].as_array().unwrap().iter().find(|segment| segment["source"] == source).unwrap().clone()
}

#[test]
fn nobody_approves_a_term_that_another_reviewer_wrote() {
    for is_approval_first in [true, false] {
        in_each_format(|course, copy, [node, waits, _]| {
            let mut other = ReviewerCopy::export(course, copy.format, B);
            let mut files = [copy.approve(waits).save(course), other.edit(node, "گرێ").save(course)];
            files.rotate_left(usize::from(!is_approval_first));
            files.iter().for_each(|file| drop(import(course, file).exits(0)));
            assert_eq!(segment(course, WAITS)["changes"], json!([{ "of": "term", "old": "نۆد", "new": "گرێ" }]));
        });
    }
}

#[test]
fn a_file_without_the_terms_row_still_tells_which_term_was_seen() {
    for (term, state) in [("نۆد", "approved"), ("گرێ", "stale")] {
        in_each_format(|course, copy, [node, waits, _]| {
            copy.approve(waits).rows.remove(node);
            course.replace("lessons/glossary.toml", "نۆد", term);
            copy.send(course).exits(0);
            assert_eq!(segment(course, WAITS)["state"], state);
        });
    }
}

#[test]
fn an_old_file_undoes_nothing() {
    in_each_format(|course, copy, [_, waits, ends]| {
        let old = copy.edit(ends, "یەکەم.").comment(ends, "Too short").approve(waits).save(course);
        import(course, &old).exits(0).reports("1 translation, 1 approval, 1 comment.");
        course.wana(&["translations", "resolve"]).exits(0);
        copy.edit(ends, "دووەم.").withdraw(waits).send(course).exits(0).reports("1 translation, 1 withdrawn approval.");
        // The author goes back to the words that the old file replaced, and downloads that file again.
        let before = course.replace(LESSON, "دووەم.", "کۆتایی دێت.").files("lessons");
        course.write(&old, std::fs::read(course.path(&old)).unwrap());
        import(course, &old).exits(0).reports("Nothing to change.");
        assert!(course.files("lessons") == before);
        copy.approve(waits).send(course).exits(0).reports(": 1 approval.");
    });
}

#[test]
fn files_that_come_out_of_order_give_the_later_ones_result() {
    in_each_format(|course, copy, [_, waits, ends]| {
        let old = copy.edit(ends, "یەکەم.").approve(waits).save(course);
        copy.edit(ends, "دووەم.").withdraw(waits).send(course).exits(0);
        import(course, &old).exits(0).reports("Nothing to change.");
        assert_eq!([&segment(course, WAITS)["state"], &segment(course, ENDS)["target"]], ["awaiting", "دووەم."]);
    });
}

#[test]
fn a_withdrawal_from_a_later_export_outlasts_the_first_file() {
    in_each_format(|course, copy, [_, waits, ends]| {
        copy.approve(waits).send(course).exits(0);
        ReviewerCopy::export(course, copy.format, A)
            .withdraw(waits)
            .send(course)
            .exits(0)
            .reports("1 withdrawn approval");
        copy.comment(ends, "One more thing").send(course).exits(0).reports(": 1 comment.");
        assert_eq!(segment(course, WAITS)["state"], "awaiting");
    });
}

#[test]
fn a_second_approval_is_recorded_and_outlasts_the_withdrawal_of_the_first() {
    in_each_format(|course, copy, [_, waits, _]| {
        let mut other = ReviewerCopy::export(course, copy.format, B);
        copy.approve(waits).send(course).exits(0);
        other.approve(waits).send(course).exits(0).reports("1 approval");
        assert_eq!(segment(course, WAITS)["approvers"], json!([A, B]));
        copy.withdraw(waits).send(course).exits(0);
        assert_eq!(segment(course, WAITS)["approvers"], json!([B]));
    });
}

#[test]
fn a_copy_that_was_begun_afresh_takes_nothing_back_without_a_refusal() {
    for format in [Format::Po, Format::Sheet] {
        let course = course();
        let [mut first, mut second] = [A; 2].map(|name| ReviewerCopy::export(&course, format, name));
        let [node, waits, ends] = ["node", WAITS, ENDS].map(|source| first.row(source));
        first.approve(waits).edit(ends, "یەکەم.").send(&course).exits(0);
        let file = second.approve(node).save(&course);
        import(&course, &file).exits(1).reports("an earlier copy of this file had an edit here");
        course.wana(&["translations", "import", &file, "--skip-refused"]).exits(0).reports(": 1 approval.");
        assert_eq!([&segment(&course, WAITS)["state"], &segment(&course, ENDS)["target"]], ["approved", "یەکەم."]);
    }
}

#[test]
fn a_file_that_is_passed_on_keeps_the_first_reviewers_work_under_the_first_name() {
    for format in [Format::Po, Format::Sheet] {
        let course = course();
        let mut copy = ReviewerCopy::export(&course, format, A);
        let [waits, ends] = [WAITS, ENDS].map(|source| copy.row(source));
        copy.approve(waits).comment(waits, "Good").send(&course).exits(0);
        copy.reviewer = B;
        copy.approve(ends).send(&course).exits(0).reports(": 1 approval.").reports("has work by Test reviewer A");
        assert_eq!([WAITS, ENDS].map(|source| segment(&course, source)["approvers"].take()), [json!([A]), json!([B])]);
    }
}

#[test]
fn a_word_that_two_comments_share_costs_no_approval() {
    for format in [Format::Po, Format::Sheet] {
        let course = course();
        let copies = [A, B].map(|reviewer| ReviewerCopy::export(&course, format, reviewer));
        for (mut copy, comment) in copies.into_iter().zip(["باش", "باشتر بکە"]) {
            let [waits, ends] = [WAITS, ENDS].map(|source| copy.row(source));
            copy.approve(waits).comment(ends, comment).send(&course).exits(0);
        }
        assert_eq!(segment(&course, WAITS)["approvers"].as_array().unwrap().len(), 2);
    }
}

#[test]
fn a_sheet_with_deleted_rows_is_still_a_copy_of_its_export() {
    for order in [[0, 1], [1, 0]] {
        let course = course();
        let mut copy = ReviewerCopy::export(&course, Format::Sheet, A);
        let [node, waits] = ["node", WAITS].map(|source| copy.row(source));
        let first = copy.approve(waits).save(&course);
        copy.withdraw(waits).rows.remove(node);
        let files = [first, copy.save(&course)];
        order.into_iter().for_each(|at| _ = import(&course, &files[at]).exits(0));
        assert_eq!(segment(&course, WAITS)["state"], "awaiting");
    }
}

#[test]
fn remarks_under_the_notes_of_a_released_sheet_arrive() {
    let course = course();
    let mut copy = ReviewerCopy::export(&course, Format::Sheet, A);
    copy.rows.iter_mut().for_each(|row| row.check.truncate("ckb:3f9a1c2b:77e0d41a:w".len()));
    let [waits, ends] = [WAITS, ENDS].map(|source| copy.row(source));
    copy.rows[waits].notes += " wrong ending";
    copy.rows[ends].notes = "{{ 2 + 3 }} = 5\nthis twin lacks the number `3` of its source\nتێبینی: g = 3".to_owned();
    let told = copy.send(&course).exits(0).reports("has “this twin lacks the number `3` of its source” under Notes");
    let told = told.reports(": 2 comments.");
    let comments: Vec<_> = told.stdout.lines().filter_map(|line| line.strip_prefix("  Comment: ")).collect();
    assert_eq!(comments, ["wrong ending", "تێبینی: g = 3"]);
}

#[test]
fn a_released_file_can_approve_again_after_a_term_has_changed() {
    for (term, state) in [("نۆد", "approved"), ("گرێ", "stale")] {
        let course = course();
        let words = format!("source = '{WAITS}', target = '[[node]] چاوەڕێیە.', terms = {{ node = ['node', 'گرێ'] }}");
        course.write(
            RECORD,
            format!("version = 1\n{{ lang = 'ckb', id = '/a:0', on = '2020-01-02', by = '{A}', {words} }},"),
        );
        let mut copy = ReviewerCopy::export(&course, Format::Po, A);
        let [node, waits] = ["node", WAITS].map(|source| copy.row(source));
        let [sent, source] = [term, "node"].map(wana::translate::TextHash::of);
        (copy.rows[node].target, copy.rows[node].check) = (term.to_owned(), format!("ckb:{source}:{sent}:w"));
        copy.rows[waits].check.truncate("ckb:3f9a1c2b:77e0d41a:w".len());
        copy.approve(waits).send(&course).exits(0);
        assert_eq!(segment(&course, WAITS)["state"], state);
    }
}

#[test]
fn a_new_name_title_or_word_strands_no_work() {
    in_each_format(|course, copy, [_, waits, ends]| {
        copy.edit(ends, "تەواو.").approve(ends).comment(ends, "Which?").approve(waits);
        course.replace(LESSON, "it ends", "it stops").replace(LESSON, "# Title", "# Name");
        course.write("lessons/course.toml", "title.en = \"Another title\"\n");
        std::fs::rename(course.path(LESSON), course.path("lessons/2-b.md")).unwrap();
        copy.send(course).exits(0).reports("1 translation, 2 approvals, 1 comment.").reports("its source has changed");
        let stops = segment(course, "Then it stops.");
        assert_eq!([&stops["target"], &stops["state"], &stops["changes"][0]["old"]], ["تەواو.", "stale", ENDS]);
        assert_eq!(segment(course, WAITS)["state"], "approved");
        assert_eq!(status(course)["comments"][0]["place"], stops["place"]);
    });
}

#[test]
fn each_translation_of_a_repeated_option_follows_its_quiz() {
    let quiz = |question: &str, right: &str| {
        format!(
            "::: quiz\n{question}\n@ckb پرسیاری {}\n\n- [ ] Neither\n  @ckb هیچیان\n- [x] Right\n  @ckb {right}\n:::\n\n",
            question.len()
        )
    };
    let [turn, sum] = ["Which way do you turn?", "Is the sum right or wrong?"];
    for format in FORMATS {
        let course = Course::with_lesson(&(quiz(turn, "ڕاست") + &quiz(sum, "ڕاست")));
        let mut copy = ReviewerCopy::export(&course, format, A);
        let first = copy.row("Right");
        let file = copy.edit(first, "لای ڕاست").approve(first).edit(first + 3, "دروستە").save(&course);
        course.write(LESSON, quiz(sum, "ڕاست") + &quiz(turn, "ڕاست"));
        import(&course, &file).exits(0);
        assert_eq!(course.read(LESSON), quiz(sum, "دروستە") + &quiz(turn, "لای ڕاست"));

        // The option that is left is not the one whose quiz is gone.
        std::fs::remove_file(course.path(RECORD)).unwrap();
        course.write(LESSON, quiz(sum, "ڕاست"));
        course.wana(&["translations", "import", &file, "--skip-refused"]).exits(0).reports("its source is gone");
        assert_eq!(course.read(LESSON), quiz(sum, "دروستە"));
    }
}

#[test]
fn a_union_merge_with_a_branch_of_version_1_revives_no_withdrawal() {
    let entry = |source: &str, more: &str| {
        format!(
            "  {{ lang = \"ckb\", id = \"/a:0\", on = \"2026-01-02\", by = \"{A}\", source = \"{source}\", target = \"کۆتایی دێت.\"{more} }},\n"
        )
    };
    let old =
        |comments: &str| format!("version = 1\n\napprovals = [\n{}]\n\ncomments = [\n{comments}]\n", entry(ENDS, ""));
    in_each_format(|course, copy, [.., ends]| {
        let first = entry(ENDS, ", text = \"First\"");
        course.write(RECORD, old(&first)).write("base", old(&first));
        course.write(
            "theirs",
            old(&(first + &entry(ENDS, ", text = \"Second\""))).replace("approvals = [", "approvals = [ "),
        );
        ReviewerCopy::export(course, copy.format, A)
            .withdraw(ends)
            .send(course)
            .exits(0)
            .reports("1 withdrawn approval");
        course.wana(&["translations", "resolve"]).exits(0);
        tool(course, "git", &["merge-file", "--union", RECORD, "base", "theirs"]);
        assert_eq!(segment(course, ENDS)["state"], "awaiting");
        let comments = status(course)["comments"].take();
        assert_eq!(comments.as_array().unwrap().iter().map(|comment| &comment["text"]).collect::<Vec<_>>(), ["Second"]);
    });
}

#[test]
fn a_remark_anywhere_in_a_row_arrives_as_a_comment() {
    let course = course();
    let mut copy = ReviewerCopy::export(&course, Format::Sheet, A);
    let [waits, ends] = [WAITS, ENDS].map(|source| copy.row(source));
    assert_eq!(copy.rows[waits].notes, "[[node]] = نۆد");
    copy.rows[waits].notes += " is this the word?";
    copy.rows[ends].notes += "ئەمە: کورتە";
    let note = |text| rust_xlsxwriter::Note::new(text).add_author_prefix(false);
    let workbook = copy.workbook(|sheet| {
        sheet.write(2, 7, 1).unwrap().write(1, 8, "My thoughts").unwrap().write(ends as u32 + 2, 8, "Stiff").unwrap();
        sheet.write(waits as u32 + 2, 11, "No heading").unwrap().write(40, 0, "Thank you").unwrap();
        sheet
            .insert_note(ends as u32 + 2, 1, &note("In a <note>"))
            .unwrap()
            .insert_note(1, 1, &note("On a heading"))
            .unwrap();
    });
    course.write("a.xlsx", workbook);
    let profile = format!("-env:UserInstallation=file://{}", course.path("office").display());
    tool(&course, "soffice", &[&profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved", "a.xlsx"]);
    for file in ["a.xlsx", "saved/a.xlsx"] {
        let told = course.wana(&["translations", "import", file, "--dry-run"]).exits(0).reports(": 5 comments.");
        let told = told.reports("says “On a heading”").reports("says “Thank you”");
        let comments: Vec<_> = told.stdout.lines().filter_map(|line| line.strip_prefix("  Comment: ")).collect();
        assert_eq!(comments, ["is this the word?", "No heading", "ئەمە: کورتە", "My thoughts: Stiff", "In a <note>"]);
    }
}

#[test]
fn an_authors_comments_stay_at_home_and_outlast_an_import() {
    for format in FORMATS {
        let course = Course::with_lesson(
            "> Use `<!-- x -->` <!-- secret\n> one --> here.\n> @ckb لێرە <!-- secret two --> `<!-- x -->`\n",
        );
        course.wana(&["translations", "approve", "--by", B, "--lesson", "a.md"]).exits(0);
        let mut copy = ReviewerCopy::export(&course, format, A);
        assert!(!String::from_utf8_lossy(&std::fs::read(course.path(format.exported())).unwrap()).contains("secret"));
        let at = copy.row("Use `<!-- x -->` here.");
        assert_eq!(copy.rows[at].target, "لێرە `<!-- x -->`");
        copy.edit(at, "نوێ `<!-- x -->`").approve(at).send(&course).exits(0);
        assert!(course.read(LESSON).ends_with("one --> here.\n> @ckb نوێ `<!-- x -->` <!-- secret two -->\n"));
        assert_eq!(segment(&course, "Use `<!-- x -->` here.")["approvers"], json!([A]));
        copy.edit(at, "").send(&course).exits(1).reports("would remove your comment");
    }
}

#[test]
fn a_released_reply_that_has_the_authors_comment_imports() {
    let course = Course::with_lesson("One <!-- a -->\n@ckb یەک <!-- b -->\n");
    let [source, target] = ["One <!-- a -->", "یەک <!-- b -->"].map(wana::translate::TextHash::of);
    let answer = json!({ "id": "/a:0", "check": format!("ckb:{source}:{target}:w"), "target": "دانە <!-- b -->", "verdict": "approve" });
    course.write("a.json", json!({ "wana_review": 1, "reviewer": A, "answers": [answer] }).to_string());
    import(&course, "a.json").exits(0);
    assert_eq!(course.read(LESSON), "One <!-- a -->\n@ckb دانە <!-- b -->\n");
    assert_eq!(segment(&course, "One")["state"], "approved");
}

#[test]
fn a_po_files_own_date_orders_its_copies() {
    let course = course();
    export(&course, "ckb", "a.po");
    let po = course.read("a.po").replace("Last-Translator: ", &format!("Last-Translator: {A}"));
    let dated = |date: &str| po.replace("PO-Revision-Date: ", &format!("PO-Revision-Date: {date}"));
    course.write("later.po", dated("2020-01-02 09:30+0000"));
    course.write("earlier.po", dated("2020-01-02 12:00+0300").replacen("#, fuzzy\n", "", 1));
    import(&course, "later.po").exits(0);
    import(&course, "earlier.po").exits(0).reports("its approval is left out");
    assert_eq!(status(&course)["counts"]["approved"], 0);
}

#[test]
fn a_desk_file_of_another_course_is_refused() {
    let course = course();
    let file = ReviewerCopy::export(&course, Format::Desk, A).approve(0).save(&course);
    course.write("lessons/course.toml", "id = \"ours\"\n").replace(
        &file,
        "\"events\"",
        "\"course\":{\"id\":\"theirs\"},\"events\"",
    );
    import(&course, &file).exits(1).reports("is for the course `theirs`");
}
