//! What the desk needs to know to change a term, and to judge a translation as it is typed.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use super::super::export::Export;
use crate::course::{Glossary, Term};
use crate::language::{ENDINGS, FinalSound, Lang, Spelling, SuffixSlots};
use crate::lesson::{Block, BlockKind, Choice};
use crate::translate::{Occurrence, OccurrenceKind, Passage, Segment, SegmentOrigin};

#[derive(Serialize)]
pub struct DeskGrammar {
    spelling: Spelling,
    suffixes: SuffixSlots,
    endings: &'static [[&'static str; 4]],
}

impl DeskGrammar {
    pub fn of(lang: &Lang) -> Self {
        let spelling = lang.spelling();
        Self { spelling, suffixes: lang.suffixes(), endings: if spelling == Spelling::Sorani { &ENDINGS } else { &[] } }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DeskTerm<'a> {
    id: &'a str,
    /// As a page shows it, for a desk that lacks its segment.
    words: &'a str,
    avoid: &'a [String],
    forms: &'a [String],
    ends_in: Option<FinalSound>,
}

impl<'a> DeskTerm<'a> {
    pub fn new(term: &'a Term, export: &Export<'_>) -> Self {
        let entry = term.entries.get(export.lang());
        Self {
            id: &term.id,
            words: &term.shown(export.lang()).1.term,
            avoid: entry.map_or(&[], |entry| &entry.avoid),
            forms: entry.map_or(&[], |entry| &entry.forms),
            ends_in: entry.and_then(|entry| entry.ends_in),
        }
    }
}

/// A term's id, the words that use it, and how.
type DeskOccurrence<'a> = (&'a str, String, OccurrenceKind);

#[derive(Serialize, Default)]
#[serde(rename_all = "camelCase")]
pub struct TermUses<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    source_uses: Vec<DeskOccurrence<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    target_uses: Vec<DeskOccurrence<'a>>,
    /// The terms that the source surely means, those inside longer terms included.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    means: BTreeSet<&'a str>,
}

impl<'a> TermUses<'a> {
    pub fn new(segment: &Segment<'_>, glossary: &'a Glossary, lang: &Lang) -> Self {
        let read = |passage: &Passage<'_, 'a>| {
            let form = |used: &Occurrence<'a>| (&*used.term.id, passage.text[used.range.clone()].to_owned(), used.kind);
            let is_meant = |used: &&Occurrence<'a>| {
                used.kind == OccurrenceKind::Linked
                    || used.is_nested
                    || !passage.lang.seems_no_noun(passage.text, &used.range)
            };
            let forms = passage.uses.iter().filter(|used| !used.is_nested).map(form).collect();
            (forms, passage.uses.iter().filter(is_meant).map(|used| &*used.term.id).collect())
        };
        let [(source_uses, means), (target_uses, _)] = segment.read_passages(glossary, lang, read);
        match segment.origin {
            SegmentOrigin::Term(_) => Self { means, ..Self::default() },
            _ => Self { source_uses, target_uses, means },
        }
    }
}

/// For each quiz, the ids of its options that are one paragraph.
pub fn option_groups<'a>(export: &Export<'a>) -> Vec<Vec<&'a str>> {
    let place = |segment: &'a Segment<'a>| match segment.origin {
        SegmentOrigin::Twin { index, text, .. } => Some(((index, text.source().span.start), &*segment.id)),
        _ => None,
    };
    let ids: HashMap<_, _> = export.rows.iter().filter_map(|row| place(row.segment)).collect();
    let mut groups = Vec::new();
    for page in &export.built.course.pages {
        let id = |choice: &Choice| match &choice.label[..] {
            [Block { kind: BlockKind::Paragraph(text), .. }] => {
                ids.get(&(page.index, text.source().span.start)).copied()
            }
            _ => None,
        };
        for block in page.lesson.all_blocks() {
            if let BlockKind::Quiz(quiz) = &block.kind {
                groups.push(quiz.choices.iter().filter_map(id).collect::<Vec<_>>());
            }
        }
    }
    groups.retain(|group| group.len() > 1);
    groups
}
