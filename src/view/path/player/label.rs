//! The texts that the frames of a run refer to.

use serde::{Deserialize, Serialize};

use crate::search::EntryId;

/// A text about an entry, which each language words for itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct EntryLabel {
    pub pass: usize,
    pub entry: EntryId,
    pub form: LabelForm,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LabelForm {
    /// "A".
    Name,
    /// "A (4)".
    InOpen,
    /// "g = 1, h = 3". Where the state waits on both sides, also the same of its backward entry.
    Hint(Option<EntryId>),
    /// "f = 4".
    Priority,
    /// "2, limit 1": the entry's pass.
    Pass,
}
