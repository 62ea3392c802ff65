//! What the desk's scripts are given. `templates/desk/page.js` describes the same types.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::Serialize;

use super::super::check_code::TextHash;
use super::super::export::{Export, ExportRow};
use super::terms::{DeskGrammar, DeskTerm, TermUses, option_groups};
use crate::course::Event;
use crate::html::inline_html;
use crate::language::{Direction, Lang};
use crate::lesson::{InlineKind, Layout, Version};
use crate::translate::{Change, ReviewState, SegmentOrigin, term_wording};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Desk<'a> {
    course: DeskCourse<'a>,
    /// The time of the record's last event, in milliseconds.
    latest: i64,
    /// The ids of the events that have come from reviewers' files.
    recorded: Vec<&'a str>,
    is_partial: bool,
    /// By a source language and a term, how the term reads in that language and in `lang`.
    wordings: BTreeMap<&'a Lang, BTreeMap<&'a str, [&'a str; 2]>>,
    first_terms: BTreeMap<&'a str, &'a str>,
    lang: &'a Lang,
    directions: BTreeMap<&'a Lang, Direction>,
    /// The languages that the desk itself can be shown in, with the default first.
    interfaces: Vec<Interface>,
    grammar: DeskGrammar,
    terms: Vec<DeskTerm<'a>>,
    /// The ids of the options of each quiz, no two of which may read the same.
    options: Vec<Vec<&'a str>>,
    segments: Vec<DeskSegment<'a>>,
}

/// Keeps this course's work apart from that of others, in a browser and in saved files.
#[derive(Serialize)]
struct DeskCourse<'a> {
    id: Option<&'a str>,
    title: String,
    /// The lowest hashes of its sources. They tell a course with no id when its title has changed.
    sample: Vec<String>,
}

impl<'a> DeskCourse<'a> {
    const SAMPLE_SIZE: usize = 64;

    fn new(export: &'a Export<'a>) -> Self {
        let course = &export.built.course;
        let (settings, from) = (&course.context.settings, export.source_lang());
        let sources = course.pages.iter().flat_map(|page| page.lesson.texts_in_file_order());
        let hashes: BTreeSet<String> = sources.map(|text| TextHash::of(&text.source().markdown).to_string()).collect();
        Self {
            id: settings.id.as_deref(),
            title: settings.title.get(from).cloned().unwrap_or_else(|| export.lesson_name(0, from)),
            sample: hashes.into_iter().take(Self::SAMPLE_SIZE).collect(),
        }
    }
}

#[derive(Serialize)]
struct Interface {
    lang: Lang,
    dir: Direction,
    name: String,
    zero: char,
    title: String,
    lessons: Vec<String>,
    words: BTreeMap<String, String>,
}

#[derive(Serialize, Default)]
#[serde(rename_all = "camelCase")]
struct DeskSegment<'a> {
    id: &'a str,
    check: String,
    kind: &'static str,
    state: &'static str,
    from: &'a str,
    source: &'a str,
    target: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    lesson: Option<usize>,
    #[serde(skip_serializing_if = "str::is_empty")]
    section: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    source_html: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target_html: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    terms: Vec<&'a str>,
    #[serde(flatten)]
    uses: TermUses<'a>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    values: &'a [(String, String)],
    /// Who approves it as it reads now, and on which day.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    approvals: Vec<(&'a str, String)>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    changes: &'a [Change],
    /// Each a rule and a message.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    faults: Vec<[&'a str; 2]>,
    /// Each a name and a text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<[&'a str; 2]>,
}

