//! Fills and empties the cells of twin tables, and adds and removes whole ones.

use pulldown_cmark::Alignment;

use super::NewTwins;
use super::lines::{indentation, lines_above, removal, with_gap_above};
use crate::language::Lang;
use crate::lesson::{BlockKind, Lesson, Table, Text};
use crate::source::{Edit, SourceFile, Span};

/// The edits for every `wanted` cell. A cell that has no twin stays empty, and so shows its source.
pub(super) fn edits(lesson: &Lesson, lang: &Lang, wanted: &NewTwins) -> Vec<Edit> {
    let mut edits = Vec::new();
    for block in lesson.all_blocks() {
        let BlockKind::Table(table) = &block.kind else { continue };
        let cells = || table.rows.iter().flatten();
        let twin_table = TwinTable { file: &lesson.file, table, lang, wanted };
        if !cells().any(|cell| twin_table.change(cell).is_some()) {
            continue;
        }
        let span = table.versions.iter().find(|(known, _)| known == lang).map(|(_, span)| span);
        match (span, cells().all(|cell| twin_table.markdown(cell).is_empty())) {
            (Some(span), false) => twin_table.push_row_edits(span, &mut edits),
            (Some(span), true) => {
                let marker = lines_above(&lesson.file, span.start).next();
                edits.extend(marker.map(|marker| removal(with_gap_above(&lesson.file, &marker, span.end))));
            }
            (None, false) => edits.push(twin_table.addition()),
            (None, true) => {}
        }
    }
    edits
}

struct TwinTable<'a> {
    file: &'a SourceFile,
    table: &'a Table,
    lang: &'a Lang,
    wanted: &'a NewTwins,
}

impl TwinTable<'_> {
    fn change(&self, cell: &Text) -> Option<&str> {
        self.wanted.get(&cell.source().span.start)?.get(self.lang).map(String::as_str)
    }

    /// What the twin of `cell` is to hold.
    fn markdown<'a>(&'a self, cell: &'a Text) -> &'a str {
        self.change(cell).or(cell.version(self.lang).map(|twin| twin.markdown.as_str())).unwrap_or_default()
    }

    fn row(&self, cells: &[Text]) -> String {
        line_of(cells.iter().map(|cell| self.markdown(cell)))
    }

    fn addition(&self) -> Edit {
        let spans = || self.table.versions.iter().map(|(_, span)| span);
        let indentation = indentation(self.file, spans().map(|span| span.start).min().unwrap_or(0));
        let rule = self.table.alignments.iter().map(|alignment| match alignment {
            Alignment::None => "---",
            Alignment::Left => ":--",
            Alignment::Center => ":-:",
            Alignment::Right => "--:",
        });
        let mut lines: Vec<String> = self.table.rows.iter().map(|cells| self.row(cells)).collect();
        lines.insert(1, line_of(rule));
        let mut text = format!("\n{}\n{indentation}@{}", indentation.trim_end(), self.lang);
        text.extend(lines.iter().flat_map(|line| ["\n", &indentation, line]));
        let end = self.file.line_around(spans().map(|span| span.end).max().unwrap_or(0)).end;
        Edit { span: end..end, text }
    }

    fn push_row_edits(&self, span: &Span, edits: &mut Vec<Edit>) {
        let mut start = span.start;
        let lines = self.file.text()[span.clone()].split('\n').map(|line| {
            start += line.len() + 1;
            let row = line.trim_start_matches([' ', '\t', '>']);
            start - 1 - row.len()..start - 1
        });
        let rows = lines.enumerate().filter(|&(index, _)| index != 1).map(|(_, line)| line);
        for (line, cells) in rows.zip(&self.table.rows) {
            if !cells.iter().any(|cell| self.change(cell).is_some()) {
                continue;
            }
            let bars = self.bars(&line, cells);
            // Without its outer bars, a row cannot have an empty cell at either end.
            if bars.len() != cells.len() + 1 {
                edits.push(Edit { span: line, text: self.row(cells) });
                continue;
            }
            for (cell, bars) in cells.iter().zip(bars.windows(2)) {
                edits.extend(self.change(cell).map(|markdown| match cell.version(self.lang) {
                    Some(twin) => Edit { span: twin.span.clone(), text: markdown.to_owned() },
                    None => Edit { span: bars[0] + 1..bars[1], text: format!(" {markdown} ") },
                }));
            }
        }
    }

    /// Where the bars between and around the cells of a twin row stand.
    fn bars(&self, line: &Span, cells: &[Text]) -> Vec<usize> {
        let is_in_cell =
            |at: &usize| cells.iter().filter_map(|cell| cell.version(self.lang)).any(|twin| twin.span.contains(at));
        let bars = self.file.text()[line.clone()].match_indices('|').map(|(at, _)| line.start + at);
        bars.filter(|at| !is_in_cell(at)).collect()
    }
}

fn line_of<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    format!("| {} |", cells.collect::<Vec<_>>().join(" | "))
}
