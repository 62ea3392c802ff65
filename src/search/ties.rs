//! Which entries of OPEN tie, and how a search settles a tie. Marking, narration and the practice all ask here.

use super::{By, Cost, Entry, Search, Side, Tie};

/// Entries of one class tie: either may come out first, and only a tie rule chooses between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TieClass {
    /// The side and the depth, in a search that goes level by level.
    level: Option<(Side, u32)>,
    priority: Cost,
}

impl TieClass {
    /// `None` for an entry that ties with no other.
    pub(super) fn new(search: &Search, side: Side, depth: u32, priority: Cost) -> Option<TieClass> {
        let level = match search {
            // A stack has one right order.
            Search::Dfs | Search::Dls(_) | Search::Iddfs | Search::IdaStar => return None,
            Search::Beam(_) | Search::HillClimbing | Search::Bidirectional(By::Steps) => Some((side, depth)),
            Search::BestFirst(_) | Search::Bidirectional(By::Cost) => None,
        };
        Some(TieClass { level, priority })
    }
}

impl Search {
    /// The class of an entry, or `None` if it ties with no other.
    pub fn tie_class<S>(&self, entry: &Entry<S>) -> Option<TieClass> {
        TieClass::new(self, entry.side, entry.depth, entry.priority)
    }

    /// Whether two different entries tie.
    pub fn ties<S>(&self, one: &Entry<S>, other: &Entry<S>) -> bool {
        self.tie_class(one).is_some_and(|class| Some(class) == self.tie_class(other))
    }

    /// The tie rules that can decide anything, in order. The last of them settles every tie.
    pub fn tie_rules(&self) -> Vec<Tie> {
        let given = if let Search::BestFirst(rules) = self { rules.ties.as_slice() } else { &[] };
        let last = given.iter().position(|tie| matches!(tie, Tie::Fifo | Tie::Lifo));
        last.map_or_else(|| [given, &[Tie::Fifo]].concat(), |last| given[..=last].to_vec())
    }

    /// The rule that chooses between two entries that tie.
    pub fn deciding_rule<S: PartialEq>(&self, one: &Entry<S>, other: &Entry<S>) -> Tie {
        let decides = |tie: &Tie| match tie {
            Tie::Fifo | Tie::Lifo => true,
            Tie::Name => one.state != other.state,
            Tie::LowG => one.g != other.g,
            Tie::LowH => one.h != other.h,
        };
        self.tie_rules().into_iter().find(decides).unwrap_or(Tie::Fifo)
    }
}
