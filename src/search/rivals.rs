//! Finds another path that is as good as a given one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{By, Cost, Key, Limits, Result, Space, State};

/// The most states that are expanded, and the most steps that are then taken back from a goal.
const MOST_WORK: usize = 200_000;

/// Each state's least length from the start, and the states from which a path of that length enters it.
type BestWays = FxHashMap<Key, (Cost, Vec<Key>)>;

pub(super) fn rival(
    space: &impl Space,
    by: By,
    length: Cost,
    known: &dyn Fn(&[State]) -> bool,
    limits: &Limits<'_>,
) -> Result<Option<Vec<State>>> {
    let (start, facts) = (space.start(), space.facts());
    let may_prune = facts.sound_h && (by == By::Cost || (facts.uniform && facts.dearest_step == Cost::ONE));
    let mut ways = BestWays::from_iter([(start, (Cost::ZERO, Vec::new()))]);
    let (mut open, mut goals) = (BinaryHeap::from([Reverse((Cost::ZERO, start))]), Vec::new());
    for work in 0..MOST_WORK {
        let Some(Reverse((g, key))) = open.pop() else { break };
        limits.allow(work as u64, 0)?;
        if g > ways[&key].0 {
            continue;
        } else if space.is_goal(key)? {
            if g < length {
                return Ok(None);
            }
            goals.push(key);
            continue;
        }
        space.successors(key, |next, step| {
            let g = g + if by == By::Cost { step } else { Cost::ONE };
            if g + if may_prune { space.estimate(next)? } else { Cost::ZERO } <= length {
                let (least, before) = ways.entry(next).or_insert((Cost::INFINITY, Vec::new()));
                if g < *least {
                    (*least, *before) = (g, Vec::new());
                    open.push(Reverse((g, next)));
                }
                before.extend((g == *least).then_some(key));
            }
            Ok(())
        })?;
    }
    let mut unfinished: Vec<Vec<Key>> = goals.into_iter().map(|goal| vec![goal]).collect();
    for _ in 0..MOST_WORK {
        let Some(path) = unfinished.pop() else { break };
        let first = path[path.len() - 1];
        if first == start {
            let states: Vec<State> = path.iter().rev().map(|&key| space.state(key)).collect();
            if !known(&states) {
                return Ok(Some(states));
            }
        }
        let earlier = ways[&first].1.iter().filter(|key| !path.contains(key));
        unfinished.extend(earlier.map(|&key| [&path[..], &[key]].concat()));
    }
    Ok(None)
}
