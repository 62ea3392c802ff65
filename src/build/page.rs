//! One lesson's way through check and render, once its cells have run.

use std::sync::Arc;

use crate::check::{self, LinkedFile};
use crate::course::{Course, Page};
use crate::html::{Rendered, Site};
use crate::runner::LessonResults;
use crate::source::{Diagnostic, has_errors};

pub struct BuiltPage {
    pub results: Arc<LessonResults>,
    pub linked: Vec<LinkedFile>,
    /// `None` after an error.
    pub rendered: Option<Rendered>,
    faults: Vec<Diagnostic>,
}

impl BuiltPage {
    pub(super) fn new(course: &Course, page: &Page, results: Arc<LessonResults>, site: Option<&Site<'_>>) -> Self {
        let check::Checked { diagnostics: mut faults, files: linked } = check::page(course, page, &results.outputs);
        let site = site.filter(|_| !has_errors(&results.diagnostics) && !has_errors(&faults));
        let rendered = site.and_then(|site| site.page(page, &results.outputs).map_err(|error| faults.push(error)).ok());
        Self { results, linked, rendered, faults }
    }

    /// All but its parser's, before waivers.
    pub(super) fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.results.diagnostics.iter().chain(&self.faults)
    }

    /// Whether its cells load a file, or may have failed to. The runner's cache knows if that file changed.
    pub(super) fn reads_files(&self) -> bool {
        !self.results.loaded.is_empty() || has_errors(&self.results.diagnostics)
    }
}
