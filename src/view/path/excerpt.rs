//! The rounds of a record that a view shows. A trace of ten rounds of a long run holds only those ten.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::search::{Action, Entry, Pass, Record, Replay, Round, Search, Summary};
use crate::view::labels::Labels;

/// A record with only the first rounds of each pass, and the entries that they made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunExcerpt {
    pub search: Search,
    pub summary: Summary,
    pub passes: Vec<PassExcerpt>,
}

/// The first rounds of one pass.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PassExcerpt {
    pub pass: Pass,
    /// How many rounds the whole pass has.
    pub length: usize,
}

/// One round of an excerpt. `lists` holds OPEN and CLOSED as they are before the round, until [`RoundCursor::finish`]
/// moves them past it.
pub(super) struct RoundCursor<'a, 'r> {
    /// Counted from 1 through all passes.
    pub number: usize,
    /// Counted from 0 in its pass.
    pub index: usize,
    pub within: &'a PassExcerpt,
    /// Whether this pass has expanded the state before, on the same side.
    pub is_again: bool,
    pub lists: &'r mut Replay<&'a Pass>,
}

impl RunExcerpt {
    /// Keeps as many rounds of each pass as `kept` says. It is given the number of rounds before that pass.
    pub fn new(record: &Record, kept: impl Fn(usize) -> usize) -> Self {
        let mut before = 0;
        let shorten = |pass: &Pass| {
            let kept = kept(before);
            before += pass.rounds.len();
            PassExcerpt::new(pass, kept)
        };
        let passes = record.passes.iter().map(shorten).collect();
        Self { search: record.search.clone(), summary: record.summary.clone(), passes }
    }

    pub(in crate::view) fn add_labels<'a>(&'a self, labels: &mut Labels<'a>) {
        labels.states(self.passes.iter().flat_map(|kept| &kept.pass.entries).map(|entry| &entry.state));
    }

    /// Visits each round that was kept, in order.
    pub(super) fn each_round<'a>(&'a self, mut visit: impl FnMut(RoundCursor<'a, '_>)) {
        let mut before = 0;
        for excerpt in &self.passes {
            let mut lists = excerpt.pass.replay(&self.search);
            let mut expanded = FxHashSet::default();
            for (index, round) in excerpt.pass.rounds.iter().enumerate() {
                let entry = &excerpt.pass.entries[round.entry];
                let is_again = round.action == Action::Expanded && !expanded.insert((&entry.state, entry.side));
                lists.seek(index);
                visit(RoundCursor { number: before + index + 1, index, within: excerpt, is_again, lists: &mut lists });
            }
            before += excerpt.length;
        }
    }
}

impl PassExcerpt {
    fn new(pass: &Pass, kept: usize) -> Self {
        let rounds = &pass.rounds[..kept.min(pass.rounds.len())];
        let made = rounds.iter().flat_map(Round::made);
        let entries = pass.entries[..made.max().map_or(pass.roots().len(), |last| last + 1)].to_vec();
        Self { pass: Pass { entries, rounds: rounds.to_vec(), ..*pass }, length: pass.rounds.len() }
    }
}

impl<'a> RoundCursor<'a, '_> {
    pub fn round(&self) -> &'a Round {
        &self.within.pass.rounds[self.index]
    }

    pub fn entry(&self) -> &'a Entry {
        &self.within.pass.entries[self.round().entry]
    }

    pub fn ends_pass(&self) -> bool {
        self.index + 1 == self.within.length
    }

    /// Moves OPEN and CLOSED to the end of this round.
    pub fn finish(&mut self) {
        self.lists.seek(self.index + 1);
    }
}
