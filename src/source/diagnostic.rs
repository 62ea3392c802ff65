//! What wana tells an author: a message, its place and a hint.

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::{Place, SourceFile, Span};

const MOST_ON_A_LINE: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Warning,
    Error,
}

#[derive(Debug, Clone)]
pub struct Diagnostic {
    pub severity: Severity,
    /// The name by which `<!-- allow: RULE -->` waives a warning.
    pub rule: Option<Box<str>>,
    pub message: Box<str>,
    pub place: Option<Place>,
    pub hint: Option<Box<str>>,
    /// Other places that explain the fault, such as the call that led to it, each with a label.
    pub related: Vec<(Place, String)>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        let message = message.into().into();
        Self { severity: Severity::Error, rule: None, message, place: None, hint: None, related: Vec::new() }
    }

    pub fn warning(rule: &str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, rule: Some(rule.into()), ..Self::error(message) }
    }

    /// A failed file operation. `verb` completes "cannot …".
    pub fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        Self::error(format!("cannot {verb} {}: {error}", path.display()))
    }

    pub fn at(self, file: &Arc<SourceFile>, span: Span) -> Self {
        Self { place: Some(file.place(span)), ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        self.maybe_hint(Some(hint.into()))
    }

    /// Sets the hint if there is one, and otherwise keeps the hint that was set before.
    pub fn maybe_hint(self, hint: Option<String>) -> Self {
        Self { hint: hint.map(Into::into).or(self.hint), ..self }
    }

    pub fn see(mut self, place: Place, label: impl Into<String>) -> Self {
        self.related.push((place, label.into()));
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Keeps the first errors and warnings of each line, since each of them prints the line again.
pub fn abridge(diagnostics: &mut Vec<Diagnostic>) {
    let mut counts: HashMap<_, usize> = HashMap::new();
    diagnostics.retain_mut(|diagnostic| {
        let Some(Place { file, span }) = &diagnostic.place else { return true };
        let line = (Arc::as_ptr(file), file.line_around(span.start).start, diagnostic.severity);
        let count = *counts.entry(line).and_modify(|count| *count += 1).or_insert(1);
        if count == MOST_ON_A_LINE + 1 {
            let rest = format!("this line has more than {MOST_ON_A_LINE} such faults; fix those to see the rest");
            (diagnostic.message, diagnostic.hint, diagnostic.related) = (rest.into(), None, Vec::new());
        }
        count <= MOST_ON_A_LINE + 1
    });
}

pub fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}
