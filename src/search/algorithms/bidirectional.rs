//! Searching from both ends, by levels or by cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::recorder::Push;
use super::searcher::{Searcher, Solution};
use super::tree::{SearchNode, SearchTree, TreeIndex};
use crate::search::amount::Amount;
use crate::search::{Action, By, Cost, Error, Key, Result, Search, Side, Skip, Space, State, TieClass};

/// The search from one end.
#[derive(Default)]
struct OneSide<G: Amount> {
    open: BinaryHeap<Reverse<(G, TreeIndex)>>,
    /// The newest entry of each state met.
    newest: FxHashMap<Key, TreeIndex>,
    /// Entries that a hand trace took before their turn. They stay in `open`, but never on top of it.
    taken_early: FxHashSet<TreeIndex>,
}

impl<G: Amount> OneSide<G> {
    fn top(&self) -> Option<TreeIndex> {
        self.open.peek().map(|&Reverse((_, id))| id)
    }

    /// Takes an entry out of OPEN.
    fn remove(&mut self, id: TreeIndex) {
        if self.top() != Some(id) {
            self.taken_early.insert(id);
            return;
        }
        self.open.pop();
        while !self.taken_early.is_empty() && self.top().is_some_and(|top| self.taken_early.remove(&top)) {
            self.open.pop();
        }
    }
}

/// For marking: the states that someone took out, in order.
struct HandTrace<'a> {
    picks: std::slice::Iter<'a, State>,
    /// The entries of each state that are in OPEN or superseded, among the first `indexed` of the tree.
    waiting: FxHashMap<State, Vec<TreeIndex>>,
    indexed: usize,
}

struct Meeting<G> {
    /// In moves or in cost, whichever is minimised.
    length: G,
    /// The forward and the backward entry of one state.
    entries: [TreeIndex; 2],
}

struct TwoSided<'a, G: Amount> {
    by: By,
    tree: SearchTree<G>,
    /// Indexed by [`Side`].
    sides: [OneSide<G>; 2],
    best: Option<Meeting<G>>,
    hand_trace: Option<HandTrace<'a>>,
}

impl<S: Space> Searcher<'_, S> {
    pub(super) fn bidirectional<G: Amount>(
        &mut self,
        by: By,
        hand_trace: Option<&[State]>,
    ) -> Result<Option<Solution>> {
        if !self.space.facts().reversible {
            return Err(Error::NoPredecessors);
        }
        let hand_trace =
            hand_trace.map(|states| HandTrace { picks: states.iter(), waiting: FxHashMap::default(), indexed: 0 });
        let mut both =
            TwoSided::<G> { by, tree: SearchTree::default(), sides: Default::default(), best: None, hand_trace };
        let goals = self.space.goals().iter().map(|&goal| (goal, Side::Backward));
        for (key, side) in std::iter::once((self.space.start(), Side::Forward)).chain(goals) {
            let id = both.tree.root(key);
            both.enter(side, id);
            self.log.root(key, Cost::ZERO, side);
        }
        match by {
            By::Steps => both.by_levels(self)?,
            By::Cost => both.by_cost(self)?,
        }
        Ok(self.end_with(both.solution()))
    }
}

