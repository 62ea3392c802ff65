//! From the cells of a sheet to answers.

use std::collections::BTreeMap;
use std::path::Path;

use calamine::Data;

use super::super::check_code::printable;
use super::super::reply::{Decision, Reply, ReviewerAnswer};
use super::package::CellNotes;
use super::remarks::{CheckCell, added_to_notes, read_check_cell};
use super::{REVIEWER, SheetColumn, is_labelled};
use crate::language::Lang;
use crate::source::Diagnostic;

pub const SAVE_AS_UTF8: &str = "import the workbook itself, or save it as “CSV UTF-8”";
const NEEDED: [SheetColumn; 3] = [SheetColumn::Translation, SheetColumn::Id, SheetColumn::Check];
const YES: [&str; 14] =
    ["yes", "y", "x", "ok", "true", "1", "approved", "✓", "✔", "بەڵێ", "بەلێ", "بله", "erê", "belê"];
const NO: [&str; 7] = ["no", "n", "نەخێر", "نا", "خیر", "نه", "na"];
/// What is left of a text that a spreadsheet took for a formula.
const FORMULA_ERRORS: [&str; 7] = ["#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#N/A", "Err:5"];

/// The cells that are not empty, by row and then by column. Both count from 0.
pub type CellGrid = BTreeMap<u32, RowCells>;
type RowCells = BTreeMap<u32, Data>;

pub struct Sheet {
    pub cells: CellGrid,
    pub notes: CellNotes,
}

/// For each of [`SheetColumn::ALL`], the numbers of the columns that have its heading. Then the row of headings.
struct Headings<'a>([Vec<u32>; SheetColumn::ALL.len()], &'a RowCells);

impl<'a> Headings<'a> {
    fn of(cells: &'a RowCells) -> Option<Self> {
        let places = |column: SheetColumn| {
            let is_its = |cell: &Data| matches!(cell, Data::String(text) if is_labelled(text, column.name()));
            cells.iter().filter(|(_, cell)| is_its(cell)).map(|(&place, _)| place).collect()
        };
        let headings = Self(SheetColumn::ALL.map(places), cells);
        NEEDED.iter().all(|&column| !headings.0[column as usize].is_empty()).then_some(headings)
    }

    /// The cells in columns that the reviewer has added, each after its heading. A second column of comments or of
    /// notes is one of those.
    fn extra(&self, cells: &RowCells) -> Vec<String> {
        let is_known = |place: &u32| self.0.iter().any(|places| places.first() == Some(place));
        // Row numbers and counts are no remarks.
        let says_something =
            |cell: &Data| cell.to_string().contains(|sign: char| !sign.is_numeric() && !" .,-".contains(sign));
        let extra = cells.iter().filter(|(place, cell)| !is_known(place) && says_something(cell));
        extra
            .map(|(place, cell)| self.1.get(place).map_or(cell.to_string(), |heading| format!("{heading}: {cell}")))
            .collect()
    }

    /// `None` if the sheet lacks the column.
    fn text(&self, cells: &RowCells, column: SheetColumn) -> Result<Option<String>, String> {
        let is_read = matches!(column, SheetColumn::Translation | SheetColumn::Comment);
        let lost =
            |what: &str| format!("its {} has become {what}; type it again in a cell formatted as text", column.name());
        match self.0[column as usize][..] {
            [] => Ok(None),
            [_, _, ..] if !matches!(column, SheetColumn::Comment | SheetColumn::Notes) => {
                Err(format!("two columns are headed {}; rename the one that is not meant", column.name()))
            }
            [place, ..] => match cells.get(&place) {
                Some(Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_)) if is_read => Err(lost("a date")),
                cell => {
                    let text = cell.map(Data::to_string).unwrap_or_default();
                    let is_error =
                        is_read && text.len() <= 7 && FORMULA_ERRORS.iter().any(|error| text.starts_with(error));
                    if is_error { Err(lost("a formula")) } else { Ok(Some(text)) }
                }
            },
        }
    }
}

pub fn has_headings(grid: &CellGrid) -> bool {
    grid.values().any(|cells| Headings::of(cells).is_some())
}

