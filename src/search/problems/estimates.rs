//! A heuristic that is given as a table.

use std::sync::Arc;

use crate::search::Cost;

/// The h of each state, by its slot. Whole millionths take a third of the room, and so miss the cache less.
#[derive(Clone, Debug)]
pub(super) enum EstimateTable {
    Millionths { table: Arc<[i64]>, places: u32 },
    Any(Arc<[Cost]>),
}

impl EstimateTable {
    #[inline(always)]
    pub fn get(&self, slot: usize) -> Cost {
        match self {
            Self::Millionths { table, .. } => Cost::from_millionths(table[slot]),
            Self::Any(table) => table[slot],
        }
    }

    /// See [`Facts::places`](crate::search::Facts::places).
    pub fn places(&self) -> Option<u32> {
        if let Self::Millionths { places, .. } = self { Some(*places) } else { None }
    }
}

impl FromIterator<Cost> for EstimateTable {
    fn from_iter<I: IntoIterator<Item = Cost>>(estimates: I) -> Self {
        let estimates = Vec::from_iter(estimates);
        match Cost::places(estimates.iter().copied()) {
            Some(places) => Self::Millionths { table: estimates.into_iter().map(Cost::millionths).collect(), places },
            None => Self::Any(estimates.into()),
        }
    }
}
