//! Renju's foul traps: points that Black may not play, in rows that White can still complete.
//!
//! These are cheap guesses at what is worth a search. They prove nothing.

use bytemuck::cast;

use super::Colour::{Black, White};
use super::line::{LineView, windows_over};
use super::point::{LINES, set_bits};
use super::tactics::Shortlist;
use super::{Direction, Point, PointSet, Position, Rule, Threat};
use crate::simd::Simd;

impl Position {
    /// Whether Black is to move, and White threatens a four whose block is a foul.
    #[inline(always)]
    pub(crate) fn faces_foul_four(&self) -> bool {
        self.rule().has_fouls(self.side_to_move()) && self.has_four_on_foul()
    }

    /// Whether Black is barred from a point on which he might have to block a four.
    #[inline(always)]
    pub(crate) fn has_four_on_foul(&self) -> bool {
        for point in self.threat_points(White, Threat::Four) {
            if self.foul(point).is_some() {
                return true;
            }
        }
        false
    }

    /// Whether the block of White's four on `four` may be a foul, or may leave Black one in a
    /// window that holds two white stones.
    #[inline(always)]
    pub(crate) fn four_sets_trap<S: Simd>(&self, simd: S, four: Point) -> bool {
        let Some(block) = self.block_of(four) else { return false };
        if self.may_be_foul(block) {
            return true;
        }
        for &foul in &self.fouls_after(simd, block) {
            for direction in Direction::ALL {
                let mut view = self.white_view(foul, direction);
                if four.line(direction) == foul.line(direction) {
                    view.own |= four.bit(direction);
                }
                let windows = view.windows();
                if (windows.two | windows.three) & windows_over(foul.bit(direction)) != 0 {
                    return true;
                }
            }
        }
        false
    }

    /// White's moves that may lead to a trap: those that force a black stone, and those that make
    /// a three through a foul.
    #[inline(always)]
    pub(crate) fn trapping_moves(&self) -> PointSet {
        let mut moves = PointSet::default();
        for threat in [Threat::Four, Threat::OpenThree] {
            for point in self.threat_points(White, threat) {
                moves.insert(point);
            }
        }
        for &foul in &self.likely_fouls() {
            for direction in Direction::ALL {
                let (view, cell) = (self.white_view(foul, direction), foul.bit(direction));
                let gaps = view.gaps(view.windows().two & windows_over(cell));
                moves.insert_along(foul, direction, gaps & !cell);
            }
        }
        moves
    }

    /// On a board that is over half full, the overline points, if Black must play one before it
    /// fills. No later stone makes them legal, short of a five, and White need not fill them.
    #[inline(always)]
    pub(crate) fn final_fouls(&self) -> Option<PointSet> {
        if self.rule() != Rule::Renju || self.stones().len() <= self.empty_count() {
            return None;
        }
        let black_moves_last = (self.empty_count() % 2 == 1) == (self.side_to_move() == Black);
        let points: PointSet = self.overline_points().into_iter().collect();
        points.iter().nth(usize::from(!black_moves_last)).map(|_| points)
    }

    #[inline(always)]
    fn white_view(&self, point: Point, direction: Direction) -> LineView<u32> {
        self.grid().line(point, direction).view(Rule::Renju, White)
    }

    /// The five point that White's four on `four` would have.
    #[inline(always)]
    fn block_of(&self, four: Point) -> Option<Point> {
        for direction in Direction::ALL {
            let cell = four.bit(direction);
            if self.threats_along(four, direction, White, Threat::Four) & cell != 0 {
                let view = self.white_view(four, direction);
                let gaps = view.gaps(view.windows().three & windows_over(cell));
                return four.along(direction, gaps & !cell).next();
            }
        }
        None
    }

