//! How the whole course uses each term, for `wana terms`.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

use super::{Citations, OccurrenceKind, PlainText, term_faults};
use crate::course::{Course, Page, Term};
use crate::language::Lang;
use crate::lesson::{Block, InlineKind};
use crate::source::{Diagnostic, Span};

#[derive(Debug, Serialize)]
pub struct Usage<'a> {
    pub terms: Vec<TermUsage<'a>>,
    /// The ids of the terms that no lesson has in any language.
    pub unused: Vec<&'a str>,
    /// The ids that lessons name and the glossary lacks, each with its places as `path:line:column`.
    pub undefined: BTreeMap<&'a str, Vec<String>>,
}

#[derive(Debug, Serialize)]
pub struct TermUsage<'a> {
    pub id: &'a str,
    pub languages: BTreeMap<&'a Lang, InLanguage<'a>>,
    /// The course's languages in which the glossary has no definition of it.
    pub lacks_definition: Vec<&'a Lang>,
    /// Waived faults are left out.
    pub faults: Vec<Diagnostic>,
}

#[derive(Debug, Default, Serialize)]
pub struct InLanguage<'a> {
    pub term: Option<&'a str>,
    pub count: usize,
    /// The most frequent first.
    pub forms: Vec<FormUsage>,
    /// In reading order.
    pub lessons: Vec<LessonUsage<'a>>,
}

#[derive(Debug, Serialize)]
pub struct FormUsage {
    pub form: String,
    pub count: usize,
    pub avoided: bool,
}

#[derive(Debug, Serialize)]
pub struct LessonUsage<'a> {
    /// The path under `lessons`.
    pub path: &'a str,
    pub count: usize,
    /// How many of `count` are in an avoided form.
    pub avoided: usize,
}

/// One lesson's uses of terms, and its faults.
#[derive(Default)]
struct Tally<'a> {
    /// By term, language, form, and whether that is avoided.
    forms: BTreeMap<(&'a str, &'a Lang, String, bool), usize>,
    faults: Vec<(&'a Term, Diagnostic)>,
    unknown: Vec<(&'a str, &'a Span)>,
}

impl<'a> Usage<'a> {
    pub fn of(course: &'a Course) -> Self {
        let start = |term: &'a Term| (term.id.as_str(), TermUsage::new(term, &course.context.settings.languages));
        let mut terms: BTreeMap<&str, TermUsage<'_>> = course.context.glossary.terms().map(start).collect();
        let mut undefined: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        let tallies: Vec<Tally<'_>> = course.pages.par_iter().map(|page| Tally::of(course, page)).collect();
        for (page, tally) in course.pages.iter().zip(tallies) {
            for ((id, lang, form, avoided), count) in tally.forms {
                let Some(term) = terms.get_mut(id) else { continue };
                term.languages.entry(lang).or_default().add(page, FormUsage { form, count, avoided });
            }
            for (term, fault) in tally.faults {
                terms.entry(&term.id).and_modify(|term| term.faults.push(fault));
            }
            for (id, span) in tally.unknown {
                undefined.entry(id).or_default().push(page.lesson.file.place(span.clone()).to_string());
            }
        }
        let mut terms: Vec<TermUsage<'_>> = terms.into_values().collect();
        for language in terms.iter_mut().flat_map(|term| term.languages.values_mut()) {
            language.forms.sort_by(|one, other| (other.count, &one.form).cmp(&(one.count, &other.form)));
        }
        let unused = terms.iter().filter(|term| term.is_unused()).map(|term| term.id).collect();
        Self { terms, unused, undefined }
    }
}

impl<'a> TermUsage<'a> {
    fn new(term: &'a Term, languages: &'a [Lang]) -> Self {
        let is_undefined = |lang: &&Lang| term.entries.get(lang).is_none_or(|entry| entry.definition.trim().is_empty());
        let entries = term.entries.iter();
        Self {
            id: &term.id,
            languages: entries
                .map(|(lang, entry)| (lang, InLanguage { term: Some(&entry.term), ..InLanguage::default() }))
                .collect(),
            lacks_definition: languages.iter().filter(is_undefined).collect(),
            faults: Vec::new(),
        }
    }

    pub fn is_unused(&self) -> bool {
        self.languages.values().all(|language| language.count == 0)
    }
}

impl<'a> InLanguage<'a> {
    fn add(&mut self, page: &'a Page, found: FormUsage) {
        self.count += found.count;
        let (path, count, avoided) = (&*page.location.path, found.count, if found.avoided { found.count } else { 0 });
        match self.lessons.last_mut().filter(|last| last.path == path) {
            Some(last) => (last.count, last.avoided) = (last.count + count, last.avoided + avoided),
            None => self.lessons.push(LessonUsage { path, count, avoided }),
        }
        match self.forms.iter_mut().find(|known| known.form == found.form) {
            Some(known) => known.count += count,
            None => self.forms.push(found),
        }
    }
}

impl<'a> Tally<'a> {
    fn of(course: &'a Course, page: &'a Page) -> Self {
        let (lesson, glossary) = (&page.lesson, &course.context.glossary);
        let mut tally = Self::default();
        let citations = Citations::of(lesson);
        for text in lesson.texts() {
            let plain_texts: Vec<PlainText<'a>> =
                text.versions.iter().map(|version| PlainText::new(version, glossary)).collect();
            for plain in &plain_texts {
                for used in plain.uses(glossary).into_iter().filter(|used| !used.is_nested) {
                    tally.count(used.term, &plain.version.lang, &plain.text[used.range], used.kind);
                }
                tally.unknown.extend(plain.pieces().filter_map(|(inline, _)| match &inline.kind {
                    InlineKind::Term(link) if glossary.get(&link.id).is_none() => Some((&*link.id, &inline.span)),
                    _ => None,
                }));
            }
            let twins = plain_texts[1..].iter().filter(|_| !citations.hold(text));
            let faults = twins.flat_map(|twin| term_faults([&plain_texts[0], twin], glossary, &lesson.file));
            tally.faults.extend(
                faults.filter(|fault| !lesson.waives_own(&fault.warning)).map(|fault| (fault.term, fault.warning)),
            );
        }
        for id in lesson.all_blocks().filter_map(Block::defined_term) {
            let Some(term) = glossary.get(&id.value) else {
                tally.unknown.push((&id.value, &id.span));
                continue;
            };
            for (lang, entry) in term.entries.iter().filter(|(lang, _)| lesson.languages.contains(lang)) {
                tally.count(term, lang, &entry.term, OccurrenceKind::Linked);
            }
        }
        tally
    }

    fn count(&mut self, term: &'a Term, lang: &'a Lang, words: &str, kind: OccurrenceKind) {
        // A capital that only starts a sentence makes no new form.
        let has_capitals = term.shown(lang).1.term.contains(char::is_uppercase) || !words.contains(char::is_lowercase);
        let form = if has_capitals { words.to_owned() } else { words.to_lowercase() };
        *self.forms.entry((&term.id, lang, form, kind == OccurrenceKind::Avoided)).or_default() += 1;
    }
}
