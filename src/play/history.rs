//! Undo and redo.

use anyhow::Context;

use super::clock::GameClock;
use super::sitting::Sitting;
use crate::games::Game;
use crate::opening::{Negotiation, Seat};

#[derive(Default)]
pub(super) struct History {
    /// The game before a restart or a load, which an undo brings back.
    set_aside: Option<Moment>,
    /// What each undo has left, the latest last.
    undone: Vec<Moment>,
}

struct Moment {
    game: Game,
    person: Seat,
    clock: Option<GameClock>,
}

impl History {
    pub(super) fn forget_undone(&mut self) {
        self.undone.clear();
    }
}

impl Sitting {
    /// Goes back to the last choice that a person made.
    pub(super) fn undo(&mut self) -> anyhow::Result<()> {
        let now = self.moment();
        if self.game.forfeit.take().is_none() {
            if let Some(turn) = self.last_move_of_a_person() {
                self.game.truncate(turn);
            } else if let Some(state) = self.last_step_of_a_person() {
                self.game.follow(state);
            } else {
                let previous = self.history.set_aside.take().context("There is nothing to undo")?;
                self.history.forget_undone();
                self.saver.may_replace = false;
                self.messages.push("The previous game is back.".to_owned());
                self.restore(previous);
                return Ok(());
            }
        }
        self.history.undone.push(now);
        self.resume_at(self.turns());
        Ok(())
    }

    pub(super) fn redo(&mut self) -> anyhow::Result<()> {
        let later = self.history.undone.pop().context("There is nothing to redo")?;
        self.restore(Moment { person: self.person, ..later });
        Ok(())
    }

    pub(super) fn replace(&mut self, person: Seat, game: Game) {
        // The computer's first move alone is no game to bring back.
        let is_worth_keeping =
            self.last_move_of_a_person().is_some() || self.last_step_of_a_person().is_some();
        if is_worth_keeping {
            self.history.set_aside = Some(self.moment());
        }
        (self.game, self.person) = (game, person);
        self.history.forget_undone();
        self.saver.may_replace = false;
        self.messages.push(format!("{}.", self.title()));
        if is_worth_keeping && self.game.moves.is_empty() {
            self.messages.push("Undo brings the previous game back.".to_owned());
        }
        self.resume_at(0);
    }

    pub(super) fn title(&self) -> String {
        let opening = self.game.opening_rule().map(|rule| format!(", {rule}"));
        self.game.board.title() + &opening.unwrap_or_default()
    }

    fn moment(&self) -> Moment {
        let mut clock = self.clock.clone();
        if let Some(clock) = &mut clock {
            clock.run(None);
        }
        Moment { game: self.game.clone(), person: self.person, clock }
    }

    fn restore(&mut self, moment: Moment) {
        Moment { game: self.game, person: self.person, clock: self.clock } = moment;
        self.thought.clear();
        self.begin_turn();
    }

    /// Goes on with the times that were left after so many turns.
    fn resume_at(&mut self, turns: usize) {
        self.clock.iter_mut().for_each(|clock| clock.rewind(turns));
        self.thought.clear();
        self.begin_turn();
    }

    /// Its index among the moves, if it came after the opening.
    fn last_move_of_a_person(&self) -> Option<usize> {
        let (mut board, mut last_choice) = (self.game.start.clone(), None);
        let opening = self.game.opening.as_ref().map_or(0, |it| it.position().stones().len());
        for (turn, &next) in self.game.moves.iter().enumerate() {
            if turn >= opening && self.computer() != Some(board.mover()) && !board.must_pass() {
                last_choice = Some(turn);
            }
            board.play(next);
        }
        last_choice
    }

    /// The opening as it stood before that step.
    fn last_step_of_a_person(&self) -> Option<Negotiation> {
        let state = self.game.opening.as_ref()?;
        let mut earlier = (0..state.actions().len()).rev().map(|actions| state.rewound(actions));
        earlier.find(|it| self.computer().is_none() || it.seat_to_act() == Some(self.person))
    }
}
