//! What a translator is told of each segment, in the same shape for every format.

use rayon::prelude::*;

use super::check_code::{CheckCode, printable};
use crate::build::Built;
use crate::course::{Page, Timestamp};
use crate::document::TextResolver;
use crate::language::{Lang, Locale};
use crate::lesson::{InlineKind, Lesson, Version};
use crate::source::Diagnostic;
use crate::translate::{Catalogue, ReviewState, Segment, SegmentOrigin, without_comments};

pub struct Export<'a> {
    pub built: &'a Built,
    pub catalogue: &'a Catalogue<'a>,
    /// Of the catalogue's language, which the course may not have yet.
    pub locale: Locale,
    /// The time of the record's last event.
    pub latest: Timestamp,
    pub rows: Vec<ExportRow<'a>>,
}

pub struct ExportRow<'a> {
    pub segment: &'a Segment<'a>,
    pub check: CheckCode,
    pub source: String,
    pub target: String,
    /// The heading that a twin stands under.
    pub section: String,
    /// Each `{{ value }}` as it is written, and as it reads in the target language.
    pub values: Vec<(String, String)>,
    /// The warnings that point into a twin.
    pub faults: Vec<&'a Diagnostic>,
}

impl<'a> Export<'a> {
    pub fn new(built: &'a Built, catalogue: &'a Catalogue<'a>, segments: &[&'a Segment<'a>]) -> Self {
        let locale = built.course.context.locale(&catalogue.lang, &mut Vec::new());
        let latest = built.course.context.review.record.latest(&catalogue.lang);
        let mut export = Self { built, catalogue, locale, latest, rows: Vec::new() };
        let indexes: Vec<_> =
            built.course.pages.par_iter().enumerate().map(|(index, _)| export.lesson_index(index)).collect();
        export.rows = segments.par_iter().map(|segment| export.row(segment, &indexes)).collect();
        export
    }

    pub fn lang(&self) -> &Lang {
        &self.catalogue.lang
    }

    pub fn source_lang(&self) -> &Lang {
        &self.built.course.context.settings.languages[0]
    }

