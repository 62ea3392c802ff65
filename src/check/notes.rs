//! A note under a search cell explains a line of its code or a round of its trace.

use super::Checker;
use crate::lesson::BlockKind;
use crate::source::Diagnostic;
use crate::view::{CellOutput, View};

impl Checker<'_> {
    pub(super) fn notes(&mut self) {
        for block in self.lesson.all_blocks() {
            let BlockKind::Listing(listing) = &block.kind else { continue };
            let outcome = listing.cell.filter(|_| listing.language == "search").map(|cell| &self.outputs[cell]);
            let Some(CellOutput::Shown(views)) = outcome else { continue };
            let rounds: Vec<_> = views.iter().filter_map(View::explainable_rounds).collect();
            for note in &listing.notes {
                let error = if !note.lines.is_empty() {
                    if listing.shows_code {
                        continue;
                    }
                    Diagnostic::error("this note explains a line that is not shown")
                        .hint("open the cell with `search echo`")
                } else if rounds.iter().any(|rounds| rounds.contains(&note.number)) {
                    continue;
                } else if let Some(shown) = rounds.first() {
                    Diagnostic::error(format!("the trace above has no round {}", note.number)).hint(format!(
                        "it shows rounds {} to {}",
                        shown.start(),
                        shown.end()
                    ))
                } else {
                    Diagnostic::error("this note has neither a marked line nor a trace table to explain")
                        .hint(format!("end the cell with `trace(run)`, or a line of it with `# <{}>`", note.number))
                };
                self.report(&note.span, error);
            }
        }
    }
}
