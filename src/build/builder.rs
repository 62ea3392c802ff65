//! Builds a course again and again, each time redoing only what the changed files affect.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::progress::Progress;
use super::{BuildOptions, Built, BuiltPage, reportable};
use crate::course::{Context, Course, Page, Parsed, is_lesson};
use crate::document::Resolver;
use crate::html::{Site, SiteBackend, SiteFile};
use crate::language::Lang;
use crate::lesson::{Inline, InlineKind};
use crate::runner::{LessonResults, Runner};
use crate::source::Diagnostic;
use crate::view::CellOutput;

pub struct Builder {
    root: PathBuf,
    options: BuildOptions,
    last: Option<BuildState>,
}

/// What one build leaves for the next.
struct BuildState {
    context: Arc<Context>,
    context_faults: Vec<Diagnostic>,
    runner: Runner,
    parsed: Vec<Parsed>,
    listing_faults: Vec<Diagnostic>,
    built: Option<Built>,
}

impl Builder {
    pub fn new(root: &Path, options: BuildOptions) -> Self {
        Self { root: root.to_owned(), options, last: None }
    }

    /// `changed` names, relative to the course's folder, each file or folder that changed since the last build.
    /// If the lessons are sound, `preview` sees them before the course-wide files are made anew.
    pub fn build(&mut self, changed: &[PathBuf], preview: impl FnOnce(&Built)) -> Built {
        let reusable = self.last.take().filter(|_| !changed.iter().any(|path| is_course_wide(path)));
        let state = self.last.insert(reusable.unwrap_or_else(|| BuildState::new(&self.root, &self.options)));
        state.read(changed);
        let mut diagnostics = [&state.context_faults[..], &state.listing_faults].concat();
        let course = Arc::new(Course::assemble(
            Arc::clone(&state.context),
            state.parsed.clone(),
            self.options.drafts,
            &mut diagnostics,
        ));
        let progress = Progress::new(course.pages.len());
        let results = state.run(&course, changed, &progress);
        let resolver = Resolver::new(&course, results.iter().map(|results| &*results.outputs).collect());
        let site = Site::new(resolver, &SiteBackend).map_err(|errors| diagnostics.extend(errors)).ok();
        let pages = state.draw(&course, &results, site.as_ref(), changed);
        drop(progress);
        diagnostics.extend(pages.iter().flat_map(|page| page.diagnostics()).cloned());

        let reported =
            |diagnostics| reportable(diagnostics, course.pages.iter().map(|page| &*page.lesson), self.options.strict);
        let shared = state.built.as_ref().map(|built| Arc::clone(&built.shared)).unwrap_or_default();
        let mut built = Built { course: Arc::clone(&course), pages, shared, diagnostics: reported(diagnostics) };
        if !built.failed() && !built.shared.is_empty() {
            preview(&built);
        }
        match site.map(|site| shared_files(&site, &built.pages)) {
            Some(Ok(Some(shared))) => built.share(shared),
            Some(Err(error)) => built.diagnostics.push(error),
            _ => {}
        }
        if !built.failed() {
            built.diagnostics.extend(built.clashes());
        }
        state.built.insert(built).clone()
    }
}

/// Whether every page may depend on `path`.
fn is_course_wide(path: &Path) -> bool {
    let is_setting =
        path.parent() == Some(Path::new("lessons")) && path.extension().is_some_and(|ending| ending == "toml");
    is_setting || path.starts_with("templates") || Path::new("lessons").starts_with(path)
}

fn shared_files(site: &Site<'_>, pages: &[Arc<BuiltPage>]) -> Result<Option<Vec<SiteFile>>, Diagnostic> {
    let infos: Option<Vec<_>> = pages.iter().map(|page| Some(&page.rendered.as_ref()?.info)).collect();
    infos.map(|infos| site.shared(&infos)).transpose()
}

impl BuildState {
    fn new(root: &Path, options: &BuildOptions) -> Self {
        let mut context_faults = Vec::new();
        let context = Arc::new(Context::read(root, &mut context_faults));
        context_faults.extend(crate::check::entries(&context));
        let runner = options.runner(&context);
        Self { context, context_faults, runner, parsed: Vec::new(), listing_faults: Vec::new(), built: None }
    }

