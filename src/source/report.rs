//! Diagnostics as text for people and as JSON for programs.

use std::collections::BTreeMap;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use serde::{Serialize, Serializer};

use super::{Diagnostic, Place, Position, Severity, WrittenSpan};

const MOST_OF_A_RULE: usize = 10;

/// Diagnostics as people read them: the first few of each rule, and how many more there are.
#[derive(Debug, Clone, Serialize, serde::Deserialize)]
pub struct DiagnosticReport {
    pub messages: Vec<String>,
    pub errors: usize,
    pub warnings: usize,
}

impl DiagnosticReport {
    pub fn new<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>, colour: bool) -> Self {
        let mut report = Self { messages: Vec::new(), errors: 0, warnings: 0 };
        let mut counts: BTreeMap<(&str, Severity), usize> = BTreeMap::new();
        for diagnostic in diagnostics {
            *if diagnostic.is_error() { &mut report.errors } else { &mut report.warnings } += 1;
            let count = diagnostic.rule.as_deref().map_or(0, |rule| {
                *counts.entry((rule, diagnostic.severity)).and_modify(|count| *count += 1).or_insert(1)
            });
            report.messages.extend((count <= MOST_OF_A_RULE).then(|| diagnostic.render(colour)));
        }
        for ((rule, severity), count) in counts.into_iter().filter(|&(_, count)| count > MOST_OF_A_RULE) {
            let rest = Diagnostic::warning(rule, format!("{} more of this kind not shown", count - MOST_OF_A_RULE));
            let rest = Diagnostic { severity, ..rest }.hint("`wana check --format json` lists them all");
            report.messages.push(rest.render(colour));
        }
        report
    }
}

impl Diagnostic {
    /// The message with its source line, in the manner of rustc.
    pub fn render(&self, colour: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut title = level.primary_title(&*self.message);
        if let Some(rule) = &self.rule {
            title = title.id(&**rule);
        }
        let main = self.place.iter().map(|place| snippet(place, AnnotationKind::Primary, None));
        let related = self.related.iter().map(|(place, label)| snippet(place, AnnotationKind::Context, Some(label)));
        let hint = self.hint.iter().map(|hint| Level::HELP.message(&**hint));
        let group = Group::with_title(title).elements(main).elements(related).elements(hint);
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }
}

/// Only the first line of a place is shown, so the cost does not depend on the size of the file.
fn snippet<'a>(place: &'a Place, kind: AnnotationKind, label: Option<&'a str>) -> Snippet<'a, Annotation<'a>> {
    let WrittenSpan { file, span, .. } = place.file.as_written(place.span.clone());
    let text = file.text();
    let start = text.floor_char_boundary(span.start);
    let line = file.line_around(start);
    let end = text.ceil_char_boundary(span.end.clamp(start, line.end));
    let shown = &text[line.clone()];
    let position = place.position();
    let cell = position.cell.map(|number| format!(":cell {number}")).unwrap_or_default();
    Snippet::source(if shown.is_empty() { " " } else { shown })
        .path(format!("{}{cell}", place.file.path().display()))
        .line_start(position.line)
        .annotation(kind.span(start - line.start..end - line.start).label(label))
}

#[derive(Serialize)]
struct JsonDiagnostic<'a> {
    severity: Severity,
    rule: Option<&'a str>,
    message: &'a str,
    path: Option<String>,
    cell: Option<usize>,
    line: Option<usize>,
    column: Option<usize>,
    hint: Option<&'a str>,
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let position: Option<Position> = self.place.as_ref().map(Place::position);
        let record = JsonDiagnostic {
            severity: self.severity,
            rule: self.rule.as_deref(),
            message: &self.message,
            path: self.place.as_ref().map(|place| place.file.path().display().to_string()),
            cell: position.and_then(|position| position.cell),
            line: position.map(|position| position.line),
            column: position.map(|position| position.column),
            hint: self.hint.as_deref(),
        };
        record.serialize(serializer)
    }
}
