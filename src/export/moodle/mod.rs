//! Every quiz as a question in Moodle XML, with a category for each language, chapter and lesson.
//!
//! Each text of a question is a `field` of HTML that needs none of wana's styles or scripts. `grading` turns answers
//! into what Moodle accepts, and `xml` writes it all down.

mod context;
mod field;
mod grading;
mod pen;
mod pictures;
mod question;
mod xml;

use rayon::prelude::*;

use crate::build::Built;
use crate::course::Page;
use crate::html::Site;
use crate::html::prose::Prose;
use crate::language::{Lang, Locale};
use crate::source::Diagnostic;
use question::Question;

/// A lesson's questions in one language.
struct Category {
    /// Plain text: the course, the chapter if there is one, and the lesson.
    path: Vec<String>,
    questions: Vec<Question>,
}

pub fn bank(built: &Built, languages: Vec<Lang>) -> Result<Vec<u8>, Diagnostic> {
    let site = Site::new(&built.course).map_err(|mut errors| errors.swap_remove(0))?;
    let mut categories = Vec::new();
    for locale in languages.iter().map(|lang| built.course.locale(lang)) {
        let course = format!("{} ({})", site.course_title(&locale.lang).1, locale.lang);
        let category = |(index, page): (usize, &Page)| {
            let path = std::iter::once(course.clone()).chain(path_of(built, page, locale)).collect();
            Ok(Category { path, questions: question::of_page(built, index, locale)? })
        };
        let found: Vec<Result<_, Diagnostic>> = built.course.pages.par_iter().enumerate().map(category).collect();
        categories.extend(found.into_iter().collect::<Result<Vec<_>, _>>()?);
    }
    categories.retain(|category| !category.questions.is_empty());
    if categories.is_empty() {
        return Err(Diagnostic::error("the course has no quiz to export").hint("write one in a `::: quiz` block"));
    }
    Ok(xml::document(&categories).into_bytes())
}

fn path_of(built: &Built, page: &Page, locale: &Locale) -> Vec<String> {
    let course = &*built.course;
    let title = |page| Prose { course, page, outputs: &[] }.plain(page.lesson.title.text.shown(&locale.lang));
    let numbered = |number: &str, name: &str| format!("{} {}", locale.number(number), locale.plain(name));
    let chapter = page.chapter.map(|at| &course.chapters[at]).map(|chapter| {
        let name = chapter.index.map_or_else(|| chapter.name.clone(), |index| title(&course.pages[index]));
        numbered(&chapter.number.to_string(), &name)
    });
    chapter.into_iter().chain(page.number.as_ref().map(|number| numbered(number, &title(page)))).collect()
}
