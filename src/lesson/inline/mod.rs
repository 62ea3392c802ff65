//! Parses one version of a text on its own, so that no emphasis or bracket reaches across languages.
//!
//! `atoms` finds wana's own forms and the things that Markdown must not look into, and `stars` decides which stars
//! are emphasis. pulldown-cmark reads what is left, with a placeholder for each atom, and `assemble` puts the two together.

mod assemble;
mod atoms;
mod forms;
mod stars;

pub(super) use forms::term_at;
pub use forms::{is_term_id, scheme_of};

use super::{InlineKind, Layout, Parser, Text, Version};
use crate::language::Lang;
use crate::source::{CellId, Excerpt};

impl Parser<'_> {
    /// A text in the source language.
    pub(super) fn text(&mut self, markdown: &Excerpt, layout: Layout) -> Text {
        let mut versions = Vec::with_capacity(self.rules.languages.len());
        versions.push(self.version(&self.rules.languages[0], markdown, layout, &[]));
        Text { versions }
    }

    /// `earlier` are the versions of the same text whose values this one may share.
    pub(super) fn version(&mut self, lang: &Lang, markdown: &Excerpt, layout: Layout, earlier: &[Version]) -> Version {
        let mut shared: Vec<CellId> = earlier.iter().flat_map(Version::values).collect();
        shared.sort_unstable();
        shared.dedup();
        let known_macros = self.macros.definitions().len();
        let atoms = self.atoms(markdown, layout, shared);
        // A twin must not change the formulas of other texts.
        if !earlier.is_empty() {
            self.macros.truncate(known_macros);
        }
        let inlines = self.assemble(markdown, stars::resolve(markdown.text(), atoms));
        Version {
            lang: lang.clone(),
            span: markdown.whole_span(),
            markdown: markdown.text().to_owned(),
            layout,
            inlines,
        }
    }
}

impl Version {
    /// The cell of each `{{ value }}`, also of those in formulas, in order.
    pub fn values(&self) -> impl Iterator<Item = CellId> {
        self.inlines.iter().flat_map(|inline| inline.kind.values())
    }
}

impl InlineKind {
    /// The cell of this value, or of each value in this formula.
    pub fn values(&self) -> impl Iterator<Item = CellId> {
        let (own, inner) = match self {
            Self::Value(cell) => (Some(*cell), &[][..]),
            Self::Math(math) => (None, &math.values[..]),
            _ => (None, &[][..]),
        };
        own.into_iter().chain(inner.iter().map(|&(_, cell)| cell))
    }
}
