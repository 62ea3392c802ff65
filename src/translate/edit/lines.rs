//! The lines around a text: what comes before it on its line, where its twin marker is, and how to indent under it.

use crate::lesson::{Version, is_direction_mark, is_gap, list_marker};
use crate::source::{Edit, SourceFile, Span};

/// What stands before `offset` on its line.
pub(super) fn line_prefix(file: &SourceFile, offset: usize) -> &str {
    &file.text()[file.line_around(offset).start..offset]
}

/// What starts a line that continues the text at `offset`: its own line's prefix, with spaces for each list marker and
/// footnote label.
pub(super) fn indentation(file: &SourceFile, offset: usize) -> String {
    let mut rest = line_prefix(file, offset);
    let mut indentation = String::new();
    loop {
        rest = rest.trim_start_matches(is_direction_mark);
        let (spaces, after) = if let Some(marker) = list_marker(rest) {
            (" ".repeat(marker.chars().count()), &rest[marker.len()..])
        } else if let Some((_, after)) = rest.strip_prefix("[^").and_then(|label| label.split_once("]:")) {
            (" ".repeat(4), after.trim_start_matches([' ', '\t']))
        } else if rest.starts_with([' ', '\t', '>']) {
            (rest[..1].to_owned(), &rest[1..])
        } else {
            return indentation;
        };
        indentation += &spaces;
        rest = after;
    }
}

pub(super) fn indented(markdown: &str, indentation: &str) -> String {
    markdown.replace('\n', &format!("\n{indentation}"))
}

/// A line without its indentation, `>` marks and direction marks.
pub(super) fn content(line: &str) -> &str {
    line.trim_matches(|sign: char| sign == '>' || is_gap(sign))
}

/// The lines above the one that holds `offset`, nearest first, without the blank ones.
pub(super) fn lines_above(file: &SourceFile, offset: usize) -> impl Iterator<Item = Span> {
    let above = |line: &Span| line.start.checked_sub(1).map(|end| file.line_around(end));
    std::iter::successors(above(&file.line_around(offset)), above)
        .filter(|line| !content(&file.text()[line.clone()]).is_empty())
}

/// The code of the marker that stands alone on `line`.
pub(super) fn lone_marker<'a>(file: &'a SourceFile, line: &Span) -> Option<&'a str> {
    let code = content(&file.text()[line.clone()]).strip_prefix('@')?;
    Some(code.trim_end_matches(':')).filter(|code| !code.contains(char::is_whitespace))
}

/// The line of the marker that `twin` has to itself. An item of a twin list has none.
pub(super) fn marker_line(file: &SourceFile, twin: &Version) -> Option<Span> {
    let line_prefix = content(line_prefix(file, twin.span.start));
    if line_prefix.starts_with('@') {
        return Some(file.line_around(twin.span.start));
    }
    let above = lines_above(file, twin.span.start).next()?;
    let is_own = lone_marker(file, &above).is_some_and(|code| code.eq_ignore_ascii_case(twin.lang.code()));
    (is_own && (line_prefix.is_empty() || line_prefix.starts_with('#'))).then_some(above)
}

/// From the end of the last line that is written above `marker` to the end of the line that holds `end`.
pub(super) fn with_gap_above(file: &SourceFile, marker: &Span, end: usize) -> Span {
    lines_above(file, marker.start).next().map_or(0, |line| line.end)..file.line_around(end).end
}

pub(super) fn removal(span: Span) -> Edit {
    Edit { span, text: String::new() }
}
