//! The current path of a depth-first search, which can say in constant time whether a state is on it.

use crate::search::Key;

const NONE: u32 = u32::MAX;

/// A stack of states, chained by hash. States leave in the reverse of the order they came, so chains stay simple.
pub(super) struct CurrentPath {
    /// Each state, with the place of the previous one that has its hash.
    steps: Vec<(Key, u32)>,
    /// For each hash, the place of the last state that has it. The length is a power of two.
    last: Vec<u32>,
}

impl CurrentPath {
    pub fn new() -> CurrentPath {
        CurrentPath { steps: Vec::new(), last: vec![NONE; 4096] }
    }

    #[inline]
    fn hash(&self, key: Key) -> usize {
        (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 36) as usize & (self.last.len() - 1)
    }

    /// Makes `key` the state at this depth, and forgets the deeper ones.
    #[inline(always)]
    pub fn step_to(&mut self, key: Key, depth: u32) {
        while self.steps.len() > depth as usize
            && let Some((left, previous)) = self.steps.pop()
        {
            let hash = self.hash(left);
            self.last[hash] = previous;
        }
        if self.steps.len() > self.last.len() {
            self.widen();
        }
        self.push(key);
    }

    #[inline]
    fn push(&mut self, key: Key) {
        let hash = self.hash(key);
        let previous = std::mem::replace(&mut self.last[hash], self.steps.len() as u32);
        self.steps.push((key, previous));
    }

    #[cold]
    fn widen(&mut self) {
        self.last = vec![NONE; self.last.len() * 8];
        std::mem::take(&mut self.steps).into_iter().for_each(|(key, _)| self.push(key));
    }

    #[inline]
    pub fn contains(&self, key: Key) -> bool {
        let mut place = self.last[self.hash(key)];
        while let Some(&(other, previous)) = self.steps.get(place as usize) {
            if other == key {
                return true;
            }
            place = previous;
        }
        false
    }

    /// The state before the last, or the only one.
    #[inline]
    pub fn before_last(&self) -> Key {
        self.steps[self.steps.len().saturating_sub(2)].0
    }

    pub fn path(&self) -> Vec<Key> {
        self.steps.iter().map(|&(key, _)| key).collect()
    }
}
