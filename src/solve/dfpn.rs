//! Depth-first proof-number search (df-pn) for a victory by continuous threats.

use super::numbers::{Edge, ProofNumbers, summarise};
use super::search::Search;
use super::vcf::Effort;
use crate::board::{Point, PointSet, Threat};
use crate::simd::Simd;

impl<S: Simd> Search<'_, S> {
    /// Searches until the position is settled or the budget is spent.
    pub(super) fn settle(&mut self) -> ProofNumbers {
        self.visit(ProofNumbers::UNBOUNDED)
    }

    /// In a won position without a VCF, the winning move that took the least work to prove.
    pub(super) fn winning_move(&mut self) -> Option<Point> {
        self.settle();
        let edges = self.table.edges(self.table.get(self.position.key())?);
        let wins = edges.iter().filter(|edge| edge.numbers.is_win()).map(|edge| edge.point);
        wins.min_by_key(|&point| self.work_after(point))
    }

    /// The nodes that were searched below a move, if the table remembers.
    pub(super) fn work_after(&self, point: Point) -> Option<u64> {
        self.table.get(self.position.key_after(point)).map(|node| node.work)
    }

    /// Searches until one of the position's numbers reaches its bound.
    fn visit(&mut self, bounds: ProofNumbers) -> ProofNumbers {
        self.simd.enter(
            #[inline(always)]
            || {
                let (key, nodes) = (self.position.key(), self.allowance.nodes());
                let start = self.edges.len();
                let mut plain_result = None;
                match self.table.get(key) {
                    Some(node) if node.numbers.is_settled() => return node.numbers,
                    Some(node) => self.edges.extend_from_slice(self.table.edges(node)),
                    None if self.is_attacking() => plain_result = self.expand_attack(),
                    None => plain_result = self.expand_defence(),
                }
                let numbers = match plain_result {
                    Some(numbers) => numbers,
                    None => self.visit_moves(start, bounds),
                };
                // A search that was cut short may have overlooked a VCF.
                if numbers.is_win() || !self.allowance.is_spent() {
                    let work = self.allowance.nodes() - nodes;
                    self.table.store(key, numbers, work, &self.edges[start..]);
                }
                self.edges.truncate(start);
                numbers
            },
        )
    }

    /// The position's moves are `self.edges[start..]`.
    #[inline(always)]
    fn visit_moves(&mut self, start: usize, bounds: ProofNumbers) -> ProofNumbers {
        // Other move orders may have reached the same positions.
        for edge in &mut self.edges[start..] {
            if !edge.numbers.is_settled()
                && let Some(child) = self.table.get(self.position.key_after(edge.point))
            {
                edge.numbers = child.numbers;
            }
        }
        loop {
            let summary = summarise(&self.edges[start..], self.is_attacking(), bounds);
            let best = start + summary.best;
            if summary.numbers.is_win() && self.is_attacking() {
                self.killers.record(&self.position, self.edges[best].point);
            }
            let Some(next) = summary.next.filter(|_| !self.allowance.is_spent()) else {
                return summary.numbers;
            };
            self.make(self.edges[best].point);
            self.edges[best].numbers = self.visit(next);
            self.unmake();
        }
    }

    #[inline(always)]
    fn is_attacking(&self) -> bool {
        self.position.side_to_move() == self.attacker
    }

    /// Adds the attacker's moves to `self.edges`, unless the result is plain.
    #[inline(always)]
    fn expand_attack(&mut self) -> Option<ProofNumbers> {
        self.helpers = Some(PointSet::default());
        let wins = self.has_vcf(self.effort());
        let helpers = self.helpers.take().unwrap_or_default();
        if wins {
            return Some(ProofNumbers::WIN);
        }
        if self.position.has_threat(!self.attacker, Threat::Five) {
            self.push_blocks();
        } else {
            self.push_attacks(helpers);
        }
        None
    }

    /// Adds the defences that allow no VCF to `self.edges`, unless the result is plain.
    #[inline(always)]
    fn expand_defence(&mut self) -> Option<ProofNumbers> {
        if self.position.has_threat(!self.attacker, Threat::Five) {
            return Some(ProofNumbers::NO_WIN);
        }
        if self.position.has_threat(self.attacker, Threat::Five) {
            self.push_blocks();
            return None;
        }
        if !self.has_vcf_threat() {
            return Some(ProofNumbers::NO_WIN);
        }
        let defences = self.defences();
        // The defender may have a VCF of his own.
        if self.has_vcf(Effort::QUICK) {
            return Some(ProofNumbers::NO_WIN);
        }
        for point in defences.iter() {
            self.make(point);
            if !self.has_vcf(self.effort()) {
                self.edges.push(Edge::new(point));
            }
            self.unmake();
        }
        None
    }

    #[inline(always)]
    fn push_blocks(&mut self) {
        for &point in &self.position.blocks(self.simd) {
            self.edges.push(Edge::new(point));
        }
    }
}
