//! Settles a rough shape on a lattice of rows and half columns, so that nodes line up as a draughtsman's would.
//!
//! Nodes hop and swap while that lowers a score of faults. Early on, a hop may also raise it a little.

use super::network::{Neighbours, Network, Random, TOP};
use crate::view::figure::geometry::{Point, cross, point};

const SWEEPS: u32 = 24;
const HOPS_PER_SWEEP: usize = 8;
const FIRST_TOLERANCE: f64 = 1.6;

// What each fault costs. An edge that is one unit too long costs about 0.8.
const CROSSING: f64 = 8.0;
const GRAZED_NODE: f64 = 16.0;
const UPWARD_ARROW: f64 = 1.2;
const LEVEL_ARROW: f64 = 0.4;
const TOO_WIDE: f64 = 4.5;
/// Divided by the square of the number of nodes, so that a large map is not bent to put its first node on top.
const ABOVE_TOP: f64 = 70.0;

/// An edge nearer than this to the centre of a node grazes it.
const CLEARANCE: f64 = 0.68;

/// The positions, and their score.
pub fn settle(network: &Network, rough: &[Point], random: &mut Random) -> (Vec<Point>, f64) {
    let mut lattice = Lattice::snapped(network, rough);
    for sweep in 0..SWEEPS {
        let tolerance = (FIRST_TOLERANCE * (1.0 - 1.2 * f64::from(sweep) / f64::from(SWEEPS))).max(0.0);
        for node in (0..rough.len()).filter(|&node| network.pins[node].is_none()) {
            lattice.improve(node, tolerance, random);
        }
    }
    let score = lattice.score();
    (lattice.positions, score)
}

struct Lattice<'a> {
    network: &'a Network,
    positions: Vec<Point>,
}

fn nearest_site(at: Point) -> Point {
    // Adding 0 turns -0 into 0, which would otherwise sort as a row of its own.
    point((at.x * 2.0).round() / 2.0, at.y.round() + 0.0)
}

fn clash(one: Point, other: Point) -> bool {
    (one.x - other.x).abs() < 0.9 && (one.y - other.y).abs() < 0.9
}

impl<'a> Lattice<'a> {
    /// Each free node takes the nearest site that is left.
    fn snapped(network: &'a Network, rough: &[Point]) -> Self {
        let mut taken: Vec<Point> = network.pins.iter().flatten().copied().collect();
        let mut snap = |wanted: Point| {
            let sites = |reach: i32| {
                let steps = (-2 * reach..=2 * reach).flat_map(move |x| (-reach..=reach).map(move |y| (x, y)));
                steps.map(|(x, y)| nearest_site(wanted) + point(f64::from(x) / 2.0, f64::from(y)))
            };
            let nearest_free = |reach| {
                let free = sites(reach).filter(|&site| !taken.iter().any(|&other| clash(site, other)));
                free.min_by(|&one, &other| (one - wanted).length().total_cmp(&(other - wanted).length()))
            };
            let site = (1..).find_map(nearest_free).unwrap_or(wanted);
            taken.push(site);
            site
        };
        let positions = rough.iter().zip(&network.pins).map(|(&at, pin)| pin.unwrap_or_else(|| snap(at))).collect();
        Self { network, positions }
    }

    fn improve(&mut self, node: usize, tolerance: f64, random: &mut Random) {
        let mut faults = self.faults(node, f64::INFINITY);
        for _ in 0..HOPS_PER_SWEEP {
            let (home, site) = (self.positions[node], self.propose(node, random));
            let allowed = faults + tolerance * random.share() * random.share();
            let mut occupants = (0..self.positions.len()).filter(|&n| n != node && clash(site, self.positions[n]));
            match (occupants.next(), occupants.next()) {
                (None, _) if site != home => {
                    self.positions[node] = site;
                    match self.faults(node, allowed) {
                        fewer if fewer < allowed => faults = fewer,
                        _ => self.positions[node] = home,
                    }
                }
                (Some(other), None) if self.network.pins[other].is_none() && self.positions[other] == site => {
                    let allowed = allowed + self.faults(other, f64::INFINITY);
                    self.positions.swap(node, other);
                    let swapped = self.faults(node, allowed);
                    if swapped < allowed && swapped + self.faults(other, allowed - swapped) < allowed {
                        faults = swapped;
                    } else {
                        self.positions.swap(node, other);
                    }
                }
                _ => {}
            }
        }
    }

