//! Games as files: Gomoku's records, SGF for Go, and move lists for the rest.

pub(super) mod diagram;
mod go;
mod list;

use std::path::Path;

use anyhow::{Context, anyhow};

use super::board::Board;
use super::gomoku;
use super::setup::{Kind, Setup, Sides};
use super::transcript::Transcript;
use crate::board::{Position, Size};
use crate::games::Move;
use crate::record::{Document, ReadOptions, Record, Ruling, decode, psq, sgf};

/// The games of a file: at least one, or an error. `setup` fills in what the file leaves unsaid.
pub(super) fn read(
    bytes: &[u8],
    setup: &Setup,
    zero_based: bool,
) -> Vec<anyhow::Result<Transcript>> {
    let text = decode(bytes);
    if text.trim().is_empty() {
        return vec![Err(anyhow!("it holds no game"))];
    }
    let is_sgf = sgf::parse(&text).next().is_some();
    match setup.kind {
        Kind::Go if is_sgf => sgf::parse(&text).map(|tree| go::read(&tree?, setup)).collect(),
        Kind::Gomoku if go::is_saved_game(&text) => {
            vec![Err(anyhow!("it is a game of Go: use --game go"))]
        }
        Kind::Gomoku if !text.starts_with(list::MAGIC) => vec![read_gomoku(bytes, setup)],
        _ => vec![list::read(&text, setup.clone(), zero_based)],
    }
}

pub(super) fn write(game: &Transcript, path: &Path) -> anyhow::Result<String> {
    Ok(match &game.start {
        Board::Gomoku(start)
            if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("psq")) =>
        {
            psq::write(&record(game, start))?
        }
        Board::Gomoku(start) => sgf::write(&record(game, start)),
        Board::Go(start) => go::write(game, start),
        Board::Mnk(_) | Board::Reversi(_) => list::write(game),
    })
}

/// The main line of the first game, up to its end.
fn read_gomoku(bytes: &[u8], setup: &Setup) -> anyhow::Result<Transcript> {
    let size = setup.size.map(Size::try_from).transpose()?;
    let (document, options) =
        (Document::new(bytes), ReadOptions { size, ..ReadOptions::default() });
    let entry = document.entries(&options).next().context("it holds no game")??;
    let record = entry.lines(&options).next().context("it holds no game")??;
    let (rule, size) = (record.rule.or(setup.rule).unwrap_or_default(), record.size);

    let mut start = Ruling::of(&record, rule).position;
    let mut moves = Vec::new();
    while let Some(&(point, colour)) = start.stones()[record.setup.len()..].last()
        && colour != start.side_to_move()
    {
        start.undo();
        moves.push(Move::Place(gomoku::cell(size, point)));
    }
    let size = Some(Sides(size.width(), size.height()));
    let setup = Setup { rule: Some(rule), size, ..setup.clone() };
    let mut game = Transcript::starting_at(Board::Gomoku(Box::new(start)), setup)?;
    moves.into_iter().rev().for_each(|next| game.push(next));
    Ok(game)
}

fn record(game: &Transcript, start: &Position) -> Record {
    let mut record = Record::from_position(start);
    record.black = Some(game.people[0].name.clone());
    record.white = Some(game.people[1].name.clone());
    for &next in &game.moves {
        if let Move::Place(cell) = next {
            record.push(gomoku::point(start.size(), cell), None);
        }
    }
    record
}
