//! A `draft: true` that is not in the front matter, where it would hide nothing.

use std::sync::LazyLock;

use regex::Regex;

use super::tree::{BlockKind, Lesson};
use crate::source::{Diagnostic, Span, has_errors};

const LONGEST_LINE: usize = 200;

/// The setting, alone on its line but for marks such as quotes, a bullet or dashes.
static SETTING: LazyLock<Regex> = LazyLock::new(|| {
    let marks = r"[^\p{L}\p{N}\n`]*";
    Regex::new(&format!(r"(?i)^(?:\s*\{{.*,)?{marks}draft{marks}[:=]{marks}(?:true|yes|on){marks}(?:[#,].*)?$"))
        .expect("a valid pattern")
});

/// Code and comments may hold the setting, as an example or to switch it off. Faulty front matter has its own error.
pub(super) fn refuse_misplaced(lesson: &Lesson, diagnostics: &mut Vec<Diagnostic>) {
    let (file, front) = (&lesson.file, &lesson.front);
    if front.draft {
        return;
    }
    let text = file.text();
    let words = ["raft", "RAFT"].into_iter().flat_map(|word| memchr::memmem::find_iter(text.as_bytes(), word));
    let lines = words.map(|at| file.line_around(at)).filter(|line| line.len() < LONGEST_LINE);
    let mut lines = lines.filter(|line| SETTING.is_match(&file.text()[line.clone()])).peekable();
    if lines.peek().is_none() {
        return;
    }
    let fences = lesson.all_blocks().filter_map(|block| match &block.kind {
        BlockKind::Listing(listing) => Some(&listing.fence),
        _ => None,
    });
    let mut quoted: Vec<&Span> = fences.chain(&lesson.comments).collect();
    quoted.sort_by_key(|span| span.start);
    let is_harmless = |line: &Span| {
        if line.start < front.span.end {
            return text[line.clone()].trim_start().starts_with('#') || has_errors(diagnostics);
        }
        quoted[..quoted.partition_point(|span| span.start < line.end)].last().is_some_and(|span| span.end > line.start)
    };
    let misplaced = lines.find(|line| !is_harmless(line));
    diagnostics.extend(misplaced.map(|line| {
        Diagnostic::error(
            "this `draft` is not in the front matter, or is under another key, so it would not hide the lesson",
        )
        .at(file, line)
        .hint(
            "start the file with the three lines `---`, `draft: true` and `---`, with nothing above them; \
             to show these words in a lesson, put them between backticks",
        )
    }));
}