    /// Parses the lessons that are new or changed.
    fn read(&mut self, changed: &[PathBuf]) {
        let changed: Vec<&Path> = changed.iter().filter_map(|path| path.strip_prefix("lessons").ok()).collect();
        let folder = self.context.lessons_folder();
        let is_edit = |path: &&Path| {
            self.parsed.iter().any(|parsed| Path::new(&parsed.location.path) == *path) && folder.join(path).is_file()
        };
        let locations = if self.built.is_some() && changed.iter().all(is_edit) {
            self.parsed.iter().map(|parsed| parsed.location.clone()).collect()
        } else {
            self.listing_faults.clear();
            self.context.locations(&mut self.listing_faults)
        };
        let is_current =
            |parsed: &&Parsed| !changed.iter().any(|path| Path::new(&parsed.location.path).starts_with(path));
        let kept: HashMap<_, _> =
            self.parsed.iter().filter(is_current).map(|parsed| (&parsed.location, parsed)).collect();
        let parse =
            |location| kept.get(&location).map_or_else(|| self.context.parse_at(location), |&parsed| parsed.clone());
        self.parsed = locations.into_par_iter().map(parse).collect();
    }

    /// Runs the cells that the change may affect, and gives the results of every page.
    fn run(&self, course: &Course, changed: &[PathBuf], progress: &Progress) -> Vec<Arc<LessonResults>> {
        let last = self.last_pages();
        let run = |page: &Page| match last.get(&lesson_id(page)) {
            Some(old) if only_lessons(changed) || !old.reads_files() => Arc::clone(&old.results),
            _ => {
                progress.show(&page.location.path);
                Arc::new(self.runner.run(&page.lesson.file, &page.lesson.cells))
            }
        };
        course.pages.par_iter().with_max_len(1).map(run).inspect(|_| progress.advance()).collect()
    }

    /// Checks and draws each page, unless the last build's page still holds.
    fn draw(
        &self,
        course: &Course,
        results: &[Arc<LessonResults>],
        site: Option<&Site>,
        changed: &[PathBuf],
    ) -> Vec<Arc<BuiltPage>> {
        let last = self.last_pages();
        let same_outline = self.built.as_ref().is_some_and(|built| {
            let old = built.course.pages.iter().zip(built.pages.iter().map(|page| &page.results));
            old.len() == results.len()
                && old.zip(course.pages.iter().zip(results)).all(|(old, new)| looks_the_same(old, new))
        });
        let draw = |(page, results): (&Page, &Arc<LessonResults>)| {
            let still_holds = |old: &&Arc<BuiltPage>| {
                let has_same_files = only_lessons(changed) || old.linked.is_empty();
                same_outline && has_same_files && old.rendered.is_some() && Arc::ptr_eq(&old.results, results)
            };
            match last.get(&lesson_id(page)).copied().filter(still_holds) {
                Some(old) => Arc::clone(old),
                None => Arc::new(BuiltPage::new(course, page, Arc::clone(results), site)),
            }
        };
        course.pages.par_iter().zip(results).with_max_len(1).map(draw).collect()
    }

    fn last_pages(&self) -> HashMap<usize, &Arc<BuiltPage>> {
        self.built.iter().flat_map(|built| built.course.pages.iter().map(lesson_id).zip(&built.pages)).collect()
    }
}

/// The same for two builds unless the lesson was parsed again.
fn lesson_id(page: &Page) -> usize {
    Arc::as_ptr(&page.lesson).addr()
}

/// Any other file may be one that a lesson links to, or that a failed `load` wanted.
fn only_lessons(changed: &[PathBuf]) -> bool {
    changed.iter().all(|path| is_lesson(path))
}

/// Whether two versions of a page are alike to the other pages, which link to it and show its title.
fn looks_the_same(old: (&Page, &Arc<LessonResults>), new: (&Page, &Arc<LessonResults>)) -> bool {
    fn title<'a>(
        (page, results): (&'a Page, &'a Arc<LessonResults>),
    ) -> (Vec<(&'a Lang, &'a String)>, Vec<&'a CellOutput>) {
        let versions = page.lesson.title.text.versions.iter();
        let value =
            |inline: &Inline| if let InlineKind::Value(cell) = inline.kind { results.outputs.get(cell) } else { None };
        let values: Vec<_> = versions.clone().flat_map(|version| &version.inlines).filter_map(value).collect();
        (versions.map(|version| (&version.lang, &version.markdown)).collect::<Vec<_>>(), values)
    }
    let (before, after) = (&old.0.lesson, &new.0.lesson);
    (Arc::ptr_eq(before, after) && Arc::ptr_eq(old.1, new.1))
        || (old.0.location == new.0.location
            && (&before.languages, &before.ids, before.front.draft)
                == (&after.languages, &after.ids, after.front.draft)
            && title(old) == title(new))
}
