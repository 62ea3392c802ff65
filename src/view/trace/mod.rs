//! The trace table: a row for each round, pass or level of a run.

mod column;
mod draw;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use column::{RowUnit, TraceColumn};

use super::story::{EntryStyle, LONGEST_LIST, Story};
use crate::search::{Pass, Record, Round};

/// A long table has shorter lists, to keep a column near this many items.
const ITEMS_IN_COLUMN: usize = 3000;
const SHORTEST_LIST: usize = 8;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    story: Story,
    unit: RowUnit,
    columns: Vec<TraceColumn>,
    entries: EntryStyle,
    /// The rows shown, counted from 1.
    rows: RangeInclusive<usize>,
    /// Whether the last row shown is the run's last, so that the table may give the result away.
    reaches_end: bool,
    initial: bool,
    stale: bool,
    longest: usize,
}

/// What an author asks of a trace table. Whatever is `None` suits the run.
#[derive(Debug, Clone)]
pub struct TraceOptions {
    pub unit: Option<RowUnit>,
    pub columns: Option<Vec<TraceColumn>>,
    pub entries: EntryStyle,
    /// The first and last row. The last may lie past the end.
    pub rounds: Option<(usize, usize)>,
    pub initial: bool,
    pub stale: bool,
    pub longest: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum TraceError {
    #[error("this table would have {rows} rows, and the limit is {limit}")]
    TooLong { rows: usize, limit: usize },
    #[error("this table cannot start at {} {first}, because the run has only {rows}", unit.name())]
    PastEnd { unit: RowUnit, first: usize, rows: usize },
    #[error("this run cannot be shown with a row for each {}", .0.name())]
    Unit(RowUnit),
    #[error("a table with a row for each {} has no column `{}`", unit.name(), column.name())]
    NotInUnit { column: TraceColumn, unit: RowUnit },
    #[error("`{search}` has nothing to show in the column `{}`", column.name())]
    NotInSearch { column: TraceColumn, search: &'static str },
}

impl Trace {
    /// A table of at most `limit` rows.
    pub fn new(record: &Record, options: TraceOptions, limit: usize) -> Result<Self, TraceError> {
        let TraceOptions { unit, columns, entries, rounds, initial, stale, longest } = options;
        let unit = unit.unwrap_or_else(|| RowUnit::suiting(record, columns.as_deref().unwrap_or_default()));
        if !unit.applies_to(&record.search) {
            return Err(TraceError::Unit(unit));
        }
        let columns = columns.unwrap_or_else(|| TraceColumn::defaults(record, unit, entries));
        columns.iter().try_for_each(|column| column.check(&record.search, unit))?;

        let total = match unit {
            RowUnit::Round => record.passes.iter().map(|pass| pass.rounds.len()).sum(),
            RowUnit::Pass => record.passes.len(),
            RowUnit::Level => record.passes.iter().flat_map(levels).count(),
        };
        let (first, last) = rounds.map_or((1, total), |(first, last)| (first.max(1), last.min(total)));
        if first > total.max(1) {
            return Err(TraceError::PastEnd { unit, first, rows: total });
        }
        let shown = (last + 1).saturating_sub(first);
        if shown > limit {
            return Err(TraceError::TooLong { rows: shown, limit });
        }
        let longest = longest.unwrap_or((ITEMS_IN_COLUMN / shown.max(1)).clamp(SHORTEST_LIST, LONGEST_LIST));
        let story = Story::new(record, |before| match unit {
            RowUnit::Round => last.saturating_sub(before),
            RowUnit::Pass => longest,
            RowUnit::Level => record.passes.iter().flat_map(levels).take(last).map(<[Round]>::len).sum(),
        });
        let reaches_end = last == total;
        Ok(Self { story, unit, columns, entries, rows: first..=last, reaches_end, initial, stale, longest })
    }

    /// The numbers of the rows that are shown.
    pub fn rows(&self) -> RangeInclusive<usize> {
        self.rows.clone()
    }
}

/// The rounds of a bidirectional search, in runs of one side and one depth.
fn levels(pass: &Pass) -> impl Iterator<Item = &[Round]> {
    let level = |round: &Round| (pass.entries[round.entry].side, pass.entries[round.entry].depth);
    pass.rounds.chunk_by(move |one, next| level(one) == level(next))
}
