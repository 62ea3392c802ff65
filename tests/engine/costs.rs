//! Costs that are no whole millionths: fractions, roots, very small numbers and infinity.

use proptest::prelude::*;
use wana::search::*;

use crate::random::{Sketch, node, search, seeded, sketch};

fn cost(number: f64) -> Cost {
    Cost::from_f64(number).unwrap()
}

fn in_units(sketch: &Sketch, of: impl Fn(f64) -> f64) -> Graph {
    let mut builder = GraphBuilder::new(sketch.directed);
    (0..sketch.dice.len()).for_each(|at| _ = builder.node(node(at)));
    for &(from, to, step) in &sketch.edges {
        builder.edge(node(from), node(to), cost(of(step as f64))).unwrap();
    }
    let graph = builder.build(&node(0), &Vec::from_iter(sketch.goals.iter().map(|&goal| node(goal)))).unwrap();
    graph.with_h(|state| state.to_string().parse().map(|at: usize| cost(of(sketch.dice[at] as f64)))).unwrap()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_unit_of_cost_changes_no_round_and_no_verdict(sketch in sketch(), search in search(), unit in 0..7_usize) {
        let scaled = |count: f64| match unit {
            0 => count / 3.0,
            1 => count / 7e9,
            2 => (2.0 * count * count).sqrt(),
            3 => count * std::f64::consts::PI * 1e5,
            4 => count * 1e-7,
            5 => count * 1e-200,
            _ => count * 0.1,
        };
        let story = |graph: Graph| {
            let record = graph.record(&search, &Limits { entries: 60, ..Limits::default() }).map_err(|error| error.to_string())?;
            let audit = graph.audit(&Limits::default()).unwrap();
            let taken: Vec<State> = record.passes.iter().flat_map(Pass::taken).cloned().collect();
            Ok::<_, String>((taken, record.summary.path, record.summary.optimal, audit.admissible(), audit.consistent()))
        };
        prop_assert_eq!(story(in_units(&sketch, scaled)), story(in_units(&sketch, |count| count)));
    }

    #[test]
    fn straight_lines_are_consistent(points in prop::collection::vec((0..9_i32, 0..9_i32), 2..9), unit in prop::sample::select(vec![1.0, 0.1, 1e-9, 1e7])) {
        let at = |place: usize| [points[place].0, points[place].1].map(|half| f64::from(half + 100) * unit);
        let distance = |one: usize, other: usize| cost((at(one)[0] - at(other)[0]).hypot(at(one)[1] - at(other)[1]));
        let mut builder = GraphBuilder::new(false);
        for (from, to) in (0..points.len()).flat_map(|from| (0..from).map(move |to| (from, to))) {
            builder.edge(node(from), node(to), distance(from, to)).unwrap();
        }
        let graph = builder.build(&node(1), &[node(0)]).unwrap();
        let graph = graph.with_h(|state| state.to_string().parse().map(|place| distance(place, 0))).unwrap();
        let audit = graph.audit(&Limits::default()).unwrap();
        prop_assert!(audit.admissible() && audit.consistent());
        prop_assert_eq!(graph.solve(&Search::astar(), &Limits::default()).unwrap().summary.optimal, Some(true));
    }

    #[test]
    fn an_infinite_h_at_dead_ends_is_admissible(sketch in sketch(), search in search()) {
        let plain = in_units(&sketch, |count| count);
        let true_costs = plain.audit(&Limits::default()).unwrap().states;
        let h = |state: &State| state.to_string().parse().map(|at: usize| true_costs[at].true_cost.unwrap_or(Cost::INFINITY));
        let perfect = plain.with_h(h).unwrap();
        let audit = perfect.audit(&Limits::default()).unwrap();
        prop_assert!(audit.admissible() && audit.consistent());
        for search in [Search::astar(), Search::IdaStar] {
            prop_assert_eq!(perfect.solve(&search, &Limits::default()).unwrap().summary.cost, true_costs[0].true_cost);
        }
        // The checker accepts every search, also where h is wrongly infinite.
        let wrong = plain.with_h(|state| Ok::<_, ()>(if *state == node(1) { Cost::INFINITY } else { Cost::ZERO })).unwrap();
        for graph in [perfect, wrong] {
            let run = graph.solve(&search, &Limits { entries: 60, ..Limits::default() });
            prop_assert!(matches!(run, Ok(_) | Err(Error::TooManyEntries(_))), "{:?}", run);
        }
    }
}

#[test]
fn sums_read_as_they_would_on_paper() {
    let third = 1.0 / 3.0;
    let sums: [(&[f64], &str, f64); 13] = [
        (&[third; 3], "1", 1.0),
        (&[third; 2], "2/3", 2.0 / 3.0),
        (&[-third], "-1/3", -third),
        (&[third, 0.25], "7/12", 7.0 / 12.0),
        (&[third; 30_000], "10000", 1e4),
        (&[0.1 + 0.2], "0.3", 0.3),
        (&[1e-7; 2], "0.0000002", 2e-7),
        (&[1e-30, 1.5e-30], "2.5e-30", 2.5e-30),
        (&[1e9, 1e-9], "1000000000.000000001", 1e9),
        (&[999_999_999_999.0, 0.000_001], "999999999999.000001", 999_999_999_999.0),
        (&[13_f64.sqrt(); 2], "7.211103", 52_f64.sqrt()),
        (&[0.123_456_789], "0.123456789", 0.123_456_789),
        (&[], "0", 0.0),
    ];
    for (steps, text, float) in sums {
        let sum: Cost = steps.iter().copied().map(cost).sum();
        assert_eq!((sum.to_string().as_str(), sum.to_f64()), (text, float));
    }
    assert_eq!(cost(2_f64.sqrt() * 1e-8).to_string(), "0.00000001414");
    assert_eq!((Cost::INFINITY + cost(-0.5)).to_string(), "∞");
    assert!(cost(1.000_000_000_001) > Cost::ONE && cost(0.333_333) < cost(third));
}
