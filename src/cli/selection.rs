//! The options that narrow `wana translations` to a language, lessons or terms.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Status, report};
use crate::course::{Course, Page, Term};
use crate::disk::{real_path, spelled_on_disk};
use crate::language::Lang;
use crate::source::{Diagnostic, did_you_mean};
use crate::translate::{Catalogue, Passage, Segment, SegmentOrigin, defined_terms};

#[derive(clap::Args)]
pub struct SelectionArgs {
    /// Only this language
    #[arg(long, value_name = "CODE")]
    lang: Option<Lang>,
    #[command(flatten)]
    scope: ScopeArgs,
}

#[derive(clap::Args)]
pub struct ScopeArgs {
    /// Only the twins of this lesson, and the definitions that it shows; may be repeated
    #[arg(long, value_name = "FILE")]
    lesson: Vec<PathBuf>,
    /// Only this term's entry, and the texts that use it; may be repeated
    #[arg(long, value_name = "ID")]
    term: Vec<String>,
}

pub struct Selection<'a> {
    pub catalogues: Vec<Catalogue<'a>>,
    pages: Vec<&'a Page>,
    /// The terms that `pages` define.
    defined: Vec<&'a Term>,
    terms: Vec<&'a Term>,
}

impl SelectionArgs {
    pub fn select<'a>(&self, course: &'a Course) -> Result<Selection<'a>, Status> {
        self.resolve(course).map_err(|error| report::wrong_call(&error))
    }

    fn resolve<'a>(&self, course: &'a Course) -> Result<Selection<'a>, Diagnostic> {
        let mut languages = Catalogue::languages(course);
        if let Some(lang) = &self.lang {
            languages = vec![among(lang, &languages)?.clone()];
        }
        self.scope.resolve(course, &languages)
    }
}

impl ScopeArgs {
    /// `lang` need not be a language of the course yet.
    pub fn select<'a>(&self, course: &'a Course, lang: &Lang) -> Result<Selection<'a>, Status> {
        self.resolve(course, std::slice::from_ref(lang)).map_err(|error| report::wrong_call(&error))
    }

    fn resolve<'a>(&self, course: &'a Course, languages: &[Lang]) -> Result<Selection<'a>, Diagnostic> {
        let pages = self.lesson.iter().map(|file| page(course, file).map(|index| &course.pages[index]));
        let pages: Vec<&Page> = pages.collect::<Result<_, _>>()?;
        Ok(Selection {
            terms: self.term.iter().map(|id| term(course, id)).collect::<Result<_, _>>()?,
            defined: pages.iter().flat_map(|page| defined_terms(&course.context, page)).collect(),
            catalogues: languages.iter().map(|lang| Catalogue::new(course, lang)).collect(),
            pages,
        })
    }
}

impl<'a> Selection<'a> {
    pub fn is_whole(&self) -> bool {
        self.pages.is_empty() && self.terms.is_empty()
    }

