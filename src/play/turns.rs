//! How a sitting goes from one turn to the next.

use std::time::Duration;

use anyhow::bail;

use super::sitting::Sitting;
use crate::analysis::Level;
use crate::games::{AnyBoard, Forfeit, Move, Player};
use crate::opening::{Action, Detour, Negotiation, OpeningName, Step};
use crate::text::count;

impl Sitting {
    pub(super) fn is_computers_turn(&self) -> bool {
        self.computer() == Some(self.game.actor())
    }

    /// A person's move. They are kept from a renju foul, since they can always pass.
    pub(super) fn attempt(&mut self, next: Move) -> anyhow::Result<()> {
        let board = &self.game.board;
        if let Move::Place(cell) = next {
            if let Some(action) = self.game.action_at(cell) {
                return self.act(&[action]);
            }
            if let Some(foul) = board.foul(cell).filter(|_| board.mover() == 0) {
                bail!("{} is forbidden to Black: {foul}", board.geometry().name(next));
            }
        }
        self.game.check_rules(next)?;
        self.thought.clear();
        self.play(next);
        Ok(())
    }

    pub(super) fn play(&mut self, next: Move) {
        let name = &self.game.person_to_move().name;
        self.messages.push(match next {
            Move::Pass if self.game.board.must_pass() => format!("{name} has no move, and passes."),
            Move::Pass => format!("{name} passes."),
            Move::Place(_) => format!("{name} plays {}.", self.game.board.geometry().name(next)),
        });
        self.game.push(next);
        if matches!(self.game.board, AnyBoard::Go(_)) && self.game.is_over() {
            self.messages
                .push("Every stone counts as alive: undo to capture dead ones.".to_owned());
        }
        self.end_turn();
    }

    /// Takes one player's steps of the opening rule.
    pub(super) fn act(&mut self, actions: &[Action]) -> anyhow::Result<()> {
        let name = match self.computer() {
            Some(_) if self.is_computers_turn() => "The computer".to_owned(),
            _ => self.game.person_to_move().name.clone(),
        };
        let (stones, mut deeds) = (self.game.moves.len(), Vec::new());
        for group in actions.chunk_by(|one, next| one.point().and(next.point()).is_some()) {
            let step = self.game.negotiation().and_then(Negotiation::step);
            group.iter().try_for_each(|&action| self.game.act(action))?;
            deeds.push(deed(step, group[0], &self.game.action_words(group)));
        }
        self.messages.push(format!("{name} {}.", deeds.join(" and ")));
        let opening = self.game.opening.as_ref().filter(|_| stones < 3);
        if let Some(name) = opening.and_then(|state| OpeningName::of(state.position())) {
            self.messages.push(name.sentence());
        }
        self.end_turn();
        Ok(())
    }

    fn end_turn(&mut self) {
        self.history.forget_undone();
        let (turns, next) = (self.turns(), self.game.seat(self.game.actor()));
        if let Some(clock) = &mut self.clock {
            clock.punch(turns, next);
        }
        self.begin_turn();
    }

    /// A number that grows with each move, and with each step of the opening.
    pub(super) fn turns(&self) -> usize {
        self.game.moves.len() + self.game.opening.as_ref().map_or(0, |it| it.actions().len())
    }

    pub(super) fn begin_turn(&mut self) {
        (self.thinking, self.hint) = (None, None);
        if let Some(computer) = self.computer() {
            self.game.setup.name_lone_player(&mut self.game.people, 1 - computer);
        }
        let seat = (!self.game.is_over()).then(|| self.game.seat(self.game.actor()));
        if let Some(clock) = &mut self.clock {
            clock.run(seat);
        }
        if seat.is_some() && self.game.board.must_pass() {
            self.play(Move::Pass);
        } else if seat.is_some() && self.is_computers_turn() {
            self.think(self.opponent.level);
        } else if let Some(advice) =
            self.game.negotiation().and_then(advice).filter(|_| seat.is_some())
        {
            self.messages.push(advice.to_owned());
        }
    }

    pub(super) fn think(&mut self, level: Level) {
        let seat = self.game.seat(self.game.actor());
        let time = self.clock.as_ref().map_or(Duration::MAX, |clock| clock.time_for_a_move(seat));
        self.thought.clear();
        self.thinking = Some(self.opponent.think(&self.game, level, time));
    }

    pub(super) fn watch_clock(&mut self) {
        let actor = self.game.actor();
        let is_up = self.clock.as_ref().is_some_and(|it| it.left(self.game.seat(actor)).is_zero());
        if is_up && !self.game.is_over() {
            self.forfeit(actor, Forfeit::Time);
        }
    }

    pub(super) fn forfeit(&mut self, loser: Player, cause: Forfeit) {
        self.game.forfeit = Some((loser, cause));
        self.begin_turn();
    }

    /// What a player's clock shows.
    pub(super) fn time_left(&self, player: Player) -> Option<String> {
        Some(self.clock.as_ref()?.reading(self.game.seat(player)))
    }
}

fn deed(step: Option<Step>, action: Action, words: &str) -> String {
    match (action, step) {
        (Action::At(_), Some(Step::Offer)) => format!("offers {words}"),
        (Action::At(_), Some(Step::Keep)) => format!("keeps {words}"),
        (Action::At(_), _) => format!("plays {words}"),
        (Action::Take(_), _) => format!("takes {words}"),
        (Action::Detour(Detour::AddTwo), _) => "chooses to add two stones".to_owned(),
        (Action::Detour(Detour::OfferTen), _) => "chooses ten fifth moves".to_owned(),
        (Action::Declare(number), _) => {
            format!("declares {}", count(number, "fifth move", "fifth moves"))
        }
    }
}

/// How to take a step that is no stone.
fn advice(state: &Negotiation) -> Option<&'static str> {
    Some(match state.step()? {
        Step::Choose(None) => "Answer black or white.",
        Step::Choose(Some(Detour::AddTwo)) => "Answer black, white or two.",
        Step::Choose(Some(Detour::OfferTen)) => "Answer black, white or ten.",
        Step::Declare(_) => "Answer with a number.",
        Step::Place(_) | Step::Offer | Step::Keep => return None,
    })
}