    /// A site beside the node, or beside one of its neighbours.
    fn propose(&self, node: usize, random: &mut Random) -> Point {
        let links = &self.network.links_of[node];
        let near = links.get(random.below(2 * links.len())).map_or(node, |link| link.other(node));
        let hop = point(random.below(5) as f64 / 2.0 - 1.0, random.below(3) as f64 - 1.0);
        nearest_site(self.positions[near] + hop)
    }

    fn ends(&self, link: &Neighbours) -> (Point, Point) {
        (self.positions[link.from], self.positions[link.to])
    }

    /// The faults in which `node` takes part. Counting stops once they reach `enough`.
    fn faults(&self, node: usize, enough: f64) -> f64 {
        let mut faults = self.strain(node) + self.misplacement(node);
        for link in &self.network.links_of[node] {
            if faults >= enough {
                return faults;
            }
            faults += self.slope(link) + self.grazing(link) + self.crossings(link);
        }
        let others = self.network.links.iter().filter(|link| link.from != node && link.to != node);
        faults + others.map(|link| graze(self.positions[node], self.ends(link))).sum::<f64>()
    }

    fn score(&self) -> f64 {
        let of_node = |node| (self.strain(node) + self.misplacement(node)) / 2.0;
        let of_link = |link| self.slope(link) + self.grazing(link) + self.crossings(link) / 2.0;
        (0..self.positions.len()).map(of_node).chain(self.network.links.iter().map(of_link)).sum()
    }

    /// How far the node is from its ideal distance to each other node.
    fn strain(&self, node: usize) -> f64 {
        let (at, ideal) = (self.positions[node], &self.network.ideal[node]);
        let mut strain = -1.0; // The node's distance to itself adds 1.
        for (other, ideal) in self.positions.iter().zip(ideal) {
            let (x, y) = (at.x - other.x, at.y - other.y);
            let error = (x * x + y * y).sqrt() / ideal - 1.0;
            strain += error * error;
        }
        strain
    }

    fn misplacement(&self, node: usize) -> f64 {
        if self.network.has_pins() {
            return 0.0;
        }
        let (at, top) = (self.positions[node], self.positions[TOP]);
        let count = self.positions.len() as f64;
        let above = |other: &Point| (top.y - other.y + 0.5).clamp(0.0, 1.0);
        let over_top = if node == TOP { self.positions.iter().map(above).sum::<f64>() - 0.5 } else { above(&at) };
        TOO_WIDE * (-at.x).max(at.x - self.network.width).max(0.0)
            + ABOVE_TOP * over_top / (count * count).max(ABOVE_TOP / 2.0)
    }

    fn slope(&self, link: &Neighbours) -> f64 {
        let (from, to) = self.ends(link);
        match to.y - from.y {
            drop if !link.one_way || drop > 0.0 => 0.0,
            drop if drop < 0.0 => UPWARD_ARROW,
            _ => LEVEL_ARROW,
        }
    }

    fn grazing(&self, link: &Neighbours) -> f64 {
        let ends = self.ends(link);
        let others = self.positions.iter().enumerate().filter(|&(node, _)| node != link.from && node != link.to);
        others.map(|(_, &at)| graze(at, ends)).sum()
    }

    fn crossings(&self, link: &Neighbours) -> f64 {
        let ends = self.ends(link);
        CROSSING * self.network.links.iter().filter(|other| cross(ends, self.ends(other))).count() as f64
    }
}

fn graze(at: Point, (from, to): (Point, Point)) -> f64 {
    let is_clear = |at: f64, from: f64, to: f64| at <= from.min(to) - CLEARANCE || at >= from.max(to) + CLEARANCE;
    if is_clear(at.y, from.y, to.y) || is_clear(at.x, from.x, to.x) {
        return 0.0;
    }
    let depth = (1.0 - at.distance_to_segment(from, to) / CLEARANCE).max(0.0);
    GRAZED_NODE * depth * depth.sqrt()
}
