//! Tidy trees, after Reingold and Tilford: subtrees are pushed together until their outlines almost touch, and each
//! parent stands over the middle of its children.

use serde::{Deserialize, Serialize};

/// Trees that stand side by side. Children keep the order in which they were written.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Forest {
    roots: Vec<usize>,
    children: Vec<Vec<usize>>,
    pub depths: Vec<usize>,
}

/// For each level of a subtree, how far it reaches to the left and right of the root.
type Contour = Vec<(f64, f64)>;

impl Forest {
    /// `None` unless the edges make trees. An undirected tree hangs from its first node.
    pub fn of(count: usize, edges: &[(usize, usize)], directed: bool) -> Option<Self> {
        let mut forest = Self { roots: Vec::new(), children: vec![Vec::new(); count], depths: vec![0; count] };
        let mut seen = vec![false; count];
        let may_be_root = |node: &usize| !directed || edges.iter().all(|(_, to)| to != node);
        for root in (0..count).filter(may_be_root) {
            if std::mem::replace(&mut seen[root], true) {
                continue;
            }
            forest.roots.push(root);
            let mut waiting = vec![root];
            while let Some(node) = waiting.pop() {
                for (from, to) in
                    edges.iter().flat_map(|&(from, to)| [(from, to), if directed { (from, to) } else { (to, from) }])
                {
                    if from == node && !std::mem::replace(&mut seen[to], true) {
                        forest.children[node].push(to);
                        forest.depths[to] = forest.depths[node] + 1;
                        waiting.push(to);
                    }
                }
            }
        }
        (seen.iter().all(|&seen| seen) && edges.len() + forest.roots.len() == count).then_some(forest)
    }

    /// The `x` of each node, given half its width and the gap to keep between nodes.
    pub fn spread(&self, half_widths: &[f64], gap: f64) -> Vec<f64> {
        let mut offsets = vec![0.0; self.depths.len()];
        self.pack(&self.roots, half_widths, gap, &mut offsets);
        let mut waiting = self.roots.clone();
        while let Some(node) = waiting.pop() {
            for &child in &self.children[node] {
                offsets[child] += offsets[node];
                waiting.push(child);
            }
        }
        offsets
    }

    /// Sets each sibling's offset from their middle, and returns their joint outline.
    fn pack(&self, siblings: &[usize], half_widths: &[f64], gap: f64, offsets: &mut [f64]) -> Contour {
        let outline_of = |&node: &usize| {
            let below = self.pack(&self.children[node], half_widths, gap, offsets);
            [vec![(-half_widths[node], half_widths[node])], below].concat()
        };
        let outlines: Vec<Contour> = siblings.iter().map(outline_of).collect();
        // Packing from both ends and taking the mean centres a small subtree between two large ones.
        let from_left = push_together(outlines.iter().cloned(), gap);
        let mirrored = |outline: &Contour| outline.iter().map(|&(left, right)| (-right, -left)).collect();
        let from_right = push_together(outlines.iter().rev().map(mirrored), gap);
        let span = |places: &[f64]| places.last().copied().unwrap_or_default();
        let mut joint = Contour::new();
        for (index, (&node, outline)) in siblings.iter().zip(&outlines).enumerate() {
            let left = from_left[index] - span(&from_left) / 2.0;
            let right = span(&from_right) / 2.0 - from_right[siblings.len() - 1 - index];
            offsets[node] = (left + right) / 2.0;
            append(&mut joint, outline, offsets[node]);
        }
        joint
    }
}

/// Where each outline stands, counted from the first, when it is pushed as far left as it goes.
fn push_together(outlines: impl Iterator<Item = Contour>, gap: f64) -> Vec<f64> {
    let mut joint = Contour::new();
    let place = |outline: Contour| {
        let place = joint.iter().zip(&outline).map(|(before, own)| before.1 + gap - own.0).fold(0.0, f64::max);
        append(&mut joint, &outline, place);
        place
    };
    outlines.map(place).collect()
}

/// Adds an outline that stands at `place`, to the right of all before it.
fn append(joint: &mut Contour, outline: &Contour, place: f64) {
    for (level, &(left, right)) in outline.iter().enumerate() {
        match joint.get_mut(level) {
            Some(reach) => reach.1 = right + place,
            None => joint.push((left + place, right + place)),
        }
    }
}
