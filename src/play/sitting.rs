//! A sitting at the board: the game, who plays it, and what each command does to it.

use std::mem;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use anyhow::{Context, bail, ensure};

use super::opponent::{News, Opponent, Thinking};
use super::request::{HELP, Request};
use super::saving::{self, Saver};
use crate::analysis::Level;
use crate::games::{AnyBoard, Game, Move, Player, Setup};
use crate::text::printable;

pub(crate) struct Sitting {
    pub(super) game: Game,
    /// The game before a restart or a load, and the side played, which an undo brings back.
    set_aside: Option<(Game, Player)>,
    /// The side of someone who plays alone.
    person: Player,
    pub(super) opponent: Opponent,
    /// On the computer's turn it seeks a move, and on a person's a hint.
    thinking: Option<Thinking>,
    pub(super) thought: Vec<String>,
    pub(super) hint: Option<Move>,
    pub(super) saver: Saver,
    /// Sentences that wait to be shown.
    pub(super) messages: Vec<String>,
    pub(super) has_quit: bool,
}

impl Sitting {
    pub(crate) fn new(game: Game, person: Player, opponent: Opponent) -> Self {
        let mut sitting = Self {
            game,
            set_aside: None,
            person,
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
        self.game.setup.is_solo().then_some(usize::from(self.person == 0))
    }

    pub(super) const fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    pub(super) fn obey_line(&mut self, line: &str) {
        self.obey(Request::parse(line, self.game.board.geometry()));
    }

    /// A command that fails leaves the game as it is, and a message.
    pub(super) fn obey(&mut self, request: anyhow::Result<Request>) {
        if let Err(error) = request.and_then(|request| self.try_to_obey(request)) {
            self.messages.push(printable(&format!("{error:#}.")));
        }
    }

    /// Takes in what the computer has found, waiting up to `patience` for each piece of news.
    pub(super) fn listen(&mut self, patience: Duration) -> anyhow::Result<()> {
        while let Some(thinking) = &self.thinking {
            match thinking.news.recv_timeout(patience) {
                Ok(News::Thought(lines)) => self.thought = lines,
                Ok(News::Decision(next)) if self.is_computers_turn() => self.play(next),
                Ok(News::Decision(next)) => {
                    (self.thinking, self.hint) = (None, Some(next));
                    self.messages.push(format!("Hint: {}.", self.game.board.geometry().name(next)));
                }
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => bail!("the search ended without a move"),
            }
        }
        Ok(())
    }

    fn is_computers_turn(&self) -> bool {
        self.computer() == Some(self.game.board.mover())
    }

    fn try_to_obey(&mut self, request: Request) -> anyhow::Result<()> {
        let setup = self.game.setup.clone();
        match request {
            Request::Play(next) => {
                self.check(next)?;
                self.thought.clear();
                self.play(next);
            }
            Request::Undo => self.undo()?,
            Request::Hint => {
                ensure!(self.game.people.len() == 2, "Hints are for two players");
                self.check_turn()?;
                self.thought.clear();
                self.thinking = Some(self.opponent.think(&self.game.board, Level::FULL));
            }
            Request::Restart => {
                let game = Game::starting_at(self.game.start.clone(), setup)?;
                self.replace(self.person, game);
            }
            Request::Rule(rule) => {
                self.replace(self.person, Game::new(Setup { rule: Some(rule), ..setup })?);
            }
            Request::Size(size) => {
                let game = Game::new(Setup { size: Some(size), position: None, ..setup })?;
                self.replace(self.person, game);
            }
            Request::Load(path) => {
                let game = saving::load(&path, &setup)?;
                self.replace(game.board.mover(), game);
            }
            Request::Save(path) => {
                self.messages.push(printable(&self.saver.save(&self.game, &path)?));
            }
            Request::Level(level) => {
                self.opponent.level = level;
                self.messages.push(format!("Level {level}."));
            }
            Request::Colour(person) => {
                self.computer().context("the computer is not playing")?;
                self.person = person;
                self.begin_turn();
            }
            Request::Help => self.messages.push(HELP.to_owned()),
            Request::Quit => self.has_quit = true,
        }
        Ok(())
    }

    fn check_turn(&self) -> anyhow::Result<()> {
        ensure!(
            self.game.board.outcome().is_none(),
            "The game is over: restart, undo, save or quit"
        );
        ensure!(!self.is_computers_turn(), "It is the computer's turn");
        Ok(())
    }

    /// A person is kept from a renju foul while there is any other move.
    fn check(&self, next: Move) -> anyhow::Result<()> {
        self.check_turn()?;
        self.game.check_rules(next)?;
        let board = &self.game.board;
        let foul = |next| if let Move::Place(cell) = next { board.foul(cell) } else { None };
        if let Some(name) = foul(next)
            && board.mover() == 0
            && board.legal_moves().into_iter().any(|other| foul(other).is_none())
        {
            bail!("{} is forbidden to Black: {name}", board.geometry().name(next));
        }
        Ok(())
    }

    fn play(&mut self, next: Move) {
        let name = &self.game.person_to_move().name;
        self.messages.push(match next {
            Move::Pass if self.game.board.must_pass() => format!("{name} has no move, and passes."),
            Move::Pass => format!("{name} passes."),
            Move::Place(_) => format!("{name} plays {}.", self.game.board.geometry().name(next)),
        });
        self.game.push(next);
        if matches!(self.game.board, AnyBoard::Go(_)) && self.game.board.outcome().is_some() {
            self.messages
                .push("Every stone counts as alive: undo to capture dead ones.".to_owned());
        }
        self.begin_turn();
    }

    fn begin_turn(&mut self) {
        (self.thinking, self.hint) = (None, None);
        if self.game.board.must_pass() {
            self.play(Move::Pass);
        } else if self.is_computers_turn() && self.game.board.outcome().is_none() {
            self.thought.clear();
            self.thinking = Some(self.opponent.think(&self.game.board, self.opponent.level));
        }
    }

    /// Goes back to the last choice that a person made.
    fn undo(&mut self) -> anyhow::Result<()> {
        let (mut board, mut last_choice) = (self.game.start.clone(), None);
        for (turn, &next) in self.game.moves.iter().enumerate() {
            if self.computer() != Some(board.mover()) && !board.must_pass() {
                last_choice = Some(turn);
            }
            board.play(next);
        }
        if let Some(turn) = last_choice {
            self.game.truncate(turn);
        } else {
            (self.game, self.person) = self.set_aside.take().context("There is nothing to undo")?;
            self.saver.may_replace = false;
            self.messages.push("The previous game is back.".to_owned());
        }
        self.thought.clear();
        self.begin_turn();
        Ok(())
    }

    fn replace(&mut self, person: Player, game: Game) {
        let old = mem::replace(&mut self.game, game);
        self.saver.may_replace = false;
        self.messages.push(format!("{}.", self.game.board.title()));
        // The computer's first move alone is no game to bring back.
        if old.moves.len() > usize::from(self.computer() == Some(old.start.mover())) {
            self.set_aside = Some((old, self.person));
            if self.game.moves.is_empty() {
                self.messages.push("Undo brings the previous game back.".to_owned());
            }
        }
        self.person = person;
        self.thought.clear();
        self.begin_turn();
    }
}
