//! The Check cell, and what a reviewer has written into the Notes column.

use super::super::check_code::{CheckCode, TextHash};

const BEFORE_HASH: char = '/';

/// A check code, and two hashes that a sheet from wana 0.1 lacks.
pub struct CheckCell {
    pub code: CheckCode,
    /// Of the notes that were sent.
    pub notes: Option<TextHash>,
    /// Of the whole export, so that a copy is known after rows have been deleted from it.
    pub export: Option<TextHash>,
}

pub fn check_cell(check: &CheckCode, notes: &str, export: TextHash) -> String {
    format!("{check}{BEFORE_HASH}{}{BEFORE_HASH}{export}", TextHash::of(notes))
}

pub fn read_check_cell(cell: &str) -> Result<CheckCell, String> {
    let mut parts = cell.split(BEFORE_HASH);
    let code = parts.next().unwrap_or_default().parse()?;
    let mut hash = || parts.next().and_then(|digits| digits.trim().parse().ok());
    Ok(CheckCell { code, notes: hash(), export: hash() })
}

/// The words before or after the notes that were `sent`, or all of `cell` if those were changed.
pub fn added_to_notes(cell: &str, sent: TextHash) -> String {
    /// Bounds the work for one cell.
    const MOST_WORDS: usize = 500;
    let gaps = || cell.match_indices([' ', '\n']).map(|(at, _)| at);
    let after = [cell.len(), 0].into_iter().chain(gaps().take(MOST_WORDS)).map(|at| cell.split_at(at));
    let before = gaps().take(MOST_WORDS).map(|at| (&cell[at..], &cell[..at]));
    after.chain(before).find(|(notes, _)| TextHash::of(notes) == sent).map_or(cell, |(_, added)| added).to_owned()
}
