//! Marks a hand trace against a run whose ties went the trace's way.

use super::algorithms::{Recorder, Searcher};
use super::{Entry, EntryId, Error, Fault, Key, Limits, Mark, Mistake, Pass, Result, Search, Space, State};

pub(super) fn mark(
    space: &impl Space,
    search: &Search,
    pass: Option<usize>,
    states: &[State],
    limits: &Limits<'_>,
) -> Result<Mark> {
    let mut searcher = Searcher::new(space, limits, Recorder::on(search, limits));
    searcher.run(search, Some(states))?;
    let passes = searcher.log.finish().ok_or(Error::TooLongToRecord)?;
    let passes = pass.map_or(&passes[..], |pass| passes.get(pass..=pass).unwrap_or_default());
    let mut rounds = passes.iter().flat_map(|pass| (0..pass.rounds.len()).map(move |round| (pass, round)));
    let mut picks = states.iter();
    let mut number = 0;
    let mistake = loop {
        number += 1;
        let (right, fault) = match (rounds.next(), picks.next()) {
            (None, None) => break None,
            (None, Some(pick)) => (Vec::new(), Fault::TooLong(pick.clone())),
            (Some((pass, round)), Some(pick)) if space.state(taken(pass, round).state) == *pick => continue,
            (Some((pass, round)), pick) => explain(space, search, pass, round, pick),
        };
        break Some(Mistake { round: number, right, fault });
    };
    Ok(Mark { states: states.to_vec(), mistake })
}

fn taken(pass: &Pass<Key>, round: usize) -> &Entry<Key> {
    &pass.entries[pass.rounds[round].entry]
}

/// The right picks of a round, and what is wrong with the one that was made.
fn explain(
    space: &impl Space,
    search: &Search,
    pass: &Pass<Key>,
    round: usize,
    pick: Option<&State>,
) -> (Vec<(State, super::Cost)>, Fault) {
    let mut replay = pass.replay(search);
    let lists = replay.seek(round);
    let live = || lists.open().filter(|&id| !lists.is_stale(id));
    let described = |id: EntryId| (space.state(pass.entries[id].state), pass.entries[id].priority);
    let next = taken(pass, round);
    let ties = |&id: &EntryId| id == pass.rounds[round].entry || search.may_swap(&pass.entries[id], next);
    let right: indexmap::IndexSet<_> = live().filter(ties).map(described).collect();
    let fault = pick.map_or(Fault::TooShort, |pick| match live().map(described).find(|(state, _)| state == pick) {
        Some((state, priority)) => Fault::NotNext(state, priority),
        None if lists.closed().any(|id| described(id).0 == *pick) => Fault::Closed(pick.clone()),
        None => Fault::NotOpen(pick.clone()),
    });
    (right.into_iter().collect(), fault)
}
