//! A version's words as one string, so that a phrase can be found across emphasis and links.

use std::ops::Range;

use crate::course::Glossary;
use crate::language::bidi::OPERAND;
use crate::lesson::{Inline, InlineKind, Version};
use crate::source::{SourceFile, Span};

pub struct PlainText<'a> {
    pub version: &'a Version,
    /// Terms are spelt out. Code, math and values are each one [`OPERAND`].
    pub text: String,
    /// Where each of the version's inlines ends in `text`.
    ends: Vec<usize>,
}

impl<'a> PlainText<'a> {
    pub fn new(version: &'a Version, glossary: &Glossary) -> Self {
        let mut text = String::with_capacity(version.markdown.len());
        let push = |(at, inline): (usize, &Inline)| {
            match &inline.kind {
                InlineKind::Text(words) => {
                    text.push_str(&glossary.words_after(&version.inlines[..at], words, &version.lang, |_| None));
                }
                InlineKind::Term(term) => text.push_str(&glossary.words(term, &version.lang)),
                InlineKind::Code(_) | InlineKind::Math(_) | InlineKind::Value(_) => text.push(OPERAND),
                InlineKind::LineBreak | InlineKind::Footnote(_) => text.push(' '),
                InlineKind::Open(_) | InlineKind::Close => {}
            }
            text.len()
        };
        let ends = version.inlines.iter().enumerate().map(push).collect();
        Self { version, text, ends }
    }

    /// Each inline, with its part of `text`.
    pub fn pieces(&self) -> impl Iterator<Item = (&'a Inline, Range<usize>)> {
        self.version.inlines.iter().enumerate().map(|(index, inline)| (inline, self.range_of(index)))
    }

    fn range_of(&self, index: usize) -> Range<usize> {
        index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]
    }

    /// Where a `range` of `text` stands in the lesson's `file`, as nearly as escapes and markup allow.
    pub fn span(&self, range: &Range<usize>, file: &SourceFile) -> Span {
        let index = self.ends.partition_point(|&end| end <= range.start);
        let Some(inline) = self.version.inlines.get(index) else { return self.version.span.clone() };
        let piece = self.range_of(index);
        let wanted = &self.text[range.start..range.end.min(piece.end)];
        let written = &file.text()[inline.span.clone()];
        // Indentation and escapes move the words, but keep their order.
        let find = |words: &str| {
            let earlier = self.text[piece.start..range.start].matches(words).count();
            written.match_indices(words).nth(earlier).map(|(at, _)| at..at + words.len())
        };
        let first_word = wanted.split(' ').next().unwrap_or(wanted);
        match find(wanted).or_else(|| find(first_word)) {
            Some(found) if matches!(inline.kind, InlineKind::Text(_)) => {
                inline.span.start + found.start..inline.span.start + found.end
            }
            _ => inline.span.clone(),
        }
    }
}
