//! Finds a reviewer's remarks in the Notes column of a sheet from wana 0.1, which has no hash of the notes it was sent with.

use rustc_hash::FxHashSet;

use super::super::check_code::{TextHash, printable};
use super::super::reply::{Reply, ReviewerAnswer};
use crate::course::EventKind;
use crate::source::Diagnostic;
use crate::translate::{Catalogue, SegmentOrigin};

/// Bounds the work for one line.
const MOST_WORDS: usize = 500;

pub(super) struct OldNotes {
    /// The notes on terms and comments that the course can still give word for word.
    known: FxHashSet<TextHash>,
    /// How the export's notes on values, terms and changes start.
    starts: Vec<String>,
}

impl OldNotes {
    pub fn new(catalogue: &Catalogue<'_>) -> Self {
        let (context, lang) = (&catalogue.course.context, &catalogue.lang);
        let locale = context.locale(lang, &mut Vec::new());
        let avoid = |forms: &str| locale.say("desk.avoid", &[("forms", forms)]);
        let comments = context.review.record.events().filter(|event| event.kind == EventKind::Comment);
        let mut known: Vec<String> = comments.map(|comment| format!("{}: {}", comment.by, comment.text)).collect();
        for segment in &catalogue.segments {
            let SegmentOrigin::Term(term) = segment.origin else { continue };
            let Some(entry) = term.entries.get(lang) else { continue };
            known.push(format!("[[{}]] = {}", term.id, entry.term));
            known.extend((!entry.avoid.is_empty()).then(|| avoid(&locale.list(&entry.avoid))));
        }
        let mut starts = vec!["{{ ".to_owned(), "[[".to_owned(), avoid("")];
        starts
            .extend(["source", "target", "term"].map(|of| format!("{}: ", locale.word(&format!("desk.change.{of}")))));
        Self { known: known.iter().map(|note| TextHash::of(note)).collect(), starts }
    }

    /// The reviewer's words. A line that may as well be the export's gives a warning that quotes it.
    pub fn remarks(&self, reply: &Reply, answer: &ReviewerAnswer, warnings: &mut Vec<Diagnostic>) -> String {
        let mut remarks = Vec::new();
        for line in answer.old_notes.lines().map(str::trim) {
            let ends = line.match_indices(' ').map(|(at, _)| at).take(MOST_WORDS).chain([line.len()]);
            let is_fault =
                line.starts_with(|sign: char| sign.is_ascii_lowercase() || sign == '`') && line.contains('`');
            if let Some(end) = ends.filter(|&end| self.known.contains(&TextHash::of(&line[..end]))).max() {
                remarks.push(line[end..].trim());
            } else if is_fault {
                let message = format!("{} of {} has “{line}” under Notes", answer.place, reply.path.display());
                let hint = "it reads like a warning that the export wrote there, so it is not kept as a comment";
                warnings.push(Diagnostic::warning("loose-remark", printable(&message)).hint(hint));
            } else if !self.starts.iter().any(|start| line.starts_with(start)) {
                remarks.push(line);
            }
        }
        remarks.retain(|remark| !remark.is_empty());
        remarks.join("\n")
    }
}
