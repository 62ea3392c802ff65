//! Builds a course again and again, each time redoing only what the changed files affect.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::progress::Progress;
use super::{Built, BuiltPage, Options, settle};
use crate::course::{Context, Course, Page, Parsed, is_lesson};
use crate::html::{Site, SiteFile};
use crate::runner::Runner;
use crate::source::Diagnostic;

pub struct Builder {
    root: PathBuf,
    options: Options,
    last: Option<Round>,
}

/// What one build leaves for the next.
struct Round {
    context: Arc<Context>,
    context_faults: Vec<Diagnostic>,
    runner: Runner,
    parsed: Vec<Parsed>,
    listing_faults: Vec<Diagnostic>,
    built: Option<Built>,
}

impl Builder {
    pub fn new(root: &Path, options: Options) -> Self {
        Self { root: root.to_owned(), options, last: None }
    }

    /// `changed` names, relative to the course's folder, each file or folder that changed since the last build.
    /// If the lessons are sound, `preview` sees them before the course-wide files are made anew.
    pub fn build(&mut self, changed: &[PathBuf], preview: impl FnOnce(&Built)) -> Built {
        let reusable = self.last.take().filter(|_| !changed.iter().any(|path| is_course_wide(path)));
        let round = self.last.insert(reusable.unwrap_or_else(|| Round::new(&self.root, &self.options)));
        round.read(changed);
        let mut diagnostics = [&round.context_faults[..], &round.listing_faults].concat();
        let course = Arc::new(Course::assemble(
            Arc::clone(&round.context),
            round.parsed.clone(),
            self.options.drafts,
            &mut diagnostics,
        ));
        let site = Site::new(&course).map_err(|errors| diagnostics.extend(errors)).ok();
        let pages = round.pages(&course, site.as_ref(), changed);
        diagnostics.extend(pages.iter().flat_map(|page| page.diagnostics()).cloned());

        let settled =
            |diagnostics| settle(diagnostics, course.pages.iter().map(|page| &*page.lesson), self.options.strict);
        let shared = round.built.as_ref().map(|built| Arc::clone(&built.shared)).unwrap_or_default();
        let mut built = Built { course: Arc::clone(&course), pages, shared, diagnostics: settled(diagnostics) };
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
        round.built.insert(built).clone()
    }
}

/// Whether every page may depend on `path`.
fn is_course_wide(path: &Path) -> bool {
    let is_setting =
        path.parent() == Some(Path::new("lessons")) && path.extension().is_some_and(|ending| ending == "toml");
    is_setting || path.starts_with("templates") || Path::new("lessons").starts_with(path)
}

fn shared_files(site: &Site<'_>, pages: &[Arc<BuiltPage>]) -> Result<Option<Vec<SiteFile>>, Diagnostic> {
    let facts: Option<Vec<_>> = pages.iter().map(|page| Some(&page.rendered.as_ref()?.facts)).collect();
    facts.map(|facts| site.shared(&facts)).transpose()
}

impl Round {
    fn new(root: &Path, options: &Options) -> Self {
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

    fn pages(&self, course: &Course, site: Option<&Site<'_>>, changed: &[PathBuf]) -> Vec<Arc<BuiltPage>> {
        let last = self.built.iter().flat_map(|built| built.course.pages.iter().zip(&built.pages));
        let last: HashMap<_, _> = last.map(|(page, built)| (Arc::as_ptr(&page.lesson) as usize, built)).collect();
        // A link may lead to any file, and a failed `load` may have wanted it.
        let only_lessons = changed.iter().all(|path| is_lesson(path));
        let same_outline = self.built.as_ref().is_some_and(|built| {
            let (old, new) = (&built.course.pages, &course.pages);
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| looks_the_same(old, new))
        });
        let progress = Progress::new(course.pages.len());
        let build = |(index, page): (usize, &Page)| {
            let _working = progress.start(&page.location.path);
            match last.get(&(Arc::as_ptr(&page.lesson) as usize)) {
                Some(&old) if only_lessons && same_outline && old.rendered.is_some() => Arc::clone(old),
                Some(&old) if only_lessons || !old.reads_files() => {
                    let is_current = same_outline && old.rendered.is_some() && old.linked.is_empty();
                    if is_current {
                        Arc::clone(old)
                    } else {
                        Arc::new(BuiltPage::new(course, index, Arc::clone(&old.results), site))
                    }
                }
                _ => Arc::new(BuiltPage::new(
                    course,
                    index,
                    Arc::new(self.runner.run(&page.lesson.file, &page.lesson.cells)),
                    site,
                )),
            }
        };
        course.pages.par_iter().enumerate().with_max_len(1).map(build).collect()
    }
}

/// Whether other pages, which link to this one and show its title, can tell the two versions apart.
fn looks_the_same(old: &Page, new: &Page) -> bool {
    fn heading(page: &Page) -> impl Iterator<Item = (&str, &str)> {
        page.lesson.opening().flat_map(|text| &text.versions).map(|version| (version.lang.code(), &*version.markdown))
    }
    let (before, after) = (&old.lesson, &new.lesson);
    Arc::ptr_eq(before, after)
        || (old.location == new.location
            && (&before.languages, &before.ids, before.front.draft)
                == (&after.languages, &after.ids, after.front.draft)
            && heading(old).eq(heading(new)))
}
