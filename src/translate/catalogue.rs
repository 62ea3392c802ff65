//! Every segment of one language.

use std::collections::{BTreeSet, HashMap};

use rayon::prelude::*;

use super::locator::{Locator, SeenSegment};
use super::passages::without_placeholders;
use super::resolver::{Pair, StateResolver};
use super::{Neighbours, TextHash};
use super::{Occurrence, OccurrenceKind, PlainText, ReviewState, Segment, SegmentOrigin};
use crate::course::{Course, Event, Page, Term, is_foreign_word};
use crate::language::Lang;
use crate::lesson::Text;

pub struct Catalogue<'a> {
    pub course: &'a Course,
    pub lang: Lang,
    /// The title, the glossary, the names, the lessons in reading order, and then the wording.
    pub segments: Vec<Segment<'a>>,
    /// Comments on text that is no longer there.
    pub orphaned_comments: Vec<&'a Event>,
    locator: Locator,
}

impl<'a> Catalogue<'a> {
    /// A language that no lesson has yet gets the lessons that name no `languages` of their own.
    pub fn new(course: &'a Course, lang: &Lang) -> Self {
        let is_new = !course.has_language(lang);
        let is_translated = |(_, page): &(usize, &Page)| {
            page.lesson.languages[1..].contains(lang) || (is_new && page.lesson.front.languages.is_none())
        };
        let pages = course.pages.par_iter().enumerate().filter(is_translated);
        let mut segments = shared_segments(course, lang);
        segments.par_extend(pages.flat_map_iter(|(index, page)| twin_segments(course, index, page, lang)));
        segments.extend(wording_segments(course, lang));
        let locator = Locator::new(&segments, lang);
        let mut catalogue = Self { course, lang: lang.clone(), segments, orphaned_comments: Vec::new(), locator };
        for comment in course.context.review.record.open_comments(lang) {
            match catalogue.subject_of(comment) {
                Some(at) => catalogue.segments[at].comments.push(comment),
                None => catalogue.orphaned_comments.push(comment),
            }
        }
        catalogue
    }

    /// The languages that the course, or any lesson, is translated into.
    pub fn languages(course: &Course) -> Vec<Lang> {
        let is_target = |lang: &&Lang| {
            course.context.settings.languages[1..].contains(lang)
                || course.pages.iter().any(|page| page.lesson.languages[1..].contains(lang))
        };
        course.locales.iter().map(|locale| &locale.lang).filter(is_target).cloned().collect()
    }

    /// The segment that was `seen`, wherever it stands now.
    pub fn find(&self, seen: &SeenSegment<'_>) -> Option<&Segment<'a>> {
        self.locator.find(&self.segments, seen).map(|at| &self.segments[at])
    }

    /// `None` unless `segment` is a twin.
    pub fn neighbours(&self, segment: &Segment<'_>) -> Option<Neighbours> {
        self.locator.neighbours(&segment.id)
    }

    fn subject_of(&self, Event { id, source, target, near, .. }: &Event) -> Option<usize> {
        let (source_hash, targets) = (TextHash::of(source), &[TextHash::of(target)]);
        self.locator.find(&self.segments, &SeenSegment { id, source_hash, source, targets, near: near.parse().ok() })
    }
}

fn twin_segments<'a>(course: &'a Course, index: usize, page: &'a Page, lang: &Lang) -> Vec<Segment<'a>> {
    let source_lang = page.lesson.source_language();
    let mut repeats: HashMap<String, usize> = HashMap::new();
    let segment = |(text, Pair { source, target }, state): (&'a Text, Pair<'_>, ReviewState<'a>)| {
        let origin = SegmentOrigin::Twin { index, page, text };
        let mut id = origin.id(&source);
        let count = *repeats.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1);
        if count > 1 {
            id = format!("{id}-{count}");
        }
        let glossary = &course.context.glossary;
        let uses = |version| PlainText::new(version, glossary).uses(glossary);
        let linked = text.version(lang).into_iter().flat_map(uses).filter(|used| used.kind == OccurrenceKind::Linked);
        let terms = terms_of(uses(text.source()).into_iter().chain(linked));
        let (source, target) = (source.into_owned(), target.into_owned());
        Segment { id, origin, source_lang: source_lang.clone(), source, target, terms, state, comments: Vec::new() }
    };
    StateResolver { context: &course.context, source_lang, lang }.twins(page).into_iter().map(segment).collect()
}

