//! The sort keys that order OPEN in a best-first search.

use smallvec::SmallVec;

use super::queue::Queued;
use super::tree::{SearchNode, TreeIndex};
use crate::search::{Cost, Rules, Space, State, Tie};

/// Of two entries in OPEN, the one with the lower key comes out first.
pub(super) trait SortKey: Queued {
    fn new(space: &impl Space, rules: &Rules, id: TreeIndex, node: SearchNode, h: Cost) -> Self;
    fn id(&self) -> TreeIndex;
}

/// The sort key where ties are first in, first out: the priority above the id, compared as one number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FifoKey(i128);

impl Queued for FifoKey {
    #[inline]
    fn priority(&self) -> Cost {
        Cost::from_millionths((self.0 >> 64) as i64)
    }
}

impl SortKey for FifoKey {
    #[inline]
    fn new(_: &impl Space, rules: &Rules, id: TreeIndex, node: SearchNode, h: Cost) -> FifoKey {
        FifoKey(i128::from(rules.priority.of(node.depth, node.g, h).millionths()) << 64 | i128::from(id))
    }

    #[inline]
    fn id(&self) -> TreeIndex {
        self.0 as TreeIndex
    }
}

/// The sort key for any list of tie rules.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TieKey {
    priority: Cost,
    ties: SmallVec<[TieBreaker; 2]>,
    id: TreeIndex,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum TieBreaker {
    Number(i64),
    State(Box<State>),
}

impl Queued for TieKey {
    fn priority(&self) -> Cost {
        self.priority
    }
}

impl SortKey for TieKey {
    fn new(space: &impl Space, rules: &Rules, id: TreeIndex, node: SearchNode, h: Cost) -> TieKey {
        let breaker = |tie: &Tie| match tie {
            Tie::Fifo => TieBreaker::Number(i64::from(id)),
            Tie::Lifo => TieBreaker::Number(-i64::from(id)),
            Tie::Name => TieBreaker::State(Box::new(space.state(node.key))),
            Tie::LowG => TieBreaker::Number(node.g.millionths()),
            Tie::LowH => TieBreaker::Number(h.millionths()),
        };
        TieKey {
            priority: rules.priority.of(node.depth, node.g, h),
            ties: rules.ties.iter().map(breaker).collect(),
            id,
        }
    }

    fn id(&self) -> TreeIndex {
        self.id
    }
}
