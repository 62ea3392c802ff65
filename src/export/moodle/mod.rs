//! Every quiz as a question in Moodle XML, with a category for each language, chapter and lesson.
//!
//! Each text of a question is a `field` of HTML that needs none of wana's styles or scripts, with its `attachments`. `grading` turns answers
//! into what Moodle accepts, and `xml` writes it all down.

mod attachments;
mod context;
mod field;
mod filters;
mod grading;
mod question;
mod xml;

use std::fs::File;

use rayon::prelude::*;

use super::css;
use super::path::start_of;
use crate::build::Built;
use crate::course::Page;
use crate::document::{Document, Resolver};
use crate::language::{Lang, Locale};
use crate::source::Diagnostic;
use field::FieldWriter;
use question::Question;

/// A lesson's questions in one language.
struct Category {
    /// Plain text: the course, the chapter if there is one, and the lesson.
    path: Vec<String>,
    questions: Vec<Question>,
}

pub fn bank(built: &Built, languages: Vec<Lang>) -> Result<Vec<u8>, Diagnostic> {
    let (course, resolver) = (&*built.course, built.resolver());
    let styles = course.context.templates.text("styles/figure.css")?;
    let figure_styles = &css::rules(styles.text());
    let documents: Vec<_> =
        course.pages.par_iter().map(|page| resolver.document(page, &built.pages[page.index].results.outputs)).collect();
    let mut categories = Vec::new();
    for lang in &languages {
        let locale = &Locale { needs_inline_styles: true, ..course.locale(lang).clone() };
        let course = format!("{} ({})", resolver.course_title(&locale.lang).1, locale.lang);
        let category = |document: &Document| {
            let fields =
                FieldWriter { document, locale, linked: &built.pages[document.page.index].linked, figure_styles };
            let path = std::iter::once(course.clone()).chain(path_of(&resolver, document.page, locale)).collect();
            Ok(Category { path, questions: question::of_lesson(fields)? })
        };
        let found: Vec<Result<_, Diagnostic>> = documents.par_iter().map(category).collect();
        categories.extend(found.into_iter().collect::<Result<Vec<_>, _>>()?);
    }
    categories.retain(|category| !category.questions.is_empty());
    if categories.is_empty() {
        return Err(Diagnostic::error("the course has no quiz to export").hint("write one in a `::: quiz` block"));
    }
    Ok(xml::document(&categories).into_bytes())
}

/// Whether `file` is what [`bank`] gave. Moodle's own exports start with a comment, and have no CDATA in a category.
pub fn is_export(file: File) -> bool {
    const START: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n<question type=\"category\">\n  \
                         <category><text><![CDATA[$course$/top/";
    start_of(file, START.len() as u64) == START.as_bytes()
}

fn path_of(resolver: &Resolver, page: &Page, locale: &Locale) -> Vec<String> {
    let course = resolver.course;
    let title = |page| resolver.plain_title(page, &locale.lang);
    let numbered = |number: &str, name: &str| format!("{} {}", locale.number(number), locale.plain(name));
    let chapter = page.chapter.map(|at| &course.chapters[at]).map(|chapter| {
        let name = chapter.index.map_or_else(|| chapter.name.clone(), |index| title(&course.pages[index]));
        numbered(&chapter.number.to_string(), &name)
    });
    chapter.into_iter().chain(page.number.as_ref().map(|number| numbered(number, &title(page)))).collect()
}
