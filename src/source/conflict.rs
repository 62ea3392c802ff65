//! The lines that git leaves in a file when it cannot merge two edits.

use std::sync::Arc;

use super::{Diagnostic, SourceFile, Span};

impl SourceFile {
    /// Each conflict: from its `<<<<<<<` line to its `>>>>>>>` line, or either line alone if the other was removed.
    /// A lone `=======` is not one, since it underlines a heading in Markdown.
    pub fn conflicts(&self) -> Vec<Span> {
        let text = self.text();
        let starts = |marker| memchr::memmem::find_iter(text.as_bytes(), marker);
        let is_marker = |&at: &usize| {
            (at == 0 || text[..at].ends_with('\n')) && text[at + 7..].chars().next().is_none_or(char::is_whitespace)
        };
        let mut markers: Vec<usize> = starts("<<<<<<<").chain(starts(">>>>>>>")).filter(is_marker).collect();
        markers.sort_unstable();
        let mut markers = markers.into_iter().peekable();
        let conflict = || {
            let first = markers.next()?;
            let last = markers.next_if(|&next| text[first..].starts_with('<') && text[next..].starts_with('>'));
            Some(first..self.line_around(last.unwrap_or(first)).end)
        };
        std::iter::from_fn(conflict).collect()
    }

    /// The error for one of its [`conflicts`](Self::conflicts).
    pub fn conflict_error(self: &Arc<Self>, conflict: &Span) -> Diagnostic {
        Diagnostic::error("git could not merge two edits, and left a conflict marker")
            .at(self, self.line_around(conflict.start))
            .hint("keep the right version, and delete the other and the lines of `<<<<<<<`, `=======` and `>>>>>>>`")
    }

    /// The file, unless it holds a conflict.
    pub fn without_conflict(self: Arc<Self>) -> Result<Arc<Self>, Diagnostic> {
        match self.conflicts().first() {
            Some(conflict) => Err(self.conflict_error(conflict)),
            None => Ok(self),
        }
    }
}
