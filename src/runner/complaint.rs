//! An error or a warning in a cell, before it has a place.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

/// What a builtin has against a call. The session adds the place.
#[derive(Debug, Clone, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Complaint {
    pub message: String,
    pub hint: Option<String>,
}

impl Complaint {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), hint: None }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        self.maybe_hint(Some(hint.into()))
    }

    /// Sets the hint if there is one, and otherwise keeps the hint that was set before.
    pub fn maybe_hint(self, hint: Option<String>) -> Self {
        Self { hint: hint.or(self.hint), ..self }
    }
}

impl From<Complaint> for starlark::Error {
    fn from(complaint: Complaint) -> Self {
        Self::new_native(complaint)
    }
}
