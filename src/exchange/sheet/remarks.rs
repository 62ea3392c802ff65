//! What a reviewer has written into the Notes column. The Check cell ends with a hash of the notes that were sent.

use super::super::check_code::{CheckCode, TextHash};

const BEFORE_HASH: char = '/';

pub fn check_cell(check: &CheckCode, notes: &str) -> String {
    format!("{check}{BEFORE_HASH}{}", TextHash::of(notes))
}

pub fn read_check_cell(cell: &str) -> Result<(CheckCode, Option<TextHash>), String> {
    let (code, notes) = cell.split_once(BEFORE_HASH).unwrap_or((cell, ""));
    Ok((code.parse()?, notes.trim().parse().ok()))
}

/// The words before or after the notes that were `sent`, or all of `cell` if those were changed.
pub fn added_to_notes(cell: &str, sent: Option<TextHash>) -> String {
    /// Bounds the work for one cell.
    const MOST_WORDS: usize = 500;
    let Some(sent) = sent else {
        // A sheet from wana 0.1 has no hash. Its own notes have one of these signs.
        return cell.lines().filter(|line| !line.contains(['=', ':', '`'])).collect::<Vec<_>>().join("\n");
    };
    let gaps = || cell.match_indices([' ', '\n']).map(|(at, _)| at);
    let after = [cell.len(), 0].into_iter().chain(gaps().take(MOST_WORDS)).map(|at| cell.split_at(at));
    let before = gaps().take(MOST_WORDS).map(|at| (&cell[at..], &cell[..at]));
    after.chain(before).find(|(notes, _)| TextHash::of(notes) == sent).map_or(cell, |(_, added)| added).to_owned()
}
