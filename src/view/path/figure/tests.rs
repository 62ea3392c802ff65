//! Nothing overlaps, on random graphs. The checks sample points, and share no distance code with the arrangement.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::model::{FigureSubject, PanelGroup};
use super::{Figure, FigureOptions, FigureSource, draw};
use crate::language::{Locale, Wording};
use crate::search::{self, Cost, GraphScene, State};
use crate::view::figure::arrange::Arrangement;
use crate::view::figure::diagram::Diagram;
use crate::view::figure::geometry::{Curve, Point, RoundedBox, point};

const NAMES: [&str; 8] =
    ["A", "Q7", "Home", "Darbandikhan", "قوتابخانەی ئامادەیی کچان", "هەڵەبجە", "Said Sadiq", "The old covered bazaar"];

#[derive(Debug, Clone)]
struct Sketch {
    count: usize,
    edges: Vec<(usize, usize, i64)>,
    directed: bool,
    long_names: bool,
    with_h: bool,
    /// Whether each of the first nodes is pinned on a coarse grid, where many stand in line.
    pinned: usize,
}

fn sketches(most_nodes: usize) -> impl Strategy<Value = Sketch> {
    (1..=most_nodes).prop_flat_map(|count| {
        let cost = prop_oneof![3 => (0..30_i64).prop_map(|cost| cost * 1_000_000), 1 => (0..9000_i64).prop_map(|cost| cost * 250_000)];
        let edges = prop::collection::vec((0..count, 0..count, cost), 0..=count * 3);
        let pinned = prop_oneof![4 => Just(0), 1 => Just(count), 1 => 0..count];
        (edges, any::<[bool; 3]>(), pinned).prop_map(move |(edges, [directed, long_names, with_h], pinned)| Sketch {
            count,
            edges,
            directed,
            long_names,
            with_h,
            pinned,
        })
    })
}

fn problem(sketch: &Sketch) -> search::Scene {
    let state = |node: usize| match sketch.long_names {
        true => State::Name(format!("{}{node}", NAMES[node % NAMES.len()])),
        false => State::from(node as i64),
    };
    let node = |node: usize| search::Node {
        state: state(node),
        h: sketch.with_h.then(|| Cost::from(node as i32 * 3)),
        at: (node < sketch.pinned).then_some(((node % 3) as f64, (node / 3) as f64)),
    };
    let mut edges: Vec<search::Edge> = Vec::new();
    for &(from, to, cost) in &sketch.edges {
        let is_same = |edge: &search::Edge| {
            (edge.from, edge.to) == (from, to) || (!sketch.directed && (edge.to, edge.from) == (from, to))
        };
        if !edges.iter().any(is_same) {
            edges.push(search::Edge { from, to, cost: Cost::from_millionths(cost) });
        }
    }
    let graph = GraphScene { nodes: (0..sketch.count).map(node).collect(), edges, directed: sketch.directed };
    search::Scene { start: state(0), goals: vec![state(sketch.count - 1)], shape: search::Shape::Graph(graph) }
}

fn arranged(sketch: &Sketch) -> (Diagram, Arrangement) {
    let figure = Figure::of(&[FigureSource::Problem(&problem(sketch))], &[], &FigureOptions::default()).unwrap();
    let group @ PanelGroup { subject: FigureSubject::Diagram(diagram), .. } = &figure.groups[0] else {
        panic!("not a diagram")
    };
    let sizes = draw::sizes(diagram, group, &Locale::new("ckb".parse().unwrap(), Wording::default()));
    (diagram.clone(), Arrangement::new(diagram, &sizes).unwrap())
}

fn holds(shape: &RoundedBox, at: Point) -> bool {
    let (x, y) = ((at.x - shape.centre.x).abs() - shape.half.x, (at.y - shape.centre.y).abs() - shape.half.y);
    let corner = (x + shape.radius, y + shape.radius);
    x < 0.0 && y < 0.0 && (corner.0 <= 0.0 || corner.1 <= 0.0 || corner.0.hypot(corner.1) < shape.radius)
}

fn overlap(one: &RoundedBox, other: &RoundedBox) -> bool {
    let apart = one.centre - other.centre;
    let steps = |half: f64| (0..=half as i32).map(move |step| f64::from(2 * step) - half);
    let mut inside = steps(one.half.x).flat_map(|x| steps(one.half.y).map(move |y| one.centre + point(x, y)));
    apart.x.abs() < one.half.x + other.half.x
        && apart.y.abs() < one.half.y + other.half.y
        && inside.any(|at| holds(one, at) && holds(other, at))
}

fn samples(curve: &Curve) -> Vec<Point> {
    let count = curve.0.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum::<f64>() as u32 / 3 + 1;
    (0..=count).map(|step| curve.at(f64::from(step) / f64::from(count))).collect()
}

