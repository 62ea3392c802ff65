//! What a reviewer's file says, in the same shape for every format.

use std::path::PathBuf;

use super::check_code::{CheckCode, TextHash, composed};
use crate::course::{EventKind, TermWordings, Timestamp};
use crate::source::Diagnostic;

#[derive(Debug, Default)]
pub struct Reply {
    pub(super) path: PathBuf,
    /// Empty if the file names nobody.
    pub reviewer: String,
    /// The `id` of the course that it is for, if the file says.
    pub(super) course: Option<String>,
    /// When the file was saved: by its own word, and by the file system's.
    pub(super) saved: Option<Timestamp>,
    pub(super) modified: Timestamp,
    pub(super) is_from_desk: bool,
    /// Of the file's bytes.
    pub(super) hash: String,
    /// What the reviewer did. Only the desk keeps that.
    pub(super) actions: Vec<ReviewerAction>,
    /// How the reviewer left each segment, in any other file.
    pub(super) answers: Vec<ReviewerAnswer>,
    /// One for each part of the file that is left out of the import.
    pub warnings: Vec<Diagnostic>,
}

/// One thing that a reviewer did. The import makes an event of it.
#[derive(Debug, Clone)]
pub(super) struct ReviewerAction {
    pub place: String,
    pub event: String,
    pub kind: EventKind,
    pub at: Timestamp,
    pub id: String,
    pub check: CheckCode,
    /// The source as it was sent. Empty if the file no longer has it.
    pub source: String,
    pub source_hash: TextHash,
    /// The translation that the reviewer wrote or saw.
    pub target: String,
    /// The translations that the reviewer started from.
    pub replaces: Vec<TextHash>,
    /// A comment, or a form to avoid.
    pub text: String,
    /// The terms as the reviewer saw them, as far as the file itself says.
    pub terms: Option<TermWordings>,
    /// Whether a withdrawal is also of the approvals that others had given.
    pub is_for_all: bool,
}

/// What a file says of one segment.
#[derive(Debug, Clone)]
pub(super) struct ReviewerAnswer {
    /// Where in the file it stands, such as "row 12".
    pub place: String,
    pub id: String,
    pub check: CheckCode,
    /// Names the export that it is from, if the file does.
    pub export: Option<TextHash>,
    /// The source text, if the file still has it.
    pub source: Option<String>,
    pub target: String,
    /// Whether the file lacks the translation. That is no removal.
    pub is_left_out: bool,
    /// Whether the file has a way to approve. If it has none, no decision is no withdrawal.
    pub can_decide: bool,
    pub decision: Option<Decision>,
    pub comments: Vec<String>,
    /// The Notes cell of a sheet from wana 0.1, which has the export's notes and any that the reviewer added.
    pub old_notes: String,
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

impl Reply {
    /// The place, the id and the check code of each part of the file.
    pub(super) fn codes(&self) -> impl Iterator<Item = (&str, &str, &CheckCode)> {
        let actions = self.actions.iter().map(|action| (&*action.place, &*action.id, &action.check));
        actions.chain(self.answers.iter().map(|answer| (&*answer.place, &*answer.id, &answer.check)))
    }
}

impl ReviewerAction {
    pub fn changes_files(&self) -> bool {
        matches!(self.kind, EventKind::Edit | EventKind::Avoid)
    }
}

impl ReviewerAnswer {
    /// The source, if the file has it as it was sent.
    pub fn sent_source(&self) -> Option<&str> {
        self.source.as_deref().filter(|source| TextHash::of(source) == self.check.source)
    }

    pub fn new(place: String, id: &str, check: CheckCode, target: &str) -> Self {
        let (id, target, comments) = (id.trim().to_owned(), composed(target), Vec::new());
        Self {
            place,
            id,
            check,
            export: None,
            source: None,
            target,
            is_left_out: false,
            can_decide: true,
            decision: None,
            comments,
            old_notes: String::new(),
            avoid: Vec::new(),
            sent_before: Vec::new(),
        }
    }
}
