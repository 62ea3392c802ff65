//! The course as it will be: its edited files, and all of it read again from them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::entries;
use super::request::{ChangeRequest, Refusals};
use crate::check;
use crate::course::{Context, Course, Drafts, Page, Parsed};
use crate::disk::Replacement;
use crate::language::Lang;
use crate::lesson::Lesson;
use crate::source::{Diagnostic, Span};
use crate::translate::edit::{Rewritten, TwinChange, rewrite_twins};
use crate::translate::{Catalogue, SegmentOrigin, author_comments};
use crate::view::CellOutput;

pub(super) struct EditedCourse {
    pub course: Course,
    pub files: Vec<Replacement>,
    pub adds_language: bool,
}

/// The changes to one lesson, each with the index of its request.
type LessonChanges<'a> = Vec<(usize, TwinChange<'a>)>;

impl EditedCourse {
    pub fn new(
        catalogue: &Catalogue<'_>,
        requests: &[ChangeRequest<'_>],
    ) -> Result<Result<Self, Refusals>, Diagnostic> {
        let Catalogue { course, lang, .. } = catalogue;
        let is_new = !course.has_language(lang);
        let adds_language = is_new && requests.iter().any(|request| request.target.is_some());
        let mut files = match entries::files(catalogue, requests, adds_language)? {
            Ok(files) => files,
            Err(refusals) => return Ok(Err(refusals)),
        };
        let mut diagnostics = Vec::new();
        let context = Context::read_after(&course.context.root, &files, &mut diagnostics);
        let (markdowns, refusals): (Vec<_>, Vec<_>) = requests.iter().map(|request| markdown(request, lang)).unzip();
        let refusals: Refusals =
            refusals.into_iter().enumerate().filter_map(|(at, reason)| Some((at, reason?))).collect();
        if !refusals.is_empty() {
            return Ok(Err(refusals));
        }
        let changes = twin_changes(requests, &markdowns);
        let rewrite = |(index, page)| rewrite(&context, page, lang, changes.get(&index), adds_language);
        let (mut parsed, mut refusals) = (Vec::new(), Vec::new());
        for (page, rewritten) in
            course.pages.iter().zip(course.pages.par_iter().enumerate().map(rewrite).collect::<Vec<_>>())
        {
            match rewritten {
                Ok((lesson, file)) => {
                    parsed.push(Parsed {
                        location: page.location.clone(),
                        lesson: Some(lesson),
                        diagnostics: Vec::new(),
                    });
                    files.extend(file);
                }
                Err(refused) => refusals.extend(refused),
            }
        }
        if !refusals.is_empty() {
            return Ok(Err(refusals));
        }
        let edited = Course::assemble(Arc::new(context), parsed, Drafts::Hidden, &mut diagnostics);
        edited.labels.get_or_init(|| course.labels.get().cloned().unwrap_or_default());
        if let Some(error) = diagnostics.into_iter().find(Diagnostic::is_error) {
            return Err(error);
        }
        let broken =
            |index| new_errors([course, &edited], index, requests, changes.get(&index).map_or(&[], Vec::as_slice));
        let refusals: Refusals = (0..course.pages.len()).into_par_iter().flat_map_iter(broken).collect();
        Ok(if refusals.is_empty() { Ok(Self { course: edited, files, adds_language }) } else { Err(refusals) })
    }
}

/// The new twin with the author's comments from the old one, which the reviewer was not sent. Then why it is refused.
fn markdown<'a>(request: &ChangeRequest<'a>, lang: &Lang) -> (Option<Cow<'a, str>>, Option<String>) {
    let (SegmentOrigin::Twin { page, text, .. }, Some(target)) = (&request.segment.origin, request.target) else {
        return (None, None);
    };
    let comments = text.version(lang).map(|twin| author_comments(&page.lesson, twin)).unwrap_or_default();
    match (&comments[..], target.trim()) {
        ([], _) => (Some(target.into()), None),
        (_, "") => (None, Some("is empty, and removing the twin would remove your comment in it".to_owned())),
        (comments, words) => (Some(format!("{words} {}", comments.join(" ")).into()), None),
    }
}

