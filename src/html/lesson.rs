//! The page of one lesson.

use html_escape::encode_double_quoted_attribute as attribute;
use tera::{Context, Value};

use super::contents::{Card, Content, chapter_anchor, chapter_label};
use super::frames::{Frame, Needs, record, root_of, safe};
use super::glossary::key_terms;
use super::languages::{Languages, interface_html, name_of};
use super::outline::{Outline, step_heading};
use super::prose::Prose;
use super::text::{interface_title, portable_twins};
use super::writer::Writer;
use super::{Facts, INDEX, Rendered, Site, push};
use crate::course::{Destination, Page, relative_url};
use crate::language::Locale;
use crate::source::Diagnostic;
use crate::view::CellOutput;

pub(super) fn render(site: &Site, index: usize, outputs: &[CellOutput]) -> Result<Rendered, Diagnostic> {
    let (course, page) = (site.course, &site.course.pages[index]);
    let prose = Prose { course, page, outputs };
    let languages = Languages::of_lesson(course, &page.lesson);
    let outline = Outline::new(&page.lesson, &course.context.glossary);
    let mut writer = Writer::new(site, &prose, &languages);
    let content = writer.content(&outline);
    if let Some(error) = writer.error.take() {
        return Err(error);
    }
    let mut facts = Facts {
        address: page.location.address.clone(),
        card: card(&prose, &outline),
        introduction: None,
        terms: outline.terms.iter().map(|(&term, &step)| (term.to_owned(), step.to_owned())).collect(),
        questions: std::mem::take(&mut writer.questions),
        search: super::search::of_lesson(&prose),
    };
    let mut files = Vec::new();
    if page.location.is_index() {
        facts.introduction = Some(content);
    } else {
        let mut context = content.context();
        writer.surroundings(index, &outline, &mut context);
        let name = |locale: &Locale| prose.plain(page.lesson.title.text.shown(&locale.lang));
        let (template, address) = ("pages/lesson.html", &facts.address);
        files.push(
            site.frame(
                &Frame { template, address, languages: &languages, name: &name, needs: content.needs },
                context,
            )?,
        );
    }
    files.append(&mut writer.downloads);
    Ok(Rendered { files, facts })
}

fn card(prose: &Prose, outline: &Outline) -> Card {
    let (lesson, locales) = (&prose.page.lesson, &prose.course.locales);
    Card {
        title: portable_twins(prose, &lesson.title.text),
        name: interface_title(prose, &lesson.title.text, locales),
        summary: lesson.summary.as_ref().map(|summary| portable_twins(prose, summary)).unwrap_or_default(),
        length: interface_html(locales, |locale| locale.html(&length(outline, locale))),
        steps: outline.steps.iter().map(|step| step.key.as_str()).collect::<Vec<_>>().join(" "),
    }
}

/// "12 min read · 5 steps"
fn length(outline: &Outline, locale: &Locale) -> String {
    let minutes = locale.count("page.minutes", outline.minutes(&locale.lang), &[]);
    format!("{minutes} · {}", locale.count("page.steps", outline.steps.len(), &[]))
}

