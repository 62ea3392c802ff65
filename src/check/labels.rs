//! Every word that a cell puts before a student has a translation.

use rustc_hash::FxHashSet;

use super::Checker;
use crate::course::{CellLabels, Course, is_foreign_word};
use crate::language::Lang;
use crate::lesson::{BlockKind, InlineKind, Lesson, Text, Version};
use crate::source::{CellId, Diagnostic, Span};
use crate::view::{CellOutput, ShownLabel, Value};

const RULE: &str = "untranslated-name";
const MOST_NAMED: usize = 5;

/// The labels that the cells of a course show. `outputs` has an item for each of its pages.
pub fn cell_labels<'a>(course: &Course, outputs: impl IntoIterator<Item = &'a [CellOutput]>) -> CellLabels {
    let mut labels = CellLabels::new();
    for (page, outputs) in course.pages.iter().zip(outputs) {
        let cells = shown_cells(&page.lesson, page.lesson.versions());
        for ShownLabel { text, versions } in cells.into_iter().flat_map(|(cell, _)| outputs[cell].labels()) {
            let label = labels.entry(text.to_owned()).or_default();
            label.pages.insert(page.index);
            for (lang, value) in versions {
                if let Value::Text(words) = value {
                    label.written.entry(lang.clone()).or_insert_with(|| words.clone());
                }
            }
        }
    }
    labels
}

/// The cells of a lesson's listings, and the values of `versions`, in the order of the file.
fn shown_cells<'a>(lesson: &'a Lesson, versions: impl Iterator<Item = &'a Version>) -> Vec<(CellId, &'a Span)> {
    let listings = lesson.all_blocks().filter_map(|block| match &block.kind {
        BlockKind::Listing(listing) => Some((listing.cell?, &listing.fence)),
        _ => None,
    });
    let values = versions.flat_map(|version| &version.inlines).filter_map(|inline| match inline.kind {
        InlineKind::Value(cell) => Some((cell, &inline.span)),
        _ => None,
    });
    let mut cells: Vec<_> = listings.chain(values).collect();
    cells.sort_by_key(|(_, span)| span.start);
    cells
}

impl<'a> Checker<'a> {
    /// A lesson names each such word once, where it first shows it.
    pub(super) fn labels(&mut self) {
        let lesson = self.lesson;
        for lang in lesson.languages[1..].iter().filter(|lang| lesson.has_twins(lang)) {
            let names = &self.course.locale(lang).names;
            let is_untranslated = |label: &ShownLabel<'_>| {
                is_foreign_word(label.text, lesson.source_language(), lang)
                    && !names.contains_key(label.text)
                    && label.versions.iter().all(|(own, _)| own != lang)
            };
            let shown = |text: &'a Text| text.version(lang).or_else(|| (!text.needs_twin()).then(|| text.source()));
            let mut named = FxHashSet::default();
            for (cell, span) in shown_cells(lesson, lesson.texts().filter_map(shown)) {
                let labels = self.outputs[cell].labels().into_iter().filter(is_untranslated);
                let new: Vec<&str> = labels.map(|label| label.text).filter(|text| named.insert(*text)).collect();
                if !new.is_empty() {
                    self.report(span, warning(&new, lang));
                }
            }
        }
    }
}

fn warning(labels: &[&str], lang: &Lang) -> Diagnostic {
    let quoted: Vec<String> =
        labels.iter().take(MOST_NAMED).map(|label| format!("`{}`", label.escape_debug())).collect();
    let rest = match labels.len() {
        1 => " has".to_owned(),
        ..=MOST_NAMED => " have".to_owned(),
        count => format!(" and {} more have", count - MOST_NAMED),
    };
    let key = toml_edit::Key::new(labels[0]);
    Diagnostic::warning(RULE, format!("{}{rest} no `{lang}` translation", quoted.join(", "))).hint(format!(
        "add `{key}.{lang} = \"…\"` to names.toml, or send a translator `wana translations export --untranslated`"
    ))
}
