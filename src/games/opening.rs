//! A game of five in a row that begins under an opening rule.

use anyhow::{Context, bail};

use super::{AnyBoard, Cell, Game, Move, Player, gomoku};
use crate::board::{Colour, Size};
use crate::opening::{Action, Negotiation, OpeningRule, Seat};

impl Game {
    /// The same game from its empty board, to be opened by `rule`.
    pub(crate) fn opened_by(mut self, rule: Option<OpeningRule>) -> anyhow::Result<Self> {
        let Some(rule) = rule else { return Ok(self) };
        let AnyBoard::Gomoku(start) = &self.start else {
            bail!("opening rules are for --game gomoku")
        };
        self.follow(Negotiation::new(rule, start.rule(), start.size())?);
        Ok(self)
    }

    pub(crate) fn opening_rule(&self) -> Option<OpeningRule> {
        self.opening.as_ref().map(Negotiation::rule)
    }

    /// The opening rule, until ordinary play begins.
    pub(crate) fn negotiation(&self) -> Option<&Negotiation> {
        self.opening.as_ref().filter(|state| state.step().is_some())
    }

    /// Whose turn it is. Under an opening rule that need not be the colour of the next stone.
    pub(crate) fn actor(&self) -> Player {
        self.negotiation().map_or(self.board.mover(), |state| state.actor().index())
    }

    /// The seat of a colour, and likewise the colour of a seat.
    pub(crate) fn seat(&self, player: Player) -> Seat {
        self.opening.as_ref().map_or(player, |state| state.seat_of(Colour::BOTH[player]))
    }

    /// The action of the opening that puts a stone on `cell`.
    pub(crate) fn action_at(&self, cell: Cell) -> Option<Action> {
        Some(Action::At(gomoku::point(self.negotiation()?.position().size(), cell)))
    }

    pub(crate) fn act(&mut self, action: Action) -> anyhow::Result<()> {
        let mut state = self.opening.clone().context("this game has no opening rule")?;
        let word = || words(&[action], self.opening_size());
        state.apply(action).with_context(|| format!("{} is not allowed", word()))?;
        self.follow(state);
        Ok(())
    }

    /// Actions of the opening as a person types them.
    pub(crate) fn action_words(&self, actions: &[Action]) -> String {
        words(actions, self.opening_size())
    }

    /// Goes to another point of the opening, and drops any moves after it.
    pub(crate) fn follow(&mut self, state: Negotiation) {
        if state.seat_of(Colour::Black) != self.seat(0) {
            self.exchange_names();
        }
        let position = state.position();
        let place = |&(point, _)| Move::Place(gomoku::cell(position.size(), point));
        self.moves = position.stones().iter().map(place).collect();
        self.board = AnyBoard::Gomoku(Box::new(position.clone()));
        self.opening = Some(state);
    }

    /// The opening as text that [`Self::resume_opening`] reads, such as `swap1 h8 black`.
    pub(super) fn opening_text(&self) -> Option<String> {
        let state = self.opening.as_ref()?;
        Some(format!("{} {}", state.rule(), self.action_words(state.actions())))
    }

    /// The same game with the opening of `text`, if its moves begin with those stones.
    pub(super) fn resume_opening(&self, text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let mut game = self.clone().opened_by(Some(words.next()?.parse().ok()?)).ok()?;
        let size = game.opening_size();
        for word in words {
            game.act(Action::parse(word, |name| size.point_named(name).ok_or(())).ok()?).ok()?;
        }
        let later = self.moves.strip_prefix(&game.moves[..])?;
        let fits = later.is_empty() || game.negotiation().is_none();
        for &next in later {
            game.push(next);
        }
        fits.then_some(game)
    }

    pub(super) fn offered_cells(&self) -> Vec<Cell> {
        let offers = self.negotiation().map_or(&[][..], Negotiation::offers);
        offers.iter().map(|&point| gomoku::cell(self.opening_size(), point)).collect()
    }

    fn opening_size(&self) -> Size {
        self.opening.as_ref().map_or_else(Size::default, |state| state.position().size())
    }

    /// Someone who has no name goes by their colour.
    fn exchange_names(&mut self) {
        let names = [(1, "White", "Black"), (0, "Black", "White")].map(|(from, old, new)| {
            let name = &self.people[from].name;
            if name == old { new.to_owned() } else { name.clone() }
        });
        for (person, name) in self.people.iter_mut().zip(names) {
            person.name = name;
        }
    }
}

fn words(actions: &[Action], size: Size) -> String {
    Action::words(actions, |point| size.name(point))
}
