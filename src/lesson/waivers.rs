//! `<!-- allow: RULE -->`

use std::collections::HashMap;

use super::{Block, BlockKind, Footnote, Lesson, Parser, Waiver, descendants};
use crate::source::{Diagnostic, Span};

impl Parser<'_> {
    /// Reads a comment for waivers. The rest of it is dropped.
    pub(super) fn comment(&mut self, span: Span) {
        self.comments.push(span.clone());
        let words = self.source(span.clone()).trim_start_matches("<!--").trim_end_matches("-->");
        let Some((_, rules)) = words.split_once(':').filter(|(key, _)| key.trim().eq_ignore_ascii_case("allow")) else {
            return;
        };
        // A reason may follow in brackets.
        let rules = rules.split('(').next().unwrap_or_default().split([',', '،', ' ', '\t', '\n']);
        for rule in rules.filter(|rule| !rule.is_empty()) {
            self.waivers.push(Waiver { rule: rule.to_lowercase(), span: span.clone() });
        }
    }
}

/// For each rule, the spans in which it is waived: in order, and with none inside another.
pub(super) fn waived_spans(waivers: &[Waiver], blocks: &[Block], footnotes: &[Footnote]) -> HashMap<String, Vec<Span>> {
    let mut waived: HashMap<String, Vec<Span>> = HashMap::new();
    if waivers.is_empty() {
        return waived;
    }
    let mut all: Vec<&Block> =
        descendants(blocks.iter().chain(footnotes.iter().flat_map(|note| &note.blocks))).collect();
    all.sort_by_key(|block| block.span.start);
    for waiver in waivers {
        waived.entry(waiver.rule.clone()).or_default().push(covered(&waiver.span, &all));
    }
    for spans in waived.values_mut() {
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|later, earlier| later.end <= earlier.end);
    }
    waived
}

/// A waiver covers the text that it stands in, or else the next block. Above the title it also covers the front matter.
fn covered(comment: &Span, blocks: &[&Block]) -> Span {
    let (before, after) = blocks.split_at(blocks.partition_point(|block| block.span.start <= comment.start));
    let is_text =
        |block: &Block| matches!(block.kind, BlockKind::Paragraph(_) | BlockKind::Heading(_) | BlockKind::Table(_));
    let around = before.last().filter(|block| is_text(block) && block.span.contains(&comment.start));
    match around.or(after.first()) {
        Some(block) if before.is_empty() => 0..block.span.end,
        Some(block) => block.span.clone(),
        None => comment.clone(),
    }
}

impl Lesson {
    /// Whether a waiver silences `diagnostic`, which stands at `offset` in this lesson. Errors cannot be waived.
    pub fn waives(&self, diagnostic: &Diagnostic, offset: usize) -> bool {
        let spans = diagnostic.rule.as_deref().and_then(|rule| self.waived.get(rule)).map_or(&[][..], Vec::as_slice);
        let last_before = spans[..spans.partition_point(|span| span.start <= offset)].last();
        !diagnostic.is_error() && last_before.is_some_and(|span| offset < span.end)
    }

    /// Like [`waives`](Self::waives), for a diagnostic whose own place is in this lesson.
    pub fn waives_own(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.place.as_ref().is_some_and(|place| self.waives(diagnostic, place.span.start))
    }
}
