//! What an author asks a figure to show.

use crate::search::{Record, Scene};
use crate::view::path::run::RunReport;

/// Something to draw.
#[derive(Debug, Clone, Copy)]
pub enum FigureSource<'a> {
    Problem(&'a Scene),
    Run(&'a Record),
    /// A run on a puzzle. Its boards need no record, which may be far too long to make.
    Solution(&'a Scene, &'a RunReport),
}

impl FigureSource<'_> {
    /// What was checked. A figure that stops early says nothing of it, as that would give the ending away.
    pub(super) fn report(&self, options: &FigureOptions) -> Option<RunReport> {
        let is_cut = |record: &Record| {
            record.passes.iter().any(|pass| options.rounds.is_some_and(|last| last < pass.rounds.len()))
        };
        match *self {
            Self::Problem(_) => None,
            Self::Run(record) if is_cut(record) => None,
            Self::Run(record) => Some(RunReport { search: record.search.clone(), summary: record.summary.clone() }),
            Self::Solution(_, report) => Some(report.clone()),
        }
    }
}

/// What to show. `None` leaves the choice to the figure.
#[derive(Debug, Clone, Copy, Default)]
pub struct FigureOptions {
    /// Whether to number the visits.
    pub order: Option<bool>,
    pub h: Option<bool>,
    pub costs: Option<bool>,
    /// Whether the runs share one panel.
    pub together: bool,
    /// The round after which each pass stops.
    pub rounds: Option<usize>,
    /// Whether a search tree leaves out the repeats that the search skipped.
    pub hide_skipped: bool,
    /// Whether a graph leaves its start and goals unmarked.
    pub hide_ends: bool,
}
