//! The moves that a player may make.

use super::{Point, Position};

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
}
