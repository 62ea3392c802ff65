//! Where a text uses the glossary's terms.

use std::ops::Range;

use serde::Serialize;

use super::PlainText;
use crate::course::{Glossary, Term};
use crate::language::Lang;
use crate::lesson::InlineKind;

/// One use of a term in a text, linked or typed out.
#[derive(Debug, Clone)]
pub struct Occurrence<'a> {
    pub term: &'a Term,
    /// Whole words of the text, with their endings.
    pub range: Range<usize>,
    pub kind: OccurrenceKind,
    /// It is part of a longer term, as "cost" is of "step cost".
    pub is_nested: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum OccurrenceKind {
    /// `[[term]]`
    Linked,
    /// The term or one of its `forms`, typed out.
    Plain,
    /// One of the forms under `avoid`.
    Avoided,
}

impl<'a> Occurrence<'a> {
    /// The uses in plain `text`, in order.
    pub fn in_text(text: &str, lang: &Lang, glossary: &'a Glossary) -> Vec<Self> {
        let Some(phrases) = glossary.phrases(lang) else { return Vec::new() };
        let mut uses: Vec<Self> = Vec::new();
        let mut outer = 0..0;
        for found in phrases.find(text) {
            let term = glossary.term_of(found.meaning);
            if found.range.end > outer.end {
                outer = found.range.clone();
            }
            // The longest stem comes first, and decides between a term's accepted and avoided forms.
            let mut same_start = uses.iter().rev().take_while(|earlier| earlier.range.start == found.range.start);
            if !same_start.any(|earlier| earlier.is_of(term)) {
                let kind = if found.meaning.is_avoided { OccurrenceKind::Avoided } else { OccurrenceKind::Plain };
                uses.push(Self { term, is_nested: found.range != outer, range: found.range, kind });
            }
        }
        uses
    }

    pub fn is_of(&self, term: &Term) -> bool {
        std::ptr::eq(self.term, term)
    }
}

impl PlainText<'_> {
    /// The linked and the plain uses, in order.
    pub fn uses<'a>(&self, glossary: &'a Glossary) -> Vec<Occurrence<'a>> {
        let mut uses = Occurrence::in_text(&self.text, &self.version.lang, glossary);
        let found = uses.len();
        for (inline, range) in self.pieces() {
            let InlineKind::Term(link) = &inline.kind else { continue };
            let Some(term) = glossary.get(&link.id) else { continue };
            let first = uses[..found].partition_point(|used| used.range.start < range.start);
            let mut is_listed = false;
            // A link says which term its words are, whatever else they could be.
            for used in uses[first..found].iter_mut().take_while(|used| used.range.start < range.end) {
                if used.is_of(term) {
                    is_listed = true;
                    used.is_nested = false;
                    used.kind = if used.kind == OccurrenceKind::Avoided {
                        OccurrenceKind::Avoided
                    } else {
                        OccurrenceKind::Linked
                    };
                } else {
                    used.is_nested |= used.range.end <= range.end;
                }
            }
            if !is_listed {
                uses.push(Occurrence { term, range, kind: OccurrenceKind::Linked, is_nested: false });
            }
        }
        uses.sort_by_key(|used| used.range.start);
        uses
    }
}
