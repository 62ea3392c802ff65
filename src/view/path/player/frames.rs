//! A run as frames: one before the first round of each pass, and one after each round.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::search::{EntryId, Pass, Record, Replay, Search, Side, State};
use crate::view::figure::svg::FigureElement;
use crate::view::path::figure::LiveFigure;
use crate::view::path::narration::LONGEST_LIST;
use crate::view::player::{Frame, FrameChoice, FrameList, FrameQuestion, ListItem, Marking};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Player,
    /// Buttons take the place of the list OPEN, and the student picks the entry that comes out next.
    Practice,
}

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
    /// "g = 1, h = 3".
    Hint,
    /// "f = 4".
    Priority,
}

/// Why a pick is not the entry that comes out next. Its number is that of its feedback.
///
/// A touch on a node with several entries gets the first reason that applies, so the kindest come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Ties,
    NotNext,
    /// It is not next, although it is the goal.
    GoalWaits,
    OtherSide,
    Closed,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListKind {
    Open,
    /// In a search with a limit, which keeps no CLOSED, the entries that the pass has visited.
    Closed,
}

/// The lists of every frame, in order.
pub fn lists(search: &Search, mode: Mode) -> Vec<(ListKind, Side)> {
    let kinds: &[ListKind] =
        if mode == Mode::Player { &[ListKind::Open, ListKind::Closed] } else { &[ListKind::Closed] };
    let sides: &[Side] =
        if matches!(search, Search::Bidirectional(_)) { &[Side::Forward, Side::Backward] } else { &[Side::Forward] };
    kinds.iter().flat_map(|&kind| sides.iter().map(move |&side| (kind, side))).collect()
}

/// Makes the frames of one run.
pub struct RunFrames<'a> {
    record: &'a Record,
    mode: Mode,
    /// These two are empty if the run has no figure.
    nodes: FxHashMap<State, usize>,
    edges: Vec<(usize, usize)>,
    drawn_edges: FxHashSet<(usize, usize)>,
    /// Whether the figure is a search tree, whose nodes are hidden until the run reaches them.
    grows: bool,
}

impl<'a> RunFrames<'a> {
    pub fn new(record: &'a Record, figure: Option<&LiveFigure>, mode: Mode) -> Self {
        let edges = figure.map(LiveFigure::edges).unwrap_or_default();
        Self {
            record,
            mode,
            nodes: figure.map(LiveFigure::nodes).unwrap_or_default(),
            drawn_edges: edges.iter().copied().collect(),
            edges,
            grows: figure.is_some_and(LiveFigure::is_search_tree),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Frame<EntryLabel>> {
        let mut first_frame = 0;
        self.record.passes.iter().enumerate().flat_map(move |(number, pass)| {
            let frames = PassFrames::new(self, number, first_frame);
            first_frame += pass.rounds.len() + 1;
            let mut replay = pass.replay(&self.record.search);
            (0..=pass.rounds.len()).map(move |done| frames.frame(done, replay.seek(done)))
        })
    }
}

struct PassFrames<'a> {
    run: &'a RunFrames<'a>,
    number: usize,
    pass: &'a Pass,
    /// By [`EntryId`].
    entries: Vec<EntryFacts>,
}

/// What is the same about an entry in every frame.
struct EntryFacts {
    node: Option<usize>,
    /// The frames in which it enters OPEN and CLOSED, if it does.
    pushed_in: usize,
    taken_in: usize,
    side_group: usize,
    tie_group: Option<usize>,
}

impl<'a> PassFrames<'a> {
    fn new(run: &'a RunFrames<'a>, number: usize, first_frame: usize) -> Self {
        let (search, pass) = (&run.record.search, &run.record.passes[number]);
        let goal = run.record.summary.path.last().and_then(|state| run.nodes.get(state).copied());
        let mut tie_groups = FxHashMap::default();
        let mut entries = Vec::new();
        for entry in &pass.entries {
            let node = run.nodes.get(&entry.state).copied();
            let side_group = match entry.side {
                Side::Forward if node.is_some() && node == goal => FORWARD_GOAL,
                Side::Forward => FORWARD,
                Side::Backward => BACKWARD,
            };
            let unused = FIRST_TIE + tie_groups.len();
            let tie_group = search.tie_class(entry).map(|class| *tie_groups.entry(class).or_insert(unused));
            entries.push(EntryFacts { node, pushed_in: first_frame, taken_in: first_frame, side_group, tie_group });
        }
        for (frame, round) in (first_frame + 1..).zip(&pass.rounds) {
            entries[round.entry].taken_in = frame;
            round.pushed().for_each(|id| entries[id].pushed_in = frame);
        }
        Self { run, number, pass, entries }
    }

