//! The texts that stand in `glossary.toml`, `names.toml` and `course.toml`, with their places.

use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use crate::course::Context;
use crate::language::Lang;
use crate::source::{SourceFile, Span};

/// A term, a definition, a name or a title.
pub struct TomlText<'a> {
    pub file: &'a Arc<SourceFile>,
    /// The keys that lead to it, such as `path`, `ckb`, `term`.
    pub keys: Vec<String>,
    pub lang: Lang,
    /// Where the string stands in the file, including its quotes.
    pub span: Span,
}

impl<'a> TomlText<'a> {
    /// Lists such as `avoid` are left out, since they may be misspelt on purpose.
    pub fn all(context: &'a Context) -> Vec<Self> {
        let mut texts = Vec::new();
        for file in [&context.glossary.file, &context.names.file, &context.settings.file].into_iter().flatten() {
            // A file that does not parse has been reported.
            if let Ok(table) = DeTable::parse(file.text()) {
                gather(file, table.get_ref(), &[], &mut texts);
            }
        }
        texts
    }

    pub fn written(&self) -> &'a str {
        &self.file.text()[self.span.clone()]
    }

    /// Whether `# allow: RULE` ends its line.
    pub fn waives(&self, rule: &str) -> bool {
        let after = &self.file.text()[self.span.end..self.file.line_around(self.span.end).end];
        after.rsplit_once("allow:").is_some_and(|(_, rules)| rules.split([' ', ',']).any(|waived| waived == rule))
    }
}

fn gather<'a>(file: &'a Arc<SourceFile>, table: &DeTable<'_>, outer: &[String], texts: &mut Vec<TomlText<'a>>) {
    for (key, value) in table {
        let keys = [outer, &[key.get_ref().to_string()]].concat();
        // In all three files the language is the second key.
        match (value.get_ref(), keys.get(1).and_then(|code| code.parse().ok())) {
            (DeValue::Table(inner), _) => gather(file, inner, &keys, texts),
            (DeValue::String(_), Some(lang)) => texts.push(TomlText { file, keys, lang, span: value.span() }),
            _ => {}
        }
    }
}
