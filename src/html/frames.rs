//! The Tera templates around a page's content, and the values that all of them get.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use html_escape::encode_text;
use tera::{Context, ErrorKind, Tera, Value};

use super::languages::{Languages, embedded, interface_html};
use super::prose::Prose;
use super::{INDEX, Site, SiteFile, has_glossary};
use crate::course::{Course, Translated};
use crate::language::{Lang, Locale};
use crate::source::{Diagnostic, Place, SourceFile};

pub(super) struct Frames {
    tera: Tera,
    files: HashMap<String, Arc<SourceFile>>,
    /// The wording as HTML, for each set of interface languages met so far.
    words: Mutex<HashMap<Vec<Lang>, Value>>,
}

/// What sets one page apart, beside the values of its own template.
pub(super) struct Frame<'a> {
    pub template: &'a str,
    pub address: &'a str,
    pub languages: &'a Languages<'a>,
    /// The page's name as plain text. It is empty for the course's index.
    pub name: &'a dyn Fn(&Locale) -> String,
    /// The scripts and styles for views that the content needs.
    pub needs: Needs,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub(super) struct Needs {
    pub views: bool,
    pub player: bool,
}

impl Needs {
    pub fn of(html: &str, views: bool) -> Self {
        Self { views, player: views && (html.contains("data-player") || html.contains("data-practice")) }
    }
}

impl Frames {
    pub fn new(course: &Course) -> Result<Self, Vec<Diagnostic>> {
        let templates = &course.context.templates;
        let is_frame =
            |name: &&str| name.ends_with(".html") && (name.starts_with("pages/") || name.starts_with("blocks/"));
        let mut frames = Self { tera: Tera::new(), files: HashMap::new(), words: Mutex::default() };
        let mut errors = Vec::new();
        for name in templates.names("").filter(is_frame) {
            match templates.text(name) {
                Ok(file) => drop(frames.files.insert(name.to_owned(), file)),
                Err(error) => errors.push(error),
            }
        }
        let sources: BTreeMap<&str, &str> = frames.files.iter().map(|(name, file)| (&**name, file.text())).collect();
        if let Err(error) = frames.tera.add_raw_templates(sources) {
            errors.push(frames.diagnostic(&error));
        }
        if errors.is_empty() { Ok(frames) } else { Err(errors) }
    }

    pub fn has_block(&self, name: &str) -> bool {
        self.files.contains_key(&format!("blocks/{name}.html"))
    }

    pub fn render(&self, template: &str, context: &Context) -> Result<String, Diagnostic> {
        self.tera.render(template, context).map_err(|error| self.diagnostic(&error))
    }

    fn diagnostic(&self, error: &tera::Error) -> Diagnostic {
        let whole = error.to_string();
        let (message, place) = match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => (
                report.message(),
                self.files.get(report.filename()).map(|file| file.place(report.span().range.clone())),
            ),
            ErrorKind::MissingParent { current: name, .. }
            | ErrorKind::CircularExtend { tpl: name, .. }
            | ErrorKind::CircularInclude { tpl: name, .. } => {
                (&*whole, self.files.get(name).map(|file| file.place(0..0)))
            }
            _ => (whole.lines().next().unwrap_or_default().trim_start_matches("error: "), self.reported_line(&whole)),
        };
        let diagnostic = Diagnostic::error(format!("faulty template: {message}"))
            .hint("docs/templates.md lists the templates and the values that each one gets");
        Diagnostic { place, ..diagnostic }
    }

    /// Tera tells where an unknown filter or function stands only in its text, as `--> NAME:LINE:COLUMN`.
    fn reported_line(&self, report: &str) -> Option<Place> {
        let mut parts = report.split_once("--> ")?.1.split(':');
        let file = self.files.get(parts.next()?)?;
        let line: usize = parts.next()?.parse().ok()?;
        let start = file.text().split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        Some(file.place(file.line_around(start)))
    }

    /// The wording of `page.toml` and `search.toml` as HTML in the languages of the interface, by its keys.
    pub fn words(&self, languages: &Languages) -> Value {
        let set = languages.interface.iter().map(|locale| locale.lang.clone()).collect();
        let mut known = self.words.lock().unwrap_or_else(PoisonError::into_inner);
        let words = known.entry(set).or_insert_with(|| {
            let keys = languages.interface[0].wording.iter().map(|(key, _)| key);
            let keys = keys.filter(|key| key.starts_with("page.") || key.starts_with("search."));
            let word = |key: &str| (key.trim_start_matches("page.").to_owned(), safe(&languages.word(key)));
            keys.map(word).collect::<BTreeMap<_, _>>().into()
        });
        words.clone()
    }
}