    /// The points that a black stone on `stone` would probably turn into fouls.
    #[inline(always)]
    fn fouls_after<S: Simd>(&self, simd: S, stone: Point) -> Shortlist {
        let mut view = self.views(simd, stone);
        let cells = simd.masks(cast([Direction::ALL.map(|direction| stone.bit(direction)); 2]));
        (view.own, view.empty) = (view.own | cells, view.empty & !cells);
        let threats = view.threats();
        let straight_fours = view.open_gaps(view.windows().three);
        let two_fours = threats[Threat::OpenFour as usize] & !straight_fours;
        let on_one_line = simd.mask_lanes(two_fours | view.overlines());

        let mut fouls = Shortlist::new();
        for direction in Direction::ALL {
            fouls.extend(stone.along(direction, on_one_line[direction as usize]));
            for threat in [Threat::Four, Threat::OpenThree] {
                let new = simd.mask_lanes(threats[threat as usize])[direction as usize]
                    & !self.threats_along(stone, direction, Black, threat);
                for point in stone.along(direction, new) {
                    if self.count_lines(point, Black, threat) > 0 {
                        fouls.push(point);
                    }
                }
            }
        }
        fouls
    }

    /// Black's fouls, and the double threes that only a false three keeps legal.
    #[inline(always)]
    fn likely_fouls(&self) -> Shortlist {
        let mut fouls = self.overline_points();
        for threat in [Threat::Four, Threat::OpenThree] {
            let mut seen = PointSet::default();
            for point in self.threat_points(Black, threat) {
                if seen.contains(point) {
                    fouls.push(point);
                }
                seen.insert(point);
            }
        }
        for point in self.threat_points(Black, Threat::OpenFour) {
            if self.foul(point).is_some() {
                fouls.push(point);
            }
        }
        fouls
    }

    #[inline(always)]
    fn overline_points(&self) -> Shortlist {
        let mut points = Shortlist::new();
        let overlines = |index| self.grid().line_at(index).view(Rule::Renju, Black).overlines();
        // Most boards have none, and this test has no branch.
        if (0..LINES).fold(0, |any, index| any | overlines(index)) == 0 {
            return points;
        }
        for index in 0..LINES {
            for place in set_bits(overlines(index)) {
                points.push(Point::on_line(index, place));
            }
        }
        points
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::diagram;
    use crate::simd::Portable;

    #[test]
    fn a_closed_three_is_a_threat_if_its_block_is_a_foul() {
        let drawing = ".\n. . . . X\n. . . . X\nX O O O . .\n. . . . X\n. . . . X\n. . . . X";
        assert!(diagram(Rule::Renju, drawing).0.faces_foul_four());
        assert!(!diagram(Rule::Standard, drawing).0.faces_foul_four());
        let (mut position, _) = diagram(Rule::Renju, drawing);
        position.undo();
        assert!(!position.faces_foul_four());
    }

    #[test]
    fn a_four_sets_a_trap_if_its_block_makes_a_foul_in_a_white_row() {
        let drawing = "
            . . . . . . . .
            X O O O * * . .
            . . . . X . . .
            . . . . . X X .
            . . . . . O . .
            . . . . . . O .";
        let (mut position, fours) = diagram(Rule::Renju, drawing);
        let sets_trap = |position: &Position, four| position.four_sets_trap(Portable, four);
        assert!(!sets_trap(&position, fours[0]) && sets_trap(&position, fours[1]));
        position.undo();
        position.undo();
        assert!(!sets_trap(&position, fours[1]));
    }

    #[test]
    fn a_closed_three_through_a_foul_is_a_trapping_move() {
        let drawing = ".\n. . . X\n. . . X\nO O * . *\n. . . X\n. . . X\n. . . X";
        let (position, marked) = diagram(Rule::Renju, drawing);
        assert_eq!(position.trapping_moves().iter().collect::<Vec<_>>(), marked);
    }

    #[test]
    fn black_runs_out_with_one_overline_point_only_if_it_moves_last() {
        let filling = "\nX X O O X X O O X X O O X X\nO O X X O O X X O O X X O O".repeat(4);
        for (drawing, runs_out) in [
            ("X X X . X X O", true),
            ("X X X . X . O O", false),
            ("X X X . X X", false),
            ("X . X X X X\n.\nX X X X . X O", true),
        ] {
            assert_eq!(diagram(Rule::Renju, drawing).0.final_fouls(), None);
            let (crowded, _) = diagram(Rule::Renju, &format!("{drawing}\n.{filling}"));
            assert_eq!(crowded.final_fouls().is_some(), runs_out, "{drawing}");
        }
    }
}