impl<'a> Desk<'a> {
    pub fn new(export: &'a Export<'a>) -> Self {
        let (course, lang) = (&export.built.course, export.lang());
        let context = &course.context;
        let mut languages = vec![lang.clone(), Lang::english()];
        languages.extend("ckb".parse().ok().filter(|kurdish| kurdish != lang && lang.primary() != "fa"));
        languages.dedup();
        languages.retain(|lang| context.templates.own_wording(lang, &mut Vec::new()).get("desk.save").is_some());
        let wordings = |from: &Lang| {
            let ids = context.glossary.terms().map(|term| &*term.id);
            ids.filter_map(|id| Some((id, term_wording(&context.glossary, id, from, lang)?))).collect()
        };
        let is_imported = |event: &&Event| event.lang == *lang && !event.sent.is_empty();
        let sources = export.rows.iter().map(|row| &row.segment.source_lang);
        Self {
            course: DeskCourse::new(export),
            is_partial: export.rows.len() < export.catalogue.segments.len(),
            wordings: sources.clone().collect::<BTreeSet<_>>().into_iter().map(|from| (from, wordings(from))).collect(),
            first_terms: context.review.record.first_terms(lang),
            latest: export.latest.millis(),
            recorded: context.review.record.events().filter(is_imported).map(|event| &*event.event).collect(),
            lang,
            directions: sources.chain([lang]).map(|lang| (lang, lang.direction())).collect(),
            interfaces: languages.into_iter().map(|lang| Interface::new(export, lang)).collect(),
            grammar: DeskGrammar::of(lang),
            terms: context.glossary.terms().map(|term| DeskTerm::new(term, export)).collect(),
            options: option_groups(export),
            segments: export.rows.par_iter().map(|row| DeskSegment::new(export, row)).collect(),
        }
    }
}

impl Interface {
    fn new(export: &Export<'_>, lang: Lang) -> Self {
        let course = &export.built.course;
        let locale = course.context.locale(&lang, &mut Vec::new());
        let words = locale
            .wording
            .iter()
            .filter_map(|(key, text)| Some((key.strip_prefix("desk.")?.to_owned(), text.to_owned())));
        Self {
            dir: lang.direction(),
            name: locale.word("language.name").to_owned(),
            zero: locale.digits.zero(),
            title: locale.plain(&export.title(&lang)).into_owned(),
            lessons: (0..course.pages.len())
                .map(|index| locale.plain(&export.lesson_name(index, &lang)).into_owned())
                .collect(),
            words: words.collect(),
            lang,
        }
    }
}

impl<'a> DeskSegment<'a> {
    fn new(export: &'a Export<'a>, row: &'a ExportRow<'a>) -> Self {
        let (segment, glossary) = (row.segment, &export.built.course.context.glossary);
        let common = Self {
            id: &segment.id,
            check: row.check.to_string(),
            kind: segment.origin.kind(),
            state: segment.state.name(),
            from: segment.source_lang.code(),
            source: &row.source,
            target: &row.target,
            section: &row.section,
            terms: segment.terms.iter().map(|term| &*term.id).collect(),
            uses: TermUses::new(segment, glossary, export.lang()),
            values: &row.values,
            approvals: segment.state.approvals().iter().map(|approval| (&*approval.by, approval.at.day())).collect(),
            changes: if let ReviewState::Stale(_, changes) = &segment.state { changes } else { &[] },
            faults: row
                .faults
                .iter()
                .map(|fault| [fault.rule.as_deref().unwrap_or_default(), &*fault.message])
                .collect(),
            comments: segment.comments.iter().map(|comment| [&*comment.by, &*comment.text]).collect(),
            ..Self::default()
        };
        let SegmentOrigin::Twin { index, text, .. } = segment.origin else { return common };
        let html = |version: &Version| {
            let texts = export.texts(index);
            let html = inline_html(texts.page, &texts.version(version));
            let is_plain = matches!(&version.inlines[..], [only] if matches!(only.kind, InlineKind::Text(_)));
            (!is_plain || html != version.markdown).then_some(html)
        };
        let twin = text.version(export.lang());
        Self {
            kind: match text.source().layout {
                Layout::Heading | Layout::Implied => "heading",
                Layout::Cell => "cell",
                Layout::Paragraph => "paragraph",
            },
            lesson: Some(index),
            source_html: html(text.source()),
            target_html: twin.and_then(html),
            ..common
        }
    }
}
