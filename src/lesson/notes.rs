//! `notes` blocks, and the `# <1>` marks that tie their items to lines of a listing.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::{Attribute, Block, BlockKind, ContainerKind, Item, Lesson, Listing, Note, Parser};
use crate::language::ascii_digits;
use crate::source::{Diagnostic, Excerpt, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineMarkKind {
    Line,
    From,
    To,
}

struct LineMark {
    number: usize,
    kind: LineMarkKind,
    line: usize,
    span: Span,
}

/// The code without its marks, and the marks.
fn take_marks(code: &Excerpt) -> (Excerpt, Vec<LineMark>) {
    let (mut clean, mut marks) = (Excerpt::default(), Vec::new());
    let mut start = 0;
    for (index, line) in code.text().split_inclusive('\n').enumerate() {
        let body = line.trim_end_matches('\n');
        let mut kept = body;
        while let Some((before, comment)) = kept.rsplit_once('#')
            && let Some(found) = comment.split_whitespace().map(mark_of).collect::<Option<Vec<_>>>()
            && !found.is_empty()
        {
            let span = code.span(start + before.len()..start + kept.len());
            marks.extend(found.into_iter().map(|(number, kind)| LineMark {
                number,
                kind,
                line: index + 1,
                span: span.clone(),
            }));
            kept = before.trim_end();
        }
        clean.push_part(code, start..start + kept.len());
        clean.push_part(code, start + body.len()..start + line.len());
        start += line.len();
    }
    (clean, marks)
}

fn mark_of(word: &str) -> Option<(usize, LineMarkKind)> {
    let kind = match (word.starts_with('<'), word.ends_with('>')) {
        (true, true) => LineMarkKind::Line,
        (true, false) => LineMarkKind::From,
        (false, true) => LineMarkKind::To,
        (false, false) => return None,
    };
    Some((word.trim_matches(['<', '>']).parse().ok()?, kind))
}

/// The listing that `block` is or, for a figure, holds.
fn listing_of(block: &mut Block) -> Option<&mut Listing> {
    match &mut block.kind {
        BlockKind::Listing(listing) => Some(listing),
        BlockKind::Container(figure) if figure.kind == ContainerKind::Figure => {
            figure.blocks.iter_mut().find_map(listing_of)
        }
        _ => None,
    }
}

impl Parser<'_> {
    pub(super) fn attach_notes(
        &mut self,
        opening: &Span,
        attributes: Vec<Attribute>,
        span: Span,
        inner: Vec<Block>,
        outer: &mut [Block],
    ) {
        let items = self.numbered_items(inner);
        let mut expected = self.expected_states(attributes, &items);
        let Some(listing) = outer.last_mut().and_then(|block| {
            block.span.end = span.end;
            listing_of(block).filter(|listing| listing.notes.is_empty())
        }) else {
            let hint = "put one `notes` block directly under a code fence";
            return self.error(opening.clone(), "these notes have no listing to explain", hint);
        };
        let (code, marks) = take_marks(&listing.code);
        if let Some(cell) = listing.cell {
            self.cells[cell].code = code.clone();
        }
        listing.marked_code = Some(std::mem::replace(&mut listing.code, code).text().to_owned());
        let mut lines = self.lines_by_number(&marks);
        for (number, Item { span, blocks, .. }) in items {
            let lines = lines.remove(&number).unwrap_or_default();
            if lines.is_empty() && listing.language != "search" {
                let warning = Diagnostic::warning("line-mark", format!("no line is marked for note {number}"));
                self.report(span.clone(), warning.hint(format!("end a line of the listing with `# <{number}>`")));
            }
            let expects = expected.remove(&number);
            if let Some(state) = expects.as_ref().filter(|_| !lines.is_empty() || listing.language != "search") {
                let message = format!("note {number} explains a line of code, so it takes no state");
                self.error(state.span.clone(), message, "only a note on a row of a trace names a state");
            }
            listing.notes.push(Note { span, number, lines, expects, blocks });
        }
        for mark in marks.iter().filter(|mark| lines.remove(&mark.number).is_some()) {
            self.error(
                mark.span.clone(),
                format!("there is no note {}", mark.number),
                "add it to the `notes` block below",
            );
        }
    }

    /// The states of `::: notes 2=A 3=B`, by the number of their note.
    fn expected_states(&mut self, attributes: Vec<Attribute>, items: &[(usize, Item)]) -> BTreeMap<usize, Attribute> {
        let numbers: BTreeSet<usize> = items.iter().map(|&(number, _)| number).collect();
        let mut expected = BTreeMap::new();
        for attribute in attributes {
            let message = match ascii_digits(&attribute.key).parse::<usize>() {
                Err(_) => format!("a `notes` block takes no `{}`", attribute.key),
                Ok(number) if !numbers.contains(&number) => format!("there is no note {number}"),
                Ok(number) if attribute.value.trim().is_empty() => format!("no state is given for note {number}"),
                Ok(number) if expected.contains_key(&number) => format!("the state of note {number} is given twice"),
                Ok(number) => {
                    expected.insert(number, attribute);
                    continue;
                }
            };
            let hint = "name the state that a note's round takes, as in `::: notes 2=A 3=\"(0, 1)\"`";
            self.error(attribute.span, message, hint);
        }
        expected
    }

    fn numbered_items(&mut self, blocks: Vec<Block>) -> Vec<(usize, Item)> {
        let mut items = Vec::new();
        for block in blocks {
            match block.kind {
                BlockKind::List(list) if list.ordered => items.extend(list.items),
                _ => self.error(
                    block.span,
                    "a `notes` block holds only a numbered list",
                    "start each note with `1.`, `2.`…",
                ),
            }
        }
        // Markdown lets every item carry the same number.
        let mut last = None;
        let numbered = |item: Item| {
            let repeats = item.number.filter(|&number| last.is_some_and(|(written, _)| written == number));
            let number = repeats.and(last).map_or(item.number.unwrap_or(1), |(_, counted)| counted + 1);
            last = item.number.map(|written| (written, number));
            (number, item)
        };
        items.into_iter().map(numbered).collect()
    }

    fn lines_by_number(&mut self, marks: &[LineMark]) -> BTreeMap<usize, Vec<RangeInclusive<usize>>> {
        let mut lines: BTreeMap<usize, Vec<RangeInclusive<usize>>> = BTreeMap::new();
        let mut open: BTreeMap<usize, &LineMark> = BTreeMap::new();
        let mut unpaired = Vec::new();
        for mark in marks {
            let ranges = lines.entry(mark.number).or_default();
            let first = match mark.kind {
                LineMarkKind::Line => mark.line,
                LineMarkKind::From => {
                    unpaired.extend(open.insert(mark.number, mark));
                    continue;
                }
                LineMarkKind::To => open.remove(&mark.number).map_or_else(
                    || {
                        unpaired.push(mark);
                        mark.line
                    },
                    |from| from.line,
                ),
            };
            match ranges.last_mut() {
                Some(last) if first <= last.end() + 1 => *last = first.min(*last.start())..=mark.line,
                _ => ranges.push(first..=mark.line),
            }
        }
        for LineMark { number, span, .. } in unpaired.into_iter().chain(open.into_values()) {
            let hint = format!("a range runs from `# <{number}` to `# {number}>`, and one line is `# <{number}>`");
            self.error(span.clone(), "this mark is only one end of a range", hint);
        }
        lines
    }
}

pub(super) fn warn_of_unexplained_marks(lesson: &Lesson, diagnostics: &mut Vec<Diagnostic>) {
    for block in lesson.all_blocks() {
        if let BlockKind::Listing(listing) = &block.kind
            && listing.notes.is_empty()
            && ["python", "search"].contains(&listing.language.as_str())
            && listing.code.text().contains("# <")
            && let Some(mark) = take_marks(&listing.code).1.first()
        {
            let warning = Diagnostic::warning("line-mark", "this mark has no note").at(&lesson.file, mark.span.clone());
            diagnostics.push(warning.hint("put a `::: notes` block directly under the listing"));
        }
    }
}
