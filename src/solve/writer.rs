//! Turns a finished search into a proof. Whatever the table has forgotten is searched again.

use std::cmp::Reverse;

use fxhash::FxHashSet;

use super::Proof;
use super::search::Search;
use super::tree::{Step, after_block};
use crate::board::{Point, PointSet, Threat};
use crate::simd::Simd;

/// A proof in the making.
struct Draft {
    proof: Proof,
    /// Whether every defence is wanted, or only the main one.
    is_whole: bool,
    /// Whether the line being written follows a pass. Such a line must stand on its own.
    is_threat: bool,
    proved: FxHashSet<u64>,
}

impl Draft {
    fn new(is_whole: bool) -> Self {
        Self { proof: Proof::new(), is_whole, is_threat: false, proved: FxHashSet::default() }
    }

    fn is_transposition(&mut self, key: u64) -> bool {
        !self.is_threat && !self.proved.insert(key)
    }

    fn wanted_branches(&self) -> usize {
        if self.is_whole { usize::MAX } else { 1 }
    }
}

impl<S: Simd> Search<'_, S> {
    /// The proof of a position that the attacker is known to win, or only its main line.
    pub(super) fn write_proof(&mut self, root_vcf: Option<&[Step]>, is_whole: bool) -> Proof {
        let mut draft = Draft::new(is_whole);
        match root_vcf {
            Some(vcf) => {
                let vcf = self.shortened(vcf.to_vec());
                self.write_vcf(&mut draft, Proof::ROOT, &vcf);
            }
            None => self.write_attack(&mut draft, Proof::ROOT),
        }
        draft.proof
    }

    /// The rest of a proof, from a position in which the defender is to move.
    pub(super) fn write_proof_of_loss(&mut self) -> Proof {
        let mut draft = Draft::new(true);
        self.write_defences(&mut draft, Proof::ROOT);
        draft.proof
    }

    fn write_attack(&mut self, draft: &mut Draft, parent: usize) {
        if self.write_five(draft, parent) {
            return;
        }
        if self.has_vcf(self.effort()) {
            let vcf = self.shortened(self.vcf.clone());
            return self.write_vcf(draft, parent, &vcf);
        }
        if draft.is_transposition(self.position.key()) {
            return;
        }
        let point = self.winning_move().expect("a position in a proof is won");
        let node = draft.proof.add(parent, Some(point));
        self.after(point, |search| search.write_defences(draft, node));
    }

    fn write_defences(&mut self, draft: &mut Draft, parent: usize) {
        let mut threat = Vec::new();
        let mut defences = Vec::new();
        if self.position.has_threat(self.attacker, Threat::Five) {
            defences.extend(self.position.blocks(self.simd));
        } else if self.has_vcf_threat() {
            threat.clone_from(&self.vcf);
            defences.extend(self.defences().iter());
            defences.retain(|&point| !self.after(point, |search| search.still_wins(&threat)));
        }
        defences.sort_by_key(|&point| Reverse(self.work_after(point)));
        for &point in defences.iter().take(draft.wanted_branches()) {
            let node = draft.proof.add(parent, Some(point));
            self.after(point, |search| search.write_attack(draft, node));
        }
        if !threat.is_empty() {
            draft.is_threat = true;
            self.write_pass(draft, parent, &threat);
            draft.is_threat = false;
        } else if defences.is_empty() {
            self.write_last_stand(draft, parent);
        }
    }

    fn write_vcf(&mut self, draft: &mut Draft, parent: usize, vcf: &[Step]) {
        if self.write_five(draft, parent) || draft.is_transposition(self.position.key()) {
            return;
        }
        let four = draft.proof.add(parent, Some(vcf[0].point));
        self.make(vcf[0].point);
        let blocks = self.position.blocks(self.simd);
        for &block in blocks.iter().take(draft.wanted_branches()) {
            let rest = after_block(vcf, block).expect("a VCF answers every block");
            let node = draft.proof.add(four, Some(block));
            self.after(block, |search| search.write_vcf(draft, node, rest));
        }
        if blocks.is_empty() {
            self.write_last_stand(draft, four);
        }
        self.unmake();
    }

    /// Ends a line in which no legal move stops the five.
    fn write_last_stand(&mut self, draft: &mut Draft, parent: usize) {
        let fives: PointSet = self.position.threat_points(self.attacker, Threat::Five).collect();
        match self.legal(&fives).iter().next() {
            Some(point) => {
                let node = draft.proof.add(parent, Some(point));
                self.after(point, |search| search.write_five(draft, node));
            }
            None => self.write_pass(draft, parent, &[]),
        }
    }

    fn write_pass(&mut self, draft: &mut Draft, parent: usize, vcf: &[Step]) {
        let node = draft.proof.add(parent, None);
        self.position.pass();
        self.write_vcf(draft, node, vcf);
        self.position.pass();
    }

    /// Adds the attacker's five, if he has one to play.
    fn write_five(&self, draft: &mut Draft, parent: usize) -> bool {
        self.five().map(|five| draft.proof.add(parent, Some(five))).is_some()
    }

    fn five(&self) -> Option<Point> {
        self.position.five_point(self.attacker)
    }

    /// The proof's first line as a legal game: each pass becomes a move that changes nothing.
    pub(super) fn main_line(&self, proof: &Proof) -> Vec<Point> {
        let mut game = self.position.clone();
        let mut line = Vec::new();
        let first_child = |&node: &usize| proof.children(node).first().copied();
        for node in std::iter::successors(first_child(&Proof::ROOT), first_child) {
            let five = game.five_point(game.side_to_move());
            let mut moves = five.into_iter().chain(proof.point(node)).chain(game.size().points());
            // Black may be left with nothing but fouls, and then the line ends early.
            let legal = moves.find(|&point| game.is_empty(point) && !game.is_forbidden(point));
            let Some(point) = legal else { break };
            game.make(self.simd, point);
            line.push(point);
            if five.is_some() {
                break;
            }
        }
        line
    }
}
