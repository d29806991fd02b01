//! Moves from the book, and searches into it.

use crate::analysis::Level;
use crate::board::{Point, Position};
use crate::book::{Advice, Child};
use crate::protocol::refusal::Refusal;
use crate::protocol::session::Session;
use crate::protocol::thinking::Goal;

impl Session<'_> {
    /// The move to answer with. A book that can be written to is being built, so the engine
    /// searches for it unless the book is certain.
    pub(in crate::protocol) fn choose(
        &mut self,
        position: &Position,
        goal: Goal,
    ) -> Result<Point, Refusal> {
        let is_full_strength = goal != Goal::Move || self.settings.level() == Level::FULL;
        let is_ordinary =
            !self.settings.rules().is_continuous && position.five_on_board().is_none();
        let (Ok(book), true) = (self.database.files.book(), is_full_strength && is_ordinary) else {
            return Ok(self.search(position, goal, &[])?.0);
        };
        let excluded = self.exclusions.at(position);
        let advice =
            if goal == Goal::Move { book.advice(position, &excluded) } else { Advice::default() };
        let is_read_only = self.database.files.book_mut().is_err();
        if let Some(best) = advice.best.as_ref().filter(|best| is_read_only || best.is_certain()) {
            self.end_search::<()>(Ok(None));
            return Ok(self.announce_book_move(best, position));
        }

        let (point, report) = self.search(position, goal, &advice.barred)?;
        let Some(report) = report else { return Ok(point) };
        let rest_is_lost = !advice.barred.is_empty() && report.score().is_loss();
        if let Ok(book) = self.database.files.book_mut() {
            book.learn(position, &report, excluded.is_empty() && !rest_is_lost);
        }
        let better = if rest_is_lost {
            self.output.message("book: the moves that it does not rule out lose");
            advice.longest_defence.filter(|it| it.entry.assessment.score() > Some(report.score()))
        } else {
            let is_deeper =
                |best: &Child| i64::from(best.entry.assessment.depth) >= report.depth.into();
            advice.best.filter(|best| is_deeper(best) && !report.score().is_proven())
        };
        Ok(better.map_or(point, |child| self.announce_book_move(&child, position)))
    }

    /// Never as an `eval`: what a file claims is no proof of ours.
    fn announce_book_move(&mut self, child: &Child, position: &Position) -> Point {
        let name = position.size().name(child.point);
        self.output.message(format_args!("book move {name} {}", child.entry.assessment));
        child.point
    }
}
