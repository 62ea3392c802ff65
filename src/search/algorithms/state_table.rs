//! What a search remembers of each state.

use rustc_hash::FxHashMap;

use crate::search::{Cost, Key, Space};

const MET: u8 = 1;
const CLOSED: u8 = 2;
/// The state has had more than one entry.
const REPEATED: u8 = 4;

/// Flags and a g for each state: in arrays where the space can number its states, and hashed otherwise.
///
/// The flags stand apart because they fit in the cache, and most questions need nothing else.
pub(super) enum StateTable {
    Dense(Vec<u8>, Vec<i64>),
    Hashed(FxHashMap<Key, (u8, i64)>),
}

impl StateTable {
    pub fn new(space: &impl Space) -> StateTable {
        match space.facts().slots {
            Some(count) => StateTable::Dense(vec![0; count], vec![0; count]),
            None => StateTable::Hashed(FxHashMap::default()),
        }
    }

    #[inline(always)]
    pub fn of(&mut self, space: &impl Space, key: Key) -> StateInfo<'_> {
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
fn hashed(slots: &mut FxHashMap<Key, (u8, i64)>, key: Key) -> StateInfo<'_> {
    let (flags, g) = slots.entry(key).or_default();
    StateInfo { flags, g }
}

pub(super) struct StateInfo<'a> {
    flags: &'a mut u8,
    /// Of the state's newest entry, in millionths.
    g: &'a mut i64,
}

impl StateInfo<'_> {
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
    pub fn g(&self) -> Cost {
        Cost::from_millionths(*self.g)
    }

    /// Whether a cheaper entry came after the one with this g.
    #[inline]
    pub fn has_beaten(&self, g: Cost) -> bool {
        *self.flags & REPEATED != 0 && self.g() < g
    }

    #[inline]
    pub fn open(&mut self, g: Cost) {
        *self.flags = if self.is_met() { MET | REPEATED } else { MET };
        *self.g = g.millionths();
    }

    #[inline]
    pub fn close(&mut self) {
        *self.flags |= CLOSED;
    }
}
