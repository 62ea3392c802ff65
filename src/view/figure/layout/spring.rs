//! The rough shape of a graph: every pair of nodes is pulled to its ideal distance, gently at last.
//!
//! This is stress minimisation by stochastic gradient descent, after Zheng, Pawar and Goodman.

use super::network::{Network, Random, TOP};
use crate::view::figure::geometry::{Point, RoundedBox, point};

const PASSES: usize = 14;

pub fn rough_shape(network: &Network, random: &mut Random) -> Vec<Point> {
    let count = network.pins.len();
    let mut anywhere = || point(random.share(), random.share());
    let mut positions: Vec<Point> = network.pins.iter().map(|pin| pin.unwrap_or_else(&mut anywhere)).collect();
    let mut pairs: Vec<(usize, usize)> = (0..count).flat_map(|one| (0..one).map(move |other| (one, other))).collect();
    let mut step = count as f64;
    for _ in 0..PASSES {
        for index in 0..pairs.len() {
            pairs.swap(index, random.below(index + 1));
        }
        for &(one, other) in &pairs {
            let (apart, ideal) = (positions[one] - positions[other], network.ideal[one][other]);
            let pull = apart.unit() * ((apart.length() - ideal) / 2.0 * (step / (ideal * ideal)).min(1.0));
            positions[one] = network.pins[one].unwrap_or(positions[one] - pull);
            positions[other] = network.pins[other].unwrap_or(positions[other] + pull);
        }
        step *= 0.65;
    }
    if network.has_pins() { positions } else { upright(network, &positions, random) }
}

/// Turns the shape so that it hangs from its top node or, in a large graph, stands on its long side, and centres it.
fn upright(network: &Network, positions: &[Point], random: &mut Random) -> Vec<Point> {
    let count = positions.len() as f64;
    let centre = positions.iter().fold(Point::default(), |sum, &at| sum + at) * (1.0 / count);
    let from_top = centre - positions[TOP];
    let mut down = from_top.unit();
    if count > 10.0 {
        // Power iteration finds the axis of greatest spread.
        for _ in 0..8 {
            let along = |sum, &at: &Point| sum + (at - centre) * (at - centre).dot(down);
            down = positions.iter().fold(Point::default(), along).unit();
        }
    }
    // Each attempt meets the lattice at a slightly different angle.
    let down = (down + down.turned() * (0.7 * random.share() - 0.35)).unit();
    let turned: Vec<Point> = positions.iter().map(|&at| point(at.dot(down.turned()), at.dot(down))).collect();
    let bounds = RoundedBox::around(turned.iter().copied());
    let squeeze = ((network.width + 0.5) / (2.0 * bounds.half.x)).min(1.0);
    let placed = |at: Point| point(at.x * squeeze + network.width / 2.0, at.y / squeeze.sqrt());
    turned.iter().map(|&at| placed(at - bounds.centre)).collect()
}
