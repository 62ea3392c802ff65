//! Depth-first search and its relatives: one loop with an explicit stack, under different bounds.

use super::current_path::CurrentPath;
use super::recorder::{Push, Recorder};
use super::searcher::{Searcher, Solution};
use super::state_table::StateTable;
use super::tree::TreeIndex;
use crate::search::amount::Amount;
use crate::search::{Action, Cost, Key, Limits, Outcome, Result, Side, Skip, Space};

/// An entry of OPEN.
#[derive(Clone, Copy)]
struct Pending<G> {
    key: Key,
    g: G,
    h: G,
    depth: u32,
    /// Its place in the record.
    id: TreeIndex,
}

/// What keeps the search from going on for ever.
enum Bound<G> {
    /// No state is expanded twice.
    Once(StateTable<G>),
    /// No path repeats a state, or has more moves than this.
    Depth(u32),
    /// No path repeats a state, or has a g + h above this.
    Estimate(G),
}

/// A depth-first search that can go on after each goal.
struct DepthFirst<G> {
    bound: Bound<G>,
    /// OPEN, next out last.
    pending: Vec<Pending<G>>,
    current_path: CurrentPath,
    /// The lowest limit under which the search would have gone further.
    next_limit: G,
}

impl<G: Amount> DepthFirst<G> {
    fn new<S: Space>(searcher: &mut Searcher<'_, S>, bound: Bound<G>) -> Result<Self> {
        let key = searcher.space.start();
        let h = if matches!(bound, Bound::Estimate(_)) { searcher.space.estimate(key)? } else { Cost::ZERO };
        searcher.log.root(key, h, Side::Forward);
        let pending = vec![Pending { key, g: G::default(), h: G::of(h), depth: 0, id: 0 }];
        Ok(DepthFirst { bound, pending, current_path: CurrentPath::new(), next_limit: G::INFINITY })
    }

    #[inline(never)]
    fn next_goal<S: Space>(&mut self, searcher: &mut Searcher<'_, S>) -> Result<Option<Solution>> {
        while let Some(entry) = self.pending.pop() {
            if let Bound::Once(slots) = &mut self.bound {
                let mut slot = slots.of(searcher.space, entry.key);
                if slot.is_closed() {
                    searcher.log.drop_stale(entry.id);
                    continue;
                }
                slot.close();
            }
            searcher.count_round(entry.g, self.pending.len() + entry.depth as usize)?;
            self.current_path.step_to(entry.key, entry.depth);
            if searcher.space.is_goal(entry.key)? {
                searcher.log.take(entry.id, Action::Goal);
                return Ok(Some(Solution { path: self.current_path.path(), cost: entry.g.cost(), meeting: None }));
            }
            match self.bound {
                Bound::Depth(limit) if entry.depth == limit => self.stop_at(searcher, entry)?,
                _ => self.expand(searcher, entry)?,
            }
        }
        Ok(None)
    }

    /// Notes whether the depth limit keeps the search from anything.
    fn stop_at<S: Space>(&mut self, searcher: &mut Searcher<'_, S>, entry: Pending<G>) -> Result<()> {
        if self.next_limit != G::INFINITY && !searcher.log.is_on() {
            return Ok(());
        }
        let mut action = Action::DeadEnd;
        searcher.space.successors(entry.key, |key, _| {
            if !self.current_path.contains(key) {
                (action, self.next_limit) = (Action::CutOff, G::of(Cost::from(entry.depth as i32 + 1)));
            }
            Ok(())
        })?;
        searcher.log.take(entry.id, action);
        Ok(())
    }

    #[inline(always)]
    fn expand<S: Space>(&mut self, searcher: &mut Searcher<'_, S>, entry: Pending<G>) -> Result<()> {
        let (space, first) = (searcher.space, self.pending.len());
        searcher.counts.expanded += 1;
        searcher.log.take(entry.id, Action::Expanded);
        let left_out = space.onward(
            entry.key,
            if searcher.log.is_on() { entry.key } else { self.current_path.before_last() },
            #[inline(always)]
            |key, step| {
                searcher.counts.generated += 1;
                let step = G::of(step);
                let g = entry.g + step;
                match self.admit(space, &entry, key, g)? {
                    Ok(h) => {
                        let id = searcher.log.push(key, step, h, Push::Plain);
                        self.pending.push(Pending { key, g, h, depth: entry.depth + 1, id });
                    }
                    Err(reason) => searcher.log.skip(key, step, reason),
                }
                Ok(())
            },
        )?;
        searcher.counts.generated += u64::from(left_out);
        self.pending[first..].reverse();
        Ok(())
    }