impl Writer<'_> {
    /// All that the author wrote.
    fn content(&mut self, outline: &Outline) -> Content {
        let page = self.prose.page;
        let lesson = &page.lesson;
        let (mut title, mut summary) = (String::new(), String::new());
        self.text(["h1", "span"], &format!(" id=\"{}\"", attribute(&lesson.title.id)), &lesson.title.text, &mut title);
        if let Some(text) = &lesson.summary {
            self.paragraph(text, &mut summary);
        }
        let mut body = String::with_capacity(2 * lesson.file.text().len());
        if page.location.is_index() {
            self.blocks(&lesson.blocks, &mut body);
        } else {
            for step in &outline.steps {
                push!(body, "<section class=\"step\" data-step=\"", step.key, "\">\n");
                self.blocks(step.blocks, &mut body);
                body.push_str("</section>\n");
            }
        }
        let footnotes = self.footnotes();
        Content {
            needs: Needs::of(&body, self.has_views),
            terms: key_terms(self.site.course, outline.terms.keys().copied(), self.languages, &page.location.address),
            notices: self.notices(),
            title,
            summary,
            body,
            footnotes,
        }
    }

    /// Tells the reader of a draft, and of a language that the lesson lacks.
    fn notices(&self) -> String {
        let mut html = String::new();
        if self.prose.page.lesson.front.draft {
            push!(html, "<p class=\"notice draft\">", self.languages.word("page.draft_notice"), "</p>");
        }
        let source = self.languages.content[0].lang.code();
        for locale in self.languages.interface.iter().filter(|locale| self.languages.lacking.contains(&&locale.lang)) {
            let words = locale.say("page.missing_language", &[("language", name_of(source, locale))]);
            push!(html, "<p class=\"notice ui\" lang=\"", locale.lang.code(), "\">", locale.html(&words), "</p>");
        }
        self.review_notices(&mut html);
        html
    }

    /// The lesson's place in the course, and the ways through it.
    fn surroundings(&self, index: usize, outline: &Outline, context: &mut Context) {
        let (course, page) = (self.site.course, self.prose.page);
        let is_lesson = |other: &&Page| !other.location.is_index();
        let link = |other: &Page| self.link_to(other);
        let related = page.lesson.front.related.iter().flatten().filter_map(|path| match course.resolve(page, path) {
            Ok(Destination::Page { page, .. }) => Some(link(page)),
            _ => None,
        });
        let number = page.number.as_deref().unwrap_or_default();
        let lecture = self.languages.say(|locale| locale.say("page.lecture", &[("number", &locale.number(number))]));
        context.insert_value("lecture", safe(&lecture));
        context.insert_value("length", safe(&self.languages.say(|locale| length(outline, locale))));
        context.insert("steps", &outline.steps.len());
        context.insert_value("chapter", self.chapter_link().into());
        context.insert_value("sections", self.sections().into());
        context.insert_value("related", related.collect::<Vec<_>>().into());
        context.insert_value("previous", course.pages[..index].iter().rfind(is_lesson).map(link).into());
        context.insert_value("next", course.pages[index + 1..].iter().find(is_lesson).map(link).into());
    }

    fn link_to(&self, page: &Page) -> Value {
        let url = relative_url(&self.prose.page.location.address, &page.location.address);
        let number = self.languages.number(page.number.as_deref().unwrap_or_default());
        record([("url", &url), ("number", &number), ("title", &self.title_of(page))])
    }

    fn title_of(&self, page: &Page) -> String {
        let prose = Prose { course: self.site.course, page, outputs: &[] };
        interface_title(&prose, &page.lesson.title.text, self.languages.interface.iter().copied())
    }

    fn chapter_link(&self) -> Option<Value> {
        let (course, here) = (self.site.course, &self.prose.page.location.address);
        let at = self.prose.page.chapter?;
        let chapter = &course.chapters[at];
        let (url, title) = match chapter.index.map(|index| &course.pages[index]) {
            Some(page) => (relative_url(here, &page.location.address), self.title_of(page)),
            None => {
                let name = format!("<bdi>{}</bdi>", html_escape::encode_text(&chapter.name));
                (format!("{}{INDEX}#{}", root_of(here), chapter_anchor(at)), name)
            }
        };
        Some(record([("url", &url), ("number", &chapter_label(chapter, self.languages)), ("title", &title)]))
    }

    fn sections(&self) -> Vec<Value> {
        let headings = self.prose.page.lesson.blocks.iter().filter_map(step_heading);
        let section = |heading: &crate::lesson::Heading| {
            let title = interface_title(self.prose, &heading.text, self.languages.interface.iter().copied());
            record([("id", &attribute(&heading.id)), ("level", &heading.level.to_string()), ("title", &title)])
        };
        headings.map(section).collect()
    }
}
