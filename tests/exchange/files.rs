//! A reviewer's copy of an export, in each format that can approve. It is edited as its program would edit it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicI64, Ordering};

use calamine::{Data, Reader, Xlsx};
use serde_json::{Value, json};
use wana::course::Timestamp;

use crate::support::{Course, Finished};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Desk,
    Po,
    Sheet,
}

pub const FORMATS: [Format; 3] = [Format::Desk, Format::Po, Format::Sheet];

#[derive(Clone, Default)]
pub struct Row {
    pub id: String,
    pub check: String,
    pub source: String,
    pub target: String,
    /// Whether the row shows as approved by this reviewer. In a PO file, by anybody.
    pub is_approved: bool,
    pub was_approved: bool,
    /// A sheet withdraws an approval from before its export only with a "no".
    says_no: bool,
    pub comment: String,
    pub notes: String,
}

pub struct ReviewerCopy {
    pub format: Format,
    pub reviewer: &'static str,
    pub rows: Vec<Row>,
    events: Vec<Value>,
}

/// A time after all that it gave before.
pub fn tick() -> Timestamp {
    static LAST: AtomicI64 = AtomicI64::new(0);
    let last = LAST.load(Ordering::SeqCst).max(Timestamp::now().millis());
    while Timestamp::now().millis() <= last + 2 {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    LAST.store(last + 2, Ordering::SeqCst);
    Timestamp::now()
}

impl Format {
    pub fn exported(self) -> &'static str {
        ["sent.html", "sent.po", "sent.xlsx"][self as usize]
    }

    /// The rows of an export, without the interface's wording.
    pub fn rows(self, bytes: &[u8], reviewer: &str) -> Vec<Row> {
        let text = String::from_utf8_lossy(bytes);
        let mut rows: Vec<Row> = match self {
            Self::Desk => {
                let data = text.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
                let row = |segment: &Value| {
                    let [id, check, source, target] =
                        ["id", "check", "source", "target"].map(|key| segment[key].as_str().unwrap().to_owned());
                    let is_approved = segment["approvals"].as_array().into_iter().flatten().any(|by| by[0] == reviewer);
                    Row { id, check, source, target, is_approved, ..Row::default() }
                };
                serde_json::from_str::<Value>(data).unwrap()["segments"].as_array().unwrap().iter().map(row).collect()
            }
            Self::Po => {
                let row = |entry: &str| {
                    let [id, check, source, target] = ["msgctxt ", "#. wana-check: ", "msgid ", "msgstr "].map(|key| {
                        entry.lines().find_map(|line| line.strip_prefix(key)).unwrap().trim_matches('"').to_owned()
                    });
                    let is_approved = !entry.contains("#, fuzzy") && !target.is_empty();
                    Row { id, check, source, target, is_approved, ..Row::default() }
                };
                text.split_terminator("\n\n").skip(1).map(row).collect()
            }
            Self::Sheet => {
                let sheet = Xlsx::new(std::io::Cursor::new(bytes)).unwrap().worksheets().remove(0).1;
                let row = |cells: &[Data]| {
                    let [id, check, source, target, notes] = [7, 8, 1, 2, 6].map(|column| cells[column].to_string());
                    Row { is_approved: check.contains(":a:"), id, check, source, target, notes, ..Row::default() }
                };
                sheet.rows().skip(3).map(row).collect()
            }
        };
        rows.retain(|row| !row.id.starts_with("wording:"));
        for row in &mut rows {
            row.was_approved = row.is_approved;
            row.is_approved &= self != Self::Sheet;
        }
        rows
    }
}

impl ReviewerCopy {
    pub fn of(bytes: &[u8], format: Format, reviewer: &'static str) -> Self {
        Self { format, reviewer, rows: format.rows(bytes, reviewer), events: Vec::new() }
    }

    pub fn export(course: &Course, format: Format, reviewer: &'static str) -> Self {
        crate::export(course, "ckb", format.exported());
        Self::of(&std::fs::read(course.path(format.exported())).unwrap(), format, reviewer)
    }

    /// The index of the first row with this source.
    #[track_caller]
    pub fn row(&self, source: &str) -> usize {
        self.rows.iter().position(|row| row.source == source).unwrap()
    }

    /// How each term that the row links reads in this copy.
    pub fn terms(&self, at: usize) -> BTreeMap<String, [String; 2]> {
        let terms = self.rows.iter().filter_map(|row| Some((row.id.strip_prefix("term:")?, row)));
        let linked = terms.filter(|(id, _)| self.rows[at].source.contains(&format!("[[{id}]]")));
        linked.map(|(id, term)| (id.to_owned(), [term.source.clone(), term.target.clone()])).collect()
    }

