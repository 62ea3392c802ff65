//! The graph that a layout works on, and the random numbers that it uses.

use std::collections::VecDeque;

use crate::view::figure::geometry::{Point, point};

/// The node that belongs on top: the first one written.
pub const TOP: usize = 0;

/// All that a layout depends on. It holds no start, goal, cost or run, so one graph has one layout in every figure.
#[derive(Debug, Clone, PartialEq)]
pub struct LayoutInput {
    pub edges: Vec<(usize, usize)>,
    pub directed: bool,
    /// For each node, where the author wants it.
    pub pins: Vec<Option<Point>>,
    /// How many nodes fit side by side on a phone.
    pub columns: f64,
}

/// A pair of neighbours, however many edges join them.
#[derive(Debug, Clone, Copy)]
pub struct Neighbours {
    pub from: usize,
    pub to: usize,
    pub one_way: bool,
}

/// A [`LayoutInput`] with the tables that the layout steps look things up in.
pub struct Network {
    pub links: Vec<Neighbours>,
    pub links_of: Vec<Vec<Neighbours>>,
    /// The distance that each pair of nodes would like to have.
    pub ideal: Vec<Vec<f64>>,
    pub pins: Vec<Option<Point>>,
    /// The widest span of `x` that costs nothing.
    pub width: f64,
}

impl Network {
    pub fn new(input: &LayoutInput) -> Self {
        let count = input.pins.len();
        let mut links: Vec<Neighbours> = Vec::new();
        for &(from, to) in input.edges.iter().filter(|(from, to)| from != to) {
            match links.iter_mut().find(|link| (link.to, link.from) == (from, to)) {
                Some(link) => link.one_way = false,
                None => links.push(Neighbours { from, to, one_way: input.directed }),
            }
        }
        let touching = |node| links.iter().copied().filter(|link| link.from == node || link.to == node).collect();
        let links_of: Vec<Vec<Neighbours>> = (0..count).map(touching).collect();
        let ideal = ideal_distances(&links_of);
        let width = (input.columns - 1.0).max(2.0).max((count as f64).sqrt() * 0.68);
        let pins = scaled_pins(&input.pins, &ideal);
        Self { links, links_of, ideal, pins, width: (width * 2.0).floor() / 2.0 }
    }

    pub fn has_pins(&self) -> bool {
        self.pins.iter().any(Option::is_some)
    }

    /// Mirrors the layout, if that puts more successors from left to right in the order written.
    pub fn in_reading_order(&self, mut positions: Vec<Point>) -> Vec<Point> {
        let siblings = self.links.windows(2).filter(|pair| pair[0].from == pair[1].from);
        let lean = |pair: &[Neighbours]| (positions[pair[1].to].x - positions[pair[0].to].x).clamp(-0.5, 0.5);
        let votes: f64 = siblings.map(|pair| lean(pair) * if pair[0].from == TOP { 2.5 } else { 1.0 }).sum();
        if votes < 0.0 && !self.has_pins() {
            positions.iter_mut().for_each(|at| at.x = -at.x);
        }
        positions
    }
}

impl Neighbours {
    pub fn other(&self, node: usize) -> usize {
        if self.from == node { self.to } else { self.from }
    }
}

/// Grows with the number of edges between two nodes. Parts that no edge joins lie just clear of each other.
fn ideal_distances(links_of: &[Vec<Neighbours>]) -> Vec<Vec<f64>> {
    let hops_from = |source: usize| {
        let mut hops = vec![None; links_of.len()];
        let mut queue = VecDeque::from([(source, 0.0)]);
        while let Some((node, distance)) = queue.pop_front() {
            if hops[node].is_none() {
                hops[node] = Some(distance);
                queue.extend(links_of[node].iter().map(|link| (link.other(node), distance + 1.0)));
            }
        }
        hops
    };
    let hops: Vec<Vec<Option<f64>>> = (0..links_of.len()).map(hops_from).collect();
    let radius: Vec<f64> = hops.iter().map(|row| row.iter().flatten().copied().fold(0.0, f64::max)).collect();
    let ideal =
        |one: usize, other: usize| 0.25 + 0.85 * hops[one][other].unwrap_or(1.1 + 0.3 * (radius[one] + radius[other]));
    (0..hops.len()).map(|one| (0..hops.len()).map(|other| ideal(one, other)).collect()).collect()
}

/// The pins in lattice units, whatever unit the author chose.
fn scaled_pins(pins: &[Option<Point>], ideal: &[Vec<f64>]) -> Vec<Option<Point>> {
    let pinned: Vec<(usize, Point)> = pins.iter().enumerate().filter_map(|(node, pin)| Some((node, (*pin)?))).collect();
    let (mut closest, mut given, mut wanted) = (f64::INFINITY, 0.0, 0.0);
    for (index, &(one, at)) in pinned.iter().enumerate() {
        for &(other, other_at) in &pinned[..index] {
            let distance = (at - other_at).length();
            (closest, given, wanted) = (closest.min(distance), given + distance, wanted + ideal[one][other]);
        }
    }
    // Free nodes need room between the pinned ones.
    let scale = if pinned.len() == pins.len() { 1.0 / closest } else { (1.0 / closest).max(wanted / given) };
    let origin = pinned.first().map_or(point(0.0, 0.0), |&(_, at)| at);
    pins.iter().map(|pin| pin.map(|at| (at - origin) * scale)).collect()
}

/// Knuth's linear congruential generator. Its sequence is part of what makes figures repeatable.
pub struct Random(pub u64);

impl Random {
    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        f64::from((self.0 >> 32) as u32) / 4_294_967_296.0
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.share() * bound as f64) as usize
    }
}
