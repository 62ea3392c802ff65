//! git's conflict markers in a lesson.

use super::{BlockKind, Lesson};
use crate::source::{Diagnostic, Span};

/// A fence in one of these languages holds no program, so a conflict that lies whole inside it is an example.
const SHOWS_TEXT: [&str; 9] = ["", "text", "txt", "plain", "diff", "patch", "console", "markdown", "md"];

pub(super) fn errors(lesson: &Lesson) -> Vec<Diagnostic> {
    let mut conflicts = lesson.file.conflicts();
    if conflicts.is_empty() {
        return Vec::new();
    }
    let examples = lesson.all_blocks().filter_map(|block| match &block.kind {
        BlockKind::Listing(listing) if SHOWS_TEXT.contains(&&*listing.language) => Some(&listing.fence),
        _ => None,
    });
    let mut examples: Vec<&Span> = examples.collect();
    examples.sort_by_key(|fence| fence.start);
    conflicts.retain(|conflict| {
        let last_before = examples[..examples.partition_point(|fence| fence.start < conflict.start)].last();
        last_before.is_none_or(|fence| fence.end < conflict.end)
    });
    conflicts.iter().map(|conflict| lesson.file.conflict_error(conflict)).collect()
}