    pub fn texts(&self, index: usize) -> TextResolver<'a> {
        let course = &*self.built.course;
        TextResolver { course, page: &course.pages[index], outputs: &self.built.pages[index].results.outputs }
    }

    /// The course's title in `lang`, or else in the source language.
    pub fn title(&self, lang: &Lang) -> String {
        let titles = &self.built.course.context.settings.title;
        printable(titles.get(lang).or(titles.get(self.source_lang())).map_or("wana", String::as_str))
    }

    /// The number and title of the lesson at `index`.
    pub fn lesson_name(&self, index: usize, lang: &Lang) -> String {
        let Page { number, lesson, .. } = &self.built.course.pages[index];
        let title = printable(&self.texts(index).plain(lesson.title.text.shown(lang)));
        number.as_ref().map_or(title.clone(), |number| format!("{number} {title}"))
    }

    fn lesson_index(&self, index: usize) -> LessonIndex<'a> {
        let texts = self.texts(index);
        let lesson = &texts.page.lesson;
        let sections = lesson.headings().skip(1).map(|heading| heading.text.source());
        let sections = sections.map(|heading| (heading.span.start, printable(&texts.plain(heading))));
        let faults = self.built.diagnostics.iter().filter_map(|fault| {
            let place = fault.place.as_ref().filter(|place| std::sync::Arc::ptr_eq(&place.file, &lesson.file))?;
            Some((place.span.start, fault))
        });
        let mut lesson_index = LessonIndex { sections: sections.collect(), faults: faults.collect() };
        lesson_index.sections.sort();
        lesson_index.faults.sort_by_key(|(start, _)| *start);
        lesson_index
    }

    fn row(&self, segment: &'a Segment<'a>, indexes: &[LessonIndex<'a>]) -> ExportRow<'a> {
        let check = CheckCode::of(self.catalogue, segment, self.latest);
        let SegmentOrigin::Twin { index, page, text } = segment.origin else {
            let [source, target] = [&segment.source, &segment.target].map(|text| printable(text));
            return ExportRow {
                segment,
                check,
                source,
                target,
                section: String::new(),
                values: Vec::new(),
                faults: Vec::new(),
            };
        };
        let (source, twin) = (text.source(), text.version(self.lang()));
        let LessonIndex { sections, faults } = &indexes[index];
        let section = sections[..sections.partition_point(|(start, _)| *start < source.span.start)].last();
        let faults = twin.into_iter().flat_map(|twin| {
            let later = &faults[faults.partition_point(|(start, _)| *start < twin.span.start)..];
            later.iter().take_while(|(start, _)| *start < twin.span.end).map(|(_, fault)| *fault)
        });
        let mut values: Vec<(String, String)> = Vec::new();
        for cell in twin.into_iter().chain([source]).flat_map(Version::values) {
            let written = format!("{{{{ {} }}}}", page.lesson.cells[cell].code.text().replace('\n', " "));
            let reading = self.built.pages[index].results.outputs[cell].text(&self.locale);
            if values.iter().all(|(known, _)| *known != written) {
                values.push((printable(&written), printable(reading.as_deref().unwrap_or("…"))));
            }
        }
        ExportRow {
            segment,
            check,
            source: as_sent(&page.lesson, source),
            target: twin.map(|twin| as_sent(&page.lesson, twin)).unwrap_or_default(),
            section: section.map(|(_, words)| words.clone()).unwrap_or_default(),
            values,
            faults: faults.collect(),
        }
    }

    /// Where a segment stands, in the words of `locale`.
    pub fn place(&self, row: &ExportRow<'_>, locale: &Locale) -> String {
        match &row.segment.origin {
            SegmentOrigin::Twin { index, .. } if row.section.is_empty() => self.lesson_name(*index, self.source_lang()),
            SegmentOrigin::Twin { index, .. } => {
                format!("{} › {}", self.lesson_name(*index, self.source_lang()), row.section)
            }
            origin => locale.word(&format!("desk.kind.{}", origin.kind())).to_owned(),
        }
    }

    /// One line for each value, term, change, fault and comment of a segment.
    pub fn notes(&self, row: &ExportRow<'_>, locale: &Locale) -> Vec<String> {
        let ExportRow { segment, values, faults, .. } = row;
        let mut notes: Vec<String> = values.iter().map(|(written, reading)| format!("{written} = {reading}")).collect();
        for term in &segment.terms {
            let Some(entry) = term.entries.get(self.lang()) else { continue };
            notes.extend(
                (!matches!(segment.origin, SegmentOrigin::Term(_)))
                    .then(|| format!("[[{}]] = {}", term.id, entry.term)),
            );
            notes.extend(
                (!entry.avoid.is_empty()).then(|| locale.say("desk.avoid", &[("forms", &locale.list(&entry.avoid))])),
            );
        }
        if let ReviewState::Stale(_, changes) = &segment.state {
            let before = |of: &str| locale.word(&format!("desk.change.{of}")).to_owned();
            notes
                .extend(changes.iter().map(|change| format!("{}: {} → {}", before(change.of), change.old, change.new)));
        }
        notes.extend(faults.iter().map(|fault| fault.message.to_string()));
        notes.extend(segment.comments.iter().map(|comment| format!("{}: {}", comment.by, comment.text)));
        notes.iter().map(|note| printable(note).replace('\n', " ")).collect()
    }
}

/// A lesson's section headings and warnings, each sorted by its offset in the file.
struct LessonIndex<'a> {
    sections: Vec<(usize, String)>,
    faults: Vec<(usize, &'a Diagnostic)>,
}

/// The Markdown without the author's comments, and on one line except that hard line breaks stay.
fn as_sent(lesson: &Lesson, version: &Version) -> String {
    let has_breaks = version.inlines.iter().any(|inline| matches!(inline.kind, InlineKind::LineBreak));
    let mut sent = String::with_capacity(version.markdown.len());
    for line in without_comments(lesson, version).split_inclusive('\n') {
        let is_break = has_breaks && (line.ends_with("\\\n") || line.ends_with("  \n"));
        sent.extend(if is_break || !line.ends_with('\n') { [line, ""] } else { [line.trim_ascii_end(), " "] });
    }
    printable(&sent)
}
