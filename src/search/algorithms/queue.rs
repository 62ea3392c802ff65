//! A priority queue that is fast when priorities grow by bounded steps, and right whatever they do.
//!
//! Items fall unsorted into a ring of buckets, each a range of priorities, and a bucket is sorted when it is next.
//! With whole costs it is usually in order already. An item that the ring cannot take goes into a binary heap.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

const MOST_BUCKETS: usize = 512;
/// Enough where every step costs the same, and few enough to stay in the cache.
const FEW_BUCKETS: usize = 8;

/// Something to queue. Its order must begin with its grade.
pub(super) trait Queued: Ord {
    fn grade(&self) -> i64;
}

pub(super) struct Queue<T> {
    /// An item's bucket is its grade shifted right by this.
    shift: u32,
    /// The bucket that `current` came from. The ring holds later ones only.
    current_bucket: i64,
    current: VecDeque<T>,
    ring: Vec<VecDeque<T>>,
    /// A bit for each bucket of the ring that holds something.
    filled: [u64; MOST_BUCKETS / 64],
    others: BinaryHeap<Reverse<T>>,
}

impl<T: Queued> Queue<T> {
    /// A queue tuned for items that are at most `reach` above the last one out.
    pub fn new(reach: i64, uniform: bool) -> Self {
        let buckets = if uniform { FEW_BUCKETS } else { MOST_BUCKETS };
        let width = (reach.unsigned_abs() / (buckets as u64 - 2)).next_power_of_two();
        Queue {
            shift: width.ilog2(),
            current_bucket: 0,
            current: VecDeque::new(),
            ring: std::iter::repeat_with(VecDeque::new).take(buckets).collect(),
            filled: [0; _],
            others: BinaryHeap::new(),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        let bucket = item.grade() >> self.shift;
        // A bucket before the current one wraps to a large number. It must not be cut to a 32-bit `usize`.
        let ahead = bucket.wrapping_sub(self.current_bucket).cast_unsigned();
        if ahead != 0 && ahead < self.ring.len() as u64 {
            let place = self.place_of(bucket);
            self.ring[place].push_back(item);
            self.filled[place % MOST_BUCKETS / 64] |= 1 << (place % 64);
        } else if ahead == 0 && self.current.back().is_none_or(|last| *last < item) {
            self.current.push_back(item);
        } else {
            self.others.push(Reverse(item));
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        if self.current.is_empty() {
            self.next_bucket();
        }
        match self.others.peek() {
            Some(Reverse(other)) if self.current.front().is_none_or(|first| other < first) => self.pop_other(),
            _ => self.current.pop_front(),
        }
    }

    /// The next few items, as far as they are known.
    pub fn upcoming(&self) -> impl Iterator<Item = &T> {
        self.current.iter()
    }

    /// The place of a bucket in the ring, whose length is a power of two.
    #[inline(always)]
    fn place_of(&self, bucket: i64) -> usize {
        (bucket.cast_unsigned() & (self.ring.len() as u64 - 1)) as usize
    }

    fn pop_other(&mut self) -> Option<T> {
        let Reverse(item) = self.others.pop()?;
        if self.current.is_empty() {
            // The ring is empty too, so it can move to where the search now is.
            self.current_bucket = item.grade() >> self.shift;
        }
        Some(item)
    }

    fn next_bucket(&mut self) {
        let mask = self.ring.len() - 1;
        let now = self.place_of(self.current_bucket);
        let Some(place) = self.filled_from(now).or_else(|| self.filled_from(0)) else { return };
        self.filled[place / 64] &= !(1 << (place % 64));
        self.current_bucket += (place.wrapping_sub(now) & mask) as i64;
        std::mem::swap(&mut self.current, &mut self.ring[place]);
        self.current.make_contiguous().sort_unstable();
    }

    fn filled_from(&self, place: usize) -> Option<usize> {
        let mut skipped = place % 64;
        (place / 64..self.ring.len().div_ceil(64)).find_map(|word| {
            let bits = self.filled[word] & (u64::MAX << std::mem::take(&mut skipped));
            (bits != 0).then(|| word * 64 + bits.trailing_zeros() as usize)
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    impl Queued for (i64, usize) {
        fn grade(&self) -> i64 {
            self.0
        }
    }

    /// Some steps are a multiple of 2³² buckets and a little more, which 32 bits would take for a small step.
    fn step() -> impl Strategy<Value = i64> {
        prop_oneof![9 => -50..900_i64, 1 => (32..44, 0..900_i64).prop_map(|(power, rest)| (1_i64 << power) + rest)]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn agrees_with_a_binary_heap(
            reach in 0..2000_i64,
            uniform: bool,
            steps in prop::collection::vec(prop::option::of(step()), 0..400),
        ) {
            let mut queue = Queue::new(reach, uniform);
            let (mut heap, mut last) = (BinaryHeap::new(), 0);
            for (id, step) in steps.into_iter().chain([None; 400]).enumerate() {
                if let Some(step) = step {
                    queue.push((last + step, id));
                    heap.push(Reverse((last + step, id)));
                } else {
                    let out = queue.pop();
                    prop_assert_eq!(out, heap.pop().map(|Reverse(item)| item));
                    last = out.map_or(last, |(priority, _)| priority);
                }
            }
        }
    }
}