    /// The h of a successor that goes into OPEN, or why it does not.
    #[inline(always)]
    fn admit(&mut self, space: &impl Space, parent: &Pending<G>, key: Key, g: G) -> Result<Result<G, Skip>> {
        Ok(match &mut self.bound {
            Bound::Once(slots) => {
                if slots.of(space, key).is_closed() {
                    Err(Skip::Expanded)
                } else {
                    Ok(G::default())
                }
            }
            _ if self.current_path.contains(key) => Err(Skip::OnPath),
            Bound::Depth(_) => Ok(G::default()),
            Bound::Estimate(limit) => {
                let h = G::of(space.estimate_after(parent.key, parent.h.cost(), key)?);
                if g + h <= *limit {
                    Ok(h)
                } else {
                    self.next_limit = self.next_limit.min(g + h);
                    Err(Skip::OverLimit((g + h).cost()))
                }
            }
        })
    }
}

impl<S: Space> Searcher<'_, S> {
    pub(super) fn dfs<G: Amount>(&mut self) -> Result<Option<Solution>> {
        let solution = DepthFirst::<G>::new(self, Bound::Once(StateTable::new(self.space)))?.next_goal(self)?;
        Ok(self.end_with(solution))
    }

    pub(super) fn dls<G: Amount>(&mut self, limit: u32) -> Result<Option<Solution>> {
        Ok(self.pass(G::of(Cost::from(limit.min(i32::MAX as u32) as i32)), depth_bound)?.0)
    }

    pub(super) fn iddfs<G: Amount>(&mut self) -> Result<Option<Solution>> {
        self.deepen(G::default(), depth_bound)
    }

    pub(super) fn ida_star<G: Amount>(&mut self) -> Result<Option<Solution>> {
        self.deepen(G::of(self.space.estimate(self.space.start())?), Bound::Estimate)
    }

    fn deepen<G: Amount>(&mut self, mut limit: G, bound: fn(G) -> Bound<G>) -> Result<Option<Solution>> {
        loop {
            match self.pass(limit, bound)? {
                (None, next_limit) if next_limit != G::INFINITY => limit = next_limit,
                (solution, _) => return Ok(solution),
            }
        }
    }

    /// Returns the solution and the next limit worth trying.
    fn pass<G: Amount>(&mut self, limit: G, bound: fn(G) -> Bound<G>) -> Result<(Option<Solution>, G)> {
        let mut search = DepthFirst::new(self, bound(limit))?;
        let solution = search.next_goal(self)?;
        let outcome = match (&solution, search.next_limit) {
            (Some(_), _) => Outcome::Found,
            (None, limit) if limit == G::INFINITY => Outcome::Failure,
            (None, _) => Outcome::Cutoff,
        };
        self.end_pass(Some(limit.cost()), outcome);
        Ok((solution, search.next_limit))
    }
}

fn depth_bound<G: Amount>(limit: G) -> Bound<G> {
    Bound::Depth(limit.cost().nearest_float() as u32)
}

/// Every path from the start that repeats no state and ends at its first goal, in depth-first order.
pub fn all_paths(space: &impl Space, limits: &Limits<'_>) -> Result<Vec<(Vec<Key>, Cost)>> {
    let mut searcher = Searcher::new(space, limits, Recorder::off());
    let mut search = DepthFirst::<Cost>::new(&mut searcher, Bound::Depth(u32::MAX))?;
    let (mut paths, mut stored, hopeless) = (Vec::new(), 0, space.facts().hopeless);
    while !hopeless && let Some(Solution { path, cost, .. }) = search.next_goal(&mut searcher)? {
        stored += path.len();
        limits.allow(searcher.counts.taken, stored)?;
        paths.push((path, cost));
    }
    Ok(paths)
}