impl Site<'_> {
    /// Fills a page's template from `context` and the values that every page has.
    pub(super) fn frame(&self, frame: &Frame, mut context: Context) -> Result<SiteFile, Diagnostic> {
        let interface = &frame.languages.interface;
        let languages = interface.iter().map(|locale| {
            let course = self.course_title(&locale.lang).1;
            let name = locale.plain(&(frame.name)(locale)).into_owned();
            let title = if name.is_empty() || name == course { course } else { format!("{name} · {course}") };
            BTreeMap::from([
                ("code", locale.lang.to_string()),
                ("dir", locale.lang.direction().as_str().to_owned()),
                ("name", own_name(locale).to_owned()),
                ("zero", locale.digits.zero().to_string()),
                ("title", title),
            ])
        });
        context.insert("languages", &languages.collect::<Vec<_>>());
        context.insert("columns", &frame.languages.content.len());
        context.insert("address", frame.address);
        context.insert("root", &root_of(frame.address));
        context.insert("course_id", &self.course_id());
        context.insert("has_glossary", &has_glossary(self.course));
        context.insert("needs", &frame.needs);
        context.insert_value("words", self.frames.words(frame.languages));
        let title = interface_html(interface.iter().copied(), |locale| {
            let (lang, title) = self.course_title(&locale.lang);
            embedded(encode_text(&title).into_owned(), lang, &locale.lang)
        });
        context.insert_value("course_title", safe(&title));
        Ok(SiteFile::new(frame.address, self.frames.render(frame.template, &context)?))
    }

    /// Plain text with its isolates, and its language: from `course.toml`, or else the course's `index.md`.
    pub fn course_title<'a>(&'a self, lang: &'a Lang) -> (&'a Lang, String) {
        let course = self.course;
        if let Some((lang, title)) = shown(&course.context.settings.title, lang, &course.locales[0].lang) {
            return (lang, course.locale(lang).plain(title).into_owned());
        }
        match course.pages.first().filter(|page| page.location.address == INDEX) {
            Some(page) => {
                let title = page.lesson.title.text.shown(lang);
                (
                    &title.lang,
                    course.locale(&title.lang).plain(&Prose { course, page, outputs: &[] }.plain(title)).into_owned(),
                )
            }
            None => (lang, course.locale(lang).say("page.lessons", &[])),
        }
    }

    /// Names the course in a student's storage. A course with no title is named after its first page.
    fn course_id(&self) -> String {
        let settings = &self.course.context.settings;
        let source = &settings.languages[0];
        let title = || shown(&settings.title, source, source).map(|(_, title)| title);
        let first_page = || self.course.pages.first().map(|page| &page.lesson.title.text.source().markdown);
        settings.id.as_ref().or_else(title).or_else(first_page).cloned().unwrap_or_default()
    }
}

fn shown<'a>(text: &'a Translated, lang: &Lang, source: &Lang) -> Option<(&'a Lang, &'a String)> {
    text.get_key_value(lang).or(text.get_key_value(source)).or(text.first_key_value())
}

/// A language with no wording of its own has inherited the name "English", and is better called by its code.
fn own_name(locale: &Locale) -> &str {
    match locale.word("language.name") {
        "English" if locale.lang.primary() != "en" => super::languages::name_of(locale.lang.code(), locale),
        name => name,
    }
}

/// What leads from the page at `address` to the top of the site.
pub(super) fn root_of(address: &str) -> String {
    "../".repeat(address.matches('/').count())
}

/// HTML that a template inserts as it is.
pub(super) fn safe(html: &str) -> Value {
    Value::safe_string(html)
}

/// A map of HTML for a template.
pub(super) fn record<const N: usize>(fields: [(&'static str, &str); N]) -> Value {
    BTreeMap::from(fields.map(|(name, html)| (name, safe(html)))).into()
}
