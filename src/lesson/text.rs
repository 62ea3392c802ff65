//! Prose: one heading, paragraph or table cell, in each language that has it.

use std::sync::Arc;

use super::Math;
use crate::language::Lang;
use crate::source::{CellId, Span};

/// The unit of translation.
#[derive(Debug, Clone)]
pub struct Text {
    /// Never empty. The source comes first, then its twins.
    pub versions: Vec<Version>,
}

#[derive(Debug, Clone)]
pub struct Version {
    pub lang: Lang,
    /// Exactly the inline Markdown, without `@ckb`, `#`, `{#id}`, a bullet or a task box. Replacing it changes this
    /// version and nothing else. Where it has several lines, it includes the indentation and `>` of the later ones.
    pub span: Span,
    /// The text of `span` with that indentation removed.
    pub markdown: String,
    pub layout: Layout,
    pub inlines: Vec<Inline>,
}

/// How a version is written down, which decides what may replace it and where a new twin goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// A paragraph, or the text after a marker. It may have several lines.
    Paragraph,
    /// One line. Its twins follow its block.
    Heading,
    /// One line, in which `|` needs a backslash. Its twins are cells of twin tables.
    Cell,
    /// Not in the Markdown: a title taken from the front matter or the file's name.
    Implied,
}

/// Inlines are flat: each `Open` is matched by a later `Close`.
#[derive(Debug, Clone)]
pub struct Inline {
    pub span: Span,
    pub kind: InlineKind,
}

#[derive(Debug, Clone)]
pub enum InlineKind {
    /// Plain words, with escapes and entities resolved and line ends turned into spaces.
    Text(String),
    Code(String),
    Math(Arc<Math>),
    /// `{{ … }}`. Twins that hold the same expression share one cell.
    Value(CellId),
    Term(Box<TermUse>),
    /// The number of a [`Footnote`](super::Footnote), counted from 1.
    Footnote(usize),
    LineBreak,
    Open(Box<Markup>),
    Close,
}

#[derive(Debug, Clone)]
pub enum Markup {
    Emphasis,
    Strong,
    Strikethrough,
    Link(Target),
    /// Encloses its alternative text.
    Image(Target),
    /// A harmless HTML element. `<a>`, `<img>` and `<br>` become the forms above.
    Html(Tag),
}

#[derive(Debug, Clone)]
pub struct Target {
    /// As written.
    pub address: String,
    pub title: String,
    /// Sanitised HTML attributes, such as an image's ` width="200"`, each with a space before it.
    pub attributes: String,
}

/// The sanitised start of an HTML element.
#[derive(Debug, Clone)]
pub struct Tag {
    pub name: String,
    /// Ready for HTML, each with a space before it.
    pub attributes: String,
}

/// `[[id|wording]]suffix`
#[derive(Debug, Clone)]
pub struct TermUse {
    pub id: String,
    pub wording: Option<String>,
    /// The letters that follow the brackets and join the term.
    pub suffix: String,
}

impl Text {
    pub fn source(&self) -> &Version {
        &self.versions[0]
    }

    pub fn version(&self, lang: &Lang) -> Option<&Version> {
        self.versions.iter().find(|version| version.lang == *lang)
    }

    /// Whether it has words to translate, and stands where a twin can follow it.
    pub fn needs_twin(&self) -> bool {
        self.source().layout != Layout::Implied && self.source().has_words()
    }

    /// What a reader of `lang` sees: its twin, or else the source.
    pub fn shown(&self, lang: &Lang) -> &Version {
        self.version(lang).unwrap_or(self.source())
    }
}

impl Target {
    /// Whether the address is itself a bitmap, as in notebooks.
    pub fn is_embedded(&self) -> bool {
        ["png", "jpeg", "gif", "webp"].iter().any(|kind| self.address.starts_with(&format!("data:image/{kind};")))
    }
}

impl Version {
    /// Whether it holds HTML, such as a `<table>`, that cannot stand inside a `<p>`.
    pub fn has_block_html(&self) -> bool {
        let is_block = |markup: &Markup| matches!(markup, Markup::Html(tag) if tag.is_block());
        self.inlines.iter().any(|inline| matches!(&inline.kind, InlineKind::Open(markup) if is_block(markup)))
    }

    /// Whether there is anything to translate. Numbers, code, math, values, terms, and names such as `S`, `OPEN` or
    /// `h(n)` serve every language as they are.
    pub fn has_words(&self) -> bool {
        self.inlines.iter().any(|inline| match &inline.kind {
            InlineKind::Text(text) => has_words(text),
            InlineKind::Term(term) => term.wording.is_some(),
            _ => false,
        })
    }
}

/// Whether plain `text` has more than numbers, addresses, single letters and names in capitals.
pub fn has_words(text: &str) -> bool {
    let is_word = |word: &str| {
        let letters = word.chars().filter(|letter| !letter.is_uppercase()).count();
        letters >= 2 || (letters == 1 && word.chars().count() == 2 && word.starts_with(char::is_uppercase))
    };
    let mut tokens = text.split_whitespace().filter(|token| !token.contains("://"));
    tokens.any(|token| token.split(|letter: char| !letter.is_alphabetic()).any(is_word))
}
