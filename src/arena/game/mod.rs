//! Plays one game between two engines.

mod opening;

use std::convert::Infallible;
use std::sync::atomic::AtomicBool;

use anyhow::Context;

use super::brain::{Answer, Brain, Failure};
use super::log::{Cause, LoggedGame, LoggedMove, Winner};
use super::schedule::Fixture;
use super::text::{self, Coordinates};
use super::{MatchSettings, VERSION};
use crate::board::{Colour, Outcome, Position};
use crate::opening::{Action, Negotiation, Opening};

/// Plays `fixture`, unless `stop` is set before it ends.
pub(super) fn play(
    settings: &MatchSettings,
    fixture: Fixture,
    stop: &AtomicBool,
) -> anyhow::Result<Option<LoggedGame>> {
    let none = Opening::default();
    let opening = settings.openings.get(fixture.round % settings.openings.len().max(1));
    let opening = opening.unwrap_or(&none);
    let players = fixture.engines.map(|engine| &settings.engines[engine]);
    for player in players {
        player.check_unchanged()?;
    }
    let [first, second] = players.map(|player| {
        Brain::launch(player, stop).with_context(|| format!("cannot start {}", player.name))
    });
    let given = |&point| LoggedMove { point, ms: None, messages: Vec::new() };
    let mut table = Bout {
        settings,
        position: opening.position(settings.rule, settings.size)?,
        moves: opening.0.iter().map(given).collect(),
        brains: [first?, second?],
        knows_board: [false; 2],
        first_seat: Colour::Black,
        choices: Vec::new(),
    };

    let start = |rule| Negotiation::new(rule, settings.rule, settings.size);
    let negotiation = settings.opening_rule().map(start).transpose()?;
    // Without it, engines under a node limit would open every game alike.
    let seed = fxhash::hash64(&(settings.seed.unwrap_or(0), fixture.round as u64));
    let Err(end) = table.play(negotiation, seed);
    let name = |colour| players[table.seat(colour)].name.clone();
    let [black, white] = Colour::BOTH.map(name);
    let (winner, cause, reason, last_messages) = match end {
        End::Failed(_, Failure::Stopped) => return Ok(None),
        End::Failed(_, Failure::Suspended) => {
            drop(table);
            return play(settings, fixture, stop);
        }
        End::Failed(seat, Failure::Forfeit(cause, reason)) => {
            let winner = if seat == 0 { !table.first_seat } else { table.first_seat };
            let reason = format!("{} {reason}", players[seat].name);
            (Some(winner), cause, reason, table.brains[seat].messages.take())
        }
        End::Decided(outcome) => {
            let (cause, reason) = match outcome {
                Outcome::Five(colour) => (Cause::Five, format!("{} made five", name(colour))),
                Outcome::Foul(foul) => (Cause::Foul, format!("{black} fouled: {foul}")),
                Outcome::Draw => (Cause::FullBoard, "the board is full".to_owned()),
            };
            (outcome.winner(), cause, reason, Vec::new())
        }
        End::TooLong => {
            let reason = format!("drawn at {} stones", table.moves.len());
            (None, Cause::Adjudication, reason, Vec::new())
        }
    };
    let extremes = Colour::BOTH.map(|colour| table.brains[table.seat(colour)].extremes());
    Brain::dismiss(table.brains);
    Ok(Some(LoggedGame {
        version: VERSION,
        number: fixture.number,
        black,
        white,
        result: Winner::from_colour(winner),
        cause,
        reason,
        opening: opening.0.len(),
        choices: settings.opening_rule().map(|_| opening::words(&table.choices)),
        moves: table.moves,
        last_messages,
        extremes,
    }))
}

/// How a game ends. Every step of a game can end it, so steps return this as their error.
enum End {
    Decided(Outcome),
    TooLong,
    /// By the engine in this seat.
    Failed(usize, Failure),
}

/// A game in progress. Engines keep their seats, 0 and 1, when they swap colours.
struct Bout<'a> {
    settings: &'a MatchSettings,
    position: Position,
    moves: Vec<LoggedMove>,
    brains: [Brain<'a>; 2],
    knows_board: [bool; 2],
    first_seat: Colour,
    choices: Vec<Action>,
}

impl Bout<'_> {
    fn seat(&self, colour: Colour) -> usize {
        usize::from(colour != self.first_seat)
    }

    fn play(&mut self, negotiation: Option<Negotiation>, seed: u64) -> Result<Infallible, End> {
        let seed = negotiation.is_some().then_some(seed);
        for (seat, brain) in self.brains.iter_mut().enumerate() {
            let started = brain.start(self.settings.rule, self.settings.size, seed);
            started.map_err(|failure| End::Failed(seat, failure))?;
        }
        if let Some(state) = negotiation {
            self.open(state)?;
        }
        loop {
            let seat = self.seat(self.position.side_to_move());
            let request = self.move_request(seat);
            self.knows_board[seat] = true;
            let answer = self.ask(seat, request, &[1])?;
            self.place(seat, &answer)?;
        }
    }

    fn move_request(&self, seat: usize) -> Vec<String> {
        match self.position.stones() {
            [] => vec!["BEGIN".to_owned()],
            [.., (last, _)] if self.knows_board[seat] => vec![format!("TURN {last}")],
            _ => text::board_command(&self.position),
        }
    }

    /// Gets one of `counts` stones from an engine. `SWAP` is an answer of no stones.
    fn ask(
        &mut self,
        seat: usize,
        request: Vec<String>,
        counts: &[usize],
    ) -> Result<Answer<Vec<Coordinates>>, End> {
        let answer = self.brains[seat].ask(request, text::stones);
        let answer = answer.map_err(|it| End::Failed(seat, it))?;
        match answer.value.len() {
            count if counts.contains(&count) => Ok(answer),
            0 => Err(illegal(seat, "answered SWAP where it could not swap".to_owned())),
            count => {
                Err(illegal(seat, format!("answered with the wrong number of stones: {count}")))
            }
        }
    }

    fn place(&mut self, seat: usize, answer: &Answer<Vec<Coordinates>>) -> Result<(), End> {
        let mut time = answer.time;
        for &stone in &answer.value {
            let point = text::play(&mut self.position, stone).map_err(|it| illegal(seat, it))?;
            let ms = std::mem::take(&mut time).as_micros() as f64 / 1000.0;
            // The stones of an opening may become the opponent's, so the messages wait.
            let is_own = answer.value.len() == 1 && self.knows_board[seat];
            let messages = if is_own { self.brains[seat].messages.take() } else { Vec::new() };
            self.moves.push(LoggedMove { point, ms: Some(ms), messages });
        }
        if let Some(outcome) = self.position.outcome() {
            return Err(End::Decided(outcome));
        }
        if self.settings.draw_after.is_some_and(|stones| self.moves.len() >= stones) {
            return Err(End::TooLong);
        }
        Ok(())
    }
}

fn illegal(seat: usize, reason: String) -> End {
    End::Failed(seat, Failure::Forfeit(Cause::IllegalMove, reason))
}