impl<G: Amount> TwoSided<'_, G> {
    fn by_levels<S: Space>(&mut self, searcher: &mut Searcher<'_, S>) -> Result<()> {
        for side in [Side::Forward, Side::Backward].into_iter().cycle() {
            if self.best.is_some() || self.sides.iter().any(|own| own.open.is_empty()) {
                break;
            }
            for _ in 0..self.sides[side as usize].open.len() {
                self.take(searcher, side)?;
            }
        }
        Ok(())
    }

    fn by_cost<S: Space>(&mut self, searcher: &mut Searcher<'_, S>) -> Result<()> {
        // A path that has not been seen costs at least as much as the next entries of both sides together.
        while let (Some(forward), Some(backward)) =
            (self.next(searcher, Side::Forward), self.next(searcher, Side::Backward))
            && self.best.as_ref().is_none_or(|best| forward + backward < best.length)
        {
            self.take(searcher, if forward <= backward { Side::Forward } else { Side::Backward })?;
        }
        Ok(())
    }

    /// The priority of a side's next entry, once the superseded ones before it are dropped.
    fn next<S>(&mut self, searcher: &mut Searcher<'_, S>, side: Side) -> Option<G> {
        let own = &mut self.sides[side as usize];
        loop {
            let &Reverse((priority, id)) = own.open.peek()?;
            if own.newest[&self.tree.node(id).key] == id {
                return Some(priority);
            }
            own.remove(id);
            searcher.log.drop_stale(id);
        }
    }

    /// The entry that the hand trace takes in this round, if that is `first` or ties with it.
    fn picked(&mut self, space: &impl Space, first: (Side, TreeIndex)) -> Option<(Side, TreeIndex)> {
        let mut trace = self.hand_trace.take()?;
        for (id, node) in self.tree.0.iter().enumerate().skip(trace.indexed) {
            trace.waiting.entry(space.state(node.key)).or_default().push(id as TreeIndex);
        }
        trace.indexed = self.tree.0.len();
        let search = Search::Bidirectional(self.by);
        let class = |(side, id)| {
            let node = self.tree.node(id);
            TieClass::of_hand_trace(&search, side, node.depth, self.priority(id).cost(), node.parent())
        };
        // A superseded entry is the newest of its state on neither side.
        let live = |&id: &TreeIndex| {
            let is_newest = |side: &Side| self.sides[*side as usize].newest.get(&self.tree.node(id).key) == Some(&id);
            [Side::Forward, Side::Backward].into_iter().find(is_newest).map(|side| (side, id))
        };
        let picked = trace.picks.next().and_then(|state| trace.waiting.get_mut(state)).and_then(|entries| {
            let ties =
                |&entry: &(Side, TreeIndex)| entry == first || class(first).is_some() && class(entry) == class(first);
            let picked = entries.iter().filter_map(live).find(ties)?;
            entries.retain(|&id| id != picked.1);
            Some(picked)
        });
        // After a wrong pick, the rest of the trace has no say.
        self.hand_trace = picked.and(Some(trace));
        picked
    }

    /// Makes a round on `side`, unless a hand trace prefers an entry of the other side that ties.
    fn take<S: Space>(&mut self, searcher: &mut Searcher<'_, S>, side: Side) -> Result<()> {
        let Some(first) = self.sides[side as usize].top() else { return Ok(()) };
        let picked = if self.hand_trace.is_some() { self.picked(searcher.space, (side, first)) } else { None };
        let (side, id) = picked.unwrap_or((side, first));
        self.sides[side as usize].remove(id);
        let (space, node) = (searcher.space, self.tree.node(id));
        searcher.count_round(node.g, self.tree.0.len())?;
        searcher.counts.expanded += 1;
        searcher.log.take(id, Action::Expanded);
        let visit = |key, step| {
            searcher.counts.generated += 1;
            let step = G::of(step);
            let child = SearchNode { key, g: node.g + step, parent: id, depth: node.depth + 1 };
            match self.sides[side as usize].newest.get(&key).map(|&old| self.tree.node(old).g) {
                Some(_) if self.by == By::Steps => searcher.log.skip(key, step, Skip::Met),
                Some(known) if known <= child.g => searcher.log.skip(key, step, Skip::NotCheaper(known.cost())),
                _ => {
                    let id = self.tree.add(child);
                    self.enter(side, id);
                    searcher.log.push(key, step, G::default(), Push::Cheapest);
                }
            }
            Ok(())
        };
        if side == Side::Forward { space.successors(node.key, visit) } else { space.predecessors(node.key, visit) }
    }

    fn priority(&self, id: TreeIndex) -> G {
        let node = self.tree.node(id);
        Search::Bidirectional(self.by).priority().amount(node.depth, node.g, G::default())
    }

    /// Puts an entry into a side's OPEN, and looks for its state on the other side.
    fn enter(&mut self, side: Side, id: TreeIndex) {
        let (key, priority) = (self.tree.node(id).key, self.priority(id));
        self.sides[side as usize].open.push(Reverse((priority, id)));
        self.sides[side as usize].newest.insert(key, id);
        if let [Some(&forward), Some(&backward)] = self.sides.each_ref().map(|own| own.newest.get(&key)) {
            let length = self.priority(forward) + self.priority(backward);
            if self.best.as_ref().is_none_or(|best| length < best.length) {
                self.best = Some(Meeting { length, entries: [forward, backward] });
            }
        }
    }

    fn solution(&self) -> Option<Solution> {
        let [forward, backward] = self.best.as_ref()?.entries;
        let mut path = self.tree.path(forward);
        path.extend(self.tree.path(backward).into_iter().rev().skip(1));
        let meeting = self.tree.node(forward);
        Some(Solution { path, cost: (meeting.g + self.tree.node(backward).g).cost(), meeting: Some(meeting.key) })
    }
}
