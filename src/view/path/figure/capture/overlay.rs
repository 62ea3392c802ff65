//! What each pass of a run did, as an overlay for its figure.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::search::{Action, EntryId, Fate, Outcome, Pass, Record, Round, Side, Skip, State, Summary};
use crate::view::path::figure::model::{Ending, FigureSubject, Overlay, Places};

/// A pass, up to the round at which the figure stops.
pub struct ShownPass<'a> {
    pub record: &'a Record,
    pub pass: &'a Pass,
    pub rounds: &'a [Round],
}

impl<'a> ShownPass<'a> {
    /// Each pass of the record, up to `rounds` rounds of it.
    pub fn passes(record: &'a Record, rounds: Option<usize>) -> impl Iterator<Item = Self> {
        record.passes.iter().map(move |pass| {
            let count = rounds.map_or(pass.rounds.len(), |rounds| rounds.min(pass.rounds.len()));
            Self { record, pass, rounds: &pass.rounds[..count] }
        })
    }

    fn ending(&self) -> Ending {
        if self.rounds.len() < self.pass.rounds.len() {
            return Ending::Paused(self.rounds.len());
        }
        ending(self.pass.outcome, &self.record.summary)
    }

    /// The path, and where its halves meet, if the pass has found it by now.
    pub fn found(&self) -> (&'a [State], Option<&'a State>) {
        match self.ending() {
            Ending::Found { .. } => (&self.record.summary.path, self.record.summary.meeting.as_ref()),
            _ => (&[], None),
        }
    }

    /// The entries in OPEN that still count.
    pub fn waiting(&self) -> Vec<EntryId> {
        let mut replay = self.pass.replay(&self.record.search);
        let lists = replay.seek(self.rounds.len());
        lists.open().filter(|&entry| !lists.is_stale(entry)).collect()
    }

    pub fn overlay(&self, places: Places) -> Overlay {
        Overlay {
            search: self.record.search.clone(),
            label: None,
            is_pass: self.record.passes.len() > 1,
            limit: self.pass.limit,
            ending: self.ending(),
            expanded: self.rounds.iter().filter(|round| round.action == Action::Expanded).count(),
            places,
        }
    }

    fn places(&self, place_of: &FxHashMap<State, usize>) -> Places {
        let place = |entry: EntryId| place_of[&self.pass.entries[entry].state];
        let taken = || self.rounds.iter().map(|round| round.entry);
        let waiting = self.waiting();
        // A state belongs to the side that took it first or, if none did, to the first that has it in OPEN.
        let mut seen = FxHashSet::default();
        let firsts = taken().chain(waiting.iter().copied()).filter(|&entry| seen.insert(place(entry)));
        let backward = firsts.filter(|&entry| self.pass.entries[entry].side == Side::Backward).map(place).collect();

        let given = |action: Action| {
            self.rounds.iter().filter(move |round| round.action == action).map(|round| place(round.entry))
        };
        // The limit did not stop a state that a shorter path expanded.
        let expanded: FxHashSet<usize> = given(Action::Expanded).collect();
        let at_limit = given(Action::CutOff).filter(|place| !expanded.contains(place));
        let children = self.rounds.iter().flat_map(|round| &round.children);
        let over_limit = children.filter(|child| matches!(child.fate, Fate::Skipped(Skip::OverLimit(_))));
        let unreached = over_limit.map(|child| place_of[&child.state]).filter(|place| !seen.contains(place));
        let (path, meeting) = self.found();
        Places {
            path: path.iter().map(|state| place_of[state]).collect(),
            taken: taken().map(place).collect(),
            cut: distinct(at_limit.chain(unreached)),
            waiting: distinct(waiting.into_iter().map(place)),
            backward,
            meeting: meeting.map(|state| place_of[state]),
            ..Places::default()
        }
    }
}

fn distinct(places: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut seen = FxHashSet::default();
    places.filter(|&place| seen.insert(place)).collect()
}

pub fn ending(outcome: Outcome, summary: &Summary) -> Ending {
    match (outcome, summary.cost, summary.moves()) {
        (Outcome::Found, Some(cost), Some(moves)) => Ending::Found { cost, moves },
        (Outcome::Cutoff, ..) => Ending::Cutoff,
        _ => Ending::Failure,
    }
}

/// The passes of a run over the graph or maze of its own problem.
pub fn over<'a>(
    subject: &FigureSubject,
    record: &'a Record,
    rounds: Option<usize>,
) -> impl Iterator<Item = Overlay> + use<'a> {
    let place_of = subject.places_by_state();
    ShownPass::passes(record, rounds).map(move |shown| shown.overlay(shown.places(&place_of)))
}
