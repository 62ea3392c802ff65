//! What a search remembers of each state.

use rustc_hash::FxHashMap;

use crate::search::amount::Amount;
use crate::search::{Key, Space};

const MET: u8 = 1;
const CLOSED: u8 = 2;
/// The state has had more than one entry.
const REPEATED: u8 = 4;

/// Flags and a g for each state: in arrays where the space can number its states, and hashed otherwise.
///
/// The flags stand apart because they fit in the cache, and most questions need nothing else.
pub(super) enum StateTable<G> {
    Dense(Vec<u8>, Vec<G>),
    Hashed(FxHashMap<Key, (u8, G)>),
}

impl<G: Amount> StateTable<G> {
    pub fn new(space: &impl Space) -> Self {
        match space.facts().slots {
            Some(count) => StateTable::Dense(vec![0; count], vec![G::default(); count]),
            None => StateTable::Hashed(FxHashMap::default()),
        }
    }

    #[inline(always)]
    pub fn of(&mut self, space: &impl Space, key: Key) -> StateInfo<'_, G> {
        match self {
            StateTable::Dense(flags, costs) => {
                let slot = space.slot(key);
                StateInfo { flags: &mut flags[slot], g: &mut costs[slot] }
            }
            StateTable::Hashed(slots) => hashed(slots, key),
        }
    }
}

#[inline(never)]
fn hashed<G: Amount>(slots: &mut FxHashMap<Key, (u8, G)>, key: Key) -> StateInfo<'_, G> {
    let (flags, g) = slots.entry(key).or_default();
    StateInfo { flags, g }
}

pub(super) struct StateInfo<'a, G> {
    flags: &'a mut u8,
    /// Of the state's newest entry.
    g: &'a mut G,
}

impl<G: Amount> StateInfo<'_, G> {
    #[inline]
    pub fn is_met(&self) -> bool {
        *self.flags & MET != 0
    }

    #[inline]
    pub fn is_closed(&self) -> bool {
        *self.flags & CLOSED != 0
    }

    /// The g of the state's newest entry.
    #[inline]
    pub fn g(&self) -> G {
        *self.g
    }

    /// Whether a cheaper entry came after the one with this g.
    #[inline]
    pub fn has_beaten(&self, g: G) -> bool {
        *self.flags & REPEATED != 0 && self.g() < g
    }

    #[inline]
    pub fn open(&mut self, g: G) {
        *self.flags = if self.is_met() { MET | REPEATED } else { MET };
        *self.g = g;
    }

    #[inline]
    pub fn close(&mut self) {
        *self.flags |= CLOSED;
    }
}
