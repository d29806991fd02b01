//! What the searches remember, in bounded memory. Both tables start small and grow, so that an
//! easy problem costs no more than it needs.

use std::ops::Range;

use fxhash::{FxHashMap, FxHashSet};

use super::numbers::{Edge, ProofNumbers};

#[derive(Clone, Debug)]
pub(super) struct Visited {
    pub(super) numbers: ProofNumbers,
    /// The nodes searched below this one.
    pub(super) work: u64,
    edges: Range<usize>,
}

/// The positions of a proof-number search.
pub(super) struct ProofTable {
    nodes: FxHashMap<u64, Visited>,
    edges: Vec<Edge>,
    max_bytes: usize,
}

impl ProofTable {
    pub(super) fn new(max_bytes: usize) -> Self {
        Self { nodes: FxHashMap::default(), edges: Vec::new(), max_bytes }
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<&Visited> {
        self.nodes.get(&key)
    }

    #[inline(always)]
    pub(super) fn edges(&self, node: &Visited) -> &[Edge] {
        &self.edges[node.edges.clone()]
    }

    /// Records a visit. A position's edges never grow in number.
    pub(super) fn store(&mut self, key: u64, numbers: ProofNumbers, work: u64, edges: &[Edge]) {
        if let Some(node) = self.nodes.get_mut(&key) {
            node.numbers = numbers;
            node.work += work;
            node.edges.end = node.edges.start + edges.len();
            self.edges[node.edges.clone()].copy_from_slice(edges);
            return;
        }
        if self.is_full() {
            self.forget_cheap_nodes();
        }
        let start = self.edges.len();
        self.edges.extend_from_slice(edges);
        self.nodes.insert(key, Visited { numbers, work, edges: start..self.edges.len() });
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
    }

    /// A collection that has just grown holds its old room and twice as much again.
    fn is_full(&self) -> bool {
        let used = self.nodes.len() * size_of::<(u64, Visited)>() + size_of_val(&self.edges[..]);
        used * 7 / 2 > self.max_bytes
    }

    /// Drops the half of the positions that would take the least work to find again.
    #[cold]
    fn forget_cheap_nodes(&mut self) {
        let mut kept: Vec<_> = self.nodes.drain().collect();
        kept.sort_unstable_by_key(|(key, node)| (std::cmp::Reverse(node.work), *key));
        kept.truncate(kept.len() / 2);
        kept.sort_unstable_by_key(|(_, node)| node.edges.start);
        let mut end = 0;
        for (key, mut node) in kept {
            let start = end;
            end += node.edges.len();
            self.edges.copy_within(node.edges, start);
            node.edges = start..end;
            self.nodes.insert(key, node);
        }
        self.edges.truncate(end);
    }
}

/// Positions in which the side to move has no VCF.
pub(super) struct DeadEnds {
    /// The newer keys, then the older ones, which are the next to be forgotten.
    generations: [FxHashSet<u64>; 2],
    generation_size: usize,
}

impl DeadEnds {
    pub(super) fn new(max_bytes: usize) -> Self {
        // Two generations of nine bytes a key, with room to spare and to grow.
        Self { generations: Default::default(), generation_size: max_bytes / 56 }
    }

    #[inline(always)]
    pub(super) fn contains(&self, key: u64) -> bool {
        self.generations.iter().any(|keys| keys.contains(&key))
    }

    pub(super) fn insert(&mut self, key: u64) {
        if self.generations[0].len() >= self.generation_size {
            self.generations.swap(0, 1);
            self.generations[0].clear();
        }
        self.generations[0].insert(key);
    }
}
