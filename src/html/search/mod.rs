//! Search that needs no server.
//!
//! Each page is read into a [`PageIndex`] while it is drawn. These are then merged into one `index`. A page loads
//! that, and the scripts of `templates/search`, only when its reader first searches.

mod content;
mod index;
mod page;

use std::collections::BTreeMap;

use serde::Serialize;

pub(super) use content::of_document;
pub(super) use page::PageIndex;

use super::SiteFile;
use super::assets::bundle;
use crate::course::Course;
use crate::language::{Locale, Spelling, SuffixSlots};
use crate::source::Diagnostic;

pub const SEARCH_SCRIPT: &str = "assets/search.js";
pub const SEARCH_INDEX: &str = "assets/search-index.js";

/// What the scripts must know of a language to match its words.
#[derive(Serialize)]
struct Grammar {
    spelling: &'static str,
    suffixes: SuffixSlots,
}

impl Grammar {
    fn of(locale: &Locale) -> Self {
        let spelling = match locale.lang.spelling() {
            Spelling::Sorani => "sorani",
            Spelling::Persian => "persian",
            Spelling::Other => "other",
        };
        Self { spelling, suffixes: locale.lang.suffixes() }
    }
}

pub(super) fn files<'a>(
    course: &Course,
    pages: impl Iterator<Item = &'a PageIndex>,
) -> Result<[SiteFile; 2], Diagnostic> {
    let glossary = content::of_glossary(course);
    let mut pages: Vec<&PageIndex> = pages.collect();
    pages.push(&glossary);
    let grammars: BTreeMap<_, _> = course.locales.iter().map(|locale| (&locale.lang, Grammar::of(locale))).collect();
    let scripts = bundle(&course.context.templates, "search/", ".js", false)?;
    Ok([
        SiteFile::new(SEARCH_SCRIPT, format!("var wanaGrammars = {};\n{scripts}", json(&grammars))),
        SiteFile::new(SEARCH_INDEX, format!("var wanaPackedIndex = {};\n", json(&index::pack(course, &pages)))),
    ])
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the data has only text keys")
}
