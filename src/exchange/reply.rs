//! What a reviewer's file says, in the same shape for every format.

use std::path::PathBuf;

use super::check_code::{CheckCode, composed};
use crate::source::Diagnostic;

#[derive(Debug, Default)]
pub struct Reply {
    pub(super) path: PathBuf,
    /// Empty if the file names nobody.
    pub reviewer: String,
    pub(super) answers: Vec<ReviewerAnswer>,
    /// One for each part of the file that is left out of the import.
    pub warnings: Vec<Diagnostic>,
}

/// What a file says of one segment.
#[derive(Debug, Clone)]
pub(super) struct ReviewerAnswer {
    /// Where in the file it stands, such as "row 12".
    pub place: String,
    pub id: String,
    pub check: CheckCode,
    /// The source text, if the file still has it.
    pub source: Option<String>,
    pub target: String,
    pub decision: Option<Decision>,
    pub comment: String,
    /// For a term, more forms to avoid.
    pub avoid: Vec<String>,
    /// Targets that the same reviewer has sent under this check code before, and that may be in the course by now.
    pub sent_before: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Decision {
    Approve,
    /// Withdraws an approval.
    Reopen,
}

impl ReviewerAnswer {
    pub fn new(place: String, id: &str, check: CheckCode, target: &str) -> Self {
        let (id, target, comment) = (id.trim().to_owned(), composed(target), String::new());
        Self {
            place,
            id,
            check,
            source: None,
            target,
            decision: None,
            comment,
            avoid: Vec::new(),
            sent_before: Vec::new(),
        }
    }
}
