//! `names.toml`, and the labels of cells that it translates.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::Translated;
use crate::language::{Lang, Script};
use crate::lesson::has_words;
use crate::source::{Diagnostic, SourceFile};

/// How each computed name, such as a town, reads in each language.
#[derive(Debug, Clone, Default)]
pub struct Names {
    pub file: Option<Arc<SourceFile>>,
    pub names: BTreeMap<String, Translated>,
}

impl Names {
    pub(super) fn parse(file: &Arc<SourceFile>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let names = file.toml().map_err(|error| diagnostics.push(error)).unwrap_or_default();
        Self { file: Some(Arc::clone(file)), names }
    }

    pub(super) fn in_language(&self, lang: &Lang) -> HashMap<String, String> {
        let translations = self.names.iter().filter_map(|(name, translated)| Some((name, translated.get(lang)?)));
        translations
            .filter(|(_, text)| !text.trim().is_empty())
            .map(|(name, text)| (name.clone(), text.clone()))
            .collect()
    }
}

/// A name, heading or label that a cell shows.
#[derive(Debug, Clone, Default)]
pub struct CellLabel {
    /// What the cell itself gives for each language. `names.toml` comes before it.
    pub written: Translated,
    /// The indexes of the pages that show it.
    pub pages: BTreeSet<usize>,
}

/// By their keys in `names.toml`.
pub type CellLabels = BTreeMap<String, CellLabel>;

/// Whether a reader of `lang` needs `label` translated. A letter or a symbol serves every language, and a label in
/// the reader's script was written for them, unless the `source` language has that script too.
pub fn is_foreign_word(label: &str, source: &Lang, lang: &Lang) -> bool {
    let is_own =
        lang.script() != source.script() && label.chars().any(|letter| Script::of(letter) == Some(lang.script()));
    has_words(label) && !is_own
}
