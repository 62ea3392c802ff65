//! Whether a translation says each term as the glossary does.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Occurrence, OccurrenceKind, PlainText};
use crate::course::{Glossary, Term};
use crate::language::{Lang, words};
use crate::lesson::{Block, BlockKind, ContainerKind, Lesson, Text};
use crate::source::{Diagnostic, SourceFile, Span};

/// Judging a doubtful use reads the whole text again, so only this many in one text are judged.
const MOST_JUDGED: usize = 100;

/// A source or a translation, with the terms that it uses.
pub struct Passage<'a, 'g> {
    pub lang: &'a Lang,
    pub text: &'a str,
    pub uses: Vec<Occurrence<'g>>,
    /// The ids of the terms in `uses`.
    terms: FxHashSet<&'g str>,
}

impl<'a, 'g> Passage<'a, 'g> {
    pub fn of(plain: &'a PlainText<'_>, glossary: &'g Glossary) -> Self {
        Self::new(&plain.text, &plain.version.lang, plain.uses(glossary))
    }

    pub fn plain(text: &'a str, lang: &'a Lang, glossary: &'g Glossary) -> Self {
        Self::new(text, lang, Occurrence::in_text(text, lang, glossary))
    }

    fn new(text: &'a str, lang: &'a Lang, uses: Vec<Occurrence<'g>>) -> Self {
        Self { lang, text, terms: uses.iter().map(|used| used.term.id.as_str()).collect(), uses }
    }

    fn has(&self, term: &Term) -> bool {
        self.terms.contains(term.id.as_str())
    }

    /// Whether `used` is part of an idiom, while other words here stand for its term.
    fn is_idiom(&self, used: &Occurrence<'_>) -> bool {
        let seems_idiom = |used: &Occurrence<'_>| self.lang.seems_idiom(self.text, &used.range);
        seems_idiom(used) && self.uses.iter().any(|other| other.is_of(used.term) && !seems_idiom(other))
    }

    /// Whether `twin` keeps the words of `used` on purpose: as an abbreviation, or in a longer quotation.
    fn is_quoted(&self, used: &Occurrence<'_>, twin: &str) -> bool {
        let Range { start, end } = used.range;
        let from = words(&self.text[..start]).last().map(|word| word.start..end);
        let to = words(&self.text[end..]).next().map(|word| start..end + word.end);
        let alone = Some(start..end).filter(|_| !self.text[start..end].contains(char::is_lowercase));
        [from, to, alone].into_iter().flatten().any(|quoted| twin.contains(&self.text[quoted]))
    }

    /// Every meaning of the words of `used`: two terms may share a word in one language.
    fn meanings_of(&self, used: &Occurrence<'_>) -> impl Iterator<Item = &Occurrence<'g>> {
        let first = self.uses.partition_point(|other| other.range.start < used.range.start);
        let same_start = self.uses[first..].iter().take_while(|other| other.range.start == used.range.start);
        same_start.filter(|other| other.range == used.range && !other.is_nested)
    }

    /// The avoided forms in this text. Only terms that `other`, its source or its translation, also uses count.
    pub fn avoided(&self, other: &Passage<'_, '_>) -> impl Iterator<Item = &Occurrence<'g>> {
        let is_avoided = move |used: &&Occurrence<'_>| {
            let is_another_term =
                |meaning: &Occurrence<'_>| meaning.kind != OccurrenceKind::Avoided && other.has(meaning.term);
            used.kind == OccurrenceKind::Avoided
                && !used.is_nested
                && other.has(used.term)
                && !self.meanings_of(used).any(is_another_term)
        };
        self.uses.iter().filter(is_avoided).take(MOST_JUDGED).filter(|used| !self.is_idiom(used))
    }

    /// The first use of each term here that `twin` has in no form.
    fn dropped(&self, twin: &Passage<'_, '_>) -> Vec<&Occurrence<'g>> {
        // Where the endings are unknown, a term that is not found may only be inflected.
        if twin.lang.suffixes().is_empty() {
            return Vec::new();
        }
        let is_dropped = |used: &&Occurrence<'_>| {
            !used.is_nested
                && !self.meanings_of(used).any(|meaning| twin.has(meaning.term))
                && used.term.entries.contains_key(twin.lang)
        };
        let is_meant = |used: &&Occurrence<'_>| {
            used.kind == OccurrenceKind::Linked
                || !(self.lang.seems_no_noun(self.text, &used.range) || self.is_quoted(used, twin.text))
        };
        let mut seen = FxHashSet::default();
        let dropped = self.uses.iter().filter(is_dropped).take(MOST_JUDGED).filter(is_meant);
        dropped.filter(|used| seen.insert(&used.term.id)).collect()
    }
}

/// The `references` blocks of a lesson. A citation keeps the language and the terms of the work that it names.
pub struct Citations<'a>(Vec<&'a Span>);

impl<'a> Citations<'a> {
    pub fn of(lesson: &'a Lesson) -> Self {
        let is_references =
            |block: &&Block| matches!(&block.kind, BlockKind::Container(it) if it.kind == ContainerKind::References);
        Self(lesson.all_blocks().filter(is_references).map(|block| &block.span).collect())
    }

    pub fn hold(&self, text: &Text) -> bool {
        self.0.iter().any(|span| span.contains(&text.source().span.start))
    }
}

/// A warning about `term`.
pub struct TermFault<'g> {
    pub term: &'g Term,
    pub warning: Diagnostic,
}

/// The faults of a twin against its source. Both stand in `file`.
pub fn term_faults<'g>(
    [source, twin]: [&PlainText<'_>; 2],
    glossary: &'g Glossary,
    file: &Arc<SourceFile>,
) -> Vec<TermFault<'g>> {
    let from = Passage::of(source, glossary);
    if from.uses.is_empty() {
        return Vec::new();
    }
    let to = Passage::of(twin, glossary);
    let mut faults = Vec::new();
    for (plain, side, other) in [(twin, &to, &from), (source, &from, &to)] {
        faults.extend(side.avoided(other).map(|used| TermFault {
            term: used.term,
            warning: avoided_warning(side, used).at(file, plain.span(&used.range, file)),
        }));
    }
    for used in from.dropped(&to) {
        // An avoided word inside a phrase is why the phrase is not found.
        let is_inside = |inner: &&Occurrence<'_>| used.range.contains(&inner.range.start);
        if from.uses.iter().filter(is_inside).any(|inner| faults.iter().any(|fault| inner.is_of(fault.term))) {
            continue;
        }
        let (id, lang) = (&used.term.id, to.lang);
        let message = format!("this twin lacks the term `{id}`, which is `{}`", used.term.entries[lang].term);
        let warning = Diagnostic::warning("missing-term", message)
            .at(file, twin.version.span.clone())
            .see(file.place(source.span(&used.range, file)), "the source uses it here")
            .hint(format!(
                "if the twin has it in another form, add that to `{lang}.forms` under `[{id}]` in glossary.toml"
            ));
        faults.push(TermFault { term: used.term, warning });
    }
    faults
}

pub fn avoided_warning(passage: &Passage<'_, '_>, used: &Occurrence<'_>) -> Diagnostic {
    let message = format!("`{}` is an avoided form of the term `{}`", &passage.text[used.range.clone()], used.term.id);
    Diagnostic::warning("avoided-term", message)
        .hint(format!("the glossary has `{}`", used.term.shown(passage.lang).1.term))
}
