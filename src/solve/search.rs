use super::allowance::Allowance;
use super::attacks::Killers;
use super::numbers::Edge;
use super::table::{DeadEnds, ProofTable};
use super::tree::Step;
use super::vcf::Effort;
use super::{Solution, SolveLimits, Verdict, Victory};
use crate::board::{Colour, Point, PointSet, Position, Threat};
use crate::search::Control;
use crate::simd::Simd;

/// How hard a VCT search looks for a plain VCF before it begins.
const OPENING_VCF: Effort = Effort { tries: 20_000, ..Effort::FULL };

/// The state of the search for one position's win.
pub(super) struct Search<'a, S> {
    pub(super) simd: S,
    pub(super) position: Position,
    pub(super) attacker: Colour,
    pub(super) allowance: Allowance<'a>,
    /// Whether every move and every VCF is tried, rather than the likely ones.
    pub(super) is_exhaustive: bool,
    /// The VCF that was found last.
    pub(super) vcf: Vec<Step>,
    /// While it is `Some`, a VCF search adds the points where one more stone would help it.
    pub(super) helpers: Option<PointSet>,
    pub(super) dead_ends: DeadEnds,
    pub(super) table: ProofTable,
    /// The moves of each position on the path from the root.
    pub(super) edges: Vec<Edge>,
    pub(super) killers: Killers,
}

impl<'a, S: Simd> Search<'a, S> {
    pub(super) fn new(
        simd: S,
        position: &Position,
        limits: &SolveLimits,
        control: &'a Control,
    ) -> Self {
        Self {
            simd,
            position: position.clone(),
            attacker: position.side_to_move(),
            allowance: Allowance::new(limits.time, limits.nodes, Some(control)),
            is_exhaustive: false,
            vcf: Vec::new(),
            helpers: None,
            dead_ends: DeadEnds::new(limits.memory / 4),
            table: ProofTable::new(limits.memory / 4 * 3),
            edges: Vec::new(),
            killers: Killers::new(),
        }
    }

    pub(super) fn run(mut self, victory: Victory, wants_proof: bool) -> Solution {
        let has_vcf =
            self.position.has_threat(self.attacker, Threat::Five) || self.begins_with_vcf(victory);
        let vcf = has_vcf.then(|| self.vcf.clone());
        let wins = has_vcf || (victory == Victory::Vct && self.has_vct());
        let nodes = self.allowance.nodes();
        if !wins {
            return Solution::without_win(self.failure(), nodes);
        }
        self.allowance.lift();
        let proof = self.write_proof(vcf.as_deref(), wants_proof);
        let line = self.main_line(&proof);
        let proof = wants_proof.then_some(proof);
        Solution { verdict: Verdict::Win, line, is_shortest: false, proof, nodes }
    }

    /// For the side to move as the defender: the most plies to the five, if he is lost.
    pub(super) fn plies_to_loss(mut self) -> Option<usize> {
        self.attacker = !self.attacker;
        self.has_vct().then(|| {
            self.allowance.lift();
            self.write_proof_of_loss().plies(&self.position)
        })
    }

    /// What it means that no win was found.
    pub(super) fn failure(&self) -> Verdict {
        if self.allowance.is_spent() { Verdict::Unknown } else { Verdict::NoWin }
    }

    pub(super) fn begins_with_vcf(&mut self, victory: Victory) -> bool {
        let effort = if victory == Victory::Vcf { Effort::FULL } else { OPENING_VCF };
        self.has_vcf(Effort::QUICK) || self.has_vcf(effort)
    }

    /// Only if the likely threats all fail are the others tried.
    pub(super) fn has_vct(&mut self) -> bool {
        if self.settle().is_win() {
            return true;
        }
        self.is_exhaustive = true;
        self.table.clear();
        !self.allowance.is_spent() && self.settle().is_win()
    }

    /// The effort of the VCF searches within a VCT search.
    #[inline(always)]
    pub(super) fn effort(&self) -> Effort {
        if self.is_exhaustive { Effort::FULL } else { Effort::QUICK }
    }

    #[inline(always)]
    pub(super) fn make(&mut self, point: Point) {
        self.allowance.count_node();
        self.position.make(self.simd, point);
    }

    #[inline(always)]
    pub(super) fn unmake(&mut self) {
        self.position.unmake(self.simd);
    }

    /// Runs `work` with a move made.
    #[inline(always)]
    pub(super) fn after<R>(&mut self, point: Point, work: impl FnOnce(&mut Self) -> R) -> R {
        self.make(point);
        let result = work(self);
        self.unmake();
        result
    }

    #[inline(always)]
    pub(super) fn legal_moves(&self) -> PointSet {
        self.legal(&PointSet::empty_points(self.position.grid()))
    }

    /// Those of some empty points that the side to move may play.
    #[inline(always)]
    pub(super) fn legal(&self, points: &PointSet) -> PointSet {
        let mut legal = *points;
        if self.position.rule().has_fouls(self.position.side_to_move()) {
            for point in points.iter() {
                if self.position.is_forbidden(point) {
                    legal.remove(point);
                }
            }
        }
        legal
    }
}
