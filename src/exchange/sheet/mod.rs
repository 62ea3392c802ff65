//! A workbook, and whatever a spreadsheet program saves it as.
//!
//! Columns are found by the English word that starts their headings, so a reviewer may sort, move, hide and add rows
//! and columns.

mod cells;
mod package;
mod remarks;
mod rows;
mod write;

pub use cells::{read_text, read_workbook};
pub use write::write;

/// Labels the cell that takes the reviewer's name.
const REVIEWER: &str = "Reviewer";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum SheetColumn {
    Place,
    Source,
    Translation,
    Approve,
    Comment,
    State,
    Notes,
    Id,
    Check,
}

impl SheetColumn {
    /// The check code comes last, so that a row that was cut or shifted is noticed.
    const ALL: [Self; 9] = [
        Self::Place,
        Self::Source,
        Self::Translation,
        Self::Approve,
        Self::Comment,
        Self::State,
        Self::Notes,
        Self::Id,
        Self::Check,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Place => "Place",
            Self::Source => "Source",
            Self::Translation => "Translation",
            Self::Approve => "Approve",
            Self::Comment => "Comment",
            Self::State => "State",
            Self::Notes => "Notes",
            Self::Id => "ID",
            Self::Check => "Check",
        }
    }
}

/// Between the English of a label and its translation.
const BETWEEN: char = '·';

fn is_labelled(cell: &str, name: &str) -> bool {
    cell.split([BETWEEN, ':', '?']).next().is_some_and(|label| label.trim().eq_ignore_ascii_case(name))
}
