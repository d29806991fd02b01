//! The moves that a player may make.

use super::{Point, Position, Threat};

impl Position {
    /// The empty points, row by row, without Black's fouls in renju. A game that is over has none.
    ///
    /// ```
    /// use shisan::{Position, Rule, Size};
    ///
    /// let mut position = Position::new(Rule::Renju, Size::default());
    /// let point = |name| Size::default().point_named(name).unwrap();
    /// for name in ["g8", "a1", "i8", "a3", "h7", "a5", "h9", "a15"] {
    ///     position.play(point(name))?;
    /// }
    /// assert_eq!(position.legal_moves().len(), 225 - 8 - 1);
    ///
    /// // The double three can be played all the same, which loses, and be taken back.
    /// position.play(point("h8"))?;
    /// assert_eq!(position.legal_moves(), []);
    /// assert_eq!(position.undo(), Some(point("h8")));
    /// assert!(position.outcome().is_none() && !position.legal_moves().contains(&point("h8")));
    /// # Ok::<(), shisan::MoveError>(())
    /// ```
    #[must_use]
    pub fn legal_moves(&self) -> Vec<Point> {
        let goes_on = self.outcome().is_none();
        let is_legal =
            |&point: &Point| goes_on && self.is_empty(point) && !self.is_forbidden(point);
        self.size().points().filter(is_legal).collect()
    }

    /// Without a search: a five, a block, or the most central point, and no foul if that can be
    /// helped.
    pub(crate) fn plain_move(&self, excluded: &[Point]) -> Option<Point> {
        let (us, size) = (self.side_to_move(), self.size());
        let free = size.points().filter(|point| self.is_empty(*point) && !excluded.contains(point));
        free.max_by_key(|&point| {
            let fives = [us, !us].map(|colour| self.count_lines(point, colour, Threat::Five) > 0);
            (!self.is_forbidden(point), fives, std::cmp::Reverse(point.distance(size.centre())))
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::board::Rule;
    use crate::board::testing::diagram;

    #[test]
    fn a_plain_move_wins_or_else_blocks() {
        let (position, marked) = diagram(Rule::Freestyle, "O O O O *\nX X X X *");
        assert_eq!(position.plain_move(&[]), Some(marked[1]));
        assert_eq!(position.plain_move(&marked[1..]), Some(marked[0]));
    }

    #[test]
    fn a_plain_move_is_no_foul() {
        let (position, marked) = diagram(
            Rule::Renju,
            "X X X * X X
             . . . O . .
             . . . O . .
             . . . O . .
             . . . O . .
             . . . X . .",
        );
        assert_ne!(position.plain_move(&[]).unwrap(), marked[0]);
    }
}
