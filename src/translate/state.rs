//! A segment's review state.

use serde::Serialize;

use crate::course::Approval;

#[derive(Debug, Clone)]
pub enum ReviewState<'a> {
    Untranslated,
    Awaiting,
    Approved(&'a Approval),
    /// Approved once, and changed since. There is at least one change.
    Stale(&'a Approval, Vec<Change>),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Change {
    /// `source`, `target` or `term`.
    pub of: &'static str,
    pub old: String,
    pub new: String,
}

impl<'a> ReviewState<'a> {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Untranslated => "untranslated",
            Self::Awaiting => "awaiting",
            Self::Approved(_) => "approved",
            Self::Stale(..) => "stale",
        }
    }

    pub fn is_approved(&self) -> bool {
        matches!(self, Self::Approved(_))
    }

    pub fn needs_review(&self) -> bool {
        matches!(self, Self::Awaiting | Self::Stale(..))
    }

    pub fn approval(&self) -> Option<&'a Approval> {
        match self {
            Self::Approved(approval) | Self::Stale(approval, _) => Some(approval),
            Self::Untranslated | Self::Awaiting => None,
        }
    }
}
