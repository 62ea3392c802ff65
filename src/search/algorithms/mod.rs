//! The searches. Each is written once, against [`Space`], and tells a [`Recorder`] what it does.
//!
//! None of them recurses, so depth is bounded by memory alone.

mod best_first;
mod bidirectional;
mod current_path;
mod depth_first;
mod frontier;
mod order;
mod queue;
mod recorder;
mod repeats;
mod searcher;
mod state_table;
mod tree;

pub(super) use best_first::distances;
pub(super) use depth_first::all_paths;
pub(super) use recorder::Recorder;
pub use searcher::PassSummary;
pub(super) use searcher::Searcher;

use self::frontier::{Beam, ByPriority, Guided};
use self::order::{FifoKey, TieKey};
use self::searcher::Solution;
use super::{Outcome, Priority, Result, Rules, Search, Space, State, Tie};

impl<S: Space> Searcher<'_, S> {
    /// Runs a search. With a hand trace to follow, ties go its way, and a best-first search stops where it errs.
    pub fn run(&mut self, search: &Search, hand_trace: Option<&[State]>) -> Result<Option<Solution>> {
        let space = self.space;
        if self.facts.hopeless {
            self.end_pass(None, Outcome::Failure);
            return Ok(None);
        }
        let uses_h = search.uses_h();
        let by_h = Rules::new(Priority::H);
        match (search, hand_trace) {
            (Search::BestFirst(rules), Some(states)) => {
                self.best_first(rules, uses_h, Guided::new(space, search, rules, states))
            }
            (Search::BestFirst(rules), None) if matches!(rules.ties[..], [] | [Tie::Fifo, ..]) => {
                self.best_first(rules, uses_h, ByPriority::<_, FifoKey>::new(space, rules))
            }
            (Search::BestFirst(rules), None) => {
                self.best_first(rules, uses_h, ByPriority::<_, TieKey>::new(space, rules))
            }
            (&Search::Beam(width), _) => self.best_first(&by_h, true, Beam::new(space, width, false, hand_trace)),
            (Search::HillClimbing, _) => self.best_first(&by_h, true, Beam::new(space, 1, true, hand_trace)),
            (Search::Dfs, _) => self.dfs(),
            (&Search::Dls(limit), _) => self.dls(limit),
            (Search::Iddfs, _) => self.iddfs(),
            (Search::IdaStar, _) => self.ida_star(),
            (&Search::Bidirectional(by), _) => self.bidirectional(by, hand_trace),
        }
    }
}
