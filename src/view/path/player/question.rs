//! What a practice asks before each round: which state comes out next, and why each other one does not.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::label::{EntryLabel, LabelForm};
use crate::search::{EntryId, Pass, Record, Replay, Side, State};
use crate::source::short_hash;
use crate::view::player::{FrameChoice, FrameQuestion, Marking};

/// Why a pick is not the state that comes out next. Its number is that of its feedback.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Ties,
    NotNext,
    /// It is not next, although it is the goal.
    GoalWaits,
    OtherSide,
    Closed,
    /// It has been expanded, and only a stale entry of it is left in OPEN.
    Stale,
}

impl Reason {
    pub const ALL: [Self; 6] = [Self::Ties, Self::NotNext, Self::GoalWaits, Self::OtherSide, Self::Closed, Self::Stale];
}

// The groups of choices. Each entry is in one of the first three, and each class of entries that tie is a further one.
const FORWARD: usize = 0;
const FORWARD_GOAL: usize = 1;
const BACKWARD: usize = 2;
const FIRST_TIE: usize = 3;

/// The questions of one pass.
pub struct Questions<'a> {
    number: usize,
    pass: &'a Pass,
    /// By [`EntryId`].
    entries: Vec<EntryChoice>,
}

struct EntryChoice {
    /// The id of its state's choice.
    id: usize,
    node: Option<usize>,
    side_group: usize,
    tie_group: Option<usize>,
}

impl<'a> Questions<'a> {
    /// `nodes` gives each state's place in the figure, if there is one.
    pub fn new(record: &'a Record, number: usize, nodes: &FxHashMap<State, usize>) -> Self {
        let pass = &record.passes[number];
        let ids = shuffled(pass);
        let mut tie_groups = FxHashMap::default();
        let mut entries = Vec::new();
        for entry in &pass.entries {
            let side_group = match entry.side {
                Side::Forward if record.summary.path.last() == Some(&entry.state) => FORWARD_GOAL,
                Side::Forward => FORWARD,
                Side::Backward => BACKWARD,
            };
            let unused = FIRST_TIE + tie_groups.len();
            let tie_group = record.search.tie_class(entry).map(|class| *tie_groups.entry(class).or_insert(unused));
            let (id, node) = (ids[&entry.state], nodes.get(&entry.state).copied());
            entries.push(EntryChoice { id, node, side_group, tie_group });
        }
        Self { number, pass, entries }
    }

    /// A choice for each state, however many entries it has. Those that can come out have buttons.
    pub fn ask(&self, next: EntryId, lists: &Replay<&Pass>, closed: &[EntryId]) -> FrameQuestion<EntryLabel> {
        let (turn, ties) = (self.pass.entries[next].side, self.entries[next].tie_group);
        // Each state's first entry on each side. A later one could come out no sooner.
        let mut firsts: BTreeMap<usize, [Option<EntryId>; 2]> = BTreeMap::new();
        let (stale, waiting): (Vec<_>, Vec<_>) = lists.open().partition(|&id| lists.is_stale(id));
        for id in waiting {
            let side = usize::from(self.pass.entries[id].side == Side::Backward);
            firsts.entry(self.entries[id].id).or_default()[side].get_or_insert(id);
        }
        let button = |&[forward, backward]: &[Option<EntryId>; 2]| {
            let to_credit = |&id: &EntryId| {
                (ties.is_some() && self.entries[id].tie_group == ties, self.pass.entries[id].side == turn)
            };
            let best = forward.into_iter().chain(backward).max_by_key(to_credit)?;
            let hint = self.text(forward.or(backward)?, LabelForm::Hint(forward.and(backward)));
            Some(FrameChoice { hint, detail: self.text(best, LabelForm::Priority), ..self.choice(best) })
        };
        let mut choices: BTreeMap<usize, _> = firsts.values().filter_map(button).map(|it| (it.id, it)).collect();
        let others = stale.iter().map(|&id| (id, Reason::Stale)).chain(closed.iter().map(|&id| (id, Reason::Closed)));
        for (id, reason) in others.filter(|&(id, _)| self.entries[id].node.is_some()) {
            let feedback = Some(reason as usize);
            choices.entry(self.entries[id].id).or_insert(FrameChoice {
                has_button: false,
                feedback,
                ..self.choice(id)
            });
        }

        let by_side = match turn {
            Side::Forward => [(BACKWARD, Reason::OtherSide), (FORWARD_GOAL, Reason::GoalWaits)],
            Side::Backward => [(FORWARD, Reason::OtherSide), (FORWARD_GOAL, Reason::OtherSide)],
        };
        let by_group = ties.map(|group| (group, Reason::Ties)).into_iter().chain(by_side);
        let by_group = by_group.map(|(group, reason)| (group, reason as usize)).collect();
        let marking = Marking { answer: self.entries[next].id, by_group, otherwise: Reason::NotNext as usize };
        FrameQuestion { choices: choices.into_values().collect(), marking }
    }

    /// With the state's name for each of its texts.
    fn choice(&self, entry: EntryId) -> FrameChoice<EntryLabel> {
        let (EntryChoice { id, node, side_group, tie_group }, name) =
            (&self.entries[entry], self.text(entry, LabelForm::Name));
        let groups = [Some(*side_group), *tie_group];
        FrameChoice { id: *id, name, hint: name, detail: name, has_button: true, node: *node, feedback: None, groups }
    }

    fn text(&self, entry: EntryId, form: LabelForm) -> EntryLabel {
        EntryLabel { pass: self.number, entry, form }
    }
}

/// A place for each state, in an order that tells nothing. That of arrival is the answer in a queue, and so is that of
/// names in most trees.
fn shuffled(pass: &Pass) -> FxHashMap<&State, usize> {
    let salt = short_hash(pass.taken().map(State::to_string).collect::<String>(), 8);
    let mut states: Vec<&State> = pass.entries.iter().map(|entry| &entry.state).collect();
    states.sort();
    states.dedup();
    states.sort_by_cached_key(|state| short_hash(format!("{salt}{state}"), 8));
    states.into_iter().zip(0..).collect()
}
