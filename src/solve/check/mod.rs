//! Checks a proof against every legal defence. It asks only the plain referee, so a fault in
//! the solver or in the bitboards cannot vouch for itself.

mod board;
mod gap;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use board::PlainBoard;
pub use gap::Gap;
use gap::GapCause;

use super::Proof;
use crate::board::{Colour, Point, Position};

/// Confirms that `proof` wins for the side to move against every legal defence. It shares no
/// code with the solver.
///
/// ```
/// # use shisan::{Position, Rule, Size};
/// # let mut position = Position::new(Rule::Freestyle, Size::default());
/// # for name in ["h8", "a1", "i8", "a3", "j8", "a5"] {
/// #     position.play(position.size().point_named(name).unwrap()).unwrap();
/// # }
/// # use shisan::solve::{Proof, SolveLimits, Victory, check, prove};
/// let proof = prove(&position, Victory::Vcf, &SolveLimits::default()).proof.unwrap();
/// assert!(check(&position, &proof).is_ok());
/// position.undo();
/// assert!(check(&position, &proof).is_err());
/// ```
///
/// # Errors
/// The first gap in the proof.
pub fn check(position: &Position, proof: &Proof) -> Result<(), Gap> {
    let mut checker = Checker {
        proof,
        board: PlainBoard::new(position),
        attacker: position.side_to_move(),
        line: Vec::new(),
        proved: HashSet::new(),
    };
    let is_over = position.stones().iter().any(|&(at, colour)| checker.board.wins(at, colour));
    let result = if is_over { Err(GapCause::GameOver) } else { checker.attack(Proof::ROOT) };
    result.map_err(|cause| Gap { size: position.size(), line: checker.line, cause })
}

/// On a fault, the board and `line` stay where it was found.
struct Checker<'a> {
    proof: &'a Proof,
    board: PlainBoard,
    attacker: Colour,
    line: Vec<Option<Point>>,
    proved: HashSet<Vec<(Point, Colour)>>,
}

impl Checker<'_> {
    /// Checks a node in which the attacker is to move.
    fn attack(&mut self, node: usize) -> Result<(), GapCause> {
        let may_transpose = !self.is_in_threat() && self.board.five_point(self.attacker).is_none();
        let (child, point) = match *self.proof.children(node) {
            [] if may_transpose && self.proved.contains(&self.board.stones_played()) => {
                return Ok(());
            }
            [] => return Err(GapCause::Unfinished),
            [child] => (child, self.proof.point(child).ok_or(GapCause::NotOneAttack)?),
            _ => return Err(GapCause::NotOneAttack),
        };
        self.play(point, self.attacker)?;
        if !self.board.wins(point, self.attacker) {
            self.defences(child)?;
        } else if !self.proof.children(child).is_empty() {
            return Err(GapCause::BeyondFive);
        }
        self.undo();
        if may_transpose {
            self.proved.insert(self.board.stones_played());
        }
        Ok(())
    }

    /// Checks a node in which the defender is to move: its branches, then every other move.
    fn defences(&mut self, node: usize) -> Result<(), GapCause> {
        if let Some(five) = self.board.five_point(!self.attacker) {
            return Err(GapCause::DefenderWins(five));
        }
        if self.is_in_threat() && self.board.five_point(self.attacker).is_none() {
            return Err(GapCause::ThreatWithoutFour);
        }
        for &child in self.proof.children(node) {
            let point = self.proof.point(child);
            if self.proof.branch(node, point) != Some(child) {
                return Err(GapCause::RepeatedDefence);
            }
            match point {
                Some(point) => self.play(point, !self.attacker)?,
                None => self.line.push(None),
            }
            self.attack(child)?;
            self.undo();
        }
        let threat = self.proof.branch(node, None);
        for point in self.board.empty_points() {
            if self.proof.branch(node, Some(point)).is_none()
                && !self.loses(point, threat)
                && !self.board.is_forbidden(point, !self.attacker)
            {
                return Err(GapCause::Unanswered(point));
            }
        }
        if self.proof.children(node).is_empty() { Err(GapCause::Unfinished) } else { Ok(()) }
    }

    /// Whether a defence allows a five at once, or else the VCF that follows the node `vcf`.
    fn loses(&mut self, defence: Point, vcf: Option<usize>) -> bool {
        self.board.play(defence, !self.attacker);
        let loses = self.board.five_point(self.attacker).is_some()
            || vcf.is_some_and(|vcf| self.vcf_wins(vcf));
        self.board.undo();
        loses
    }

    /// Plays out a threat, already checked, on a board that holds one more defending stone.
    fn vcf_wins(&mut self, node: usize) -> bool {
        let child = self.proof.children(node).first().copied();
        let Some((child, four)) = child.and_then(|it| Some((it, self.proof.point(it)?))) else {
            return false;
        };
        if !self.board.is_empty(four) || self.board.is_forbidden(four, self.attacker) {
            return false;
        }
        self.board.play(four, self.attacker);
        let wins = self.board.five_point(!self.attacker).is_none()
            && self.board.five_point(self.attacker).is_some_and(|five| {
                // Only a stone on the five point or at an end of its row can take it away.
                let mut blocks = self.board.row_ends(five, self.attacker);
                blocks.push(five);
                blocks.into_iter().all(|block| {
                    self.loses(block, self.proof.branch(child, Some(block)))
                        || self.board.is_forbidden(block, !self.attacker)
                })
            });
        self.board.undo();
        wins
    }

    fn is_in_threat(&self) -> bool {
        self.line.contains(&None)
    }

    fn play(&mut self, point: Point, colour: Colour) -> Result<(), GapCause> {
        if !self.board.is_empty(point) {
            return Err(GapCause::NotEmpty(point));
        }
        if self.board.is_forbidden(point, colour) {
            return Err(GapCause::Foul(point));
        }
        self.board.play(point, colour);
        self.line.push(Some(point));
        Ok(())
    }

    fn undo(&mut self) {
        if self.line.pop().flatten().is_some() {
            self.board.undo();
        }
    }
}
