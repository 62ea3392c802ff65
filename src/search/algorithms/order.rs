//! The sort keys that order OPEN in a best-first search.

use smallvec::SmallVec;

use super::queue::Queued;
use super::tree::{SearchNode, TreeIndex};
use crate::search::amount::Amount;
use crate::search::{Rules, Space, State, Tie};

/// Of two entries in OPEN, the one with the lower key comes out first.
pub(super) trait SortKey<G>: Queued {
    fn new(space: &impl Space, rules: &Rules, id: TreeIndex, node: SearchNode<G>, h: G) -> Self;
    fn id(&self) -> TreeIndex;
}

/// The sort key where ties are first in, first out: the priority, then the id.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FifoKey<G: Amount>(G::Numbered);

impl<G: Amount> Queued for FifoKey<G> {
    #[inline]
    fn grade(&self) -> i64 {
        G::parts(&self.0).0.grade()
    }
}

impl<G: Amount> SortKey<G> for FifoKey<G> {
    #[inline]
    fn new(_: &impl Space, rules: &Rules, id: TreeIndex, node: SearchNode<G>, h: G) -> Self {
        FifoKey(rules.priority.amount(node.depth, node.g, h).numbered(id))
    }

    #[inline]
    fn id(&self) -> TreeIndex {
        G::parts(&self.0).1
    }
}

/// The sort key for any list of tie rules.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TieKey<G> {
    priority: G,
    ties: SmallVec<[TieBreaker<G>; 2]>,
    id: TreeIndex,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum TieBreaker<G> {
    Age(i64),
    Amount(G),
    State(Box<State>),
}

impl<G: Amount> Queued for TieKey<G> {
    fn grade(&self) -> i64 {
        self.priority.grade()
    }
}

impl<G: Amount> SortKey<G> for TieKey<G> {
    fn new(space: &impl Space, rules: &Rules, id: TreeIndex, node: SearchNode<G>, h: G) -> Self {
        let breaker = |tie: &Tie| match tie {
            Tie::Fifo => TieBreaker::Age(i64::from(id)),
            Tie::Lifo => TieBreaker::Age(-i64::from(id)),
            Tie::Name => TieBreaker::State(Box::new(space.state(node.key))),
            Tie::LowG => TieBreaker::Amount(node.g),
            Tie::LowH => TieBreaker::Amount(h),
        };
        let priority = rules.priority.amount(node.depth, node.g, h);
        TieKey { priority, ties: rules.ties.iter().map(breaker).collect(), id }
    }

    fn id(&self) -> TreeIndex {
        self.id
    }
}
