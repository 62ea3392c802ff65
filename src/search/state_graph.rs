//! The true cost from every state to a goal, by Bellman and Ford's method, which shares nothing with the searches.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Audit, Cost, Edge, Error, Estimate, Key, Limits, Result, Space};

/// The most states that an audit lists.
const AUDITED_STATES: usize = 1_000_000;

/// A whole state space, written out.
pub(super) struct StateGraph {
    keys: IndexSet<Key, FxBuildHasher>,
    edges: Vec<Edge>,
    goals: Vec<bool>,
    true_costs: Vec<Option<Cost>>,
}

/// Audits every state of a graph or grid, or every state that the start of another problem reaches.
pub(super) fn audit(space: &impl Space, limits: &Limits<'_>) -> Result<Audit> {
    let states = space.states(usize::MAX).unwrap_or_else(|| vec![space.start()]);
    StateGraph::new(space, states, limits)?.audit(space)
}

impl StateGraph {
    /// Lists these states and all that they reach.
    pub fn new(space: &impl Space, states: Vec<Key>, limits: &Limits<'_>) -> Result<StateGraph> {
        let (mut keys, mut edges, mut goals) = (IndexSet::from_iter(states), Vec::new(), Vec::new());
        while let Some(&key) = keys.get_index(goals.len()) {
            if keys.len() > AUDITED_STATES {
                return Err(Error::TooLargeToAudit(AUDITED_STATES));
            }
            let from = goals.len();
            limits.allow(from as u64, space.stored())?;
            edges.extend(space.moves(key)?.into_iter().map(|(to, cost)| Edge {
                from,
                to: keys.insert_full(to).0,
                cost,
            }));
            goals.push(space.is_goal(key)?);
        }
        let true_costs = relax(&edges, &goals, limits)?;
        Ok(StateGraph { keys, edges, goals, true_costs })
    }

    pub fn true_cost(&self, key: Key) -> Option<Cost> {
        self.true_costs[self.keys.get_index_of(&key)?]
    }

    pub fn audit(self, space: &impl Space) -> Result<Audit> {
        let estimate = |(place, &key): (usize, &Key)| {
            let (goal, true_cost) = (self.goals[place], self.true_costs[place]);
            Ok(Estimate { state: space.state(key), goal, h: space.estimate(key)?, true_cost })
        };
        Ok(Audit { states: self.keys.iter().enumerate().map(estimate).collect::<Result<_>>()?, edges: self.edges })
    }
}

/// Lowers costs along edges, backward from the goals, until none changes.
fn relax(edges: &[Edge], goals: &[bool], limits: &Limits<'_>) -> Result<Vec<Option<Cost>>> {
    let mut into: Vec<Vec<&Edge>> = vec![Vec::new(); goals.len()];
    edges.iter().for_each(|edge| into[edge.to].push(edge));
    let mut costs: Vec<Option<Cost>> = goals.iter().map(|goal| goal.then_some(Cost::ZERO)).collect();
    let mut changed: VecDeque<usize> = (0..goals.len()).filter(|&state| goals[state]).collect();
    let mut waiting = goals.to_vec();
    for work in 0.. {
        let Some(state) = changed.pop_front() else { break };
        limits.allow(work, 0)?;
        waiting[state] = false;
        for edge in &into[state] {
            let through: Cost = costs[state].into_iter().chain([edge.cost]).sum();
            if costs[edge.from].is_none_or(|known| through < known) {
                costs[edge.from] = Some(through);
                if !std::mem::replace(&mut waiting[edge.from], true) {
                    changed.push_back(edge.from);
                }
            }
        }
    }
    Ok(costs)
}