    pub fn segments<'s>(&self, catalogue: &'s Catalogue<'a>) -> impl Iterator<Item = &'s Segment<'a>> {
        catalogue.segments.iter().filter(|segment| self.holds(segment))
    }

    /// What a translator needs of `catalogue`. Beyond [`segments`](Self::segments), that is the terms and names that
    /// the lessons show, and every text that a change to the terms would touch.
    pub fn for_translator<'s>(&self, catalogue: &'s Catalogue<'a>) -> Vec<&'s Segment<'a>> {
        let Catalogue { course, lang, segments, .. } = catalogue;
        let is_chosen = |index: &usize| self.pages.iter().any(|page| page.index == *index);
        let twins = segments.iter().filter(|segment| segment.origin.page().is_some_and(|page| is_chosen(&page.index)));
        let used: HashSet<&str> = twins.flat_map(|segment| &segment.terms).map(|term| &*term.id).collect();
        let is_defined = |term: &Term| self.defined.iter().any(|other| other.id == term.id);
        let in_lessons = |segment: &Segment<'_>| match &segment.origin {
            SegmentOrigin::Twin { index, .. } => is_chosen(index),
            SegmentOrigin::Term(term) => used.contains(&*term.id) || is_defined(term),
            SegmentOrigin::Definition(term) => is_defined(term),
            SegmentOrigin::Name(name) => course
                .labels
                .get()
                .and_then(|labels| labels.get(*name))
                .is_some_and(|it| it.pages.iter().any(is_chosen)),
            _ => false,
        };
        let has_term = |segment: &Segment<'_>, term: &Term| {
            let is_in = |passage: &Passage<'_, '_>| passage.uses.iter().any(|used| used.is_of(term));
            matches!(segment.origin, SegmentOrigin::Term(own) | SegmentOrigin::Definition(own) if own.id == term.id)
                || term.entries.get(lang).is_some_and(|entry| segment.target.contains(&entry.term))
                || segment.read_passages(&course.context.glossary, lang, is_in).contains(&true)
        };
        let is_needed = |segment: &&Segment<'a>| {
            (self.pages.is_empty() || in_lessons(segment))
                && (self.terms.is_empty() || self.terms.iter().any(|term| has_term(segment, term)))
        };
        segments.iter().filter(is_needed).collect()
    }

    fn holds(&self, segment: &Segment<'_>) -> bool {
        let is_among = |term: &Term, terms: &[&Term]| terms.iter().any(|other| other.id == term.id);
        let (in_lessons, is_entry) = match segment.origin {
            SegmentOrigin::Twin { page, .. } => (self.pages.iter().any(|other| other.location == page.location), false),
            SegmentOrigin::Term(term) | SegmentOrigin::Definition(term) => {
                (is_among(term, &self.defined), is_among(term, &self.terms))
            }
            _ => (false, false),
        };
        let uses_term = || segment.terms.iter().any(|term| is_among(term, &self.terms));
        (self.pages.is_empty() || in_lessons) && (self.terms.is_empty() || is_entry || uses_term())
    }
}

pub fn among<'a>(lang: &'a Lang, known: &[Lang]) -> Result<&'a Lang, Diagnostic> {
    let codes: Vec<&str> = known.iter().map(Lang::code).collect();
    let hint = (!codes.is_empty()).then(|| format!("choose from {}", codes.join(", ")));
    let error = || Diagnostic::error(format!("the course has no translation into `{lang}`")).maybe_hint(hint);
    known.contains(lang).then_some(lang).ok_or_else(error)
}

pub fn term<'a>(course: &'a Course, id: &str) -> Result<&'a Term, Diagnostic> {
    let glossary = &course.context.glossary;
    glossary
        .get(id)
        .ok_or_else(|| Diagnostic::error(format!("`{id}` is not in the glossary")).maybe_hint(glossary.suggest(id)))
}

/// The index of the lesson at `file`, which is named from the current folder, from the course's or from its `lessons`.
/// Failing that, it is the only lesson whose path ends so.
pub fn page(course: &Course, file: &Path) -> Result<usize, Diagnostic> {
    let paths: Vec<&Path> = course.pages.iter().map(|page| page.lesson.file.path()).collect();
    let meant = [file.to_owned(), course.context.root.join(file), course.context.lessons_folder().join(file)];
    let real: Vec<PathBuf> = paths.iter().map(|path| real_path(path)).collect();
    if let Some(index) = meant
        .iter()
        .map(|path| real_path(&spelled_on_disk(path)))
        .find_map(|meant| real.iter().position(|path| *path == meant))
    {
        return Ok(index);
    }
    let unknown = Diagnostic::error(format!("{} is not a published lesson of this course", file.display()));
    if meant.iter().any(|path| path.is_file()) {
        return Err(unknown.hint("drafts are left out, and a lesson of another course needs that COURSE"));
    }
    match (0..paths.len()).filter(|&index| paths[index].ends_with(file)).collect::<Vec<_>>()[..] {
        [index] => Ok(index),
        [] => Err(unknown.maybe_hint(suggestion(file, &paths))),
        _ => {
            Err(Diagnostic::error(format!("several lessons are named {}", file.display())).hint("give its folder too"))
        }
    }
}

/// Compares `file` with as much of the end of each path as it gives itself.
fn suggestion(file: &Path, paths: &[&Path]) -> Option<String> {
    let end = |path: &&Path| {
        let left_out = path.iter().count().saturating_sub(file.iter().count());
        path.iter().skip(left_out).collect::<PathBuf>().display().to_string()
    };
    let ends: Vec<String> = paths.iter().map(end).collect();
    did_you_mean(&file.to_string_lossy(), ends.iter().map(String::as_str))
}
