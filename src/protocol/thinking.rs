//! The searches of a session.

use std::sync::Arc;

use web_time::Instant;

use super::display::Display;
use super::game::ManagedGame;
use super::refusal::Refusal;
use super::rescue;
use super::session::Session;
use crate::analysis::Level;
use crate::board::{Outcome, Point, Position, Size};
use crate::search::{Control, Limits, Report};

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Move,
    /// A line for each of this many best moves.
    Lines(usize),
    /// Every move that does not lose.
    Defences,
}

impl Session<'_> {
    /// Searches, and answers with a move.
    pub(super) fn play(&mut self, mut game: ManagedGame, goal: Goal) -> Result<(), Refusal> {
        game.take_turn();
        let point = self.choose(&game.position(self.settings.rules()), goal)?;
        self.answer(game, &[point]);
        Ok(())
    }

    pub(super) fn answer(&mut self, mut game: ManagedGame, points: &[Point]) {
        self.output.line(self.settings.dialect.list(points));
        game.answer(points);
        self.game = Some(game);
        self.awaits_opponent = true;
    }

    /// The best move that is not `barred`, and the report of the search, if that came to its end.
    /// Only a full board has no move.
    pub(super) fn search(
        &mut self,
        position: &Position,
        goal: Goal,
        barred: &[Point],
    ) -> Result<(Point, Option<Report>), Refusal> {
        let (mut limits, control) = self.begin_search(position)?;
        limits.excluded.extend(barred);
        let unsearched = || Some((position.plain_move(&limits.excluded)?, None));
        if let Some(ending) = ending(position) {
            self.output.message(format_args!("the game is over: {ending}"));
            return self.end_search(Ok(unsearched())).ok_or(Refusal::Full);
        }
        let (searched, written) = match goal {
            Goal::Move => (1, 1),
            Goal::Lines(count) => (count.min(Size::MAX_AREA), count),
            Goal::Defences => (Size::MAX_AREA, 1),
        };
        limits.lines = searched;
        let mut display = Display::new(&mut self.output, &self.settings, position.size(), written);
        let level = if goal == Goal::Move { self.settings.level() } else { Level::FULL };
        let mut dice = self.settings.dice(position);
        let mut latest = None;
        // That all but the barred moves lose is no proof of a loss.
        let is_true = |report: &Report| barred.is_empty() || !report.score().is_loss();
        let result = rescue::attempt(|| {
            let listener = |report: &Report| {
                latest = Some((report.best_move(), report.score()));
                if is_true(report) {
                    display.show(report);
                }
                if display.output.is_closed() {
                    control.stop();
                }
            };
            let report =
                level.search(&mut self.engine, position, &limits, &control, listener, &mut dice)?;
            if latest != Some((report.best_move(), report.score())) && is_true(&report) {
                display.show(&report);
            }
            if goal == Goal::Defences {
                display.show_defences(&report);
            }
            Some((report.best_move(), Some(report)))
        });
        let latest = latest.map(|(point, _)| (point, None));
        self.end_search(result).or(latest).or_else(unsearched).ok_or(Refusal::Full)
    }

    /// The limits leave at least one point to play on.
    pub(super) fn begin_search(
        &mut self,
        position: &Position,
    ) -> Result<(Limits, Arc<Control>), Refusal> {
        if position.is_full() {
            return Err(Refusal::Full);
        }
        let mut excluded = self.exclusions.at(position);
        if position.size().points().all(|it| !position.is_empty(it) || excluded.contains(&it)) {
            self.output.message("every move is excluded, so none is");
            excluded.clear();
        }
        let limits = Limits { started: Some(self.started), excluded, ..self.settings.limits() };
        Ok((limits, self.inbox.begin_search(self.settings.clock, self.settings.dialect)))
    }

    /// Charges the clock, and gives the result of a search that did not panic.
    pub(super) fn end_search<T>(&mut self, result: Result<Option<T>, String>) -> Option<T> {
        self.settings.clock.charge(self.started.elapsed());
        self.started = Instant::now();
        result.map_err(|panic| self.recover(&panic)).ok()?
    }

    fn recover(&mut self, panic: &str) {
        self.engine.clear();
        self.output.message(format_args!("the search failed, which is a bug: {panic}"));
    }

    /// Fills the table on the opponent's time, if that was asked for, until a command arrives.
    pub(super) fn ponder(&mut self) {
        if self.settings.ponders
            && self.awaits_opponent
            && self.settings.level() == Level::FULL
            && let Some(game) = &self.game
            && let position = game.position(self.settings.rules())
            && game.stone_count() > 0
            && !position.is_full()
            && ending(&position).is_none()
            && let Some(control) = self.inbox.begin_pondering()
        {
            let search =
                || self.engine.search_with(&position, &Limits::default(), &control, |_| {});
            if let Err(panic) = rescue::attempt(search) {
                self.recover(&panic);
            }
        }
    }
}

/// Who has won and how, if the game is over.
fn ending(position: &Position) -> Option<String> {
    match position.five_on_board().map(Outcome::Five).or_else(|| position.outcome())? {
        Outcome::Five(colour) => Some(format!("{colour} has five")),
        Outcome::Foul(foul) => Some(format!("black's {foul} is a foul")),
        Outcome::Draw => None,
    }
}
