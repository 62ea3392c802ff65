//! One thing to translate.

use std::borrow::Cow;

use super::ReviewState;
use crate::course::{Event, Page, Term};
use crate::language::Lang;
use crate::lesson::Text;
use crate::source::short_hash;

#[derive(Debug, Clone)]
pub struct Segment<'a> {
    /// Unique in its catalogue: `title`, `term:path`, `definition:path`, `name:Home` or `wording:trace.round`. A twin's
    /// is its lesson's address and a hash of its source, `/search/a-star:3f9a1c2b4d`, with `-2` for a repeat.
    pub id: String,
    pub origin: SegmentOrigin<'a>,
    pub source_lang: Lang,
    /// A twin's is its [`unwrapped`] inline Markdown, without the author's comments. All else is plain text.
    pub source: String,
    /// Like `source`. Empty if there is no translation.
    pub target: String,
    /// The terms that its source uses or its target links, in the order of their ids.
    pub terms: Vec<&'a Term>,
    pub state: ReviewState<'a>,
    pub comments: Vec<&'a Event>,
}

/// What a segment is, and so which file holds it.
#[derive(Debug, Clone)]
pub enum SegmentOrigin<'a> {
    /// `index` is that of `page` in the course.
    Twin {
        index: usize,
        page: &'a Page,
        text: &'a Text,
    },
    Term(&'a Term),
    Definition(&'a Term),
    /// A key of `names.toml`.
    Name(&'a str),
    /// The course's title.
    Title,
    /// A key of the interface's wording.
    Wording(String),
}

impl<'a> SegmentOrigin<'a> {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Twin { .. } => "twin",
            Self::Term(_) => "term",
            Self::Definition(_) => "definition",
            Self::Name(_) => "name",
            Self::Title => "title",
            Self::Wording(_) => "wording",
        }
    }

    pub fn page(&self) -> Option<&'a Page> {
        match self {
            Self::Twin { page, .. } => Some(page),
            _ => None,
        }
    }

    /// The file that holds the translation, under the course's folder.
    pub fn file(&self, lang: &Lang) -> String {
        match self {
            Self::Twin { page, .. } => format!("lessons/{}", page.location.path),
            Self::Term(_) | Self::Definition(_) => "lessons/glossary.toml".to_owned(),
            Self::Name(_) => "lessons/names.toml".to_owned(),
            Self::Title => "lessons/course.toml".to_owned(),
            Self::Wording(key) => format!("templates/wording/{lang}/{}.toml", key.split('.').next().unwrap_or(key)),
        }
    }

    /// The id, without the `-2` that a repeated text gets.
    pub(super) fn id(&self, source: &str) -> String {
        let kind = self.kind();
        match self {
            Self::Twin { page, .. } => format!("{}:{}", lesson_id(page), short_hash(source, 10)),
            Self::Term(term) | Self::Definition(term) => format!("{kind}:{}", term.id),
            Self::Name(name) => format!("{kind}:{name}"),
            Self::Wording(key) => format!("{kind}:{key}"),
            Self::Title => kind.to_owned(),
        }
    }
}

/// Starts the id of each twin of a lesson. Only these start with `/`.
pub(super) fn lesson_id(page: &Page) -> String {
    format!("/{}", page.location.address.trim_end_matches(".html"))
}

/// Whether `text` has a twin in `lang`, or should have one.
pub(super) fn is_segment(text: &Text, lang: &Lang) -> bool {
    text.version(lang).is_some() || text.needs_twin()
}

/// `markdown` on one line, with single spaces, so that rewrapping does not change it.
pub fn unwrapped(markdown: &str) -> Cow<'_, str> {
    let has_other_space = memchr::memchr2(b'\n', b'\t', markdown.as_bytes()).is_some();
    if !has_other_space && !markdown.contains("  ") && markdown.trim_ascii().len() == markdown.len() {
        return Cow::Borrowed(markdown);
    }
    Cow::Owned(markdown.split_ascii_whitespace().collect::<Vec<_>>().join(" "))
}
