//! `mark` against every order that a search can give, found by brute force.

use std::collections::BTreeSet;

use proptest::prelude::*;
use wana::search::*;

use crate::random::{Sketch, node, rules, seeded, sketch, tenths};

/// Tree search can go on for ever, so only the first rounds are compared.
const ROUNDS: usize = 5;

/// A search as a textbook gives it, part of the way through.
#[derive(Clone, Default)]
struct Progress {
    /// Each entry's node, depth and g, oldest first.
    open: Vec<(usize, u32, i64)>,
    /// Each node that was pushed, with its g.
    met: Vec<(usize, i64)>,
    taken: Vec<usize>,
    is_over: bool,
}

fn permutations<T: Copy>(items: &[T]) -> Vec<Vec<T>> {
    let starting_with = |at: usize| {
        let others = permutations(&[&items[..at], &items[at + 1..]].concat());
        others.into_iter().map(move |others| [&items[at..=at], &others].concat())
    };
    if items.is_empty() { vec![Vec::new()] } else { (0..items.len()).flat_map(starting_with).collect() }
}

/// Adds each beginning of an order, and whether the search ends there.
fn explore(sketch: &Sketch, rules: &Rules, mut now: Progress, orders: &mut BTreeSet<(Vec<usize>, bool)>) {
    let least = |now: &Progress, at| now.met.iter().filter(|met| met.0 == at).map(|met| met.1).min();
    let is_live = |&(at, _, g): &(usize, u32, i64)| match rules.repeats {
        Repeats::Cheaper => least(&now, at) == Some(g),
        Repeats::Unexpanded => !now.taken.contains(&at),
        Repeats::Never | Repeats::Always => true,
    };
    now.open = now.open.iter().copied().filter(|entry| !now.is_over && is_live(entry)).collect();
    orders.insert((now.taken.clone(), now.open.is_empty()));
    let is_queue = rules.priority == Priority::Depth && rules.ties.first().is_none_or(|&tie| tie == Tie::Fifo);
    let priority =
        |&(at, depth, g): &(usize, u32, i64)| rules.priority.of(depth, tenths(g), tenths(sketch.dice[at] / 4));
    for (place, entry) in now.open.iter().enumerate().filter(|_| now.taken.len() < ROUNDS) {
        if if is_queue { place > 0 } else { now.open.iter().any(|other| priority(other) < priority(entry)) } {
            continue;
        }
        let mut next = now.clone();
        let (at, depth, g) = next.open.remove(place);
        next.taken.push(at);
        next.is_over = sketch.goals.contains(&at);
        let mut pushed = Vec::new();
        for (_, to, step) in sketch.moves().filter(|&(from, ..)| from == at) {
            let (known, is_closed) = (least(&next, to), next.taken.contains(&to));
            next.is_over |= rules.goal_test == GoalTest::Generation && sketch.goals.contains(&to);
            if match rules.repeats {
                Repeats::Cheaper => known.is_none_or(|known| g + step < known) && (rules.reopen || !is_closed),
                Repeats::Never => known.is_none(),
                Repeats::Unexpanded => !is_closed,
                Repeats::Always => true,
            } {
                next.met.push((to, g + step));
                pushed.push((to, depth + 1, g + step));
            }
        }
        for order in if is_queue { permutations(&pushed) } else { vec![pushed] } {
            explore(sketch, rules, Progress { open: [&next.open[..], &order].concat(), ..next.clone() }, orders);
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn marking_accepts_exactly_the_orders_that_the_search_can_give(mut sketch in sketch(), mut rules in rules(), as_queue: bool) {
        if as_queue {
            (rules.priority, rules.ties) = (Priority::Depth, vec![Tie::Fifo]);
        }
        let crowded = |sketch: &Sketch| (0..8).any(|at| sketch.moves().filter(|edge| edge.0 == at).count() > 3);
        while crowded(&sketch) {
            sketch.edges.pop();
        }
        let mut orders = BTreeSet::new();
        explore(&sketch, &rules, Progress { open: vec![(0, 0, 0)], met: vec![(0, 0)], ..Progress::default() }, &mut orders);
        let (graph, search) = (sketch.graph(|at| sketch.dice[at] / 4), Search::BestFirst(rules));
        for (order, _) in orders.iter().filter(|(order, _)| order.len() < ROUNDS) {
            for pick in 0..sketch.dice.len() {
                let trace = [order, &[pick][..]].concat();
                let states: Vec<State> = trace.iter().map(|&at| node(at)).collect();
                let mistake = graph.mark(&search, &states, &Limits::default()).unwrap().mistake;
                let right = [true, false].into_iter().find(|&ends| orders.contains(&(trace.clone(), ends)));
                let expected = right.map_or(Some(trace.len()), |ends| (!ends).then_some(trace.len() + 1));
                prop_assert_eq!(mistake.map(|mistake| mistake.round), expected, "{:?}", trace);
            }
        }
    }
}

#[test]
fn a_queue_keeps_the_successors_of_an_earlier_state_first() {
    let edges = [("S", "A", 1), ("S", "B", 1), ("A", "C", 1), ("B", "D", 1), ("C", "E", 1), ("D", "F", 1)];
    let far = [("E", "H", 1), ("F", "H", 1), ("H", "I", 1), ("I", "J", 1), ("J", "G", 1)];
    let graph = Graph::directed(edges.into_iter().chain(far), "S", "G").unwrap();
    let wrong_round = |search: Search, states: &str| {
        let states: Vec<State> = states.split(' ').map(State::from).collect();
        graph.mark(&search, &states, &Limits::default()).unwrap().mistake.unwrap().round
    };
    assert_eq!(wrong_round(Search::bfs(), "S B A C D"), 4);
    assert_eq!(wrong_round(Search::bfs(), "S B A D C"), 6);
    assert_eq!(wrong_round(Search::ucs(), "S B A C D"), 6);
    assert_eq!(wrong_round(Search::Bidirectional(By::Steps), "S G B A J C D"), 6);
    assert_eq!(wrong_round(Search::Bidirectional(By::Steps), "S G B A J D C"), 8);
}
