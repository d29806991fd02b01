//! A sitting at the board: the game, who plays it, and what each command does to it.

use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use anyhow::{Context, bail, ensure};

use super::clock::GameClock;
use super::history::History;
use super::opponent::{News, Opponent, Thinking};
use super::request::{HELP, Request};
use super::saving::{self, Saver};
use crate::analysis::Level;
use crate::games::{Forfeit, Game, Move, Player, Setup};
use crate::opening::{OpeningRule, Seat};
use crate::text::printable;

pub(crate) struct Sitting {
    pub(super) game: Game,
    pub(super) history: History,
    /// The seat of someone who plays alone.
    pub(super) person: Seat,
    pub(super) clock: Option<GameClock>,
    pub(super) opponent: Opponent,
    /// On the computer's turn it seeks a move, and on a person's a hint.
    pub(super) thinking: Option<Thinking>,
    pub(super) thought: Vec<String>,
    pub(super) hint: Option<Move>,
    pub(super) saver: Saver,
    /// Sentences that wait to be shown.
    pub(super) messages: Vec<String>,
    pub(super) has_quit: bool,
}

impl Sitting {
    pub(crate) fn new(
        game: Game,
        colour: Player,
        opponent: Opponent,
        clock: Option<GameClock>,
    ) -> Self {
        let mut sitting = Self {
            person: game.seat(colour),
            game,
            history: History::default(),
            clock,
            opponent,
            thinking: None,
            thought: Vec::new(),
            hint: None,
            saver: Saver::default(),
            messages: Vec::new(),
            has_quit: false,
        };
        sitting.begin_turn();
        sitting
    }

    pub(super) fn computer(&self) -> Option<Player> {
        self.game.setup.is_solo().then(|| self.game.seat(usize::from(self.person == 0)))
    }

    pub(super) const fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    pub(super) fn obey_line(&mut self, line: &str) {
        self.obey(Request::parse(line, &self.game));
    }

    /// A command that fails leaves the game as it is, and a message.
    pub(super) fn obey(&mut self, request: anyhow::Result<Request>) {
        self.watch_clock();
        if let Err(error) = request.and_then(|request| self.try_to_obey(request)) {
            self.messages.push(printable(&format!("{error:#}.")));
        }
    }

    /// Takes in what the computer has found, waiting up to `patience` for each piece of news.
    pub(super) fn listen(&mut self, patience: Duration) -> anyhow::Result<()> {
        self.watch_clock();
        while let Some(thinking) = &self.thinking {
            match thinking.news.recv_timeout(patience) {
                Ok(News::Thought(lines)) => self.thought = lines,
                Ok(News::Decision(next)) if self.is_computers_turn() => self.play(next),
                Ok(News::Decision(next)) => {
                    (self.thinking, self.hint) = (None, Some(next));
                    self.messages.push(format!("Hint: {}.", self.game.board.geometry().name(next)));
                }
                Ok(News::Choices(actions)) if self.is_computers_turn() => self.act(&actions)?,
                Ok(News::Choices(actions)) => {
                    self.thinking = None;
                    self.messages.push(format!("Hint: {}.", self.game.action_words(&actions)));
                }
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => bail!("the search ended without a move"),
            }
        }
        Ok(())
    }

    fn try_to_obey(&mut self, request: Request) -> anyhow::Result<()> {
        let setup = self.game.setup.clone();
        let opening = self.game.opening_rule();
        match request {
            Request::Play(next) => {
                self.check_turn()?;
                self.attempt(next)?;
            }
            Request::Act(action) => {
                self.check_turn()?;
                self.act(&[action])?;
            }
            Request::Undo => self.undo()?,
            Request::Redo => self.redo()?,
            Request::Resign => {
                ensure!(self.game.people.len() == 2, "Resigning is for two players");
                self.check_goes_on()?;
                let loser = self.computer().map_or(self.game.actor(), |computer| 1 - computer);
                self.forfeit(loser, Forfeit::Resignation);
            }
            Request::Hint => {
                ensure!(self.game.people.len() == 2, "Hints are for two players");
                self.check_turn()?;
                self.think(Level::FULL);
            }
            Request::Restart => {
                let game = Game::starting_at(self.game.start.clone(), setup)?;
                self.replace(self.person, game.opened_by(opening)?);
            }
            Request::Rule(rule) => {
                let game = Game::new(Setup { rule: Some(rule), ..setup })?;
                self.replace(self.person, game.opened_by(opening)?);
            }
            Request::Opening(opening) => {
                let rule = setup.rule.or(opening.and_then(OpeningRule::implied_rule));
                self.replace(self.person, Game::new(Setup { rule, ..setup })?.opened_by(opening)?);
            }
            Request::Size(size) => {
                let game = Game::new(Setup { size: Some(size), position: None, ..setup })?;
                self.replace(self.person, game.opened_by(opening)?);
            }
            Request::Load(path) => {
                let game = saving::load(&path, &setup)?;
                ensure!(
                    self.clock.is_none() || game.people.len() == 2,
                    "A clock is for two players"
                );
                self.replace(game.seat(game.actor()), game);
            }
            Request::Save(path) => {
                self.messages.push(printable(&self.saver.save(&self.game, &path)?));
            }
            Request::Level(level) => {
                self.opponent.level = level;
                self.messages.push(format!("Level {level}."));
            }
            Request::Colour(colour) => {
                self.computer().context("the computer is not playing")?;
                self.person = self.game.seat(colour);
                self.begin_turn();
            }
            Request::Help => self.messages.push(HELP.to_owned()),
            Request::Quit => self.has_quit = true,
        }
        Ok(())
    }

    fn check_goes_on(&self) -> anyhow::Result<()> {
        ensure!(!self.game.is_over(), "The game is over: restart, undo, save or quit");
        Ok(())
    }

    fn check_turn(&self) -> anyhow::Result<()> {
        self.check_goes_on()?;
        ensure!(!self.is_computers_turn(), "It is the computer's turn");
        Ok(())
    }
}