    fn log(&mut self, at: usize, kind: &str, mut event: Value) {
        let (Row { id, check, source, target, .. }, time) = (&self.rows[at], tick().to_string());
        let common = json!({ "event": format!("{} {time}", self.reviewer), "kind": kind, "at": time, "id": id, "check": check, "source": source, "target": target });
        event.as_object_mut().unwrap().extend(common.as_object().unwrap().clone());
        self.events.push(event);
    }

    pub fn edit(&mut self, at: usize, target: &str) -> &mut Self {
        let was = std::mem::replace(&mut self.rows[at].target, target.to_owned());
        self.rows[at].is_approved &= self.format != Format::Desk;
        self.log(at, "edit", json!({ "was": [was] }));
        self
    }

    pub fn approve(&mut self, at: usize) -> &mut Self {
        self.rows[at].is_approved = true;
        self.log(at, "approve", json!({ "terms": self.terms(at) }));
        self
    }

    pub fn withdraw(&mut self, at: usize) -> &mut Self {
        self.rows[at].is_approved = false;
        self.rows[at].says_no = self.rows[at].was_approved;
        self.log(at, "withdraw", json!({}));
        self
    }

    pub fn comment(&mut self, at: usize, text: &str) -> &mut Self {
        self.rows[at].comment += &format!("{text}\n");
        self.log(at, "comment", json!({ "text": text }));
        self
    }

    /// Saves the file in the course's folder, and gives its name.
    pub fn save(&self, course: &Course) -> String {
        let time = tick();
        let (ending, bytes) = match self.format {
            Format::Desk => {
                let file = json!({ "wana_review": 2, "reviewer": self.reviewer, "events": self.events });
                ("json", file.to_string().into_bytes())
            }
            Format::Po => {
                let entry = |Row { id, check, source, target, is_approved, comment, .. }: &Row| {
                    let comment: String = comment.lines().map(|line| format!("# {line}\n")).collect();
                    let flag = if *is_approved { "" } else { "#, fuzzy\n" };
                    format!(
                        "{comment}#. wana-check: {check}\n{flag}msgctxt \"{id}\"\nmsgid \"{source}\"\nmsgstr \"{target}\"\n\n"
                    )
                };
                let header =
                    format!("# Saved at {time}\nmsgid \"\"\nmsgstr \"Last-Translator: {}\\n\"\n\n", self.reviewer);
                ("po", (header + &self.rows.iter().map(entry).collect::<String>()).into_bytes())
            }
            Format::Sheet => ("xlsx", self.workbook(|sheet| _ = sheet.set_header(time.to_string()))),
        };
        let name = format!("replies/{}.{ending}", time.millis());
        course.write(&name, bytes);
        let modified = std::time::UNIX_EPOCH + std::time::Duration::from_millis(time.millis() as u64);
        std::fs::File::options().write(true).open(course.path(&name)).unwrap().set_modified(modified).unwrap();
        tick();
        name
    }

    /// The first of `rows` is row 2, counted from 0. `change` may add to the sheet.
    pub fn workbook(&self, change: impl FnOnce(&mut rust_xlsxwriter::Worksheet)) -> Vec<u8> {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        // With the date of an export, the file's own time counts, which is finer than a second.
        let date = rust_xlsxwriter::ExcelDateTime::from_ymd(2000, 1, 1).unwrap();
        workbook.set_properties(&rust_xlsxwriter::DocProperties::new().set_creation_datetime(&date));
        let sheet = workbook.add_worksheet();
        sheet.write_row(0, 0, ["Reviewer", self.reviewer]).unwrap();
        sheet.write_row(1, 0, ["Source", "Translation", "Approve", "Comment", "Notes", "ID", "Check"]).unwrap();
        for (Row { id, check, source, target, is_approved, comment, notes, says_no, .. }, at) in
            self.rows.iter().zip(2..)
        {
            let decision = if *is_approved {
                "yes"
            } else if *says_no {
                "no"
            } else {
                ""
            };
            sheet.write_row(at, 0, [&**source, target, decision, comment, notes, id, check]).unwrap();
        }
        change(sheet);
        workbook.save_to_buffer().unwrap()
    }

    pub fn send(&self, course: &Course) -> Finished {
        crate::import(course, &self.save(course))
    }
}