    /// The frame after `done` rounds, to which `replay` has been moved.
    fn frame(&self, done: usize, replay: &Replay<&Pass>) -> Frame<EntryLabel> {
        let (search, mode) = (&self.run.record.search, self.run.mode);
        let open: Vec<EntryId> = replay.open().collect();
        let closed: Vec<EntryId> = match search.has_limit() {
            true => self.pass.rounds[..done].iter().map(|round| round.entry).collect(),
            false => replay.closed().collect(),
        };
        let list = |(kind, side): (ListKind, Side)| match kind {
            ListKind::Open => self.open_list(&self.on_side(&open, side), replay),
            ListKind::Closed => self.closed_list(&self.on_side(&closed, side)),
        };
        let next = self.pass.rounds.get(done).filter(|_| mode == Mode::Practice);
        Frame {
            classes: self.classes(done, open.iter().copied().filter(|&id| !replay.is_stale(id)), &closed),
            labels: Vec::new(),
            lists: lists(search, mode).into_iter().map(list).collect(),
            question: next.map(|round| self.question(round.entry, &open, &closed, replay)),
        }
    }

    fn on_side<'i>(&self, ids: &'i [EntryId], side: Side) -> Cow<'i, [EntryId]> {
        match self.run.record.search {
            Search::Bidirectional(_) => ids.iter().copied().filter(|&id| self.pass.entries[id].side == side).collect(),
            _ => Cow::Borrowed(ids),
        }
    }

    fn text(&self, entry: EntryId, form: LabelForm) -> EntryLabel {
        EntryLabel { pass: self.number, entry, form }
    }

    /// A long OPEN loses its end.
    fn open_list(&self, ids: &[EntryId], replay: &Replay<&Pass>) -> FrameList<EntryLabel> {
        let item = |&id: &EntryId| ListItem {
            text: self.text(id, LabelForm::InOpen),
            order: self.pass.entries[id].rank,
            new_in: self.entries[id].pushed_in,
            is_struck: replay.is_stale(id),
        };
        let (shown, omitted) = ids.split_at(ids.len().min(LONGEST_LIST));
        FrameList { items: shown.iter().map(item).collect(), omitted: (0, omitted.len()) }
    }

    /// A long CLOSED loses its start.
    fn closed_list(&self, ids: &[EntryId]) -> FrameList<EntryLabel> {
        let item = |&id: &EntryId| {
            let frame = self.entries[id].taken_in;
            ListItem { text: self.text(id, LabelForm::Name), order: frame, new_in: frame, is_struck: false }
        };
        let (omitted, shown) = ids.split_at(ids.len().saturating_sub(LONGEST_LIST));
        FrameList { items: shown.iter().map(item).collect(), omitted: (omitted.len(), 0) }
    }

    /// Where a state has several entries, the later mark wins: closed, open, current, and at the end the path.
    fn classes(
        &self,
        done: usize,
        waiting: impl Iterator<Item = EntryId>,
        closed: &[EntryId],
    ) -> Vec<(FigureElement, &'static str)> {
        let run = self.run;
        if run.nodes.is_empty() {
            return Vec::new();
        }
        let mut nodes = vec![None; run.nodes.len()];
        let mut edges = FxHashMap::default();
        let mut mark = |id: EntryId, forward: &'static str, backward: &'static str| {
            let (entry, Some(node)) = (&self.pass.entries[id], self.entries[id].node) else { return };
            let is_forward = entry.side == Side::Forward;
            nodes[node] = Some(if is_forward { forward } else { backward });
            if let Some(parent) = entry.parent.and_then(|id| self.entries[id].node).filter(|_| !run.edges.is_empty()) {
                edges.insert(if is_forward { (parent, node) } else { (node, parent) }, "is-tree");
            }
        };
        closed.iter().for_each(|&id| mark(id, "is-closed", "is-closed is-back"));
        waiting.for_each(|id| mark(id, "is-open", "is-open is-back"));
        if let Some(round) = self.pass.rounds[..done].last() {
            mark(round.entry, "is-current", "is-current is-back");
        }
        if self.number + 1 == run.record.passes.len() && done == self.pass.rounds.len() {
            let path: Vec<usize> =
                run.record.summary.path.iter().filter_map(|state| run.nodes.get(state).copied()).collect();
            path.iter().for_each(|&node| nodes[node] = Some("is-path"));
            edges.extend(path.windows(2).map(|step| ((step[0], step[1]), "is-path")));
        }

        let hidden = run.grows.then_some("is-hidden");
        let of_edge = |&(from, to): &(usize, usize)| {
            // A two-way edge is drawn once, but two one-way edges are marked apart.
            let reverse = edges.get(&(to, from)).filter(|_| !run.drawn_edges.contains(&(to, from)));
            let unmarked = hidden.filter(|_| nodes[from].is_none() || nodes[to].is_none());
            Some((FigureElement::Edge(from, to), edges.get(&(from, to)).or(reverse).copied().or(unmarked)?))
        };
        let of_node =
            |(node, class): (usize, &Option<&'static str>)| Some((FigureElement::Node(node), class.or(hidden)?));
        nodes.iter().enumerate().filter_map(of_node).chain(run.edges.iter().filter_map(of_edge)).collect()
    }

    fn question(
        &self,
        next: EntryId,
        open: &[EntryId],
        closed: &[EntryId],
        replay: &Replay<&Pass>,
    ) -> FrameQuestion<EntryLabel> {
        let choice = |id: EntryId, button: Option<usize>, reason: Option<Reason>| FrameChoice {
            id: self.pass.entries[id].rank,
            name: self.text(id, LabelForm::Name),
            hint: self.text(id, LabelForm::Hint),
            detail: self.text(id, LabelForm::Priority),
            button,
            node: self.entries[id].node,
            feedback: reason.map(|reason| reason as usize),
            groups: [Some(self.entries[id].side_group), self.entries[id].tie_group],
        };
        // Buttons stand in the order of arrival, since the order of OPEN would give the answer away.
        let buttons = open.iter().map(|&id| choice(id, Some(id), replay.is_stale(id).then_some(Reason::Stale)));
        let drawn = closed.iter().filter(|&&id| self.entries[id].node.is_some());
        let choices = buttons.chain(drawn.map(|&id| choice(id, None, Some(Reason::Closed)))).collect();

        let by_side = match self.pass.entries[next].side {
            Side::Forward => [(BACKWARD, Reason::OtherSide), (FORWARD_GOAL, Reason::GoalWaits)],
            Side::Backward => [(FORWARD, Reason::OtherSide), (FORWARD_GOAL, Reason::OtherSide)],
        };
        let ties = self.entries[next].tie_group.map(|group| (group, Reason::Ties));
        let by_group = ties.into_iter().chain(by_side).map(|(group, reason)| (group, reason as usize)).collect();
        let marking = Marking { answer: self.pass.entries[next].rank, by_group, otherwise: Reason::NotNext as usize };
        FrameQuestion { choices, marking }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::search::{By, Cost, Graph, GraphBuilder, Limits, Problem};

    /// Small costs and estimates, so that much ties.
    fn graphs() -> impl Strategy<Value = Graph> {
        let edges = prop::collection::btree_map((0..8_i64, 0..8_i64), 0..3_i32, 4..24);
        (edges, any::<bool>(), prop::array::uniform8(0..3_i32)).prop_map(|(edges, directed, h)| {
            let mut builder = GraphBuilder::new(directed);
            for node in 0..8 {
                builder.node(State::from(node));
            }
            for ((from, to), cost) in edges.into_iter().filter(|((from, to), _)| directed || from <= to) {
                builder.edge(from.into(), to.into(), cost.into()).unwrap();
            }
            let graph = builder.build(&0.into(), &[7.into()]).unwrap();
            graph.with_h(|state| state.to_string().parse().map(|node: usize| Cost::from(h[node]))).unwrap()
        })
    }

    fn searches() -> impl Strategy<Value = Search> {
        let best_first = [Search::bfs(), Search::ucs(), Search::greedy(), Search::astar()];
        let others = [Search::Dfs, Search::Iddfs, Search::Beam(8)];
        prop_oneof![
            prop::sample::select([best_first.as_slice(), &others].concat()),
            prop::sample::select(vec![By::Steps, By::Cost]).prop_map(Search::Bidirectional),
        ]
    }

    /// Whether a pick is no mistake, by the contract of [`Marking`].
    fn accepts(marking: &Marking, choice: &FrameChoice<EntryLabel>) -> bool {
        let by_group = marking.by_group.iter().find(|(group, _)| choice.groups.contains(&Some(*group)));
        let feedback = choice.feedback.or(by_group.map(|&(_, feedback)| feedback)).unwrap_or(marking.otherwise);
        choice.id == marking.answer || feedback == Reason::Ties as usize
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_practice_and_mark_accept_the_same_picks(graph in graphs(), search in searches()) {
            let limits = Limits::default();
            let record = graph.record(&search, &limits).unwrap();
            let taken: Vec<State> = record.passes.iter().flat_map(Pass::taken).cloned().collect();
            let frames = RunFrames::new(&record, None, Mode::Practice);
            for (done, question) in frames.iter().filter_map(|frame| frame.question).enumerate() {
                let state = |choice: &FrameChoice<EntryLabel>| &record.passes[choice.name.pass].entries[choice.name.entry].state;
                let accepted = question.choices.iter().filter(|choice| accepts(&question.marking, choice));
                let accepted: Vec<&State> = accepted.map(state).collect();
                for pick in question.choices.iter().map(state) {
                    let trace = [&taken[..done], std::slice::from_ref(pick)].concat();
                    let mistake = graph.mark(&search, &trace, &limits).unwrap().mistake;
                    let is_right = mistake.is_none_or(|mistake| mistake.round > trace.len());
                    // A hand trace also chooses the order in which successors join a queue. A practice shows that order.
                    prop_assert!(is_right == accepted.contains(&pick) || (is_right && search.has_queue()), "{:?}", trace);
                }
            }
        }
    }
}