/// By the index of the lesson.
fn twin_changes<'a>(
    requests: &[ChangeRequest<'a>],
    markdowns: &'a [Option<Cow<'a, str>>],
) -> BTreeMap<usize, LessonChanges<'a>> {
    let mut changes: BTreeMap<usize, LessonChanges<'a>> = BTreeMap::new();
    for (request, (ChangeRequest { segment, .. }, markdown)) in requests.iter().zip(markdowns).enumerate() {
        if let (SegmentOrigin::Twin { index, text, .. }, Some(markdown)) = (&segment.origin, markdown.as_deref()) {
            changes.entry(*index).or_default().push((request, TwinChange { text, markdown }));
        }
    }
    changes
}

fn rewrite(
    context: &Context,
    page: &Page,
    lang: &Lang,
    changes: Option<&LessonChanges<'_>>,
    adds_language: bool,
) -> Result<(Arc<Lesson>, Option<Replacement>), Refusals> {
    let old = &page.lesson;
    let Some(changes) = changes else {
        let again = || Arc::new(context.parse_lesson(&old.file, &mut Vec::new()));
        return Ok((if adds_language { again() } else { Arc::clone(old) }, None));
    };
    let (requests, changes): (Vec<usize>, Vec<TwinChange<'_>>) = changes.iter().copied().unzip();
    match rewrite_twins(context, old, lang, &changes) {
        Ok(Rewritten { bytes, lesson }) => Ok((Arc::new(lesson), Some(Replacement::of(&old.file, bytes)))),
        Err(refused) => Err(refused.into_iter().map(|(at, refusal)| (requests[at], refusal.to_string())).collect()),
    }
}

/// The requests that give the lesson at `index` an error which a build would stop at, such as an unknown term.
fn new_errors(
    [old, new]: [&Course; 2],
    index: usize,
    requests: &[ChangeRequest<'_>],
    changes: &[(usize, TwinChange<'_>)],
) -> Refusals {
    let errors = |course: &Course| {
        let page = &course.pages[index];
        let found = check::page(course, page, &vec![CellOutput::NotRun; page.lesson.cells.len()]).diagnostics;
        found.into_iter().filter(Diagnostic::is_error).collect::<Vec<_>>()
    };
    let mut added = errors(new);
    for known in if added.is_empty() { Vec::new() } else { errors(old) } {
        added.iter().position(|error| error.message == known.message).map(|at| added.remove(at));
    }
    let mut refusals = Vec::new();
    for error in added {
        let places = error.place.iter().chain(error.related.iter().map(|(place, _)| place));
        let sources = sources_at(
            [old, new].map(|course| &*course.pages[index].lesson),
            &places.map(|place| &place.span).collect::<Vec<_>>(),
        );
        let twins = changes.iter().filter(|(_, change)| sources.contains(&change.text.source().span.start));
        let mut blamed: Vec<usize> = twins.map(|(request, _)| *request).collect();
        if blamed.is_empty() {
            // A term or a name may make two options read the same.
            let is_cause =
                |request: &ChangeRequest<'_>| request.target.is_some_and(|words| error.message.contains(words.trim()));
            blamed.extend(
                (0..requests.len())
                    .filter(|&at| is_cause(&requests[at]) && requests[at].segment.origin.page().is_none()),
            );
        }
        if blamed.is_empty() {
            blamed.extend(changes.iter().map(|(request, _)| *request));
        }
        let hint = error.hint.as_ref().map(|hint| format!(" ({hint})")).unwrap_or_default();
        refusals.extend(
            blamed.into_iter().map(|request| (request, format!("would stop the build: {}{hint}", error.message))),
        );
    }
    refusals
}

/// Finds the texts of the new lesson that `spans` overlap, and gives where each starts in the old lesson.
fn sources_at(lessons: [&Lesson; 2], spans: &[&Span]) -> Vec<usize> {
    let [old, new] = lessons.map(Lesson::texts_in_file_order);
    let is_touched = |span: &Span| spans.iter().any(|other| other.start < span.end && span.start < other.end);
    let touched =
        old.into_iter().zip(new).filter(|(_, new)| new.versions.iter().any(|version| is_touched(&version.span)));
    touched.map(|(old, _)| old.source().span.start).collect()
}
