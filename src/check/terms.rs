//! Every term that a lesson names is in the glossary, in the language that shows it.

use super::Checker;
use crate::language::Lang;
use crate::lesson::{Block, InlineKind};
use crate::source::{Diagnostic, Span};

impl Checker<'_> {
    pub(super) fn terms(&mut self) {
        let lesson = self.lesson;
        for version in lesson.versions() {
            for inline in &version.inlines {
                if let InlineKind::Term(term) = &inline.kind {
                    let shown_in = if term.wording.is_some() { &[] } else { std::slice::from_ref(&version.lang) };
                    self.term(&term.id, shown_in, &inline.span);
                }
            }
        }
        let shown_in: Vec<Lang> = lesson.languages.iter().filter(|lang| lesson.has_twins(lang)).cloned().collect();
        for term in lesson.all_blocks().filter_map(Block::defined_term) {
            self.term(&term.value, &shown_in, &term.span);
        }
    }

    fn term(&mut self, id: &str, shown_in: &[Lang], span: &Span) {
        let glossary = &self.course.context.glossary;
        if let Some(term) = glossary.get(id) {
            for lang in shown_in.iter().filter(|lang| !term.entries.contains_key(lang)) {
                let warning =
                    Diagnostic::warning("untranslated-term", format!("`{id}` has no `{lang}` entry in the glossary"));
                self.report(span, warning.hint(format!("add `{lang}.term = \"…\"` under `[{}]`", term.id)));
            }
        } else if !glossary.is_unreadable {
            let error = Diagnostic::error(format!("`{id}` is not in the glossary"))
                .hint(format!("add `[{id}]` to glossary.toml, or write `\\[[` for the brackets themselves"))
                .maybe_hint(self.suggestion(|| glossary.suggest(id)));
            self.report(span, error);
        }
    }
}
