//! Compares an edited lesson with the one that it came from.

use std::collections::{BTreeMap, HashSet};
use std::mem::{Discriminant, discriminant};

use super::{NewTwins, same_words};
use crate::language::Lang;
use crate::lesson::{Block, BlockKind, Lesson, Text, descendants};

/// Whether `new` has the blocks, code and texts of `old`, and differs only by the `wanted` twins.
pub(super) fn is_as_wanted(old: &Lesson, new: &Lesson, wanted: &NewTwins) -> bool {
    let (old_texts, new_texts) = (old.texts_in_file_order(), new.texts_in_file_order());
    let code: HashSet<String> = code_of(old).collect();
    shape(old) == shape(new)
        && old.summary.is_some() == new.summary.is_some()
        && old.ids == new.ids
        && code_of(new).all(|cell| code.contains(&cell))
        && old_texts.len() == new_texts.len()
        && old_texts.into_iter().zip(new_texts).all(|(old, new)| has_versions(old, new, wanted))
}

fn code_of(lesson: &Lesson) -> impl Iterator<Item = String> {
    lesson.cells.iter().map(|cell| cell.code.text().replace('\n', " "))
}

fn has_versions(old: &Text, new: &Text, wanted: &NewTwins) -> bool {
    let mut expected: BTreeMap<&Lang, &str> =
        old.versions.iter().map(|version| (&version.lang, &*version.markdown)).collect();
    expected
        .extend(wanted.get(&old.source().span.start).into_iter().flatten().map(|(lang, markdown)| (lang, &**markdown)));
    expected.retain(|&lang, markdown| !markdown.is_empty() || *lang == old.source().lang);
    expected.len() == new.versions.len()
        && new
            .versions
            .iter()
            .all(|version| expected.get(&version.lang).is_some_and(|text| same_words(text, &version.markdown)))
}

/// Of each block: its kind, how its children are grouped, and what it holds that has no twin.
fn shape(lesson: &Lesson) -> Vec<(Discriminant<BlockKind>, Vec<usize>, &str)> {
    let mut footnotes: Vec<_> = lesson.footnotes.iter().collect();
    footnotes.sort_by_key(|footnote| footnote.span.start);
    let blocks = descendants(lesson.blocks.iter().chain(footnotes.into_iter().flat_map(|footnote| &footnote.blocks)));
    blocks.map(|block| (discriminant(&block.kind), groups(block), fixed_text(block))).collect()
}

fn groups(block: &Block) -> Vec<usize> {
    match &block.kind {
        BlockKind::List(list) => list.items.iter().map(|item| item.blocks.len()).collect(),
        BlockKind::Table(table) => table.rows.iter().map(Vec::len).collect(),
        BlockKind::Quiz(quiz) => {
            let choices = quiz.choices.iter();
            let choices = choices.flat_map(|choice| [choice.correct.into(), choice.label.len(), choice.feedback.len()]);
            choices.chain([quiz.question.len(), quiz.explanation.len()]).collect()
        }
        _ => vec![block.children().len()],
    }
}

fn fixed_text(block: &Block) -> &str {
    match &block.kind {
        BlockKind::Listing(listing) => listing.code.text(),
        BlockKind::Math(math) => &math.tex,
        BlockKind::Container(container) => container.kind.name(),
        _ => "",
    }
}