pub fn read(path: &Path, sheets: &[Sheet]) -> Result<Reply, Diagnostic> {
    if !sheets.iter().any(|sheet| has_headings(&sheet.cells)) {
        let [translation, id, check] = NEEDED.map(SheetColumn::name);
        let message = format!("{} has no row with the headings {translation}, {id} and {check}", path.display());
        return Err(
            Diagnostic::error(message).hint("import a sheet that `wana translations export` wrote, with its columns")
        );
    }
    let mut reply = Reply::default();
    for sheet in sheets {
        let mut headings = None;
        let mut notes = sheet.notes.clone();
        for (number, cells) in &sheet.cells {
            let place = format!("row {}", u64::from(*number) + 1);
            if let Some(found) = Headings::of(cells) {
                // Excel's plain CSV is in a legacy encoding, and has a question mark for each letter which that lacks.
                if found
                    .text(cells, SheetColumn::Translation)
                    .ok()
                    .flatten()
                    .is_some_and(|heading| heading.contains("??"))
                {
                    let message = format!("the letters of {} were lost when it was saved", path.display());
                    return Err(Diagnostic::error(message).hint(SAVE_AS_UTF8));
                }
                headings = Some(found);
            } else if let Some(name) = reviewer(cells) {
                reply.reviewer = name;
            } else if let Some(headings) = &headings {
                let refuse =
                    |reason| Diagnostic::error(format!("cannot import {place} of {}: {reason}", path.display()));
                match answer(headings, cells, &place).map_err(refuse)? {
                    Some(mut answer) => {
                        answer.comments.extend(notes.remove(number).into_iter().flatten());
                        reply.answers.push(answer);
                    }
                    None => notes.entry(*number).or_default().extend(cells.values().map(Data::to_string)),
                }
            }
        }
        for (number, remarks) in notes.into_iter().filter(|(_, remarks)| !remarks.concat().trim().is_empty()) {
            let place = format!("row {} of {}", u64::from(number) + 1, path.display());
            let message = format!("{place} is about no text, and says “{}”", printable(remarks.join(" ").trim()));
            reply.warnings.push(Diagnostic::warning("loose-remark", message));
        }
    }
    Ok(reply)
}

/// The name in a row of just the label and that name.
fn reviewer(cells: &RowCells) -> Option<String> {
    let texts = || cells.values().map(Data::to_string).filter(|text| !text.trim().is_empty());
    let is_its_row = texts().nth(2).is_none() && texts().any(|text| is_labelled(&text, REVIEWER));
    is_its_row.then(|| texts().find(|text| !is_labelled(text, REVIEWER)).unwrap_or_default())
}

/// `None` for a row that is about no segment and holds none of a reviewer's work.
fn answer(headings: &Headings<'_>, cells: &RowCells, place: &str) -> Result<Option<ReviewerAnswer>, String> {
    let text = |column| headings.text(cells, column).map(Option::unwrap_or_default);
    let (id, code, target, comment) = (
        text(SheetColumn::Id)?,
        text(SheetColumn::Check)?,
        text(SheetColumn::Translation)?,
        text(SheetColumn::Comment)?,
    );
    if [&code, &target, &comment].iter().all(|text| text.trim().is_empty()) && !id.contains(':') {
        return Ok(None);
    } else if id.trim().is_empty() {
        return Err("it has no ID; a row that was added by hand must go".to_owned());
    }
    let CheckCell { code: check, notes: sent_notes, export } = read_check_cell(&code)?;
    let (notes, mut comments) = (text(SheetColumn::Notes)?, vec![comment]);
    comments.extend(sent_notes.map(|sent| added_to_notes(&notes, sent)));
    comments.extend(headings.extra(cells));
    let (source, decision) = (headings.text(cells, SheetColumn::Source)?, decision(&text(SheetColumn::Approve)?)?);
    let can_decide = headings.text(cells, SheetColumn::Approve)?.is_some();
    Ok(Some(ReviewerAnswer {
        source,
        can_decide,
        decision,
        comments,
        export,
        old_notes: if sent_notes.is_none() { notes } else { String::new() },
        ..ReviewerAnswer::new(place.to_owned(), &id, check, &target)
    }))
}

/// An unticked box decides nothing, and only a "no" in words withdraws an approval.
fn decision(cell: &str) -> Result<Option<Decision>, String> {
    let word = cell.trim_matches(|sign: char| sign == '\u{FE0F}' || crate::lesson::is_gap(sign));
    match word.to_lowercase().as_str() {
        "" | "-" | "false" | "0" => Ok(None),
        word if YES.contains(&word) => Ok(Some(Decision::Approve)),
        word if NO.contains(&word) => Ok(Some(Decision::Reopen)),
        _ => Err(format!("`{word}` under Approve is neither yes nor no")),
    }
}

/// The words that a sheet offers for yes and no. They are not in the wording files, where a course could change
/// them to words that `decision` does not know.
pub fn answers(lang: &Lang) -> [&'static str; 2] {
    match lang.primary() {
        "ckb" => ["بەڵێ", "نەخێر"],
        "fa" => ["بله", "خیر"],
        "ku" | "kmr" => ["erê", "na"],
        _ => ["yes", "no"],
    }
}