fn terms_of<'a>(uses: impl Iterator<Item = Occurrence<'a>>) -> Vec<&'a Term> {
    let mut terms: Vec<&Term> = uses.filter(|used| !used.is_nested).map(|used| used.term).collect();
    terms.sort_by_key(|term| &term.id);
    terms.dedup_by_key(|term| &term.id);
    terms
}

/// The title, the glossary, and the names of `names.toml` and of cells.
fn shared_segments<'a>(course: &'a Course, lang: &Lang) -> Vec<Segment<'a>> {
    let context = &*course.context;
    let from = &context.settings.languages[0];
    let mut segments = Vec::new();
    if from == lang {
        return segments;
    }
    let mut add = |origin, source: Option<&str>, target: Option<&String>| {
        segments.extend(entry_segment(
            course,
            origin,
            [from, lang],
            source.unwrap_or_default(),
            target.map(|text| &**text),
        ));
    };
    add(SegmentOrigin::Title, context.settings.title.get(from).map(|title| &**title), context.settings.title.get(lang));
    for term in context.glossary.terms() {
        let (source, target) = (term.shown(from).1, term.entries.get(lang));
        add(SegmentOrigin::Term(term), Some(&source.term), target.map(|entry| &entry.term));
        add(SegmentOrigin::Definition(term), Some(&source.definition), target.map(|entry| &entry.definition));
    }
    let (names, labels) = (&context.names.names, course.labels.get());
    let needed = labels.into_iter().flatten();
    let needed = needed.filter(|(name, label)| is_foreign_word(name, from, lang) || label.written.contains_key(lang));
    for name in names.keys().chain(needed.map(|(name, _)| name)).collect::<BTreeSet<_>>() {
        let named = |lang| names.get(name)?.get(lang).filter(|text| !text.trim().is_empty());
        let reading = |lang| named(lang).or_else(|| labels?.get(name)?.written.get(lang));
        add(SegmentOrigin::Name(name), Some(reading(from).unwrap_or(name)), reading(lang));
    }
    segments
}

fn wording_segments<'a>(course: &'a Course, lang: &Lang) -> Vec<Segment<'a>> {
    let english = Lang::english();
    // The course has reported the faults of the wording that it uses.
    let [source, target] = [&english, lang].map(|lang| course.context.templates.own_wording(lang, &mut Vec::new()));
    let segment = |(key, text): (&str, &str)| {
        entry_segment(course, SegmentOrigin::Wording(key.to_owned()), [&english, lang], text, target.get(key))
    };
    source.iter().filter(|_| *lang != english).filter_map(segment).collect()
}

fn entry_segment<'a>(
    course: &'a Course,
    origin: SegmentOrigin<'a>,
    [source_lang, lang]: [&Lang; 2],
    source: &str,
    target: Option<&str>,
) -> Option<Segment<'a>> {
    let target = target.filter(|text| !text.trim().is_empty()).unwrap_or_default();
    let id = (!source.trim().is_empty()).then(|| origin.id(source))?;
    let state = StateResolver { context: &course.context, source_lang, lang }
        .entry(&id, &Pair { source: source.into(), target: target.into() });
    let terms = match origin {
        SegmentOrigin::Term(term) => vec![term],
        _ => terms_of(
            Occurrence::in_text(&without_placeholders(source), source_lang, &course.context.glossary).into_iter(),
        ),
    };
    let (source, target) = (source.to_owned(), target.to_owned());
    Some(Segment { id, origin, source_lang: source_lang.clone(), source, target, terms, state, comments: Vec::new() })
}
