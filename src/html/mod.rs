//! Lessons and their outputs to pages.
//!
//! [`Site::page`] draws one lesson, independently of all others, and keeps a few [`Facts`] about it. From those,
//! [`Site::shared`] draws the pages that speak of the whole course. Blocks are drawn straight into a string by the
//! `writer`; Tera fills the `frames` around them. One file holds all of a page's `languages`.

mod answer;
mod assets;
mod container;
mod contents;
mod flat;
mod frames;
mod glossary;
mod highlight;
mod languages;
mod lesson;
mod listing;
mod outline;
pub mod prose;
mod quiz;
mod retry;
mod review;
mod search;
mod text;
mod video;
mod writer;

use crate::course::Course;
use crate::source::{Diagnostic, short_hash};
use crate::view::CellOutput;
pub use answer::prompt as typing_prompt;
use frames::Frames;
pub use search::{SEARCH_INDEX, SEARCH_SCRIPT};
pub use text::in_language;

pub const INDEX: &str = "index.html";
const GLOSSARY: &str = "glossary.html";
const RETRY: &str = "retry.html";

/// A course with its templates, ready to be drawn from any thread.
pub struct Site<'a> {
    course: &'a Course,
    frames: Frames,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SiteFile {
    /// Under the site, with `/` between folders. It is not percent-encoded.
    pub address: String,
    pub bytes: Vec<u8>,
}

#[derive(Debug, Clone)]
pub struct Rendered {
    /// The page and its downloads. The page of an `index.md` lists other lessons, so it is among the shared files.
    pub files: Vec<SiteFile>,
    pub facts: Facts,
}

/// What the course-wide pages need to know about one page.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Facts {
    address: String,
    card: contents::Card,
    /// Set for an `index.md`.
    introduction: Option<contents::Content>,
    /// The id of each glossary term, with that of the step which first uses it.
    terms: Vec<(String, String)>,
    questions: Vec<retry::Question>,
    search: search::Extract,
}

impl SiteFile {
    fn new(address: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let mut bytes = bytes.into();
        // Every file is held until the site is written.
        bytes.shrink_to_fit();
        Self { address: address.into(), bytes }
    }
}

impl<'a> Site<'a> {
    /// Fails if a template is faulty.
    pub fn new(course: &'a Course) -> Result<Self, Vec<Diagnostic>> {
        Ok(Self { course, frames: Frames::new(course)? })
    }

    /// Draws `course.pages[index]`, whose cells gave `outputs`.
    pub fn page(&self, index: usize, outputs: &[CellOutput]) -> Result<Rendered, Diagnostic> {
        lesson::render(self, index, outputs)
    }

    /// The indexes, the glossary, the retry page and the assets, from the facts of the pages.
    pub fn shared(&self, facts: &[&Facts]) -> Result<Vec<SiteFile>, Diagnostic> {
        let by_address: std::collections::HashMap<&str, &Facts> =
            facts.iter().map(|&facts| (facts.address.as_str(), facts)).collect();
        let pages = self.course.pages.iter();
        let pages: Vec<_> = pages.filter_map(|page| Some((page, *by_address.get(&*page.location.address)?))).collect();
        let mut files = contents::render(self, &pages)?;
        if has_glossary(self.course) {
            files.push(glossary::render(self, &pages)?);
        }
        files.push(retry::render(self, &pages)?);
        files.extend(search::files(self.course, &pages)?);
        files.extend(assets::files(self.course)?);
        Ok(files)
    }
}

fn has_glossary(course: &Course) -> bool {
    course.context.glossary.terms().next().is_some()
}

/// A short name for content, under which a student's progress is stored. Spacing makes no difference to it.
fn key_of(content: &str) -> String {
    let visible: Vec<u8> = content.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    short_hash(visible, 12)
}

/// Appends each piece to a string.
macro_rules! push {
    ($html:expr, $($piece:expr),+ $(,)?) => {{ $($html.push_str(AsRef::<str>::as_ref(&$piece));)+ }};
}
use push;
