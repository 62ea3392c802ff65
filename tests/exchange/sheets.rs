//! Workbooks, as LibreOffice saves them again, and CSV as spreadsheets write it.

use calamine::{Data, Reader, Xlsx};

use crate::files::{Format, ReviewerCopy};
use crate::support::Course;
use crate::{HOSTILE, export, hostile_course, import, state_of, tool};

const LESSON: &str = "One\n@ckb یەک\n\nTwo\n@ckb دوو\n";
const EDIT: &str = "=ئەمە; \"دوو\", سێ";
/// Of the exported columns.
const TRANSLATION: usize = 2;

type Rows = Vec<Vec<String>>;

fn rows_of(course: &Course, file: &str) -> Rows {
    let mut workbook: Xlsx<_> = calamine::open_workbook(course.path(file)).unwrap();
    let sheet = workbook.worksheets().remove(0).1;
    assert!(sheet.cells().all(|(.., cell)| matches!(cell, Data::String(_) | Data::Empty)));
    sheet.rows().map(|row| row.iter().map(Data::to_string).collect()).collect()
}

fn separated(rows: &Rows, separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

/// A course, and its sheet after a reviewer has signed it, and edited, approved and commented on `One`.
fn reviewed() -> (Course, Rows) {
    let course = Course::with_lesson(LESSON);
    export(&course, "ckb", "a.xlsx");
    let mut rows = rows_of(&course, "a.xlsx");
    rows[1][1] = "Test reviewer".to_owned();
    rows[3][TRANSLATION..][..3].clone_from_slice(&[EDIT, "بەڵێ", "Two\nlines"].map(str::to_owned));
    (course, rows)
}

#[track_caller]
fn assert_imports(course: &Course, file: &str) {
    course.write("lessons/a.md", LESSON);
    let _ = std::fs::remove_file(course.path("lessons/review.toml"));
    import(course, file).exits(0).reports("1 translation, 1 approval, 1 comment.").prints("Comment: Two\n    lines");
    assert_eq!(course.read("lessons/a.md"), LESSON.replace("یەک", EDIT));
}

fn convert(course: &Course, file: &str, format: &str) {
    let profile = format!("-env:UserInstallation=file://{}", course.path("office").display());
    tool(course, "soffice", &[&profile, "--headless", "--convert-to", format, "--outdir", "saved", file]);
}

#[test]
fn a_workbook_that_libreoffice_saves_again_imports() {
    let course = hostile_course();
    export(&course, "ckb", "a.xlsx");
    let exported = rows_of(&course, "a.xlsx");
    let targets: Vec<&str> =
        exported.iter().map(|row| &*row[TRANSLATION]).filter(|text| text.starts_with('=')).collect();
    assert_eq!(targets, [HOSTILE, HOSTILE, HOSTILE, &format!("=نیشانە `{HOSTILE}`")]);

    // The same workbook with one text edited, as a reviewer's program would leave it.
    let mut old = zip::ZipArchive::new(std::fs::File::open(course.path("a.xlsx")).unwrap()).unwrap();
    let mut new = zip::ZipWriter::new(std::fs::File::create(course.path("b.xlsx")).unwrap());
    for index in 0..old.len() {
        let mut part = old.by_index(index).unwrap();
        let xml = std::io::read_to_string(&mut part).unwrap();
        assert!(!xml.contains("<f>") && (!xml.contains("<sheetView ") || xml.contains("rightToLeft=\"1\"")));
        new.start_file(part.name().unwrap(), zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut new, xml.replace(">کۆی گشتی.<", ">=4-11<").as_bytes()).unwrap();
    }
    new.finish().unwrap();
    for (format, file) in [("xlsx", "b.xlsx"), ("csv:Text - txt - csv (StarCalc):59,34,76", "b.csv")] {
        convert(&course, "b.xlsx", format);
        let told = course.wana(&["translations", "import", &format!("saved/{file}"), "--dry-run"]).exits(0);
        told.prints("  - کۆی گشتی.\n  + =4-11\n").reports("Would change 2 files: 1 translation.");
    }
}

#[test]
fn every_way_of_saving_csv_gives_the_same_result() {
    let (course, rows) = reviewed();
    let comma = separated(&rows, b',');
    let reversed = rows.iter().map(|row| row.iter().rev().cloned().collect()).collect();
    let mut padded = rows.clone();
    padded.splice(0..0, [vec!["Review, spring".to_owned()], vec![String::new(); 9]]);
    padded.insert(6, vec![String::new(); 9]);
    padded[4].iter_mut().for_each(|heading| *heading = format!(" {}", heading.to_uppercase()));
    let variants: [Vec<u8>; 6] = [
        unicode_normalization::UnicodeNormalization::nfd(&*comma).collect::<String>().into(),
        format!("\u{FEFF}{}", comma.replace('\n', "\r\n")).into(),
        format!("sep=;\n{}", separated(&rows, b';')).into(),
        format!("\u{FEFF}{}", separated(&rows, b'\t')).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        separated(&reversed, b',').into(),
        separated(&padded, b',').into(),
    ];
    for variant in variants {
        course.write("a.csv", variant);
        assert_imports(&course, "a.csv");
    }
    assert_eq!(["One", "Two"].map(|source| state_of(&course, source)), ["approved", "awaiting"]);
}

#[test]
fn what_a_spreadsheet_has_spoilt_is_named() {
    let (course, rows) = reviewed();
    let with = |column: usize, text: &str| {
        let mut rows = rows.clone();
        rows[3][column] = text.to_owned();
        separated(&rows, b',')
    };
    let csv = separated(&rows, b',');
    let cases = [
        (csv.replace(|sign: char| !sign.is_ascii(), "?"), "CSV UTF-8"),
        (csv.replace(|sign: char| sign > 'ÿ', "?"), "CSV UTF-8"),
        (with(TRANSLATION, "#NAME?"), "row 4 of a.csv: its Translation has become a formula"),
        (with(TRANSLATION + 1, "perhaps"), "`perhaps` under Approve"),
        (with(8, ""), "check code is missing"),
        (csv.replace(",دوو,", ",دوو, سێ,"), "row 5"),
        (csv.replace("Check", "Other"), "no row with the headings"),
    ];
    for (text, reason) in cases {
        course.write("a.csv", text);
        import(&course, "a.csv").exits(1).reports(reason);
    }
    course.write("a.xlsx", "not a workbook");
    import(&course, "a.xlsx").exits(1).reports("cannot read a.xlsx as a workbook");
    assert_eq!(course.read("lessons/a.md"), LESSON);
}

#[test]
fn each_message_of_a_thread_arrives_without_the_note_that_repeats_it() {
    const THREAD: &str = r#"<ThreadedComments xmlns="http://schemas.microsoft.com/office/spreadsheetml/2018/threadedcomments">
        <threadedComment ref="B3" personId="{1}" id="{2}"><text>Stiff &amp; long</text></threadedComment>
        <threadedComment ref="B3" personId="{1}" id="{3}" parentId="{2}"><text>I agree</text></threadedComment>
        </ThreadedComments>"#;
    const LINK: &str = r#"<Relationship Id="thread" Target="../threadedComments/threadedComment1.xml"
        Type="http://schemas.microsoft.com/office/2017/10/relationships/threadedComment"/></Relationships>"#;
    let course = Course::with_lesson(LESSON);
    let workbook = ReviewerCopy::export(&course, Format::Sheet, "Test reviewer").workbook(|sheet| {
        for (row, text) in [(2, "[Threaded comment]"), (3, "A plain note")] {
            sheet.insert_note(row, 1, &rust_xlsxwriter::Note::new(text).add_author_prefix(false)).unwrap();
        }
    });
    let mut old = zip::ZipArchive::new(std::io::Cursor::new(workbook)).unwrap();
    let mut new = zip::ZipWriter::new(std::fs::File::create(course.path("a.xlsx")).unwrap());
    let mut add = |name: &str, xml: &str| {
        new.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut new, xml.as_bytes()).unwrap();
    };
    for index in 0..old.len() {
        let mut part = old.by_index(index).unwrap();
        let (xml, name) = (std::io::read_to_string(&mut part).unwrap(), part.name().unwrap());
        add(&name, &if name.ends_with("sheet1.xml.rels") { xml.replace("</Relationships>", LINK) } else { xml });
    }
    add("xl/threadedComments/threadedComment1.xml", THREAD);
    new.finish().unwrap();
    let told = import(&course, "a.xlsx").exits(0);
    let comments: Vec<_> = told.stdout.lines().filter_map(|line| line.strip_prefix("  Comment: ")).collect();
    assert_eq!(comments, ["Stiff & long", "I agree", "A plain note"]);
}

#[test]
fn words_typed_over_the_source_reach_the_author() {
    let (course, mut rows) = reviewed();
    rows[4][TRANSLATION - 1] = "جووت".to_owned();
    course.write("a.csv", separated(&rows, b','));
    import(&course, "a.csv").exits(0).prints("Comment: In place of the source: جووت");
}
