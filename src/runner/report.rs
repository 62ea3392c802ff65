//! What running a cell gives, with places that stay true when the prose around the cell moves.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::complaint::Complaint;
use crate::source::{CellId, Diagnostic, Place, Span};
use crate::view::{CellOutput, Value, View};

/// A text that code comes from.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Origin {
    Cell(CellId),
    /// A loaded file, by its path inside the course.
    File(String),
}

/// A range of bytes in a cell's code or in a loaded file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub origin: Origin,
    pub span: Span,
}

impl Spot {
    pub fn in_cell(cell: CellId, span: Span) -> Self {
        Self { origin: Origin::Cell(cell), span }
    }

    /// All of a cell's code.
    pub fn cell(cell: CellId, code: &str) -> Self {
        Self::in_cell(cell, code.len() - code.trim_start().len()..code.len())
    }
}

/// A [`Diagnostic`] that is not yet tied to files.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Report {
    /// The rule of a warning. An error has none.
    pub rule: Option<String>,
    pub complaint: Complaint,
    pub at: Spot,
    pub related: Vec<(Spot, String)>,
}

impl Report {
    /// A deep recursion would otherwise bury the message under its calls.
    const MOST_RELATED: usize = 6;

    pub fn error(complaint: Complaint, at: Spot) -> Self {
        Self { rule: None, complaint, at, related: Vec::new() }
    }

    /// Adds a place that explains the fault, unless it is already named.
    pub fn see(&mut self, spot: Spot, label: impl Display) {
        if spot != self.at && self.related.iter().all(|(known, _)| *known != spot) {
            // The last place is the outermost call, which the author needs most.
            self.related.truncate(Self::MOST_RELATED - 1);
            self.related.push((spot, label.to_string()));
        }
    }

    pub fn diagnostic(&self, locate: impl Fn(&Spot) -> Option<Place>) -> Diagnostic {
        let Complaint { message, hint } = self.complaint.clone();
        let base = match &self.rule {
            Some(rule) => Diagnostic::warning(rule, message),
            None => Diagnostic::error(message),
        };
        let related = self.related.iter().filter_map(|(spot, label)| Some((locate(spot)?, label.clone()))).collect();
        Diagnostic { place: locate(&self.at), related, ..base.maybe_hint(hint) }
    }
}

/// Why code did not run to its end, and so why whatever depends on it cannot run either.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Halt {
    #[error("this depends on a cell that failed")]
    Failed,
    #[error("this depends on Python, which was skipped")]
    NotRun,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct CellResult {
    /// What the cell showed before it ended or halted.
    pub views: Vec<View>,
    /// Its last value, which Jupyter sets apart from the rest.
    pub last: Vec<View>,
    /// The value of a `{{ }}` expression.
    pub value: Option<Value>,
    pub reports: Vec<Report>,
    pub halt: Option<Halt>,
}

impl CellResult {
    pub fn halted(halt: Halt) -> Self {
        Self { halt: Some(halt), ..Self::default() }
    }

    pub fn failed(report: Report) -> Self {
        Self { reports: vec![report], ..Self::halted(Halt::Failed) }
    }

    pub fn is_failure(&self) -> bool {
        self.halt == Some(Halt::Failed) || self.reports.iter().any(|report| report.rule.is_none())
    }

    pub fn into_output(mut self) -> CellOutput {
        match (self.halt, self.value) {
            (Some(Halt::Failed), _) => CellOutput::Failed(self.views),
            (Some(Halt::NotRun), _) => CellOutput::NotRun,
            (None, Some(value)) => CellOutput::Value(value),
            (None, None) => {
                if let (Some(View::Printed(text)), false) = (self.views.last_mut(), self.last.is_empty())
                    && !text.ends_with('\n')
                {
                    text.push('\n');
                }
                self.last.into_iter().for_each(|view| append(&mut self.views, view));
                CellOutput::Shown(self.views)
            }
        }
    }
}

/// Adds a view to a cell's outputs. Printed text joins the printed text before it.
pub fn append(views: &mut Vec<View>, view: View) {
    match (views.last_mut(), view) {
        (Some(View::Printed(text)), View::Printed(more)) => text.push_str(&more),
        (_, view) => views.push(view),
    }
}
