//! Games as files: Gomoku's records, SGF for Go, and move lists for the rest.

mod go;
mod list;

use std::iter::once;

use anyhow::{Context, anyhow};

use super::any_board::AnyBoard;
use super::game::Game;
use super::gomoku;
use super::setup::{GameKind, Setup, Sides};
use crate::board::{Colour, Position, Size};
use crate::games::{GameOutcome, Move, Playable};
use crate::record::{
    Document, Encoding, Library, ReadError, ReadOptions, Record, RecordedResult, Ruling, decode,
    psq, sgf,
};

/// Begins the comment in which a saved game keeps its opening rule.
const OPENING: &str = "Opening rule: ";

/// The content of a file of any of the games.
pub(crate) struct GameFile<'a> {
    bytes: &'a [u8],
    text: Result<String, ReadError>,
    options: &'a ReadOptions,
}

type Games<'a> = Box<dyn Iterator<Item = anyhow::Result<Game>> + 'a>;

impl<'a> GameFile<'a> {
    pub(crate) fn new(bytes: &'a [u8], options: &'a ReadOptions) -> Self {
        Self { bytes, text: decode(bytes, options.encoding), options }
    }

    /// At least one game or error, each read only when it is asked for. `setup` fills in what the
    /// file leaves unsaid.
    pub(crate) fn games<'b>(&'b self, setup: &'b Setup) -> Games<'b> {
        let text = match &self.text {
            Ok(text) => text,
            Err(error) => return Box::new(once(Err(error.clone().into()))),
        };
        let mut trees = sgf::parse(text).peekable();
        Box::new(once(match setup.kind {
            _ if text.trim().is_empty() => Err(anyhow!("it holds no game")),
            GameKind::Go if trees.peek().is_some() => {
                return Box::new(trees.map(|tree| go::read(&tree?, setup)));
            }
            GameKind::Gomoku if go::is_saved_game(text) => {
                Err(anyhow!("it is a game of Go: use --game go"))
            }
            GameKind::Gomoku if !text.starts_with(list::MAGIC) => {
                read_gomoku(self.bytes, setup, self.options)
            }
            _ => list::read(text, setup.clone(), self.options.zero_based),
        }))
    }
}

/// Five in a row is written as SGF, unless the `extension` is that of psq or of `RenLib`.
pub(crate) fn write(game: &Game, extension: &str) -> anyhow::Result<Vec<u8>> {
    let text = match (&game.start, &*extension.to_ascii_lowercase()) {
        (AnyBoard::Gomoku(start), "lib") => {
            let mut library = Library::new();
            library.add(&record(game, start), None)?;
            return Ok(library.into_bytes(Encoding::UTF_8)?);
        }
        (AnyBoard::Gomoku(start), "psq") => psq::write(&record(game, start))?,
        (AnyBoard::Gomoku(start), _) => sgf::write(&record(game, start)),
        (AnyBoard::Go(start), _) => go::write(game, start),
        (AnyBoard::Mnk(_) | AnyBoard::Reversi(_), _) => list::write(game),
    };
    Ok(text.into_bytes())
}

/// The main line of the first game, up to its end.
fn read_gomoku(bytes: &[u8], setup: &Setup, options: &ReadOptions) -> anyhow::Result<Game> {
    let size = setup.size.map(Size::try_from).transpose()?;
    let options = ReadOptions { size, fallback_rule: setup.rule, ..options.clone() };
    let document = Document::new(bytes, &options);
    let mut record = document.records().next().context("it holds no game")??;
    let (rule, size) = (record.rule.or(setup.rule).unwrap_or_default(), record.size);
    record.rule = Some(rule);

    let ruling = Ruling::of(&record);
    anyhow::ensure!(ruling.moves > 0 || ruling.ending.is_none(), "the game is over in its set-up");
    let mut start = ruling.position;
    let mut moves = Vec::new();
    while let Some(&(point, colour)) = start.stones()[record.setup.len()..].last() {
        if colour == start.side_to_move() {
            if start.check(Move::Pass).is_err() {
                break;
            }
            moves.push(Move::Pass);
        }
        start.undo();
        moves.push(Move::Place(gomoku::cell(size, point)));
    }
    let size = Some(Sides(size.width(), size.height()));
    let setup = Setup { rule: Some(rule), size, ..setup.clone() };
    let mut game = Game::starting_at(AnyBoard::Gomoku(Box::new(start)), setup)?;
    moves.into_iter().rev().for_each(|next| game.push(next));
    let opening = record.comment.as_deref().and_then(|text| text.strip_prefix(OPENING));
    Ok(opening.and_then(|text| game.resume_opening(text)).unwrap_or(game))
}

fn record(game: &Game, start: &Position) -> Record {
    let mut record = Record::from_position(start);
    record.black = Some(game.people[0].name.clone());
    record.white = Some(game.people[1].name.clone());
    for &next in &game.moves {
        match next {
            Move::Place(cell) => _ = record.push(gomoku::point(start.size(), cell), None),
            Move::Pass => record.to_move = Some(!record.side_to_move()),
        }
    }
    record.comment = game.opening_text().map(|text| format!("{OPENING}{text}"));
    // The moves show any other ending.
    if let Some((outcome, cause)) = game.ending().filter(|_| game.board.outcome().is_none()) {
        record.termination = Some(cause);
        record.result = Some(match outcome {
            GameOutcome::Win(winner) => RecordedResult::Win(Colour::BOTH[winner]),
            GameOutcome::Draw => RecordedResult::Draw,
        });
    }
    record
}
