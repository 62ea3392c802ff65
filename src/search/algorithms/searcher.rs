//! What every algorithm works with while it runs: the problem, the limits, the counts and the recorder.

use super::recorder::Recorder;
use crate::search::amount::Amount;
use crate::search::{Cost, Counts, Error, Facts, Key, Limits, Outcome, Result, Space};

/// How one pass of a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassSummary {
    /// Its limit on depth or on g + h.
    pub limit: Option<Cost>,
    /// Its outcome.
    pub outcome: Outcome,
    /// Its work.
    pub counts: Counts,
}

/// A path to a goal, with the cost that the search believes it has.
pub struct Solution {
    pub path: Vec<Key>,
    pub cost: Cost,
    pub meeting: Option<Key>,
}

/// One run of a search. Each algorithm adds its method in its own file.
pub struct Searcher<'a, S> {
    pub space: &'a S,
    pub facts: Facts,
    pub limits: &'a Limits<'a>,
    pub log: Recorder,
    /// The work of the current pass.
    pub counts: Counts,
    pub passes: Vec<PassSummary>,
}

impl<'a, S: Space> Searcher<'a, S> {
    pub fn new(space: &'a S, limits: &'a Limits<'a>, log: Recorder) -> Self {
        Searcher { space, facts: space.facts(), limits, log, counts: Counts::default(), passes: Vec::new() }
    }

    pub(super) fn end_pass(&mut self, limit: Option<Cost>, outcome: Outcome) {
        self.passes.push(PassSummary { limit, outcome, counts: std::mem::take(&mut self.counts) });
        self.log.end_pass(self.space, limit, outcome);
    }

    /// Ends the only pass of a search that has no limit.
    pub(super) fn end_with(&mut self, solution: Option<Solution>) -> Option<Solution> {
        self.end_pass(None, if solution.is_some() { Outcome::Found } else { Outcome::Failure });
        solution
    }

    /// Counts a round that takes a path of cost `g` while `stored` entries are held, unless a limit forbids it.
    #[inline]
    pub(super) fn count_round<G: Amount>(&mut self, g: G, stored: usize) -> Result<()> {
        if g > G::of(Cost::MAX) {
            return Err(Error::CostOverflow);
        }
        self.limits.allow(self.counts.taken, stored.max(self.space.stored()))?;
        self.counts.taken += 1;
        Ok(())
    }
}