fn faults(diagram: &Diagram, arrangement: &Arrangement) -> Vec<String> {
    let labels = arrangement.labels.iter().chain(&arrangement.badges).flatten();
    let shapes: Vec<&RoundedBox> = arrangement.nodes.iter().chain(labels).collect();
    let mut faults = Vec::new();
    for (index, one) in shapes.iter().enumerate() {
        let overlapped = shapes[..index].iter().filter(|other| overlap(one, other));
        faults.extend(overlapped.map(|other| format!("{one:?} overlaps {other:?}")));
    }
    let ends = diagram.edges.iter().map(|edge| [edge.from, edge.to]).chain(diagram.start.map(|start| [start; 2]));
    for (curve, ends) in arrangement.edges.iter().chain(&arrangement.entry).zip(ends) {
        let points = samples(curve);
        let room = |index: usize| if ends.contains(&index) { -1.0 } else { 2.0 };
        let grown = shapes.iter().enumerate().map(|(index, shape)| shape.grown(room(index)));
        let hit = grown.filter(|shape| points.iter().any(|&at| holds(shape, at)));
        faults.extend(hit.map(|shape| format!("{ends:?} passes through {shape:?}")));
        faults.extend(
            points
                .iter()
                .find(|&&at| !holds(&arrangement.bounds.grown(3.0), at))
                .map(|at| format!("{at:?} is outside")),
        );
    }
    faults
}

fn plain(count: usize, pairs: impl IntoIterator<Item = (usize, usize)>) -> Sketch {
    let edges = pairs.into_iter().map(|(from, to)| (from, to, 12_000_000)).collect();
    Sketch { count, edges, directed: false, long_names: false, with_h: false, pinned: 0 }
}

fn crossings(arrangement: &Arrangement) -> usize {
    let lines: Vec<_> = arrangement.edges.iter().map(Curve::line).collect();
    lines
        .iter()
        .enumerate()
        .map(|(index, line)| lines[..index].iter().filter(|other| other.crosses(line)).count())
        .sum()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7), cases: 300, failure_persistence: None, max_shrink_iters: 40, ..ProptestConfig::default()
    })]

    #[test]
    fn nothing_overlaps(sketch in sketches(12)) {
        let (diagram, arrangement) = arranged(&sketch);
        prop_assert_eq!(arrangement.nodes.len(), sketch.count);
        // Any tangle can be undone by stretching it without end.
        prop_assert!(arrangement.bounds.half.length() < 150.0 + 80.0 * diagram.edges.len().max(sketch.count) as f64, "{:?}", arrangement.bounds);
        prop_assert_eq!(faults(&diagram, &arrangement), Vec::<String>::new());
    }

    #[test]
    fn trees_hang_level_by_level_and_never_cross(parents in prop::collection::vec(any::<prop::sample::Index>(), 1..30), flags: [bool; 3]) {
        let pairs = parents.iter().zip(1..).map(|(parent, child)| (parent.index(child), child));
        let [directed, long_names, with_h] = flags;
        let (diagram, arrangement) = arranged(&Sketch { directed, long_names, with_h, ..plain(parents.len() + 1, pairs) });
        prop_assert_eq!(faults(&diagram, &arrangement), Vec::<String>::new());
        prop_assert_eq!(crossings(&arrangement), 0);
        prop_assert!(diagram.edges.iter().all(|edge| arrangement.nodes[edge.from].centre.y < arrangement.nodes[edge.to].centre.y));
    }
}

#[test]
fn a_complete_graph_finds_room_for_every_cost() {
    for (count, directed) in [(9, false), (6, true)] {
        let pairs = (0..count).flat_map(|from| (0..count).map(move |to| (from, to)));
        let (diagram, arrangement) = arranged(&Sketch { directed, ..plain(count, pairs) });
        assert_eq!(faults(&diagram, &arrangement), Vec::<String>::new());
    }
}

#[test]
fn ladders_rings_wheels_and_meshes_have_no_crossing() {
    let ring = |count: usize| (0..count).map(move |node| (node, (node + 1) % count));
    let mesh = |across: usize, count: usize| {
        let pairs = (0..count).flat_map(move |node| [(node, node + 1), (node, node + across)]);
        plain(count, pairs.filter(move |&(from, to)| to < count && (to != from + 1 || to % across != 0)))
    };
    let wheel = plain(7, ring(6).chain((0..6).map(|node| (node, 6))));
    for sketch in [mesh(2, 12), mesh(4, 20), plain(9, ring(9)), wheel] {
        assert_eq!(crossings(&arranged(&sketch).1), 0, "{sketch:?}");
    }
}

#[test]
fn the_checks_see_a_label_on_a_node_and_a_node_on_an_edge() {
    let (diagram, arrangement) = arranged(&plain(3, [(0, 1), (1, 2), (2, 0)]));
    let mut doctored = arrangement.clone();
    doctored.labels[0] = arrangement.labels[0].map(|label| label.at(arrangement.nodes[2].centre));
    assert!(faults(&diagram, &doctored)[0].contains("overlaps"));
    doctored = arrangement.clone();
    doctored.nodes[2].centre = arrangement.edges[0].at(0.5);
    assert!(faults(&diagram, &doctored).iter().any(|fault| fault.contains("passes through")));
}
